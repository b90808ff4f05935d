//! The calls on many boards. Each works on one stretch of them.

use std::num::NonZero;
use std::ops::Range;

use ninefold::threads::Threads;
use ninefold::variant::{Assessment, Kept, Verdict};
use ninefold::{Budget, Puzzle, Undecided};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use pyo3::types::PyString;
use serde_json::json;

use crate::jobs::{Clock, Pace, Run, bad};
use crate::output::{Output, write_whole};
use crate::rows::{Boards, Rows, gather};

pub type Column<'py, T> = Bound<'py, PyArray1<T>>;

/// The status and the count of a board that outlasts the time limit.
const UNDECIDED: i8 = -1;

/// Raises what a slow call would raise only when it got to the row. Links and JSON are too slow to read
/// twice.
#[pyfunction]
pub fn validate(py: Python<'_>, boards: Boards<'_>, run: Run) -> PyResult<()> {
    let rows = boards.rows();
    let is_document = |text: &[u8]| text.contains(&b'{') || text.contains(&b'/');
    let check = |index| match rows.text(index) {
        Some(text) if is_document(text) => Ok(()),
        _ => rows.puzzle(index).map(drop),
    };
    run.each(py, rows.len, Pace::Quick, |stretch, _| gather(stretch, check), drop)
}

/// The work for a stretch: the answers that come quickly `together`, and each other one `alone`. One
/// that outlasts the time limit is None, or for a single board an error.
fn answers<T>(
    rows: &Rows<'_>,
    together: impl Fn(&[Puzzle], Budget<'_>) -> Vec<Option<T>>,
    alone: impl Fn(&Puzzle, Budget<'_>) -> Result<T, Undecided>,
) -> impl Fn(Range<usize>, Clock<'_>) -> PyResult<Vec<Option<T>>> {
    move |stretch, clock| {
        let puzzles = rows.puzzles(stretch)?;
        let mut all = clock.time(|budget| together(&puzzles, budget));
        for (answer, puzzle) in all.iter_mut().zip(&puzzles).filter(|own| own.0.is_none()) {
            *answer = match rows.is_one() {
                true => Some(clock.finish(rows.place(0), |budget| alone(puzzle, budget))?),
                false => clock.unless_late(clock.time(|budget| alone(puzzle, budget)))?,
            };
        }
        Ok(all)
    }
}

/// The statuses.
#[pyfunction]
pub fn solve_all<'py>(
    py: Python<'py>,
    boards: Boards<'py>,
    solutions: Output<'py>,
    run: Run,
) -> PyResult<Column<'py, i8>> {
    let (rows, solver, mut statuses) = (boards.rows(), run.solver(), Vec::new());
    let work = answers(
        &rows,
        |all, budget| solver.try_solve_all(all, budget).collect(),
        |puzzle, budget| solver.solve(puzzle, budget),
    );
    // As classic verdicts, the solutions need no memory of their own, which saves a tenth of the time.
    let classic = |stretch, clock: Clock<'_>| {
        let (grids, solver) = (rows.grids(stretch)?, ninefold::Solver::new());
        clock.finish("boards", |budget| {
            solver.solve_all_within(&grids, budget).into_iter().collect()
        })
    };
    solutions.fill(|write| {
        if rows.pace() == Pace::Quick && !run.has_limit() {
            return run.each(py, rows.len, Pace::Quick, classic, |own: ninefold::Verdict| {
                write(own.unique().as_ref().map(Into::into).unwrap_or_default());
                statuses.push(own.status().cast_signed());
            });
        }
        run.each(py, rows.len, rows.pace(), work, |verdict: Option<Verdict>| {
            write(verdict.as_ref().and_then(Verdict::unique).map(Into::into).unwrap_or_default());
            statuses.push(verdict.map_or(UNDECIDED, |own| own.status().cast_signed()));
        })
    })?;
    Ok(statuses.into_pyarray(py))
}

#[pyfunction]
pub fn count<'py>(
    py: Python<'py>,
    boards: Boards<'py>,
    limit: u64,
    run: Run,
) -> PyResult<Column<'py, i64>> {
    let (rows, solver, mut counts) = (boards.rows(), run.solver(), Vec::new());
    let work = answers(
        &rows,
        |all, budget| solver.try_count_all(all, limit, budget).collect(),
        |puzzle, budget| solver.count(puzzle, limit, budget),
    );
    run.each(py, rows.len, Pace::Slow, work, |count| {
        counts.push(count.map_or(UNDECIDED.into(), u64::cast_signed));
    })?;
    Ok(counts.into_pyarray(py))
}

type Names<'py> = Vec<Option<Bound<'py, PyString>>>;

/// The ratings, the grades and the techniques.
#[pyfunction]
pub fn rate<'py>(
    py: Python<'py>,
    boards: Boards<'py>,
    is_deep: bool,
    run: Run,
) -> PyResult<(Column<'py, f64>, Names<'py>, Names<'py>)> {
    let rows = boards.rows();
    // Fewer puzzles than threads share those.
    let share = NonZero::new(run.threads().count().get() / rows.len.max(1));
    let solver = run.solver().deep(is_deep).threads(share.map_or(Threads::ONE, Threads::new));
    let work = answers(
        &rows,
        |all, budget| solver.try_rate_all(all, budget).map(|own| own.map(Some)).collect(),
        |puzzle, budget| solver.rate(puzzle, budget).map(Result::ok),
    );
    let found = run.all(py, rows.len, if is_deep { Pace::Crawl } else { Pace::Slow }, work)?;
    let rating = |own: &Option<Option<Assessment>>| {
        let rating = own.flatten().and_then(|own| own.rating());
        rating.map_or(f64::NAN, |own| own.tenths().map_or(f64::INFINITY, f64::from) / 10.0)
    };
    let names = |late, name: fn(Assessment) -> &'static str| {
        let names = found.iter().map(|own| own.map_or(late, |own| own.map(name)));
        names.map(|name| name.map(|name| PyString::intern(py, name))).collect()
    };
    Ok((
        PyArray1::from_iter(py, found.iter().map(rating)),
        names(Some("undecided"), |own| own.grade.name()),
        names(None, |own| own.technique_name()),
    ))
}

/// Pencilmarks for each board.
#[pyfunction]
pub fn candidates(py: Python<'_>, boards: Boards<'_>, run: Run) -> PyResult<Vec<String>> {
    let rows = boards.rows();
    run.all(py, rows.len, Pace::Slow, |stretch, clock| {
        gather(stretch, |index| {
            let puzzle = rows.puzzle(index)?;
            let work = |budget: Budget<'_>| run.solver().candidates(&puzzle, budget);
            Ok(clock.finish(rows.place(index), work)?.to_string())
        })
    })
}

/// Each board in words, or else its clues as JSON.
#[pyfunction]
pub fn state(
    py: Python<'_>,
    boards: Boards<'_>,
    in_words: bool,
    run: Run,
) -> PyResult<Vec<String>> {
    let rows = boards.rows();
    let state = |own: Puzzle| if in_words { own.to_text() } else { json!(own.clues()).to_string() };
    run.all(py, rows.len, Pace::Slow, |stretch, _| gather(stretch, |at| rows.puzzle(at).map(state)))
}

/// The digits of puzzles whose digits say all.
#[pyfunction]
pub fn copy(py: Python<'_>, boards: Boards<'_>, output: Output<'_>, run: Run) -> PyResult<()> {
    let (rows, cells) = (boards.rows(), output.cells());
    if rows.pace() == Pace::Quick && cells.is_none_or(|cells| cells == 81) {
        let work = |stretch, _: Clock<'_>| rows.grids(stretch);
        return output
            .fill(|write| run.each(py, rows.len, Pace::Quick, work, |own| write((&own).into())));
    }
    let digits = |index| match rows.puzzle(index)? {
        puzzle if !puzzle.is_plain() || puzzle.has_given_marks() => {
            Err(rows.fault(index, "its digits alone would lose its rules or its pencilmarks"))
        }
        puzzle if cells.is_some_and(|cells| cells != puzzle.geometry().cell_count()) => {
            Err(rows.fault(index, "it has another size than the first, or is no square"))
        }
        puzzle => Ok(puzzle.givens()),
    };
    let work = |stretch, _: Clock<'_>| gather(stretch, digits);
    output.fill(|write| run.each(py, rows.len, Pace::Quick, work, |grid| write((&grid).into())))
}

#[pyfunction]
pub fn canon(py: Python<'_>, boards: Boards<'_>, output: Output<'_>, run: Run) -> PyResult<()> {
    let rows = boards.rows();
    let form = |index| rows.puzzle(index)?.canonical().map_err(|cause| rows.fault(index, cause));
    let work = |stretch, _: Clock<'_>| gather(stretch, form);
    output.fill(|write| run.each(py, rows.len, rows.pace(), work, |form| write_whole(write, &form)))
}

#[pyfunction]
pub fn minimize(
    py: Python<'_>,
    boards: Boards<'_>,
    kept: (String, Option<String>),
    output: Output<'_>,
    run: Run,
) -> PyResult<()> {
    let (symmetry, grade) = kept;
    let (rows, solver, mut kept) = (boards.rows(), run.solver(), Kept::default());
    kept.symmetry = symmetry.parse().map_err(bad("symmetry"))?;
    kept.grade = grade.as_deref().map(str::parse).transpose().map_err(bad("grade"))?;
    let work = |stretch: Range<usize>, clock: Clock<'_>| {
        let puzzles = rows.puzzles(stretch.clone())?;
        let quick =
            clock.time(|budget| Vec::from_iter(solver.try_minimize_all(&puzzles, kept, budget)));
        let one = |((index, puzzle), quick): ((usize, &Puzzle), Option<Puzzle>)| {
            let alone =
                || clock.finish(rows.place(index), |own| solver.minimize(puzzle, kept, own));
            quick.map_or_else(|| alone()?.map_err(|cause| rows.fault(index, cause)), Ok)
        };
        stretch.zip(&puzzles).zip(quick).map(one).collect()
    };
    output.fill(|write| run.each(py, rows.len, Pace::Slow, work, |own| write_whole(write, &own)))
}
