//! Lines whose digits are compared.

use super::motion::{turning_round, with_any_digits, with_mirror};
use super::{Drawing, Figure, Kind, Look, Making, Number, Pattern, Rule, Setting, Shape, Variety};
use crate::variant::cells::{CellSet, Digits, only, up_to};
use crate::variant::model::{Group, Model};

pub(super) static THERMOMETER: Kind = Kind {
    key: "thermometer",
    shape: Shape::Line,
    name: "thermometers",
    sentence: "Along a thermometer, digits rise from the bulb.",
    reason: "digits rise along the thermometer from {first}",
    drawing: Drawing::Known(Look::Bulb("#A0A0A0", Pattern::Plain)),
    compile: |rule, _, model| {
        model.pairs(rule.counted().array_windows().copied(), |a, b| a < b);
        model.distinct(rule.counted().to_vec());
    },
    varieties: &[Variety::new(
        "thermo",
        "Thermo",
        &["thermometer"],
        Making::Lines(|size| size / 2 + 2),
    )],
    moved: turning_round,
    ..Kind::PLAIN
};

pub(super) static SLOW_THERMOMETER: Kind = Kind {
    key: "slowthermometer",
    shape: Shape::Line,
    name: "slow thermometers",
    sentence: "Along {a blue|a hollow} thermometer, digits rise from the bulb or stay the same.",
    reason: "digits do not fall along the thermometer from {first}",
    drawing: Drawing::Added(Look::Bulb("#6495ED", Pattern::Hollow)),
    compile: |rule, _, model| model.pairs(rule.counted().array_windows().copied(), |a, b| a <= b),
    moved: turning_round,
    ..Kind::PLAIN
};

pub(super) static PALINDROME: Kind = Kind {
    key: "palindrome",
    shape: Shape::Line,
    name: "palindromes",
    sentence: "{A grey|A plain grey} line reads the same both ways.",
    reason: "the line from {first} reads the same both ways",
    drawing: Drawing::Known(Look::Line("#A0A0A0", Pattern::Plain)),
    compile: |rule, _, model| {
        let ends = rule.cells.iter().zip(rule.cells.iter().rev()).take(rule.cells.len() / 2);
        model.pairs(ends.map(|(&a, &b)| [a, b]), |a, b| a == b);
    },
    moved: with_any_digits,
    ..Kind::PLAIN
};

pub(super) static WHISPERS: Kind = Kind {
    key: "whispers",
    shape: Shape::Line,
    name: "whispers",
    sentence: "Neighbours on {a green line|a line with a dark core} differ by at least {value}.",
    reason: "neighbours on the whisper from {first} differ by at least {value}",
    drawing: Drawing::Added(Look::Line("#67F067", Pattern::Cored)),
    compile: |rule, setting, model| {
        let least = rule.value_on(setting.layout);
        model.pairs(rule.links(), |a, b| a.abs_diff(b) >= least);
    },
    number: Number::Or(|own| own.size.div_ceil(2)),
    varieties: &[Variety::new(
        "whispers",
        "Whispers",
        &["whispers"],
        Making::Lines(|size| (size - 1).min(8)),
    )],
    moved: with_mirror,
    ..Kind::PLAIN
};

pub(super) static RENBAN: Kind = Kind {
    key: "renban",
    shape: Shape::Line,
    name: "renban lines",
    sentence: "{A purple|A wide} line holds consecutive digits, in any order and without repeats.",
    reason: "the {count} of the renban from {first} hold consecutive digits",
    drawing: Drawing::Added(Look::Line("#F067F0", Pattern::Wide)),
    compile: |rule, _, model| {
        // It may pass through a cell again, to draw a branch.
        let cells = CellSet::of(&rule.cells).to_vec();
        let runs = (cells.len()..=model.size).map(|last| up_to(last) & !up_to(last - cells.len()));
        model.group(Group { sets: Some(runs.collect()), cells });
    },
    varieties: &[Variety::new(
        "renban",
        "Renban",
        &["renban"],
        Making::Lines(|size| (size - 1).min(5)),
    )],
    moved: with_mirror,
    ..Kind::PLAIN
};

pub(super) static NABNER: Kind = Kind {
    key: "nabner",
    shape: Shape::Line,
    name: "nabner lines",
    sentence: "No two digits on {a yellow|a hollow} line are equal or consecutive.",
    reason: "no two digits on the nabner from {first} are consecutive",
    drawing: Drawing::Added(Look::Line("#F0D030", Pattern::Hollow)),
    compile: |rule, _, model| {
        let cells = CellSet::of(&rule.cells).to_vec();
        let some = &cells[..cells.len().min(model.size)];
        let pairs = (1..some.len()).flat_map(|b| (0..b).map(move |a| [some[a], some[b]]));
        model.pairs(pairs, |a, b| a.abs_diff(b) > 1);
        model.distinct(cells);
    },
    moved: with_mirror,
    ..Kind::PLAIN
};

pub(super) static BETWEEN: Kind = Kind {
    key: "betweenline",
    shape: Shape::Line,
    name: "between lines",
    sentence: "The digits on {a grey|a solid} line between two circles lie strictly between those in the circles.",
    reason: "the inner digits of the line from {first} lie between its ends",
    drawing: Drawing::Known(Look::Ends("#A0A0A0", Pattern::Thin)),
    compile: between,
    moved: with_mirror,
    ..Kind::PLAIN
};

pub(super) static ENTROPIC: Kind = Kind {
    key: "entropicline",
    shape: Shape::Line,
    name: "entropic lines",
    sentence: "Any three cells in a row on {an orange|a dashed} line hold a low, a middle and a high digit.",
    reason: "low, middle and high digits take turns on the line from {first}",
    drawing: Drawing::Added(Look::Line("#FFB080", Pattern::Dashed)),
    compile: |rule, _, model| cycle(rule, model, thirds(model.size)),
    moved: with_mirror,
    ..Kind::PLAIN
};

pub(super) static MODULAR: Kind = Kind {
    key: "modularline",
    shape: Shape::Line,
    name: "modular lines",
    sentence: "Any three cells in a row on {a teal|a dotted} line hold digits with different remainders by 3.",
    reason: "the remainders by 3 take turns on the line from {first}",
    drawing: Drawing::Added(Look::Line("#33BBAA", Pattern::Dotted)),
    compile: |rule, _, model| cycle(rule, model, REMAINDERS),
    moved: with_mirror,
    ..Kind::PLAIN
};

pub(super) static LOCKOUT: Kind = Kind {
    key: "lockout",
    shape: Shape::Line,
    name: "lockout lines",
    sentence: "The circles of {a blue|a dotted} line differ by at least {value}, and the digits on it are less or greater than both.",
    reason: "the ends of the lockout line from {first} differ by at least {value}, and lock out the digits between them",
    drawing: Drawing::Added(Look::Ends("#4060E0", Pattern::Dotted)),
    compile: |rule, setting, model| {
        let least = rule.value_on(setting.layout);
        by_ends(rule, model, least, |low, high| up_to(low - 1) | !up_to(high));
    },
    number: Number::Or(|own| own.size / 2),
    moved: with_mirror,
    ..Kind::PLAIN
};

pub(super) static SEQUENCE: Kind = Kind {
    key: "sequenceline",
    shape: Shape::Line,
    name: "sequence lines",
    sentence: "Along a line that is marked “seq”, digits change by the same amount at each step.",
    reason: "digits change evenly along the line from {first}",
    drawing: Drawing::Added(Look::Figure(Figure::Line, "#B0C070", "seq")),
    compile: |rule, _, model| {
        let (cells, size) = (rule.counted(), model.size as i32);
        let runs = (1..=size).flat_map(|first| (1..=size).map(move |next| (first, next - first)));
        let runs = runs.filter(|(first, step)| {
            (1..=size).contains(&(first + step * (cells.len() as i32 - 1)))
        });
        let case = |(first, step)| (0, move |index| only((first + step * index as i32) as usize));
        model.cases(cells, runs.map(case));
    },
    moved: with_mirror,
    ..Kind::PLAIN
};

pub(super) static SLINGSHOT: Kind = Kind {
    key: "slingshot",
    shape: Shape::Line,
    name: "slingshots",
    sentence: "On {a brown|a dashed} line from a bulb, the second digit tells how many cells after it the bulb's digit stands again.",
    reason: "the second digit of the slingshot from {first} tells where the first stands again",
    drawing: Drawing::Added(Look::Bulb("#C09060", Pattern::Dashed)),
    compile: |rule, _, model| {
        let (size, numerals, all) = (model.size, model.numerals, model.digits());
        let shots = (1..=numerals.value(size).min(rule.cells.len() - 2))
            .flat_map(|far| (1..=size).map(move |digit| (far, digit)));
        let case = |(far, digit)| {
            (0, move |index| match index {
                1 => numerals.only(far),
                _ if index == 0 || index == far + 1 => only(digit),
                _ => all,
            })
        };
        model.cases(&rule.cells, shots.map(case));
    },
    ..Kind::PLAIN
};

/// The digits with each remainder by 3.
pub(super) const REMAINDERS: [Digits; 3] = [0x9249, 0x2492, 0x4924];

/// The low, the middle and the high digits. There are as many low ones as high ones.
pub(super) fn thirds(size: usize) -> [Digits; 3] {
    let outer = (size + 1) / 3;
    let (low, not_high) = (up_to(outer), up_to(size - outer));
    [low, not_high & !low, !not_high]
}

fn between(rule: &Rule, _: &Setting<'_>, model: &mut Model) {
    if let [_, inner @ .., _] = &rule.cells[..]
        && !inner.is_empty()
    {
        let inner = CellSet::of(inner);
        let room = if model.are_distinct(inner) { inner.len() } else { 1 };
        by_ends(rule, model, room + 1, |low, high| up_to(high - 1) & !up_to(low));
    }
}

/// A case for each two digits at the ends that differ by at least so much, with the digits that they
/// leave to the `inner` cells.
fn by_ends(rule: &Rule, model: &mut Model, least: usize, inner: fn(usize, usize) -> Digits) {
    let (size, last) = (model.size, rule.cells.len() - 1);
    let ends = (1..=size).flat_map(|a| (1..=size).map(move |b| (a, b)));
    let case = |(a, b): (usize, usize)| {
        (0, move |index| match index {
            0 => only(a),
            _ if index == last => only(b),
            _ => inner(a.min(b), a.max(b)),
        })
    };
    model.cases(&rule.cells, ends.filter(|(a, b)| a.abs_diff(*b) >= least).map(case));
}

/// The three classes of digits take turns along the line, in one of their six orders.
fn cycle(rule: &Rule, model: &mut Model, classes: [Digits; 3]) {
    let cells = rule.counted();
    if rule.is_loop() && cells.len() > 2 && !cells.len().is_multiple_of(3) {
        return model.contradict();
    }
    let orders = (0..3).flat_map(|first| [(first, 1), (first, 2)]);
    let case = |(first, step)| (0, move |index: usize| classes[(first + step * index) % 3]);
    model.cases(cells, orders.map(case));
}
