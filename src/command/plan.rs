//! The work of making the puzzles of an order.

use std::num::NonZero;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use ninefold::variant::{Kinds, Maker, RecipeError};
use ninefold::{Budget, Puzzle, Recipe, Symmetry};

use super::failure::Failure;
use super::job_output::{self, JobOutput};
use super::output::Output;
use super::progress::{Advance, Progress, Status};

/// A job's puzzles are made together for so long, which is many times what a job should take. The
/// rest are made one by one, each under a clock and written when it is found.
const TOGETHER: Duration = Duration::from_millis(200);

/// An order that has been checked.
pub(super) struct Plan {
    /// Consecutive numbers, and what makes them.
    pub(super) stages: Vec<(Range<u64>, Maker)>,
    pub(super) time_limit: Option<Duration>,
}

impl Plan {
    pub(super) fn add(
        &mut self,
        numbers: Range<u64>,
        seed: u64,
        kinds: Option<Kinds>,
        recipe: &Recipe,
    ) -> Result<(), Failure> {
        let new = |budget: Budget<'_>| Maker::new(seed, kinds, recipe.clone(), budget);
        let maker = timed(numbers.start, self.time_limit, &AtomicU64::new(u64::MAX), new);
        let has_rules = kinds.is_some_and(|kinds| !kinds.is_classic());
        let maker = maker.map_err(|error| self.failure(error, recipe, has_rules, numbers.start))?;
        self.stages.push((numbers, maker));
        Ok(())
    }

    /// Makes a puzzle that is in no stage, under the same time limit.
    pub(super) fn one<T>(
        &self,
        make: impl FnOnce(Budget<'_>) -> Result<T, RecipeError>,
    ) -> Result<T, Failure> {
        let made = timed(0, self.time_limit, &AtomicU64::new(u64::MAX), make);
        made.map_err(|error| self.failure(error, &Recipe::default(), true, 0))
    }

    fn failure(
        &self,
        error: RecipeError,
        recipe: &Recipe,
        has_rules: bool,
        number: u64,
    ) -> Failure {
        let gave_up = |limit| Failure::GaveUp(advice(recipe, has_rules, number, limit));
        match error {
            RecipeError::GaveUp => gave_up(None),
            RecipeError::Undecided(_) => gave_up(self.time_limit),
            refusal => Failure::Usage(refusal.to_string()),
        }
    }

    pub(super) fn count(&self) -> u64 {
        self.stages.iter().map(|(numbers, _)| numbers.end - numbers.start).sum()
    }

    /// Hands `deliver` the puzzles after the first one's number, some at a time and on any thread.
    pub(super) fn run(
        &self,
        output: &mut Output,
        threads: Option<NonZero<usize>>,
        deliver: impl Fn(u64, Vec<Puzzle>, &mut JobOutput<'_>) + Sync,
    ) -> Result<(), Failure> {
        // The first puzzle that was not found. Those after it will never be written.
        let missing = AtomicU64::new(u64::MAX);
        let work = |(mut numbers, maker): (Range<u64>, &Maker), job: &mut JobOutput<'_>| {
            let mut is_together = numbers.end - numbers.start > 1;
            while let Some(first) = numbers.clone().next() {
                let (some, limit) = match is_together {
                    true => {
                        (numbers.clone(), Some(self.time_limit.unwrap_or(TOGETHER).min(TOGETHER)))
                    }
                    false => (first..first + 1, self.time_limit),
                };
                let (made, end) = timed(first, limit, &missing, |budget| maker.make(some, budget));
                let is_final = |end: &_| !(is_together && matches!(end, RecipeError::Undecided(_)));
                let (count, end) = (made.len() as u64, end.err().filter(is_final));
                deliver(first, made, job);
                job.advance(Advance { boards: count, position: count });
                (numbers.start, is_together) = (first + count, false);
                if let Some(end) = end {
                    missing.fetch_min(numbers.start, Relaxed);
                    let (recipe, has_rules) = (maker.recipe(), maker.is_variant());
                    return job.end_with(self.failure(end, recipe, has_rules, numbers.start));
                } else if !numbers.is_empty() && job.offer().is_err() {
                    return;
                }
            }
        };
        job_output::run(output, Progress::new(Some(self.count())), threads, &work, |jobs| {
            for (Range { start, end }, maker) in &self.stages {
                let mut next = *start;
                while next < *end {
                    let size = (end - next).min(jobs.job_size() as u64);
                    if jobs.submit((next..next + size, maker), size as usize).is_err() {
                        return;
                    }
                    next += size;
                }
            }
        })
    }
}

/// Runs the search for a puzzle until its time is up, or an earlier one is `missing`.
fn timed<T>(
    number: u64,
    limit: Option<Duration>,
    missing: &AtomicU64,
    search: impl FnOnce(Budget<'_>) -> T,
) -> T {
    let status = Status::new();
    let stop = |_| {
        status.show(|| format!("searching for puzzle {}", number + 1));
        missing.load(Relaxed) < number
            || limit.is_some_and(|limit| status.started.elapsed() > limit)
    };
    search(Budget::UNLIMITED.stop_when(&stop))
}

/// For a puzzle that outlasted the time `limit`, or else its attempts.
fn advice(recipe: &Recipe, has_rules: bool, number: u64, limit: Option<Duration>) -> String {
    let remedies = [
        (recipe.clues.is_some(), "widen --clues (most minimal puzzles have 22 to 27)"),
        (recipe.ratings.is_some(), "widen --rating"),
        (recipe.grade.is_some(), "choose another --grade"),
        (has_rules, "ask --variant for fewer rules or a smaller board"),
        (recipe.symmetry != Symmetry::None, "drop --symmetry"),
    ];
    let remedies: String =
        remedies.iter().filter(|remedy| remedy.0).flat_map(|remedy| [remedy.1, ", or "]).collect();
    let (number, attempts) = (number + 1, recipe.attempts);
    match limit.map(|limit| limit.as_secs_f64()) {
        Some(seconds) => format!(
            "puzzle {number} is undecided at --time-limit {seconds}: {remedies}raise --time-limit"
        ),
        // A variant's slow attempts end before their number is reached.
        None if has_rules => format!(
            "gave up on puzzle {number} at --attempts {attempts}: {remedies}raise --attempts"
        ),
        None => format!(
            "gave up on puzzle {number} after {attempts} attempts: {remedies}raise --attempts"
        ),
    }
}
