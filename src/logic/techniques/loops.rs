//! Unique rectangles and loops: cells in which two digits could change places if nothing else
//! went there. The puzzle has one solution, so one of the cells takes an extra candidate.

use std::array::from_fn;

use super::Take;
use super::sets::{self, Subset, cells_at};
use crate::board::{Candidate, Cell, CellSet, Digit, DigitSet, Unit};
use crate::logic::position::Position;
use crate::logic::{Escape, Extras, Pattern, Set, Step, Technique};

/// The largest set that type 3 looks for.
pub(in crate::logic) const LARGEST_SET: usize = 4;

/// Tenths above the technique's least rating, for a loop of so many cells and a set of that size.
/// A hidden set counts as one smaller than it is.
pub(in crate::logic) fn surcharge(cells: usize, set: usize) -> u8 {
    let length = match cells {
        ..=6 => 0,
        8 => 1,
        _ => 4,
    };
    length + set.saturating_sub(1) as u8
}

/// Lower is better: the rating, and then the type.
fn rank(step: &Step) -> (u8, u8) {
    let Pattern::UniqueLoop { extras, .. } = &step.pattern else { return (u8::MAX, 0) };
    let kind = match extras.escape {
        Escape::OneCell => 0,
        Escape::OneDigit => 1,
        Escape::NakedSet(_) => 2,
        Escape::HiddenSet(_) => 3,
        Escape::LockedDigit(..) => 4,
    };
    (step.surcharge + u8::from(step.technique == Technique::UniqueLoop), kind)
}

pub(in crate::logic) fn find(position: &Position, take: &dyn Take) -> Option<Step> {
    let pairs = position.cells_with(2);
    let mut best = None;
    let mut done = CellSet::default();
    for start in pairs {
        let digits = position.digits(start);
        let cells =
            digits.iter().fold(CellSet::ALL, |cells, digit| cells & position.holders(digit));
        let Some(cells) = with_mates(cells - done, start) else {
            done = done | start.into();
            continue;
        };
        let mut search = Search { position, digits, take, path: Vec::new(), best: &mut best };
        search.extend(start, cells, [0; 2], (0, DigitSet::EMPTY));
        done = done | start.into();
    }
    best
}

/// The cells that have another in each of their units, as a loop's do, if `start` is among them.
fn with_mates(mut cells: CellSet, start: Cell) -> Option<CellSet> {
    let has_mates = |cells: CellSet, cell: Cell| {
        cell.units().iter().all(|&unit| (cells & CellSet::of(unit)).has_several())
    };
    while has_mates(cells, start) {
        let before = cells;
        cells = before.filter(|&cell| has_mates(before, cell)).collect();
        if cells == before {
            return Some(cells);
        }
    }
    None
}

struct Search<'a> {
    position: &'a Position,
    digits: DigitSet,
    take: &'a dyn Take,
    path: Vec<Cell>,
    best: &'a mut Option<Step>,
}

impl Search<'_> {
    /// The digits alternate along a loop, and each unit that it enters gets both. So `entered`
    /// has the units of the even cells and of the odd ones. `extras` is how many cells have
    /// other candidates, and which.
    fn extend(
        &mut self,
        cell: Cell,
        free: CellSet,
        mut entered: [u32; 2],
        extras: (usize, DigitSet),
    ) {
        let (parity, own) = (self.path.len() % 2, self.position.digits(cell) - self.digits);
        let extras = (extras.0 + usize::from(!own.is_empty()), extras.1 | own);
        if entered[parity] & Unit::mask_around(cell) != 0 || (extras.0 > 2 && extras.1.len() > 1) {
            return;
        }
        entered[parity] |= Unit::mask_around(cell);
        self.path.push(cell);
        if entered[0] == entered[1] {
            self.consider(extras.1);
        } else {
            let free = free - cell.into();
            (free & CellSet::seeing(cell))
                .for_each(|next| self.extend(next, free, entered, extras));
        }
        self.path.pop();
    }

    fn consider(&mut self, extra_digits: DigitSet) {
        let Self { position, digits, take, .. } = *self;
        let extra_cells: CellSet =
            self.path.iter().copied().filter(|&c| position.digits(c) != digits).collect();
        let technique =
            if self.path.len() == 4 { Technique::UniqueRectangle } else { Technique::UniqueLoop };
        let step = |escape: Escape, set: usize, lost| {
            let extras = Extras { cells: extra_cells.collect(), digits: extra_digits, escape };
            let pattern = Pattern::UniqueLoop { cells: self.path.clone(), digits, extras };
            Step { surcharge: surcharge(self.path.len(), set), ..Step::new(technique, pattern) }
                .eliminating(lost)
                .and_then(take)
        };

        let mut steps = Vec::new();
        if !extra_cells.has_several() {
            steps.push(step(Escape::OneCell, 0, position.candidates(extra_cells, digits)));
        } else if extra_digits.len() == 1 {
            let lost = position.candidates(CellSet::seeing_all(extra_cells), extra_digits);
            steps.push(step(Escape::OneDigit, 0, lost));
        }
        if let [first, second] = Vec::from_iter(extra_cells)[..] {
            for unit in Unit::shared_by([first, second]) {
                let roof = Roof { position, unit, cells: [first, second], digits, extra_digits };
                for locked in
                    digits.iter().filter(|&digit| position.places(unit, digit).count_ones() == 2)
                {
                    let lost = position.candidates(extra_cells, digits - locked.into());
                    steps.push(step(Escape::LockedDigit(locked, unit), 0, lost));
                }
                for size in (extra_digits.len()..=LARGEST_SET).filter(|_| extra_digits.len() > 1) {
                    steps.push(
                        roof.naked_set(size, |set, lost| step(Escape::NakedSet(set), size, lost)),
                    );
                    steps.push(roof.hidden_set(size, |set, lost| {
                        step(Escape::HiddenSet(set), size - 1, lost)
                    }));
                }
            }
        }
        *self.best =
            self.best.take().into_iter().chain(steps.into_iter().flatten()).min_by_key(rank);
    }
}

/// Two cells of a unit, of which one takes an extra digit.
struct Roof<'a> {
    position: &'a Position,
    unit: Unit,
    cells: [Cell; 2],
    digits: DigitSet,
    extra_digits: DigitSet,
}

type Lost = Vec<Candidate>;

impl Roof<'_> {
    fn bit(&self, cell: Cell) -> u16 {
        self.unit.cells().iter().position(|&other| other == cell).map_or(0, |index| 1 << index)
    }

    fn empty_cells(&self) -> CellSet {
        self.position.empty_cells() & CellSet::of(self.unit)
    }

    /// The two count as one cell that has the extra digits.
    fn naked_set(&self, size: usize, make: impl Fn(Set, Lost) -> Option<Step>) -> Option<Step> {
        let Self { position, unit, cells: [first, second], .. } = *self;
        if self.empty_cells().count() < 2 * size {
            return None;
        }
        let masks = unit.cells().map(|cell| match cell {
            _ if cell == first => self.extra_digits.bits(),
            _ if cell == second => 0,
            _ => position.digits(cell).bits(),
        });
        sets::find(&masks, size, |Subset { members, positions }| {
            let others: CellSet = cells_at(unit, members & !self.bit(first)).collect();
            let digits = DigitSet::from_bits(positions);
            let lost = position
                .candidates(self.empty_cells() - others - CellSet::from_iter(self.cells), digits);
            (members & self.bit(first) != 0).then(|| make(Set::new(unit, others, digits), lost))?
        })
    }

    /// The two count as one place for the loop's digits.
    fn hidden_set(&self, size: usize, make: impl Fn(Set, Lost) -> Option<Step>) -> Option<Step> {
        let Self { position, unit, cells: [first, second], .. } = *self;
        if self.empty_cells().count() <= 2 * size {
            return None;
        }
        let masks = from_fn(|digit| match Digit::at(digit) {
            digit if self.extra_digits.contains(digit) => 0,
            digit => position.places(unit, digit) & !self.bit(second),
        });
        sets::find(&masks, size, |Subset { members, positions }| {
            let others: CellSet = cells_at(unit, positions & !self.bit(first)).collect();
            let digits = DigitSet::from_bits(members);
            let lost = position.candidates(others, DigitSet::ALL - digits);
            (self.digits - digits).is_empty().then(|| make(Set::new(unit, others, digits), lost))?
        })
    }
}
