//! Boards in files: one reader that works out the format, and the writers.
//! `docs/formats.md` states the rules.

mod block;
mod columns;
mod draw;
#[cfg(fuzzing)]
pub(crate) mod fuzz;
mod input;
mod json;
mod line;
mod packed;
mod piece;
mod reader;
mod record;
mod svg;
mod table;
mod utf16;
mod writer;
mod xml;

pub(crate) use columns::Columns;
pub(crate) use draw::pencilmarks;
pub(crate) use input::{Input, Sink, Stop};
pub(crate) use line::is_border;
pub(crate) use reader::{InputFormat, Options, read};
pub(crate) use record::{Format, Puzzle, Record};
pub(crate) use writer::{Row, Style, Value, Writer};
