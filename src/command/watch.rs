//! Work on one board that may take long: its progress, and `--time-limit`.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use ninefold::format::{Format, Row};
use ninefold::{Budget, Progress, Undecided};

use super::batch::Item;
use super::failure::Failure;
use super::job_output::JobOutput;
use super::progress::Status;

pub(super) struct Watch {
    pub(super) limit: Option<Duration>,
    has_expired: AtomicBool,
}

/// The time of one board.
pub(super) struct Clock<'a> {
    limit: Option<Duration>,
    file: &'a str,
    line: u64,
    status: Status,
}

impl<'a> Clock<'a> {
    pub(super) fn new(limit: Option<Duration>, file: &'a str, line: u64) -> Self {
        Self { limit, file, line, status: Status::new() }
    }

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

    pub(super) fn start<'a>(&self, item: &Item<'a>) -> Clock<'a> {
        Clock::new(self.limit, &item.batch.file, item.record.line())
    }

    /// Says that a board has outlasted the limit, and what is `known` of it by then. Returns the
    /// words, for a table's `error` column.
    pub(super) fn report(&self, item: &Item<'_>, job: &mut JobOutput<'_>, known: &str) -> String {
        self.has_expired.store(true, Relaxed);
        let words = late(self.limit, known);
        item.report(job, &words);
        words
    }

    /// Reports it, and answers so.
    pub(super) fn undecided(&self, item: &Item<'_>, job: &mut JobOutput<'_>, known: &str) {
        let words = self.report(item, job, known);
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

/// The words for a board that has outlasted the limit.
pub(super) fn late(limit: Option<Duration>, known: &str) -> String {
    format!("undecided at --time-limit {}; {known}", limit.unwrap_or_default().as_secs_f64())
}

/// What is known of a board whose search was stopped.
pub(super) fn solutions_so_far(end: Undecided) -> String {
    format!("solutions so far: {}", end.solutions)
}
