//! Pointing and claiming: a digit of one unit that is confined to where another crosses it.

use std::ops::Range;

use crate::board::{CellSet, Digit, DigitSet, Unit};
use crate::logic::position::Position;
use crate::logic::{Pattern, Step, Technique};

/// Whether some places of a unit could lie in one triad: within three in a row, or three apart.
static IN_ONE_TRIAD: [bool; 512] = {
    let (mut table, mut places) = ([false; 512], 1);
    while places < 512 {
        let low = (places as u16).trailing_zeros();
        table[places] = places & !(7 << (low / 3 * 3)) == 0 || places & !(0o111 << (low % 3)) == 0;
        places += 1;
    }
    table
};

struct Lock {
    digit: Digit,
    cells: CellSet,
    base: Unit,
    cover: Unit,
    /// The cover's other candidates for the digit.
    victims: CellSet,
}

impl Lock {
    fn pattern(&self, single_in: Option<Unit>) -> Pattern {
        let Self { digit, cells, base, cover, .. } = *self;
        Pattern::Locked { digit, cells: cells.collect(), base, cover, single_in }
    }
}

/// The first result of `make` on a lock that has victims.
fn find(
    position: &Position,
    bases: Range<usize>,
    make: impl Fn(Lock) -> Option<Step>,
) -> Option<Step> {
    bases.map(Unit::at).find_map(|base| {
        DigitSet::ALL.iter().find_map(|digit| {
            if !IN_ONE_TRIAD[usize::from(position.places(base, digit)) % 512] {
                return None;
            }
            let cells = position.holders(digit) & CellSet::of(base);
            let cover = Unit::shared_by(cells).find(|&unit| unit != base)?;
            let victims = (position.holders(digit) & CellSet::of(cover)) - cells;
            (!victims.is_empty()).then(|| make(Lock { digit, cells, base, cover, victims }))?
        })
    })
}

pub(in crate::logic) fn plain(
    position: &Position,
    technique: Technique,
    bases: Range<usize>,
) -> Option<Step> {
    find(position, bases, |lock| {
        Step::new(technique, lock.pattern(None))
            .eliminating(position.candidates(lock.victims, lock.digit.into()))
    })
}

/// A lock that leaves a hidden single in another unit of the base's kind. Only that is applied.
pub(in crate::logic) fn direct(
    position: &Position,
    technique: Technique,
    bases: Range<usize>,
) -> Option<Step> {
    find(position, bases, |lock| {
        let mut units = lock.victims.map(|victim| victim.units()[lock.base.index() / 9]);
        units.find_map(|unit| {
            let mut left = (position.holders(lock.digit) & CellSet::of(unit)) - lock.victims;
            let cell = left.next().filter(|_| left.is_empty())?;
            Some(Step::new(technique, lock.pattern(Some(unit))).placing(cell, lock.digit))
        })
    })
}
