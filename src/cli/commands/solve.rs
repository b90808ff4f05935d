//! `ninefold solve`.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::cli::args::Streams;
use crate::cli::batch::{Batch, Item};
use crate::cli::failure::{Failure, say};
use crate::cli::feed::{self, Needs, Tally};
use crate::cli::pipeline::Part;
use crate::format::{Format, Puzzle, Row, Value};
use crate::{Cell, Solver, Verdict};

#[derive(Default)]
struct Totals {
    by_status: [AtomicU64; 3],
    has_solutions: AtomicBool,
    wrong_solutions: AtomicU64,
}

pub(super) fn run(streams: &Streams) -> Result<(), Failure> {
    let totals = Totals::default();
    let tally = feed::run(streams, Needs::default(), |batch, part| solve(&batch, part, &totals))?;
    if tally.has_table || totals.has_solutions.load(Relaxed) {
        say(summary(&tally, &totals));
    }
    tally.status()
}

fn solve(batch: &Batch, part: &mut Part<'_, '_>, totals: &Totals) {
    let verdicts = Solver::new().solve_all(&batch.records);
    let checked = batch.columns.as_deref().filter(|columns| columns.has_solutions());
    totals.has_solutions.fetch_or(checked.is_some(), Relaxed);
    let mut by_status = [0; 3];
    batch.answer(part, &["status", "solution"], |item, part| {
        let verdict = &verdicts[item.index];
        by_status[usize::from(verdict.status())] += 1;
        let stated = checked.and_then(|columns| columns.stated_solution(item.record));
        let complaint = stated.and_then(|stated| flaw(item.puzzle, stated));
        let complaint = complaint.map(|flaw| format!("wrong solution: {flaw}"));
        if let Some(complaint) = &complaint {
            totals.wrong_solutions.fetch_add(1, Relaxed);
            batch.report(part, item.record, complaint);
        }
        write(&item, verdict, complaint.as_deref(), part.text());
        Ok(())
    });
    for (total, count) in totals.by_status.iter().zip(by_status) {
        total.fetch_add(count, Relaxed);
    }
}

#[inline]
fn write(item: &Item<'_>, verdict: &Verdict, error: Option<&str>, out: &mut Vec<u8>) {
    let (writer, status) = (item.writer, verdict.status());
    match verdict {
        _ if writer.style.is_tabular() => {
            let solution = verdict.unique();
            let values =
                &[Value::Number(&status), solution.as_ref().map_or(Value::None, Value::Grid)];
            writer.row(out, item.record, Row { values, error, ..Row::default() });
        }
        Verdict::Unique(solution) => {
            out.extend_from_slice(if writer.style.format == Format::Line { b"1 " } else { b"1\n" });
            writer.grid(out, solution, item.puzzle);
        }
        Verdict::NoSolution | Verdict::Multiple => out.extend_from_slice(&[b'0' + status, b'\n']),
    }
}

/// Why a stated solution does not solve the puzzle. One of several solutions is right too.
fn flaw(puzzle: &Puzzle, stated: Result<Puzzle, String>) -> Option<String> {
    let stated = match stated {
        Ok(stated) => stated.givens(),
        Err(cause) => return Some(cause),
    };
    let allowed = puzzle.candidates();
    let misfit = Cell::all().find_map(|cell| match stated.get(cell) {
        None => Some(format!("{cell} is blank")),
        Some(digit) if allowed.get(cell).contains(digit) => None,
        Some(digit) => {
            Some(format!("{cell} is {digit}, where the puzzle has {}", allowed.get(cell)))
        }
    });
    misfit.or_else(|| stated.clash().map(|[a, b]| format!("{a} and {b} hold the same digit")))
}

fn summary(tally: &Tally, totals: &Totals) -> String {
    let [none, unique, multiple] = totals.by_status.each_ref().map(|count| count.load(Relaxed));
    let mut summary = format!(
        "records: {}, solved: {unique}, no solution: {none}, several solutions: {multiple}, bad: {}",
        tally.records, tally.bad
    );
    if totals.has_solutions.load(Relaxed) {
        summary += &format!(", wrong solutions: {}", totals.wrong_solutions.load(Relaxed));
    }
    summary
}
