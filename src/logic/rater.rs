//! Rates whole puzzles.

use std::error::Error;
use std::fmt;

use super::position::Position;
use super::walk::{Reach, Walk};
use super::{Assessment, Rating};
use crate::board::Grid;
use crate::budget::{Budget, Undecided, unlimited};
use crate::solve::{Improper, Solver, Verdict};
use crate::threads::Threads;
use crate::transform::minlex;

/// Rates a puzzle. Equivalent puzzles get the same rating, since it is their [`minlex`] form
/// that is rated. A [`Rater`] has more options.
///
/// # Errors
///
/// If the board does not have exactly one solution.
///
/// ```
/// use ninefold::{Generator, rate};
///
/// let rating = rate(&Generator::new(7).puzzle(0))?.rating;
/// println!("{rating} {}", rating.grade());
/// # Ok::<(), ninefold::Improper>(())
/// ```
pub fn rate(puzzle: &Grid) -> Result<Assessment, Improper> {
    Solver::new().solve(puzzle).proper()?;
    Ok(unlimited(|budget| Rater::new().budget(budget).climb(puzzle)))
}

/// Rates one puzzle or many, up to a ceiling and within a budget.
///
/// ```
/// use ninefold::{Generator, Rater, Unrated};
///
/// let puzzles = Generator::new(7).puzzles(0..20);
/// for outcome in Rater::new().ceiling("2.8".parse()?).rate_all(&puzzles) {
///     match outcome {
///         Ok(assessment) => assert!(assessment.rating <= "2.8".parse()?),
///         Err(unrated) => assert_eq!(unrated, Unrated::AboveCeiling),
///     }
/// }
/// # Ok::<(), ninefold::ValueError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Rater<'a> {
    reach: Reach,
    budget: Budget<'a>,
}

/// Why a [`Rater`] gives no rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unrated {
    /// The board does not have exactly one solution.
    Improper(Improper),
    /// Its rating is above the ceiling.
    AboveCeiling,
    /// The budget ended the work.
    Undecided(Undecided),
}

impl Default for Rater<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl<'a> Rater<'a> {
    /// With no ceiling, and an unlimited budget.
    pub const fn new() -> Self {
        Self { reach: Reach::USUAL, budget: Budget::UNLIMITED }
    }

    /// For a grade alone. Whatever it leaves unrated is extreme, so the slowest techniques are spared.
    #[cfg(feature = "dataset")]
    pub(crate) const fn below_extreme() -> Self {
        Self::new().ceiling(super::Grade::Expert.ceiling())
    }

    /// Leaves harder puzzles unrated. That spares the slowest techniques.
    #[must_use]
    pub const fn ceiling(self, ceiling: Rating) -> Self {
        Self { reach: Reach { ceiling, ..self.reach }, ..self }
    }

    /// Goes on to the top of the scale, where it would otherwise give [`Rating::BEYOND`]. Such a
    /// puzzle takes from hundredths of a second to seconds.
    ///
    /// ```
    /// use ninefold::{Grid, Rater};
    ///
    /// let puzzle: Grid =
    ///     "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..".parse()?;
    /// assert_eq!(Rater::new().rate(&puzzle)?.rating.to_string(), "9.0+");
    /// assert!(Rater::new().deep(true).rate(&puzzle)?.rating > "10.0".parse()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub const fn deep(self, is_deep: bool) -> Self {
        Self { reach: Reach { is_deep, ..self.reach }, ..self }
    }

    /// Shares the search for each [`deep`](Self::deep) step among threads, with the same result.
    #[must_use]
    pub const fn threads(self, threads: Threads) -> Self {
        Self { reach: Reach { threads, ..self.reach }, ..self }
    }

    /// Bounds the work on each puzzle.
    #[must_use]
    pub const fn budget(self, budget: Budget<'a>) -> Self {
        Self { budget, ..self }
    }

    /// What [`rate`] gives, within the rater's limits.
    pub fn rate(&self, puzzle: &Grid) -> Result<Assessment, Unrated> {
        self.assess(puzzle, Solver::new().solve_within(puzzle, self.budget))
    }

    /// The same for many puzzles, in order.
    pub fn rate_all(&self, puzzles: &[Grid]) -> Vec<Result<Assessment, Unrated>> {
        let verdicts = Solver::new().solve_all_within(puzzles, self.budget);
        puzzles.iter().zip(verdicts).map(|(puzzle, verdict)| self.assess(puzzle, verdict)).collect()
    }

    fn assess(
        &self,
        puzzle: &Grid,
        verdict: Result<Verdict, Undecided>,
    ) -> Result<Assessment, Unrated> {
        verdict.map_err(Unrated::Undecided)?.proper().map_err(Unrated::Improper)?;
        self.rate_proper(puzzle).map_err(Unrated::Undecided)?.ok_or(Unrated::AboveCeiling)
    }

    /// Rates a puzzle that is known to be proper, unless it is above the ceiling.
    pub(crate) fn rate_proper(&self, puzzle: &Grid) -> Result<Option<Assessment>, Undecided> {
        Ok(Some(self.climb(puzzle)?).filter(|found| found.rating <= self.reach.ceiling))
    }

    /// The hardest step, up to the first that is above the ceiling.
    fn climb(&self, puzzle: &Grid) -> Result<Assessment, Undecided> {
        self.budget.check(Default::default())?;
        let mut walk = Walk::new(Position::from_givens(&minlex(puzzle).0));
        while walk.so_far.rating <= self.reach.ceiling
            && walk.advance(self.reach, self.budget)?.is_some()
        {}
        Ok(walk.so_far)
    }
}

impl fmt::Display for Unrated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Improper(improper) => improper.fmt(f),
            Self::AboveCeiling => f.write_str("the rating is above the ceiling"),
            Self::Undecided(undecided) => undecided.fmt(f),
        }
    }
}

impl Error for Unrated {}
