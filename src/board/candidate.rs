//! A digit in a cell.

use super::{Cell, Digit};

/// A digit in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Candidate {
    /// The cell.
    pub cell: Cell,
    /// The digit.
    pub digit: Digit,
}

impl Candidate {
    /// Its number in the exact cover.
    pub(crate) fn placement(self) -> usize {
        self.cell.index() * 9 + self.digit.index()
    }

    pub(crate) fn from_placement(placement: usize) -> Self {
        Self { cell: Cell::at(placement / 9), digit: Digit::at(placement % 9) }
    }
}
