//! Clues outside the board.

use super::cages::{between, sandwiched};
use super::motion::with_total;
use super::{
    Draft, Drawing, Figure, Kind, Look, Making, Needs, Number, Rule, Setting, Shape, Variety,
};
use crate::random::Random;
use crate::variant::automaton::Automaton;
use crate::variant::cells::{Digits, only, up_to};
use crate::variant::geometry::Numerals;
use crate::variant::model::Model;

pub(super) static LITTLE_KILLER: Kind = Kind {
    key: "littlekillersum",
    shape: Shape::Diagonal,
    name: "little killers",
    sentence: "The digits on the diagonal that an arrow outside points to add up to its number, and may repeat.",
    reason: "{cells} add up to {value}",
    drawing: Drawing::Known(Look::Slanted),
    compile: |rule, _, model| rule.value.iter().for_each(|&total| model.sum(&rule.cells, total)),
    number: Number::Positive(super::total),
    moved: with_total,
    ..Kind::PLAIN
};

pub(super) static SANDWICH: Kind = Kind {
    key: "sandwichsum",
    shape: Shape::Outside,
    name: "sandwich sums",
    sentence: "A plain number outside is the sum of the digits between the {least} and the {size} of its line.",
    reason: "the sandwich in {others} adds up to {value}",
    drawing: Drawing::Known(Look::Outside(None)),
    compile: sandwich,
    summed: Some(|marks, own| {
        let is_end = |digits: &Digits| digits & !(only(1) | only(own.size)) == 0;
        marks.split(is_end).nth(1).unwrap_or_default()
    }),
    number: Number::Any(|values, own| between(values, [own.least, own.value(own.size)])),
    varieties: &[Variety {
        worth: 20,
        ..Variety::new("sandwich", "Sandwich", &["sandwichsum"], Making::Beside(sandwiches))
    }],
    needs: Needs::OneGrid,
    ..Kind::PLAIN
};

pub(super) static X_SUM: Kind = Kind {
    key: "xsum",
    shape: Shape::Outside,
    name: "X-sums",
    sentence: "A number in a circle outside is the sum of the first X digits of its line, where X is the first.",
    reason: "the X-sum of {others} from {first} is {value}",
    drawing: Drawing::Added(Look::Outside(Some("circle"))),
    compile: x_sum,
    summed: Some(|marks, own| &marks[..own.value(marks[0].ilog2() as usize + 1)]),
    number: Number::Any(|values, _| Some(first_few(values)?.iter().sum())),
    needs: Needs::OneGrid,
    ..Kind::PLAIN
};

pub(in crate::variant) static SKYSCRAPER: Kind = Kind {
    key: "skyscraper",
    shape: Shape::Outside,
    name: "skyscrapers",
    sentence: "A number in a square outside counts the digits of its line that exceed all before them.",
    reason: "{others} shows {value} skyscrapers from {first}",
    drawing: Drawing::Added(Look::Outside(Some("rectangle"))),
    compile: skyscraper,
    number: Number::Any(|values, _| {
        let is_seen = |&at: &usize| values[..at].iter().chain(&[0]).all(|&own| own < values[at]);
        Some((0..values.len()).filter(is_seen).count())
    }),
    needs: Needs::OneGrid,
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
        let (Some(value), numerals) = (rule.value, model.numerals) else { return };
        let digit = numerals.only(value);
        let case = |x: usize| {
            (0, move |index| {
                (if index == 0 { numerals.only(x) } else { numerals.all() })
                    & if index + 1 == x { digit } else { !digit }
            })
        };
        model.cases(&rule.cells, (1..=rule.cells.len()).map(case));
    },
    number: Number::Any(|values, _| first_few(values)?.last().copied()),
    needs: Needs::OneGrid,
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
        let (value, length) = (model.numerals.digit(value), rule.cells.len());
        // A state is the highest digit so far, until one is hidden.
        let next = move |highest: Option<usize>, digit| match highest {
            None => (digit != value).then_some(None),
            Some(highest) if digit == value => (digit < highest).then_some(None),
            Some(highest) => (digit > highest).then_some(Some(digit)),
        };
        let moves =
            |_, state| (1..=size).filter_map(move |digit| Some((only(digit), next(state, digit)?)));
        model
            .pattern(&rule.cells, Automaton::unroll(length, [Some(0)], moves, |end| end.is_none()));
    },
    number: Number::Any(|values, _| Some(values.array_windows().find(|[a, b]| b < a)?[1])),
    needs: Needs::OneGrid,
    ..Kind::PLAIN
};

/// As many as the first says.
fn first_few(values: &[usize]) -> Option<&[usize]> {
    values.get(..values[0]).filter(|few| !few.is_empty())
}

/// The rule's value, unless an earlier clue at the same place has one. Its cases can be thousands,
/// so they are not made twice.
fn new_value(rule: &Rule, setting: &Setting<'_>, model: &mut Model) -> Option<usize> {
    let mut rivals = setting.rules_of(rule.kind).filter(|other| other.cells == rule.cells);
    let (value, first) = (rule.value?, rivals.find(|other| other.value.is_some())?);
    if first.value != rule.value {
        model.contradict();
    }
    (first.origin == rule.origin).then_some(value)
}

/// A 0 is an empty plot, which is never seen.
fn skyscraper(rule: &Rule, _: &Setting<'_>, model: &mut Model) {
    let (Some(count), size, length) = (rule.value, model.size, rule.cells.len()) else { return };
    if count == 0 || count > length {
        return model.contradict();
    } else if length == size && model.numerals.least == 1 {
        return model.skylines.push((rule.cells.clone(), count));
    }
    // A state has the highest digit so far, and how many were seen. The first few cells differ, so
    // their highest is no less than their number.
    let moves = |index: usize, (highest, seen): (usize, usize)| {
        let higher = (highest + 1..=size).map(move |digit| (only(digit), (digit, seen + 1)));
        let all = higher.filter(move |_| seen < count).chain([(up_to(highest), (highest, seen))]);
        all.filter(move |own| own.1.0 > index)
    };
    let start = (model.numerals.digit(0), 0);
    model.pattern(&rule.cells, Automaton::unroll(length, [start], moves, |end| end.1 == count));
}

/// The digits that a line must have: all, unless it is too short, and else just `some`.
fn needed(rule: &Rule, numerals: Numerals, some: Digits) -> Digits {
    if rule.cells.len() == numerals.size { numerals.all() } else { some }
}

/// A case for each set of digits between the ends, at each place.
fn sandwich(rule: &Rule, setting: &Setting<'_>, model: &mut Model) {
    let Some(total) = new_value(rule, setting, model) else { return };
    let (numerals, length, ends) = (model.numerals, rule.cells.len(), only(1) | only(model.size));
    let sets =
        (0..length - 1).flat_map(|count| numerals.sets(numerals.all() & !ends, count, total));
    let cases = sets.flat_map(|set| {
        sandwiched(length, [ends, set, !(ends | set)], needed(rule, numerals, ends | set))
    });
    model.cases(&rule.cells, cases);
}

/// A case for each first digit, with each set of those that follow.
fn x_sum(rule: &Rule, setting: &Setting<'_>, model: &mut Model) {
    let Some(total) = new_value(rule, setting, model) else { return };
    let numerals = model.numerals;
    let cases = (1..=rule.cells.len().min(total)).flat_map(|x| {
        let first = numerals.only(x);
        numerals.sets(numerals.all() & !first, x - 1, total - x).into_iter().map(move |set| {
            (needed(rule, numerals, first | set), move |index| match index {
                0 => first,
                _ if index < x => set,
                _ => !(first | set),
            })
        })
    });
    model.cases(&rule.cells, cases);
}

fn sandwiches(draft: &mut Draft, _: &mut Random) {
    for cells in Vec::from_iter(draft.layout.line_families().flatten()) {
        let digits = Vec::from_iter(cells.iter().map(|&cell| draft.digit(cell)));
        draft.add(&SANDWICH, cells, between(&digits, [1, draft.layout.size]));
    }
}
