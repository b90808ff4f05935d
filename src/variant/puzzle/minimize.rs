//! Takes the spare givens and clues out of a puzzle.

use super::solver::side_by_side;
use super::{Puzzle, Solver};
use crate::budget::{Budget, Undecided};
use crate::variant::{Definition, Error, Part};
use crate::{Grade, MinimizeError, Symmetry};

/// What a puzzle keeps while it is minimized. By default that is only its solution.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Kept {
    /// That of its givens, which they must have.
    pub symmetry: Symmetry,
    /// It gets no harder than this.
    pub grade: Option<Grade>,
}

impl Solver {
    /// The puzzle without its spare givens, from the top left on, and then without its spare clues. A cage
    /// keeps its shape, and loses its sum.
    ///
    /// # Errors
    ///
    /// The outer one if the budget ends a search. The inner one unless the puzzle has exactly one
    /// solution, and has all that is to be kept; or if it may have rules that are not enforced.
    pub fn minimize(
        self,
        puzzle: &Puzzle,
        kept: Kept,
        budget: Budget<'_>,
    ) -> Result<Result<Puzzle, Error>, Undecided> {
        let (own, verdict) = (puzzle.definition(), self.solve(puzzle, budget)?);
        let refused = |cause: &dyn std::fmt::Display| Ok(Err(Error::new(cause.to_string())));
        let is_easy = |puzzle: &Puzzle| match kept.grade {
            Some(most) => self.is_within(puzzle, most, budget),
            None => Ok(true),
        };
        let parts = own.droppable_parts();
        let groups = match (verdict.clone().proper(), own.groups(&parts, kept.symmetry)) {
            _ if own.may_have_other_rules() => {
                return refused(
                    &"its words or drawings may hold rules that need its givens and clues",
                );
            }
            (Err(improper), _) => return refused(&improper),
            (_, None) => return refused(&MinimizeError::Asymmetric),
            _ if !is_easy(puzzle)? => return refused(&"the puzzle is above that grade already"),
            (_, Some(groups)) => groups,
        };
        let (mut gone, mut minimal) = (Vec::new(), puzzle.clone());
        for group in groups {
            let Ok(rest) = own.without(&[&gone[..], &group].concat()).map(Puzzle::from) else {
                continue;
            };
            if self.solve(&rest, budget)? == verdict && is_easy(&rest)? {
                gone.extend(group);
                minimal = rest;
            }
        }
        Ok(Ok(minimal))
    }

    /// As [`try_solve_all`](Self::try_solve_all), for [`minimize`](Self::minimize).
    pub fn try_minimize_all<'p>(
        self,
        puzzles: impl IntoIterator<Item = &'p Puzzle>,
        kept: Kept,
        budget: Budget<'_>,
    ) -> impl Iterator<Item = Option<Puzzle>> {
        let givens = puzzles.into_iter().map(move |own| {
            (own.is_only_cells() && kept.grade.is_none()).then(|| own.classic_givens().ok())?
        });
        side_by_side(givens, move |all| kept.symmetry.minimize(all, budget).unwrap_or_default())
            .map(|found| Some(found?.ok()?.into()))
    }
}

impl Definition {
    /// The parts that go together, unless the givens lack the symmetry.
    fn groups<'p>(&self, parts: &'p [Part], symmetry: Symmetry) -> Option<Vec<Vec<&'p Part>>> {
        let (givens, clues) = parts.split_at(parts.partition_point(Part::is_given));
        let (side, mut groups) = (self.geometry().rows(), Vec::new());
        if symmetry == Symmetry::None {
            groups.extend(givens.iter().map(|given| vec![given]));
        } else {
            (side == self.geometry().columns()).then_some(())?;
            let given_at = |&at: &usize| {
                let cell = self.geometry().index(at / side, at % side)?;
                givens.iter().find(|given| given.index == cell)
            };
            for orbit in symmetry.orbits_on(side, |at| at) {
                let group = Vec::from_iter(orbit.iter().filter_map(given_at));
                [0, orbit.len()].contains(&group.len()).then_some(())?;
                groups.extend((!group.is_empty()).then_some(group));
            }
        }
        groups.extend(clues.iter().map(|clue| vec![clue]));
        Some(groups)
    }
}
