//! f-puzzles' JSON. The other forms put their rules into it, so this is where all rules are checked.

use serde_json::Value;

use super::solution;
use crate::quote::quoted;
use crate::variant::cells::{Cell, CellSet, Digits, SIZES, only};
use crate::variant::definition::Document;
use crate::variant::error::refuse;
use crate::variant::layout::{Layout, name_of};
use crate::variant::rules::{Kind, Rule, Shape};
use crate::variant::{Definition, Error, Grid, drawings};

/// Published puzzles have under 200 rules, on under 1,000 cells.
const MOST_RULES: usize = 2048;
const MOST_NAMED_CELLS: usize = 16_384;
/// A line through every cell of the largest board. Sums along it still fit in a word.
const LONGEST_LINE: usize = 256;
/// Above any sum of such a line.
const GREATEST_VALUE: usize = 9999;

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

pub(in crate::variant) fn is_empty(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => true,
        Value::String(text) => text.trim().is_empty(),
        Value::Array(items) => items.is_empty(),
        Value::Object(keys) => keys.is_empty(),
        _ => false,
    }
}

fn shown(value: &Value) -> String {
    value.as_str().map_or_else(|| quoted(&value.to_string()), quoted)
}

/// A whole number, which may be written as a string.
fn number(value: &Value, least: usize, most: usize) -> Result<usize, Error> {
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

fn list(value: &Value) -> Result<&[Value], Error> {
    match value {
        Value::Array(items) => Ok(items),
        Value::Null => Ok(&[]),
        _ => refuse!("expected a list, found {}", shown(value)),
    }
}

/// What `read` makes of an object's key. An error names the key.
fn at<'v, T>(
    object: &'v Value,
    key: &str,
    read: impl FnOnce(&'v Value) -> Result<T, Error>,
) -> Result<T, Error> {
    read(field(object, key)).map_err(|error| error.at(format_args!("`{key}`")))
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
    let mut rules = Rules { layout: &layout, found: Vec::new(), cells: 0 };
    let is_kept = |key: &str| KEPT.contains(&key) || drawings::KEYS.contains(&key);
    (document.iter().filter(|(key, value)| !is_kept(key) && !is_empty(value)))
        .try_for_each(|(key, value)| rules.read(key, value))
        .and_then(|()| solution::stated(&document, layout.size))
        .map_err(|error| error.with_givens(Grid::of(&start)))?;
    Ok(Definition { rules: rules.found, layout, start, document })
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

/// The row and the column, from 0, of a name such as R1C1. It may lie outside the board.
pub(in crate::variant) fn place(name: &Value) -> Result<[isize; 2], Error> {
    let numbers =
        name.as_str().and_then(|name| name.strip_prefix(['R', 'r'])?.split_once(['C', 'c']));
    let index = |number: &str| number.parse::<u16>().ok().map(|number| number as isize - 1);
    match numbers.map(|(row, column)| (index(row), index(column))) {
        Some((Some(row), Some(column))) => Ok([row, column]),
        _ => refuse!("expected a cell such as R1C1, found {}", shown(name)),
    }
}

struct Rules<'a> {
    layout: &'a Layout,
    found: Vec<Rule>,
    /// How many they have in all.
    cells: usize,
}

impl Rules<'_> {
    fn read(&mut self, key: &str, value: &Value) -> Result<(), Error> {
        let in_key = |error: Error| error.at(quoted(key));
        match Kind::of(key, false) {
            None if key == "negative" => list(value).map_err(in_key)?.iter().try_for_each(|name| {
                let Some(kind) = name.as_str().and_then(|name| Kind::of(name, true)) else {
                    refuse!("`negative`: unknown rule {}", shown(name))
                };
                self.add(kind, Vec::new(), Vec::new(), None)
            }),
            None => refuse!("unknown rule {}: ninefold cannot enforce it", quoted(key)),
            Some(kind) if kind.shape == Shape::Switch => match value {
                Value::Bool(true) => self.add(kind, Vec::new(), Vec::new(), None),
                _ => refuse!("`{key}`: expected true or false, found {}", shown(value)),
            },
            Some(kind) => (1..).zip(list(value).map_err(in_key)?).try_for_each(|(number, clue)| {
                self.clue(kind, clue).map_err(|error| error.at(format_args!("`{key}` {number}")))
            }),
        }
    }

    fn add(
        &mut self,
        kind: &'static Kind,
        cells: Vec<Cell>,
        others: Vec<u8>,
        value: Option<usize>,
    ) -> Result<(), Error> {
        self.cells += cells.len() + others.len();
        if self.found.len() == MOST_RULES || self.cells > MOST_NAMED_CELLS {
            refuse!(
                "a puzzle may have {MOST_RULES} rules, on {MOST_NAMED_CELLS} cells in all, and this has more"
            );
        }
        self.found.push(Rule { kind, cells, others, value });
        Ok(())
    }

    fn clue(&mut self, kind: &'static Kind, clue: &Value) -> Result<(), Error> {
        if !clue.is_object() {
            refuse!("expected an object, found {}", shown(clue));
        }
        let value = at(clue, "value", |value| match (kind.shape, value.as_str()) {
            _ if is_empty(value) => Ok(None),
            (Shape::Numeral, Some("X" | "x")) => Ok(Some(10)),
            (Shape::Numeral, Some("V" | "v")) => Ok(Some(5)),
            (Shape::Numeral, _) => refuse!("expected X or V, found {}", shown(value)),
            _ => number(value, 0, GREATEST_VALUE).map(Some),
        })?;
        let size = self.layout.size;
        let area = |least, most| at(clue, "cells", |cells| self.area(cells, least, most));
        let (cells, others) = match kind.shape {
            Shape::Switch | Shape::Negative => return Ok(()),
            Shape::Cell => (vec![at(clue, "cell", |name| self.cell(name))?], Vec::new()),
            Shape::Area => (area(1, size * size)?, Vec::new()),
            Shape::Dot | Shape::Numeral => (area(2, 2)?, Vec::new()),
            Shape::Corner => {
                let digit = |value| number(value, 1, size).map(|digit| digit as u8);
                (
                    area(1, 4)?,
                    at(clue, "values", |values| list(values)?.iter().map(digit).collect())?,
                )
            }
            Shape::Copy => {
                let cells = area(1, size * size)?;
                let copy =
                    at(clue, "cloneCells", |copy| self.area(copy, cells.len(), cells.len()))?;
                (cells, copy)
            }
            Shape::Outside => (at(clue, "cell", |name| self.faced(name))?, Vec::new()),
            Shape::Diagonal if is_empty(field(clue, "cells")) => (self.diagonal(clue)?, Vec::new()),
            Shape::Diagonal => (area(1, size * size)?, Vec::new()),
            Shape::Line | Shape::Arrow => {
                let is_arrow = kind.shape == Shape::Arrow;
                let circle = if is_arrow { area(1, size)? } else { Vec::new() };
                if !field(clue, "lines").is_array() {
                    refuse!("`lines`: expected a list of lines");
                }
                for line in at(clue, "lines", list)? {
                    let mut cells = self.line(line).map_err(|error| error.at("`lines`"))?;
                    // A line that was never drawn out of its first cell says nothing.
                    if cells.len() > 1 {
                        cells.drain(..usize::from(is_arrow));
                        self.add(kind, cells, circle.clone(), value)?;
                    }
                }
                return Ok(());
            }
        };
        self.add(kind, cells, others, value)
    }

    fn cell(&self, name: &Value) -> Result<Cell, Error> {
        let (place, size) = (place(name)?, self.layout.size);
        self.layout.cell(place).ok_or_else(|| {
            Error::new(format!("{} is not on a {size}×{size} board", name_of(place)))
        })
    }

    fn line(&self, names: &Value) -> Result<Vec<Cell>, Error> {
        match list(names)? {
            names if names.len() > LONGEST_LINE => {
                refuse!("a rule may have {LONGEST_LINE} cells, and this has more")
            }
            names => names.iter().map(|name| self.cell(name)).collect(),
        }
    }

    /// Cells that are all different.
    fn area(&self, names: &Value, least: usize, most: usize) -> Result<Vec<Cell>, Error> {
        let (cells, mut seen) = (self.line(names)?, CellSet::default());
        for &cell in &cells {
            if seen.contains(cell) {
                refuse!("{} is named twice", self.layout.name(cell));
            }
            seen.insert(cell);
        }
        match cells.len() {
            count if (least..=most).contains(&count) => Ok(cells),
            count if least == most => refuse!("expected {least} cells, found {count}"),
            count => refuse!("expected {least} to {most} cells, found {count}"),
        }
    }

    /// The row or the column that a place just outside the board looks into.
    fn faced(&self, name: &Value) -> Result<Vec<Cell>, Error> {
        let place = place(name)?;
        let mut rays =
            [[0, 1], [0, -1], [1, 0], [-1, 0]].into_iter().map(|step| self.layout.ray(place, step));
        let line = rays.find(|ray| ray.len() == self.layout.size);
        line.ok_or_else(|| {
            Error::new(format!("{} is not just outside a row or a column", name_of(place)))
        })
    }

    fn diagonal(&self, clue: &Value) -> Result<Vec<Cell>, Error> {
        let step = at(clue, "direction", |direction| match direction.as_str() {
            Some("UL") => Ok([-1, -1]),
            Some("UR") => Ok([-1, 1]),
            Some("DL") => Ok([1, -1]),
            Some("DR") => Ok([1, 1]),
            _ => refuse!("expected UL, UR, DL or DR, found {}", shown(direction)),
        })?;
        let place = at(clue, "cell", place)?;
        let cells = Some(self.layout.ray(place, step)).filter(|cells| !cells.is_empty());
        cells
            .ok_or_else(|| Error::new(format!("the arrow at {} points to no cell", name_of(place))))
    }
}
