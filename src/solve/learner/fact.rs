//! Sudoku as an exact cover: 729 placements, and 324 groups that each take exactly one of nine.

use std::ops::Not;

include!(concat!(env!("OUT_DIR"), "/cover.rs"));

pub(super) const PLACEMENTS: usize = 729;
pub(super) const GROUPS: usize = 324;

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

    /// Below twice [`PLACEMENTS`].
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

/// A placement's four groups, each with the placement's bit in it.
#[inline]
pub(super) fn groups_of(placement: usize) -> [(usize, u16); 4] {
    MEMBERSHIPS[placement].map(|entry| (usize::from(entry / 16), 1 << (entry % 16)))
}

/// The placement that is bit `position` of a group.
#[inline]
pub(super) fn member(group: usize, position: usize) -> usize {
    MEMBERS[group][position].into()
}
