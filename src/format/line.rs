//! Tells what a line of text is, from that line alone.

use std::ops::Range;

use super::packed::{self, is_cell};
use super::piece::{NO_CANDIDATE, Piece, Shape};

#[derive(Debug)]
pub(super) enum Line {
    Empty,
    /// A border, which changes nothing.
    Border,
    Comment,
    /// Words, or a number that is too short for a row.
    Text,
    /// A board in this part of the line, whole or damaged.
    Board(Range<usize>),
    Piece(Piece),
}

fn is_spreadsheet_error(line: &str) -> bool {
    let errors = ["#N/A", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#DIV/0!", "#NULL!"];
    errors.iter().any(|error| line.trim_start().starts_with(error))
}

fn is_layout(character: char) -> bool {
    character.is_whitespace() || "|!:/+,;[]\"'".contains(character)
}

pub(super) fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    // `#12 BOARD` numbers a board, whereas `#BOARD` comments it out.
    let numbers_a_board = line.strip_prefix('#').and_then(|rest| rest.split_once(' ')).is_some_and(
        |(number, rest)| {
            number.trim_end_matches(':').parse::<u32>().is_ok() && packed::locate(rest).is_some()
        },
    );
    ["#", "//", "%", "```"].iter().any(|mark| line.starts_with(mark))
        && !numbers_a_board
        && !is_spreadsheet_error(line)
}

/// Whether the text has no digit, and draws a line.
pub(crate) fn is_border(text: &str) -> bool {
    let text = packed::plain(text);
    text.contains(['-', '=', '+', '*', '_', '~'])
        && text.chars().all(|character| is_layout(character) || "-=*_~.\\".contains(character))
}

/// `line` has been through [`packed::plain`].
pub(super) fn classify(line: &str) -> Line {
    if is_comment(line) {
        return Line::Comment;
    } else if is_spreadsheet_error(line) {
        return Line::Text;
    }
    let content = line.split('#').next().and_then(|text| text.split("//").next()).unwrap_or(line);
    let words: Vec<&str> = content.split(is_layout).filter(|word| !word.is_empty()).collect();
    let symbols: usize = words.iter().map(|word| word.chars().count()).sum();
    let cells = content.chars().filter(|&character| is_cell(character)).count();
    let singles = words.iter().filter(|word| word.len() == 1).count();

    // Blanks can be the very characters that draw borders. Only their number tells.
    let could_be_blanks = cells == symbols
        && !content.contains(['+', ':', '\''])
        && (symbols == 9 || (symbols == 81 && (words.len() == 1 || singles == 81)));
    if is_border(content) && !could_be_blanks {
        return Line::Border;
    }
    // Nine words of nine are a board's rows, unless they are a row of untouched pencilmarks.
    if symbols == 81 && cells == 81 && singles < 41 && words != ["123456789"; 9] {
        return Line::Board(0..content.len());
    }
    if let Some(span) = packed::locate(line) {
        return Line::Board(span);
    }
    if let Some(piece) = sheet_row(content).or_else(|| framed_row(content)) {
        return Line::Piece(piece);
    }
    if words.is_empty() {
        return Line::Empty;
    }
    let shape = if content.contains('|') { Shape::Framed } else { Shape::Row };
    let numbers = words.iter().filter(|word| is_number(word)).count();
    let is_spaced = singles * 3 >= words.len() * 2 && (words.len() >= 5 || singles == words.len());
    let is_row = match words[..] {
        _ if words.iter().any(|word| is_date(word)) => false,
        [only] if symbols < 7 && only.bytes().all(|byte| byte.is_ascii_digit()) => symbols == 1,
        // Such as `1.`, `9x9` and `...`.
        _ if symbols < 5 && !words.iter().all(|word| word.bytes().all(|b| b.is_ascii_digit())) => {
            false
        }
        _ if cells == symbols => true,
        [_] if symbols == 16 => cells >= 5,
        [_] | [_, _, _] if symbols == 9 => {
            cells >= 5 && words.iter().all(|w| w.chars().count() % 3 == 0)
        }
        _ if words.len() >= 7 => numbers * 2 > words.len(),
        _ if is_spaced => numbers > 0 && numbers + 1 == words.len(),
        _ => cells >= 7 && symbols <= cells + 2,
    };
    if !is_row {
        Line::Text
    } else if is_spaced && !content.contains(['|', ',', ';']) {
        Line::Piece(Piece::new(Shape::Loose, words))
    } else if words.len() >= 7 {
        Line::Piece(Piece::new(if words.len() > 27 { Shape::Loose } else { shape }, words))
    } else {
        Line::Piece(Piece::from_characters(shape, &words))
    }
}

/// Whether a word is a cell, or the pencilmarks of one.
fn is_number(word: &str) -> bool {
    let digits = word.strip_prefix(['u', 'U']).unwrap_or(word);
    (!digits.is_empty() && digits.chars().all(is_cell)) || word == NO_CANDIDATE
}

/// `2024-01-15` or `15.01.2024`, which would pass for a row with a cell too many.
fn is_date(word: &str) -> bool {
    let parts: Vec<&str> = word.split(['-', '.']).collect();
    let is_year =
        |part: &str| part.len() == 4 && (part.starts_with("19") || part.starts_with("20"));
    matches!(parts[..], [first, middle, last] if word.len() == 10 && middle.len() == 2 && (is_year(first) || is_year(last)))
}

/// Cells parted by commas, semicolons or tabs, where an empty one is a blank.
fn sheet_row(line: &str) -> Option<Piece> {
    let separator = [',', ';', '\t'].into_iter().find(|&c| line.matches(c).count() >= 7)?;
    let is_wrapping = |character: char| " \t\"'[]".contains(character);
    let mut fields: Vec<&str> =
        line.split(separator).map(|f| f.trim_matches(is_wrapping)).collect();
    let whole = if fields.len() >= 81 { 81 } else { 9 };
    while fields.len() > whole && fields.pop_if(|last| last.is_empty()).is_some() {}
    // A sheet of numbers with gaps is exported as floats: `5.0`.
    let fields: Vec<&str> = fields.iter().map(|f| f.strip_suffix(".0").unwrap_or(f)).collect();
    let cells = fields.iter().filter(|field| field.is_empty() || is_number(field)).count();
    let is_title = fields.iter().any(|field| field.len() > 2 && !is_number(field))
        && fields.iter().filter(|field| is_number(field)).count() < 3;
    // Tabs beside explicit blanks are only white space.
    let is_loose = separator == '\t'
        && (fields.len() != whole
            || line.trim().contains(' ')
            || (line.contains('0') && fields.contains(&"")));
    let shape = if fields.len() > 27 { Shape::Loose } else { Shape::Sheet };
    (cells * 3 >= fields.len() * 2 && !is_title && !is_loose).then(|| Piece::new(shape, fields))
}

/// A row between bars that has a label outside them, or spaces for blanks.
fn framed_row(line: &str) -> Option<Piece> {
    let parts: Vec<&str> = line.split('|').collect();
    let is_label = |part: &str| part.trim().len() <= 2;
    let inside = match parts[..] {
        [label, ref inside @ .., last]
            if matches!(inside.len(), 3 | 9) && is_label(label) && is_label(last) =>
        {
            inside
        }
        [_, _, _] | [_, _, _, _, _, _, _, _, _] => &parts[..],
        _ => return None,
    };
    let words: Vec<&str> = inside.iter().flat_map(|part| part.split_whitespace()).collect();
    if !words.iter().all(|word| is_number(word)) {
        return None;
    }
    if inside.len() == 9 {
        return Some(Piece::new(Shape::Framed, inside.iter().map(|part| part.trim())));
    }
    match words.concat() {
        _ if words.len() == 9 => Some(Piece::new(Shape::Framed, words)),
        cells if cells.len() == 9 && words.len() == 3 => {
            Some(Piece::from_characters(Shape::Framed, &words))
        }
        cells if cells.bytes().all(|byte| matches!(byte, b'1'..=b'9')) => {
            by_position(inside, parts.len() > 3)
        }
        _ => None,
    }
}

/// Three boxes' worth of digits, each known by where it stands.
fn by_position(boxes: &[&str], has_outer_bars: bool) -> Option<Piece> {
    let width = boxes[1].len();
    if width < 3 || (has_outer_bars && boxes.iter().any(|part| part.len() != width)) {
        return None;
    }
    let mut cells = [""; 9];
    for (index, part) in boxes.iter().enumerate() {
        for (offset, digit) in part.match_indices(|character: char| character.is_ascii_digit()) {
            // Without an outer bar, the first box is measured from its right.
            let offset =
                if index == 0 { (offset + width).checked_sub(part.len())? } else { offset };
            let cell = cells[index * 3..][..3].get_mut(offset * 3 / width)?;
            if !std::mem::replace(cell, digit).is_empty() {
                return None;
            }
        }
    }
    Some(Piece::new(Shape::Framed, cells))
}
