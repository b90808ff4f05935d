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
mod marks;
mod neighbourhoods;
mod outside;
mod regions;
mod sums;
mod table;
mod variety;

pub(super) use dots::with_each_ratio;
pub(super) use draft::Draft;
pub(super) use general::{Custom, General, Statement};
pub(super) use marks::{EVEN, ODD};
pub(super) use outside::SKYSCRAPER;
pub(super) use sums::CELL_SUM;
pub use table::RuleKind;
pub use variety::Variety;
pub(super) use variety::{Choice, Making};

use std::sync::Arc;

use super::cells::{Cell, CellSet, Digits};
use super::error::refuse;
use super::geometry::Numerals;
use super::layout::Layout;
use super::model::Model;
use super::work::Work;
use super::{Error, Geometry};
use crate::budget::Undecided;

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

/// The key of the document that a rule was read from, and its index there.
pub(super) type Origin = (&'static str, usize);

/// How a rule looks, and whether SudokuPad knows its key, or needs a drawing added.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "svg"), allow(dead_code, reason = "links draw only the added ones"))]
pub(super) enum Drawing {
    Known(Look),
    Added(Look),
}

/// The texts are colours, unless they are said to be something else.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "svg"), allow(dead_code, reason = "links draw only some"))]
pub(super) enum Look {
    None,
    Diagonal {
        rises: bool,
    },
    /// With its grey in a black picture.
    Shade(&'static str, u8),
    /// Two shaded areas, with the same letter.
    Copies,
    Cage,
    /// Digits in a circle, where four cells meet.
    Corner,
    Disc,
    Square,
    Chevrons {
        outwards: bool,
    },
    Dot {
        is_black: bool,
    },
    Numeral,
    Line(&'static str, Pattern),
    /// A line from a bulb.
    Bulb(&'static str, Pattern),
    /// A line between two circles.
    Ends(&'static str, Pattern),
    Arrow,
    /// The value outside the board, perhaps in a `circle` or a `rectangle`.
    Outside(Option<&'static str>),
    /// The same, with a small arrow along its diagonal.
    Slanted,
    /// With a label, which may have `{value}` and `{first}`.
    Figure(Figure, &'static str, &'static str),
}

/// A look that is made of a setter's kinds of drawing, and so is the same in pictures and links.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Figure {
    None,
    Line,
    Bulb,
    Ends,
    Dot,
    Cage,
    Circles,
    /// The label between two cells, turned towards the second.
    Sign,
    /// The label outside the board.
    Outside,
}

impl Figure {
    /// Those that a setter may give to a general rule.
    pub(super) const NAMED: [(&str, Self); 7] = [
        ("line", Self::Line),
        ("bulb", Self::Bulb),
        ("ends", Self::Ends),
        ("dot", Self::Dot),
        ("cage", Self::Cage),
        ("circles", Self::Circles),
        ("none", Self::None),
    ];
}

/// What tells a line from others without its colour.
#[derive(Clone, Copy)]
pub(super) enum Pattern {
    Plain,
    Wide,
    Thin,
    Hollow,
    Dashed,
    Dotted,
    /// With a dark core.
    Cored,
    /// With a dashed core.
    Striped,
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

#[derive(Clone)]
pub(super) struct Rule {
    pub(super) kind: &'static Kind,
    pub(super) cells: Vec<Cell>,
    pub(super) others: Vec<Cell>,
    pub(super) value: Option<usize>,
    pub(super) custom: Option<Arc<Custom>>,
    pub(super) origin: Origin,
    /// Whether its value is yet to be chosen.
    pub(super) is_open: bool,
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

impl Rule {
    pub(super) fn new(
        kind: &'static Kind,
        cells: Vec<Cell>,
        others: Vec<Cell>,
        value: Option<usize>,
    ) -> Self {
        Self { kind, cells, others, value, custom: None, origin: (kind.key, 0), is_open: false }
    }

    /// Whether it lacks a value that it needs.
    pub(super) fn says_nothing(&self) -> bool {
        self.value.is_none() && matches!(self.kind.number, Number::Any(_))
    }

    /// Whether it could be given a value, or digits, which would say more.
    pub(super) fn lacks_value(&self) -> bool {
        match (self.kind.shape, self.kind.number) {
            (Shape::Corner, _) => self.others.is_empty(),
            (_, number) => {
                self.value.is_none() && matches!(number, Number::Any(_) | Number::Positive(_))
            }
        }
    }

    pub(super) fn with_value(self, value: Option<usize>) -> Self {
        Self { value, ..self }
    }

    /// With the value or the digits that suit a full board, if it is open, unless none do.
    pub(super) fn filled(&self, values: &[usize], layout: &Layout) -> Option<Self> {
        let mut rule = Self { is_open: false, ..self.clone() };
        if self.is_open && self.kind.shape == Shape::Corner {
            rule.others.extend(self.cells.iter().map(|&cell| values[usize::from(cell)] as Cell));
            rule.others.sort_unstable();
        } else if self.is_open {
            rule.value = Some(self.measured(values, layout)?);
        }
        Some(rule)
    }

    /// The value that suits a full board, which has a value for each cell.
    pub(super) fn measured(&self, values: &[usize], layout: &Layout) -> Option<usize> {
        let (Number::Any(measure) | Number::Positive(measure)) = self.kind.number else {
            return None;
        };
        let own = Vec::from_iter(self.cells.iter().map(|&cell| values[usize::from(cell)]));
        let least = usize::from(matches!(self.kind.number, Number::Positive(_)));
        measure(&own, layout.numerals()).filter(|&value| value >= least)
    }

    pub(super) fn figure(&self) -> Option<Figure> {
        match (&self.custom, self.kind.drawing) {
            (Some(custom), _) => Some(custom.figure),
            (None, Drawing::Added(Look::Figure(figure, ..))) => Some(figure),
            _ => None,
        }
    }

    /// The cells on which it is drawn.
    pub(super) fn shown(&self) -> &[Cell] {
        if self.custom.is_some() && !self.others.is_empty() { &self.others } else { &self.cells }
    }

    /// The cells that it names. A rule for the whole board names all.
    pub(super) fn named(&self, layout: &Layout) -> CellSet {
        let counter = self.custom.as_ref().and_then(|custom| custom.statement.counter());
        match self.kind.shape {
            Shape::Switch | Shape::Negative => layout.cells().collect(),
            Shape::Copy | Shape::Arrow => CellSet::of(&self.cells) | CellSet::of(&self.others),
            _ => self.cells.iter().copied().chain(counter).collect(),
        }
    }

    /// A bound on the moves of its automata, for the named kinds that can have very many.
    pub(super) fn most_moves(&self, layout: &Layout) -> usize {
        let (cells, value) = (self.cells.len(), self.value_on(layout));
        let states = match () {
            () if self.is(&sums::SUM_LINE) => value.pow(1 + u32::from(self.is_loop())),
            () if self.is(&counts::SAME_DIGITS) => 4 * cells,
            () => 0,
        };
        states.saturating_mul(cells * layout.size)
    }

    /// Its value, or else its kind's default, or else 0.
    pub(super) fn value_on(&self, layout: &Layout) -> usize {
        self.value.unwrap_or_else(|| self.kind.default_on(layout))
    }

    /// The sum, if it is a cage with one.
    pub(super) fn cage_sum(&self) -> Option<usize> {
        self.value.filter(|_| self.is(&cages::KILLER_CAGE))
    }

    pub(super) fn is(&self, kind: &Kind) -> bool {
        std::ptr::eq(self.kind, kind)
    }

    /// Whether it is a line that ends on its first cell.
    fn is_loop(&self) -> bool {
        self.kind.shape == Shape::Line && self.cells.first() == self.cells.last()
    }

    /// Its cells, of which a loop's first counts once.
    pub(super) fn counted(&self) -> &[Cell] {
        &self.cells[..self.cells.len() - usize::from(self.is_loop())]
    }

    /// Each cell with the next.
    fn links(&self) -> impl Iterator<Item = [Cell; 2]> {
        self.cells.array_windows().copied()
    }
}

/// What a rule may depend on, besides itself.
pub(super) struct Setting<'a> {
    pub(super) layout: &'a Layout,
    pub(super) rules: &'a [Rule],
}

impl Setting<'_> {
    /// Adds one of its rules to a model.
    pub(super) fn compile(
        &self,
        rule: &Rule,
        model: &mut Model,
        work: &Work<'_>,
    ) -> Result<(), Undecided> {
        let (cases, pairs, patterns) = (model.cases.len(), model.pairs.len(), model.patterns.len());
        match &rule.custom {
            Some(custom) => custom.statement.compile(rule, self, model, work)?,
            None => (rule.kind.compile)(rule, self, model),
        }
        let moves: usize = model.patterns[patterns..].iter().map(|own| own.1.moves()).sum();
        let rows: usize = model.cases[cases..].iter().map(|own| own.rows.len()).sum();
        // A rule may look at each of the others.
        let parts = model.pairs.len() - pairs + moves + rule.cells.len();
        work.spend(rows + 8 * parts + self.rules.len())
    }

    fn rules_of(&self, kind: &Kind) -> impl Iterator<Item = &Rule> {
        self.rules.iter().filter(move |rule| rule.is(kind))
    }
}
