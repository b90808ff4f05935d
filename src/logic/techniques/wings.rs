//! XY- and XYZ-wings: a pivot that sees two pincers, xz and yz.

use crate::board::{Cell, CellSet};
use crate::logic::position::{Changes, Position};
use crate::logic::{Pattern, Step, Technique};

/// The pivot has two candidates, xy, or three, xyz.
pub(in crate::logic) fn find(
    position: &Position,
    changes: &Changes,
    technique: Technique,
    pivot_size: usize,
) -> Option<Step> {
    let pairs = position.cells_with(2);
    position.cells_with(pivot_size).find_map(|pivot| {
        let mut pincers = pairs & CellSet::seeing(pivot) & position.holding(position.digits(pivot));
        if !changes.touch(pincers | pivot.into()) {
            return None;
        }
        while let Some(first) = pincers.next() {
            if let Some(step) = pincers
                .into_iter()
                .find_map(|second| wing(position, technique, [pivot, first, second]))
            {
                return Some(step);
            }
        }
        None
    })
}

fn wing(position: &Position, technique: Technique, cells: [Cell; 3]) -> Option<Step> {
    let [pivot, first, second] = cells.map(|cell| position.digits(cell));
    let common = (first & second).only()?;
    if pivot | common.into() != first | second {
        return None;
    }
    let holders = cells.into_iter().filter(|&cell| position.digits(cell).contains(common));
    let lost = position.candidates(CellSet::seeing_all(holders), common.into());
    let [pivot, pincers @ ..] = cells.map(|cell| (cell, position.digits(cell)));
    Step::new(technique, Pattern::Wing { pivot, pincers, digit: common }).eliminating(lost)
}
