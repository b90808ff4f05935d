//! What the reader yields, and the writer takes.

use std::borrow::Cow;
use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::Arc;

use super::Columns;
use super::field::Field;
use crate::board::{Candidates, Cell, DigitSet, Game, Grid, MarkStyle};
use crate::solve::{Board, Sealed, Start};
use crate::transform::Transform;
use crate::variant;

/// Stands for a cell of pencilmarks that has no candidate left.
pub(super) const NO_CANDIDATE: &str = "∅";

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
}

impl Format {
    /// Whether it has columns.
    pub fn is_tabular(self) -> bool {
        matches!(self, Self::Csv | Self::Json)
    }
}

/// Why a record is bad, as a message says it.
pub(super) type Cause = String;

/// A board as it was read, or why it could not be.
pub(super) type Reading = Result<Puzzle, Cause>;

/// A board as a file has it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Puzzle {
    /// Digits and blanks.
    Givens(Grid),
    /// Pencilmarks.
    Marks(Box<Candidates>),
}

impl Puzzle {
    /// The cells that are down to one digit.
    pub fn givens(&self) -> Grid {
        match self {
            Self::Givens(grid) => *grid,
            Self::Marks(marks) => marks.singles(),
        }
    }

    /// Each cell's candidates: all nine for a blank.
    pub fn candidates(&self) -> Candidates {
        self.start().candidates()
    }

    /// Its digits as entries, with its marks: a player's board whose givens are not known. Among
    /// notes, a lone digit is a note too if just one other cell of its box has it.
    pub fn as_played(&self) -> Game {
        let marks = self.candidates();
        let mut game = Game { marks, ..Game::with_digits(Grid::EMPTY, &self.givens()) };
        if matches!(self, Self::Marks(_)) && game.suggested_style() == MarkStyle::Notes {
            for cell in Cell::all() {
                let noted = cell.units()[2].cells().map(|other| marks[other]);
                let shares = |own: &&DigitSet| own.len() < 9 && !(**own & marks[cell]).is_empty();
                let is_note = noted.iter().filter(shares).count() == 2;
                game.entries.set(cell, game.entries[cell].filter(|_| !is_note));
            }
        }
        game
    }

    #[inline]
    pub(super) fn moved(&self, transform: &Transform) -> Self {
        match self {
            Self::Givens(grid) => Self::Givens(transform.apply(grid)),
            Self::Marks(marks) => Self::Marks(Box::new(transform.apply_to_candidates(marks))),
        }
    }

    pub(super) fn is_full(&self) -> bool {
        self.givens().clue_count() == 81
    }
}

/// Givens, unless some cell is neither one digit nor all nine.
impl From<Candidates> for Puzzle {
    fn from(marks: Candidates) -> Self {
        let givens = marks.singles();
        if Candidates::from(givens) == marks {
            Self::Givens(givens)
        } else {
            Self::Marks(marks.into())
        }
    }
}

/// One board in any layout that the reader knows. The error says why the text is none.
impl FromStr for Puzzle {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Field::Text(text.into()).board()
    }
}

/// As a field of a table has it: 81 characters, or 729 for pencilmarks.
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Givens(grid) => write!(f, "{grid}"),
            Self::Marks(marks) => marks.fmt(f),
        }
    }
}

/// As it is drawn.
impl From<&Puzzle> for Game {
    fn from(puzzle: &Puzzle) -> Self {
        match puzzle {
            Puzzle::Givens(givens) => Self::new(*givens),
            Puzzle::Marks(marks) => Self::from(**marks),
        }
    }
}

/// What a record holds besides its board.
#[derive(Clone, Debug)]
pub(super) enum Beside {
    /// What stands before it on its line, and after it.
    Note([String; 2]),
    /// Its whole row, which may be shorter or longer than the header.
    Row(Arc<Columns>, Vec<Field>),
    Game(Box<Game>),
}

/// One board of the input, or the place where one should have been. The solver takes a bad record
/// for a board without a solution.
#[derive(Clone, Debug)]
pub struct Record {
    pub(super) lines: [u64; 2],
    /// How many lines below the first the cause of a bad record is.
    pub(super) place: u16,
    pub(super) format: Format,
    pub(super) puzzle: Result<Puzzle, Cause>,
    pub(super) beside: Option<Box<Beside>>,
    pub(super) variant: Option<Box<variant::Puzzle>>,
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

    /// Its board, or why it is bad. For a [`variant`](Self::variant) that is not classic 9×9, the
    /// error says what it is.
    #[inline]
    pub fn puzzle(&self) -> Result<&Puzzle, &str> {
        self.puzzle.as_ref().map_err(String::as_str)
    }

    /// Its puzzle, if that came in one of the forms of the module `variant`.
    #[inline]
    pub fn variant(&self) -> Option<&variant::Puzzle> {
        self.variant.as_deref()
    }

    /// Whether it holds no puzzle of any kind.
    #[inline]
    pub fn is_bad(&self) -> bool {
        self.puzzle.is_err() && self.variant.is_none()
    }

    /// Its puzzle for the module `variant`, whatever its kind, unless it is bad.
    pub fn to_variant(&self) -> Option<Cow<'_, variant::Puzzle>> {
        let classic = || Some(Cow::Owned(self.puzzle().ok()?.candidates().into()));
        self.variant().map(Cow::Borrowed).or_else(classic)
    }

    /// Adds rules to its puzzle. If they do not suit that, it becomes bad.
    pub fn add_rules(&mut self, additions: variant::Additions) {
        if let Some(puzzle) = self.to_variant() {
            let Self { puzzle, variant, .. } =
                Self::of_variant(self.format, puzzle.into_owned().with(additions));
            (self.puzzle, self.variant) = (puzzle, variant);
        }
    }

    /// Makes it bad, unless it is already.
    pub fn reject(&mut self, cause: &str) {
        if !self.is_bad() {
            (self.puzzle, self.variant) = (Err(cause.to_owned()), None);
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
    pub fn solution(&self) -> Option<Result<Puzzle, String>> {
        let columns = self.columns()?;
        columns.board_at(self.fields(), columns.solution.as_ref()?.start)
    }

    /// The board that starts in the field with this index, or why that cannot be read. It takes 81
    /// fields if the puzzle does.
    pub fn board(&self, index: usize) -> Result<Puzzle, String> {
        let stated = self.columns().and_then(|columns| columns.board_at(self.fields(), index));
        stated.unwrap_or_else(|| Err("the field is empty".to_owned()))
    }

    /// The grid of any size in the field with this index, or else in that of its row's solution, unless
    /// that is empty.
    #[doc(hidden)]
    pub fn grid(&self, index: Option<usize>) -> Option<Result<variant::Grid, String>> {
        let index = index.or(self.columns()?.solution.as_ref().map(|span| span.start))?;
        let field = self.fields().get(index).filter(|field| !field.is_empty())?;
        Some(field.grid(self.board(index)))
    }

    /// The text before and after it on its line, if the reader keeps [`notes`](super::Reader::notes).
    pub fn note(&self) -> Option<&[String; 2]> {
        if let Beside::Note(note) = self.beside.as_deref()? { Some(note) } else { None }
    }

    /// The player's progress, if it is a saved game. Its puzzle is then the givens.
    pub fn game(&self) -> Option<&Game> {
        if let Beside::Game(game) = self.beside.as_deref()? { Some(game) } else { None }
    }

    /// The same, or else that of f-puzzles' JSON with entries, if the puzzle is classic.
    #[doc(hidden)]
    pub fn saved_game(&self) -> Option<Game> {
        let entered = || variant::Game::new(self.variant()?.clone()).classic();
        self.game().cloned().or_else(|| entered().filter(|game| game.entries != Grid::EMPTY))
    }

    /// Its puzzle with the player's entries, which may be those of a classic saved game.
    #[doc(hidden)]
    pub fn variant_game(&self, puzzle: &variant::Puzzle) -> variant::Game {
        let mut game = variant::Game::new(puzzle.clone());
        self.game().iter().for_each(|saved| game.enter_all(&saved.entries.into()));
        game
    }

    /// The puzzle of a field with this text. To fail as a classic board is slow for a long one.
    #[cfg(feature = "any")]
    pub(crate) fn in_text<P: From<Puzzle> + From<variant::Puzzle>>(
        text: &str,
    ) -> Result<P, String> {
        let field = Field::Text(text.into());
        let classic = (text.len() == 81).then(|| field.board().ok()).flatten();
        match classic.is_none().then(|| field.variant()).flatten() {
            Some(variant) => variant.map(P::from).map_err(|error| error.to_string()),
            None => classic.map_or_else(|| field.board(), Ok).map(P::from),
        }
    }

    /// The grid of any size in such a field.
    #[cfg(feature = "any")]
    pub(crate) fn grid_in(text: &str) -> Result<variant::Grid, String> {
        let field = Field::Text(text.into());
        field.grid(field.board())
    }

    #[inline]
    pub(super) fn new(format: Format, puzzle: Result<Puzzle, Cause>) -> Self {
        Self { lines: [0; 2], place: 0, format, puzzle, beside: None, variant: None }
    }

    pub(super) fn of_variant(
        format: Format,
        read: Result<variant::Puzzle, variant::Error>,
    ) -> Self {
        let variant = match read {
            Ok(variant) => variant,
            Err(error) => return Self::new(format, Err(error.to_string())),
        };
        let puzzle = variant.classic().map(Puzzle::from).ok_or_else(|| variant.as_refused());
        Self { variant: Some(Box::new(variant)), ..Self::new(format, puzzle) }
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
        Self::new(Format::Line, Ok(puzzle))
    }
}

impl Board for Puzzle {}
impl Board for Record {}

impl Sealed for Puzzle {
    #[inline]
    fn start(&self) -> Start<'_> {
        match self {
            Self::Givens(grid) => grid.start(),
            Self::Marks(marks) => marks.start(),
        }
    }
}

impl Sealed for Record {
    #[inline]
    fn start(&self) -> Start<'_> {
        self.puzzle.as_ref().map_or(Candidates::NONE.start(), Puzzle::start)
    }
}
