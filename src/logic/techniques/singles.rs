//! Digits that can be placed at sight.

use std::ops::Range;

use crate::board::cover::{unit_group, unit_of};
use crate::board::{Candidate, CellSet};
use crate::logic::position::Position;
use crate::logic::{Pattern, Step, Technique};

pub(in crate::logic) fn last_cell(position: &Position) -> Option<Step> {
    position.nearly_full().find_map(|unit| {
        let cell = (position.empty_cells() & CellSet::of(unit)).next()?;
        let digit = position.digits(cell).only()?;
        Some(Step::new(Technique::LastCell, Pattern::LastCell { unit }).placing(cell, digit))
    })
}

pub(in crate::logic) fn hidden(
    position: &Position,
    technique: Technique,
    units: Range<usize>,
) -> Option<Step> {
    let group = position.first_single(unit_group(units.start, 0)..unit_group(units.end, 0))?;
    let Candidate { cell, digit } = position.only_member(group);
    Some(Step::new(technique, Pattern::HiddenSingle { unit: unit_of(group)? }).placing(cell, digit))
}

pub(in crate::logic) fn naked(position: &Position) -> Option<Step> {
    let Candidate { cell, digit } = position.only_member(position.first_single(0..81)?);
    Some(Step::new(Technique::NakedSingle, Pattern::NakedSingle).placing(cell, digit))
}
