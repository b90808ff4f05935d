//! The givens and the clues of a puzzle, one by one, and the puzzle without some of them.

use serde_json::Value;

use super::cells::{Cell, CellSet};
use super::definition::Document;
use super::drawings;
use super::read::fpuzzles;
use super::rules::{Origin, Rule, Shape};
use super::{Definition, Error};
use crate::logic::words::all;

/// A given, a clue, or a rule for the whole board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Part {
    /// Its key in f-puzzles' JSON. That is `grid` for a given, and `parity` for that key of a cell.
    pub key: &'static str,
    /// Its place in that key's list from 0, or else the index of its cell.
    pub index: usize,
    /// Such as `r1c12`. A rule for the whole board has none.
    pub cells: Vec<String>,
    /// Such as "the killer cage of 13 at r1c4".
    pub text: String,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(super) set: CellSet,
}

impl Part {
    pub(super) fn origin(&self) -> Origin {
        (self.key, self.index)
    }

    pub(super) fn is_given(&self) -> bool {
        self.key == "grid"
    }
}

impl Definition {
    /// The givens in reading order, and then the rules.
    pub(super) fn parts(&self) -> Vec<Part> {
        let part = |(key, index), set: CellSet, text| {
            let cells = set.iter().map(|cell| self.layout.small_name(cell)).collect();
            Part { key, index, cells, text, set }
        };
        let givens = self.layout.cells().zip(&self.start);
        let givens = givens.filter(|own| *own.1 != self.layout.digits()).map(|(cell, &digits)| {
            let given = match digits.is_power_of_two() {
                true => self.layout.numerals().symbol(digits.ilog2() as usize + 1).to_string(),
                false => "marks".to_owned(),
            };
            let text = format!("the given {given} in {}", self.layout.small_name(cell));
            part(("grid", cell.into()), CellSet::of(&[cell]), text)
        });
        let clues = self.rules.chunk_by(|a, b| a.origin == b.origin).map(|rules| {
            let shown = rules.iter().filter(|rule| !rule.cells.is_empty());
            let cells = CellSet::union(shown.map(|rule| rule.named(&self.layout)));
            part(rules[0].origin, cells, self.called(&rules[0]))
        });
        givens.chain(clues).collect()
    }

    fn called(&self, rule: &Rule) -> String {
        let shown = if rule.kind.shape == Shape::Arrow { &rule.others } else { rule.shown() };
        let noun = rule.noun();
        match (rule.kind.shape, shown) {
            (_, []) if rule.kind.key.starts_with("diagonal") => rule.kind.reason.to_owned(),
            (_, []) => format!("the rule “{}”", rule.kind.name),
            (Shape::Dot | Shape::Numeral, _) => {
                format!(
                    "the {noun} at {}",
                    all(shown.iter().map(|&own| self.layout.small_name(own)))
                )
            }
            (Shape::Outside | Shape::Diagonal, &[first, ..]) => {
                format!("the {noun} beside {}", self.layout.small_name(first))
            }
            (_, &[first, ..]) => format!("the {noun} at {}", self.layout.small_name(first)),
        }
    }

    pub(super) fn rules_of(&self, part: &Part) -> impl Iterator<Item = &Rule> {
        self.rules.iter().filter(|rule| rule.origin == part.origin())
    }

    /// Those that a setter may drop: the givens, and the clues that say something. A cage without a
    /// sum stays for its shape.
    pub(super) fn droppable_parts(&self) -> Vec<Part> {
        let stays = |rule: &Rule| rule.cells.is_empty() || rule.lacks_value();
        self.parts().into_iter().filter(|part| !self.rules_of(part).any(stays)).collect()
    }

    /// Its board with these parts alone, and without its words and drawings.
    pub(super) fn with_only(&self, parts: &[&Part]) -> Self {
        let all = vec![self.layout.digits(); self.start.len()];
        let mut own = Self::plain(self.layout.clone(), all);
        for part in parts {
            if part.is_given() {
                own.start[part.index] = self.start[part.index];
            }
            own.rules.extend(self.rules_of(part).cloned());
        }
        own
    }

    /// Without these of its droppable parts. A cage keeps its shape, and loses its sum.
    pub(super) fn without(&self, parts: &[&Part]) -> Result<Self, Error> {
        let (mut document, mut parts) = (self.bare_document(), parts.to_vec());
        // A list's later clues go first, so that the others keep their places.
        parts.sort_by_key(|part| std::cmp::Reverse(part.index));
        for &Part { key, index, .. } in parts {
            let drop = |object: &mut Value, keys: &[&str]| {
                object.as_object_mut().into_iter().for_each(|own| {
                    own.retain(|key, _| !keys.contains(&key.as_str()));
                });
            };
            match key {
                "grid" => {
                    drop(
                        self.cell_in(&mut document, index),
                        &["value", "given", "givenPencilMarks"],
                    );
                }
                "parity" => drop(self.cell_in(&mut document, index), &[key]),
                "killercage" => drop(&mut document[key][index], &["value"]),
                _ => _ = document[key].as_array_mut().map(|clues| clues.remove(index)),
            }
        }
        let mut rest = fpuzzles::puzzle(document)?;
        // An editor may have drawn the line of a rule that is gone.
        let left = Vec::from_iter(rest.own_drawings().map(|own| own.1.clone()));
        drawings::retain(&mut rest.document, |own| !left.contains(own) || !self.shows_a_rule(own));
        Ok(rest)
    }

    pub(super) fn cell_in<'d>(&self, document: &'d mut Document, cell: usize) -> &'d mut Value {
        let [row, column] = self.layout.place(cell as Cell).map(isize::cast_unsigned);
        &mut document["grid"][row][column]
    }
}
