//! `--deep`: the threads and the progress of a puzzle that takes long.

use std::num::NonZero;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use ninefold::threads::Threads;
use ninefold::{Explanation, Rating, Step, Undecided};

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

    /// Says once that the flag exists, if this rating calls for it.
    pub(super) fn mention(&self, rating: Rating, job: &mut JobOutput<'_>) {
        if rating == Rating::BEYOND && !self.is_mentioned.swap(true, Relaxed) {
            job.say("ninefold: 9.0+ means that the usual techniques get no further; --deep goes to the top of the scale");
        }
    }

    pub(super) fn walk<'a>(&'a self, clock: &'a Clock<'a>, explanation: Explanation) -> Walk<'a> {
        self.walks.fetch_add(1, Relaxed);
        Walk { depth: self, clock, explanation: explanation.deep(self.is_deep) }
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
            *explanation = explanation.clone().threads(share.map_or(Threads::ONE, Threads::new));
        }
        let (rating, marks) = (explanation.assessment().rating, explanation.candidates());
        let describe = |_| {
            let counts = (&marks).into_iter().map(|(_, digits)| digits.len());
            let left: usize = counts.filter(|&count| count > 1).sum();
            format!("{rating} so far, with {left} candidates left")
        };
        clock.run(describe, |budget| explanation.next_within(budget))
    }
}

impl Drop for Walk<'_> {
    fn drop(&mut self) {
        self.depth.walks.fetch_sub(1, Relaxed);
    }
}

/// What is known of a puzzle whose steps were stopped.
pub(super) fn rating_so_far(rating: Rating) -> String {
    format!("hardest step so far: {rating}")
}
