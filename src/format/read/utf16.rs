//! Reads UTF-16 as UTF-8.

use std::collections::VecDeque;
use std::io::{self, Read};

pub(super) struct Utf16<R> {
    source: R,
    unit: fn([u8; 2]) -> u16,
    /// Bytes that do not make a whole character yet.
    undecoded: Vec<u8>,
    decoded: VecDeque<u8>,
}

/// How to read a code unit, if a text that starts with these bytes is UTF-16: it has a byte-order
/// mark, or an ASCII character beside a zero.
pub(super) fn byte_order(start: &[u8]) -> Option<fn([u8; 2]) -> u16> {
    match start {
        [0xff, 0xfe, ..] | [b'\t'..=b'~', 0, ..] => Some(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, b'\t'..=b'~', ..] => Some(u16::from_be_bytes),
        _ => None,
    }
}

impl<R: Read> Utf16<R> {
    pub(super) fn new(source: R, unit: fn([u8; 2]) -> u16) -> Self {
        Self { source, unit, undecoded: Vec::new(), decoded: VecDeque::new() }
    }

    fn decode(&mut self) {
        let mut units: Vec<u16> =
            self.undecoded.as_chunks().0.iter().copied().map(self.unit).collect();
        units.pop_if(|last| (0xd800..0xdc00).contains(last));
        self.undecoded.drain(..2 * units.len());
        self.decoded.extend(String::from_utf16_lossy(&units).as_bytes());
    }
}

impl<R: Read> Read for Utf16<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.decoded.is_empty() {
            let count = self.source.read(buffer)?;
            if count == 0 {
                if !std::mem::take(&mut self.undecoded).is_empty() {
                    self.decoded.extend("\u{fffd}".as_bytes());
                }
                break;
            }
            self.undecoded.extend_from_slice(&buffer[..count]);
            self.decode();
        }
        self.decoded.read(buffer)
    }
}
