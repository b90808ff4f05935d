//! Rules on how often digits occur.

use super::motion::with_any_digits;
use super::{Drawing, Figure, Kind, Look, Shape};
use crate::variant::cells::{CellSet, each_digit, only};
use crate::variant::model::{Count, times};

pub(super) static COUNTING_CIRCLES: Kind = Kind {
    key: "countingcircles",
    shape: Shape::Area,
    name: "counting circles",
    sentence: "A digit in one of the circles at {cells} stands in just as many of them.",
    reason: "a digit in the circles from {first} stands in as many of them",
    drawing: Drawing::Added(Look::Figure(Figure::Circles, "#606060", "")),
    compile: |rule, _, model| {
        let (cells, numerals) = (&rule.cells, model.numerals);
        // The digits that occur add up to the number of circles.
        let positive = numerals.with(|value| value > 0);
        let sets = (1..=model.size).flat_map(|count| numerals.sets(positive, count, cells.len()));
        let sets = Vec::from_iter(sets);
        model.cases(cells, sets.iter().map(|&set| (set, move |_| set)));
        for digit in each_digit(positive) {
            let is_optional = sets.iter().any(|set| set & only(digit) == 0);
            let counts = is_optional.then_some(0).into_iter().chain([numerals.value(digit)]);
            let counts = Count::Among(counts.collect());
            model.count(times(1, cells), only(digit), &counts);
        }
    },
    ..Kind::PLAIN
};

pub(super) static SAME_DIGITS: Kind = Kind {
    key: "samedigits",
    shape: Shape::Copy,
    name: "areas with the same digits",
    sentence: "Two cages with the same label after = hold the same digits, in any order.",
    reason: "the cage of {others} has the same digits as its twin",
    drawing: Drawing::Added(Look::Figure(Figure::Cage, "#208060", "={first}")),
    compile: |rule, _, model| {
        let [own, other] = [&rule.cells, &rule.others].map(|cells| CellSet::of(cells));
        let [own, other] = [own - other, other - own].map(CellSet::to_vec);
        match (&own[..], &other[..]) {
            ([], _) => {}
            (&[a], &[b]) => model.pairs([[a, b]], |a, b| a == b),
            _ => (1..=model.size).for_each(|digit| {
                let terms = times(1, &own).chain(times(-1, &other));
                model.count(terms, only(digit), &Count::Among(vec![0]));
            }),
        }
    },
    moved: with_any_digits,
    ..Kind::PLAIN
};
