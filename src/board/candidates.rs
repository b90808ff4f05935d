//! A board of pencilmarks.

use std::ops::Index;
use std::{array, fmt};

use super::{Cell, DigitSet, Grid};

/// The digits that each cell may still hold: a pencilmark grid.
///
/// It prints as 729 characters, nine for each cell: digit d in place d, or `.` where that is
/// eliminated. It parses from those, from 81 words of candidates, and from what a [`Grid`] does.
///
/// ```
/// use ninefold::{Candidates, Cell};
///
/// let marks: Candidates = "159 ".repeat(81).parse()?;
/// assert_eq!(marks[Cell::new(0, 0).unwrap()].len(), 3);
/// assert_eq!(marks.to_string(), "1...5...9".repeat(81));
/// # Ok::<(), ninefold::ParseError>(())
/// ```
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

    /// From the first 81, with digit d in bit d - 1.
    pub(crate) fn from_bits(bits: &[u16]) -> Self {
        Self(std::array::from_fn(|cell| bits[cell] & 0x1ff))
    }

    pub(crate) const fn bits(&self) -> &[u16; 81] {
        &self.0
    }

    /// The cells that are down to one candidate.
    pub fn singles(&self) -> Grid {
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

impl Index<Cell> for Candidates {
    type Output = DigitSet;

    fn index(&self, cell: Cell) -> &DigitSet {
        // The board holds plain words, so what it lends must live elsewhere.
        static SETS: [DigitSet; 512] = {
            let (mut sets, mut bits) = ([DigitSet::EMPTY; 512], 0);
            while bits < 512 {
                sets[bits] = DigitSet::from_bits(bits as u16);
                bits += 1;
            }
            sets
        };
        &SETS[usize::from(self.0[cell.index()])]
    }
}

/// Every cell with its candidates, row by row.
impl IntoIterator for &Candidates {
    type Item = (Cell, DigitSet);
    type IntoIter = array::IntoIter<Self::Item, 81>;

    fn into_iter(self) -> Self::IntoIter {
        array::from_fn(|index| (Cell::at(index), self.get(Cell::at(index)))).into_iter()
    }
}

impl fmt::Debug for Candidates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(Cell::all().map(|cell| self.get(cell))).finish()
    }
}
