//! Solving as a person does, one step at a time. `docs/rating.md` has the scale.

mod advice;
mod chain;
mod chaining;
mod explanation;
mod hint;
mod ladder;
mod nickname;
mod pattern;
mod position;
mod practice;
mod premises;
mod rater;
mod rating;
pub(crate) mod review;
mod sentence;
mod step;
mod step_name;
mod suspects;
mod technique;
mod techniques;
#[cfg(test)]
mod tests;
mod trial;
mod walk;
pub(crate) mod words;

pub use chain::{Chain, Link, Node, Reason};
pub use explanation::Explanation;
pub use hint::{Hint, Level, Mistake};
pub(crate) use ladder::can_be_given;
pub use pattern::{Escape, Extras, Pattern, Set};
pub use practice::Move;
pub use rater::{Rater, Unrated, rate};
pub use rating::{Grade, Rating};
pub use review::MistakeKind;
pub use step::Step;
pub use step_name::StepName;
pub use technique::Technique;
pub(crate) use trial::{backdoor, resistance};
pub use walk::Assessment;
