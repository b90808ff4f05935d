//! The way out of traps: a slow search that learns from its failures.
//!
//! Some sparse boards hold a small contradiction that singles cannot see. A plain backtracker
//! guesses elsewhere, and refutes it again under each of millions of irrelevant guesses. This one
//! traces each failure to the claims that caused it, remembers that they do not go together, jumps
//! back to the last of them, and guesses where failures are frequent: conflict-driven clause
//! learning, as in SAT solvers. It works in fixed memory, and gives up when that is full.

mod analysis;
mod clauses;
mod matching;
mod pruner;
mod scales;
mod state;

use super::Frame;
use crate::board::Grid;
use analysis::Activity;
pub(super) use pruner::Pruner;
use state::State;

/// Conflicts after which the board is weighed. That costs about as much as they do.
const UNWEIGHED: u64 = 48;

/// What the learner has found out about a board.
pub(super) struct Finding {
    pub(super) solutions: u64,
    pub(super) first: Grid,
}

impl Finding {
    const NONE: Self = Self { solutions: 0, first: Grid::EMPTY };
}

pub(super) struct Learner {
    activity: Activity,
    conflicts: u64,
}

impl Learner {
    /// Each attempt starts out in another part of the board.
    pub(super) fn new(attempt: u8) -> Self {
        Self { activity: Activity::new(attempt), conflicts: 0 }
    }

    pub(super) fn conflicts(&self) -> u64 {
        self.conflicts
    }

    /// Whether the board is proven to have no solution.
    fn refutes(&mut self, board: &Frame) -> bool {
        self.search(board, 1).is_some_and(|finding| finding.solutions == 0)
    }

    /// Counts solutions up to `limit`, unless memory runs out first.
    pub(super) fn search(&mut self, board: &Frame, limit: u64) -> Option<Finding> {
        self.activity.masses = None;
        self.learn(board, limit, UNWEIGHED).or_else(|| {
            let mut board = *board;
            self.activity.masses = scales::weigh(&mut board);
            if self.activity.masses.is_some() {
                self.learn(&board, limit, u64::MAX)
            } else {
                Some(Finding::NONE)
            }
        })
    }

    /// Gives up when memory is full, or after so many conflicts.
    #[inline(never)]
    fn learn(&mut self, board: &Frame, limit: u64, mut patience: u64) -> Option<Finding> {
        let mut finding = Finding::NONE;
        let mut state = State::new();
        state.restrict(board);
        loop {
            let lesson = if let Err(conflict) = state.propagate() {
                self.conflicts += 1;
                if state.level() == 0 {
                    return Some(finding);
                }
                patience = patience.checked_sub(1)?;
                self.activity.analyse(&state, conflict)
            } else if let Some(guess) = self.activity.choose(&state) {
                state.guess(guess);
                continue;
            } else {
                if finding.solutions == 0 {
                    finding.first = state.solution();
                }
                finding.solutions += 1;
                if finding.solutions == limit || state.level() == 0 {
                    return Some(finding);
                }
                state.guesses().rev().map(|guess| !guess).collect()
            };
            state.learn(&lesson)?;
        }
    }
}
