//! A transform as a value.

use std::array::from_fn;

use static_assertions::assert_impl_all;

use super::tables::{
    BAND_SWAPS, COLUMN_SWAPS, FLIP_LEFT_RIGHT, FLIP_UP_DOWN, ORDERS, ROW_SWAPS, STACK_SWAPS,
    TRANSPOSE, TURNS,
};
use crate::board::{Candidates, Cell, Digit, Grid};
use crate::random::{Purpose, Random};

const SAME_DIGITS: [u8; 10] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];

/// A change that keeps every sudoku what it is: a permutation of the cells that keeps rows, columns and boxes together,
/// and a permutation of the digits.
///
/// Transforms compose with [`then`](Self::then) into one, which is applied in one pass. One also
/// parses from, and prints as, the instructions of the `transform` command, such as `"1 1 3 2 0 2"`.
///
/// ```
/// use ninefold::{Generator, Transform};
///
/// let half_turn = Transform::FLIP_UP_DOWN.then(&Transform::FLIP_LEFT_RIGHT);
/// assert_eq!(half_turn, Transform::rotate(2));
///
/// let puzzle = Generator::new(7).puzzle(0);
/// assert_eq!(half_turn.apply(&puzzle).digits()[0], puzzle.digits()[80]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Transform {
    /// Cell i gets its digit from cell `sources[i]`.
    sources: [u8; 81],
    /// Digit d becomes `digits[d]`, and a blank stays 0.
    digits: [u8; 10],
}

assert_impl_all!(Transform: Copy, Send, Sync);

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Transform {
    /// Changes nothing.
    pub const IDENTITY: Self = Self::moving(&TURNS[0]);
    /// Reverses the order of the rows.
    pub const FLIP_UP_DOWN: Self = Self::moving(&FLIP_UP_DOWN);
    /// Reverses the order of the columns.
    pub const FLIP_LEFT_RIGHT: Self = Self::moving(&FLIP_LEFT_RIGHT);
    /// Exchanges rows for columns.
    pub const TRANSPOSE: Self = Self::moving(&TRANSPOSE);

    const fn moving(sources: &[u8; 81]) -> Self {
        Self { sources: *sources, digits: SAME_DIGITS }
    }

    /// Turns clockwise, or the other way for a negative number.
    pub fn rotate(quarter_turns: i64) -> Self {
        Self::moving(&TURNS[quarter_turns.rem_euclid(4) as usize])
    }

    /// Exchanges two digits.
    pub fn swap_digits(x: Digit, y: Digit) -> Self {
        let mut transform = Self::IDENTITY;
        transform.digits.swap(x.get().into(), y.get().into());
        transform
    }

    /// Exchanges two bands (blocks of three rows), if both are from 0 to 2.
    pub fn swap_bands(x: usize, y: usize) -> Option<Self> {
        Self::swap(&BAND_SWAPS, x, y)
    }

    /// Exchanges two stacks (blocks of three columns), if both are from 0 to 2.
    pub fn swap_stacks(x: usize, y: usize) -> Option<Self> {
        Self::swap(&STACK_SWAPS, x, y)
    }

    /// Exchanges two rows, if both are from 0 to 8 and in one band.
    pub fn swap_rows(x: usize, y: usize) -> Option<Self> {
        Self::swap(&ROW_SWAPS, x, y)
    }

    /// Exchanges two columns, if both are from 0 to 8 and in one stack.
    pub fn swap_columns(x: usize, y: usize) -> Option<Self> {
        Self::swap(&COLUMN_SWAPS, x, y)
    }

    /// The tables know a swap by the one of the three that it leaves alone.
    fn swap(tables: &[[u8; 81]], x: usize, y: usize) -> Option<Self> {
        if x >= tables.len() || x / 3 != y / 3 {
            return None;
        }
        let third = || x / 3 * 3 + (3 - x % 3 - y % 3);
        Some(if x == y { Self::IDENTITY } else { Self::moving(&tables[third()]) })
    }

    /// Transform number `index` of a seed, uniform over all 1,218,998,108,160. It is the same in
    /// every version.
    pub fn random(seed: u64, index: u64) -> Self {
        Self::draw(&mut Random::new(Purpose::Transform, seed, index))
    }

    pub(crate) fn draw(random: &mut Random) -> Self {
        let mut lines = || {
            let [chutes, within @ ..]: [[u8; 3]; 4] = from_fn(|_| ORDERS[random.below(6)]);
            from_fn(|line| chutes[line / 3] * 3 + within[line / 3][line % 3])
        };
        let (rows, columns) = (lines(), lines());
        let mut digits = SAME_DIGITS;
        random.shuffle(&mut digits[1..]);
        Self::from_lines(random.below(2) == 1, rows, columns, digits)
    }

    /// Transposes if asked, then fills row i from `rows[i]` and column i from `columns[i]`.
    pub(super) fn from_lines(
        transposed: bool,
        rows: [u8; 9],
        columns: [u8; 9],
        digits: [u8; 10],
    ) -> Self {
        let (down, across) = if transposed { (1, 9) } else { (9, 1) };
        let mut sources = [0; 81];
        for (line, row) in sources.as_chunks_mut().0.iter_mut().zip(rows) {
            *line = columns.map(|column| row * down + column * across);
        }
        Self { sources, digits }
    }

    /// This transform, and after it `next`.
    #[must_use]
    pub fn then(&self, next: &Self) -> Self {
        Self {
            sources: next.sources.map(|source| self.sources[usize::from(source)]),
            digits: self.digits.map(|digit| next.digits[usize::from(digit)]),
        }
    }

    /// The transform that undoes this one.
    #[must_use]
    pub fn inverse(&self) -> Self {
        Self { sources: inverted(&self.sources), digits: inverted(&self.digits) }
    }

    /// The transformed grid.
    pub fn apply(&self, grid: &Grid) -> Grid {
        let mut values = [0; 81];
        for (value, &source) in values.iter_mut().zip(&self.sources) {
            *value = self.digits[usize::from(grid.digits()[usize::from(source)])];
        }
        Grid::from_valid(values)
    }

    /// The transformed pencilmarks.
    pub fn apply_to_candidates(&self, candidates: &Candidates) -> Candidates {
        let mut moved = *candidates;
        for cell in Cell::all() {
            let digits = candidates.get(self.source(cell)).iter();
            moved.set(cell, digits.map(|digit| self.relabel(digit)).collect());
        }
        moved
    }

    /// The cell whose digit moves to `cell`.
    pub(crate) fn source(&self, cell: Cell) -> Cell {
        Cell::at(self.sources[cell.index()].into())
    }

    /// What `digit` becomes.
    pub(crate) fn relabel(&self, digit: Digit) -> Digit {
        Digit::new(self.digits[usize::from(digit.get())]).unwrap_or(digit)
    }
}

fn inverted<const N: usize>(permutation: &[u8; N]) -> [u8; N] {
    let mut inverse = [0; N];
    for (index, &image) in (0..).zip(permutation) {
        inverse[usize::from(image)] = index;
    }
    inverse
}
