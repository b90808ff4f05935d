//! What goes into a book, and what can be wrong with that.

use std::error::Error;
use std::fmt;

use crate::quote::quoted;
use crate::{Grade, Grid, Improper, Rater, Solver};

/// The size of the pages.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paper {
    /// Width and height, in points.
    pub(super) size: [f32; 2],
}

impl Paper {
    /// 210 by 297 mm.
    pub const A4: Self = Self { size: [595.276, 841.89] };
    /// 8.5 by 11 inches.
    pub const LETTER: Self = Self { size: [612.0, 792.0] };
}

/// A puzzle, with what a book says of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub(super) puzzle: Grid,
    pub(super) solution: Grid,
    pub(super) grade: Grade,
}

impl Problem {
    /// Solves and grades a puzzle.
    pub fn new(puzzle: &Grid) -> Result<Self, Improper> {
        let solution = Solver::new().solve(puzzle).proper()?;
        // All that is harder is extreme, so the slowest techniques need not be tried.
        let rated = Rater::new().ceiling(Grade::Expert.ceiling()).rate_proper(puzzle);
        let grade = rated.ok().flatten().map_or(Grade::Extreme, |found| found.rating.grade());
        Ok(Self { puzzle: *puzzle, solution, grade })
    }

    /// The puzzle's grade.
    pub fn grade(&self) -> Grade {
        self.grade
    }
}

/// How a book is to look.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Book<'a> {
    /// The title.
    pub title: &'a str,
    /// A TrueType or OpenType file for the title, if DejaVu Sans will not do.
    pub font: Option<&'a [u8]>,
    /// A4 by default.
    pub paper: Paper,
    /// Puzzles on each page: 1, 2, 4 or 6. Four by default.
    pub per_page: usize,
}

impl<'a> Book<'a> {
    /// A book with this title, and the defaults.
    pub fn new(title: &'a str) -> Self {
        Self { title, font: None, paper: Paper::A4, per_page: 4 }
    }
}

/// Why a book cannot be printed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BookError {
    /// The font cannot be read or embedded, for this reason.
    Font(String),
    /// The font lacks this character of the title.
    Character(char),
    /// No page holds so many puzzles.
    PerPage(usize),
}

impl fmt::Display for BookError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Font(cause) => f.write_str(cause),
            Self::Character(character) => {
                let (shown, code) = (quoted(&character.to_string()), u32::from(*character));
                write!(f, "the font cannot show {shown} (U+{code:04X}) of the title")
            }
            Self::PerPage(count) => write!(f, "a page holds 1, 2, 4 or 6 puzzles, not {count}"),
        }
    }
}

impl Error for BookError {}
