//! Drawings: those that show a rule which SudokuPad does not know, and a setter's own.

use serde_json::{Value, json};

use super::Definition;
use super::cells::{Cell, CellSet};
use super::definition::Document;
use super::prose::{self, GIVEN_MARKS, PROSE};
use super::read::fpuzzles::{field, is_empty};
use super::read::{clues, solution};
use super::rules::{Drawing, Kind, Shape};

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
        let board = self.board_sentences().into_iter().filter(|_| !self.geometry().is_usual());
        sentences.extend(board.map(|sentence| sentence.text()));
        for rule in &self.rules {
            // No drawing tells what a sum or a general rule demands, nor does any show a rule for the
            // whole board that SudokuPad lacks.
            let is_added = matches!(rule.kind.drawing, Drawing::Added(_));
            let mut is_new = rule.kind.shape == Shape::Sum
                || rule.custom.is_some()
                || (is_added && rule.kind.shape == Shape::Switch);
            for (key, mut drawing) in rule.drawings(&self.layout) {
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

    /// Its whole document, less the drawings and the sentences that a link has added. Those would be
    /// out of date once a rule is changed.
    pub(super) fn bare_document(&self) -> Document {
        let mut document = self.whole_document();
        let is_ours = |own: &Value| field(own, MARK).as_str().and_then(|key| Kind::of(key, false));
        retain(&mut document, |own| is_ours(own).is_none() || !self.shows_a_rule(own));
        if let Some(prose) = document.get_mut(PROSE) {
            *prose = self.setters_lines().join("\n").into();
        }
        document.retain(|_, value| !is_empty(value));
        document
    }

    /// Whether its setter has coloured a cell, or drawn something that shows none of its rules.
    pub fn has_own_drawings(&self) -> bool {
        let has_colours = self.own_colours().next().is_some() && self.word().is_none();
        has_colours || self.own_drawings().next().is_some()
    }

    /// The cells that spell a word: the start of a row of letters, if that is all that is coloured.
    pub(super) fn word(&self) -> Option<CellSet> {
        if !self.geometry().has_letters() {
            return None;
        }
        let coloured = Vec::from_iter(self.own_colours().map(|own| own.0));
        let mut rows = self.layout.line_families().take(self.geometry().corners().len()).flatten();
        (coloured.len() > 2 && rows.any(|row| row.starts_with(&coloured)))
            .then(|| CellSet::of(&coloured))
    }

    /// The cells that its setter has coloured, each with its colour or its list of them.
    pub(super) fn own_colours(&self) -> impl Iterator<Item = (Cell, &Value)> {
        let is_colour = |own: &&Value| {
            !is_empty(own) && !["#FFFFFF", "#ffffff"].iter().any(|white| *own == white)
        };
        self.layout.cells().filter_map(move |cell| {
            let keys = self.written_cell(cell);
            Some((cell, ["cArray", "c"].map(|key| field(keys, key)).into_iter().find(is_colour)?))
        })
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
    pub(super) fn shows_a_rule(&self, drawing: &Value) -> bool {
        let rules =
            || self.rules.iter().filter(|own| matches!(own.kind.drawing, Drawing::Added(_)));
        let place = |name: &Value| clues::place(name).ok();
        let is_rule = |line: &Value| {
            let line = || items(line).iter().map(place);
            rules().filter(|rule| rule.is_drawn_as_line()).any(|rule| {
                let own = || rule.shown().iter().map(|&cell| Some(self.layout.place(cell)));
                own().eq(line()) || own().rev().eq(line())
            })
        };
        let is_on_rule = |place: [isize; 2]| {
            rules().any(|rule| match self.layout.cell(place) {
                Some(cell) => {
                    rule.kind.shape != Shape::Outside
                        && (rule.cells.contains(&cell) || rule.others.contains(&cell))
                }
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

/// Keeps the drawings that pass a test.
pub(super) fn retain(document: &mut Document, test: impl Fn(&Value) -> bool) {
    for (_, drawings) in document.iter_mut().filter(|(key, _)| KEYS.contains(&key.as_str())) {
        drawings.as_array_mut().into_iter().for_each(|all| all.retain(&test));
    }
}

/// Those of a list. Anything else is taken for a list of one.
pub(super) fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}
