//! `permutations.rs`: the cell permutation of every instruction.

use super::emit::{Value, table};
use super::geometry::cell;

const PREFACE: &str = "//\n// Entry i of a permutation is the cell whose digit moves to cell i.\n";

/// The permutation that fills each `(row, column)` from `source(row, column)`.
fn permutation(source: impl Fn(usize, usize) -> (usize, usize)) -> Value {
    (0..81).map(|target| source(target / 9, target % 9)).map(|(r, c)| cell(r, c)).collect()
}

fn swapped(index: usize, x: usize, y: usize) -> usize {
    match index {
        _ if index == x => y,
        _ if index == y => x,
        _ => index,
    }
}

/// Swaps the two of 0, 1 and 2 that are not `kept`.
fn swapped_around(index: usize, kept: usize) -> usize {
    swapped(index, (kept + 1) % 3, (kept + 2) % 3)
}

fn chute_swap(line: usize, kept: usize) -> usize {
    swapped_around(line / 3, kept) * 3 + line % 3
}

fn line_swap(line: usize, kept: usize) -> usize {
    if line / 3 == kept / 3 { line / 3 * 3 + swapped_around(line % 3, kept % 3) } else { line }
}

fn turn(quarters: usize) -> Value {
    permutation(|row, column| (0..quarters).fold((row, column), |(r, c), _| (8 - c, r)))
}

/// The six orders of 0, 1 and 2, ascending.
pub fn orders_of_three() -> impl Iterator<Item = [usize; 3]> {
    (0..9).map(|n| (n / 3, n % 3)).filter(|(a, b)| a != b).map(|(a, b)| [a, b, 3 - a - b])
}

pub fn source() -> String {
    let tables = [
        table(
            "ORDERS",
            "The orders of three lines, bands or stacks.",
            orders_of_three().map(Value::from_iter).collect(),
        ),
        table("TURNS", "Clockwise quarter turns, from none to three.", (0..4).map(turn).collect()),
        table("FLIP_UP_DOWN", "Reverses the rows.", permutation(|r, c| (8 - r, c))),
        table("FLIP_LEFT_RIGHT", "Reverses the columns.", permutation(|r, c| (r, 8 - c))),
        table("TRANSPOSE", "Exchanges rows for columns.", permutation(|r, c| (c, r))),
        table(
            "BAND_SWAPS",
            "For each band, the swap of the other two.",
            (0..3).map(|kept| permutation(|r, c| (chute_swap(r, kept), c))).collect(),
        ),
        table(
            "STACK_SWAPS",
            "For each stack, the swap of the other two.",
            (0..3).map(|kept| permutation(|r, c| (r, chute_swap(c, kept)))).collect(),
        ),
        table(
            "ROW_SWAPS",
            "For each row, the swap of the other two in its band.",
            (0..9).map(|kept| permutation(|r, c| (line_swap(r, kept), c))).collect(),
        ),
        table(
            "COLUMN_SWAPS",
            "For each column, the swap of the other two in its stack.",
            (0..9).map(|kept| permutation(|r, c| (r, line_swap(c, kept)))).collect(),
        ),
    ];
    format!("{PREFACE}{}", tables.concat())
}
