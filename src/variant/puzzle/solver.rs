//! Solving, counting and listing, by either engine.

use std::ops::ControlFlow;

use super::Puzzle;
use crate::Improper;
use crate::budget::{Budget, Undecided};
use crate::threads::Threads;
use crate::variant::cells::{Digits, only};
use crate::variant::solve::{Search, Visit};
use crate::variant::work::Work;
use crate::variant::{Definition, Grid};

/// What a board may take among others. Few need more, and those lose some milliseconds by it.
fn brief(budget: Budget<'_>) -> Budget<'_> {
    budget.effort(budget.most_effort().min(1 << 14))
}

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
    pub fn proper(self) -> Result<Grid, Improper> {
        match self {
            Self::Unique(solution) => Ok(solution),
            Self::NoSolution => Err(Improper::NoSolution),
            Self::Multiple => Err(Improper::Multiple),
        }
    }

    /// A sentence for a [`status`](Self::status).
    pub const fn in_words(status: u8) -> &'static str {
        match status {
            0 => "No solution.",
            1 => "One solution.",
            _ => "Several solutions.",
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

impl From<crate::Verdict> for Verdict {
    #[inline]
    fn from(verdict: crate::Verdict) -> Self {
        match verdict {
            crate::Verdict::NoSolution => Self::NoSolution,
            crate::Verdict::Unique(solution) => Self::Unique(solution.into()),
            crate::Verdict::Multiple => Self::Multiple,
        }
    }
}

/// Solves puzzles of any size under any rules. It hands classic ones to [`crate::Solver`].
///
/// Some puzzles take very long, so every call has a [`Budget`], and fails only if that ends the work.
/// Show the [`Puzzle::notices`] with each result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solver {
    classic: crate::Solver,
    pub(super) threads: Threads,
    pub(super) is_deep: bool,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

/// On the same back end.
impl From<crate::Solver> for Solver {
    fn from(classic: crate::Solver) -> Self {
        Self { classic, threads: Threads::ONE, is_deep: false }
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

    /// Rates classic puzzles to the top of the scale, as [`Rater::deep`](crate::Rater::deep) does.
    #[must_use]
    pub fn deep(self, is_deep: bool) -> Self {
        Self { is_deep, ..self }
    }

    /// Whether the puzzle has no solution, one or several.
    pub fn solve(self, puzzle: &Puzzle, budget: Budget<'_>) -> Result<Verdict, Undecided> {
        if let Some(board) = puzzle.board() {
            return self.classic.solve_within(&board, budget).map(Verdict::from);
        }
        Ok(match self.on(puzzle, budget, |engine, start| engine.only_solution(start))? {
            Ok(solution) => Verdict::Unique(Grid::of(&solution, puzzle.geometry())),
            Err(Improper::NoSolution) => Verdict::NoSolution,
            Err(Improper::Multiple) => Verdict::Multiple,
        })
    }

    /// How many solutions it has, up to `limit`.
    pub fn count(self, puzzle: &Puzzle, limit: u64, budget: Budget<'_>) -> Result<u64, Undecided> {
        self.on(puzzle, budget, |engine, start| engine.count(start, limit))
    }

    /// Visits each solution once, in no particular order, until `visit` breaks.
    pub fn for_each_solution<B>(
        self,
        puzzle: &Puzzle,
        budget: Budget<'_>,
        mut visit: impl FnMut(&Grid) -> ControlFlow<B>,
    ) -> Result<ControlFlow<B>, Undecided> {
        if let Some(board) = puzzle.board() {
            return self
                .classic
                .for_each_solution_within(&board, budget, |&own| visit(&own.into()));
        }
        let mut flow = ControlFlow::Continue(());
        self.on(puzzle, budget, |engine, start| {
            engine.each(start, u64::MAX, &mut |solution| {
                flow = visit(&Grid::of(solution, puzzle.geometry()));
                flow.is_continue()
            })
        })?;
        Ok(flow)
    }

    /// The verdicts of those puzzles that are solved side by side in a moment, which is several times
    /// faster than one by one. The others have `None`: ask [`solve`](Self::solve) for each.
    ///
    /// ```
    /// use ninefold::variant::Solver;
    /// use ninefold::{Budget, Generator, Puzzle};
    ///
    /// let puzzles = [Generator::new(7).puzzle(0).into(), "12.......3......".parse::<Puzzle>()?];
    /// for (puzzle, quick) in puzzles.iter().zip(Solver::new().try_solve_all(&puzzles, Budget::UNLIMITED)) {
    ///     let verdict = quick.map_or_else(|| Solver::new().solve(puzzle, Budget::UNLIMITED), Ok)?;
    ///     assert_eq!(verdict.status(), if puzzle.size() == 9 { 1 } else { 2 });
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn try_solve_all<'p>(
        self,
        puzzles: impl IntoIterator<Item = &'p Puzzle>,
        budget: Budget<'_>,
    ) -> impl Iterator<Item = Option<Verdict>> {
        let all = Vec::from_iter(puzzles.into_iter().map(Puzzle::board));
        let (places, boards): (Vec<_>, Vec<_>) =
            all.iter().enumerate().filter_map(|(place, &board)| Some((place, board?))).unzip();
        // Each is written once, and in its place: every copy of it would cost 2% of the time.
        let mut verdicts = Vec::from_iter(all.iter().map(|_| None));
        self.classic.count_each(&boards, 2, brief(budget), |index, count, first| {
            let verdict = &mut verdicts[places[index]];
            match count {
                Ok(0) => *verdict = Some(Verdict::NoSolution),
                Ok(1) => _ = verdict.get_or_insert_with(|| Verdict::Unique((*first).into())),
                Ok(_) => *verdict = Some(Verdict::Multiple),
                Err(_) => {}
            }
        });
        verdicts.into_iter()
    }

    /// The same for [`count`](Self::count).
    pub fn try_count_all<'p>(
        self,
        puzzles: impl IntoIterator<Item = &'p Puzzle>,
        limit: u64,
        budget: Budget<'_>,
    ) -> impl Iterator<Item = Option<u64>> {
        let boards = puzzles.into_iter().map(Puzzle::board);
        side_by_side(boards, move |boards| {
            self.classic.count_all_within(boards, limit, brief(budget))
        })
        .map(|found| found?.ok())
    }

    /// Gives `task` the puzzle's engine, and its cells at the start.
    pub(super) fn on<T>(
        self,
        puzzle: &Puzzle,
        budget: Budget<'_>,
        task: impl FnOnce(&mut Engine<'_>, &[Digits]) -> Result<T, Undecided>,
    ) -> Result<T, Undecided> {
        if let Some(board) = puzzle.board() {
            return task(&mut Engine::Classic(self.classic, budget), board.candidates().bits());
        }
        self.on_parts(puzzle, &puzzle.definition(), budget, task)
    }

    /// The same for some of the puzzle's givens and rules.
    pub(super) fn on_parts<T>(
        self,
        puzzle: &Puzzle,
        parts: &Definition,
        budget: Budget<'_>,
        task: impl FnOnce(&mut Engine<'_>, &[Digits]) -> Result<T, Undecided>,
    ) -> Result<T, Undecided> {
        if puzzle.board().is_some() {
            return task(&mut Engine::Classic(self.classic, budget), &parts.start);
        }
        let (own, means) = (puzzle.definition(), (self.classic.backend, self.threads));
        own.search((&parts.rules, &parts.start), means, &Work::new(budget), |search, start| {
            task(&mut Engine::Other(search), start)
        })
    }
}

/// Gives `work` the items that there are, and puts each of its results in its item's place.
pub(super) fn side_by_side<I, T>(
    items: impl Iterator<Item = Option<I>>,
    work: impl FnOnce(&[I]) -> Vec<T>,
) -> impl Iterator<Item = Option<T>> {
    let mut are_there = Vec::new();
    let items = Vec::from_iter(items.inspect(|item| are_there.push(item.is_some())).flatten());
    let mut results = work(&items).into_iter();
    are_there.into_iter().map(move |is_there| is_there.then(|| results.next())?)
}

/// It can search from many boards under the same rules, and keeps what it has learnt of them.
pub(super) enum Engine<'a> {
    Classic(crate::Solver, Budget<'a>),
    Other(Search<'a>),
}

impl Engine<'_> {
    pub(super) fn count(&mut self, start: &[Digits], limit: u64) -> Result<u64, Undecided> {
        match self {
            Self::Classic(solver, budget) => {
                solver.count_within(&crate::Candidates::from_bits(start), limit, *budget)
            }
            Self::Other(search) => search.run(start, limit, &mut |_| true),
        }
    }

    pub(super) fn only_solution(
        &mut self,
        start: &[Digits],
    ) -> Result<Result<Vec<Digits>, Improper>, Undecided> {
        let mut found = Err(Improper::NoSolution);
        self.each(start, 2, &mut |solution| {
            found = if found.is_ok() { Err(Improper::Multiple) } else { Ok(solution.to_vec()) };
            true
        })?;
        Ok(found)
    }

    /// Visits up to `limit` solutions. Returns how many they were.
    pub(super) fn each(
        &mut self,
        start: &[Digits],
        limit: u64,
        visit: Visit<'_>,
    ) -> Result<u64, Undecided> {
        let mut count = 0;
        let mut counted = |solution: &[Digits]| {
            count += 1;
            visit(solution) && count < limit
        };
        match self {
            Self::Classic(solver, budget) => {
                let board = crate::Candidates::from_bits(start);
                let _ = solver.for_each_solution_within(&board, *budget, |solution| {
                    let goes_on = counted(&solution.digits().map(|digit| only(digit.into())));
                    if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
                })?;
            }
            Self::Other(search) => search.list(start, limit, &mut counted)?,
        }
        Ok(count)
    }
}
