//! Pictures of boards, steps and hints, as SVG and PNG.
//!
//! ```
//! use ninefold::picture::Picture;
//! use ninefold::{Game, Generator, Level};
//!
//! let game = Game::new(Generator::new(7).puzzle(0));
//! assert!(Picture::of_game(&game).caption("Monday").svg().contains(">Monday<"));
//! let hint = game.hint().unwrap();
//! assert!(Picture::of_hint(&game, &hint, Level::Full).size(800).png().unwrap().starts_with(b"\x89PNG"));
//! ```
//!
//! Givens are bold, entries are blue, and solved digits are light. In a step, each role has a shape
//! besides its colour. The feature `svg` gives SVG alone. `picture` adds PNG, and embeds the DejaVu
//! fonts, whose licence is `src/picture/LICENSE-DejaVu`.

mod arrows;
pub(crate) mod backdrop;
pub(crate) mod marking;
pub(crate) mod metrics;
pub(crate) mod painter;
mod panels;
#[cfg(feature = "picture")]
pub(crate) mod png;
pub(crate) mod scene;
mod svg;

pub use panels::Picture;
