//! Brings a draft to a hard grade, or a harder one. Those depend on all its steps together, so it is
//! changed a little and graded again until it fits.

use std::ops::Range;

use super::{Attempt, Draft};
use crate::Grade;
use crate::budget::Undecided;
use crate::variant::cells::CellSet;
use crate::variant::logic::{Assessment, Limits, Technique};
use crate::variant::rules::Rule;
use crate::variant::{Definition, RecipeError};

/// The changes that are tried on one draft, for each digit of its board.
const CHANGES: usize = 4;
/// The points that a hard, an expert and an extreme puzzle may have. Each range is three times the last,
/// and well within its grade, so that the grades feel apart. More take all day to solve.
const POINTS: [Range<u32>; 3] = [20..40, 60..120, 180..360];
/// Once no given can go, one cell in so many becomes one, and others are removed in their place.
const SHAKEN: usize = 8;
/// About what a given less, or a cage, adds to a puzzle that is still too easy.
const POINTS_PER_CHANGE: u32 = 25;
/// If the medium techniques leave so many candidates for each cell of a 9×9 board, seven puzzles in ten
/// are extreme, and slow to grade.
const WIDE_OPEN: usize = 3;

impl Attempt<'_> {
    pub(super) fn tune(
        &mut self,
        mut draft: Draft,
        grade: Grade,
    ) -> Result<Option<(Definition, Assessment)>, RecipeError> {
        let last =
            if grade == Grade::Hard { Technique::HiddenQuad } else { Technique::LongContradiction };
        let Range { start: wanted, end } = POINTS[grade as usize - Grade::Hard as usize];
        let (work, limits) = (self.work, Limits { last, points: Some(end) });
        if !self.make_minimal(&mut draft, Grade::Medium, self.least_givens())? {
            return Ok(None);
        }
        let most_open = match grade == Grade::Extreme || self.is_killer() {
            true => usize::MAX,
            false => draft.start.len() * WIDE_OPEN * draft.layout.size.max(9) / 9,
        };
        // The last that had one solution.
        let mut proper = draft.clone();
        for _ in 0..CHANGES * draft.layout.size {
            // Most drafts are still medium, which is far quicker to learn than their points.
            let medium = draft.outcome(Grade::Medium, work)?;
            if medium.empty.is_empty() {
                proper = draft.clone();
                draft = self.harder(draft, wanted)?;
                continue;
            } else if self.is_killer() && draft.has_several(work)? {
                draft = self.harder(proper.clone(), 0)?;
                continue;
            } else if medium.candidates as usize > most_open {
                self.ease(&mut draft, medium.empty);
                continue;
            }
            let puzzle = draft.puzzle(&self.generator.base)?;
            let (found, empty) = puzzle.assessment_within(limits, work)?;
            let lacks = wanted.saturating_sub(found.points.unwrap_or_default());
            proper = draft.clone();
            if !found.is_solved || found.grade > grade {
                self.ease(&mut draft, empty);
            } else if lacks > 0 || found.grade < grade || !draft.has_few_small_cages() {
                draft = self.harder(draft, lacks)?;
            } else if let Some(clue) =
                self.spare_clue(&draft, Limits { last, points: found.points.map(|own| own + 1) })?
            {
                draft.remove(&clue);
                while !self.is_killer() && draft.has_several(work)? {
                    let empty = draft.outcome(Grade::Medium, work)?.empty;
                    self.ease(&mut draft, empty);
                }
            } else {
                return Ok(self.has_lines_enough(&draft).then_some((puzzle, found)));
            }
        }
        Ok(None)
    }

    /// Gives more help in the cells that the techniques have left empty.
    fn ease(&mut self, draft: &mut Draft, empty: CellSet) {
        match self.random.pick(empty.iter()) {
            Some(cell) if self.is_killer() => draft.cut_around(cell, &mut self.random),
            cell => {
                self.last_given = cell;
                cell.into_iter().for_each(|cell| self.give_with_images(draft, cell));
            }
        }
    }

    /// One without which the draft is still solved within these limits, and so is no harder.
    fn spare_clue(&mut self, draft: &Draft, limits: Limits) -> Result<Option<Rule>, RecipeError> {
        for clue in self.loose_clues(draft) {
            if let Some(other) = draft.without(&clue)
                && !other.has_several(self.work)?
                && other.with_givens().assessment_within(limits, self.work)?.0.is_solved
            {
                return Ok(Some(clue));
            }
        }
        Ok(None)
    }

    /// Removes a clue, or joins two cages, and returns whether it has. Half of the clues stay, so that
    /// the puzzle still looks like one of its kind.
    fn drop_clue(&mut self, draft: &mut Draft) -> bool {
        let (first, count) = (self.generator.base.rules.len(), draft.rules.len());
        if count > first + self.clues / 2 {
            let rule = draft.rules[first + self.random.below(count - first)].clone();
            if rule.kind.key == "killercage" {
                draft.join(rule.cells[0], &mut self.random);
            } else if self.loose_clues(draft).iter().any(|own| own.is(rule.kind)) {
                draft.remove(&rule);
            }
        }
        draft.rules.len() < count
    }

    /// With fewer givens, cages or clues, the more so the more points it `lacks`.
    fn harder(&mut self, mut draft: Draft, lacks: u32) -> Result<Draft, Undecided> {
        let changes = 1 + self.random.below(1 + (lacks / POINTS_PER_CHANGE) as usize);
        if self.is_killer() {
            for _ in 0..changes {
                if self.random.below(2) == 0 || !self.drop_clue(&mut draft) {
                    draft.blur(&mut self.random);
                }
            }
        } else if self.dig_while_unique(&mut draft, changes)? == 0 {
            let mut other = draft.clone();
            let mut orbits = self.orbits(&draft);
            self.random.shuffle(&mut orbits);
            orbits.iter().take(orbits.len().div_ceil(SHAKEN)).for_each(|own| other.give(own));
            draft = other.clone();
            if self.drop_clue(&mut other) && !other.has_several(self.work)? {
                draft = other;
            }
            self.dig_while_unique(&mut draft, usize::MAX)?;
        }
        Ok(draft)
    }

    /// Removes at `most` so many givens or their orbits, and returns how many.
    fn dig_while_unique(&mut self, draft: &mut Draft, most: usize) -> Result<usize, Undecided> {
        let (mut orbits, all, bare) =
            (self.shuffled_orbits(draft, true), draft.layout.digits(), draft.bare());
        orbits.retain(|orbit| self.last_given.is_none_or(|cell| !orbit.contains(&cell)));
        let least = self.least_givens();
        bare.counting(self.work, |has_several| {
            let (mut removed, mut spare) = (0, draft.given_count().saturating_sub(least));
            for orbit in orbits.iter() {
                orbit.iter().for_each(|&cell| draft.start[usize::from(cell)] = all);
                if removed == most || orbit.len() > spare || has_several(&draft.start)? {
                    draft.give(orbit);
                } else {
                    (removed, spare) = (removed + 1, spare - orbit.len());
                }
            }
            Ok(removed)
        })
    }
}
