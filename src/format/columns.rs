//! The names of a record's fields, and what each of them holds.

use std::ops::Range;

use super::encoding::plain;
use super::field::Field;
use crate::variant::read::Stated;

/// One column with a board, or 81 with a cell each.
pub(super) type Span = Range<usize>;

/// The columns of a table, or the keys of a JSON object.
#[derive(Debug, PartialEq, Eq)]
pub struct Columns {
    pub(super) names: Vec<String>,
    pub(super) puzzle: Span,
    pub(super) solution: Option<Span>,
    /// Those whose names may stand for a rule.
    pub(super) rules: Vec<usize>,
    /// The names come from JSON.
    pub(super) are_keys: bool,
    /// The puzzle column was chosen for no better reason than that it held a full grid.
    pub(super) is_guess: bool,
}

pub(super) fn is_named(name: &str, wanted: &str) -> bool {
    plain(name).trim().trim_matches('"').to_lowercase() == wanted.trim().to_lowercase()
}

/// The column that the user means by a name, or by a number from 1 to `count`.
pub(super) fn chosen_among(names: &[String], count: usize, chosen: &str) -> Option<usize> {
    let number = chosen.parse::<usize>().ok().filter(|n| (1..=count).contains(n));
    names.iter().position(|name| is_named(name, chosen)).or(number.map(|number| number - 1))
}

impl Columns {
    /// In their order. Columns that the file left unnamed are `puzzle`, `solution` or `column3`.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Whether one of them is for solutions.
    pub fn has_solutions(&self) -> bool {
        self.solution.is_some()
    }

    /// Whether a puzzle takes a column for each of its cells.
    pub fn has_cell_columns(&self) -> bool {
        self.puzzle.len() > 1
    }

    /// The index of the column with this name, in either case, or this number from 1.
    pub fn find(&self, column: &str) -> Option<usize> {
        chosen_among(&self.names, self.names.len(), column)
    }

    /// The rules that a row states beside its puzzle.
    pub(super) fn stated_in(&self, row: &[Field]) -> Stated {
        let mut stated = Stated::default();
        let all = self.names.iter().zip(row).enumerate();
        for (index, (name, field)) in all.filter(|(index, _)| !self.puzzle.contains(index)) {
            if let Some(value) = field.value(self.rules.contains(&index)) {
                stated.add(name, &value);
            }
        }
        stated
    }
}
