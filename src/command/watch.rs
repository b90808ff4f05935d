//! Work on one board that may take long: its progress, and `--time-limit`.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use ninefold::format::{Format, Row};
use ninefold::{Budget, Progress, Undecided};

use super::batch::Item;
use super::job_output::JobOutput;
use super::progress::Status;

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

impl<'a> Item<'a> {
    /// Starts its time.
    pub(super) fn clock(&self) -> Clock<'a> {
        Clock::new(self.batch.run.time_limit, &self.batch.file, self.record.line())
    }

    /// Runs a search for solutions. If the time is up, it returns what is known.
    pub(super) fn search<T>(
        &self,
        search: impl FnOnce(Budget<'_>) -> Result<T, Undecided>,
    ) -> Result<T, String> {
        self.clock().search(search).map_err(|end| format!("solutions so far: {}", end.solutions))
    }

    /// Says that it has outlasted the limit, and what is `known` of it by then. Returns the words, for
    /// a table's `error` column.
    pub(super) fn report_late(&self, job: &mut JobOutput<'_>, known: &str) -> String {
        let words = late(self.batch.run.time_limit, known);
        self.report_unmet(job, &words);
        words
    }

    /// Says why a request for it could not be met, which the exit status then tells too.
    pub(super) fn report_unmet(&self, job: &mut JobOutput<'_>, cause: &str) {
        self.batch.run.is_unmet.store(true, Relaxed);
        self.report(job, cause);
    }

    /// Reports that, and answers so.
    pub(super) fn undecided(&self, job: &mut JobOutput<'_>, known: &str) {
        let words = self.report_late(job, known);
        match self.writer.format() {
            Format::Line | Format::Grid | Format::Pretty => job.text().extend(b"undecided\n"),
            _ => self.write(job.text(), Row::default().error(Some(&words))),
        }
    }
}

/// The words for a board that has outlasted the limit.
pub(super) fn late(limit: Option<Duration>, known: &str) -> String {
    format!("undecided at --time-limit {}; {known}", limit.unwrap_or_default().as_secs_f64())
}
