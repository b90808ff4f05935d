//! The generator's public face.

use arrayvec::ArrayVec;

use super::dig::{self, Dig};
use super::fill;
use crate::board::{Cell, Grid};
use crate::random::{Purpose, Random};
use crate::solve::Solver;

/// An endless, numbered supply of random puzzles. Each has exactly one solution, and no clue to
/// spare.
///
/// A puzzle depends only on the seed and its number: not on the machine, the back end, the other
/// puzzles asked for, or the version of this library.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Generator {
    seed: u64,
    solver: Solver,
}

impl Generator {
    /// The supply of a seed. [`fresh_seed`](crate::fresh_seed) gives a new one.
    pub fn new(seed: u64) -> Self {
        Self { seed, solver: Solver::new() }
    }

    /// The puzzle with this number.
    pub fn puzzle(&self, number: u64) -> Grid {
        self.puzzles([number])[0]
    }

    /// The puzzles with these numbers, in order. Asking for many at once is several times faster.
    pub fn puzzles(&self, numbers: impl IntoIterator<Item = u64>) -> Vec<Grid> {
        dig::finish_all(self.solver, numbers.into_iter().map(|number| self.dig(number)))
    }

    fn dig(&self, number: u64) -> Dig {
        let mut random = Random::new(Purpose::Puzzle, self.seed, number);
        let solution = fill::full_grid(&mut random);
        let mut order: ArrayVec<Cell, 81> = Cell::all().collect();
        random.shuffle(&mut order);
        Dig::new(solution, order)
    }
}
