//! One round of the search: the kernel's passes over every lane, and what they leave.

use crate::simd::{LaneMask, Lanes};

mod kernel {
    use std::ops::IndexMut;

    use crate::simd::{Step, Word};

    include!(concat!(env!("OUT_DIR"), "/kernel.rs"));
}

/// Sweeps in a round. Fewer spend more on moving boards; more leave finished lanes waiting.
const SWEEPS: usize = 2;

/// What a round found in each lane. A lane in none of the masks is still making progress.
pub(super) struct Outcome<V> {
    pub(super) dead: LaneMask,
    pub(super) solved: LaneMask,
    /// The last pass changed nothing. That is not always a fixed point, but a guess is sound at
    /// any time, and waiting for proof costs more than the guesses that it would save.
    pub(super) stalled: LaneMask,
    keys: V,
}

impl<V: Lanes> Outcome<V> {
    /// The cell to guess in, for a lane that is neither dead nor solved.
    #[inline(always)]
    pub(super) fn guess_cell(&self, lane: usize) -> usize {
        80 - usize::from(self.keys.groups().as_flattened()[lane] & 0xff)
    }
}

#[inline(always)]
pub(super) fn run<V: Lanes>(cells: &mut [V; 81]) -> Outcome<V> {
    let (none, all) = (V::splat(0), V::splat(0x1ff));
    let mut alive = LaneMask::MAX;
    let mut before = none;
    for sweep in 1..=SWEEPS {
        for band in cells.as_chunks_mut().0 {
            alive &= V::apply(kernel::Band, band).equal(all);
        }
        if sweep == SWEEPS {
            before = V::apply(kernel::Total, cells);
        }
        for first in [0, 3, 6] {
            if let Some(stack) = cells[first..].first_chunk_mut() {
                alive &= V::apply(kernel::Stack, stack).equal(all);
            }
        }
    }
    alive &= !V::apply(kernel::Least, cells).equal(none);
    let unchanged = V::apply(kernel::Total, cells).equal(before);

    let keys = V::apply(kernel::Choose, cells);
    // With no open cell, all ranks are zero and the first cell wins.
    let full = alive & keys.equal(V::splat(80));
    // The passes may have fixed the last cells without seeing that two of them clash.
    let solved = if full == 0 { 0 } else { full & V::apply(kernel::Covered, cells).equal(all) };
    let open = alive & !full;
    Outcome { dead: !(open | solved), solved, stalled: open & unchanged, keys }
}
