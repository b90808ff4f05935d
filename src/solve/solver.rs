//! The solver's public face.

use std::ops::{ControlFlow, Range};
use std::slice;

use static_assertions::assert_impl_all;

use super::jobs::{Goal, Jobs, Start};
use super::search::{self, Effort};
use crate::board::{Candidates, Grid};
use crate::budget::{Budget, Undecided, unlimited};
use crate::simd::Backend;

/// How many solutions a board has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Verdict {
    /// None, which includes boards whose givens clash.
    NoSolution,
    /// Exactly this one.
    Unique(Grid),
    /// Two or more.
    Multiple,
}

impl Verdict {
    /// The solution, if it is the only one.
    pub const fn unique(self) -> Option<Grid> {
        match self {
            Self::Unique(solution) => Some(solution),
            Self::NoSolution | Self::Multiple => None,
        }
    }

    /// 0 for no solution, 1 for one and 2 for several, as the command prints it.
    pub const fn status(&self) -> u8 {
        match self {
            Self::NoSolution => 0,
            Self::Unique(_) => 1,
            Self::Multiple => 2,
        }
    }

    #[inline]
    fn new(solutions: u64, first: &Grid) -> Self {
        match solutions {
            0 => Self::NoSolution,
            1 => Self::Unique(*first),
            _ => Self::Multiple,
        }
    }
}

/// What the solver takes: a [`Grid`] of givens, or [`Candidates`]. The trait is sealed.
pub trait Board: Sealed {}

pub trait Sealed {
    fn start(&self) -> Start<'_>;
}

impl Board for Grid {}

impl Sealed for Grid {
    #[inline]
    fn start(&self) -> Start<'_> {
        Start::Givens(self)
    }
}

impl Board for Candidates {}

impl Sealed for Candidates {
    #[inline]
    fn start(&self) -> Start<'_> {
        Start::Candidates(self)
    }
}

/// Solves boards, on one of the SIMD back ends.
///
/// A solver holds nothing but its choice of back end: copy it freely, across threads too. A
/// search allocates nothing, and needs up to 512 KiB of the calling thread's stack.
///
/// Many boards in one call are several times faster than a call for each, because then every
/// lane has a board of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solver {
    pub(crate) backend: Backend,
}

assert_impl_all!(Solver: Copy, Send, Sync);

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// A solver on the fastest back end that this processor has, or on the one that the
    /// environment variable `NINEFOLD_BACKEND` names, if the processor has that.
    pub fn new() -> Self {
        Self { backend: Backend::chosen() }
    }

    /// A solver for each back end that this processor has, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        Backend::available().map(|backend| Self { backend })
    }

    /// The name of the back end, such as `avx512`, `avx2` or `portable`.
    pub fn backend(self) -> &'static str {
        self.backend.name()
    }

    /// Solves one board.
    ///
    /// ```
    /// use ninefold::{Generator, Grid, Solver, Verdict};
    ///
    /// let generator = Generator::new(7);
    /// assert_eq!(Solver::new().solve(&generator.puzzle(0)), Verdict::Unique(generator.full_grid(0)));
    /// assert_eq!(Solver::new().solve(&Grid::EMPTY), Verdict::Multiple);
    /// ```
    pub fn solve(self, board: &impl Board) -> Verdict {
        unlimited(|budget| self.solve_within(board, budget))
    }

    /// Solves many boards, and returns their verdicts in order.
    ///
    /// ```
    /// use ninefold::{Generator, Solver};
    ///
    /// let verdicts = Solver::new().solve_all(&Generator::new(7).puzzles(0..100));
    /// assert!(verdicts.iter().all(|verdict| verdict.status() == 1));
    /// ```
    pub fn solve_all(self, boards: &[impl Board]) -> Vec<Verdict> {
        let mut verdicts = vec![Verdict::NoSolution; boards.len()];
        self.solve_each(boards, |index, verdict| verdicts[index] = verdict);
        verdicts
    }

    /// Solves many boards without allocating. `answer` gets each board's index and verdict once,
    /// in the order in which they finish.
    ///
    /// ```
    /// use ninefold::{Generator, Grid, Solver};
    ///
    /// let mut statuses = [0; 2];
    /// let boards = [Grid::EMPTY, Generator::new(7).puzzle(0)];
    /// Solver::new().solve_each(&boards, |index, verdict| statuses[index] = verdict.status());
    /// assert_eq!(statuses, [2, 1]);
    /// ```
    pub fn solve_each(self, boards: &[impl Board], mut answer: impl FnMut(usize, Verdict)) {
        self.count_each(boards, 2, Budget::UNLIMITED, |index, count, first| {
            answer(index, Verdict::new(unlimited(|_| count), first));
        });
    }

    /// The number of solutions, or `limit` if there are that many or more.
    ///
    /// ```
    /// use ninefold::{Generator, Grid, Solver};
    ///
    /// assert_eq!(Solver::new().count(&Generator::new(7).puzzle(0), 1000), 1);
    /// assert_eq!(Solver::new().count(&Grid::EMPTY, 1000), 1000);
    /// ```
    pub fn count(self, board: &impl Board, limit: u64) -> u64 {
        unlimited(|budget| self.count_within(board, limit, budget))
    }

    /// [`count`](Self::count) for many boards, in order.
    pub fn count_all(self, boards: &[impl Board], limit: u64) -> Vec<u64> {
        unlimited(|budget| self.count_all_within(boards, limit, budget).into_iter().collect())
    }

    /// Hands each solution to `visit`, once, until that breaks. Returns what it broke with.
    /// The order depends on the back end, and may change between versions.
    ///
    /// ```
    /// use std::ops::ControlFlow::{Break, Continue};
    /// use ninefold::{Grid, Solver};
    ///
    /// let ends_in_one = |grid: &Grid| if grid.digits()[80] == 1 { Break(*grid) } else { Continue(()) };
    /// assert!(Solver::new().for_each_solution(&Grid::EMPTY, ends_in_one).is_break());
    /// ```
    pub fn for_each_solution<B>(
        self,
        board: &impl Board,
        visit: impl FnMut(&Grid) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        unlimited(|budget| self.for_each_solution_within(board, budget, visit))
    }
}

/// The same within a [`Budget`]. Each is [`Undecided`] for a board on which that ends the work.
impl Solver {
    /// [`solve`](Self::solve) within a budget.
    pub fn solve_within(
        self,
        board: &impl Board,
        budget: Budget<'_>,
    ) -> Result<Verdict, Undecided> {
        let mut answer = Ok(Verdict::NoSolution);
        self.count_each(slice::from_ref(board), 2, budget, |_, count, first| {
            answer = count.map(|count| Verdict::new(count, first));
        });
        answer
    }

    /// [`solve_all`](Self::solve_all) within a budget.
    pub fn solve_all_within(
        self,
        boards: &[impl Board],
        budget: Budget<'_>,
    ) -> Vec<Result<Verdict, Undecided>> {
        let mut verdicts = vec![Ok(Verdict::NoSolution); boards.len()];
        self.count_each(boards, 2, budget, |index, count, first| {
            verdicts[index] = count.map(|count| Verdict::new(count, first));
        });
        verdicts
    }

    /// [`count`](Self::count) within a budget.
    pub fn count_within(
        self,
        board: &impl Board,
        limit: u64,
        budget: Budget<'_>,
    ) -> Result<u64, Undecided> {
        let mut answer = Ok(0);
        self.count_each(slice::from_ref(board), limit, budget, |_, count, _| answer = count);
        answer
    }

    /// [`count_all`](Self::count_all) within a budget.
    pub fn count_all_within(
        self,
        boards: &[impl Board],
        limit: u64,
        budget: Budget<'_>,
    ) -> Vec<Result<u64, Undecided>> {
        let mut counts = vec![Ok(0); boards.len()];
        self.count_each(boards, limit, budget, |index, count, _| counts[index] = count);
        counts
    }

    /// [`for_each_solution`](Self::for_each_solution) within a budget.
    pub fn for_each_solution_within<B>(
        self,
        board: &impl Board,
        budget: Budget<'_>,
        mut visit: impl FnMut(&Grid) -> ControlFlow<B>,
    ) -> Result<ControlFlow<B>, Undecided> {
        let mut flow = ControlFlow::Continue(());
        let visit = |solution: &Grid| {
            flow = visit(solution);
            if flow.is_break() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let mut listing = Listing { board: board.start(), waiting: 0..1, visit, end: Ok(0) };
        self.run(Goal::List, budget, &mut listing);
        listing.end?;
        Ok(flow)
    }

    pub(crate) fn count_each(
        self,
        boards: &[impl Board],
        limit: u64,
        budget: Budget<'_>,
        answer: impl FnMut(usize, Result<u64, Undecided>, &Grid),
    ) -> Effort {
        let waiting = if limit == 0 { 0..0 } else { 0..boards.len() };
        self.run(Goal::Count(limit), budget, &mut Batch { boards, waiting, answer })
    }

    pub(crate) fn run(self, goal: Goal, budget: Budget<'_>, jobs: &mut dyn Jobs) -> Effort {
        search::run(self.backend, goal, budget, jobs)
    }
}

struct Batch<'a, B, F> {
    boards: &'a [B],
    waiting: Range<usize>,
    answer: F,
}

impl<B: Board, F: FnMut(usize, Result<u64, Undecided>, &Grid)> Jobs for Batch<'_, B, F> {
    fn width(&self) -> usize {
        self.boards.len()
    }

    fn next(&mut self) -> Option<usize> {
        self.waiting.next()
    }

    fn board(&self, job: usize) -> Start<'_> {
        self.boards[job].start()
    }

    fn finished(&mut self, job: usize, solutions: Result<u64, Undecided>, first: &Grid) {
        (self.answer)(job, solutions, first);
    }
}

struct Listing<'a, F> {
    board: Start<'a>,
    waiting: Range<usize>,
    visit: F,
    end: Result<u64, Undecided>,
}

impl<F: FnMut(&Grid) -> ControlFlow<()>> Jobs for Listing<'_, F> {
    fn width(&self) -> usize {
        1
    }

    fn next(&mut self) -> Option<usize> {
        self.waiting.next()
    }

    fn board(&self, _: usize) -> Start<'_> {
        self.board
    }

    fn found(&mut self, solution: &Grid) -> ControlFlow<()> {
        (self.visit)(solution)
    }

    fn finished(&mut self, _: usize, solutions: Result<u64, Undecided>, _: &Grid) {
        self.end = solutions;
    }
}
