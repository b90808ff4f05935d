//! A start for solved grids, in which all 23,328 first rows tie.
//!
//! The first row is 123456789, so each digit of the second is the place of the column that has it
//! in the first. That row starts with 456 or 457. So once the first stack is ordered, its digits
//! say where every other column must go.

use std::hint::select_unpredictable;

use super::Level;
use super::prefix::{Lines, Nine, Prefix};

/// The column of a stack that is neither of two others.
fn third(a: u8, b: u8) -> u8 {
    select_unpredictable(next(a) == b, next(b), next(a))
}

pub(super) fn first_two_rows(lines: &Lines, level: &mut Level) {
    let (mut least, mut best) = (u64::MAX, Vec::with_capacity(64));
    for (first, step) in (0..18).flat_map(|line| [(line, 1), (line, 2)]) {
        let second = first / 3 * 3 + (first + step) % 3;
        let mut column_of = [0; 16];
        (0..)
            .zip(lines.get(first))
            .for_each(|(column, &digit)| column_of[usize::from(digit % 16)] = column);
        let mut above = [0; 16];
        above[..9]
            .copy_from_slice(&lines.get(second).map(|digit| column_of[usize::from(digit % 16)]));
        for_each_order(&above, least, |columns, row| {
            if row < least {
                least = row;
                best.clear();
            }
            if row == least {
                best.push((first, second, columns));
            }
        });
    }
    for (first, second, columns) in best {
        let (_, prefix) = Prefix::starts()[first / 9].extended(lines, 0, first, columns);
        level.offer(prefix.extended(lines, 1, second, columns));
    }
}

/// `above` has, for each column, the one where its digit is in the first row. Hands `visit` each
/// order of the columns whose second row may be no more than `least`, and that row from its
/// third digit on.
#[inline]
fn for_each_order(above: &[u8; 16], least: u64, mut visit: impl FnMut(Nine, u64)) {
    let above = |column: u8| above[usize::from(column % 16)];
    for stack in [0, 3, 6] {
        // The third column must be the one whose digit comes from another stack, if one does.
        let [x, y, z] = [0, 1, 2].map(|index| above(stack + index) / 3);
        let odd = stack + u8::from(x == z) + 2 * u8::from(x == y);
        let thirds = if x == y && y == z { stack..stack + 3 } else { odd..odd + 1 };
        for c in thirds {
            let one = next(c);
            for [a, b] in [[one, next(one)], [next(one), one]] {
                let (d, e) = (above(a), above(b));
                let f = third(d, e);
                let third_digit = 7 - u64::from(above(c) == f);
                let fourth_at_least = 3 - 2 * u64::from(above(d) == a) - u64::from(above(d) == b);
                if third_digit << 4 | fourth_at_least > least >> 20 {
                    continue;
                }
                // The last stack's columns come in the order in which the row asks for them.
                let g = above(select_unpredictable(above(c) == f, d, c));
                let asks_for_another = (above(d) != g) & (above(d).wrapping_sub(stack) > 2);
                let h = above(select_unpredictable(asks_for_another, d, e));
                let i = third(g, h);
                // Four bits for each column's place, and for each digit of the row.
                let at = |column: u8, place: u64| place << (4 * column);
                let places = at(a, 1)
                    | at(b, 2)
                    | at(c, 3)
                    | at(d, 4)
                    | at(e, 5)
                    | at(f, 6)
                    | at(g, 7)
                    | at(h, 8)
                    | at(i, 9);
                let digit = |column: u8| places >> (4 * above(column)) & 15;
                let row = [c, d, e, f, g, h, i]
                    .into_iter()
                    .fold(0, |row, column| row << 4 | digit(column));
                visit([a, b, c, d, e, f, g, h, i], row);
            }
        }
    }
}

/// The next column of a stack, in a circle.
fn next(column: u8) -> u8 {
    [1, 2, 0, 4, 5, 3, 7, 8, 6, 0, 0, 0, 0, 0, 0, 0][usize::from(column % 16)]
}
