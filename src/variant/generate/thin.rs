//! Takes givens and clues away, for as long as the techniques of a grade still solve the draft. That
//! also proves that it has only one solution.

use super::{Draft, Generator};
use crate::budget::Undecided;
use crate::random::Random;
use crate::variant::cells::{Cell, CellSet};
use crate::variant::layout::Layout;
use crate::variant::logic::Goal;
use crate::variant::work::Work;
use crate::{Grade, Symmetry};

/// An easy puzzle keeps the first share of its givens, in percent, as a classic one does. Each kind of
/// rule takes the second from that, and a killer's cages count as four kinds. Each attempt that has
/// failed takes the third, since so many givens may not need the rules.
const EASY_GIVENS: [usize; 3] = [44, 9, 3];

impl Generator {
    /// Returns whether the draft then has its grade.
    pub(super) fn thin(
        &self,
        draft: &mut Draft,
        attempt: u64,
        random: &mut Random,
        work: &Work<'_>,
    ) -> Result<bool, Undecided> {
        let grade = self.recipe.grade.unwrap_or(Grade::Medium);
        let is_killer = self.recipe.kinds.choice.iter().any(|variety| variety.name == "killer");
        // Contradictions are slow to find, so they come last, and only until one is needed.
        let quick = grade.min(Grade::Hard);
        if is_killer && grade > Grade::Easy {
            draft.start.fill(draft.layout.digits());
            if !recut(draft, quick, random, work)? {
                return Ok(false);
            }
        } else {
            let kinds = self.rule_keys().len() + 3 * usize::from(is_killer);
            let taken = kinds * EASY_GIVENS[1] + attempt.min(100) as usize * EASY_GIVENS[2];
            let share = if grade == Grade::Easy { EASY_GIVENS[0].saturating_sub(taken) } else { 0 };
            self.dig(draft, quick, draft.start.len() * share / 100, random, work)?;
            if grade > quick {
                self.dig(draft, grade, 0, random, work)?;
            }
        }
        let mut reached =
            draft.solve(&draft.facts(grade, work)?, grade, Goal::FullBoard, work)?.grade;
        let clues = self.base.rules.len()..draft.rules.len();
        // Half of the clues stay, so that it still looks like one of its kind. Cages are joined instead.
        for _ in 0..if self.recipe.grade.is_some() { 2 * clues.len() } else { 0 } {
            if reached >= grade || draft.rules.len() <= clues.start + clues.len() / 2 {
                break;
            }
            let (mut harder, index) =
                (draft.clone(), clues.start + random.below(draft.rules.len() - clues.start));
            match draft.rules[index].kind.key {
                "killercage" => harder.join(draft.rules[index].cells[0], random),
                _ => drop(harder.rules.remove(index)),
            }
            if harder.rules.len() == draft.rules.len() {
                continue;
            }
            let outcome =
                harder.solve(&harder.facts(grade, work)?, grade, Goal::FullBoard, work)?;
            if outcome.empty.is_empty() {
                (*draft, reached) = (harder, outcome.grade);
            }
        }
        Ok(self.recipe.grade.is_none_or(|grade| grade == reached))
    }

    /// Removes givens while the techniques of a grade can put them back, until so many are `kept`.
    /// Those on lines go first.
    fn dig(
        &self,
        draft: &mut Draft,
        grade: Grade,
        kept: usize,
        random: &mut Random,
        work: &Work<'_>,
    ) -> Result<(), Undecided> {
        let (facts, cells, all) =
            (draft.facts(grade, work)?, draft.start.len(), draft.layout.digits());
        let mut orbits = orbits(&draft.layout, self.recipe.symmetry);
        orbits.retain(|orbit| draft.start[usize::from(orbit[0])] != all);
        random.shuffle(&mut orbits);
        orbits.sort_by_key(|orbit| !draft.taken.contains(orbit[0]));
        let mut spare = cells - kept;
        for orbit in orbits {
            let Some(left) = spare.checked_sub(orbit.len()) else { continue };
            orbit.iter().for_each(|&cell| draft.start[usize::from(cell)] = all);
            let outcome = draft.solve(&facts, grade, Goal::Cells(CellSet::of(&orbit)), work)?;
            if !outcome.empty.is_empty() {
                orbit
                    .iter()
                    .map(|&cell| usize::from(cell))
                    .for_each(|cell| draft.start[cell] = draft.solution[cell]);
            } else if grade > Grade::Hard && outcome.grade == grade {
                break;
            } else {
                spare = left;
            }
        }
        Ok(())
    }
}

/// Parts the cages anew where the techniques of a grade get stuck, and keeps each change with which
/// they get as far or further. Returns whether they finish in the end.
fn recut(
    draft: &mut Draft,
    grade: Grade,
    random: &mut Random,
    work: &Work<'_>,
) -> Result<bool, Undecided> {
    let solve =
        |draft: &Draft| draft.solve(&draft.facts(grade, work)?, grade, Goal::FullBoard, work);
    let mut best = solve(draft)?;
    for _ in 0..draft.start.len().pow(2) / 16 {
        let Some(cell) = random.pick(best.empty.iter()) else { break };
        let mut changed = draft.clone();
        changed.cut_around(cell, random);
        let outcome = solve(&changed)?;
        if outcome.candidates <= best.candidates && changed.has_few_small_cages() {
            (*draft, best) = (changed, outcome);
        }
    }
    Ok(best.empty.is_empty())
}

/// The cells that a symmetry maps onto each other, in the order of the first of them.
fn orbits(layout: &Layout, symmetry: Symmetry) -> Vec<Vec<Cell>> {
    let last = layout.size as isize - 1;
    let moved = |&cell: &Cell| {
        let [row, column] = layout.place(cell);
        layout.cell(match symmetry {
            Symmetry::None => [row, column],
            Symmetry::HalfTurn => [last - row, last - column],
            Symmetry::QuarterTurn => [column, last - row],
            Symmetry::Mirror => [row, last - column],
            Symmetry::Diagonal => [column, row],
        })
    };
    let orbit = |first| {
        Vec::from_iter(std::iter::successors(Some(first), |cell| {
            moved(cell).filter(|&next| next != first)
        }))
    };
    layout.cells().map(orbit).filter(|orbit| orbit.iter().all(|&cell| cell >= orbit[0])).collect()
}
