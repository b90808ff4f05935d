//! A stretch of an argument's boards as puzzles, and what must be said of each row.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use ninefold::variant::{Additions, Notice, Prediction};
use ninefold::{Grid, Puzzle};
use numpy::{PyReadonlyArray4, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::arrays::Cells;
use crate::jobs::{Pace, bad};
use crate::objects::Item;

/// How one argument is read, and what that has brought to light.
#[pyclass(frozen)]
pub struct Reading {
    name: String,
    additions: Option<Additions>,
    ignores_rules: bool,
    /// Whether a malformed row is noted, so that the others can go on.
    coerces: bool,
    /// For the rows that have any: their notices, or why they are malformed.
    remarks: Mutex<BTreeMap<usize, Result<Vec<Notice>, String>>>,
}

#[pymethods]
impl Reading {
    #[new]
    fn new(
        name: String,
        variant: Option<&str>,
        ignores_rules: bool,
        coerces: bool,
    ) -> PyResult<Self> {
        let additions = variant.map(str::parse).transpose().map_err(bad("variant"))?;
        Ok(Self { name, additions, ignores_rules, coerces, remarks: Mutex::default() })
    }

    /// Each with its row, as its kind and its text.
    fn notices(&self) -> Vec<(usize, &'static str, String)> {
        let remarks = self.remarks();
        let all = remarks.iter().flat_map(|(row, own)| own.iter().flatten().map(|own| (*row, own)));
        all.map(|(row, notice)| (row, notice.kind(), notice.to_string())).collect()
    }

    /// The malformed rows, each with its cause.
    fn faults(&self) -> BTreeMap<usize, String> {
        self.remarks().iter().filter_map(|(&row, own)| Some((row, own.clone().err()?))).collect()
    }
}

impl Reading {
    fn remarks(&self) -> MutexGuard<'_, BTreeMap<usize, Result<Vec<Notice>, String>>> {
        self.remarks.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(FromPyObject)]
enum Objects<'py> {
    /// With whether its values are signed.
    Array(PyReadonlyArray4<'py, u8>, bool),
    List(Bound<'py, PyList>),
}

/// The boards, and the first one's row in their argument, unless that is a single board.
#[derive(FromPyObject)]
pub struct Boards<'py>(Objects<'py>, Option<usize>, Bound<'py, Reading>);

impl Boards<'_> {
    pub fn rows(&self) -> Rows<'_> {
        let (len, source) = match &self.0 {
            Objects::Array(array, is_signed) => (
                array.shape()[0],
                Source::Cells(Cells { bytes: array.as_array(), is_signed: *is_signed }),
            ),
            Objects::List(list) => {
                let items = Vec::from_iter(list.iter().map(|object| Item::new(&object)));
                (items.len(), Source::Items(items))
            }
        };
        Rows { source, len, first: self.1, reading: self.2.get() }
    }
}

enum Source<'a> {
    Cells(Cells<'a>),
    Items(Vec<Item>),
}

/// [`Boards`] that can be read without the GIL.
pub struct Rows<'a> {
    source: Source<'a>,
    first: Option<usize>,
    reading: &'a Reading,
    pub len: usize,
}

impl Rows<'_> {
    /// A board's row in the whole argument.
    pub fn number(&self, index: usize) -> usize {
        self.first.unwrap_or(0) + index
    }

    /// The same in a message.
    pub fn place(&self, index: usize) -> String {
        let name = &self.reading.name;
        self.first.map_or(name.clone(), |first| format!("row {} of {name}", first + index))
    }

    pub fn fault(&self, index: usize, cause: impl Display) -> PyErr {
        bad(&self.place(index))(cause)
    }

    /// Whether the argument is one board, and no list of them.
    pub fn is_one(&self) -> bool {
        self.first.is_none()
    }

    /// For a call that takes a classic board microseconds. A variant takes a hundred times as long.
    pub fn pace(&self) -> Pace {
        let are_classic = match &self.source {
            Source::Cells(cells) => cells.size() == 9,
            Source::Items(items) => items.iter().all(|item| matches!(item, Item::Grid(_))),
        };
        if are_classic && self.reading.additions.is_none() { Pace::Quick } else { Pace::Slow }
    }

    pub fn text(&self, index: usize) -> Option<&[u8]> {
        if let Source::Items(items) = &self.source { items[index].text() } else { None }
    }

    /// An error is only its cause.
    #[inline]
    fn read(&self, index: usize) -> Result<Puzzle, String> {
        let puzzle = match &self.source {
            Source::Cells(cells) => cells.puzzle(index),
            Source::Items(items) => items[index].puzzle(self.reading.ignores_rules),
        };
        let Some(additions) = self.reading.additions else { return puzzle };
        puzzle?.with(additions).map_err(|error| error.to_string())
    }

    /// Every puzzle comes through here, so that no call can forget its notices. For a malformed row
    /// that is coerced, it is a board without a solution.
    #[inline]
    pub fn puzzle(&self, index: usize) -> PyResult<Puzzle> {
        let (puzzle, remark) = match self.read(index) {
            Ok(puzzle) => match puzzle.notices() {
                notices if notices.is_empty() => return Ok(puzzle),
                notices => (puzzle, Ok(notices)),
            },
            Err(cause) if self.reading.coerces => {
                (Grid::from_digits([1; 81]).unwrap_or_default().into(), Err(cause))
            }
            Err(cause) => return Err(self.fault(index, cause)),
        };
        self.reading.remarks().insert(self.number(index), remark);
        Ok(puzzle)
    }

    /// For a call that rests on the classic rules.
    pub fn grid(&self, index: usize) -> PyResult<Grid> {
        if let Source::Cells(cells) = &self.source
            && self.pace() == Pace::Quick
            && let Ok(grid) = cells.grid(index)
        {
            return Ok(grid);
        }
        self.puzzle(index)?.classic_givens().map_err(|cause| self.fault(index, cause))
    }

    /// A board that goes with a puzzle, as its solution does. Only that tells an unusual shape.
    #[inline]
    pub fn board_of(&self, index: usize, puzzle: &Puzzle) -> PyResult<Puzzle> {
        let board = match self.read(index) {
            Ok(board) if board.geometry() == puzzle.geometry() => Ok(board),
            board if puzzle.geometry().is_usual() => board,
            _ => self.prediction(index, puzzle)?.map(|read| Puzzle::from(&read.grid)),
        };
        board.map_err(|cause| self.fault(index, cause))
    }

    /// Whether a puzzle has just the rules that are added to every row.
    pub fn are_rules_added(&self, puzzle: &Puzzle) -> bool {
        let with = |own| Puzzle::from(&puzzle.givens()).with(own).is_ok_and(|own| own == *puzzle);
        self.reading.additions.is_none_or(with)
    }

    /// Text may be a model's whole reply to the puzzle. The inner error is that of a coerced row.
    pub fn prediction(
        &self,
        index: usize,
        puzzle: &Puzzle,
    ) -> PyResult<Result<Prediction, String>> {
        let in_reply = |reply| puzzle.read_prediction(&String::from_utf8_lossy(reply));
        let found = match self.text(index) {
            Some(reply) => in_reply(reply).map_err(|error| error.to_string()),
            None => self.read(index).map(|board| board.givens().into()),
        };
        match found {
            Err(cause) if !self.reading.coerces => Err(self.fault(index, cause)),
            found => Ok(found),
        }
    }

    pub fn puzzles(&self, stretch: Range<usize>) -> PyResult<Vec<Puzzle>> {
        gather(stretch, |index| self.puzzle(index))
    }

    pub fn grids(&self, stretch: Range<usize>) -> PyResult<Vec<Grid>> {
        gather(stretch, |index| self.grid(index))
    }
}

/// Unlike `collect`, it knows how much room to make.
pub fn gather<T>(
    stretch: Range<usize>,
    mut get: impl FnMut(usize) -> PyResult<T>,
) -> PyResult<Vec<T>> {
    let mut all = Vec::with_capacity(stretch.len());
    for index in stretch {
        all.push(get(index)?);
    }
    Ok(all)
}
