//! Where the cells of one board lie among nine vectors of [`Boxes`].

use super::Boxes;

/// The vector of a cell, its band and its stack.
#[inline(always)]
pub(crate) const fn place(cell: usize) -> (usize, usize, usize) {
    let (row, column) = (cell / 9, cell % 9);
    (row % 3 * 3 + column % 3, row / 3, column / 3)
}

/// Loops so small are unrolled, and then each place is a constant.
#[inline(always)]
fn for_each_place(mut visit: impl FnMut(usize, (usize, usize, usize))) {
    for band in 0..3 {
        for vector in 0..9 {
            for stack in 0..3 {
                visit(27 * band + 9 * (vector / 3) + 3 * stack + vector % 3, (vector, band, stack));
            }
        }
    }
}

#[inline(always)]
pub(crate) fn load<B: Boxes>(word: impl Fn(usize) -> u16) -> [B; 9] {
    let mut words = [[[0; 4]; 4]; 9];
    for_each_place(|cell, (vector, band, stack)| words[vector][band][stack] = word(cell));
    let mut cells = [B::each(0); 9];
    for (cell, words) in cells.iter_mut().zip(words) {
        *cell = B::new(words);
    }
    cells
}

#[inline(always)]
pub(crate) fn unload<B: Boxes, T: Copy + Default>(
    cells: &[B; 9],
    convert: impl Fn(u16) -> T,
) -> [T; 81] {
    let (mut words, mut all) = ([[[0; 4]; 4]; 9], [T::default(); 81]);
    for (words, cell) in words.iter_mut().zip(cells) {
        *words = cell.bands();
    }
    // From memory each word is one load; from a register it would be several shuffles.
    let words = std::hint::black_box(&words);
    for_each_place(|cell, (vector, band, stack)| all[cell] = convert(words[vector][band][stack]));
    all
}
