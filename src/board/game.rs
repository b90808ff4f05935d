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
    /// The candidates that the player has not ruled out: all nine in a cell without marks.
    pub marks: Candidates,
}

impl Game {
    /// The game before its first move.
    pub fn new(givens: Grid) -> Self {
        Self { givens, entries: Grid::EMPTY, marks: Grid::EMPTY.into() }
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
            candidates.set(cell, self.marks[cell] - seen);
        }
        candidates
    }
}
