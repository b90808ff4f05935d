//! f-puzzles' JSON. The other forms put their rules into it, so this is where all rules are checked.

use serde_json::Value;

use super::clues::Rules;
use super::solution;
use crate::quote::quoted;
use crate::variant::cells::{Cell, Digits, SIZES, only};
use crate::variant::definition::Document;
use crate::variant::error::refuse;
use crate::variant::layout::Layout;
use crate::variant::{Definition, Error, Grid, drawings};

const KEPT: [&str; 9] = [
    "size",
    "grid",
    "title",
    "author",
    "ruleset",
    "solution",
    "disabledlogic",
    "truecandidatesoptions",
    "highlightConflicts",
];
/// What a cell may say about the puzzle.
const CELL_KEYS: [&str; 5] = ["value", "given", "givenPencilMarks", "region", "parity"];
/// A player's notes, and colours. SudokuSolver writes the region a second time.
const CELL_NOTES: [&str; 7] =
    ["centerPencilMarks", "cornerPencilMarks", "candidates", "c", "cArray", "highlight", "_region"];

pub(in crate::variant) fn is_empty(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => true,
        Value::String(text) => text.trim().is_empty(),
        Value::Array(items) => items.is_empty(),
        Value::Object(keys) => keys.is_empty(),
        _ => false,
    }
}

pub(in crate::variant) fn shown(value: &Value) -> String {
    value.as_str().map_or_else(|| quoted(&value.to_string()), quoted)
}

/// A whole number, which may be written as a string.
pub(super) fn number(value: &Value, least: usize, most: usize) -> Result<usize, Error> {
    let number = match value {
        Value::String(text) => text.trim().parse().ok(),
        _ => value
            .as_f64()
            .filter(|number| number.fract() == 0.0 && *number >= 0.0)
            .map(|number| number as usize),
    };
    match number {
        Some(number) if (least..=most).contains(&number) => Ok(number),
        _ => refuse!("expected a number from {least} to {most}, found {}", shown(value)),
    }
}

/// One digit, or a list of them.
pub(super) fn digits_in(value: &Value, size: usize) -> Result<Digits, Error> {
    drawings::items(value).iter().try_fold(0, |all, digit| Ok(all | only(number(digit, 1, size)?)))
}

pub(super) fn list(value: &Value) -> Result<&[Value], Error> {
    match value {
        Value::Array(items) => Ok(items),
        Value::Null => Ok(&[]),
        _ => refuse!("expected a list, found {}", shown(value)),
    }
}

/// What `read` makes of an object's key. An error names the key.
pub(super) fn at<'v, T>(
    object: &'v Value,
    key: &str,
    read: impl FnOnce(&'v Value) -> Result<T, Error>,
) -> Result<T, Error> {
    read(field(object, key)).map_err(|error| error.at(format_args!("`{key}`")))
}

/// A key that is not known could be a rule, unless it is empty.
pub(super) fn check_keys(object: &Value, known: &[&str], also: &[&str]) -> Result<(), Error> {
    let Value::Object(keys) = object else {
        refuse!("expected an object, found {}", shown(object))
    };
    let is_known = |key: &str| known.contains(&key) || also.contains(&key);
    match keys.iter().find(|(key, value)| !is_known(key) && !is_empty(value)) {
        Some((key, _)) => {
            refuse!("unknown key {}: expected `{}`", quoted(key), known.join("` or `"))
        }
        None => Ok(()),
    }
}

/// The objects are so small that a search is quicker than a hash.
pub(in crate::variant) fn field<'v>(object: &'v Value, key: &str) -> &'v Value {
    let found = object.as_object().and_then(|object| object.iter().find(|(name, _)| *name == key));
    found.map_or(&Value::Null, |(_, value)| value)
}

pub(super) fn puzzle(document: Document) -> Result<Definition, Error> {
    let get = |key| document.get(key).unwrap_or(&Value::Null);
    let size =
        number(get("size"), *SIZES.start(), *SIZES.end()).map_err(|error| error.at("`size`"))?;
    let cells = cells(get("grid"), size)?;
    let mut layout = Layout::boxed(size);
    let in_cell =
        |index: usize| move |error: Error| error.at(Layout::boxed(size).name(index as Cell));
    let digits = |(index, cell): (usize, &&Value)| digits(cell, size).map_err(in_cell(index));
    let start = cells.iter().enumerate().map(digits).collect::<Result<Vec<_>, _>>()?;
    (cells.iter().zip(&mut layout.regions).enumerate())
        .try_for_each(|(index, (cell, own))| region(cell, size, own).map_err(in_cell(index)))
        .and_then(|()| check_regions(&layout))
        .map_err(|error| error.with_givens(Grid::of(&start)))?;
    with_rules(layout, start, document)
}

/// The board with the rules that the document has.
pub(in crate::variant) fn with_rules(
    layout: Layout,
    start: Vec<Digits>,
    document: Document,
) -> Result<Definition, Error> {
    let is_kept = |key: &str| KEPT.contains(&key) || drawings::KEYS.contains(&key);
    let read = || {
        let mut rules = Rules::new(&layout);
        for (key, value) in document.iter().filter(|(_, value)| !is_empty(value)) {
            match key.as_str() {
                "grid" => rules.read_parities(&cells(value, layout.size)?)?,
                key if is_kept(key) => {}
                key => rules.read(key, value)?,
            }
        }
        solution::stated(&document, layout.size)?;
        Ok(rules.finish())
    };
    let rules = read().map_err(|error: Error| error.with_givens(Grid::of(&start)))?;
    Ok(Definition { layout, start, rules, document })
}

/// In reading order.
fn cells(rows: &Value, size: usize) -> Result<Vec<&Value>, Error> {
    let Some(rows) = rows.as_array().filter(|rows| rows.len() == size) else {
        refuse!("`grid`: expected a list of {size} rows")
    };
    let mut all = Vec::with_capacity(size * size);
    for (row, cells) in (1..).zip(rows) {
        let Some(cells) = cells.as_array().filter(|cells| cells.len() == size) else {
            refuse!("`grid`: row {row}: expected a list of {size} cells")
        };
        all.extend(cells);
    }
    Ok(all)
}

pub(super) fn check_regions(layout: &Layout) -> Result<(), Error> {
    let size = layout.size;
    for area in layout.areas() {
        if let Some(first) = area.iter().next().filter(|_| area.len() != size) {
            let (first, count) = (layout.name(first), area.len());
            refuse!("the region that starts at {first} has {count} cells, and needs {size}");
        }
    }
    Ok(())
}

/// A cell that names no region stays in its box.
fn region(cell: &Value, size: usize, region: &mut Option<u8>) -> Result<(), Error> {
    check_keys(cell, &CELL_KEYS, &CELL_NOTES)?;
    if let Some(value) = cell.get("region") {
        let read = |value| number(value, 0, size - 1).map(|region| region as u8);
        *region = (!value.is_null()).then(|| at(cell, "region", read)).transpose()?;
    }
    Ok(())
}

/// Those that a cell may hold.
fn digits(cell: &Value, size: usize) -> Result<Digits, Error> {
    let Value::Object(keys) = cell else { refuse!("expected an object, found {}", shown(cell)) };
    let all = crate::variant::cells::up_to(size);
    if keys.is_empty() {
        return Ok(all);
    }
    let digit = |value| number(value, 1, size).map(only);
    let is_given = !is_empty(field(cell, "given")) && !is_empty(field(cell, "value"));
    let given = if is_given { at(cell, "value", digit)? } else { all };
    let marks = at(cell, "givenPencilMarks", |marks| {
        list(marks)?.iter().try_fold(0, |marks, value| Ok(marks | digit(value)?))
    })?;
    Ok(given & if marks == 0 { all } else { marks })
}
