//! `--deep`: the threads and the progress of a puzzle that takes long.

use std::num::NonZero;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use ninefold::threads::Threads;
use ninefold::variant::{Assessment, Explanation, Step};
use ninefold::{Rating, Undecided};

use super::job_output::JobOutput;
use super::watch::Clock;

pub(super) struct Depth {
    is_deep: bool,
    threads: Threads,
    /// The puzzles that are being worked on, and share the threads.
    walks: AtomicUsize,
    is_mentioned: AtomicBool,
}

impl Depth {
    pub(super) fn new(is_deep: bool, threads: Threads) -> Self {
        Self { is_deep, threads, walks: 0.into(), is_mentioned: is_deep.into() }
    }

    /// Whether there is more to do for a puzzle that the usual techniques make this of.
    pub(super) fn goes_on(&self, found: Assessment) -> bool {
        self.is_deep && found.rating() == Some(Rating::BEYOND)
    }

    /// Says once that the flag exists, if this rating calls for it.
    pub(super) fn mention(&self, found: Assessment, job: &mut JobOutput<'_>) {
        if found.rating() == Some(Rating::BEYOND) && !self.is_mentioned.swap(true, Relaxed) {
            job.say("ninefold: 9.0+ means that the usual techniques get no further; --deep goes to the top of the scale");
        }
    }

    pub(super) fn walk<'a>(&'a self, clock: &'a Clock<'a>, explanation: Explanation) -> Walk<'a> {
        self.walks.fetch_add(1, Relaxed);
        Walk { depth: self, clock, explanation }
    }
}

/// The steps of one puzzle.
pub(super) struct Walk<'a> {
    depth: &'a Depth,
    clock: &'a Clock<'a>,
    pub(super) explanation: Explanation,
}

impl Walk<'_> {
    pub(super) fn step(&mut self) -> Result<Option<Step>, Undecided> {
        let Self { depth, clock, explanation } = self;
        if depth.is_deep {
            let share = NonZero::new(depth.threads.count().get() / depth.walks.load(Relaxed));
            explanation.deepen(share.map_or(Threads::ONE, Threads::new));
        }
        let (found, state) = (explanation.assessment(), explanation.state());
        let describe = |_| {
            let left = state.candidates().iter().count() - state.filled().clue_count();
            format!("{} so far, with {left} candidates left", level(found))
        };
        clock.run(describe, |budget| explanation.next_within(budget))
    }
}

impl Drop for Walk<'_> {
    fn drop(&mut self) {
        self.depth.walks.fetch_sub(1, Relaxed);
    }
}

/// Its rating, or else its grade.
pub(super) fn level(found: Assessment) -> String {
    found.rating().map_or(found.grade.to_string(), |rating| rating.to_string())
}
