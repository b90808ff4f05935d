//! Work without the GIL: on several threads, with progress, and until Ctrl-C or a time limit.

use std::fmt::Display;
use std::num::NonZero;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{panic, thread};

use ninefold::threads::{Feed, Halted, Threads};
use ninefold::{Budget, variant};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

/// A few milliseconds for each board. What fails within that starts again where it can be stopped.
const BRIEF: Budget<'static> = Budget::UNLIMITED.effort(1 << 12);
/// Twice what a search needs. Python's threads may have as little as 32 KiB.
const LEAST_STACK: usize = 1 << 20;
const OWN_STACK: usize = 4 << 20;
/// Short enough that Ctrl-C seems immediate.
const TICK: Duration = Duration::from_millis(50);

pyo3::import_exception!(ninefold._work, Undecided);

/// For bad input in this place.
pub fn bad<E: Display>(place: &str) -> impl Fn(E) -> PyErr {
    move |cause| PyValueError::new_err(format!("{place}: {cause}"))
}

/// How long a row takes.
#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    /// Microseconds: a data loader's batch is done before a thread has started.
    Quick,
    Slow,
    /// So long that each row is a job of its own.
    Crawl,
}

/// What the working threads and the calling one tell each other.
#[derive(Default)]
pub struct Watch {
    is_stopped: AtomicBool,
    done: AtomicUsize,
}

impl Watch {
    pub fn is_stopped(&self) -> bool {
        self.is_stopped.load(Relaxed)
    }
}

/// Gives each piece of work its budget.
#[derive(Clone, Copy)]
pub struct Clock<'a> {
    /// Without one, this is a brief try on the calling thread.
    watch: Option<&'a Watch>,
    /// In seconds.
    limit: Option<f64>,
}

impl Clock<'_> {
    /// The time limit starts anew for the work.
    pub fn time<T>(self, work: impl FnOnce(Budget<'_>) -> T) -> T {
        let Some(watch) = self.watch else { return work(BRIEF) };
        let started = Instant::now();
        let is_late = || self.limit.is_some_and(|limit| started.elapsed().as_secs_f64() > limit);
        work(Budget::UNLIMITED.stop_when(&|_| watch.is_stopped() || is_late()))
    }

    /// The same for work that must be finished, on the board in this place.
    pub fn finish<T>(
        self,
        place: impl Display,
        work: impl FnOnce(Budget<'_>) -> Result<T, ninefold::Undecided>,
    ) -> PyResult<T> {
        let limit = self.limit.unwrap_or(f64::INFINITY);
        let late = |_| Undecided::new_err(format!("{place}: undecided at time_limit={limit:?}"));
        self.time(work).map_err(late)
    }

    /// None for work that the time limit has ended, and an error if anything else has.
    pub fn unless_late<T>(self, found: Result<T, ninefold::Undecided>) -> PyResult<Option<T>> {
        match found {
            Err(_) if self.watch.is_some_and(|watch| !watch.is_stopped()) => Ok(None),
            found => self.finish("boards", |_| found.map(Some)),
        }
    }
}

/// The caller's `threads`, what is to be called with the number of finished rows, and `time_limit`.
#[derive(Default, FromPyObject)]
pub struct Run(Option<NonZero<usize>>, Option<Py<PyAny>>, Option<f64>);

impl Run {
    pub fn threads(&self) -> Threads {
        self.0.map_or(Threads::ALL, Threads::new)
    }

    pub fn has_limit(&self) -> bool {
        self.2.is_some()
    }

    /// It shares a long search among the threads.
    pub fn solver(&self) -> variant::Solver {
        variant::Solver::new().threads(self.threads())
    }

    /// One piece of work, which may be started twice.
    pub fn once<T: Send>(
        &self,
        py: Python<'_>,
        work: impl Fn(Clock<'_>) -> PyResult<T> + Sync,
    ) -> PyResult<T> {
        let watched = || self.watched(py, |watch| work(self.clock(watch)))?;
        self.briefly(py, &work).map_or_else(watched, Ok)
    }

    /// Hands `take` what `work` makes of each row, in order. A stretch that gives fewer results than it
    /// has rows is the last.
    pub fn each<R: Send>(
        &self,
        py: Python<'_>,
        rows: usize,
        pace: Pace,
        work: impl Fn(Range<usize>, Clock<'_>) -> PyResult<Vec<R>> + Sync,
        mut take: impl FnMut(R) + Send,
    ) -> PyResult<()> {
        if rows <= if pace == Pace::Quick { 256 } else { 1 }
            && let Some(results) = self.briefly(py, &|clock| work(0..rows, clock))
        {
            results.into_iter().for_each(take);
            return Ok(());
        }
        let stream = |watch: &Watch| {
            let mut end = Ok(());
            let feed = |jobs: &mut Feed<'_, Range<usize>>| {
                let mut next = 0;
                while next < rows && !watch.is_stopped() {
                    let size =
                        if pace == Pace::Crawl { 1 } else { jobs.job_size().min(rows - next) };
                    jobs.submit(next..next + size, size)?;
                    next += size;
                }
                Ok::<(), Halted>(())
            };
            let deliver = |(size, results): (usize, PyResult<Vec<R>>)| {
                let is_whole = results.as_ref().is_ok_and(|results| results.len() == size);
                end = results.map(|results| {
                    watch.done.fetch_add(results.len(), Relaxed);
                    results.into_iter().for_each(&mut take);
                });
                if is_whole {
                    return ControlFlow::Continue(());
                }
                watch.is_stopped.store(true, Relaxed);
                ControlFlow::Break(())
            };
            let _ = self.threads().stream(
                feed,
                |stretch, _| (stretch.len(), work(stretch, self.clock(watch))),
                deliver,
            );
            end
        };
        self.watched(py, stream)?
    }

    /// The same, for results that are just collected.
    pub fn all<R: Send>(
        &self,
        py: Python<'_>,
        rows: usize,
        pace: Pace,
        work: impl Fn(Range<usize>, Clock<'_>) -> PyResult<Vec<R>> + Sync,
    ) -> PyResult<Vec<R>> {
        let mut all = Vec::with_capacity(rows);
        self.each(py, rows, pace, work, |result| all.push(result))?;
        Ok(all)
    }

    fn clock<'a>(&self, watch: &'a Watch) -> Clock<'a> {
        Clock { watch: Some(watch), limit: self.2 }
    }

    /// Tries the work on the calling thread, if that has room for it and there is no time limit.
    fn briefly<T: Send>(
        &self,
        py: Python<'_>,
        work: &(impl Fn(Clock<'_>) -> PyResult<T> + Sync),
    ) -> Option<T> {
        // Apart, so that its frame is not reserved on a stack that is too small.
        #[inline(never)]
        fn within<T>(work: &impl Fn(Clock<'_>) -> PyResult<T>) -> PyResult<T> {
            work(Clock { watch: None, limit: None })
        }
        let has_room = stacker::remaining_stack().is_some_and(|room| room >= LEAST_STACK);
        (has_room && !self.has_limit()).then(|| py.detach(|| within(work)))?.ok()
    }

    /// Runs `work` on a thread of its own, while this one sees to signals and progress. No thread
    /// outlives the call, so a fork finds none missing.
    pub fn watched<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Watch) -> T + Send,
    ) -> PyResult<T> {
        let watch = &Watch::default();
        let tick = |py: Python<'_>| {
            py.check_signals()?;
            self.1.iter().try_for_each(|tell| tell.call1(py, (watch.done.load(Relaxed),)).map(drop))
        };
        py.detach(|| {
            thread::scope(|scope| {
                let (alive, ended) = mpsc::channel::<()>();
                let worker = thread::Builder::new().stack_size(OWN_STACK).spawn_scoped(
                    scope,
                    move || {
                        let _alive = alive;
                        work(watch)
                    },
                )?;
                let mut ticked = Ok(());
                while ticked.is_ok() && ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                    ticked = Python::try_attach(tick).unwrap_or(Ok(()));
                }
                watch.is_stopped.store(true, Relaxed);
                let result = worker.join().unwrap_or_else(|payload| panic::resume_unwind(payload));
                ticked.map(|()| result)
            })
        })
    }
}
