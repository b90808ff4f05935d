//! Digits on a board of any size.

use std::fmt::{self, Write};

use super::cells::Digits;
use super::error::refuse;
use super::{Error, Geometry};

/// The digits on a board, of which some may be missing.
///
/// It prints on one line, with `.` for a blank and `A` to `G` for 10 to 16.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid(pub(super) Vec<u8>, pub(super) Geometry);

impl Grid {
    /// A square or a samurai, from its digits in reading order, with 0 for a blank.
    ///
    /// # Errors
    ///
    /// If no board has so many cells, or one of these digits.
    pub fn from_digits(digits: Vec<u8>) -> Result<Self, Error> {
        let count = digits.len();
        let Some(geometry) = Geometry::of_count(count).filter(|own| own.cell_count() == count)
        else {
            refuse!("expected the cells of a board from 4×4 to 16×16, found {count}");
        };
        let size = geometry.size();
        if let Some(([row, column], digit)) =
            geometry.places().zip(&digits).find(|own| usize::from(*own.1) > size)
        {
            refuse!("r{}c{} is {digit}, and a cell must be from 0 to {size}", row + 1, column + 1);
        }
        Ok(Self(digits, geometry))
    }

    /// The same for the rest of the library, if it is a usual 9×9 board.
    #[inline]
    pub fn classic(&self) -> Option<crate::Grid> {
        crate::Grid::from_digits(self.digits().try_into().ok().filter(|_| self.1.is_usual())?)
    }

    /// How many digits its board has. On a square board, that is the length of a side.
    pub fn size(&self) -> usize {
        self.1.size()
    }

    /// Its board.
    pub fn geometry(&self) -> &Geometry {
        &self.1
    }

    /// In reading order, with 0 for a blank. So where the digits start at 0, each is one more here
    /// than it prints.
    pub fn digits(&self) -> &[u8] {
        &self.0
    }

    /// The digit at a row and a column from 0, as it prints. A blank and a gap have none.
    pub fn get(&self, row: usize, column: usize) -> Option<u8> {
        Some(self.0[self.1.index(row, column)?].checked_sub(1)? + self.1.least() as u8)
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
    pub(super) fn of(cells: &[Digits], geometry: &Geometry) -> Self {
        let digit = |cell: &Digits| if cell.is_power_of_two() { cell.ilog2() as u8 + 1 } else { 0 };
        Self(cells.iter().map(digit).collect(), geometry.clone())
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let numerals = self.1.numerals();
        self.0.iter().try_for_each(|&digit| f.write_char(numerals.symbol(digit.into())))
    }
}

impl From<crate::Grid> for Grid {
    #[inline]
    fn from(grid: crate::Grid) -> Self {
        Self(grid.digits().to_vec(), Geometry::square(9))
    }
}

impl PartialEq<crate::Grid> for Grid {
    fn eq(&self, other: &crate::Grid) -> bool {
        self.0 == other.digits() && self.1.is_usual()
    }
}
