//! `ninefold check`.

use std::sync::Mutex;

use clap::Args;
use ninefold::Budget;
use ninefold::format::{Record, Value};
use ninefold::variant::{Error, Score};

use crate::command::{Batch, Failure, Item, JobOutput, Keeps, Needs, Timed};
use crate::command::{feed, lock, name_of, say};

const COLUMNS: [&str; 5] =
    ["solved", "cell_accuracy", "blank_accuracy", "violation", "right_moves"];

#[derive(Args)]
pub(super) struct Options {
    /// The column or JSON key that holds the predictions: a name, or a number from 1
    #[arg(long, value_name = "COLUMN", default_value = "prediction")]
    prediction: String,

    #[command(flatten)]
    timed: Timed,
}

#[derive(Default)]
struct Totals {
    solved: u64,
    unreadable: u64,
    cell_accuracy: f64,
    blank_accuracy: f64,
    /// Of the predictions that are moves.
    right_moves: Option<u64>,
}

pub(super) fn run(options: Options) -> Result<(), Failure> {
    let (totals, prediction) = (Mutex::default(), Some(&*options.prediction));
    let needs = Needs { prediction, ..Needs::of(&options.timed, Keeps::InText) };
    let tally =
        feed::run(&options.timed.streams, needs, |own, job| options.score(own, job, &totals))?;
    let Totals { solved, unreadable, cell_accuracy, blank_accuracy, right_moves } = *lock(&totals);
    let percent = |sum: f64| 100.0 * sum / (tally.records - tally.bad).max(1) as f64;
    let [share, cells, blanks] = [solved as f64, cell_accuracy, blank_accuracy].map(percent);
    let moves = right_moves.map(|count| format!(", right moves: {count}")).unwrap_or_default();
    say(format_args!(
        "records: {}, solved: {solved} ({share:.2}%), right cells: {cells:.2}%, right blanks: {blanks:.2}%, unreadable predictions: {unreadable}, bad: {}{moves}",
        tally.records, tally.bad
    ));
    tally.status()
}

impl Options {
    fn score(&self, mut batch: Batch, job: &mut JobOutput<'_>, all: &Mutex<Totals>) {
        let column = batch.columns.as_ref().and_then(|columns| columns.find(&self.prediction));
        if column.is_none() {
            let name = name_of(&self.prediction);
            let missing = format!("there is no column `{name}` of predictions");
            // Later on it is the fault of a record, since each object has keys of its own.
            if batch.first == 0 && batch.good_records().next().is_some() {
                let words = format!("{}: {missing}: name one with --prediction", batch.file);
                return job.end_with(Failure::Usage(words));
            }
            (0..batch.records.len()).for_each(|index| batch.reject(index, &missing));
        }
        // For rules that are not enforced, a row's solution stands in.
        let with_solution = |record: &Record| match record.puzzle()? {
            puzzle if puzzle.is_plain() => Ok(puzzle.clone()),
            _ => record.puzzle_with_solution(),
        };
        let puzzles = batch.sift(batch.good_records().map(with_solution).collect());
        let read = batch.good_records().map(|record| record.prediction(column.unwrap_or_default()));
        let (read, solver, mut totals) =
            (Vec::from_iter(read), self.timed.solver(), Totals::default());
        let grids = read.iter().map(|own| Some(&own.as_ref().ok()?.grid));
        let pairs = Vec::from_iter(puzzles.iter().zip(grids));
        let rows = pairs.iter().zip(&read).zip(solver.try_score_all(&pairs, Budget::UNLIMITED));
        batch.answer_with(rows, job, &COLUMNS, |item, ((&(puzzle, grid), read), quick), job| {
            let scored = item.search(|budget| {
                let score = quick.clone().map_or_else(|| solver.score(puzzle, grid, budget), Ok)?;
                let moves = read
                    .as_ref()
                    .map_or(Ok(None), |own| solver.right_moves(puzzle, own, budget))?;
                Ok((score, moves.map(|count| count as u64)))
            });
            match scored {
                Ok((score, moves)) => {
                    totals.add(item, score, moves, read.as_ref().err(), job.text())
                }
                Err(known) => item.undecided(job, &known),
            }
            Ok(())
        });
        let all = &mut *lock(all);
        all.count_moves(totals.right_moves);
        all.solved += totals.solved;
        all.unreadable += totals.unreadable;
        all.cell_accuracy += totals.cell_accuracy;
        all.blank_accuracy += totals.blank_accuracy;
    }
}

impl Totals {
    fn count_moves(&mut self, more: Option<u64>) {
        self.right_moves = self.right_moves.into_iter().chain(more).reduce(|a, b| a + b);
    }

    /// Counts a score, and writes it. `fault` is why the prediction cannot be read.
    fn add(
        &mut self,
        item: &Item<'_>,
        score: Score,
        moves: Option<u64>,
        fault: Option<&Error>,
        out: &mut Vec<u8>,
    ) {
        let Score { violation, cell_accuracy: cells, blank_accuracy: blanks, .. } = score;
        self.count_moves(moves);
        self.solved += u64::from(violation.is_none());
        self.unreadable += u64::from(fault.is_some());
        self.cell_accuracy += cells;
        self.blank_accuracy += blanks;
        let violation =
            fault.map(|cause| format!("the prediction cannot be read: {cause}")).or(violation);
        if item.is_tabular() {
            let words = violation.as_deref().map_or(Value::None, Value::Text);
            let solved = Value::Truth(violation.is_none());
            let moves = moves.map_or(Value::None, Value::Number);
            return item.write_row(
                out,
                &[solved, Value::Share(cells), Value::Share(blanks), words, moves],
            );
        }
        let moves = moves.map(|count| format!("; right moves: {count}")).unwrap_or_default();
        match violation {
            Some(why) => {
                item.write_with(out, format_args!("wrong {cells:.4} {blanks:.4} {why}{moves}"))
            }
            None => item.write_with(out, "solved"),
        }
    }
}
