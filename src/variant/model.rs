//! The few constraints to which every rule compiles.

use super::cells::{Cell, CellSet, Digits, each_digit, only, up_to};
use super::layout::Layout;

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

#[derive(Default)]
pub(super) struct Model {
    pub(super) size: usize,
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
}

impl Model {
    /// With the rows, the columns and the regions.
    pub(super) fn new(layout: &Layout, start: Vec<Digits>) -> Self {
        let (size, peers) = (layout.size, vec![CellSet::default(); start.len()]);
        let mut model = Self { size, peers, start, ..Self::default() };
        layout.houses().for_each(|house| model.distinct(house));
        model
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
            *peers = *peers | (all - CellSet::of(&[cell]));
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

    pub(super) fn sum(&mut self, cells: &[Cell], total: usize) {
        self.sums.push(Sum::new(times(1, cells), total as i32));
    }

    pub(super) fn equal_sums(&mut self, left: &[Cell], right: &[Cell]) {
        self.sums.push(Sum::new(times(1, left).chain(times(-1, right)), 0));
    }
}
