//! Boards and tables in files: a [`Reader`] that works out the layout, and a [`Writer`].
//! `docs/formats.md` states the rules.
//!
//! ```
//! use ninefold::format::{Format, Reader, Row, Value, Writer};
//!
//! let table = format!("id;quiz\n7;{}\n", ninefold::Generator::new(7).puzzle(0));
//! let mut out = Vec::new();
//! for record in Reader::new(table.as_bytes()).records() {
//!     let record = record?;
//!     let clues = Value::Number(record.puzzle()?.givens().clue_count() as u64);
//!     let writer = Writer::new(Format::Json, record.columns(), &["clues"]);
//!     writer.record(&mut out, &record, Row::default().values(&[clues]));
//! }
//! assert!(out.starts_with(br#"{"id":"7","quiz":"#));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod columns;
mod encoding;
mod field;
#[cfg(feature = "dataset")]
mod prediction;
mod read;
mod record;
mod text;
mod write;

pub use columns::Columns;
pub use encoding::original_bytes;
pub use read::{Aside, BoxShape, Event, InputFormat, Layout, Reader, Rule};
pub use record::{Format, Record};
pub use write::{Row, Value, Writer};

pub use crate::variant::Puzzle;
