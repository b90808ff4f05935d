//! What puzzles are to be like.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::word::Word;
use crate::random::mix;
use crate::variant::error::refuse;
use crate::variant::layout::Layout;
use crate::variant::rules::{Choice, Kind, Making, Shape};
use crate::variant::{Additions, Definition, Error, Geometry, Variety};
use crate::{Grade, Symmetry, Undecided};

/// A size, and kinds of rule. They parse from a list such as `6x6,killer`.
///
/// The list has at most one of the [sizes](Variety::SIZES), of which `9x9` is the
/// default, and the name of any [`Variety`]. An item such as `symbols=WORDPLAYS` is as
/// [`with_symbols`](Self::with_symbols).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kinds {
    pub(super) size: usize,
    pub(super) choice: Choice,
    pub(super) word: Option<Word>,
}

impl Kinds {
    /// Whether they are 9×9 and nothing more, for which [`crate::Generator`] is far quicker.
    pub fn is_classic(&self) -> bool {
        self.size == 9 && self.is_square()
    }

    /// Whether they are a size and nothing more.
    pub fn is_square(&self) -> bool {
        self.choice == Choice::default() && self.word.is_none()
    }

    /// Whether they are that or a samurai, so that a puzzle's cells say all.
    pub fn is_plain(&self) -> bool {
        self.choice.iter().all(|own| matches!(own.making, Making::Samurai)) && self.word.is_none()
    }

    /// With letters in place of the digits. The word stands in shaded cells of the solution.
    ///
    /// # Errors
    ///
    /// If it repeats a letter or is longer than a row, or a rule needs digits.
    pub fn with_symbols(self, word: &str) -> Result<Self, Error> {
        let needs_digits =
            |own: &&Variety| own.has_own_clues() || own.keys.contains(&"nonconsecutive");
        if let Some(variety) = self.choice.iter().find(needs_digits) {
            refuse!("{} needs digits, and takes no letters", variety.name);
        }
        Ok(Self { word: Some(Word::new(word, self.size)?), ..self })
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
        self.has_own_clues() || self.is_jigsaw()
    }

    pub(super) fn has_own_clues(&self) -> bool {
        self.choice.iter().any(Variety::has_own_clues)
    }

    pub(super) fn has(&self, test: impl Fn(Making) -> bool) -> bool {
        self.choice.iter().any(|own| test(own.making))
    }

    pub(super) fn is_jigsaw(&self) -> bool {
        self.has(|making| matches!(making, Making::Regions))
    }

    /// An empty board with boxes, and the rules for the whole board.
    pub(super) fn empty_puzzle(&self) -> Result<Definition, Error> {
        let is_samurai = self.has(|making| matches!(making, Making::Samurai));
        if is_samurai && (self.size != 9 || self.is_jigsaw()) {
            refuse!("a samurai has 9×9 grids with boxes");
        }
        let mut geometry =
            if is_samurai { Geometry::samurai() } else { Geometry::square(self.size) };
        if let Some(word) = self.word {
            geometry = geometry.with_symbols(&word.symbols(self.size))?;
        }
        let kinds = |own: &Variety| own.keys.iter().filter_map(|key| Kind::of(key, false));
        for variety in self.choice.iter() {
            kinds(variety)
                .try_for_each(|kind| kind.check_board(&geometry))
                .map_err(|own| own.at(variety.name))?;
        }
        let is_on_sides = |own: &&Variety| {
            kinds(own).any(|kind| {
                matches!(kind.shape, Shape::Dot | Shape::Numeral) || kind.key == "nonconsecutive"
            })
        };
        let on_sides = Vec::from_iter(self.choice.iter().filter(is_on_sides));
        if let [a, b, ..] = on_sides[..]
            && on_sides.iter().any(|own| own.making.is_whole())
        {
            refuse!("{} and {} would both need the sides of the cells", a.name, b.name);
        }
        let puzzle = Definition::empty(Layout::new(geometry)).with(self.additions())?;
        if self.is_jigsaw() && puzzle.document.contains_key("disjointgroups") {
            refuse!("disjoint groups need boxes, which a jigsaw has not");
        }
        Ok(puzzle)
    }
}

/// Classic sudoku.
impl Default for Kinds {
    fn default() -> Self {
        Self { size: 9, choice: Choice::default(), word: None }
    }
}

impl FromStr for Kinds {
    type Err = Error;

    fn from_str(list: &str) -> Result<Self, Error> {
        let (words, names): (Vec<_>, Vec<_>) =
            list.split(',').map(str::trim).partition(|own| own.starts_with("symbols="));
        let (size, choice) = Choice::read(&[&["classic"], &names[..]].concat().join(","))?;
        let kinds = Self { size: size.unwrap_or(9), choice, word: None };
        words.iter().try_fold(kinds, |kinds, word| kinds.with_symbols(&word["symbols=".len()..]))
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
    /// That of the cages, the regions and the lines. Without it they have the `symmetry`, or that of
    /// a half turn if there is none.
    pub shape_symmetry: Option<Symmetry>,
    /// The number of givens. Without it, that depends on the kinds and the grade.
    pub clues: Option<RangeInclusive<usize>>,
    /// How many puzzles are tried for each that is wanted. It never changes which one is found.
    pub attempts: u64,
}

impl Recipe {
    pub(super) fn shapes(&self) -> Symmetry {
        let own = Some(self.symmetry).filter(|&own| own != Symmetry::None);
        self.shape_symmetry.or(own).unwrap_or(Symmetry::HalfTurn)
    }

    pub(super) fn givens(&self) -> RangeInclusive<usize> {
        self.clues.clone().unwrap_or(0..=usize::MAX)
    }

    /// Of its size, its rules and its grade, so that one seed gives other grids to each.
    pub(super) fn digest(&self) -> u64 {
        let names = self.kinds.choice.iter().map(|variety| variety.name);
        let text = String::from_iter(names.chain(self.grade.map(Grade::name)));
        text.bytes().fold(mix(self.kinds.size as u64), |digest, byte| mix(digest ^ u64::from(byte)))
    }
}

impl From<Kinds> for Recipe {
    fn from(kinds: Kinds) -> Self {
        let crate::Recipe { grade, symmetry, shape_symmetry, clues, attempts, .. } =
            crate::Recipe::default();
        Self { kinds, grade, symmetry, shape_symmetry, clues, attempts }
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
