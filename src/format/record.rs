//! What the reader yields, and the writer takes.

use std::borrow::Cow;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::Columns;
use super::field::Field;
use crate::board::Game;
use crate::variant::{self, Additions, Definition, Error, Puzzle};

/// A way of writing boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Nine lines of nine digits, 0 for a blank.
    Grid,
    /// 81 characters on one line, `.` for a blank.
    Line,
    /// With box lines, for people.
    Pretty,
    /// A table with a header.
    Csv,
    /// One object on each line.
    Json,
    /// A puzzle as f-puzzles' JSON on each line.
    Fpuzzles,
    /// A link to SudokuPad on each line.
    Link,
    /// A puzzle [in words](Puzzle::to_text). It cannot be read again.
    Text,
}

impl Format {
    /// Whether it has columns.
    pub fn is_tabular(self) -> bool {
        matches!(self, Self::Csv | Self::Json)
    }

    /// Whether it has room for more than a puzzle's cells.
    pub fn holds_rules(self) -> bool {
        !matches!(self, Self::Grid | Self::Pretty)
    }
}

/// Why a record is bad, as a message says it.
pub(super) type Cause = String;

/// A plain board as it was read, or why it could not be.
pub(super) type Reading = Result<Puzzle, Cause>;

/// What a record holds besides its board.
#[derive(Clone, Debug)]
pub(super) enum Beside {
    /// What stands before it on its line, and after it.
    Note([String; 2]),
    /// Its whole row, which may be shorter or longer than the header.
    Row(Arc<Columns>, Vec<Field>),
    Game(Box<Game>),
}

/// One puzzle of the input, or the place where one should have been.
#[derive(Clone, Debug)]
pub struct Record {
    pub(super) lines: [u64; 2],
    /// How many lines below the first the cause of a bad record is.
    pub(super) place: u16,
    pub(super) format: Format,
    pub(super) puzzle: Result<Puzzle, Error>,
    pub(super) beside: Option<Box<Beside>>,
}

impl Record {
    /// The first line and the last that it takes, from 1.
    pub fn lines(&self) -> RangeInclusive<u64> {
        self.lines[0]..=self.lines[1]
    }

    /// The line to name in a message: that of its fault, or else its first.
    pub fn line(&self) -> u64 {
        self.lines[0] + u64::from(self.place)
    }

    /// The format that is closest to how it was written.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Its puzzle, with all the rules that it states; or why it is bad.
    #[inline]
    pub fn puzzle(&self) -> Result<&Puzzle, Error> {
        self.puzzle.as_ref().map_err(Error::clone)
    }

    /// Whether it holds no puzzle.
    #[inline]
    pub fn is_bad(&self) -> bool {
        self.puzzle.is_err()
    }

    /// Adds rules to its puzzle. If they do not suit that, it becomes bad.
    pub fn add_rules(&mut self, additions: Additions) {
        self.puzzle = self.puzzle.clone().and_then(|puzzle| puzzle.with(additions));
    }

    /// Makes it bad, unless it is already.
    pub fn reject(&mut self, cause: &str) {
        if !self.is_bad() {
            self.puzzle = Err(Error::new(cause));
        }
    }

    /// The columns of its table, or the keys of its object.
    #[inline]
    pub fn columns(&self) -> Option<&Arc<Columns>> {
        if let Beside::Row(columns, _) = self.beside.as_deref()? { Some(columns) } else { None }
    }

    /// The text of the field with this index among the [`Columns::names`].
    pub fn field(&self, index: usize) -> Option<Cow<'_, str>> {
        self.fields().get(index).map(Field::text)
    }

    /// What its row gives as the solution, if anything, or why that cannot be read.
    pub fn solution(&self) -> Option<Result<Puzzle, Error>> {
        self.board_at(self.columns()?.solution.as_ref()?.start)
    }

    /// The board of its puzzle's size that starts in the field with this index, or why that cannot be
    /// read. It takes 81 fields if the puzzle does.
    pub fn board(&self, index: usize) -> Result<Puzzle, Error> {
        self.board_at(index).unwrap_or_else(|| Err(Error::new("the field is empty")))
    }

    fn board_at(&self, index: usize) -> Option<Result<Puzzle, Error>> {
        let read = self.columns()?.board_at(self.fields(), index)?;
        let field = self.fields().get(index)?;
        Some(match &self.puzzle {
            Ok(puzzle) => field.board_like(puzzle.geometry(), read),
            Err(_) => read.map_err(Error::new),
        })
    }

    /// The text before and after it on its line, if the reader keeps [`notes`](super::Reader::notes).
    pub fn note(&self) -> Option<&[String; 2]> {
        if let Beside::Note(note) = self.beside.as_deref()? { Some(note) } else { None }
    }

    /// The player's progress, if it is a classic saved game.
    pub fn game(&self) -> Option<&Game> {
        if let Beside::Game(game) = self.beside.as_deref()? { Some(game) } else { None }
    }

    /// Its puzzle with any progress of a player's, or why it is bad.
    pub fn to_game(&self) -> Result<variant::Game, Error> {
        let puzzle = self.puzzle()?;
        let Some(saved) = self.game() else { return Ok(variant::Game::new(puzzle.clone())) };
        // The puzzle of a game in pencilmarks holds the player's digits too.
        let puzzle = if puzzle.is_plain() { saved.givens.into() } else { puzzle.clone() };
        Ok(variant::Game::new(puzzle).with_classic_work(saved))
    }

    #[inline]
    pub(super) fn new(format: Format, board: Reading) -> Self {
        Self::of(format, board.map_err(Error::new))
    }

    pub(super) fn of_variant(format: Format, read: Result<Definition, Error>) -> Self {
        Self::of(format, read.map(Puzzle::from))
    }

    #[inline]
    fn of(format: Format, puzzle: Result<Puzzle, Error>) -> Self {
        Self { lines: [0; 2], place: 0, format, puzzle, beside: None }
    }

    pub(super) fn with(self, beside: Beside) -> Self {
        Self { beside: Some(Box::new(beside)), ..self }
    }

    pub(super) fn fields(&self) -> &[Field] {
        if let Some(Beside::Row(_, fields)) = self.beside.as_deref() { fields } else { &[] }
    }
}

/// A record that comes from no file.
impl From<Puzzle> for Record {
    fn from(puzzle: Puzzle) -> Self {
        Self::of(Format::Line, Ok(puzzle))
    }
}
