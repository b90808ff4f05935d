//! What the reader yields.

use std::borrow::Cow;

use crate::board::{Candidates, Cell, DigitSet, Grid};
use crate::solve::{Board, Sealed, Start};
use crate::symmetry::Transform;

/// A way of writing boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    /// Nine lines of nine digits, 0 for a blank
    Grid,
    /// 81 characters on one line, . for a blank
    Line,
    /// With box lines, for people
    Pretty,
    /// A table with a header
    Csv,
    /// One object on each line
    Json,
    /// A picture of one board, from convert
    Svg,
}

/// Why a record is bad, as a message says it.
pub(crate) type Cause = String;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Puzzle {
    Givens(Grid),
    Marks(Box<Candidates>),
}

impl Puzzle {
    /// Givens, unless some cell is neither one digit nor all nine.
    pub(super) fn from_cells(cells: impl IntoIterator<Item = DigitSet>) -> Self {
        let mut marks = Candidates::from(Grid::EMPTY);
        Cell::all().zip(cells).for_each(|(cell, digits)| marks.set(cell, digits));
        let givens = marks.singles();
        if Candidates::from(givens) == marks {
            Self::Givens(givens)
        } else {
            Self::Marks(Box::new(marks))
        }
    }

    /// The cells that are down to one digit.
    pub(crate) fn givens(&self) -> Grid {
        match self {
            Self::Givens(grid) => *grid,
            Self::Marks(marks) => marks.singles(),
        }
    }

    #[inline]
    pub(crate) fn moved(&self, transform: &Transform) -> Self {
        match self {
            Self::Givens(grid) => Self::Givens(transform.apply(grid)),
            Self::Marks(marks) => Self::Marks(Box::new(transform.apply_to_candidates(marks))),
        }
    }

    pub(crate) fn candidates(&self) -> Candidates {
        match self {
            Self::Givens(grid) => (*grid).into(),
            Self::Marks(marks) => **marks,
        }
    }
}

/// A cell of a table, byte for byte, or the value of a JSON key.
#[derive(Clone, Debug)]
pub(crate) enum Field {
    Text(Vec<u8>),
    Json(serde_json::Value),
}

impl Field {
    pub(super) fn is_empty(&self) -> bool {
        match self {
            Self::Text(text) => text.trim_ascii().is_empty(),
            Self::Json(value) => value.is_null() || value == "",
        }
    }
}

/// What a record holds besides its board.
#[derive(Debug)]
pub(crate) enum Beside {
    /// The rest of its line.
    Note { before: String, after: String },
    /// Its whole row, which may be shorter or longer than the header.
    Fields(Vec<Field>),
}

/// One board of the input, or the place where one should have been.
#[derive(Debug)]
pub(crate) struct Record {
    pub(crate) line: u64,
    pub(crate) puzzle: Result<Puzzle, Cause>,
    pub(super) beside: Option<Box<Beside>>,
}

impl Record {
    #[inline]
    pub(crate) fn new(line: u64, puzzle: Result<Puzzle, Cause>) -> Self {
        Self { line, puzzle, beside: None }
    }

    pub(super) fn with(mut self, beside: Beside) -> Self {
        self.beside = Some(Box::new(beside));
        self
    }

    pub(super) fn fields(&self) -> &[Field] {
        match self.beside.as_deref() {
            Some(Beside::Fields(fields)) => fields,
            _ => &[],
        }
    }
}

/// Records go to the solver as they lie. A bad one stands for a board without candidates.
impl Board for Record {}

impl Sealed for Record {
    #[inline]
    fn start(&self) -> Start<'_> {
        match &self.puzzle {
            Ok(Puzzle::Givens(grid)) => grid.start(),
            Ok(Puzzle::Marks(marks)) => marks.start(),
            Err(_) => Candidates::NONE.start(),
        }
    }
}

/// UTF-8, or else Latin-1, in which every byte is a character.
pub(super) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match str::from_utf8(bytes) {
        Ok(text) => Cow::Borrowed(text),
        Err(_) => bytes.iter().copied().map(char::from).collect(),
    }
}

/// A space for either byte of a no-break space.
pub(super) fn unbroken_space(byte: u8) -> u8 {
    if matches!(byte, 0xc2 | 0xa0) { b' ' } else { byte }
}
