//! Counts what one call does, against its budget.

use std::cell::Cell;

use crate::budget::{Budget, Progress, Undecided};

/// The ticks in a unit of [`Budget::effort`], which then takes a few microseconds.
const UNIT: u64 = 512;
/// The ticks between two questions to the budget. Its answer may need a clock or a lock.
const BETWEEN_CHECKS: u64 = 16 * UNIT;

/// Compiling, searching and reasoning all count in ticks. A tick is a look at one cell, which takes
/// some nanoseconds. So an effort takes about as long on a puzzle of any size, with any rules.
///
/// Once the budget has ended the work, all further spending fails too. So a function deep in a search
/// may return at once with any harmless answer, if its callers [`check`](Self::check) before they
/// use that.
pub(super) struct Work<'a> {
    pub(super) budget: Budget<'a>,
    ticks: Cell<u64>,
    /// The ticks at which the budget is next asked.
    due: Cell<u64>,
    end: Cell<Option<Undecided>>,
}

impl<'a> Work<'a> {
    pub(super) fn new(budget: Budget<'a>) -> Self {
        Self::after(0, budget)
    }

    /// For work that has taken so many ticks already.
    pub(super) fn after(ticks: u64, budget: Budget<'a>) -> Self {
        Self { budget, ticks: ticks.into(), due: Cell::new(0), end: Cell::new(None) }
    }

    pub(super) fn ticks(&self) -> u64 {
        self.ticks.get()
    }

    /// Whether work that takes so many more ticks may be done.
    #[inline]
    pub(super) fn spend(&self, ticks: usize) -> Result<(), Undecided> {
        self.spend_with(ticks, 0)
    }

    /// The same in a search that has found so many solutions.
    #[inline]
    pub(super) fn spend_with(&self, ticks: usize, solutions: u64) -> Result<(), Undecided> {
        self.ticks.set(self.ticks() + ticks as u64);
        if self.ticks() < self.due.get() { Ok(()) } else { self.ask(solutions) }
    }

    /// Fails if any spending has failed.
    pub(super) fn check(&self) -> Result<(), Undecided> {
        self.end.get().map_or(Ok(()), Err)
    }

    #[cold]
    fn ask(&self, solutions: u64) -> Result<(), Undecided> {
        self.check()?;
        let answer = self.budget.check(Progress { effort: self.ticks() / UNIT, solutions });
        match answer {
            Ok(()) => self.due.set(self.ticks() + BETWEEN_CHECKS),
            Err(end) => self.end.set(Some(end)),
        }
        answer
    }
}
