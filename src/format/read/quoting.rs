//! Takes off what mails and forums put around text.

use std::borrow::Cow;

use crate::format::encoding::{decode, plain};

/// Those of BBCode. Other words in brackets are cells, or the titles of a saved game.
const TAGS: [&str; 11] =
    ["code", "quote", "spoiler", "pre", "tt", "font", "size", "color", "b", "i", "u"];

/// A line as it is classified.
pub(super) fn text_of(bytes: &[u8]) -> String {
    plain(&unquoted(&decode(bytes))).into_owned()
}

/// Without the `>` before it, and without tags such as `[code]`, `[/b]` and `[quote="Ann"]`.
pub(super) fn unquoted(mut line: &str) -> Cow<'_, str> {
    // A killer is one word of such signs.
    let is_quoted = |rest: &&str| rest.trim_end().contains(' ') || !rest.contains(['<', '^']);
    while let Some(rest) = line.trim_start().strip_prefix('>').filter(is_quoted) {
        line = rest.strip_prefix([' ', '\u{a0}']).unwrap_or(rest);
    }
    let Some((before, rest)) = line.split_once('[') else { return line.into() };
    let is_tag = |inside: &str| {
        let name = inside.trim_start_matches('/').split(['=', ' ']).next().unwrap_or_default();
        TAGS.iter().any(|tag| tag.eq_ignore_ascii_case(name))
    };
    let parts = rest.split('[').flat_map(|part| match part.split_once(']') {
        Some((inside, after)) if is_tag(inside) => ["", after],
        _ => ["[", part],
    });
    [before].into_iter().chain(parts).collect()
}
