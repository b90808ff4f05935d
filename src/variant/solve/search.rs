//! Sees a search to its end: restarts, threads and the budget.

use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::Visit;
use super::prices::prices;
use super::program::Program;
use super::relaxation::Finding;
use super::symmetry::Symmetry;
use super::worker::Worker;
use crate::budget::Undecided;
use crate::simd::Backend;
use crate::threads::Threads;
use crate::variant::cells::Digits;
use crate::variant::work::Work;

/// The cells that the steps of one stint go through, which takes about 0.3 ms.
const STINT: usize = 1 << 16;
/// After so many stints it is worth starting threads.
const ALONE: usize = 16;
/// In stints. The budget is asked, and work is shared out, between rounds.
const LONGEST_ROUND: usize = 32;
/// The first guesses are made before the weights know anything. So the search starts again whenever
/// its time has doubled, unless this share of it is finished.
const WORTH_KEEPING: f32 = 0.25;
/// A restart must not count a solution twice, so there is none once so many are known.
const MOST_KNOWN: usize = 16;
/// A search that has taken so many stints is weighed, and again each time that it has grown twice as
/// long, or eight times if that was of no use. Few puzzles get so far.
const FIRST_WEIGHING: usize = 15;
/// The rounds of a weighing. With more, it would take a large share of the time, and find little more.
const ROUNDS_PER_STINT: usize = 8;
const MOST_ROUNDS: usize = 1024;
/// After so many sweeps for each cell without a solution, a sifting needs the restarts that it lacks.
const MOST_DRY: usize = 8;
/// It awaits so many solutions before it drops the branches that they make needless.
const SIFTED_AT_ONCE: usize = 4;
/// The solutions that a worker may hold, in 4 MB at most.
const MOST_FOUND: u64 = 8192;

/// The searches that are on several threads just now. They part the cores among them.
static SHARING: AtomicUsize = AtomicUsize::new(0);

pub(in crate::variant) struct Search<'a> {
    program: &'a Program,
    backend: Backend,
    threads: Threads,
    work: &'a Work<'a>,
    workers: Vec<Worker<'a>>,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        program: &'a Program,
        backend: Backend,
        threads: Threads,
        work: &'a Work<'a>,
    ) -> Self {
        Self { program, backend, threads, work, workers: vec![Worker::new(program)] }
    }

    /// The digits that can swap places in any solution of a board.
    pub(in crate::variant) fn symmetry(&self, start: &[Digits]) -> Symmetry {
        self.program.symmetry.parted(start)
    }

    /// Visits the solutions, of which no more than `limit` are needed.
    pub(in crate::variant) fn list(
        &mut self,
        start: &[Digits],
        limit: u64,
        visit: Visit<'_>,
    ) -> Result<(), Undecided> {
        let (symmetry, work, mut solutions) = (self.symmetry(start), self.work, 0);
        self.run(start, limit, &mut |solution| {
            symmetry.each_renaming(&mut solution.to_vec(), Digits::MAX, &mut |solution| {
                // One solution of an empty 16×16 board stands for 2 × 10¹³.
                solutions += 1;
                visit(solution) && work.spend_with(start.len(), solutions).is_ok()
            })
        })?;
        work.check()
    }

    /// Visits solutions with candidates that are not yet `seen`, for as long as they are easy to find.
    /// One search looks for all of them, which keeps the lanes busy. Returns the board without the
    /// candidates that have proved to be in none.
    pub(in crate::variant) fn sift(
        &mut self,
        start: &[Digits],
        mut seen: Vec<Digits>,
        visit: Visit<'_>,
    ) -> Result<Vec<Digits>, Undecided> {
        let (symmetry, mut worker, mut dry) =
            (self.symmetry(start), self.workers[0].sifter(start), 0);
        let mut open = worker.avoid(&seen);
        self.program.deepen();
        while worker.waiting() > 0 && dry < MOST_DRY * start.len() {
            worker.run(self.backend, self.sweeps(1), SIFTED_AT_ONCE);
            self.work.spend(worker.take_ticks())?;
            dry += self.sweeps(1);
            worker.deliver(|solution| {
                seen.iter_mut()
                    .zip(&*solution)
                    .for_each(|(seen, &own)| *seen |= symmetry.like(own));
                dry = 0;
                visit(solution)
            });
            open = worker.avoid(&seen);
        }
        Ok(open)
    }

    /// Visits solutions for as long as that says so, and counts them up to `limit`. Of those that are
    /// renamings of each other by the [`symmetry`](Self::symmetry), it visits one, and counts all.
    pub(in crate::variant) fn run(
        &mut self,
        start: &[Digits],
        limit: u64,
        visit: Visit<'_>,
    ) -> Result<u64, Undecided> {
        let symmetry = self.symmetry(start);
        let each = symmetry.renamings();
        let (mut solutions, mut known) = (0, Vec::<Vec<Digits>>::new());
        let (mut stints, mut next_restart, mut old) = (0, 0, 0);
        let mut next_weighing = FIRST_WEIGHING;
        self.workers.iter_mut().for_each(Worker::forget_weighing);
        while solutions < limit
            && (stints == 0 || self.workers.iter().any(|worker| worker.waiting() > 0))
        {
            let ticks = self.workers.iter_mut().map(Worker::take_ticks).sum();
            self.work.spend_with(ticks, solutions)?;
            // Where every stint finds solutions, prices would only slow it.
            if stints >= next_weighing && solutions / each < stints as u64 {
                match self.weigh(symmetry, stints)? {
                    Some(next) => next_weighing = next,
                    None => break,
                }
            }
            if stints >= next_restart && known.len() < MOST_KNOWN {
                if stints == 0
                    || self.workers.iter().map(|worker| worker.finished).sum::<f32>()
                        < WORTH_KEEPING
                {
                    let boards = [Some(start)].into_iter().chain(std::iter::repeat(None));
                    self.workers
                        .iter_mut()
                        .zip(boards)
                        .for_each(|(worker, board)| worker.restart(board, symmetry));
                    old = known.len();
                }
                next_restart = 2 * stints + 1;
            }
            stints +=
                self.round(stints, (limit - solutions).div_ceil(each).min(MOST_FOUND) as usize);
            let mut take = |solution: &mut [Digits]| {
                if each > 1 {
                    symmetry.put_in_order(solution);
                }
                // Only a solution from before the last restart can come again.
                if known[..old].iter().any(|other| other == solution) {
                    return true;
                }
                known.extend((known.len() < MOST_KNOWN).then(|| solution.to_vec()));
                solutions = solutions.saturating_add(each).min(limit);
                visit(solution) && solutions < limit
            };
            if !self.workers.iter_mut().all(|worker| worker.deliver(&mut take)) {
                break;
            }
        }
        Ok(solutions)
    }

    /// Weighs what the waiting branches have left, after so many stints, and tells the workers. Returns
    /// when to do that again, unless no solution is left.
    fn weigh(&mut self, symmetry: Symmetry, stints: usize) -> Result<Option<usize>, Undecided> {
        let mut left = vec![0; self.program.start.len()];
        for board in self.workers.iter().flat_map(Worker::boards) {
            left.iter_mut().zip(board).for_each(|(left, digits)| *left |= digits);
        }
        // A branch also stands for its renamings.
        left.iter_mut().for_each(|digits| *digits = symmetry.widened(*digits));
        let rounds = (ROUNDS_PER_STINT * (stints + 1)).min(MOST_ROUNDS);
        Ok(match self.program.relaxation.weigh(&left, rounds, self.work)? {
            Finding::NoSolution => None,
            Finding::Tight(costs, likely) => {
                let prices = prices(&costs, &left);
                self.workers.iter_mut().for_each(|worker| worker.heed(&prices, &likely));
                Some(2 * stints + 1)
            }
            Finding::Loose => Some(8 * stints + 7),
        })
    }

    /// Those that make so many stints.
    fn sweeps(&self, stints: usize) -> usize {
        (stints * STINT).div_ceil(self.program.length())
    }

    /// One round of work, after so many stints. Returns how many it was worth.
    fn round(&mut self, stints: usize, wanted: usize) -> usize {
        let (backend, program) = (self.backend, self.program);
        if stints > 0 {
            program.deepen();
        }
        if stints < ALONE || self.threads.count().get() == 1 {
            let sweeps = self.sweeps(1);
            self.workers[0].run(backend, sweeps, wanted);
            return 1;
        }
        let count = self.threads.count().get();
        self.workers.resize_with(count, || Worker::new(program));
        self.workers.sort_by_key(Worker::waiting);
        for index in 1..count {
            let (idle, others) = self.workers.split_at_mut(index);
            let busiest = others.iter_mut().max_by_key(|worker| worker.waiting());
            if let Some((idle, busiest)) =
                idle.last_mut().filter(|idle| idle.waiting() == 0).zip(busiest)
            {
                busiest.share_with(idle);
            }
        }
        let round = (stints / 8).clamp(ALONE / 2, LONGEST_ROUND);
        let sweeps = self.sweeps(round);
        let threads = NonZero::new(count / (SHARING.fetch_add(1, Relaxed) + 1))
            .map_or(Threads::ONE, Threads::new);
        threads.each(self.workers.iter_mut(), |worker| worker.run(backend, sweeps, wanted));
        SHARING.fetch_sub(1, Relaxed);
        round * count
    }
}
