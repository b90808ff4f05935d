//! Reads the input files into batches, and sees a command that works on them to its end.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::args::{Source, Streams};
use super::batch::Batch;
use super::failure::{Failure, say};
use super::output::{Output, name_of};
use super::pipeline::{self, Halted, Part, Submit};
use super::progress::Progress;
use crate::format::{self, Columns, Format, Input, Options, Puzzle, Record, Sink, Stop, Style};

const STANDARD_INPUT: &str = "-";
pub(super) const NEEDS_GIVENS: &str = "this command needs givens, and these are pencilmarks";

/// What a command needs of its records.
#[derive(Clone, Copy, Default)]
pub(super) struct Needs {
    /// Pencilmarks are bad records.
    pub(super) givens: bool,
    /// The text beside each board.
    pub(super) notes: bool,
    /// A solution that cannot be read makes its record bad.
    pub(super) solutions: bool,
}

impl Needs {
    pub(super) const GIVENS: Self = Self { givens: true, notes: false, solutions: false };
}

/// How the reading went.
#[derive(Default)]
pub(super) struct Tally {
    pub(super) records: u64,
    pub(super) bad: u64,
    /// Whether some records came from a table.
    pub(super) has_table: bool,
    unreadable_files: u64,
    empty_files: u64,
    rejected: Arc<AtomicU64>,
    /// Files that were not read to their end.
    abandoned_files: u64,
}

impl Tally {
    /// Whether every file could be read, and there was a board.
    pub(super) fn is_usable(&self) -> bool {
        self.unreadable_files + self.abandoned_files == 0 && self.records > self.bad
    }

    /// Puts the output in its place, unless that would lose something.
    pub(super) fn finish(&self, output: Output, inputs: &[PathBuf]) -> Result<(), Failure> {
        if !self.is_usable() {
            output.discard();
            Ok(())
        } else if self.status().is_err() && output.replaces(inputs) {
            output.set_aside()
        } else {
            output.commit()
        }
    }

    /// The exit status that the input has earned.
    pub(super) fn status(&self) -> Result<(), Failure> {
        match self {
            Self { unreadable_files: 1.., .. } => Err(Failure::Negative),
            Self { bad: 1.., .. } | Self { empty_files: 1.., .. } => Err(Failure::BadInput),
            _ => Ok(()),
        }
    }
}

impl Source {
    pub(super) fn paths(&self) -> Vec<PathBuf> {
        if self.files.is_empty() { vec![STANDARD_INPUT.into()] } else { self.files.clone() }
    }

    pub(super) fn options(&self) -> Options<'_> {
        Options { format: self.input_format, column: self.column.as_deref(), ..Options::default() }
    }

    fn progress(&self) -> Progress {
        let paths = self.paths();
        if paths.iter().any(|path| is_keyboard(path)) {
            return Progress::hidden();
        }
        let size = |path: &PathBuf| {
            let path =
                if path == Path::new(STANDARD_INPUT) { Path::new("/dev/stdin") } else { path };
            path.metadata()
                .ok()
                .filter(|metadata| metadata.is_file())
                .map(|metadata| metadata.len())
        };
        Progress::new(paths.iter().map(size).sum())
    }
}

fn is_keyboard(path: &Path) -> bool {
    path == Path::new(STANDARD_INPUT) && io::stdin().is_terminal()
}

pub(super) fn input_name(path: &Path) -> String {
    if path == Path::new(STANDARD_INPUT) { "<stdin>".to_owned() } else { name_of(path) }
}

/// Opens an input. A person at the keyboard is told that we wait for `expected`.
pub(super) fn open(path: &Path, expected: &str) -> Result<Box<dyn Read>, Stop> {
    if is_keyboard(path) {
        say(format_args!(
            "ninefold: waiting for {expected}. Ctrl-D ends the input, and --help tells more."
        ));
    }
    if path == Path::new(STANDARD_INPUT) {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).map_err(Stop::Failed)?))
}

pub(super) fn no_board(file: &str, line: u64) -> String {
    format!("{file}:{line}: no board found: expected 81 cells, with 0 or . for a blank")
}

/// Runs `work` on every batch of the input, and finishes the output.
pub(super) fn run(
    streams: &Streams,
    needs: Needs,
    work: impl Fn(Batch, &mut Part<'_, '_>) + Sync,
) -> Result<Tally, Failure> {
    let Streams { source, target } = streams;
    let mut output = Output::open(target.output.as_deref())?;
    let tally = pump(source, needs, target.format, target.threads, &mut output, &work)?;
    tally.finish(output, &source.paths())?;
    Ok(tally)
}

/// Runs `work` on every batch of the input.
pub(super) fn pump(
    source: &Source,
    needs: Needs,
    format: Option<Format>,
    threads: Option<NonZero<usize>>,
    output: &mut Output,
    work: &(dyn Fn(Batch, &mut Part<'_, '_>) + Sync),
) -> Result<Tally, Failure> {
    let colour = output.has_colour();
    let mut tally = pipeline::run(output, source.progress(), threads, work, |jobs| {
        let bytes = Cell::new(0);
        let mut collector = Collector::new(jobs, needs, format, colour, &bytes);
        for path in source.paths() {
            let opened = open(&path, "boards, as nine rows or as 81 characters on a line");
            let options = Options { notes: needs.notes, ..source.options() };
            if collector.read(&input_name(&path), opened, options).is_err() {
                break;
            }
        }
        collector.tally
    })?;
    tally.bad += tally.rejected.load(Ordering::Relaxed);
    Ok(tally)
}

/// Counts the bytes that pass, for the progress bar.
struct Counted<'a, R>(R, &'a Cell<u64>);

impl<R: Read> Read for Counted<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&count| self.1.set(self.1.get() + count as u64))
    }
}

struct Collector<'a> {
    jobs: &'a mut dyn Submit<Batch>,
    needs: Needs,
    format: Option<Format>,
    colour: bool,
    /// Bytes read, and not yet put down to a batch.
    bytes: &'a Cell<u64>,
    file: Arc<str>,
    columns: Option<Arc<Columns>>,
    opens_table: bool,
    records: Vec<Record>,
    capacity: usize,
    halted: bool,
    tally: Tally,
}

impl<'a> Collector<'a> {
    fn new(
        jobs: &'a mut dyn Submit<Batch>,
        needs: Needs,
        format: Option<Format>,
        colour: bool,
        bytes: &'a Cell<u64>,
    ) -> Self {
        Self {
            capacity: jobs.job_size(),
            jobs,
            needs,
            format,
            colour,
            bytes,
            file: "".into(),
            columns: None,
            opens_table: true,
            records: Vec::new(),
            halted: false,
            tally: Tally::default(),
        }
    }

    fn read(
        &mut self,
        file: &str,
        opened: Result<impl Read, Stop>,
        options: Options<'_>,
    ) -> Result<(), Halted> {
        self.file = file.into();
        let (before, bytes) = (self.tally.records, self.bytes);
        let outcome = opened.and_then(|source| {
            let mut input = Input::open(Counted(source, bytes), self)?;
            format::read(&mut input, options).map(|()| input.line())
        });
        let _ = self.flush();
        match outcome {
            Ok(end) if self.tally.records == before => {
                self.tally.empty_files += 1;
                say(no_board(file, (end - 1).max(1)));
            }
            Err(Stop::Failed(error)) => {
                self.tally.unreadable_files += 1;
                say(format_args!("ninefold: cannot read {file}: {error}"));
            }
            Err(Stop::Done) => self.tally.abandoned_files += 1,
            Ok(_) => {}
        }
        if self.halted { Err(Halted) } else { Ok(()) }
    }

    fn flush(&mut self) -> Result<(), Stop> {
        let Some(format) = self.format.filter(|_| !self.records.is_empty()) else { return Ok(()) };
        let size = self.records.len();
        // The reader is a buffer ahead, which may be minutes of work: no record is shorter than this.
        let bytes =
            self.bytes.get().min(size as u64 * 82).max(self.bytes.get().saturating_sub(128 * 1024));
        self.bytes.set(self.bytes.get() - bytes);
        let batch = Batch {
            file: self.file.clone(),
            style: Style { format, colour: self.colour },
            columns: self.columns.clone(),
            opens_table: std::mem::take(&mut self.opens_table),
            first: self.tally.records - size as u64,
            bytes,
            rejected: self.tally.rejected.clone(),
            records: std::mem::take(&mut self.records),
        };
        self.halted = self.jobs.submit(batch, size).is_err();
        self.capacity = self.jobs.job_size();
        self.records.reserve(size.min(self.capacity));
        if self.halted { Err(Stop::Done) } else { Ok(()) }
    }
}

impl Sink for Collector<'_> {
    fn record(
        &mut self,
        layout: Format,
        columns: Option<&Arc<Columns>>,
        mut record: Record,
    ) -> Result<(), Stop> {
        self.format.get_or_insert(layout);
        // A record that is too damaged to have columns stays in the table that it is in.
        if columns != self.columns.as_ref() && (columns.is_some() || record.puzzle.is_ok()) {
            self.flush()?;
            (self.columns, self.opens_table) = (columns.cloned(), true);
            self.tally.has_table |= layout == Format::Csv;
        }
        if self.needs.givens && matches!(record.puzzle, Ok(Puzzle::Marks(_))) {
            record.puzzle = Err(NEEDS_GIVENS.to_owned());
        }
        if self.needs.solutions
            && record.puzzle.is_ok()
            && let Some(Err(cause)) = columns.and_then(|columns| columns.stated_solution(&record))
        {
            record.puzzle = Err(format!("in the solution: {cause}"));
        }
        self.tally.records += 1;
        self.tally.bad += u64::from(record.puzzle.is_err());
        self.records.push(record);
        if self.records.len() >= self.capacity { self.flush() } else { Ok(()) }
    }

    fn pause(&mut self) -> Result<(), Stop> {
        self.flush()
    }
}
