//! For those who hunt puzzles: their neighbours, a search among those, and what to ask of a find.

mod hunter;
mod inspection;
mod memory;
mod moves;
mod neighbourhood;
mod stems;
mod target;

pub use hunter::{Find, Hunt, Survey};
pub use inspection::Inspection;
pub use neighbourhood::Neighbourhood;
pub use target::{HuntError, Quarry};
