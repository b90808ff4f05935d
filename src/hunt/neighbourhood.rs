//! All the puzzles that are a few clues from one.

use std::fmt;

use super::HuntError;
use super::stems::{self, Stem, additions, clues, with, without};
use crate::board::{Candidate, Grid};
use crate::budget::unlimited;
use crate::generate::FEWEST_CLUES;
use crate::solve::Solver;
use crate::threads::Threads;

/// A stem takes about 100 µs, so this many take a day on one core.
const MOST_STEMS: f64 = 1e9;
/// Without a clue to add, a board is one solve. That costs this share of a stem.
const ONE_SOLVE: f64 = 0.01;
/// Boards in a thread's job, which fill the solver's lanes, and jobs for each thread at a time.
const JOB: usize = 32;
const JOBS_AT_ONCE: usize = 8;

/// A puzzle's {-N+M} neighbourhood: each other proper puzzle that is left when N of its clues are
/// removed, and then M are added. A clue may come back, so {-2+2} includes {-1+1}.
///
/// It yields them some at a time, after a few hundredths of a second of work, and so often none.
///
/// ```
/// use ninefold::hunt::Neighbourhood;
///
/// let puzzle = ninefold::Generator::new(7).puzzle(0);
/// for neighbour in Neighbourhood::new(&puzzle, 1, 1)?.flatten() {
///     assert!(neighbour != puzzle && neighbour.clue_count() == puzzle.clue_count());
/// }
/// # Ok::<(), ninefold::hunt::HuntError>(())
/// ```
pub struct Neighbourhood {
    puzzle: Grid,
    boards: Box<dyn Iterator<Item = Sprout> + Send>,
    threads: Threads,
    /// How many boards have been taken, and about how many there are.
    taken: f64,
    expected: f64,
}

#[derive(Clone, Copy)]
enum Sprout {
    Whole(Grid),
    /// It is to get one more clue, which comes after the last that it got.
    Stem(Grid, Option<Candidate>),
}

fn choices(of: usize, count: usize) -> f64 {
    (0..count).map(|index| of.saturating_sub(index) as f64 / (index + 1) as f64).product()
}

/// Each way of making `count` changes to the board, in order and each after `last`, with its own last.
fn changed(
    board: Grid,
    last: Option<Candidate>,
    count: usize,
    options: impl Fn(&Grid) -> Vec<Candidate> + Copy + Send + 'static,
    change: fn(Grid, Candidate) -> Grid,
) -> Box<dyn Iterator<Item = (Grid, Option<Candidate>)> + Send> {
    if count == 0 {
        return Box::new([(board, last)].into_iter());
    }
    let mut later = options(&board);
    later.retain(|&option| Some(option) > last);
    later.truncate((later.len() + 1).saturating_sub(count));
    Box::new(
        later.into_iter().flat_map(move |next| {
            changed(change(board, next), Some(next), count - 1, options, change)
        }),
    )
}

impl Neighbourhood {
    /// # Errors
    ///
    /// If the puzzle is improper, has fewer clues than are to go, or has a neighbourhood that would
    /// take days.
    pub fn new(puzzle: &Grid, remove: usize, add: usize) -> Result<Self, HuntError> {
        let solution = Solver::new().solve(puzzle).proper().map_err(HuntError::Improper)?;
        let (puzzle, count) = (*puzzle, puzzle.clue_count());
        let kept = count.checked_sub(remove).ok_or(HuntError::TooFewClues)?;
        let can_exist = (FEWEST_CLUES..=81).contains(&kept.saturating_add(add));
        // The clues that go for good, and the new ones.
        let sizes = (0..=remove.min(add)).rev().map(move |back| (remove - back, add - back));
        let sizes = sizes.filter(move |&size| can_exist && size != (0, 0));
        // Each clue that goes makes room for about ten more.
        let options = |gone: usize| {
            if gone == 0 { 81 - count } else { additions(&puzzle).count() + 10 * gone }
        };
        let boards = |(gone, new): (usize, usize)| {
            choices(count, gone) * choices(options(gone), new.saturating_sub(1))
        };
        let work: f64 = sizes
            .clone()
            .map(|size| boards(size) * if size.1 == 0 { ONE_SOLVE } else { 1.0 })
            .sum();
        if work > MOST_STEMS {
            return Err(HuntError::TooLarge);
        }
        let expected = sizes.clone().map(boards).sum();
        let sprouts = move |(gone, new): (usize, usize)| {
            let options = move |board: &Grid| {
                // While all the clues are there, only the solution's digits can be added.
                let fits =
                    |clue: &Candidate| gone > 0 || solution.get(clue.cell) == Some(clue.digit);
                additions(board).filter(|clue| is_new(&puzzle, clue) && fits(clue)).collect()
            };
            let bases = changed(puzzle, None, gone, |board| clues(board).collect(), without);
            let boards = bases.flat_map(move |(base, _)| {
                changed(base, None, new.saturating_sub(1), options, with)
            });
            boards.map(move |(board, last)| match new {
                0 => Sprout::Whole(board),
                _ => Sprout::Stem(board, last),
            })
        };
        Ok(Self {
            puzzle,
            boards: Box::new(sizes.flat_map(sprouts)),
            threads: Threads::ONE,
            taken: 0.0,
            expected,
        })
    }

    /// Shares the work among threads, with the same puzzles in the same order.
    #[must_use]
    pub fn threads(self, threads: Threads) -> Self {
        Self { threads, ..self }
    }

    /// About what share of the work is done, from 0 to 1.
    pub fn progress(&self) -> f64 {
        (self.taken / self.expected.max(1.0)).min(1.0)
    }
}

fn is_new(puzzle: &Grid, clue: &Candidate) -> bool {
    puzzle.get(clue.cell) != Some(clue.digit)
}

impl Iterator for Neighbourhood {
    type Item = Vec<Grid>;

    fn next(&mut self) -> Option<Vec<Grid>> {
        let most = JOB * JOBS_AT_ONCE * self.threads.count().get().min(JOB);
        let (sprouts, puzzle) = (Vec::from_iter(self.boards.by_ref().take(most)), self.puzzle);
        self.taken += sprouts.len() as f64;
        let grow = |sprouts: &[Sprout]| {
            let (mut whole, mut stems) = (Vec::new(), Vec::new());
            for &sprout in sprouts {
                match sprout {
                    Sprout::Whole(board) => whole.push(board),
                    Sprout::Stem(board, last) => stems.push(Stem::new(board, |&clue| {
                        Some(clue) > last && is_new(&puzzle, &clue)
                    })),
                }
            }
            let mut verdicts = Solver::new().solve_all(&whole).into_iter();
            whole.retain(|_| verdicts.next().is_some_and(|verdict| verdict.status() == 1));
            [whole, unlimited(|budget| stems::complete(stems, budget))].concat()
        };
        (!sprouts.is_empty()).then(|| self.threads.each(sprouts.chunks(JOB), grow).concat())
    }
}

impl fmt::Debug for Neighbourhood {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Neighbourhood").field("puzzle", &self.puzzle).finish_non_exhaustive()
    }
}
