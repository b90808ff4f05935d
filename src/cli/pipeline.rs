//! Spreads jobs over threads, and writes their results in order and in bounded memory.
//!
//! The thread that submits the jobs works on them too whenever enough are waiting, so N threads
//! are N busy cores. Whoever finishes the oldest job writes it, and those that finished before.

use std::collections::{BTreeMap, VecDeque};
use std::io::{self, Write};
use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Scope};
use std::time::{Duration, Instant};

use super::failure::Failure;
use super::output::Output;
use super::progress::{Advance, Progress};

/// Jobs are sized to take about this long: their overhead vanishes, and the threads end together.
const JOB_TIME: Duration = Duration::from_millis(4);
const FIRST_JOB: usize = 16;
const LARGEST_JOB: usize = 4096;
/// A job with more output than this waits for its turn, and writes as it goes.
const LARGEST_PART: usize = 1 << 20;
const MOST_THREADS: usize = 256;
const STACK_SIZE: usize = 4 << 20;

/// The output can take no more, so there is no point in going on.
pub(super) struct Halted;

#[derive(Default)]
struct Results {
    text: Vec<u8>,
    messages: String,
    advance: Advance,
    /// Why nothing after these is to be written.
    end: Option<Failure>,
}

/// The writing end.
struct Sequencer<'a> {
    output: &'a mut Output,
    progress: Progress,
    /// The job whose turn it is.
    turn: u64,
    early: BTreeMap<u64, Results>,
    /// Buffers to use again: fresh ones cost a page fault for every 50 boards.
    spare: Vec<Results>,
    failure: Option<Failure>,
}

impl Sequencer<'_> {
    fn status(&self) -> Result<(), Halted> {
        self.failure.as_ref().map_or(Ok(()), |_| Err(Halted))
    }

    fn write(&mut self, results: &mut Results) {
        if self.failure.is_none() {
            let shows = self.output.is_terminal() || !results.messages.is_empty();
            let mut write = || {
                let written = self.output.write(&results.text);
                let _ = io::stderr().write_all(results.messages.as_bytes());
                written.err()
            };
            self.failure = if shows { self.progress.suspend(write) } else { write() };
            self.failure = self.failure.take().or(results.end.take());
            self.progress.advance(std::mem::take(&mut results.advance));
        }
        results.text.clear();
        results.messages.clear();
    }
}

struct Shared<'a> {
    sequencer: Mutex<Sequencer<'a>>,
    turned: Condvar,
    job_size: AtomicUsize,
    most_early: AtomicUsize,
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What one job writes.
pub(super) struct Part<'p, 'a> {
    shared: &'p Shared<'a>,
    ticket: u64,
    results: Results,
}

impl<'p, 'a> Part<'p, 'a> {
    pub(super) fn text(&mut self) -> &mut Vec<u8> {
        &mut self.results.text
    }

    /// A line for standard error.
    pub(super) fn say(&mut self, message: &str) {
        self.results.messages.extend([message, "\n"]);
    }

    pub(super) fn advance(&mut self, advance: Advance) {
        self.results.advance = advance;
    }

    /// Ends the run after this job's output.
    pub(super) fn end_with(&mut self, failure: Failure) {
        self.results.end = Some(failure);
    }

    /// Waits until every earlier job is finished.
    pub(super) fn wait_for_turn(&self) -> Result<(), Halted> {
        self.turn().status()
    }

    fn turn(&self) -> MutexGuard<'p, Sequencer<'a>> {
        let waiting = |sequencer: &mut Sequencer<'_>| sequencer.turn != self.ticket;
        self.shared
            .turned
            .wait_while(lock(&self.shared.sequencer), waiting)
            .unwrap_or_else(PoisonError::into_inner)
    }

    /// Writes what has piled up, if it is much. A job with unbounded output calls this often.
    #[inline]
    pub(super) fn spill(&mut self) -> Result<(), Halted> {
        if self.results.text.len() < LARGEST_PART {
            return Ok(());
        }
        let mut sequencer = self.turn();
        sequencer.write(&mut self.results);
        sequencer.status()
    }

    fn finish(self) {
        let mut sequencer = lock(&self.shared.sequencer);
        if sequencer.early.len() >= self.shared.most_early.load(Ordering::Relaxed) {
            drop(sequencer);
            sequencer = self.turn();
        }
        sequencer.early.insert(self.ticket, self.results);
        while let Some(mut results) = {
            let turn = sequencer.turn;
            sequencer.early.remove(&turn)
        } {
            sequencer.write(&mut results);
            sequencer.spare.push(results);
            sequencer.turn += 1;
        }
        self.shared.turned.notify_all();
    }
}

struct Ticket<J> {
    number: u64,
    size: usize,
    job: J,
}

struct Crew<'w, 'a, J> {
    shared: Shared<'a>,
    work: &'w (dyn Fn(J, &mut Part<'_, '_>) + Sync),
    /// The jobs that wait, oldest first, and whether more may come.
    queue: Mutex<(VecDeque<Ticket<J>>, bool)>,
    queued: Condvar,
}

impl<J> Crew<'_, '_, J> {
    fn perform(&self, Ticket { number, size, job }: Ticket<J>) {
        let (results, halted) = {
            let mut sequencer = lock(&self.shared.sequencer);
            (sequencer.spare.pop().unwrap_or_default(), sequencer.failure.is_some())
        };
        let mut part = Part { shared: &self.shared, ticket: number, results };
        if !halted {
            let started = Instant::now();
            (self.work)(job, &mut part);
            let fitting = JOB_TIME.as_nanos() * size as u128 / started.elapsed().as_nanos().max(1);
            self.shared
                .job_size
                .store(fitting.clamp(1, LARGEST_JOB as u128) as usize, Ordering::Relaxed);
        }
        part.finish();
    }

    fn work_until_closed(&self) {
        loop {
            let idle = |(jobs, open): &mut (VecDeque<_>, bool)| jobs.is_empty() && *open;
            let queue = self.queued.wait_while(lock(&self.queue), idle);
            let Some(ticket) = queue.unwrap_or_else(PoisonError::into_inner).0.pop_front() else {
                return;
            };
            self.perform(ticket);
        }
    }
}

/// The submitting end.
pub(super) trait Submit<J> {
    /// How many boards the next job should have.
    fn job_size(&self) -> usize;

    fn submit(&mut self, job: J, size: usize) -> Result<(), Halted>;
}

struct Submitter<'s, 'e, 'w, 'a, J> {
    crew: &'s Crew<'w, 'a, J>,
    scope: &'s Scope<'s, 'e>,
    threads: Option<NonZero<usize>>,
    helpers: usize,
    submitted: u64,
}

impl<J: Send> Submit<J> for Submitter<'_, '_, '_, '_, J> {
    fn job_size(&self) -> usize {
        self.crew.shared.job_size.load(Ordering::Relaxed)
    }

    fn submit(&mut self, job: J, size: usize) -> Result<(), Halted> {
        let crew = self.crew;
        // Threads start with the second job, so that a single board pays for none.
        if self.submitted == 1 {
            let threads = self.threads.or_else(|| thread::available_parallelism().ok());
            let spawn = |_| {
                let builder = thread::Builder::new().stack_size(STACK_SIZE);
                builder.spawn_scoped(self.scope, || crew.work_until_closed()).ok()
            };
            self.helpers =
                (1..threads.map_or(1, NonZero::get).min(MOST_THREADS)).map_while(spawn).count();
            crew.shared.most_early.store(8 + 2 * self.helpers, Ordering::Relaxed);
        }
        let own = {
            let (jobs, _) = &mut *lock(&crew.queue);
            jobs.push_back(Ticket { number: self.submitted, size, job });
            let is_backed_up = jobs.len() > 2 * self.helpers;
            jobs.pop_front_if(|_| is_backed_up)
        };
        self.submitted += 1;
        crew.queued.notify_one();
        if let Some(ticket) = own {
            crew.perform(ticket);
        }
        lock(&crew.shared.sequencer).status()
    }
}

/// Runs `work` on each job that `feed` submits, and returns what `feed` does.
pub(super) fn run<J: Send, T>(
    output: &mut Output,
    progress: Progress,
    threads: Option<NonZero<usize>>,
    work: &(dyn Fn(J, &mut Part<'_, '_>) + Sync),
    feed: impl FnOnce(&mut dyn Submit<J>) -> T,
) -> Result<T, Failure> {
    let sequencer = Sequencer {
        output,
        progress,
        turn: 0,
        early: BTreeMap::new(),
        spare: Vec::new(),
        failure: None,
    };
    let shared = Shared {
        sequencer: Mutex::new(sequencer),
        turned: Condvar::new(),
        job_size: AtomicUsize::new(FIRST_JOB),
        most_early: AtomicUsize::new(1),
    };
    let crew =
        Crew { shared, work, queue: Mutex::new((VecDeque::new(), true)), queued: Condvar::new() };
    let fed = thread::scope(|scope| {
        let fed = feed(&mut Submitter { crew: &crew, scope, threads, helpers: 0, submitted: 0 });
        lock(&crew.queue).1 = false;
        crew.queued.notify_all();
        crew.work_until_closed();
        fed
    });
    lock(&crew.shared.sequencer).failure.take().map_or(Ok(fed), Err)
}
