//! Hands the forms of other sizes and variants to their own reader, in the module `variant`.

use std::sync::Arc;

use serde_json::Value;

use super::columns::Columns;
use super::layout::Options;
use super::source::{LONGEST, Source};
use super::{InputFormat, line};
use crate::format::encoding::{decode, plain};
use crate::format::field::Field;
use crate::format::record::{Beside, Format, Puzzle, Reading, Record};
use crate::variant;
use crate::variant::read::{self, Found};

/// The record that starts at the next line, if it is in such a form, and how many lines it takes.
pub(super) fn next(source: &mut Source<'_>, options: &Options) -> Option<(usize, Record)> {
    let first = source.peek(0).filter(|line| line.len() <= LONGEST)?;
    // The rows of classic boards must not be slowed.
    let marks = || first.iter().filter(|byte| !b" ,|".contains(byte));
    let is_row =
        marks().all(|byte| matches!(byte, b'.' | b'0'..=b'9')) && matches!(marks().count(), 0 | 9);
    (!is_row).then_some(())?;
    let (count, format, puzzle) = match (first[0], options.format) {
        // An object on several lines, or with a fault, is left to `json`, which comes back with it.
        (b'{', None | Some(InputFormat::Json)) => {
            (options.prediction.is_none() && memchr::memmem::find(first, b"[{").is_some())
                .then_some(())?;
            let document = serde_json::from_slice(first).ok().filter(read::is_document)?;
            (1, Format::Fpuzzles, read::in_document(document))
        }
        (_, None | Some(InputFormat::Line | InputFormat::Grid)) => {
            let text = decode(first);
            (!line::is_comment(&text)).then_some(())?;
            if let Some(puzzle) = read::in_link(&text) {
                return Some((1, Record::of_variant(Format::Link, puzzle)));
            }
            let (count, puzzle) = read::in_lines(&mut |index, waits| {
                let is_due = index == 0
                    || (options.format != Some(InputFormat::Line)
                        && (waits || source.has_begun(index)));
                Some(plain(&decode(is_due.then(|| source.peek(index))??)).into_owned())
            })?;
            (count, if count == 1 { Format::Line } else { Format::Grid }, puzzle)
        }
        _ => return None,
    };
    Some((count, Record::of_variant(format, puzzle)))
}

/// The record of an f-puzzles object. If that has a key with a prediction, it is a row of the two.
pub(super) fn of_document(text: &[u8], prediction: Option<&str>) -> Record {
    let bad = |cause| Record::new(Format::Json, Err(cause));
    if text.len() > LONGEST {
        return bad("this puzzle is longer than 1 MiB".to_owned());
    }
    let mut document: Value = serde_json::from_slice(text).unwrap_or_default();
    let taken = prediction.and_then(|key| document.as_object_mut()?.shift_remove_entry(key));
    let Some((key, value)) = taken else {
        return Record::of_variant(Format::Fpuzzles, read::in_document(document));
    };
    let fields = vec![Field::Json(document), Field::Json(value)];
    let columns = Columns::choose(vec!["puzzle".to_owned(), key], &fields, Some("puzzle"));
    columns.map_or_else(bad, |columns| of_row(Format::Json, Arc::new(columns), fields))
}

/// The record of a table's row, or of an object.
pub(super) fn of_row(format: Format, columns: Arc<Columns>, fields: Vec<Field>) -> Record {
    let record = Record::new(format, columns.puzzle_in(&fields));
    let record = match fields.get(columns.puzzle.clone()) {
        Some([field]) if fields.len() >= columns.names().len() || record.puzzle.is_ok() => {
            field.or_variant(record)
        }
        _ => record,
    };
    record.with(Beside::Row(columns, fields))
}

impl Field {
    /// The record that was read from this field as a classic one, unless the field holds another.
    pub(super) fn or_variant(&self, record: Record) -> Record {
        let is_classic = match self {
            Self::Text(text) => text.len() == 81,
            Self::Json(value) => value.as_str().is_none_or(|text| text.len() == 81),
            Self::Nested(_) => true,
        };
        let found = (record.puzzle.is_err() || !is_classic).then(|| self.variant()).flatten();
        let format = record.format;
        found.map_or(record, |puzzle| Record::of_variant(format, puzzle))
    }

    pub(in crate::format) fn variant(&self) -> Found {
        match self {
            Self::Json(value) if read::is_document(value) => Some(read::in_document(value.clone())),
            Self::Json(Value::Object(_) | Value::Number(_)) | Self::Nested(_) => None,
            _ if self.text().trim_start().starts_with('{') => read::in_text(&self.text()),
            _ => read::in_text(&self.cells()),
        }
    }

    /// Its classic board if it has one, or else a grid of another size.
    pub(in crate::format) fn grid(&self, classic: Reading) -> Result<variant::Grid, String> {
        match classic {
            Ok(Puzzle::Givens(grid)) => Ok(grid.into()),
            _ => self.cells().parse().map_err(|error: variant::Error| error.to_string()),
        }
    }

    /// Its text, with a list of rows on several lines.
    pub(in crate::format) fn cells(&self) -> String {
        let text = plain(&self.text()).into_owned();
        if text.starts_with('[') { text.replace("],", "]\n").replace("null", "0") } else { text }
    }
}
