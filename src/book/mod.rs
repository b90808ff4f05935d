//! A puzzle book, as a PDF.
//!
//! ```
//! use ninefold::Generator;
//! use ninefold::book::{Book, Paper, Problem};
//!
//! let puzzles = Generator::new(7).puzzles(0..8);
//! let problems = puzzles.iter().map(Problem::new).collect::<Result<Vec<_>, _>>()?;
//! let mut book = Book::new("Winter Sudoku");
//! book.paper = Paper::LETTER;
//! assert!(book.print(&problems)?.starts_with(b"%PDF"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Problem::of`] takes a variant too, and [`Book::print_sections`] takes puzzles under headings. It embeds
//! the DejaVu fonts, whose licence is in `src/picture/LICENSE-DejaVu`.

mod assembly;
mod board;
mod board_pages;
mod cover;
mod example;
mod font;
mod front;
mod layout;
mod measures;
mod objects;
mod pagination;
mod paint;
mod paper;
mod pdf;
mod printer;
mod problem;
mod rules;
mod settings;
mod sheet;
mod subset;
mod words;

pub use assembly::{Place, Printed};
pub use paper::{Length, Paper};
pub use problem::Problem;
pub use settings::{Book, BookError, Page, Section};
pub use words::Words;
