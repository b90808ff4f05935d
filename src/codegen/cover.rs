//! `cover.rs`: sudoku as an exact cover.

use super::emit::{Value, table};
use super::geometry::cells_of;

const PREFACE: &str = "//
// A placement is nine times a cell, plus a digit counted from 0. A group is nine placements of
// which exactly one is made: 0 to 80 are the cells, and 81 + 9u + d is digit d in unit u.
";

fn members(group: usize) -> Vec<usize> {
    match group.checked_sub(81) {
        None => (0..9).map(|digit| group * 9 + digit).collect(),
        Some(rest) => cells_of(rest / 9).into_iter().map(|cell| cell * 9 + rest % 9).collect(),
    }
}

pub fn source() -> String {
    let groups: Vec<Vec<usize>> = (0..324).map(members).collect();
    let memberships = |placement: usize| {
        let positions = groups.iter().map(|group| group.iter().position(|&p| p == placement));
        Value::from_iter(positions.enumerate().filter_map(|(group, at)| Some(group * 16 + at?)))
    };
    [
        PREFACE.to_owned(),
        table(
            "MEMBERS",
            "The placements of each group.",
            groups.iter().cloned().map(Value::from_iter).collect(),
        ),
        table(
            "MEMBERSHIPS",
            "For each placement, 16 times each of its groups, plus its position there.",
            (0..729).map(memberships).collect(),
        ),
    ]
    .concat()
}
