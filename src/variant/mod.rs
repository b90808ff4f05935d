//! Sudoku of any size from 4×4 to 16×16, with any regions and the rules of the variants.
//! A [`Solver`] solves and rates a [`Puzzle`], a [`Game`] has hints and an [`Explanation`], and a [`Generator`]
//! makes new ones. `docs/variants.md` lists the rules and the forms in which a puzzle can be written.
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
mod candidates;
mod cells;
mod definition;
mod derive;
mod drawings;
mod error;
mod game;
mod generate;
mod grid;
mod layout;
mod link;
mod logic;
mod model;
#[cfg(feature = "svg")]
mod picture;
mod prose;
pub(crate) mod read;
mod rules;
mod score;
mod sentences;
mod solve;
mod sudokupad;
mod work;
mod write;

pub use additions::Additions;
pub use candidates::Candidates;
pub use definition::Definition as Puzzle;
use definition::Definition;
pub use error::Error;
pub use game::Game;
pub use generate::{Generated, Generator, Kinds, Recipe, RecipeError};
pub use grid::Grid;
pub use logic::{Assessment, Candidate, Explanation, Hint, Mistake, Step, Technique};
pub use rules::Variety;
pub use score::Score;
#[cfg(feature = "book")]
pub(crate) use sentences::Sentence;
pub use solve::{Solver, Verdict};
