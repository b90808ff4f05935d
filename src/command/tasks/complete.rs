//! `ninefold complete`.

use std::num::NonZero;

use clap::Args;
use ninefold::format::{Row, Value};
use ninefold::variant::{Completed, Completer, RecipeError};
use ninefold::{Grade, fresh_seed};

use crate::command::names::grades;
use crate::command::watch::late;
use crate::command::{Failure, Item, JobOutput, Keeps, Needs, Timed, feed};

#[derive(Args)]
pub(super) struct Options {
    /// The grade that each puzzle is to have
    #[arg(long, value_parser = grades())]
    grade: Option<Grade>,

    /// How many puzzles to make of each draft
    #[arg(short = 'n', long, value_name = "N", default_value = "1")]
    count: NonZero<u64>,

    /// The same seed gives the same puzzles [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    timed: Timed,
}

pub(super) fn run(options: Options) -> Result<(), Failure> {
    let seed = options.seed.map_or_else(fresh_seed, Ok);
    let seed = seed.map_err(|error| Failure::Unmet(error.to_string()))?;
    let needs = Needs { converts: true, ..Needs::of(&options.timed, Keeps::Never) };
    let tally = feed::run(&options.timed.streams, needs, |batch, job| {
        batch.answer(job, &["grade", "added"], |item, job| {
            if let Err(cause) = options.answer(seed, item, job) {
                item.report_unmet(job, &cause);
            }
            job.offer()
        });
    });
    tally?.status()
}

impl Options {
    fn answer(&self, seed: u64, item: &Item<'_>, job: &mut JobOutput<'_>) -> Result<(), String> {
        if !item.writer.format().holds_rules() && !item.puzzle.is_plain() {
            return Err(
                "this format cannot hold the rules: give --format fpuzzles or link".to_owned()
            );
        }
        let cause = |error| match (error, self.grade) {
            (RecipeError::Undecided(_), _) => late(self.timed.time_limit, "it is not complete"),
            (RecipeError::GaveUp, Some(grade)) => {
                format!("no values were found that make the draft {grade}: choose another --grade")
            }
            (RecipeError::GaveUp, None) => {
                "no solution was found that suits every open clue".to_owned()
            }
            (error, _) => error.to_string(),
        };
        let completer =
            item.clock().search(|budget| Completer::new(item.puzzle, seed, self.grade, budget));
        let completer = completer.map_err(cause)?;
        for number in 0..self.count.get() {
            let done =
                item.clock().run(|_| "completing".to_owned(), |own| completer.puzzle(number, own));
            let Completed { puzzle, grade, added, .. } = done.map_err(cause)?;
            if !added.is_empty() {
                item.report(job, format_args!("givens had to be added: {}", added.join(", ")));
            }
            let values = [Value::Text(grade.name()), Value::Words(&added)];
            item.write(job.text(), Row::default().puzzle(&puzzle).values(&values));
            if job.offer().is_err() {
                break;
            }
        }
        Ok(())
    }
}
