//! Clues outside the board.

use super::{Draft, Drawing, Kind, Look, Making, Number, Rule, Setting, Shape, Variety};
use crate::random::Random;
use crate::variant::cells::{combinations, only};
use crate::variant::model::Model;

pub(super) static LITTLE_KILLER: Kind = Kind {
    key: "littlekillersum",
    shape: Shape::Diagonal,
    name: "little killers",
    sentence: "The digits on the diagonal that an arrow outside points to add up to its number, and may repeat.",
    reason: "{cells} add up to {value}",
    drawing: Drawing::Known(Look::Slanted),
    compile: |rule, _, model| rule.value.iter().for_each(|&total| model.sum(&rule.cells, total)),
    number: Number::Positive,
    ..Kind::PLAIN
};

pub(super) static SANDWICH: Kind = Kind {
    key: "sandwichsum",
    shape: Shape::Outside,
    name: "sandwich sums",
    sentence: "A plain number outside is the sum of the digits between the 1 and the {size} of its line.",
    reason: "the sandwich in {others} adds up to {value}",
    drawing: Drawing::Known(Look::Outside(None)),
    compile: sandwich,
    number: Number::Any,
    varieties: &[Variety::new(
        "sandwich",
        "Sandwich",
        &["sandwichsum"],
        Making::Beside(sandwiches),
    )],
};

pub(super) static X_SUM: Kind = Kind {
    key: "xsum",
    shape: Shape::Outside,
    name: "X-sums",
    sentence: "A number in a circle outside is the sum of the first X digits of its line, where X is the first.",
    reason: "the X-sum of {others} from {first} is {value}",
    drawing: Drawing::Added(Look::Outside(Some("circle"))),
    compile: x_sum,
    number: Number::Any,
    ..Kind::PLAIN
};

pub(super) static SKYSCRAPER: Kind = Kind {
    key: "skyscraper",
    shape: Shape::Outside,
    name: "skyscrapers",
    sentence: "A number in a square outside counts the digits of its line that exceed all before them.",
    reason: "{others} shows {value} skyscrapers from {first}",
    drawing: Drawing::Added(Look::Outside(Some("rectangle"))),
    compile: |rule, _, model| match rule.value {
        Some(count) if count == 0 || count > model.size => model.contradict(),
        count => model.skylines.extend(count.map(|count| (rule.cells.clone(), count))),
    },
    number: Number::Any,
    ..Kind::PLAIN
};

/// The rule's value, unless an earlier clue at the same place has one. Its cases can be thousands,
/// so they are not made twice.
fn new_value(rule: &Rule, setting: &Setting<'_>, model: &mut Model) -> Option<i32> {
    let mut rivals = setting.rules_of(rule.kind).filter(|other| other.cells == rule.cells);
    let (value, first) = (rule.value?, rivals.find(|other| other.value.is_some())?);
    if first.value != rule.value {
        model.contradict();
    }
    std::ptr::eq(first, rule).then_some(value as i32)
}

/// A case for each set of digits between the ends, at each place.
fn sandwich(rule: &Rule, setting: &Setting<'_>, model: &mut Model) {
    let Some(total) = new_value(rule, setting, model) else { return };
    let (size, all) = (model.size, model.digits());
    let ends = only(1) | only(size);
    let sets = (0..size - 1).flat_map(|count| combinations(all & !ends, count, total));
    let cases = sets.flat_map(|set| {
        let count = set.count_ones() as usize;
        (0..size - count - 1).map(move |first| {
            (all, move |index: usize| match index.checked_sub(first) {
                Some(past) if past == 0 || past == count + 1 => ends,
                Some(past) if past <= count => set,
                _ => !(ends | set),
            })
        })
    });
    model.cases(&rule.cells, cases);
}

/// A case for each first digit, with each set of those that follow.
fn x_sum(rule: &Rule, setting: &Setting<'_>, model: &mut Model) {
    let Some(total) = new_value(rule, setting, model) else { return };
    let all = model.digits();
    let cases = (1..=model.size).flat_map(|x| {
        combinations(all & !only(x), x - 1, total - x as i32).into_iter().map(move |set| {
            (all, move |index| match index {
                0 => only(x),
                _ if index < x => set,
                _ => !(only(x) | set),
            })
        })
    });
    model.cases(&rule.cells, cases);
}

fn sandwiches(draft: &mut Draft, _: &mut Random) {
    let size = draft.layout.size;
    for cells in Vec::from_iter(draft.layout.houses().take(2 * size)) {
        let digits = Vec::from_iter(cells.iter().map(|&cell| draft.digit(cell)));
        let between = digits.split(|&digit| digit == 1 || digit == size).nth(1).unwrap_or_default();
        draft.add(&SANDWICH, cells, Some(between.iter().sum()));
    }
}
