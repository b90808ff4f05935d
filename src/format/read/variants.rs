//! Hands the forms of variants to their own reader, in the module `variant`.

use std::sync::Arc;

use serde_json::Value;

use super::cells::Size;
use super::quoting::{text_of, unquoted};
use super::source::{LONGEST, Source};
use super::{Columns, InputFormat, Options, line};
use crate::format::encoding::decode;
use crate::format::field::Field;
use crate::format::record::{Beside, Format, Reading, Record};
use crate::quote::NOT_UTF8;
use crate::variant::read::{self, Stated};
use crate::variant::{Definition, Error, Geometry, Puzzle};

pub(in crate::format) const GIVENS_ALONE: &str = "--ignore-rules reads the givens alone";
const PARTED: &str = "these rules have no givens, and may belong to the board above, which was read \
    without them: write its digits as ISS's items, or put both into one field";

/// The record that starts at the next line, if it is in such a form, and how many lines it takes.
pub(super) fn next(
    source: &mut Source<'_>,
    options: &Options,
    is_first: bool,
) -> Option<(usize, Record)> {
    let first = source.peek(0).filter(|line| line.len() <= LONGEST)?;
    // The rows of plain boards must not be slowed.
    let (count, is_cage) = (marks(first).count(), first.contains(&b',') && first.contains(&b' '));
    let is_row = marks(first).all(|byte| matches!(byte, b'.' | b'0'..=b'9'))
        && (matches!(count, 0 | 9)
            || Size::of_cells(first.len()).is_some_and(|own| own.cells == count))
        && !is_cage;
    let may_be_grid =
        (4..=32).contains(&count) && matches!(options.format, None | Some(InputFormat::Grid));
    if may_be_grid
        && has_regions(source, count.min(16) + 4)
        && let Some((count, puzzle)) =
            read::in_two_grids(&mut |index, waits| line(source, index, waits, options))
    {
        return Some((count, record(Format::Grid, puzzle, options)));
    }
    let first = source.peek(0).filter(|_| !is_row)?;
    let (count, format, puzzle) = match (first[0], options.format) {
        // An object on several lines, or with a fault, is left to `json`, which comes back with it.
        (b'{', None | Some(InputFormat::Json)) => {
            (options.prediction.is_none() && memchr::memmem::find(first, b"[{").is_some())
                .then_some(())?;
            let document = read::json(first).ok().filter(read::is_document)?;
            (1, Format::Fpuzzles, read::in_document(document))
        }
        (_, None | Some(InputFormat::Line | InputFormat::Grid)) => {
            let text = decode(first);
            let text = unquoted(&text);
            (!line::is_comment(&text)).then_some(())?;
            if let Some(puzzle) = read::in_link(&text) {
                return Some((1, record(Format::Link, puzzle, options)));
            }
            let may_be_parted =
                !is_first && options.format != Some(InputFormat::Line) && read::is_iss(text.trim());
            let (count, mut puzzle) =
                read::in_lines(&mut |index, waits| line(source, index, waits, options))?;
            let is_blank = |own: &Definition| own.givens().digits().iter().all(|&digit| digit == 0);
            if may_be_parted && puzzle.as_ref().is_ok_and(is_blank) {
                puzzle = Err(Error::new(PARTED));
            }
            (count, if count == 1 { Format::Line } else { Format::Grid }, puzzle)
        }
        _ => return None,
    };
    Some((count, record(format, puzzle, options)))
}

fn line(source: &mut Source<'_>, index: usize, waits: bool, options: &Options) -> Option<String> {
    let is_due = options.format != Some(InputFormat::Line) && (waits || source.has_begun(index));
    Some(text_of((index == 0 || is_due).then(|| source.peek(index))??))
}

fn marks(line: &[u8]) -> impl Iterator<Item = &u8> + Clone {
    line.iter().filter(|byte| !b" ,|\t".contains(byte))
}

/// Whether one of the next lines repeats its labels as a map of regions does.
fn has_regions(source: &mut Source<'_>, lines: usize) -> bool {
    let repeats = |line: &[u8]| {
        let pairs = marks(line).zip(marks(line).skip(1));
        let same =
            pairs.filter(|(a, b)| a == b && a.is_ascii_alphanumeric() && !b"0xX".contains(a));
        line.len() < 100 && same.count() * 4 >= marks(line).count().max(1)
    };
    (0..lines)
        .map_while(|index| source.has_at_hand(index).then(|| source.peek(index).map(repeats))?)
        .any(|is| is)
}

/// The record of a puzzle that may have rules.
fn record(format: Format, read: Result<Definition, Error>, options: &Options) -> Record {
    let givens = || read.as_ref().map_or_else(|e| e.givens().cloned(), |own| Some(own.givens()));
    match (options.ignores_rules.then(givens).flatten(), read) {
        (Some(givens), _) => Record::of_variant(format, Ok(Definition::from(&givens))),
        (None, Err(error)) if error.givens().is_some() => {
            Record::new(format, Err(format!("{error}; {GIVENS_ALONE}")))
        }
        (None, read) => Record::of_variant(format, read),
    }
}

/// The record of an f-puzzles object. If that has a key with a prediction, it is a row of the two.
pub(super) fn of_document(mut document: Value, options: &Options) -> Record {
    let key = options.prediction.as_ref();
    let taken = key.and_then(|key| document.as_object_mut()?.shift_remove_entry(key));
    let (document, bad) = (Field::Json(document), |cause| Record::new(Format::Json, Err(cause)));
    let Some((key, value)) = taken else {
        return document.or_variant(Record::new(Format::Fpuzzles, Err(String::new())), options);
    };
    let fields = vec![document, Field::Json(value)];
    let columns = Columns::choose(vec!["puzzle".to_owned(), key], &fields, Some("puzzle"));
    columns.map_or_else(bad, |columns| of_row(Format::Json, columns.into(), fields, options))
}

/// The record of a table's row, or of an object, with the rules that its other fields state.
pub(super) fn of_row(
    format: Format,
    columns: Arc<Columns>,
    fields: Vec<Field>,
    options: &Options,
) -> Record {
    let mut found = Record::new(format, columns.puzzle_in(&fields));
    if let Some([field]) = fields.get(columns.puzzle.clone())
        && (fields.len() >= columns.names().len() || !found.is_bad())
    {
        found = field.or_variant(found, options);
    }
    let stated = if options.ignores_rules { Stated::default() } else { columns.stated_in(&fields) };
    if let Some(puzzle) = stated.key().and_then(|_| found.puzzle().ok()) {
        found = record(format, stated.add_to(puzzle.clone().into_definition()), options);
    }
    found.with(Beside::Row(columns, fields))
}

impl Field {
    /// The record that was read from this field as a classic one, unless the field holds another.
    pub(super) fn or_variant(&self, classic: Record, options: &Options) -> Record {
        let is_classic = match self {
            Self::Text(text) => text.len() == 81,
            Self::Json(value) => value.as_str().is_none_or(|text| text.len() == 81),
            Self::Nested(_) => true,
        };
        match (classic.is_bad() || !is_classic).then(|| self.variant()).flatten() {
            Some(Ok(_)) if !options.ignores_rules && !self.is_utf8() => {
                Record::new(classic.format, Err(format!("the text in this puzzle is {NOT_UTF8}")))
            }
            Some(read) => record(classic.format, read, options),
            None => classic,
        }
    }

    /// `read` is what it holds if nothing is known of its board.
    pub(in crate::format) fn board_like(
        &self,
        geometry: &Geometry,
        read: Reading,
    ) -> Result<Puzzle, Error> {
        let is_classic = geometry.is_usual() && geometry.size() == 9;
        match read {
            Ok(board) if board.geometry() == geometry => Ok(board),
            Err(cause) if is_classic => Err(Error::new(cause)),
            _ => geometry.read(&self.cells()).map(|grid| Puzzle::from(&grid)),
        }
    }
}
