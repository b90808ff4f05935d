//! A puzzle as f-puzzles' JSON.

use serde_json::{Value, json};

use super::cells::{Cell, each_digit};
use super::definition::Document;
use super::error::refuse;
use super::layout::{DIRECTIONS, Layout, name_of};
use super::read::clues::OPEN;
use super::read::{in_document, shape};
use super::rules::{Rule, Shape};
use super::{Definition, Error, Grid};

impl Definition {
    /// With these givens in place of its own, and without a player's entries.
    pub(super) fn with_givens(&self, givens: &Grid) -> Result<Self, Error> {
        let mut document = self.whole_document();
        self.check_size("givens", givens)?;
        if *givens != self.givens() {
            document.shift_remove("solution");
        }
        for [row, column] in self.geometry().places() {
            let (cell, digit) = (&mut document["grid"][row][column], givens.get(row, column));
            let mut keys = cell.as_object().cloned().unwrap_or_default();
            let stays = |key: &str| !["value", "given", "centerPencilMarks"].contains(&key);
            keys.retain(|key, _| stays(key) && (digit.is_none() || key != "givenPencilMarks"));
            *cell = keys.into();
            if let Some(digit) = digit {
                (cell["value"], cell["given"]) = (digit.into(), true.into());
            }
        }
        in_document(document.into())
    }

    pub(super) fn check_size(&self, name: &str, grid: &Grid) -> Result<(), Error> {
        let (own, other) = (self.geometry(), grid.geometry());
        if own != other {
            refuse!("the {name} are {other}, and the puzzle is {own}");
        }
        Ok(())
    }

    pub(super) fn whole_document(&self) -> Document {
        let mut document = Document::new();
        if !self.document.contains_key("grid") {
            let (geometry, boxed) = (self.geometry(), Layout::new(self.geometry().clone()));
            let cells = Vec::from_iter(self.layout.cells().map(|cell| self.cell(cell, &boxed)));
            let mut cells = geometry.with_gaps(&cells).into_iter();
            let row = |_| {
                let cells = cells.by_ref().take(geometry.columns());
                Value::from_iter(cells.map(|cell| cell.unwrap_or_else(|| json!({}))))
            };
            document.insert("size".to_owned(), self.size().into());
            document.extend(shape::json(geometry).map(|shape| ("shape".to_owned(), shape)));
            document.insert("grid".to_owned(), (0..geometry.rows()).map(row).collect());
        }
        document.extend(self.document.clone());
        document
    }

    fn cell(&self, cell: Cell, boxed: &Layout) -> Value {
        let (digits, region) =
            (self.start[usize::from(cell)], self.layout.regions[usize::from(cell)]);
        let values = || each_digit(digits).map(|digit| self.layout.numerals().value(digit));
        let mut keys = match digits.count_ones() {
            _ if digits == self.layout.digits() => json!({}),
            // An empty list of marks would allow every digit.
            0 => json!({ "value": 1, "given": true, "givenPencilMarks": [2] }),
            1 => json!({ "value": values().next(), "given": true }),
            _ => json!({ "givenPencilMarks": Vec::from_iter(values()) }),
        };
        if region != boxed.regions[usize::from(cell)] {
            keys["region"] = region.into();
        }
        keys
    }
}

impl Grid {
    /// As a document's `solution`. SudokuPad counts the gaps, and checks no cell with a question mark.
    pub(super) fn json(&self) -> Value {
        let numerals = self.geometry().numerals();
        let value = |digit: Option<u8>| match digit.map(usize::from) {
            None => json!("?"),
            Some(0) if numerals.least == 0 => json!("."),
            Some(digit) => numerals.value(digit).into(),
        };
        self.geometry().with_gaps(self.digits()).into_iter().map(value).collect()
    }
}

impl Rule {
    /// As a clue in the list of its kind.
    pub(super) fn json(&self, layout: &Layout) -> Value {
        let names = |cells: &[Cell]| Vec::from_iter(cells.iter().map(|&cell| layout.name(cell)));
        let (cells, outside) = (names(&self.cells), || layout.before(&self.cells));
        let mut clue = match self.kind.shape {
            // A general rule stays as it was written.
            Shape::Switch | Shape::Negative | Shape::General(_) => json!({}),
            Shape::Cell => json!({ "cell": cells[0] }),
            Shape::Area | Shape::Sum | Shape::Dot | Shape::Numeral => json!({ "cells": cells }),
            Shape::Corner => json!({ "cells": cells, "values": self.others }),
            Shape::Copy => json!({ "cells": cells, "cloneCells": names(&self.others) }),
            Shape::Line => json!({ "lines": [cells] }),
            Shape::Arrow => {
                let [row, column] = layout.place(self.cells[0]);
                let distance = |&&cell: &&Cell| {
                    let [down, right] = layout.place(cell);
                    down.abs_diff(row) + right.abs_diff(column)
                };
                let nearest = self.others.iter().min_by_key(distance).map(|&own| layout.name(own));
                // A line's last cell is not read if it is the first.
                let again = nearest.clone().filter(|first| cells.last() == Some(first));
                let line = Vec::from_iter(nearest.into_iter().chain(cells).chain(again));
                json!({ "lines": [line], "cells": names(&self.others) })
            }
            Shape::Outside => json!({ "cell": name_of(outside()) }),
            Shape::Diagonal => {
                let step = layout.step_into(&self.cells);
                let direction = DIRECTIONS.iter().find(|own| own.1 == step).map(|own| own.0);
                json!({ "cell": name_of(outside()), "direction": direction, "cells": cells })
            }
        };
        match (self.kind.shape, self.value) {
            (_, None) if self.is_open => clue["value"] = OPEN.into(),
            (_, None) => {}
            (Shape::Numeral, Some(value)) => {
                clue["value"] = json!(if value == 5 { "V" } else { "X" })
            }
            (_, Some(value)) => clue["value"] = value.to_string().into(),
        }
        clue
    }
}
