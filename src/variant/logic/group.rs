//! The ways to fill the cells of a clue, or of a few clues together.

use arrayvec::ArrayVec;

use super::Facts;
use super::clue::{Clue, Demand, keep_apart};
use super::equation::FEW_CELLS;
use super::position::Marks;
use crate::variant::cells::{Cell, CellSet, Digits, each_digit, only};
use crate::variant::work::Work;

/// Nobody thinks about the ways to fill more cells.
pub(super) const MOST_GROUPED: usize = 32;
/// A person goes through the ways to fill so many empty cells.
pub(super) const FEW_OPEN: usize = 6;
/// The dead ends that are followed for one candidate, among few empty cells and among more. After
/// that it is kept: its removal would be no argument, but a search.
const PATIENCE: [u32; 2] = [12, 3];

/// Indices into the [`Facts`].
pub(super) type Clues = ArrayVec<usize, 3>;
/// The candidates of a group's cells, and none beyond them.
pub(super) type Local = [Digits; MOST_GROUPED];

pub(super) struct Group<'a> {
    /// In order.
    pub(super) cells: ArrayVec<Cell, MOST_GROUPED>,
    pub(super) start: Local,
    /// For each cell, a bit for each that it sees.
    pub(super) peers: [u64; MOST_GROUPED],
    /// Each with the indices of its cells.
    members: ArrayVec<(&'a Clue, ArrayVec<Cell, MOST_GROUPED>), 3>,
    /// None if a look at its clue tells all that a person would find.
    patience: Option<u32>,
    work: &'a Work<'a>,
}

impl<'a> Group<'a> {
    /// Unless the clues have too many cells.
    pub(super) fn new(
        facts: &'a Facts,
        clues: &[usize],
        board: &Marks,
        work: &'a Work<'a>,
    ) -> Option<Self> {
        let clues = clues.iter().map(|&clue| &facts.clues[clue]);
        let set = CellSet::union(clues.clone().map(|clue| clue.set));
        if clues.clone().any(|clue| clue.cells.len() > MOST_GROUPED) || set.len() > MOST_GROUPED {
            return None;
        }
        let cells = ArrayVec::from_iter(set.iter());
        let place = |cell: &Cell| cells.partition_point(|own| own < cell) as Cell;
        let members =
            ArrayVec::from_iter(clues.map(|clue| (clue, clue.cells.iter().map(place).collect())));
        let (mut start, mut peers) = ([0; MOST_GROUPED], [0; MOST_GROUPED]);
        for (index, &cell) in cells.iter().enumerate() {
            start[index] = board[usize::from(cell)];
            peers[index] = super::clue::bits(&cells, &facts.peers[usize::from(cell)]);
        }
        let open = start.iter().filter(|digits| digits.count_ones() > 1).count();
        let patience = match members[..] {
            [(Clue { demand: Demand::Cases(_), .. }, _)] => None,
            [(clue, _)] if clue.sum().is_some() && !(FEW_CELLS + 1..=FEW_OPEN).contains(&open) => {
                None
            }
            // On a long line, a person follows one digit along it, and no further choice.
            [(Clue { demand: Demand::Links(_), .. }, _), ..] if open > FEW_OPEN => Some(0),
            _ if open > facts.size => Some(0),
            _ => Some(PATIENCE[usize::from(open > FEW_OPEN)]),
        };
        Some(Self { cells, start, peers, members, patience, work })
    }

    /// The marks, in which some cells keep only these digits.
    pub(super) fn limited(&self, mut marks: Local, cells: CellSet, digits: Digits) -> Local {
        let own = self.cells.iter().zip(&mut marks).filter(|(cell, _)| cells.contains(**cell));
        own.for_each(|(_, own)| *own &= digits);
        marks
    }

    /// Applies its clues in turn until nothing changes. Returns whether they can still hold.
    pub(super) fn settle(&self, marks: &mut Local) -> bool {
        loop {
            let holds = keep_apart(&mut marks[..self.cells.len()], &self.peers);
            let before = *marks;
            if !holds || !self.members.iter().all(|own| own.0.tighten_at(marks, &own.1, self.work))
            {
                return false;
            } else if *marks == before || self.patience.is_none() {
                return true;
            }
        }
    }

    /// Whether the cells can be filled, or it takes too long to tell. A way that is found is added
    /// to the `useful` digits, and has as few of them as it can.
    pub(super) fn can_hold(&self, marks: Local, useful: &mut Local) -> bool {
        self.search(marks, useful, &mut self.patience.unwrap_or(0))
    }

    fn search(&self, mut marks: Local, useful: &mut Local, patience: &mut u32) -> bool {
        if !self.settle(&mut marks) {
            *patience = patience.saturating_sub(1);
            return false;
        }
        let open = (0..self.cells.len()).filter(|&index| !marks[index].is_power_of_two());
        match open.min_by_key(|&index| marks[index].count_ones()) {
            Some(index) if self.patience.is_some() => {
                let own = marks[index];
                each_digit(own & !useful[index]).chain(each_digit(own & useful[index])).any(
                    |digit| {
                        marks[index] = only(digit);
                        *patience == 0
                            || self.work.check().is_err()
                            || self.search(marks, useful, patience)
                    },
                )
            }
            _ => {
                useful.iter_mut().zip(marks).for_each(|(all, digits)| *all |= digits);
                true
            }
        }
    }

    /// Adds to the `useful` digits each of the marks that is in some way to fill the cells.
    pub(super) fn add_useful(&self, mut marks: Local, useful: &mut Local) {
        if !self.settle(&mut marks) {
            return;
        }
        for index in 0..self.cells.len() {
            for digit in each_digit(marks[index] & !useful[index]).map(only) {
                let mut trial = marks;
                trial[index] = digit;
                if self.patience.is_none()
                    || useful[index] & digit != 0
                    || self.can_hold(trial, useful)
                {
                    useful[index] |= digit;
                } else {
                    marks[index] ^= digit;
                }
            }
        }
    }

    /// The candidates that are not `useful`, unless the cells cannot be filled.
    pub(super) fn losses(&self, useful: &Local) -> Option<Vec<(Cell, Digits)>> {
        let lost = self
            .cells
            .iter()
            .enumerate()
            .map(|(index, &cell)| (cell, self.start[index] & !useful[index]));
        (!useful[..self.cells.len()].contains(&0)).then(|| lost.filter(|own| own.1 != 0).collect())
    }

    /// The digits that are in every way to fill the cells, from `among` these.
    pub(super) fn needs(&self, among: Digits) -> Digits {
        let (mut needed, all) = (among, CellSet::of(&self.cells));
        for digit in each_digit(among).map(only) {
            let way = &mut [0; MOST_GROUPED];
            if needed & digit != 0 && self.can_hold(self.limited(self.start, all, !digit), way) {
                let held = way.iter().fold(0, |all, digits| all | digits);
                needed &= if held == 0 { !digit } else { held };
            }
        }
        needed
    }

    /// Adds every way to fill the cells. Returns whether they are at `most` so many.
    pub(super) fn list(&self, mut marks: Local, ways: &mut Vec<Local>, most: usize) -> bool {
        if !self.settle(&mut marks) {
            return true;
        }
        let Some(index) = marks.iter().position(|digits| digits.count_ones() > 1) else {
            ways.extend(self.settle(&mut marks).then_some(marks));
            return ways.len() <= most;
        };
        each_digit(marks[index]).all(|digit| {
            marks[index] = only(digit);
            self.work.check().is_ok() && self.list(marks, ways, most)
        })
    }
}
