//! Moves whole boards in and out of lanes.
//!
//! The kernel wants cell i of every board in vector i, so a board is 81 scattered words.
//! Transposing each 8×8 tile gathers it into ten octets of eight cells, which move in one
//! instruction each. The last cell stays where it is.
//!
//! ```text
//! for the kernel   lane 0  1  2 … 7    8 …      turned        lane 0  1  2 … 7    8 …
//! vector 0              a0 b0 c0  h0 | i0 …     vector 0           a0 a1 a2  a7 | i0 …
//! vector 1              a1 b1 c1  h1 | i1 …     vector 1           b0 b1 b2  b7 | j0 …
//! …                                             …
//! vector 7              a7 b7 c7  h7 | i7 …     vector 7           h0 h1 h2  h7 | p0 …
//! ```

use super::Frame;
use crate::board::Grid;
use crate::simd::{Lanes, Octet};

const LAST: usize = 80;

/// Switches between the kernel's layout and the one that the other functions here expect.
#[inline(always)]
pub(super) fn turn<V: Lanes>(cells: &mut [V; 81]) {
    for tile in cells.as_chunks_mut().0 {
        *tile = V::riffle(&V::riffle(&V::riffle(tile)));
    }
}

/// One board of turned cells.
pub(super) struct Lane<'a, V> {
    cells: &'a mut [V; 81],
    octet: usize,
    row: usize,
}

impl<'a, V: Lanes> Lane<'a, V> {
    #[inline(always)]
    pub(super) fn new(cells: &'a mut [V; 81], lane: usize) -> Self {
        let octet = lane / 8 % cells[0].octets().len();
        Self { cells, octet, row: lane % 8 }
    }

    #[inline(always)]
    fn tile(&mut self, tile: usize) -> &mut Octet {
        &mut self.cells[tile * 8 + self.row].octets_mut()[self.octet]
    }

    #[inline(always)]
    pub(super) fn cell(&mut self, cell: usize) -> &mut u16 {
        let (vector, word) =
            if cell >= LAST { (LAST, self.row) } else { (cell / 8 * 8 + self.row, cell % 8) };
        &mut self.cells[vector].octets_mut()[self.octet][word]
    }

    #[inline(always)]
    pub(super) fn save(&mut self, frame: &mut Frame) {
        for (tile, octet) in frame.as_chunks_mut().0.iter_mut().enumerate() {
            *octet = *self.tile(tile);
        }
        frame[LAST] = *self.cell(LAST);
    }

    #[inline(always)]
    pub(super) fn load(&mut self, frame: &Frame) {
        for (tile, octet) in frame.as_chunks().0.iter().enumerate() {
            *self.tile(tile) = *octet;
        }
        *self.cell(LAST) = frame[LAST];
    }

    #[inline(always)]
    pub(super) fn load_givens(&mut self, grid: &Grid) {
        for (pair, digits) in grid.digits().as_chunks().0.iter().enumerate() {
            let [first, second] = V::expand(digits);
            *self.tile(2 * pair) = first;
            *self.tile(2 * pair + 1) = second;
        }
        let last = grid.digits()[LAST];
        *self.cell(LAST) = if last == 0 { 0x1ff } else { 1 << last >> 1 };
    }

    /// The digits of a solved lane.
    #[inline(always)]
    pub(super) fn solution(&mut self) -> Grid {
        let mut digits = [0; 81];
        for (pair, digits) in digits.as_chunks_mut().0.iter_mut().enumerate() {
            *digits = V::contract([*self.tile(2 * pair), *self.tile(2 * pair + 1)]);
        }
        digits[LAST] = self.cell(LAST).trailing_zeros() as u8 + 1;
        Grid::from_valid(digits)
    }
}
