//! Results, with what must be said beside them.

use std::fmt;

use super::{Candidates, Puzzle, Score, Solver, Verdict};
use crate::variant::{Assessment, Definition, Grid};
use crate::{Budget, Improper, Undecided};

/// What whoever gets a result for a puzzle must be told. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notice {
    /// The puzzle has words or drawings of its setter's. A rule that is only there was not enforced.
    Unenforced,
    /// The solution that the puzzle states is none, for this reason.
    WrongSolution(String),
}

impl Notice {
    /// `unenforced` or `wrong-solution`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Unenforced => "unenforced",
            Self::WrongSolution(_) => "wrong-solution",
        }
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unenforced => f.write_str(
                "any rule that is only in the puzzle's text or drawings was not enforced",
            ),
            Self::WrongSolution(cause) => write!(f, "the stated solution is wrong: {cause}"),
        }
    }
}

/// Its `kind` and its `text`.
#[cfg(feature = "serde")]
impl serde::Serialize for Notice {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map([("kind", self.kind()), ("text", &self.to_string())])
    }
}

/// A result for a puzzle.
#[derive(Clone, Debug, PartialEq)]
pub struct Answer<T> {
    /// The result itself.
    pub value: T,
    /// The [`Puzzle::notices`].
    pub notices: Vec<Notice>,
}

/// The usual calls, on one thread. A [`Solver`] has more, and is faster for many puzzles.
impl Puzzle {
    /// What holds for each of its results, whatever that is. Most puzzles have none.
    #[inline]
    pub fn notices(&self) -> Vec<Notice> {
        self.written().map_or_else(Vec::new, |definition| self.notices_of(definition))
    }

    fn notices_of(&self, definition: &Definition) -> Vec<Notice> {
        // A stated solution that keeps the rules is the one that is found, or one of several.
        let fault = definition.stated_solution().and_then(|stated| self.violation(&stated));
        let unenforced = definition.may_have_other_rules().then_some(Notice::Unenforced);
        unenforced.into_iter().chain(fault.map(Notice::WrongSolution)).collect()
    }

    /// See [`Solver::solve`].
    pub fn solve(&self, budget: Budget<'_>) -> Result<Answer<Verdict>, Undecided> {
        Ok(self.answer(Solver::new().solve(self, budget)?))
    }

    /// See [`Solver::count`].
    pub fn count(&self, limit: u64, budget: Budget<'_>) -> Result<Answer<u64>, Undecided> {
        Ok(self.answer(Solver::new().count(self, limit, budget)?))
    }

    /// See [`Solver::candidates`].
    pub fn candidates(&self, budget: Budget<'_>) -> Result<Answer<Candidates>, Undecided> {
        Ok(self.answer(Solver::new().candidates(self, budget)?))
    }

    /// See [`Solver::rate`] and [`Solver::deep`].
    pub fn rate(
        &self,
        is_deep: bool,
        budget: Budget<'_>,
    ) -> Result<Answer<Result<Assessment, Improper>>, Undecided> {
        Ok(self.answer(Solver::new().deep(is_deep).rate(self, budget)?))
    }

    /// See [`Solver::score`].
    pub fn score(
        &self,
        prediction: Option<&Grid>,
        budget: Budget<'_>,
    ) -> Result<Answer<Score>, Undecided> {
        Ok(self.answer(Solver::new().score(self, prediction, budget)?))
    }

    fn answer<T>(&self, value: T) -> Answer<T> {
        Answer { value, notices: self.notices() }
    }
}
