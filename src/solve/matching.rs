//! Everything that follows from one unit alone, by matching its cells to its digits.

use crate::board::ones;

/// Keeps the candidates that occur in some way of filling the unit, or returns `None` if there is
/// no way. That covers naked and hidden singles, pairs, triples and quads at once (Régin, 1994).
pub(super) fn filter(cells: [u16; 9]) -> Option<[u16; 9]> {
    let holder = assign(&cells)?;
    // A cell can take another digit if the displaced holders can pass their digits round in a
    // cycle. So close the relation "the holder of d could take e".
    let mut reach = holder.map(|cell| cells[cell]);
    for via in 0..9 {
        let onward = reach[via];
        for digits in &mut reach {
            *digits |= if *digits & 1 << via != 0 { onward } else { 0 };
        }
    }
    let mut kept = cells;
    for (digit, cell) in holder.into_iter().enumerate() {
        let returning = (0..9).map(|other| (reach[other] >> digit & 1) << other).sum::<u16>();
        kept[cell] &= returning;
    }
    Some(kept)
}

/// For each digit, a cell of its own that can hold it.
fn assign(cells: &[u16; 9]) -> Option<[usize; 9]> {
    let mut holder = [0; 9];
    let mut held = [0; 9];
    let mut free = 0x1ff;
    for newcomer in 0..9 {
        // Search for a free digit, noting for each digit on the way the cell that wants it.
        let mut wanted_by = [newcomer; 9];
        let (mut seen, mut expanded) = (cells[newcomer], 0);
        while seen & free == 0 {
            let digit = ones((seen & !expanded).into()).next()?;
            expanded |= 1 << digit;
            ones((cells[holder[digit]] & !seen).into()).for_each(|d| wanted_by[d] = holder[digit]);
            seen |= cells[holder[digit]];
        }
        let mut digit = (seen & free).trailing_zeros() as usize;
        free &= !(1 << digit);
        loop {
            let cell = wanted_by[digit];
            holder[digit] = cell;
            digit = std::mem::replace(&mut held[cell], digit);
            if cell == newcomer {
                break;
            }
        }
    }
    Some(holder)
}

#[cfg(test)]
mod tests {
    use super::filter;

    #[test]
    fn a_pair_leaves_the_other_cells() {
        let mut cells = [0x1ff; 9];
        (cells[2], cells[7]) = (0b11, 0b11);
        let mut expected = [0x1fc; 9];
        (expected[2], expected[7]) = (0b11, 0b11);
        assert_eq!(filter(cells), Some(expected));
    }

    #[test]
    fn four_cells_cannot_share_three_digits() {
        let mut cells = [0x1ff; 9];
        cells[5..].copy_from_slice(&[0b011, 0b110, 0b101, 0b111]);
        assert_eq!(filter(cells), None);
    }
}
