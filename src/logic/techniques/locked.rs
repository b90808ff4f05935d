//! Pointing and claiming: a digit of one unit that is confined to where another crosses it.

use super::Take;
use crate::board::{CellSet, Digit, DigitSet, Unit};
use crate::logic::position::Scan;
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

impl Scan<'_> {
    /// The first result of `make` on a lock that has victims.
    fn find_lock(&self, technique: Technique, make: impl Fn(Lock) -> Option<Step>) -> Option<Step> {
        let position = self.position;
        let bases = if technique != Technique::Claiming { 18..27 } else { 0..18 };
        // First all bases for each digit, without a branch; then in order.
        let mut locked = [0; 18];
        for digit in self.digits {
            for (locked, base) in locked.iter_mut().zip(bases.clone()) {
                let places = position.places(Unit::at(base), digit);
                *locked |= u16::from(IN_ONE_TRIAD[usize::from(places) % 512]) << digit.index();
            }
        }
        bases.map(Unit::at).zip(locked).find_map(|(base, digits)| {
            DigitSet::from_bits(digits).iter().find_map(|digit| {
                let cells = position.holders(digit) & CellSet::of(base);
                let units = { cells }.next()?.units().into_iter();
                let mut covers =
                    units.filter(|&unit| (unit != base) & (cells - CellSet::of(unit)).is_empty());
                let cover = covers.next()?;
                let victims = (position.holders(digit) & CellSet::of(cover)) - cells;
                (!victims.is_empty()).then(|| make(Lock { digit, cells, base, cover, victims }))?
            })
        })
    }

    pub(in crate::logic) fn locked(&self, technique: Technique, take: impl Take) -> Option<Step> {
        self.find_lock(technique, |lock| {
            let lost = self.position.candidates(lock.victims, lock.digit.into());
            Step::new(technique, lock.pattern(None)).eliminating(lost).and_then(&take)
        })
    }

    /// Pointing that leaves a hidden single in another box. Only that is applied.
    pub(in crate::logic) fn direct_pointing(&self, take: impl Take) -> Option<Step> {
        self.find_lock(Technique::DirectPointing, |lock| {
            lock.victims.map(|victim| victim.units()[2]).find_map(|unit| {
                let mut left =
                    (self.position.holders(lock.digit) & CellSet::of(unit)) - lock.victims;
                let cell = left.next().filter(|_| left.is_empty())?;
                let step = Step::new(Technique::DirectPointing, lock.pattern(Some(unit)));
                take(step.placing(cell, lock.digit))
            })
        })
    }
}
