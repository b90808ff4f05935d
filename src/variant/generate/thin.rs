//! Takes givens and clues away, for as long as the techniques of a grade still solve the draft. That
//! also proves that it has only one solution.

use super::{Attempt, Draft, Generator};
use crate::Grade;
use crate::budget::Undecided;
use crate::variant::cells::{Cell, CellSet};
use crate::variant::logic::Goal;

/// An easy puzzle keeps the first share of its givens, in percent, as a classic one does. Each kind of
/// rule takes the second from that, and a killer's cages count as four kinds. Each attempt that has
/// failed takes the third, since so many givens may not need the rules.
const EASY_GIVENS: [usize; 3] = [44, 9, 3];

impl Attempt<'_> {
    /// Returns whether the draft then has its grade.
    pub(super) fn thin(&mut self, draft: &mut Draft) -> Result<bool, Undecided> {
        let (Generator { recipe, base, .. }, work) = (self.generator, self.work);
        let grade = recipe.grade.unwrap_or(Grade::Medium);
        let is_killer = recipe.kinds.choice.iter().any(|variety| variety.name == "killer");
        // Contradictions are slow to find, so they come last, and only until one is needed.
        let quick = grade.min(Grade::Hard);
        if is_killer && grade > Grade::Easy {
            draft.start.fill(draft.layout.digits());
            if !self.recut(draft, quick)? {
                return Ok(false);
            }
        } else {
            let kinds = self.generator.rule_keys().len() + 3 * usize::from(is_killer);
            let taken = kinds * EASY_GIVENS[1] + self.number.min(100) as usize * EASY_GIVENS[2];
            let share = if grade == Grade::Easy { EASY_GIVENS[0].saturating_sub(taken) } else { 0 };
            self.dig(draft, quick, draft.start.len() * share / 100)?;
            if grade > quick {
                self.dig(draft, grade, 0)?;
            }
        }
        let mut reached = draft.outcome(grade, work)?.grade;
        let clues = base.rules.len()..draft.rules.len();
        // Half of the clues stay, so that it still looks like one of its kind. Cages are joined instead.
        for _ in 0..if recipe.grade.is_some() { 2 * clues.len() } else { 0 } {
            if reached >= grade || draft.rules.len() <= clues.start + clues.len() / 2 {
                break;
            }
            let (mut harder, index) =
                (draft.clone(), clues.start + self.random.below(draft.rules.len() - clues.start));
            match draft.rules[index].kind.key {
                "killercage" => harder.join(draft.rules[index].cells[0], &mut self.random),
                _ => drop(harder.rules.remove(index)),
            }
            if harder.rules.len() == draft.rules.len() {
                continue;
            }
            let outcome = harder.outcome(grade, work)?;
            if outcome.empty.is_empty() {
                (*draft, reached) = (harder, outcome.grade);
            }
        }
        Ok(recipe.grade.is_none_or(|grade| grade == reached))
    }

    /// Removes givens while the techniques of a grade can put them back, until so many are `kept`.
    /// Those on lines go first.
    fn dig(&mut self, draft: &mut Draft, grade: Grade, kept: usize) -> Result<(), Undecided> {
        let (facts, cells, all) =
            (draft.facts(grade, self.work)?, draft.start.len(), draft.layout.digits());
        let mut orbits =
            self.generator.recipe.symmetry.orbits_on(draft.layout.size, |own| own as Cell);
        orbits.retain(|orbit| draft.start[usize::from(orbit[0])] != all);
        self.random.shuffle(&mut orbits);
        orbits.sort_by_key(|orbit| !draft.taken.contains(orbit[0]));
        let mut spare = cells - kept;
        for orbit in orbits {
            let Some(left) = spare.checked_sub(orbit.len()) else { continue };
            orbit.iter().for_each(|&cell| draft.start[usize::from(cell)] = all);
            let outcome =
                draft.solve(&facts, grade, Goal::Cells(CellSet::of(&orbit)), self.work)?;
            if !outcome.empty.is_empty() {
                for cell in orbit.into_iter().map(usize::from) {
                    draft.start[cell] = draft.solution[cell];
                }
            } else if grade > Grade::Hard && outcome.grade == grade {
                break;
            } else {
                spare = left;
            }
        }
        Ok(())
    }

    /// Parts the cages anew where the techniques of a grade get stuck, and keeps each change with which
    /// they get as far or further. Returns whether they finish in the end.
    fn recut(&mut self, draft: &mut Draft, grade: Grade) -> Result<bool, Undecided> {
        let mut best = draft.outcome(grade, self.work)?;
        for _ in 0..draft.start.len().pow(2) / 16 {
            let Some(cell) = self.random.pick(best.empty.iter()) else { break };
            let mut changed = draft.clone();
            changed.cut_around(cell, &mut self.random);
            let outcome = changed.outcome(grade, self.work)?;
            if outcome.candidates <= best.candidates && changed.has_few_small_cages() {
                (*draft, best) = (changed, outcome);
            }
        }
        Ok(best.empty.is_empty())
    }
}
