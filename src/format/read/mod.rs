//! The one reader. `detect` decides what a file is; `text`, `table`, `json` or `xml` then goes
//! through it, and enters every line in the `ledger`.

mod block;
mod boxes;
mod cells;
mod columns;
mod detect;
mod field_board;
mod games;
mod header;
mod json;
mod json_records;
mod json_tokens;
mod layout;
mod leading_board;
mod ledger;
mod line;
mod lookahead;
mod packed;
mod quoting;
mod raw_json;
mod row;
mod sheet;
mod size;
mod source;
mod splitter;
mod table;
mod text;
mod variants;
mod xml;

use std::io::{self, Read};

pub use boxes::BoxShape;
pub use layout::Layout;
pub use ledger::{Aside, Event, Rule};
pub(super) use variants::GIVENS_ALONE;

use super::Columns;
use super::encoding::{decode, plain};
use super::record::{Format, Record};
use crate::board::Grid;
use boxes::Boxes;
use layout::{Kind, Options};
use ledger::Ledger;
use packed::board_at;
use source::{READ_SIZE, Source};

/// What a file is, where that is not to be worked out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum InputFormat {
    /// Boards over several lines, as digits or pencilmarks.
    Grid,
    /// A board on every line, with anything beside it.
    Line,
    /// A table with a column of boards, or a sheet.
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
    options: Options,
    state: State,
    text: text::Text,
    json: json::Json,
    /// Room for one record.
    plain: Vec<Record>,
}

impl<'a> Reader<'a> {
    /// A reader that works everything out for itself.
    pub fn new(source: impl Read + 'a) -> Self {
        let ledger = Ledger::new(Source::new(source, READ_SIZE));
        let (options, text, json, plain) = Default::default();
        Self { ledger, options, state: State::Unopened, text, json, plain }
    }

    /// Says what the file is.
    #[must_use]
    pub fn format(mut self, format: Option<InputFormat>) -> Self {
        self.options.format = format;
        self
    }

    /// Says which column or key holds the puzzles: a name, or a number from 1.
    #[must_use]
    pub fn column(mut self, column: Option<&str>) -> Self {
        self.options.column = column.map(str::to_owned);
        self
    }

    /// Says which key of an f-puzzles object holds someone's answer, and so is no rule. The record
    /// then has two columns: `puzzle`, and that key.
    #[must_use]
    pub fn prediction(mut self, key: Option<&str>) -> Self {
        self.options.prediction = key.map(str::to_owned);
        self
    }

    /// Says whether records keep the text beside a board on its line, which is slower.
    #[must_use]
    pub fn notes(mut self, keep: bool) -> Self {
        self.options.keeps_notes = keep;
        self
    }

    /// Says whether a puzzle is its givens alone, whatever rules its record, document or link states.
    #[must_use]
    pub fn ignore_rules(mut self, ignore: bool) -> Self {
        self.options.ignores_rules = ignore;
        self
    }

    /// Says how high and how wide the boxes are, on each plain board that they suit.
    #[must_use]
    pub fn boxes(mut self, boxes: Option<BoxShape>) -> Self {
        self.ledger.boxes = boxes.map_or(Boxes::Unknown, Boxes::Chosen);
        self
    }

    /// The records alone.
    pub fn records(self) -> impl Iterator<Item = io::Result<Record>> + 'a {
        self.filter_map(record_of)
    }

    /// Appends the next records, until there are `most`, for as long as they are good givens alone on
    /// their lines, with nothing between them and no need to read. It only saves time.
    pub fn extend_plain(&mut self, records: &mut Vec<Record>, most: usize) {
        let is_plain = self.ledger.events.is_empty() && !self.ledger.is_closed;
        let Some(offset) = self.text.offset.filter(|_| is_plain) else { return };
        let (source, before) = (&mut self.ledger.source, records.len());
        while records.len() < most {
            let bare = source.buffered().split_first_chunk().filter(|all| all.1.starts_with(b"\n"));
            let bare = bare.and_then(|(text, _)| Some((Grid::from_packed(text)?, 82)));
            let noted =
                || (!self.options.keeps_notes).then(|| board_at(source.buffered(), offset))?;
            let Some((grid, length)) = bare.or_else(noted) else { break };
            let (lines, format) = ([source.line; 2], Format::Line);
            // Built in its place, since `push` would copy it, and wait for the stores of its parts.
            let record = |grid: Grid| Record {
                lines,
                place: 0,
                format,
                puzzle: Ok(grid.into()),
                beside: None,
            };
            records.extend(Some(grid).into_iter().map(record));
            source.advance(length);
        }
        if let Some(last) = records[before..].last() {
            self.ledger.accounted = last.lines[0];
            self.text.puzzle = last.puzzle.clone().ok();
            self.text.last = Some((Format::Line, last.lines[0]));
        }
    }

    /// How many bytes it has taken from its source and not yet gone through, for a measure of progress.
    pub fn buffered(&self) -> usize {
        self.ledger.source.buffered().len()
    }

    /// The first record of a file in which other things follow it. Nothing after it is waited for.
    pub fn leading_record(&mut self) -> Option<io::Result<Record>> {
        self.text.lookahead.is_alone = true;
        self.open();
        let may_be_loose = self.options.format.is_none_or(|format| format != InputFormat::Json);
        let loose = may_be_loose.then(|| leading_board::read(&mut self.ledger.source)).flatten();
        loose.map(Ok).or_else(|| self.find_map(record_of))
    }

    /// The words that follow the [`leading_record`](Self::leading_record), each with its line.
    pub fn words(self) -> impl Iterator<Item = io::Result<(u64, String)>> + 'a {
        leading_board::words(self.ledger.source)
    }

    fn open(&mut self) {
        if let State::Unopened = self.state {
            self.ledger.source.unpack();
            (self.text.options, self.json.finder.options) =
                (self.options.clone(), self.options.clone());
            self.state = State::Undecided;
        }
    }

    fn step(&mut self) {
        self.open();
        if self.take_variant() {
            return;
        }
        let Self { ledger, options, text, json, .. } = self;
        let is_json = matches!(self.state, State::Json);
        let goes_on = match &mut self.state {
            State::Unopened | State::Undecided => return self.decide(),
            State::Table(table) => {
                table.step(ledger, options) || {
                    self.state = State::Undecided;
                    ledger.source.byte().is_some()
                }
            }
            State::Xml(depth) => xml::step(ledger, depth),
            _ if json.finder.is_open() || starts_json(&mut ledger.source, is_json, options) => {
                text.last = Some((Format::Json, ledger.source.line));
                text.lookahead.clear();
                json.step(ledger);
                true
            }
            State::Text | State::Json => text.step(ledger),
        };
        ledger.is_closed |= !goes_on;
    }

    fn take_variant(&mut self) -> bool {
        let Self { ledger, options, text, json, state, .. } = self;
        let is_between =
            matches!(state, State::Undecided | State::Text | State::Json) && !json.finder.is_open();
        let found = is_between
            .then(|| variants::next(&mut ledger.source, options, text.last.is_none()))
            .flatten();
        let Some((count, record)) = found else { return false };
        let is_json = record.format == Format::Fpuzzles;
        if let State::Undecided = state {
            let kind = if is_json {
                Kind::Json
            } else {
                Kind::Text(Default::default(), Default::default())
            };
            ledger.events.push_back(Event::Layout(Layout(kind)));
            *state = if is_json { State::Json } else { State::Text };
        }
        // Words among links are titles, as they are among boards in rows.
        let format = match record.format {
            Format::Fpuzzles => Format::Json,
            Format::Link => Format::Grid,
            format => format,
        };
        (text.last, text.offset, text.puzzle) =
            (Some((format, ledger.source.line + count as u64 - 1)), None, None);
        ledger.record(count, record);
        true
    }

    fn decide(&mut self) {
        let (above, kind) = detect::decide(&mut self.ledger.source, &self.options);
        let ledger = &mut self.ledger;
        ledger.events.push_back(Event::Layout(Layout(kind.clone())));
        ledger.aside(above, Rule::Title);
        self.state = match kind {
            Kind::Text(spacing, size) => {
                (self.text.lookahead.classifier.spacing, self.text.lookahead.classifier.size) =
                    (spacing, size);
                State::Text
            }
            Kind::Table { separator, has_header, columns } => {
                ledger.aside(has_header.into(), Rule::Header);
                State::Table(Box::new(table::Table::new(separator, columns)))
            }
            Kind::Json => State::Json,
            Kind::Xml => State::Xml(0),
            Kind::Refused(cause) => return ledger.give_up(Format::Grid, &cause),
        };
    }
}

fn record_of(event: io::Result<Event>) -> Option<io::Result<Record>> {
    event.map(Event::record).transpose()
}

/// Among JSON documents there may be lines of text, and among those an object of ours.
fn starts_json(source: &mut Source<'_>, is_json: bool, options: &Options) -> bool {
    match (source.byte(), options.format) {
        (Some(b'{'), None | Some(InputFormat::Json)) if is_json => true,
        (Some(_), Some(InputFormat::Json)) => {
            source.peek(0).is_some_and(|line| !line.trim_ascii().is_empty())
        }
        (Some(first), None) if is_json || first == b'{' => {
            let start = source.peek(0).unwrap_or_default();
            let start = decode(&start[..start.len().min(256)]);
            let is_value = json::starts_value(&plain(&start));
            let (is_keyed, is_alone) = (start.starts_with("{\""), start.trim_end() == "{");
            let is_key =
                |line: &[u8]| line.trim_ascii().starts_with(b"\"") && decode(line).contains("\":");
            is_value && (is_json || is_keyed || (is_alone && source.peek(1).is_some_and(is_key)))
        }
        _ => false,
    }
}

impl Iterator for Reader<'_> {
    type Item = io::Result<Event>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(event) = self.ledger.events.pop_front() {
                return Some(Ok(event));
            } else if self.ledger.is_closed {
                return self.ledger.source.error.take().map(Err);
            }
            let mut plain = std::mem::take(&mut self.plain);
            self.extend_plain(&mut plain, 1);
            let record = plain.pop();
            self.plain = plain;
            match record {
                Some(record) => return Some(Ok(Event::Record(record))),
                None => self.step(),
            }
        }
    }
}
