//! The solver's public face.

use std::ops::{ControlFlow, Range};

use static_assertions::assert_impl_all;

use super::jobs::{Goal, Jobs, Start};
use super::search::{self, Effort};
use crate::board::{Candidates, Grid};
use crate::simd::Backend;

/// How many solutions a board has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    backend: Backend,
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
    pub fn solve(self, board: &impl Board) -> Verdict {
        let mut answer = Verdict::NoSolution;
        self.solve_each(std::slice::from_ref(board), |_, verdict| answer = verdict);
        answer
    }

    /// Solves many boards, and returns their verdicts in order.
    pub fn solve_all(self, boards: &[impl Board]) -> Vec<Verdict> {
        let mut verdicts = vec![Verdict::NoSolution; boards.len()];
        self.solve_each(boards, |index, verdict| verdicts[index] = verdict);
        verdicts
    }

    /// Solves many boards without allocating. `answer` gets each board's index and verdict once,
    /// in the order in which they finish.
    pub fn solve_each(self, boards: &[impl Board], mut answer: impl FnMut(usize, Verdict)) {
        self.count_each(boards, 2, |index, count, first| answer(index, Verdict::new(count, first)));
    }

    /// The number of solutions, or `limit` if there are that many or more.
    pub fn count(self, board: &impl Board, limit: u64) -> u64 {
        let mut answer = 0;
        self.count_each(std::slice::from_ref(board), limit, |_, count, _| answer = count);
        answer
    }

    /// [`count`](Self::count) for many boards, in order.
    pub fn count_all(self, boards: &[impl Board], limit: u64) -> Vec<u64> {
        let mut counts = vec![0; boards.len()];
        self.count_each(boards, limit, |index, count, _| counts[index] = count);
        counts
    }

    /// Hands each solution to `visit`, once, until that breaks. Returns what it broke with.
    /// The order depends on the back end, and may change between versions.
    pub fn for_each_solution<B>(
        self,
        board: &impl Board,
        mut visit: impl FnMut(&Grid) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let mut flow = ControlFlow::Continue(());
        let visit = |solution: &Grid| {
            flow = visit(solution);
            if flow.is_break() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        self.run(Goal::List, &mut Listing { board: board.start(), waiting: 0..1, visit });
        flow
    }

    pub(super) fn count_each(
        self,
        boards: &[impl Board],
        limit: u64,
        answer: impl FnMut(usize, u64, &Grid),
    ) -> Effort {
        let waiting = if limit == 0 { 0..0 } else { 0..boards.len() };
        self.run(Goal::Count(limit), &mut Batch { boards, waiting, answer })
    }

    pub(crate) fn run(self, goal: Goal, jobs: &mut dyn Jobs) -> Effort {
        search::run(self.backend, goal, jobs)
    }
}

struct Batch<'a, B, F> {
    boards: &'a [B],
    waiting: Range<usize>,
    answer: F,
}

impl<B: Board, F: FnMut(usize, u64, &Grid)> Jobs for Batch<'_, B, F> {
    fn next(&mut self) -> Option<usize> {
        self.waiting.next()
    }

    fn board(&self, job: usize) -> Start<'_> {
        self.boards[job].start()
    }

    fn finished(&mut self, job: usize, solutions: u64, first: &Grid) {
        (self.answer)(job, solutions, first);
    }
}

struct Listing<'a, F> {
    board: Start<'a>,
    waiting: Range<usize>,
    visit: F,
}

impl<F: FnMut(&Grid) -> ControlFlow<()>> Jobs for Listing<'_, F> {
    fn next(&mut self) -> Option<usize> {
        self.waiting.next()
    }

    fn board(&self, _: usize) -> Start<'_> {
        self.board
    }

    fn found(&mut self, solution: &Grid) -> ControlFlow<()> {
        (self.visit)(solution)
    }

    fn finished(&mut self, _: usize, _: u64, _: &Grid) {}
}
