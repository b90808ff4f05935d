//! Solving as a person does, under any rules. `facts` holds the houses and the clues of a puzzle. A
//! `walk` looks for an `argument` about a `position`, by the easiest technique first, and `proof` keeps
//! those that are needed. `sentence` turns them into steps, with `reasons` and `names`.

mod argument;
mod clue;
mod explanation;
mod facts;
mod filling;
mod names;
mod position;
mod proof;
mod reasons;
mod sentence;
mod step;
mod survey;
mod technique;
mod walk;

pub use explanation::Assessment;
pub(super) use explanation::Explanation;
pub(super) use facts::Facts;
use position::Position;
pub use step::{Candidate, Step};
pub use survey::{Cage, Survey};
pub use technique::Technique;
pub(super) use walk::{Goal, Walk};
