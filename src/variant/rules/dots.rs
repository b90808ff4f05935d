//! Marks between two cells, and what their absence says.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::draft::Mark;
use super::motion::{turning_round, with_mirror};
use super::{Draft, Drawing, Figure, Kind, Look, Making, Number, Rule, Setting, Shape, Variety};
use crate::random::Random;
use crate::variant::cells::Cell;
use crate::variant::layout::{Layout, SIDES};

pub(super) static DIFFERENCE: Kind = Kind {
    key: "difference",
    shape: Shape::Dot,
    name: "white dots",
    sentence: "The digits at a white dot[ with the number {value}] differ by {value}.",
    reason: "{cells} differ by {value}",
    drawing: Drawing::Known(Look::Dot { is_black: false }),
    compile: |rule, setting, model| {
        let difference = rule.value_on(setting.layout);
        model.pairs(rule.links(), |a, b| a.abs_diff(b) == difference)
    },
    number: Number::Or(|_| 1),
    varieties: &[
        Variety::new(
            "kropki",
            "Kropki",
            &["difference", "ratio"],
            Making::Beside(|draft, random| draft.add_marks(dot, random)),
        ),
        Variety {
            worth: 32,
            ..Variety::new(
                "full-kropki",
                "Full Kropki",
                &["difference", "ratio", "nonconsecutive"],
                Making::AllMarks(|draft| {
                    draft.add_all_marks(dot, &[&NONCONSECUTIVE, &NO_OTHER_RATIO])
                }),
            )
        },
    ],
    moved: with_mirror,
    ..Kind::PLAIN
};

pub(super) static RATIO: Kind = Kind {
    key: "ratio",
    shape: Shape::Dot,
    name: "black dots",
    sentence: "At a black dot[ with the number {value}], one digit is {value} times the other.",
    reason: "one of {cells} is {value} times the other",
    drawing: Drawing::Known(Look::Dot { is_black: true }),
    compile: |rule, setting, model| {
        let ratio = rule.value_on(setting.layout);
        model.pairs_by_value(rule.links(), |a, b| a.max(b) == a.min(b) * ratio)
    },
    number: Number::Or(|_| 2),
    ..Kind::PLAIN
};

pub(super) static XV: Kind = Kind {
    key: "xv",
    shape: Shape::Numeral,
    name: "XV",
    sentence: "The digits at an X add up to 10, and those at a V to 5.",
    reason: "{cells} add up to {value}",
    drawing: Drawing::Known(Look::Numeral),
    compile: |rule, _, model| match rule.value {
        Some(total) => model.sum(&rule.cells, total),
        None if rule.is_open => {
            model.pairs_by_value(rule.links(), |a, b| a + b == 5 || a + b == 10)
        }
        None => {}
    },
    number: Number::Any(|values, _| Some(values.iter().sum()).filter(|sum| [5, 10].contains(sum))),
    varieties: &[
        Variety::new(
            "xv",
            "XV",
            &["xv"],
            Making::Beside(|draft, random| draft.add_marks(numeral, random)),
        ),
        Variety {
            worth: 22,
            ..Variety::new(
                "full-xv",
                "Full XV",
                &["xv"],
                Making::AllMarks(|draft| draft.add_all_marks(numeral, &[&NO_OTHER_XV])),
            )
        },
    ],
    ..Kind::PLAIN
};

pub(super) static GREATER_THAN: Kind = Kind {
    key: "greaterthan",
    shape: Shape::Dot,
    name: "greater-than signs",
    sentence: "A sign between two cells points to the lesser digit.",
    reason: "of {cells}, the first is greater",
    drawing: Drawing::Added(Look::Figure(Figure::Sign, "#000000", ">")),
    compile: |rule, _, model| model.pairs(rule.links(), |a, b| a > b),
    varieties: &[Variety {
        worth: 26,
        ..Variety::new("greater-than", "Greater than", &["greaterthan"], Making::Everywhere(signs))
    }],
    moved: turning_round,
    ..Kind::PLAIN
};

pub(super) static NONCONSECUTIVE: Kind = Kind {
    key: "nonconsecutive",
    shape: Shape::Switch,
    name: "non-consecutive",
    sentence: "Side neighbours without a dot do not differ by 1.",
    reason: "{cells} do not differ by 1",
    compile: |_, setting, model| model.pairs(unmarked(setting, is_dot), |a, b| a.abs_diff(b) != 1),
    varieties: &[Variety {
        sizes: &[6, 8, 9, 12, 16],
        sketch: Some(".......x...x4x...x......."),
        ..Variety::switch("non-consecutive", "Non-consecutive", &["nonconsecutive"])
    }],
    moved: with_mirror,
    ..Kind::PLAIN
};

pub(super) static NO_OTHER_RATIO: Kind = Kind {
    key: "ratio",
    shape: Shape::Negative,
    name: "all black dots given",
    sentence: "Of side neighbours without a dot, neither is {value} times the other.",
    reason: "neither of {cells} is {value} times the other",
    compile: |rule, setting, model| {
        let ratio = rule.value_on(setting.layout);
        model.pairs_by_value(unmarked(setting, is_dot), |a, b| a.max(b) != a.min(b) * ratio)
    },
    number: RATIO.number,
    ..Kind::PLAIN
};

pub(super) static NO_OTHER_XV: Kind = Kind {
    key: "xv",
    shape: Shape::Negative,
    name: "all X and V given",
    sentence: "Side neighbours without an X or a V add up to neither 5 nor 10.",
    reason: "{cells} add up to neither 5 nor 10",
    compile: |_, setting, model| {
        let pairs =
            unmarked(setting, |rule| rule.is(&XV) && (rule.value.is_some() || rule.is_open));
        model.pairs_by_value(pairs, |a, b| a + b != 5 && a + b != 10);
    },
    ..Kind::PLAIN
};

/// Makes of a negative `ratio` a rule for each value that the black dots have, if there are any.
pub(in crate::variant) fn with_each_ratio(rules: Vec<Rule>, layout: &Layout) -> Vec<Rule> {
    let dots = rules.iter().filter(|rule| rule.is(&RATIO));
    let ratios = BTreeSet::from_iter(dots.map(|dot| dot.value_on(layout)));
    let mut all = Vec::with_capacity(rules.len());
    for rule in rules {
        if rule.is(&NO_OTHER_RATIO) && !ratios.is_empty() {
            // No two digits have another.
            let possible = ratios.range(2..=layout.size);
            all.extend(possible.map(|&ratio| Rule { value: Some(ratio), ..rule.clone() }));
        } else {
            all.push(rule);
        }
    }
    all
}

fn is_dot(rule: &Rule) -> bool {
    rule.is(&DIFFERENCE) || rule.is(&RATIO)
}

/// The side neighbours without such a mark between them.
fn unmarked(setting: &Setting<'_>, is_mark: fn(&Rule) -> bool) -> impl Iterator<Item = [Cell; 2]> {
    let marks = setting.rules.iter().filter(|rule| is_mark(rule)).flat_map(Rule::links);
    let marked = Vec::from_iter(marks.map(|[a, b]| [a.min(b), a.max(b)]));
    setting.layout.pairs(&SIDES).filter(move |pair| !marked.contains(pair))
}

fn numeral(low: usize, high: usize) -> Mark {
    [5, 10].contains(&(low + high)).then_some((&XV, Some(low + high)))
}

fn dot(low: usize, high: usize) -> Mark {
    let kind = if high == 2 * low { &RATIO } else { &DIFFERENCE };
    (high == 2 * low || high == low + 1).then_some((kind, None))
}

/// Between all neighbours within a region, as is usual.
fn signs(draft: &mut Draft, _: &mut Random) {
    for mut pair in Vec::from_iter(draft.layout.pairs(&SIDES)) {
        pair.sort_by_key(|&cell| Reverse(draft.digit(cell)));
        let [one, other] = pair.map(|cell| draft.layout.regions[usize::from(cell)]);
        if one == other {
            draft.add(&GREATER_THAN, pair.into(), None);
        }
    }
}
