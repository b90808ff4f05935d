//! One file for each family of patterns. A search may assume that those above it on the ladder
//! have found nothing.

pub(super) mod exclusion;
pub(super) mod grave;
mod locked;
pub(super) mod loops;
mod sets;
pub(super) mod singles;
mod wings;

use super::Step;

/// Is offered each step that a search finds. The first that it returns ends the search.
pub(super) trait Take: Fn(Step) -> Option<Step> {}

impl<F: Fn(Step) -> Option<Step>> Take for F {}
