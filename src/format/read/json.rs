//! The syntax of JSON. It hands each value to `json_records`, which finds the records as they go by.

use super::json_records::RecordFinder;
use super::json_tokens::{self, Token};
use super::ledger::Ledger;
use crate::format::record::{Cause, Format, Record};

/// Deeper values are no boards, and would take the stack to print.
const DEEPEST: usize = 32;

/// Whether a line starts a JSON value, as opposed to `[Puzzle]`, `[1] BOARD`, or a list in another
/// language, such as one whose cells are parted by spaces or whose rows stand alone.
pub(super) fn starts_value(line: &str) -> bool {
    let line = line.trim();
    let inner = line.trim_start_matches(['[', ' ']);
    let is_nested = line[..line.len() - inner.len()].matches('[').count() > 1;
    let commas = line.matches(',').count();
    let has_word = inner.split('"').nth(1).is_some_and(|first| first.len() > 1);
    match (line.as_bytes(), inner.as_bytes()) {
        ([b'{', rest @ ..], _) => matches!(rest.trim_ascii(), [] | [b'"' | b'}' | b'\'', ..]),
        ([b'[', ..], [] | [b'{' | b']', ..]) => true,
        ([b'[', ..], [b'"', ..]) if has_word => true,
        ([b'[', ..], [b'"' | b'0'..=b'9' | b'-', ..] | [b'n', b'u', b'l', b'l', ..]) => {
            !line.trim_end_matches(';').contains([';', '|'])
                && (commas > 9 || (commas > 0 && (is_nested || !line.contains(']'))))
        }
        _ => false,
    }
}

#[derive(Default)]
pub(super) struct Json {
    pub(super) finder: RecordFinder,
    /// The bracket that opened the document, and its line.
    opening: u8,
    first: u64,
    /// The marks that may come next. With `v`, a value or a key may.
    expected: &'static [u8],
    /// A document lay on a single line, so these are JSON Lines.
    is_one_a_line: bool,
}

impl Json {
    /// Reads up to the next record, or the end of the document that starts here or is open.
    pub(super) fn step(&mut self, ledger: &mut Ledger<'_>) {
        while ledger.events.is_empty() {
            if self.finder.enter_next(ledger) {
            } else if let (line, Err((cause, is_cut))) =
                (ledger.source.line, self.take_token(ledger))
            {
                let line = if is_cut { line } else { ledger.source.line };
                return self.recover(ledger, line, &format!("invalid JSON: {cause}"), is_cut);
            } else if let Some(cause) = self.finder.excess() {
                // Of a value on many lines, only parsing all the rest would find the end.
                return match ledger.source.line {
                    line if line == self.first => self.recover(ledger, line, cause, false),
                    _ => ledger.give_up(Format::Json, cause),
                };
            }
            if !self.finder.is_open() {
                self.is_one_a_line |= ledger.source.line == self.first;
                return ledger.markup(ledger.source.line);
            }
        }
    }

    /// An error says too whether the document is merely cut off, and the next starts here.
    fn take_token(&mut self, ledger: &mut Ledger<'_>) -> Result<(), (Cause, bool)> {
        let cut = || ("it is cut off".to_owned(), true);
        let (byte, starts_line) = json_tokens::skip_space(&mut ledger.source).ok_or_else(cut)?;
        let (line, open) = (ledger.source.line, self.finder.containers.last());
        let in_object = open.is_some_and(|open| open.is_object);
        let wants_key = in_object && open.is_some_and(|open| open.key.is_none());
        if open.is_none() {
            (self.opening, self.first, self.expected) = (byte, line, b"v");
        } else if starts_line
            && byte == self.opening
            && (self.is_one_a_line || in_object || !self.expected.contains(&b'v'))
        {
            return Err(cut());
        }
        let token = json_tokens::read(&mut ledger.source, byte).map_err(|cause| (cause, false))?;
        let kind =
            if let Token::Mark(mark @ (b']' | b'}' | b',' | b':')) = token { mark } else { b'v' };
        let fail = |cause: String| Err((cause, false));
        match token {
            Token::Mark(b'[' | b'{') if wants_key => return fail("expected a key".to_owned()),
            _ if !self.expected.contains(&kind) => {
                return fail(format!("unexpected {:?}", char::from(byte)));
            }
            Token::Mark(b'[' | b'{') if self.finder.containers.len() == DEEPEST => {
                return fail(format!("it is nested deeper than {DEEPEST} levels"));
            }
            Token::Mark(mark @ (b'[' | b'{')) => self.finder.open(mark, line),
            Token::Mark(b']' | b'}') => self.finder.close(ledger, line),
            Token::Mark(_) => {}
            Token::Scalar(value) => self.finder.scalar(line, value),
        }
        self.expected =
            match (kind, self.finder.containers.last().is_some_and(|open| open.is_object)) {
                (b':', _) => b"v",
                (b'v', true) if wants_key => b":",
                (_, true) if b"{,".contains(&byte) => b"v}",
                (_, false) if b"[(,".contains(&byte) => b"v]",
                (_, true) => b",}",
                (_, false) => b",]",
            };
        Ok(())
    }

    /// Reports the error, and skips to the next document.
    fn recover(&mut self, ledger: &mut Ledger<'_>, line: u64, cause: &str, is_cut: bool) {
        let first = if self.finder.is_open() { self.first } else { line };
        self.finder.containers.clear();
        let mut ends = is_cut || ledger.source.skip_line();
        let goes_on = |byte| byte != self.opening;
        while ends && !self.is_one_a_line && ledger.source.byte().is_some_and(goes_on) {
            ends = ledger.source.skip_line();
        }
        let last = line.max(ledger.source.line - u64::from(ledger.source.byte().is_some()));
        let start = first.max(ledger.accounted).min(line).max(line.saturating_sub(u16::MAX.into()));
        let is_long = line > first || !self.is_one_a_line && last > line + 1;
        let skipped = if is_long { "; the rest of this value is skipped" } else { "" };
        let record = Record::new(Format::Json, Err(format!("{cause}{skipped}")));
        ledger.enter([start, last], Record { place: (line - start) as u16, ..record });
        if !ends {
            ledger.give_up(Format::Json, "the line does not end");
        }
    }
}
