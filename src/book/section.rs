//! Puzzles of any kind, and the sections that they come in.

use std::sync::Arc;

use super::Problem;
use super::design::Measure;
use crate::picture::board::{Area, Least};
use crate::picture::scene::{Scene, Shape};
use crate::variant::{self, Assessment, Game, Generator, Kinds, RecipeError, Sentence, Technique};
use crate::{Budget, Grade, Rating};

/// So many examples are tried for one whose first step is short. Some kinds take a second each.
const EXAMPLES: u64 = 8;
/// About a second. A first step that takes longer would be no example.
pub(super) const FIRST_STEP: Budget<'static> = Budget::UNLIMITED.effort(1 << 18);

/// A puzzle with what a book says of it.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub enum Entry {
    Classic(Problem),
    Variant(Arc<variant::Puzzle>, variant::Grid, Option<Assessment>),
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

#[doc(hidden)]
impl Entry {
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
        Ok(all.into_iter().min_by_key(|own| own.0).map(|own| own.1.into()))
    }

    /// A variant that could not be graded counts as extreme.
    pub fn grade(&self) -> Grade {
        match self {
            Self::Classic(problem) => problem.grade(),
            Self::Variant(.., found) => found.map_or(Grade::Extreme, |found| found.grade),
        }
    }

    /// Only a classic puzzle has one.
    pub fn rating(&self) -> Option<Rating> {
        if let Self::Classic(problem) = self { Some(problem.rating()) } else { None }
    }

    pub fn puzzle(&self) -> Arc<variant::Puzzle> {
        match self {
            Self::Classic(problem) => Arc::new(problem.puzzle.into()),
            Self::Variant(puzzle, ..) => Arc::clone(puzzle),
        }
    }

    pub fn solution(&self) -> variant::Grid {
        match self {
            Self::Classic(problem) => problem.solution.into(),
            Self::Variant(_, solution, _) => solution.clone(),
        }
    }

    /// The grade, the hardest step, and among equal ones the blanks.
    pub(super) fn hardness(&self) -> (Grade, Option<Rating>, Option<Technique>, usize) {
        let (hardest, blanks) = match self {
            Self::Classic(problem) => (None, 81 - problem.puzzle.clue_count()),
            Self::Variant(puzzle, _, found) => (
                found.and_then(|found| found.hardest),
                puzzle.givens().digits().iter().filter(|&&digit| digit == 0).count(),
            ),
        };
        (self.grade(), self.rating(), hardest, blanks)
    }

    /// None for a classic puzzle.
    pub(super) fn rules(&self) -> Vec<Sentence> {
        if let Self::Variant(puzzle, ..) = self { puzzle.sentences(true) } else { Vec::new() }
    }

    pub(super) fn measure(&self) -> Measure {
        let Self::Variant(puzzle, ..) = self else { return Measure::plain(9) };
        let (backdrop, mut scene) = (puzzle.backdrop(), Scene::default());
        backdrop.paint(&mut scene, Area { corner: [0.0; 2], step: 1.0 }, Least::NONE);
        let sizes = scene.0.iter().filter_map(|shape| match shape {
            Shape::Text(.., style) => Some(style.size),
            Shape::Path(..) => None,
        });
        Measure::with_clues(puzzle.size(), backdrop.margins(), sizes.reduce(f32::min))
    }
}

impl From<variant::Generated> for Entry {
    fn from(made: variant::Generated) -> Self {
        Self::Variant(Arc::new(made.puzzle), made.solution, Some(made.assessment))
    }
}
