//! What a book needs to know of a puzzle, to find and to draw a step that shows its rules.

use crate::variant::Definition;
use crate::variant::cells::{Cell, only};
use crate::variant::rules::Shape;

impl Definition {
    /// Whether it has rules, regions or further grids, which a usual board lacks.
    pub(crate) fn asks_more(&self) -> bool {
        !self.rules.is_empty() || self.box_shape().is_none() || self.geometry().overlaps()
    }

    /// For each grid, the cells of its rows, its columns and its boxes.
    pub(crate) fn usual_units(&self) -> Vec<Vec<Vec<usize>>> {
        let layout = &self.layout;
        let count =
            layout.box_shape().map_or(layout.line_families().flatten().count(), |_| usize::MAX);
        let within = |grid: Vec<Cell>| {
            let units = layout.units().take(count);
            let own = units.filter(|unit| unit.iter().all(|cell| grid.contains(cell)));
            own.map(|unit| unit.into_iter().map(usize::from).collect()).collect()
        };
        let grids = layout.line_families().take(layout.geometry.corners().len());
        grids.map(|rows| within(rows.concat())).collect()
    }

    /// The rules that are not for the whole board, each as its index and its cells.
    pub(crate) fn clues(&self) -> Vec<(usize, Vec<usize>)> {
        let all = self.rules.iter().enumerate();
        let clues = all.filter(|own| !matches!(own.1.kind.shape, Shape::Switch | Shape::Negative));
        clues
            .map(|(index, rule)| {
                (index, rule.named(&self.layout).iter().map(usize::from).collect())
            })
            .collect()
    }

    /// Its board with one rule, some cells with their digits, and one cell without a digit.
    pub(crate) fn clue_alone(
        &self,
        index: usize,
        known: impl Iterator<Item = (usize, u8)>,
        (cell, barred): (usize, u8),
    ) -> Self {
        let mut own = self.with_only(&[]);
        known.for_each(|(at, digit)| own.start[at] = only(digit.into()));
        own.start[cell] &= !only(barred.into());
        own.rules.push(self.rules[index].clone());
        own
    }

    /// Without the shade of its word, which would be taken for that of the step.
    pub(crate) fn without_word(&self) -> Self {
        let mut own = self.clone();
        own.document.retain(|key, _| key != "grid" || self.word().is_none());
        own
    }
}
