//! What each job writes, and how that reaches the output in order.

use std::io::{self, Write};
use std::num::NonZero;
use std::ops::ControlFlow;
use std::sync::{Mutex, MutexGuard, PoisonError};

use ninefold::threads::{Feed, Halted, Threads, Turn};

use super::failure::Failure;
use super::output::Output;
use super::progress::{self, Advance, Progress};

/// A job with more output than this waits for its turn, and writes as it goes.
const LARGEST_OUTPUT: usize = 1 << 20;

#[derive(Default)]
struct Results {
    text: Vec<u8>,
    messages: String,
    advance: Advance,
    /// Why nothing after these is to be written.
    end: Option<Failure>,
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) struct JobOutput<'a> {
    turn: &'a Turn<'a, Results>,
    /// Buffers to use again: fresh ones cost a page fault for every 50 boards.
    spare: &'a Mutex<Vec<Results>>,
    results: Results,
}

impl JobOutput<'_> {
    pub(super) fn text(&mut self) -> &mut Vec<u8> {
        &mut self.results.text
    }

    /// A line for standard error.
    pub(super) fn say(&mut self, message: &str) {
        self.results.messages.extend([message, "\n"]);
    }

    pub(super) fn advance(&mut self, advance: Advance) {
        self.results.advance.boards += advance.boards;
        self.results.advance.position += advance.position;
    }

    /// Ends the run after this job's output.
    pub(super) fn end_with(&mut self, failure: Failure) {
        self.results.end = Some(failure);
    }

    /// Writes what has piled up, if no earlier job is still at work.
    pub(super) fn offer(&mut self) -> Result<(), Halted> {
        if self.turn.has_come() { self.flush() } else { Ok(()) }
    }

    /// Waits until every earlier job is finished.
    pub(super) fn wait_for_turn(&self) -> Result<(), Halted> {
        self.turn.wait()
    }

    /// Writes what has piled up, if it is much. A job with unbounded output calls this often.
    #[inline]
    pub(super) fn spill(&mut self) -> Result<(), Halted> {
        if self.results.text.len() < LARGEST_OUTPUT {
            return Ok(());
        }
        self.flush()
    }

    /// Writes what has piled up, once it is this job's turn.
    pub(super) fn flush(&mut self) -> Result<(), Halted> {
        let fresh = lock(self.spare).pop().unwrap_or_default();
        self.turn.deliver(std::mem::replace(&mut self.results, fresh))
    }
}

/// Runs `work` on each job that `feed` submits, and returns what `feed` does.
pub(super) fn run<J: Send, T>(
    output: &mut Output,
    progress: Progress,
    threads: Option<NonZero<usize>>,
    work: &(dyn Fn(J, &mut JobOutput<'_>) + Sync),
    feed: impl FnOnce(&mut Feed<'_, J>) -> T,
) -> Result<T, Failure> {
    let (spare, mut failure) = (Mutex::new(Vec::new()), None);
    let work = |job: J, turn: &Turn<'_, Results>| {
        progress.begin();
        let results = lock(&spare).pop().unwrap_or_default();
        let mut output = JobOutput { turn, spare: &spare, results };
        work(job, &mut output);
        output.results
    };
    let deliver = |mut results: Results| {
        let shows = output.is_terminal() || !results.messages.is_empty();
        let mut write = || {
            let written = output.write(&results.text);
            let _ = io::stderr().write_all(results.messages.as_bytes());
            written.err()
        };
        failure = if shows { progress::suspend(write) } else { write() }.or(results.end.take());
        progress.advance(std::mem::take(&mut results.advance));
        results.text.clear();
        results.messages.clear();
        lock(&spare).push(results);
        if failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let fed = threads.map_or(Threads::ALL, Threads::new).stream(feed, work, deliver);
    failure.map_or(Ok(fed), Err)
}
