//! OpenSudoku's XML: a board in the `data` attribute of each `game`.

use std::io::{self, BufRead, Read};

use quick_xml::events::{BytesStart, Event};

use super::input::{DEEPEST, Input, LONGEST, Stop};
use super::packed;
use super::record::{Cause, Format, Puzzle, Record, decode};
use crate::quote::escaped;

pub(super) fn starts_document(line: &[u8]) -> bool {
    let line = line.trim_ascii_start();
    ["<?xml", "<!", "<opensudoku", "<folder", "<game"].iter().any(|start| {
        line.get(..start.len()).is_some_and(|text| text.eq_ignore_ascii_case(start.as_bytes()))
    })
}

/// Reads to the end of the file.
pub(super) fn read(input: &mut Input<'_>) -> Result<(), Stop> {
    let mut parser =
        quick_xml::Reader::from_reader(Bytes { input, next: [0], held: 0, stop: None });
    parser.config_mut().allow_dangling_amp = true;
    let (mut buffer, mut depth) = (Vec::new(), 0);
    loop {
        buffer.clear();
        let line = parser.get_ref().input.line();
        let event = parser.read_event_into(&mut buffer);
        let Bytes { input, held, stop, .. } = parser.get_mut();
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
                    input.emit(Format::Line, None, Record::new(line, board(tag)))?;
                }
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
        self.next = [if byte.is_ascii() { byte } else { b'?' }];
        Ok(&self.next)
    }

    fn consume(&mut self, count: usize) {
        if count > 0 {
            self.input.advance();
            self.held += 1;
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
