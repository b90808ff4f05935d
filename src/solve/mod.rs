//! Solving, counting and listing. `docs/solver.md` tells how it works.

mod endgame;
mod hardness;
mod improper;
mod jobs;
mod learner;
mod one_board;
mod round;
mod search;
mod solver;
mod stacks;
mod survey;
#[cfg(test)]
mod tests;
mod tiles;
mod tree;
mod triads;

pub use improper::{Diagnosis, Improper};
pub(crate) use jobs::{Goal, Jobs, Start};
#[cfg(feature = "variant")]
pub(crate) use solver::Sealed;
pub use solver::{Board, Solver, Verdict};

/// A board in the search: each cell's candidates, digit d in bit d - 1.
type Frame = [u16; 81];

/// The cell that a key of `survey` names. None if no cell is open, and all ranks are zero.
#[inline(always)]
fn chosen_cell(key: u16) -> Option<usize> {
    (key > 0xff).then(|| 80 - usize::from(key & 0xff))
}
