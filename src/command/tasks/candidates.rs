//! `ninefold candidates`.

use std::io::Write;

use ninefold::format::{Format, Row, Value};
use ninefold::variant::{Candidates, Solver};

use crate::command::args::TrueCandidates;
use crate::command::batch::Item;
use crate::command::failure::Failure;
use crate::command::feed::{self, Keeps, Needs};
use crate::command::job_output::JobOutput;
use crate::command::watch::{Watch, solutions_so_far};

pub(super) fn run(
    TrueCandidates { suggest, rules, timed }: &TrueCandidates,
) -> Result<(), Failure> {
    let (watch, solver) = (Watch::new(timed.time_limit), timed.streams.target.solver());
    let needs = Needs::variants(rules).keeping(Keeps::InTables);
    let added = [if *suggest { "suggestions" } else { "candidates" }];
    let tally = feed::run(&timed.streams, needs, |batch, job| {
        batch.answer(job, &added, |item, job| {
            answer(item, job, (solver, &watch), *suggest);
            job.offer()
        });
    })?;
    tally.status().and(watch.status())
}

fn answer(
    item: &Item<'_>,
    job: &mut JobOutput<'_>,
    (solver, watch): (Solver, &Watch),
    suggests: bool,
) {
    let found = watch.start(item).search(|budget| match suggests {
        true => solver.suggestions(item.puzzle, budget),
        false => solver.candidates(item.puzzle, budget).map(|all| {
            let solutions = all.solutions();
            (all, solutions)
        }),
    });
    let (candidates, solutions) = match found {
        Ok(found) => found,
        Err(end) => return watch.undecided(item, job, &solutions_so_far(end)),
    };
    match solutions {
        0 => item.report(job, "the puzzle has no solution"),
        1 if suggests => item.report(job, "the puzzle has one solution already"),
        2 if suggests && candidates.iter().next().is_none() => {
            item.report(job, "no single given makes the puzzle unique");
        }
        _ => {}
    }
    if suggests {
        write_givens(item, &candidates, job.text())
    } else {
        write_marks(item, &candidates, job.text())
    }
}

fn write_marks(item: &Item<'_>, marks: &Candidates, out: &mut Vec<u8>) {
    if item.is_tabular() {
        return item.write(out, Row::default().values(&[Value::Text(&marks.to_string())]));
    }
    item.writer.gap(out);
    item.writer.marks(out, marks, item.puzzle);
}

/// On one line for each puzzle, or else each on its own.
fn write_givens(item: &Item<'_>, givens: &Candidates, out: &mut Vec<u8>) {
    let words = Vec::from_iter(
        givens.iter().map(|(row, column, digit)| format!("r{}c{}={digit}", row + 1, column + 1)),
    );
    if item.is_tabular() {
        return item.write(out, Row::default().values(&[Value::Words(&words)]));
    }
    item.writer.gap(out);
    let between = if item.writer.format() == Format::Line { " " } else { "\n" };
    let _ =
        writeln!(out, "{}", if words.is_empty() { "none".to_owned() } else { words.join(between) });
}
