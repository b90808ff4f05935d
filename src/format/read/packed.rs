//! A whole board in one run of characters: where it is in a line, and what can be wrong with it.

use std::ops::Range;

use super::cells::{Cells, OTHER_SIDES, is_cell};
use super::source::line_lengths;
use crate::board::{Candidates, Grid};
use crate::format::encoding::plain;
use crate::format::record::Reading;
use crate::quote::quoted;
use crate::variant::Classic;

/// Longer than a SHA-256 in hexadecimal, which can be nearly all digits.
pub(super) const SURELY_A_BOARD: usize = 65;
/// Longer than a band.
const PERHAPS_A_BOARD: usize = 28;

/// Whether this is a number such as `4.3E+78`, with more digits than a band.
fn is_scientific(text: &str) -> bool {
    text.split_once(['E', 'e']).is_some_and(|(mantissa, exponent)| {
        let power = exponent.strip_prefix('+').and_then(|digits| digits.parse().ok());
        mantissa.replace(',', ".").parse::<f64>().is_ok()
            && power.is_some_and(|power: usize| (PERHAPS_A_BOARD..81).contains(&power))
    })
}

/// Damage leaves three quarters of a board's characters as they were.
fn is_mostly_cells(text: &str) -> bool {
    text.matches(|character| is_cell(character) || character == '+').count() * 4 >= text.len() * 3
}

/// Whether a word can only be meant as a board: whole, damaged or larger.
pub(super) fn is_surely_board(word: &str) -> bool {
    let is_larger = OTHER_SIDES.iter().any(|&side| side > 10 && side * side == word.len());
    let are_cells = || word.chars().all(|c| is_cell(c) || c.is_ascii_uppercase());
    (word.len() >= SURELY_A_BOARD && is_mostly_cells(word))
        || (is_larger && word.contains(['.', '0']) && are_cells())
        || is_scientific(word)
}

/// The words of a line that are meant as boards. Others are a hash, a rating, a link or a comment.
pub(super) fn locate(line: &str) -> Vec<Range<usize>> {
    if line.len() < PERHAPS_A_BOARD && !line.contains('+') {
        return Vec::new();
    }
    let is_link = line.contains("://") || line.contains("www.");
    let parts = |c: char| " \t,;:|#\"'`[](){}<>=".contains(c) || (is_link && "/?&".contains(c));
    let mut offset = 0;
    let spans = line.split(parts).map(|word| {
        offset += word.len() + 1;
        // It may end a sentence, or in a link go on with a file's type.
        let is_stop = || word.find('.') == Some(81) && word.len() == 82 && line.contains(' ');
        let is_end = |rest: &&str| if is_link { rest.len() <= ".html".len() } else { is_stop() };
        let end = word.get(81..).filter(|rest| rest.starts_with('.')).filter(is_end);
        offset - 1 - word.len()..offset - 1 - end.map_or(0, str::len)
    });
    let is_fragment = |word: &str| word.len() >= PERHAPS_A_BOARD && word.chars().all(is_cell);
    let (sure, rest): (Vec<_>, Vec<_>) =
        spans.partition(|span| is_surely_board(&line[span.clone()]));
    let fragment = rest.into_iter().find(|span| is_fragment(&line[span.clone()]));
    // A cut-off puzzle must not be passed over for the solution beside it.
    let is_full =
        |span: &Range<usize>| line[span.clone()].bytes().all(|b| matches!(b, b'1'..=b'9'));
    let is_cut = |cut: &Range<usize>| {
        sure.first().is_none_or(|first| cut.start < first.start && is_full(first))
    };
    fragment.filter(is_cut).map_or(sure.clone(), |cut| vec![cut])
}

/// The board at `offset` in the first line, and that line's length, if [`locate`] would plainly find
/// no other but a solution. A shortcut for lines that are laid out like the one before.
pub(super) fn board_at(text: &[u8], offset: usize) -> Option<(Grid, usize)> {
    let (end, length) = line_lengths(text)?;
    let (before, rest) = text[..end].split_at_checked(offset)?;
    let (text, after) = rest.split_first_chunk::<81>()?;
    let is_gap = |byte: Option<&u8>| matches!(byte, None | Some(b' ' | b'\t' | b':'));
    let is_label = before.len() < PERHAPS_A_BOARD
        && before.iter().all(|byte| byte.is_ascii_alphanumeric() || b" \t:.".contains(byte))
        && !before.starts_with(b":");
    let is_remark = after.len() < SURELY_A_BOARD
        || after.iter().all(|b| matches!(b, b'1'..=b':' | b' ' | b'\t'));
    (is_label && is_remark && is_gap(before.last()) && is_gap(after.first())).then_some(())?;
    // Any other blank costs a second look. Dashes and their like could be a ruler too.
    let dotted = || text.map(|byte| if b"_xX*-".contains(&byte) { b'.' } else { byte });
    let grid = Grid::from_packed(text)
        .or_else(|| Grid::from_packed(&dotted()).filter(|grid| *grid != Grid::EMPTY))?;
    // A word before a full grid may call it a solution.
    (grid.digits().contains(&0) || !before.iter().any(u8::is_ascii_alphabetic))
        .then_some((grid, length))
}

/// The length of a list of too few cells, in which a number of two digits could make up for one.
fn short_list(text: &str) -> Option<usize> {
    text.contains(',').then_some(())?;
    let items = || text.split(',').filter(|item| item.contains(is_cell));
    let has_number = || items().any(|item| item.matches(char::is_numeric).count() == 2);
    Some(items().count()).filter(|count| (81 / 2 + 1..81).contains(count) && has_number())
}

/// Reads 81 cells, or 729 characters of pencilmarks. Spaces, quotes and bars may part them.
pub(super) fn parse(text: &str) -> Reading {
    if let Some(grid) = text.as_bytes().try_into().ok().and_then(Grid::from_packed) {
        return Ok(Classic::Givens(grid));
    }
    let text = plain(text);
    let text = text.trim().trim_start_matches("=\"").trim_matches(['"', '\'']);
    if is_scientific(text) {
        let cause = "is a puzzle that a spreadsheet turned into a number, and its digits are lost";
        return Err(format!("{} {cause}: import the column as text", quoted(text)));
    }
    let run: String =
        text.split(|c: char| c.is_whitespace() || "|/+,;![]\"'".contains(c)).collect();
    if run.len() == 729 && run.chars().all(is_cell) {
        let rule = "729 characters are read as pencilmarks, with digit d in place d";
        return run
            .parse::<Candidates>()
            .map(Classic::from)
            .map_err(|error| format!("{rule}: {error}"));
    }
    if let Some(count) = short_list(text).filter(|_| run.len() == 81) {
        return Err(format!("expected 81 cells, found {count}"));
    }
    let is_number = !run.starts_with('0') && text.bytes().all(|byte| byte.is_ascii_digit());
    let is_board = is_mostly_cells(&run) || is_surely_board(&run);
    let doubt = "a spreadsheet may have stripped its leading zeros";
    Cells::from_iter(run.split_inclusive(|_| true)).board().map_err(|cause| match run.len() {
        _ if !is_board => format!("{} is not a board", quoted(text)),
        PERHAPS_A_BOARD..81 if is_number => format!("{cause}; {doubt}"),
        _ => cause,
    })
}
