//! Puzzles to order, in one grade or in several.

use std::ops::Range;
use std::str::FromStr;

use super::{Generator, Kinds, RecipeError};
use crate::variant::error::refuse;
use crate::variant::{Error, Puzzle};
use crate::{Budget, Grade, Recipe};

/// A grade, and how many puzzles are to have it, if that is said. It parses from `easy` or `easy:40`.
#[derive(Clone, Copy, Debug)]
pub struct Share {
    /// The grade.
    pub grade: Grade,
    /// The count.
    pub count: Option<u64>,
}

/// Consecutive numbers of puzzles, and their grade.
pub type Stage = (Range<u64>, Option<Grade>);

impl FromStr for Share {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (grade, count) =
            text.split_once(':').map_or((text, None), |(grade, count)| (grade, Some(count)));
        let count = count.map(|count| count.trim().parse()).transpose();
        let count = count.map_err(|_| Error::new("expected a whole number after the colon"))?;
        Ok(Self {
            grade: grade.trim().parse::<Grade>().map_err(|error| Error::new(error.to_string()))?,
            count,
        })
    }
}

impl Share {
    /// From a list such as `easy:40,hard:20`.
    pub fn list(text: Option<&str>) -> Result<Vec<Self>, Error> {
        let shares = text.into_iter().flat_map(|text| text.split(',')).map(str::parse);
        shares.collect::<Result<_, _>>().map_err(|cause: Error| cause.at("grade"))
    }

    /// The sum of the counts, if there are any.
    pub fn total(shares: &[Self]) -> Result<Option<u64>, Error> {
        if shares.iter().all(|share| share.count.is_none()) {
            return Ok(None);
        }
        let counts: Option<Vec<u64>> = shares.iter().map(|share| share.count).collect();
        let Some(counts) = counts else { refuse!("grade: give every grade a count, or none") };
        let total = counts.into_iter().try_fold(0, u64::checked_add);
        Ok(Some(total.ok_or_else(|| Error::new("grade: the counts are too large"))?))
    }

    /// Grades without counts share the count, or else the `usual` one, which is at least one for each.
    /// Each goes on with the numbers where the last ended, and so with other solutions. An error starts
    /// with the name of an option.
    pub fn stages(
        shares: &[Self],
        first: u64,
        count: Option<u64>,
        usual: u64,
    ) -> Result<Vec<Stage>, Error> {
        let total = Self::total(shares)?;
        if let Some((count, total)) = count.zip(total).filter(|(count, total)| count != total) {
            refuse!("count is {count}, but the counts of the grades add up to {total}");
        }
        let (mut next, count) = (first, total.or(count).unwrap_or(usual.max(shares.len() as u64)));
        next.checked_add(count).ok_or_else(|| Error::new("skip and the count are too large"))?;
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

/// Makes puzzles of any size and kind, classic ones too.
#[derive(Clone, Debug)]
pub struct Maker {
    recipe: Recipe,
    seed: u64,
    /// Unless they are classic.
    general: Option<Generator>,
}

impl Maker {
    /// Checks a recipe, which for a variant can take seconds. Without `kinds`, the puzzles are classic.
    pub fn new(
        seed: u64,
        kinds: Option<Kinds>,
        recipe: Recipe,
        budget: Budget<'_>,
    ) -> Result<Self, RecipeError> {
        let Some(kinds) = kinds.filter(|kinds| !kinds.is_classic()) else {
            recipe.check().map_err(|error| Error::new(error.to_string()))?;
            return Ok(Self { recipe, seed, general: None });
        };
        if recipe.ratings.is_some() || recipe.technique.is_some() {
            Err(Error::new("a rating and a technique are for classic puzzles: give a grade"))?;
        }
        let Recipe { grade, symmetry, shape_symmetry, clues, attempts, .. } = recipe.clone();
        let own = super::Recipe { kinds, grade, symmetry, shape_symmetry, clues, attempts };
        Ok(Self { recipe, seed, general: Some(Generator::new(seed, &own, budget)?) })
    }

    /// The recipe that it was given.
    pub fn recipe(&self) -> &Recipe {
        &self.recipe
    }

    /// Whether its puzzles have another size, or more rules.
    pub fn is_variant(&self) -> bool {
        self.general.is_some()
    }

    /// The puzzles with these numbers, up to the first that is not found; and why that is not.
    pub fn make(
        &self,
        numbers: impl IntoIterator<Item = u64>,
        budget: Budget<'_>,
    ) -> (Vec<Puzzle>, Result<(), RecipeError>) {
        let Some(generator) = &self.general else {
            let made = crate::Generator::new(self.seed).made_within(&self.recipe, numbers, budget);
            let (found, end) = match made {
                Ok(all) => (all, Ok(())),
                Err(crate::RecipeError::Undecided(found, end)) => (found, Err(end.into())),
                Err(crate::RecipeError::GaveUp(found)) => (found, Err(RecipeError::GaveUp)),
                Err(error) => (Vec::new(), Err(Error::new(error.to_string()).into())),
            };
            return (found.into_iter().map(Puzzle::from).collect(), end);
        };
        let mut found = Vec::new();
        let end = numbers.into_iter().try_for_each(|number| {
            generator.puzzle(number, budget).map(|made| found.push(made.puzzle))
        });
        (found, end)
    }
}
