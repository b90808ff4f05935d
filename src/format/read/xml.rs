//! OpenSudoku's XML: a board in the `data` attribute of each `game`. It is read tag by tag, so that
//! a damaged one takes no other with it.

use quick_xml::escape::unescape;
use quick_xml::events::attributes::Attributes;

use super::ledger::Ledger;
use super::source::LONGEST;
use super::{Rule, games};
use crate::board::Game;
use crate::format::encoding::{decode, plain};
use crate::format::record::{Cause, Format};
use crate::quote::quoted;

pub(super) fn starts_document(line: &str) -> bool {
    let line = String::from_iter(line.trim_start().chars().take(16)).to_lowercase();
    ["<?xml", "<!", "<opensudoku", "<folder", "<game"].iter().any(|start| line.starts_with(start))
}

/// Accounts for a tag, or the text up to one. `depth` counts the open tags. Returns false at the end.
pub(super) fn step(ledger: &mut Ledger<'_>, depth: &mut usize) -> bool {
    let (first, is_tag) = (ledger.source.line, ledger.source.byte() == Some(b'<'));
    let (mut seen, mut quote, mut is_closed) = (Vec::new(), None, false);
    let bytes = ledger.source.take_while(|byte| {
        let ends: [(&[u8], &[u8]); 2] = [(b"<!--", b"-->"), (b"<![", b"]]>")];
        let end = ends.iter().find(|(start, _)| seen.starts_with(start)).map_or(&b">"[..], |e| e.1);
        let goes_on = byte != b'<' || seen.is_empty() || end.len() > 1;
        let opens = quote.is_none() && end.len() == 1 && b"\"'".contains(&byte);
        quote = if opens { Some(byte) } else { quote.filter(|&open| open != byte) };
        seen.push(byte);
        is_closed = is_tag && quote.is_none() && seen.ends_with(end);
        goes_on && !is_closed
    });
    is_closed.then(|| ledger.source.advance(1));
    let text = plain(&decode(&bytes)).into_owned();
    let lines = [first, first + text.trim_end().matches('\n').count() as u64];
    let (name, attributes) =
        text.split_once(char::is_whitespace).unwrap_or((text.trim_end_matches('/'), ""));
    let is_foreign = *depth == 0 && !starts_document(&text) && !text.starts_with("</");
    let is_game =
        name.rsplit(['<', ':']).next().is_some_and(|name| name.eq_ignore_ascii_case("game"));
    let has_data = name.starts_with("<!") || attributes.contains('=') && !name.starts_with("<?");
    if bytes.len() > LONGEST {
        ledger.give_up(Format::Line, "an XML tag or text is longer than 1 MiB");
    } else if bytes.is_empty() && *depth > 0 {
        ledger.reject([first; 2], Format::Line, "the XML is cut off");
    } else if is_tag && is_foreign && !name.contains(':') {
        let tag = quoted(&format!("{name}>"));
        let cause =
            format!("the only XML that is read is OpenSudoku's, and this starts with {tag}");
        ledger.give_up(Format::Line, &cause);
        return false;
    } else if is_tag && is_game && is_closed {
        ledger.enter(lines, games::record(Format::Line, game(attributes.trim_end_matches('/'))));
    } else if is_tag && is_game {
        ledger.reject(lines, Format::Line, "this game's tag is cut off");
    } else if !is_tag && text.contains("game data=") {
        ledger.reject([lines[1]; 2], Format::Line, "this game's tag has lost its `<`");
    } else if !text.trim().is_empty() && (!is_tag || has_data) {
        ledger.ignore(lines, Rule::Wrapper, &text);
    }
    if is_closed && !text.ends_with('/') && !text.starts_with("<!") && !text.starts_with("<?") {
        *depth = if text.starts_with("</") { depth.saturating_sub(1) } else { *depth + 1 };
    }
    ledger.markup(lines[1].min(ledger.source.line) - u64::from(bytes.is_empty()));
    !bytes.is_empty()
}

fn game(attributes: &str) -> Result<Game, Cause> {
    let invalid = |error: &dyn std::fmt::Display| format!("invalid XML in this game: {error}");
    for attribute in Attributes::new(attributes, 0) {
        let attribute = attribute.map_err(|error| invalid(&error))?;
        if ["data", "cells_data"].contains(&&*attribute.key.as_ref().to_lowercase()) {
            let data = unescape(&attribute.value).map_err(|error| invalid(&error))?;
            return games::open_sudoku(&data);
        }
    }
    Err("this game has no `data` attribute".to_owned())
}
