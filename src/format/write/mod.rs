//! Writes boards and answers in each format.

mod copies;
mod draw;
mod table;
mod variants;

use std::io::Write;
use std::sync::Arc;

use super::columns::is_named;
use super::{Columns, Format, Puzzle, Record, original_bytes};
use crate::{Diagnosis, Game, Grid, Mistake, Rating, Step, Transform, variant};

/// What goes into an added column.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Value<'a> {
    /// Nothing, or `null`.
    None,
    /// A whole number.
    Number(u64),
    /// A number from 0 to 1, to four places.
    Share(f64),
    /// A number, or the text `9.0+`.
    Rating(Rating),
    /// Text, which stays text in a spreadsheet.
    Text(&'a str),
    /// `true` or `false`.
    Truth(bool),
    /// A list, or in `csv` one text with spaces between.
    Words(&'a [String]),
    /// 81 characters.
    Grid(&'a Grid),
    /// A list of objects.
    Steps(&'a [Step]),
    /// The same, each with the `board` and the `candidates` of the game before it.
    StepsOn(&'a [Step], &'a [Game]),
    /// A list of objects.
    Mistakes(&'a [Mistake]),
    /// An object.
    Diagnosis(&'a Diagnosis),
    /// Valid JSON, as it is to be written.
    #[doc(hidden)]
    Json(&'a str),
}

/// What is to differ from a record as it came. By default, nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Row<'a> {
    puzzle: Option<&'a Puzzle>,
    transform: Option<&'a Transform>,
    values: &'a [Value<'a>],
    error: Option<&'a str>,
    has_note: bool,
    variant: Option<&'a variant::Puzzle>,
}

impl<'a> Row<'a> {
    /// This puzzle takes the place of the record's.
    pub fn puzzle(self, puzzle: &'a Puzzle) -> Self {
        Self { puzzle: Some(puzzle), ..self }
    }

    /// This puzzle of any kind takes the place of the record's.
    pub fn variant(self, variant: &'a variant::Puzzle) -> Self {
        Self { variant: Some(variant), ..self }
    }

    /// The puzzle and its solutions are transformed.
    pub fn transform(self, transform: &'a Transform) -> Self {
        Self { transform: Some(transform), ..self }
    }

    /// These fill the added columns, in order.
    pub fn values(self, values: &'a [Value<'a>]) -> Self {
        Self { values, ..self }
    }

    /// This goes into the column `error`, though the record is good.
    pub fn error(self, error: Option<&'a str>) -> Self {
        Self { error, ..self }
    }

    /// In `line`, the record's [`note`](Record::note) stays beside the board.
    pub fn note(self, has_note: bool) -> Self {
        Self { has_note, ..self }
    }
}

/// Writes records that share their columns. It appends to memory, so nothing can fail.
#[derive(Clone, Debug)]
pub struct Writer {
    format: Format,
    has_colour: bool,
    columns: Option<Arc<Columns>>,
    /// The input's columns, or `puzzle`; then the added ones.
    names: Vec<String>,
    own: usize,
    has_error_column: bool,
}

impl Writer {
    /// `added` names the columns that `csv` and `json` get after the records' own. A name that is
    /// taken gets `ninefold_` before it. If the last is `error`, it says why a record is bad.
    pub fn new(format: Format, columns: Option<&Arc<Columns>>, added: &[&str]) -> Self {
        let mut names = columns.map_or_else(|| vec!["puzzle".to_owned()], |c| c.names().to_vec());
        let own = names.len();
        // An object must not have a key twice.
        for index in (1..own).filter(|_| format == Format::Json) {
            while names[..index].contains(&names[index]) {
                names[index].push('_');
            }
        }
        for mut name in added.iter().map(|&name| name.to_owned()) {
            while names.iter().any(|taken| is_named(taken, &name)) {
                name.insert_str(0, "ninefold_");
            }
            names.push(name);
        }
        let has_error_column = added.last() == Some(&"error");
        Self { format, has_colour: false, columns: columns.cloned(), names, own, has_error_column }
    }

    /// Says whether `pretty` tells givens from other digits by a terminal's colours.
    #[must_use]
    #[doc(hidden)]
    pub fn colour(self, has_colour: bool) -> Self {
        Self { has_colour, ..self }
    }

    /// The format that it writes.
    #[inline]
    pub fn format(&self) -> Format {
        self.format
    }

    /// What goes between two boards: an empty line, if each takes several.
    #[inline]
    #[doc(hidden)]
    pub fn gap(&self, out: &mut Vec<u8>) {
        if matches!(self.format, Format::Grid | Format::Pretty) {
            out.push(b'\n');
        }
    }

    /// A record. A bad one keeps its row, where there are rows.
    #[inline]
    pub fn record(&self, out: &mut Vec<u8>, record: &Record, row: Row<'_>) {
        if (row.variant.is_some() || record.variant().is_some())
            && self.variant_record(out, record, row)
        {
            return;
        }
        let puzzle = record.puzzle().ok().map(|own| row.puzzle.unwrap_or(own));
        let moved = puzzle.zip(row.transform).map(|(puzzle, transform)| puzzle.moved(transform));
        match (moved.as_ref().or(puzzle), record.note().filter(|_| row.has_note)) {
            _ if self.format.is_tabular() => {
                self.row(
                    out,
                    record,
                    Row {
                        puzzle: moved.as_ref().or(row.puzzle),
                        error: record.puzzle().err().or(row.error),
                        ..row
                    },
                );
            }
            (Some(puzzle), Some([before, after])) if self.format == Format::Line => {
                out.extend_from_slice(&original_bytes(before));
                packed(out, puzzle);
                out.extend(original_bytes(after).iter().chain(b"\n"));
            }
            (Some(puzzle), _) => self.board(out, puzzle, puzzle),
            (None, _) if matches!(self.format, Format::Line | Format::Link) => {
                out.extend_from_slice(b"error\n")
            }
            (None, _) => {}
        }
    }

    /// A board alone, that grew from `givens`, and its line end.
    #[inline]
    pub fn board(&self, out: &mut Vec<u8>, board: &Puzzle, givens: &Puzzle) {
        match (self.format, board) {
            (Format::Line | Format::Csv | Format::Json, _) => {
                packed(out, board);
                out.push(b'\n');
            }
            (Format::Grid, Puzzle::Givens(grid)) => out.extend_from_slice(&grid.to_spaced()),
            (Format::Fpuzzles | Format::Link, _) => self.variant(out, &board.candidates().into()),
            (Format::Pretty, Puzzle::Givens(grid)) => {
                let givens = givens.givens().to_packed();
                let givens = self.has_colour.then_some(&givens[..]);
                out.extend(draw::pretty(draw::CLASSIC, &grid.to_packed(), givens).bytes());
            }
            (_, Puzzle::Marks(marks)) => {
                let words = (&**marks)
                    .into_iter()
                    .map(|(_, digits)| digits.iter().map(|digit| digit.to_string()).collect());
                out.extend(draw::pencilmarks(draw::CLASSIC, &Vec::from_iter(words)).bytes());
            }
        }
    }
}

/// 81 characters, or 729 for pencilmarks.
#[inline]
fn packed(out: &mut Vec<u8>, puzzle: &Puzzle) {
    match puzzle {
        Puzzle::Givens(grid) => out.extend_from_slice(&grid.to_packed()),
        Puzzle::Marks(_) => drop(write!(out, "{puzzle}")),
    }
}
