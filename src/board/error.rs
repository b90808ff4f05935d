//! The error of the small types' conversions.

use std::error::Error;
use std::fmt;

use crate::quote::quoted;

/// A text or a number that is not the cell, digit, rating or other value that it was taken for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ValueError {
    expected: &'static str,
    found: String,
}

impl ValueError {
    pub(crate) fn new(expected: &'static str, found: impl fmt::Display) -> Self {
        Self { expected, found: quoted(&found.to_string()) }
    }

    /// The one of `values` that prints as `name`, in either case.
    pub(crate) fn find<T: Copy + fmt::Display>(
        values: &[T],
        name: &str,
        expected: &'static str,
    ) -> Result<T, Self> {
        let found = values.iter().find(|value| value.to_string().eq_ignore_ascii_case(name));
        found.copied().ok_or_else(|| Self::new(expected, name))
    }
}

impl fmt::Display for ValueError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "expected {}, found {}", self.expected, self.found)
    }
}

impl Error for ValueError {}
