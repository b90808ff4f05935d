//! The syntax of JSON. It hands each value to `shapes`, which finds the records as they go by.

use super::ledger::Ledger;
use super::shapes::Shapes;
use super::tokens::{self, Token};
use crate::format::record::{Cause, Format, Record};

/// Deeper values are no boards, and would take the stack to print.
const DEEPEST: usize = 32;

/// Whether a line starts a JSON value, as opposed to `[Puzzle]`, `[1] BOARD`, or a list in another
/// language, such as one whose cells are parted by spaces or whose rows stand alone.
pub(super) fn starts_value(line: &str) -> bool {
    let line = line.trim();
    let inner = line.trim_start_matches(['[', ' ']);
    let (commas, is_nested) =
        (line.matches(',').count(), line[..line.len() - inner.len()].matches('[').count() > 1);
    match (line.as_bytes(), inner.as_bytes()) {
        ([b'{', ..], _) => {
            matches!(line[1..].trim_start().as_bytes(), [] | [b'"' | b'}' | b'\'', ..])
        }
        ([b'[', ..], [] | [b'{' | b']', ..]) => true,
        ([b'[', ..], [b'"', ..])
            if inner.split('"').nth(1).is_some_and(|first| first.len() > 1) =>
        {
            true
        }
        ([b'[', ..], [b'"' | b'0'..=b'9' | b'-', ..] | [b'n', b'u', b'l', b'l', ..]) => {
            !line.trim_end_matches(';').contains([';', '|'])
                && (commas > 9 || (commas > 0 && (is_nested || !line.contains(']'))))
        }
        _ => false,
    }
}

#[derive(Default)]
pub(super) struct Json {
    pub(super) shapes: Shapes,
    /// The bracket that opened the document.
    opening: u8,
    /// The marks that may come next. With `v`, a value or a key may.
    expected: &'static [u8],
    /// A document lay on a single line, so these are JSON Lines.
    is_one_a_line: bool,
}

impl Json {
    pub(super) fn is_open(&self) -> bool {
        self.shapes.depth() > 0
    }

    /// Reads up to the next record, or the end of the document that starts here or is open.
    pub(super) fn step(&mut self, ledger: &mut Ledger<'_>) {
        let first = self.shapes.first_line().unwrap_or(ledger.source.line);
        loop {
            let line = ledger.source.line;
            if let Err((cause, is_cut)) = self.take_token(ledger) {
                let line = if is_cut { line } else { ledger.source.line };
                return self.recover(ledger, [first, line], &cause, is_cut);
            } else if !self.is_open() {
                self.is_one_a_line |= ledger.source.line == first;
                return ledger.markup(ledger.source.line);
            } else if !ledger.events.is_empty() {
                return;
            }
        }
    }

    /// An error says too whether the document is merely cut off, and the next starts here.
    fn take_token(&mut self, ledger: &mut Ledger<'_>) -> Result<(), (Cause, bool)> {
        let cut = || ("it is cut off".to_owned(), true);
        let (byte, starts_line) = tokens::skip_space(&mut ledger.source).ok_or_else(cut)?;
        let (line, in_object) = (ledger.source.line, self.shapes.is_in_object());
        if !self.is_open() {
            (self.opening, self.expected) = (byte, b"v");
        } else if starts_line
            && byte == self.opening
            && (self.is_one_a_line || in_object || !self.expected.contains(&b'v'))
        {
            return Err(cut());
        }
        let token = tokens::read(&mut ledger.source, byte).map_err(|cause| (cause, false))?;
        let (kind, wants_key) = (
            if let Token::Mark(mark @ (b']' | b'}' | b',' | b':')) = token { mark } else { b'v' },
            self.shapes.wants_key(),
        );
        let fail = |cause: String| Err((cause, false));
        match token {
            Token::Mark(b'[' | b'{') if wants_key => return fail("expected a key".to_owned()),
            _ if !self.expected.contains(&kind) => {
                return fail(format!("unexpected {:?}", char::from(byte)));
            }
            Token::Mark(b'[' | b'{') if self.shapes.depth() == DEEPEST => {
                return fail(format!("it is nested deeper than {DEEPEST} levels"));
            }
            Token::Mark(mark @ (b'[' | b'{')) => self.shapes.open(mark == b'{', line),
            Token::Mark(b']' | b'}') => self.shapes.close(ledger, line),
            Token::Mark(_) => {}
            Token::Scalar(value) => {
                self.shapes.scalar(ledger, line, value).map_err(|cause| (cause, false))?
            }
        }
        self.expected = match (kind, self.shapes.is_in_object()) {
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
    fn recover(
        &mut self,
        ledger: &mut Ledger<'_>,
        [first, line]: [u64; 2],
        cause: &str,
        is_cut: bool,
    ) {
        self.shapes.abandon();
        let mut ends = is_cut || ledger.source.skip_line();
        while ends
            && !self.is_one_a_line
            && ledger.source.byte().is_some_and(|byte| byte != self.opening)
        {
            ends = ledger.source.skip_line();
        }
        let last = line.max(ledger.source.line - u64::from(ledger.source.byte().is_some()));
        let start = first.max(ledger.accounted).min(line).max(line.saturating_sub(u16::MAX.into()));
        let skipped = if line > first || !self.is_one_a_line && last > line + 1 {
            "; the rest of this value is skipped"
        } else {
            ""
        };
        let record = Record::new(Format::Json, Err(format!("invalid JSON: {cause}{skipped}")));
        ledger.enter([start, last], Record { place: (line - start) as u16, ..record });
        if !ends {
            ledger.give_up(Format::Json, "the line does not end");
        }
    }
}
