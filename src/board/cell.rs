//! Positions on the board.

use std::fmt;

use super::tables::{BOX_OF, PEERS};

/// One of the 81 cells. It prints as players write it, counting from 1: `r4c7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(pub(super) u8);

impl Cell {
    /// The cell in a row and a column, if both are from 0 to 8.
    pub const fn new(row: usize, column: usize) -> Option<Self> {
        if row < 9 && column < 9 { Some(Self((row * 9 + column) as u8)) } else { None }
    }

    /// Every cell, row by row.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..81).map(Self)
    }

    /// From 0 to 80, row by row.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// From 0 to 8, downwards.
    pub const fn row(self) -> usize {
        self.index() / 9
    }

    /// From 0 to 8, rightwards.
    pub const fn column(self) -> usize {
        self.index() % 9
    }

    pub(crate) const fn at(index: usize) -> Self {
        debug_assert!(index < 81);
        Self(index as u8)
    }

    /// The cell's box, from 0 to 8, row by row.
    pub(crate) fn block(self) -> usize {
        BOX_OF[self.index()].into()
    }

    /// The 20 other cells that share a unit with this one.
    pub(crate) fn peers(self) -> [Self; 20] {
        PEERS[self.index()].map(Self)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row() + 1, self.column() + 1)
    }
}
