//! Plain boards of any size: what stands for a cell, and how cells become a board.

use std::fmt;

use crate::board::{Digit, DigitSet};
use crate::quote::quoted;
use crate::variant::cells::{Cell, Digits, SIZES, only};
use crate::variant::error::refuse;
use crate::variant::layout::{Layout, name_of};
use crate::variant::{Definition, Error, Geometry, Grid};

/// Stands for a cell of pencilmarks that has no candidate left.
pub(crate) const NO_CANDIDATE: &str = "∅";
/// What languages and spreadsheets write for a missing value.
const MISSING: [&str; 6] = ["", "nan", "na", "none", "null", "nil"];
const LETTERS: &str = "ABCDEFGHIJKLMNOP";

/// One cell, as it is written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Word {
    /// From 1.
    Number(u8),
    Letter(char),
    /// With its character; a space for an empty or missing value. A `0` may prove to be a digit.
    Blank(char),
    /// `?` or `-1`.
    Unknown,
    Marks(DigitSet),
}

impl Word {
    /// On a board with so many digits. Above 9, `12` is a number, and there are no pencilmarks.
    pub(crate) fn new(word: &str, size: usize) -> Option<Self> {
        let number =
            |value, blank| if value == 0 { Self::Blank(blank) } else { Self::Number(value) };
        let of_byte = |byte: u8| Some(number(crate::Grid::cell_value(byte.into())?, byte.into()));
        match *word.as_bytes() {
            [b'?'] | [b'-', b'1'] => Some(Self::Unknown),
            [only] => {
                of_byte(only).or(is_letter(only.into(), size).then_some(Self::Letter(only.into())))
            }
            // SudoCue marks the player's entries.
            [b'u' | b'U', digit @ b'1'..=b'9'] => of_byte(digit),
            [b'0'..=b'9', b'0'..=b'9'] if size > 9 => Some(number(word.parse().ok()?, '0')),
            [first, second] if size > 9 && first == second => of_byte(first),
            [b'0'..=b'9', b'.' | b'e' | b'E', ..] | [b'-' | b'1', b'0'..=b'9', b'.', ..] => {
                let read: f64 = word.parse().ok()?;
                let whole = (0..=size.max(9) as u8).find(|&whole| f64::from(whole) == read);
                whole.map(|whole| number(whole, '0')).or((read == -1.0).then_some(Self::Unknown))
            }
            _ if MISSING.iter().any(|m| m.eq_ignore_ascii_case(word)) => Some(Self::Blank(' ')),
            _ if word == NO_CANDIDATE => Some(Self::Marks(DigitSet::EMPTY)),
            _ => {
                let set: Option<DigitSet> =
                    word.bytes().map(|b| Digit::new(b.wrapping_sub(b'0'))).collect();
                set.filter(|set| size <= 9 && set.len() == word.len()).map(Self::Marks)
            }
        }
    }

    /// What it reads as where letters go on from 9. Only `0` is 0.
    pub(crate) fn value(self) -> Option<usize> {
        match self {
            Self::Number(value) => Some(value.into()),
            Self::Letter(letter) => Some(9 + place_of(letter)),
            _ => (self == Self::Blank('0')).then_some(0),
        }
    }
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(value) => value.fmt(f),
            Self::Letter(character) | Self::Blank(character) => character.fmt(f),
            Self::Unknown => f.write_str("?"),
            Self::Marks(digits) => digits.iter().try_for_each(|digit| digit.fmt(f)),
        }
    }
}

/// In the alphabet, from 1.
fn place_of(letter: char) -> usize {
    letter as usize & 31
}

/// Whether a board with so many digits may use it for one.
pub(crate) fn is_letter(character: char, size: usize) -> bool {
    size > 9 && character.is_ascii_alphabetic() && place_of(character) <= size
}

/// The square or the samurai that these cells make, and the digits that each may hold. Above 9×9
/// there are three alphabets: from 1, from 0 and from A. Small letters only count the digits.
pub(crate) fn board(words: &[Word]) -> Result<(Geometry, Vec<Digits>), Error> {
    let usual = geometry_of(words.len())?;
    let (size, values) = (usual.size(), || words.iter().filter_map(|word| word.value()));
    let is_beyond = |word: &&Word| matches!(word, Word::Letter(_)) && word.value() > Some(size);
    let has_numbers = || words.iter().any(|word| matches!(word, Word::Number(_)));
    let letter = (size > 9 && !has_numbers()).then(|| words.iter().find(is_beyond)).flatten();
    let is_from_zero = || {
        let zeros = values().filter(|&value| value == 0).count();
        let has_other_blanks = words.iter().any(|word| word.value().is_none());
        zeros > 0 && (has_other_blanks || zeros == size) && values().all(|value| value < size)
    };
    let geometry = match letter {
        Some(Word::Letter('A'..='Z')) => usual.with_symbols(&LETTERS[..size])?,
        None if size > 9 && is_from_zero() => Geometry::new([size; 2], [0, size - 1])?,
        _ => usual,
    };
    let counted = |&word: &Word| match word {
        Word::Letter(own) if letter.is_some() => Word::Number(place_of(own) as u8),
        _ => word,
    };
    let digits = digits(&geometry, words.iter().map(counted))?;
    Ok((geometry, digits))
}

fn geometry_of(count: usize) -> Result<Geometry, Error> {
    let Some(geometry) = Geometry::of_count(count) else {
        let side = count.isqrt();
        let shape = (side * side == count).then(|| format!(", as in {side}×{side}"));
        let shape = shape.unwrap_or_default();
        refuse!("expected the cells of a board from 4×4 to 16×16, found {count}{shape}")
    };
    Ok(geometry)
}

/// The gaps between the board's grids may be left out, or be written as blanks.
fn digits(
    geometry: &Geometry,
    words: impl ExactSizeIterator<Item = Word>,
) -> Result<Vec<Digits>, Error> {
    let (numerals, mut digits) = (geometry.numerals(), Vec::with_capacity(words.len()));
    let has_gaps = words.len() > geometry.cell_count();
    for (index, word) in words.enumerate() {
        let own = match (word, word.value()) {
            (Word::Marks(marks), _) => Some(marks.bits()).filter(|&own| own <= numerals.all()),
            (_, Some(value)) if value >= numerals.least => {
                Some(numerals.only(value)).filter(|&own| own != 0)
            }
            _ => Some(numerals.all()),
        };
        match (own, has_gaps && geometry.cell(place(geometry, index, true)).is_none()) {
            (Some(own), false) => digits.push(own),
            (_, true) if matches!(word, Word::Blank(_)) => {}
            _ => return Err(fault(geometry, index, has_gaps, &word.to_string())),
        }
    }
    Ok(digits)
}

fn place(geometry: &Geometry, index: usize, has_gaps: bool) -> [isize; 2] {
    match has_gaps {
        true => [index / geometry.columns(), index % geometry.columns()].map(usize::cast_signed),
        false => geometry.place(index as Cell),
    }
}

fn fault(geometry: &Geometry, index: usize, has_gaps: bool, word: &str) -> Error {
    let (place, word) = (place(geometry, index, has_gaps), quoted(word));
    Error::new(match geometry.cell(place) {
        None => format!("{} lies between the grids, and has {word}", name_of(place)),
        Some(_) => format!("{}: {word} is no digit of a board of {geometry}", name_of(place)),
    })
}

/// Cells of which each is a digit or a blank. A board's own symbols come before any other meaning.
fn words(geometry: &Geometry, cells: &[&str]) -> Result<Vec<Word>, Error> {
    let has_gaps = cells.len() > geometry.cell_count();
    let word = |(index, cell): (usize, &&str)| {
        let is_it = |symbol: &str| symbol.eq_ignore_ascii_case(cell);
        let own = || geometry.symbols().split_inclusive(|_| true).position(is_it);
        let own = geometry.has_letters().then(own).flatten().map(|at| Word::Number(at as u8 + 1));
        let read = own.or_else(|| Word::new(cell, *SIZES.end()));
        read.filter(|word| !matches!(word, Word::Unknown | Word::Marks(_)))
            .ok_or_else(|| fault(geometry, index, has_gaps, cell))
    };
    cells.iter().enumerate().map(word).collect()
}

/// A square or a samurai, in the symbols that its cells show.
pub(super) fn grid(cells: &[&str]) -> Result<Grid, Error> {
    let (geometry, digits) = board(&words(&geometry_of(cells.len())?, cells)?)?;
    Ok(Grid::of(&digits, &geometry))
}

/// In the symbols of a board that is known.
pub(super) fn on_board(geometry: &Geometry, cells: &[&str]) -> Result<Grid, Error> {
    Ok(Grid::of(&digits(geometry, words(geometry, cells)?.into_iter())?, geometry))
}

pub(super) fn is_border(line: &str) -> bool {
    line.contains(['-', '='])
        && !line.contains(char::is_alphanumeric)
        && !line.contains("- -")
        && !line.contains("..")
}

/// A line's fields if it has separators, its words if they are short, and else its characters. Of a
/// list, only what is in its brackets counts.
pub(super) fn cells(line: &str) -> Vec<&str> {
    let line = line.find('[').map_or(line, |start| &line[start..]);
    let line = line.rfind(']').map_or(line, |end| &line[..end]);
    let is_layout = |c: char| c.is_whitespace() || "|[]\"'/".contains(c);
    if line.contains([',', ';']) || (line.contains('\t') && !line.contains(' ')) {
        return line.split([',', ';', '\t']).map(|field| field.trim_matches(is_layout)).collect();
    }
    let words = Vec::from_iter(line.split(is_layout).filter(|word| !word.is_empty()));
    if words.len() >= *SIZES.start() && words.iter().all(|word| word.len() <= 2) {
        return words;
    }
    words.iter().flat_map(|word| word.split_inclusive(|_| true)).collect()
}

/// Those of all rows.
pub(super) fn all_cells(text: &str) -> Vec<&str> {
    text.lines().filter(|line| !is_border(line)).flat_map(cells).collect()
}

/// With the usual boxes, and no more rules.
impl From<&Grid> for Definition {
    fn from(givens: &Grid) -> Self {
        let layout = Layout::new(givens.geometry().clone());
        let digits = |&digit: &u8| if digit == 0 { layout.digits() } else { only(digit.into()) };
        let start = givens.digits().iter().map(digits).collect();
        Self::plain(layout, start)
    }
}

impl Definition {
    /// Whether its givens, as they print, read back as a board of its kind.
    pub(in crate::variant) fn is_told_by_cells(&self) -> bool {
        let geometry = self.geometry();
        let is_told =
            || self.givens().to_string().parse().is_ok_and(|own: Grid| own.geometry() == geometry);
        geometry.is_told_by_count() || (geometry.size() > 9 && is_told())
    }
}
