//! Checks a proposed solution.

use std::error::Error;
use std::fmt;

use super::{Candidate, Candidates, Cell, DigitSet, Grid, Unit};

/// The first rule that a proposed solution breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Violation {
    /// This cell is not filled.
    Blank(Cell),
    /// The cell has this digit, where the puzzle allows only those.
    Forbidden(Candidate, DigitSet),
    /// These cells of one unit hold the same digit.
    Clash([Cell; 2]),
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Blank(cell) => write!(f, "{cell} is blank"),
            Self::Forbidden(Candidate { cell, digit }, allowed) => {
                write!(f, "{cell} is {digit}, where the puzzle has {allowed}")
            }
            Self::Clash([a, b]) => write!(f, "{a} and {b} hold the same digit"),
        }
    }
}

impl Error for Violation {}

impl Grid {
    /// Checks that this grid solves a puzzle. One of several solutions does.
    ///
    /// # Errors
    ///
    /// The first cell that is blank or departs from the puzzle, or else the first clash.
    ///
    /// ```
    /// use ninefold::Generator;
    ///
    /// let generator = Generator::new(7);
    /// assert_eq!(generator.full_grid(0).solves(generator.puzzle(0)), Ok(()));
    /// assert!(generator.full_grid(1).solves(generator.puzzle(0)).is_err());
    /// ```
    pub fn solves(&self, puzzle: impl Into<Candidates>) -> Result<(), Violation> {
        let puzzle = puzzle.into();
        // Data sets check millions, and most answers are right.
        let digits = Candidates::from(*self);
        let is_allowed = digits
            .bits()
            .iter()
            .zip(puzzle.bits())
            .fold(0, |stray, (digit, allowed)| stray | digit & !allowed)
            == 0;
        let is_whole = |unit: Unit| {
            unit.cells().iter().fold(0, |seen, cell| seen | 1 << self.digits()[cell.index()])
                == 0b11_1111_1110
        };
        if is_allowed && Unit::all().all(is_whole) {
            return Ok(());
        }
        for (cell, digit) in self {
            let digit = digit.ok_or(Violation::Blank(cell))?;
            if !puzzle.get(cell).contains(digit) {
                return Err(Violation::Forbidden(Candidate { cell, digit }, puzzle.get(cell)));
            }
        }
        self.clash().map_or(Ok(()), |cells| Err(Violation::Clash(cells)))
    }
}
