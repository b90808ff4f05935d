//! 256 bits in two vectors.

use std::arch::wasm32::*;

use super::Vector;
use crate::simd::several::Several;
use crate::simd::{Boxes, Lanes, Wide, Word};

impl Vector {
    binary! {
        // The second half of one and the first of the other, and so on.
        inner = u64x2_shuffle::<1, 2>;
        firsts = u64x2_shuffle::<0, 2>;
        seconds = u64x2_shuffle::<1, 3>;
    }

    /// Rotates the three boxes in each half.
    #[inline(always)]
    fn across<const STEPS: usize>(self) -> Self {
        Self(match STEPS {
            1 => u16x8_shuffle::<1, 2, 0, 3, 5, 6, 4, 7>(self.0, self.0),
            _ => u16x8_shuffle::<2, 0, 1, 3, 6, 4, 5, 7>(self.0, self.0),
        })
    }
}

/// As boxes: the first two bands; and the third, with zeros.
pub(super) type Pair = Several<Vector, 2>;

impl Boxes for Pair {
    type Words = Self;

    #[inline(always)]
    fn unpacked(self) -> Self {
        self
    }

    #[inline(always)]
    fn new(bands: [[u16; 4]; 4]) -> Self {
        let octets = bands.as_flattened().as_chunks().0;
        Self([Vector::new(octets[0]), Vector::new(octets[1])])
    }

    #[inline(always)]
    fn bands(self) -> [[u16; 4]; 4] {
        let [first, second] = self.0.each_ref().map(|half| half.octets()[0].as_chunks().0);
        [first[0], first[1], second[0], second[1]]
    }

    #[inline(always)]
    fn across<const STEPS: usize>(self) -> Self {
        Self([self.0[0].across::<STEPS>(), self.0[1].across::<STEPS>()])
    }

    #[inline(always)]
    fn down<const STEPS: usize>(self) -> Self {
        let [upper, lower] = self.0;
        Self(match STEPS {
            1 => [upper.inner(lower), upper.firsts(Vector::constant(0))],
            _ => [lower.firsts(upper), upper.seconds(lower)],
        })
    }

    #[inline(always)]
    fn equals(self, other: Self) -> bool {
        let differing = |half: usize| v128_xor(self.0[half].0, other.0[half].0);
        !v128_any_true(v128_or(differing(0), differing(1)))
    }
}

impl Wide for Pair {
    #[inline(always)]
    fn from_words([a, b, c, d]: [u64; 4]) -> Self {
        Self([Vector(u64x2(a, b)), Vector(u64x2(c, d))])
    }

    #[inline(always)]
    fn words(self) -> [u64; 4] {
        let words =
            |half: Vector| [u64x2_extract_lane::<0>(half.0), u64x2_extract_lane::<1>(half.0)];
        let ([a, b], [c, d]) = (words(self.0[0]), words(self.0[1]));
        [a, b, c, d]
    }

    #[inline(always)]
    fn but(self, other: Self) -> Self {
        self.without(other)
    }
}
