//! Records that are worked on together.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::pipeline::{Halted, Part};
use super::progress::Advance;
use crate::Grid;
use crate::format::{Columns, Format, Puzzle, Record, Style, Writer};

/// Consecutive records of one file, with the same columns.
pub(super) struct Batch {
    pub(super) file: Arc<str>,
    pub(super) style: Style,
    pub(super) columns: Option<Arc<Columns>>,
    /// Whether these columns are new, so that a table needs a header here.
    pub(super) opens_table: bool,
    /// How many records of the run came before.
    pub(super) first: u64,
    /// Bytes of input read since the batch before.
    pub(super) bytes: u64,
    pub(super) records: Vec<Record>,
    /// Counts the records of the run that a command has found to be bad.
    pub(super) rejected: Arc<AtomicU64>,
}

/// A good record, and the means to answer it.
pub(super) struct Item<'i> {
    pub(super) index: usize,
    pub(super) record: &'i Record,
    pub(super) puzzle: &'i Puzzle,
    pub(super) writer: &'i Writer<'i>,
}

impl Batch {
    /// A grid for each record, the empty one for a bad record.
    pub(super) fn givens(&self) -> Vec<Grid> {
        self.records
            .iter()
            .map(|record| record.puzzle.as_ref().map_or(Grid::EMPTY, Puzzle::givens))
            .collect()
    }

    /// Makes a record bad, unless it is already.
    pub(super) fn reject(&mut self, index: usize, cause: &str) {
        if self.records[index].puzzle.is_ok() {
            self.records[index].puzzle = Err(cause.to_owned());
            self.rejected.fetch_add(1, Ordering::Relaxed);
        }
    }

    /// Has `answer` write each good record, and reports the bad ones in their places. `added`
    /// names the columns that the answers fill.
    #[inline]
    pub(super) fn answer(
        &self,
        part: &mut Part<'_, '_>,
        added: &[&str],
        mut answer: impl FnMut(Item<'_>, &mut Part<'_, '_>) -> Result<(), Halted>,
    ) {
        // A table to which nothing is added keeps its header as it came.
        let stays = added.is_empty() && self.columns.is_some() && self.style.format == Format::Csv;
        let added = [added, if stays { &[] } else { &["error"] }].concat();
        let writer = Writer::new(self.style, self.columns.as_deref(), &added);
        if self.opens_table {
            writer.header(part.text());
        }
        for (index, record) in self.records.iter().enumerate() {
            match &record.puzzle {
                Ok(puzzle) => {
                    if answer(Item { index, record, puzzle, writer: &writer }, part).is_err() {
                        return;
                    }
                }
                Err(cause) => {
                    writer.bad_record(part.text(), record, cause);
                    self.report(part, record, cause);
                }
            }
        }
        self.advance(part);
    }

    /// Reports the bad records, and writes nothing.
    pub(super) fn report_only(&self, part: &mut Part<'_, '_>) {
        for record in &self.records {
            if let Err(cause) = &record.puzzle {
                self.report(part, record, cause);
            }
        }
        self.advance(part);
    }

    fn advance(&self, part: &mut Part<'_, '_>) {
        part.advance(Advance { boards: self.records.len() as u64, position: self.bytes });
    }

    /// Says something about a record, with its place.
    pub(super) fn report(&self, part: &mut Part<'_, '_>, record: &Record, remark: &str) {
        part.say(&format!("{}:{}: {remark}", self.file, record.line));
    }
}
