//! Cells, and sets of cells and of digits.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Sub};

/// How many digits a board may have. A cell's candidates fill a word at 16.
pub(super) const SIZES: std::ops::RangeInclusive<usize> = 4..=16;
/// Whole words of a [`CellSet`], with room for a samurai's 369.
pub(super) const MOST_CELLS: usize = 384;

/// A cell's index in reading order.
pub(super) type Cell = u16;

/// Digit d in bit d - 1.
pub(super) type Digits = u16;

pub(super) const fn only(digit: usize) -> Digits {
    1 << (digit - 1)
}

/// The digits from 1 to `last`.
pub(super) const fn up_to(last: usize) -> Digits {
    ((1u32 << last) - 1) as Digits
}

/// In rising order.
pub(super) fn each_digit(digits: Digits) -> impl Iterator<Item = usize> {
    crate::board::ones(digits.into()).map(|place| place + 1)
}

/// Every set of `count` digits from `among` that add up to `total`.
pub(super) fn combinations(among: Digits, count: usize, total: i32) -> Vec<Digits> {
    fn extend(found: &mut Vec<Digits>, chosen: Digits, among: Digits, count: i32, total: i32) {
        if count == 0 {
            return found.extend((total == 0).then_some(chosen));
        }
        // The lowest digit to choose leaves room for the others above it.
        let (steps, highest) = (count * (count - 1) / 2, 16 - among.leading_zeros() as i32);
        let lowest = total - ((count - 1) * (highest + 1) - steps);
        let fitting = each_digit(among).take_while(|&digit| digit as i32 * count + steps <= total);
        for digit in fitting.filter(|&digit| digit as i32 >= lowest) {
            let rest = among & !up_to(digit);
            extend(found, chosen | only(digit), rest, count - 1, total - digit as i32);
        }
    }
    let mut found = Vec::new();
    extend(&mut found, 0, among, count as i32, total);
    found
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct CellSet([u64; MOST_CELLS / 64]);

impl CellSet {
    pub(super) fn of(cells: &[Cell]) -> Self {
        cells.iter().copied().collect()
    }

    #[inline]
    pub(super) fn insert(&mut self, cell: Cell) {
        self.0[usize::from(cell / 64)] |= 1 << (cell % 64);
    }

    #[inline]
    pub(super) fn remove(&mut self, cell: Cell) {
        self.0[usize::from(cell / 64)] &= !(1 << (cell % 64));
    }

    /// So many, from the first.
    pub(super) fn first(count: usize) -> Self {
        Self(from_fn(|word| ((1_u128 << count.saturating_sub(64 * word).min(64)) - 1) as u64))
    }

    pub(super) fn union(sets: impl IntoIterator<Item = Self>) -> Self {
        sets.into_iter().fold(Self::default(), Self::bitor)
    }

    #[inline]
    pub(super) fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// Its cell, if it has exactly one.
    #[inline]
    pub(super) fn lone(self) -> Option<Cell> {
        let mut cells = self.iter();
        cells.next().filter(|_| cells.next().is_none())
    }

    #[inline]
    pub(super) fn contains(self, cell: Cell) -> bool {
        self.0[usize::from(cell / 64)] >> (cell % 64) & 1 == 1
    }

    #[inline]
    pub(super) fn len(self) -> usize {
        // Without the instruction, counting is slow, and most boards have only two words.
        self.0.iter().filter(|&&word| word != 0).map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self.0.iter().fold(0, BitOr::bitor) == 0_u64
    }

    #[inline]
    pub(super) fn iter(self) -> impl Iterator<Item = Cell> {
        let (mut index, mut word) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while word == 0 {
                index += 1;
                word = *self.0.get(index)?;
            }
            let cell = 64 * index + word.trailing_zeros() as usize;
            word &= word - 1;
            Some(cell as Cell)
        })
    }

    #[inline]
    fn with(mut self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
        for word in 0..self.0.len() {
            self.0[word] = join(self.0[word], other.0[word]);
        }
        self
    }

    pub(super) fn to_vec(self) -> Vec<Cell> {
        let mut cells = Vec::with_capacity(self.len());
        cells.extend(self.iter());
        cells
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::default();
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}

impl BitAnd for CellSet {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        self.with(other, |a, b| a & b)
    }
}

impl BitOr for CellSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.with(other, |a, b| a | b)
    }
}

impl Sub for CellSet {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.with(other, |a, b| a & !b)
    }
}
