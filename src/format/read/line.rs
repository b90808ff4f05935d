//! Tells what a line of text is.

use std::ops::Range;
use std::rc::Rc;

use super::Rule;
use super::cells::{Size, Word};
use super::packed;
use super::row::{self, Row};
use super::sheet::Spacing;

#[derive(Clone, Debug)]
pub(super) enum Line {
    /// Empty, a border, a comment, or words.
    Aside(Rule),
    /// A board in each of these parts, whole or damaged.
    Packed(Vec<Range<usize>>),
    Row(Rc<Row>),
}

/// What carries over from line to line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Classifier {
    pub(super) size: Size,
    pub(super) spacing: Spacing,
    pub(super) is_in_list: bool,
}

fn is_layout(character: char) -> bool {
    character.is_whitespace() || "|!:/+,;[]{}()\"'".contains(character)
}

fn words(text: &str) -> Vec<&str> {
    text.split(is_layout).filter(|word| !word.is_empty()).collect()
}

/// What a program or a spreadsheet writes in the place of a result.
pub(super) fn is_error(line: &str) -> bool {
    let errors = ["#N/A", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#DIV/0!", "#NULL!", "ERROR"];
    let start = |error: &str| line.trim_start().get(..error.len()).unwrap_or_default();
    errors.iter().any(|error| start(error).eq_ignore_ascii_case(error))
}

pub(super) fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    // `#12 BOARD` numbers a board, whereas `#BOARD` comments it out.
    let (number, rest) = line.strip_prefix('#').and_then(|l| l.split_once(' ')).unwrap_or_default();
    let is_numbered = number.trim_end_matches(':').parse::<u32>().is_ok();
    let has_mark = ["#", "//", "/* ", "%", "```"].iter().any(|mark| line.starts_with(mark));
    has_mark && (!is_numbered || packed::locate(Size::CLASSIC, rest).is_empty()) && !is_error(line)
}

/// Whether the text has no digit, and draws a line or closes a list.
pub(super) fn is_border(text: &str) -> bool {
    text.contains(['-', '=', '+', '*', '_', '~', '[', ']', '{', '}', '(', ')'])
        && text.chars().all(|character| is_layout(character) || "-=*_~.\\".contains(character))
}

impl Classifier {
    /// `line` has been through [`text_of`](super::quoting::text_of).
    pub(super) fn classify(&mut self, line: &str) -> Line {
        let size @ Size { side, cells } = self.size;
        // The commonest row and the commonest board, at once.
        let is_spaced = |(at, byte): (usize, u8)| [byte.is_ascii_digit(), byte == b' '][at % 2];
        if line.len() == 2 * side - 1 && line.bytes().enumerate().all(is_spaced) {
            return Line::Row(Row::new(size, true, line.split(' ')).into());
        } else if line.len() == cells && line.bytes().all(|byte| matches!(byte, b'.' | b'0'..=b'9'))
        {
            return Line::Packed(Vec::from_iter(Some(0..cells)));
        } else if has_signs_for_blanks(size, line) {
            return self.classify(&line.replace(['#', '+'], "*"));
        }
        let marked = || {
            row::framed(size, line)
                .filter(|row| row.cells.odd.is_some() && row.cells.blank.is_none())
        };
        if let Some(row) = line.contains('#').then(marked).flatten() {
            return Line::Row(row.into());
        } else if is_comment(line) {
            return Line::Aside(Rule::Comment);
        }
        let comment = ["#", "//", "/* ", " %"].iter().filter_map(|mark| line.find(mark)).min();
        let content = &line[..comment.unwrap_or(line.len())];
        // An exponent's sign parts nothing.
        let content = &content.replace("e+", "e0").replace("E+", "e0");
        let (words, was_in_list) = (words(content), self.is_in_list);
        let listed = row::listed(size, content, &mut self.is_in_list);
        let run = words.concat();
        let (are_cells, singles) =
            (size.are_cells(&run), words.iter().filter(|word| size.is_single(word)).count());

        // Blanks can be the very characters that draw borders. Only their number tells.
        let could_be_blanks = are_cells
            && (listed.is_some() || !content.contains(['+', ':', '\'']))
            && (run.len() == side
                || (run.len() == cells && (words.len() == 1 || singles == cells)));
        if is_border(content) && !could_be_blanks && listed.as_ref().is_none_or(|_| !was_in_list) {
            return Line::Aside(Rule::Border);
        }
        // Nine words of nine are a board's rows, unless they are a row of untouched pencilmarks.
        let is_grouped =
            are_cells && run.len() == cells && singles * 2 < words.len() && !content.contains(':');
        if is_grouped && words != ["123456789"; 9] && (words.len() > 1 || comment.is_none()) {
            return Line::Packed(Vec::from_iter(Some(0..content.len())));
        } else if let Some(spans) =
            Some(packed::locate(size, line)).filter(|spans| !spans.is_empty())
        {
            return Line::Packed(spans);
        }
        let is_list = |row: &Row| {
            was_in_list || self.is_in_list || row.cells.words.len() >= size.shortest_row()
        };
        let row = (listed.filter(is_list).or_else(|| self.spacing.row(size, content)))
            .or_else(|| row::framed(size, content))
            .or_else(|| bare(size, content, &words));
        match row {
            Some(row) => Line::Row(row.into()),
            None if words.is_empty() && !line.starts_with('#') => Line::Aside(Rule::Empty),
            None => Line::Aside(Rule::Title),
        }
    }
}

/// Whether the line is a row with `#` or `+` for its blanks. A `#` before eight digits is a comment.
fn has_signs_for_blanks(size: Size, line: &str) -> bool {
    let is_cell = |word: &str| {
        matches!(
            (word, size.word(word)),
            ("#" | "+", _) | (_, Some(Word::Number(_) | Word::Letter(_)))
        )
    };
    let is_row = |cells: Vec<&str>| cells.len() == size.side && cells.into_iter().all(is_cell);
    let is_gap = |character| " \t|,;".contains(character);
    let is_number = || size == Size::CLASSIC && line.trim_start().rfind('#') == Some(0);
    let is_packed = || !is_number() && is_row(line.matches(|c| !is_gap(c)).collect());
    line.contains(['#', '+'])
        && (is_row(line.split(is_gap).filter(|word| !word.is_empty()).collect()) || is_packed())
}

/// Cells as words or as characters, with nothing to mark them as a row but that most are cells.
fn bare(size: Size, line: &str, words: &[&str]) -> Option<Row> {
    let count = |test: &dyn Fn(&str) -> bool| words.iter().filter(|word| test(word)).count();
    let (singles, shortest) = (count(&|word| size.is_single(word)), size.shortest_row());
    let numbers = count(&|word| size.are_cells(word) || size.word(word).is_some());
    let run = words.concat();
    let (length, cells) = (run.chars().count(), run.matches(|c| size.is_cell(c)).count());
    let is_loose = !line.contains(['|', ',', ';']);
    let is_item = |start: &str, cell: &str| line.starts_with(start) && size.is_single(cell);
    let is_single = |only: &str| singles == 1 && (length == 1 || only.contains('e'));
    match words {
        _ if (words.len() < size.side || cells < length) && has_date(line) => None,
        // YAML writes a list with a dash before each item.
        ["-", "-", cell] if is_item("- - ", cell) => Some(Row::new(size, true, [cell])),
        ["-", cell] if is_item("  ", cell) => Some(Row::new(size, true, [cell])),
        ["-", row] if row.len() == size.side && cells == length => Some(Row::packed(size, row)),
        // Alone, `1.` numbers a board and `4.0` rates one.
        [only] if is_single(only) => Some(Row::new(size, true, words)),
        [_, _, ..] if singles == words.len() && (length == singles || words.len() > 3) => {
            Some(Row::new(size, is_loose || words.len() < shortest, words))
        }
        _ if words.len() >= shortest => (numbers * 2 > words.len()).then(|| {
            let is_spaced = singles * 3 >= words.len() * 2;
            let marked = row::unmarked(size, words)
                .filter(|_| !is_spaced && count(&|word| size.word(word).is_none()) > 0);
            marked.unwrap_or_else(|| Row::new(size, is_loose && is_spaced, words))
        }),
        _ if length == size.side
            && count(&|word| word.chars().count() * words.len() != length) == 0 =>
        {
            (cells * 2 > length).then(|| Row::packed(size, &run))
        }
        _ => (cells >= shortest && length - cells <= 2).then(|| Row::packed(size, &run)),
    }
}

/// Such as `2024-01-15`, `15.1.2024`, `1/15/2024` or `10:32`, whose numbers would pass for cells.
fn has_date(line: &str) -> bool {
    line.split(|c: char| !c.is_ascii_digit() && !"-./:".contains(c)).any(|word| {
        let parts = Vec::from_iter(word.trim_end_matches(':').split(['-', '.', '/', ':']));
        let is_small = |part: &str| matches!(part.len(), 1 | 2);
        // A row of nine may have 19 before two more digits, but not a 0 beside other blanks.
        let is_year = |part: &str| {
            part.len() == 4
                && (part.starts_with("20") || (part.starts_with("19") && word.len() == 10))
        };
        match parts[..] {
            [hours, minutes, ..] if word.contains(':') => is_small(hours) && minutes.len() == 2,
            [a, b, c] => {
                is_small(b) && ((is_year(a) && is_small(c)) || (is_small(a) && is_year(c)))
            }
            _ => false,
        }
    })
}
