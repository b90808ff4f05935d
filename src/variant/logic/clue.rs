//! What one clue says of its own cells, at a look.

use std::sync::Arc;

use super::equation::Equation;
use crate::variant::automaton::Automaton;
use crate::variant::cells::{Cell, CellSet, Digits, each_digit};
use crate::variant::model::{Relation, Spread};
use crate::variant::work::Work;

/// The digit at the first index allows these digits at the second.
pub(super) type Link = (usize, usize, Relation);

pub(super) enum Demand {
    /// Each in both directions.
    Links(Vec<Link>),
    /// For each case: digits that must all occur, and then those that are allowed in each cell.
    Cases(Vec<Digits>),
    Sums(Vec<Equation>),
    /// Each half of the cells has the same digits.
    Twins,
    Pattern(Arc<Automaton>),
    Spread(Spread),
    /// All clues of one choice hold. Their cells are indices among its own.
    Either(Vec<Vec<Clue>>),
}

#[derive(Clone, Copy)]
pub(super) enum Source {
    /// The puzzle's rule with this index.
    Rule(usize),
    /// What follows from each digit being equally often in these houses.
    Area(CellSet),
}

pub(super) struct Clue {
    pub(super) source: Source,
    pub(super) cells: Vec<Cell>,
    pub(super) set: CellSet,
    pub(super) demand: Demand,
    /// For each cell, a bit for each of the first 64 that it sees.
    peers: Vec<u64>,
    /// Whether each of its cases is one set of digits, in any order.
    pub(super) has_sets: bool,
}

impl Clue {
    pub(super) fn new(source: Source, cells: Vec<Cell>, demand: Demand, peers: &[CellSet]) -> Self {
        let is_set =
            |row: &[Digits]| row[0].count_ones() as usize == cells.len() && row[0] == row[1];
        let has_sets = matches!(&demand, Demand::Cases(rows) if rows.get(..2).is_some_and(is_set));
        let seen = cells.iter().map(|&cell| bits(&cells, &peers[usize::from(cell)]));
        let peers = if has_sets { Vec::new() } else { seen.collect() };
        Self { source, set: CellSet::of(&cells), cells, demand, peers, has_sets }
    }

    /// Its sum, if it has just one.
    pub(super) fn sum(&self) -> Option<&Equation> {
        match &self.demand {
            Demand::Sums(sums) if sums.len() == 1 => sums.first(),
            _ => None,
        }
    }

    /// The ticks that one look at it takes.
    pub(super) fn cost(&self) -> usize {
        match &self.demand {
            Demand::Links(links) => 4 * links.len(),
            Demand::Cases(rows) => 8 + rows.len() / 2,
            Demand::Sums(sums) => 8 * (self.cells.len() + sums.len()),
            Demand::Pattern(automaton) => 16 + automaton.moves(),
            Demand::Either(choices) => choices.len() * (16 + self.cells.len()),
            Demand::Twins | Demand::Spread(_) => 4 * self.cells.len(),
        }
    }

    /// Removes from its cells' `marks` what one look at it rules out. Returns whether it can still
    /// hold, as far as that is known when the work ends.
    pub(super) fn tighten(&self, marks: &mut [Digits], work: &Work<'_>) -> bool {
        match &self.demand {
            _ if marks.contains(&0) => false,
            Demand::Cases(_) => self.narrow_cases(marks, work) > 0,
            _ if work.spend(self.cost()).is_err() => true,
            Demand::Links(links) => follow(links, marks),
            Demand::Sums(sums) => sums.iter().all(|sum| sum.narrow(marks, &self.peers)),
            Demand::Twins => {
                let (a, b) = marks.split_at_mut(self.cells.len() / 2);
                copy_digits(a, b) && copy_digits(b, a)
            }
            Demand::Pattern(automaton) => automaton.narrow(marks),
            Demand::Spread(spread) => spread.narrow(marks),
            Demand::Either(choices) => choose(choices, marks, work),
        }
    }

    /// Keeps what any case leaves of the marks. Returns how many can still hold.
    pub(super) fn narrow_cases(&self, marks: &mut [Digits], work: &Work<'_>) -> usize {
        if work.spend(self.cost()).is_err() {
            return usize::MAX;
        }
        with_room(marks.len(), |useful| {
            let mut count = 0;
            self.each_case(marks, |_, case| {
                useful.iter_mut().zip(case).for_each(|(all, digits)| *all |= digits);
                count += 1;
            });
            marks.copy_from_slice(useful);
            count
        })
    }

    /// Tightens it where its cells have these `places` among more marks.
    pub(super) fn tighten_at(
        &self,
        marks: &mut [Digits],
        places: &[Cell],
        work: &Work<'_>,
    ) -> bool {
        with_room(places.len(), |own| {
            own.iter_mut().zip(places).for_each(|(own, &at)| *own = marks[usize::from(at)]);
            self.tighten(own, work)
                && places.iter().zip(own).all(|(&at, kept)| {
                    marks[usize::from(at)] &= *kept;
                    marks[usize::from(at)] != 0
                })
        })
    }

    /// Gives `look` the candidates of its cells.
    pub(super) fn on<T>(&self, board: &[Digits], look: impl FnOnce(&mut [Digits]) -> T) -> T {
        with_room(self.cells.len(), |marks| {
            marks.iter_mut().zip(&self.cells).for_each(|(own, &at)| *own = board[usize::from(at)]);
            look(marks)
        })
    }

    /// Visits each case that can still hold, with the digits that it needs, and what it leaves.
    pub(super) fn each_case(&self, marks: &[Digits], mut visit: impl FnMut(Digits, &[Digits])) {
        let Demand::Cases(rows) = &self.demand else { return };
        let all = marks.iter().fold(0, |all, digits| all | digits);
        with_room(marks.len(), |case| {
            for row in rows.chunks_exact(marks.len() + 1).filter(|row| row[0] & !all == 0) {
                let mut pairs = case.iter_mut().zip(marks.iter().zip(&row[1..]));
                let fits = pairs.all(|(own, (digits, allowed))| {
                    *own = digits & allowed;
                    *own != 0
                });
                if fits && self.singles(case, row[0]) {
                    visit(row[0], case);
                }
            }
        });
    }

    /// Singles among its cells, which hold all `needed` digits. Returns whether they can.
    fn singles(&self, marks: &mut [Digits], needed: Digits) -> bool {
        while self.has_sets || keep_apart(marks, &self.peers) {
            let [mut once, mut twice, mut fixed] = [0; 3];
            for &digits in &*marks {
                (once, twice) = (once | digits, twice | once & digits);
                fixed |= if self.has_sets && digits.is_power_of_two() { digits } else { 0 };
            }
            let mut is_settled = true;
            for digits in marks.iter_mut().filter(|digits| !digits.is_power_of_two()) {
                let lone = *digits & needed & !twice;
                let kept = if lone == 0 { *digits & !fixed } else { lone };
                if kept == 0 || lone & lone.wrapping_sub(1) != 0 {
                    return false;
                }
                is_settled &= std::mem::replace(digits, kept) == kept;
            }
            if is_settled {
                return needed & !once == 0;
            }
        }
        false
    }

    /// The classes of digits that take turns along it, such as the low and the high ones.
    pub(super) fn classes(&self, all: Digits) -> Vec<Digits> {
        let mut classes = match &self.demand {
            _ if self.cells.len() < 3 => Vec::new(),
            Demand::Links(links)
                if links.len() == 2 * (self.cells.len() - 1)
                    || links.len() == 2 * self.cells.len() =>
            {
                let next = |digits| allowed(&links[0].2, digits);
                let own = (0..16).fold(1, |own, _| own | next(next(own)));
                let alternate = |link: &Link| allowed(&link.2, own) == next(own);
                if links.iter().all(alternate) { vec![own, next(own)] } else { Vec::new() }
            }
            Demand::Cases(rows) if rows.chunks(self.cells.len() + 1).all(|row| row[0] == 0) => {
                Vec::from_iter(rows.iter().map(|digits| digits & all).filter(|&digits| digits != 0))
            }
            _ => Vec::new(),
        };
        classes.sort_unstable();
        classes.dedup();
        let union = classes.iter().fold(0, |all: Digits, own| all | own);
        let are_apart =
            classes.iter().map(|own| own.count_ones()).sum::<u32>() == union.count_ones();
        let are_wide = classes.iter().all(|own| own.count_ones() > 1);
        if classes.len() > 1 && are_apart && are_wide { classes } else { Vec::new() }
    }
}

/// Gives `work` so many empty sets of digits. Nearly all clues are short, and need no allocation.
fn with_room<T>(count: usize, work: impl FnOnce(&mut [Digits]) -> T) -> T {
    let (mut short, mut long) = ([0; 32], Vec::new());
    work(short.get_mut(..count).unwrap_or_else(|| {
        long.resize(count, 0);
        &mut long
    }))
}

/// A bit for each of the first 64 cells that is in the set.
pub(super) fn bits(cells: &[Cell], set: &CellSet) -> u64 {
    (0..64).zip(cells).map(|(bit, &cell)| u64::from(set.contains(cell)) << bit).sum()
}

/// Takes the digit of each cell that has only one from its peers. Returns whether all keep a candidate.
pub(super) fn keep_apart(marks: &mut [Digits], peers: &[u64]) -> bool {
    let is_single = |digits: Digits| u64::from(digits & digits.wrapping_sub(1) == 0);
    let mut singles = (0..64).zip(&*marks).map(|(bit, &own)| is_single(own) << bit).sum::<u64>();
    while singles != 0 {
        let index = singles.trailing_zeros() as usize;
        let (digit, mut seen) = (marks[index], peers[index]);
        if digit == 0 {
            return false;
        }
        singles &= singles - 1;
        while seen != 0 {
            let other = seen.trailing_zeros() as usize;
            singles |=
                (u64::from(marks[other] & digit != 0) & is_single(marks[other] & !digit)) << other;
            (marks[other], seen) = (marks[other] & !digit, seen & (seen - 1));
        }
    }
    true
}

/// Keeps what any choice that can hold leaves of the marks. Returns whether there is one.
fn choose(choices: &[Vec<Clue>], marks: &mut [Digits], work: &Work<'_>) -> bool {
    let start = marks.to_vec();
    marks.fill(0);
    for clues in choices {
        let (mut left, mut before) = (start.clone(), Vec::new());
        while clues.iter().all(|clue| clue.tighten_at(&mut left, &clue.cells, work)) {
            if left == before {
                marks.iter_mut().zip(left).for_each(|(all, digits)| *all |= digits);
                break;
            }
            before.clone_from(&left);
        }
    }
    !marks.contains(&0)
}

/// What a relation allows beside any of these digits.
pub(super) fn allowed(relation: &Relation, digits: Digits) -> Digits {
    each_digit(digits).fold(0, |all, digit| all | relation.0[digit - 1])
}

/// Goes along the links until nothing changes. Returns whether every cell keeps a candidate.
fn follow(links: &[Link], marks: &mut [Digits]) -> bool {
    loop {
        let mut is_settled = true;
        for &(from, to, ref relation) in links {
            let allowed = allowed(relation, marks[from]);
            is_settled &= marks[to] & !allowed == 0;
            marks[to] &= allowed;
        }
        if is_settled {
            return !marks.contains(&0);
        }
    }
}

/// Narrows cells that have the same digits as the `others`. Returns whether they can.
fn copy_digits(marks: &mut [Digits], others: &[Digits]) -> bool {
    let allowed = others.iter().fold(0, |all, digits| all | digits);
    marks.iter_mut().for_each(|digits| *digits &= allowed);
    !marks.contains(&0)
        && others.iter().all(|other| {
            let mut twins = marks.iter_mut().filter(|digits| **digits & other != 0);
            let (first, second) = (twins.next(), twins.next());
            first.map(|own| *own &= if second.is_none() { *other } else { allowed }).is_some()
        })
}
