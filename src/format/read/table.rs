//! Tables with a board in each row.

use std::sync::Arc;

use super::columns::names_a_puzzle;
use super::ledger::Ledger;
use super::source::{LONGEST, Source};
use super::splitter::{Splitter, has_numbers, names};
use super::{Columns, Options, Rule, line, variants};
use crate::format::encoding::decode;
use crate::format::field::Field;
use crate::format::record::Format;

pub(super) struct Table {
    columns: Arc<Columns>,
    splitter: Splitter,
    /// For looking at a line on its own while a row is open.
    probe: Splitter,
}

impl Table {
    pub(super) fn new(separator: u8, columns: Arc<Columns>) -> Self {
        Self { columns, splitter: Splitter::new(separator), probe: Splitter::new(separator) }
    }

    /// Accounts for a row. Returns false at the end of the file, or at the header of another table.
    pub(super) fn step(&mut self, ledger: &mut Ledger<'_>, options: &Options) -> bool {
        let Some(first) = ledger.source.peek_whole(0) else { return false };
        let mut fault =
            (first.trim_ascii_end().len() > LONGEST).then_some("the line is longer than 1 MiB");
        let (mut is_closed, mut count) = (fault.is_some() || self.splitter.start(first), 1);
        while !is_closed && fault.is_none() {
            let (next, source) = (ledger.source.peek_whole(count).map(Vec::from), &ledger.source);
            let fits = |next: &Vec<u8>| source.whole_lines(count).len() + next.len() <= LONGEST;
            match next.filter(fits).filter(|next| !self.stands_alone(next)) {
                Some(next) => (is_closed, count) = (self.splitter.extend(&next), count + 1),
                None => fault = Some("a quote in this row is never closed"),
            }
        }
        // A line feed that came late has joined its line by now.
        (count > 1).then(|| self.splitter.start(ledger.source.whole_lines(count)));
        let fields = if is_closed && fault.is_some() { Vec::new() } else { self.splitter.fields() };
        let mut record = variants::of_row(Format::Csv, self.columns.clone(), fields, options);
        if let Some(fault) = fault {
            record.puzzle = Err(crate::variant::Error::new(fault));
        } else if record.is_bad() && count == 1 {
            let (fields, source) = (record.fields(), &mut ledger.source);
            if self.is_header(source, fields, options.column.as_deref()) {
                return false;
            } else if let Some(rule) = self.rule_for(source, fields) {
                ledger.aside(1, rule);
                return true;
            }
        }
        // 81 cells and nothing else are a board like any other.
        if self.columns.puzzle.len() == 81 && self.columns.names().len() == 81 {
            (record.format, record.beside) = (Format::Grid, None);
        }
        ledger.record(count, record);
        true
    }

    /// Whether the line is a row with a board, which a quote that was left open must not swallow.
    fn stands_alone(&mut self, line: &[u8]) -> bool {
        let closes = self.probe.start(line) && memchr::memchr_iter(b'"', line).count() % 2 == 1;
        let fields = self.probe.fields();
        !closes && fields.get(self.columns.puzzle.start).is_some_and(Field::is_like_a_board)
    }

    fn next_row(&mut self, source: &mut Source<'_>) -> Vec<Field> {
        source.peek_whole(1).map(|line| self.probe.split(line)).unwrap_or_default()
    }

    /// A header names the column in which the next row has its board.
    fn is_header(&mut self, source: &mut Source<'_>, row: &[Field], chosen: Option<&str>) -> bool {
        let names = names(row);
        let is_row = has_numbers(&names) || row.iter().any(Field::is_like_a_board);
        let mut named = (0..names.len()).filter(|&index| names_a_puzzle(&names[index], chosen));
        let is_same = names == self.columns.names();
        let has_board = |at| self.next_row(source).get(at).is_some_and(Field::is_like_a_board);
        !is_row && !is_same && named.any(has_board)
    }

    /// Why a line without a board is no row, if it is none.
    fn rule_for(&mut self, source: &mut Source<'_>, fields: &[Field]) -> Option<Rule> {
        let (names, width) = (names(fields), self.columns.names().len());
        let text = decode(source.peek(0)?).into_owned();
        let is_sentence = width > 1
            && names.iter().filter(|name| !name.is_empty()).count() == 1
            && names.iter().any(|name| name.split_whitespace().count() > 2)
            && !line::is_error(&text);
        match () {
            () if names.is_empty() => Some(Rule::Empty),
            () if names == self.columns.names() => Some(Rule::Header),
            () if fields.len() < width.max(2) && line::is_comment(&text) => Some(Rule::Comment),
            // A sentence below the last row is a footer.
            () if is_sentence && !fields.iter().any(Field::is_like_a_board) => {
                let next = self.next_row(source);
                self.columns.puzzle_in(&next).is_err().then_some(Rule::Title)
            }
            () => None,
        }
    }
}
