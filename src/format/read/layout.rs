//! A file's layout as a value, and what the user may say of it.

use std::fmt;
use std::sync::Arc;

use super::cells::Size;
use super::sheet::Spacing;
use super::{Columns, InputFormat};
use crate::quote::quoted;

/// How a file is laid out. It prints as a phrase.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout(pub(super) Kind);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// With the size of its first board.
    Text(Spacing, Size),
    Table {
        separator: u8,
        has_header: bool,
        columns: Arc<Columns>,
    },
    Json,
    Xml,
    Refused(String),
}

/// How many lines of titles come first, and the layout from there on.
pub(super) type Verdict = (usize, Kind);

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Kind::Text(Spacing::Evident, _) => f.write_str("boards in plain text"),
            Kind::Text(Spacing::Spaces { .. }, _) => f.write_str("rows with spaces for blanks"),
            Kind::Text(Spacing::Sheet { separator, margin, .. }, _) => {
                write!(f, "sheets parted by {separator:?}, from column {}", margin + 1)
            }
            Kind::Table { separator, has_header, columns } => {
                let (header, puzzle) = (if *has_header { "a" } else { "no" }, &columns.puzzle);
                let place = if puzzle.len() == 1 { "in" } else { "in 81 columns from" };
                let name = quoted(&columns.names()[puzzle.start]);
                write!(f, "a table parted by {:?}, ", char::from(*separator))?;
                write!(f, "with {header} header, and puzzles {place} {name}")
            }
            Kind::Json => f.write_str("JSON"),
            Kind::Xml => f.write_str("OpenSudoku XML"),
            Kind::Refused(..) => f.write_str("none that can be read"),
        }
    }
}

/// What the user has said of a file.
#[derive(Clone, Default)]
pub(super) struct Options {
    pub(super) format: Option<InputFormat>,
    pub(super) column: Option<String>,
    pub(super) prediction: Option<String>,
    pub(super) keeps_notes: bool,
    pub(super) ignores_rules: bool,
}
