//! One round of the search: the kernel's passes over every lane, and what they leave.

use super::triads::{self, Guess};
use super::{chosen_cell, survey};
use crate::simd::{AT_REST, LaneMask, Lanes, Pass};

mod kernel {
    use std::ops::IndexMut;

    use crate::simd::{Counted, Pass};

    include!(concat!(env!("OUT_DIR"), "/kernel.rs"));
}

/// Sweeps in a round. Fewer spend more on moving boards; more leave finished lanes waiting.
const SWEEPS: usize = 3;

/// The sum of the cells of a solved board.
const SOLVED_TOTAL: u16 = 9 * 0x1ff;

/// What a round found in each lane. A lane in none of the masks is still making progress.
pub(super) struct Outcome {
    pub(super) dead: LaneMask,
    pub(super) solved: LaneMask,
    /// Every unit has all nine digits. Unless the round is counting, this may go unnoticed.
    pub(super) covered: LaneMask,
    /// The last pass changed nothing. That is not always a fixed point, but a guess is sound at
    /// any time, and waiting for proof costs more than the guesses that it would save.
    pub(super) stalled: LaneMask,
}

/// Returns what the results of all three have in common.
#[inline(always)]
fn bands<V: Lanes>(pass: impl Pass<27>, cells: &mut [V; 81]) -> V {
    let mut common = V::splat(u16::MAX);
    for band in cells.as_chunks_mut().0 {
        common = common & V::apply(pass, band);
    }
    common
}

#[inline(always)]
fn stacks<V: Lanes>(pass: impl Pass<75>, cells: &mut [V; 81]) -> V {
    let mut common = V::splat(u16::MAX);
    for first in [0, 3, 6] {
        if let Some(stack) = cells[first..].first_chunk_mut() {
            common = common & V::apply(pass, stack);
        }
    }
    common
}

/// On hard boards the first sweep fills triads. That in every sweep would save 4% of the rounds, and
/// cost a tenth more. The stacks of the later sweeps do less, to pay for it.
#[inline(always)]
pub(super) fn run<V: Lanes>(cells: &mut [V; 81], is_hard: bool, is_counting: bool) -> Outcome {
    let (none, all) = (V::splat(0), V::splat(0x1ff));
    let (mut alive, mut stalled) = (LaneMask::MAX, 0);
    if is_hard {
        alive = bands(kernel::FillBand, cells).equal(all);
        alive &= stacks(kernel::FillStack, cells).equal(all);
    }
    // The compiler must not unroll this: the code would outgrow the cache of decoded instructions.
    for sweeps_left in (0..std::hint::black_box(SWEEPS - usize::from(is_hard))).rev() {
        alive &= bands(kernel::Band, cells).equal(all);
        if is_hard || sweeps_left == 0 {
            let result = stacks(kernel::QuickStack, cells);
            alive &= (result & all).equal(all);
            stalled = result.equal(all | V::splat(AT_REST));
        } else {
            alive &= stacks(kernel::Stack, cells).equal(all);
        }
    }
    let total = V::apply(survey::Total, cells);
    alive &= !total.equal(none);

    // A row that has all nine digits sums to at least 511, and to no more only if none repeats.
    let full = alive & total.equal(V::splat(SOLVED_TOTAL));
    let covered = if full != 0 || is_counting {
        alive & V::apply(survey::Covered, cells).equal(all)
    } else {
        0
    };
    let solved = full & covered;
    Outcome { dead: !alive, solved, covered, stalled: alive & !solved & stalled }
}

/// What to guess, for every lane.
pub(super) struct Choices<V> {
    words: V,
    are_triads: bool,
}

/// Which two branches a board is to be split into.
pub(super) enum Choice {
    /// This cell has its lowest candidate, or another.
    Cell(usize),
    /// The digit lies in the triad, or elsewhere in its line.
    Triad(Guess),
}

impl<V: Lanes> Choices<V> {
    #[inline(always)]
    pub(super) fn new(cells: &mut [V; 81], are_triads: bool) -> Self {
        let words = if are_triads {
            V::apply(triads::Choose, cells)
        } else {
            V::apply(survey::Choose, cells)
        };
        Self { words, are_triads }
    }

    /// None for a lane in which nothing is open. The next round solves its board, or kills it.
    #[inline(always)]
    pub(super) fn of(&self, lane: usize) -> Option<Choice> {
        let word = self.words.octets().as_flattened()[lane];
        if self.are_triads {
            Guess::new(word).map(Choice::Triad)
        } else {
            chosen_cell(word).map(Choice::Cell)
        }
    }
}
