//! The clues that turn a board into a proper puzzle.

use std::collections::VecDeque;

use crate::board::cover::PLACEMENTS;
use crate::board::{Candidate, Candidates, Cell, DigitSet, Grid};
use crate::budget::{Budget, Undecided};
use crate::solve::{Goal, Jobs, Solver, Start};

/// The clues that can be added to a board without a clash, in order.
pub(super) fn additions(board: &Grid) -> impl Iterator<Item = Candidate> + use<> {
    let (mut taken, mut free) = ([DigitSet::EMPTY; 27], Candidates::NONE);
    for (cell, digit) in clues(board).map(|clue| (clue.cell, clue.digit)) {
        cell.units()
            .into_iter()
            .for_each(|unit| taken[unit.index()] = taken[unit.index()] | digit.into());
    }
    for cell in Cell::all().filter(|&cell| board.get(cell).is_none()) {
        free.set(
            cell,
            cell.units().into_iter().fold(DigitSet::ALL, |free, unit| free - taken[unit.index()]),
        );
    }
    Cell::all().flat_map(move |cell| {
        free.get(cell).into_iter().map(move |digit| Candidate { cell, digit })
    })
}

pub(super) fn clues(board: &Grid) -> impl Iterator<Item = Candidate> + use<> {
    let board = *board;
    Cell::all().filter_map(move |cell| Some(Candidate { cell, digit: board.get(cell)? }))
}

/// Whether the two have their clues in the same cells.
pub(super) fn same_pattern(a: &Grid, b: &Grid) -> bool {
    Cell::all().all(|cell| a[cell].is_some() == b[cell].is_some())
}

pub(super) fn with(mut board: Grid, clue: Candidate) -> Grid {
    board.set(clue.cell, Some(clue.digit));
    board
}

pub(super) fn without(mut board: Grid, clue: Candidate) -> Grid {
    board.set(clue.cell, None);
    board
}

/// What is known of the solutions that have some digit in some cell.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Known {
    Nothing,
    /// There is the witness with this number.
    Solution(u16),
    Unique,
    Improper,
}

/// A board that is to get one more clue.
///
/// A solution that is found for one clue is a witness for all its other digits too. So most clues
/// are known to leave two solutions before they are tried.
pub(super) struct Stem {
    board: Grid,
    clues: Vec<Candidate>,
    known: [Known; PLACEMENTS],
    witnesses: Vec<Grid>,
    tried: usize,
}

impl Stem {
    /// Only the clues that pass the test are tried.
    pub(super) fn new(board: Grid, test: impl FnMut(&Candidate) -> bool) -> Self {
        let clues = additions(&board).filter(test).collect();
        Self { board, clues, known: [Known::Nothing; _], witnesses: Vec::new(), tried: 0 }
    }

    fn next(&mut self) -> Option<Candidate> {
        let is_open = |clue: &Candidate| self.known[clue.placement()] != Known::Improper;
        self.tried += self.clues[self.tried..].iter().position(is_open)? + 1;
        Some(self.clues[self.tried - 1])
    }

    fn witness(&mut self, solution: &Grid) {
        for (cell, &digit) in solution.digits().iter().enumerate() {
            let known = &mut self.known[9 * cell + usize::from(digit) - 1];
            match *known {
                Known::Nothing => *known = Known::Solution(self.witnesses.len() as u16),
                Known::Solution(other) if self.witnesses[usize::from(other)] != *solution => {
                    *known = Known::Improper
                }
                _ => {}
            }
        }
        self.witnesses.push(*solution);
    }
}

/// The proper puzzles that are one clue from the stems, in order.
pub(super) fn complete(stems: Vec<Stem>, budget: Budget<'_>) -> Result<Vec<Grid>, Undecided> {
    let open = (0..stems.len()).collect();
    let mut trials = Trials { stems, open, running: Vec::new(), spare: Vec::new(), end: Ok(()) };
    Solver::new().run(Goal::Count(2), budget, &mut trials);
    trials.end?;
    let mut puzzles = Vec::new();
    for Stem { board, clues, known, .. } in &trials.stems {
        let unique = clues.iter().filter(|clue| known[clue.placement()] == Known::Unique);
        puzzles.extend(unique.map(|&clue| with(*board, clue)));
    }
    Ok(puzzles)
}

struct Trials {
    stems: Vec<Stem>,
    /// They take turns, so that a stem's witnesses are in before its next clue is chosen.
    open: VecDeque<usize>,
    /// The stem, the clue and the board of each job.
    running: Vec<(usize, Candidate, Grid)>,
    spare: Vec<usize>,
    end: Result<(), Undecided>,
}

impl Jobs for Trials {
    fn width(&self) -> usize {
        self.stems.iter().map(|stem| stem.clues.len()).sum()
    }

    fn next(&mut self) -> Option<usize> {
        self.end.ok()?;
        loop {
            let number = self.open.pop_front()?;
            let Some(clue) = self.stems[number].next() else { continue };
            self.open.push_back(number);
            let trial = (number, clue, with(self.stems[number].board, clue));
            let job = self.spare.pop().unwrap_or(self.running.len());
            match self.running.get_mut(job) {
                Some(old) => *old = trial,
                None => self.running.push(trial),
            }
            return Some(job);
        }
    }

    fn board(&self, job: usize) -> Start<'_> {
        Start::Givens(&self.running[job].2)
    }

    fn finished(&mut self, job: usize, solutions: Result<u64, Undecided>, first: &Grid) {
        let (number, clue, _) = self.running[job];
        self.spare.push(job);
        let stem = &mut self.stems[number];
        match solutions {
            Ok(solutions) => {
                stem.known[clue.placement()] =
                    if solutions == 1 { Known::Unique } else { Known::Improper };
                if solutions > 0 {
                    stem.witness(first);
                }
            }
            Err(undecided) => self.end = Err(Undecided { solutions: 0, ..undecided }),
        }
    }
}
