//! A fast engine for 9×9 sudoku.
//!
//! With `default-features = false` it has none of the command's dependencies.
//!
//! # Parse, solve and print
//!
//! ```
//! use ninefold::{Grid, Solver, Verdict};
//!
//! let puzzle: Grid =
//!     ".....2........9..68.6.7....9...86.4...8....3.52.4.7...3...65..2.......547...3.1..".parse()?;
//! let Verdict::Unique(solution) = Solver::new().solve(&puzzle) else { unreachable!() };
//! assert_eq!(solution.clue_count(), 81);
//! println!("{solution}"); // 81 characters
//! println!("{solution:#}"); // nine lines
//!
//! assert_eq!("123".parse::<Grid>(), Err(ninefold::ParseError::CellCount(3)));
//! # Ok::<(), ninefold::ParseError>(())
//! ```
//!
//! # Generate, and solve many at once
//!
//! Each board of a slice gets a SIMD lane of its own, which is many times faster than a loop.
//!
//! ```
//! use ninefold::{Generator, Solver};
//!
//! let puzzles = Generator::new(7).puzzles(0..100);
//! let verdicts = Solver::new().solve_all(&puzzles);
//! assert!(verdicts.iter().all(|verdict| verdict.unique().is_some()));
//! ```
//!
//! # Count and enumerate
//!
//! ```
//! use std::ops::ControlFlow;
//! use ninefold::{Grid, Solver};
//!
//! assert_eq!(Solver::new().count(&Grid::EMPTY, 1000), 1000);
//!
//! let mut ten = Vec::new();
//! let _ = Solver::new().for_each_solution(&Grid::EMPTY, |solution| {
//!     ten.push(*solution);
//!     if ten.len() == 10 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
//! });
//! assert_eq!(ten.len(), 10);
//! ```
//!
//! # Transform
//!
//! ```
//! use ninefold::{Generator, Transform};
//!
//! let puzzle = Generator::new(7).puzzle(0);
//! let transform = Transform::rotate(1).then(&"1 1 3 2 0 2".parse()?);
//! assert_eq!(transform.inverse().apply(&transform.apply(&puzzle)), puzzle);
//! # Ok::<(), ninefold::InstructionError>(())
//! ```
//!
//! # And more
//!
//! [`minlex`] tells equivalent boards, [`rate`] and [`Explanation`] solve as a person does, a
//! [`Recipe`] orders puzzles, and [`minimize`] takes the spare clues out of them.

// Parts of the core are there for the command alone.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod board;
#[cfg(feature = "cli")]
mod book;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "ffi")]
mod ffi;
#[cfg(feature = "cli")]
mod format;
mod generate;
mod logic;
mod quote;
mod random;
mod simd;
mod solve;
mod symmetry;

pub use board::{Candidates, Cell, Digit, DigitSet, Grid, ParseError};
pub use generate::{Generator, Recipe, RecipeError, Symmetry, minimize};
pub use logic::{
    Assessment, Candidate, Explanation, Grade, Improper, Rating, Step, Technique, rate,
};
pub use random::fresh_seed;
pub use solve::{Board, Solver, Verdict};
pub use symmetry::{InstructionError, Transform, minlex};
