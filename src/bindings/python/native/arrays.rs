//! Boards in arrays of any integer type and any strides, seen as their bytes.

use ninefold::{Cell, Grid};
use numpy::ndarray::{ArrayView4, Axis};
use numpy::{PyReadwriteArray1, PyUntypedArrayMethods};
use pyo3::prelude::*;

/// The axes are board, row, column, and byte from the least.
pub struct Cells<'a> {
    pub bytes: ArrayView4<'a, u8>,
    pub is_signed: bool,
}

impl Cells<'_> {
    pub fn grid(&self, index: usize) -> Result<Grid, String> {
        let board = self.bytes.index_axis(Axis(0), index);
        let (digits, excess) = match board.as_slice() {
            Some(bytes) if bytes.len() == 81 => narrowed::<1>(bytes),
            Some(bytes) if bytes.len() == 81 * 2 => narrowed::<2>(bytes),
            Some(bytes) if bytes.len() == 81 * 4 => narrowed::<4>(bytes),
            Some(bytes) if bytes.len() == 81 * 8 => narrowed::<8>(bytes),
            _ => {
                let (mut digits, mut excess) = ([0; 81], 0);
                for (byte, plane) in board.axis_iter(Axis(2)).enumerate() {
                    for (row, line) in digits.as_chunks_mut::<9>().0.iter_mut().enumerate() {
                        for (column, digit) in line.iter_mut().enumerate() {
                            match byte {
                                0 => *digit = plane[[row, column]],
                                _ => excess |= u64::from(plane[[row, column]]),
                            }
                        }
                    }
                }
                (digits, excess)
            }
        };
        Grid::from_digits(digits).filter(|_| excess == 0).ok_or_else(|| self.fault(index))
    }

    #[cold]
    fn fault(&self, index: usize) -> String {
        let value = |cell: Cell| {
            let bytes = (0..self.bytes.len_of(Axis(3)))
                .rev()
                .map(|byte| self.bytes[[index, cell.row(), cell.column(), byte]]);
            let is_negative = self.is_signed && bytes.clone().next() >= Some(0x80);
            bytes.fold(-i128::from(is_negative), |value, byte| value << 8 | i128::from(byte))
        };
        let stray = Cell::all().find(|&cell| !(0..=9).contains(&value(cell)));
        stray.map_or("the array changed during the call".to_owned(), |cell| {
            out_of_range(cell, value(cell))
        })
    }
}

pub fn out_of_range(cell: Cell, value: impl std::fmt::Display) -> String {
    format!("{cell} is {value}, and a cell must be from 0 to 9")
}

/// The least byte of each value, and what the others hold.
fn narrowed<const WIDTH: usize>(bytes: &[u8]) -> ([u8; 81], u64) {
    let (mut digits, mut all) = ([0; 81], 0);
    for (digit, bytes) in digits.iter_mut().zip(bytes.as_chunks::<WIDTH>().0) {
        let mut value = [0; 8];
        value[..WIDTH].copy_from_slice(bytes);
        (*digit, all) = (bytes[0], all | u64::from_le_bytes(value));
    }
    (digits, all >> 8)
}

/// Room for boards: the bytes of a contiguous array, and the width of its values.
#[derive(FromPyObject)]
pub struct Room<'py>(PyReadwriteArray1<'py, u8>, usize);

impl Room<'_> {
    pub fn len(&self) -> usize {
        self.0.len() / (81 * self.1)
    }

    /// What writes the next board at each call.
    pub fn writer(&mut self) -> PyResult<impl FnMut(&Grid) + Send> {
        let width = self.1;
        let mut places = self.0.as_slice_mut()?.chunks_exact_mut(81 * width);
        Ok(move |grid: &Grid| match (places.next(), width) {
            (None, _) => {}
            (Some(place), 1) => widen::<1>(grid, place),
            (Some(place), 2) => widen::<2>(grid, place),
            (Some(place), 4) => widen::<4>(grid, place),
            (Some(place), _) => widen::<8>(grid, place),
        })
    }
}

fn widen<const WIDTH: usize>(grid: &Grid, place: &mut [u8]) {
    for (bytes, &digit) in place.as_chunks_mut::<WIDTH>().0.iter_mut().zip(grid.digits()) {
        *bytes = [0; WIDTH];
        bytes[if cfg!(target_endian = "little") { 0 } else { WIDTH - 1 }] = digit;
    }
}
