//! A line that holds part of a board: usually one row.

use super::packed::{cell_digits, is_cell};
use super::record::Cause;
use crate::board::{Digit, DigitSet};
use crate::quote::quoted;

/// Stands for a cell of pencilmarks that has no candidate left.
pub(super) const NO_CANDIDATE: &str = "∅";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    /// Cells parted by white space alone, where the line breaks mean nothing.
    Loose,
    /// A row between bars.
    Framed,
    /// A row of a spreadsheet.
    Sheet,
    /// Any other row.
    Row,
}

#[derive(Clone, Debug)]
pub(super) struct Piece {
    pub(super) shape: Shape,
    pub(super) cells: Vec<DigitSet>,
    /// How much of the board it stands for. A damaged row stands for nine cells, so that it
    /// does not shift the rows after it.
    pub(super) weight: usize,
    /// A character that it uses for blanks; a space for an empty cell.
    pub(super) blank: Option<char>,
    /// Its first cell with several candidates.
    pub(super) marks: Option<String>,
    pub(super) fault: Option<Cause>,
}

impl Piece {
    /// From one word for each cell. An empty word is a blank.
    pub(super) fn new<'a>(shape: Shape, words: impl IntoIterator<Item = &'a str>) -> Self {
        let mut piece =
            Self { shape, cells: Vec::new(), weight: 9, blank: None, marks: None, fault: None };
        words.into_iter().for_each(|word| piece.push(word));
        let count = piece.cells.len();
        if shape == Shape::Loose || (count == 27 && piece.marks.is_none()) {
            piece.weight = count;
        } else if count != 9 {
            piece.fault.get_or_insert(format!("expected 9 cells in this row, found {count}"));
        }
        piece
    }

    /// From one character for each cell.
    pub(super) fn from_characters(shape: Shape, words: &[&str]) -> Self {
        Self::new(shape, words.iter().flat_map(|word| word.split_inclusive(|_| true)))
    }

    fn push(&mut self, word: &str) {
        let mut characters = word.chars();
        let digits = match (characters.next().unwrap_or(' '), characters.next()) {
            (only, None) if is_cell(only) || only == ' ' => {
                let digits = cell_digits(only);
                self.blank = self.blank.or((digits == DigitSet::ALL).then_some(only));
                digits
            }
            (_, second) => pencilmarks(word).unwrap_or_else(|| {
                let kind = if second.is_none() {
                    "unexpected character"
                } else {
                    "expected one cell, found"
                };
                self.fault.get_or_insert(format!("{kind} {}", quoted(word)));
                DigitSet::ALL
            }),
        };
        if digits.len() != 1 && word.len() > 1 {
            self.marks.get_or_insert_with(|| word.to_owned());
        }
        self.cells.push(digits);
    }

    /// Whether it could as well be a border, a spacer or the numbers of the columns.
    pub(super) fn is_doubtful(&self) -> bool {
        let is_empty = self.cells == [DigitSet::ALL; 9];
        (is_empty && matches!(self.blank, Some('-' | '*' | '_' | ' ')) && self.fault.is_none())
            || (self.shape == Shape::Sheet && self.numbers_the_columns())
    }

    /// Whether it reads 1 to 9, or 0 to 8.
    pub(super) fn numbers_the_columns(&self) -> bool {
        let counts_from =
            |first: char| self.cells.iter().copied().eq((first..).take(9).map(cell_digits));
        counts_from('1') || (self.blank == Some('0') && counts_from('0'))
    }

    /// Whether it is one digit on a line of its own.
    pub(super) fn is_lone(&self) -> bool {
        self.weight == 1 && self.fault.is_none() && matches!(self.blank, None | Some('0'))
    }

    /// Whether it could be a status that `solve` printed.
    pub(super) fn is_status(&self) -> bool {
        self.is_lone() && "012".chars().any(|status| self.cells == [cell_digits(status)])
    }
}

/// A cell's candidates, each once. SudoCue puts a `u` before a digit that the player entered.
fn pencilmarks(word: &str) -> Option<DigitSet> {
    if word == NO_CANDIDATE {
        return Some(DigitSet::EMPTY);
    }
    let digits = word.strip_prefix(['u', 'U']).filter(|rest| rest.len() == 1).unwrap_or(word);
    let set: Option<DigitSet> = digits.bytes().map(|b| Digit::new(b.wrapping_sub(b'0'))).collect();
    set.filter(|set| set.len() == digits.len())
}
