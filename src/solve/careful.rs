//! The way out of traps: a slow backtracker that learns where a board is tight.
//!
//! Some sparse boards have a small contradiction that singles cannot see. A fast search guesses
//! everywhere else, and refutes it again under each of millions of irrelevant guesses. This one
//! reasons about whole units, and guesses where it has failed before.

use arrayvec::ArrayVec;

use super::{Frame, matching};
use crate::board::{Cell, Grid, Unit};

const ALL_UNITS: u32 = (1 << 27) - 1;

#[derive(Default)]
pub(super) struct Careful {
    /// Contradictions met in each unit.
    failures: [u32; 27],
    guesses: u64,
}

impl Careful {
    pub(super) fn guesses(&self) -> u64 {
        self.guesses
    }

    pub(super) fn is_solvable(&mut self, board: &Frame) -> bool {
        self.search(board, 1).0 > 0
    }

    /// The number of solutions, up to `limit`, and the last one found.
    #[inline(never)]
    pub(super) fn search(&mut self, root: &Frame, limit: u64) -> (u64, Grid) {
        // Each guess on a path fixes another of the 81 cells.
        let mut branches = ArrayVec::<(Frame, Cell), 81>::new();
        let (mut board, mut changed) = (*root, ALL_UNITS);
        let (mut solutions, mut solution) = (0, Grid::EMPTY);
        loop {
            match propagate(&mut board, changed).map(|()| self.choose(&board)) {
                Ok(Some(cell)) => {
                    self.guesses += 1;
                    let mut other = board;
                    other[cell.index()] &= board[cell.index()] - 1;
                    board[cell.index()] ^= other[cell.index()];
                    branches.push((other, cell));
                    changed = units_of(cell);
                    continue;
                }
                Ok(None) => {
                    solutions += 1;
                    solution = Grid::from_valid(board.map(|cell| cell.trailing_zeros() as u8 + 1));
                }
                Err(unit) => self.failures[unit.index()] += 1,
            }
            match branches.pop() {
                Some((other, cell)) if solutions < limit => {
                    (board, changed) = (other, units_of(cell))
                }
                _ => return (solutions, solution),
            }
        }
    }

    /// The open cell with the fewest candidates for the failures in its units.
    fn choose(&self, board: &Frame) -> Option<Cell> {
        Cell::all().filter(|cell| !board[cell.index()].is_power_of_two()).min_by_key(|&cell| {
            let failures: u32 = Unit::around(cell).iter().map(|u| self.failures[u.index()]).sum();
            (board[cell.index()].count_ones() << 24) / (1 + failures)
        })
    }
}

fn units_of(cell: Cell) -> u32 {
    Unit::around(cell).iter().map(|unit| 1 << unit.index()).sum()
}

/// Filters units until none changes. The error is a unit that cannot be filled.
fn propagate(board: &mut Frame, mut changed: u32) -> Result<(), Unit> {
    while changed != 0 {
        let unit = Unit::at(changed.trailing_zeros() as usize);
        let cells = unit.cells();
        let kept = matching::filter(cells.map(|cell| board[cell.index()])).ok_or(unit)?;
        for (cell, kept) in cells.into_iter().zip(kept) {
            if board[cell.index()] == kept {
                continue;
            }
            board[cell.index()] = kept;
            changed |= units_of(cell);
        }
        changed &= !(1 << unit.index());
    }
    Ok(())
}
