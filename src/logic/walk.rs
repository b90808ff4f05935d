//! The way through a puzzle, and its hardest step.

use super::position::Position;
use super::{Rating, Step, Technique, ladder};
use crate::budget::{Budget, Progress, Undecided};

/// How hard a puzzle is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Assessment {
    /// That of its hardest step: 0.0 for a full grid, or [`Rating::BEYOND`].
    pub rating: Rating,
    /// The technique of the first step with that rating, if there is one.
    pub hardest: Option<Technique>,
}

#[derive(Clone)]
pub(super) struct Walk {
    pub(super) position: Position,
    pub(super) so_far: Assessment,
    progress: Progress,
}

impl Walk {
    pub(super) fn new(position: Position) -> Self {
        let so_far = Assessment { rating: Rating::from_tenths(0), hardest: None };
        Self { position, so_far, progress: Progress::default() }
    }

    /// Takes the next step, if there is one. After `Undecided` it is where it was.
    pub(super) fn advance(
        &mut self,
        ceiling: Rating,
        budget: Budget<'_>,
    ) -> Result<Option<Step>, Undecided> {
        if self.position.empty_cells().is_empty() {
            return Ok(None);
        }
        let spend = |effort: u64| {
            self.progress.effort += effort;
            budget.check(self.progress)
        };
        let Some(step) = ladder::next_step(&self.position, ceiling, spend)? else {
            self.so_far = Assessment { rating: Rating::BEYOND, hardest: None };
            return Ok(None);
        };
        self.position.apply(&step);
        if step.rating > self.so_far.rating {
            self.so_far = Assessment { rating: step.rating, hardest: Some(step.technique) };
        }
        Ok(Some(step))
    }
}
