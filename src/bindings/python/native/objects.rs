//! Boards as Python objects: strings, nested lists, and dicts.

use ninefold::{Grid, Puzzle, variant};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyDict, PyList, PyString, PyTuple};

use crate::arrays::{of_digits, out_of_range};

/// What is taken from an object while the GIL is held.
pub enum Item {
    Grid(Grid),
    /// Of another size.
    Digits(Vec<u8>),
    /// It is left to the reader, which needs more stack than the caller may have.
    Text(Vec<u8>),
    Bad(String),
}

impl Item {
    pub fn new(object: &Bound<'_, PyAny>) -> Self {
        if let Ok(text) = object.cast::<PyString>() {
            // Only a lone surrogate cannot be encoded.
            let lossy = |_| Self::Text(text.to_string_lossy().as_bytes().into());
            text.encode_utf8().map_or_else(lossy, |bytes| Self::of_text(bytes.as_bytes()))
        } else if let Ok(bytes) = object.cast::<PyBytes>() {
            Self::of_text(bytes.as_bytes())
        } else if object.is_instance_of::<PyDict>() {
            let json = || object.py().import("ninefold._dicts")?.call_method1("to_json", (object,));
            json().map_or_else(|error| Self::Bad(error.to_string()), |text| Self::new(&text))
        } else {
            nested(object).map_or_else(Self::Bad, |digits| {
                let classic = digits[..].try_into().ok().and_then(Grid::from_digits);
                classic.map_or(Self::Digits(digits), Self::Grid)
            })
        }
    }

    fn of_text(bytes: &[u8]) -> Self {
        let packed = bytes.try_into().ok().and_then(Grid::from_packed);
        packed.map_or_else(|| Self::Text(bytes.into()), Self::Grid)
    }

    pub fn text(&self) -> Option<&[u8]> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub fn puzzle(&self, ignores_rules: bool) -> Result<Puzzle, String> {
        let read = if ignores_rules { Puzzle::read_givens } else { Puzzle::read };
        match self {
            Self::Grid(grid) => Ok((*grid).into()),
            Self::Digits(digits) => of_digits(digits.clone()),
            Self::Text(text) => read(text).map_err(|cause| in_python_terms(&cause)),
            Self::Bad(cause) => Err(cause.clone()),
        }
    }
}

/// The reader's advice names the command's flags.
pub fn in_python_terms(cause: &variant::Error) -> String {
    cause
        .to_string()
        .replace("--ignore-rules", "ignore_rules=True")
        .replace("--column", "column=")
        .replace("--boxes ", "boxes=")
}

/// The cells of a board, or its rows.
fn nested(object: &Bound<'_, PyAny>) -> Result<Vec<u8>, String> {
    let mut cells = parts(object).ok_or_else(|| format!("{} is not a board", shown(object)))?;
    let count = cells.len();
    if (4..=16).contains(&count) && parts(&cells[0]).is_some_and(|row| row.len() > 2) {
        for (number, row) in (1..).zip(std::mem::take(&mut cells)) {
            let row = parts(&row).unwrap_or_default();
            if row.len() != count {
                return Err(format!("expected {count} cells in r{number}, found {}", row.len()));
            }
            cells.extend(row);
        }
    }
    let size = cells.len().isqrt();
    if size * size != cells.len() || !(4..=16).contains(&size) {
        return Err(format!(
            "expected the cells or the rows of a board from 4×4 to 16×16, found {count}"
        ));
    }
    let checked = |(cell, object)| {
        let digit = digit(&object).filter(|&digit| usize::from(digit) <= size);
        digit.ok_or_else(|| out_of_range(cell, size, shown(&object)))
    };
    cells.into_iter().enumerate().map(checked).collect()
}

/// The items of a list, a tuple, a string or an array.
fn parts<'py>(object: &Bound<'py, PyAny>) -> Option<Vec<Bound<'py, PyAny>>> {
    let is_plain = object.is_instance_of::<PyList>()
        || object.is_instance_of::<PyTuple>()
        || object.is_instance_of::<PyString>();
    let list = if is_plain { object.clone() } else { object.call_method0("tolist").ok()? };
    list.try_iter().ok()?.collect::<PyResult<_>>().ok()
}

fn digit(object: &Bound<'_, PyAny>) -> Option<u8> {
    match object.cast::<PyString>().map(|text| text.to_string_lossy()).as_deref() {
        Ok("" | " " | ".") => Some(0),
        Ok(letter) if letter.len() == 1 => u8::from_str_radix(letter, 17).ok(),
        Ok(text) => text.parse().ok(),
        Err(_) if object.is_none() => Some(0),
        Err(_) if object.is_instance_of::<PyBool>() => None,
        // That is the missing value of pandas, which need not be installed.
        Err(_) => object
            .extract()
            .ok()
            .or_else(|| (object.get_type().name().ok()? == "NAType").then_some(0)),
    }
}

fn shown(object: &Bound<'_, PyAny>) -> String {
    /// Enough to recognise it by.
    const LONGEST: usize = 40;
    let text = object.repr().map_or("an object".to_owned(), |text| text.to_string());
    text.char_indices().nth(LONGEST).map_or(text.clone(), |(end, _)| format!("{}...", &text[..end]))
}
