//! The size of a board, and its cells as they are read.

use crate::board::Grid;
use crate::format::record::{Cause, Reading};
use crate::quote::quoted;
use crate::variant::Puzzle;
pub(super) use crate::variant::read::plain::Word;
use crate::variant::read::plain::is_letter;

pub(super) const TRIPLES: &str = "clues as row, column and digit are not read";

/// Whether it is a digit or a blank on a board of any size.
pub(super) fn is_cell(character: char) -> bool {
    Grid::cell_value(character).is_some() || character == '?'
}

/// That of the square that is being read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Size {
    pub(super) side: usize,
    pub(super) cells: usize,
}

impl Default for Size {
    fn default() -> Self {
        Self::CLASSIC
    }
}

impl Size {
    pub(super) const CLASSIC: Self = Self { side: 9, cells: 81 };
    pub(super) const LARGEST: Self = Self { side: 16, cells: 256 };

    /// The classic one first. 25×25 is met too, and is read so as to be refused by name.
    pub(super) fn all() -> impl DoubleEndedIterator<Item = Self> {
        let sides = [9, 4, 5, 6, 7, 8, 10, 11, 12, 13, 14, 15, 16, 25];
        sides.into_iter().map(|side| Self { side, cells: side * side })
    }

    pub(super) fn of_cells(count: usize) -> Option<Self> {
        Self::all().find(|size| size.cells == count)
    }

    /// A row that has lost a quarter of its cells can still be told from words.
    pub(super) fn shortest_row(self) -> usize {
        self.side - self.side / 4
    }

    pub(super) fn is_cell(self, character: char) -> bool {
        is_cell(character) || is_letter(character, self.side)
    }

    pub(super) fn are_cells(self, text: &str) -> bool {
        text.chars().all(|character| self.is_cell(character))
    }

    pub(super) fn word(self, word: &str) -> Option<Word> {
        Word::new(word, self.side)
    }

    /// Whether the word is one cell, and not its pencilmarks.
    pub(super) fn is_single(self, word: &str) -> bool {
        !matches!(self.word(word), None | Some(Word::Marks(_)))
    }

    pub(super) fn board(self, words: &[Word]) -> Reading {
        if words.len() != self.cells {
            return Err(format!("expected {} cells, found {}", self.cells, words.len()));
        }
        Puzzle::of_words(words).map_err(|error| error.to_string())
    }
}

/// Cells in the order of reading, and what is amiss with them.
#[derive(Clone, Debug, Default)]
pub(super) struct Cells {
    pub(super) size: Size,
    pub(super) words: Vec<Word>,
    /// The first character that stood for a blank.
    pub(super) blank: Option<char>,
    /// The first `?`, `-1` or pencilmarks, and its place. Beside other blanks it is a slip.
    pub(super) odd: Option<(usize, String)>,
    /// The first word that is no cell, and its place.
    pub(super) stray: Option<(usize, String)>,
}

impl Cells {
    pub(super) fn new<S: AsRef<str>>(size: Size, words: impl IntoIterator<Item = S>) -> Self {
        let mut cells = Self { size, ..Self::default() };
        for (index, word) in words.into_iter().enumerate() {
            let (read, placed) = (size.word(word.as_ref()), || (index, word.as_ref().to_owned()));
            match read {
                Some(Word::Number(_) | Word::Letter(_)) => {}
                // Above 9×9 it may be a digit.
                Some(Word::Blank('0')) if size.side > 9 => {}
                Some(Word::Blank(blank)) => _ = cells.blank.get_or_insert(blank),
                Some(Word::Unknown | Word::Marks(_)) => _ = cells.odd.get_or_insert_with(placed),
                None => _ = cells.stray.get_or_insert_with(placed),
            }
            cells.words.push(read.unwrap_or(Word::Unknown));
        }
        cells
    }

    /// What is wrong with one of them, given whether the board has blanks.
    pub(super) fn fault(&self, has_blanks: bool) -> Option<Cause> {
        let (index, word) = self.stray.as_ref().or(self.odd.as_ref().filter(|_| has_blanks))?;
        let is_one = word.chars().count() == 1;
        let kind = if is_one { "unexpected character" } else { "expected one cell, found" };
        let is_triple = word.len() == 3 && *index == 0 && word.parse::<u16>().is_ok();
        let more = if is_triple { format!("; {TRIPLES}") } else { String::new() };
        Some(format!("{kind} {} in cell {}{more}", quoted(word), index + 1))
    }

    /// The board that these cells make on their own.
    pub(super) fn board(&self) -> Reading {
        self.fault(self.blank.is_some()).map_or_else(|| self.size.board(&self.words), Err)
    }

    /// Whether they count the columns: from 0, from 1 or from A.
    pub(super) fn are_numbering(&self) -> bool {
        let values = || self.words.iter().map(|word| word.value());
        [0, 1, 10].into_iter().any(|first| values().eq((first..first + self.size.side).map(Some)))
    }
}

/// How much it looks like a puzzle that was read from the right place: 1 if nothing clashes, and
/// 2 if it has exactly one solution too.
pub(super) fn soundness(board: &Reading) -> u8 {
    let board = board.as_ref().ok().filter(|board| !board.has_clash());
    board.map_or(0, |board| 1 + u8::from(board.quick_count() == Some(1)))
}
