//! The few constraints to which every rule compiles.

use std::sync::Arc;

use super::automaton::Automaton;
use super::cells::{Cell, CellSet, Digits, each_digit, only, up_to};
use super::geometry::Numerals;
use super::layout::Layout;

/// Beyond this, a table of sets costs more than it tells. No cage of a 9×9 board has more than 12.
pub(super) const MOST_SETS: usize = 64;

/// For each digit of one cell, the digits that it allows in another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Relation(pub(super) [Digits; 16]);

impl Relation {
    pub(super) fn new(size: usize, holds: impl Fn(usize, usize) -> bool) -> Self {
        let mut rows = [0; 16];
        for (a, row) in (1..=size).zip(&mut rows) {
            *row = (1..=size).filter(|&b| holds(a, b)).map(only).sum();
        }
        Self(rows)
    }

    pub(super) fn reversed(&self) -> Self {
        let mut rows = [0; 16];
        for (a, &row) in (1..).zip(&self.0) {
            each_digit(row).for_each(|b| rows[b - 1] |= only(a));
        }
        Self(rows)
    }

    /// The digits that both cells may hold at once.
    pub(super) fn repeats(&self) -> Digits {
        (1..).zip(&self.0).map(|(digit, row)| row & only(digit)).sum()
    }
}

/// A relation's index in the model. The one with the lowest bit flipped is its reverse.
pub(super) type RelationIndex = usize;

/// Cells that differ.
pub(super) struct Group {
    pub(super) cells: Vec<Cell>,
    /// The sets of digits that they may hold together, unless they may hold any.
    pub(super) sets: Option<Vec<Digits>>,
}

/// One of several cases holds.
pub(super) struct Cases {
    pub(super) cells: Vec<Cell>,
    /// For each case: digits that must all occur, and then those that are allowed in each cell.
    pub(super) rows: Vec<Digits>,
}

/// The cells' digits, each times its factor, add up to the total.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Sum {
    pub(super) terms: Vec<(Cell, i32)>,
    pub(super) total: i32,
    /// It counts only where these cells hold such digits.
    pub(super) condition: Vec<(Cell, Digits)>,
}

impl Sum {
    /// With each cell once, in order, and none whose factors cancel.
    pub(super) fn new(terms: impl IntoIterator<Item = (Cell, i32)>, total: i32) -> Self {
        let mut terms = Vec::from_iter(terms);
        terms.sort_unstable();
        terms.dedup_by(|next, kept| {
            kept.1 += if next.0 == kept.0 { next.1 } else { 0 };
            next.0 == kept.0
        });
        terms.retain(|&(_, factor)| factor != 0);
        Self { terms, total, condition: Vec::new() }
    }

    pub(super) fn cells(&self) -> CellSet {
        self.terms.iter().map(|&(cell, _)| cell).collect()
    }
}

/// The terms of a sum that takes each of these cells so many times.
pub(super) fn times(factor: i32, cells: &[Cell]) -> impl Iterator<Item = (Cell, i32)> {
    cells.iter().map(move |&cell| (cell, factor))
}

/// What a count comes to.
pub(super) enum Count {
    Among(Vec<usize>),
    /// The digit in this cell.
    In(Cell),
}

/// What a pattern demands, if that is only how often one digit stands on its line.
pub(super) struct Frequency {
    /// Its index in the model.
    pub(super) pattern: usize,
    pub(super) digit: Digits,
    pub(super) counts: Vec<usize>,
}

/// Some cells hold so many different digits.
#[derive(Clone)]
pub(super) struct Spread {
    /// With the cell that holds the count last, if there is one.
    pub(super) cells: Vec<Cell>,
    has_counter: bool,
    /// Those that it allows, as digits.
    pub(super) counts: Digits,
}

impl Spread {
    pub(super) fn new(cells: &[Cell], count: &Count) -> Self {
        let (counts, counter) = match count {
            Count::Among(counts) => {
                ((1..=16).filter(|own| counts.contains(own)).map(only).sum(), None)
            }
            Count::In(cell) => (Digits::MAX, Some(*cell)),
        };
        let cells = CellSet::of(cells).iter().chain(counter).collect();
        Self { cells, has_counter: counter.is_some(), counts }
    }

    pub(super) fn counted(&self) -> &[Cell] {
        &self.cells[..self.cells.len() - usize::from(self.has_counter)]
    }

    pub(super) fn counter(&self) -> Option<Cell> {
        self.cells.get(self.counted().len()).copied()
    }

    /// The count is at least that of the placed digits, and each cell that has another may add one. If
    /// it cannot grow, the cells repeat those digits. Returns whether it can still hold.
    pub(super) fn narrow(&self, marks: &mut [Digits]) -> bool {
        let (counted, counter) = marks.split_at_mut(self.counted().len());
        let union = |all, digits: &Digits| all | digits;
        let fixed = counted.iter().filter(|digits| digits.is_power_of_two()).fold(0, union);
        let [least, all] =
            [fixed, counted.iter().fold(0, union)].map(|own| own.count_ones() as usize);
        let open = counted.iter().filter(|&digits| digits & !fixed != 0).count();
        let possible = up_to(all.min(least + open)) & !up_to(least.saturating_sub(1));
        let counts = counter.iter().fold(self.counts & possible, |all, digits| all & digits);
        counter.fill(counts);
        if counts & !up_to(least) == 0 {
            counted.iter_mut().for_each(|digits| *digits &= fixed);
        }
        counts != 0 && !marks.contains(&0)
    }
}

#[derive(Default)]
pub(super) struct Model {
    pub(super) size: usize,
    /// All its constraints are on the digits' ranks. Sums and counts are given to it in values.
    pub(super) numerals: Numerals,
    /// Each cell's candidates.
    pub(super) start: Vec<Digits>,
    /// For each cell, those that must differ from it.
    pub(super) peers: Vec<CellSet>,
    pub(super) groups: Vec<Group>,
    pub(super) relations: Vec<Relation>,
    pub(super) pairs: Vec<([Cell; 2], RelationIndex)>,
    pub(super) cases: Vec<Cases>,
    pub(super) sums: Vec<Sum>,
    /// Areas that hold the same digits.
    pub(super) twins: Vec<[CellSet; 2]>,
    /// Lines, each with the number of its digits that exceed all before them.
    pub(super) skylines: Vec<(Vec<Cell>, usize)>,
    pub(super) patterns: Vec<(Vec<Cell>, Arc<Automaton>)>,
    pub(super) frequencies: Vec<Frequency>,
    pub(super) spreads: Vec<Spread>,
    /// Of each list, at least one choice holds.
    pub(super) eithers: Vec<Vec<Model>>,
}

impl Model {
    /// With the rows, the columns and the regions.
    pub(super) fn new(layout: &Layout, start: Vec<Digits>) -> Self {
        let (size, peers) = (layout.size, vec![CellSet::default(); start.len()]);
        let mut model = Self { size, numerals: layout.numerals(), peers, start, ..Self::default() };
        layout.units().for_each(|unit| model.distinct(unit));
        model
    }

    /// One for a choice among rules. It knows which cells differ, and demands nothing yet.
    pub(super) fn choice(&self) -> Self {
        let start = vec![self.digits(); self.start.len()];
        let &Self { size, numerals, .. } = self;
        Self { size, numerals, peers: self.peers.clone(), start, ..Self::default() }
    }

    pub(super) fn digits(&self) -> Digits {
        up_to(self.size)
    }

    pub(super) fn allow(&mut self, cell: Cell, digits: Digits) {
        self.start[usize::from(cell)] &= digits;
    }

    pub(super) fn contradict(&mut self) {
        self.allow(0, 0);
    }

    pub(super) fn distinct(&mut self, cells: Vec<Cell>) {
        self.group(Group { cells, sets: None });
    }

    pub(super) fn group(&mut self, group: Group) {
        let all = CellSet::of(&group.cells);
        if group.cells.len() > all.len().min(self.size) {
            return self.contradict();
        }
        for &cell in &group.cells {
            let peers = &mut self.peers[usize::from(cell)];
            *peers = *peers | all;
            peers.remove(cell);
        }
        self.groups.push(group);
    }

    pub(super) fn are_distinct(&self, cells: CellSet) -> bool {
        cells.iter().all(|cell| (cells - self.peers[usize::from(cell)]).len() == 1)
    }

    pub(super) fn relation(&mut self, holds: impl Fn(usize, usize) -> bool) -> RelationIndex {
        self.index_of(Relation::new(self.size, holds))
    }

    pub(super) fn index_of(&mut self, relation: Relation) -> RelationIndex {
        self.relations.iter().position(|known| *known == relation).unwrap_or_else(|| {
            self.relations.extend([relation, relation.reversed()]);
            self.relations.len() - 2
        })
    }

    /// The relation holds between the cells of each pair.
    pub(super) fn pairs(
        &mut self,
        pairs: impl IntoIterator<Item = [Cell; 2]>,
        holds: impl Fn(usize, usize) -> bool,
    ) {
        let relation = self.relation(holds);
        let repeats = self.relations[relation].repeats();
        for [a, b] in pairs {
            if a == b {
                self.allow(a, repeats);
                continue;
            } else if repeats == 0 {
                self.peers[usize::from(a)].insert(b);
                self.peers[usize::from(b)].insert(a);
            }
            self.pairs.push(([a, b], relation));
        }
    }

    /// The same for a relation that depends on where the digits start.
    pub(super) fn pairs_by_value(
        &mut self,
        pairs: impl IntoIterator<Item = [Cell; 2]>,
        holds: impl Fn(usize, usize) -> bool,
    ) {
        let numerals = self.numerals;
        self.pairs(pairs, |a, b| holds(numerals.value(a), numerals.value(b)));
    }

    /// Adds cases, each with the digits that must all occur, and those allowed at each index.
    pub(super) fn cases<F: Fn(usize) -> Digits>(
        &mut self,
        cells: &[Cell],
        cases: impl IntoIterator<Item = (Digits, F)>,
    ) {
        let mut rows = Vec::new();
        for (needed, allowed) in cases {
            rows.push(needed);
            rows.extend((0..cells.len()).map(allowed));
        }
        self.cases.push(Cases { cells: cells.to_vec(), rows });
    }

    /// The factors of the cells that hold one of the digits add up to the count.
    pub(super) fn count(
        &mut self,
        terms: impl Iterator<Item = (Cell, i32)>,
        digits: Digits,
        count: &Count,
    ) {
        let (mut cells, mut changes) = (Vec::new(), Vec::new());
        let totals = match count {
            Count::Among(totals) => &totals[..],
            &Count::In(counter) => {
                cells.push(counter);
                let change = |own| (only(own), -(self.numerals.value(own) as i32));
                changes.push(Vec::from_iter((1..=self.size).map(change)));
                &[0]
            }
        };
        for (cell, factor) in terms {
            cells.push(cell);
            changes.push(vec![(digits, factor), (self.digits() & !digits, 0)]);
        }
        if digits.is_power_of_two() && changes.iter().all(|own| own[0] == (digits, 1)) {
            let (pattern, counts) = (self.patterns.len(), totals.to_vec());
            self.frequencies.push(Frequency { pattern, digit: digits, counts });
        }
        let moves =
            |index: usize, sum: i32| changes[index].iter().map(move |own| (own.0, sum + own.1));
        let accepts = |sum| totals.iter().any(|&total| total as i32 == sum);
        self.pattern(&cells, Automaton::unroll(cells.len(), [0], moves, accepts));
    }

    pub(super) fn pattern(&mut self, cells: &[Cell], automaton: Automaton) {
        self.patterns.push((cells.to_vec(), Arc::new(automaton)));
    }

    /// Some cells hold so many different digits.
    pub(super) fn spread(&mut self, cells: &[Cell], count: &Count) {
        match *count {
            // A spread takes its counter's rank for the count.
            Count::In(counter) if self.numerals.least == 0 => {
                let choice = |digit| {
                    let mut choice = self.choice();
                    choice.allow(counter, only(digit));
                    choice.spread(cells, &Count::Among(vec![self.numerals.value(digit)]));
                    choice
                };
                self.eithers.push((2..=self.size).map(choice).collect());
            }
            _ => self.spreads.push(Spread::new(cells, count)),
        }
    }

    /// Adds a sum of the digits' values.
    pub(super) fn equate(&mut self, sum: Sum) {
        let total = self.numerals.total_of(sum.terms.iter().map(|term| term.1).sum(), sum.total);
        self.sums.push(Sum { total, ..sum });
    }

    pub(super) fn sum(&mut self, cells: &[Cell], total: usize) {
        self.equate(Sum::new(times(1, cells), total as i32));
    }

    pub(super) fn equal_sums(&mut self, left: &[Cell], right: &[Cell]) {
        self.equate(Sum::new(times(1, left).chain(times(-1, right)), 0));
    }
}
