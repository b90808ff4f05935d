//! Sudoku with 4 to 16 digits, classic or with any [`Geometry`], any regions and the rules of the variants.
//! A [`Solver`] solves and rates a [`Puzzle`], a [`Game`] has hints and an [`Explanation`], and a [`Generator`]
//! makes new ones. `docs/variant-rules.md` lists the rules, and `docs/variant-files.md` the forms of a puzzle.
//!
//! ```
//! use ninefold::Budget;
//! use ninefold::variant::{Puzzle, Solver, Verdict};
//!
//! let plain: Puzzle = "12.......3......".parse()?;
//! assert_eq!(Solver::new().solve(&plain, Budget::UNLIMITED)?, Verdict::Multiple);
//!
//! let puzzle = plain.with("diagonal".parse()?)?;
//! let Verdict::Unique(solution) = Solver::new().solve(&puzzle, Budget::UNLIMITED)? else { panic!() };
//! assert_eq!(solution.to_string(), "1234341243212143");
//! assert!(puzzle.to_link().starts_with("https://sudokupad.app/fpuzzles"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod additions;
mod automaton;
mod cells;
mod clue;
mod definition;
mod derive;
mod drawings;
mod equivalence;
mod error;
mod figures;
mod generate;
mod geometry;
mod grid;
mod layout;
mod link;
mod logic;
mod model;
mod parts;
#[cfg(feature = "svg")]
mod picture;
mod prose;
mod puzzle;
pub(crate) mod read;
mod rules;
mod sentences;
mod solve;
mod statement;
mod sudokupad;
mod work;
mod write;

pub use crate::logic::words::Advice;
pub use additions::Additions;
pub use clue::Clue;
pub(crate) use definition::Definition;
pub use error::Error;
pub use generate::{
    Completed, Completer, Generated, Generator, Kinds, Maker, Recipe, RecipeError, Share, Stage,
};
pub use geometry::Geometry;
pub use grid::Grid;
#[cfg(feature = "format")]
pub(crate) use layout::Layout;
pub use logic::{Assessment, Cage, Candidate, Step, Survey, Technique};
pub use parts::Part;
#[cfg(feature = "format")]
pub(crate) use puzzle::Classic;
pub use puzzle::{
    Answer, Candidates, Diagnosis, Explanation, Game, Hint, Image, Inspection, Kept, Mistake,
    Notice, Prediction, Puzzle, Score, Solver, Verdict,
};
pub use rules::{RuleKind, Variety};
#[cfg(feature = "book")]
pub(crate) use sentences::Sentence;
