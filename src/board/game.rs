//! A game in progress.

use super::{Candidates, Cell, DigitSet, Grid};

/// A puzzle with a player's work on it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Game {
    /// The puzzle.
    pub givens: Grid,
    /// The digits that the player has entered.
    pub entries: Grid,
    /// The candidates that the player has not ruled out: all nine, or none, in a cell without marks.
    /// They may be stale: those that a filled cell rules out, or that lie in one, do not count.
    pub marks: Candidates,
}

impl Game {
    /// The game before its first move.
    pub fn new(givens: Grid) -> Self {
        Self { givens, entries: Grid::EMPTY, marks: Grid::EMPTY.into() }
    }

    /// The game in which those of `digits` that are not in a given's cell have been entered. If the
    /// givens are not known, they are [`Grid::EMPTY`].
    pub fn with_digits(givens: Grid, digits: &Grid) -> Self {
        let mut game = Self::new(givens);
        Cell::all()
            .filter(|&cell| givens[cell].is_none())
            .for_each(|cell| game.entries.set(cell, digits[cell]));
        game
    }

    /// The same progress on a puzzle whose givens are now known.
    ///
    /// # Errors
    ///
    /// The first cell in which the game has another digit than the givens.
    pub fn on_givens(&self, givens: Grid) -> Result<Self, Cell> {
        let filled = self.filled();
        let differs = |&cell: &Cell| givens[cell].zip(filled[cell]).is_some_and(|(a, b)| a != b);
        Cell::all().find(differs).map_or(Ok(()), Err)?;
        Ok(Self { marks: self.marks, ..Self::with_digits(givens, &filled) })
    }

    pub(crate) fn marks_in(&self, cell: Cell) -> DigitSet {
        if self.marks[cell].is_empty() { DigitSet::ALL } else { self.marks[cell] }
    }

    /// The givens and the entries together.
    pub fn filled(&self) -> Grid {
        let mut filled = self.givens;
        Cell::all().for_each(|cell| filled.set(cell, self.givens[cell].or(self.entries[cell])));
        filled
    }

    /// Where the player stands: the filled cells, and elsewhere the marks that none of them rules out.
    pub fn candidates(&self) -> Candidates {
        let filled = self.filled();
        let mut candidates = Candidates::from(filled);
        for cell in Cell::all().filter(|&cell| filled[cell].is_none()) {
            let seen: DigitSet = cell.peers().into_iter().filter_map(|peer| filled[peer]).collect();
            candidates.set(cell, self.marks_in(cell) - seen);
        }
        candidates
    }
}

/// Pencilmarks alone. A cell with one candidate is a given once its peers have lost that candidate.
impl From<Candidates> for Game {
    fn from(marks: Candidates) -> Self {
        let mut givens = marks.singles();
        for cell in Cell::all() {
            if cell.peers().into_iter().any(|peer| !(marks[peer] & marks[cell]).is_empty()) {
                givens.set(cell, None);
            }
        }
        Self { marks, ..Self::new(givens) }
    }
}
