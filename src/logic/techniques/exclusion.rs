//! Aligned pair and triple exclusion: no way of filling a few cells may empty a cell that sees
//! them all.

use arrayvec::ArrayVec;

use crate::board::{Cell, CellSet, Digit, DigitSet};
use crate::logic::position::Position;
use crate::logic::step::Pattern;
use crate::logic::{Step, Technique};

/// Every pair of empty cells that sees two or more of `small`, with those.
fn pairs(position: &Position, small: CellSet) -> impl Iterator<Item = ([Cell; 2], CellSet)> {
    let empty = position.empty_cells();
    empty.filter(move |&cell| (small & CellSet::seeing(cell)).has_several()).flat_map(
        move |second| {
            let witnesses = move |first| {
                ([first, second], small & CellSet::seeing(first) & CellSet::seeing(second))
            };
            empty
                .take_while(move |&first| first < second)
                .map(witnesses)
                .filter(|(_, seen)| seen.has_several())
        },
    )
}

pub(in crate::logic) fn pair(position: &Position) -> Option<Step> {
    let mut pairs = pairs(position, position.cells_with(2));
    pairs.find_map(|(cells, witnesses)| {
        exclude(position, Technique::AlignedPairExclusion, cells, witnesses)
    })
}

/// The third cell is a small one that sees one of the others.
pub(in crate::logic) fn triple(position: &Position) -> Option<Step> {
    let small = position.cells_with(2) | position.cells_with(3);
    pairs(position, small).find_map(|([a, b], witnesses)| {
        let mut thirds = (small & (CellSet::seeing(a) | CellSet::seeing(b))) - a.into() - b.into();
        thirds.find_map(|c| {
            let witnesses = witnesses & CellSet::seeing(c);
            witnesses.has_several().then(|| {
                exclude(position, Technique::AlignedTripleExclusion, [a, b, c], witnesses)
            })?
        })
    })
}

fn exclude<const N: usize>(
    position: &Position,
    technique: Technique,
    cells: [Cell; N],
    witnesses: CellSet,
) -> Option<Step> {
    let options = cells.map(|cell| position.digits(cell));
    let any = options.iter().fold(DigitSet::EMPTY, |any, &digits| any | digits);
    let threatened = witnesses.filter(|&cell| (position.digits(cell) - any).is_empty());
    let threatened: ArrayVec<Cell, 20> = threatened.collect();
    if threatened.is_empty() {
        return None;
    }
    let mut possible = [DigitSet::EMPTY; N];
    fill(&cells, &options, &mut ArrayVec::new(), &mut |digits| {
        let used: DigitSet = digits.iter().copied().collect();
        if threatened.iter().all(|&cell| !(position.digits(cell) - used).is_empty()) {
            possible.iter_mut().zip(digits).for_each(|(set, &digit)| *set = *set | digit.into());
        }
        possible != options
    });
    if possible == options {
        return None;
    }
    let lost = cells
        .iter()
        .zip(possible)
        .flat_map(|(&cell, kept)| position.candidates(cell.into(), DigitSet::ALL - kept));
    let patterns = [Pattern::new(cells, any, []), Pattern::new(threatened, DigitSet::EMPTY, [])];
    Step::new(technique, patterns).eliminating(lost.collect())
}

/// Hands `visit` each way of filling the cells without a repeat in a unit, while it returns true.
fn fill(
    cells: &[Cell],
    options: &[DigitSet],
    chosen: &mut ArrayVec<Digit, 3>,
    visit: &mut impl FnMut(&[Digit]) -> bool,
) -> bool {
    let Some(&cell) = cells.get(chosen.len()) else { return visit(chosen) };
    let seen =
        cells.iter().zip(&*chosen).filter(|&(&other, _)| CellSet::seeing(cell).contains(other));
    (options[chosen.len()] - seen.map(|(_, &digit)| digit).collect()).iter().all(|digit| {
        chosen.push(digit);
        let goes_on = fill(cells, options, chosen, visit);
        chosen.pop();
        goes_on
    })
}
