//! The bytes of one file, whatever its encoding and line ends, and the way out for its records.

use std::io::{self, Cursor, Read};
use std::sync::Arc;

use super::Columns;
use super::record::{Cause, Format, Puzzle, Record};
use super::utf16::{self, Utf16};
use crate::board::Grid;

/// The most that is held in memory for one line or one record.
pub(super) const LONGEST: usize = 1 << 20;
/// The deepest nesting in JSON and XML.
pub(super) const DEEPEST: usize = 32;
/// How far the end of an overlong line is looked for, before the file is given up.
const LONGEST_SKIPPED: usize = 64 * LONGEST;
/// Enough boards to keep the lanes full, and few enough to stay in the cache.
const READ_SIZE: usize = 128 * 1024;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// Why reading ends before the end of the file.
#[derive(Debug)]
pub(crate) enum Stop {
    /// The sink wants no more, or has been told why the rest cannot be read.
    Done,
    Failed(io::Error),
}

/// Takes what the reader finds.
pub(crate) trait Sink {
    /// `layout` is the format closest to the one that the record came in.
    fn record(
        &mut self,
        layout: Format,
        columns: Option<&Arc<Columns>>,
        record: Record,
    ) -> Result<(), Stop>;

    /// The reader is about to wait for more input.
    fn pause(&mut self) -> Result<(), Stop> {
        Ok(())
    }
}

/// One line, without its end.
pub(super) enum RawLine {
    Whole,
    /// Only its start was taken; [`Input::skip_line`] drops the rest.
    TooLong,
    End,
}

pub(crate) struct Input<'a> {
    source: Box<dyn Read + 'a>,
    sink: &'a mut dyn Sink,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    ended: bool,
    /// The line of the next byte, from 1.
    line: u64,
    /// The last byte was a carriage return, so a line feed next is part of the same line end.
    after_return: bool,
    records: u64,
}

impl<'a> Input<'a> {
    pub(crate) fn open(source: impl Read + 'a, sink: &'a mut dyn Sink) -> Result<Self, Stop> {
        let mut input = Self {
            source: Box::new(source),
            sink,
            buffer: vec![0; READ_SIZE],
            start: 0,
            end: 0,
            ended: false,
            line: 1,
            after_return: false,
            records: 0,
        };
        while input.end < 2 && input.fill()? {}
        if let Some(unit) = utf16::byte_order(input.buffered()) {
            let read = Cursor::new(input.buffered().to_vec());
            input.source = Box::new(Utf16::new(read.chain(input.source), unit));
            (input.end, input.ended) = (0, false);
        }
        if input.peek_line()?.starts_with(BYTE_ORDER_MARK) {
            input.start += BYTE_ORDER_MARK.len();
        }
        Ok(input)
    }

    pub(crate) fn line(&self) -> u64 {
        self.line
    }

    /// How many records the file has yielded.
    pub(crate) fn records(&self) -> u64 {
        self.records
    }

    pub(super) fn emit(
        &mut self,
        layout: Format,
        columns: Option<&Arc<Columns>>,
        record: Record,
    ) -> Result<(), Stop> {
        self.records += 1;
        self.sink.record(layout, columns, record)
    }

    pub(super) fn reject(&mut self, layout: Format, line: u64, cause: Cause) -> Result<(), Stop> {
        self.emit(layout, None, Record::new(line, Err(cause)))
    }

    /// Reports why the rest of the file cannot be read.
    pub(super) fn give_up(&mut self, layout: Format, line: u64, cause: &str) -> Stop {
        let cause = format!("{cause}; the rest of the file is not read");
        self.reject(layout, line, cause).err().unwrap_or(Stop::Done)
    }

    /// Whether another line can be had without waiting.
    pub(super) fn has_line_at_hand(&self) -> bool {
        let ahead = self.buffered().get(usize::from(self.after_return)..).unwrap_or_default();
        memchr::memchr2(b'\n', b'\r', ahead).is_some()
    }

    fn buffered(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// Reads once more. Returns false at the end of the file.
    fn fill(&mut self) -> Result<bool, Stop> {
        if self.ended {
            return Ok(false);
        }
        self.sink.pause()?;
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        if self.end == self.buffer.len() {
            self.buffer.resize(2 * self.end, 0);
        }
        let count = loop {
            match self.source.read(&mut self.buffer[self.end..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result.map_err(Stop::Failed)?,
            }
        };
        self.end += count;
        self.ended = count == 0;
        Ok(count > 0)
    }

    /// The next byte, with every kind of line end as one line feed.
    #[inline]
    pub(super) fn peek(&mut self) -> Result<Option<u8>, Stop> {
        loop {
            let Some(&byte) = self.buffered().first() else {
                if self.fill()? { continue } else { return Ok(None) }
            };
            if std::mem::take(&mut self.after_return) && byte == b'\n' {
                self.start += 1;
            } else {
                return Ok(Some(if byte == b'\r' { b'\n' } else { byte }));
            }
        }
    }

    /// Moves past the byte that `peek` returned.
    #[inline]
    pub(super) fn advance(&mut self) {
        let byte = self.buffer[self.start];
        self.start += 1;
        self.after_return = byte == b'\r';
        self.line += u64::from(matches!(byte, b'\r' | b'\n'));
    }

    /// The rest of the line, or over [`LONGEST`] bytes of it.
    pub(super) fn peek_line(&mut self) -> Result<&[u8], Stop> {
        self.peek()?;
        let mut searched = 0;
        let length = loop {
            if let Some(found) = memchr::memchr2(b'\n', b'\r', &self.buffered()[searched..]) {
                break searched + found;
            }
            searched = self.end - self.start;
            if searched > LONGEST || !self.fill()? {
                break searched;
            }
        };
        Ok(&self.buffered()[..length])
    }

    /// Moves past the first `count` bytes that `peek_line` returned.
    pub(super) fn consume(&mut self, count: usize) {
        self.start += count;
    }

    pub(super) fn read_line(&mut self, line: &mut Vec<u8>) -> Result<RawLine, Stop> {
        line.clear();
        if self.peek()?.is_none() {
            return Ok(RawLine::End);
        }
        line.extend_from_slice(self.peek_line()?);
        self.consume(line.len());
        if line.len() > LONGEST {
            return Ok(RawLine::TooLong);
        }
        if self.start < self.end {
            self.advance();
        }
        Ok(RawLine::Whole)
    }

    /// Drops the rest of the line.
    pub(super) fn skip_line(&mut self) -> Result<(), Stop> {
        let mut dropped = Vec::new();
        for _ in 0..LONGEST_SKIPPED / LONGEST {
            if !matches!(self.read_line(&mut dropped)?, RawLine::TooLong) {
                return Ok(());
            }
        }
        Err(self.give_up(Format::Line, self.line, "the line does not end"))
    }

    /// The next run of bytes between white space, as soon as it is complete, cut at [`LONGEST`].
    pub(crate) fn read_word(&mut self) -> Result<Option<String>, Stop> {
        let mut word = Vec::new();
        while let Some(byte) = self.peek()?.filter(|_| word.len() < LONGEST) {
            if !matches!(byte, b'\t'..=b'\r' | b' ') {
                word.push(byte);
            } else if !word.is_empty() {
                break;
            }
            self.advance();
        }
        Ok((!word.is_empty()).then(|| super::record::decode(&word).into_owned()))
    }

    /// The fast path: emits boards for as long as the buffer has lines of 81 digits and dots.
    pub(super) fn emit_packed_lines(&mut self) -> Result<(), Stop> {
        while let Some((text, rest)) = self.buffered().split_first_chunk() {
            let length = match rest {
                [b'\n', ..] => 82,
                [b'\r', b'\n', ..] => 83,
                _ => break,
            };
            let Some(grid) = Grid::from_packed(text) else { break };
            self.start += length;
            self.line += 1;
            self.emit(Format::Line, None, Record::new(self.line - 1, Ok(Puzzle::Givens(grid))))?;
        }
        Ok(())
    }
}
