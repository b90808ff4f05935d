//! How the search takes its boards and hands back its answers.

use std::ops::ControlFlow;

use super::Frame;
use crate::board::{Candidates, Grid};

/// A board to search, in the form that its owner has it.
#[derive(Clone, Copy)]
pub enum Start<'a> {
    Givens(&'a Grid),
    Candidates(&'a Candidates),
}

impl Start<'_> {
    pub(super) fn frame(self) -> Frame {
        match self {
            Self::Givens(grid) => *Candidates::from(*grid).bits(),
            Self::Candidates(candidates) => *candidates.bits(),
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
    /// A board to start on. After `None` the search asks again, until no board is under way.
    fn next(&mut self) -> Option<usize>;

    /// The board of a job that is under way.
    fn board(&self, job: usize) -> Start<'_>;

    /// Under [`Goal::List`], one more solution.
    fn found(&mut self, _solution: &Grid) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// The job is over. `first` is a solution unless there are none.
    fn finished(&mut self, job: usize, solutions: u64, first: &Grid);
}
