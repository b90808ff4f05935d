//! Cells whose digit tells where another digit stands.

use super::motion::{Motion, Renaming, with_same_digits};
use super::{Drawing, Kind, Look, Needs, Rule, Shape};
use crate::variant::cells::Cell;
use crate::variant::model::Model;

pub(super) static COLUMN: Kind = Kind {
    key: "columnindexer",
    shape: Shape::Area,
    name: "indexers",
    sentence: "If {a red|a dark grey} cell in column P holds D, then column D of its row holds P.",
    reason: "{first} tells where the number of its column stands in its row",
    drawing: Drawing::Added(Look::Shade("#FFA0A0", 170)),
    compile: |rule, setting, model| {
        index(rule, model, |cell| setting.layout.row(setting.layout.place(cell)[0]));
    },
    needs: Needs::OneGrid,
    moved: |rule, motion| moved(rule, motion, 1, &ROW),
    ..Kind::PLAIN
};

pub(super) static ROW: Kind = Kind {
    key: "rowindexer",
    shape: Shape::Area,
    name: "indexers",
    sentence: "If {a blue|a middle grey} cell in row P holds D, then row D of its column holds P.",
    reason: "{first} tells where the number of its row stands in its column",
    drawing: Drawing::Added(Look::Shade("#A0C8FF", 202)),
    compile: |rule, setting, model| {
        index(rule, model, |cell| setting.layout.column(setting.layout.place(cell)[1]));
    },
    needs: Needs::OneGrid,
    moved: |rule, motion| moved(rule, motion, 0, &COLUMN),
    ..Kind::PLAIN
};

pub(super) static REGION: Kind = Kind {
    key: "boxindexer",
    shape: Shape::Area,
    name: "indexers",
    sentence: "If {a green|a light grey} cell at place P of its region holds D, then place D of that region holds P.",
    reason: "{first} tells where the number of its place stands in its region",
    drawing: Drawing::Added(Look::Shade("#B0FFB0", 234)),
    compile: |rule, setting, model| {
        let areas = setting.layout.areas();
        index(rule, model, |cell| {
            areas.iter().find(|area| area.contains(cell)).map_or(Vec::new(), |area| area.to_vec())
        });
    },
    moved: |rule, motion| with_same_digits(rule, motion).filter(|_| !motion.moves_cells()),
    ..Kind::PLAIN
};

/// Its digits are numbers of lines along this axis, so both are reversed, or neither is.
fn moved(rule: Rule, motion: &Motion<'_>, axis: usize, other: &'static Kind) -> Option<Rule> {
    let are_reversed = motion.flips[axis];
    let fits = motion.layout.geometry.grid_sides()[axis] + 1 == motion.pair_sum();
    let rule = if motion.transposes { rule.with_kind(other) } else { rule };
    (are_reversed == (motion.renaming == Renaming::Mirror)).then_some(())?;
    motion.mirrored(rule, |rule| fits.then_some(rule))
}

fn index(rule: &Rule, model: &mut Model, house_of: impl Fn(Cell) -> Vec<Cell>) {
    for &cell in &rule.cells {
        let house = house_of(cell);
        let Some(own) = house.iter().position(|&other| other == cell) else { continue };
        model.allow(cell, model.numerals.with(|place| (1..=house.len()).contains(&place)));
        // No digit repeats in the house, so it holds the other way too.
        for (place, &other) in (1..).zip(&house).filter(|&(_, &other)| other != cell) {
            model.pairs_by_value([[cell, other]], |a, b| (a == place) == (b == own + 1));
        }
    }
}
