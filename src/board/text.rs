//! One board to and from text.

use std::error::Error;
use std::fmt;
use std::str::FromStr;

use super::Grid;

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

    /// Reads the commonest form of all, 81 digits and dots, without a branch for each cell.
    #[inline]
    pub(crate) fn from_packed(text: &[u8; 81]) -> Option<Self> {
        let mut digits = [0; 81];
        for (digit, &byte) in digits.iter_mut().zip(text) {
            *digit = if byte == b'.' { 0 } else { byte.wrapping_sub(b'0') };
        }
        Self::from_digits(digits)
    }

    /// 81 characters, with `.` for a blank.
    #[inline]
    pub(crate) fn to_packed(self) -> [u8; 81] {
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

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut digits = [0; 81];
        let mut count = 0;
        for (line, characters) in (1..).zip(text.lines()) {
            for (column, found) in (1..).zip(characters.chars()) {
                if let Some(value) = Self::cell_value(found) {
                    digits[count.min(80)] = value;
                    count += 1;
                } else if !found.is_whitespace() {
                    return Err(ParseError::Character { found, line, column });
                }
            }
        }
        if count == 81 { Ok(Self::from_valid(digits)) } else { Err(ParseError::CellCount(count)) }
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
