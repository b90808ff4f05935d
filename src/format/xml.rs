//! OpenSudoku's XML: a board in the `data` attribute of each `game`.

use std::io::{self, BufRead, Read};

use quick_xml::events::{BytesStart, Event};

use super::input::{DEEPEST, Input, LONGEST, Stop};
use super::packed;
use super::record::{Cause, Format, Puzzle, Record, decode, unbroken_space};
use crate::quote::escaped;

pub(super) fn starts_document(line: &[u8]) -> bool {
    let line = line.trim_ascii_start();
    ["<?xml", "<!", "<opensudoku", "<folder", "<game"].iter().any(|start| {
        line.get(..start.len()).is_some_and(|text| text.eq_ignore_ascii_case(start.as_bytes()))
    })
}

/// Reads to the end of the file.
pub(super) fn read(input: &mut Input<'_>) -> Result<(), Stop> {
    let mut parser = quick_xml::Reader::from_reader(Bytes {
        input,
        next: [0],
        held: 0,
        tag: Tag::default(),
        stop: None,
    });
    parser.config_mut().allow_dangling_amp = true;
    let (mut buffer, mut depth) = (Vec::new(), 0);
    loop {
        buffer.clear();
        let line = parser.get_ref().input.line();
        let event = parser.read_event_into(&mut buffer);
        let Bytes { input, held, tag: state, stop, .. } = parser.get_mut();
        if std::mem::take(held) > LONGEST {
            return Err(input.give_up(
                Format::Line,
                line,
                "an XML tag or text is longer than 1 MiB",
            ));
        }
        if let Some(stop) = stop.take() {
            return Err(stop);
        }
        match &event {
            Ok(Event::Start(_) | Event::Empty(_)) if depth == DEEPEST => {
                return Err(input.give_up(
                    Format::Line,
                    line,
                    &format!("XML is nested deeper than {DEEPEST} levels"),
                ));
            }
            Ok(Event::Start(tag) | Event::Empty(tag)) => {
                depth += usize::from(matches!(event, Ok(Event::Start(_))));
                if tag.local_name().as_ref().eq_ignore_ascii_case("game") {
                    let was_cut = std::mem::take(&mut state.was_cut);
                    let puzzle = if was_cut {
                        Err("this game's tag is cut off".to_owned())
                    } else {
                        board(tag)
                    };
                    input.emit(Format::Line, None, Record::new(line, puzzle))?;
                }
            }
            Ok(Event::Text(text)) if text.contains("game data=") => {
                let line = line
                    + text.split("game data=").next().map_or(0, |s| s.matches('\n').count()) as u64;
                input.reject(Format::Line, line, "this game's tag has lost its `<`".to_owned())?;
            }
            Ok(Event::End(_)) => depth -= 1,
            Ok(Event::Eof) if depth == 0 => return Ok(()),
            Ok(Event::Eof) => {
                return input.reject(Format::Line, line, "the XML is cut off".to_owned());
            }
            Ok(_) => {}
            Err(error) => {
                let reason: String = error.to_string().chars().take(120).collect();
                return Err(input.give_up(
                    Format::Line,
                    line,
                    &format!("invalid XML: {}", escaped(&reason)),
                ));
            }
        }
    }
}

fn board(game: &BytesStart<'_>) -> Result<Puzzle, Cause> {
    let attributes: Result<Vec<_>, _> = game.attributes().collect();
    let attributes = attributes.map_err(|error| format!("invalid XML in this game: {error}"))?;
    let data = attributes.iter().find(|a| a.key.as_ref().eq_ignore_ascii_case("data"));
    packed::parse(&decode(data.ok_or("this game has no `data` attribute")?.value.as_bytes()))
}

/// Feeds the parser a byte at a time, so that the input's line is always the parser's. Boards
/// are ASCII, so other bytes are masked, and the declared encoding does not matter.
struct Bytes<'a, 'b> {
    input: &'a mut Input<'b>,
    next: [u8; 1],
    /// Bytes since the last event.
    held: usize,
    tag: Tag,
    stop: Option<Stop>,
}

impl BufRead for Bytes<'_, '_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.held > LONGEST {
            return Ok(&[]);
        }
        let byte = self.input.peek().unwrap_or_else(|stop| {
            self.stop = Some(stop);
            None
        });
        let Some(byte) = byte else { return Ok(&[]) };
        let byte = unbroken_space(byte);
        self.next = [self.tag.mending(byte).unwrap_or(if byte.is_ascii() { byte } else { b'?' })];
        Ok(&self.next)
    }

    fn consume(&mut self, count: usize) {
        if count == 0 {
            return;
        }
        // The byte is at hand, since `fill_buf` has peeked at it.
        if self.input.peek().ok().flatten().and_then(|byte| self.tag.mending(byte)).is_some() {
            self.tag.was_cut = true;
        } else {
            self.input.advance();
        }
        self.tag.follow(self.next[0]);
        self.held += 1;
    }
}

/// Follows `game` tags, to close one that was cut off before it swallows the next.
#[derive(Default)]
struct Tag {
    recent: [u8; 6],
    is_open: bool,
    quote: Option<u8>,
    was_cut: bool,
}

impl Tag {
    /// What to insert before this byte.
    fn mending(&self, byte: u8) -> Option<u8> {
        let closing = if self.recent[5] == b'/' { b'>' } else { b'/' };
        (self.is_open && byte == b'<').then(|| self.quote.unwrap_or(closing))
    }

    fn follow(&mut self, byte: u8) {
        self.recent.rotate_left(1);
        self.recent[5] = byte;
        match (self.quote, byte) {
            _ if !self.is_open => self.is_open = &self.recent == b"<game ",
            (None, b'"' | b'\'') => self.quote = Some(byte),
            (None, b'>') => self.is_open = false,
            (Some(quote), _) if quote == byte => self.quote = None,
            _ => {}
        }
    }
}

impl Read for Bytes<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}
