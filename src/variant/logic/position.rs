//! The candidates of a board that is being solved.

use crate::variant::cells::{Cell, CellSet, Digits, MOST_CELLS, each_digit, only};

/// Why a board has no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::variant) enum Broken {
    /// This cell has no candidate left.
    Cell(Cell),
    /// The last argument found its house or its clue impossible.
    Argument,
}

pub(super) type Marks = [Digits; MOST_CELLS];

#[derive(Clone)]
pub(in crate::variant) struct Position {
    /// A filled cell has its digit alone.
    pub(in crate::variant) marks: Marks,
    /// The same by digit, from 1.
    places: [CellSet; 17],
    pub(in crate::variant) empty: CellSet,
    /// The cells that have been filled or have lost a candidate, since this was last cleared.
    pub(super) changed: CellSet,
}

impl Position {
    /// The cells of `start` that have one digit are filled. They must not clash.
    pub(in crate::variant) fn new(start: &[Digits], peers: &[CellSet]) -> Self {
        let none = CellSet::default();
        let mut new =
            Self { marks: [0; MOST_CELLS], places: [none; 17], empty: none, changed: none };
        let (mut seen, all) = ([none; 17], start.iter().fold(0, |all, digits| all | digits));
        for (cell, (&digits, &peers)) in (0..=Cell::MAX).zip(start.iter().zip(peers)) {
            if digits.is_power_of_two() {
                let digit = digits.ilog2() as usize + 1;
                seen[digit] = seen[digit] | peers;
                new.places[digit].insert(cell);
                new.marks[usize::from(cell)] = digits;
            } else {
                new.empty.insert(cell);
            }
        }
        for digit in each_digit(all) {
            for cell in (new.empty - seen[digit]).iter() {
                if start[usize::from(cell)] & only(digit) != 0 {
                    new.marks[usize::from(cell)] |= only(digit);
                    new.places[digit].insert(cell);
                }
            }
        }
        new
    }

    pub(in crate::variant) fn at(&self, cell: Cell) -> Digits {
        self.marks[usize::from(cell)]
    }

    pub(super) fn places(&self, digit: usize) -> CellSet {
        self.places[digit]
    }

    pub(super) fn union(&self, cells: CellSet) -> Digits {
        cells.iter().fold(0, |digits, cell| digits | self.at(cell))
    }

    /// Removes the cell's other candidates.
    pub(in crate::variant) fn keep(&mut self, cell: Cell, digits: Digits) -> Result<(), Broken> {
        let lost = self.at(cell) & !digits;
        if lost != 0 {
            each_digit(lost).for_each(|digit| self.places[digit].remove(cell));
            self.marks[usize::from(cell)] ^= lost;
            self.changed.insert(cell);
        }
        if self.at(cell) == 0 { Err(Broken::Cell(cell)) } else { Ok(()) }
    }

    /// Removes what a clue rules out, unless that cannot hold.
    pub(super) fn lose(&mut self, losses: Option<Vec<(Cell, Digits)>>) -> Result<(), Broken> {
        losses
            .ok_or(Broken::Argument)?
            .into_iter()
            .try_for_each(|(cell, lost)| self.keep(cell, !lost))
    }

    /// Removes a digit from some cells.
    pub(super) fn strike(&mut self, digit: usize, cells: CellSet) -> Result<(), Broken> {
        let (losers, mut outcome) = (cells & self.places[digit], Ok(()));
        (self.places[digit], self.changed) = (self.places[digit] - losers, self.changed | losers);
        for cell in losers.iter() {
            self.marks[usize::from(cell)] ^= only(digit);
            outcome = if self.at(cell) == 0 { Err(Broken::Cell(cell)) } else { outcome };
        }
        outcome
    }

    pub(in crate::variant) fn place(
        &mut self,
        cell: Cell,
        digit: usize,
        peers: &[CellSet],
    ) -> Result<(), Broken> {
        self.empty.remove(cell);
        self.changed.insert(cell);
        self.keep(cell, only(digit))?;
        self.strike(digit, peers[usize::from(cell)])
    }
}
