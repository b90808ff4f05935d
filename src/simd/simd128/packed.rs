//! Nine boxes in one vector, so that a board stays in nine registers. As a [`Pair`] it would take
//! eighteen, and most processors have sixteen.
//!
//! ```text
//! bits of a band's lane   31 30 | 29  28 … 20 | 19  18 … 10 |  9   8 … 0
//!                          0  0 |  0   box 2  |  0   box 1  |  0   box 0
//! ```
//!
//! The bit above each box catches what a sum or a difference carries.

use std::arch::wasm32::*;
use std::ops::{BitAnd, BitOr};

use super::pair::Pair;
use super::{Vector, table};
use crate::simd::lanes::EXPANSIONS;
use crate::simd::several::Several;
use crate::simd::{Boxes, Word};

#[derive(Clone, Copy)]
pub(super) struct Packed(v128);

impl BitAnd for Packed {
    type Output = Self;
    binary! { bitand = v128_and; }
}

impl BitOr for Packed {
    type Output = Self;
    binary! { bitor = v128_or; }
}

impl Packed {
    /// Each box less one, with its tenth bit set unless it was empty.
    #[inline(always)]
    fn less_one(self) -> Self {
        self.plus(Self::each(0x1ff))
    }

    /// All nine digits in each box that is empty.
    #[inline(always)]
    fn empty(self) -> Self {
        let borrows = Self::each(0x200).without(self.less_one()).0;
        Self(u32x4_sub(borrows, u32x4_shr(borrows, 9)))
    }
}

impl Word for Packed {
    binary! {
        plus = u32x4_add;
        // Sums run over into the next box. Still, nine cells with all digits among them sum to 511
        // in each box only if none repeats, since their excess cannot reach 2³².
        accumulate = u32x4_add;
        without = v128_andnot;
    }

    #[inline(always)]
    fn constant(value: u16) -> Self {
        Self::each(value)
    }

    #[inline(always)]
    fn lesser(self, other: Self) -> Self {
        Self(u32x4_shr((self.less_one() & other.less_one() & Self::each(0x200)).0, 9))
    }

    #[inline(always)]
    fn single(self) -> Self {
        self & (self & self.less_one()).empty()
    }

    #[inline(always)]
    fn narrow(self, allowed: Self, shared: Self) -> Self {
        let hidden = self.without(shared);
        self & allowed & hidden.empty() | hidden
    }
}

impl Boxes for Packed {
    type Words = Pair;

    #[inline(always)]
    fn unpacked(self) -> Pair {
        let field = |shift, place: u32| v128_and(shift, u32x4_splat(0x1ff << place));
        let first_two = v128_or(field(self.0, 0), field(u32x4_shl(self.0, 6), 16));
        let third = u32x4_shr(self.0, 20);
        Several([
            Vector(u32x4_shuffle::<0, 4, 1, 5>(first_two, third)),
            Vector(u32x4_shuffle::<2, 6, 3, 7>(first_two, third)),
        ])
    }

    #[inline(always)]
    fn new([first, second, third, _]: [[u16; 4]; 4]) -> Self {
        let band = |[a, b, c, _]: [u16; 4]| u32::from(a) | u32::from(b) << 10 | u32::from(c) << 20;
        Self(u32x4(band(first), band(second), band(third), 0))
    }

    #[inline(always)]
    fn bands(self) -> [[u16; 4]; 4] {
        self.unpacked().bands()
    }

    #[inline(always)]
    fn across<const STEPS: usize>(self) -> Self {
        let bits = 10 * STEPS as u32;
        Self(v128_or(u32x4_shr(self.0, bits), u32x4_shl(self.0, 30 - bits))) & Self::each(0x1ff)
    }

    #[inline(always)]
    fn down<const STEPS: usize>(self) -> Self {
        Self(match STEPS {
            1 => u32x4_shuffle::<1, 2, 0, 3>(self.0, self.0),
            _ => u32x4_shuffle::<2, 0, 1, 3>(self.0, self.0),
        })
    }

    #[inline(always)]
    fn from_digits(digits: &[u8; 81]) -> [Self; 9] {
        let mut cells = [Self::each(0); 9];
        for (line, cells) in cells.as_chunks_mut::<3>().0.iter_mut().enumerate() {
            for stack in 0..3 {
                // A triad's digits in each band's lane, and a byte more; or for the last, one before.
                let is_last = line == 2 && stack == 2;
                let triad = |band: usize| {
                    let start = 27 * band + 9 * line + 3 * stack - usize::from(is_last);
                    u32::from_le_bytes([0, 1, 2, 3].map(|byte| digits[start + byte]))
                };
                let triads = u32x4(triad(0), triad(1), triad(2), u32::MAX);
                let [low, high] = EXPANSIONS.map(|bytes| u8x16_swizzle(table(bytes), triads));
                for (shift, cell) in (u32::from(is_last)..).map(|byte| 8 * byte).zip(&mut *cells) {
                    let byte = |bytes| v128_and(u32x4_shr(bytes, shift), u32x4_splat(0xff));
                    let word = v128_or(byte(low), u32x4_shl(byte(high), 8));
                    *cell = *cell | Self(u32x4_shl(word, 10 * stack as u32));
                }
            }
        }
        cells
    }

    #[inline(always)]
    fn digits(cells: &[Self; 9]) -> [u8; 81] {
        let mut triads = [[[0; 3]; 3]; 3];
        for (line, cells) in cells.as_chunks::<3>().0.iter().enumerate() {
            for stack in 0..3 {
                // A fixed cell less one has a bit for each lesser digit.
                let byte = |place: usize| {
                    let lesser = u32x4_shr(cells[place].less_one().0, 10 * stack as u32);
                    u32x4_shl(v128_and(lesser, u32x4_splat(0xff)), 8 * place as u32)
                };
                let bytes = v128_or(v128_or(byte(0), byte(1)), byte(2));
                let digits = u8x16_add(u8x16_popcnt(bytes), u8x16_splat(1));
                triads[0][line][stack] = u32x4_extract_lane::<0>(digits);
                triads[1][line][stack] = u32x4_extract_lane::<1>(digits);
                triads[2][line][stack] = u32x4_extract_lane::<2>(digits);
            }
        }
        // Each triad's fourth byte is written over by the next.
        let mut digits = [0; 82];
        for (index, triad) in triads.as_flattened().as_flattened().iter().enumerate() {
            digits[3 * index..][..4].copy_from_slice(&triad.to_le_bytes());
        }
        let [digits @ .., _] = digits;
        digits
    }

    #[inline(always)]
    fn equals(self, other: Self) -> bool {
        !v128_any_true(v128_xor(self.0, other.0))
    }
}
