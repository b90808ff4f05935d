//! One board to and from text.

use std::error::Error;
use std::fmt;
use std::str::FromStr;

use super::{Candidates, Cell, Digit, DigitSet, Grid};

/// Why a text is not a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParseError {
    /// A character that is neither a cell nor layout.
    Character {
        /// The character.
        found: char,
        /// Its line, from 1.
        line: usize,
        /// Its place in the line, in characters, from 1.
        column: usize,
    },
    /// The text holds this many cells, not 81.
    CellCount(usize),
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Character { found, line, column } => {
                write!(f, "unexpected character {found:?} at line {line}, column {column}")
            }
            Self::CellCount(count) => write!(f, "expected 81 cells, found {count}"),
        }
    }
}

impl Error for ParseError {}

impl Grid {
    /// The value of a character that stands for a cell: 1 to 9, or 0 for any of `0 . _ x X * -`.
    pub(crate) const fn cell_value(character: char) -> Option<u8> {
        match character {
            '0'..='9' => Some(character as u8 - b'0'),
            '.' | '_' | 'x' | 'X' | '*' | '-' => Some(0),
            _ => None,
        }
    }

    /// Reads the commonest form of all, 81 digits and dots, and no other. It is faster than parsing.
    #[inline]
    pub fn from_packed(text: &[u8; 81]) -> Option<Self> {
        let mut digits = [0; 81];
        for (digit, &byte) in digits.iter_mut().zip(text) {
            *digit = if byte == b'.' { 0 } else { byte.wrapping_sub(b'0') };
        }
        Self::from_digits(digits)
    }

    /// What it prints as: 81 ASCII characters, with `.` for a blank.
    #[inline]
    pub fn to_packed(self) -> [u8; 81] {
        let mut text = *self.digits();
        for byte in &mut text {
            *byte = if *byte == 0 { b'.' } else { *byte + b'0' };
        }
        text
    }

    /// Nine lines of nine spaced digits, each with its line feed.
    pub(crate) fn to_spaced(self) -> [u8; 162] {
        let mut text = [b' '; 162];
        for (index, digit) in self.digits().iter().enumerate() {
            text[2 * index] = b'0' + digit;
        }
        text.iter_mut().skip(17).step_by(18).for_each(|byte| *byte = b'\n');
        text
    }
}

/// Reads 81 cells: the digits 1 to 9, and any of `0 . _ x X * -` for a blank. White space
/// between them is ignored.
impl FromStr for Grid {
    type Err = ParseError;

    #[inline]
    fn from_str(text: &str) -> Result<Self, ParseError> {
        match text.as_bytes().try_into().ok().and_then(Self::from_packed) {
            Some(grid) => Ok(grid),
            None => values(text).map(Self::from_valid),
        }
    }
}

/// The values of exactly `N` characters, white space aside.
fn values<const N: usize>(text: &str) -> Result<[u8; N], ParseError> {
    let (mut values, mut count) = ([0; N], 0);
    for (found, error) in characters(text) {
        values[count.min(N - 1)] = Grid::cell_value(found).ok_or(error)?;
        count += 1;
    }
    if count == N { Ok(values) } else { Err(ParseError::CellCount(count)) }
}

/// The characters that are no white space, each with the error that would name it.
fn characters(text: &str) -> impl Iterator<Item = (char, ParseError)> {
    (1..).zip(text.lines()).flat_map(|(line, characters)| {
        let placed = (1..).zip(characters.chars()).filter(|(_, found)| !found.is_whitespace());
        placed.map(move |(column, found)| (found, ParseError::Character { found, line, column }))
    })
}

impl FromStr for Candidates {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut marks = Self::NONE;
        let digit = |character: char| Grid::cell_value(character).and_then(Digit::new);
        let mut characters = characters(text);
        if values::<729>(text).is_ok() {
            for (index, (found, error)) in characters.enumerate() {
                let Some(digit) = digit(found) else { continue };
                if digit.index() != index % 9 {
                    return Err(error);
                }
                let cell = Cell::at(index / 9);
                marks.set(cell, marks.get(cell) | digit.into());
            }
        } else if text.split_whitespace().count() == 81 {
            for (cell, word) in Cell::all().zip(text.split_whitespace()) {
                let read = |(found, error)| match digit(found) {
                    None if word.len() == 1 && Grid::cell_value(found).is_some() => {
                        Ok(DigitSet::ALL)
                    }
                    digit => digit.map(DigitSet::from).ok_or(error),
                };
                for digits in characters.by_ref().take(word.chars().count()).map(read) {
                    marks.set(cell, marks.get(cell) | digits?);
                }
            }
        } else {
            marks = text.parse::<Grid>()?.into();
        }
        Ok(marks)
    }
}

impl fmt::Display for Candidates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = [[b'.'; 9]; 81];
        for (places, (_, digits)) in text.iter_mut().zip(self) {
            digits.iter().for_each(|digit| places[digit.index()] = b'0' + digit.get());
        }
        f.write_str(str::from_utf8(text.as_flattened()).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ascii = if f.alternate() { &self.to_spaced()[..161] } else { &self.to_packed()[..] };
        f.write_str(str::from_utf8(ascii).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_fmt(format_args!("Grid({self})"))
    }
}
