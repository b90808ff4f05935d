//! Clues outside the board.

use super::cages::sandwiched;
use super::{Draft, Drawing, Figure, Kind, Look, Making, Number, Rule, Setting, Shape, Variety};
use crate::random::Random;
use crate::variant::automaton::Automaton;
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

pub(super) static NUMBERED_ROOM: Kind = Kind {
    key: "numberedroom",
    shape: Shape::Outside,
    name: "numbered rooms",
    sentence: "A digit outside with a # stands in place X of its line, where X is the first digit.",
    reason: "{first} tells the place of {value} in {others}",
    drawing: Drawing::Added(Look::Figure(Figure::Outside, "#000000", "#{value}")),
    compile: |rule, _, model| {
        let (Some(value), all) = (rule.value, model.digits()) else { return };
        let digit = if (1..=model.size).contains(&value) { only(value) } else { 0 };
        let case = |x: usize| {
            (0, move |index| {
                (if index == 0 { only(x) } else { all })
                    & if index + 1 == x { digit } else { !digit }
            })
        };
        model.cases(&rule.cells, (1..=model.size).map(case));
    },
    number: Number::Any,
    ..Kind::PLAIN
};

pub(super) static HIDDEN_SKYSCRAPER: Kind = Kind {
    key: "hiddenskyscraper",
    shape: Shape::Outside,
    name: "hidden skyscrapers",
    sentence: "A digit outside with an H is the first in its line that is less than one before it.",
    reason: "{value} is the first hidden skyscraper in {others} from {first}",
    drawing: Drawing::Added(Look::Figure(Figure::Outside, "#000000", "H{value}")),
    compile: |rule, _, model| {
        let (Some(value), size) = (rule.value, model.size) else { return };
        // A state is the highest digit so far, until one is hidden.
        let next = move |highest: Option<usize>, digit| match highest {
            None => (digit != value).then_some(None),
            Some(highest) if digit == value => (digit < highest).then_some(None),
            Some(highest) => (digit > highest).then_some(Some(digit)),
        };
        let moves =
            |_, state| (1..=size).filter_map(move |digit| Some((only(digit), next(state, digit)?)));
        model.pattern(&rule.cells, Automaton::unroll(size, [Some(0)], moves, |end| end.is_none()));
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
    let cases = sets.flat_map(|set| sandwiched(size, [ends, set, !(ends | set)], all));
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
