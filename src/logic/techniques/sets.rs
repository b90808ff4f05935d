//! Naked sets, hidden sets and fish. All are n groups with n positions between them, which the
//! other groups then lose: cells and digits, digits and cells, or lines and crossing lines.

use std::array::from_fn;

use super::Take;
use crate::board::cover::{member, unit_group};
use crate::board::{Candidate, Cell, Digit, DigitSet, Unit, ones};
use crate::logic::position::Scan;
use crate::logic::{Pattern, Set, Step, Technique};

/// Some of nine masks, and their union.
#[derive(Clone, Copy)]
pub(super) struct Subset {
    pub(super) members: u16,
    pub(super) positions: u16,
}

/// The first result of `make` on `size` masks, none empty, whose union has `size` bits.
#[inline]
pub(super) fn find<T>(
    masks: &[u16; 9],
    size: usize,
    mut make: impl FnMut(Subset) -> Option<T>,
) -> Option<T> {
    fn extend<T>(
        masks: &[u16; 9],
        size: usize,
        set: Subset,
        mut rest: u16,
        make: &mut impl FnMut(Subset) -> Option<T>,
    ) -> Option<T> {
        let missing = size - count(set.members);
        if missing == 0 {
            return (count(set.positions) == size).then(|| make(set))?;
        }
        while count(rest) >= missing {
            let index = rest.trailing_zeros() as usize;
            rest &= rest - 1;
            let larger = Subset {
                members: set.members | 1 << index,
                positions: set.positions | masks[index],
            };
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
    if count(usable) < size {
        return None;
    }
    extend(masks, size, Subset { members: 0, positions: 0 }, usable, &mut make)
}

fn count(bits: u16) -> usize {
    DigitSet::from_bits(bits).len()
}

pub(super) fn cells_at(unit: Unit, positions: u16) -> impl Iterator<Item = Cell> {
    ones(positions.into()).map(move |position| unit.cells()[position])
}

fn hidden_pattern(unit: Unit, set: Subset) -> Pattern {
    let digits = DigitSet::from_bits(set.members);
    Pattern::HiddenSet(Set::new(unit, cells_at(unit, set.positions), digits))
}

#[inline]
fn size_of_set(technique: Technique) -> usize {
    use Technique::*;
    match technique {
        NakedQuad | HiddenQuad | Jellyfish => 4,
        NakedTriple | HiddenTriple | DirectHiddenTriple | Swordfish => 3,
        _ => 2,
    }
}

impl Scan<'_> {
    /// The steps with a set among nine groups.
    #[inline]
    fn eliminate(
        &self,
        technique: Technique,
        groups: [usize; 9],
        describe: impl Fn(Subset) -> Pattern,
        take: impl Take,
    ) -> Option<Step> {
        let size = size_of_set(technique);
        let masks = groups.map(|group| self.position.groups()[group]);
        // With fewer open groups, the rest are a smaller set of the opposite kind, found earlier.
        if masks.iter().filter(|&&mask| mask != 0).count() < 2 * size {
            return None;
        }
        find(&masks, size, |set| {
            let spoilt = (0..9).filter(|&index| masks[index] & set.positions != 0).count() > size;
            spoilt.then_some(())?;
            let others = ones((0x1ff & !set.members).into());
            let lost = others.flat_map(|i| {
                ones((masks[i] & set.positions).into()).map(move |p| member(groups[i], p))
            });
            let lost: Vec<Candidate> = lost.map(Candidate::from_placement).collect();
            Step::new(technique, describe(set)).eliminating(lost).and_then(&take)
        })
    }

    pub(in crate::logic) fn naked(&self, technique: Technique, take: impl Take) -> Option<Step> {
        self.units().find_map(|unit| {
            let describe = |set: Subset| {
                let digits = DigitSet::from_bits(set.positions);
                Pattern::NakedSet(Set::new(unit, cells_at(unit, set.members), digits))
            };
            self.eliminate(technique, unit.cells().map(Cell::index), describe, &take)
        })
    }

    /// The other digits leave the set's cells.
    pub(in crate::logic) fn hidden(&self, technique: Technique, take: impl Take) -> Option<Step> {
        self.units().find_map(|unit| {
            let groups = from_fn(|digit| unit_group(unit.index(), digit));
            self.eliminate(technique, groups, |set| hidden_pattern(unit, set), &take)
        })
    }

    /// A hidden set that leaves a hidden single in its unit. Only that is applied.
    pub(in crate::logic) fn direct_hidden(
        &self,
        technique: Technique,
        take: impl Take,
    ) -> Option<Step> {
        self.units().find_map(|unit| {
            let masks = from_fn(|digit| self.position.places(unit, Digit::at(digit)));
            find(&masks, size_of_set(technique), |set| {
                (0..9).find_map(|digit| {
                    let left = Some(masks[digit] & !set.positions)
                        .filter(|left| left.is_power_of_two())?;
                    let step = Step::new(technique, hidden_pattern(unit, set));
                    take(step.placing(cells_at(unit, left).next()?, Digit::at(digit)))
                })
            })
        })
    }

    pub(in crate::logic) fn fish(&self, technique: Technique, take: impl Take) -> Option<Step> {
        let lines =
            |first: usize, bits: u16| ones(bits.into()).map(move |line| Unit::at(first + line));
        [(9, 0), (0, 9)].into_iter().find_map(|(bases, covers)| {
            self.digits.iter().find_map(|digit| {
                let places = |line| cells_at(line, self.position.places(line, digit));
                let describe = |set: Subset| Pattern::Fish {
                    digit,
                    cells: lines(bases, set.members).flat_map(places).collect(),
                    bases: lines(bases, set.members).collect(),
                    covers: lines(covers, set.positions).collect(),
                };
                let groups = from_fn(|line| unit_group(bases + line, digit.index()));
                self.eliminate(technique, groups, describe, &take)
            })
        })
    }
}
