//! The search tree of one job.

use super::jobs::{Goal, Jobs, Start};
use crate::board::Grid;
use crate::simd::LaneMask;

#[derive(Clone, Copy, Default)]
pub(super) struct Tree {
    pub(super) job: usize,
    pub(super) solutions: u64,
    /// The lanes that work on it.
    pub(super) lanes: LaneMask,
    /// Its guesses, and the learner's conflicts.
    pub(super) effort: u64,
    /// Dead ends since the last solution or rescue.
    pub(super) fruitless: u32,
    /// How many its board has.
    pub(super) givens: u8,
    /// Rescues that came to nothing.
    pub(super) setbacks: u8,
}

impl Tree {
    #[inline(always)]
    pub(super) fn new(job: usize, board: Start<'_>) -> Self {
        Self { job, givens: board.givens(), ..Self::default() }
    }

    /// How often the patience has doubled. After a setback the lanes get about as much time as the
    /// learner's next attempt, so that a board takes a few times what the quicker of the two needs.
    #[inline(always)]
    pub(super) fn doublings(&self) -> u8 {
        if self.setbacks == 0 { 0 } else { 2 * self.setbacks + 2 }
    }

    /// Counts a solution. Returns whether that is enough.
    #[inline(always)]
    pub(super) fn record(&mut self, goal: Goal, jobs: &mut dyn Jobs, solution: &Grid) -> bool {
        match goal {
            Goal::Count(limit) => self.add(1, limit),
            Goal::List => self.add(1, u64::MAX) | jobs.found(solution).is_break(),
        }
    }

    /// Counts solutions. Returns whether they reach the limit.
    #[inline(always)]
    pub(super) fn add(&mut self, solutions: u64, limit: u64) -> bool {
        self.solutions = self.solutions.saturating_add(solutions).min(limit);
        self.fruitless = if solutions == 0 { self.fruitless + 1 } else { 0 };
        self.solutions == limit
    }
}
