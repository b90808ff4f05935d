//! A puzzle, and what can be said of it without a player.

use std::borrow::Cow;
use std::fmt;

use serde_json::{Value, json};

use super::Failure;
use crate::dataset::{answer_digits, score_all};
use crate::format::{self, Record};
use crate::picture::Picture;
use crate::solve::{Board, Sealed, Start};
use crate::variant::{self, Additions, Score};
use crate::{Budget, Candidates, Grade, Grid, Improper, Rater, Rating, Undecided, Unrated};

/// The classic solver takes a variant for a board without a solution, so a batch may hold both.
#[derive(Clone, Debug)]
pub enum Puzzle {
    Classic(format::Puzzle),
    Variant(Box<variant::Puzzle>),
}

/// How hard a puzzle is. Only a classic one has a rating.
#[derive(Clone, Copy, Debug)]
pub struct Rated {
    pub rating: Option<Rating>,
    pub grade: Grade,
    pub technique: &'static str,
}

impl From<crate::Assessment> for Rated {
    fn from(found: crate::Assessment) -> Self {
        let (rating, technique) = (found.rating, found.technique_name());
        Self { rating: Some(rating), grade: rating.grade(), technique }
    }
}

/// The rules for the whole board in a list. It may name a size too, so that the list which made some
/// puzzles also solves them.
pub fn additions(list: &str) -> Result<Additions, String> {
    list.parse().map_err(|error: variant::Error| error.to_string())
}

impl Puzzle {
    /// Any text that a field of a table may hold.
    pub fn read(text: &str) -> Result<Self, String> {
        Record::in_text(text)
    }

    pub fn of_record(record: &Record) -> Result<Self, String> {
        match (record.puzzle(), record.variant()) {
            (Ok(puzzle), _) => Ok(Self::Classic(puzzle.clone())),
            (_, Some(puzzle)) => Ok(Self::Variant(puzzle.clone().into())),
            (Err(cause), None) => Err(cause.to_owned()),
        }
    }

    #[inline]
    pub fn with(self, additions: Option<Additions>) -> Result<Self, String> {
        let Some(additions) = additions else { return Ok(self) };
        let puzzle = self.to_variant().into_owned().with(additions);
        puzzle.map(Self::from).map_err(|error| error.to_string())
    }

    #[inline]
    pub fn variant(&self) -> Option<&variant::Puzzle> {
        if let Self::Variant(puzzle) = self { Some(puzzle) } else { None }
    }

    pub fn to_variant(&self) -> Cow<'_, variant::Puzzle> {
        match self {
            Self::Classic(puzzle) => Cow::Owned(puzzle.candidates().into()),
            Self::Variant(puzzle) => Cow::Borrowed(puzzle),
        }
    }

    /// For a call that rests on the classic rules.
    #[inline]
    pub fn classic(&self) -> Result<&format::Puzzle, String> {
        match self {
            Self::Classic(puzzle) => Ok(puzzle),
            Self::Variant(puzzle) => Err(puzzle.as_refused()),
        }
    }

    /// For one that takes no pencilmarks either.
    #[inline]
    pub fn grid(&self) -> Result<Grid, String> {
        match self.classic()? {
            format::Puzzle::Givens(grid) => Ok(*grid),
            format::Puzzle::Marks(_) => Err("this call needs digits, and these are pencilmarks")?,
        }
    }

    /// Its digits, if they say all.
    pub fn digits(&self) -> Result<variant::Grid, String> {
        match self.variant() {
            Some(puzzle) if puzzle.is_plain() => Ok(puzzle.givens()),
            _ => self.grid().map(Into::into),
        }
    }

    pub fn rate(
        &self,
        is_deep: bool,
        budget: Budget<'_>,
    ) -> Result<Result<Rated, Improper>, Failure> {
        let Some(puzzle) = self.variant() else {
            return match Rater::new().deep(is_deep).budget(budget).rate(&self.grid()?) {
                Err(Unrated::Improper(improper)) => Ok(Err(improper)),
                Err(Unrated::Undecided(end)) => Err(end.into()),
                outcome => Ok(Ok(outcome.map_err(Failure::bad)?.into())),
            };
        };
        Ok(variant::Solver::new().rate(puzzle, budget)?.map(|found| Rated {
            rating: None,
            grade: found.grade,
            technique: found.technique_name(),
        }))
    }

    /// The grid in a proposed solution, which may be a model's whole reply.
    pub fn answer(&self, reply: &str) -> Result<variant::Grid, String> {
        match answer_digits(reply, self.to_variant().givens().digits()) {
            Some(digits) => variant::Grid::from_digits(digits).map_err(|error| error.to_string()),
            None if self.variant().is_none() => Self::read(reply)?.grid().map(Into::into),
            None => Record::grid_in(reply),
        }
    }

    /// No answer is wrong in every cell.
    pub fn score(
        &self,
        answer: Option<&variant::Grid>,
        solver: variant::Solver,
        budget: Budget<'_>,
    ) -> Result<Score, Undecided> {
        match (self, answer.map_or(Some(Grid::EMPTY), variant::Grid::classic)) {
            (Self::Classic(_), Some(grid)) => {
                Ok(score_all(std::slice::from_ref(self), &[grid], budget)?[0].into())
            }
            _ => solver.score(&self.to_variant(), answer, budget),
        }
    }

    /// What an app needs to lay out its board.
    pub fn outline(&self) -> Value {
        let puzzle = self.to_variant();
        let picture = Picture::of_variant(&variant::Game::new(puzzle.clone().into_owned()));
        json!({
            "size": puzzle.size(),
            "classic": self.variant().is_none(),
            "description": puzzle.description(),
            "givens": puzzle.givens().to_string(),
            "rules": Vec::from_iter(picture.rules().lines()),
            "remarks": puzzle.may_have_other_rules().then(|| puzzle.prose()),
            "peers": puzzle.peers(),
            "margins": picture.margins().map(|cells| (f64::from(cells) * 100.0).round() / 100.0),
            "link": puzzle.to_link(),
        })
    }
}

impl From<crate::dataset::Score> for Score {
    fn from(score: crate::dataset::Score) -> Self {
        Self {
            violation: score.violation().map(|violation| violation.to_string()),
            cell_accuracy: score.cell_accuracy(),
            blank_accuracy: score.blank_accuracy(),
        }
    }
}

impl From<Grid> for Puzzle {
    #[inline]
    fn from(givens: Grid) -> Self {
        Self::Classic(format::Puzzle::Givens(givens))
    }
}

impl From<format::Puzzle> for Puzzle {
    fn from(puzzle: format::Puzzle) -> Self {
        Self::Classic(puzzle)
    }
}

impl From<variant::Puzzle> for Puzzle {
    fn from(puzzle: variant::Puzzle) -> Self {
        let classic = puzzle.classic().map(|marks| Self::Classic(marks.into()));
        classic.unwrap_or_else(|| Self::Variant(puzzle.into()))
    }
}

/// On one line, which reads back as the same puzzle.
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Classic(puzzle) => puzzle.fmt(f),
            Self::Variant(puzzle) => puzzle.fmt(f),
        }
    }
}

impl Board for Puzzle {}

impl Sealed for Puzzle {
    #[inline]
    fn start(&self) -> Start<'_> {
        if let Self::Classic(puzzle) = self { puzzle.start() } else { Candidates::NONE.start() }
    }
}
