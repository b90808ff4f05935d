//! A whole board in one run of characters, and what can be wrong with one.

use std::borrow::Cow;
use std::ops::Range;

use super::record::{Cause, Puzzle};
use crate::board::{Digit, DigitSet, Grid};
use crate::quote::quoted;

/// Longer than a SHA-256 in hexadecimal, which can be nearly all digits.
const SURELY_A_BOARD: usize = 65;
/// Longer than a band.
const PERHAPS_A_BOARD: usize = 28;

pub(super) fn is_cell(character: char) -> bool {
    Grid::cell_value(character).is_some()
}

/// The candidates that a cell's character stands for.
pub(super) fn cell_digits(character: char) -> DigitSet {
    Grid::cell_value(character).and_then(Digit::new).map_or(DigitSet::ALL, DigitSet::from)
}

/// Maps what editors and web pages make of digits, spaces and box lines back to ASCII.
pub(super) fn plain(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| byte.is_ascii() && byte != 0x1a) {
        return Cow::Borrowed(text);
    }
    let simplified = |character: char| match character {
        '\u{feff}' | '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{1a}' => None,
        '０'..='９' => char::from_digit(u32::from(character) - u32::from('０'), 10),
        '·' => Some('.'),
        '“' | '”' | '‘' | '’' => Some('"'),
        '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' | '¦' => Some('|'),
        '\u{2500}'..='\u{257f}' => Some('='),
        _ if character.is_whitespace() && character != '\t' => Some(' '),
        _ => Some(character),
    };
    text.chars().filter_map(simplified).collect()
}

/// Whether this is a number such as `4.3E+78`.
pub(super) fn is_scientific(text: &str) -> bool {
    text.split_once(['E', 'e']).is_some_and(|(mantissa, exponent)| {
        let exponent = exponent.strip_prefix('+').filter(|digits| digits.len() == 2);
        mantissa.replace(',', ".").parse::<f64>().is_ok()
            && exponent.and_then(|digits| digits.parse::<u8>().ok()).is_some_and(|power| power > 27)
    })
}

fn is_mostly_cells(text: &str) -> bool {
    text.chars().filter(|&character| is_cell(character)).count() * 4 >= text.len() * 3
}

/// Whether this can only be meant as a board, whole or damaged.
pub(super) fn is_surely_board(text: &str) -> bool {
    let length = text.len();
    (length >= SURELY_A_BOARD && is_mostly_cells(text))
        || (length == 256 && !text.contains(' '))
        || is_scientific(text)
}

/// Whether this is what is left of a puzzle. Without many blanks it is more likely an id.
pub(super) fn is_fragment(text: &str) -> bool {
    text.len() >= 18
        && text.chars().all(is_cell)
        && text.matches(['.', '0']).count() * 5 > text.len() * 2
        && !text.contains('-')
}

/// The word of a line that is meant as its board. Other words are a hash, a rating or a comment.
pub(super) fn locate(line: &str) -> Option<Range<usize>> {
    let mut offset = 0;
    let words = line.split([' ', '\t', ',', ';', ':', '|', '#', '"', '\'', '[', ']', '(', ')']);
    let mut spans = words.map(|word| {
        offset += word.len() + 1;
        offset - 1 - word.len()..offset - 1
    });
    let mut fragment = None;
    let found = spans.find(|span| {
        let word = &line[span.clone()];
        let sure = is_surely_board(word);
        if !sure && word.len() >= PERHAPS_A_BOARD && word.chars().all(is_cell) {
            fragment.get_or_insert(span.clone());
        }
        sure
    });
    // A cut-off puzzle must not be passed over for the solution beside it.
    let is_full =
        |span: &Range<usize>| line[span.clone()].bytes().all(|b| matches!(b, b'1'..=b'9'));
    match found {
        Some(span) if fragment.is_none() || !is_full(&span) => Some(span),
        _ => fragment,
    }
}

/// The board at `offset`, if it is plainly the one that [`locate`] would find. A shortcut for
/// lines that are laid out like the one before.
pub(super) fn board_at(line: &[u8], offset: usize) -> Option<Grid> {
    let (before, rest) = line.split_at_checked(offset)?;
    let (text, after) = rest.split_first_chunk::<81>()?;
    let is_gap = |byte: Option<&u8>| matches!(byte, None | Some(b' ' | b'\t' | b':'));
    let is_label = before.len() < PERHAPS_A_BOARD
        && before.iter().all(|byte| byte.is_ascii_alphanumeric() || b" \t:.".contains(byte));
    if !is_label || !is_gap(before.last()) || !is_gap(after.first()) {
        return None;
    }
    // Any other blank costs a second look. Dashes and their like could be a ruler too.
    Grid::from_packed(text).or_else(|| {
        let dotted = text
            .map(|byte| if matches!(byte, b'_' | b'x' | b'X' | b'*' | b'-') { b'.' } else { byte });
        Grid::from_packed(&dotted).filter(|grid| *grid != Grid::EMPTY)
    })
}

/// Reads 81 cells, or 729 characters of pencilmarks. Spaces, quotes and bars may part them.
pub(super) fn parse(text: &str) -> Result<Puzzle, Cause> {
    if let Some(grid) = text.as_bytes().try_into().ok().and_then(Grid::from_packed) {
        return Ok(Puzzle::Givens(grid));
    }
    let text = plain(text);
    let text = text.trim().trim_start_matches("=\"").trim_matches(['"', '\'']);
    if is_scientific(text) {
        return Err(format!(
            "{} is a puzzle that a spreadsheet turned into a number, and its digits are lost: \
             import the column as text",
            quoted(text)
        ));
    }
    let is_layout = |c: char| c.is_whitespace() || "|/,[]\"'".contains(c);
    let cells: Vec<char> = text.chars().filter(|&character| !is_layout(character)).collect();
    let stray = cells.iter().position(|&character| !is_cell(character));
    match (cells.len(), stray) {
        (81, None) => Ok(Puzzle::from_cells(cells.into_iter().map(cell_digits))),
        (729, None) => pencilmarks(&cells),
        (256 | 625, _) => Err(other_size(cells.len().isqrt())),
        (_, Some(index)) if is_mostly_cells(text) => Err(format!(
            "unexpected character {} in cell {}",
            quoted(&cells[index].to_string()),
            index + 1
        )),
        (_, Some(_)) => Err(format!("{} is not a board", quoted(text))),
        (count @ 28..81, None)
            if !text.starts_with('0') && text.bytes().all(|b| b.is_ascii_digit()) =>
        {
            Err(format!(
                "{}; a spreadsheet may have stripped its leading zeros",
                wrong_count(count)
            ))
        }
        (count, None) => Err(wrong_count(count)),
    }
}

pub(super) fn wrong_count(count: usize) -> Cause {
    format!("expected 81 cells, found {count}")
}

pub(super) fn other_size(side: usize) -> Cause {
    format!("this is a {side}×{side} board, and only 9×9 boards are supported")
}

/// Nine characters for each cell: digit d in place d, or a blank where it is eliminated.
fn pencilmarks(characters: &[char]) -> Result<Puzzle, Cause> {
    let mut cells = [DigitSet::EMPTY; 81];
    for (index, &character) in characters.iter().enumerate() {
        let Some(digit) = Grid::cell_value(character).and_then(Digit::new) else { continue };
        if usize::from(digit.get()) != index % 9 + 1 {
            return Err(format!(
                "729 characters are read as pencilmarks, but character {} is {digit} in the place of {}",
                index + 1,
                index % 9 + 1
            ));
        }
        cells[index / 9] = cells[index / 9] | digit.into();
    }
    Ok(Puzzle::from_cells(cells))
}
