//! The rows of `csv` and `json`.

use std::io::Write;
use std::ops::RangeBounds;

use serde::Serialize;
use serde_json::Value as Json;

use super::{Row, Value, Writer, digits, free_name, line};
use crate::format::encoding::{is_utf8, original_bytes};
use crate::format::field::Field;
use crate::format::record::{Format, Record};
use crate::quote::{NOT_UTF8, quoted};
use crate::{Puzzle, Rating};

impl Record {
    /// Why its fields in these columns cannot be written as JSON or in a picture, if they cannot: one of
    /// them, or its name, is not UTF-8. `csv` takes any bytes.
    pub fn encoding_fault(&self, columns: impl RangeBounds<usize>) -> Option<String> {
        let (names, fields) = (self.columns()?.names(), self.fields());
        let mut wanted = (0..names.len().max(fields.len())).filter(|index| columns.contains(index));
        let place = wanted.find_map(|index| match (names.get(index), fields.get(index)) {
            (Some(name), _) if !is_utf8(name) => Some(format!("the name of column {}", index + 1)),
            (_, field) if field.is_none_or(Field::is_utf8) => None,
            (name, _) => {
                Some(format!("column {}", name.map_or((index + 1).to_string(), |n| quoted(n))))
            }
        })?;
        Some(format!("{place} is {NOT_UTF8}"))
    }
}

impl Writer {
    /// What goes before the first record: in `csv`, the names of the columns.
    pub fn header(&self, out: &mut Vec<u8>) {
        if self.format == Format::Csv {
            let are_keys = self.columns.as_ref().is_some_and(|columns| columns.are_keys);
            for name in &self.names {
                if are_keys {
                    self.value(out, Value::Text(name))
                } else {
                    csv_field(out, &original_bytes(name))
                }
            }
            end_with(out, b"\n");
        }
    }

    pub(super) fn row(&self, out: &mut Vec<u8>, record: &Record, row: Row<'_>) {
        let (is_json, fields) = (self.format == Format::Json, record.fields());
        let fault = is_json.then(|| record.encoding_fault(..)).flatten();
        let row = Row { error: row.error.or(fault.as_deref()), ..row };
        let key = |out: &mut Vec<u8>, index: usize, name: Option<&str>| {
            if is_json {
                match name.filter(|name| fault.is_none() || is_utf8(name)) {
                    Some(name) => json(out, name),
                    None => json(out, &format!("column{}", index + 1)),
                }
                out.push(b':');
            }
        };
        // The boards that take the place of fields, each with its columns.
        let mut changed = Vec::new();
        if let Some(columns) = &self.columns {
            changed.extend(row.puzzle.map(|puzzle| (columns.puzzle.clone(), puzzle.clone())));
            if let Some(image) = row.image {
                // An earlier `solve` may have added a column of solutions to the table's own.
                let added =
                    (0..self.own).filter(|&index| self.names[index].ends_with("ninefold_solution"));
                let spans = added.map(|index| index..index + 1).chain(columns.solution.clone());
                changed.extend(spans.filter_map(|span| {
                    Some((span.clone(), image.board(&record.board(span.start).ok()?).ok()?))
                }));
            }
        }
        let copies = row.image.map(|image| record.moved_copies(image)).unwrap_or_default();
        let copy = |index| copies.iter().find(|(own, _)| *own == index).map(|(_, field)| field);
        changed.retain(|(span, _)| copy(span.start).is_none());
        let is_puzzle = |index| self.columns.iter().any(|own| own.puzzle.contains(&index));
        out.extend(is_json.then_some(b'{'));
        for (index, name) in self.names.iter().enumerate() {
            let is_error = self.has_error_column && index == self.names.len() - 1;
            if is_json && is_error && row.error.is_none() {
                continue;
            }
            key(out, index, Some(name));
            match (changed.iter().find(|(span, _)| span.contains(&index)), fields.get(index)) {
                _ if is_error => self.value(out, row.error.map_or(Value::None, Value::Text)),
                _ if index >= self.own => {
                    self.value(out, *row.values.get(index - self.own).unwrap_or(&Value::None))
                }
                _ if self.columns.is_none() => {
                    self.puzzle(out, row.puzzle.or(record.puzzle().ok()))
                }
                // A solution is only its digits, on a board of any shape.
                (Some((_, board)), _) if !board.is_plain() && !is_puzzle(index) => {
                    self.value(out, Value::Digits(&board.givens()))
                }
                (Some((span, board)), _) if span.len() == 1 => self.puzzle(out, Some(board)),
                (Some((span, board)), _) => self
                    .value(out, Value::Number(board.givens().digits()[index - span.start].into())),
                (None, Some(field)) => self.field(out, copy(index).unwrap_or(field)),
                (None, None) => self.value(out, Value::None),
            }
        }
        // Fields beyond the header go after ours, so that neither is lost or out of place.
        let last = fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1);
        for (index, field) in fields.iter().enumerate().take(last).skip(self.own) {
            key(out, index, None);
            self.field(out, copy(index).unwrap_or(field));
        }
        if is_json && !row.notices.is_empty() {
            key(out, last, Some(&free_name(&self.names, "notices")));
            self.nested(out, row.notices);
        }
        // A table without a column for errors must still not pass a bad row off as a result.
        if let Some(error) = row.error.filter(|_| !self.has_error_column) {
            key(out, last, Some("error"));
            self.value(out, Value::Text(&format!("error: {error}")));
        }
        end_with(out, if is_json { b"}\n" } else { b"\n" });
    }

    fn field(&self, out: &mut Vec<u8>, field: &Field) {
        match field {
            Field::Text(text) if self.format == Format::Csv => csv_field(out, text),
            _ if self.format == Format::Json && !field.is_utf8() => self.value(out, Value::None),
            Field::Text(_) | Field::Json(Json::String(_)) => {
                self.value(out, Value::Text(&field.text()))
            }
            Field::Json(Json::Null) => self.value(out, Value::None),
            Field::Json(value) => self.nested(out, value),
            Field::Nested(json) => self.value(out, Value::Json(json)),
        }
    }

    fn puzzle(&self, out: &mut Vec<u8>, puzzle: Option<&Puzzle>) {
        match puzzle {
            Some(puzzle) => self.word(out, |out| line(out, puzzle)),
            None => self.value(out, Value::None),
        }
    }

    /// A text with nothing in it to escape, as cells and links are, and the comma after it.
    #[inline]
    fn word(&self, out: &mut Vec<u8>, write: impl FnOnce(&mut Vec<u8>)) {
        let quote = (self.format == Format::Json).then_some(b'"');
        out.extend(quote);
        write(out);
        out.extend(quote.into_iter().chain([b',']));
    }

    /// A value and the comma after it.
    fn value(&self, out: &mut Vec<u8>, value: Value<'_>) {
        let is_json = self.format == Format::Json;
        match value {
            Value::None => out.extend_from_slice(if is_json { b"null," } else { b"," }),
            Value::Number(number) => drop(write!(out, "{number},")),
            Value::Share(share) if share.is_finite() => drop(write!(out, "{share:.4},")),
            Value::Share(_) => self.value(out, Value::None),
            Value::Rating(Rating::BEYOND) => {
                self.value(out, Value::Text(&Rating::BEYOND.to_string()))
            }
            Value::Rating(rating) => drop(write!(out, "{rating},")),
            Value::Text(text) if is_json => self.nested(out, text),
            // A spreadsheet takes these for the start of a formula, unless an apostrophe comes first.
            Value::Text(text) if text.trim_start().starts_with(['=', '+', '-', '@']) => {
                csv_field(out, &original_bytes(&format!("'{text}")))
            }
            Value::Text(text) => csv_field(out, &original_bytes(text)),
            Value::Truth(truth) => drop(write!(out, "{truth},")),
            Value::Words(words) if is_json => self.nested(out, words),
            Value::Words(words) => self.value(out, Value::Text(&words.join(" "))),
            Value::Grid(grid) => self.word(out, |out| out.extend_from_slice(&grid.to_packed())),
            Value::Digits(grid) => self.word(out, |out| digits(out, grid)),
            Value::Json(json) if is_json => drop(write!(out, "{json},")),
            Value::Json(json) => csv_field(out, &original_bytes(json)),
        }
    }

    /// A value as JSON, in either format.
    fn nested(&self, out: &mut Vec<u8>, value: &(impl Serialize + ?Sized)) {
        let start = out.len();
        json(out, value);
        if self.format == Format::Json {
            return out.push(b',');
        }
        let text = out.split_off(start);
        csv_field(out, &original_bytes(&String::from_utf8_lossy(&text)));
    }
}

/// Replaces the comma after a row's last value.
fn end_with(out: &mut Vec<u8>, end: &[u8]) {
    out.pop();
    out.extend_from_slice(end);
}

fn json(out: &mut Vec<u8>, value: &(impl Serialize + ?Sized)) {
    // Writing to memory cannot fail.
    let _ = serde_json::to_writer(out, value);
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
