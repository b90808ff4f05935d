//! The cells of a classic 9×9 puzzle.

use std::fmt;

use crate::board::{Candidates, Cell, DigitSet, Game, Grid, MarkStyle};
use crate::solve::{Board, Sealed, Start};
use crate::transform::Transform;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Classic {
    /// Digits and blanks.
    Givens(Grid),
    /// Pencilmarks.
    Marks(Box<Candidates>),
}

impl Classic {
    /// The cells that are down to one digit.
    #[inline]
    pub(crate) fn givens(&self) -> Grid {
        match self {
            Self::Givens(grid) => *grid,
            Self::Marks(marks) => marks.singles(),
        }
    }

    /// Each cell's candidates: all nine for a blank.
    pub(crate) fn candidates(&self) -> Candidates {
        self.start().candidates()
    }

    /// As it is drawn.
    pub(crate) fn as_set(&self) -> Game {
        match self {
            Self::Givens(givens) => Game::new(*givens),
            Self::Marks(marks) => Game::from(**marks),
        }
    }

    /// Its digits as entries, with its marks: a player's board whose givens are not known. Unless the
    /// marks are candidates, a lone digit may be a note if another cell of its box has it.
    pub(crate) fn as_played(&self, mark_style: Option<MarkStyle>) -> Game {
        let marks = self.candidates();
        let mut game = Game { marks, mark_style, ..Game::with_digits(Grid::EMPTY, &self.givens()) };
        if matches!(self, Self::Marks(_)) && mark_style != Some(MarkStyle::Candidates) {
            for cell in Cell::all() {
                let noted = cell.units()[2].cells().map(|other| marks[other]);
                let shares = |own: &&DigitSet| own.len() < 9 && !(**own & marks[cell]).is_empty();
                let may_be_note = noted.iter().filter(shares).count() > 1;
                game.entries.set(cell, game.entries[cell].filter(|_| !may_be_note));
            }
        }
        game
    }

    #[inline]
    pub(crate) fn moved(&self, transform: &Transform) -> Self {
        match self {
            Self::Givens(grid) => Self::Givens(transform.apply(grid)),
            Self::Marks(marks) => Self::Marks(Box::new(transform.apply_to_candidates(marks))),
        }
    }
}

/// Givens, unless some cell is neither one digit nor all nine.
impl From<Candidates> for Classic {
    fn from(marks: Candidates) -> Self {
        let givens = marks.singles();
        if Candidates::from(givens) == marks {
            Self::Givens(givens)
        } else {
            Self::Marks(marks.into())
        }
    }
}

/// 81 characters, or 729 for pencilmarks.
impl fmt::Display for Classic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Givens(grid) => write!(f, "{grid}"),
            Self::Marks(marks) => marks.fmt(f),
        }
    }
}

impl Board for &Classic {}

impl Sealed for &Classic {
    #[inline]
    fn start(&self) -> Start<'_> {
        match self {
            Classic::Givens(grid) => grid.start(),
            Classic::Marks(marks) => marks.start(),
        }
    }
}
