//! Puzzles of any kind, and the sections that they come in.

use super::Problem;
use super::design::Measure;
use crate::picture::board::{Area, Least};
use crate::picture::scene::{Scene, Shape};
use crate::variant::{
    self, Assessment, Game, Generator, Grid, Kinds, RecipeError, Sentence, Solver, Technique,
    Verdict,
};
use crate::{Budget, Grade, Puzzle, Rating, Undecided};

/// So many examples are tried for one whose first step is short. Some kinds take a second each.
const EXAMPLES: u64 = 8;
/// About a second. A first step that takes longer would be no example.
pub(super) const FIRST_STEP: Budget<'static> = Budget::UNLIMITED.effort(1 << 18);

/// A puzzle with what a book says of it.
#[derive(Clone, Debug)]
pub struct Entry {
    puzzle: Puzzle,
    solution: Grid,
    grade: Option<Grade>,
    rating: Option<Rating>,
    /// Where there is no rating.
    hardest: Option<Technique>,
}

/// Puzzles that belong together.
#[derive(Clone, Debug, Default)]
#[doc(hidden)]
pub struct Section {
    /// Without one, a bound book has a heading for each grade.
    pub title: Option<String>,
    pub entries: Vec<Entry>,
    /// What suits its boards and the paper, if this is not said.
    pub per_page: Option<usize>,
    /// The puzzle for its page of rules, in place of its first.
    pub example: Option<Entry>,
    /// How many it will have, for a check before they are made.
    pub expected: usize,
}

impl Entry {
    /// Solves and grades a puzzle. One with rules that are not enforced may state its solution.
    ///
    /// # Errors
    ///
    /// The outer one if the budget ends the work, and the inner one if it is not fit for a book.
    pub fn new(
        puzzle: Puzzle,
        budget: Budget<'_>,
    ) -> Result<Result<Self, variant::Error>, Undecided> {
        let unfit = |cause: &str| Ok(Err(variant::Error::new(cause)));
        if !puzzle.givens().digits().contains(&0) {
            return unfit("a full grid is no puzzle");
        } else if puzzle.has_given_marks() {
            return unfit("a book cannot show a puzzle's given pencilmarks");
        }
        let solution = match (Solver::new().solve(&puzzle, budget)?, puzzle.only_known_solution()) {
            (Verdict::Multiple, Some(stated)) => stated,
            (Verdict::Multiple, None)
                if puzzle.notices().contains(&variant::Notice::Unenforced) =>
            {
                return unfit(
                    "its text or drawings cannot be enforced, so it needs a `solution` that obeys its other rules",
                );
            }
            (verdict, _) => match verdict.proper() {
                Ok(solution) => solution,
                Err(improper) => return unfit(&improper.to_string()),
            },
        };
        let found = Solver::new().grade(&puzzle, budget)?;
        Ok(Ok(Self::graded(puzzle, solution, found)))
    }

    fn graded(puzzle: Puzzle, solution: Grid, found: Option<Assessment>) -> Self {
        let (grade, rating) = (found.map(|own| own.grade), found.and_then(|own| own.rating()));
        let hardest = found.filter(|_| rating.is_none()).and_then(|own| own.hardest);
        Self { puzzle, solution, grade, rating, hardest }
    }

    /// An easy one whose first digit comes soon, and from a clue if there are clues. Classic books have
    /// an example of their own.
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
            let made = generator.puzzle(number, budget)?;
            let steps = Game::new(made.puzzle.clone()).hint(budget)?.unwrap_or_default().steps;
            let has_clue = steps.iter().any(|step| step.technique() == Technique::SimpleRule);
            let faults = (kinds.has_clues() && !has_clue, steps.len());
            all.push((faults, made));
            if faults == (false, 1) {
                break;
            }
        }
        let best = all.into_iter().min_by_key(|own| own.0).map(|own| own.1);
        Ok(best.map(|made| Self::graded(made.puzzle, made.solution, Some(made.assessment))))
    }

    /// Whether a grade was found for it.
    pub fn is_graded(&self) -> bool {
        self.grade.is_some()
    }

    /// A puzzle that could not be graded counts as extreme.
    pub fn grade(&self) -> Grade {
        self.grade.unwrap_or(Grade::Extreme)
    }

    /// Only a classic puzzle has one.
    pub fn rating(&self) -> Option<Rating> {
        self.rating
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
        (self.grade(), self.rating, self.hardest, blanks)
    }

    /// None for a classic puzzle.
    pub(super) fn rules(&self) -> Vec<Sentence> {
        if self.puzzle.classic().is_some() {
            Vec::new()
        } else {
            self.puzzle.definition().sentences(true)
        }
    }

    pub(super) fn measure(&self) -> Measure {
        if self.puzzle.classic().is_some() {
            return Measure::plain(9);
        }
        let (backdrop, mut scene) = (self.puzzle.definition().backdrop(), Scene::default());
        backdrop.paint(&mut scene, Area { corner: [0.0; 2], step: 1.0 }, Least::NONE);
        let sizes = scene.0.iter().filter_map(|shape| match shape {
            Shape::Text(.., style) => Some(style.size),
            Shape::Path(..) => None,
        });
        Measure::with_clues(self.puzzle.size(), backdrop.margins(), sizes.reduce(f32::min))
    }
}

impl From<&Problem> for Entry {
    fn from(problem: &Problem) -> Self {
        let (puzzle, solution) = (problem.puzzle.into(), problem.solution.into());
        let (grade, rating) = (Some(problem.grade()), Some(problem.rating()));
        Self { puzzle, solution, grade, rating, hardest: None }
    }
}
