//! How the search takes its boards and hands back its answers.

use std::ops::ControlFlow;

use crate::board::{Candidates, Grid};
use crate::budget::Undecided;

/// A board to search, in the form that its owner has it.
#[derive(Clone, Copy)]
pub enum Start<'a> {
    Givens(&'a Grid),
    Candidates(&'a Candidates),
}

impl Start<'_> {
    /// Counted in bytes, since a wider sum takes several times as long.
    #[inline(always)]
    pub(super) fn givens(self) -> u8 {
        match self {
            Self::Givens(grid) => grid.digits().iter().map(|&digit| u8::from(digit != 0)).sum(),
            Self::Candidates(marks) => {
                marks.bits().iter().map(|&cell| u8::from(cell & cell.wrapping_sub(1) == 0)).sum()
            }
        }
    }

    pub(crate) fn candidates(self) -> Candidates {
        match self {
            Self::Givens(grid) => (*grid).into(),
            Self::Candidates(candidates) => *candidates,
        }
    }
}

/// What the search is to find out about each board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Goal {
    /// The number of solutions up to this limit, which is at least 1, and the first of them.
    Count(u64),
    /// Every solution, through [`Jobs::found`].
    List,
}

/// A source of boards, each known by a number of the source's choosing.
pub(crate) trait Jobs {
    /// The most boards that can be under way at once.
    fn width(&self) -> usize;

    /// A board to start on. After `None` the search asks again, until no board is under way.
    fn next(&mut self) -> Option<usize>;

    /// The board of a job that is under way.
    fn board(&self, job: usize) -> Start<'_>;

    /// Under [`Goal::List`], one more solution.
    fn found(&mut self, _solution: &Grid) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// The job is over. `first` is a solution unless there are none.
    fn finished(&mut self, job: usize, solutions: Result<u64, Undecided>, first: &Grid);

    /// The search ends, and the jobs that have not begun never will.
    fn abandon(&mut self, undecided: Undecided) {
        while let Some(job) = self.next() {
            self.finished(job, Err(undecided), &Grid::EMPTY);
        }
    }
}
