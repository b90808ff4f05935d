//! A whole board in one run of characters: where it is in a line, and what can be wrong with it.

use std::ops::Range;

use super::cells::{Cells, Size, is_cell};
use super::source::line_lengths;
use crate::board::{Candidates, Grid};
use crate::format::encoding::plain;
use crate::format::record::Reading;
use crate::quote::quoted;
use crate::variant::Puzzle;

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
fn is_mostly_cells(size: Size, text: &str) -> bool {
    text.matches(|character| size.is_cell(character) || character == '+').count() * 4
        >= text.len() * 3
}

/// The size that a run of cells is meant to have. It may have lost or gained one or two. A short one
/// with higher digits than its size has is what is left of a 9×9 board.
pub(super) fn size_of(run: &str) -> Size {
    let has_digits_for =
        |side| run.bytes().all(|byte| !byte.is_ascii_digit() || usize::from(byte - b'0') <= side);
    Size::all()
        .find(|own| own.cells.abs_diff(run.len()) <= 2 && has_digits_for(own.side))
        .unwrap_or_default()
}

/// Whether a word can only be meant as a board, whole or damaged.
pub(super) fn is_surely_board(word: &str) -> bool {
    (word.len() >= SURELY_A_BOARD && is_mostly_cells(size_of(word), word)) || is_scientific(word)
}

/// The words of a line that are meant as boards. Others are a hash, a rating, a link or a comment.
pub(super) fn locate(size: Size, line: &str) -> Vec<Range<usize>> {
    if line.len() < PERHAPS_A_BOARD.min(size.cells) && !line.contains('+') {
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
    let is_sure =
        |word: &str| is_surely_board(word) || (word.len() == size.cells && size.are_cells(word));
    let (sure, rest): (Vec<_>, Vec<_>) = spans.partition(|span| is_sure(&line[span.clone()]));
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

/// Without the spaces, quotes and bars that may part its cells.
pub(super) fn run(text: &str) -> String {
    text.split(|c: char| c.is_whitespace() || "|/+,;![]\"'".contains(c)).collect()
}

/// Reads a character for each cell, or 729 of pencilmarks.
pub(super) fn parse(text: &str) -> Reading {
    if let Some(grid) = text.as_bytes().try_into().ok().and_then(Grid::from_packed) {
        return Ok(grid.into());
    }
    let text = plain(text);
    let text = text.trim().trim_start_matches("=\"").trim_matches(['"', '\'']);
    if is_scientific(text) {
        let cause = "is a puzzle that a spreadsheet turned into a number, and its digits are lost";
        return Err(format!("{} {cause}: import the column as text", quoted(text)));
    }
    let run = run(text);
    let size = size_of(&run);
    if run.len() == 729 && run.chars().all(is_cell) {
        let rule = "729 characters are read as pencilmarks, with digit d in place d";
        return run
            .parse::<Candidates>()
            .map(Puzzle::from)
            .map_err(|error| format!("{rule}: {error}"));
    }
    if let Some(count) = short_list(text).filter(|_| run.len() == 81) {
        return Err(format!("expected 81 cells, found {count}"));
    }
    let is_number = !run.starts_with('0') && text.bytes().all(|byte| byte.is_ascii_digit());
    let is_board = is_mostly_cells(size, &run);
    let doubt = "a spreadsheet may have stripped its leading zeros";
    Cells::new(size, run.split_inclusive(|_| true)).board().map_err(|cause| match run.len() {
        _ if !is_board => format!("{} is not a board", quoted(text)),
        PERHAPS_A_BOARD..81 if is_number && run.len() != size.cells => format!("{cause}; {doubt}"),
        _ => cause,
    })
}
