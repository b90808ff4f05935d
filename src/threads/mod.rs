//! Work on several threads, with the results in order and in bounded memory.
//!
//! Nothing else in the library starts a thread, unless it is given [`Threads`].

mod pool;
mod turns;

use std::num::NonZero;
use std::ops::ControlFlow;

use once_cell::sync::Lazy;

pub use pool::Feed;
pub use turns::{Halted, Turn};

/// How many threads are to work, the calling one included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Threads(Option<NonZero<usize>>);

impl Threads {
    /// One for each core.
    pub const ALL: Self = Self(None);

    /// The calling one alone.
    pub const ONE: Self = Self::new(NonZero::<usize>::MIN);

    /// So many, or as many of them as the system grants.
    pub const fn new(count: NonZero<usize>) -> Self {
        Self(Some(count))
    }

    /// How many that asks for.
    pub fn count(self) -> NonZero<usize> {
        // Finding out reads files.
        static CORES: Lazy<NonZero<usize>> =
            Lazy::new(|| std::thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN));
        self.0.unwrap_or_else(|| *CORES)
    }

    /// What `work` makes of each of a few jobs, in order.
    pub(crate) fn each<J: Send, R: Send>(
        self,
        jobs: impl ExactSizeIterator<Item = J>,
        work: impl Fn(J) -> R + Sync,
    ) -> Vec<R> {
        let Some(count) =
            NonZero::new(jobs.len().min(self.count().get())).filter(|count| count.get() > 1)
        else {
            return jobs.map(work).collect();
        };
        let mut results = Vec::with_capacity(jobs.len());
        // The first job is finished before any thread starts, so it is an empty one.
        let mut jobs = [None].into_iter().chain(jobs.map(Some));
        let feed = |feed: &mut Feed<'_, _>| jobs.try_for_each(|job| feed.submit(job, 1));
        let collect = |result| {
            results.extend(result);
            ControlFlow::Continue(())
        };
        // Only a panic halts it, and that goes on from within.
        let _ = Self::new(count).stream(feed, |job, _| job.map(&work), collect);
        results
    }

    /// Hands `work` the items, some at a time, and joins what it returns in their order.
    ///
    /// ```
    /// use ninefold::threads::Threads;
    /// use ninefold::{Generator, Solver};
    ///
    /// let puzzles = Generator::new(7).puzzles(0..1000);
    /// let verdicts = Threads::ALL.map(&puzzles, |some| Solver::new().solve_all(some));
    /// assert_eq!(verdicts, Solver::new().solve_all(&puzzles));
    /// ```
    pub fn map<T: Sync, R: Send>(
        self,
        items: &[T],
        work: impl Fn(&[T]) -> Vec<R> + Sync,
    ) -> Vec<R> {
        let mut results = Vec::with_capacity(items.len());
        let feed = |jobs: &mut Feed<'_, _>| {
            let mut rest = items;
            while !rest.is_empty() {
                let some;
                (some, rest) = rest.split_at(jobs.job_size().min(rest.len()));
                jobs.submit(some, some.len())?;
            }
            Ok::<(), Halted>(())
        };
        let collect = |some: Vec<R>| {
            results.extend(some);
            ControlFlow::Continue(())
        };
        // Only a panic halts it, and that goes on from within.
        let _ = self.stream(feed, |some, _| work(some), collect);
        results
    }

    /// Runs `work` on each job that `feed` submits, and hands the results to `deliver` in the order
    /// of their jobs, until that breaks. Returns what `feed` does.
    ///
    /// `feed` runs on the calling thread, which works too whenever enough jobs wait. So N threads
    /// are N busy cores, and a single job starts none.
    ///
    /// # Panics
    ///
    /// If one of the three does. The other threads then finish their jobs, and take no more.
    ///
    /// ```
    /// use std::ops::ControlFlow::{Break, Continue};
    /// use ninefold::threads::Threads;
    /// use ninefold::{Generator, Grid};
    ///
    /// let mut sparse = None;
    /// let _halted = Threads::ALL.stream(
    ///     |jobs| (0..).try_for_each(|job: u64| jobs.submit(100 * job..100 * (job + 1), 100)),
    ///     |numbers, _| Generator::new(7).puzzles(numbers),
    ///     |puzzles: Vec<Grid>| {
    ///         sparse = puzzles.into_iter().find(|puzzle| puzzle.clue_count() <= 21);
    ///         if sparse.is_some() { Break(()) } else { Continue(()) }
    ///     },
    /// );
    /// assert!(sparse.is_some());
    /// ```
    pub fn stream<J: Send, R: Send, T>(
        self,
        feed: impl FnOnce(&mut Feed<'_, J>) -> T,
        work: impl Fn(J, &Turn<'_, R>) -> R + Sync,
        mut deliver: impl FnMut(R) -> ControlFlow<()> + Send,
    ) -> T {
        pool::run(self, feed, &work, &mut deliver)
    }
}
