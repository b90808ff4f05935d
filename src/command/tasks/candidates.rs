//! `ninefold candidates`.

use std::io::Write;

use clap::Args;
use ninefold::format::{Format, Value};
use ninefold::variant::Candidates;

use crate::command::{Failure, Item, JobOutput, Keeps, Needs, Timed, feed};

#[derive(Args)]
pub(super) struct Options {
    /// List the givens of which any one would leave a single solution
    #[arg(long)]
    suggest: bool,

    #[command(flatten)]
    timed: Timed,
}

pub(super) fn run(options: Options) -> Result<(), Failure> {
    let added = [if options.suggest { "suggestions" } else { "candidates" }];
    let needs = Needs::of(&options.timed, Keeps::InTables);
    let tally =
        feed::run(&options.timed.streams, Needs { has_words: true, ..needs }, |batch, job| {
            batch.answer(job, &added, |item, job| {
                options.answer(item, job).unwrap_or_else(|known| item.undecided(job, &known));
                job.offer()
            });
        });
    tally?.status()
}

impl Options {
    fn answer(&self, item: &Item<'_>, job: &mut JobOutput<'_>) -> Result<(), String> {
        let solver = self.timed.solver();
        let solutions = if self.suggest {
            let (givens, count) = item.search(|budget| solver.suggestions(item.puzzle, budget))?;
            if count == 2 && givens.iter().next().is_none() {
                item.report(job, "no single given makes the puzzle unique");
            }
            write_givens(item, &givens, job.text());
            count
        } else {
            let marks = item.search(|budget| solver.candidates(item.puzzle, budget))?;
            write_marks(item, &marks, job.text());
            marks.solutions()
        };
        match solutions {
            0 => item.report(job, "the puzzle has no solution"),
            1 if self.suggest => item.report(job, "the puzzle has one solution already"),
            _ => {}
        }
        Ok(())
    }
}

fn write_marks(item: &Item<'_>, marks: &Candidates, out: &mut Vec<u8>) {
    if item.is_tabular() {
        return item.write_row(out, &[Value::Text(&marks.to_string())]);
    }
    item.writer.gap(out);
    item.writer.marks(out, marks, item.puzzle);
}

/// On one line for each puzzle, or else each on its own.
fn write_givens(item: &Item<'_>, givens: &Candidates, out: &mut Vec<u8>) {
    let word = |(row, column, digit)| format!("r{}c{}={digit}", row + 1, column + 1);
    let words = Vec::from_iter(givens.iter().map(word));
    if item.is_tabular() {
        return item.write_row(out, &[Value::Words(&words)]);
    }
    item.writer.gap(out);
    let between = if item.writer.format() == Format::Line { " " } else { "\n" };
    let _ =
        writeln!(out, "{}", if words.is_empty() { "none".to_owned() } else { words.join(between) });
}
