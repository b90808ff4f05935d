//! A fast 9×9 sudoku engine.

mod board;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "ffi")]
mod ffi;
#[cfg(feature = "cli")]
mod format;
mod generate;
mod quote;
mod random;
mod simd;
mod solve;
mod symmetry;

pub use board::{Candidates, Cell, Digit, DigitSet, Grid, ParseError};
pub use generate::Generator;
pub use random::fresh_seed;
pub use solve::{Board, Solver, Verdict};
pub use symmetry::{InstructionError, Transform};
