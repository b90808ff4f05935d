//! A puzzle in full: its board, its rules, and the document that it was read from.

use std::collections::BTreeSet;
use std::fmt;

use serde_json::{Map, Value};

use super::cells::{Cell, Digits};
use super::layout::Layout;
use super::rules::Rule;
use super::{Geometry, Grid};
use crate::board::Candidates;
use crate::logic::words::all;

/// The keys of f-puzzles' JSON, with their values.
pub(super) type Document = Map<String, Value>;

/// Those that state its board and its givens.
pub(super) const BOARD_KEYS: [&str; 3] = ["size", "shape", "grid"];

/// A board of any size, with its regions, its givens and its rules.
#[derive(Clone)]
pub(crate) struct Definition {
    pub(super) layout: Layout,
    /// The digits that each cell may hold: one, if it is given.
    pub(super) start: Vec<Digits>,
    pub(super) rules: Vec<Rule>,
    /// With its title, its drawings and all else that is no rule. It has the `BOARD_KEYS` only if
    /// it was read with them.
    pub(super) document: Document,
}

impl Definition {
    pub(super) fn plain(layout: Layout, start: Vec<Digits>) -> Self {
        Self { layout, start, rules: Vec::new(), document: Document::new() }
    }

    pub(super) fn empty(layout: Layout) -> Self {
        let start = vec![layout.digits(); layout.regions.len()];
        Self::plain(layout, start)
    }

    /// How many digits it has.
    pub(crate) fn size(&self) -> usize {
        self.layout.size
    }

    pub(crate) fn geometry(&self) -> &Geometry {
        &self.layout.geometry
    }

    /// The digits that are given.
    pub(crate) fn givens(&self) -> Grid {
        Grid::of(&self.start, self.geometry())
    }

    /// Its title, if it has one.
    pub(crate) fn title(&self) -> Option<&str> {
        self.document.get("title")?.as_str()
    }

    /// Its setter, if it names one.
    pub(crate) fn author(&self) -> Option<&str> {
        self.document.get("author")?.as_str()
    }

    /// Whether it is a square or a samurai with the usual boxes, and has no more rules.
    pub(crate) fn is_plain(&self) -> bool {
        self.rules.is_empty() && self.is_told_by_cells() && self.layout.is_boxed()
    }

    /// Whether it is plain and 9×9.
    pub(super) fn is_classic(&self) -> bool {
        *self.geometry() == Geometry::square(9) && self.is_plain()
    }

    /// The height and the width of its regions, if they are boxes.
    pub(crate) fn box_shape(&self) -> Option<[usize; 2]> {
        self.layout.box_shape()
    }

    /// Such as "a 6×6 puzzle with killer cages and arrows".
    pub(crate) fn description(&self) -> String {
        let (layout, name) = (&self.layout, self.geometry().name());
        let mut parts = Vec::from_iter(self.geometry().unusual_digits());
        if self.geometry().overlaps() && name != "samurai" {
            parts.push(format!("{} grids", self.geometry().corners().len()));
        }
        parts.extend((!layout.is_boxed()).then(|| match layout.box_shape() {
            Some([high, wide]) => format!("{high}×{wide} boxes"),
            None if layout.areas().is_empty() => "no boxes".to_owned(),
            None => "jigsaw regions".to_owned(),
        }));
        for Rule { kind, .. } in &self.rules {
            parts.extend(parts.iter().all(|own| own != kind.name).then(|| kind.name.to_owned()));
        }
        let is_vowel = ["8×", "11×", "18×"].iter().any(|start| name.starts_with(start));
        let board = format!("{} {name} puzzle", if is_vowel { "an" } else { "a" });
        if parts.is_empty() { board } else { format!("{board} with {}", all(parts)) }
    }

    /// What its document has for a cell.
    pub(super) fn written_cell(&self, cell: Cell) -> &Value {
        let [row, column] = self.layout.place(cell).map(isize::cast_unsigned);
        self.document.get("grid").map_or(&Value::Null, |grid| &grid[row][column])
    }

    /// Its regions and its givens alone.
    #[cfg(feature = "svg")]
    pub(crate) fn without_rules(&self) -> Self {
        Self::plain(self.layout.clone(), self.start.clone())
    }

    /// Whether a cell that is not given may hold only some digits.
    pub(crate) fn has_given_marks(&self) -> bool {
        self.start.iter().any(|&digits| !digits.is_power_of_two() && digits != self.layout.digits())
    }

    /// A text that is equal for the same givens, regions and rules, whatever their titles or drawings.
    pub(crate) fn fingerprint(&self) -> String {
        let (geometry, rules) = (self.geometry(), fingerprint(&self.rules));
        format!(
            "{geometry}{:?}{:?}{:?}{rules}",
            geometry.corners(),
            self.start,
            self.layout.regions
        )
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
