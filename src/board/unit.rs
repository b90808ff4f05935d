//! Rows, columns and boxes.

use std::fmt;

use super::Cell;
use super::tables::{UNITS, UNITS_OF};

/// Nine cells that hold each digit once. It prints as `row 4`, counting from 1.
///
/// ```
/// use ninefold::{Cell, Unit, UnitKind};
///
/// let [row, _, around] = "r4c7".parse::<Cell>()?.units();
/// assert_eq!(Unit::new(UnitKind::Row, 3), Some(row));
/// assert_eq!(around.to_string(), "box 6");
/// assert_eq!(around.cells()[8].to_string(), "r6c9");
/// # Ok::<(), ninefold::ValueError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Unit(u8);

/// The three kinds of [`Unit`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum UnitKind {
    /// Numbered downwards.
    Row,
    /// Numbered rightwards.
    Column,
    /// Numbered row by row.
    Box,
}

impl Cell {
    /// The cell's row, column and box.
    pub fn units(self) -> [Unit; 3] {
        UNITS_OF[self.index()].map(Unit)
    }
}

impl Unit {
    /// The unit of a kind with this number, if that is from 0 to 8.
    pub const fn new(kind: UnitKind, number: usize) -> Option<Self> {
        if number < 9 { Some(Self::at(kind as usize * 9 + number)) } else { None }
    }

    /// The rows, then the columns, then the boxes.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..27).map(Self)
    }

    /// Whether it is a row, a column or a box.
    pub const fn kind(self) -> UnitKind {
        [UnitKind::Row, UnitKind::Column, UnitKind::Box][self.index() / 9]
    }

    /// From 0 to 8, among those of its kind.
    pub const fn number(self) -> usize {
        self.index() % 9
    }

    /// Its cells, in order.
    pub fn cells(self) -> [Cell; 9] {
        UNITS[self.index()].map(Cell)
    }

    /// Rows are 0 to 8, columns 9 to 17 and boxes 18 to 26.
    pub(crate) const fn at(index: usize) -> Self {
        debug_assert!(index < 27);
        Self(index as u8)
    }

    /// The units that hold all of these cells.
    pub(crate) fn shared_by(cells: impl IntoIterator<Item = Cell>) -> impl Iterator<Item = Self> {
        let common =
            cells.into_iter().fold((1 << 27) - 1, |common, cell| common & Self::mask_around(cell));
        super::ones(common).map(Self::at)
    }

    /// The units of a cell, as a bit for each.
    pub(crate) fn mask_around(cell: Cell) -> u32 {
        cell.units().iter().map(|unit| 1 << unit.index()).sum()
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", ["row", "column", "box"][self.index() / 9], self.number() + 1)
    }
}
