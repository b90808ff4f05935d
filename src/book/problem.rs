//! A puzzle with what a book says of it.

use super::example::{Example, Faults};
use crate::picture::backdrop::Backdrop;
use crate::variant::{
    self, Assessment, Error, Generated, Generator, Grid, Kinds, Notice, RecipeError, Solver,
    Technique,
};
use crate::{Budget, Grade, Improper, Puzzle, Rating, Undecided};

/// So many examples are tried for one with a step that shows the rules well. Some kinds take a second each.
const EXAMPLES: u64 = 8;

/// A puzzle with its solution and its grade.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    puzzle: Puzzle,
    solution: Grid,
    assessment: Option<Assessment>,
}

impl Problem {
    /// Solves and grades a classic puzzle.
    pub fn new(puzzle: &crate::Grid) -> Result<Self, Improper> {
        let solution = crate::Solver::new().solve(puzzle).proper()?.into();
        let assessment = Some(crate::rate(puzzle)?.into());
        Ok(Self { puzzle: (*puzzle).into(), solution, assessment })
    }

    /// Solves and grades any puzzle. One with rules that are not enforced may state its solution. Show
    /// the user its [`Puzzle::notices`].
    ///
    /// # Errors
    ///
    /// The outer one if the budget ends the work, and the inner one if it is not fit for a book.
    pub fn of(puzzle: Puzzle, budget: Budget<'_>) -> Result<Result<Self, Error>, Undecided> {
        let unfit = |cause: &str| Ok(Err(Error::new(cause)));
        if !puzzle.givens().digits().contains(&0) {
            return unfit("a full grid is no puzzle");
        } else if puzzle.has_given_marks() {
            return unfit("a book cannot show a puzzle's given pencilmarks");
        } else if let Some(cause) = puzzle.definition().backdrop().omission() {
            return unfit(cause);
        }
        let solution = match (
            Solver::new().solve(&puzzle, budget)?.proper(),
            puzzle.only_known_solution(),
        ) {
            (Ok(solution), _) | (Err(Improper::Multiple), Some(solution)) => solution,
            (Err(Improper::Multiple), None) if puzzle.notices().contains(&Notice::Unenforced) => {
                return unfit(
                    "its text or drawings cannot be enforced, so it needs a `solution` that obeys its other rules",
                );
            }
            (Err(improper), _) => return unfit(&improper.to_string()),
        };
        let assessment = Solver::new().grade(&puzzle, budget)?;
        Ok(Ok(Self { puzzle, solution, assessment }))
    }

    /// For a page of rules: an easy one with a short step that needs those rules. Classic books have an
    /// example of their own.
    pub fn example(kinds: Kinds, budget: Budget<'_>) -> Result<Option<Self>, RecipeError> {
        if kinds.is_classic() {
            return Ok(None);
        }
        // From a seed that no book is likely to have.
        let new = |grade| {
            Generator::new(u64::MAX - 9, &variant::Recipe { grade, ..kinds.into() }, budget)
        };
        let (generator, mut all) = (new(Some(Grade::Easy)).or_else(|_| new(None))?, Vec::new());
        for number in 0..EXAMPLES {
            let Generated { puzzle, solution, assessment, .. } =
                generator.puzzle(number, budget)?;
            let problem = Self { puzzle, solution, assessment: Some(assessment) };
            let Some(Example { faults, .. }) = Example::of(&problem) else { continue };
            all.push((faults, problem));
            if faults == Faults::default() {
                break;
            }
        }
        Ok(all.into_iter().min_by_key(|own| own.0).map(|own| own.1))
    }

    /// Whether a grade was found for it.
    pub fn is_graded(&self) -> bool {
        self.assessment.is_some()
    }

    /// A puzzle that could not be graded counts as extreme.
    pub fn grade(&self) -> Grade {
        self.assessment.map_or(Grade::Extreme, |own| own.grade)
    }

    /// Only a classic puzzle has one.
    pub fn rating(&self) -> Option<Rating> {
        self.assessment?.rating()
    }

    /// Its puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Its solution.
    pub fn solution(&self) -> &Grid {
        &self.solution
    }

    /// The grade, the hardest step, and among equal ones the blanks.
    pub(super) fn hardness(&self) -> (Grade, Option<Rating>, Option<Technique>, usize) {
        let blanks = self.solution.clue_count() - self.puzzle.givens().clue_count();
        let hardest =
            self.assessment.filter(|own| own.rating().is_none()).and_then(|own| own.hardest);
        (self.grade(), self.rating(), hardest, blanks)
    }
}
