//! Digits that can be placed at sight.

use std::ops::Range;

use crate::board::cover::{member, unit_group, unit_of};
use crate::board::{Candidate, CellSet, Unit};
use crate::logic::position::Position;
use crate::logic::{Pattern, Step, Technique};

pub(in crate::logic) fn last_cell(position: &Position) -> Option<Step> {
    Unit::all().rev().find_map(|unit| {
        let mut empty = position.empty_cells() & CellSet::of(unit);
        let cell = empty.next().filter(|_| empty.is_empty())?;
        let digit = position.digits(cell).only()?;
        Some(Step::new(Technique::LastCell, Pattern::LastCell { unit }).placing(cell, digit))
    })
}

pub(in crate::logic) fn hidden(
    position: &Position,
    technique: Technique,
    units: Range<usize>,
) -> Option<Step> {
    let groups = position.groups();
    let group = (unit_group(units.start, 0)..unit_group(units.end, 0))
        .find(|&g| groups[g].is_power_of_two())?;
    let Candidate { cell, digit } =
        Candidate::from_placement(member(group, groups[group].trailing_zeros() as usize));
    Some(Step::new(technique, Pattern::HiddenSingle { unit: unit_of(group)? }).placing(cell, digit))
}

pub(in crate::logic) fn naked(position: &Position) -> Option<Step> {
    let (cell, digit) =
        position.empty_cells().find_map(|cell| Some((cell, position.digits(cell).only()?)))?;
    Some(Step::new(Technique::NakedSingle, Pattern::NakedSingle).placing(cell, digit))
}
