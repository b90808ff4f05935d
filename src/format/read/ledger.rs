//! The account of a file. A line leaves the source only through here: as part of a record, good or
//! bad, or set aside by a rule.

use std::collections::VecDeque;
use std::fmt;
use std::ops::RangeInclusive;

use super::Layout;
use super::boxes::Boxes;
use super::cells::is_cell;
use super::source::Source;
use crate::format::encoding::decode;
use crate::format::record::{Format, Record};

/// What a [`Reader`](super::Reader) finds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Event {
    /// How the file is laid out. It comes first, and again where another table starts.
    Layout(Layout),
    /// A board, or the place where one should have been.
    Record(Record),
    /// Text that is in no record.
    Aside(Aside),
}

impl Event {
    pub(super) fn record(self) -> Option<Record> {
        if let Self::Record(record) = self { Some(record) } else { None }
    }
}

/// Text that is set aside.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Aside {
    /// Its lines, from 1.
    pub lines: RangeInclusive<u64>,
    /// Why.
    pub rule: Rule,
    /// Whether it holds a board's worth of cells, with what was set aside just before. People
    /// should be told of that.
    pub holds_board: bool,
}

macro_rules! rules {
    ($($rule:ident $name:literal)*) => {
        /// Why text is set aside. It prints as a phrase.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Rule { $(#[doc = concat!("It is ", $name, ".")] $rule,)* }

        impl fmt::Display for Rule {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(match self { $(Self::$rule => $name,)* })
            }
        }
    };
}

rules! {
    Empty "an empty line"
    Border "a border"
    Markup "the markup around records"
    Header "the header of a table"
    Comment "a comment"
    Title "a title or a remark"
    Number "a number above a board"
    Labels "the labels of columns"
    Solution "the solution of the puzzle before"
    Progress "a player's progress on the puzzle before"
    Note "a note beside a board"
    Wrapper "data outside the records"
    Unread "the rest of a file that cannot be read"
}

pub(super) struct Ledger<'a> {
    pub(super) source: Source<'a>,
    pub(super) events: VecDeque<Event>,
    /// The last line that is accounted for.
    pub(super) accounted: u64,
    /// The cells that have been set aside since the last record, and the clues among them.
    ignored: [usize; 2],
    pub(super) is_closed: bool,
    pub(super) boxes: Boxes,
}

impl<'a> Ledger<'a> {
    pub(super) fn new(source: Source<'a>) -> Self {
        let (events, accounted, ignored, is_closed, boxes) = Default::default();
        Self { source, events, accounted, ignored, is_closed, boxes }
    }

    /// Enters a record whose text has left the source.
    pub(super) fn enter(&mut self, lines: [u64; 2], mut record: Record) {
        self.boxes.apply(&mut record);
        self.markup(lines[0] - 1);
        (self.accounted, self.ignored) = (self.accounted.max(lines[1]), [0; 2]);
        self.events.push_back(Event::Record(Record { lines, ..record }));
    }

    /// The same for a bad one.
    pub(super) fn reject(&mut self, lines: [u64; 2], format: Format, cause: &str) {
        self.enter(lines, Record::new(format, Err(cause.to_owned())));
    }

    /// Makes a record of the next lines.
    pub(super) fn record(&mut self, count: usize, record: Record) {
        let first = self.source.line;
        self.enter([first, first + count as u64 - 1], record);
        if !(0..count).all(|_| self.source.skip_line()) {
            self.give_up(Format::Line, "the line does not end");
        }
    }

    /// Sets the next lines aside.
    pub(super) fn aside(&mut self, count: usize, rule: Rule) {
        for _ in 0..count {
            let text = decode(self.source.peek(0).unwrap_or_default()).into_owned();
            self.ignore([self.source.line; 2], rule, &text);
            self.source.skip_line();
        }
    }

    /// Sets text aside that has left the source, or is beside a record.
    pub(super) fn ignore(&mut self, [first, last]: [u64; 2], rule: Rule, text: &str) {
        let cells = text.chars().filter(|&character| is_cell(character)).count();
        // Any line has a few such characters, and a ruler has many but no clue.
        if cells >= 9 && rule != Rule::Header {
            let clues = text.bytes().filter(|byte| matches!(byte, b'1'..=b'9')).count();
            self.ignored = [self.ignored[0] + cells, self.ignored[1] + clues];
        }
        let holds_board = self.ignored[0] >= 81 && self.ignored[1] >= 9;
        if holds_board {
            self.ignored = [0; 2];
        }
        if rule != Rule::Markup {
            self.markup(first - 1);
        }
        self.accounted = self.accounted.max(last);
        self.events.push_back(Event::Aside(Aside { lines: first..=last, rule, holds_board }));
    }

    /// Accounts for the lines up to `last` that held nothing but JSON's or XML's own syntax.
    pub(super) fn markup(&mut self, last: u64) {
        if self.accounted < last {
            self.ignore([self.accounted + 1, last], Rule::Markup, "");
        }
    }

    /// Reports why the rest of the file cannot be read.
    pub(super) fn give_up(&mut self, format: Format, cause: &str) {
        let line = self.source.line;
        self.reject([line; 2], format, &format!("{cause}; the rest of the file is not read"));
        self.ignore([line, u64::MAX], Rule::Unread, "");
        self.is_closed = true;
    }
}
