//! The kernel: each step narrows a different board in every lane. Nothing crosses lanes, so the
//! same code serves any size and any regions.
//!
//! A step returns a vector that is zero in the lanes where it finds no way on. On a full board it
//! finds every fault. Everything here is inlined, and has no closure, to get the back end's features.

use std::ops::{Index, IndexMut};

use super::prices::{Price, TOO_DEAR};
use super::program::{Bounds, Check, Overlap, Program, Step, Tables};
use crate::simd::{LaneMask, Lanes, Table};
use crate::variant::cells::{Cell, Digits, MOST_CELLS, up_to};

/// A cell's low bits are an index that needs no check of bounds.
const ROOM: usize = MOST_CELLS.next_power_of_two();

pub(super) struct Boards<V>(pub(super) [V; ROOM]);

impl<V> Boards<V> {
    /// The first cells, in so many eights.
    #[inline(always)]
    pub(super) fn tiles(&mut self, count: usize) -> &mut [[V; 8]] {
        &mut self.0.as_chunks_mut().0[..count]
    }
}

impl<V> Index<Cell> for Boards<V> {
    type Output = V;

    #[inline(always)]
    fn index(&self, cell: Cell) -> &V {
        &self.0[usize::from(cell) % ROOM]
    }
}

impl<V> IndexMut<Cell> for Boards<V> {
    #[inline(always)]
    fn index_mut(&mut self, cell: Cell) -> &mut V {
        &mut self.0[usize::from(cell) % ROOM]
    }
}

/// What the kernel does with candidates.
pub(super) trait Candidates: Lanes {
    #[inline(always)]
    fn less(self, other: Self) -> Self {
        self & (other ^ Self::splat(u16::MAX))
    }

    /// Zero for a single candidate.
    #[inline(always)]
    fn less_lowest(self) -> Self {
        self & (self - Self::splat(1))
    }

    #[inline(always)]
    fn lowest(self) -> Self {
        self & (Self::splat(0) - self)
    }

    /// The digits above the lowest.
    #[inline(always)]
    fn above(self) -> Self {
        self ^ (Self::splat(0) - self)
    }

    /// Zero where `fault` is not.
    #[inline(always)]
    fn unless(self, fault: Self) -> Self {
        fault.if_zero(self, Self::splat(0))
    }
}

impl<V: Lanes> Candidates for V {}

/// The digits in some cells: at all, in two or more, as a cell's only one, and twice as that.
pub(super) struct Census<V> {
    pub(super) once: V,
    twice: V,
    pub(super) fixed: V,
    clash: V,
}

pub(super) struct Sweep<'a, V> {
    program: &'a Program,
    pub(super) boards: Boards<V>,
    /// For a step's own use.
    notes: [Boards<V>; 2],
    pub(super) all: V,
    /// For a pattern's own use: whether each node is reached, and whether it leads on.
    pub(super) nodes: Vec<[V; 2]>,
    /// The same for choices.
    pub(super) stack: Vec<[V; 2]>,
}

impl<'a, V: Lanes> Sweep<'a, V> {
    #[inline(always)]
    pub(super) fn new(program: &'a Program) -> Self {
        let empty = [V::splat(0); ROOM];
        let all = V::splat(up_to(program.size));
        let (boards, notes) = (Boards(empty), [Boards(empty), Boards(empty)]);
        Self { program, boards, notes, all, nodes: Vec::new(), stack: Vec::new() }
    }

    #[inline(always)]
    pub(super) fn step(&mut self, step: &Step) -> V {
        match &step.check {
            Check::Either(turns) => self.either(&step.cells, turns),
            _ => self.plain_step(step),
        }
    }

    #[inline(always)]
    pub(super) fn plain_step(&mut self, Step { cells, check }: &Step) -> V {
        let program = self.program;
        match check {
            // With a known length the cells stay in registers.
            Check::House if cells.len() == 9 => self.house(&cells[..9]),
            Check::House if cells.len() == 12 => self.house(&cells[..12]),
            Check::House => self.house(cells),
            Check::Distinct(overlaps) => {
                let census = self.census(cells);
                let (count, size) = (census.once.count(), V::splat(cells.len() as u16));
                let needed = census.once.unless(count.excess(size)) | self.enclose(overlaps);
                let way = self.narrow(cells, &census, self.all, needed);
                self.point(overlaps, needed);
                way.unless(size.excess(count))
            }
            Check::Sets(sets, overlaps) => self.sets(cells, sets, overlaps),
            Check::Cases(rows, overlaps) => self.cases(cells, rows, overlaps),
            Check::Pairs(relation) => {
                let [a, b, c, d] =
                    self.look_up(self.boards[cells[0]], &program.relations[*relation]);
                self.keep(&cells[1..], a | b | c | d)
            }
            Check::Band(3) if cells.len() == 27 => self.band(&cells[..27], 3, 3),
            Check::Band(lines) => self.band(cells, *lines, program.size / lines),
            Check::Within(others) => self.keep(cells, self.union(others)),
            Check::Twins => {
                let (a, b) = cells.split_at(cells.len() / 2);
                self.keep(cells, self.union(a) & self.union(b))
            }
            Check::Sum(bounds) if bounds.terms.is_empty() => self.doubt(bounds),
            Check::Sum(bounds) => self.sum(bounds),
            Check::Skyline(count) => self.skyline(cells, *count),
            Check::Pattern(automaton) => self.pattern(cells, automaton),
            Check::Spread(spread) => self.spread(spread),
            Check::Either(_) => unreachable!("choices within choices are written out"),
        }
    }

    /// Those of these lanes whose boards are full, and have every digit in every house.
    #[inline(always)]
    pub(super) fn filled(&self, lanes: LaneMask) -> LaneMask {
        let (program, none) = (self.program, V::splat(0));
        let mut faults = none;
        for digits in &self.boards.0[..program.start.len()] {
            faults = faults | digits.less_lowest();
        }
        if faults.equal(none) & lanes != 0 {
            for house in &program.steps[..program.house_steps] {
                faults = faults | self.all ^ self.union(&house.cells);
            }
        }
        faults.equal(none) & lanes
    }

    /// Adds up each cell's cheapest candidate, and keeps those that the other cells leave room for.
    #[inline(always)]
    pub(super) fn afford(&mut self, prices: &[Price]) -> V {
        let (too_dear, mut spent) = (V::splat(TOO_DEAR), V::splat(0));
        for Price { cell, savings, .. } in prices {
            let [a, b, c, d] = self.look_up(self.boards[*cell], savings);
            let least = (too_dear - a).min(too_dear - b).min(too_dear - c).min(too_dear - d);
            (self.notes[0][*cell], spent) = (least, spent + least);
        }
        for Price { cell, excluded, .. } in prices {
            let index = (spent + V::splat(16) - self.notes[0][*cell]).next_nibble();
            self.boards[*cell] = self.boards[*cell].less(index.look_up(excluded));
        }
        too_dear.excess(spent)
    }

    #[inline(always)]
    fn look_up(&self, digits: V, [a, b, c, d]: &Tables) -> [V; 4] {
        let second = digits.next_nibble();
        let third = second.next_nibble();
        let last =
            if self.program.size > 12 { third.next_nibble().look_up(d) } else { V::splat(0) };
        [digits.look_up(a), second.look_up(b), third.look_up(c), last]
    }

    #[inline(always)]
    fn mirror(&self, digits: V) -> V {
        let [a, b, c, d] = self.look_up(digits, &self.program.mirror);
        a | b | c | d
    }

    /// The digits below the highest.
    #[inline(always)]
    fn below(&self, digits: V) -> V {
        let [a, b, c, d] = self.look_up(digits, &BELOW);
        a | b | c | d
    }

    #[inline(always)]
    fn total(&self, digits: V) -> V {
        let [a, b, c, d] = self.look_up(digits, &TOTALS);
        a + b + c + d
    }

    #[inline(always)]
    fn union(&self, cells: &[Cell]) -> V {
        let mut digits = V::splat(0);
        for &cell in cells {
            digits = digits | self.boards[cell];
        }
        digits
    }

    #[inline(always)]
    pub(super) fn keep(&mut self, cells: &[Cell], digits: V) -> V {
        let mut least = self.all;
        for &cell in cells {
            self.boards[cell] = self.boards[cell] & digits;
            least = least.min(self.boards[cell]);
        }
        least
    }

    #[inline(always)]
    pub(super) fn census(&self, cells: &[Cell]) -> Census<V> {
        let [mut once, mut twice, mut fixed, mut clash] = [V::splat(0); 4];
        for &cell in cells {
            let digits = self.boards[cell];
            let single = digits.unless(digits.less_lowest());
            (once, twice) = (once | digits, twice | once & digits);
            (fixed, clash) = (fixed | single, clash | fixed & single);
        }
        Census { once, twice, fixed, clash }
    }

    /// Naked and hidden singles, in cells that differ.
    #[inline(always)]
    fn narrow(&mut self, cells: &[Cell], census: &Census<V>, allowed: V, needed: V) -> V {
        let (open, lone) = (allowed.less(census.fixed), needed.less(census.twice));
        let mut least = self.all;
        for &cell in cells {
            let digits = self.boards[cell];
            let kept = digits & digits.less_lowest().if_zero(allowed, open);
            self.boards[cell] = (kept & lone).if_zero(kept, kept & lone);
            least = least.min(kept);
        }
        least.unless(census.clash)
    }

    #[inline(always)]
    fn house(&mut self, cells: &[Cell]) -> V {
        let census = self.census(cells);
        self.narrow(cells, &census, self.all, self.all).unless(self.all.less(census.once))
    }

    /// Where a line and a box cross, a digit that one has nowhere else leaves the rest of the other.
    #[inline(always)]
    #[expect(clippy::needless_range_loop, reason = "a range is sure to be unrolled")]
    fn band(&mut self, cells: &[Cell], count: usize, width: usize) -> V {
        let none = V::splat(0);
        // For each line and each box: the digits in one part or more, in two, and those bound to one.
        let [mut lines, mut boxes] = [[[none; 3]; 8]; 2];
        for line in 0..count {
            for own in 0..count {
                let part = line * count + own;
                let digits = self.union(&cells[part * width..][..width]);
                for [once, twice, _] in [&mut lines[line], &mut boxes[own]] {
                    (*once, *twice) = (*once | digits, *twice | *once & digits);
                }
                self.notes[0].0[part] = digits;
            }
        }
        let mut clash = none;
        for line in 0..count {
            for own in 0..count {
                let part = &mut self.notes[0].0[line * count + own];
                *part = part.less(lines[line][1] & boxes[own][1]);
                for [.., bound] in [&mut lines[line], &mut boxes[own]] {
                    (clash, *bound) = (clash | *bound & *part, *bound | *part);
                }
            }
        }
        for line in 0..count {
            for own in 0..count {
                let part = line * count + own;
                let taken = (lines[line][2] | boxes[own][2]).less(self.notes[0].0[part]);
                for &cell in &cells[part * width..][..width] {
                    self.boards[cell] = self.boards[cell].less(taken);
                }
            }
        }
        self.all.unless(clash)
    }

    /// The digits that a house has only within a group. The group's other cells lose them.
    #[inline(always)]
    fn enclose(&mut self, overlaps: &[Overlap]) -> V {
        let mut elsewhere = self.all;
        for Overlap { beyond, rest } in overlaps {
            let digits = self.union(rest);
            self.keep(beyond, digits);
            elsewhere = elsewhere & digits;
        }
        self.all ^ elsewhere
    }

    /// A house's other cells lose the digits that are needed, and have no place beyond it.
    #[inline(always)]
    fn point(&mut self, overlaps: &[Overlap], needed: V) {
        for Overlap { beyond, rest } in overlaps {
            self.keep(rest, self.union(beyond) | self.all.less(needed));
        }
    }

    #[inline(always)]
    fn sets(&mut self, cells: &[Cell], sets: &[Digits], overlaps: &[Overlap]) -> V {
        let enclosed = self.enclose(overlaps);
        let census = self.census(cells);
        let (present, absent) = (census.fixed | enclosed, self.all ^ census.once);
        let (mut allowed, mut needed) = (V::splat(0), self.all);
        for &set in sets {
            let set = V::splat(set);
            let mut least = set.unless(set & absent | present.less(set));
            for &cell in cells {
                least = least.min(self.boards[cell] & set);
            }
            allowed = least.if_zero(allowed, allowed | set);
            needed = least.if_zero(needed, needed & set);
        }
        let way = self.narrow(cells, &census, allowed, needed);
        self.point(overlaps, needed);
        way
    }

    #[inline(always)]
    fn cases(&mut self, cells: &[Cell], rows: &[Digits], overlaps: &[Overlap]) -> V {
        let (none, mut needed) = (V::splat(0), self.all);
        self.notes[0].0[..cells.len()].fill(none);
        for row in rows.chunks_exact(cells.len() + 1) {
            let (mut least, mut present) = (self.all, none);
            for (&cell, &allowed) in cells.iter().zip(&row[1..]) {
                let digits = self.boards[cell] & V::splat(allowed);
                (least, present) = (least.min(digits), present | digits);
            }
            let holds = least.if_zero(none, self.all).unless(V::splat(row[0]).less(present));
            for (supported, &allowed) in self.notes[0].0.iter_mut().zip(&row[1..]) {
                *supported = *supported | holds & V::splat(allowed);
            }
            needed = needed.less(holds.less(V::splat(row[0])));
        }
        for (&cell, &supported) in cells.iter().zip(&self.notes[0].0) {
            self.boards[cell] = self.boards[cell] & supported;
        }
        self.point(overlaps, needed);
        self.notes[0][0]
    }

    /// Zero where the sum's condition is known to hold.
    #[inline(always)]
    fn doubt(&self, bounds: &Bounds) -> V {
        let mut doubt = V::splat(0);
        for &(cell, digits) in &bounds.condition {
            doubt = doubt | self.boards[cell].less(V::splat(digits));
        }
        doubt
    }

    /// Finds the least that the terms can add up to, and what that leaves to each cell. The
    /// greatest is the same in the mirror.
    #[inline(always)]
    fn sum(&mut self, bounds: &Bounds) -> V {
        let (none, one) = (V::splat(0), V::splat(1));
        let mut least = [none; 2];
        for terms in &bounds.terms {
            let (mut taken, mut passed) = ([none; 2], [none; 2]);
            for &cell in &terms.cells {
                let lowest = [self.boards[cell].lowest(), self.mirror(self.boards[cell]).lowest()];
                for side in 0..2 {
                    // The carry moves on to the next digit that no other cell has taken.
                    let next = taken[side] + lowest[side];
                    passed[side] = passed[side] | next ^ taken[side] ^ lowest[side];
                    taken[side] = taken[side] | next;
                    self.notes[side][cell] = lowest[side];
                }
            }
            // Without a cell, the others give up the last digit to which any was moved on from it.
            for &cell in &terms.cells {
                for (notes, passed) in self.notes.iter_mut().zip(passed) {
                    notes[cell] = ((passed | notes[cell]) + notes[cell]).less(passed);
                }
            }
            let factor = V::splat(terms.factor);
            let [up, down] = [self.total(taken[0]) * factor, self.total(taken[1]) * factor];
            least = if terms.is_negative {
                [least[0] + down, least[1] + up]
            } else {
                [least[0] + up, least[1] + down]
            };
        }
        let unbounded = self.doubt(bounds).if_zero(none, V::splat(u16::MAX));
        let totals =
            [V::splat(bounds.totals[0]) | unbounded, V::splat(bounds.totals[1]) | unbounded];
        let slack = [totals[0].excess(least[0]), totals[1].excess(least[1])];
        let mut way = one.unless(least[0].excess(totals[0]) | least[1].excess(totals[1]));
        for terms in &bounds.terms {
            let [up, down] = if terms.is_negative { [slack[1], slack[0]] } else { slack };
            let [up, down] = [power(up, terms.factor), power(down, terms.factor)];
            for &cell in &terms.cells {
                let high_enough = self.mirror(self.notes[1][cell] * down - one);
                self.boards[cell] =
                    self.boards[cell] & high_enough & (self.notes[0][cell] * up - one);
                way = way.min(self.boards[cell]);
            }
        }
        way
    }

    /// Goes along the line and back. The notes hold the digits that may be the highest so far, for
    /// each place and each number of digits seen.
    #[inline(always)]
    fn skyline(&mut self, cells: &[Cell], count: usize) -> V {
        let none = V::splat(0);
        let mut highest = [none; 17];
        // The highest so far is no lower than any digit that has no place further on.
        let mut later = none;
        for &cell in cells.iter().rev() {
            self.notes[1][cell] = self.below(self.all.less(later));
            later = later | self.boards[cell];
        }
        highest[1] = self.boards[cells[0]].less(self.notes[1][cells[0]]);
        for (place, &cell) in cells[1..].iter().enumerate() {
            let (digits, too_low) =
                (self.boards[cell], self.notes[1][cell] | V::splat(up_to(place + 1)));
            for seen in (1..=count).rev() {
                self.notes[0].0[16 * place + seen - 1] = highest[seen];
                highest[seen] = (highest[seen] & digits.above()
                    | digits & highest[seen - 1].above())
                .less(too_low);
            }
        }
        let way = highest[count];
        highest = [none; 17];
        highest[count] = way;
        for (place, &cell) in cells[1..].iter().enumerate().rev() {
            let (digits, mut supported, mut fewer) = (self.boards[cell], none, none);
            for seen in 1..=count.min(place + 2) {
                let before = self.notes[0].0[16 * place + seen - 1];
                let stays = highest[seen] & before & digits.above();
                let rises = highest[seen] & digits & fewer.above();
                supported = supported | rises | self.below(stays);
                highest[seen - 1] = highest[seen - 1] | self.below(rises) & fewer;
                (highest[seen], fewer) = (stays, before);
            }
            self.boards[cell] = digits & supported;
        }
        self.boards[cells[0]] = highest[1];
        way
    }
}

/// Two to the power of how often `factor` goes into `slack`, or at most 2¹⁵.
#[inline(always)]
pub(super) fn power<V: Lanes>(mut slack: V, factor: u16) -> V {
    if factor > 1 {
        let mut quotient = V::splat(0);
        for bit in [8, 4, 2, 1] {
            let part = V::splat(factor.saturating_mul(bit));
            let lacking = part.excess(slack);
            (slack, quotient) =
                (slack - part.unless(lacking), quotient | V::splat(bit).unless(lacking));
        }
        slack = quotient;
    }
    slack.min(V::splat(15)).look_up(&UP_TO) + V::splat(1)
}

/// Defines tables at compile time, by the word for a set of digits.
macro_rules! constant {
    (|$digits:ident| $word:expr) => {{
        let (mut tables, mut index) = ([Table::new([0; 16]); 4], 0);
        let mut words = [0; 16];
        while index < 64 {
            let $digits: u16 = (index % 16) << (index / 16 * 4);
            words[index as usize % 16] = $word;
            tables[index as usize / 16] = Table::new(words);
            index += 1;
        }
        tables
    }};
}

static BELOW: Tables =
    constant!(|digits| if digits == 0 { 0 } else { up_to(digits.ilog2() as usize) });
static TOTALS: Tables = constant!(|digits| total_of(digits));
static UP_TO: Table = constant!(|count| up_to(count as usize % 16))[0];

const fn total_of(digits: Digits) -> u16 {
    if digits == 0 {
        0
    } else {
        digits.trailing_zeros() as u16 + 1 + total_of(digits & (digits - 1))
    }
}
