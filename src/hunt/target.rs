//! What a hunt is for.

use std::error::Error;
use std::fmt;
use std::ops::RangeInclusive;

use super::stems::same_pattern;
use crate::board::{Cell, Digit, Grid, Unit};
use crate::generate::FEWEST_CLUES;
use crate::logic::{Rating, Technique, can_be_given};
use crate::solve::Improper;

/// No minimal puzzle with more is known.
const MOST_CLUES: usize = 40;
/// From the first nested chain to a very long one of the deepest kind. The hardest known is 11.9.
const DEEP: RangeInclusive<Rating> = Rating::from_tenths(90)..=Rating::from_tenths(130);

/// What a [`Hunt`](super::Hunt) is to find. All that is set must hold.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Quarry {
    /// The number of clues. Without a pattern, every find is minimal.
    pub clues: Option<RangeInclusive<usize>>,
    /// The clues are in this board's filled cells, whatever digits it has there.
    pub pattern: Option<Grid>,
    /// The [deep](crate::Rater::deep) rating.
    pub ratings: Option<RangeInclusive<Rating>>,
}

/// Why a hunt or a neighbourhood is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum HuntError {
    /// No minimal puzzle is known with such a number of clues, or the pattern has another.
    Clues,
    /// No puzzle can have this pattern.
    Pattern,
    /// No technique gives such a rating, or none on so full a pattern.
    Ratings,
    /// The board to start from does not have exactly one solution.
    Improper(Improper),
    /// The puzzle to start from has another pattern.
    OffPattern,
    /// The puzzle has fewer clues than are to be removed.
    TooFewClues,
    /// The neighbourhood would take days.
    TooLarge,
}

impl fmt::Display for HuntError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Clues => "no such number of clues: minimal puzzles have 17 to 40, and a pattern has its own",
            Self::Pattern => "no puzzle has that pattern: it needs 17 clues, and no two empty rows in a band or columns in a stack",
            Self::Ratings => "no technique gives such a rating, or none on so full a pattern",
            Self::Improper(improper) => return improper.fmt(f),
            Self::OffPattern => "the puzzle's clues are not in the cells of the pattern",
            Self::TooFewClues => "the puzzle has fewer clues than are to be removed",
            Self::TooLarge => "that neighbourhood would take days: remove or add fewer clues",
        })
    }
}

impl Error for HuntError {}

impl Quarry {
    pub(super) fn check(&self) -> Result<(), HuntError> {
        let counts = self.pattern.map_or(FEWEST_CLUES..=MOST_CLUES, |pattern| {
            pattern.clue_count()..=pattern.clue_count()
        });
        let ceiling = self.pattern.map_or(Rating::BEYOND, ceiling);
        let can_be =
            |rating: Rating| rating <= ceiling && (can_be_given(rating) || DEEP.contains(&rating));
        let ratings = (0..u8::MAX).map(Rating::from_tenths);
        if self.pattern.as_ref().is_some_and(is_hopeless) {
            Err(HuntError::Pattern)
        } else if counts.into_iter().all(|count| self.clues_off(count) > 0) {
            Err(HuntError::Clues)
        } else if self
            .ratings
            .as_ref()
            .is_some_and(|wanted| !ratings.into_iter().any(|r| wanted.contains(&r) && can_be(r)))
        {
            Err(HuntError::Ratings)
        } else {
            Ok(())
        }
    }

    /// How far this number of clues is from those that are wanted.
    pub(super) fn clues_off(&self, count: usize) -> usize {
        self.clues.as_ref().map_or(0, |clues| {
            clues.start().saturating_sub(count).max(count.saturating_sub(*clues.end()))
        })
    }

    pub(super) fn has_pattern(&self, board: &Grid) -> bool {
        self.pattern.is_none_or(|pattern| same_pattern(&pattern, board))
    }
}

/// Two empty lines of a band or a stack could change places.
fn is_hopeless(pattern: &Grid) -> bool {
    let is_empty =
        |line: usize| Unit::at(line).cells().iter().all(|&cell| pattern.get(cell).is_none());
    pattern.clue_count() < FEWEST_CLUES
        || (0..6).any(|chute| (3 * chute..3 * chute + 3).filter(|&line| is_empty(line)).count() > 1)
}

/// No puzzle with this pattern is rated higher, whatever its digits.
fn ceiling(mut pattern: Grid) -> Rating {
    let blanks = |pattern: &Grid, unit: usize| -> Vec<Cell> {
        Unit::at(unit).cells().iter().copied().filter(|&cell| pattern.get(cell).is_none()).collect()
    };
    while let Some(last) = (0..27).map(|unit| blanks(&pattern, unit)).find(|cells| cells.len() == 1)
    {
        pattern.set(last[0], Digit::new(1));
    }
    match (0..27).map(|unit| blanks(&pattern, unit).len()).max() {
        Some(0) => Technique::LastCell.least_rating(),
        // Without a hidden single, each blank would have two digits, and each digit two places in
        // a unit. Such a board has a second solution.
        Some(2) => Technique::HiddenSingleInLine.least_rating(),
        _ => Rating::BEYOND,
    }
}
