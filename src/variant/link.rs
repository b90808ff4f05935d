//! Links that hold a whole puzzle: its JSON, packed by lz-string, or ISS's text.

use percent_encoding::percent_decode_str;

use super::Error;
use super::error::refuse;

/// In UTF-16 units. Published puzzles have under 50,000, even with their drawings.
pub(super) const LONGEST: usize = 1 << 20;

const BASE64: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// How a packed JSON object starts.
const PACKED: &str = "N4Ig";
/// Two slashes come together once in 4,096 characters, and few links have ten times as many.
const MOST_LOST_SLASHES: usize = 16;

/// Whose form a link holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Site {
    Fpuzzles,
    Maker,
    Iss,
}

/// Where they are, or have been. SudokuPad takes the form of f-puzzles, and so do many other hosts.
const SITES: [(&str, Site); 10] = [
    ("sudokupad.", Site::Fpuzzles),
    ("f-puzzles.com", Site::Fpuzzles),
    ("crackingthecryptic.com", Site::Fpuzzles),
    ("puzzleid=", Site::Fpuzzles),
    ("fpuzzlesN4", Site::Fpuzzles),
    ("fpuzN4", Site::Fpuzzles),
    ("load=N4", Site::Fpuzzles),
    ("sclN4Ig", Site::Fpuzzles),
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
    let bare = text
        .trim_start()
        .starts_with(PACKED)
        .then(|| (text.len() - text.trim_start().len(), Site::Fpuzzles));
    found.filter(is_link).chain(bare).min_by_key(|&(start, _)| start)
}

/// What follows the mark, in a link from its site's name on.
pub(super) fn payload(link: &str, site: Site) -> Option<&str> {
    let marks: &[&str] = match site {
        Site::Fpuzzles if link.starts_with(PACKED) => return Some(link),
        // The longer of two that start alike comes first.
        Site::Fpuzzles if link.starts_with("fpuz") => &["fpuzzles", "fpuz"],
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
        b'-' if site == Site::Maker || link.starts_with(PACKED) => b'/',
        _ => byte,
    });
    let packed: String = bytes.take_while(|byte| BASE64.contains(byte)).map(char::from).collect();
    let mended = with_lost_slashes(packed.clone());
    let json = match unpacked_length(&mended) {
        Ok(..=LONGEST) => lz_str::decompress_from_base64(&mended),
        Ok(_) => refuse!("a link may unpack to {LONGEST} characters, and this has more"),
        Err(_) => None,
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

/// Servers make one slash of two. The codes fail soon after such a place, so one of the last slashes
/// before that is doubled: the one with which they get furthest.
fn with_lost_slashes(mut packed: String) -> String {
    let reach = |packed: &str| unpacked_length(packed).err().unwrap_or(usize::MAX);
    for _ in 0..MOST_LOST_SLASHES {
        let end = reach(&packed);
        let slashes =
            packed.get(..end).into_iter().flat_map(|good| good.rmatch_indices('/').take(8));
        let doubled = slashes.map(|(at, _)| [&packed[..=at], &packed[at..]].concat());
        match doubled.max_by_key(|own| reach(own)).filter(|own| reach(own) > end + 1) {
            Some(better) => packed = better,
            None => break,
        }
    }
    packed
}

/// Follows the codes and counts, since the crate has no limit, and n codes can stand for n²/2 units.
/// It stops once past the limit. If the codes have no proper end, the error says how many characters they took.
fn unpacked_length(packed: &str) -> Result<usize, usize> {
    let values = packed.bytes().filter_map(|byte| BASE64.iter().position(|&known| known == byte));
    let mut bits = values.flat_map(|value| (0..6).rev().map(move |bit| value >> bit & 1));
    let length =
        count_units(|count| (0..count).try_fold(0, |code, bit| Some(code | bits.next()? << bit)));
    length.ok_or_else(|| packed.len() - bits.count() / 6)
}

/// `read` gives a code of so many bits.
fn count_units(mut read: impl FnMut(u32) -> Option<usize>) -> Option<usize> {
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
