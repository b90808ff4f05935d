//! Aligned pair and triple exclusion: no way of filling a few cells may empty a cell that sees
//! them all.

use arrayvec::ArrayVec;

use super::Take;
use crate::board::{Cell, CellSet, DigitSet};
use crate::logic::position::{Position, Scan};
use crate::logic::{Pattern, Step, Technique};

/// The cells that see two or more of these.
fn seeing_several(cells: CellSet) -> CellSet {
    let add =
        |(once, twice): (CellSet, CellSet), seen: CellSet| (once | seen, twice | (once & seen));
    cells.map(CellSet::seeing).fold(Default::default(), add).1
}

/// A position, with the cells that hold any of each set of digits.
struct Search<'a> {
    scan: &'a Scan<'a>,
    /// For the sets of the first five digits, and of the last four.
    holding: [[CellSet; 32]; 2],
}

impl<'a> Search<'a> {
    fn new(scan: &'a Scan<'a>) -> Self {
        let mut holding = [[CellSet::default(); 32]; 2];
        for digit in DigitSet::ALL {
            let (table, bit) = (&mut holding[digit.index() / 5], 1 << (digit.index() % 5));
            (0..bit)
                .for_each(|fewer| table[bit + fewer] = table[fewer] | scan.position.holders(digit));
        }
        Self { scan, holding }
    }

    #[inline]
    fn holding(&self, digits: DigitSet) -> CellSet {
        let bits = usize::from(digits.bits());
        self.holding[0][bits % 32] | self.holding[1][bits / 32 % 32]
    }

    /// `witnesses` see all of `cells`.
    #[inline]
    fn try_cells<const N: usize>(&self, cells: [Cell; N], witnesses: CellSet) -> Option<Step> {
        let position = self.scan.position;
        let any = cells.iter().fold(DigitSet::EMPTY, |any, &cell| any | position.digits(cell));
        let threatened = witnesses - self.holding(DigitSet::ALL - any);
        // Against a single witness only a smaller technique can work.
        let is_news = || self.scan.touches(threatened | cells.into_iter().collect());
        (threatened.has_several() && is_news())
            .then(|| exclude(position, cells, any, threatened))?
    }
}

pub(in crate::logic) fn pair(
    scan @ Scan { position, .. }: &Scan<'_>,
    take: impl Take,
) -> Option<Step> {
    let (search, small) = (Search::new(scan), position.cells_with(2));
    // To empty a cell of two candidates, each of the pair must take one of them.
    let useful = |cell: Cell| small & CellSet::seeing(cell) & search.holding(position.digits(cell));
    let mut later = position.empty_cells();
    while let Some(first) = later.next() {
        let own = useful(first);
        let seconds = if scan.touches(own | first.into()) { later } else { later & scan.cells };
        if own.has_several() && !seconds.is_empty() {
            for second in (seconds & seeing_several(own))
                .filter(|&second| (own & useful(second)).has_several())
            {
                let witnesses = small & CellSet::seeing_all([first, second]);
                if let step @ Some(_) = search.try_cells([first, second], witnesses).and_then(&take)
                {
                    return step;
                }
            }
        }
    }
    None
}

/// The third cell is a small one that sees one of the others.
pub(in crate::logic) fn triple(
    scan @ Scan { position, .. }: &Scan<'_>,
    take: impl Take,
) -> Option<Step> {
    let (search, small) = (Search::new(scan), position.cells_with(2) | position.cells_with(3));
    let mut later = position.empty_cells();
    while let Some(a) = later.next() {
        for b in later & seeing_several(small & CellSet::seeing(a)) {
            let witnesses = small & CellSet::seeing_all([a, b]);
            let mut near =
                (small & (CellSet::seeing(a) | CellSet::seeing(b))) - a.into() - b.into();
            if !scan.touches(witnesses | a.into() | b.into()) {
                near = near & scan.cells;
            }
            for c in near & seeing_several(witnesses) {
                let (cells, witnesses) = ([a, b, c], witnesses & CellSet::seeing(c));
                if let step @ Some(_) = search.try_cells(cells, witnesses).and_then(&take) {
                    return step;
                }
            }
        }
    }
    None
}

fn exclude<const N: usize>(
    position: &Position,
    cells: [Cell; N],
    any: DigitSet,
    threatened: CellSet,
) -> Option<Step> {
    let options = cells.map(|cell| position.digits(cell));
    let threatened: ArrayVec<Cell, 20> = threatened.collect();
    let mut possible = [DigitSet::EMPTY; N];
    let apart = |i: usize, j: usize, digit: DigitSet| {
        if CellSet::seeing(cells[i]).contains(cells[j]) { digit } else { DigitSet::EMPTY }
    };
    // The last cell is tried for all its digits at once. For a pair, the first is the second too.
    let (second, last) = (N - 2, N - 1);
    for a in options[0].iter().map(DigitSet::from) {
        let seconds = if N == 2 { a } else { options[second] - apart(0, second, a) };
        for b in seconds.iter().map(DigitSet::from) {
            let mut lasts = options[last] - apart(0, last, a) - apart(second, last, b);
            for &witness in &threatened {
                let left = position.digits(witness) - a - b;
                lasts = lasts - [DigitSet::ALL, left, DigitSet::EMPTY, DigitSet::EMPTY][left.len()];
            }
            if !lasts.is_empty() {
                for (index, digits) in [(0, a), (second, b), (last, lasts)] {
                    possible[index] = possible[index] | digits;
                }
                if possible == options {
                    return None;
                }
            }
        }
    }
    let lost = cells
        .iter()
        .zip(possible)
        .flat_map(|(&cell, kept)| position.candidates(cell.into(), DigitSet::ALL - kept));
    let pattern =
        Pattern::Exclusion { cells: cells.into(), digits: any, witnesses: threatened.to_vec() };
    let technique = [Technique::AlignedPairExclusion, Technique::AlignedTripleExclusion][N - 2];
    Step::new(technique, pattern).eliminating(lost.collect())
}
