//! A puzzle's JSON as SudokuPad needs it. Its importer takes less than our reader does: it stops at a
//! clue that lacks a key, and passes over what it does not know.

use serde_json::{Value, json};

use super::Definition;
use super::definition::Document;
use super::layout::name_of;
use super::read::clues::{diagonal, place};
use super::read::fpuzzles::{field, is_empty};
use super::rules::{KINDS, Kind, Rule, Shape};
use crate::variant::geometry::symbol;

impl Definition {
    /// It reads back as the same puzzle.
    pub(super) fn for_sudokupad(&self) -> Value {
        let mut document = self.whole_document();
        self.write_anew(&mut document);
        // It draws a diagonal even if that is `false`.
        document.retain(|_, value| !is_empty(value));
        // It passes over the general rules, in which a line of one cell means something.
        let is_general = |key: &str| {
            Kind::of(key, false).is_some_and(|own| matches!(own.shape, Shape::General(_)))
        };
        let known = document.iter_mut().filter(|(key, _)| !is_general(key));
        known.flat_map(|(_, clues)| items(clues)).filter_map(Value::as_object_mut).for_each(tidy);
        self.add_drawings(&mut document);
        let mut document = Value::from(document);
        cells(&mut document).for_each(show_given_marks);
        if document.get("shape").is_some() {
            self.show_board(&mut document);
        }
        if let Some(solution) = self.stated_solution() {
            document["solution"] = solution.json();
            // It checks one character a cell, and takes letters in lower case.
            for digit in digits(&mut document) {
                if let Some(large @ 10..=16) =
                    digit.as_u64().or_else(|| digit.as_str()?.parse().ok())
                {
                    *digit = symbol(large as usize).to_ascii_lowercase().to_string().into();
                }
            }
        }
        document
    }

    /// It knows only the usual boxes, so each cell names its region. Gaps are grey.
    fn show_board(&self, document: &mut Value) {
        for (cell, region) in cells(document).zip(self.geometry().with_gaps(&self.layout.regions)) {
            match region {
                Some(region) => cell["region"] = region.into(),
                None => *cell = json!({ "region": null, "c": "#A8A8A8" }),
            }
        }
    }

    /// Replaces the clues that can be written in several ways.
    fn write_anew(&self, document: &mut Document) {
        let json = |rule: &Rule| {
            let mut clue = rule.json(&self.layout);
            // A corner's diagonal has two ends, and the other may have a clue of its own.
            let own =
                self.document.get(rule.kind.key).and_then(Value::as_array).into_iter().flatten();
            for own in own
                .filter(|own| diagonal(own, &self.layout).is_ok_and(|cells| cells == rule.cells))
                .take(1)
            {
                (clue["cell"], clue["direction"]) = (own["cell"].clone(), own["direction"].clone());
            }
            clue
        };
        let shapes = [Shape::Cell, Shape::Corner, Shape::Diagonal, Shape::Sum];
        for kind in KINDS.into_iter().filter(|kind| shapes.contains(&kind.shape)) {
            let rules = self.rules.iter().filter(|rule| rule.is(kind));
            document.insert(kind.key.to_owned(), rules.map(json).collect());
        }
    }
}

/// Turns the letters of a link back into numbers.
pub(super) fn with_numbers(mut document: Value) -> Value {
    for digit in digits(&mut document) {
        if let Some(&[letter @ b'a'..=b'g']) = digit.as_str().map(str::as_bytes) {
            *digit = (letter - b'a' + 10).into();
        }
    }
    document
}

/// Names a clue's or a drawing's cells in capitals, and drops the lines that never leave theirs.
fn tidy(clue: &mut Document) {
    fn capitalize(names: &mut Value) {
        match names {
            Value::Array(names) => names.iter_mut().for_each(capitalize),
            name => *name = place(name).map_or_else(|_| name.take(), |own| name_of(own).into()),
        }
    }
    let is_place = |key: &str| ["cell", "cells", "cloneCells", "lines"].contains(&key);
    clue.iter_mut().filter(|(key, _)| is_place(key)).for_each(|(_, names)| capitalize(names));
    if let Some(Value::Array(lines)) = clue.get_mut("lines") {
        lines.retain(|line| line.as_array().is_some_and(|cells| cells.len() > 1));
    }
}

/// It knows only centre marks, and a cell's `parity` has become a clue.
fn show_given_marks(cell: &mut Value) {
    let marks = field(cell, "givenPencilMarks").clone();
    if !is_empty(&marks)
        && is_empty(field(cell, "centerPencilMarks"))
        && is_empty(field(cell, "given"))
    {
        cell["centerPencilMarks"] = marks;
    }
    cell.as_object_mut().and_then(|keys| keys.shift_remove("parity"));
}

fn items(list: &mut Value) -> impl Iterator<Item = &mut Value> {
    list.as_array_mut().into_iter().flatten()
}

fn cells(document: &mut Value) -> impl Iterator<Item = &mut Value> {
    document.get_mut("grid").into_iter().flat_map(items).flat_map(items)
}

/// Those in the cells, and those of the solution.
fn digits(document: &mut Value) -> Vec<&mut Value> {
    let mut digits = Vec::new();
    for (key, value) in document.as_object_mut().into_iter().flatten() {
        match key.as_str() {
            "grid" => {
                digits.extend(items(value).flat_map(items).filter_map(|cell| cell.get_mut("value")))
            }
            "solution" => digits.extend(items(value)),
            _ => {}
        }
    }
    digits
}
