//! Every kind of rule: how it is written, what it compiles to, how it is told and drawn, and how
//! the generator makes one.
//! A new kind is one more [`Kind`], in the file of its family or in its own, and in [`KINDS`].

mod cages;
mod counts;
mod cutting;
mod dots;
mod draft;
mod general;
mod indexers;
mod lines;
mod looks;
mod marks;
mod motion;
mod neighbourhoods;
mod outside;
mod regions;
mod rule;
mod sums;
mod table;
mod variety;

pub(super) use dots::with_each_ratio;
pub(super) use draft::Draft;
pub(super) use general::{Custom, General, Statement};
pub(super) use looks::{Drawing, Figure, Look, Pattern};
pub(super) use marks::{EVEN, ODD};
pub(super) use motion::{Motion, Renaming};
pub(super) use outside::SKYSCRAPER;
pub(super) use rule::{Origin, Rule, Setting};
pub(super) use sums::CELL_SUM;
pub use table::RuleKind;
pub use variety::Variety;
pub(super) use variety::{Choice, Making};

use super::cells::Digits;
use super::error::refuse;
use super::geometry::Numerals;
use super::layout::Layout;
use super::model::Model;
use super::{Error, Geometry};

/// Of those with a variety, the clues that are hardest to place come first. Their order is part of
/// what a seed gives.
pub(super) static KINDS: [&Kind; 62] = [
    &regions::RISING_DIAGONAL,
    &regions::FALLING_DIAGONAL,
    &regions::ANTI_KNIGHT,
    &regions::ANTI_KING,
    &regions::DISJOINT_GROUPS,
    &dots::NONCONSECUTIVE,
    &regions::EXTRA_REGION,
    &sums::ARROW,
    &lines::RENBAN,
    &lines::WHISPERS,
    &lines::THERMOMETER,
    &marks::ODD,
    &marks::EVEN,
    &dots::XV,
    &dots::DIFFERENCE,
    &dots::RATIO,
    &outside::SANDWICH,
    &cages::KILLER_CAGE,
    &cages::QUADRUPLE,
    &cages::CLONE,
    &marks::MAXIMUM,
    &marks::MINIMUM,
    &dots::NO_OTHER_RATIO,
    &dots::NO_OTHER_XV,
    &lines::SLOW_THERMOMETER,
    &lines::PALINDROME,
    &lines::NABNER,
    &lines::BETWEEN,
    &lines::ENTROPIC,
    &lines::MODULAR,
    &sums::DOUBLE_ARROW,
    &sums::REGION_SUM,
    &sums::ZIPPER,
    &sums::CELL_SUM,
    &outside::LITTLE_KILLER,
    &outside::X_SUM,
    &outside::SKYSCRAPER,
    &indexers::COLUMN,
    &indexers::ROW,
    &indexers::REGION,
    &dots::GREATER_THAN,
    &lines::LOCKOUT,
    &lines::SEQUENCE,
    &lines::SLINGSHOT,
    &sums::SUM_LINE,
    &cages::LUNCHBOX,
    &cages::RELLIK,
    &cages::EQUALITY,
    &counts::COUNTING_CIRCLES,
    &counts::SAME_DIGITS,
    &outside::NUMBERED_ROOM,
    &outside::HIDDEN_SKYSCRAPER,
    &neighbourhoods::ANTI_TAXICAB,
    &neighbourhoods::GLOBAL_ENTROPY,
    &neighbourhoods::GLOBAL_MOD,
    &neighbourhoods::DUTCH_FLATMATES,
    &general::RELATION,
    &general::PATTERN,
    &general::SUM,
    &general::COUNT,
    &general::ANY,
    &general::ALL,
];

pub(super) struct Kind {
    /// In f-puzzles' JSON.
    pub(super) key: &'static str,
    pub(super) shape: Shape,
    /// In messages.
    pub(super) name: &'static str,
    /// For a player. In `{a|b}`, the first is said of a picture in colour, and the second of one in black.
    /// What stands in square brackets is said only of a rule with a value.
    pub(super) sentence: &'static str,
    /// In a step: what it demands of some cells, or else the name of its cage or its house.
    pub(super) reason: &'static str,
    pub(super) drawing: Drawing,
    pub(super) compile: fn(&Rule, &Setting<'_>, &mut Model),
    pub(super) number: Number,
    /// For a step's words: the cells that its value adds up, among the marks of one of its cases.
    pub(super) summed: Option<Summed>,
    /// What one of its rules is on a moved board, where its cells already are; or none, if no rule
    /// says the same there. Whatever it allows, it must allow the way back, and two in a row as one.
    moved: fn(Rule, &Motion<'_>) -> Option<Rule>,
    needs: Needs,
    /// The names by which it can be added to a board, or generated.
    varieties: &'static [Variety],
}

/// The boards on which a kind has a meaning.
#[derive(Clone, Copy)]
enum Needs {
    Nothing,
    OneGrid,
    Square,
}

/// What a kind's clues may have as their `value`.
#[derive(Clone, Copy)]
pub(super) enum Number {
    None,
    /// A clue must have one.
    Needed,
    /// A clue without one says nothing, but for a cage's shape.
    Any(Measure),
    /// The same, and editors write 0 for none.
    Positive(Measure),
    /// A clue without one takes this default, which may depend on the digits of the board.
    Or(fn(Numerals) -> usize),
}

type Summed = fn(&[Digits], Numerals) -> &[Digits];

/// The value that a clue has if its cells hold these values, unless it can have none.
type Measure = fn(&[usize], Numerals) -> Option<usize>;

fn total(values: &[usize], _: Numerals) -> Option<usize> {
    Some(values.iter().sum())
}

/// How a kind's rules are written, and so what their fields hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    /// `true`.
    Switch,
    /// Its key stands in the list `negative`.
    Negative,
    /// One `cell`.
    Cell,
    /// Different `cells`, and perhaps a `value`.
    Area,
    /// The same, with a `value` that cannot be left out.
    Sum,
    /// Two `cells`, and perhaps a `value`.
    Dot,
    /// The same, whose `value` is a Roman numeral.
    Numeral,
    /// Up to four `cells`. The `others` are its `values`.
    Corner,
    /// `cells`, and as many `others` from `cloneCells`.
    Copy,
    /// A rule for each of `lines`, and perhaps a `value`.
    Line,
    /// The same, less the first cell. The `others` are the circle's `cells`.
    Arrow,
    /// The row or the column that `cell` faces, and a `value`.
    Outside,
    /// A diagonal's `cells`, and a `value`.
    Diagonal,
    /// Its [`Custom`] says what it demands. The `others` are the cells that show it, unless its own do.
    General(General),
}

impl Shape {
    /// Those of a clue, besides `value`.
    pub(super) fn keys(self) -> &'static [&'static str] {
        match self {
            Self::Switch | Self::Negative => &[],
            Self::Cell | Self::Outside => &["cell"],
            Self::Area | Self::Sum | Self::Dot | Self::Numeral => &["cells"],
            Self::Corner => &["cells", "values"],
            Self::Copy => &["cells", "cloneCells"],
            Self::Line => &["lines"],
            Self::Arrow => &["cells", "lines"],
            Self::Diagonal => &["cell", "direction", "cells"],
            Self::General(General::Relation) => &["lines", "cells", "formula", "table"],
            Self::General(General::Pattern) => &["lines", "regex", "automaton"],
            Self::General(General::Sum) => &["cells", "factors", "value", "equals"],
            Self::General(General::Count) => &["cells", "digits", "different", "value", "counter"],
            Self::General(General::Any | General::All) => &["rules", "cells"],
        }
    }
}

impl Kind {
    /// For the fields that a kind leaves out.
    const PLAIN: Self = Self {
        key: "",
        shape: Shape::Switch,
        name: "",
        sentence: "",
        reason: "",
        drawing: Drawing::Known(Look::None),
        compile: |_, _, _| {},
        number: Number::None,
        summed: None,
        moved: motion::with_same_digits,
        needs: Needs::Nothing,
        varieties: &[],
    };

    pub(super) fn check_board(&self, geometry: &Geometry) -> Result<(), Error> {
        let is_one_grid = !geometry.overlaps();
        match self.needs {
            Needs::OneGrid if !is_one_grid => refuse!("this rule needs a board of one grid"),
            Needs::Square if !is_one_grid || geometry.rows() != geometry.columns() => {
                refuse!("this rule needs a square board of one grid")
            }
            _ => Ok(()),
        }
    }

    /// Its name for one clue. The first plural in a name is its noun.
    pub(super) fn singular(&self) -> String {
        let name = format!("{} ", self.name).replacen("xes ", "xs ", 1).replacen("s ", " ", 1);
        name.trim_end().to_owned()
    }

    /// The value of a clue without one, or else 0.
    fn default_on(&self, layout: &Layout) -> usize {
        if let Number::Or(default) = self.number { default(layout.numerals()) } else { 0 }
    }

    /// The kind of rule with a key of its own in f-puzzles' JSON, or with one in the list `negative`.
    pub(super) fn of(key: &str, is_negative: bool) -> Option<&'static Self> {
        KINDS
            .into_iter()
            .find(|kind| kind.key == key && (kind.shape == Shape::Negative) == is_negative)
    }
}
