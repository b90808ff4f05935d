//! Rules on the digits of a few cells together.

use super::motion::{with_any_digits, with_mirror, with_total};
use super::{Draft, Drawing, Figure, Kind, Look, Making, Number, Rule, Setting, Shape, Variety};
use crate::random::Random;
use crate::variant::cells::{Cell, Digits, each_digit, only, up_to};
use crate::variant::model::{Group, Model};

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
    number: Number::Positive(super::total),
    varieties: &[Variety {
        worth: 100,
        ..Variety::new("killer", "Killer", &["killercage"], Making::Everywhere(cages))
    }],
    moved: with_total,
    ..Kind::PLAIN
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
    moved: with_any_digits,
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
    moved: |rule, motion| {
        motion.mirrored(rule, |mut rule| {
            rule.others.iter_mut().for_each(|own| *own = motion.pair_sum() as Cell - *own);
            Some(rule)
        })
    },
    ..Kind::PLAIN
};

pub(super) static LUNCHBOX: Kind = Kind {
    key: "lunchbox",
    shape: Shape::Area,
    name: "lunchboxes",
    sentence: "Digits do not repeat in a cage with an L, and those that lie between its least and its greatest add up to its number.",
    reason: "the lunchbox from {first} has {value} between its least and its greatest digit",
    drawing: Drawing::Added(Look::Figure(Figure::Cage, "#B06000", "L{value}")),
    compile: lunchbox,
    number: Number::Any(|values, _| {
        between(values, [*values.iter().min()?, *values.iter().max()?])
    }),
    ..Kind::PLAIN
};

pub(super) static RELLIK: Kind = Kind {
    key: "rellikcage",
    shape: Shape::Sum,
    name: "rellik cages",
    sentence: "Digits do not repeat in a cage with an R, and no choice of them adds up to its number.",
    reason: "no digits in the rellik cage at {first} add up to {value}",
    drawing: Drawing::Added(Look::Figure(Figure::Cage, "#C02020", "R{value}")),
    compile: |rule, setting, model| {
        let (total, numerals) = (rule.value_on(setting.layout), model.numerals);
        // A choice adds up to the total if the rest adds up to what remains, so the lesser serves.
        with_sets(rule, model, |set| {
            let values = || each_digit(set).map(|digit| numerals.value(digit));
            let sums = values().fold(1_u128, |sums, value| sums | sums << value);
            let rest = values().sum::<usize>().checked_sub(total);
            rest.is_none_or(|rest| sums >> rest.min(total) & 1 == 0)
        });
    },
    number: Number::Needed,
    ..Kind::PLAIN
};

pub(super) static EQUALITY: Kind = Kind {
    key: "equalitycage",
    shape: Shape::Area,
    name: "equality cages",
    sentence: "A cage with a plain = has no repeats, as many odd digits as even ones, and half from each end of the digits.",
    reason: "the cage at {first} is half odd and half even, half low and half high",
    drawing: Drawing::Added(Look::Figure(Figure::Cage, "#2040C0", "=")),
    compile: |rule, _, model| {
        let halves = [0x5555, up_to(model.size / 2), !up_to(model.size.div_ceil(2))];
        with_sets(rule, model, |set| {
            halves.iter().all(|half| 2 * (set & half).count_ones() == set.count_ones())
        });
    },
    moved: with_mirror,
    ..Kind::PLAIN
};

/// The cells hold one of the sets of digits that pass the test.
fn with_sets(rule: &Rule, model: &mut Model, test: impl Fn(Digits) -> bool) {
    let sets = (1..=model.digits())
        .filter(|&set| set.count_ones() as usize == rule.cells.len() && test(set));
    model.group(Group { cells: rule.cells.clone(), sets: Some(sets.collect()) });
}

/// A case for each two digits at the ends, with each set between them, at each place.
fn lunchbox(rule: &Rule, _: &Setting<'_>, model: &mut Model) {
    let (size, numerals, length) = (model.size, model.numerals, rule.cells.len());
    let Some(total) = rule.value.filter(|&total| length > 1 || total > 0) else { return };
    model.distinct(rule.cells.clone());
    let ends = (1..=size).flat_map(|low| (low + length - 1..=size).map(move |high| (low, high)));
    let cases = ends.flat_map(|(low, high)| {
        let (ends, inner) = (only(low) | only(high), up_to(high - 1) & !up_to(low));
        let sets = (0..length - 1).flat_map(move |count| numerals.sets(inner, count, total));
        sets.flat_map(move |set| sandwiched(length, [ends, set, inner & !set], ends | set))
    });
    model.cases(&rule.cells, cases);
}

/// The sum of the values between two ends, if both are there.
pub(super) fn between(values: &[usize], ends: [usize; 2]) -> Option<usize> {
    let inner = values.split(|own| ends.contains(own)).nth(1)?;
    ends.iter().all(|end| values.contains(end)).then(|| inner.iter().sum())
}

/// A case for each place of a `set` between the two `ends`, in a line that has the `rest` elsewhere.
pub(super) fn sandwiched(
    length: usize,
    [ends, set, rest]: [Digits; 3],
    needed: Digits,
) -> impl Iterator<Item = (Digits, impl Fn(usize) -> Digits)> {
    let count = set.count_ones() as usize;
    (0..length - count - 1).map(move |first| {
        (needed, move |index: usize| match index.checked_sub(first) {
            Some(past) if past == 0 || past == count + 1 => ends,
            Some(past) if past <= count => set,
            _ => rest,
        })
    })
}

/// A case for each way to give the digits a cell each.
fn quadruple(rule: &Rule, _: &Setting<'_>, model: &mut Model) {
    let (all, count) = (model.digits(), rule.cells.len());
    let mut ways = vec![[all; 4]];
    let digits = Vec::from_iter(rule.others.iter().map(|&own| model.numerals.only(own.into())));
    for &digit in &digits {
        let placed = |way: [Digits; 4], index: usize| {
            let mut next = way;
            next[index] = digit;
            (way[index] == all).then_some(next)
        };
        ways =
            ways.iter().flat_map(|&way| (0..count).filter_map(move |at| placed(way, at))).collect();
        ways.sort_unstable();
        ways.dedup();
    }
    let needed = digits.iter().fold(0, |needed, digit| needed | digit);
    model.cases(&rule.cells, ways.iter().map(|way| (needed, |index| way[index])));
}

fn cages(draft: &mut Draft, random: &mut Random) {
    draft.cut(draft.layout.cells().collect(), random);
}
