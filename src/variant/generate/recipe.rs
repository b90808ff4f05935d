//! What puzzles are to be like.

use std::fmt;
use std::str::FromStr;

use super::clues::INVENTIONS;
use crate::quote::quoted;
use crate::variant::additions::NAMES;
use crate::variant::error::refuse;
use crate::variant::{Additions, Error};
use crate::{Grade, Symmetry, Undecided};

const SIZES: [usize; 6] = [4, 6, 8, 9, 12, 16];

/// A size, and kinds of rule. They parse from a list such as `6x6,killer`.
///
/// - The sizes are `4x4`, `6x6`, `8x8`, `9x9` (the default), `12x12` and `16x16`.
/// - The rules for the whole board are the [`Additions`].
/// - The clues that are invented are `killer`, `jigsaw`, `thermo`, `arrow`, `kropki`, `xv`, `odd-even`,
///   `sandwich`, `whispers` and `renban`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kinds {
    pub(super) size: usize,
    pub(super) additions: Additions,
    pub(super) is_jigsaw: bool,
    pub(super) inventions: [bool; INVENTIONS.len()],
}

impl Kinds {
    /// Whether they are 9×9 and nothing more, for which [`crate::Generator`] is far quicker.
    pub fn is_classic(&self) -> bool {
        self.size == 9 && self.is_plain()
    }

    /// Whether they are a size and nothing more.
    pub fn is_plain(&self) -> bool {
        *self == Self::plain(self.size)
    }

    /// The length of a side.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The rules for the whole board.
    pub fn additions(&self) -> Additions {
        self.additions
    }

    /// Whether each puzzle has clues or regions of its own, besides its givens.
    pub fn has_clues(&self) -> bool {
        self.is_jigsaw || self.inventions.contains(&true)
    }

    fn plain(size: usize) -> Self {
        Self { size, additions: Additions::default(), is_jigsaw: false, inventions: [false; _] }
    }
}

impl FromStr for Kinds {
    type Err = Error;

    fn from_str(list: &str) -> Result<Self, Error> {
        let (mut kinds, mut size) = (Self::plain(9), None);
        for name in list.split(',').map(|name| name.trim().to_lowercase().replace('×', "x")) {
            let sizes = SIZES.map(|size| format!("{size}x{size}"));
            let is_it = |known: &str| known == name || known.replace('-', "") == name;
            if let Some(index) = sizes.iter().position(|known| is_it(known)) {
                if size.replace(index).is_some_and(|other| other != index) {
                    refuse!("a puzzle has only one size");
                }
                kinds.size = SIZES[index];
            } else if let Some(index) = NAMES.iter().position(|(known, _)| is_it(known)) {
                kinds.additions.0[index] = true;
            } else if let Some(index) = INVENTIONS.iter().position(|known| is_it(known.name)) {
                kinds.inventions[index] = true;
            } else if is_it("jigsaw") {
                kinds.is_jigsaw = true;
            } else if !is_it("classic") {
                let rules = NAMES.iter().map(|known| known.0).chain(["jigsaw"]);
                let rules = Vec::from_iter(rules.chain(INVENTIONS.iter().map(|known| known.name)));
                refuse!("{} is none of {}, {}", quoted(&name), rules.join(", "), sizes.join(", "));
            }
        }
        Ok(kinds)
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
