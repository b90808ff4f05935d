//! Where resulting boards go.

use ninefold::{Grid, Puzzle, variant};
use numpy::PyReadwriteArray1;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

#[derive(FromPyObject)]
pub enum Output<'py> {
    /// The bytes of a contiguous array, the width of its values, and a board's cells.
    Array(PyReadwriteArray1<'py, u8>, usize, usize),
    /// A list that gains strings, and their character for a blank.
    Texts(Bound<'py, PyList>, char),
}

/// The symbols of a classic board.
pub const NINE: &str = "123456789";

/// It takes the next board. None makes a blank board in an array, and None in a list.
pub type Write<'a> = &'a mut (dyn FnMut(Cells<'_>) + Send);

#[derive(Clone, Copy, Default)]
pub enum Cells<'a> {
    #[default]
    None,
    /// With 0 for a blank, and with the symbols of the others.
    Digits(&'a [u8], &'a str),
    /// A puzzle whose digits do not say all. No array holds one.
    Text(&'a str),
}

impl<'a> From<&'a Grid> for Cells<'a> {
    fn from(grid: &'a Grid) -> Self {
        Self::Digits(grid.digits(), NINE)
    }
}

impl<'a> From<&'a variant::Grid> for Cells<'a> {
    fn from(grid: &'a variant::Grid) -> Self {
        Self::Digits(grid.digits(), grid.geometry().symbols())
    }
}

impl Output<'_> {
    /// How many each board must have, if all must have the same.
    pub fn cells(&self) -> Option<usize> {
        if let Self::Array(.., cells) = self { Some(*cells) } else { None }
    }

    /// Takes what `work` writes, which needs no GIL for that.
    pub fn fill(self, work: impl FnOnce(Write<'_>) -> PyResult<()>) -> PyResult<()> {
        match self {
            Self::Array(mut bytes, width, cells) => {
                let mut places = bytes.as_slice_mut()?.chunks_exact_mut(width * cells);
                work(&mut |cells| match (places.next(), cells, width) {
                    (None, ..) => {}
                    (Some(place), Cells::Digits(digits, _), 1) => widen::<1>(digits, place),
                    (Some(place), Cells::Digits(digits, _), 2) => widen::<2>(digits, place),
                    (Some(place), Cells::Digits(digits, _), 4) => widen::<4>(digits, place),
                    (Some(place), Cells::Digits(digits, _), _) => widen::<8>(digits, place),
                    (Some(place), ..) => place.fill(0),
                })
            }
            Self::Texts(list, blank) => {
                let (mut text, mut ends) = (Vec::new(), vec![0]);
                work(&mut |cells| {
                    match cells {
                        Cells::None => {}
                        Cells::Digits(own, symbols) => {
                            let blank = if symbols.starts_with('1') { blank as u8 } else { b'.' };
                            text.extend(characters(own, symbols, blank))
                        }
                        Cells::Text(own) => text.extend(own.bytes()),
                    }
                    ends.push(text.len());
                })?;
                ends.array_windows().try_for_each(|&[start, end]| {
                    let line = || PyString::from_bytes(list.py(), &text[start..end]);
                    list.append((start < end).then(line).transpose()?)
                })
            }
        }
    }
}

/// As its digits, if those say all.
pub fn write_whole(write: Write<'_>, puzzle: &Puzzle) {
    match puzzle.is_only_cells() && !puzzle.has_given_marks() {
        true => write((&puzzle.givens()).into()),
        false => write(Cells::Text(&puzzle.to_string())),
    }
}

pub fn characters(digits: &[u8], symbols: &str, blank: u8) -> impl Iterator<Item = u8> {
    let mut table = [blank; 32];
    table[1..=symbols.len()].copy_from_slice(symbols.as_bytes());
    digits.iter().map(move |&digit| table[usize::from(digit & 31)])
}

fn widen<const WIDTH: usize>(digits: &[u8], place: &mut [u8]) {
    for (bytes, &digit) in place.as_chunks_mut::<WIDTH>().0.iter_mut().zip(digits) {
        *bytes = [0; WIDTH];
        bytes[if cfg!(target_endian = "little") { 0 } else { WIDTH - 1 }] = digit;
    }
}
