//! `minlex.rs`: the orders that ties allow.

use super::emit::table;
use super::permutations::orders_of_three;

/// The orders that move things only among neighbours that are tied.
fn allowed(tied: usize) -> usize {
    let class = [0, 1 - (tied & 1), 2 - (tied & 1) - (tied >> 1)];
    let keeps_classes = |order: &[usize; 3]| order.map(|index| class[index]) == class;
    orders_of_three()
        .enumerate()
        .filter(|(_, order)| keeps_classes(order))
        .map(|(i, _)| 1 << i)
        .sum()
}

pub fn source() -> String {
    table(
        "TIED_ORDERS",
        "For ties of the first two of three (1), the last two (2) or all (3): a mask of `ORDERS`.",
        (0..4).map(allowed).collect(),
    )
}
