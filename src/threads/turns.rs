//! Puts results back in order. Whoever finishes the oldest job delivers it, and those that were
//! finished before it.

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// No more results are wanted, so there is no point in going on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Halted;

impl fmt::Display for Halted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("no more results are wanted")
    }
}

impl Error for Halted {}

/// A panic halts the run, so what it leaves behind a lock is not used.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) type Deliver<'a, R> = &'a mut (dyn FnMut(R) -> ControlFlow<()> + Send);

struct Line<'a, R> {
    deliver: Deliver<'a, R>,
    /// The job whose turn it is.
    turn: u64,
    early: BTreeMap<u64, R>,
    most_early: usize,
}

pub(super) struct Turns<'a, R> {
    line: Mutex<Line<'a, R>>,
    turned: Condvar,
    is_halted: AtomicBool,
}

impl<'a, R> Turns<'a, R> {
    pub(super) fn new(deliver: Deliver<'a, R>) -> Self {
        let line = Mutex::new(Line { deliver, turn: 0, early: BTreeMap::new(), most_early: 1 });
        Self { line, turned: Condvar::new(), is_halted: AtomicBool::new(false) }
    }

    /// So many results may wait for an earlier one. The next holds up its thread.
    pub(super) fn allow_early(&self, count: usize) {
        lock(&self.line).most_early = count;
    }

    pub(super) fn status(&self) -> Result<(), Halted> {
        if self.is_halted.load(Relaxed) { Err(Halted) } else { Ok(()) }
    }

    pub(super) fn halt(&self) {
        self.halt_holding(&lock(&self.line));
    }

    /// Under the lock, so that nobody is between looking and waiting.
    fn halt_holding(&self, _: &Line<'a, R>) {
        self.is_halted.store(true, Relaxed);
        self.turned.notify_all();
    }

    /// Locks the line once it is the job's turn, or `will_do` says that it need not wait.
    fn wait(
        &self,
        job: u64,
        will_do: fn(&Line<'a, R>) -> bool,
    ) -> Result<MutexGuard<'_, Line<'a, R>>, Halted> {
        let waits =
            |line: &mut Line<'a, R>| line.turn != job && !will_do(line) && self.status().is_ok();
        let line = self.turned.wait_while(lock(&self.line), waits).map_err(|_| Halted)?;
        self.status().map(|()| line)
    }

    fn deliver(&self, line: &mut Line<'a, R>, result: R) -> Result<(), Halted> {
        if (line.deliver)(result).is_break() {
            self.halt_holding(line);
        }
        self.status()
    }

    pub(super) fn finish(&self, job: u64, result: R) -> Result<(), Halted> {
        let line = &mut *self.wait(job, |line| line.early.len() < line.most_early)?;
        line.early.insert(job, result);
        while let Some(result) = line.early.remove(&line.turn) {
            self.deliver(line, result)?;
            line.turn += 1;
        }
        self.turned.notify_all();
        Ok(())
    }

    /// Runs `work` with the job's place in the line.
    pub(super) fn with_turn<T>(&self, job: u64, work: impl FnOnce(&Turn<'_, R>) -> T) -> T {
        let deliver = |result: Option<R>| {
            let mut line = self.wait(job, |_| false)?;
            result.map_or(Ok(()), |result| self.deliver(&mut line, result))
        };
        work(&Turn(&deliver, &|| lock(&self.line).turn == job))
    }
}

/// A job's place in the line.
pub struct Turn<'a, R>(&'a dyn Fn(Option<R>) -> Result<(), Halted>, &'a dyn Fn() -> bool);

impl<R> Turn<'_, R> {
    /// Whether every earlier job has been delivered.
    pub fn has_come(&self) -> bool {
        self.1()
    }

    /// Waits until every earlier job has been delivered. The rest of this one can then build on them.
    pub fn wait(&self) -> Result<(), Halted> {
        self.0(None)
    }

    /// Waits likewise, and delivers a part of the job's result, which need not then be held whole.
    pub fn deliver(&self, part: R) -> Result<(), Halted> {
        self.0(Some(part))
    }
}

impl<R> fmt::Debug for Turn<'_, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Turn").finish_non_exhaustive()
    }
}
