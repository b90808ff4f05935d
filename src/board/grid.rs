//! A board of digits and blanks.

use super::{Cell, Digit};

/// 81 cells, each blank or holding a digit: a puzzle, a solution, or anything between.
/// Its digits may clash.
///
/// It parses from text and prints as 81 characters, with `.` for a blank. The alternate form,
/// `{:#}`, is nine lines of spaced digits, with `0` for a blank. Grids are ordered as their
/// 81 digits are.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grid([u8; 81]);

impl Grid {
    /// The grid with no digit in it.
    pub const EMPTY: Self = Self([0; 81]);

    /// The grid with these values, row by row and 0 for a blank, if none is above 9.
    pub fn from_digits(digits: [u8; 81]) -> Option<Self> {
        (digits.iter().fold(0, |most, &digit| digit.max(most)) <= 9).then_some(Self(digits))
    }

    /// The values row by row, 0 for a blank.
    pub const fn digits(&self) -> &[u8; 81] {
        &self.0
    }

    /// The digit in a cell.
    pub const fn get(&self, cell: Cell) -> Option<Digit> {
        Digit::new(self.0[cell.index()])
    }

    /// Fills or clears a cell.
    pub fn set(&mut self, cell: Cell, digit: Option<Digit>) {
        self.0[cell.index()] = digit.map_or(0, Digit::get);
    }

    /// How many cells hold a digit.
    pub fn clue_count(&self) -> usize {
        self.0.iter().filter(|&&digit| digit != 0).count()
    }

    /// Two cells of one row, column or box that hold the same digit, if there are any.
    pub fn clash(&self) -> Option<[Cell; 2]> {
        Cell::all().filter(|&cell| self.get(cell).is_some()).find_map(|cell| {
            let twin = cell.peers().into_iter().find(|&peer| self.get(peer) == self.get(cell))?;
            Some([cell, twin])
        })
    }

    /// For values that cannot be above 9.
    pub(crate) fn from_valid(digits: [u8; 81]) -> Self {
        debug_assert!(Self::from_digits(digits).is_some());
        Self(digits)
    }
}

impl Default for Grid {
    fn default() -> Self {
        Self::EMPTY
    }
}
