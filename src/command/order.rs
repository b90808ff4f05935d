//! The options that say which puzzles to generate.

use std::fmt::Display;
use std::num::NonZero;
use std::ops::RangeInclusive;
use std::time::Duration;

use clap::Args;

use super::failure::Failure;
use super::names::symmetries;
use super::plan::Plan;
use ninefold::variant::{Kinds, Share, Stage};
use ninefold::{Rating, Recipe, StepName, Symmetry, fresh_seed};

#[derive(Args)]
#[group(id = "order")]
pub(super) struct Order {
    /// How many puzzles to make [default: 1, or for a book 24]
    #[arg(short = 'n', long, value_name = "N")]
    count: Option<u64>,

    /// Make the same puzzles as any other run with this seed [default: a fresh one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Leave out the first N puzzles of the seed, to resume or split a run
    #[arg(long, value_name = "N")]
    skip: Option<u64>,

    /// The symmetry of the givens, and of a variant's cages, regions and lines [default: none; for those, half-turn]
    #[arg(long, value_parser = symmetries())]
    symmetry: Option<Symmetry>,

    /// How many clues, though fewer may do [default: minimal; for easy, 34-40]
    #[arg(long, value_name = "A-B", value_parser = clues)]
    clues: Option<RangeInclusive<usize>>,

    /// The rating, such as 3.0-4.4
    #[arg(long, value_name = "A-B", value_parser = ratings)]
    rating: Option<RangeInclusive<Rating>>,

    /// A technique that the puzzle needs, such as x-wing or skyscraper
    #[arg(long, value_name = "NAME")]
    technique: Option<StepName>,

    /// Give up after this many attempts at one puzzle [default: 100000]
    #[arg(long, value_name = "N")]
    attempts: Option<NonZero<u64>>,

    /// Give up after this long at one puzzle
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
}

pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("give the seconds as a number above 0")
}

pub(super) fn clues(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    // An open range ends with a classic board, unless it starts beyond that.
    let within = |most| range(text, |count| count.parse().ok(), [0, most]);
    within(81).or_else(|_| within(999))
}

pub(super) fn ratings(text: &str) -> Result<RangeInclusive<Rating>, &'static str> {
    range(text, rating, [0, u8::MAX - 1].map(Rating::from_tenths))
}

/// Any whole number will do as the top of a range, however far above the scale.
fn rating(text: &str) -> Option<Rating> {
    let (whole, tenths) = text.split_once('.').unwrap_or((text, "0"));
    format!("{}.{tenths}", whole.parse::<u8>().ok()?.min(24))
        .parse()
        .ok()
        .filter(|&rating| rating != Rating::BEYOND)
}

/// `A-B`, or one value. `A-` and `-B` go to one of the `ends`.
fn range<T: PartialOrd + Copy>(
    text: &str,
    value: fn(&str) -> Option<T>,
    ends: [T; 2],
) -> Result<RangeInclusive<T>, &'static str> {
    let (low, high) = text.split_once('-').unwrap_or((text, text));
    let or_end = |side: &str, end: T| {
        if side.is_empty() && text.len() > 1 { Some(end) } else { value(side) }
    };
    match or_end(low, ends[0]).zip(or_end(high, ends[1])) {
        None if text.contains('+') => Err(
            "9.0+ is no number: write 9.0- for that and above, or ask generate for --grade extreme",
        ),
        None => Err("expected a number, or two with a hyphen between them"),
        Some((low, high)) if low > high => Err("the range is empty"),
        Some((low, high)) => Ok(low..=high),
    }
}

/// The user's seed, or else a fresh one.
pub(super) fn seed(chosen: Option<u64>) -> Result<u64, Failure> {
    chosen
        .map_or_else(fresh_seed, Ok)
        .map_err(|error| Failure::Unmet(format!("{error}; give --seed")))
}

impl Order {
    pub(super) fn is_given(&self) -> bool {
        self.as_text().concat().iter().any(|(_, value)| value.is_some())
    }

    pub(super) fn stages(&self, shares: &[Share], usual_count: u64) -> Result<Vec<Stage>, Failure> {
        let stages = Share::stages(shares, self.skip.unwrap_or(0), self.count, usual_count);
        stages.map_err(|cause| Failure::Usage(format!("--{cause}")))
    }

    /// By the keys of a book's plan: the options for the whole run, and those for each section.
    pub(super) fn as_text(&self) -> [Vec<(&'static str, Option<String>)>; 2] {
        fn ends<T: Display>(range: &RangeInclusive<T>) -> String {
            format!("{}-{}", range.start(), range.end())
        }
        let whole = vec![
            ("seed", self.seed.map(|own| own.to_string())),
            ("skip", self.skip.map(|own| own.to_string())),
            ("time_limit", self.time_limit.map(|own| own.as_secs_f64().to_string())),
        ];
        let each = vec![
            ("count", self.count.map(|own| own.to_string())),
            ("rating", self.rating.as_ref().map(ends)),
            ("clues", self.clues.as_ref().map(ends)),
            ("symmetry", self.symmetry.map(|own| own.to_string())),
            ("technique", self.technique.map(|own| own.to_string())),
            ("attempts", self.attempts.map(|own| own.to_string())),
        ];
        [whole, each]
    }

    pub(super) fn plan(
        &self,
        kinds: Option<Kinds>,
        shares: &[Share],
        usual_count: u64,
    ) -> Result<Plan, Failure> {
        let (seed, mut plan) =
            (seed(self.seed)?, Plan { stages: Vec::new(), time_limit: self.time_limit });
        for (numbers, grade) in self.stages(shares, usual_count)? {
            let mut recipe = Recipe::default();
            (recipe.symmetry, recipe.grade) = (self.symmetry.unwrap_or_default(), grade);
            (recipe.clues, recipe.ratings) = (self.clues.clone(), self.rating.clone());
            (recipe.technique, recipe.shape_symmetry) = (self.technique, self.symmetry);
            recipe.attempts = self.attempts.map_or(recipe.attempts, NonZero::get);
            plan.add(numbers, seed, kinds, &recipe)?;
        }
        Ok(plan)
    }
}
