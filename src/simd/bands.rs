//! One board as a vector for each band.

use super::several::Several;
use super::{Boxes, Ranked};

/// A vector with the three boxes of a band.
pub(super) trait Band: Ranked + PartialEq {
    fn from_boxes(boxes: [u16; 4]) -> Self;

    fn boxes(self) -> [u16; 4];

    /// See [`Boxes::across`].
    fn rotate<const STEPS: usize>(self) -> Self;
}

pub(super) type Bands<B> = Several<B, 3>;

impl<B: Band> Boxes for Bands<B> {
    type Words = Self;

    #[inline(always)]
    fn unpacked(self) -> Self {
        self
    }

    #[inline(always)]
    fn new([a, b, c, _]: [[u16; 4]; 4]) -> Self {
        Self([B::from_boxes(a), B::from_boxes(b), B::from_boxes(c)])
    }

    #[inline(always)]
    fn bands(self) -> [[u16; 4]; 4] {
        [self.0[0].boxes(), self.0[1].boxes(), self.0[2].boxes(), [0; 4]]
    }

    #[inline(always)]
    fn across<const STEPS: usize>(self) -> Self {
        Self([
            self.0[0].rotate::<STEPS>(),
            self.0[1].rotate::<STEPS>(),
            self.0[2].rotate::<STEPS>(),
        ])
    }

    #[inline(always)]
    fn down<const STEPS: usize>(self) -> Self {
        Self([self.0[STEPS], self.0[(STEPS + 1) % 3], self.0[(STEPS + 2) % 3]])
    }

    #[inline(always)]
    fn equals(self, other: Self) -> bool {
        (self.0[0] == other.0[0]) & (self.0[1] == other.0[1]) & (self.0[2] == other.0[2])
    }
}
