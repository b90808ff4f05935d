//! The bytes of one file, whatever its packing, encoding and line ends, and a view of its next lines.

use std::collections::VecDeque;
use std::io::{self, Read};

use crate::format::encoding::unpacked;

/// The most that is held in memory for one line, field or string.
pub(super) const LONGEST: usize = 1 << 20;
/// Enough boards to keep the lanes full, and few enough to stay in the cache.
pub(super) const READ_SIZE: usize = 128 * 1024;

/// The length of the first line without its end and with it, if it has one.
#[inline]
pub(super) fn line_lengths(text: &[u8]) -> Option<(usize, usize)> {
    let at = memchr::memchr2(b'\n', b'\r', text)?;
    Some((at, at + 1 + usize::from(text[at..].starts_with(b"\r\n"))))
}

/// A failed read counts as the end, and is kept in `error`.
#[derive(Default)]
pub(super) struct Source<'a> {
    /// `None` once it has ended.
    bytes: Option<Box<dyn Read + 'a>>,
    pub(super) error: Option<io::Error>,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    /// How many bytes have left the buffer.
    dropped: usize,
    /// Where the next lines end, counted from the start of the file.
    ends: VecDeque<usize>,
    /// The line of the next byte, from 1.
    pub(super) line: u64,
    /// The last read got all that it asked for, so the next is unlikely to wait.
    is_ready: bool,
    /// The last read ended in a carriage return, which ends a line at once: no more may be sent.
    follows_return: bool,
}

impl<'a> Source<'a> {
    pub(super) fn new(bytes: impl Read + 'a, capacity: usize) -> Self {
        Self { bytes: Some(Box::new(bytes)), buffer: vec![0; capacity], line: 1, ..Self::default() }
    }

    /// Undoes gzip, and follows a byte-order mark.
    pub(super) fn unpack(&mut self) {
        let text = self.bytes.take().map(unpacked).transpose();
        self.bytes = text.map_err(|error| self.error = Some(error)).unwrap_or_default();
    }

    #[inline]
    pub(super) fn buffered(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// Reads once more, unless the file has ended.
    fn fill(&mut self) -> Option<()> {
        let bytes = self.bytes.as_mut()?;
        if let start @ 1.. = std::mem::take(&mut self.start) {
            self.buffer.copy_within(start..self.end, 0);
            (self.dropped, self.end) = (self.dropped + start, self.end - start);
        }
        if self.end == self.buffer.len() {
            self.buffer.resize(2 * self.end, 0);
        }
        let count = match bytes.read(&mut self.buffer[self.end..]) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Some(()),
            read => read.map_err(|error| self.error = Some(error)).unwrap_or(0),
        };
        let (known, is_pending) = (self.end, self.buffered().last().is_some_and(|&b| b != b'\n'));
        if count == 0 {
            // The last line gets an end, if it has none.
            (self.bytes, self.buffer[known]) = (None, b'\n');
        }
        self.end += count.max(is_pending.into());
        self.is_ready = count == 0 || self.end == self.buffer.len();
        if self.follows_return && self.buffer[known..self.end].starts_with(b"\n") {
            let line = self.ends.back_mut().filter(|end| **end == self.dropped + known);
            line.into_iter().for_each(|end| *end += 1);
            self.start += usize::from(known == 0);
        }
        self.follows_return = self.buffer[..self.end].ends_with(b"\r");
        Some(())
    }

    /// Where one of the next lines starts in the buffer.
    fn start_of(&self, index: usize) -> usize {
        index.checked_sub(1).map_or(self.start, |above| self.ends[above] - self.dropped)
    }

    /// The next lines, which have been seen, with their ends.
    pub(super) fn whole_lines(&self, count: usize) -> &[u8] {
        &self.buffer[self.start..self.start_of(count)]
    }

    /// One of the next lines, with its end. One of over [`LONGEST`] bytes is cut, and hides the rest.
    pub(super) fn peek_whole(&mut self, index: usize) -> Option<&[u8]> {
        let mut searched = 0;
        while self.ends.len() <= index {
            let from = self.start_of(self.ends.len());
            let text = &self.buffer[from..self.end.min(from + LONGEST + "\r\n".len())];
            if let Some((_, length)) = line_lengths(&text[searched..]) {
                self.ends.push_back(self.dropped + from + std::mem::take(&mut searched) + length);
            } else if text.len() == LONGEST + "\r\n".len() {
                return (self.ends.len() == index).then(|| &self.buffer[from..=from + LONGEST]);
            } else {
                searched = text.len();
                self.fill()?;
            }
        }
        Some(&self.buffer[self.start_of(index)..self.start_of(index + 1)])
    }

    /// The same without its end.
    pub(super) fn peek(&mut self, index: usize) -> Option<&[u8]> {
        let line = self.peek_whole(index)?;
        let line = line.strip_suffix(b"\n").unwrap_or(line);
        Some(line.strip_suffix(b"\r").unwrap_or(line))
    }

    /// Whether the line after one that has been seen can be had without waiting.
    pub(super) fn has_at_hand(&self, index: usize) -> bool {
        let rest = || &self.buffer[self.start_of(index)..self.end];
        self.is_ready || (index <= self.ends.len() && line_lengths(rest()).is_some())
    }

    /// The same, or whether a part of that line has come.
    pub(super) fn has_begun(&self, index: usize) -> bool {
        self.is_ready || (index <= self.ends.len() && self.start_of(index) < self.end)
    }

    fn ends_line(&self, at: usize) -> bool {
        matches!(self.buffer[at], b'\n' | b'\r') && !self.buffer[at..self.end].starts_with(b"\r\n")
    }

    /// The next byte. The last of any line's end is a line feed.
    #[inline]
    pub(super) fn byte(&mut self) -> Option<u8> {
        while self.start == self.end {
            self.fill()?;
        }
        Some(if self.ends_line(self.start) { b'\n' } else { self.buffer[self.start] })
    }

    /// Moves past bytes that have been seen, of which only the last may end a line.
    #[inline]
    pub(super) fn advance(&mut self, count: usize) {
        self.start += count;
        self.ends.pop_front_if(|end| *end == self.dropped + self.start);
        self.line += u64::from(self.ends_line(self.start - 1));
    }

    /// Takes bytes for as long as `keep` holds, but not many more than [`LONGEST`].
    pub(super) fn take_while(&mut self, mut keep: impl FnMut(u8) -> bool) -> Vec<u8> {
        let mut taken = Vec::new();
        while let Some(byte) = self.byte().filter(|&byte| taken.len() <= LONGEST && keep(byte)) {
            taken.push(byte);
            self.advance(1);
        }
        taken
    }

    /// Moves past a line. Returns false if it is so long that it may have no end.
    pub(super) fn skip_line(&mut self) -> bool {
        let line = self.line;
        (0..64).any(|_| {
            let length = self.peek_whole(0).map(<[u8]>::len);
            length.map(|length| self.advance(length)).is_none() || self.line > line
        })
    }
}
