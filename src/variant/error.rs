//! Why a text is no puzzle.

use std::fmt;

use super::Grid;

/// Why a text is no puzzle, or a list names no rules. It prints as the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    message: String,
    givens: Option<Box<Grid>>,
}

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), givens: None }
    }

    /// The givens of a puzzle that was refused only for what it says besides them.
    pub fn givens(&self) -> Option<&Grid> {
        self.givens.as_deref()
    }

    pub(super) fn with_givens(self, givens: Grid) -> Self {
        Self { givens: Some(givens.into()), ..self }
    }

    /// The same, within a larger place.
    pub(super) fn at(self, place: impl fmt::Display) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Returns an error with these words.
macro_rules! refuse {
    ($($words:tt)*) => {
        return Err($crate::variant::Error::new(format!($($words)*)))
    };
}
pub(super) use refuse;
