//! Sudoku as an exact cover: 729 placements, and 324 groups that each take exactly one of nine.
//!
//! A placement is nine times a cell, plus a digit counted from 0. Groups 0 to 80 are the cells;
//! the rest are the places of one digit in one unit.

use std::ops::Not;

use super::Unit;

include!(concat!(env!("OUT_DIR"), "/cover.rs"));

pub(crate) const PLACEMENTS: usize = 729;
pub(crate) const GROUPS: usize = 324;

/// The group of a digit, counted from 0, in a unit.
pub(crate) const fn unit_group(unit: usize, digit: usize) -> usize {
    81 + unit * 9 + digit
}

/// The unit of a group, unless the group is a cell.
pub(crate) fn unit_of(group: usize) -> Option<Unit> {
    group.checked_sub(81).map(|rest| Unit::at(rest / 9))
}

/// A placement's groups, each with the placement's bit in it: its cell, row, column and box.
#[inline]
pub(crate) fn groups_of(placement: usize) -> [(usize, u16); 4] {
    MEMBERSHIPS[placement].map(|entry| (usize::from(entry / 16), 1 << (entry % 16)))
}

/// The placement that is bit `position` of a group.
#[inline]
pub(crate) fn member(group: usize, position: usize) -> usize {
    MEMBERS[group][position].into()
}

/// That a placement is made, or that it is not.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Claim(u16);

impl Claim {
    /// How many there are.
    pub(crate) const COUNT: usize = 2 * PLACEMENTS;

    pub(crate) fn new(placement: usize, holds: bool) -> Self {
        Self::at(2 * placement + usize::from(holds))
    }

    pub(crate) fn placed(placement: usize) -> Self {
        Self::new(placement, true)
    }

    pub(crate) fn at(index: usize) -> Self {
        Self(index as u16)
    }

    pub(crate) fn index(self) -> usize {
        self.0.into()
    }

    pub(crate) fn placement(self) -> usize {
        self.index() / 2
    }

    pub(crate) fn holds(self) -> bool {
        self.0 & 1 == 1
    }
}

impl Not for Claim {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}
