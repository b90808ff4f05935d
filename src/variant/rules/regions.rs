//! More cells that must differ.

use serde_json::{Value, json};

use super::motion::{Motion, with_any_digits};
use super::{Drawing, Kind, Look, Making, Needs, Rule, Shape, Variety};
use crate::variant::Error;
use crate::variant::error::refuse;
use crate::variant::layout::{Layout, name_of};

pub(super) static RISING_DIAGONAL: Kind = Kind {
    key: "diagonal+",
    shape: Shape::Switch,
    name: "a diagonal",
    sentence: "Digits do not repeat on the diagonal from the bottom left.",
    reason: "the diagonal from the bottom left",
    drawing: Drawing::Known(Look::Diagonal { rises: true }),
    compile: |_, setting, model| {
        model.distinct(setting.layout.ray([setting.layout.geometry.rows() as isize, -1], [-1, 1]))
    },
    varieties: &[
        Variety::switch("diagonal", "Diagonals", &["diagonal+", "diagonal-"]),
        Variety::switch("diagonal+", "Rising diagonal", &["diagonal+"]),
    ],
    needs: Needs::Square,
    moved: |rule, motion| moved_diagonal(rule, motion, &FALLING_DIAGONAL),
    ..Kind::PLAIN
};

pub(super) static FALLING_DIAGONAL: Kind = Kind {
    key: "diagonal-",
    shape: Shape::Switch,
    name: "a diagonal",
    sentence: "Digits do not repeat on the diagonal from the top left.",
    reason: "the diagonal from the top left",
    drawing: Drawing::Known(Look::Diagonal { rises: false }),
    compile: |_, setting, model| model.distinct(setting.layout.ray([-1, -1], [1, 1])),
    varieties: &[Variety::switch("diagonal-", "Falling diagonal", &["diagonal-"])],
    needs: Needs::Square,
    moved: |rule, motion| moved_diagonal(rule, motion, &RISING_DIAGONAL),
    ..Kind::PLAIN
};

pub(super) static ANTI_KNIGHT: Kind = Kind {
    key: "antiknight",
    shape: Shape::Switch,
    name: "anti-knight",
    sentence: "Cells that are a knight's move apart hold different digits.",
    compile: |_, setting, model| {
        model.pairs(setting.layout.pairs(&[[1, -2], [1, 2], [2, -1], [2, 1]]), |a, b| a != b);
    },
    varieties: &[Variety {
        sketch: Some(".x.x.x...x..5..x...x.x.x."),
        ..Variety::switch("anti-knight", "Anti-knight", &["antiknight"])
    }],
    moved: with_any_digits,
    ..Kind::PLAIN
};

pub(super) static ANTI_KING: Kind = Kind {
    key: "antiking",
    shape: Shape::Switch,
    name: "anti-king",
    sentence: "Cells that are a king's move apart hold different digits.",
    compile: |_, setting, model| {
        model.pairs(setting.layout.pairs(&[[1, -1], [1, 1]]), |a, b| a != b)
    },
    varieties: &[Variety {
        sizes: &[6, 8, 9, 12, 16],
        sketch: Some("......xxx..x5x..xxx......"),
        ..Variety::switch("anti-king", "Anti-king", &["antiking"])
    }],
    moved: with_any_digits,
    ..Kind::PLAIN
};

pub(super) static DISJOINT_GROUPS: Kind = Kind {
    key: "disjointgroups",
    shape: Shape::Switch,
    name: "disjoint groups",
    sentence: "Cells at the same place in their regions hold different digits.",
    reason: "the disjoint group of {first}",
    compile: |_, setting, model| {
        let areas = setting.layout.areas();
        for place in 0..model.size {
            model.distinct(areas.iter().filter_map(|area| area.iter().nth(place)).collect());
        }
    },
    varieties: &[Variety {
        aliases: &["disjoint-groups"],
        sketch: Some("5..x...........x..x......"),
        ..Variety::switch("disjoint", "Disjoint groups", &["disjointgroups"])
    }],
    needs: Needs::OneGrid,
    moved: |rule, motion| {
        // Only in regions of one shape do all places move alike.
        (!motion.moves_cells() || motion.layout.box_shape().is_some()).then_some(rule)
    },
    ..Kind::PLAIN
};

pub(super) static EXTRA_REGION: Kind = Kind {
    key: "extraregion",
    shape: Shape::Area,
    name: "extra regions",
    sentence: "Digits do not repeat in a shaded region.",
    reason: "the shaded region of {first}",
    drawing: Drawing::Known(Look::Shade("#C8DCF0", 232)),
    compile: |rule, _, model| model.distinct(rule.cells.clone()),
    varieties: &[Variety {
        sizes: &[4, 9, 16],
        ..Variety::new("windoku", "Windoku", &["extraregion"], Making::Added(windows))
    }],
    moved: with_any_digits,
    ..Kind::PLAIN
};

fn moved_diagonal(rule: Rule, motion: &Motion<'_>, other: &'static Kind) -> Option<Rule> {
    Some(if motion.flips[0] == motion.flips[1] { rule } else { rule.with_kind(other) })
}

/// As large as boxes, and one cell away from the edges and from each other.
fn windows(Layout { geometry, size, .. }: &Layout) -> Result<Value, Error> {
    let side = size.isqrt() as isize;
    if side * side != *size as isize || [geometry.rows(), geometry.columns()] != [*size; 2] {
        refuse!("windoku needs square boxes, which a {} board has not", geometry.name());
    }
    let corners = || (0..side - 1).map(|index| 1 + index * (side + 1));
    let window = |top, left| {
        let cells =
            (0..side * side).map(|index| name_of([top + index / side, left + index % side]));
        json!({ "cells": Vec::from_iter(cells) })
    };
    Ok(corners().flat_map(|top| corners().map(move |left| window(top, left))).collect())
}
