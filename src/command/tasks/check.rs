//! `ninefold check`.

use std::sync::Mutex;

use ninefold::format::{Record, Row, Value};
use ninefold::variant::{Error, Score, Solver};
use ninefold::{Budget, Puzzle};

use crate::command::args::{Check, Timed};
use crate::command::batch::{Batch, Item};
use crate::command::failure::{Failure, name_of, say};
use crate::command::feed::{self, Keeps, Needs};
use crate::command::job_output::{JobOutput, lock};
use crate::command::watch::{Watch, solutions_so_far};

const COLUMNS: [&str; 4] = ["solved", "cell_accuracy", "blank_accuracy", "violation"];

#[derive(Default)]
struct Totals {
    solved: u64,
    unreadable: u64,
    cell_accuracy: f64,
    blank_accuracy: f64,
}

struct Checking<'a> {
    column: &'a str,
    watch: Watch,
    solver: Solver,
    totals: Mutex<Totals>,
}

pub(super) fn run(
    Check { prediction, rules, timed: Timed { time_limit, streams } }: &Check,
) -> Result<(), Failure> {
    let (watch, solver) = (Watch::new(*time_limit), streams.target.solver());
    let checking = Checking { column: prediction, watch, solver, totals: Mutex::default() };
    let needs = Needs { prediction: Some(prediction), ..Needs::variants(rules) };
    let tally =
        feed::run(streams, needs.keeping(Keeps::InText), |batch, job| checking.batch(batch, job))?;
    let Totals { solved, unreadable, cell_accuracy, blank_accuracy } = *lock(&checking.totals);
    let percent = |sum: f64| 100.0 * sum / (tally.records - tally.bad).max(1) as f64;
    say(format_args!(
        "records: {}, solved: {solved} ({:.2}%), right cells: {:.2}%, right blanks: {:.2}%, unreadable predictions: {unreadable}, bad: {}",
        tally.records,
        percent(solved as f64),
        percent(cell_accuracy),
        percent(blank_accuracy),
        tally.bad
    ));
    tally.status().and(checking.watch.status())
}

impl Checking<'_> {
    fn batch(&self, mut batch: Batch, job: &mut JobOutput<'_>) {
        let column = batch.columns.as_ref().and_then(|columns| columns.find(self.column));
        if column.is_none() {
            let missing = format!("there is no column `{}` of predictions", name_of(self.column));
            // Later on it is the fault of a record, since each object has keys of its own.
            if batch.first == 0 && !batch.records.iter().all(Record::is_bad) {
                return job.end_with(Failure::Usage(format!(
                    "{}: {missing}: name one with --prediction",
                    batch.file
                )));
            }
            (0..batch.records.len()).for_each(|index| batch.reject(index, &missing));
        }
        let good = || batch.records.iter().filter(|record| !record.is_bad());
        let read =
            Vec::from_iter(good().map(|record| record.prediction(column.unwrap_or_default())));
        let pairs = Vec::from_iter(batch.puzzles().zip(read.iter().map(|own| own.as_ref().ok())));
        let mut rows = read.iter().zip(self.solver.try_score_all(&pairs, Budget::UNLIMITED));
        let mut totals = Totals::default();
        batch.answer(job, &COLUMNS, |item, job| {
            let Some((read, quick)) = rows.next() else { return Ok(()) };
            let alone = || {
                // For rules that are not enforced, a row's solution stands in.
                let stated = item.record.solution().and_then(Result::ok).map(|own| own.givens());
                let puzzle = stated.iter().fold(item.puzzle.clone(), Puzzle::with_solution);
                self.watch
                    .start(item)
                    .search(|budget| self.solver.score(&puzzle, read.as_ref().ok(), budget))
            };
            match quick.map_or_else(alone, Ok) {
                Ok(score) => totals.add(item, score, read.as_ref().err(), job.text()),
                Err(end) => self.watch.undecided(item, job, &solutions_so_far(end)),
            }
            Ok(())
        });
        let all = &mut *lock(&self.totals);
        all.solved += totals.solved;
        all.unreadable += totals.unreadable;
        all.cell_accuracy += totals.cell_accuracy;
        all.blank_accuracy += totals.blank_accuracy;
    }
}

impl Totals {
    /// Counts a score, and writes it.
    fn add(
        &mut self,
        item: &Item<'_>,
        score: Score,
        unreadable: Option<&Error>,
        out: &mut Vec<u8>,
    ) {
        let Score { violation, cell_accuracy: cells, blank_accuracy: blanks, .. } = score;
        self.solved += u64::from(violation.is_none());
        self.unreadable += u64::from(unreadable.is_some());
        self.cell_accuracy += cells;
        self.blank_accuracy += blanks;
        let violation =
            unreadable.map(|cause| format!("the prediction cannot be read: {cause}")).or(violation);
        if item.is_tabular() {
            let words = violation.as_deref().map_or(Value::None, Value::Text);
            let values = [
                Value::Truth(violation.is_none()),
                Value::Share(cells),
                Value::Share(blanks),
                words,
            ];
            item.write(out, Row::default().values(&values));
        } else if let Some(violation) = violation {
            item.write_with(out, format_args!("wrong {cells:.4} {blanks:.4} {violation}"));
        } else {
            item.write_with(out, "solved");
        }
    }
}
