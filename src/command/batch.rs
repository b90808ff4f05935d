//! Records that are worked on together.

use std::fmt::Display;
use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use ninefold::format::{Columns, Format, Record, Row, Value, Writer};
use ninefold::threads::Halted;
use ninefold::variant::{self, Diagnosis, Game, Notice};
use ninefold::{Grid, Puzzle};

use super::job_output::JobOutput;
use super::progress::Advance;

/// What the batches of a run share.
#[derive(Default)]
pub(super) struct Run {
    pub(super) has_colour: bool,
    pub(super) is_terminal: bool,
    pub(super) has_notices: bool,
    pub(super) time_limit: Option<Duration>,
    /// Whether some record has outlasted that, or a request for one could not be met.
    pub(super) is_unmet: AtomicBool,
    /// Counts the records that the command has found to be bad.
    pub(super) rejected: AtomicU64,
}

/// Consecutive records of one file, with the same columns.
#[derive(Default)]
pub(super) struct Batch {
    pub(super) run: Arc<Run>,
    pub(super) file: Arc<str>,
    /// Unknown until there is a record.
    pub(super) format: Option<Format>,
    pub(super) columns: Option<Arc<Columns>>,
    /// Whether these columns are new, so that a table needs a header here.
    pub(super) opens_table: bool,
    /// How many records of the run came before.
    pub(super) first: u64,
    /// Bytes of input read since the batch before.
    pub(super) bytes: u64,
    pub(super) records: Vec<Record>,
    /// What is to be said of the lines among them.
    pub(super) remarks: Vec<String>,
}

/// A good record, and the means to answer it.
pub(super) struct Item<'i> {
    pub(super) batch: &'i Batch,
    /// How many records of the run came before.
    pub(super) number: u64,
    pub(super) record: &'i Record,
    pub(super) puzzle: &'i Puzzle,
    pub(super) notices: &'i [Notice],
    pub(super) writer: &'i Writer,
}

impl Item<'_> {
    pub(super) fn is_tabular(&self) -> bool {
        self.writer.format().is_tabular()
    }

    /// The record as it is drawn.
    pub(super) fn game(&self) -> Game {
        self.record.to_game().unwrap_or_else(|_| Game::new(self.puzzle.clone()))
    }

    /// The record, as an answer of its own.
    #[inline]
    pub(super) fn write(&self, out: &mut Vec<u8>, row: Row<'_>) {
        self.writer.gap(out);
        self.writer.record(out, self.record, row.notices(self.notices));
    }

    /// The record as a row, with these values in the added columns.
    #[inline]
    pub(super) fn write_row(&self, out: &mut Vec<u8>, values: &[Value<'_>]) {
        self.write(out, Row::default().values(values));
    }

    /// The record with some words about it: after it on its line, or below it.
    pub(super) fn write_with(&self, out: &mut Vec<u8>, words: impl Display) {
        self.write(out, Row::default());
        if self.writer.format() == Format::Line {
            out.pop();
            out.push(b' ');
        }
        let _ = writeln!(out, "{words}");
    }

    /// A grid that grew from the record's puzzle: in the added column, or as an answer of its own.
    #[inline]
    pub(super) fn write_grid(&self, out: &mut Vec<u8>, grid: &variant::Grid) {
        if self.is_tabular() {
            return self.write_row(out, &[Value::Digits(grid)]);
        }
        self.writer.gap(out);
        self.writer.grid(out, grid, self.puzzle);
    }

    /// Where to turn with a draft that has so many solutions, unless a message can name its cells.
    pub(super) fn advice(&self, status: u8) -> Option<&'static str> {
        let advice = match status {
            0 => "`ninefold inspect` says which clues cannot hold together.",
            1 => return None,
            _ => {
                "`ninefold explain --draft` gives the steps so far, and `ninefold complete` can finish it."
            }
        };
        self.puzzle.classic().is_none().then_some(advice)
    }

    /// The same after its diagnosis.
    pub(super) fn with_advice(&self, diagnosis: &Diagnosis) -> String {
        let advice = self.advice(diagnosis.improper.status()).map(|own| format!("\n{own}"));
        format!("{diagnosis}{}", advice.unwrap_or_default())
    }

    /// Says something about it, with its place.
    pub(super) fn report(&self, job: &mut JobOutput<'_>, remark: impl Display) {
        self.batch.report(job, self.record, remark);
    }
}

impl Batch {
    /// The empty batch that goes on after this one.
    pub(super) fn next(&self, capacity: usize) -> Self {
        Self {
            file: self.file.clone(),
            columns: self.columns.clone(),
            opens_table: self.opens_table && self.records.is_empty(),
            first: self.first + self.records.len() as u64,
            records: Vec::with_capacity(capacity),
            remarks: Vec::new(),
            run: self.run.clone(),
            ..*self
        }
    }

    pub(super) fn format(&self) -> Format {
        self.format.unwrap_or(Format::Grid)
    }

    pub(super) fn good_records(&self) -> impl Iterator<Item = &Record> {
        self.records.iter().filter(|record| !record.is_bad())
    }

    /// Those of its good records.
    pub(super) fn puzzles(&self) -> impl Iterator<Item = &Puzzle> {
        self.records.iter().filter_map(|record| record.puzzle().ok())
    }

    /// The same for a command that takes only classic givens.
    pub(super) fn givens(&self) -> Vec<Grid> {
        self.puzzles().map(|puzzle| puzzle.classic_givens().unwrap_or_default()).collect()
    }

    /// Takes an outcome for each good record, and makes those bad that have failed. Returns the
    /// values of the others.
    pub(super) fn sift<T>(&mut self, outcomes: Vec<Result<T, impl Display>>) -> Vec<T> {
        let good = self.records.iter_mut().filter(|record| !record.is_bad());
        let (count, mut values) = (outcomes.len(), Vec::new());
        for (record, outcome) in good.zip(outcomes) {
            match outcome {
                Ok(value) => values.push(value),
                Err(cause) => record.reject(&cause.to_string()),
            }
        }
        self.run.rejected.fetch_add((count - values.len()) as u64, Ordering::Relaxed);
        values
    }

    /// Makes a record bad, unless it is already.
    pub(super) fn reject(&mut self, index: usize, cause: &str) {
        self.run.rejected.fetch_add((!self.records[index].is_bad()).into(), Ordering::Relaxed);
        self.records[index].reject(cause);
    }

    /// The writer of its answers, after the header if one is due.
    pub(super) fn writer(&self, out: &mut Vec<u8>, added: &[&str]) -> Writer {
        // A table to which nothing is added keeps its header as it came.
        let stays = added.is_empty() && self.columns.is_some() && self.format() == Format::Csv;
        let added = [added, if stays { &[] } else { &["error"] }].concat();
        let writer =
            Writer::new(self.format(), self.columns.as_ref(), &added).colour(self.run.has_colour);
        if self.opens_table && !self.records.is_empty() {
            writer.header(out);
        }
        writer
    }

    /// Has `answer` write each good record, and reports the notices and the bad records in their places.
    /// `added` names the columns that the answers fill.
    #[inline]
    pub(super) fn answer(
        &self,
        job: &mut JobOutput<'_>,
        added: &[&str],
        mut answer: impl FnMut(&Item<'_>, &mut JobOutput<'_>) -> Result<(), Halted>,
    ) {
        self.answer_with(std::iter::repeat(()), job, added, |item, (), job| answer(item, job));
    }

    /// The same, with a value for each good record.
    #[inline]
    pub(super) fn answer_with<T>(
        &self,
        values: impl IntoIterator<Item = T>,
        job: &mut JobOutput<'_>,
        added: &[&str],
        mut answer: impl FnMut(&Item<'_>, T, &mut JobOutput<'_>) -> Result<(), Halted>,
    ) {
        let (writer, mut values) = (&self.writer(job.text(), added), values.into_iter());
        self.remarks.iter().for_each(|remark| job.say(remark));
        for (number, record) in (self.first..).zip(&self.records) {
            let puzzle = match record.puzzle() {
                Ok(puzzle) => puzzle,
                Err(cause) => {
                    writer.record(job.text(), record, Row::default());
                    self.report(job, record, cause);
                    continue;
                }
            };
            let notices = &if self.run.has_notices { puzzle.notices() } else { Vec::new() };
            notices.iter().for_each(|notice| self.report(job, record, notice));
            let item = Item { batch: self, number, record, puzzle, notices, writer };
            if values.next().is_some_and(|value| answer(&item, value, job).is_err()) {
                return;
            }
        }
        job.advance(Advance { boards: self.records.len() as u64, position: self.bytes });
    }

    /// Reports the bad records, and writes nothing.
    pub(super) fn report_only(&self, job: &mut JobOutput<'_>) {
        self.answer(job, &[], |_, _| Ok(()));
        job.text().clear();
    }

    /// Says something about a record, with its place.
    pub(super) fn report(&self, job: &mut JobOutput<'_>, record: &Record, remark: impl Display) {
        job.say(&format!("{}:{}: {remark}", self.file, record.line()));
    }
}
