//! Takes clues out of many grids at once, so that their uniqueness checks share the lanes.

use arrayvec::ArrayVec;

use super::fill::Placed;
use crate::board::{Candidates, Cell, DigitSet, Grid};
use crate::solve::{Goal, Jobs, Solver, Start};

/// Enough to fill the widest back end.
const IN_FLIGHT: usize = 32;

/// One puzzle on its way from full to minimal.
pub(super) struct Dig {
    solution: Grid,
    /// The clues, except that the one on trial is replaced by all other digits. If that has a
    /// solution, the clue is needed.
    board: Candidates,
    placed: Placed,
    /// The clues yet to try, from the back.
    untried: ArrayVec<Cell, 81>,
}

impl Dig {
    pub(super) fn new(solution: Grid, untried: ArrayVec<Cell, 81>) -> Self {
        Self { solution, board: solution.into(), placed: Placed::FULL, untried }
    }

    /// Puts the next doubtful clue on trial. Returns false if none is left.
    fn prepare(&mut self) -> bool {
        while let Some(&cell) = self.untried.last() {
            // Where the other clues rule out every other digit, the solver is not needed.
            let rivals = self.placed.free(cell);
            if !rivals.is_empty() {
                self.board.set(cell, rivals);
                return true;
            }
            self.settle(false);
        }
        false
    }

    fn settle(&mut self, needed: bool) {
        let Some(cell) = self.untried.pop() else { return };
        let Some(digit) = self.solution.get(cell) else { return };
        self.board.set(cell, if needed { digit.into() } else { DigitSet::ALL });
        if !needed {
            self.placed.toggle(cell, digit);
        }
    }
}

/// Digs each to the end, and returns the puzzles in order.
pub(super) fn finish_all(solver: Solver, digs: impl Iterator<Item = Dig>) -> Vec<Grid> {
    let mut site = Site { waiting: digs, digs: Vec::new(), ready: Vec::new(), puzzles: Vec::new() };
    solver.run(Goal::Count(1), &mut site);
    site.puzzles
}

struct Site<I> {
    waiting: I,
    /// Each with its place in `puzzles`.
    digs: Vec<(usize, Dig)>,
    /// The digs that are not in the solver.
    ready: Vec<usize>,
    puzzles: Vec<Grid>,
}

impl<I: Iterator<Item = Dig>> Site<I> {
    fn admit(&mut self) -> Option<(usize, Dig)> {
        let dig = self.waiting.next()?;
        self.puzzles.push(Grid::EMPTY);
        Some((self.puzzles.len() - 1, dig))
    }
}

impl<I: Iterator<Item = Dig>> Jobs for Site<I> {
    fn next(&mut self) -> Option<usize> {
        loop {
            let Some(job) = self.ready.pop() else {
                let admitted = (self.digs.len() < IN_FLIGHT).then(|| self.admit())??;
                self.ready.push(self.digs.len());
                self.digs.push(admitted);
                continue;
            };
            let (place, dig) = &mut self.digs[job];
            if dig.prepare() {
                return Some(job);
            }
            self.puzzles[*place] = dig.board.singles();
            if let Some(admitted) = self.admit() {
                self.digs[job] = admitted;
                self.ready.push(job);
            }
        }
    }

    fn board(&self, job: usize) -> Start<'_> {
        Start::Candidates(&self.digs[job].1.board)
    }

    fn finished(&mut self, job: usize, solutions: u64, _: &Grid) {
        self.digs[job].1.settle(solutions > 0);
        self.ready.push(job);
    }
}
