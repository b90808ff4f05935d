//! A puzzle in the making, and the ways to give it clues that fit its solution.

use std::iter::successors;

use super::{Kind, Rule, Shape};
use crate::Symmetry;
use crate::random::Random;
use crate::variant::cells::{Cell, CellSet, Digits};
use crate::variant::layout::{Layout, SIDES};

/// The kind and the value of the mark between two digits, if they have one.
pub(super) type Mark = Option<(&'static Kind, Option<usize>)>;

#[derive(Clone)]
pub(in crate::variant) struct Draft {
    pub(in crate::variant) layout: Layout,
    /// Those for the whole board, and then the clues.
    pub(in crate::variant) rules: Vec<Rule>,
    pub(in crate::variant) solution: Vec<Digits>,
    pub(in crate::variant) start: Vec<Digits>,
    /// The cells with a line, a mark or a letter of the word in them.
    pub(in crate::variant) taken: CellSet,
    /// That of its cages, regions and lines.
    pub(in crate::variant) symmetry: Symmetry,
    /// Whether it may have cages that only a practised solver likes.
    pub(in crate::variant) has_large_cages: bool,
}

impl Draft {
    /// With every digit given.
    pub(in crate::variant) fn new(layout: Layout, rules: Vec<Rule>, solution: Vec<Digits>) -> Self {
        let (start, (taken, symmetry, has_large_cages)) = (solution.clone(), Default::default());
        Self { layout, rules, solution, start, taken, symmetry, has_large_cages }
    }

    /// An arrow's first cell is its circle.
    pub(in crate::variant) fn add(
        &mut self,
        kind: &'static Kind,
        mut cells: Vec<Cell>,
        value: Option<usize>,
    ) {
        let others = Vec::from_iter(cells.drain(..usize::from(kind.shape == Shape::Arrow)));
        self.rules.push(Rule::new(kind, cells, others, value));
    }

    pub(in crate::variant) fn digit(&self, cell: Cell) -> usize {
        self.solution[usize::from(cell)].ilog2() as usize + 1
    }

    /// Those that the solution has in these cells.
    pub(in crate::variant) fn digits_in(&self, cells: CellSet) -> Digits {
        cells.iter().fold(0, |all, cell| all | self.solution[usize::from(cell)])
    }

    pub(in crate::variant) fn shuffled_cells(&self, random: &mut Random) -> Vec<Cell> {
        let mut cells = Vec::from_iter(self.layout.cells());
        random.shuffle(&mut cells);
        cells
    }

    /// Where its symmetry takes a cell.
    pub(in crate::variant) fn image(&self, cell: Cell) -> Cell {
        let (geometry, place) = (&self.layout.geometry, self.layout.place(cell));
        let [row, column] = self.symmetry.moved(place.map(isize::cast_unsigned), geometry.rows());
        geometry.index(row, column).map_or(cell, |index| index as Cell)
    }

    /// Some cells, and each other set that its symmetry makes of them.
    pub(in crate::variant) fn images(&self, cells: CellSet) -> impl Iterator<Item = CellSet> {
        let next = |own: &CellSet| CellSet::from_iter(own.iter().map(|cell| self.image(cell)));
        successors(Some(cells), move |own| Some(next(own)).filter(|&next| next != cells))
    }

    /// Marks most side neighbours that can have one. A few more than a puzzle needs leave a choice.
    pub(super) fn add_marks(&mut self, mark: fn(usize, usize) -> Mark, random: &mut Random) {
        for [a, b] in Vec::from_iter(self.layout.pairs(&SIDES)) {
            let is_free = !(self.taken.contains(a) && self.taken.contains(b))
                && self.rules.iter().all(|rule| rule.cells != [a, b]);
            if is_free && random.below(10) > 0 {
                self.add_mark([a, b], mark);
            }
        }
    }

    /// Marks them all, and adds the rules that say so.
    pub(super) fn add_all_marks(
        &mut self,
        mark: fn(usize, usize) -> Mark,
        rules: &[&'static Kind],
    ) {
        Vec::from_iter(self.layout.pairs(&SIDES))
            .into_iter()
            .for_each(|pair| self.add_mark(pair, mark));
        rules.iter().for_each(|kind| self.add(kind, Vec::new(), None));
    }

    fn add_mark(&mut self, pair: [Cell; 2], mark: fn(usize, usize) -> Mark) {
        let [a, b] = pair.map(|cell| self.digit(cell));
        if let Some((kind, value)) = mark(a.min(b), a.max(b)) {
            self.add(kind, pair.into(), value);
        }
    }
}
