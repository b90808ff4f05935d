//! A puzzle in full: its board, its rules, and the document that it was read from.

use std::collections::BTreeSet;
use std::fmt;

use serde_json::{Map, Value};

use super::Grid;
use super::cells::Digits;
use super::layout::Layout;
use super::rules::Rule;
use crate::board::Candidates;
use crate::logic::words::all;

/// The keys of f-puzzles' JSON, with their values.
pub(super) type Document = Map<String, Value>;

/// A board of any size, with its regions, its givens and its rules.
#[derive(Clone)]
pub(crate) struct Definition {
    pub(super) layout: Layout,
    /// The digits that each cell may hold: one, if it is given.
    pub(super) start: Vec<Digits>,
    pub(super) rules: Vec<Rule>,
    /// With its title, its drawings and all else that is no rule. It has `size` and `grid` only if
    /// it was read with them.
    pub(super) document: Document,
}

impl Definition {
    pub(super) fn plain(layout: Layout, start: Vec<Digits>) -> Self {
        Self { layout, start, rules: Vec::new(), document: Document::new() }
    }

    /// The length of a side, from 4 to 16.
    pub(crate) fn size(&self) -> usize {
        self.layout.size
    }

    /// The digits that are given.
    pub(crate) fn givens(&self) -> Grid {
        Grid::of(&self.start)
    }

    /// Its title, if it has one.
    pub(crate) fn title(&self) -> Option<&str> {
        self.document.get("title")?.as_str()
    }

    /// Its setter, if it names one.
    pub(crate) fn author(&self) -> Option<&str> {
        self.document.get("author")?.as_str()
    }

    /// Whether it has the usual boxes, and no more rules.
    pub(crate) fn is_plain(&self) -> bool {
        self.rules.is_empty() && self.box_shape().is_some()
    }

    /// The height and the width of its regions, if they are the usual boxes.
    pub(crate) fn box_shape(&self) -> Option<[usize; 2]> {
        let height = Layout::box_height(self.size());
        self.layout.is_boxed().then_some([height, self.size() / height])
    }

    /// Such as "a 6×6 puzzle with killer cages and arrows".
    pub(crate) fn description(&self) -> String {
        let mut names = Vec::from_iter((!self.layout.is_boxed()).then_some("jigsaw regions"));
        for rule in &self.rules {
            names.extend((!names.contains(&rule.kind.name)).then_some(rule.kind.name));
        }
        let size = self.size();
        let board =
            format!("{} {size}×{size} puzzle", if matches!(size, 8 | 11) { "an" } else { "a" });
        if names.is_empty() { board } else { format!("{board} with {}", all(names)) }
    }

    /// Its regions and its givens alone.
    #[cfg(feature = "book")]
    pub(crate) fn without_rules(&self) -> Self {
        Self::plain(self.layout.clone(), self.start.clone())
    }

    /// Whether a cell that is not given may hold only some digits.
    pub(crate) fn has_given_marks(&self) -> bool {
        self.start.iter().any(|&digits| !digits.is_power_of_two() && digits != self.layout.digits())
    }

    /// A text that is equal for the same givens, regions and rules, whatever their titles or drawings.
    pub(crate) fn fingerprint(&self) -> String {
        format!("{:?}{:?}{}", self.start, self.layout.regions, fingerprint(&self.rules))
    }
}

fn fingerprint(rules: &[Rule]) -> String {
    let rule = |own: &Rule| match &own.custom {
        None => format!("{}{:?}{:?}{:?}", own.kind.key, own.cells, own.others, own.value),
        Some(custom) => {
            let inner = custom.statement.groups().iter().map(|rules| fingerprint(rules));
            format!("{}{:?}{}{}", own.kind.key, own.cells, custom.digest, String::from_iter(inner))
        }
    };
    format!("{{{}}}", Vec::from_iter(BTreeSet::from_iter(rules.iter().map(rule))).join(" "))
}

impl From<Candidates> for Definition {
    fn from(candidates: Candidates) -> Self {
        Self::plain(Layout::boxed(9), candidates.bits().to_vec())
    }
}

impl fmt::Debug for Definition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Puzzle({}: {})", self.description(), self.givens())
    }
}
