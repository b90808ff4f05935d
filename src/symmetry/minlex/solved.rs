//! A start for solved grids, in which all 23,328 first rows tie.
//!
//! The first row is 123456789, so each digit of the second is the place of the column that has it
//! in the first. That row starts with 456 or 457. So once the first stack is ordered, its digits
//! say which columns must come next, and only the last two are left to try.

use super::Level;
use super::candidate::{Candidate, Lines, Row};
use crate::symmetry::permutations::ORDERS;

/// The column of a stack that is neither of two others.
fn third(a: u8, b: u8) -> u8 {
    a / 3 * 9 + 3 - a - b
}

pub(super) fn first_two_rows(lines: &Lines, level: &mut Level) {
    let starts = Candidate::starts();
    for (first, step) in (0..18).flat_map(|line| [(line, 1), (line, 2)]) {
        let second = first / 3 * 3 + (first + step) % 3;
        let mut column_of = [0; 10];
        (0..)
            .zip(lines.get(first))
            .for_each(|(column, &digit)| column_of[usize::from(digit)] = column);
        let above = lines.get(second).map(|digit| column_of[usize::from(digit)]);
        let above = |column: u8| above[usize::from(column)];

        for stack in [0, 3, 6] {
            for [a, b, c] in ORDERS.map(|order| order.map(|index| stack + index)) {
                let (d, e) = (above(a), above(b));
                if d / 3 != e / 3 {
                    continue;
                }
                let f = third(d, e);
                let g = if above(c) == f { above(d) } else { above(c) };
                let h = g / 3 * 3 + (g + 1) % 3;
                for last in [[h, third(g, h)], [third(g, h), h]] {
                    let columns = [a, b, c, d, e, f, g, last[0], last[1]];
                    let mut place = [0; 9];
                    (1..)
                        .zip(columns)
                        .for_each(|(label, column)| place[usize::from(column)] = label);
                    let row =
                        columns.iter().fold(0, |row, &c| row << 4 | place[usize::from(above(c))]);
                    if Row(row) <= level.least {
                        let (_, candidate) = starts[first / 9].extended(lines, 0, first, columns);
                        level.offer(candidate.extended(lines, 1, second, columns));
                    }
                }
            }
        }
    }
}
