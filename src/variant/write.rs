//! A puzzle as f-puzzles' JSON.

use serde_json::{Value, json};

use super::cells::{Cell, each_digit};
use super::definition::Document;
use super::error::refuse;
use super::layout::{DIRECTIONS, Layout, name_of};
use super::read::in_document;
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
        let rows = document.get_mut("grid").and_then(Value::as_array_mut).into_iter().flatten();
        for (cell, &digit) in rows.filter_map(Value::as_array_mut).flatten().zip(givens.digits()) {
            let mut keys = cell.as_object().cloned().unwrap_or_default();
            let stays = |key: &str| !["value", "given", "centerPencilMarks"].contains(&key);
            keys.retain(|key, _| stays(key) && (digit == 0 || key != "givenPencilMarks"));
            *cell = keys.into();
            if digit != 0 {
                (cell["value"], cell["given"]) = (digit.into(), true.into());
            }
        }
        in_document(document.into())
    }

    pub(super) fn check_size(&self, name: &str, grid: &Grid) -> Result<(), Error> {
        let (own, other) = (self.size(), grid.size());
        if own != other {
            refuse!("the {name} are {other}×{other}, and the puzzle is {own}×{own}");
        }
        Ok(())
    }

    pub(super) fn whole_document(&self) -> Document {
        let mut document = Document::new();
        if !self.document.contains_key("grid") {
            let (size, boxed) = (self.size(), Layout::boxed(self.size()));
            let row = |index| {
                Value::from_iter(
                    self.layout.row(index).into_iter().map(|cell| self.cell(cell, &boxed)),
                )
            };
            document.insert("size".to_owned(), size.into());
            document.insert("grid".to_owned(), (0..size as isize).map(row).collect());
        }
        document.extend(self.document.clone());
        document
    }

    fn cell(&self, cell: Cell, boxed: &Layout) -> Value {
        let (digits, region) =
            (self.start[usize::from(cell)], self.layout.regions[usize::from(cell)]);
        let mut keys = match digits.count_ones() {
            _ if digits == self.layout.digits() => json!({}),
            // An empty list of marks would allow every digit.
            0 => json!({ "value": 1, "given": true, "givenPencilMarks": [2] }),
            1 => json!({ "value": digits.ilog2() + 1, "given": true }),
            _ => json!({ "givenPencilMarks": Vec::from_iter(each_digit(digits)) }),
        };
        if region != boxed.regions[usize::from(cell)] {
            keys["region"] = region.into();
        }
        keys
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
                let line = [names(&self.others[..1]), cells].concat();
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
            (_, None) => {}
            (Shape::Numeral, Some(value)) => {
                clue["value"] = json!(if value == 5 { "V" } else { "X" })
            }
            (_, Some(value)) => clue["value"] = value.to_string().into(),
        }
        clue
    }
}
