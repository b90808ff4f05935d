//! What puzzles are to be like.

use std::fmt;
use std::str::FromStr;

use crate::random::mix;
use crate::variant::rules::{Choice, Making};
use crate::variant::{Additions, Error};
use crate::{Grade, Symmetry, Undecided};

/// A size, and kinds of rule. They parse from a list such as `6x6,killer`.
///
/// The list has at most one of the [sizes](crate::variant::Variety::SIZES), of which `9x9` is the
/// default, and the name of any [`Variety`](crate::variant::Variety).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kinds {
    pub(super) size: usize,
    pub(super) choice: Choice,
}

impl Kinds {
    /// Whether they are 9×9 and nothing more, for which [`crate::Generator`] is far quicker.
    pub fn is_classic(&self) -> bool {
        self.size == 9 && self.is_plain()
    }

    /// Whether they are a size and nothing more.
    pub fn is_plain(&self) -> bool {
        self.choice == Choice::default()
    }

    /// The length of a side.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The rules for the whole board.
    pub fn additions(&self) -> Additions {
        Additions(self.choice.added())
    }

    /// Whether each puzzle has clues or regions of its own, besides its givens.
    pub fn has_clues(&self) -> bool {
        self.choice != self.choice.added()
    }

    pub(super) fn is_jigsaw(&self) -> bool {
        self.choice.iter().any(|own| matches!(own.making, Making::Regions))
    }
}

impl FromStr for Kinds {
    type Err = Error;

    fn from_str(list: &str) -> Result<Self, Error> {
        let (size, choice) = Choice::read(list)?;
        Ok(Self { size: size.unwrap_or(9), choice })
    }
}

/// An order for a [`Generator`](super::Generator).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recipe {
    /// The size and the rules.
    pub kinds: Kinds,
    /// Without one, a puzzle is medium if its kinds easily allow that, and else easy.
    pub grade: Option<Grade>,
    /// The symmetry of the givens' pattern.
    pub symmetry: Symmetry,
    /// How many puzzles are tried for each that is wanted. It never changes which one is found.
    pub attempts: u64,
}

impl Recipe {
    /// Of its size, its rules and its grade, so that one seed gives other grids to each.
    pub(super) fn digest(&self) -> u64 {
        let names = self.kinds.choice.iter().map(|variety| variety.name);
        let text = String::from_iter(names.chain(self.grade.map(Grade::name)));
        text.bytes().fold(mix(self.kinds.size as u64), |digest, byte| mix(digest ^ u64::from(byte)))
    }
}

impl From<Kinds> for Recipe {
    fn from(kinds: Kinds) -> Self {
        let crate::Recipe { grade, symmetry, attempts, .. } = crate::Recipe::default();
        Self { kinds, grade, symmetry, attempts }
    }
}

/// Why an order was not filled.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RecipeError {
    /// There is no such puzzle, or as good as none, for this reason.
    Refused(Error),
    /// The attempts ran out.
    GaveUp,
    /// A budget ended the work.
    Undecided(Undecided),
}

impl fmt::Display for RecipeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused(reason) => reason.fmt(f),
            Self::GaveUp => crate::RecipeError::GaveUp(Vec::new()).fmt(f),
            Self::Undecided(undecided) => undecided.fmt(f),
        }
    }
}

impl std::error::Error for RecipeError {}

impl From<Undecided> for RecipeError {
    fn from(undecided: Undecided) -> Self {
        Self::Undecided(undecided)
    }
}

impl From<Error> for RecipeError {
    fn from(reason: Error) -> Self {
        Self::Refused(reason)
    }
}
