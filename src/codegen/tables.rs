//! `tables.rs`: peers, units and boxes.

use super::emit::{Value, table};
use super::geometry::{box_of, cells_of, line_from, peers_of, units_of};

pub fn source() -> String {
    [
        table(
            "PEERS",
            "For each cell, the 20 others that share a row, a column or a box with it.",
            (0..81).map(|cell| Value::from_iter(peers_of(cell))).collect(),
        ),
        table(
            "UNITS",
            "The cells of each unit: rows 0 to 8, columns 9 to 17, boxes 18 to 26.",
            (0..27).map(|unit| Value::from_iter(cells_of(unit))).collect(),
        ),
        table(
            "UNITS_OF",
            "For each cell, its row, column and box, as indices into `UNITS`.",
            (0..81).map(|cell| Value::from_iter(units_of(cell))).collect(),
        ),
        table("BOX_OF", "For each cell, its box, from 0 to 8.", (0..81).map(box_of).collect()),
        table(
            "TRIADS",
            "For each band and then each stack, the triads in which its falling diagonals cross its\n\
            /// rising ones: a triad's three cells, and then the other six of its line.",
            (0..54).map(|triad| Value::from_iter(line_from(triad))).collect(),
        ),
    ]
    .concat()
}
