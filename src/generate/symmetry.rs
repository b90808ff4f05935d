//! Symmetries of the pattern of clues.

use std::fmt;
use std::str::FromStr;

use arrayvec::ArrayVec;

use crate::board::{Cell, Grid, ValueError};
use crate::transform::Transform;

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

    /// In the order of their first cells.
    pub(super) fn orbits(self) -> Vec<Orbit> {
        let step = match self {
            Self::None => Transform::IDENTITY,
            Self::HalfTurn => Transform::rotate(2),
            Self::QuarterTurn => Transform::rotate(1),
            Self::Mirror => Transform::FLIP_LEFT_RIGHT,
            Self::Diagonal => Transform::TRANSPOSE,
        };
        let orbit = |first: Cell| -> Orbit {
            std::iter::successors(Some(first), |&cell| {
                Some(step.source(cell)).filter(|&next| next != first)
            })
            .collect()
        };
        Cell::all().map(orbit).filter(|orbit| orbit.iter().all(|&cell| cell >= orbit[0])).collect()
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
