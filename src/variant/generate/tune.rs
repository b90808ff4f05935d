//! Brings a draft to a hard grade, or a harder one. Those depend on all its steps together, so it is
//! changed a little and graded again until it fits.

use super::{Attempt, Draft};
use crate::Grade;
use crate::budget::Undecided;
use crate::variant::cells::CellSet;
use crate::variant::logic::{Assessment, Limits, Path, Technique};
use crate::variant::{Definition, RecipeError};

/// The changes that are tried on one draft, for each digit of its board.
const CHANGES: usize = 4;
/// The points at which an extreme puzzle is given up. More take long to grade, and all day to solve.
const MOST_POINTS: u32 = 450;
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
        let limits = Limits { last, points: Path::limit(grade).or(Some(MOST_POINTS)) };
        let (work, wanted) = (self.work, Path::start(grade).unwrap_or_default());
        if !self.is_killer() {
            self.dig(&mut draft, Grade::Medium, 0)?;
        } else if !self.recut(&mut draft)? {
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
            } else {
                return Ok(Some((puzzle, found)));
            }
        }
        Ok(None)
    }

    /// Gives more help in the cells that the techniques have left empty.
    fn ease(&mut self, draft: &mut Draft, empty: CellSet) {
        match self.random.pick(empty.iter()) {
            Some(cell) if self.is_killer() => draft.cut_around(cell, &mut self.random),
            cell => {
                let orbits = self.orbits(draft).into_iter();
                self.last_given = cell;
                orbits
                    .filter(|own| cell.is_some_and(|cell| own.contains(&cell)))
                    .for_each(|own| draft.give(&own));
            }
        }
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
            (self.given_orbits(draft), draft.layout.digits(), draft.bare());
        orbits.retain(|orbit| self.last_given.is_none_or(|cell| !orbit.contains(&cell)));
        bare.counting(self.work, |has_several| {
            let mut removed = 0;
            for orbit in orbits.iter() {
                orbit.iter().for_each(|&cell| draft.start[usize::from(cell)] = all);
                if removed == most || has_several(&draft.start)? {
                    draft.give(orbit);
                } else {
                    removed += 1;
                }
            }
            Ok(removed)
        })
    }
}
