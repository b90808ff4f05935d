//! New puzzles: fill a grid, then dig clues out of it.
//!
//! What a seed gives is promised for ever. So all chance is drawn by fixed rules that do not use
//! the solver, and digging uses only its verdicts, which no change of search can alter.

mod dig;
mod fill;
mod generator;

pub use generator::Generator;
