//! A sum, and the least and the greatest that its cells can add up to.

use arrayvec::ArrayVec;

use crate::variant::cells::{Cell, CellSet, Digits, each_digit, only};
use crate::variant::layout::Layout;
use crate::variant::model::Sum;

/// The empty cells of a sum whose ways a person sees at a look.
pub(super) const FEW_CELLS: usize = 3;

/// Cells that see each other and have one factor, by their indices in a clue.
pub(super) struct Run {
    pub(super) factor: i32,
    pub(super) places: Vec<usize>,
}

/// The digits of the runs, each times its factor, add up to the total.
pub(super) struct Equation {
    pub(super) runs: Vec<Run>,
    pub(super) total: i32,
    /// It counts only where the cells with these indices hold such digits.
    condition: Vec<(usize, Digits)>,
}

impl Equation {
    /// For a clue with these `cells`, which are in order.
    pub(super) fn new(sum: &Sum, cells: &[Cell], peers: &[CellSet], layout: &Layout) -> Self {
        let place = |cell: Cell| cells.partition_point(|&own| own < cell);
        let split = |seen: &dyn Fn(Cell) -> CellSet| runs(sum, seen, &place);
        let mut runs = split(&|cell| peers[usize::from(cell)]);
        // A long sum may run along the rows, or the columns, or from region to region.
        for way in (0..3).filter(|_| sum.terms.len() > layout.size) {
            let key = |cell: Cell| {
                layout.place(cell).get(way).copied().ok_or(layout.regions[usize::from(cell)])
            };
            let along = split(&|cell| {
                peers[usize::from(cell)].iter().filter(|&own| key(own) == key(cell)).collect()
            });
            let worth =
                |runs: &[Run]| runs.iter().map(|run| run.places.len().pow(2)).sum::<usize>();
            runs = if worth(&along) > worth(&runs) { along } else { runs };
        }
        let condition = sum.condition.iter().map(|&(cell, digits)| (place(cell), digits)).collect();
        Self { runs, total: sum.total, condition }
    }

    pub(super) fn terms(&self) -> impl Iterator<Item = (usize, i32)> {
        self.runs.iter().flat_map(|run| run.places.iter().map(|&place| (place, run.factor)))
    }

    fn counts(&self, marks: &[Digits]) -> bool {
        self.condition.iter().all(|&(place, digits)| marks[place] & !digits == 0)
    }

    /// Goes through the ways to fill a few empty cells, and else takes its bounds. Returns whether it
    /// can still hold.
    pub(super) fn narrow(&self, marks: &mut [Digits], peers: &[u64]) -> bool {
        let (mut open, mut rest) = (ArrayVec::<_, FEW_CELLS>::new(), self.total);
        for run in &self.runs {
            for &place in &run.places {
                if marks[place].is_power_of_two() {
                    rest -= run.factor * (marks[place].ilog2() as i32 + 1);
                } else if open.try_push((place, run.factor)).is_err() {
                    return self.tighten(1, marks) && self.tighten(-1, marks);
                }
            }
        }
        if !self.counts(marks) {
            return true;
        }
        let (mut left, mut useful) = ([0; FEW_CELLS], [0; FEW_CELLS]);
        left.iter_mut().zip(&open).for_each(|(own, term)| *own = marks[term.0]);
        let holds = fill(&open, rest, &left, &mut useful, peers);
        open.iter().zip(useful).for_each(|(term, digits)| marks[term.0] = digits);
        holds
    }

    /// Removes each digit with which the sum, times the sign, is too great even at its least. Returns
    /// whether it can still hold.
    pub(super) fn tighten(&self, sign: i32, marks: &mut [Digits]) -> bool {
        if !self.counts(marks) {
            return true;
        }
        let least = self.runs.iter().map(|run| run.least(sign, marks, None)).sum::<Option<i32>>();
        let slack = least.map_or(-1, |least| sign * self.total - least);
        slack >= 0 && self.runs.iter().all(|run| run.tighten(sign, slack, marks))
    }
}

/// Adds to the `useful` digits of some terms those of their `marks` with which they make the total.
/// Returns whether there are any.
fn fill(
    terms: &[(usize, i32)],
    total: i32,
    marks: &[Digits],
    useful: &mut [Digits],
    peers: &[u64],
) -> bool {
    let &[(place, factor), ref others @ ..] = terms else { return total == 0 };
    let mut found = 0;
    if others.is_empty() {
        let digit = if factor.abs() == 1 { total * factor } else { total / factor };
        let fits = digit * factor == total && (1..=16).contains(&digit);
        found = if fits { marks[0] & only(digit as usize) } else { 0 };
    } else {
        for digit in each_digit(marks[0]) {
            let mut left = [0; FEW_CELLS];
            for (index, &(other, _)) in others.iter().enumerate() {
                let sees = peers[place].unbounded_shr(other as u32) & 1;
                left[index] = marks[index + 1] & !(only(digit) * sees as Digits);
            }
            let fits = fill(others, total - factor * digit as i32, &left, &mut useful[1..], peers);
            found |= only(digit) * Digits::from(fits);
        }
    }
    useful[0] |= found;
    found != 0
}

/// Long runs give the closest bounds, and the cell that sees most is likeliest to be in one.
fn runs(sum: &Sum, seen: &dyn Fn(Cell) -> CellSet, place: &dyn Fn(Cell) -> usize) -> Vec<Run> {
    let (mut left, mut runs) = (sum.cells(), Vec::new());
    for &(first, factor) in &sum.terms {
        while left.contains(first) {
            let alike = sum.terms.iter().filter(|term| term.1 == factor).map(|term| term.0);
            let (mut among, mut places) = (left & alike.collect(), Vec::new());
            while let Some(cell) = among.iter().max_by_key(|&cell| (among & seen(cell)).len()) {
                among = among & seen(cell);
                left.remove(cell);
                places.push(place(cell));
            }
            places.sort_unstable();
            runs.push(Run { factor, places });
        }
    }
    runs.sort_by_key(|run| (run.factor < 0, run.places[0]));
    runs
}

impl Run {
    /// The least that it can come to, times the sign, if its cells can differ. One of them may be
    /// `fixed` to a digit. Each of the others takes the first digit that is free, from its own best on.
    pub(super) fn least(
        &self,
        sign: i32,
        marks: &[Digits],
        fixed: Option<(usize, usize)>,
    ) -> Option<i32> {
        let factor = sign * self.factor;
        let all = self.places.iter().fold(0, |all, &place| all | marks[place]);
        let (mut free, mut sum) = fixed.map_or((all, 0), |(_, own)| (all & !only(own), own as u32));
        for &place in self.places.iter().filter(|&&place| fixed.is_none_or(|own| own.0 != place)) {
            let own = marks[place];
            let bit = match factor > 0 {
                true => std::num::NonZero::new(free & (own | own.wrapping_neg()))?.trailing_zeros(),
                false => (free & Digits::MAX.unbounded_shr(own.leading_zeros())).checked_ilog2()?,
            };
            (free, sum) = (free ^ 1 << bit, sum + bit + 1);
        }
        Some(factor * sum as i32)
    }

    /// Keeps the digits with which it exceeds its least by no more than the `slack`.
    fn tighten(&self, sign: i32, slack: i32, marks: &mut [Digits]) -> bool {
        let all = self.places.iter().fold(0, |all, &place| all | marks[place]);
        let span = 15 - all.leading_zeros() as i32 - all.trailing_zeros() as i32;
        if slack >= span * self.factor.abs() {
            return true;
        }
        let Some(most) = self.least(sign, marks, None).map(|least| least + slack) else {
            return false;
        };
        for &place in &self.places {
            // The worst digit is tried until one fits.
            while !marks[place].is_power_of_two() {
                let (mut own, rises) = (each_digit(marks[place]), sign * self.factor > 0);
                let Some(worst) = (if rises { own.last() } else { own.next() }) else { break };
                if self.least(sign, marks, Some((place, worst))).is_some_and(|own| own <= most) {
                    break;
                }
                marks[place] ^= only(worst);
            }
        }
        true
    }
}
