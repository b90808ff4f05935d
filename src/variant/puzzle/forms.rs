//! What a data set remembers of a puzzle, by either engine.

use super::{Puzzle, Solver};
use crate::dataset::{Form, Sample};
use crate::variant::{Definition, Grid};
use crate::{Budget, Grade, Undecided};

/// With fewer digits, there are too few different solutions to keep apart: 2 at 4×4, and 49 at 6×6.
const LEAST_SIZE_WITH_MANY_SOLUTIONS: usize = 8;

impl Puzzle {
    /// It is equal exactly for equivalent puzzles. One with words or drawings of its setter's is
    /// equivalent only to those that are written like it.
    pub fn form(&self) -> Form {
        self.minlex_givens()
            .map_or_else(|| Form::of_key(self.definition().key()), |own| Form::of(&own))
    }

    /// That of a solution, on its regions and without its other rules.
    fn form_of(&self, solution: &Grid) -> Form {
        Self::from(Definition::plain(self.definition().layout.clone(), solution.cells())).form()
    }
}

impl Solver {
    /// As [`Form::of_solutions`], for any puzzles.
    pub fn solution_forms<'p>(
        self,
        puzzles: impl IntoIterator<Item = &'p Puzzle>,
        budget: Budget<'_>,
    ) -> Result<Vec<Form>, Undecided> {
        let other = |puzzle: &Puzzle| {
            let verdict = self.solve(puzzle, budget)?;
            Ok(verdict.unique().map_or_else(|| puzzle.form(), |own| puzzle.form_of(own)))
        };
        by_engine(puzzles, |grids| Form::of_solutions(grids, budget), other)
    }

    /// As [`Sample::of_all`], for any puzzles. Those with under 8 digits are not compared by their solutions.
    pub fn samples<'p>(
        self,
        puzzles: impl IntoIterator<Item = &'p Puzzle>,
        budget: Budget<'_>,
    ) -> Result<Vec<Sample>, Undecided> {
        let other = |puzzle: &Puzzle| {
            let Ok(solution) = self.solve(puzzle, budget)?.proper() else {
                return Ok(Sample::new(puzzle.form(), None));
            };
            let grade = self.grade(puzzle, budget)?.map_or(Grade::Extreme, |own| own.grade);
            let is_small = puzzle.size() < LEAST_SIZE_WITH_MANY_SOLUTIONS;
            let family = if is_small { puzzle.form() } else { puzzle.form_of(&solution) };
            Ok(Sample::new(family, Some(grade)))
        };
        by_engine(puzzles, |grids| Sample::of_all(grids, budget), other)
    }
}

/// Classic givens are worked on side by side, and the others one by one.
fn by_engine<'p, T>(
    puzzles: impl IntoIterator<Item = &'p Puzzle>,
    classic: impl FnOnce(&[crate::Grid]) -> Result<Vec<T>, Undecided>,
    other: impl Fn(&Puzzle) -> Result<T, Undecided>,
) -> Result<Vec<T>, Undecided> {
    let all = Vec::from_iter(puzzles.into_iter().map(|own| (own, own.minlex_givens())));
    let mut done = classic(&Vec::from_iter(all.iter().filter_map(|own| own.1)))?.into_iter();
    let result = |(own, givens): (_, Option<_>)| {
        givens.and_then(|_| done.next()).map_or_else(|| other(own), Ok)
    };
    all.into_iter().map(result).collect()
}
