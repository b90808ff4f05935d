//! Sees a search to its end: restarts, threads and the budget.

use std::mem::take;
use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::program::Program;
use super::worker::Worker;
use crate::budget::Undecided;
use crate::simd::Backend;
use crate::threads::Threads;
use crate::variant::cells::{Digits, each_digit, only, up_to};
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
/// The solutions that a worker may hold, in 4 MB at most.
const MOST_FOUND: u64 = 8192;

/// The searches that are on several threads just now. They part the cores among them.
static SHARING: AtomicUsize = AtomicUsize::new(0);

pub(in crate::variant) struct Search<'a> {
    program: &'a Program,
    backend: Backend,
    threads: Threads,
    pub(super) work: &'a Work<'a>,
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
    pub(super) fn alike(&self, start: &[Digits]) -> Digits {
        let all = if self.program.is_symmetric { up_to(self.program.size) } else { 0 };
        let alike = start
            .iter()
            .filter(|&&digits| digits != all)
            .fold(all, |alike, digits| alike & !digits);
        if alike.count_ones() > 1 { alike } else { 0 }
    }

    /// Visits solutions for as long as that says so, and counts them up to `limit`. Of those that differ
    /// only by swaps among the digits that are [`alike`](Self::alike), it visits one, and counts all.
    pub(in crate::variant) fn run(
        &mut self,
        start: &[Digits],
        limit: u64,
        visit: &mut dyn FnMut(&[Digits]) -> bool,
    ) -> Result<u64, Undecided> {
        let alike = self.alike(start);
        let each: u64 = (1..=u64::from(alike.count_ones())).product();
        let (mut solutions, mut known) = (0, Vec::<Vec<Digits>>::new());
        let (mut stints, mut next_restart) = (0, 0);
        while solutions < limit
            && (stints == 0 || self.workers.iter().any(|worker| worker.waiting() > 0))
        {
            let sweeps: usize = self.workers.iter_mut().map(|own| take(&mut own.sweeps)).sum();
            self.work.spend_with(sweeps * (self.program.length + start.len()), solutions)?;
            if stints >= next_restart && known.len() < MOST_KNOWN {
                if stints == 0
                    || self.workers.iter().map(|worker| worker.finished).sum::<f32>()
                        < WORTH_KEEPING
                {
                    let boards = [Some(start)].into_iter().chain(std::iter::repeat(None));
                    self.workers
                        .iter_mut()
                        .zip(boards)
                        .for_each(|(worker, board)| worker.restart(board, alike));
                }
                next_restart = 2 * stints + 1;
            }
            stints +=
                self.round(stints, (limit - solutions).div_ceil(each).min(MOST_FOUND) as usize);
            for worker in &mut self.workers {
                for solution in worker.solutions.chunks_mut(start.len()) {
                    in_order(solution, alike);
                    if solutions < limit && !known.iter().any(|other| other == solution) {
                        known.extend((known.len() < MOST_KNOWN).then(|| solution.to_vec()));
                        solutions = solutions.saturating_add(each).min(limit);
                        if !visit(solution) {
                            return Ok(solutions);
                        }
                    }
                }
                worker.solutions.clear();
            }
        }
        Ok(solutions)
    }

    /// One round of work, after so many stints. Returns how many it was worth.
    fn round(&mut self, stints: usize, wanted: usize) -> usize {
        let (backend, program) = (self.backend, self.program);
        let sweeps = |stints: usize| (stints * STINT).div_ceil(program.length);
        if stints < ALONE || self.threads.count().get() == 1 {
            self.workers[0].run(backend, sweeps(1), wanted);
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
        let threads = NonZero::new(count / (SHARING.fetch_add(1, Relaxed) + 1))
            .map_or(Threads::ONE, Threads::new);
        threads.each(self.workers.iter_mut(), |worker| worker.run(backend, sweeps(round), wanted));
        SHARING.fetch_sub(1, Relaxed);
        round * count
    }
}

/// Renames the digits that are alike, so that they first occur in rising order.
fn in_order(solution: &mut [Digits], alike: Digits) {
    let (mut names, mut unused) = ([0; 16], each_digit(alike).map(only));
    for digit in solution.iter_mut().filter(|digit| **digit & alike != 0) {
        let name = &mut names[digit.trailing_zeros() as usize];
        *name = if *name == 0 { unused.next().unwrap_or_default() } else { *name };
        *digit = *name;
    }
}
