//! Solving, counting and listing. `program` adds to a puzzle's model and orders it, `sweep` runs that
//! on a vector of boards, a `worker` guesses, and `search` sees it to its end.

mod engine;
mod program;
mod search;
mod sweep;
#[cfg(test)]
mod tests;
mod worker;

use std::ops::ControlFlow;

pub(super) use engine::Engine;

use super::cells::Digits;
use super::model::Model;
use super::rules::{Rule, Setting};
use super::work::Work;
use super::{Definition, Grid};
use crate::budget::{Budget, Undecided};
use crate::threads::Threads;
use program::Program;
use search::Search;

/// How many solutions a puzzle has.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// None.
    NoSolution,
    /// Exactly this one.
    Unique(Grid),
    /// Two or more.
    Multiple,
}

impl Verdict {
    /// The solution, if there is exactly one.
    pub const fn unique(&self) -> Option<&Grid> {
        if let Self::Unique(solution) = self { Some(solution) } else { None }
    }

    /// The only solution, or else why there is no such thing.
    pub fn proper(self) -> Result<Grid, crate::Improper> {
        match self {
            Self::Unique(solution) => Ok(solution),
            Self::NoSolution => Err(crate::Improper::NoSolution),
            Self::Multiple => Err(crate::Improper::Multiple),
        }
    }

    /// 0, 1 or 2, as `solve` prints it.
    pub const fn status(&self) -> u8 {
        match self {
            Self::NoSolution => 0,
            Self::Unique(_) => 1,
            Self::Multiple => 2,
        }
    }
}

/// Solves puzzles of any size under any rules. It hands classic ones to [`crate::Solver`].
///
/// Some puzzles take very long, so every call has a [`Budget`], and fails only if that ends the work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solver {
    classic: crate::Solver,
    threads: Threads,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

/// On the same back end.
impl From<crate::Solver> for Solver {
    fn from(classic: crate::Solver) -> Self {
        Self { classic, threads: Threads::ONE }
    }
}

impl Solver {
    /// On the fastest back end, and on the calling thread alone.
    pub fn new() -> Self {
        crate::Solver::new().into()
    }

    /// Shares a search among these threads, once it has taken some milliseconds.
    #[must_use]
    pub fn threads(self, threads: Threads) -> Self {
        Self { threads, ..self }
    }

    /// Whether the puzzle has no solution, one or several.
    pub fn solve(self, puzzle: &Definition, budget: Budget<'_>) -> Result<Verdict, Undecided> {
        let mut verdict = Verdict::NoSolution;
        self.on(puzzle, budget, |engine, start| {
            engine.each(start, 2, &mut |solution| {
                let is_first = verdict == Verdict::NoSolution;
                verdict =
                    if is_first { Verdict::Unique(Grid::of(solution)) } else { Verdict::Multiple };
                true
            })
        })?;
        Ok(verdict)
    }

    /// How many solutions it has, up to `limit`.
    pub fn count(
        self,
        puzzle: &Definition,
        limit: u64,
        budget: Budget<'_>,
    ) -> Result<u64, Undecided> {
        self.on(puzzle, budget, |engine, start| engine.count(start, limit))
    }

    /// Visits each solution once, in no particular order, until `visit` breaks.
    pub fn for_each_solution<B>(
        self,
        puzzle: &Definition,
        budget: Budget<'_>,
        mut visit: impl FnMut(&Grid) -> ControlFlow<B>,
    ) -> Result<ControlFlow<B>, Undecided> {
        let mut flow = ControlFlow::Continue(());
        self.on(puzzle, budget, |engine, start| {
            engine.each(start, u64::MAX, &mut |solution| {
                flow = visit(&Grid::of(solution));
                flow.is_continue()
            })
        })?;
        Ok(flow)
    }

    /// Gives `task` the puzzle's engine, and its cells at the start.
    pub(super) fn on<T>(
        self,
        puzzle: &Definition,
        budget: Budget<'_>,
        task: impl FnOnce(&mut Engine<'_>, &[Digits]) -> Result<T, Undecided>,
    ) -> Result<T, Undecided> {
        match puzzle.classic() {
            Some(_) => task(&mut Engine::Classic(self.classic, budget), &puzzle.start),
            None => self.on_rules(puzzle, &puzzle.rules, &puzzle.start, &Work::new(budget), task),
        }
    }

    /// Whether it has two solutions or more, as a part of other work.
    pub(super) fn has_several(
        self,
        puzzle: &Definition,
        work: &Work<'_>,
    ) -> Result<bool, Undecided> {
        self.on_rules(puzzle, &puzzle.rules, &puzzle.start, work, |engine, start| {
            Ok(engine.count(start, 2)? == 2)
        })
    }

    /// Whether a full board obeys these of the puzzle's rules.
    pub(super) fn obeys(
        self,
        puzzle: &Definition,
        rules: &[Rule],
        cells: &[Digits],
        budget: Budget<'_>,
    ) -> Result<bool, Undecided> {
        self.on_rules(puzzle, rules, cells, &Work::new(budget), |engine, start| {
            Ok(engine.count(start, 1)? == 1)
        })
    }

    /// The same as [`on`](Self::on) for some of the puzzle's rules, and any start.
    fn on_rules<T>(
        self,
        puzzle: &Definition,
        rules: &[Rule],
        start: &[Digits],
        work: &Work<'_>,
        task: impl FnOnce(&mut Engine<'_>, &[Digits]) -> Result<T, Undecided>,
    ) -> Result<T, Undecided> {
        let setting = Setting { layout: &puzzle.layout, rules: &puzzle.rules };
        let mut model = Model::new(&puzzle.layout, start.to_vec());
        rules.iter().try_for_each(|rule| setting.compile(rule, &mut model, work))?;
        let program = Program::new(model, &puzzle.layout, work)?;
        let search = Search::new(&program, self.classic.backend, self.threads, work);
        task(&mut Engine::Lanes(search), &program.start)
    }
}
