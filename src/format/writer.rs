//! Writes boards and answers in each format.

use std::io::Write;

use super::record::{Beside, Field, Format, Puzzle, Record, decode};
use super::{Columns, draw, svg};
use crate::board::{Cell, Grid};
use crate::symmetry::Transform;

#[derive(Clone, Copy)]
pub(crate) struct Style {
    pub(crate) format: Format,
    pub(crate) colour: bool,
}

impl Style {
    pub(crate) fn is_tabular(self) -> bool {
        matches!(self.format, Format::Csv | Format::Json)
    }
}

/// What goes into one of our columns.
#[derive(Clone, Copy)]
pub(crate) enum Value<'a> {
    None,
    /// Anything that prints as a JSON number.
    Number(&'a dyn std::fmt::Display),
    Text(&'a str),
    Grid(&'a Grid),
    Puzzle(&'a Puzzle),
}

/// One row of `csv` or `json`: the record's own columns, then ours.
#[derive(Clone, Copy, Default)]
pub(crate) struct Row<'a> {
    /// Written in the place of the record's puzzle.
    pub(crate) puzzle: Option<&'a Puzzle>,
    /// Applied to the record's solutions.
    pub(crate) transform: Option<&'a Transform>,
    /// One for each of our columns. Those left out are empty.
    pub(crate) values: &'a [Value<'a>],
    pub(crate) error: Option<&'a str>,
}

/// Writes the records of one batch, which share their columns.
pub(crate) struct Writer<'a> {
    pub(crate) style: Style,
    columns: Option<&'a Columns>,
    /// The input's columns, or `puzzle`; then ours.
    names: Vec<String>,
    own: usize,
    has_error_column: bool,
}

impl<'a> Writer<'a> {
    /// `added` names our columns. If `error` is among them, it is the last.
    pub(crate) fn new(style: Style, columns: Option<&'a Columns>, added: &[&str]) -> Self {
        let mut names = columns.map_or_else(|| vec!["puzzle".to_owned()], |c| c.names.clone());
        let own = names.len();
        names.extend(
            added
                .iter()
                .map(|&name| columns.map_or_else(|| name.to_owned(), |c| c.free_name(name))),
        );
        Self { style, columns, names, own, has_error_column: added.last() == Some(&"error") }
    }

    pub(crate) fn header(&self, out: &mut Vec<u8>) {
        if self.style.format == Format::Csv {
            self.names.iter().for_each(|name| csv_field(out, name.as_bytes()));
            end_with(out, b"\n");
        }
    }

    /// A bad record keeps its row, where there are rows.
    pub(crate) fn bad_record(&self, out: &mut Vec<u8>, record: &Record, cause: &str) {
        match self.style.format {
            Format::Line => out.extend_from_slice(b"error\n"),
            Format::Csv | Format::Json => {
                self.row(out, record, Row { error: Some(cause), ..Row::default() })
            }
            Format::Grid | Format::Pretty | Format::Svg => {}
        }
    }

    /// The record as it came, or with another puzzle, and its solutions transformed to match.
    #[inline]
    pub(crate) fn record(
        &self,
        out: &mut Vec<u8>,
        record: &Record,
        puzzle: Option<&Puzzle>,
        transform: Option<&Transform>,
    ) {
        match (puzzle.or(record.puzzle.as_ref().ok()), record.beside.as_deref()) {
            _ if self.style.is_tabular() => {
                self.row(out, record, Row { puzzle, transform, ..Row::default() })
            }
            (Some(puzzle), Some(Beside::Note { before, after }))
                if self.style.format == Format::Line =>
            {
                out.extend_from_slice(before.as_bytes());
                packed(out, puzzle);
                out.extend_from_slice(after.as_bytes());
                out.push(b'\n');
            }
            (Some(puzzle), _) => self.solution(out, puzzle, puzzle),
            (None, _) => {}
        }
    }

    /// A board that grew from `givens`, as an answer of its own. One of several lines starts
    /// with an empty line, which the output drops from the very first.
    #[inline]
    pub(crate) fn solution(&self, out: &mut Vec<u8>, board: &Puzzle, givens: &Puzzle) {
        if self.style.format != Format::Line {
            out.push(b'\n');
        }
        match board {
            _ if self.style.format == Format::Svg => out.extend(svg::picture(board).bytes()),
            Puzzle::Givens(grid) => self.grid(out, grid, givens),
            Puzzle::Marks(_) if self.style.format == Format::Line => {
                packed(out, board);
                out.push(b'\n');
            }
            Puzzle::Marks(marks) => out.extend_from_slice(draw::pencilmarks(marks).as_bytes()),
        }
    }

    /// A grid and its line end. On a terminal, `pretty` tells the `givens` from the rest.
    #[inline]
    pub(crate) fn grid(&self, out: &mut Vec<u8>, grid: &Grid, givens: &Puzzle) {
        match self.style.format {
            Format::Grid => out.extend_from_slice(&grid.to_spaced()),
            Format::Pretty => {
                let givens = self.style.colour.then(|| givens.givens());
                out.extend_from_slice(draw::pretty(grid, givens.as_ref()).as_bytes());
            }
            Format::Line | Format::Csv | Format::Json | Format::Svg => {
                out.extend_from_slice(&grid.to_packed());
                out.push(b'\n');
            }
        }
    }

    pub(crate) fn row(&self, out: &mut Vec<u8>, record: &Record, row: Row<'_>) {
        let json = self.style.format == Format::Json;
        let fields = record.fields();
        if json {
            out.push(b'{');
        }
        let key = |out: &mut Vec<u8>, name: &str| {
            if json {
                json_text(out, name);
                out.push(b':');
            }
        };
        for (index, name) in self.names.iter().enumerate() {
            let is_error = self.has_error_column && index == self.names.len() - 1;
            let transform =
                row.transform.filter(|_| self.columns.is_some_and(|c| c.holds_solutions(index)));
            let moved = transform
                .and_then(|transform| Some(fields.get(index)?.board().ok()?.moved(transform)));
            let value = match self.columns {
                _ if is_error => Some(row.error.map_or(Value::None, Value::Text)),
                _ if index >= self.own => {
                    Some(row.values.get(index - self.own).copied().unwrap_or(Value::None))
                }
                None => row.puzzle.or(record.puzzle.as_ref().ok()).map(Value::Puzzle),
                Some(columns) if index == columns.puzzle => row.puzzle.map(Value::Puzzle),
                Some(_) => moved.as_ref().map(Value::Puzzle),
            };
            if json && is_error && row.error.is_none() {
                continue;
            }
            key(out, name);
            match (value, fields.get(index)) {
                (None, Some(field)) => self.field(out, field),
                (value, _) => self.value(out, value.unwrap_or(Value::None)),
            }
        }
        // Fields beyond the header go after ours, so that neither is lost or out of place.
        let last = fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1);
        for (index, field) in fields.iter().enumerate().take(last).skip(self.own) {
            key(out, &format!("column{}", index + 1));
            self.field(out, field);
        }
        // A table without a column for errors must still not pass a bad row off as a result.
        if let Some(error) = row.error.filter(|_| !self.has_error_column) {
            self.value(out, Value::Text(&format!("error: {error}")));
        }
        end_with(out, if json { b"}\n" } else { b"\n" });
    }

    fn field(&self, out: &mut Vec<u8>, field: &Field) {
        match (field, self.style.format) {
            (Field::Text(text), Format::Csv) => csv_field(out, text),
            (Field::Text(text), _) => self.value(out, Value::Text(&decode(text))),
            (Field::Json(serde_json::Value::String(text)), _) => self.value(out, Value::Text(text)),
            (Field::Json(serde_json::Value::Null), _) => self.value(out, Value::None),
            (Field::Json(value), Format::Csv) => csv_field(out, value.to_string().as_bytes()),
            (Field::Json(value), _) => self.value(out, Value::Number(value)),
        }
    }

    /// A value and the comma after it.
    fn value(&self, out: &mut Vec<u8>, value: Value<'_>) {
        let json = self.style.format == Format::Json;
        let quote: &[u8] = if json { b"\"" } else { b"" };
        match value {
            Value::None if json => out.extend_from_slice(b"null"),
            Value::None => {}
            Value::Number(number) => drop(write!(out, "{number}")),
            Value::Text(text) if json => json_text(out, text),
            Value::Text(text) => return csv_field(out, text.as_bytes()),
            Value::Grid(grid) => return self.value(out, Value::Puzzle(&Puzzle::Givens(*grid))),
            Value::Puzzle(puzzle) => {
                out.extend_from_slice(quote);
                packed(out, puzzle);
                out.extend_from_slice(quote);
            }
        }
        out.push(b',');
    }
}

/// 81 characters, or 729 for pencilmarks.
fn packed(out: &mut Vec<u8>, puzzle: &Puzzle) {
    match puzzle {
        Puzzle::Givens(grid) => out.extend_from_slice(&grid.to_packed()),
        Puzzle::Marks(marks) => Cell::all().for_each(|cell| {
            let mut places = [b'.'; 9];
            marks.get(cell).iter().for_each(|d| places[usize::from(d.get() - 1)] = b'0' + d.get());
            out.extend_from_slice(&places);
        }),
    }
}

/// Replaces the comma after a row's last value.
fn end_with(out: &mut Vec<u8>, end: &[u8]) {
    out.pop();
    out.extend_from_slice(end);
}

fn json_text(out: &mut Vec<u8>, text: &str) {
    // Writing to memory cannot fail.
    let _ = serde_json::to_writer(out, text);
}

/// A field and the comma after it. Semicolons and tabs are quoted too, for readers that guess.
fn csv_field(out: &mut Vec<u8>, text: &[u8]) {
    let is_special = |byte: u8| matches!(byte, b',' | b'"' | b'\n' | b'\r' | b';' | b'\t');
    if text.iter().fold(false, |found, &byte| found | is_special(byte)) {
        let mut escaped = vec![0; 2 * text.len()];
        let (_, _, length) = csv_core::quote(text, &mut escaped, b'"', b'"', true);
        out.extend([b"\"", &escaped[..length], b"\""].concat());
    } else {
        out.extend_from_slice(text);
    }
    out.push(b',');
}
