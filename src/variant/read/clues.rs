//! The rules in f-puzzles' JSON: its switches, and its lists of clues.

use serde_json::Value;

use super::fpuzzles::{at, check_keys, digit, field, is_empty, list, number, shown};
use crate::quote::quoted;
use crate::variant::Error;
use crate::variant::cells::{Cell, CellSet};
use crate::variant::error::refuse;
use crate::variant::layout::{DIRECTIONS, Layout, name_of};
use crate::variant::rules::{self, Kind, Number, Origin, Rule, Shape};

/// Published puzzles have under 200 rules, on under 1,000 cells.
pub(super) const MOST_RULES: usize = 2048;
const MOST_NAMED_CELLS: usize = 16_384;
/// A line through every cell of a 16×16 board. Sums along it still fit in a word.
pub(super) const LONGEST_LINE: usize = 256;
/// Above any sum of such a line.
pub(super) const GREATEST_VALUE: usize = 9999;

/// A value that is yet to be chosen.
pub(in crate::variant) const OPEN: &str = "?";

/// Of all automata, unrolled along their lines. They then take 12 MiB.
const MOST_MOVES: usize = 1 << 20;

/// What editors write into a clue about how it looks.
const LOOKS: [&str; 11] = [
    "outlineC",
    "baseC",
    "fontC",
    "c",
    "color",
    "width",
    "height",
    "size",
    "angle",
    "fromConstraint",
    "isNewConstraint",
];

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

pub(super) struct Rules<'a> {
    pub(super) layout: &'a Layout,
    found: Vec<Rule>,
    /// That of the rules that are being read.
    origin: Origin,
    /// With the nested ones.
    count: usize,
    /// How many they have in all.
    pub(super) cells: usize,
    /// The moves that automata may still have.
    pub(super) room: usize,
    /// How many rules lie around those that are being read.
    pub(super) depth: usize,
}

impl<'a> Rules<'a> {
    pub(super) fn new(layout: &'a Layout) -> Self {
        let (found, origin, room) = (Vec::new(), ("", 0), MOST_MOVES + 1);
        Self { layout, found, origin, count: 0, cells: 0, room, depth: 0 }
    }

    /// The rules of an object within a clue.
    pub(super) fn nested(&mut self, object: &Value) -> Result<Vec<Rule>, Error> {
        let Value::Object(keys) = object else {
            refuse!("expected an object with rules, found {}", shown(object))
        };
        let mut inner = Self { found: Vec::new(), depth: self.depth + 1, ..*self };
        let mut stated = keys.iter().filter(|(_, value)| !is_empty(value));
        stated.try_for_each(|(key, value)| inner.read(key, value))?;
        // An empty object costs as much as a rule.
        self.count = inner.count + usize::from(inner.found.is_empty());
        (self.cells, self.room) = (inner.cells, inner.room);
        self.check_limits().map(|()| inner.finish())
    }

    pub(super) fn finish(self) -> Vec<Rule> {
        rules::with_each_ratio(self.found, self.layout)
    }

    /// Some documents say in a cell that it is odd or even.
    pub(super) fn read_parities(&mut self, cells: &[&Value]) -> Result<(), Error> {
        for (cell, keys) in self.layout.cells().zip(cells) {
            let parity = field(keys, "parity");
            let kind = match parity.as_str() {
                _ if is_empty(parity) => continue,
                Some("Odd" | "odd") => &rules::ODD,
                Some("Even" | "even") => &rules::EVEN,
                _ => refuse!(
                    "{}: `parity`: expected Odd or Even, found {}",
                    self.layout.name(cell),
                    shown(parity)
                ),
            };
            self.origin = ("parity", cell.into());
            self.add(kind, vec![cell], Vec::new(), None)?;
        }
        Ok(())
    }

    pub(super) fn read(&mut self, key: &str, value: &Value) -> Result<(), Error> {
        let in_key = |error: Error| error.at(quoted(key));
        let kind = Kind::of(key, false);
        kind.map_or(Ok(()), |kind| kind.check_board(&self.layout.geometry)).map_err(in_key)?;
        match kind {
            None if key == "negative" => {
                (0..).zip(list(value).map_err(in_key)?).try_for_each(|(index, name)| {
                    self.origin = ("negative", index);
                    let Some(kind) = name.as_str().and_then(|name| Kind::of(name, true)) else {
                        refuse!("`negative`: unknown rule {}", shown(name))
                    };
                    self.add(kind, Vec::new(), Vec::new(), None)
                })
            }
            None => refuse!("unknown rule {}: ninefold cannot enforce it", quoted(key)),
            Some(kind) if kind.shape == Shape::Switch => match value {
                Value::Bool(true) => {
                    self.origin = (kind.key, 0);
                    self.add(kind, Vec::new(), Vec::new(), None)
                }
                _ => refuse!("`{key}`: expected true or false, found {}", shown(value)),
            },
            Some(kind) => (1..).zip(list(value).map_err(in_key)?).try_for_each(|(number, clue)| {
                self.origin = (kind.key, number - 1);
                let known = self.found.len();
                self.clue(kind, clue)
                    .map_err(|error| error.at(format_args!("`{key}` {number}")))?;
                let is_open = self.depth == 0 && field(clue, "value") == OPEN;
                self.found[known..].iter_mut().for_each(|rule| rule.is_open = is_open);
                Ok(())
            }),
        }
    }

    fn add(
        &mut self,
        kind: &'static Kind,
        cells: Vec<Cell>,
        others: Vec<Cell>,
        value: Option<usize>,
    ) -> Result<(), Error> {
        self.push(Rule::new(kind, cells, others, value))
    }

    pub(super) fn push(&mut self, rule: Rule) -> Result<(), Error> {
        self.count += 1;
        self.cells += rule.cells.len() + rule.others.len();
        self.room = self.room.saturating_sub(rule.most_moves(self.layout));
        self.found.push(Rule { origin: self.origin, ..rule });
        self.check_limits()
    }

    fn check_limits(&self) -> Result<(), Error> {
        if self.count > MOST_RULES || self.cells > MOST_NAMED_CELLS {
            refuse!(
                "a puzzle may have {MOST_RULES} rules, on {MOST_NAMED_CELLS} cells in all, and this has more"
            );
        } else if self.room == 0 {
            refuse!(
                "a puzzle's patterns may have {MOST_MOVES} moves along their lines, and these have more"
            );
        }
        Ok(())
    }

    fn clue(&mut self, kind: &'static Kind, clue: &Value) -> Result<(), Error> {
        if let Shape::General(own) = kind.shape {
            return self.general(kind, own, clue);
        }
        let takes_value = !matches!(kind.number, Number::None);
        let keys = [kind.shape.keys(), if takes_value { &["value"] } else { &[] }].concat();
        check_keys(clue, &keys, &LOOKS)?;
        let value = at(clue, "value", |value| value_of(kind, value, self.layout))?;
        let (size, count) = (self.layout.size, self.layout.regions.len());
        let area = |least, most| at(clue, "cells", |cells| self.area(cells, least, most));
        let (cells, others) = match kind.shape {
            Shape::Switch | Shape::Negative | Shape::General(_) => return Ok(()),
            Shape::Cell => (vec![at(clue, "cell", |name| self.cell(name))?], Vec::new()),
            Shape::Area | Shape::Sum => (area(1, count)?, Vec::new()),
            Shape::Dot | Shape::Numeral => (area(2, 2)?, Vec::new()),
            Shape::Corner => {
                let numerals = self.layout.numerals();
                let digit = |own| digit(own, numerals).map(|own| numerals.value(own) as Cell);
                (
                    area(1, 4)?,
                    at(clue, "values", |values| list(values)?.iter().map(digit).collect())?,
                )
            }
            Shape::Copy => {
                let cells = area(1, count)?;
                let copy =
                    at(clue, "cloneCells", |copy| self.area(copy, cells.len(), cells.len()))?;
                (cells, copy)
            }
            Shape::Outside => (at(clue, "cell", |name| self.faced(name))?, Vec::new()),
            Shape::Diagonal => {
                let cells = match diagonal(clue, self.layout) {
                    pointed if is_empty(field(clue, "cells")) => pointed?,
                    pointed => {
                        let named = area(1, count)?;
                        let is_same = |cells: &Vec<Cell>| CellSet::of(cells) == CellSet::of(&named);
                        pointed.ok().filter(is_same).unwrap_or(named)
                    }
                };
                // No arrow could point to other cells.
                if !self.layout.is_diagonal(&cells) {
                    return value
                        .map_or(Ok(()), |_| self.add(&rules::CELL_SUM, cells, Vec::new(), value));
                }
                (cells, Vec::new())
            }
            Shape::Line | Shape::Arrow => {
                let is_arrow = kind.shape == Shape::Arrow;
                let circle = if is_arrow { area(1, size)? } else { Vec::new() };
                if !field(clue, "lines").is_array() {
                    refuse!("`lines`: expected a list of lines");
                }
                for line in at(clue, "lines", list)? {
                    let mut cells = self.line(line).map_err(|error| error.at("`lines`"))?;
                    // A line that was never drawn out of its first cell says nothing.
                    if CellSet::of(&cells).len() < 2 {
                        continue;
                    }
                    if is_arrow {
                        let first = cells.remove(0);
                        cells.pop_if(|last| *last == first);
                    }
                    self.add(kind, cells, circle.clone(), value)?;
                }
                return Ok(());
            }
        };
        self.add(kind, cells, others, value)
    }

    pub(super) fn cell(&self, name: &Value) -> Result<Cell, Error> {
        let (place, board) = (place(name)?, &self.layout.geometry);
        self.layout.cell(place).ok_or_else(|| {
            Error::new(format!("{} is not on a {} board", name_of(place), board.name()))
        })
    }

    pub(super) fn line(&self, names: &Value) -> Result<Vec<Cell>, Error> {
        match list(names)? {
            names if names.len() > LONGEST_LINE => {
                refuse!("a rule may have {LONGEST_LINE} cells, and this has more")
            }
            names => names.iter().map(|name| self.cell(name)).collect(),
        }
    }

    /// Cells that are all different.
    pub(super) fn area(
        &self,
        names: &Value,
        least: usize,
        most: usize,
    ) -> Result<Vec<Cell>, Error> {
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
        let line = rays.find(|ray| !ray.is_empty() && self.layout.cell(place).is_none());
        line.ok_or_else(|| {
            Error::new(format!("{} is not just outside a row or a column", name_of(place)))
        })
    }
}

fn value_of(kind: &Kind, value: &Value, layout: &Layout) -> Result<Option<usize>, Error> {
    let number = match (kind.shape, value.as_str()) {
        (Shape::Sum, _) => number(value, 1, GREATEST_VALUE)?,
        (_, Some(OPEN)) if !matches!(kind.number, Number::Or(_)) => return Ok(None),
        _ if is_empty(value) => return Ok(None),
        (Shape::Numeral, Some("X" | "x")) => 10,
        (Shape::Numeral, Some("V" | "v")) => 5,
        (Shape::Numeral, _) => refuse!("expected X or V, found {}", shown(value)),
        _ => number(value, 0, GREATEST_VALUE)?,
    };
    match kind.number {
        Number::Positive(_) if number == 0 && layout.geometry.least() == 0 => {
            refuse!(
                "here 0 could be a sum or stand for none: give the digit, or leave the value out"
            )
        }
        Number::Positive(_) if number == 0 => Ok(None),
        _ => Ok(Some(number)),
    }
}

/// The cells that a clue's `cell` and `direction` point to.
pub(in crate::variant) fn diagonal(clue: &Value, layout: &Layout) -> Result<Vec<Cell>, Error> {
    let step = at(clue, "direction", |name| match DIRECTIONS.iter().find(|own| name == own.0) {
        Some(&(_, step)) => Ok(step),
        None => refuse!("expected UL, UR, DL or DR, found {}", shown(name)),
    })?;
    let place = at(clue, "cell", place)?;
    match layout.ray(place, step) {
        cells if cells.is_empty() => refuse!("the arrow at {} points to no cell", name_of(place)),
        cells => Ok(cells),
    }
}
