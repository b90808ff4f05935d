//! A fast engine for sudoku.
//!
//! | feature | adds |
//! |---|---|
//! | `variant` | `Puzzle` and the module `variant`: any board with 4 to 16 digits, and any rules |
//! | `format` | The module `format`: boards and tables in files. It includes `variant` |
//! | `dataset` | The module `dataset`: scores, repeats and splits |
//! | `svg` | The module `picture`: boards, steps and hints as SVG, and with `variant` those of variants |
//! | `picture` | The same as PNG too, for which it embeds fonts |
//! | `book` | The module `book`: a puzzle book as a PDF |
//! | `serde` | `Serialize` and `Deserialize` |
//! | `ffi` | The symbols of the C interface. It includes `variant` |
//! | `cli`, the default | The command, and all but `ffi` |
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
//! [`Game`] has a [`Hint`] for its player, a [`Recipe`]
//! orders puzzles, and [`minimize`] takes the spare clues out of them. A [`Diagnosis`]
//! says what is wrong with a board, and a [`Budget`] bounds a call or stops it. The module
//! [`hunt`] searches for rare puzzles.

mod board;
#[cfg(feature = "book")]
pub mod book;
mod budget;
#[cfg(feature = "dataset")]
pub mod dataset;
#[cfg(feature = "format")]
pub mod format;
mod generate;
pub mod hunt;
mod logic;
#[cfg(feature = "svg")]
pub mod picture;
mod quote;
mod random;
#[cfg(feature = "serde")]
mod serial;
mod simd;
mod solve;
pub mod threads;
mod transform;
#[cfg(feature = "variant")]
pub mod variant;

// The command and the C interface are clients like any other. src/bin/ninefold.rs and
// tests/suite/resources.rs have them compiled as such.
#[cfg(any(feature = "cli", feature = "ffi"))]
extern crate self as ninefold;
#[cfg(feature = "ffi")]
#[path = "bindings/c/mod.rs"]
mod c;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod command;

pub use board::{
    Candidate, Candidates, Cell, Digit, DigitSet, Digits, Game, Grid, MarkStyle, ParseError, Unit,
    UnitKind, ValueError, Violation,
};
pub use budget::{Budget, Progress, Undecided};
pub use generate::{
    Generator, MinimizeError, Recipe, RecipeError, Symmetry, minimize, minimize_within,
};
pub use logic::{
    Assessment, Chain, Escape, Explanation, Extras, Grade, Hint, Level, Link, Mistake, MistakeKind,
    Move, Node, Pattern, Rater, Rating, Reason, Set, Step, StepName, Technique, Unrated, rate,
};
pub use random::fresh_seed;
pub use solve::{Board, Diagnosis, Improper, Solver, Verdict};
pub use transform::{InstructionError, Transform, minlex};
#[cfg(feature = "variant")]
pub use variant::Puzzle;
