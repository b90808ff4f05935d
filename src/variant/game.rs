//! A game in progress.

use std::sync::Arc;

use serde_json::Value;

use super::cells::{Digits, only};
use super::definition::classic;
use super::error::refuse;
use super::read::fpuzzles::field;
use super::{Candidates, Definition, Error, Grid};
use crate::MarkStyle;

/// A puzzle with a player's work on it.
#[derive(Clone, Debug)]
pub struct Game {
    pub(super) puzzle: Arc<Definition>,
    /// For each cell, the digit that the player has entered, or none.
    pub(super) entries: Vec<Digits>,
    /// For each cell, the candidates that the player has not ruled out. They may be stale.
    pub(super) marks: Vec<Digits>,
    /// What the marks mean, as in a [classic game](crate::Game::mark_style).
    pub mark_style: Option<MarkStyle>,
}

impl Game {
    /// With the entries and the centre marks that the puzzle's f-puzzles JSON has.
    pub fn new(puzzle: Definition) -> Self {
        let digit = |value: &Value| {
            let number = value.as_u64().or_else(|| value.as_str()?.parse().ok());
            number
                .filter(|digit| (1..=puzzle.size() as u64).contains(digit))
                .map_or(0, |digit| only(digit as usize))
        };
        let grid = puzzle.document.get("grid").unwrap_or(&Value::Null);
        let (mut entries, mut marks) = (Vec::new(), puzzle.start.clone());
        for (index, marks) in marks.iter_mut().enumerate() {
            let (cell, is_open) =
                (&grid[index / puzzle.size()][index % puzzle.size()], !marks.is_power_of_two());
            entries.push(if is_open { digit(field(cell, "value")) } else { 0 });
            let noted = field(cell, "centerPencilMarks").as_array().into_iter().flatten();
            let noted = noted.fold(0, |noted, mark| noted | digit(mark));
            *marks &= if is_open && noted != 0 { noted } else { Digits::MAX };
        }
        Self { puzzle: Arc::new(puzzle), entries, marks, mark_style: None }
    }

    /// The game before its first move.
    #[must_use]
    pub fn restarted(self) -> Self {
        Self { entries: vec![0; self.marks.len()], marks: self.puzzle.start.clone(), ..self }
    }

    /// Setters leave their solution entered, and that needs no explanation.
    #[doc(hidden)]
    #[must_use]
    pub fn to_be_explained(self) -> Self {
        if self.filled().digits().contains(&0) { self } else { self.restarted() }
    }

    /// With these entries and marks, as they print. A cell without marks has all.
    #[cfg(feature = "any")]
    pub(crate) fn with_work(
        puzzle: Definition,
        entries: Option<&str>,
        marks: Option<&str>,
    ) -> Result<Self, Error> {
        let (size, mut game) = (puzzle.size(), Self::new(puzzle).restarted());
        if let Some(entries) = entries {
            let entries = entries.parse().map_err(|error: Error| error.at("entries"))?;
            game.puzzle.check_size("entries", &entries)?;
            game.enter_all(&entries);
        }
        let Some(marks) = marks else { return Ok(game) };
        if marks.len() != size.pow(3) {
            refuse!(
                "marks: expected {size} characters for each cell, found {} in all",
                marks.len()
            );
        }
        for (own, places) in game.marks.iter_mut().zip(marks.as_bytes().chunks(size)) {
            let mut noted = 0;
            for (digit, &place) in (1..).zip(places).filter(|own| !b".0".contains(own.1)) {
                if char::from(place) != crate::board::symbol(digit) {
                    refuse!("marks: place {digit} of a cell must hold that digit, or a dot");
                }
                noted |= only(digit);
            }
            *own &= if noted == 0 || own.is_power_of_two() { Digits::MAX } else { noted };
        }
        Ok(game)
    }

    /// Enters the digits of a grid of its size. Those in the cells of givens do not count.
    #[cfg(feature = "format")]
    pub(crate) fn enter_all(&mut self, entries: &Grid) {
        for ((own, start), entry) in
            self.entries.iter_mut().zip(&self.puzzle.start).zip(entries.cells())
        {
            *own = if start.is_power_of_two() { 0 } else { entry };
        }
    }

    /// The puzzle that is being played.
    pub fn puzzle(&self) -> &Definition {
        &self.puzzle
    }

    /// Puts a digit into the cell at a row and a column from 0, or takes it out with a 0.
    ///
    /// # Errors
    ///
    /// If the board has no such cell or no such digit, or the cell is given another digit.
    pub fn enter(&mut self, row: usize, column: usize, digit: u8) -> Result<(), Error> {
        let size = self.puzzle.size();
        if row.max(column) >= size || usize::from(digit) > size {
            refuse!("a {size}×{size} board has no such cell, or no such digit");
        }
        let (index, digit) = (row * size + column, if digit == 0 { 0 } else { only(digit.into()) });
        match self.puzzle.start[index] {
            given if !given.is_power_of_two() => self.entries[index] = digit,
            given if digit & !given != 0 => {
                refuse!("r{}c{} has another digit than in the givens", row + 1, column + 1)
            }
            _ => {}
        }
        Ok(())
    }

    /// The same progress on a puzzle whose givens and rules are now known.
    ///
    /// # Errors
    ///
    /// If that has another size, or another digit in one of its cells.
    pub fn on_puzzle(&self, puzzle: Definition) -> Result<Self, Error> {
        let (own, size) = (self.puzzle.size(), puzzle.size());
        if own != size {
            refuse!("the board is {own}×{own}, and the givens are {size}×{size}");
        }
        let is_given = |index: usize| {
            self.puzzle.start[index].is_power_of_two() || puzzle.start[index].is_power_of_two()
        };
        let marks = (0..size * size).map(|index| {
            puzzle.start[index] & if is_given(index) { Digits::MAX } else { self.marks[index] }
        });
        let mut game = Self {
            marks: marks.collect(),
            entries: vec![0; size * size],
            puzzle: Arc::new(puzzle),
            mark_style: self.mark_style,
        };
        for (index, &digit) in self.filled().digits().iter().enumerate() {
            game.enter(index / size, index % size, digit)?;
        }
        Ok(game)
    }

    /// The same, if all its digits may be entries: so it is with a board that has only digits.
    #[doc(hidden)]
    #[must_use]
    pub fn as_played(self) -> Self {
        let blank = Definition {
            start: vec![self.puzzle.layout.digits(); self.marks.len()],
            ..self.as_puzzle()
        };
        if self.puzzle.document.contains_key("grid") {
            self
        } else {
            self.on_puzzle(blank).unwrap_or(self)
        }
    }

    /// The givens and the entries together.
    pub fn filled(&self) -> Grid {
        Grid::of(&self.digits())
    }

    /// The filled cells, and elsewhere the marks.
    pub fn candidates(&self) -> Candidates {
        Candidates(
            self.entries
                .iter()
                .zip(&self.marks)
                .map(|(&entry, &marks)| if entry == 0 { marks } else { entry })
                .collect(),
        )
    }

    /// The same game for the rest of the library, if its puzzle is a classic 9×9 one.
    pub fn classic(&self) -> Option<crate::Game> {
        let givens = self.puzzle.classic()?.singles();
        Some(crate::Game {
            marks: classic(&self.marks),
            mark_style: self.mark_style,
            ..crate::Game::with_digits(givens, &classic(&self.digits()).singles())
        })
    }

    /// What the marks look like.
    pub(super) fn suggested_style(&self) -> MarkStyle {
        let (digits, size) = (self.digits(), self.puzzle.size());
        let count = |at: usize| match self.marks[at] {
            marks if marks == self.puzzle.start[at] => size,
            marks => marks.count_ones() as usize,
        };
        let empty = (0..size * size).filter(|&at| !digits[at].is_power_of_two());
        MarkStyle::suggested_by(empty.map(count), size)
    }

    /// The puzzle's start, with the entries.
    pub(super) fn digits(&self) -> Vec<Digits> {
        self.entries
            .iter()
            .zip(&self.puzzle.start)
            .map(|(&entry, &start)| if entry == 0 { start } else { entry })
            .collect()
    }

    /// The puzzle that is left if all of the player's work is right.
    pub(super) fn as_puzzle(&self) -> Definition {
        let start = self
            .candidates()
            .0
            .iter()
            .zip(&self.puzzle.start)
            .map(|(own, start)| own & start)
            .collect();
        Definition { start, ..Definition::clone(&self.puzzle) }
    }
}
