//! The next lines of a text, each classified once.

use std::collections::VecDeque;

use super::line::{Classifier, Line};
use super::quoting::text_of;
use super::source::{LONGEST, Source};

/// No record takes more lines: it is a dozen for each cell.
const MOST_LINES: usize = 1024;

pub(super) struct Entry {
    pub(super) text: String,
    pub(super) line: Line,
}

#[derive(Default)]
pub(super) struct Lookahead {
    pub(super) classifier: Classifier,
    entries: VecDeque<Entry>,
    /// The line of the first entry.
    first: u64,
    /// Other things follow the board, so nothing after it says anything about it.
    pub(super) is_alone: bool,
}

impl Lookahead {
    /// Forgets its lines, since another reader is about to take part of one.
    pub(super) fn clear(&mut self) {
        self.entries.clear();
    }

    /// One of the next lines, unless the text ends before it. It may have to be waited for.
    pub(super) fn get(&mut self, source: &mut Source<'_>, index: usize) -> Option<&Entry> {
        let passed = std::mem::replace(&mut self.first, source.line).abs_diff(source.line);
        self.entries.drain(..self.entries.len().min(passed as usize));
        while self.entries.len() <= index && index < MOST_LINES {
            let bytes = source.peek(self.entries.len()).filter(|bytes| bytes.len() <= LONGEST)?;
            let text = text_of(bytes);
            self.entries.push_back(Entry { line: self.classifier.classify(&text), text });
        }
        self.entries.get(index)
    }

    /// The line after one that has been seen, if it can be had without delaying an answer.
    pub(super) fn at_hand(&mut self, source: &mut Source<'_>, index: usize) -> Option<&Entry> {
        (!self.is_alone && source.has_at_hand(index)).then(|| self.get(source, index))?
    }
}
