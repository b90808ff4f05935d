//! Symmetries of the pattern of clues.

use arrayvec::ArrayVec;

use crate::board::{Cell, Grid};
use crate::symmetry::Transform;

/// The cells that a symmetry maps onto each other.
pub(super) type Orbit = ArrayVec<Cell, 4>;

/// A move that leaves the pattern of clues as it is.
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
