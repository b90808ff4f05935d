//! Rules for the whole board, on what may stand near a digit.

use std::sync::Arc;

use super::lines::{REMAINDERS, thirds};
use super::motion::{Renaming, with_mirror};
use super::{Drawing, Kind, Look, Needs, Number, Setting};
use crate::variant::automaton::Automaton;
use crate::variant::cells::{Digits, only};
use crate::variant::model::Model;

pub(super) static ANTI_TAXICAB: Kind = Kind {
    key: "antitaxicab",
    name: "anti-taxicab",
    sentence: "Two cells with the digit X are never X steps apart, along rows and columns.",
    reason: "{cells} cannot both hold their distance",
    drawing: Drawing::Added(Look::None),
    compile: |_, setting, model| {
        for distance in 2..=model.numerals.value(model.size) {
            let far = distance as isize;
            let steps = (1..far).flat_map(|down| [[down, far - down], [down, down - far]]);
            let steps = Vec::from_iter(steps);
            model.pairs_by_value(setting.layout.pairs(&steps), |a, b| {
                a != distance || b != distance
            });
        }
    },
    needs: Needs::OneGrid,
    ..Kind::PLAIN
};

pub(super) static GLOBAL_ENTROPY: Kind = Kind {
    key: "globalentropy",
    name: "global entropy",
    sentence: "Every square of 2×2 cells holds a low, a middle and a high digit.",
    reason: "{cells} hold a low, a middle and a high digit",
    drawing: Drawing::Added(Look::None),
    compile: |_, setting, model| in_each_square(thirds(model.size), setting, model),
    moved: with_mirror,
    ..Kind::PLAIN
};

pub(super) static GLOBAL_MOD: Kind = Kind {
    key: "globalmod",
    name: "global remainders",
    sentence: "Every square of 2×2 cells holds digits with all three remainders by 3.",
    reason: "{cells} hold all three remainders by 3",
    drawing: Drawing::Added(Look::None),
    compile: |_, setting, model| in_each_square(REMAINDERS, setting, model),
    moved: with_mirror,
    ..Kind::PLAIN
};

pub(super) static DUTCH_FLATMATES: Kind = Kind {
    key: "dutchflatmates",
    name: "Dutch flatmates",
    sentence: "Every {value} has the {least} just above it, or the {size} just below it.",
    reason: "in the column from {first}, the {value} is just below the least digit or just above the greatest",
    drawing: Drawing::Added(Look::None),
    number: Number::Or(|own| own.value(own.size.div_ceil(2))),
    compile: |rule, setting, model| {
        let (geometry, all) = (&setting.layout.geometry, model.digits());
        let [least, greatest] = [1, model.size].map(only);
        let middle = model.numerals.only(rule.value_on(setting.layout));
        // A state tells whether the last digit was the least, and which digits may follow.
        let moves = |_, (was_least, allowed): (bool, Digits)| {
            let after_middle = (false, if was_least { all } else { greatest });
            [(least, (true, all)), (middle, after_middle), (!(least | middle), (false, all))]
                .map(|(digits, next)| (digits & allowed, next))
        };
        let column = Automaton::unroll(geometry.rows(), [(false, all)], moves, |end| end.1 == all);
        let column = Arc::new(column);
        let columns = (0..geometry.columns() as isize).map(|index| setting.layout.column(index));
        model.patterns.extend(columns.map(|cells| (cells, Arc::clone(&column))));
    },
    needs: Needs::OneGrid,
    moved: |rule, motion| {
        // Above and below change places just as the least and the greatest digit do.
        let is_upright = motion.flips[0] == (motion.renaming == Renaming::Mirror);
        let is_middle = 2 * rule.value_on(motion.layout) == motion.pair_sum();
        (is_upright && !motion.transposes).then_some(())?;
        motion.mirrored(rule, |rule| is_middle.then_some(rule))
    },
    ..Kind::PLAIN
};

/// Each square of four cells has a digit of each class. A state has a bit for each class so far.
fn in_each_square(classes: [Digits; 3], setting: &Setting<'_>, model: &mut Model) {
    let moves = |_, seen: u8| [0, 1, 2].map(|class| (classes[class], seen | 1 << class));
    let square = Arc::new(Automaton::unroll(4, [0], moves, |seen| seen == 0b111));
    let around = |cell| [[0, 0], [0, 1], [1, 0], [1, 1]].map(|own| setting.layout.moved(cell, own));
    let squares = setting.layout.cells().filter_map(|cell| around(cell).into_iter().collect());
    model.patterns.extend(squares.map(|cells| (cells, Arc::clone(&square))));
}
