//! The scale.

use std::fmt;

/// A difficulty on the scale of Sudoku Explainer 1.2.1. It prints as `7.2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rating(u8);

impl Rating {
    /// For a puzzle that the techniques cannot finish. It prints as `9.0+`, and is greater than
    /// every other rating.
    pub const BEYOND: Self = Self(u8::MAX);

    /// The rating of so many tenths: 72 for 7.2.
    pub const fn from_tenths(tenths: u8) -> Self {
        Self(tenths)
    }

    /// The rating in tenths, unless it is [`BEYOND`](Self::BEYOND).
    pub fn tenths(self) -> Option<u8> {
        (self != Self::BEYOND).then_some(self.0)
    }

    /// The grade that it falls in.
    pub const fn grade(self) -> Grade {
        match self.0 {
            0..=15 => Grade::Easy,
            16..=28 => Grade::Medium,
            29..=44 => Grade::Hard,
            45..=75 => Grade::Expert,
            _ => Grade::Extreme,
        }
    }

    pub(super) const fn plus(self, tenths: u8) -> Self {
        Self(self.0 + tenths)
    }

    /// A chain adds 0.1 for each of 4, 6, 8, 12, 16, 24… that its nodes, less two, exceed.
    pub(super) fn with_length(self, nodes: usize) -> Self {
        let thresholds = (1..).flat_map(|power| [2 << power, 3 << power]);
        self.plus(thresholds.take_while(|threshold| nodes > threshold + 2).count() as u8)
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.tenths() {
            Some(tenths) => write!(f, "{}.{}", tenths / 10, tenths % 10),
            None => f.write_str("9.0+"),
        }
    }
}

/// A range of ratings. It prints in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Grade {
    /// Up to 1.5.
    Easy,
    /// 1.7 to 2.8.
    Medium,
    /// 3.0 to 4.4.
    Hard,
    /// 4.5 to 7.5.
    Expert,
    /// Above 7.5.
    Extreme,
}

impl Grade {
    pub(crate) const fn name(self) -> &'static str {
        ["easy", "medium", "hard", "expert", "extreme"][self as usize]
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
