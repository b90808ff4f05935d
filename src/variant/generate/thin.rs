//! Takes givens and clues away, for as long as the techniques of a grade still solve the draft. That
//! also proves that it has only one solution.

use arrayvec::ArrayVec;

use super::{Attempt, Draft};
use crate::Grade;
use crate::budget::Undecided;
use crate::variant::cells::{Cell, CellSet};
use crate::variant::logic::{Goal, Walk};

/// An easy puzzle keeps the first share of its givens, in percent, as a classic one does. Each kind of
/// rule takes the second from that, and a killer's cages count as four kinds. Each attempt that has
/// failed takes the third, since so many givens may not need the rules.
const EASY_GIVENS: [usize; 3] = [44, 9, 3];

impl Attempt<'_> {
    pub(super) fn is_killer(&self) -> bool {
        self.generator.recipe.kinds.choice.iter().any(|variety| variety.name == "killer")
    }

    /// The cells that are given together.
    pub(super) fn orbits(&self, draft: &Draft) -> Vec<ArrayVec<Cell, 4>> {
        self.generator.recipe.symmetry.orbits_on(draft.layout.size, |own| own as Cell)
    }

    /// For an easy or a medium puzzle. Returns whether the draft then has its grade.
    pub(super) fn thin(&mut self, draft: &mut Draft) -> Result<bool, Undecided> {
        let (wanted, work) = (self.generator.recipe.grade, self.work);
        let grade = wanted.unwrap_or(Grade::Medium);
        if self.is_killer() && grade > Grade::Easy {
            if !self.recut(draft)? {
                return Ok(false);
            }
        } else {
            let kinds = self.generator.rule_keys().len() + 3 * usize::from(self.is_killer());
            let taken = kinds * EASY_GIVENS[1] + self.number.min(100) as usize * EASY_GIVENS[2];
            let share = if grade == Grade::Easy { EASY_GIVENS[0].saturating_sub(taken) } else { 0 };
            self.dig(draft, grade, draft.start.len() * share / 100)?;
        }
        let mut reached = draft.outcome(grade, work)?.grade;
        for _ in 0..if wanted.is_some() { 2 * self.clues } else { 0 } {
            if reached >= grade {
                break;
            }
            let mut harder = draft.clone();
            if self.drop_clue(&mut harder) {
                let outcome = harder.outcome(grade, work)?;
                if outcome.empty.is_empty() {
                    (*draft, reached) = (harder, outcome.grade);
                }
            }
        }
        Ok(wanted.is_none_or(|grade| grade == reached))
    }

    /// Removes a clue, or joins two cages, and returns whether it has. Half of the clues stay, so that
    /// the puzzle still looks like one of its kind.
    pub(super) fn drop_clue(&mut self, draft: &mut Draft) -> bool {
        let (first, count) = (self.generator.base.rules.len(), draft.rules.len());
        if count > first + self.clues / 2 {
            let index = first + self.random.below(count - first);
            match draft.rules[index].kind.key {
                "killercage" => draft.join(draft.rules[index].cells[0], &mut self.random),
                _ => drop(draft.rules.remove(index)),
            }
        }
        draft.rules.len() < count
    }

    /// Those that are given, in a random order, but for those on lines being first.
    pub(super) fn given_orbits(&mut self, draft: &Draft) -> Vec<ArrayVec<Cell, 4>> {
        let mut orbits = self.orbits(draft);
        orbits.retain(|orbit| draft.start[usize::from(orbit[0])].is_power_of_two());
        self.random.shuffle(&mut orbits);
        orbits.sort_by_key(|orbit| !draft.taken.contains(orbit[0]));
        orbits
    }

    /// Removes givens while the techniques of a grade can put them back, until so many are `kept`.
    pub(super) fn dig(
        &mut self,
        draft: &mut Draft,
        grade: Grade,
        kept: usize,
    ) -> Result<(), Undecided> {
        let (facts, all) = (draft.facts(grade, self.work)?, draft.layout.digits());
        let mut spare = draft.start.len() - kept;
        for orbit in self.given_orbits(draft) {
            let Some(left) = spare.checked_sub(orbit.len()) else { continue };
            orbit.iter().for_each(|&cell| draft.start[usize::from(cell)] = all);
            let (board, goal) = (facts.position(&draft.start), Goal::Cells(CellSet::of(&orbit)));
            if Walk::new(&facts, board, goal, self.work).reaches_goal(facts.last_of(grade))? {
                spare = left;
            } else {
                draft.give(&orbit);
            }
        }
        Ok(())
    }

    /// Removes all givens, parts the cages anew where the medium techniques get stuck, and keeps each
    /// change with which they get as far or further. Returns whether they finish in the end.
    pub(super) fn recut(&mut self, draft: &mut Draft) -> Result<bool, Undecided> {
        draft.start.fill(draft.layout.digits());
        let mut best = draft.outcome(Grade::Medium, self.work)?;
        for _ in 0..draft.start.len().pow(2) / 16 {
            let Some(cell) = self.random.pick(best.empty.iter()) else { break };
            let mut changed = draft.clone();
            changed.cut_around(cell, &mut self.random);
            let outcome = changed.outcome(Grade::Medium, self.work)?;
            if outcome.candidates <= best.candidates && changed.has_few_small_cages() {
                (*draft, best) = (changed, outcome);
            }
        }
        Ok(best.empty.is_empty())
    }
}
