//! Aligned pair and triple exclusion: no way of filling a few cells may empty a cell that sees
//! them all.

use arrayvec::ArrayVec;

use crate::board::{Cell, CellSet, DigitSet};
use crate::logic::position::Position;
use crate::logic::{Pattern, Step, Technique};

/// The cells that see two or more of these.
fn seeing_several(cells: CellSet) -> CellSet {
    let add =
        |(once, twice): (CellSet, CellSet), seen: CellSet| (once | seen, twice | (once & seen));
    cells.map(CellSet::seeing).fold(Default::default(), add).1
}

/// Every pair of empty cells that sees two or more of `small`, with those.
fn pairs(position: &Position, small: CellSet) -> impl Iterator<Item = ([Cell; 2], CellSet)> {
    let mut later = position.empty_cells();
    position.empty_cells().flat_map(move |first| {
        later = later - first.into();
        let witnesses = small & CellSet::seeing(first);
        (later & seeing_several(witnesses))
            .map(move |second| ([first, second], witnesses & CellSet::seeing(second)))
    })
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
        let near = small & (CellSet::seeing(a) | CellSet::seeing(b)) & seeing_several(witnesses);
        (near - a.into() - b.into()).find_map(|c| {
            exclude(
                position,
                Technique::AlignedTripleExclusion,
                [a, b, c],
                witnesses & CellSet::seeing(c),
            )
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
    // Against a single witness only a smaller technique can work.
    if threatened.len() < 2 {
        return None;
    }
    let mut possible = [DigitSet::EMPTY; N];
    let apart = |i: usize, j: usize, digit: DigitSet| {
        if CellSet::seeing(cells[i]).contains(cells[j]) { digit } else { DigitSet::EMPTY }
    };
    // The last cell is tried for all its digits at once. For a pair, the first is the second too.
    let (second, last) = (N - 2, N - 1);
    for a in options[0].iter().map(DigitSet::from) {
        let seconds = if N == 2 { a } else { options[second] - apart(0, second, a) };
        for b in seconds.iter().map(DigitSet::from) {
            let mut lasts = options[last] - apart(0, last, a) - apart(second, last, b);
            for &witness in &threatened {
                let left = position.digits(witness) - a - b;
                lasts = lasts - [DigitSet::ALL, left, DigitSet::EMPTY, DigitSet::EMPTY][left.len()];
            }
            if !lasts.is_empty() {
                for (index, digits) in [(0, a), (second, b), (last, lasts)] {
                    possible[index] = possible[index] | digits;
                }
            }
        }
    }
    if possible == options {
        return None;
    }
    let lost = cells
        .iter()
        .zip(possible)
        .flat_map(|(&cell, kept)| position.candidates(cell.into(), DigitSet::ALL - kept));
    let pattern =
        Pattern::Exclusion { cells: cells.into(), digits: any, witnesses: threatened.to_vec() };
    Step::new(technique, pattern).eliminating(lost.collect())
}
