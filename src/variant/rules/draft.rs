//! A puzzle in the making, and the ways to give it clues that fit its solution: about as many as
//! published puzzles have.

use super::{Kind, Rule, Shape};
use crate::random::Random;
use crate::variant::cells::{Cell, CellSet, Digits};
use crate::variant::layout::{Layout, SIDES};

/// A line of two cells looks like a mistake.
const SHORTEST: usize = 3;
/// Random lines that are tried from one cell. The longest is kept.
const TRIES: usize = 6;
/// Clockwise, so that a turn is a difference of indices.
const HEADINGS: [[isize; 2]; 8] =
    [[0, 1], [1, 1], [1, 0], [1, -1], [0, -1], [-1, -1], [-1, 0], [-1, 1]];

#[derive(Clone)]
pub(in crate::variant) struct Draft {
    pub(in crate::variant) layout: Layout,
    /// Those for the whole board, and then the clues.
    pub(in crate::variant) rules: Vec<Rule>,
    pub(in crate::variant) solution: Vec<Digits>,
    pub(in crate::variant) start: Vec<Digits>,
    /// The cells with a line or a mark in them.
    pub(in crate::variant) taken: CellSet,
}

/// What the digits of a kind of line are like.
pub(super) struct Line<'a> {
    pub(super) kind: &'static Kind,
    pub(super) longest: usize,
    /// Whether these can be its first digits, and whether they can be all.
    pub(super) may_go_on: &'a dyn Fn(&[usize]) -> bool,
    pub(super) may_end: &'a dyn Fn(&[usize]) -> bool,
}

impl Draft {
    /// An arrow's first cell is its circle.
    pub(super) fn add(&mut self, kind: &'static Kind, mut cells: Vec<Cell>, value: Option<usize>) {
        let others = Vec::from_iter(cells.drain(..usize::from(kind.shape == Shape::Arrow)));
        self.rules.push(Rule::new(kind, cells, others, value));
    }

    pub(super) fn digit(&self, cell: Cell) -> usize {
        self.solution[usize::from(cell)].ilog2() as usize + 1
    }

    pub(super) fn shuffled_cells(&self, random: &mut Random) -> Vec<Cell> {
        let mut cells = Vec::from_iter(self.layout.cells());
        random.shuffle(&mut cells);
        cells
    }

    pub(super) fn add_lines(&mut self, line: &Line<'_>, wanted: usize, random: &mut Random) {
        let goal = self.taken.len() + wanted;
        for first in self.shuffled_cells(random) {
            if self.taken.contains(first) || self.taken.len() >= goal {
                continue;
            }
            let longest =
                (0..TRIES).map(|_| self.line_from(first, line, random)).max_by_key(Vec::len);
            if let Some(cells) = longest.filter(|cells| cells.len() >= SHORTEST) {
                self.taken = self.taken | CellSet::of(&cells);
                self.add(line.kind, cells, None);
            }
        }
    }

    /// It turns by a right angle at most, and does not touch itself. It never slips between two cells
    /// that are taken, so it crosses no other line.
    fn line_from(&self, first: Cell, line: &Line<'_>, random: &mut Random) -> Vec<Cell> {
        let (mut cells, mut heading, mut length) = (vec![first], None, 0);
        let digits = |cells: &[Cell]| Vec::from_iter(cells.iter().map(|&cell| self.digit(cell)));
        while let [earlier @ .., last] = &cells[..]
            && cells.len() < line.longest
        {
            let is_taken =
                |step| self.layout.moved(*last, step).is_some_and(|cell| self.taken.contains(cell));
            let step = |next: usize| {
                let ([down, right], cell) =
                    (HEADINGS[next], self.layout.moved(*last, HEADINGS[next])?);
                let is_sharp =
                    heading.is_some_and(|heading| (3..=5).contains(&next.abs_diff(heading)));
                let is_blocked =
                    self.taken.contains(cell) || (is_taken([down, 0]) && is_taken([0, right]));
                let touches = self
                    .layout
                    .neighbours(cell)
                    .chain([cell])
                    .any(|other| earlier.contains(&other));
                let fits = !is_sharp && !is_blocked && !touches;
                (fits && (line.may_go_on)(&digits(&[&cells[..], &[cell]].concat())))
                    .then_some((next, cell))
            };
            // Steps to the side count three times, since zigzags are hard to follow.
            let Some((next, cell)) =
                random.pick([0, 2, 4, 6, 0, 2, 4, 6].into_iter().chain(0..8).filter_map(step))
            else {
                break;
            };
            heading = Some(next);
            cells.push(cell);
            length = if (line.may_end)(&digits(&cells)) { cells.len() } else { length };
        }
        cells.truncate(length);
        cells
    }

    /// Marks a `share` of the side neighbours for which `mark` gives a kind and a value.
    pub(super) fn add_marks(
        &mut self,
        share: [usize; 2],
        mark: impl Fn(usize, usize) -> Option<(&'static Kind, Option<usize>)>,
        random: &mut Random,
    ) {
        for [a, b] in Vec::from_iter(self.layout.pairs(&SIDES)) {
            let is_free = !(self.taken.contains(a) && self.taken.contains(b))
                && self.rules.iter().all(|rule| rule.cells != [a, b]);
            let (low, high) = (self.digit(a).min(self.digit(b)), self.digit(a).max(self.digit(b)));
            if let Some((kind, value)) =
                mark(low, high).filter(|_| is_free && random.below(share[1]) < share[0])
            {
                self.add(kind, vec![a, b], value);
            }
        }
    }
}
