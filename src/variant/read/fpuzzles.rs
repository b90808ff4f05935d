//! f-puzzles' JSON. The other forms put their rules into it, so this is where all rules are checked.

use serde_json::Value;

use super::clues::Rules;
use super::{shape, solution};
use crate::quote::quoted;
use crate::variant::cells::{Digits, SIZES, only};
use crate::variant::definition::Document;
use crate::variant::error::refuse;
use crate::variant::geometry::Numerals;
use crate::variant::layout::{Layout, name_of};
use crate::variant::rules::Kind;
use crate::variant::{Definition, Error, Geometry, Grid, drawings};

const KEPT: [&str; 14] = [
    "size",
    "shape",
    "grid",
    "title",
    "author",
    "ruleset",
    "solution",
    "disabledlogic",
    "truecandidatesoptions",
    "highlightConflicts",
    "fogofwar",
    "foglight",
    "metadata",
    "successMessage",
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

/// The digit with this value.
pub(super) fn digit(value: &Value, numerals: Numerals) -> Result<usize, Error> {
    number(value, numerals.least, numerals.value(numerals.size)).map(|own| numerals.digit(own))
}

/// One digit, or a list of them.
pub(super) fn digits_in(value: &Value, numerals: Numerals) -> Result<Digits, Error> {
    drawings::items(value).iter().try_fold(0, |all, own| Ok(all | only(digit(own, numerals)?)))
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

/// SudokuPad's `metadata` may hold the keys of the puzzle itself, and rules among them.
fn lift_metadata(document: &mut Document) {
    let Some(Value::Object(mut metadata)) = document.get("metadata").cloned() else { return };
    metadata.retain(|key, value| {
        let key = if key == "rules" { "ruleset" } else { key };
        let is_rule = Kind::of(key, false).is_some() || key == "norowcol";
        let is_lifted = (is_rule || ["title", "author", "ruleset", "solution"].contains(&key))
            && document.get(key).is_none_or(is_empty);
        if is_lifted {
            let is_switch = is_rule && (*value == "true" || *value == "false");
            document.insert(
                key.to_owned(),
                if is_switch { (*value == "true").into() } else { value.take() },
            );
        }
        !is_lifted
    });
    document["metadata"] = metadata.into();
}

pub(in crate::variant) fn puzzle(mut document: Document) -> Result<Definition, Error> {
    lift_metadata(&mut document);
    let get = |key| document.get(key).unwrap_or(&Value::Null);
    let size =
        number(get("size"), *SIZES.start(), *SIZES.end()).map_err(|error| error.at("`size`"))?;
    let mut layout = shape::layout(size, get("shape")).map_err(|error| error.at("`shape`"))?;
    let geometry = layout.geometry.clone();
    let cells = Vec::from_iter(layout.cells().zip(cells(get("grid"), &geometry)?));
    let in_cell = |cell, error: Error| error.at(name_of(geometry.place(cell)));
    let digits =
        |&(cell, keys)| digits(keys, geometry.numerals()).map_err(|own| in_cell(cell, own));
    let start = cells.iter().map(digits).collect::<Result<Vec<_>, _>>()?;
    (cells.iter().zip(&mut layout.regions))
        .try_for_each(|(&(cell, keys), own)| {
            region(keys, &geometry, own).map_err(|error| in_cell(cell, error))
        })
        .and_then(|()| check_regions(&layout))
        .map_err(|error| error.with_givens(Grid::of(&start, &geometry)))?;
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
                "grid" => rules.read_parities(&cells(value, &layout.geometry)?)?,
                key if is_kept(key) => {}
                key => rules.read(key, value)?,
            }
        }
        solution::stated(&document, &layout.geometry)?;
        Ok(rules.finish())
    };
    let rules = read().map_err(|own: Error| own.with_givens(Grid::of(&start, &layout.geometry)))?;
    Ok(Definition { layout, start, rules, document })
}

/// In reading order, without those that stand for the gaps between grids.
fn cells<'v>(rows: &'v Value, geometry: &Geometry) -> Result<Vec<&'v Value>, Error> {
    let [high, wide] = [geometry.rows(), geometry.columns()];
    let Some(rows) = rows.as_array().filter(|rows| rows.len() == high) else {
        refuse!("`grid`: expected a list of {high} rows")
    };
    let mut all = Vec::with_capacity(high * wide);
    for (row, cells) in (0..).zip(rows) {
        let Some(cells) = cells.as_array().filter(|cells| cells.len() == wide) else {
            refuse!("`grid`: row {}: expected a list of {wide} cells", row + 1)
        };
        for (place, cell) in (0..).map(|column| [row, column]).zip(cells) {
            if geometry.cell(place).is_some() {
                all.push(cell);
            } else if !is_empty(cell) && check_keys(cell, &[], &CELL_NOTES).is_err() {
                refuse!("{} lies between the grids, and must be empty", name_of(place));
            }
        }
    }
    Ok(all)
}

/// A region may lack some digits only where a row or a column does.
pub(super) fn check_regions(layout: &Layout) -> Result<(), Error> {
    let (size, may_lack) = (layout.size, layout.geometry.grid_sides() != [layout.size; 2]);
    for area in layout.areas() {
        let fits = area.len() == size || (may_lack && area.len() < size);
        if let Some(first) = area.iter().next().filter(|_| !fits) {
            let (first, count) = (layout.name(first), area.len());
            let needs = if may_lack { "may have" } else { "needs" };
            refuse!("the region that starts at {first} has {count} cells, and {needs} {size}");
        }
    }
    Ok(())
}

/// A cell that names no region stays in its box. With `null` or -1 it is in none.
fn region(cell: &Value, geometry: &Geometry, region: &mut Option<u8>) -> Result<(), Error> {
    check_keys(cell, &CELL_KEYS, &CELL_NOTES)?;
    if let Some(value) = cell.get("region") {
        let count = if geometry.is_usual() { geometry.size() } else { u8::MAX.into() };
        let read = |value| number(value, 0, count - 1).map(|region| region as u8);
        *region =
            (!value.is_null() && *value != -1).then(|| at(cell, "region", read)).transpose()?;
    }
    Ok(())
}

/// Those that a cell may hold.
fn digits(cell: &Value, numerals: Numerals) -> Result<Digits, Error> {
    let Value::Object(keys) = cell else { refuse!("expected an object, found {}", shown(cell)) };
    let all = numerals.all();
    if keys.is_empty() {
        return Ok(all);
    }
    let digit = |value| digit(value, numerals).map(only);
    let is_given = !is_empty(field(cell, "given")) && !is_empty(field(cell, "value"));
    let given = if is_given { at(cell, "value", digit)? } else { all };
    let marks = at(cell, "givenPencilMarks", |marks| {
        list(marks)?.iter().try_fold(0, |marks, value| Ok(marks | digit(value)?))
    })?;
    Ok(given & if marks == 0 { all } else { marks })
}
