//! XY- and XYZ-wings: a pivot that sees two pincers, xz and yz.

use super::Take;
use crate::board::{Cell, CellSet};
use crate::logic::position::{Position, Scan};
use crate::logic::{Pattern, Step, Technique};

impl Scan<'_> {
    /// The pivot has two candidates, xy, or three, xyz.
    pub(in crate::logic) fn wing(&self, technique: Technique, take: impl Take) -> Option<Step> {
        let (position, pivot_size) =
            (self.position, if technique == Technique::XyWing { 2 } else { 3 });
        let pairs = position.cells_with(2);
        position.cells_with(pivot_size).find_map(|pivot| {
            let mut pincers =
                pairs & CellSet::seeing(pivot) & position.holding(position.digits(pivot));
            if !self.touches(pincers | pivot.into()) {
                return None;
            }
            while let Some(first) = pincers.next() {
                let with = |second| take(wing(position, technique, [pivot, first, second])?);
                if let Some(step) = pincers.into_iter().find_map(with) {
                    return Some(step);
                }
            }
            None
        })
    }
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
