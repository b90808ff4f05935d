//! A game in progress.

use std::sync::Arc;

use serde_json::Value;

use super::{Candidates, Puzzle};
use crate::MarkStyle;
use crate::variant::cells::{Cell, Digits, only};
use crate::variant::error::refuse;
use crate::variant::read::fpuzzles::field;
use crate::variant::{Definition, Error, Geometry, Grid, Survey};

/// A puzzle with a player's work on it.
#[derive(Clone, Debug)]
pub struct Game {
    puzzle: Puzzle,
    pub(super) definition: Arc<Definition>,
    /// If not, the puzzle's digits may be entries too, as on a board that is only digits.
    are_givens_known: bool,
    /// For each cell, the digit that the player has entered, or none.
    pub(super) entries: Vec<Digits>,
    /// For each cell, the candidates that the player has not ruled out. They may be stale.
    pub(super) marks: Vec<Digits>,
    /// What the marks mean, as in a [classic game](crate::Game::mark_style).
    pub mark_style: Option<MarkStyle>,
}

impl Game {
    /// With the entries and the centre marks that the puzzle's f-puzzles JSON has.
    pub fn new(puzzle: Puzzle) -> Self {
        let (definition, numerals) = (puzzle.definition(), puzzle.geometry().numerals());
        let digit = |value: &Value| {
            let number = value.as_u64().or_else(|| value.as_str()?.parse().ok());
            number.and_then(|own| u8::try_from(own).ok()).map_or(0, |own| numerals.only(own.into()))
        };
        let (mut entries, mut marks) = (Vec::new(), definition.start.clone());
        for (cell, marks) in definition.layout.cells().zip(&mut marks) {
            let (cell, is_open) = (definition.written_cell(cell), !marks.is_power_of_two());
            entries.push(if is_open { digit(field(cell, "value")) } else { 0 });
            let noted = field(cell, "centerPencilMarks").as_array().into_iter().flatten();
            let noted = noted.fold(0, |noted, mark| noted | digit(mark));
            *marks &= if is_open && noted != 0 { noted } else { Digits::MAX };
        }
        let are_givens_known = definition.document.contains_key("grid");
        let mark_style = (marks != definition.start).then_some(MarkStyle::Centre);
        Self { puzzle, definition, are_givens_known, entries, marks, mark_style }
    }

    /// A saved game: the puzzle with these entries and marks, as they print. A cell without marks has all.
    ///
    /// # Errors
    ///
    /// If they cannot be read, or are for a board of another size.
    pub fn with_work(
        puzzle: Puzzle,
        entries: Option<&str>,
        marks: Option<&str>,
    ) -> Result<Self, Error> {
        let geometry = puzzle.geometry().clone();
        let (size, mut game) = (geometry.size(), Self::new(puzzle).restarted());
        if let Some(entries) = entries {
            let entries = geometry.read(entries).map_err(|error| error.at("entries"))?;
            game.enter_all(&entries);
        }
        let Some(marks) = marks else { return Ok(game) };
        // Classic marks print as a board if each cell has one digit or all.
        if let Some(board) = marks
            .parse::<crate::Grid>()
            .ok()
            .filter(|_| game.is_nine_by_nine() && marks.len() == 81)
        {
            let marks = crate::Candidates::from(board);
            marks.bits().iter().enumerate().for_each(|(cell, &noted)| game.note(cell, noted));
            return Ok(game);
        } else if marks.len() != size * geometry.cell_count() {
            refuse!(
                "marks: expected {size} characters for each cell, found {} in all",
                marks.len()
            );
        }
        for (cell, places) in marks.as_bytes().chunks(size).enumerate() {
            let mut noted = 0;
            for ((digit, &place), symbol) in (1..).zip(places).zip(geometry.symbols().bytes()) {
                if place == symbol {
                    noted |= only(digit);
                } else if !b".0".contains(&place) {
                    refuse!("marks: place {digit} of a cell must hold that digit, or a dot");
                }
            }
            game.note(cell, noted);
        }
        Ok(game)
    }

    /// The puzzle with the work of a classic game, unless it has another size.
    pub(crate) fn with_classic_work(&self, work: &crate::Game) -> Self {
        let mut game = Self { mark_style: work.mark_style, ..self.clone().restarted() };
        if game.is_nine_by_nine() {
            game.entries = Grid::from(work.entries).cells();
            work.marks.bits().iter().enumerate().for_each(|(cell, &noted)| game.note(cell, noted));
        }
        game
    }

    fn is_nine_by_nine(&self) -> bool {
        *self.puzzle.geometry() == Geometry::square(9)
    }

    /// Those in the cells of givens do not count.
    fn enter_all(&mut self, entries: &Grid) {
        let cells = self.entries.iter_mut().zip(&self.definition.start);
        for ((own, start), entry) in cells.zip(entries.cells()) {
            *own = if start.is_power_of_two() { 0 } else { entry };
        }
    }

    fn note(&mut self, cell: usize, noted: Digits) {
        let start = self.definition.start[cell];
        self.marks[cell] =
            if noted == 0 || start.is_power_of_two() { start } else { start & noted };
    }

    /// The game before its first move.
    #[must_use]
    pub fn restarted(self) -> Self {
        let (entries, marks) = (vec![0; self.marks.len()], self.definition.start.clone());
        Self { entries, marks, are_givens_known: true, mark_style: None, ..self }
    }

    /// The puzzle that is being played.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Puts a digit into the cell at a row and a column from 0. Unless the digits start at 0, that
    /// erases it.
    ///
    /// # Errors
    ///
    /// If the board has no such cell or no such digit, or the cell is given another digit.
    pub fn enter(&mut self, row: usize, column: usize, digit: u8) -> Result<(), Error> {
        let geometry = self.puzzle.geometry();
        let digits = geometry.numerals().only(digit.into());
        match geometry.index(row, column).filter(|_| digits != 0 || digit == 0) {
            Some(cell) => self.put(cell, digits),
            None => refuse!("a {} board has no such cell, or no such digit", geometry.name()),
        }
    }

    /// Takes the player's digit out of a cell, if it has one.
    pub fn erase(&mut self, row: usize, column: usize) {
        self.puzzle
            .geometry()
            .index(row, column)
            .into_iter()
            .for_each(|cell| self.entries[cell] = 0);
    }

    fn put(&mut self, cell: usize, digit: Digits) -> Result<(), Error> {
        match self.definition.start[cell] {
            given if !given.is_power_of_two() => self.entries[cell] = digit,
            given if digit & !given != 0 => {
                let name = self.definition.layout.small_name(cell as Cell);
                refuse!("{name} has another digit than in the givens")
            }
            _ => {}
        }
        Ok(())
    }

    /// The same progress on a puzzle whose givens are now known. If only one of the two has rules, they
    /// hold.
    ///
    /// # Errors
    ///
    /// If that has another size, other rules, or another digit in one of its cells; or is classic, and
    /// does not have exactly one solution.
    pub fn on_puzzle(&self, puzzle: Puzzle) -> Result<Self, Error> {
        let (own, other) = (self.puzzle.geometry(), puzzle.geometry());
        if own != other {
            refuse!("the board is {own}, and the givens are {other}");
        }
        let rules = |puzzle: &Puzzle| puzzle.definition().starting_with(Vec::new()).fingerprint();
        let puzzle = match (self.puzzle.is_plain(), puzzle.is_plain()) {
            (false, true) => self.puzzle.with_givens(&puzzle.givens())?,
            (false, false) if rules(&self.puzzle) != rules(&puzzle) => {
                refuse!("the board and the givens have different rules")
            }
            _ => puzzle,
        };
        if let Ok(board) = puzzle.plain_board() {
            let verdict = crate::Solver::new().solve(&board).proper();
            verdict.map_err(|improper| Error::new(format!("givens: {improper}")))?;
        }
        self.moved_to(puzzle)
    }

    fn moved_to(&self, puzzle: Puzzle) -> Result<Self, Error> {
        let mut game = Self { mark_style: self.mark_style, ..Self::new(puzzle).restarted() };
        for (cell, digit) in self.filled().cells().into_iter().enumerate() {
            game.put(cell, digit)?;
            if !self.definition.start[cell].is_power_of_two() {
                game.note(cell, self.marks[cell]);
            }
        }
        Ok(game)
    }

    /// As a player may have brought it. Where nothing tells the givens from the entries, as on a board
    /// that is only digits, any digit may be a mistake. The [`mark_style`](Self::mark_style) comes first,
    /// since it tells a lone mark from an entry.
    #[must_use]
    pub fn as_played(self) -> Self {
        if self.are_givens_known {
            return self;
        }
        let all = vec![self.definition.layout.digits(); self.marks.len()];
        let blank = Puzzle::from(self.definition.starting_with(all));
        match self.puzzle.board() {
            Some(board) => Self::new(blank).with_classic_work(&board.as_played(self.mark_style)),
            None => self.moved_to(blank).unwrap_or(self),
        }
    }

    /// With only the marks that no filled cell rules out.
    #[must_use]
    pub fn without_stale_marks(mut self) -> Self {
        let (filled, peers) = (self.filled().cells(), self.puzzle.peers());
        for ((marks, peers), &digit) in self.marks.iter_mut().zip(peers).zip(&filled) {
            let seen = peers.into_iter().fold(0, |seen, peer| seen | filled[peer]);
            *marks &= if digit == 0 { !seen } else { Digits::MAX };
        }
        self
    }

    /// The digits that the player has entered.
    pub fn entries(&self) -> Grid {
        Grid::of(&self.entries, self.puzzle.geometry())
    }

    /// The player's marks. A cell without any has all that the puzzle allows.
    pub fn marks(&self) -> Candidates {
        Candidates(self.marks.clone(), self.puzzle.geometry().clone())
    }

    /// The givens and the entries together.
    pub fn filled(&self) -> Grid {
        Grid::of(&self.entered_on(&self.definition.start), self.puzzle.geometry())
    }

    /// The filled cells, and elsewhere the marks.
    pub fn candidates(&self) -> Candidates {
        Candidates(self.entered_on(&self.marks), self.puzzle.geometry().clone())
    }

    /// What can be seen without solving it.
    pub fn survey(&self) -> Survey {
        self.definition.survey(&self.filled().cells(), &self.entered_on(&self.definition.start))
    }

    /// The same game for the rest of the library, if its puzzle is a [classic](Puzzle::classic) one.
    pub fn classic(&self) -> Option<crate::Game> {
        self.on_board().filter(|_| self.puzzle.is_plain())
    }

    /// The same, if the classic engine takes it.
    pub(super) fn on_board(&self) -> Option<crate::Game> {
        let givens = self.puzzle.board()?.as_set().givens;
        Some(crate::Game {
            marks: crate::Candidates::from_bits(&self.marks),
            mark_style: self.mark_style,
            ..crate::Game::with_digits(givens, &self.entries().classic()?)
        })
    }

    pub(super) fn entered_on(&self, board: &[Digits]) -> Vec<Digits> {
        let cells = self.entries.iter().zip(board);
        cells.map(|(&entry, &own)| if entry == 0 { own } else { entry }).collect()
    }
}

impl From<&crate::Game> for Game {
    fn from(game: &crate::Game) -> Self {
        Self::new(game.givens.into()).with_classic_work(game)
    }
}

impl Definition {
    pub(super) fn starting_with(&self, start: Vec<Digits>) -> Self {
        Self { start, ..self.clone() }
    }
}
