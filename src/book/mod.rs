//! A puzzle book, as a PDF.

mod font;
mod layout;
mod pdf;

pub(crate) use font::Font;
pub(crate) use layout::{Book, Paper, Problem};
