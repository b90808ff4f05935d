//! What a step needs to be gone.

use super::position::Position;
use super::{Escape, Extras, Pattern, Reason, Set, Step};
use crate::board::cover::{GROUPS, member, unit_group};
use crate::board::{Cell, CellSet, Digit, Unit, ones};

/// The placements that the step needs to be gone, and which `earlier` has and `now` lacks; in order.
pub(super) fn premises(step: &Step, earlier: &Position, now: &Position) -> Vec<usize> {
    let mut needs = Needs([0; GROUPS]);
    needs.step(step);
    let mut placements = Vec::new();
    for (group, &needed) in needs.0.iter().enumerate().filter(|(_, needed)| **needed != 0) {
        let gone = earlier.groups()[group] & !now.groups()[group] & needed;
        placements.extend(ones(gone.into()).map(|place| member(group, place)));
    }
    placements.sort_unstable();
    placements.dedup();
    placements
}

impl Step {
    /// Works out [`needs_marks`](Self::needs_marks), on the position that it is a step for.
    pub(super) fn note_marks(&mut self, position: &Position) {
        let is_plain = self.placement.is_some() && self.proof.is_empty();
        self.needs_marks = !is_plain
            || !premises(self, &Position::from_givens(position.grid()), position).is_empty();
    }
}

/// For each group, the members whose return would spoil the step.
struct Needs([u16; GROUPS]);

impl Needs {
    fn cell(&mut self, cell: Cell) {
        self.0[cell.index()] = !0;
    }

    /// The digit has no more places in the unit than it has now, except perhaps among `allowed`.
    fn places(&mut self, unit: Unit, digit: Digit, allowed: CellSet) {
        let outside = (0..)
            .zip(unit.cells())
            .map(|(place, cell): (u16, _)| u16::from(!allowed.contains(cell)) << place);
        self.0[unit_group(unit.index(), digit.index())] |= outside.sum::<u16>();
    }

    fn naked(&mut self, set: &Set) {
        set.cells.iter().for_each(|cell| self.0[cell.index()] |= !set.digits.bits());
    }

    fn hidden(&mut self, set: &Set, digits: impl Iterator<Item = Digit>) {
        digits.for_each(|digit| self.places(set.unit, digit, set.cells.iter().copied().collect()));
    }

    fn extras(&mut self, extras: &Extras) {
        match &extras.escape {
            Escape::OneCell | Escape::OneDigit => {}
            Escape::NakedSet(set) => self.naked(set),
            Escape::HiddenSet(set) => self.hidden(set, set.digits.iter()),
            Escape::LockedDigit(digit, unit) => self.places(*unit, *digit, CellSet::default()),
        }
    }

    fn step(&mut self, step: &Step) {
        let (none, placed) = (CellSet::default(), step.placement.map(|placed| placed.digit));
        match &step.pattern {
            Pattern::HiddenSingle { unit } => {
                placed.into_iter().for_each(|digit| self.places(*unit, digit, none))
            }
            Pattern::NakedSingle => {
                step.placement.into_iter().for_each(|placed| self.cell(placed.cell))
            }
            Pattern::Locked { digit, base, cover, single_in, .. } => {
                [base]
                    .into_iter()
                    .chain(single_in)
                    .for_each(|&unit| self.places(unit, *digit, CellSet::of(*cover)));
            }
            Pattern::NakedSet(set) => self.naked(set),
            Pattern::HiddenSet(set) => self.hidden(set, set.digits.iter().chain(placed)),
            Pattern::Fish { digit, bases, covers, .. } => {
                let covered = covers.iter().fold(none, |cells, &cover| cells | CellSet::of(cover));
                bases.iter().for_each(|&base| self.places(base, *digit, covered));
            }
            Pattern::Wing { pivot, pincers, .. } => {
                pincers.iter().chain([pivot]).for_each(|&(cell, _)| self.cell(cell))
            }
            Pattern::UniqueLoop { cells, extras, .. } => {
                cells.iter().for_each(|&cell| self.cell(cell));
                self.extras(extras);
            }
            Pattern::Grave { .. } => self.0 = [!0; GROUPS],
            Pattern::Exclusion { cells, witnesses, .. } => {
                cells.iter().chain(witnesses).for_each(|&cell| self.cell(cell))
            }
            Pattern::EveryCandidate { cell, .. } => self.cell(*cell),
            Pattern::EveryPlace { unit, digit, .. } => self.places(*unit, *digit, none),
            Pattern::LastCell { .. } | Pattern::Cycle { .. } | Pattern::Refutation => {}
            Pattern::Contradiction | Pattern::EitherWay => {}
        }
        let nodes = step.proof.iter().flat_map(|chain| &chain.nodes);
        for (candidate, reason) in
            nodes.map(|node| (node.candidate, &node.reason)).chain(step.closing())
        {
            match reason {
                Reason::LastInCell => self.cell(candidate.cell),
                Reason::LastInUnit(unit) => self.places(*unit, candidate.digit, none),
                Reason::Step(inner) => self.step(inner),
                Reason::Assumed | Reason::Rival => {}
            }
        }
    }
}
