//! Rows, columns and boxes.

use std::fmt;

use super::Cell;
use super::tables::{UNITS, UNITS_OF};

/// Nine cells that hold each digit once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Unit(u8);

impl Unit {
    /// Rows are 0 to 8, columns 9 to 17 and boxes 18 to 26.
    pub(crate) const fn at(index: usize) -> Self {
        debug_assert!(index < 27);
        Self(index as u8)
    }

    pub(crate) fn all() -> impl DoubleEndedIterator<Item = Self> {
        (0..27).map(Self)
    }

    /// The units that hold all of these cells.
    pub(crate) fn shared_by(cells: impl IntoIterator<Item = Cell>) -> impl Iterator<Item = Self> {
        let common =
            cells.into_iter().fold((1 << 27) - 1, |common, cell| common & Self::mask_around(cell));
        super::ones(common).map(Self::at)
    }

    /// The units of a cell, as a bit for each.
    pub(crate) fn mask_around(cell: Cell) -> u32 {
        Self::around(cell).iter().map(|unit| 1 << unit.index()).sum()
    }

    /// The row, the column and the box of a cell.
    pub(crate) fn around(cell: Cell) -> [Self; 3] {
        UNITS_OF[cell.index()].map(Self)
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    pub(crate) fn cells(self) -> [Cell; 9] {
        UNITS[self.index()].map(Cell)
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", ["row", "column", "box"][self.index() / 9], self.0 % 9 + 1)
    }
}
