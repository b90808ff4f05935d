//! Where resulting boards go.

use ninefold::{Grid, variant};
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

/// It takes the next board. No digits make a blank board in an array, and None in a list.
pub type Write<'a> = &'a mut (dyn FnMut(Cells<'_>) + Send);

/// A board's digits, with 0 for a blank, and whether the first of the others prints as 0.
#[derive(Clone, Copy, Default)]
pub struct Cells<'a>(&'a [u8], bool);

impl<'a> From<&'a Grid> for Cells<'a> {
    fn from(grid: &'a Grid) -> Self {
        Self::from_one(grid.digits())
    }
}

impl<'a> From<&'a variant::Grid> for Cells<'a> {
    fn from(grid: &'a variant::Grid) -> Self {
        Self(grid.digits(), grid.geometry().symbols().starts_with('0'))
    }
}

impl<'a> Cells<'a> {
    pub fn from_one(digits: &'a [u8]) -> Self {
        Self(digits, false)
    }

    pub fn characters(self, blank: u8) -> impl Iterator<Item = u8> {
        let least = u8::from(!self.1);
        // Without a table, so that it is vectorised.
        self.0.iter().map(move |&digit| match digit + least {
            _ if digit == 0 => blank,
            next @ ..=10 => b'0' - 1 + next,
            next => b'A' - 11 + next,
        })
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
                work(&mut |Cells(digits, _)| match (places.next(), width) {
                    (None, _) => {}
                    (Some(place), _) if digits.is_empty() => place.fill(0),
                    (Some(place), 1) => widen::<1>(digits, place),
                    (Some(place), 2) => widen::<2>(digits, place),
                    (Some(place), 4) => widen::<4>(digits, place),
                    (Some(place), _) => widen::<8>(digits, place),
                })
            }
            Self::Texts(list, blank) => {
                let (mut text, mut ends) = (Vec::new(), vec![0]);
                work(&mut |cells| {
                    text.extend(cells.characters(blank as u8));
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

fn widen<const WIDTH: usize>(digits: &[u8], place: &mut [u8]) {
    for (bytes, &digit) in place.as_chunks_mut::<WIDTH>().0.iter_mut().zip(digits) {
        *bytes = [0; WIDTH];
        bytes[if cfg!(target_endian = "little") { 0 } else { WIDTH - 1 }] = digit;
    }
}
