//! Links that hold a whole puzzle: its JSON, packed by lz-string, or ISS's text.

use percent_encoding::percent_decode_str;

use super::Error;
use super::error::refuse;

/// In UTF-16 units. Published puzzles have under 50,000, even with their drawings.
pub(super) const LONGEST: usize = 1 << 20;

const BASE64: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// Whose form a link holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Site {
    Fpuzzles,
    Maker,
    Iss,
}

/// Where they are, or have been. SudokuPad takes the form of f-puzzles.
const SITES: [(&str, Site); 6] = [
    ("sudokupad.", Site::Fpuzzles),
    ("f-puzzles.com", Site::Fpuzzles),
    ("crackingthecryptic.com", Site::Fpuzzles),
    ("puzzleid=", Site::Fpuzzles),
    ("sudokumaker.app", Site::Maker),
    ("Interactive-Sudoku-Solver", Site::Iss),
];

pub(super) fn pack(json: &str) -> String {
    format!("https://sudokupad.app/fpuzzles{}", lz_str::compress_to_base64(json))
}

/// Where the name of such a site stands in a text.
pub(super) fn find(text: &str) -> Option<(usize, Site)> {
    let found = SITES.iter().filter_map(|&(name, site)| Some((text.find(name)?, site)));
    // Only f-puzzles' form has short links. Any other without a puzzle is a mere mention.
    let is_link = |&(at, site): &_| site == Site::Fpuzzles || payload(&text[at..], site).is_some();
    found.filter(is_link).min_by_key(|&(start, _)| start)
}

/// What follows the mark, in a link from its site's name on.
pub(super) fn payload(link: &str, site: Site) -> Option<&str> {
    let marks: &[&str] = match site {
        // The longer of two that start alike comes first.
        Site::Fpuzzles => &["load=", "/fpuzzles", "/fpuz", "=fpuzzles", "=fpuz"],
        Site::Maker => &["?puzzle=", "&puzzle="],
        Site::Iss => &["?q=", "&q="],
    };
    // Base64 can spell a mark too, so the first counts.
    let found = marks.iter().filter_map(|mark| Some((link.find(mark)?, mark.len())));
    found.min_by_key(|&(start, _)| start).map(|(start, length)| &link[start + length..])
}

/// The text in a link, from its site's name on.
pub(super) fn unpack(link: &str, site: Site) -> Result<String, Error> {
    let drawn = ["scl", "ctc"].into_iter().find(|kind| link.contains(&format!("{kind}N4")));
    let payload = match (payload(link, site), drawn) {
        (Some(query), _) if site == Site::Iss => return Ok(unescaped(query)),
        (Some(payload), _) => payload,
        (None, Some(kind)) => refuse!(
            "this is a link in SudokuPad's `{kind}` format, which holds drawings and no rules: ask for the f-puzzles link"
        ),
        (None, None) => refuse!(
            "this is a short link, whose puzzle is on the site's server: give the long link, with `fpuzzles` or `?load=` in it"
        ),
    };
    let bytes = percent_decode_str(payload).map(|byte| match byte {
        // Mail and forms turn a plus into a space.
        b' ' => b'+',
        b'-' if site == Site::Maker => b'/',
        _ => byte,
    });
    let packed: String = bytes.take_while(|byte| BASE64.contains(byte)).map(char::from).collect();
    let json = match unpacked_length(&packed) {
        Some(..=LONGEST) => lz_str::decompress_from_base64(&packed),
        Some(_) => refuse!("a link may unpack to {LONGEST} characters, and this has more"),
        None => None,
    };
    let Some(json) = json else {
        refuse!(
            "the link is cut off or damaged, within the {} characters of its puzzle",
            packed.len()
        )
    };
    Ok(String::from_utf16_lossy(&json))
}

/// The value that starts a query. Words may follow it, but none that could be a part of it.
fn unescaped(query: &str) -> String {
    let words =
        query.split_once(char::is_whitespace).filter(|(_, rest)| !rest.contains(['~', '.']));
    let value = words.map_or(query, |own| own.0).split(['&', '#']).next().unwrap_or_default();
    percent_decode_str(&value.replace('+', " ")).decode_utf8_lossy().into_owned()
}

/// Follows the codes and counts, since the crate has no limit, and n codes can stand for n²/2 units.
/// It stops once past the limit. None if the codes have no proper end.
fn unpacked_length(packed: &str) -> Option<usize> {
    let values = packed.bytes().filter_map(|byte| BASE64.iter().position(|&known| known == byte));
    let mut bits = values.flat_map(|value| (0..6).rev().map(move |bit| value >> bit & 1));
    let mut read =
        |count: u32| (0..count).try_fold(0, |code, bit| Some(code | bits.next()? << bit));
    // The first three codes are: a byte follows, a unit follows, and the end.
    let (mut lengths, mut last, mut total) = (vec![0; 3], None, 0);
    while total <= LONGEST {
        let length = match read(lengths.len().ilog2() + 1)? {
            2 => break,
            wide @ (0 | 1) => {
                read(8 << wide)?;
                lengths.push(1);
                1
            }
            code if code == lengths.len() => last? + 1,
            code => *lengths.get(code)?,
        };
        lengths.extend(last.replace(length).map(|last| last + 1));
        total += length;
    }
    Some(total)
}
