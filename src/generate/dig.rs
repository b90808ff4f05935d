//! Takes clues out of many grids at once, so that their uniqueness checks share the lanes.

use std::ops::RangeInclusive;

use super::fill::Placed;
use super::symmetry::Orbit;
use crate::board::{Candidates, Cell, DigitSet, Grid};
use crate::budget::{Budget, Undecided};
use crate::solve::{Goal, Jobs, Solver, Start};

/// Enough to fill the widest back end.
const IN_FLIGHT: usize = 32;

/// One puzzle on its way to fewer clues. An orbit goes clue by clue, and comes back whole if one
/// of them is needed.
pub(super) struct Dig {
    /// What it started from: a proper puzzle, or a solution.
    start: Grid,
    /// The clues, except that the one on trial is replaced by all other digits. If that has a
    /// solution, the clue is needed.
    board: Candidates,
    placed: Placed,
    /// The orbits yet to try, from the back.
    untried: Vec<Orbit>,
    /// How many clues of the last of them have gone.
    gone: usize,
    clues: usize,
    /// It stops once the number of clues is in this range, and never goes below.
    aim: RangeInclusive<usize>,
}

impl Dig {
    pub(super) fn new(start: Grid, untried: Vec<Orbit>, aim: RangeInclusive<usize>) -> Self {
        Self {
            start,
            board: start.into(),
            placed: Placed::of(&start),
            untried,
            gone: 0,
            clues: start.clue_count(),
            aim,
        }
    }

    /// Puts the next doubtful clue on trial. Returns false if none is left.
    fn prepare(&mut self) -> bool {
        while let Some(orbit) = self.untried.last().filter(|_| self.clues > *self.aim.end()) {
            if self.clues - orbit.len() < *self.aim.start() {
                self.untried.pop();
                continue;
            }
            // Where the other clues rule out every other digit, the solver is not needed.
            let cell = orbit[self.gone];
            let rivals = self.placed.free(cell);
            if !rivals.is_empty() {
                self.board.set(cell, rivals);
                return true;
            }
            self.settle(false);
        }
        false
    }

    fn settle(&mut self, is_needed: bool) {
        let Some(orbit) = self.untried.last() else { return };
        let changed = if is_needed { 0..self.gone } else { self.gone..self.gone + 1 };
        let clue = |cell: Cell| self.start.get(cell).map(|digit| (cell, digit));
        for (cell, digit) in orbit[changed].iter().copied().filter_map(clue) {
            self.placed.toggle(cell, digit);
            self.board.set(cell, DigitSet::ALL);
        }
        self.gone += 1;
        if is_needed {
            orbit
                .iter()
                .copied()
                .filter_map(clue)
                .for_each(|(cell, digit)| self.board.set(cell, digit.into()));
        } else if self.gone == orbit.len() {
            self.clues -= orbit.len();
        } else {
            return;
        }
        self.gone = 0;
        self.untried.pop();
    }
}

/// Digs each to the end, and returns the puzzles in order. The budget is for each trial of a clue.
pub(super) fn finish_all(
    digs: impl Iterator<Item = Dig>,
    budget: Budget<'_>,
) -> Result<Vec<Grid>, Undecided> {
    let mut site = Site {
        waiting: digs,
        digs: Vec::new(),
        ready: Vec::new(),
        puzzles: Vec::new(),
        end: Ok(()),
    };
    Solver::new().run(Goal::Count(1), budget, &mut site);
    site.end.map(|()| site.puzzles)
}

struct Site<I> {
    waiting: I,
    /// Each with its place in `puzzles`.
    digs: Vec<(usize, Dig)>,
    /// The digs that are not in the solver.
    ready: Vec<usize>,
    puzzles: Vec<Grid>,
    end: Result<(), Undecided>,
}

impl<I: Iterator<Item = Dig>> Site<I> {
    fn admit(&mut self) -> Option<(usize, Dig)> {
        let dig = self.waiting.next()?;
        self.puzzles.push(Grid::EMPTY);
        Some((self.puzzles.len() - 1, dig))
    }
}

impl<I: Iterator<Item = Dig>> Jobs for Site<I> {
    fn width(&self) -> usize {
        self.waiting.size_hint().1.unwrap_or(IN_FLIGHT)
    }

    fn next(&mut self) -> Option<usize> {
        self.end.ok()?;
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

    fn finished(&mut self, job: usize, solutions: Result<u64, Undecided>, _: &Grid) {
        match solutions {
            Ok(solutions) => self.digs[job].1.settle(solutions > 0),
            Err(undecided) => self.end = Err(Undecided { solutions: 0, ..undecided }),
        }
        self.ready.push(job);
    }
}
