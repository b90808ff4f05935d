//! The tokens of JSON, and of the lists and dictionaries that Python prints like it.

use serde_json::Value;

use super::cells::{Size, Word};
use super::packed;
use super::source::{LONGEST, Source};
use crate::format::encoding::decode;
use crate::format::record::Cause;
use crate::quote::quoted;

pub(super) enum Token {
    /// One of `[ ] { } , :`. Round brackets count as square ones.
    Mark(u8),
    Scalar(Value),
}

/// Each byte of a no-break space is one, and of a byte-order mark, which files keep when they are joined.
fn is_space(byte: u8) -> bool {
    byte.is_ascii_whitespace() || matches!(byte, 0xc2 | 0xa0 | 0xef | 0xbb | 0xbf)
}

/// Moves past white space and comments. Returns the next byte, and whether it starts a line.
pub(super) fn skip_space(source: &mut Source<'_>) -> Option<(u8, bool)> {
    let mut starts_line = false;
    let is_remark = |rest: &[u8]| packed::locate(Size::CLASSIC, &decode(rest)).is_empty();
    loop {
        match source.byte()? {
            b'#' | b'/' if source.peek(0).is_some_and(is_remark) => {
                starts_line = source.skip_line()
            }
            byte if is_space(byte) => {
                starts_line = byte == b'\n';
                source.advance(1);
            }
            byte => return Some((byte, starts_line)),
        }
    }
}

/// The token that starts with `first`, the next byte.
pub(super) fn read(source: &mut Source<'_>, first: u8) -> Result<Token, Cause> {
    let is_mark = |byte: u8| b"[]{}(),:".contains(&byte);
    if is_mark(first) {
        source.advance(1);
        return Ok(Token::Mark(
            b"()".iter().position(|&b| b == first).map_or(first, |at| b"[]"[at]),
        ));
    }
    let (is_string, mut quotes, mut is_escaped) = (matches!(first, b'"' | b'\''), 0, false);
    let text = source.take_while(|byte| {
        let goes_on =
            if is_string { quotes < 2 && byte != b'\n' } else { !is_mark(byte) && !is_space(byte) };
        quotes += usize::from(byte == first && !is_escaped);
        is_escaped = byte == b'\\' && !is_escaped;
        goes_on
    });
    let word = decode(&text);
    let value = match serde_json::from_str(&word) {
        _ if text.len() > LONGEST => return Err("a string is longer than 1 MiB".to_owned()),
        Ok(value) => value,
        Err(_) if first == b'\'' && word.len() > 1 && word.ends_with('\'') => {
            word[1..word.len() - 1].replace("\\n", "\n").into()
        }
        Err(_) if Size::CLASSIC.word(&word) == Some(Word::Blank(' ')) => Value::Null,
        Err(_) if matches!(&*word, "True" | "False") => Value::Bool(word == "True"),
        Err(_) if Size::LARGEST.is_single(&word) || word.ends_with("Infinity") => word.into(),
        Err(_) if is_string => Err(format!("the string {} is cut off or damaged", quoted(&word)))?,
        Err(_) => return Err(format!("expected a value, found {}", quoted(&word))),
    };
    Ok(Token::Scalar(value))
}
