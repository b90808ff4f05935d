//! Vectors as plain bits.

use std::ops::{BitAnd, BitOr};

/// 256 bits, in whatever holds them best.
pub(crate) trait Wide: Copy + BitAnd<Output = Self> + BitOr<Output = Self> {
    fn from_words(words: [u64; 4]) -> Self;

    fn words(self) -> [u64; 4];

    /// `self & !other`.
    fn but(self, other: Self) -> Self;
}

/// For the back ends that have no such vector.
#[derive(Clone, Copy)]
#[cfg_attr(target_family = "wasm", allow(dead_code, reason = "simd128 has its own"))]
pub(super) struct Halves(u128, u128);

impl BitAnd for Halves {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0, self.1 & other.1)
    }
}

impl BitOr for Halves {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0, self.1 | other.1)
    }
}

impl Wide for Halves {
    #[inline(always)]
    fn from_words([a, b, c, d]: [u64; 4]) -> Self {
        Self(u128::from(a) | u128::from(b) << 64, u128::from(c) | u128::from(d) << 64)
    }

    #[inline(always)]
    fn words(self) -> [u64; 4] {
        [self.0 as u64, (self.0 >> 64) as u64, self.1 as u64, (self.1 >> 64) as u64]
    }

    #[inline(always)]
    fn but(self, other: Self) -> Self {
        Self(self.0 & !other.0, self.1 & !other.1)
    }
}
