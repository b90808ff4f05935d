//! The bivalue universal grave: with two candidates in every cell and two places for every digit,
//! solutions come in pairs. So one of the candidates that are in excess of that is true.

use super::Take;
use super::sets::{self, Subset, cells_at};
use crate::board::cover::{groups_of, member};
use crate::board::{Candidate, CellSet, DigitSet, Unit, ones};
use crate::logic::position::Position;
use crate::logic::{Escape, Extras, Pattern, Set, Step, Technique};

/// The largest set that type 3 looks for. Each of its cells adds a tenth.
pub(in crate::logic) const LARGEST_SET: u8 = 6;

/// The candidates without which the position would be a grave.
fn excess(position: &Position) -> Option<Vec<Candidate>> {
    // Most positions are far from one: some cell has too few digits that can be in excess.
    let crowded = position.empty_cells() - position.cells_with(2);
    for cell in crowded {
        let is_alone =
            |digit, unit| !(position.holders(digit) & crowded & CellSet::of(unit)).has_several();
        let suspects = position
            .digits(cell)
            .iter()
            .filter(|&digit| cell.units().into_iter().any(|unit| is_alone(digit, unit)));
        (suspects.count() + 2 >= position.digits(cell).len()).then_some(())?;
    }
    let mut rest = *position.groups();
    let mut excess = Vec::new();
    let is_even = |places: u16| matches!(DigitSet::from_bits(places).len(), 0 | 2);
    for (group, &places) in
        position.groups().iter().enumerate().skip(81).filter(|&(_, &p)| !is_even(p))
    {
        let members =
            ones(places.into()).map(|place| Candidate::from_placement(member(group, place)));
        let mut crowded = members.filter(|candidate| position.digits(candidate.cell).len() > 2);
        let suspect = crowded.next()?;
        if crowded.next().is_none() && !excess.contains(&suspect) {
            groups_of(suspect.placement()).into_iter().for_each(|(group, bit)| rest[group] &= !bit);
            excess.push(suspect);
        }
    }
    let is_grave =
        rest.into_iter().all(is_even) && position.empty_cells().all(|cell| rest[cell.index()] != 0);
    is_grave.then_some(excess)
}

pub(in crate::logic) fn find(position: &Position, take: impl Take) -> Option<Step> {
    let excess = excess(position)?;
    let cells: CellSet = excess.iter().map(|candidate| candidate.cell).collect();
    let digits: DigitSet = excess.iter().map(|candidate| candidate.digit).collect();
    let step = |escape: Escape, surcharge: u8, lost: Vec<Candidate>| {
        let pattern = Pattern::Grave { extras: Extras { cells: cells.collect(), digits, escape } };
        let step = Step { surcharge, ..Step::new(Technique::BivalueUniversalGrave, pattern) };
        take(step.eliminating(lost)?)
    };
    let ordinary = |digits: DigitSet| {
        let mut candidates = position.candidates(cells, digits);
        candidates.retain(|candidate| !excess.contains(candidate));
        candidates
    };
    if !cells.has_several() {
        return step(Escape::OneCell, 0, ordinary(DigitSet::ALL));
    }
    let one_digit = || {
        let lost = position.candidates(CellSet::seeing_all(cells), digits.only()?.into());
        step(Escape::OneDigit, 1, lost)
    };
    let locked_digit = || {
        let unit = Unit::shared_by(cells).next().filter(|_| cells.count() == 2)?;
        let locked = cells
            .fold(DigitSet::ALL - digits, |common, cell| common & position.digits(cell))
            .only()?;
        step(Escape::LockedDigit(locked, unit), 1, ordinary(DigitSet::ALL - locked.into()))
    };
    // The cells count as one that has the excess digits.
    let naked_set = |size: u8, unit: Unit| {
        let first = unit.cells().into_iter().position(|cell| cells.contains(cell))?;
        let mut masks = unit
            .cells()
            .map(|cell| if cells.contains(cell) { 0 } else { position.digits(cell).bits() });
        masks[first] = digits.bits();
        sets::find(&masks, size.into(), |Subset { members, positions }| {
            let others: CellSet = cells_at(unit, members & !(1 << first)).collect();
            let set = DigitSet::from_bits(positions);
            let lost = position.candidates(CellSet::of(unit) - others - cells, set);
            (members & 1 << first != 0)
                .then(|| step(Escape::NakedSet(Set::new(unit, others, set)), size, lost))?
        })
    };
    let naked_sets = || {
        (2..=LARGEST_SET)
            .find_map(|size| Unit::shared_by(cells).find_map(|unit| naked_set(size, unit)))
    };
    one_digit().or_else(locked_digit).or_else(naked_sets)
}
