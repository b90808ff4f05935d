//! One board for back ends whose vectors cannot hold nine boxes: a vector for each band.

use std::ops::{BitAnd, BitOr};

use super::{Boxes, Word};

/// A vector with the three boxes of a band.
pub(super) trait Band: Word + PartialEq {
    fn from_boxes(boxes: [u16; 4]) -> Self;

    fn boxes(self) -> [u16; 4];

    /// See [`Boxes::across`].
    fn rotate<const STEPS: usize>(self) -> Self;
}

#[derive(Clone, Copy)]
pub(super) struct Bands<B>([B; 3]);

/// Defines methods that are the same method on each band.
macro_rules! bandwise {
    ($($method:ident($($argument:ident),*))*) => {$(
        #[inline(always)]
        fn $method(self, $($argument: Self),*) -> Self {
            let [a, b, c] = self.0;
            Self([a.$method($($argument.0[0]),*), b.$method($($argument.0[1]),*), c.$method($($argument.0[2]),*)])
        }
    )*};
}

impl<B: Band> BitAnd for Bands<B> {
    type Output = Self;
    bandwise!(bitand(other));
}

impl<B: Band> BitOr for Bands<B> {
    type Output = Self;
    bandwise!(bitor(other));
}

impl<B: Band> Word for Bands<B> {
    bandwise!(accumulate(other) without(other) lesser(other) single() narrow(allowed, shared));
    bandwise!(plus(other) greater(other) rank());

    #[inline(always)]
    fn constant(value: u16) -> Self {
        Self([B::constant(value); 3])
    }
}

impl<B: Band> Boxes for Bands<B> {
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
