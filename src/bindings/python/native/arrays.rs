//! Boards in arrays of any integer type and any strides, seen as their bytes.

use ninefold::{Grid, Puzzle, variant};
use numpy::ndarray::{ArrayView4, Axis};

/// The axes are board, row, column, and byte from the least.
pub struct Cells<'a> {
    pub bytes: ArrayView4<'a, u8>,
    pub is_signed: bool,
}

impl Cells<'_> {
    /// The length of a board's side.
    pub fn size(&self) -> usize {
        self.bytes.len_of(Axis(1))
    }

    pub fn puzzle(&self, index: usize) -> Result<Puzzle, String> {
        if self.size() == 9 {
            return self.grid(index).map(Puzzle::from);
        }
        let digit = |cell| self.digit(index, cell);
        of_digits((0..self.size().pow(2)).map(digit).collect::<Result<_, _>>()?)
    }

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

    fn digit(&self, index: usize, cell: usize) -> Result<u8, String> {
        let size = self.size();
        let bytes = (0..self.bytes.len_of(Axis(3)))
            .rev()
            .map(|byte| self.bytes[[index, cell / size, cell % size, byte]]);
        let is_negative = self.is_signed && bytes.clone().next() >= Some(0x80);
        let value =
            bytes.fold(-i128::from(is_negative), |value, byte| value << 8 | i128::from(byte));
        let digit = u8::try_from(value).ok().filter(|&digit| usize::from(digit) <= size);
        digit.ok_or_else(|| out_of_range(cell, size, value))
    }

    #[cold]
    fn fault(&self, index: usize) -> String {
        let stray = (0..81).find_map(|cell| self.digit(index, cell).err());
        stray.unwrap_or_else(|| "the array changed during the call".to_owned())
    }
}

pub fn of_digits(digits: Vec<u8>) -> Result<Puzzle, String> {
    let grid = variant::Grid::from_digits(digits).map_err(|error| error.to_string())?;
    Ok(grid.classic().map_or_else(|| Puzzle::from(&grid), Puzzle::from))
}

pub fn out_of_range(cell: usize, size: usize, value: impl std::fmt::Display) -> String {
    let (row, column) = (cell / size + 1, cell % size + 1);
    format!("r{row}c{column} is {value}, and a cell must be from 0 to {size}")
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
