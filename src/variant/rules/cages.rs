//! Rules on the digits of a few cells together.

use super::{Draft, Drawing, Kind, Look, Making, Number, Rule, Setting, Shape, Variety};
use crate::random::Random;
use crate::variant::cells::{Digits, only};
use crate::variant::model::Model;

pub(super) static KILLER_CAGE: Kind = Kind {
    key: "killercage",
    shape: Shape::Area,
    name: "killer cages",
    sentence: "Digits do not repeat in a cage[, and add up to its number].",
    reason: "the cage of {value} in {count} at {first}",
    drawing: Drawing::Known(Look::Cage),
    compile: |rule, _, model| {
        model.distinct(rule.cells.clone());
        rule.value.iter().for_each(|&total| model.sum(&rule.cells, total));
    },
    number: Number::Positive,
    varieties: &[Variety::new("killer", "Killer", &["killercage"], Making::Beside(cages))],
};

pub(super) static CLONE: Kind = Kind {
    key: "clone",
    shape: Shape::Copy,
    name: "clones",
    sentence: "Shaded areas of the same shape hold the same digits at the same places.",
    reason: "{cells} hold the same digit",
    drawing: Drawing::Known(Look::Copies),
    compile: |rule, _, model| {
        model.pairs(rule.cells.iter().zip(&rule.others).map(|(&a, &b)| [a, b]), |a, b| a == b);
    },
    ..Kind::PLAIN
};

pub(super) static QUADRUPLE: Kind = Kind {
    key: "quadruple",
    shape: Shape::Corner,
    name: "quadruples",
    sentence: "The digits in a circle all stand in the cells around it.",
    reason: "{cells} hold {others}",
    drawing: Drawing::Known(Look::Corner),
    compile: quadruple,
    ..Kind::PLAIN
};

/// A case for each way to give the digits a cell each.
fn quadruple(rule: &Rule, _: &Setting<'_>, model: &mut Model) {
    let (all, count) = (model.digits(), rule.cells.len());
    let mut ways = vec![[all; 4]];
    for &digit in &rule.others {
        let placed = |way: [Digits; 4], index: usize| {
            let mut next = way;
            next[index] = only(digit.into());
            (way[index] == all).then_some(next)
        };
        ways =
            ways.iter().flat_map(|&way| (0..count).filter_map(move |at| placed(way, at))).collect();
        ways.sort_unstable();
        ways.dedup();
    }
    let needed = rule.others.iter().fold(0, |needed, &digit| needed | only(digit.into()));
    model.cases(&rule.cells, ways.iter().map(|way| (needed, |index| way[index])));
}

fn cages(draft: &mut Draft, random: &mut Random) {
    draft.cut(draft.layout.cells().collect(), random);
}
