//! The one reader. `layout` decides what a file is; `text`, `table`, `json` or `xml` then goes
//! through it, and enters every line in the `ledger`.

mod block;
mod cells;
mod columns;
mod field;
mod games;
mod json;
mod layout;
mod ledger;
mod line;
mod packed;
mod row;
mod shapes;
mod sheet;
mod source;
mod splitter;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod tokens;
mod utf16;
mod window;
mod xml;

use std::io::{self, Read};

pub(super) use cells::NO_CANDIDATE;
pub use columns::Columns;
pub(super) use columns::{board_in, is_named};
pub use layout::Layout;
pub use ledger::{Aside, Event, Rule};

use super::record::{Format, Puzzle, Record, decode};
use crate::board::Grid;
use layout::{Hints, Kind};
use ledger::Ledger;
use source::{READ_SIZE, Source};

/// What a file is, where that is not to be worked out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum InputFormat {
    /// Boards over several lines, as digits or pencilmarks.
    Grid,
    /// A board on every line, with anything beside it.
    Line,
    /// A table with a column of boards, or a 9×9 sheet.
    Csv,
    /// JSON or JSON Lines.
    Json,
    /// OpenSudoku XML.
    Xml,
}

enum State {
    Unopened,
    Undecided,
    Text,
    Table(Box<table::Table>),
    Json,
    /// With the number of open tags.
    Xml(usize),
}

/// Finds the boards in a file. Every line is part of a [`Record`], good or bad, or of an [`Aside`].
///
/// It needs no buffer around its source, and reads from that only when it has nothing to yield.
pub struct Reader<'a> {
    ledger: Ledger<'a>,
    hints: Hints,
    state: State,
    text: text::Text,
    json: json::Json,
}

impl<'a> Reader<'a> {
    /// A reader that works everything out for itself.
    pub fn new(source: impl Read + 'a) -> Self {
        let (ledger, hints) = (Ledger::new(Source::new(source, READ_SIZE)), Hints::default());
        Self {
            ledger,
            hints,
            state: State::Unopened,
            text: text::Text::default(),
            json: json::Json::default(),
        }
    }

    /// Says what the file is.
    #[must_use]
    pub fn format(mut self, format: Option<InputFormat>) -> Self {
        (self.hints.format, self.text.is_listed) = (format, format == Some(InputFormat::Line));
        self
    }

    /// Says which column or key holds the puzzles: a name, or a number from 1.
    #[must_use]
    pub fn column(mut self, column: Option<&str>) -> Self {
        self.hints.column = column.map(str::to_owned);
        self.json.shapes.column = column.map(str::to_owned);
        self
    }

    /// Says whether records keep the text beside a board on its line, which is slower.
    #[must_use]
    pub fn notes(mut self, keep: bool) -> Self {
        self.text.keeps_notes = keep;
        self
    }

    /// The records alone.
    pub fn records(self) -> impl Iterator<Item = io::Result<Record>> + 'a {
        self.filter_map(|event| {
            event
                .map(|event| if let Event::Record(record) = event { Some(record) } else { None })
                .transpose()
        })
    }

    /// How many bytes have been read, and not yet gone through.
    pub fn buffered(&self) -> usize {
        self.ledger.source.buffered().len()
    }

    /// The first record of a file in which other things follow it, and then the words of those,
    /// each with its line. Nothing is waited for beyond the board, or beyond each word.
    pub fn first_and_words(
        mut self,
    ) -> io::Result<(Option<Record>, impl Iterator<Item = io::Result<(u64, String)>> + 'a)> {
        self.text.window.is_alone = true;
        self.open();
        let first = match self
            .hints
            .format
            .is_none_or(|format| format == InputFormat::Grid)
            .then(|| self.leading_cells())
            .flatten()
        {
            Some(record) => Some(record),
            None => {
                self.by_ref()
                    .find_map(|event| {
                        event
                            .map(|event| {
                                if let Event::Record(record) = event { Some(record) } else { None }
                            })
                            .transpose()
                    })
                    .transpose()?
            }
        };
        let mut source = self.ledger.source;
        let words = std::iter::from_fn(move || {
            let is_space = |byte: u8| matches!(byte, b'\t'..=b'\r' | b' ');
            while source.byte().is_some_and(is_space) {
                source.advance(1);
            }
            let word = decode(&source.take_while(|byte| !is_space(byte))).into_owned();
            source.error.take().map(Err).or((!word.is_empty()).then_some(Ok((source.line, word))))
        });
        // The board may have a frame, whose last line is still to come.
        Ok((
            first,
            words.skip_while(|word| {
                word.as_ref().is_ok_and(|(_, word)| line::is_border(&cells::plain(word)))
            }),
        ))
    }

    /// A board as C++ reads it: the first 81 cells, wherever the lines break.
    fn leading_cells(&mut self) -> Option<Record> {
        let (source, mut run, mut widths) = (&mut self.ledger.source, Vec::new(), Vec::new());
        let length = loop {
            let (line, before, mut length) = (source.peek(widths.len())?, run.len(), 0);
            for word in line.split(|byte| matches!(byte, b'\t'..=b'\r' | b' ')) {
                if run.len() < 81 {
                    (word.len() <= 1
                        || (word.len() == 81 && line.starts_with(word) && !line.contains(&b'#')))
                    .then_some(())?;
                    (run, length) = ([&run, word].concat(), length + word.len() + 1);
                }
            }
            let is_plain = line[length - 1..]
                .iter()
                .all(|byte| byte.is_ascii_digit() || b" \t\x0b\x0c-+".contains(byte));
            widths.push(run.len() - before);
            if run.len() >= 81 {
                break (is_plain || widths.len() > 1).then_some(length - 1)?;
            }
        };
        // A number or a size above whole rows is not a cell, and a sheet or a frame may hide some.
        let rows: Vec<usize> = widths.iter().copied().filter(|&width| width > 0).collect();
        let is_headed = matches!(rows[..], [1, 9, 9, 9, 9, 9, 9, 9, 9, _]) && !run.contains(&b'0');
        let grid = Grid::from_packed(run[..].try_into().ok()?)
            .filter(|_| !is_headed && run.contains(&b'0') || run.contains(&b'.') || rows[0] > 1)?;
        let is_packed = length == 81 && rows.len() == 1;
        (1..widths.len()).for_each(|_| _ = source.skip_line());
        source.advance(length);
        Some(Record {
            lines: [1, source.line],
            ..Record::new(
                if is_packed { Format::Line } else { Format::Grid },
                Ok(Puzzle::Givens(grid)),
            )
        })
    }

    fn open(&mut self) {
        if let State::Unopened = self.state {
            self.ledger.source.unwrap();
            self.state = State::Undecided;
        }
    }

    /// The fast path: a line like the one before, with a board at the same place.
    #[inline]
    fn listed_board(&mut self, offset: usize) -> Option<Record> {
        let source = &mut self.ledger.source;
        let bare =
            source.buffered().split_first_chunk().filter(|(_, rest)| rest.starts_with(b"\n"));
        let (grid, length) = match bare.and_then(|(text, _)| Grid::from_packed(text)) {
            Some(grid) => (grid, 81),
            _ if self.text.keeps_notes => return None,
            _ => {
                let length = memchr::memchr(b'\n', source.buffered())?;
                (packed::board_at(&source.buffered()[..length], offset)?, length)
            }
        };
        let line = source.line;
        source.advance(length + 1);
        (self.ledger.accounted, self.text.last, self.text.puzzle) =
            (line, Some((Format::Line, line)), Some(grid));
        Some(Record { lines: [line; 2], ..Record::new(Format::Line, Ok(Puzzle::Givens(grid))) })
    }

    fn step(&mut self) {
        self.open();
        let Self { ledger, hints, text, json, .. } = self;
        let is_json = matches!(self.state, State::Json);
        let goes_on = match &mut self.state {
            State::Unopened | State::Undecided => return self.decide(),
            State::Table(table) => {
                table.step(ledger, hints.column.as_deref()) || {
                    self.state = State::Undecided;
                    ledger.source.byte().is_some()
                }
            }
            State::Xml(depth) => xml::step(ledger, depth),
            _ if json.is_open() || starts_json(&mut ledger.source, is_json, hints) => {
                text.last = Some((Format::Json, ledger.source.line));
                json.step(ledger);
                true
            }
            State::Text | State::Json => text.step(ledger),
        };
        ledger.is_closed |= !goes_on;
    }

    fn decide(&mut self) {
        let (kind, ledger) =
            (layout::decide(&mut self.ledger.source, &self.hints), &mut self.ledger);
        ledger.events.push_back(Event::Layout(Layout(kind.clone())));
        self.state = match kind {
            Kind::Text(spacing) => {
                self.text.window.classifier.spacing = spacing;
                State::Text
            }
            Kind::Table { separator, above, has_header, columns } => {
                ledger.aside(above, Rule::Title);
                ledger.aside(has_header.into(), Rule::Header);
                State::Table(Box::new(table::Table::new(separator, columns)))
            }
            Kind::Json => State::Json,
            Kind::Xml(above) => {
                ledger.aside(above, Rule::Title);
                State::Xml(0)
            }
            Kind::Refused(index, cause) => {
                ledger.aside(index, Rule::Title);
                return ledger.give_up(Format::Grid, &cause);
            }
        };
    }
}

/// Among JSON documents there may be lines of text, and among those an object of ours.
fn starts_json(source: &mut Source<'_>, is_json: bool, hints: &Hints) -> bool {
    match (source.byte(), hints.format) {
        (Some(b'{'), None | Some(InputFormat::Json)) if is_json => true,
        (Some(_), Some(InputFormat::Json)) => {
            source.peek(0).is_some_and(|line| !line.trim_ascii().is_empty())
        }
        (Some(first), None) if is_json || first == b'{' => {
            let start =
                source.peek(0).map(|line| decode(&line[..line.len().min(256)])).unwrap_or_default();
            (is_json || start.starts_with("{\"")) && json::starts_value(&cells::plain(&start))
        }
        _ => false,
    }
}

impl Iterator for Reader<'_> {
    type Item = io::Result<Event>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(event) = self.ledger.events.pop_front() {
                return Some(Ok(event));
            } else if self.ledger.is_closed {
                return self.ledger.source.error.take().map(Err);
            } else if let Some(record) =
                self.text.offset.and_then(|offset| self.listed_board(offset))
            {
                return Some(Ok(Event::Record(record)));
            }
            self.step();
        }
    }
}
