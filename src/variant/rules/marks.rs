//! Marks in single cells.

use super::motion::Motion;
use super::{Draft, Drawing, Kind, Look, Making, Rule, Setting, Shape, Variety};
use crate::random::Random;
use crate::variant::cells::{Cell, CellSet};

pub(in crate::variant) static ODD: Kind = Kind {
    key: "odd",
    shape: Shape::Cell,
    name: "odd cells",
    sentence: "A grey circle holds an odd digit.",
    reason: "{first} is odd",
    drawing: Drawing::Known(Look::Disc),
    compile: |rule, _, model| model.allow(rule.cells[0], model.numerals.with(|own| own % 2 == 1)),
    varieties: &[Variety::new(
        "odd-even",
        "Odd and even",
        &["odd", "even"],
        Making::InCells(parities),
    )],
    moved: |rule, motion| moved_parity(rule, motion, &EVEN),
    ..Kind::PLAIN
};

pub(in crate::variant) static EVEN: Kind = Kind {
    key: "even",
    shape: Shape::Cell,
    name: "even cells",
    sentence: "A grey square holds an even digit.",
    reason: "{first} is even",
    drawing: Drawing::Known(Look::Square),
    compile: |rule, _, model| model.allow(rule.cells[0], model.numerals.with(|own| own % 2 == 0)),
    moved: |rule, motion| moved_parity(rule, motion, &ODD),
    ..Kind::PLAIN
};

pub(super) static MAXIMUM: Kind = Kind {
    key: "maximum",
    shape: Shape::Cell,
    name: "maximum cells",
    sentence: "A cell whose marks point outwards is greater than its side neighbours without them.",
    reason: "{first} is greater than its neighbours",
    drawing: Drawing::Known(Look::Chevrons { outwards: true }),
    compile: |rule, setting, model| model.pairs(with_unmarked(rule, setting), |a, b| a > b),
    moved: |rule, motion| motion.mirrored(rule, |rule| Some(rule.with_kind(&MINIMUM))),
    ..Kind::PLAIN
};

pub(super) static MINIMUM: Kind = Kind {
    key: "minimum",
    shape: Shape::Cell,
    name: "minimum cells",
    sentence: "A cell whose marks point inwards is less than its side neighbours without them.",
    reason: "{first} is less than its neighbours",
    drawing: Drawing::Known(Look::Chevrons { outwards: false }),
    compile: |rule, setting, model| model.pairs(with_unmarked(rule, setting), |a, b| a < b),
    moved: |rule, motion| motion.mirrored(rule, |rule| Some(rule.with_kind(&MAXIMUM))),
    ..Kind::PLAIN
};

fn moved_parity(rule: Rule, motion: &Motion<'_>, other: &'static Kind) -> Option<Rule> {
    let kind = if motion.pair_sum().is_multiple_of(2) { rule.kind } else { other };
    motion.mirrored(rule, |rule| Some(rule.with_kind(kind)))
}

/// The cell with each side neighbour that lacks the same mark.
fn with_unmarked(rule: &Rule, setting: &Setting<'_>) -> impl Iterator<Item = [Cell; 2]> {
    let marked = CellSet::from_iter(setting.rules_of(rule.kind).map(|rule| rule.cells[0]));
    let others = setting.layout.neighbours(rule.cells[0]);
    others.filter(move |&other| !marked.contains(other)).map(|other| [rule.cells[0], other])
}

fn parities(draft: &mut Draft, cells: usize, random: &mut Random) {
    let taken = draft.taken;
    // They stand alone, so fewer fill the board as well as lines do.
    for cell in draft
        .shuffled_cells(random)
        .into_iter()
        .filter(|&cell| !taken.contains(cell))
        .take(cells * 3 / 4)
    {
        draft.taken.insert(cell);
        draft.add([&EVEN, &ODD][draft.digit(cell) % 2], vec![cell], None);
    }
}
