//! The ways to move a board that has rules, and what becomes of a rule.

use super::{Drawing, Figure, Kind, Look, Number, Rule, Shape, cages};
use crate::variant::cells::Cell;
use crate::variant::geometry::Place;
use crate::variant::layout::Layout;

/// What becomes of the digits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::variant) enum Renaming {
    None,
    /// The least and the greatest change places, and so on inwards.
    Mirror,
    Any,
}

/// A turn or a reflection of a whole board, with a renaming of its digits.
#[derive(Clone, Copy)]
pub(in crate::variant) struct Motion<'a> {
    pub(in crate::variant) layout: &'a Layout,
    pub(in crate::variant) renaming: Renaming,
    /// Whether it reverses the order of the rows, and that of the columns.
    pub(super) flips: [bool; 2],
    /// Whether it then exchanges rows for columns.
    pub(super) transposes: bool,
}

impl<'a> Motion<'a> {
    /// Those that keep the board's shape, and that of its boxes.
    pub(in crate::variant) fn all(layout: &'a Layout, renamings: &[Renaming]) -> Vec<Self> {
        let geometry = &layout.geometry;
        let is_square = geometry.rows() == geometry.columns()
            && layout.box_shape().is_none_or(|[high, wide]| high == wide);
        let [down, right] = geometry.grid_sides().map(|side| side as isize - 1);
        let keeps_grids = |own: &Self| {
            geometry.corners().iter().all(|&[top, left]| {
                let [a, b] = [[top, left], [top + down, left + right]].map(|at| own.place(at));
                geometry.corners().contains(&[a[0].min(b[0]), a[1].min(b[1])])
            })
        };
        let with = |&renaming| {
            (0..if is_square { 8 } else { 4 }).map(move |bits| {
                let flips = [bits & 1 != 0, bits & 2 != 0];
                Self { layout, renaming, flips, transposes: bits & 4 != 0 }
            })
        };
        renamings.iter().flat_map(with).filter(keeps_grids).collect()
    }

    pub(in crate::variant) fn place(&self, [row, column]: Place) -> Place {
        let geometry = &self.layout.geometry;
        let row = if self.flips[0] { geometry.rows() as isize - 1 - row } else { row };
        let column = if self.flips[1] { geometry.columns() as isize - 1 - column } else { column };
        if self.transposes { [column, row] } else { [row, column] }
    }

    pub(in crate::variant) fn cell(&self, cell: Cell) -> Cell {
        self.layout.cell(self.place(self.layout.place(cell))).unwrap_or(cell)
    }

    pub(super) fn moves_cells(&self) -> bool {
        self.transposes || self.flips != [false; 2]
    }

    /// What a digit and its mirror image add up to.
    pub(super) fn pair_sum(&self) -> usize {
        self.layout.geometry.least() + self.layout.geometry.greatest()
    }

    /// For a rule that allows no renaming but the mirror, which has this effect.
    pub(super) fn mirrored(
        &self,
        rule: Rule,
        mirror: impl Fn(Rule) -> Option<Rule>,
    ) -> Option<Rule> {
        match self.renaming {
            Renaming::None => Some(rule),
            Renaming::Mirror => mirror(rule),
            Renaming::Any => None,
        }
    }
}

/// For a rule that only tells equal digits from different ones.
pub(super) fn with_any_digits(rule: Rule, _: &Motion<'_>) -> Option<Rule> {
    Some(rule)
}

/// For one that holds for the mirrored digits too.
pub(super) fn with_mirror(rule: Rule, motion: &Motion<'_>) -> Option<Rule> {
    motion.mirrored(rule, Some)
}

pub(super) fn with_same_digits(rule: Rule, motion: &Motion<'_>) -> Option<Rule> {
    motion.mirrored(rule, |_| None)
}

/// For one whose digits rise or fall from cell to cell.
pub(super) fn turning_round(rule: Rule, motion: &Motion<'_>) -> Option<Rule> {
    motion.mirrored(rule, |mut rule| {
        rule.cells.reverse();
        (!rule.is_loop()).then_some(rule)
    })
}

/// For one whose value, if it has one, is the sum of its cells.
pub(super) fn with_total(rule: Rule, motion: &Motion<'_>) -> Option<Rule> {
    let Some(total) = rule.value else { return Some(rule) };
    motion.mirrored(rule, |rule| {
        // A sum of 0 would be read as none.
        let rest = (rule.cells.len() * motion.pair_sum()).checked_sub(total).filter(|&own| own > 0);
        Some(rule.with_value(Some(rest?)))
    })
}

impl Rule {
    /// The rule that says the same of the moved board, if there is one. A general rule's own
    /// statement is not moved.
    pub(in crate::variant) fn moved(&self, motion: &Motion<'_>) -> Option<Self> {
        let mut rule = self.clone();
        rule.cells.iter_mut().for_each(|cell| *cell = motion.cell(*cell));
        if self.kind.shape != Shape::Corner {
            rule.others.iter_mut().for_each(|cell| *cell = motion.cell(*cell));
        }
        let mut rule = (self.kind.moved)(rule, motion)?;
        rule.sort_cells();
        if matches!(rule.kind.number, Number::Or(_)) {
            rule.value.take_if(|value| *value == self.kind.default_on(motion.layout));
        }
        Some(rule)
    }

    pub(super) fn with_kind(self, kind: &'static Kind) -> Self {
        Self { kind, ..self }
    }

    /// Of all the orders that mean the same, it takes the first, so that equal rules are spelt alike.
    fn sort_cells(&mut self) {
        let (Drawing::Known(look) | Drawing::Added(look)) = self.kind.drawing;
        match self.kind.shape {
            _ if matches!(look, Look::Bulb(..) | Look::Figure(Figure::Sign, ..)) => {}
            Shape::Arrow | Shape::Outside | Shape::General(_) => {}
            shape if shape == Shape::Line || self.is(&cages::LUNCHBOX) => {
                // A sequence around a loop means something else backwards.
                if !self.is_loop() && self.cells.iter().rev().lt(&self.cells) {
                    self.cells.reverse();
                }
            }
            _ if self.is(&cages::CLONE) => {
                let sorted = |own: &[Cell], other: &[Cell]| {
                    let mut pairs = Vec::from_iter(own.iter().copied().zip(other.iter().copied()));
                    pairs.sort_unstable();
                    pairs
                };
                let pairs =
                    sorted(&self.cells, &self.others).min(sorted(&self.others, &self.cells));
                (self.cells, self.others) = pairs.into_iter().unzip();
            }
            shape => {
                self.cells.sort_unstable();
                self.others.sort_unstable();
                if shape == Shape::Copy && self.others < self.cells {
                    std::mem::swap(&mut self.cells, &mut self.others);
                }
            }
        }
    }
}
