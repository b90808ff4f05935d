//! A random full grid. Changing this rule changes what every seed gives.

use crate::board::{Cell, Digit, DigitSet, Grid};
use crate::random::Random;
use crate::transform::Transform;

/// The digits placed in each row, column and box.
#[derive(Clone, Copy, Default)]
pub(super) struct Placed([[u16; 9]; 3]);

impl Placed {
    pub(super) fn of(grid: &Grid) -> Self {
        if grid.clue_count() == 81 {
            return Self([[DigitSet::ALL.bits(); 9]; 3]);
        }
        let mut placed = Self::default();
        Cell::all().for_each(|cell| {
            grid.get(cell).into_iter().for_each(|digit| placed.toggle(cell, digit))
        });
        placed
    }

    /// The digits that none of the cell's units has.
    pub(super) fn free(&self, cell: Cell) -> DigitSet {
        let [rows, columns, boxes] = &self.0;
        DigitSet::from_bits(!(rows[cell.row()] | columns[cell.column()] | boxes[cell.box_index()]))
    }

    /// Places the digit in the cell, or takes it back.
    pub(super) fn toggle(&mut self, cell: Cell, digit: Digit) {
        for (units, index) in self.0.iter_mut().zip([cell.row(), cell.column(), cell.box_index()]) {
            units[index] ^= DigitSet::from(digit).bits();
        }
    }
}

/// Fills the cells in order, each with a random digit that fits, and backs out of dead ends. Any
/// grid can come of that. A random transform then evens out the bias of going from the top.
pub(super) fn full_grid(random: &mut Random) -> Grid {
    let mut grid = Grid::EMPTY;
    let mut placed = Placed::default();
    let mut untried = [DigitSet::ALL; 82];
    let mut index = 0;
    while index < 81 {
        let cell = Cell::at(index);
        if let Some(abandoned) = grid.get(cell) {
            placed.toggle(cell, abandoned);
        }
        let options = untried[index] & placed.free(cell);
        let choice = options.iter().nth(random.below(options.len()));
        grid.set(cell, choice);
        if let Some(digit) = choice {
            placed.toggle(cell, digit);
            untried[index] = options - digit.into();
            index += 1;
            untried[index] = DigitSet::ALL;
        } else {
            index -= 1;
        }
    }
    Transform::draw(random).apply(&grid)
}
