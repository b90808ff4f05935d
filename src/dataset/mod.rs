//! Data sets: scoring a model's answers, finding repeats, and splitting without leaks.
//!
//! ```
//! use ninefold::dataset::{Form, Forms, Sample, TestSize, score_all, split};
//! use ninefold::{Budget, Generator, Transform};
//!
//! let generator = Generator::new(7);
//! let puzzles = generator.puzzles(0..50);
//!
//! let mut seen = Forms::default();
//! puzzles.iter().for_each(|puzzle| assert_eq!(seen.insert(Form::of(puzzle)), None));
//! assert_eq!(seen.insert(Form::of(&Transform::TRANSPOSE.apply(&puzzles[3]))), Some(3));
//!
//! let is_test = split(&Sample::of_all(&puzzles, Budget::UNLIMITED)?, TestSize::Rows(10), 7);
//! assert_eq!(is_test.iter().filter(|&&is_test| is_test).count(), 10);
//!
//! let answers = [generator.full_grid(0), generator.full_grid(0)];
//! let scores = score_all(&puzzles[..2], &answers, Budget::UNLIMITED)?;
//! assert!(scores[0].is_solved() && scores[1].blank_accuracy() < 0.5);
//! # Ok::<(), ninefold::Undecided>(())
//! ```

mod forms;
mod reply;
mod score;
mod split;

pub use forms::{Form, Forms};
pub use reply::answer;
#[cfg(feature = "format")]
pub(crate) use reply::{Answer, Question};
pub use score::{Score, score_all};
pub use split::{Sample, TestSize, split};
