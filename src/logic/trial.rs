//! Trial and error with singles: quick measures of a puzzle, which need no steps.

use super::Rating;
use super::chaining::forcing::contradicted;
use super::ladder::Ladder;
use super::position::Position;
use crate::board::cover::{Claim, GROUPS};
use crate::board::{Candidate, CellSet, Grid};
use crate::budget::{Meter, unlimited};

/// Up to hidden pairs. Without them, a hunt finds puzzles that are hard only for singles.
const SIMPLE: Rating = Rating::from_tenths(34);
/// Keeps a position with no refutation from counting for much more than one with a few.
const SMOOTHING: u64 = 4;

/// Puts a puzzle that trials cannot finish above nearly all that they can.
const UNFINISHED: u32 = 1 << 19;
/// One candidate in so many is assumed, which takes under a millisecond.
const SAMPLE: usize = 4;

/// Grows with a proper puzzle's rating, roughly, in a thousandth of the time at the top of the scale.
///
/// In each round, all candidates go from which singles lead to a contradiction. The worst round
/// counts: one with many candidates, few of those refuted, and few strong links to make chains of.
pub(crate) fn resistance(puzzle: &Grid) -> u32 {
    let (mut position, mut ladder, mut worst) = (Position::from_givens(puzzle), Ladder::NEW, 0);
    loop {
        position.place_singles();
        if position.empty_cells().is_empty() {
            return worst;
        }
        if let Some(step) =
            unlimited(|budget| ladder.next_step(&position, SIMPLE, &Meter::new(budget)))
        {
            position.apply(&step);
            continue;
        }
        let (lost, links) =
            (contradicted(&position), position.groups_of_two(0..GROUPS).len() as u64);
        worst = worst.max(
            ((position.candidate_count() << 16) / (lost.len() as u64 + SMOOTHING) / links.max(1))
                as u32,
        );
        if lost.is_empty() {
            return UNFINISHED + second_resistance(&position);
        }
        lost.into_iter().for_each(|placement| position.settle(Claim::new(placement.into(), false)));
    }
}

/// For a position in which trials refute nothing: how little they refute under an assumption too.
fn second_resistance(position: &Position) -> u32 {
    let (placements, mut refuted) = (position.placements(), 0);
    for &placement in placements.iter().step_by(SAMPLE) {
        let mut assumed = position.clone();
        assumed.settle(Claim::placed(placement.into()));
        assumed.place_singles();
        refuted += contradicted(&assumed).len() as u32;
    }
    // The hardest puzzles have next to none, and differ by their candidates.
    ((placements.len() as u32) << 22) / (refuted + 100)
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
