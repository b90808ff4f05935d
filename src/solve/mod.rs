//! Solving, counting and listing. `docs/solver.md` tells how it works.

mod alone;
mod endgame;
mod improper;
mod jobs;
mod learner;
mod round;
mod search;
mod solver;
mod stacks;
#[cfg(test)]
mod tests;
mod tiles;
mod tree;

pub use improper::{Diagnosis, Improper};
pub(crate) use jobs::{Goal, Jobs, Start};
#[cfg(feature = "format")]
pub(crate) use solver::Sealed;
pub use solver::{Board, Solver, Verdict};

/// A board in the search: each cell's candidates, digit d in bit d - 1.
type Frame = [u16; 81];
