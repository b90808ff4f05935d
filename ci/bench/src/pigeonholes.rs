//! Pencilmarks that a counting argument refutes, or that just get past it.

use ninefold::{Candidates, Cell, Digit, Grid};

/// Marsaglia's xorshift: the boards must be the same on every run.
pub struct Dice(u64);

impl Dice {
    pub fn new() -> Self {
        Self(88_172_645_463_325_252)
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        (self.0 >> 16) as usize % bound
    }

    pub fn some<T>(&mut self, count: usize, from: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut left = Vec::from_iter(from);
        Vec::from_iter((0..count.min(left.len())).map(|_| left.swap_remove(self.below(left.len()))))
    }
}

/// Takes some rows, and as many columns or boxes. The cells on only one side hold the same digits
/// as those on only the other, so no more than one side's worth of cells can be kept to different
/// digits on the two sides. This keeps `excess` more than that.
pub fn board(dice: &mut Dice, excess: isize) -> Candidates {
    let (count, has_boxes) = (2 + dice.below(6), dice.below(2) == 0);
    let [rows, others] = [0; 2].map(|_| dice.some(count, 0..9));
    let other =
        |cell: Cell| if has_boxes { cell.row() / 3 * 3 + cell.column() / 3 } else { cell.column() };
    let only = |side: bool| {
        let is_on_side = |&cell: &Cell| {
            rows.contains(&cell.row()) == side && others.contains(&other(cell)) != side
        };
        Vec::from_iter(Cell::all().filter(is_on_side))
    };
    let (size, low) = (only(true).len(), 3 + dice.below(4));
    let digits = dice.some(9, (1..=9).filter_map(Digit::new));
    let kept = (size * low + dice.below(9)) / 9;
    let mut board = Candidates::from(Grid::EMPTY);
    let sides = [
        (true, kept, &digits[..low]),
        (false, (size - kept).saturating_add_signed(excess), &digits[low..]),
    ];
    for (side, count, digits) in sides {
        for cell in dice.some(count, only(side)) {
            board.set(cell, digits.iter().copied().collect());
        }
    }
    board
}
