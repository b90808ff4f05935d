//! The scale.

use std::fmt;
use std::str::FromStr;

use crate::board::ValueError;

/// A difficulty on the scale of Sudoku Explainer 1.2.1. It prints and parses as `7.2`.
///
/// ```
/// use ninefold::{Grade, Rating};
///
/// let rating: Rating = "7.2".parse()?;
/// assert_eq!((rating.tenths(), rating.grade()), (Some(72), "expert".parse::<Grade>()?));
/// assert_eq!("9.0+".parse(), Ok(Rating::BEYOND));
/// # Ok::<(), ninefold::ValueError>(())
/// ```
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
        let mut index = 0;
        while self.0 > Grade::ALL[index].ceiling().0 {
            index += 1;
        }
        Grade::ALL[index]
    }

    pub(super) const fn plus(self, tenths: u8) -> Self {
        Self(self.0 + tenths)
    }

    /// A chain adds 0.1 for each of 4, 6, 8, 12, 16, 24… that its nodes, less two, exceed.
    pub(super) fn with_length(self, nodes: usize) -> Self {
        let Some(length @ 4..) = nodes.checked_sub(3) else { return self };
        let power = length.ilog2();
        self.plus((2 * power - 3) as u8 + (length >> (power - 1) & 1) as u8)
    }

    /// The most nodes with which a chain that starts at this rating stays within `ceiling`.
    pub(super) fn most_nodes(self, ceiling: Self) -> usize {
        ceiling
            .0
            .checked_sub(self.0)
            .map_or(0, |tenths| ((4 + 2 * usize::from(tenths % 2)) << (tenths / 2)) + 2)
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

impl FromStr for Rating {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let (whole, tenths) = text.split_once('.').unwrap_or((text, "0"));
        let is_number = !whole.is_empty() && tenths.len() == 1 && !text.contains(['+', '-']);
        let rating = format!("{whole}{tenths}").parse().ok().filter(|_| is_number).map(Self);
        let beyond = (text == "9.0+").then_some(Self::BEYOND);
        (rating.filter(|&rating| rating != Self::BEYOND).or(beyond))
            .ok_or_else(|| ValueError::new("a rating, such as 7.2", text))
    }
}

/// A range of ratings. It prints and parses in lower case.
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
    /// Every grade, from the easiest.
    pub const ALL: &[Self] = &[Self::Easy, Self::Medium, Self::Hard, Self::Expert, Self::Extreme];

    /// The greatest rating that falls in it.
    pub const fn ceiling(self) -> Rating {
        [Rating(15), Rating(28), Rating(44), Rating(75), Rating::BEYOND][self as usize]
    }

    /// One word, in lower case.
    pub const fn name(self) -> &'static str {
        ["easy", "medium", "hard", "expert", "extreme"][self as usize]
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Grade {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        ValueError::find(Self::ALL, text, "easy, medium, hard, expert or extreme")
    }
}
