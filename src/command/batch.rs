//! Records that are worked on together.

use std::fmt::Display;
use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use ninefold::format::{Columns, Format, Puzzle, Record, Row, Writer};
use ninefold::threads::Halted;
use ninefold::{Game, Grid, Improper, variant};

use super::job_output::JobOutput;
use super::progress::Advance;

/// Consecutive records of one file, with the same columns.
#[derive(Default)]
pub(super) struct Batch {
    pub(super) file: Arc<str>,
    /// Unknown until there is a record.
    pub(super) format: Option<Format>,
    pub(super) has_colour: bool,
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
    /// Counts the records of the run that a command has found to be bad.
    pub(super) rejected: Arc<AtomicU64>,
}

/// A good record, and the means to answer it.
pub(super) struct Item<'i, P = Puzzle> {
    pub(super) index: usize,
    pub(super) record: &'i Record,
    pub(super) puzzle: &'i P,
    pub(super) writer: &'i Writer,
}

/// A good record, by the engine that takes it.
pub(super) enum Either<'i> {
    Classic(Item<'i>),
    Variant(Item<'i, variant::Puzzle>),
}

impl<P> Item<'_, P> {
    pub(super) fn is_tabular(&self) -> bool {
        self.writer.format().is_tabular()
    }

    /// The record, as an answer of its own.
    #[inline]
    pub(super) fn write(&self, out: &mut Vec<u8>, row: Row<'_>) {
        self.writer.gap(out);
        self.writer.record(out, self.record, row);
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
}

impl Item<'_> {
    /// The record as it is drawn.
    pub(super) fn game(&self) -> Game {
        self.record.saved_game().unwrap_or_else(|| self.puzzle.into())
    }

    /// A board that grew from the record's, as an answer of its own.
    #[inline]
    pub(super) fn write_board(&self, out: &mut Vec<u8>, board: &Puzzle) {
        self.writer.gap(out);
        self.writer.board(out, board, self.puzzle);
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
            rejected: self.rejected.clone(),
            ..*self
        }
    }

    pub(super) fn format(&self) -> Format {
        self.format.unwrap_or(Format::Grid)
    }

    /// A grid for each record, the empty one for a bad record.
    pub(super) fn givens(&self) -> Vec<Grid> {
        self.records
            .iter()
            .map(|record| record.puzzle().map_or(Grid::EMPTY, Puzzle::givens))
            .collect()
    }

    /// A grid for each good record.
    pub(super) fn good_givens(&self) -> Vec<Grid> {
        self.records.iter().flat_map(Record::puzzle).map(Puzzle::givens).collect()
    }

    /// Makes a record bad, unless it is already.
    pub(super) fn reject(&mut self, index: usize, cause: &str) {
        self.rejected.fetch_add((!self.records[index].is_bad()).into(), Ordering::Relaxed);
        self.records[index].reject(cause);
    }

    /// The writer of its answers, after the header if one is due.
    pub(super) fn writer(&self, out: &mut Vec<u8>, added: &[&str]) -> Writer {
        // A table to which nothing is added keeps its header as it came.
        let stays = added.is_empty() && self.columns.is_some() && self.format() == Format::Csv;
        let added = [added, if stays { &[] } else { &["error"] }].concat();
        let writer =
            Writer::new(self.format(), self.columns.as_ref(), &added).colour(self.has_colour);
        if self.opens_table && !self.records.is_empty() {
            writer.header(out);
        }
        writer
    }

    /// Has `answer` write each good record, and reports the bad ones in their places. `added`
    /// names the columns that the answers fill.
    #[inline]
    pub(super) fn answer(
        &self,
        job: &mut JobOutput<'_>,
        added: &[&str],
        mut answer: impl FnMut(Item<'_>, &mut JobOutput<'_>) -> Result<(), Halted>,
    ) {
        self.answer_either(job, added, |either, job| match either {
            Either::Classic(item) => answer(item, job),
            // The feed has made it bad, for a command that takes none.
            Either::Variant(_) => Ok(()),
        });
    }

    /// The same, with each puzzle as the module `variant` has it.
    pub(super) fn answer_any(
        &self,
        job: &mut JobOutput<'_>,
        added: &[&str],
        mut answer: impl FnMut(Item<'_, variant::Puzzle>, &mut JobOutput<'_>) -> Result<(), Halted>,
    ) {
        self.answer_either(job, added, |either, job| match either {
            Either::Variant(item) => answer(item, job),
            Either::Classic(Item { index, record, writer, .. }) => {
                record.to_variant().map_or(Ok(()), |puzzle| {
                    answer(Item { index, record, puzzle: &puzzle, writer }, job)
                })
            }
        });
    }

    /// The same, for a command that takes variants too.
    #[inline]
    pub(super) fn answer_either(
        &self,
        job: &mut JobOutput<'_>,
        added: &[&str],
        mut answer: impl FnMut(Either<'_>, &mut JobOutput<'_>) -> Result<(), Halted>,
    ) {
        let writer = &self.writer(job.text(), added);
        self.remarks.iter().for_each(|remark| job.say(remark));
        for (index, record) in self.records.iter().enumerate() {
            let either = match (record.puzzle(), record.variant()) {
                (Ok(puzzle), _) => Either::Classic(Item { index, record, puzzle, writer }),
                (_, Some(puzzle)) => Either::Variant(Item { index, record, puzzle, writer }),
                (Err(cause), None) => {
                    writer.record(job.text(), record, Row::default());
                    self.report(job, record, cause);
                    continue;
                }
            };
            if answer(either, job).is_err() {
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

    /// For a puzzle with several solutions.
    pub(super) fn mention_other_rules(&self, job: &mut JobOutput<'_>, record: &Record) {
        if record.variant().is_some_and(variant::Puzzle::may_have_other_rules) {
            self.report(job, record, "there are several solutions; any rule that is only in the puzzle's text or drawings was not enforced");
        }
    }

    /// The `problem` of a variant that does not have exactly one solution, as JSON.
    pub(super) fn problem(
        &self,
        job: &mut JobOutput<'_>,
        record: &Record,
        improper: Improper,
    ) -> String {
        if improper == Improper::Multiple {
            self.mention_other_rules(job, record);
        }
        serde_json::json!({ "text": improper.to_string(), "cells": [] }).to_string()
    }

    /// Says something about a record, with its place.
    pub(super) fn report(&self, job: &mut JobOutput<'_>, record: &Record, remark: &str) {
        job.say(&format!("{}:{}: {remark}", self.file, record.line()));
    }
}
