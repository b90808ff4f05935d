//! A game in progress.

use std::str::FromStr;

use super::{Candidates, Cell, DigitSet, Grid, ValueError};

/// What a player means by pencilmarks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum MarkStyle {
    /// A cell's marks are all the digits that it may still have.
    Candidates,
    /// They are reminders, and a digit that is not noted may still be right.
    Notes,
    /// They are meant as candidates, but may be incomplete. A hint goes on from those that hold their
    /// cell's digit, and finds no mistake in the others.
    Centre,
}

/// From `candidates`, `notes` or `centre`.
impl FromStr for MarkStyle {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        match text {
            "candidates" => Ok(Self::Candidates),
            "notes" => Ok(Self::Notes),
            "centre" => Ok(Self::Centre),
            _ => Err(ValueError::new("candidates, notes or centre", text)),
        }
    }
}

/// A puzzle with a player's work on it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Game {
    /// The puzzle.
    pub givens: Grid,
    /// The digits that the player has entered.
    pub entries: Grid,
    /// The player's pencilmarks: all nine, or none, in a cell without marks.
    /// They may be stale: those that a filled cell rules out, or that lie in one, do not count.
    pub marks: Candidates,
    /// What the marks mean, if that is known. If not, they are notes, unless the digits alone have
    /// several solutions. Hints take no account of notes.
    pub mark_style: Option<MarkStyle>,
}

impl Game {
    /// The game before its first move.
    pub fn new(givens: Grid) -> Self {
        Self { givens, entries: Grid::EMPTY, marks: Grid::EMPTY.into(), mark_style: None }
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

    /// The same digits, with these for all of their candidates.
    pub(crate) fn with_candidates(self, marks: Candidates) -> Self {
        Self { marks, mark_style: Some(MarkStyle::Candidates), ..self }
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
