//! The passes that only read the boards: sums, a check, and the choice of a cell.
//!
//! They are loops, unlike the kernel. Unrolled, a round no longer fits in the processor's cache of
//! decoded instructions, and takes 7% longer.

use std::ops::IndexMut;

use crate::simd::{Boxes, Counted, Pass, Ranked, Word};

/// The bits of [`Ranked::rank`] that a cell lends to its units.
const WEIGHT: u16 = 0x3f00;

#[inline(always)]
fn row<W: Copy>(cells: &impl IndexMut<usize, Output = W>, index: usize) -> [W; 9] {
    let mut row = [cells[0]; 9];
    for (column, cell) in row.iter_mut().enumerate() {
        *cell = cells[9 * index + column];
    }
    row
}

/// The sum of nine cells, which falls with every elimination.
#[inline(always)]
pub(super) fn total<W: Word>(&[a, b, c, d, e, f, g, h, i]: &[W; 9]) -> W {
    let (left, right) =
        (a.accumulate(b).accumulate(c.accumulate(d)), e.accumulate(f).accumulate(g.accumulate(h)));
    left.accumulate(i).accumulate(right)
}

/// Zero if one of them has no candidate.
#[inline(always)]
pub(super) fn least<W: Word>(&[a, b, c, d, e, f, g, h, i]: &[W; 9]) -> W {
    a.lesser(b).lesser(c.lesser(d)).lesser(i).lesser(e.lesser(f).lesser(g.lesser(h)))
}

/// The sum of all cells. It is zero for a board in which one has no candidate.
#[derive(Clone, Copy)]
pub(super) struct Total;

impl Pass<81> for Total {
    #[inline(always)]
    fn run<W: Counted>(cells: &mut impl IndexMut<usize, Output = W>) -> W {
        let (mut sum, mut lowest) = (W::constant(0), W::constant(1));
        W::repeat::<9>(
            #[inline(always)]
            |index| {
                let row = row(cells, index);
                (sum, lowest) = (sum.accumulate(total(&row)), lowest.lesser(least(&row)));
            },
        );
        sum.without(lowest.plus(W::constant(u16::MAX)))
    }
}

/// The digits that every unit has.
#[derive(Clone, Copy)]
pub(super) struct Covered;

impl Pass<81> for Covered {
    #[inline(always)]
    fn run<W: Counted>(cells: &mut impl IndexMut<usize, Output = W>) -> W {
        let none = W::constant(0);
        let (mut columns, mut boxes, mut all) = ([none; 9], [none; 3], W::constant(0x1ff));
        W::repeat::<9>(
            #[inline(always)]
            |index| {
                let row @ [a, b, c, d, e, f, g, h, i] = row(cells, index);
                let [left, middle, right] = [a.any(b, c), d.any(e, f), g.any(h, i)];
                boxes = [boxes[0] | left, boxes[1] | middle, boxes[2] | right];
                all = all & left.any(middle, right);
                for column in 0..9 {
                    columns[column] = columns[column] | row[column];
                }
                if index % 3 == 2 {
                    (all, boxes) = (all & boxes[0].all(boxes[1], boxes[2]), [none; 3]);
                }
            },
        );
        let [a, b, c, d, e, f, g, h, i] = columns;
        all & a.all(b, c).all(d.all(e, f), g.all(h, i))
    }
}

/// The same for one board, with a box in each lane.
#[inline(always)]
pub(super) fn covered<B: Boxes>(cells: &[B; 9]) -> B {
    let (mut all, mut whole) = (B::constant(0x1ff), B::constant(0));
    for line in 0..3 {
        let row = cells[3 * line].any(cells[3 * line + 1], cells[3 * line + 2]);
        let column = cells[line].any(cells[line + 3], cells[line + 6]);
        whole = whole | row;
        all = all.all(
            row.any(row.across::<1>(), row.across::<2>()),
            column.any(column.down::<1>(), column.down::<2>()),
        );
    }
    all & whole
}

/// The key of the cell to guess in: its rank plus its units' weights in the high byte, and 80 less its
/// index in the low byte. Each unit's weight is added once the unit has been seen whole.
#[derive(Clone, Copy)]
pub(super) struct Choose;

impl Pass<81> for Choose {
    #[inline(always)]
    fn run<W: Counted>(cells: &mut impl IndexMut<usize, Output = W>) -> W {
        let (none, weight) = (W::constant(0), W::constant(WEIGHT));
        let ([mut columns, mut keys, mut best], mut boxes) = ([[none; 9]; 3], [none; 3]);
        W::repeat::<9>(
            #[inline(always)]
            |index| {
                let (mut ranks, mut own) = (row(cells, index), none);
                for (stack, triad) in ranks.as_chunks_mut().0.iter_mut().enumerate() {
                    let [a, b, c] = *triad;
                    *triad = [a.rank(), b.rank(), c.rank()];
                    let sum = triad[0].plus(triad[1]).plus(triad[2]).settle();
                    (boxes[stack], own) = (boxes[stack].plus(sum), own.plus(sum));
                }
                own = own & weight | W::constant(72 - 9 * index as u16);
                for column in 0..9 {
                    columns[column] = columns[column].plus(ranks[column]);
                    keys[column] = keys[column].greater(ranks[column].plus(own));
                }
                if index % 3 == 2 {
                    for column in 0..9 {
                        best[column] =
                            best[column].greater(keys[column].plus(boxes[column / 3] & weight));
                    }
                    (keys, boxes) = ([none; 9], [none; 3]);
                }
            },
        );
        let mut all = none;
        for column in 0..9 {
            all = all.greater(
                best[column].plus(columns[column] & weight | W::constant(8 - column as u16)),
            );
        }
        all
    }
}

/// The same for one board: the best key of each box, numbered as the first box is.
#[inline(always)]
pub(super) fn choose<W: Boxes + Ranked>(cells: &[W; 9]) -> W {
    let (weight, mut ranks) = (W::constant(WEIGHT), *cells);
    for rank in &mut ranks {
        *rank = rank.rank();
    }
    let ([mut rows, mut columns], mut whole) = ([[weight; 3]; 2], W::constant(0));
    for line in 0..3 {
        let row = ranks[3 * line].plus(ranks[3 * line + 1]).plus(ranks[3 * line + 2]).settle();
        let column = ranks[line].plus(ranks[line + 3]).plus(ranks[line + 6]);
        let index = 8 - line as u16;
        whole = whole.plus(row);
        rows[line] =
            row.plus(row.across::<1>()).plus(row.across::<2>()) & weight | W::constant(9 * index);
        columns[line] =
            column.plus(column.down::<1>()).plus(column.down::<2>()) & weight | W::constant(index);
    }
    for (line, row) in rows.iter_mut().enumerate() {
        let [a, b, c] = ranks.as_chunks().0[line];
        *row = a
            .plus(columns[0])
            .greater(b.plus(columns[1]))
            .greater(c.plus(columns[2]))
            .plus(*row)
            .settle();
    }
    rows[0].greater(rows[1]).greater(rows[2]).plus(whole & weight)
}
