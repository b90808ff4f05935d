//! Symmetries of the pattern of clues.

use std::fmt;
use std::iter::successors;
use std::str::FromStr;

use arrayvec::ArrayVec;

use crate::board::{Cell, Grid, ValueError};

/// The cells that a symmetry maps onto each other.
pub(super) type Orbit = ArrayVec<Cell, 4>;

/// A move that leaves the pattern of clues as it is. It prints and parses as its name, such as
/// `half-turn`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// Any pattern.
    #[default]
    None,
    /// A turn by 180°, as in newspapers.
    HalfTurn,
    /// A turn by 90°.
    QuarterTurn,
    /// A flip from left to right.
    Mirror,
    /// A flip about the diagonal from the top left.
    Diagonal,
}

impl Symmetry {
    /// Every symmetry.
    pub const ALL: &[Self] =
        &[Self::None, Self::HalfTurn, Self::QuarterTurn, Self::Mirror, Self::Diagonal];

    /// One word, in lower case with hyphens.
    pub const fn name(self) -> &'static str {
        ["none", "half-turn", "quarter-turn", "mirror", "diagonal"][self as usize]
    }

    /// Whether the grid's clues lie in this way.
    pub fn holds_for(self, grid: &Grid) -> bool {
        self.orbits().iter().all(|orbit| {
            orbit.iter().all(|&c| grid.get(c).is_some() == grid.get(orbit[0]).is_some())
        })
    }

    /// Those of a classic board.
    pub(super) fn orbits(self) -> Vec<Orbit> {
        self.orbits_on(9, Cell::at)
    }

    /// Where a row and a column come to lie, in a square with this side.
    pub(crate) fn moved(self, [row, column]: [usize; 2], side: usize) -> [usize; 2] {
        let last = side - 1;
        match self {
            Self::None => [row, column],
            Self::HalfTurn => [last - row, last - column],
            Self::QuarterTurn => [last - column, row],
            Self::Mirror => [row, last - column],
            Self::Diagonal => [column, row],
        }
    }

    /// In the order of their first cells. `cell` takes a place in reading order.
    pub(crate) fn orbits_on<C>(self, size: usize, cell: fn(usize) -> C) -> Vec<ArrayVec<C, 4>> {
        let moved = |place: usize| {
            let [row, column] = self.moved([place / size, place % size], size);
            row * size + column
        };
        let orbit = |first| {
            successors(Some(first), move |&own| Some(moved(own)).filter(|&next| next != first))
        };
        let firsts = (0..size * size).filter(|&first| orbit(first).all(|own| own >= first));
        firsts.map(|first| orbit(first).map(cell).collect()).collect()
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Symmetry {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        ValueError::find(Self::ALL, text, "none, half-turn, quarter-turn, mirror or diagonal")
    }
}
