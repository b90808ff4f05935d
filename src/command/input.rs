//! The files of boards, and what is said about them.

use std::io::Read;
use std::path::Path;

use ninefold::Puzzle;
use ninefold::format::{Aside, Format, Layout, Reader, Record, Rule};
use ninefold::variant::Error;

use super::failure::Failure;
use super::files::{self, Input, Reading};
use super::streams::Source;

/// Enough to show what kind of text is passed over, without burying the errors.
const MOST_WARNINGS: u64 = 10;

impl Source {
    pub(super) fn inputs(&self, reading: Reading) -> Result<Vec<Input>, Failure> {
        let standard = self.files.is_empty().then_some(Path::new(files::STANDARD));
        let paths = self.files.iter().map(AsRef::as_ref).chain(standard);
        paths.map(|path| Input::new(path, reading)).collect()
    }

    pub(super) fn reader<'a>(&self, bytes: impl Read + 'a) -> Reader<'a> {
        Reader::new(bytes)
            .format(self.input_format)
            .column(self.column.as_deref())
            .boxes(self.boxes)
            .ignore_rules(self.ignore_rules)
    }
}

/// A classic board of pencilmarks may be a player's, and so is no puzzle to some commands.
#[inline]
pub(super) fn check_no_marks(puzzle: &Puzzle) -> Result<(), Error> {
    let are_marks = puzzle.has_given_marks() && puzzle.classic().is_some();
    if are_marks { puzzle.classic_givens().map(drop) } else { Ok(()) }
}

pub(super) fn no_board(file: &str, line: u64) -> String {
    format!("{file}:{line}: no board found: expected cells, with 0 or . for a blank")
}

/// What is said of one file besides its records: its layout and what is set aside, if the user
/// asks; and in any case that a board's worth of cells is.
#[derive(Default)]
pub(super) struct Remarks {
    file: String,
    is_verbose: bool,
    pub(super) said: Vec<String>,
    /// Consecutive lines under one rule are named together.
    run: Option<Aside>,
    warnings: u64,
    /// Among the boards on a line: whether one is 9×9, and the place and size of the first smaller one.
    has_classic: bool,
    smaller: Option<(u64, usize)>,
}

impl Remarks {
    pub(super) fn new(file: &str, is_verbose: bool) -> Self {
        Self { file: file.to_owned(), is_verbose, ..Self::default() }
    }

    pub(super) fn layout(&mut self, layout: &Layout) {
        self.end_run();
        self.said.extend(self.is_verbose.then(|| format!("{}: layout: {layout}", self.file)));
    }

    /// Warns, once, of what may make an answer wrong.
    #[inline]
    pub(super) fn record(&mut self, record: &Record) {
        if record.format() == Format::Line && !(self.has_classic && self.smaller.is_some()) {
            let size = record.puzzle().ok().filter(|own| own.is_only_cells()).map(Puzzle::size);
            self.has_classic |= size == Some(9);
            self.smaller =
                self.smaller.or(size.filter(|&size| size < 9).map(|size| (record.line(), size)));
            self.said.extend(self.smaller.filter(|_| self.has_classic).map(|(line, size)| {
                format!("{}:{line}: warning: this is read as {size}×{size}, but may be a 9×9 board that was cut off", self.file)
            }));
        }
    }

    pub(super) fn aside(&mut self, aside: Aside) {
        self.warnings += u64::from(aside.holds_board);
        if aside.holds_board && self.warnings <= MOST_WARNINGS {
            let (file, line, rule) = (&self.file, aside.lines.end(), aside.rule);
            self.said.push(format!(
                "{file}:{line}: warning: a board's worth of cells is set aside as {rule}"
            ));
        }
        match &mut self.run {
            _ if !self.is_verbose || aside.rule == Rule::Unread => {}
            Some(run) if run.rule == aside.rule && run.lines.end() + 1 >= *aside.lines.start() => {
                run.lines = *run.lines.start()..=*aside.lines.end();
            }
            _ => {
                self.end_run();
                self.run = Some(aside);
            }
        }
    }

    fn end_run(&mut self) {
        if let Some(Aside { lines, rule, .. }) = self.run.take() {
            let more = if lines.start() == lines.end() {
                String::new()
            } else {
                format!(", to line {}", lines.end())
            };
            self.said.push(format!("{}:{}: set aside as {rule}{more}", self.file, lines.start()));
        }
    }

    pub(super) fn finish(&mut self) {
        self.end_run();
        if let Some(more @ 1..) = self.warnings.checked_sub(MOST_WARNINGS) {
            self.said.push(format!(
                "{}: warning: so are {more} more; --verbose lists all that is set aside",
                self.file
            ));
        }
    }
}
