//! The next lines of a text, each classified once.

use std::collections::VecDeque;

use super::Rule;
use super::cells::Size;
use super::line::{Classifier, Line};
use super::quoting::text_of;
use super::sheet::Spacing;
use super::size::{self, Lines};
use super::source::{LONGEST, Source};

/// No record takes more lines: it is a dozen for each cell.
const MOST_LINES: usize = 1024;

pub(super) struct Entry {
    pub(super) text: String,
    pub(super) line: Line,
    /// As it was before this line.
    classifier: Classifier,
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
            let (text, classifier) = (text_of(bytes), self.classifier);
            self.entries.push_back(Entry {
                line: self.classifier.classify(&text),
                text,
                classifier,
            });
        }
        self.entries.get(index)
    }

    /// As it is before the next line.
    pub(super) fn classifier_before(&mut self, source: &mut Source<'_>) -> Classifier {
        self.get(source, 0).map(|entry| entry.classifier).unwrap_or(self.classifier)
    }

    /// Takes the size of the board that starts at the next line. A sheet's boards have one size.
    pub(super) fn take_size(&mut self, source: &mut Source<'_>) -> Size {
        let usual = self.classifier_before(source);
        let is_told = self.entries.front().is_none_or(|own| match own.line {
            Line::Aside(Rule::Empty) => true,
            ref line => usual.size == Size::CLASSIC && size::is_classic(line),
        });
        if !is_told && usual.spacing == Spacing::Evident {
            let size = Lines { source, start: 0, usual }.other_size(false).unwrap_or_default().size;
            if size != usual.size {
                (self.classifier, self.entries) = (Classifier { size, ..usual }, VecDeque::new());
            }
        }
        self.classifier.size
    }

    /// The line after one that has been seen, if it can be had without delaying an answer.
    pub(super) fn at_hand(&mut self, source: &mut Source<'_>, index: usize) -> Option<&Entry> {
        (!self.is_alone && source.has_at_hand(index)).then(|| self.get(source, index))?
    }
}
