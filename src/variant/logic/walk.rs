//! Looks for arguments, by the easiest technique first, and applies them.

use std::mem::take;

use super::argument::{Argument, Reasoner};
use super::clue::Demand;
use super::facts::Unit;
use super::position::Broken;
use super::{Facts, Position, Technique};
use crate::budget::Undecided;
use crate::variant::cells::{Cell, CellSet, Digits, MOST_CELLS, each_digit, only, up_to};
use crate::variant::work::Work;

/// A clue without cases seldom needs a digit unless one of its cells has at most so many candidates.
const NARROW: u32 = 3;

/// When a walk has done its job.
#[derive(Clone, Copy)]
pub(in crate::variant) enum Goal {
    AnyDigit,
    /// All of these are filled.
    Cells(CellSet),
    FullBoard,
    /// Even a full board is checked, since it may be wrong.
    Nothing,
}

/// Why a walk has ended before it ran out of arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::variant) enum End {
    Reached,
    Broken,
    /// [`Work::check`] tells more.
    Undecided,
}

impl From<Undecided> for End {
    fn from(_: Undecided) -> Self {
        Self::Undecided
    }
}

impl From<Broken> for End {
    fn from(_: Broken) -> Self {
        Self::Broken
    }
}

#[derive(Clone)]
pub(in crate::variant) struct Walk<'a> {
    pub(in crate::variant) facts: &'a Facts,
    pub(in crate::variant) work: &'a Work<'a>,
    pub(in crate::variant) board: Position,
    pub(super) goal: Goal,
    /// The cells that have changed since each technique was last tried. It passes them on to the next.
    unseen: [CellSet; Technique::ALL.len()],
    /// The arguments that have changed the board, if they are wanted.
    pub(super) log: Option<Vec<Argument>>,
    pub(in crate::variant) hardest: Option<Technique>,
}

impl<'a> Walk<'a> {
    pub(in crate::variant) fn new(
        facts: &'a Facts,
        board: Position,
        goal: Goal,
        work: &'a Work<'a>,
    ) -> Self {
        let mut unseen = [CellSet::default(); _];
        unseen[0] = CellSet::first(facts.peers.len());
        Self { facts, work, board, goal, unseen, log: None, hardest: None }
    }

    pub(super) fn reasoner(&self) -> Reasoner<'a> {
        Reasoner { facts: self.facts, work: self.work }
    }

    /// A walk from the same board that logs its arguments, and may turn out to be wrong.
    pub(super) fn trial(&self) -> Self {
        Self { board: self.board.clone(), goal: Goal::Nothing, log: Some(Vec::new()), ..*self }
    }

    /// Goes on until no technique up to `last` finds anything. Contradictions are not looked for.
    pub(in crate::variant) fn run(&mut self, last: Technique) -> Result<(), End> {
        let techniques = &Technique::ALL[..=last.min(Technique::HiddenQuad).index()];
        self.unseen[0] = self.unseen[0] | take(&mut self.board.changed);
        'easiest: loop {
            for &technique in techniques {
                if self.try_technique(technique)? {
                    continue 'easiest;
                }
            }
            return Ok(());
        }
    }

    /// Returns whether it has found anything.
    pub(super) fn try_technique(&mut self, technique: Technique) -> Result<bool, End> {
        let index = technique.index();
        let cells = take(&mut self.unseen[index]);
        self.unseen[index + 1] = self.unseen[index + 1] | cells;
        let before = take(&mut self.unseen[0]);
        let outcome = if cells.is_empty() { Ok(()) } else { self.search(technique, cells) };
        let has_found = !self.unseen[0].is_empty();
        self.unseen[0] = self.unseen[0] | before;
        outcome.map(|()| has_found)
    }

    pub(super) fn offer(&mut self, argument: Argument) -> Result<(), End> {
        let empty = self.board.empty;
        let outcome = self.reasoner().apply(&argument, &mut self.board);
        self.work.check()?;
        if outcome.is_ok() && self.board.changed.is_empty() {
            return Ok(());
        }
        self.unseen[0] = self.unseen[0] | take(&mut self.board.changed);
        self.hardest = self.hardest.max(Some(argument.technique()));
        if let Some(log) = &mut self.log {
            log.push(argument);
        }
        outcome?;
        let is_reached = match self.goal {
            Goal::AnyDigit => self.board.empty != empty,
            Goal::Cells(cells) => !self.board.empty.meets(cells),
            Goal::FullBoard => self.board.empty.is_empty(),
            Goal::Nothing => false,
        };
        if is_reached { Err(End::Reached) } else { Ok(()) }
    }

    /// Offers the technique's arguments that the `changed` cells may have brought about.
    fn search(&mut self, technique: Technique, changed: CellSet) -> Result<(), End> {
        use Technique::*;
        let facts = self.facts;
        // Singles and clues take a look at each cell, and the others at each candidate.
        let looks = if technique < LockedCandidates { 1 } else { facts.size };
        self.work.spend(looks * facts.peers.len() + facts.clues_of(technique).len() / 4)?;
        let mut houses =
            (0..facts.houses.len()).filter(|&house| facts.houses[house].set.meets(changed));
        let mut clues =
            facts.clues_of(technique).filter(|&clue| facts.clues[clue].set.meets(changed));
        match technique {
            // On a larger board the two are of one grade, and the last cell of a line can wait.
            HiddenSingleInBox | HiddenSingleInLine => houses.try_for_each(|house| {
                let own = &facts.houses[house];
                let is_easy = (own.unit == Unit::Other && own.rule.is_none())
                    || (facts.size <= 6 && (own.set & self.board.empty).lone().is_some());
                if is_easy == (technique == HiddenSingleInBox) {
                    self.hidden_singles(house, technique)
                } else {
                    Ok(())
                }
            }),
            NakedSingle => (changed & self.board.empty).iter().try_for_each(|cell| {
                let is_single = self.board.at(cell).is_power_of_two();
                if is_single { self.offer(Argument::NakedSingle(cell)) } else { Ok(()) }
            }),
            SimpleRule | Combinations | InniesAndOuties | Leftovers | LongInniesAndOuties => {
                clues.try_for_each(|clue| self.offer(Argument::Clue(clue, technique)))
            }
            LockedCandidates => houses.try_for_each(|house| {
                let digits = self.board.union(facts.houses[house].set & self.board.empty);
                each_digit(digits).try_for_each(|digit| {
                    let pays =
                        !facts.seeing(&self.board, digit, facts.houses[house].set).is_empty();
                    if pays { self.offer(Argument::Locked { house, digit }) } else { Ok(()) }
                })
            }),
            RulePointing => clues.try_for_each(|clue| self.pointing(clue)),
            RuleClaiming => houses.try_for_each(|house| self.claiming(house)),
            NakedPair => self.naked_sets(2, changed),
            NakedTriple => self.naked_sets(3, changed),
            NakedQuad => self.naked_sets(4, changed),
            HiddenPair => houses.try_for_each(|house| self.hidden_sets(2, house)),
            HiddenTriple => houses.try_for_each(|house| self.hidden_sets(3, house)),
            HiddenQuad => houses.try_for_each(|house| self.hidden_sets(4, house)),
            XWing => (1..=facts.size).try_for_each(|digit| self.fish(2, digit)),
            Swordfish => (1..=facts.size).try_for_each(|digit| self.fish(3, digit)),
            XyWing | XyzWing => self.wings(technique),
            ShortContradiction | LongContradiction | Classic(_) => Ok(()),
        }
    }

    fn hidden_singles(&mut self, house: usize, technique: Technique) -> Result<(), End> {
        let [mut once, mut twice, mut placed] = [0; 3];
        for &cell in &self.facts.houses[house].cells {
            let digits = self.board.at(cell);
            (once, twice) = (once | digits, twice | once & digits);
            placed |= if self.board.empty.contains(cell) { 0 } else { digits };
        }
        each_digit(up_to(self.facts.size) & !twice & !placed)
            .try_for_each(|digit| self.offer(Argument::HiddenSingle { house, digit, technique }))
    }

    fn pointing(&mut self, clue: usize) -> Result<(), End> {
        let own = &self.facts.clues[clue];
        let mut digits = self.board.union(own.set & self.board.empty);
        let is_narrow = |cell| self.board.at(cell).count_ones() <= NARROW;
        if digits != 0 && matches!(own.demand, Demand::Cases(_)) {
            self.work.spend(own.cost())?;
            own.each_case(own.gather(&self.board.marks, &mut [0; MOST_CELLS]), 0, |needed, _| {
                digits &= needed
            });
        } else if !(own.set & self.board.empty).iter().any(is_narrow) {
            return Ok(());
        }
        each_digit(digits).try_for_each(|digit| {
            let pays = !self.facts.seeing(&self.board, digit, own.set).is_empty();
            if pays { self.offer(Argument::Pointing { clue, digit }) } else { Ok(()) }
        })
    }

    fn claiming(&mut self, house: usize) -> Result<(), End> {
        let (facts, cells) = (self.facts, self.facts.houses[house].set & self.board.empty);
        self.work.spend(facts.clues_of(Technique::RuleClaiming).len())?;
        for clue in facts.clues_of(Technique::RuleClaiming) {
            let own = &facts.clues[clue];
            if own.has_sets && own.set.meets(cells) {
                let digits = self.board.union(cells & own.set) & !self.board.union(cells - own.set);
                each_digit(digits)
                    .try_for_each(|digit| self.offer(Argument::Claiming { clue, house, digit }))?;
            }
        }
        Ok(())
    }

    fn naked_sets(&mut self, count: usize, changed: CellSet) -> Result<(), End> {
        let is_small = |&cell: &Cell| self.board.at(cell).count_ones() as usize <= count;
        let small = CellSet::from_iter(self.board.empty.iter().filter(is_small));
        self.grow_naked_set(count, (CellSet::default(), 0), small & changed, small)
    }

    /// The next cell is one of `next`, and those after it are `among` these.
    fn grow_naked_set(
        &mut self,
        count: usize,
        (cells, digits): (CellSet, Digits),
        next: CellSet,
        mut among: CellSet,
    ) -> Result<(), End> {
        if cells.len() == count {
            return self.offer(Argument::NakedSet(cells));
        }
        self.work.spend(4 * next.len())?;
        for cell in next.iter() {
            among.remove(cell);
            let grown = (cells | CellSet::of(&[cell]), digits | self.board.at(cell));
            if grown.1.count_ones() as usize <= count {
                let seen = among & self.facts.peers[usize::from(cell)];
                self.grow_naked_set(count, grown, seen, seen)?;
            }
        }
        Ok(())
    }

    fn hidden_sets(&mut self, count: usize, house: usize) -> Result<(), End> {
        let cells = self.facts.houses[house].set & self.board.empty;
        let places = each_digit(self.board.union(cells))
            .map(|digit| (digit, self.board.places(digit) & cells));
        let places = Vec::from_iter(places.filter(|(_, places)| places.len() <= count));
        each_choice(&places, count, &mut Vec::new(), &mut |chosen| {
            if CellSet::union(chosen.iter().map(|&(_, places)| places)).len() > count {
                return Ok(());
            }
            let digits = chosen.iter().map(|&(digit, _)| only(digit)).sum();
            self.offer(Argument::HiddenSet { house, digits })
        })
    }

    /// The bases are all rows, all columns, or all other houses.
    fn fish(&mut self, count: usize, digit: usize) -> Result<(), End> {
        let (facts, open) = (self.facts, self.board.places(digit) & self.board.empty);
        let houses = facts.houses.iter().map(|house| house.set & open).enumerate();
        let houses = Vec::from_iter(houses.filter(|(_, places)| !places.is_empty()));
        let bases =
            Vec::from_iter(houses.iter().copied().filter(|(_, places)| places.len() <= count));
        let kind = |house: usize| facts.houses[house].unit;
        bases.chunk_by(|a, b| kind(a.0) == kind(b.0)).try_for_each(|bases| {
            each_choice(bases, count, &mut Vec::new(), &mut |chosen| {
                self.work.spend(count * houses.len())?;
                let others = houses.iter().filter(|house| !chosen.contains(house));
                let own = CellSet::union(chosen.iter().map(|&(_, places)| places));
                let Some(covers) = cover(own, count, others) else { return Ok(()) };
                let bases = chosen.iter().map(|&(house, _)| house).collect();
                self.offer(Argument::Fish { digit, bases, covers })
            })
        })
    }

    fn wings(&mut self, technique: Technique) -> Result<(), End> {
        let with = |count| {
            CellSet::from_iter(
                self.board.empty.iter().filter(|&cell| self.board.at(cell).count_ones() == count),
            )
        };
        let (pivots, pairs) = (with(if technique == Technique::XyWing { 2 } else { 3 }), with(2));
        for pivot in pivots.iter() {
            let pincers = (pairs & self.facts.peers[usize::from(pivot)]).to_vec();
            each_choice(&pincers, 2, &mut Vec::new(), &mut |chosen| {
                let cells = [pivot, chosen[0], chosen[1]];
                let [own, a, b] = cells.map(|cell| self.board.at(cell));
                if (own | a | b).count_ones() != 3 || !(a & b).is_power_of_two() {
                    return Ok(());
                }
                self.offer(Argument::Wing { cells, digit: (a & b).ilog2() as usize + 1, technique })
            })?;
        }
        Ok(())
    }
}

/// Visits every way to add items to those that are `chosen`, until they are `count`.
fn each_choice<T: Copy>(
    items: &[T],
    count: usize,
    chosen: &mut Vec<T>,
    visit: &mut impl FnMut(&[T]) -> Result<(), End>,
) -> Result<(), End> {
    if chosen.len() == count {
        return visit(chosen);
    }
    for (index, &item) in items.iter().enumerate() {
        chosen.push(item);
        each_choice(&items[index + 1..], count, chosen, visit)?;
        chosen.pop();
    }
    Ok(())
}

/// At most so many of the houses, which hold all of the cells.
fn cover<'h>(
    cells: CellSet,
    count: usize,
    houses: impl Iterator<Item = &'h (usize, CellSet)> + Clone,
) -> Option<Vec<usize>> {
    let Some(first) = cells.iter().next() else { return Some(Vec::new()) };
    let rest = count.checked_sub(1)?;
    houses.clone().filter(|(_, places)| places.contains(first)).find_map(|&(house, places)| {
        Some([vec![house], cover(cells - places, rest, houses.clone())?].concat())
    })
}
