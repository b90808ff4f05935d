//! `ninefold check`.

use std::sync::Mutex;

use ninefold::dataset::{answer, answer_digits, score_all};
use ninefold::format::{Puzzle, Record, Row, Value};
use ninefold::variant::{self, Score};
use ninefold::{Budget, Grid, Undecided};

use crate::command::args::{Check, Timed};
use crate::command::batch::{Batch, Either, Item};
use crate::command::failure::{Failure, name_of, say};
use crate::command::feed::{self, Keeps, Needs};
use crate::command::job_output::{JobOutput, lock};
use crate::command::watch::{BRIEF, Watch, solutions_so_far};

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
    variants: variant::Solver,
    totals: Mutex<Totals>,
}

pub(super) fn run(
    Check { prediction, rules, timed: Timed { time_limit, streams } }: &Check,
) -> Result<(), Failure> {
    let (watch, variants) = (Watch::new(*time_limit), streams.target.solver());
    let checking = Checking { column: prediction, watch, variants, totals: Mutex::default() };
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
        let read = |record: &Record| {
            let (reply, puzzle) = (record.field(column.unwrap_or_default()), record.puzzle().ok());
            // A board alone needs no search.
            let reply = reply.filter(|reply| reply.len() != 81).zip(puzzle);
            match reply.and_then(|(reply, puzzle)| answer(&reply, &puzzle.givens())) {
                Some(grid) => Ok(grid),
                None => match record.board(column.unwrap_or_default())? {
                    Puzzle::Givens(grid) => Ok(grid),
                    Puzzle::Marks(_) => Err("these are pencilmarks".to_owned()),
                },
            }
        };
        let predictions: Vec<Result<Grid, String>> = batch.records.iter().map(read).collect();
        let grids = Vec::from_iter(predictions.iter().map(|read| read.clone().unwrap_or_default()));
        // If one board is slow, each is scored by itself.
        let scores = score_all(&batch.records, &grids, BRIEF).ok();
        let mut totals = Totals::default();
        batch.answer_either(job, &COLUMNS, |either, job| {
            match either {
                Either::Classic(item) => {
                    let (index, clock) = (item.index, self.watch.start(&batch, item.record));
                    let alone = |budget: Budget<'_>| {
                        score_all(&batch.records[index..=index], &grids[index..=index], budget)
                    };
                    let score = scores.as_ref().map_or_else(
                        || clock.search(alone).map(|one| one[0]),
                        |all| Ok(all[index]),
                    );
                    self.write(
                        &batch,
                        &item,
                        score.map(Score::from),
                        predictions[index].as_ref().err(),
                        &mut totals,
                        job,
                    );
                }
                Either::Variant(item) => {
                    let reply = item.record.field(column.unwrap_or_default()).unwrap_or_default();
                    let found = answer_digits(&reply, item.puzzle.givens().digits());
                    let found = found.and_then(|digits| variant::Grid::from_digits(digits).ok());
                    let read = found.map(Ok).or_else(|| item.record.grid(column));
                    let read = read.unwrap_or_else(|| Err("the field is empty".to_owned()));
                    let score = |budget: Budget<'_>| {
                        self.variants.score(item.puzzle, read.as_ref().ok(), budget)
                    };
                    let score = self.watch.start(&batch, item.record).search(score);
                    self.write(&batch, &item, score, read.as_ref().err(), &mut totals, job);
                }
            }
            Ok(())
        });
        let all = &mut *lock(&self.totals);
        all.solved += totals.solved;
        all.unreadable += totals.unreadable;
        all.cell_accuracy += totals.cell_accuracy;
        all.blank_accuracy += totals.blank_accuracy;
    }

    fn write<P>(
        &self,
        batch: &Batch,
        item: &Item<'_, P>,
        score: Result<Score, Undecided>,
        unreadable: Option<&String>,
        totals: &mut Totals,
        job: &mut JobOutput<'_>,
    ) {
        let Score { violation, cell_accuracy: cells, blank_accuracy: blanks } = match score {
            Ok(score) => score,
            Err(end) => return self.watch.undecided(batch, job, item, &solutions_so_far(end)),
        };
        totals.solved += u64::from(violation.is_none());
        totals.unreadable += u64::from(unreadable.is_some());
        totals.cell_accuracy += cells;
        totals.blank_accuracy += blanks;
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
            item.write(job.text(), Row::default().values(&values));
        } else if let Some(violation) = violation {
            item.write_with(job.text(), format_args!("wrong {cells:.4} {blanks:.4} {violation}"));
        } else {
            item.write_with(job.text(), "solved");
        }
    }
}
