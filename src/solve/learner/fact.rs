//! What the learner reasons about.

use std::ops::Not;

/// That a digit is in a cell, or that it is not.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Fact(u16);

impl Fact {
    /// `placement` is nine times the cell, plus the digit counted from 0.
    pub(super) fn placed(placement: usize) -> Self {
        Self(2 * placement as u16)
    }

    pub(super) fn is_placed(self) -> bool {
        self.0 & 1 == 0
    }

    pub(super) fn placement(self) -> usize {
        usize::from(self.0 / 2)
    }

    /// Below twice the number of placements.
    pub(super) fn index(self) -> usize {
        self.0.into()
    }
}

impl Not for Fact {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}
