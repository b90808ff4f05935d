//! What stands for a cell, and how cells become a board.

use crate::board::{Candidates, Cell, Digit, DigitSet, Grid};
use crate::format::record::{Cause, NO_CANDIDATE, Reading};
use crate::quote::quoted;
use crate::variant::Classic;

/// What languages and spreadsheets write for a missing value.
const MISSING: [&str; 6] = ["", "nan", "na", "none", "null", "nil"];
pub(super) const TRIPLES: &str = "clues as row, column and digit are not read";
/// The sides of other sudokus.
pub(super) const OTHER_SIDES: [usize; 7] = [4, 6, 8, 10, 12, 16, 25];

pub(super) fn is_cell(character: char) -> bool {
    Grid::cell_value(character).is_some() || character == '?'
}

/// One cell, written as a word.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Word {
    Digit(Digit),
    /// With its character; a space for an empty or missing value.
    Blank(char),
    /// `?` or `-1`.
    Unknown,
    Marks(DigitSet),
}

impl Word {
    pub(super) fn new(word: &str) -> Option<Self> {
        let value =
            |value: u8, blank: char| Digit::new(value).map_or(Self::Blank(blank), Self::Digit);
        match *word.as_bytes() {
            [b'?'] | [b'-', b'1'] => Some(Self::Unknown),
            [only] => Some(value(Grid::cell_value(only.into())?, only.into())),
            // SudoCue marks the player's entries.
            [b'u' | b'U', digit @ b'1'..=b'9'] => Some(value(digit - b'0', ' ')),
            [b'0'..=b'9', b'.' | b'e' | b'E', ..] | [b'-', b'1', b'.', ..] => {
                let number: f64 = word.parse().ok()?;
                let whole = (0..=9).find(|&whole| f64::from(whole) == number);
                whole.map(|whole| value(whole, '0')).or((number == -1.0).then_some(Self::Unknown))
            }
            _ if MISSING.iter().any(|m| m.eq_ignore_ascii_case(word)) => Some(Self::Blank(' ')),
            _ if word == NO_CANDIDATE => Some(Self::Marks(DigitSet::EMPTY)),
            _ => {
                let set: Option<DigitSet> =
                    word.bytes().map(|b| Digit::new(b.wrapping_sub(b'0'))).collect();
                set.filter(|set| set.len() == word.len()).map(Self::Marks)
            }
        }
    }

    /// Whether the word is one cell, and not its pencilmarks.
    pub(super) fn is_single(word: &str) -> bool {
        !matches!(Self::new(word), None | Some(Self::Marks(_)))
    }
}

/// Cells in the order of reading, and what is amiss with them.
#[derive(Clone, Debug, Default)]
pub(super) struct Cells {
    pub(super) sets: Vec<DigitSet>,
    /// The first character that stood for a blank.
    pub(super) blank: Option<char>,
    /// The first `?`, `-1` or pencilmarks, and its place. Beside other blanks it is a slip.
    pub(super) odd: Option<(usize, String)>,
    /// The first word that is no cell, and its place.
    pub(super) stray: Option<(usize, String)>,
}

impl<S: AsRef<str>> FromIterator<S> for Cells {
    fn from_iter<I: IntoIterator<Item = S>>(words: I) -> Self {
        let mut cells = Self::default();
        for (index, word) in words.into_iter().enumerate() {
            let (read, placed) = (Word::new(word.as_ref()), || (index, word.as_ref().to_owned()));
            match read {
                Some(Word::Digit(_)) => {}
                Some(Word::Blank(blank)) => _ = cells.blank.get_or_insert(blank),
                Some(Word::Unknown | Word::Marks(_)) => _ = cells.odd.get_or_insert_with(placed),
                None => _ = cells.stray.get_or_insert_with(placed),
            }
            cells.sets.push(match read {
                Some(Word::Digit(digit)) => digit.into(),
                Some(Word::Marks(digits)) => digits,
                _ => DigitSet::ALL,
            });
        }
        cells
    }
}

impl Cells {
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
        self.fault(self.blank.is_some()).map_or_else(|| board(&self.sets), Err)
    }

    /// Whether they read 1 to 9, or 0 to 8.
    pub(super) fn are_numbering(&self) -> bool {
        let digits = DigitSet::ALL.iter().map(DigitSet::from);
        let from_zero = [DigitSet::ALL].into_iter().chain(digits.clone().take(8));
        digits.eq(self.sets.iter().copied())
            || (self.blank == Some('0') && from_zero.eq(self.sets.iter().copied()))
    }
}

pub(super) fn board(sets: &[DigitSet]) -> Reading {
    let mut marks = Candidates::NONE;
    Cell::all().zip(sets).for_each(|(cell, &digits)| marks.set(cell, digits));
    let uneven = || format!("expected 81 cells, found {}", sets.len());
    (sets.len() == 81).then(|| marks.into()).ok_or_else(uneven)
}

/// How much it looks like a puzzle that was read from the right place: 1 if nothing clashes, and
/// 2 if it has exactly one solution too.
pub(super) fn soundness(board: &Reading) -> u8 {
    let givens = board.as_ref().ok().map(Classic::givens).filter(|givens| givens.clash().is_none());
    givens.map_or(0, |givens| 1 + u8::from(crate::Solver::new().count(&givens, 2) == 1))
}
