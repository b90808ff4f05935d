//! Work on one board that may take long: its progress, and `--time-limit`.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use ninefold::format::{Format, Record, Row};
use ninefold::{Budget, Progress, Undecided};

use super::batch::{Batch, Item};
use super::failure::Failure;
use super::job_output::JobOutput;
use super::progress::Status;

/// What a board may take in a batch before it is searched by itself, under a clock. That wastes a
/// few milliseconds, and few boards get so far.
pub(super) const BRIEF: Budget<'static> = Budget::UNLIMITED.effort(1 << 14);

pub(super) struct Watch {
    pub(super) limit: Option<Duration>,
    has_expired: AtomicBool,
}

/// The effort for a variant's grade, where no time limit can be given: a few seconds. Only an extreme
/// puzzle needs more.
pub(super) const GRADING: u64 = 1 << 20;

/// The time of one board.
pub(super) struct Clock<'a> {
    limit: Option<Duration>,
    file: &'a str,
    line: u64,
    status: Status,
}

impl Clock<'_> {
    /// Runs some of the board's work. If that is long, a terminal is told how it stands.
    pub(super) fn run<T>(
        &self,
        describe: impl Fn(Progress) -> String + Sync,
        work: impl FnOnce(Budget<'_>) -> T,
    ) -> T {
        let stop = |progress| {
            self.status.show(|| format!("{}:{}: {}", self.file, self.line, describe(progress)));
            self.limit.is_some_and(|limit| self.status.started.elapsed() > limit)
        };
        work(Budget::UNLIMITED.stop_when(&stop))
    }

    /// The same for a search for solutions.
    pub(super) fn search<T>(&self, search: impl FnOnce(Budget<'_>) -> T) -> T {
        self.run(|progress| format!("{} solutions", progress.solutions), search)
    }
}

impl Watch {
    pub(super) fn new(limit: Option<Duration>) -> Self {
        Self { limit, has_expired: AtomicBool::new(false) }
    }

    pub(super) fn start<'a>(&self, batch: &'a Batch, record: &Record) -> Clock<'a> {
        Clock { limit: self.limit, file: &batch.file, line: record.line(), status: Status::new() }
    }

    /// The answers to a batch. `search` answers some of its records within a budget.
    pub(super) fn all<T>(
        &self,
        batch: &Batch,
        search: impl Fn(&[Record], Budget<'_>) -> Vec<Result<T, Undecided>>,
    ) -> Vec<Result<T, Undecided>> {
        let mut answers = search(&batch.records, BRIEF);
        for (answer, record) in answers.iter_mut().zip(batch.records.chunks(1)) {
            if answer.is_err() {
                let clock = self.start(batch, &record[0]);
                *answer = clock.search(|budget| search(record, budget).remove(0));
            }
        }
        answers
    }

    /// Says that a board has outlasted the limit, and what is `known` of it by then. Returns the
    /// words, for a table's `error` column.
    pub(super) fn report(
        &self,
        batch: &Batch,
        job: &mut JobOutput<'_>,
        record: &Record,
        known: &str,
    ) -> String {
        self.has_expired.store(true, Relaxed);
        let seconds = self.limit.unwrap_or_default().as_secs_f64();
        let words = format!("undecided at --time-limit {seconds}; {known}");
        batch.report(job, record, &words);
        words
    }

    /// Reports it, and answers so.
    pub(super) fn undecided<P>(
        &self,
        batch: &Batch,
        job: &mut JobOutput<'_>,
        item: &Item<'_, P>,
        known: &str,
    ) {
        let words = self.report(batch, job, item.record, known);
        if item.is_tabular() {
            item.write(job.text(), Row::default().error(Some(&words)));
        } else if matches!(item.writer.format(), Format::Fpuzzles | Format::Link) {
            item.write(job.text(), Row::default());
        } else {
            job.text().extend_from_slice(b"undecided\n");
        }
    }

    pub(super) fn status(&self) -> Result<(), Failure> {
        if self.has_expired.load(Relaxed) { Err(Failure::Negative) } else { Ok(()) }
    }
}

/// What is known of a board whose search was stopped.
pub(super) fn solutions_so_far(end: Undecided) -> String {
    format!("solutions so far: {}", end.solutions)
}
