//! Digits on a board of any size.

use std::fmt::{self, Write};

use super::cells::Digits;
use super::error::refuse;
use super::{Error, Geometry};

/// The digits on a board, of which some may be missing.
///
/// It prints on one line, with `.` for a blank and `A` to `G` for 10 to 16.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid(Store);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Store {
    /// Any usual 9×9 board. An allocation would take a twentieth of the time that solving does.
    Inline(crate::Grid),
    Heap(Vec<u8>, Geometry),
}

impl Grid {
    pub(crate) fn new(digits: Vec<u8>, geometry: &Geometry) -> Self {
        let usual = digits.as_array().filter(|_| geometry.is_usual());
        let inline = usual.and_then(|&own| crate::Grid::from_digits(own));
        Self(inline.map_or_else(|| Store::Heap(digits, geometry.clone()), Store::Inline))
    }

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
        Ok(Self::new(digits, &geometry))
    }

    /// The same for the rest of the library, if it is a usual 9×9 board.
    #[inline]
    pub fn classic(&self) -> Option<crate::Grid> {
        if let Store::Inline(grid) = self.0 { Some(grid) } else { None }
    }

    /// How many digits its board has. On a square board, that is the length of a side.
    pub fn size(&self) -> usize {
        self.geometry().size()
    }

    /// Its board.
    pub fn geometry(&self) -> &Geometry {
        static USUAL: Geometry = Geometry::square(9);
        if let Store::Heap(_, geometry) = &self.0 { geometry } else { &USUAL }
    }

    /// In reading order, with 0 for a blank. So where the digits start at 0, each is one more here
    /// than it prints.
    pub fn digits(&self) -> &[u8] {
        match &self.0 {
            Store::Inline(grid) => grid.digits(),
            Store::Heap(digits, _) => digits,
        }
    }

    /// The digit at a row and a column from 0, as it prints. A blank and a gap have none.
    pub fn get(&self, row: usize, column: usize) -> Option<u8> {
        let geometry = self.geometry();
        Some(self.digits()[geometry.index(row, column)?].checked_sub(1)? + geometry.least() as u8)
    }

    /// How many cells have a digit.
    pub fn clue_count(&self) -> usize {
        self.digits().iter().filter(|&&digit| digit != 0).count()
    }

    /// Each digit as a set, which is empty for a blank.
    pub(super) fn cells(&self) -> Vec<Digits> {
        self.digits().iter().map(|&digit| (1_u32 << digit >> 1) as Digits).collect()
    }

    /// The cells that are down to one digit.
    pub(super) fn of(cells: &[Digits], geometry: &Geometry) -> Self {
        let digit = |cell: &Digits| if cell.is_power_of_two() { cell.ilog2() as u8 + 1 } else { 0 };
        Self::new(cells.iter().map(digit).collect(), geometry)
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let numerals = self.geometry().numerals();
        self.digits().iter().try_for_each(|&digit| f.write_char(numerals.symbol(digit.into())))
    }
}

impl From<crate::Grid> for Grid {
    #[inline]
    fn from(grid: crate::Grid) -> Self {
        Self(Store::Inline(grid))
    }
}

impl PartialEq<crate::Grid> for Grid {
    fn eq(&self, other: &crate::Grid) -> bool {
        self.classic() == Some(*other)
    }
}
