//! Solving as a person does, under any rules. `facts` holds the houses and the clues of a puzzle. A
//! `walk` looks for an `argument` about a `position`, by the easiest technique first, and `proof` keeps
//! those that are needed. `sentence` turns them into steps, with `reasons` and `names`.

mod argument;
mod clue;
mod explanation;
mod facts;
mod filling;
mod hint;
mod names;
mod position;
mod proof;
mod reasons;
mod sentence;
mod step;
#[cfg(feature = "any")]
mod survey;
mod technique;
mod walk;

pub use explanation::{Assessment, Explanation};
pub(super) use facts::Facts;
pub use hint::{Hint, Mistake};
use position::Position;
pub use step::{Candidate, Step};
pub use technique::Technique;
pub(super) use walk::{Goal, Walk};
