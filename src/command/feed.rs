//! Reads the input files into batches, and sees a command that works on them to its end.

use std::cell::RefCell;
use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use ninefold::Puzzle;
use ninefold::format::{Columns, Event, Format, Reader, Record, Rule};
use ninefold::threads::Feed;
use ninefold::variant::{Additions, Error};

use super::batch::{Batch, Run};
use super::failure::{Failure, say};
use super::files::{self, Input, Reading};
use super::input::{self, Remarks};
use super::job_output::{self, JobOutput};
use super::names::{Choice, format_name};
use super::output::Output;
use super::progress::Progress;
use super::streams::{Rules, Source, Streams, Target, Timed};
use super::tally::Tally;

/// Where a command's results hold every record that it reads, or an equivalent or minimal form of it.
/// Only then may they replace an input.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Keeps {
    Never,
    InTables,
    InText,
}

impl Keeps {
    fn holds_for(self, choice: Choice) -> bool {
        match choice {
            Choice::Svg | Choice::Png | Choice::Pdf | Choice::Html => false,
            _ => self == Self::InText || (self == Self::InTables && choice.format().is_tabular()),
        }
    }
}

/// What a command needs of its records, and what it keeps of them.
#[derive(Clone, Copy)]
pub(super) struct Needs<'a> {
    /// Pencilmarks are bad records.
    pub(super) givens: bool,
    /// It writes the text beside each board.
    pub(super) notes: bool,
    /// A solution that cannot be read makes its record bad.
    pub(super) solutions: bool,
    /// It writes nothing in answer to them.
    pub(super) is_silent: bool,
    pub(super) keeps: Keeps,
    /// It takes other sizes and variants, and adds these rules to every puzzle.
    pub(super) variants: Option<&'a Rules>,
    /// Its results are the puzzles themselves, so they may be links or f-puzzles' JSON as the input is.
    pub(super) converts: bool,
    /// Its results are the puzzles or their images, so it converts those that are not plain.
    pub(super) copies: bool,
    /// None is due where a puzzle is only written anew.
    pub(super) has_notices: bool,
    /// On a terminal, it answers a puzzle with rules for a person, and does not repeat it.
    pub(super) has_words: bool,
    /// The key of an f-puzzles object that holds a prediction.
    pub(super) prediction: Option<&'a str>,
    /// For each record.
    pub(super) time_limit: Option<Duration>,
}

impl<'a> Needs<'a> {
    pub(super) const ANY: Self = Self {
        givens: false,
        notes: false,
        solutions: false,
        is_silent: false,
        keeps: Keeps::Never,
        variants: None,
        converts: false,
        copies: false,
        has_notices: true,
        has_words: false,
        prediction: None,
        time_limit: None,
    };
    pub(super) const GIVENS: Self = Self { givens: true, ..Self::ANY };
    pub(super) const SILENT: Self = Self { is_silent: true, ..Self::GIVENS };

    pub(super) fn of(timed: &'a Timed<impl clap::Args>, keeps: Keeps) -> Self {
        Self { variants: Some(&timed.rules), time_limit: timed.time_limit, keeps, ..Self::ANY }
    }

    pub(super) fn copying(rules: &'a Rules, keeps: Keeps) -> Self {
        let converts = rules.variant.is_some();
        Self { variants: Some(rules), converts, copies: true, keeps, ..Self::ANY }
    }

    fn additions(&self) -> Option<Additions> {
        self.variants?.variant
    }

    /// The format of its results.
    fn choice_for(&self, target: &Target, first: &Record, is_terminal: bool) -> Choice {
        let has_rules = first.puzzle().is_ok_and(|own| !own.is_plain());
        let converts = self.converts || (self.copies && has_rules);
        let is_draft = first.columns().is_none() && has_rules;
        let like_input = Choice::Plain(match first.format() {
            _ if self.has_words && is_terminal && is_draft => Format::Pretty,
            Format::Fpuzzles if !converts => Format::Json,
            Format::Link if !converts => Format::Line,
            format if self.converts && self.additions().is_some() && !format.holds_rules() => {
                Format::Link
            }
            format => format,
        });
        match (target.choice, target.format(), like_input.format()) {
            // That is JSON too.
            (None, Some(Format::Json), Format::Fpuzzles) => like_input,
            _ => target.chosen().unwrap_or(like_input),
        }
    }

    /// Why a puzzle is not for it, if it is not.
    #[inline]
    fn check(&self, puzzle: &Puzzle) -> Result<(), Error> {
        if self.variants.is_none() {
            puzzle.check_classic()?;
        }
        if self.givens { input::check_no_marks(puzzle) } else { Ok(()) }
    }
}

/// Runs `work` on every batch of the input, and finishes the output.
pub(super) fn run(
    streams: &Streams,
    needs: Needs<'_>,
    work: impl Fn(Batch, &mut JobOutput<'_>) + Sync,
) -> Result<Tally, Failure> {
    let Streams { source, target } = streams;
    let mut output = Output::of(target)?;
    let tally = pump(source, needs, target, &mut output, &work)?;
    tally.finish(output)?;
    Ok(tally)
}

/// Runs `work` on every batch of the input.
pub(super) fn pump(
    source: &Source,
    needs: Needs<'_>,
    target: &Target,
    output: &mut Output,
    work: &(dyn Fn(Batch, &mut JobOutput<'_>) + Sync),
) -> Result<Tally, Failure> {
    // Without --format, only the first record will tell whether the results are a table.
    let may_keep = needs.keeps.holds_for(target.chosen().unwrap_or(Choice::Plain(Format::Csv)));
    let inputs = source.inputs(if may_keep { Reading::IntoOutput } else { Reading::Meanwhile })?;
    let replaced = inputs.iter().find(|input| input.is_replaced);
    let (is_terminal, check_extension) = (output.is_terminal(), output.check_extension());
    let begin = &|first: &Record| {
        let choice = needs.choice_for(target, first, is_terminal);
        match replaced {
            Some(input) if !needs.keeps.holds_for(choice) => Err(files::would_lose(&input.name))?,
            _ if needs.is_silent => {}
            _ => check_extension(choice.name()),
        }
        Ok(choice)
    };
    let progress = match inputs.iter().any(Input::is_keyboard) {
        true => Progress::hidden(),
        false => Progress::new(inputs.iter().map(Input::size).sum()),
    };
    let (has_colour, time_limit) = (output.has_colour(), needs.time_limit);
    let has_notices = needs.has_notices;
    let run = Arc::new(Run { has_colour, is_terminal, time_limit, has_notices, ..Run::default() });
    let State { mut tally, refusal, .. } =
        job_output::run(output, progress, target.threads, work, |jobs| {
            let batch = Batch { run: run.clone(), opens_table: true, ..Batch::default() };
            let state = State { capacity: jobs.job_size(), ..State::default() };
            let collector = RefCell::new(Collector { jobs, needs, begin, batch, state });
            for input in &inputs {
                if !collector.borrow().state.is_halted {
                    read(&collector, source, input);
                }
            }
            collector.into_inner().state
        })?;
    tally.bad += run.rejected.load(Ordering::Relaxed);
    tally.is_unmet = run.is_unmet.load(Ordering::Relaxed);
    tally.is_in_place = replaced.is_some();
    refusal.map_or(Ok(tally), Err)
}

fn read(collector: &RefCell<Collector<'_, '_>>, source: &Source, input: &Input) {
    let (file, before) = (&input.name, collector.borrow().state.tally.records);
    collector.borrow_mut().start_file(file, source.verbose, input.is_replaced);
    let Needs { notes, prediction, .. } = collector.borrow().needs;
    let notes = notes || input.is_replaced;
    let outcome =
        input.open("boards, as nine rows or as 81 characters on a line").and_then(|bytes| {
            let mut reader =
                source.reader(Pausing(bytes, collector)).notes(notes).prediction(prediction);
            while let Some(event) = reader.next() {
                let collector = &mut *collector.borrow_mut();
                collector.take(event?, reader.buffered());
                collector.take_plain(&mut reader);
                if collector.state.is_halted {
                    break;
                }
            }
            Ok(())
        });
    let collector = &mut *collector.borrow_mut();
    collector.state.remarks.finish();
    collector.flush(0);
    let State { tally, last_line, is_halted, .. } = &mut collector.state;
    match outcome {
        _ if *is_halted => {}
        Ok(()) if tally.records == before => {
            tally.empty_files += 1;
            say(input::no_board(file, *last_line));
        }
        Ok(()) => {}
        Err(error) => {
            tally.unreadable_files += 1;
            say(format_args!("ninefold: cannot read {file}: {error}"));
        }
    }
}

/// Sends off what has been collected before each read, which may wait.
struct Pausing<'a, 'b, 'c>(Box<dyn Read>, &'a RefCell<Collector<'b, 'c>>);

impl Read for Pausing<'_, '_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let collector = &mut *self.1.borrow_mut();
        collector.flush(0);
        let count = if collector.state.is_halted { 0 } else { self.0.read(buffer)? };
        collector.state.bytes += count as u64;
        Ok(count)
    }
}

#[derive(Default)]
struct State {
    /// Bytes read, and not yet put down to a batch.
    bytes: u64,
    capacity: usize,
    is_halted: bool,
    /// Why the run must not go on.
    refusal: Option<Failure>,
    /// Whether the output is to replace this file.
    is_replaced: bool,
    /// Whether the results hold the puzzles, in a format that has no room for rules.
    has_only_cells: bool,
    /// Of those that were set aside.
    last_line: u64,
    remarks: Remarks,
    tally: Tally,
}

struct Collector<'a, 'b> {
    jobs: &'a mut Feed<'b, Batch>,
    needs: Needs<'a>,
    /// Settles the format, by the first record.
    begin: &'a dyn Fn(&Record) -> Result<Choice, Failure>,
    batch: Batch,
    state: State,
}

impl Collector<'_, '_> {
    fn start_file(&mut self, file: &str, is_verbose: bool, is_replaced: bool) {
        self.batch.file = file.into();
        (self.state.remarks, self.state.is_replaced) =
            (Remarks::new(file, is_verbose), is_replaced);
        self.state.last_line = 1;
    }

    /// `buffered` bytes have been read beyond the batch, which may be minutes of work.
    fn flush(&mut self, buffered: usize) {
        let (size, state) = (self.batch.records.len(), &mut self.state);
        if state.is_halted || (size == 0 && state.remarks.said.is_empty()) {
            return;
        }
        let next = self.batch.next(size.min(state.capacity));
        let mut batch = std::mem::replace(&mut self.batch, next);
        batch.bytes = state.bytes.saturating_sub(buffered as u64);
        batch.remarks = std::mem::take(&mut state.remarks.said);
        state.bytes -= batch.bytes;
        state.is_halted = self.jobs.submit(batch, size).is_err();
        state.capacity = self.jobs.job_size();
    }

    fn lose(&mut self, what: impl std::fmt::Display, line: u64) {
        if self.state.is_replaced {
            self.state.tally.loss.get_or_insert_with(|| format!("{what}, on line {line}"));
        }
    }

    #[inline]
    fn take(&mut self, event: Event, buffered: usize) {
        match event {
            Event::Record(record) => self.take_record(record, buffered),
            Event::Layout(layout) => self.state.remarks.layout(&layout),
            Event::Aside(aside) => {
                self.state.tally.abandoned_files += u64::from(aside.rule == Rule::Unread);
                self.state.last_line = *aside.lines.end();
                if !matches!(aside.rule, Rule::Empty | Rule::Border | Rule::Markup | Rule::Header) {
                    self.lose(aside.rule, *aside.lines.start());
                }
                self.state.remarks.aside(aside);
            }
            _ => {}
        }
    }

    #[inline]
    fn take_record(&mut self, mut record: Record, buffered: usize) {
        if self.state.tally.records == 0 {
            match (self.begin)(&record) {
                Ok(choice) => {
                    self.batch.format = Some(choice.format());
                    self.state.has_only_cells = (self.needs.copies
                        || self.needs.keeps.holds_for(choice))
                        && !(self.needs.is_silent || self.needs.has_words)
                        && !choice.format().holds_rules();
                }
                Err(refusal) => (self.state.refusal, self.state.is_halted) = (Some(refusal), true),
            }
        }
        // A record that is too damaged to have columns stays in the table that it is in.
        let columns = record.columns();
        if columns != self.batch.columns.as_ref() && (columns.is_some() || !record.is_bad()) {
            self.flush(buffered);
            (self.batch.columns, self.batch.opens_table) = (columns.cloned(), true);
            self.state.tally.has_table |= record.format() == Format::Csv;
        }
        self.state.remarks.record(&record);
        // Rules that the user adds for a result need not be written with it.
        let mut lost = (!self.needs.converts).then(|| self.lost_rules(&record)).flatten();
        if let Some(additions) = self.needs.additions() {
            record.add_rules(additions);
        }
        if self.needs.converts {
            lost = self.lost_rules(&record);
        }
        let refusal = record.puzzle().ok().and_then(|puzzle| self.needs.check(puzzle).err());
        if let Some(cause) = refusal.map(|error| error.to_string()).or(lost) {
            record.reject(&cause);
        }
        if let Some(Err(cause)) = self.needs.solutions.then(|| record.solution()).flatten() {
            record.reject(&format!("in the solution: {cause}"));
        }
        let is_json = self.batch.format == Some(Format::Json);
        if let Some(cause) = is_json.then(|| record.encoding_fault(..)).flatten() {
            record.reject(&cause);
        }
        if self.state.is_replaced {
            self.check_for_loss(&record);
        }
        self.state.tally.records += 1;
        self.state.tally.bad += u64::from(record.is_bad());
        self.batch.records.push(record);
        if self.batch.records.len() >= self.state.capacity {
            self.flush(buffered);
        }
    }

    /// Why the results cannot hold a record's puzzle, if they cannot.
    #[inline]
    fn lost_rules(&self, record: &Record) -> Option<String> {
        let puzzle = record.puzzle().ok()?;
        let is_all_cells =
            puzzle.is_plain() && (puzzle.check_classic().is_ok() || !puzzle.has_given_marks());
        let has_cell_columns = || record.columns().is_some_and(|own| own.has_cell_columns());
        let adds_rules = self.needs.converts && self.needs.additions().is_some();
        let place = match self.batch.format() {
            _ if is_all_cells => return None,
            format if self.state.has_only_cells => format!("the format {}", format_name(format)),
            format if format.is_tabular() && adds_rules && has_cell_columns() => {
                "a column for each cell".to_owned()
            }
            _ => return None,
        };
        let advice = "give --format fpuzzles or link";
        Some(format!("{place} cannot hold the rules of this puzzle: {advice}"))
    }

    /// Plain boards need none of the checks on a record, once one of them is in the batch.
    fn take_plain(&mut self, reader: &mut Reader<'_>) {
        let before = self.batch.records.len();
        if self.batch.columns.is_none() && before > 0 && self.needs.additions().is_none() {
            reader.extend_plain(&mut self.batch.records, self.state.capacity - 1);
            self.state.tally.records += (self.batch.records.len() - before) as u64;
        }
    }

    fn check_for_loss(&mut self, record: &Record) {
        let has_columns = |columns: &Arc<Columns>| columns.names().len() > 1;
        let format = self.batch.format();
        if format == Format::Text {
            self.lose("a puzzle that can be read again", record.line());
        } else if record.game().is_some() {
            self.lose("a player's progress", record.line());
        } else if record.note().is_some() && !(self.needs.notes && format == Format::Line) {
            self.lose(Rule::Note, record.line());
        } else if record.columns().is_some_and(has_columns) && !format.is_tabular() {
            self.lose("other columns", record.line());
        } else if let Some(puzzle) = record.puzzle().ok().filter(|own| !own.is_only_cells()) {
            let is_whole = matches!(format, Format::Fpuzzles | Format::Link)
                || (format.is_tabular() && record.columns().is_some())
                || (puzzle.classic().is_none() && format.holds_rules());
            if !is_whole {
                self.lose("rules or a title", record.line());
            }
        }
    }
}
