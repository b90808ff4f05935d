//! Takes givens and clues away, for as long as the techniques of a grade still solve the draft. That
//! also proves that it has only one solution.

use arrayvec::ArrayVec;

use super::{Attempt, Draft, STRICT_ATTEMPTS};
use crate::Grade;
use crate::budget::Undecided;
use crate::variant::cells::{Cell, CellSet};
use crate::variant::logic::{Facts, Goal, Technique, Walk};
use crate::variant::rules::{Making, Rule};

/// The givens of an easy puzzle without more rules, in percent of the cells, as a classic one has
/// them. Each variety takes its worth from that.
const EASY_GIVENS: usize = 44;
/// What a medium puzzle with clues has less. Fewer givens would make it as long as a hard one.
const MEDIUM_LESS: usize = 11;
/// How far a puzzle may lie from those shares, either way.
const SPREAD: usize = 4;
/// What each attempt that has failed takes, since so many givens may not need the rules. A puzzle with
/// clues has some attempts free, since they mostly fail for their lines.
const PER_ATTEMPT: usize = 3;

impl Attempt<'_> {
    pub(super) fn is_killer(&self) -> bool {
        self.generator.recipe.kinds.choice.iter().any(|variety| variety.name == "killer")
    }

    pub(super) fn least_givens(&self) -> usize {
        *self.generator.recipe.givens().start()
    }

    /// The cells that are given together.
    pub(super) fn orbits(&self, draft: &Draft) -> Vec<ArrayVec<Cell, 4>> {
        let (geometry, side) = (&draft.layout.geometry, draft.layout.geometry.rows());
        let cell = |place: usize| geometry.index(place / side, place % side).map(|own| own as Cell);
        let orbits = self.generator.recipe.symmetry.orbits_on(side, |place| place);
        orbits.into_iter().filter_map(|orbit| orbit.into_iter().map(cell).collect()).collect()
    }

    /// For an easy or a medium puzzle. Returns whether the techniques of its grade then solve it.
    pub(super) fn thin(&mut self, draft: &mut Draft) -> Result<bool, Undecided> {
        let (recipe, least) = (&self.generator.recipe, self.least_givens());
        let grade = recipe.grade.unwrap_or(Grade::Medium);
        let aim = self.aimed_givens(grade, draft.start.len());
        // The fewer givens it has at first, the more clues are needed. Of lines, all that can be should stay.
        let clues_stay = recipe.kinds.has(|own| own.is_whole() || matches!(own, Making::Lines(_)));
        let kept = match recipe.kinds.has_own_clues() {
            _ if clues_stay => least,
            true if grade == Grade::Easy => least.max(aim / 2),
            true => least.max(aim * 3 / 4),
            false => aim,
        };
        if !self.make_minimal(draft, grade, kept)? {
            return Ok(false);
        }
        self.add_givens(draft, grade, aim)?;
        while draft.given_count() < least
            && let Some(clue) = self.loose_clues(draft).pop()
        {
            draft.remove(&clue);
            self.mend(draft, grade)?;
            self.drop_spare_clues(draft, grade, aim)?;
            self.add_givens(draft, grade, aim)?;
        }
        Ok(true)
    }

    fn aimed_givens(&mut self, grade: Grade, cells: usize) -> usize {
        let (recipe, spread) = (&self.generator.recipe, self.random.below(2 * SPREAD + 1));
        let less = match grade {
            Grade::Easy => 0,
            _ if recipe.kinds.has_own_clues() => MEDIUM_LESS,
            _ => 100,
        };
        let worth: usize = recipe.kinds.choice.iter().map(|own| own.worth).sum();
        let free = if recipe.kinds.has_own_clues() { STRICT_ATTEMPTS / 2 } else { 0 };
        let taken = less
            + worth
            + spread
            + self.number.saturating_sub(free).min(100) as usize * PER_ATTEMPT;
        let aim = cells * (EASY_GIVENS + SPREAD).saturating_sub(taken) / 100;
        aim.min(*recipe.givens().end()).max(self.least_givens())
    }

    /// Leaves so many givens, or as few as the techniques of a grade need, and only the clues that
    /// they need besides. Returns whether they solve it, and it has lines enough.
    pub(super) fn make_minimal(
        &mut self,
        draft: &mut Draft,
        grade: Grade,
        kept: usize,
    ) -> Result<bool, Undecided> {
        if !self.is_killer() {
            self.dig(draft, grade, kept)?;
        } else {
            let mut orbits = self.orbits(draft);
            self.random.shuffle(&mut orbits);
            draft.start.fill(draft.layout.digits());
            for orbit in orbits {
                if draft.given_count() < kept {
                    draft.give(&orbit);
                }
            }
            // An easy killer takes a few givens rather than many attempts, unless it may have none.
            let may_give = grade == Grade::Easy && *self.generator.recipe.givens().end() > kept;
            if !self.recut(draft, grade)? && !may_give {
                return Ok(false);
            }
            self.mend(draft, grade)?;
        }
        self.drop_spare_clues(draft, grade, kept)?;
        Ok(self.has_lines_enough(draft))
    }

    /// Whether it has kept three fifths of the cells on its lines. With fewer it hardly looks like one of
    /// its kind, but other clues, many givens or a small board may leave no choice.
    pub(super) fn has_lines_enough(&self, draft: &Draft) -> bool {
        5 * draft.cells_on_lines() >= 3 * self.cells_on_lines || self.number >= STRICT_ATTEMPTS / 2
    }

    /// Those that a puzzle of its kinds can be without, in a random order.
    pub(super) fn loose_clues(&mut self, draft: &Draft) -> Vec<Rule> {
        let varieties = || self.generator.recipe.kinds.choice.iter();
        let loose = || varieties().filter(|own| own.has_own_clues() && !own.making.is_whole());
        let is_loose = |rule: &&Rule| loose().any(|own| own.keys.contains(&rule.kind.key));
        let mut clues = Vec::from_iter(draft.rules.iter().filter(is_loose).cloned());
        self.random.shuffle(&mut clues);
        clues
    }

    /// Removes each clue without which the techniques of a grade still solve the draft. If an image of
    /// it was needed, givens take its place, and others may then be spare.
    fn drop_spare_clues(
        &mut self,
        draft: &mut Draft,
        grade: Grade,
        kept: usize,
    ) -> Result<(), Undecided> {
        let mut clues = self.loose_clues(draft);
        while let Some(clue) = clues.pop() {
            let Some(other) = draft.without(&clue) else { continue };
            if other.outcome(grade, self.work)?.empty.is_empty() {
                draft.remove(&clue);
                if draft.rules.len() < other.rules.len() && self.mend(draft, grade)? {
                    self.dig(draft, grade, kept)?;
                    clues = self.loose_clues(draft);
                }
            }
        }
        Ok(())
    }

    /// Helps the techniques of a grade until they solve the draft. Returns whether they needed it.
    fn mend(&mut self, draft: &mut Draft, grade: Grade) -> Result<bool, Undecided> {
        let mut has_changed = false;
        while let Some(cell) = self.random.pick(draft.outcome(grade, self.work)?.empty.iter()) {
            let may_recut = !has_changed && self.is_killer() && grade > Grade::Easy;
            if !(may_recut && self.recut(draft, grade)?) {
                self.give_with_images(draft, cell);
            }
            has_changed = true;
        }
        Ok(has_changed)
    }

    pub(super) fn give_with_images(&self, draft: &mut Draft, cell: Cell) {
        self.orbits(draft).iter().filter(|own| own.contains(&cell)).for_each(|own| draft.give(own));
    }

    /// Adds givens up to the `aim`, but none that would make a clue spare, or a medium puzzle easy.
    fn add_givens(&mut self, draft: &mut Draft, grade: Grade, aim: usize) -> Result<(), Undecided> {
        if draft.given_count() >= aim {
            return Ok(());
        }
        let others = self
            .loose_clues(draft)
            .into_iter()
            .filter_map(|clue| Some((draft.without(&clue)?, grade)));
        let easier = (grade > Grade::Easy).then(|| (draft.clone(), Grade::Easy));
        let facts = |(own, grade): (Draft, Grade)| {
            own.facts(grade, self.work).map(|own| (own.last_of(grade), own))
        };
        let all: Vec<(Technique, Facts)> =
            others.chain(easier).map(facts).collect::<Result<_, _>>()?;
        // Each of these must stay stuck.
        let walk =
            |own| Walk::new(own, Facts::position(own, &draft.start), Goal::FullBoard, self.work);
        let mut walks = Vec::from_iter(all.iter().map(|(_, own)| walk(own)));
        'orbits: for orbit in self.shuffled_orbits(draft, false).iter().rev() {
            // A given on a line or in the word is a last resort.
            let is_taken = draft.taken.meets(CellSet::of(orbit)) && aim > self.least_givens();
            if is_taken || draft.given_count() + orbit.len() > aim {
                continue;
            }
            let mut next = Vec::new();
            for (mut walk, (last, facts)) in walks.iter().cloned().zip(&all) {
                for cell in (CellSet::of(orbit) & walk.board.empty).iter() {
                    // It is the solution's.
                    let _ = walk.board.place(cell, draft.digit(cell), &facts.peers);
                }
                if walk.reaches_goal(*last)? || walk.board.empty.is_empty() {
                    continue 'orbits;
                }
                next.push(walk);
            }
            walks = next;
            draft.give(orbit);
        }
        Ok(())
    }

    /// Those that are given, or those that are not, in a random order but for those on lines being first.
    pub(super) fn shuffled_orbits(
        &mut self,
        draft: &Draft,
        are_given: bool,
    ) -> Vec<ArrayVec<Cell, 4>> {
        let mut orbits = self.orbits(draft);
        orbits.retain(|orbit| draft.is_given(orbit[0]) == are_given);
        self.random.shuffle(&mut orbits);
        orbits.sort_by_key(|orbit| !orbit.iter().any(|&cell| draft.taken.contains(cell)));
        orbits
    }

    /// Removes givens while the techniques of a grade can put them back, until so many are `kept`.
    fn dig(&mut self, draft: &mut Draft, grade: Grade, kept: usize) -> Result<(), Undecided> {
        let (facts, all) = (draft.facts(grade, self.work)?, draft.layout.digits());
        let mut spare = draft.given_count().saturating_sub(kept);
        for orbit in self.shuffled_orbits(draft, true) {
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

    /// Parts the cages anew where the techniques of a grade get stuck, and keeps each change with which
    /// they get as far or further. Returns whether they finish in the end.
    fn recut(&mut self, draft: &mut Draft, grade: Grade) -> Result<bool, Undecided> {
        let mut best = draft.outcome(grade, self.work)?;
        for _ in 0..draft.start.len().pow(2) / 16 {
            let Some(cell) = self.random.pick(best.empty.iter()) else { break };
            let mut changed = draft.clone();
            changed.cut_around(cell, &mut self.random);
            if changed.has_few_small_cages() || !draft.has_few_small_cages() {
                let outcome = changed.outcome(grade, self.work)?;
                if outcome.candidates <= best.candidates {
                    (*draft, best) = (changed, outcome);
                }
            }
        }
        Ok(best.empty.is_empty())
    }
}
