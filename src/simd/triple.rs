//! Three cells in one 64-bit number, for one board on the portable back end.

use std::ops::{BitAnd, BitOr};

use super::bands::Band;
use super::lanes::RANKS;
use super::{Ranked, Word};

const ONES: u64 = 0x0001_0001_0001;
const DIGITS: u64 = 0x1ff * ONES;

/// [`RANKS`] by the cell itself, for processors that cannot count bits.
static RANK_OF: [u8; 512] = {
    let (mut ranks, mut cell) = ([0; 512], 0_usize);
    while cell < 512 {
        ranks[cell] = RANKS[cell.count_ones() as usize];
        cell += 1;
    }
    ranks
};

/// Each cell has 16 bits, and those above its digits catch what a sum or a difference carries.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Triple(u64);

/// All nine digits in each cell that has any.
#[inline(always)]
fn filled(cells: u64) -> u64 {
    let carries = (cells + DIGITS) & ONES << 9;
    carries - (carries >> 9)
}

impl BitAnd for Triple {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Triple {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Word for Triple {
    #[inline(always)]
    fn constant(value: u16) -> Self {
        Self(u64::from(value) * ONES)
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        const TOPS: u64 = ONES << 15;
        Self(((self.0 & !TOPS) + (other.0 & !TOPS)) ^ ((self.0 ^ other.0) & TOPS))
    }

    #[inline(always)]
    fn accumulate(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[inline(always)]
    fn lesser(self, other: Self) -> Self {
        let is_greater = filled((self.0 + (DIGITS - other.0)) >> 9 & ONES);
        Self(self.0 ^ ((self.0 ^ other.0) & is_greater))
    }

    #[inline(always)]
    fn single(self) -> Self {
        // Adding 511 takes away 1, and borrows from no other cell.
        Self(self.0 & !filled(self.0 & (self.0 + DIGITS)))
    }

    #[inline(always)]
    fn narrow(self, allowed: Self, shared: Self) -> Self {
        Self(self.0 & allowed.0 & !(shared.0 & filled(self.0 & !shared.0)))
    }
}

impl Ranked for Triple {
    #[inline(always)]
    fn greater(self, other: Self) -> Self {
        let greater = |word: u64| (self.0 & word).max(other.0 & word);
        Self(greater(0xffff) | greater(0xffff << 16) | greater(0xffff << 32))
    }

    #[inline(always)]
    fn rank(self) -> Self {
        let rank = |shift: u32| u64::from(RANK_OF[(self.0 >> shift) as usize % 512]) << (shift + 8);
        Self(rank(0) | rank(16) | rank(32))
    }
}

impl Band for Triple {
    #[inline(always)]
    fn from_boxes([a, b, c, _]: [u16; 4]) -> Self {
        Self(u64::from(a) | u64::from(b) << 16 | u64::from(c) << 32)
    }

    #[inline(always)]
    fn boxes(self) -> [u16; 4] {
        [self.0 as u16, (self.0 >> 16) as u16, (self.0 >> 32) as u16, 0]
    }

    #[inline(always)]
    fn rotate<const STEPS: usize>(self) -> Self {
        Self((self.0 >> (16 * STEPS) | self.0 << (48 - 16 * STEPS)) & (0xffff * ONES))
    }
}
