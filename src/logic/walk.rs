//! The way through a puzzle, and its hardest step.

use super::chaining::deep;
use super::ladder::Ladder;
use super::position::Position;
use super::{Rating, Step, Technique};
use crate::budget::{Budget, Meter, Undecided};
use crate::threads::Threads;

/// How hard a puzzle is. Forums quote `rating`, `pearl` and `diamond` as ER/EP/ED.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Assessment {
    /// That of its hardest step: 0.0 for a full grid, or [`Rating::BEYOND`].
    pub rating: Rating,
    /// The technique of the first step with that rating, if there is one.
    pub hardest: Option<Technique>,
    /// That of the hardest step up to and including the first placement.
    pub pearl: Rating,
    /// That of the first step.
    pub diamond: Rating,
}

impl Assessment {
    /// The name of the hardest technique: `none` for a full grid, and `unknown` if the techniques
    /// cannot finish the puzzle.
    pub fn technique_name(&self) -> &'static str {
        let otherwise = if self.rating == Rating::BEYOND { "unknown" } else { "none" };
        self.hardest.map_or(otherwise, Technique::name)
    }
}

/// Which steps are searched for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reach {
    /// Techniques that start above this are not tried.
    pub(super) ceiling: Rating,
    pub(super) is_deep: bool,
    pub(super) threads: Threads,
}

impl Reach {
    pub(super) const USUAL: Self =
        Self { ceiling: Rating::BEYOND, is_deep: false, threads: Threads::ONE };
}

#[derive(Clone)]
pub(super) struct Walk {
    pub(super) position: Position,
    pub(super) so_far: Assessment,
    ladder: Ladder,
    has_placed: bool,
    effort: u64,
}

impl Walk {
    pub(super) fn new(position: Position) -> Self {
        let none = Rating::from_tenths(0);
        let so_far = Assessment { rating: none, hardest: None, pearl: none, diamond: none };
        Self { position, so_far, ladder: Ladder::NEW, has_placed: false, effort: 0 }
    }

    /// Takes the next step, if there is one. After `Undecided` it is where it was.
    pub(super) fn advance(
        &mut self,
        reach: Reach,
        budget: Budget<'_>,
    ) -> Result<Option<Step>, Undecided> {
        if self.position.empty_cells().is_empty() {
            return Ok(None);
        }
        let meter = Meter::after(self.effort + 1, budget);
        budget.check(meter.progress())?;
        let mut step = self.ladder.next_step(&self.position, reach.ceiling, &meter)?;
        if step.is_none() && reach.is_deep {
            step = deep::find(&self.position, reach.ceiling, reach.threads, &meter)?;
        }
        self.effort = meter.progress().effort;
        self.assess(step.as_ref());
        step.iter().for_each(|step| self.position.apply(step));
        Ok(step)
    }

    fn assess(&mut self, step: Option<&Step>) {
        let (so_far, rating) = (&mut self.so_far, step.map_or(Rating::BEYOND, Step::rating));
        if so_far.rating == Rating::from_tenths(0) {
            so_far.diamond = rating;
        }
        if rating > so_far.rating {
            (so_far.rating, so_far.hardest) = (rating, step.map(Step::technique));
        }
        if !self.has_placed {
            so_far.pearl = so_far.rating;
            self.has_placed = step.is_some_and(|step| step.placement.is_some());
        }
    }
}
