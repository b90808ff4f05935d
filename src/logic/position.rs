//! A puzzle part of the way through, with every candidate pencilled in.

use super::Step;
use crate::board::cover::{GROUPS, groups_of, unit_group};
use crate::board::{Candidate, Candidates, Cell, CellSet, Digit, DigitSet, Grid, Unit, ones};

#[derive(Clone)]
pub(super) struct Position {
    grid: Grid,
    /// What is left of each group. A filled cell has no candidates, and a placed digit no places.
    groups: [u16; GROUPS],
    /// For each digit, the cells that have it as a candidate.
    holders: [CellSet; 9],
    empty: CellSet,
}

impl Position {
    pub(super) fn from_givens(givens: &Grid) -> Self {
        let mut position = Self {
            grid: Grid::EMPTY,
            groups: [0x1ff; GROUPS],
            holders: [CellSet::ALL; 9],
            empty: CellSet::ALL,
        };
        for cell in Cell::all() {
            givens
                .get(cell)
                .into_iter()
                .for_each(|digit| position.place(Candidate { cell, digit }));
        }
        position
    }

    /// A cell with one candidate counts as filled once its peers have lost that candidate.
    pub(super) fn from_marks(marks: &Candidates) -> Self {
        let mut filled = marks.singles();
        for cell in Cell::all() {
            if CellSet::seeing(cell).any(|peer| !(marks.get(peer) & marks.get(cell)).is_empty()) {
                filled.set(cell, None);
            }
        }
        let mut position = Self::from_givens(&filled);
        for cell in Cell::all() {
            (DigitSet::ALL - marks.get(cell))
                .iter()
                .for_each(|digit| position.eliminate(Candidate { cell, digit }));
        }
        position
    }

    pub(super) fn marks(&self) -> Candidates {
        let mut marks = Candidates::from(self.grid);
        self.empty.for_each(|cell| marks.set(cell, self.digits(cell)));
        marks
    }

    pub(super) fn groups(&self) -> &[u16; GROUPS] {
        &self.groups
    }

    /// Every candidate, by its number in the exact cover, in order.
    pub(super) fn placements(&self) -> impl Iterator<Item = usize> {
        (0..81).flat_map(|cell| ones(self.groups[cell].into()).map(move |digit| cell * 9 + digit))
    }

    pub(super) fn candidate_count(&self) -> u64 {
        self.holders.iter().map(|holders| holders.len() as u64).sum()
    }

    pub(super) fn digits(&self, cell: Cell) -> DigitSet {
        DigitSet::from_bits(self.groups[cell.index()])
    }

    /// The digit's places in the unit, as bits in the order of its cells.
    pub(super) fn places(&self, unit: Unit, digit: Digit) -> u16 {
        self.groups[unit_group(unit.index(), digit.index())]
    }

    pub(super) fn holders(&self, digit: Digit) -> CellSet {
        self.holders[digit.index()]
    }

    pub(super) fn empty_cells(&self) -> CellSet {
        self.empty
    }

    /// The cells with so many candidates, up to three.
    pub(super) fn cells_with(&self, count: usize) -> CellSet {
        // For each n, the cells that have at least n of the digits so far.
        let mut at_least = [CellSet::default(); 5];
        at_least[0] = self.empty;
        for holders in self.holders {
            for n in (1..5).rev() {
                at_least[n] = at_least[n] | (at_least[n - 1] & holders);
            }
        }
        at_least[count] - at_least[count + 1]
    }

    /// Those of the digits that are candidates in those of the cells.
    pub(super) fn candidates(&self, cells: CellSet, digits: DigitSet) -> Vec<Candidate> {
        let of_digit =
            |digit| (cells & self.holders(digit)).map(move |cell| Candidate { cell, digit });
        digits.iter().flat_map(of_digit).collect()
    }

    pub(super) fn apply(&mut self, step: &Step) {
        step.eliminations.iter().for_each(|&candidate| self.eliminate(candidate));
        step.placement.into_iter().for_each(|candidate| self.place(candidate));
    }

    fn eliminate(&mut self, candidate: Candidate) {
        groups_of(candidate.placement())
            .into_iter()
            .for_each(|(group, bit)| self.groups[group] &= !bit);
        let holders = &mut self.holders[candidate.digit.index()];
        *holders = *holders - candidate.cell.into();
    }

    fn place(&mut self, Candidate { cell, digit }: Candidate) {
        (CellSet::seeing(cell) & self.holders(digit))
            .for_each(|cell| self.eliminate(Candidate { cell, digit }));
        self.digits(cell).iter().for_each(|digit| self.eliminate(Candidate { cell, digit }));
        self.grid.set(cell, Some(digit));
        self.empty = self.empty - cell.into();
    }
}
