//! Lines whose digits are added up.

use super::motion::{with_same_digits, with_total};
use super::{Drawing, Figure, Kind, Look, Making, Number, Pattern, Rule, Setting, Shape, Variety};
use crate::variant::automaton::Automaton;
use crate::variant::cells::{Cell, only};
use crate::variant::model::{Model, Sum, times};

pub(super) static ARROW: Kind = Kind {
    key: "arrow",
    shape: Shape::Arrow,
    name: "arrows",
    sentence: "The digits along an arrow add up to the number in its circle.",
    reason: "the arrow through {cells} adds up to {others}",
    drawing: Drawing::Known(Look::Arrow),
    compile: arrow,
    varieties: &[Variety::new(
        "arrow",
        "Arrows",
        &["arrow"],
        Making::Lines(|size| if size < 9 { 3 } else { 4 }),
    )],
    moved: |rule, motion| {
        // A number of several figures must still be read from the left, or from the top.
        let mut steps =
            rule.others.array_windows().map(|&[a, b]| [a, b].map(|own| motion.layout.place(own)));
        let flips =
            if motion.transposes { [motion.flips[1], motion.flips[0]] } else { motion.flips };
        let reads_alike = steps.all(|[a, b]| (0..2).all(|axis| a[axis] == b[axis] || !flips[axis]));
        with_same_digits(rule, motion).filter(|_| reads_alike)
    },
    ..Kind::PLAIN
};

pub(super) static DOUBLE_ARROW: Kind = Kind {
    key: "doublearrow",
    shape: Shape::Line,
    name: "double arrows",
    sentence: "The digits on {a red|a dashed} line between two circles add up to the sum of those in the circles.",
    reason: "the inner digits of the line from {first} add up to the sum of its ends",
    drawing: Drawing::Added(Look::Ends("#F08080", Pattern::Dashed)),
    compile: |rule, _, model| {
        if let [first, inner @ .., last] = &rule.cells[..] {
            model.equal_sums(inner, &[*first, *last][usize::from(rule.is_loop())..]);
        }
    },
    ..Kind::PLAIN
};

pub(super) static REGION_SUM: Kind = Kind {
    key: "regionsumline",
    shape: Shape::Line,
    name: "region sum lines",
    sentence: "Each stretch of {a light blue line|a line with a dashed core} within one region has the same sum.",
    reason: "the line from {first} has the same sum in each region",
    drawing: Drawing::Added(Look::Line("#2ECBFF", Pattern::Striped)),
    compile: |rule, setting, model| {
        let region = |cell: &Cell| setting.layout.regions[usize::from(*cell)];
        let mut cells = rule.counted().to_vec();
        // A loop may start within a stretch.
        let border = cells.iter().position(|cell| region(cell) != region(&rule.cells[0]));
        cells.rotate_left(border.filter(|_| rule.is_loop()).unwrap_or(0));
        all_equal(cells.chunk_by(|a, b| region(a) == region(b)).collect(), model);
    },
    ..Kind::PLAIN
};

pub(super) static ZIPPER: Kind = Kind {
    key: "zipperline",
    shape: Shape::Line,
    name: "zipper lines",
    sentence: "Cells equally far from the middle of {a lavender|a thin} line have one sum, which a middle cell holds.",
    reason: "cells equally far from the middle of the zipper from {first} have one sum",
    drawing: Drawing::Added(Look::Line("#C0A0F0", Pattern::Thin)),
    compile: |rule, _, model| {
        let (cells, count) = (&rule.cells, rule.cells.len());
        let pair = |index: usize| {
            let mut pair = vec![cells[index], cells[count - 1 - index]];
            // The middle cell counts once, and so does the first of a loop.
            pair.dedup();
            pair
        };
        let pairs = Vec::from_iter((0..count.div_ceil(2)).map(pair));
        all_equal(pairs.iter().map(Vec::as_slice).collect(), model);
    },
    ..Kind::PLAIN
};

pub(super) static SUM_LINE: Kind = Kind {
    key: "sumline",
    shape: Shape::Line,
    name: "sum lines",
    sentence: "A line with the number {value} splits into stretches that each add up to {value}.",
    reason: "the line from {first} splits into sums of {value}",
    drawing: Drawing::Added(Look::Figure(Figure::Line, "#C8B090", "{value}")),
    compile: |rule, setting, model| {
        let (cells, total) = (rule.counted(), rule.value_on(setting.layout));
        let numerals = model.numerals;
        // A state has the sum of the open stretch at the start, and now. A loop may start within one.
        let starts = (0..if rule.is_loop() { total } else { 1 }).map(|sum| (sum, sum));
        let moves = |_, (first, sum): (usize, usize)| {
            let sums = (1..=numerals.size).map(move |digit| (digit, sum + numerals.value(digit)));
            let sums = sums.take_while(move |own| own.1 <= total);
            sums.map(move |(digit, sum)| (only(digit), (first, sum % total)))
        };
        model.pattern(cells, Automaton::unroll(cells.len(), starts, moves, |end| end.0 == end.1));
    },
    number: Number::Or(|_| 10),
    ..Kind::PLAIN
};

pub(in crate::variant) static CELL_SUM: Kind = Kind {
    key: "cellsum",
    shape: Shape::Sum,
    name: "sums",
    sentence: "The digits in {cells} add up to {value}.",
    reason: "{cells} add up to {value}",
    compile: |rule, _, model| rule.value.iter().for_each(|&total| model.sum(&rule.cells, total)),
    number: Number::Needed,
    moved: with_total,
    ..Kind::PLAIN
};

/// Each stretch is held to the shortest, whose sum is soonest known, and to the next.
fn all_equal(mut stretches: Vec<&[Cell]>, model: &mut Model) {
    stretches.sort_by_key(|stretch| stretch.len());
    for index in 1..stretches.len() {
        model.equal_sums(stretches[index], stretches[0]);
        if index > 1 {
            model.equal_sums(stretches[index], stretches[index - 1]);
        }
    }
}

/// No line adds up to a number of five figures.
const MOST_FIGURES: usize = 4;

/// Above size 9 a digit may have two figures, which moves those before it. So there is a sum for
/// each choice of such digits after the first.
fn arrow(rule: &Rule, _: &Setting<'_>, model: &mut Model) {
    let circle = &rule.others;
    if circle.len() > MOST_FIGURES {
        return model.contradict();
    }
    let narrow = model.numerals.with(|value| value <= 9);
    let has_choice = narrow != model.digits();
    for wide in 0..if has_choice { 1 << (circle.len() - 1) } else { 1 } {
        let (mut terms, mut condition, mut figures) = (Vec::new(), Vec::new(), 0);
        for (index, &cell) in circle.iter().rev().enumerate() {
            let is_wide = wide >> index & 1 == 1;
            terms.push((cell, -10_i32.pow(figures)));
            figures += 1 + u32::from(is_wide);
            if has_choice && index + 1 < circle.len() {
                condition.push((cell, if is_wide { !narrow } else { narrow }));
            }
        }
        let sum = match figures as usize {
            ..=MOST_FIGURES => Sum::new(times(1, &rule.cells).chain(terms), 0),
            _ => Sum::new([], 1),
        };
        model.equate(Sum { condition, ..sum });
    }
}
