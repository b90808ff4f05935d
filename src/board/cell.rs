//! Positions on the board.

use std::fmt;
use std::str::FromStr;

use super::ValueError;
use super::tables::{BOX_OF, PEERS};

/// One of the 81 cells. It prints and parses as players write it, counting from 1.
///
/// ```
/// use ninefold::Cell;
///
/// let cell: Cell = "r4c7".parse()?;
/// assert_eq!((cell.row(), cell.column(), cell.box_index()), (3, 6, 5));
/// assert!(cell.peers().contains(&"r4c1".parse()?));
/// # Ok::<(), ninefold::ValueError>(())
/// ```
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
    pub fn box_index(self) -> usize {
        BOX_OF[self.index()].into()
    }

    /// The 20 other cells that share a unit with this one, in order.
    pub fn peers(self) -> [Self; 20] {
        PEERS[self.index()].map(Self)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row() + 1, self.column() + 1)
    }
}

impl FromStr for Cell {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        match *text.as_bytes() {
            [b'r' | b'R', row @ b'1'..=b'9', b'c' | b'C', column @ b'1'..=b'9'] => {
                Ok(Self((row - b'1') * 9 + column - b'1'))
            }
            _ => Err(ValueError::new("a cell from r1c1 to r9c9", text)),
        }
    }
}

/// From its [`index`](Cell::index).
impl TryFrom<usize> for Cell {
    type Error = ValueError;

    fn try_from(index: usize) -> Result<Self, ValueError> {
        Self::new(index / 9, index % 9).ok_or_else(|| ValueError::new("a cell from 0 to 80", index))
    }
}
