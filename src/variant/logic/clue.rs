//! What one clue says of its own cells.

use std::sync::Arc;

use super::Technique;
use super::filling::{self, Link, Skyline, Total};
use super::position::Marks;
use crate::variant::automaton::Automaton;
use crate::variant::cells::{Cell, CellSet, Digits, MOST_CELLS, each_digit, only};
use crate::variant::model::Spread;
use crate::variant::work::Work;

/// A beginner keeps so many ways to fill a cage in mind. Two cells never have more.
const FEW_CASES: usize = 4;
/// The empty cells of a sum that a beginner can follow.
const FEW_CELLS: usize = 3;
/// The same for a sum that the player must first work out.
const FEW_INNIES: usize = 2;

/// With so many empty cells, the ways to fill a line tell more than its links do, and can be listed.
const TRIED_ON_LINES: std::ops::RangeInclusive<usize> = 3..=5;

pub(super) enum Demand {
    /// Each in both directions.
    Links(Vec<Link>),
    /// For each case: digits that must all occur, and then those that are allowed in each cell.
    Cases(Vec<Digits>),
    /// Each cell's factor, and the total. It counts only where some cells hold such digits.
    Sum(Vec<i32>, i32, Vec<(Cell, Digits)>),
    /// So many digits exceed all before them.
    Skyline(usize),
    /// Each half of the cells has the same digits.
    Twins,
    Pattern(Arc<Automaton>),
    Spread(Spread),
    /// All clues of one choice hold.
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
    are_distinct: bool,
    /// Whether each of its cases is one set of digits, in any order.
    pub(super) has_sets: bool,
}

impl Clue {
    pub(super) fn new(
        source: Source,
        cells: Vec<Cell>,
        mut demand: Demand,
        peers: &[CellSet],
    ) -> Self {
        if let (Demand::Links(links), 3..) = (&mut demand, cells.len()) {
            // The ways to fill a line keep peers apart. So must its links, as on a slow thermometer,
            // or a line would tell less once it is nearly full.
            let are_peers =
                |link: &&mut Link| peers[usize::from(cells[link.0])].contains(cells[link.1]);
            for (_, _, relation) in links.iter_mut().filter(are_peers) {
                (1..).zip(&mut relation.0).for_each(|(digit, allowed)| *allowed &= !only(digit));
            }
        }
        let seen = |&cell: &Cell| {
            let sees = |other: Cell| u64::from(peers[usize::from(cell)].contains(other));
            (0..64).zip(&cells).map(|(bit, &other)| sees(other) << bit).sum::<u64>()
        };
        let peers = Vec::from_iter(cells.iter().map(seen));
        let are_distinct = peers.iter().all(|seen| seen.count_ones() as usize + 1 == cells.len());
        let is_set =
            |row: &[Digits]| row[0].count_ones() as usize == cells.len() && row[0] == row[1];
        let has_sets = matches!(&demand, Demand::Cases(rows) if rows.get(..2).is_some_and(is_set));
        Self {
            source,
            set: CellSet::of(&cells),
            cells,
            demand,
            peers,
            are_distinct: are_distinct || has_sets,
            has_sets,
        }
    }

    /// Those on which it depends.
    pub(super) fn reach(&self) -> CellSet {
        match &self.demand {
            Demand::Sum(_, _, condition) => self.set | condition.iter().map(|own| own.0).collect(),
            _ => self.set,
        }
    }

    /// The candidates of its cells, in the start of `room`.
    pub(super) fn gather<'r>(&self, board: &Marks, room: &'r mut Marks) -> &'r mut [Digits] {
        let marks = &mut room[..self.cells.len().min(board.len())];
        marks.iter_mut().zip(&self.cells).for_each(|(own, &cell)| *own = board[usize::from(cell)]);
        marks
    }

    /// The ticks that one look at it takes.
    pub(super) fn cost(&self) -> usize {
        match &self.demand {
            Demand::Links(links) => 8 * links.len(),
            Demand::Cases(rows) => 16 + rows.len() / 2,
            Demand::Pattern(automaton) => 16 + automaton.moves(),
            Demand::Either(choices) => choices.len() * (16 + self.cells.len()),
            _ => self.cells.len(),
        }
    }

    /// Removes what the technique can from its cells' `marks`, if they hold the digits `held`. Returns
    /// whether the clue can still be satisfied, as far as that is known when the work ends.
    pub(super) fn narrow(
        &self,
        marks: &mut [Digits],
        board: &Marks,
        technique: Technique,
        held: Digits,
        work: &Work<'_>,
    ) -> bool {
        let (is_simple, is_brief) =
            (technique == Technique::SimpleRule, technique == Technique::RulePointing);
        let most_open = match technique {
            Technique::SimpleRule => FEW_CELLS,
            Technique::InniesAndOuties => FEW_INNIES,
            _ => usize::MAX,
        };
        let open = marks.iter().filter(|digits| !digits.is_power_of_two()).count();
        let holds = |&(cell, digits): &(Cell, Digits)| board[usize::from(cell)] & !digits == 0;
        match &self.demand {
            _ if marks.contains(&0) => false,
            _ if work.spend(self.cost()).is_err() => true,
            Demand::Links(links) => {
                follow(links, marks)
                    && (is_simple
                        || !TRIED_ON_LINES.contains(&open)
                        || filling::narrow(marks, is_brief, &self.peers, links, work, |_| ()))
            }
            Demand::Cases(_) => {
                let (mut useful, mut count) = ([0; MOST_CELLS], 0);
                self.each_case(marks, held, |_, case| {
                    useful.iter_mut().zip(case).for_each(|(all, digits)| *all |= digits);
                    count += 1;
                });
                if !is_simple || count <= FEW_CASES {
                    marks.copy_from_slice(&useful[..marks.len()]);
                }
                count > 0
            }
            Demand::Sum(factors, total, condition) => {
                open > most_open
                    || !condition.iter().all(holds)
                    || filling::narrow(marks, is_brief, &self.peers, &[], work, |marks| {
                        Total::new(factors, *total, marks)
                    })
            }
            &Demand::Skyline(count) => {
                let skyline =
                    |marks: &[Digits]| Skyline { count: count as i32, size: marks.len() as i32 };
                open > most_open
                    || filling::narrow(marks, is_brief, &self.peers, &[], work, skyline)
            }
            Demand::Twins => {
                let (a, b) = marks.split_at_mut(self.cells.len() / 2);
                copy_digits(a, b) && copy_digits(b, a)
            }
            Demand::Pattern(automaton) => open > most_open || automaton.narrow(marks),
            Demand::Spread(spread) => open > most_open || spread.narrow(marks),
            Demand::Either(choices) => open > most_open || self.choose(choices, marks, work),
        }
    }

    /// Keeps what any choice that can hold leaves of the marks. Returns whether there is one.
    fn choose(&self, choices: &[Vec<Self>], marks: &mut [Digits], work: &Work<'_>) -> bool {
        let mut start = [Digits::MAX; MOST_CELLS];
        for (&cell, digits) in self.cells.iter().zip(&mut *marks) {
            start[usize::from(cell)] = std::mem::take(digits);
        }
        let left = Vec::from_iter(choices.iter().filter_map(|clues| settled(clues, start, work)));
        for (&cell, digits) in self.cells.iter().zip(marks) {
            *digits = left.iter().fold(0, |all, board| all | board[usize::from(cell)]);
        }
        !left.is_empty()
    }

    /// Visits each case that can still hold, with the digits that it needs, and what it leaves.
    pub(super) fn each_case(
        &self,
        marks: &[Digits],
        held: Digits,
        mut visit: impl FnMut(Digits, &[Digits]),
    ) {
        let Demand::Cases(rows) = &self.demand else { return };
        let case = &mut [0; MOST_CELLS][..marks.len()];
        for row in rows.chunks_exact(self.cells.len() + 1) {
            let mut pairs = case.iter_mut().zip(marks.iter().zip(&row[1..]));
            let fits = pairs.all(|(own, (digits, allowed))| {
                *own = digits & allowed;
                *own != 0
            });
            if fits && singles(case, row[0] | held, self.are_distinct) {
                visit(row[0], case);
            }
        }
    }
}

/// What some clues leave of a board together, unless they cannot hold.
fn settled(clues: &[Clue], mut board: Marks, work: &Work<'_>) -> Option<Marks> {
    let room = &mut [0; MOST_CELLS];
    loop {
        let before = board;
        for clue in clues {
            let marks = clue.gather(&board, room);
            clue.narrow(marks, &board, Technique::Combinations, 0, work).then_some(())?;
            clue.cells
                .iter()
                .zip(marks)
                .for_each(|(&cell, kept)| board[usize::from(cell)] &= *kept);
        }
        if board == before {
            return Some(board);
        }
    }
}

/// Goes along the links until nothing changes. Returns whether every cell keeps a candidate.
fn follow(links: &[Link], marks: &mut [Digits]) -> bool {
    loop {
        let mut is_settled = true;
        for &(from, to, ref relation) in links {
            let allowed = each_digit(marks[from]).fold(0, |all, digit| all | relation.0[digit - 1]);
            is_settled &= marks[to] & !allowed == 0;
            marks[to] &= allowed;
        }
        if is_settled {
            return !marks.contains(&0);
        }
    }
}

/// Singles among cells that hold all `needed` digits. Returns whether they can.
fn singles(marks: &mut [Digits], needed: Digits, are_distinct: bool) -> bool {
    loop {
        let [mut once, mut twice, mut fixed] = [0; 3];
        for &digits in &*marks {
            (once, twice) = (once | digits, twice | once & digits);
            if are_distinct && digits.is_power_of_two() {
                if fixed & digits != 0 {
                    return false;
                }
                fixed |= digits;
            }
        }
        let mut is_settled = true;
        for digits in marks.iter_mut().filter(|digits| !digits.is_power_of_two()) {
            let lone = *digits & needed & !twice;
            let kept = if lone == 0 { *digits & !fixed } else { lone };
            if kept == 0 || lone.count_ones() > 1 {
                return false;
            }
            is_settled &= std::mem::replace(digits, kept) == kept;
        }
        if is_settled {
            return needed & !once == 0;
        }
    }
}

/// Narrows cells that have the same digits as the `others`. Returns whether they can.
fn copy_digits(marks: &mut [Digits], others: &[Digits]) -> bool {
    let allowed = others.iter().fold(0, |all, digits| all | digits);
    let needed = others.iter().filter(|digits| digits.is_power_of_two()).fold(0, |all, d| all | d);
    marks.iter_mut().for_each(|digits| *digits &= allowed);
    !marks.contains(&0) && singles(marks, needed, false)
}
