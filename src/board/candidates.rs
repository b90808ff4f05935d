//! A board of pencilmarks.

use std::fmt;

use super::{Cell, DigitSet, Grid};

/// The digits that each cell may still hold: a pencilmark grid.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Candidates([u16; 81]);

impl Candidates {
    /// No candidate anywhere.
    pub const NONE: Self = Self([0; 81]);

    /// The candidates of a cell.
    pub const fn get(&self, cell: Cell) -> DigitSet {
        DigitSet::from_bits(self.0[cell.index()])
    }

    /// Replaces the candidates of a cell.
    pub const fn set(&mut self, cell: Cell, digits: DigitSet) {
        self.0[cell.index()] = digits.bits();
    }

    pub(crate) const fn bits(&self) -> &[u16; 81] {
        &self.0
    }

    /// The cells that are down to one candidate.
    pub(crate) fn singles(&self) -> Grid {
        let mut grid = Grid::EMPTY;
        Cell::all().for_each(|cell| grid.set(cell, self.get(cell).only()));
        grid
    }
}

/// A clue is its cell's only candidate, and a blank has all nine. Nothing is eliminated.
impl From<Grid> for Candidates {
    fn from(grid: Grid) -> Self {
        Self(grid.digits().map(|digit| if digit == 0 { 0x1ff } else { 1 << (digit - 1) }))
    }
}

impl fmt::Debug for Candidates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(Cell::all().map(|cell| self.get(cell))).finish()
    }
}
