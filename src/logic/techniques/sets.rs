//! Naked sets, hidden sets and fish. All are n groups with n positions between them, which the
//! other groups then lose: cells and digits, digits and cells, or lines and crossing lines.

use std::array::from_fn;

use crate::board::cover::{member, unit_group};
use crate::board::{Cell, Digit, DigitSet, Unit, ones};
use crate::logic::position::Position;
use crate::logic::step::Pattern;
use crate::logic::{Candidate, Step, Technique};

/// Some of nine masks, and their union.
#[derive(Clone, Copy)]
pub(super) struct Set {
    pub(super) members: u16,
    pub(super) positions: u16,
}

/// The first result of `make` on `size` masks, none empty, whose union has `size` bits.
pub(super) fn find<T>(
    masks: &[u16; 9],
    size: usize,
    mut make: impl FnMut(Set) -> Option<T>,
) -> Option<T> {
    fn extend<T>(
        masks: &[u16; 9],
        size: usize,
        set: Set,
        mut rest: u16,
        make: &mut impl FnMut(Set) -> Option<T>,
    ) -> Option<T> {
        let missing = size - count(set.members);
        if missing == 0 {
            return (count(set.positions) == size).then(|| make(set))?;
        }
        while count(rest) >= missing {
            let index = rest.trailing_zeros() as usize;
            rest &= rest - 1;
            let larger =
                Set { members: set.members | 1 << index, positions: set.positions | masks[index] };
            if count(larger.positions) <= size
                && let Some(found) = extend(masks, size, larger, rest, make)
            {
                return Some(found);
            }
        }
        None
    }
    let usable =
        (0..9).map(|index| u16::from((1..=size).contains(&count(masks[index]))) << index).sum();
    extend(masks, size, Set { members: 0, positions: 0 }, usable, &mut make)
}

fn count(bits: u16) -> usize {
    DigitSet::from_bits(bits).len()
}

pub(super) fn cells_at(unit: Unit, positions: u16) -> impl Iterator<Item = Cell> {
    ones(positions.into()).map(move |position| unit.cells()[position])
}

/// Finds a set among nine groups that eliminates something.
fn eliminate(
    position: &Position,
    technique: Technique,
    groups: [usize; 9],
    size: usize,
    describe: impl Fn(Set) -> Vec<Pattern>,
) -> Option<Step> {
    let masks = groups.map(|group| position.groups()[group]);
    // With fewer open groups, the rest are a smaller set of the opposite kind, found earlier.
    if masks.iter().filter(|&&mask| mask != 0).count() < 2 * size {
        return None;
    }
    find(&masks, size, |set| {
        let others = ones((0x1ff & !set.members).into());
        let lost = others.flat_map(|i| {
            ones((masks[i] & set.positions).into()).map(move |p| member(groups[i], p))
        });
        let lost: Vec<Candidate> = lost.map(Candidate::from_placement).collect();
        (!lost.is_empty()).then(|| Step::new(technique, describe(set)).eliminating(lost))?
    })
}

pub(in crate::logic) fn naked(
    position: &Position,
    technique: Technique,
    size: usize,
) -> Option<Step> {
    Unit::all().rev().find_map(|unit| {
        let describe = |set: Set| {
            vec![Pattern::new(
                cells_at(unit, set.members),
                DigitSet::from_bits(set.positions),
                [unit],
            )]
        };
        eliminate(position, technique, unit.cells().map(Cell::index), size, describe)
    })
}

fn hidden_pattern(unit: Unit, set: Set) -> Pattern {
    Pattern::new(cells_at(unit, set.positions), DigitSet::from_bits(set.members), [unit])
}

/// The other digits leave the set's cells.
pub(in crate::logic) fn hidden(
    position: &Position,
    technique: Technique,
    size: usize,
) -> Option<Step> {
    Unit::all().rev().find_map(|unit| {
        let groups = from_fn(|digit| unit_group(unit.index(), digit));
        eliminate(position, technique, groups, size, |set| vec![hidden_pattern(unit, set)])
    })
}

/// A hidden set that leaves a hidden single in its unit. Only that is applied.
pub(in crate::logic) fn direct_hidden(
    position: &Position,
    technique: Technique,
    size: usize,
) -> Option<Step> {
    Unit::all().rev().find_map(|unit| {
        let masks = from_fn(|digit| position.places(unit, Digit::at(digit)));
        find(&masks, size, |set| {
            let digit = (0..9).find(|&digit| (masks[digit] & !set.positions).is_power_of_two())?;
            let (cell, digit) =
                (cells_at(unit, masks[digit] & !set.positions).next()?, Digit::at(digit));
            let patterns = [hidden_pattern(unit, set), Pattern::new([cell], digit, [])];
            Some(Step::new(technique, patterns).placing(cell, digit))
        })
    })
}

pub(in crate::logic) fn fish(
    position: &Position,
    technique: Technique,
    size: usize,
) -> Option<Step> {
    let lines = |first: usize, bits: u16| ones(bits.into()).map(move |line| Unit::at(first + line));
    [(9, 0), (0, 9)].into_iter().find_map(|(bases, covers)| {
        DigitSet::ALL.iter().find_map(|digit| {
            let describe = |set: Set| {
                let cells = lines(bases, set.members)
                    .flat_map(|line| cells_at(line, position.places(line, digit)));
                vec![
                    Pattern::new(cells, digit, lines(bases, set.members)),
                    Pattern::new([], digit, lines(covers, set.positions)),
                ]
            };
            eliminate(
                position,
                technique,
                from_fn(|line| unit_group(bases + line, digit.index())),
                size,
                describe,
            )
        })
    })
}
