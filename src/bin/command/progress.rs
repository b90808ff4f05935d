//! A progress bar, for long work and only on a terminal.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Quick runs show nothing.
const DELAY: Duration = Duration::from_millis(400);

/// How far a piece of work took the run.
#[derive(Clone, Copy, Default)]
pub(super) struct Advance {
    pub(super) boards: u64,
    /// Towards the total: bytes of input, or boards.
    pub(super) position: u64,
}

pub(super) struct Progress {
    total: Option<u64>,
    done: Advance,
    /// `None` once it is settled whether there is a bar.
    started: Option<Instant>,
    bar: Option<ProgressBar>,
}

impl Progress {
    /// `total` is unknown for a stream.
    pub(super) fn new(total: Option<u64>) -> Self {
        Self { total, done: Advance::default(), started: Some(Instant::now()), bar: None }
    }

    /// For input that a person types, where a bar would be in the way.
    pub(super) fn hidden() -> Self {
        Self { started: None, ..Self::new(None) }
    }

    pub(super) fn advance(&mut self, advance: Advance) {
        self.done.boards += advance.boards;
        self.done.position += advance.position;
        if self.started.take_if(|started| started.elapsed() > DELAY).is_some()
            && io::stderr().is_terminal()
        {
            self.bar = Some(self.new_bar());
        }
        if let Some(bar) = &self.bar {
            bar.set_position(self.done.position);
            bar.set_message(format!("{} boards", self.done.boards));
        }
    }

    fn new_bar(&self) -> ProgressBar {
        let (bar, template) = match self.total {
            Some(total) => (ProgressBar::new(total), "{wide_bar} {percent:>3}%  {msg}, {eta} left"),
            None => (ProgressBar::new_spinner(), "{spinner} {msg} in {elapsed}"),
        };
        let style =
            ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
        bar.with_style(style)
            .with_position(self.done.position)
            .with_finish(ProgressFinish::AndClear)
    }

    /// Takes the bar off the screen while something else is written there.
    pub(super) fn suspend<T>(&self, write: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }
}
