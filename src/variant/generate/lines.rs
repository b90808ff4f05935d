//! Random lines, and a solution that fits them. Lines that were fitted to a solution would seldom
//! have images that fit it too.

use super::{Attempt, Draft};
use crate::Grade;
use crate::budget::Undecided;
use crate::variant::cells::{Cell, CellSet};
use crate::variant::rules::Kind;

/// A line of two cells looks like a mistake.
const SHORTEST: usize = 3;
/// After so many lines without a solution, the board is full enough.
const MOST_FAILURES: usize = 8;
/// The lines that are tried from each cell, where the solution cannot be changed.
const TRIES: usize = 8;
/// Clockwise, so that a turn is a difference of indices.
const HEADINGS: [[isize; 2]; 8] =
    [[0, 1], [1, 1], [1, 0], [1, -1], [0, -1], [-1, -1], [-1, 0], [-1, 1]];

impl Attempt<'_> {
    /// Adds lines on about so many cells. If the rules have too few grids to find another by chance,
    /// it keeps the solution, and looks for short lines that fit that.
    pub(super) fn add_lines(
        &mut self,
        draft: &mut Draft,
        kind: &'static Kind,
        longest: usize,
        cells: usize,
    ) -> Result<(), Undecided> {
        let (before, mut failures, mut has_changed) = (draft.taken.len(), 0, false);
        let (open, shortest) = (&self.generator.base.start, (longest / 2 + 1).max(SHORTEST));
        for first in draft.shuffled_cells(&mut self.random).repeat(TRIES) {
            let is_fixed = failures >= MOST_FAILURES;
            if draft.taken.len() >= before + cells || (is_fixed && has_changed) {
                break;
            }
            let length = if is_fixed {
                SHORTEST
            } else {
                shortest + self.random.below(longest + 1 - shortest)
            };
            let Some(mut line) = self.line_from(draft, first, length) else { continue };
            let mut lined = draft.clone();
            while !lined.taken.contains(line[0]) {
                lined.taken = lined.taken | CellSet::of(&line);
                lined.add(kind, line.clone(), None);
                line.iter_mut().for_each(|cell| *cell = draft.image(*cell));
            }
            let facts = lined.facts(Grade::Easy, self.work)?;
            match self.grid(&facts, if is_fixed { &draft.solution } else { open }, 1)? {
                Some(solution) => (*draft, has_changed) = (Draft { solution, ..lined }, !is_fixed),
                None => failures += 1,
            }
        }
        Ok(())
    }

    /// It turns by a right angle at most, and does not touch itself. It never slips between two cells
    /// that are taken, so it crosses no other line, and none of its images.
    fn line_from(&mut self, draft: &Draft, first: Cell, length: usize) -> Option<Vec<Cell>> {
        let (layout, orbit) =
            (&draft.layout, |cell| CellSet::union(draft.images(CellSet::of(&[cell]))));
        // A cell on an axis would be on two lines. The second of a row is on none.
        let is_free =
            |cell, taken: CellSet| !taken.contains(cell) && orbit(cell).len() == orbit(1).len();
        let (mut cells, mut heading, mut taken) = (vec![first], None, draft.taken | orbit(first));
        is_free(first, draft.taken).then_some(())?;
        while let [earlier @ .., last] = &cells[..]
            && cells.len() < length
        {
            let step = |next: usize| {
                let ([down, right], cell) = (HEADINGS[next], layout.moved(*last, HEADINGS[next])?);
                let is_sharp = heading.is_some_and(|own| (3..=5).contains(&next.abs_diff(own)));
                let is_taken = |step| {
                    layout.moved(*last, step).is_none_or(|own| (taken | orbit(cell)).contains(own))
                };
                let slips = down * right != 0 && is_taken([down, 0]) && is_taken([0, right]);
                let touches = layout.neighbours(cell).any(|other| earlier.contains(&other));
                (!is_sharp && !slips && !touches && is_free(cell, taken)).then_some((next, cell))
            };
            // Steps to the side count five times, since zigzags are hard to follow.
            let headings = [0, 2, 4, 6].repeat(4).into_iter().chain(0..8);
            let (next, cell) = self.random.pick(headings.filter_map(step))?;
            (heading, taken) = (Some(next), taken | orbit(cell));
            cells.push(cell);
        }
        Some(cells)
    }
}
