//! Augmenting and scoring, and what `dedupe` and `split` remember from one stretch of rows to the next.

use std::ops::Range;

use ninefold::Puzzle;
use ninefold::dataset::{self, Forms, Sample, TestSize};
use ninefold::variant::Solver;
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;

use crate::batches::Column;
use crate::jobs::{Clock, Pace, Run};
use crate::output::{Output, write_whole};
use crate::rows::{Boards, gather};

#[pyfunction]
pub fn augment(
    py: Python<'_>,
    boards: [Boards<'_>; 2],
    seed: u64,
    outputs: [Output<'_>; 2],
    run: Run,
) -> PyResult<()> {
    let ([puzzles, solutions], [first, second]) = (boards.each_ref().map(Boards::rows), outputs);
    let is_array = first.cells().is_some();
    let moved = |index| {
        let (puzzle, number) = (puzzles.puzzle(index)?, puzzles.number(index) as u64);
        let image =
            puzzle.random_image(seed, number).map_err(|cause| puzzles.fault(index, cause))?;
        let solution = image.board(&solutions.board_of(index, &puzzle)?);
        let solution = solution.map_err(|cause| solutions.fault(index, cause))?;
        if is_array && !puzzles.are_rules_added(image.puzzle()) {
            return Err(puzzles.fault(index, "its copy has other rules, which no array can hold"));
        }
        Ok((image.puzzle().clone(), solution.givens()))
    };
    let work = |stretch, _: Clock<'_>| gather(stretch, moved);
    first.fill(|write_puzzle| {
        second.fill(|write_solution| {
            run.each(py, puzzles.len, puzzles.pace(), work, |(puzzle, solution)| {
                match is_array {
                    true => write_puzzle((&puzzle.givens()).into()),
                    false => write_whole(write_puzzle, &puzzle),
                }
                write_solution((&solution).into());
            })
        })
    })
}

type Scores<'py> =
    (Column<'py, bool>, Column<'py, f64>, Column<'py, f64>, Vec<Option<String>>, Column<'py, i64>);

/// A prediction that is coerced is wrong in every cell. One that is a grid has -1 right moves.
#[pyfunction]
pub fn check<'py>(py: Python<'py>, boards: [Boards<'py>; 2], run: Run) -> PyResult<Scores<'py>> {
    let ([rows, predictions], solver) = (boards.each_ref().map(Boards::rows), run.solver());
    let scores = run.all(py, rows.len, rows.pace(), |stretch: Range<usize>, clock| {
        let (first, puzzles) = (stretch.start, rows.puzzles(stretch.clone())?);
        let read = gather(stretch, |index| predictions.prediction(index, &puzzles[index - first]))?;
        let grids = read.iter().map(|own| Some(&own.as_ref().ok()?.grid));
        let pairs = Vec::from_iter(puzzles.iter().zip(grids));
        let quick = clock.time(|budget| Vec::from_iter(solver.try_score_all(&pairs, budget)));
        let scores = pairs.iter().zip(&read).zip(quick).map(|((&(puzzle, grid), read), quick)| {
            let alone = || clock.finish("puzzles", |budget| solver.score(puzzle, grid, budget));
            let mut score = quick.map_or_else(alone, Ok)?;
            let moves = match read {
                Ok(own) => {
                    clock.finish("puzzles", |budget| solver.right_moves(puzzle, own, budget))?
                }
                Err(cause) => {
                    score.violation = Some(format!("the prediction cannot be read: {cause}"));
                    None
                }
            };
            Ok((score, moves.map_or(-1, |count| count as i64)))
        });
        scores.collect()
    })?;
    let (scores, moves): (Vec<_>, Vec<_>) = scores.into_iter().unzip();
    Ok((
        PyArray1::from_iter(py, scores.iter().map(|score| score.violation.is_none())),
        PyArray1::from_iter(py, scores.iter().map(|score| score.cell_accuracy)),
        PyArray1::from_iter(py, scores.iter().map(|score| score.blank_accuracy)),
        scores.into_iter().map(|score| score.violation).collect(),
        moves.into_pyarray(py),
    ))
}

/// The boards that have been met, up to equivalence.
#[derive(Default)]
#[pyclass]
pub struct Seen(Forms);

#[pymethods]
impl Seen {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    /// Tells for each board whether it is new.
    fn add<'py>(
        &mut self,
        py: Python<'py>,
        boards: Boards<'py>,
        by_solution: bool,
        run: Run,
    ) -> PyResult<Column<'py, bool>> {
        let (rows, mut are_new) = (boards.rows(), Vec::new());
        let work = |stretch, clock: Clock<'_>| {
            let puzzles = rows.puzzles(stretch)?;
            match by_solution {
                true => {
                    clock.finish("boards", |budget| Solver::new().solution_forms(&puzzles, budget))
                }
                false => Ok(puzzles.iter().map(Puzzle::form).collect()),
            }
        };
        run.each(py, rows.len, rows.pace(), work, |form| {
            are_new.push(self.0.insert(form).is_none())
        })?;
        Ok(are_new.into_pyarray(py))
    }
}

#[derive(FromPyObject)]
enum Size {
    Rows(usize),
    Share(f64),
}

/// The rows that are to be split.
#[derive(Default)]
#[pyclass]
pub struct Samples(Vec<Sample>);

#[pymethods]
impl Samples {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    fn add(&mut self, py: Python<'_>, boards: Boards<'_>, run: Run) -> PyResult<()> {
        let rows = boards.rows();
        let work = |stretch, clock: Clock<'_>| {
            let puzzles = rows.puzzles(stretch)?;
            clock.finish("puzzles", |budget| Solver::new().samples(&puzzles, budget))
        };
        run.each(py, rows.len, Pace::Slow, work, |sample| self.0.push(sample))
    }

    /// Tells for each row whether it is for testing.
    fn split<'py>(&self, py: Python<'py>, test: Size, seed: u64) -> PyResult<Column<'py, bool>> {
        let test = match test {
            Size::Rows(rows) => TestSize::Rows(rows),
            Size::Share(share) => TestSize::Share(share),
        };
        Ok(Run::default().once(py, |_| Ok(dataset::split(&self.0, test, seed)))?.into_pyarray(py))
    }
}
