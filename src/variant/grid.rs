//! Digits on a board of any size.

use std::fmt::{self, Write};

use super::Error;
use super::cells::{Digits, SIZES};
use super::error::refuse;
use crate::board::symbol;

/// The digits on a board, of which some may be missing.
///
/// It prints on one line, with `.` for a blank and `A` to `G` for 10 to 16.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid(pub(super) Vec<u8>);

impl Grid {
    /// From its digits row by row, with 0 for a blank.
    ///
    /// # Errors
    ///
    /// If no board has so many cells, or one of these digits.
    pub fn from_digits(digits: Vec<u8>) -> Result<Self, Error> {
        let (count, size) = (digits.len(), digits.len().isqrt());
        if size * size != count || !SIZES.contains(&size) {
            refuse!("expected the cells of a board from 4×4 to 16×16, found {count}");
        }
        if let Some(at) = digits.iter().position(|&digit| usize::from(digit) > size) {
            let (row, column, digit) = (at / size + 1, at % size + 1, digits[at]);
            refuse!("r{row}c{column} is {digit}, and a cell must be from 0 to {size}");
        }
        Ok(Self(digits))
    }

    /// The same for the rest of the library, if it is 9×9.
    #[inline]
    pub fn classic(&self) -> Option<crate::Grid> {
        crate::Grid::from_digits(self.digits().try_into().ok()?)
    }

    /// The length of a side.
    pub fn size(&self) -> usize {
        self.0.len().isqrt()
    }

    /// Row by row, with 0 for a blank.
    pub fn digits(&self) -> &[u8] {
        &self.0
    }

    /// How many cells have a digit.
    pub fn clue_count(&self) -> usize {
        self.0.iter().filter(|&&digit| digit != 0).count()
    }

    /// Each digit as a set, which is empty for a blank.
    pub(super) fn cells(&self) -> Vec<Digits> {
        self.0.iter().map(|&digit| (1_u32 << digit >> 1) as Digits).collect()
    }

    /// The cells that are down to one digit.
    pub(super) fn of(cells: &[Digits]) -> Self {
        let digit = |cell: &Digits| if cell.is_power_of_two() { cell.ilog2() as u8 + 1 } else { 0 };
        Self(cells.iter().map(digit).collect())
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|&digit| f.write_char(symbol(digit.into())))
    }
}

impl From<crate::Grid> for Grid {
    #[inline]
    fn from(grid: crate::Grid) -> Self {
        Self(grid.digits().to_vec())
    }
}

impl PartialEq<crate::Grid> for Grid {
    fn eq(&self, other: &crate::Grid) -> bool {
        self.0 == other.digits()
    }
}
