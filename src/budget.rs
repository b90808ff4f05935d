//! Bounds on long calls.

use std::error::Error;
use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Bounds a call, and lets it be stopped from outside. Every call that can be long has a form that
/// takes one, and answers [`Undecided`] for what it did not finish.
///
/// ```
/// use std::time::{Duration, Instant};
/// use ninefold::{Budget, Grid, Solver};
///
/// let little = Budget::UNLIMITED.effort(10_000);
/// let undecided = Solver::new().count_within(&Grid::EMPTY, u64::MAX, little).unwrap_err();
/// assert!(undecided.solutions > 0 && !undecided.was_stopped);
///
/// let deadline = Instant::now() + Duration::from_millis(5);
/// let is_late = |_| Instant::now() > deadline;
/// let brief = Budget::UNLIMITED.stop_when(&is_late);
/// assert!(Solver::new().count_within(&Grid::EMPTY, u64::MAX, brief).unwrap_err().was_stopped);
/// ```
#[derive(Clone, Copy)]
pub struct Budget<'a> {
    effort: u64,
    stop: Option<&'a (dyn Fn(Progress) -> bool + Sync)>,
}

/// How far the work on one board has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// What it has cost, in the units of [`Budget::effort`].
    pub effort: u64,
    /// The solutions that have been found, if solutions are being searched for.
    pub solutions: u64,
}

/// The answer for a board on which a [`Budget`] ended the work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Undecided {
    /// Whether it was stopped from outside. If not, its effort ran out.
    pub was_stopped: bool,
    /// The board has at least so many solutions.
    pub solutions: u64,
}

impl<'a> Budget<'a> {
    /// No bound, and no way to stop.
    pub const UNLIMITED: Self = Self { effort: u64::MAX, stop: None };

    /// Gives up on each board that has cost more than this.
    ///
    /// A unit takes from a tenth of a microsecond to a few. On a classic board it is a guess of the
    /// search, or an assumption of the rater. On a variant it is a fixed amount of any work, however
    /// large the rules are. Unlike a time limit it gives the same result in every run, though not on
    /// another back end, in another batch or in another version.
    #[must_use]
    pub const fn effort(self, effort: u64) -> Self {
        Self { effort, ..self }
    }

    /// Asks `stop` during the work, and gives up on all that is unfinished once it says so.
    /// It is asked some thousand times a second or more, so it should be quick.
    #[must_use]
    pub const fn stop_when(self, stop: &'a (dyn Fn(Progress) -> bool + Sync)) -> Self {
        Self { stop: Some(stop), ..self }
    }

    pub(crate) const fn most_effort(&self) -> u64 {
        self.effort
    }

    /// Whether work that has got so far may go on.
    pub(crate) fn check(&self, progress: Progress) -> Result<(), Undecided> {
        let was_stopped = self.stop.is_some_and(|stop| stop(progress));
        if was_stopped || progress.effort > self.effort {
            return Err(Undecided { was_stopped, solutions: progress.solutions });
        }
        Ok(())
    }
}

impl Default for Budget<'_> {
    fn default() -> Self {
        Self::UNLIMITED
    }
}

impl fmt::Debug for Budget<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget").field("effort", &self.effort).finish_non_exhaustive()
    }
}

impl fmt::Display for Undecided {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cause = if self.was_stopped { "the work was stopped" } else { "the effort ran out" };
        write!(f, "undecided: {cause}")
    }
}

impl Error for Undecided {}

/// Counts effort against a budget, from any number of threads.
pub(crate) struct Meter<'a> {
    pub(crate) budget: Budget<'a>,
    effort: AtomicU64,
}

impl<'a> Meter<'a> {
    pub(crate) fn new(budget: Budget<'a>) -> Self {
        Self::after(0, budget)
    }

    /// For work that has cost so much already.
    pub(crate) fn after(effort: u64, budget: Budget<'a>) -> Self {
        Self { budget, effort: effort.into() }
    }

    pub(crate) fn progress(&self) -> Progress {
        Progress { effort: self.effort.load(Relaxed), solutions: 0 }
    }

    /// Whether work that costs so much more may be done.
    pub(crate) fn spend(&self, effort: u64) -> Result<(), Undecided> {
        self.budget.check(Progress {
            effort: self.effort.fetch_add(effort, Relaxed) + effort,
            solutions: 0,
        })
    }
}

/// The result of work that has no bound.
pub(crate) fn unlimited<T>(work: impl FnOnce(Budget<'static>) -> Result<T, Undecided>) -> T {
    // It would take 2⁶⁴ units of effort.
    work(Budget::UNLIMITED).expect("an unlimited budget does not run out")
}
