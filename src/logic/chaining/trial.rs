//! Trial and error with singles: quick measures of a puzzle, which need no steps.

use super::screen::Screen;
use super::trace::{Rules, Tracer};
use crate::board::cover::Claim;
use crate::board::{Candidate, CellSet, Grid};
use crate::logic::position::Position;

/// What a puzzle that trials cannot finish has beyond any that they can.
const UNFINISHED: u32 = 1 << 14;

/// Grows with a proper puzzle's rating, roughly, in a thousandth of the time at the top of the scale.
///
/// In each round, all candidates go from which singles lead to a contradiction. Few rounds that
/// leave few candidates are easy; many candidates that outlast all rounds are hard.
pub(crate) fn resistance(puzzle: &Grid) -> u32 {
    let (mut position, mut sum) = (Position::from_givens(puzzle), 0);
    loop {
        position.place_singles();
        let left = position.candidate_count() as u32;
        if left == 0 {
            return sum;
        }
        let (mut lost, is_exact) = Screen::with(&position, |screen| {
            (screen.contradicted(Rules::DYNAMIC), screen.is_exact())
        });
        if !is_exact {
            let mut tracer = Tracer::new(&position, Rules::DYNAMIC);
            lost.retain(|&placement| tracer.assume(Claim::placed(placement.into())).is_some());
        }
        if lost.is_empty() {
            return UNFINISHED + left;
        }
        sum += left - lost.len() as u32;
        lost.into_iter().for_each(|placement| position.settle(Claim::new(placement.into(), false)));
    }
}

/// The fewest digits of the solution with which singles finish the puzzle; the first such, in order.
pub(crate) fn backdoor(puzzle: &Grid, solution: &Grid) -> Vec<Candidate> {
    fn extend(
        position: &Position,
        solution: &Grid,
        cells: CellSet,
        more: usize,
    ) -> Option<Vec<Candidate>> {
        if more == 0 {
            return position.empty_cells().is_empty().then(Vec::new);
        }
        let mut later = cells & position.empty_cells();
        while let Some(cell) = later.next() {
            let (key, mut next) =
                (Candidate { cell, digit: solution.get(cell)? }, position.clone());
            next.settle(Claim::placed(key.placement()));
            next.place_singles();
            if let Some(rest) = extend(&next, solution, later, more - 1) {
                return Some([key].into_iter().chain(rest).collect());
            }
        }
        None
    }
    let mut position = Position::from_givens(puzzle);
    position.place_singles();
    (0..81).find_map(|size| extend(&position, solution, CellSet::ALL, size)).unwrap_or_default()
}
