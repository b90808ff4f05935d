//! Sets of cells.

use std::ops::{BitAnd, BitOr, Sub};

use super::tables::{PEERS, UNITS};
use super::{Cell, Unit};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct CellSet(u128);

static PEER_SETS: [CellSet; 81] = sets(&PEERS);
static UNIT_SETS: [CellSet; 27] = sets(&UNITS);

const fn sets<const N: usize, const M: usize>(lists: &[[u8; M]; N]) -> [CellSet; N] {
    let (mut sets, mut index) = ([CellSet(0); N], 0);
    while index < N * M {
        sets[index / M].0 |= 1 << lists[index / M][index % M];
        index += 1;
    }
    sets
}

impl CellSet {
    pub(crate) const ALL: Self = Self((1 << 81) - 1);

    pub(crate) fn of(unit: Unit) -> Self {
        UNIT_SETS[unit.index()]
    }

    /// The cells that share a unit with this one.
    pub(crate) fn seeing(cell: Cell) -> Self {
        PEER_SETS[cell.index()]
    }

    /// The cells that share a unit with each of these.
    pub(crate) fn seeing_all(cells: impl IntoIterator<Item = Cell>) -> Self {
        cells.into_iter().fold(Self::ALL, |set, cell| set & Self::seeing(cell))
    }

    pub(crate) fn contains(self, cell: Cell) -> bool {
        self.0 >> cell.index() & 1 != 0
    }

    pub(crate) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }
}

/// Takes the cells out in order.
impl Iterator for CellSet {
    type Item = Cell;

    fn next(&mut self) -> Option<Cell> {
        let cell = (self.0 != 0).then(|| Cell::at(self.0.trailing_zeros() as usize));
        self.0 &= self.0.wrapping_sub(1);
        cell
    }
}

impl From<Cell> for CellSet {
    fn from(cell: Cell) -> Self {
        Self(1 << cell.index())
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells.into_iter().fold(Self(0), |set, cell| set | cell.into())
    }
}

impl BitAnd for CellSet {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for CellSet {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for CellSet {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
