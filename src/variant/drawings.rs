//! Drawings: those that show a rule which SudokuPad does not know, and a setter's own.

use serde_json::{Value, json};

use super::Definition;
use super::definition::Document;
use super::layout::{Layout, name_of};
use super::prose::{self, GIVEN_MARKS, PROSE};
use super::read::fpuzzles::{field, is_empty};
use super::read::{clues, solution};
use super::rules::{Drawing, Look, Rule, Shape};

/// The keys that hold drawings.
pub(super) const KEYS: [&str; 5] = ["line", "circle", "rectangle", "text", "cage"];
/// Marks a drawing that only shows a rule.
const MARK: &str = "fromConstraint";

impl Definition {
    /// Adds the drawings and the sentences that are missing. A setter's own prose gains only the
    /// sentences for new drawings.
    pub(super) fn add_drawings(&self, document: &mut Document) {
        let (before, had_prose) = (document.clone(), !self.prose().is_empty());
        let mut sentences = Vec::from_iter(self.has_given_marks().then(|| GIVEN_MARKS.to_owned()));
        for rule in &self.rules {
            // Nothing shows a sum but its sentence.
            let mut is_new = rule.kind.shape == Shape::Sum;
            for (key, mut drawing) in drawn(rule, &self.layout) {
                let is_there = |other: &Value| {
                    ["lines", "cells"].iter().all(|place| other[place] == drawing[place])
                };
                if !before.get(key).map_or(&[][..], items).iter().any(is_there) {
                    (is_new, drawing[MARK]) = (true, rule.kind.key.into());
                    match document.entry(key).or_insert(json!([])) {
                        Value::Array(others) => others.push(drawing),
                        other => *other = json!([other, drawing]),
                    }
                }
            }
            sentences
                .extend((is_new || !had_prose).then(|| rule.sentence(&self.layout, false).text()));
        }
        let mut prose = self.ruleset();
        sentences.iter().for_each(|sentence| prose::append(&mut prose, sentence));
        if !prose.is_empty() {
            document.insert(PROSE.to_owned(), prose.into());
        }
    }

    /// Whether its setter has coloured a cell, or drawn something that shows none of its rules.
    pub fn has_own_drawings(&self) -> bool {
        let is_colour =
            |value| !is_empty(value) && !["#FFFFFF", "#ffffff"].iter().any(|white| value == white);
        let mut cells = self.document.get("grid").into_iter().flat_map(items).flat_map(items);
        self.own_drawings().next().is_some()
            || cells.any(|cell| is_colour(field(cell, "c")) || is_colour(field(cell, "cArray")))
    }

    /// Those that show none of its rules, each with its key.
    pub(super) fn own_drawings(&self) -> impl Iterator<Item = (&'static str, &Value)> {
        let of_key = |key| {
            let drawings = self.document.get(key).filter(|value| !is_empty(value));
            drawings.into_iter().flat_map(items).map(move |drawing| (key, drawing))
        };
        (KEYS.into_iter().flat_map(of_key)).filter(|(_, drawing)| {
            solution::in_cage(drawing).is_none() && !self.shows_a_rule(drawing)
        })
    }

    /// A line does if it runs as a rule that needs one drawn. A shape must be marked too, since a
    /// setter's may lie on a rule's cell by chance. A mark alone may be that of a rule which is gone.
    fn shows_a_rule(&self, drawing: &Value) -> bool {
        let rules =
            || self.rules.iter().filter(|own| matches!(own.kind.drawing, Drawing::Added(_)));
        let place = |name: &Value| clues::place(name).ok();
        let is_rule = |line: &Value| {
            let line = || items(line).iter().map(place);
            rules().filter(|rule| rule.kind.shape == Shape::Line).any(|rule| {
                let own = || rule.cells.iter().map(|&cell| Some(self.layout.place(cell)));
                own().eq(line()) || own().rev().eq(line())
            })
        };
        let is_on_rule = |place: [isize; 2]| {
            rules().any(|rule| match self.layout.cell(place) {
                Some(cell) => rule.kind.shape != Shape::Outside && rule.cells.contains(&cell),
                None => {
                    rule.kind.shape == Shape::Outside && self.layout.before(&rule.cells) == place
                }
            })
        };
        match field(drawing, "lines") {
            Value::Array(lines) => lines.iter().all(|line| items(line).len() < 2 || is_rule(line)),
            _ => {
                !field(drawing, MARK).is_null()
                    && items(field(drawing, "cells"))
                        .iter()
                        .all(|name| place(name).is_some_and(is_on_rule))
            }
        }
    }
}

/// Those of a list. Anything else is taken for a list of one.
pub(super) fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

/// A rule's drawings, each with its key. Sizes are in cells.
fn drawn(rule: &Rule, layout: &Layout) -> Vec<(&'static str, Value)> {
    let names = Vec::from_iter(rule.cells.iter().map(|&cell| layout.name(cell)));
    let line = |colour, width: f64| {
        ("line", json!({ "lines": [names], "outlineC": colour, "width": width }))
    };
    let shape = |key, name: &String, [inside, outline]: [&str; 2], size: f64| {
        (
            key,
            json!({ "cells": [name], "baseC": inside, "outlineC": outline, "fontC": "#000000", "width": size, "height": size }),
        )
    };
    let Drawing::Added(look) = rule.kind.drawing else { return Vec::new() };
    match (look, &names[..]) {
        (Look::Line(colour, _), _) => vec![line(colour, 0.25)],
        (Look::Bulb(colour, _), [first, ..]) => {
            vec![line(colour, 0.25), shape("circle", first, [colour; 2], 0.75)]
        }
        (Look::Ends(colour, _), [first, .., last]) => {
            let ring = |name| shape("circle", name, ["#FFFFFF", colour], 0.85);
            vec![line(colour, 0.1), ring(first), ring(last)]
        }
        // Digits must show through.
        (Look::Shade(colour, _), _) => {
            let colour = format!("{colour}80");
            names.iter().map(|name| shape("rectangle", name, [&colour; 2], 1.0)).collect()
        }
        (Look::Outside(Some(key)), _) if rule.value.is_some() => {
            let name = name_of(layout.before(&rule.cells));
            let (key, mut clue) = shape(key, &name, ["#FFFFFF", "#000000"], 0.8);
            clue["value"] = rule.value.unwrap_or_default().to_string().into();
            vec![(key, clue)]
        }
        _ => Vec::new(),
    }
}
