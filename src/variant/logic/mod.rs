//! Solving as a person does, under any rules. `facts` holds the houses and the clues of a puzzle. A
//! `walk` looks for an `argument` about a `position`, by the easiest technique first: those of clues in
//! `narrowing` and `sharing`, those of candidates in `patterns`, and contradictions in `proof`. A `route`
//! takes the arguments that are needed, and its `path` grades them. `sentence` turns them into steps,
//! with `reasons`, `counting` and `names`.

mod argument;
mod clue;
mod counting;
mod equation;
mod explanation;
mod facts;
mod group;
mod names;
mod narrowing;
mod path;
mod patterns;
mod position;
mod proof;
mod reasons;
mod route;
mod sentence;
mod sharing;
mod step;
mod survey;
mod technique;
mod walk;

pub use explanation::Assessment;
pub(super) use explanation::Explanation;
pub(super) use facts::Facts;
pub(super) use path::Path;
use position::Position;
pub(super) use route::Limits;
pub use step::{Candidate, Step};
pub use survey::{Cage, Survey};
pub use technique::Technique;
pub(super) use walk::{Goal, Walk};
