//! From a file's bytes to text, and back.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Cursor, Read};

use flate2::bufread::GzDecoder;

use crate::quote::{STRAY_BYTES, stray_byte};

/// One member after another. Like gzip itself, it passes over the zeros that pad a tape's last block.
struct Gzip<R>(Option<GzDecoder<R>>);

impl<R: BufRead> Read for Gzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let count = member.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            match member.get_mut().fill_buf()?.first() {
                None => self.0 = None,
                Some(0) => member.get_mut().consume(1),
                Some(_) => self.0 = self.0.take().map(|done| GzDecoder::new(done.into_inner())),
            }
        }
        Ok(0)
    }
}

/// Undoes gzip, and follows a byte-order mark. In a browser, the second is left to JavaScript, since
/// the decoder would bring the tables of every code page with it.
pub(super) fn unpacked<'a>(mut file: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    let mut start = Vec::new();
    file.by_ref().take(3).read_to_end(&mut start)?;
    // A terminal is not asked again once it has ended.
    let rest = file.take(if start.len() < 3 { 0 } else { u64::MAX });
    let mut all: Box<dyn Read> = Box::new(Cursor::new(start.clone()).chain(rest));
    if start.starts_with(&[0x1f, 0x8b]) {
        all = Box::new(Gzip(Some(GzDecoder::new(BufReader::new(all)))));
    }
    #[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
    let all = Box::new(
        encoding_rs_io::DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(all),
    );
    Ok(all)
}

/// As UTF-8. No meaning is guessed for any other byte: it is kept for [`original_bytes`].
pub(super) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let kept = |&byte: &u8| char::from_u32(STRAY_BYTES + u32::from(byte));
    let chunks = bytes.utf8_chunks();
    let all = chunks.flat_map(|own| own.valid().chars().chain(own.invalid().iter().flat_map(kept)));
    str::from_utf8(bytes).map_or_else(|_| all.collect(), Cow::from)
}

/// The bytes that a record's field, note or column name had in its file.
///
/// In their text, a byte that is not UTF-8 is the private character U+10FF00 plus its value.
pub fn original_bytes(text: &str) -> Cow<'_, [u8]> {
    if is_utf8(text) {
        return text.as_bytes().into();
    }
    let mut bytes = Vec::new();
    for character in text.chars() {
        match stray_byte(character) {
            Some(byte) => bytes.push(byte),
            None => bytes.extend(character.encode_utf8(&mut [0; 4]).bytes()),
        }
    }
    bytes.into()
}

/// Whether all of it was UTF-8 in its file.
pub(super) fn is_utf8(text: &str) -> bool {
    text.is_ascii() || !text.contains(|character| stray_byte(character).is_some())
}

/// Maps what editors and web pages make of digits, spaces, dashes and box lines back to ASCII.
pub(super) fn plain(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| byte.is_ascii() && byte != 0x1a) {
        return Cow::Borrowed(text);
    }
    text.chars().filter_map(simplified).collect()
}

/// The place in a text that has this offset in its [`plain`] form.
pub(super) fn place_of(text: &str, offset: usize) -> usize {
    let mut length = 0;
    let past = text.find(|character| {
        length += simplified(character).map_or(0, char::len_utf8);
        length > offset
    });
    past.unwrap_or(text.len())
}

fn simplified(character: char) -> Option<char> {
    match character {
        '\u{feff}' | '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{1a}' => None,
        '０'..='９' => char::from_digit(u32::from(character) - u32::from('０'), 10),
        '·' => Some('.'),
        '“' | '”' | '‘' | '’' => Some('"'),
        '\u{2010}'..='\u{2015}' | '−' | '－' | '﹣' | '⸺' | '⸻' => Some('-'),
        '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' | '¦' => Some('|'),
        '\u{2500}'..='\u{257f}' | '‾' | '¯' => Some('='),
        // The same marks as bytes, on which the code pages of Windows agree.
        '\u{10ffb7}' => Some('.'),
        '\u{10ff91}'..='\u{10ff94}' => Some('"'),
        '\u{10ff96}' | '\u{10ff97}' => Some('-'),
        '\u{10ffa6}' => Some('|'),
        '\u{10ffa0}' => Some(' '),
        _ if character.is_whitespace() && !character.is_ascii() => Some(' '),
        _ => Some(character),
    }
}
