//! What puzzles are to be like.

use std::error::Error;
use std::fmt;
use std::ops::RangeInclusive;

use super::Symmetry;
use crate::board::Grid;
use crate::budget::{Budget, Undecided};
use crate::logic::{Assessment, Explanation, Grade, Rater, Rating, StepName, can_be_given};

/// No puzzle has fewer (McGuire, Tugemann and Civario, 2012).
pub(crate) const FEWEST_CLUES: usize = 17;
/// Beginners expect a well-filled board.
const EASY_CLUES: RangeInclusive<usize> = 34..=40;

/// An order for [`Generator::made_to`](crate::Generator::made_to). All that is set must hold.
///
/// ```
/// use ninefold::{Generator, Grade, Recipe, Symmetry, rate};
///
/// let mut recipe = Recipe::default();
/// recipe.symmetry = Symmetry::HalfTurn;
/// recipe.grade = Some(Grade::Hard);
/// for puzzle in Generator::new(7).made_to(&recipe, 0..3)? {
///     assert!(Symmetry::HalfTurn.holds_for(&puzzle));
///     assert_eq!(rate(&puzzle)?.rating.grade(), Grade::Hard);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct Recipe {
    /// The symmetry of the clues' pattern.
    pub symmetry: Symmetry,
    /// The number of clues, which may be more than are needed. Without it an easy puzzle has 34
    /// to 40, and any other is minimal: no orbit of the symmetry can go.
    pub clues: Option<RangeInclusive<usize>>,
    /// The grade.
    pub grade: Option<Grade>,
    /// The rating. [`Rating::BEYOND`] is in no range.
    pub ratings: Option<RangeInclusive<Rating>>,
    /// How many puzzles are tried for each that is wanted. It never changes which one is found.
    pub attempts: u64,
    /// A step that the puzzle's [`Explanation`] has. Without a grade or a rating, no step is of a
    /// harder grade than that one.
    pub technique: Option<StepName>,
    /// For a variant: the symmetry of its cages, regions and lines. Without it they have the
    /// `symmetry`, or that of a half turn if there is none.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub shape_symmetry: Option<Symmetry>,
}

impl Default for Recipe {
    fn default() -> Self {
        Self {
            symmetry: Symmetry::None,
            clues: None,
            grade: None,
            ratings: None,
            technique: None,
            shape_symmetry: None,
            attempts: 100_000,
        }
    }
}

/// Why an order was not filled.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RecipeError {
    /// No puzzle with the symmetry has such a number of clues.
    Clues,
    /// The techniques give no such rating, or none within the grade or with so many clues.
    Ratings,
    /// The technique is too hard for the grade or the rating, or is not among those that are tried.
    Technique,
    /// The attempts ran out. These are the puzzles before the one that was not found.
    GaveUp(Vec<Grid>),
    /// A budget ended the work. These are the puzzles before the first that was not found.
    Undecided(Vec<Grid>, Undecided),
}

impl fmt::Display for RecipeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Clues => "no puzzle has that many clues: they run from 17 to 81, and under a quarter turn come in fours, with or without the centre",
            Self::Ratings => "no puzzle has such a rating: no technique gives it, or not within that grade or with so many clues",
            Self::Technique => "no puzzle is made for this technique: it is too hard for the grade or the rating, is above 9.0, or is never the easiest step",
            Self::GaveUp(_) => "no such puzzle was found within the attempts allowed",
            Self::Undecided(_, undecided) => return undecided.fmt(f),
        })
    }
}

impl Error for RecipeError {}

impl Recipe {
    /// Refuses what is impossible, without trying it.
    ///
    /// # Errors
    ///
    /// [`RecipeError::Clues`], [`RecipeError::Ratings`] or [`RecipeError::Technique`].
    pub fn check(&self) -> Result<(), RecipeError> {
        let fits = |count: usize| self.symmetry != Symmetry::QuarterTurn || count % 4 < 2;
        if self
            .clues
            .as_ref()
            .is_some_and(|clues| !(FEWEST_CLUES..=81).any(|n| clues.contains(&n) && fits(n)))
        {
            return Err(RecipeError::Clues);
        }
        let clues = self.clue_range().unwrap_or(0..=80);
        // With three blanks or fewer, one is always the last of a unit.
        let is_possible = |rating: Rating| match rating.tenths() {
            Some(0) => clues.contains(&81),
            Some(10) => *clues.start() < 81,
            _ => *clues.start() < 78 && can_be_given(rating),
        };
        let ratings = (0..=u8::MAX).map(Rating::from_tenths);
        let hardest = ratings.filter(|&rating| is_possible(rating) && self.allows(rating)).max();
        let hardest = hardest.ok_or(RecipeError::Ratings)?;
        let is_within = |name: StepName| name.is_reached() && name.least_rating() <= hardest;
        self.technique.is_none_or(is_within).then_some(()).ok_or(RecipeError::Technique)
    }

    pub(super) fn clue_range(&self) -> Option<RangeInclusive<usize>> {
        let asked = self
            .clues
            .as_ref()
            .map(|clues| *clues.start().max(&FEWEST_CLUES)..=*clues.end().min(&81));
        asked.or((self.grade == Some(Grade::Easy)).then_some(EASY_CLUES))
    }

    fn allows(&self, rating: Rating) -> bool {
        let step = self.technique.filter(|_| self.grade.is_none() && self.ratings.is_none());
        let is_as_easy = |step: StepName| {
            rating.grade() <= step.least_rating().grade() && rating != Rating::BEYOND
        };
        step.is_none_or(is_as_easy)
            && self.grade.is_none_or(|grade| rating.grade() == grade)
            && self
                .ratings
                .as_ref()
                .is_none_or(|ratings| ratings.contains(&rating) && rating != Rating::BEYOND)
    }

    /// Whether a proper puzzle with the symmetry will do.
    pub(super) fn test(&self, budget: Budget<'_>) -> impl Fn(&Grid) -> Result<bool, Undecided> {
        let clues = self.clue_range().unwrap_or(0..=81);
        let is_rated = self.grade.is_some() || self.ratings.is_some() || self.technique.is_some();
        // Above some rating all are allowed, or none. There is no need to climb any further.
        let allows_the_top = self.allows(Rating::BEYOND);
        let ceiling = (0..=u8::MAX)
            .map(Rating::from_tenths)
            .rfind(|&rating| self.allows(rating) != allows_the_top);
        let rater = Rater::new().ceiling(ceiling.unwrap_or(Rating::BEYOND)).budget(budget);
        let top = ceiling.filter(|_| !allows_the_top).unwrap_or(Rating::BEYOND);
        move |puzzle| {
            let is_allowed = |found: Assessment| self.allows(found.rating);
            let has_step = |name| Explanation::has_step(puzzle, name, top, budget);
            Ok(clues.contains(&puzzle.clue_count())
                && self.technique.map_or(Ok(true), has_step)?
                && (!is_rated || rater.rate_proper(puzzle)?.map_or(allows_the_top, is_allowed)))
        }
    }
}
