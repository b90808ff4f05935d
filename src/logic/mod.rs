//! Solving as a person does, one step at a time. `docs/rating.md` has the scale.

mod explanation;
mod ladder;
mod position;
mod rating;
mod sentence;
mod step;
mod technique;
mod techniques;
#[cfg(test)]
mod tests;

pub(crate) use explanation::rate_up_to;
pub use explanation::{Assessment, Explanation, Improper, rate};
pub(crate) use ladder::can_be_given;
pub use rating::{Grade, Rating};
pub use step::{Candidate, Step};
pub use technique::Technique;
