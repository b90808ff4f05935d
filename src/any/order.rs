//! Puzzles to order, in one grade or in several.

use std::ops::Range;
use std::str::FromStr;

use super::{Failure, Puzzle};
use crate::variant::{self, Kinds};
use crate::{Budget, Generator, Grade, Grid, Recipe, RecipeError};

/// A grade, and how many puzzles are to have it, if that is said. It parses from `easy` or `easy:40`.
#[derive(Clone, Copy, Debug)]
pub struct Share {
    pub grade: Grade,
    pub count: Option<u64>,
}

/// Consecutive numbers of puzzles, and their grade.
pub type Stage = (Range<u64>, Option<Grade>);

impl FromStr for Share {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (grade, count) =
            text.split_once(':').map_or((text, None), |(grade, count)| (grade, Some(count)));
        let count = count.map(|count| count.trim().parse()).transpose();
        let count = count.map_err(|_| "expected a whole number after the colon")?;
        Ok(Self { grade: grade.trim().parse::<Grade>().map_err(|error| error.to_string())?, count })
    }
}

impl Share {
    /// From a list such as `easy:40,hard:20`.
    pub fn list(text: Option<&str>) -> Result<Vec<Self>, String> {
        let shares = text.into_iter().flat_map(|text| text.split(',')).map(str::parse);
        shares.collect::<Result<_, _>>().map_err(|cause| format!("grade: {cause}"))
    }

    /// The sum of the counts, if there are any.
    pub fn total(shares: &[Self]) -> Result<Option<u64>, String> {
        if shares.iter().all(|share| share.count.is_none()) {
            return Ok(None);
        }
        let counts: Option<Vec<u64>> = shares.iter().map(|share| share.count).collect();
        let counts = counts.ok_or("grade: give every grade a count, or none")?;
        let total = counts.into_iter().try_fold(0, u64::checked_add);
        Ok(Some(total.ok_or("grade: the counts are too large")?))
    }

    /// Grades without counts share the count, or else the `usual` one, which is at least one for each.
    /// Each goes on with the numbers where the last ended, and so with other solutions. An error starts
    /// with the name of an option.
    pub fn stages(
        shares: &[Self],
        first: u64,
        count: Option<u64>,
        usual: u64,
    ) -> Result<Vec<Stage>, String> {
        let total = Self::total(shares)?;
        if let Some((count, total)) = count.zip(total).filter(|(count, total)| count != total) {
            return Err(format!(
                "count is {count}, but the counts of the grades add up to {total}"
            ));
        }
        let (mut next, count) = (first, total.or(count).unwrap_or(usual.max(shares.len() as u64)));
        next.checked_add(count).ok_or("skip and the count are too large")?;
        let grades = if shares.is_empty() { vec![None] } else { shares.iter().map(Some).collect() };
        let mut stages = Vec::new();
        for (index, share) in (0..).zip(&grades) {
            let even = count / grades.len() as u64 + u64::from(index < count % grades.len() as u64);
            let size = share.and_then(|share| share.count).unwrap_or(even);
            stages.push((next..next + size, share.map(|share| share.grade)));
            next += size;
        }
        Ok(stages)
    }
}

/// A recipe that has been checked, with its seed.
#[derive(Clone, Debug)]
pub struct Maker {
    pub recipe: Recipe,
    seed: u64,
    variant: Option<variant::Generator>,
}

/// Puzzles with consecutive numbers.
#[derive(Debug)]
pub enum Made {
    Classic(Vec<Grid>),
    Variant(Vec<variant::Generated>),
}

impl Made {
    pub fn count(&self) -> usize {
        match self {
            Self::Classic(all) => all.len(),
            Self::Variant(all) => all.len(),
        }
    }

    pub fn into_puzzles(self) -> Vec<Puzzle> {
        match self {
            Self::Classic(all) => all.into_iter().map(Puzzle::from).collect(),
            Self::Variant(all) => all.into_iter().map(|made| made.puzzle.into()).collect(),
        }
    }
}

impl From<variant::RecipeError> for Failure {
    fn from(error: variant::RecipeError) -> Self {
        match error {
            variant::RecipeError::GaveUp => Self::GaveUp,
            variant::RecipeError::Undecided(end) => Self::Undecided(end),
            refusal => Self::bad(refusal),
        }
    }
}

impl Maker {
    /// To check a variant's recipe can take seconds.
    pub fn new(
        seed: u64,
        kinds: Option<Kinds>,
        recipe: Recipe,
        budget: Budget<'_>,
    ) -> Result<Self, Failure> {
        let Some(kinds) = kinds.filter(|kinds| !kinds.is_classic()) else {
            recipe.check().map_err(Failure::bad)?;
            return Ok(Self { recipe, seed, variant: None });
        };
        if recipe.clues.is_some() || recipe.ratings.is_some() || recipe.technique.is_some() {
            return Err(Failure::bad(
                "clues, a rating and a technique are for classic puzzles: give a grade",
            ));
        }
        let Recipe { grade, symmetry, attempts, .. } = recipe;
        let own = variant::Recipe { kinds, grade, symmetry, attempts };
        Ok(Self { recipe, seed, variant: Some(variant::Generator::new(seed, &own, budget)?) })
    }

    /// Whether its puzzles have another size, or more rules.
    pub fn is_variant(&self) -> bool {
        self.variant.is_some()
    }

    /// The puzzles up to the first that is not found, and why that is not.
    pub fn make(&self, mut numbers: Range<u64>, budget: Budget<'_>) -> (Made, Result<(), Failure>) {
        let Some(generator) = &self.variant else {
            let (found, end) =
                match Generator::new(self.seed).made_within(&self.recipe, numbers, budget) {
                    Ok(all) => (all, Ok(())),
                    Err(RecipeError::Undecided(found, end)) => (found, Err(end.into())),
                    Err(RecipeError::GaveUp(found)) => (found, Err(Failure::GaveUp)),
                    Err(error) => (Vec::new(), Err(Failure::bad(error))),
                };
            return (Made::Classic(found), end);
        };
        let mut found = Vec::new();
        let end = numbers
            .try_for_each(|number| generator.puzzle(number, budget).map(|made| found.push(made)));
        (Made::Variant(found), end.map_err(Into::into))
    }
}
