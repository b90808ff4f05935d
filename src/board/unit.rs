//! Rows, columns and boxes.

use super::Cell;
use super::tables::{UNITS, UNITS_OF};

/// Nine cells that hold each digit once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Unit(u8);

impl Unit {
    /// Rows are 0 to 8, columns 9 to 17 and boxes 18 to 26.
    pub(crate) const fn at(index: usize) -> Self {
        debug_assert!(index < 27);
        Self(index as u8)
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
