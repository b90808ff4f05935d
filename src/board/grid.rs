//! A board of digits and blanks.

use std::array;
use std::ops::Index;

use super::{Cell, Digit, ValueError};

/// 81 cells, each blank or holding a digit: a puzzle, a solution, or anything between.
/// Its digits may clash.
///
/// It parses from text and prints as 81 characters, with `.` for a blank. The alternate form,
/// `{:#}`, is nine lines of spaced digits, with `0` for a blank. Grids are ordered as their
/// 81 digits are.
///
/// ```
/// use ninefold::{Cell, Digit, Grid};
///
/// let mut rows = [[0; 9]; 9];
/// rows[3][6] = 5;
/// let grid = Grid::try_from(rows)?;
/// assert_eq!(grid["r4c7".parse::<Cell>()?], Digit::new(5));
/// assert_eq!(grid.into_iter().filter(|(_, digit)| digit.is_none()).count(), 80);
/// # Ok::<(), ninefold::ValueError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grid([u8; 81]);

impl Grid {
    /// The grid with no digit in it.
    pub const EMPTY: Self = Self([0; 81]);

    /// The grid with these values, row by row and 0 for a blank, if none is above 9.
    #[inline]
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
        self.clashes().next()
    }

    /// Every such pair, in order.
    pub fn clashes(&self) -> impl Iterator<Item = [Cell; 2]> {
        let filled = Cell::all().filter(|&cell| self.get(cell).is_some());
        let pairs = filled.flat_map(|cell| cell.peers().map(|peer| [cell, peer]));
        pairs.filter(|&[cell, peer]| cell < peer && self.get(cell) == self.get(peer))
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

impl Index<Cell> for Grid {
    type Output = Option<Digit>;

    fn index(&self, cell: Cell) -> &Option<Digit> {
        // The grid holds bytes, so what it lends must live elsewhere.
        static CONTENTS: [Option<Digit>; 10] = {
            let (mut contents, mut value) = ([None; 10], 1);
            while value < 10 {
                contents[value] = Digit::new(value as u8);
                value += 1;
            }
            contents
        };
        &CONTENTS[usize::from(self.0[cell.index()])]
    }
}

/// Every cell with its digit, row by row.
impl IntoIterator for &Grid {
    type Item = (Cell, Option<Digit>);
    type IntoIter = array::IntoIter<Self::Item, 81>;

    fn into_iter(self) -> Self::IntoIter {
        array::from_fn(|index| (Cell::at(index), Digit::new(self.0[index]))).into_iter()
    }
}

/// From 81 values, row by row and 0 for a blank.
impl TryFrom<&[u8]> for Grid {
    type Error = ValueError;

    fn try_from(values: &[u8]) -> Result<Self, ValueError> {
        let digits = values.try_into().map_err(|_| ValueError::new("81 cells", values.len()))?;
        let greatest = || values.iter().copied().fold(0, u8::max);
        Self::from_digits(digits).ok_or_else(|| ValueError::new("a value from 0 to 9", greatest()))
    }
}

impl TryFrom<[u8; 81]> for Grid {
    type Error = ValueError;

    fn try_from(values: [u8; 81]) -> Result<Self, ValueError> {
        values[..].try_into()
    }
}

impl TryFrom<[[u8; 9]; 9]> for Grid {
    type Error = ValueError;

    fn try_from(rows: [[u8; 9]; 9]) -> Result<Self, ValueError> {
        rows.as_flattened().try_into()
    }
}

impl From<Grid> for [u8; 81] {
    fn from(grid: Grid) -> Self {
        grid.0
    }
}

impl From<Grid> for [[u8; 9]; 9] {
    fn from(grid: Grid) -> Self {
        array::from_fn(|row| grid.0.as_chunks().0[row])
    }
}
