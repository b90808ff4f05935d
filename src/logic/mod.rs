//! Solving as a person does, one step at a time. `docs/rating.md` has the scale.

mod chain;
mod chaining;
mod explanation;
mod ladder;
mod pattern;
mod position;
mod rater;
mod rating;
mod sentence;
mod step;
mod technique;
mod techniques;
#[cfg(test)]
mod tests;
mod trial;
mod walk;

pub use chain::{Chain, Node, Reason};
pub use explanation::Explanation;
pub(crate) use ladder::can_be_given;
pub use pattern::{Escape, Extras, Pattern, Set};
pub use rater::{Rater, Unrated, rate};
pub use rating::{Grade, Rating};
pub use step::Step;
pub use technique::Technique;
pub(crate) use trial::{backdoor, resistance};
pub use walk::Assessment;
