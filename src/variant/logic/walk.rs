//! Looks for arguments, by the easiest technique first, and applies them.

use std::mem::take;

use super::argument::{Argument, Reasoner};
use super::facts::Unit;
use super::group::Clues;
use super::position::Broken;
use super::{Facts, Position, Technique};
use crate::budget::Undecided;
use crate::variant::cells::{CellSet, each_digit, up_to};
use crate::variant::work::Work;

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

/// The cells that have changed since each technique was last tried. It passes them on to the next.
#[derive(Clone)]
pub(super) struct Unseen {
    cells: [CellSet; Technique::ALL.len()],
    /// How many places each digit had for the X-wing, the swordfish and the finned fish.
    pub(super) places: [[u16; 16]; 3],
}

impl Unseen {
    pub(super) fn all(facts: &Facts) -> Self {
        let mut cells = [CellSet::default(); _];
        cells[0] = CellSet::first(facts.peers.len());
        Self { cells, places: Default::default() }
    }
}

#[derive(Clone)]
pub(in crate::variant) struct Walk<'a> {
    pub(in crate::variant) facts: &'a Facts,
    pub(in crate::variant) work: &'a Work<'a>,
    pub(in crate::variant) board: Position,
    pub(super) goal: Goal,
    pub(super) unseen: Unseen,
    /// The arguments that have changed the board, if they are wanted.
    pub(super) log: Option<Vec<Argument>>,
    pub(in crate::variant) hardest: Option<Technique>,
    /// Whether it tries every candidate for a contradiction, or only those that leave a digit.
    pub(super) is_thorough: bool,
}

impl<'a> Walk<'a> {
    pub(in crate::variant) fn new(
        facts: &'a Facts,
        board: Position,
        goal: Goal,
        work: &'a Work<'a>,
    ) -> Self {
        let unseen = Unseen::all(facts);
        Self { facts, work, board, goal, unseen, log: None, hardest: None, is_thorough: false }
    }

    pub(super) fn reasoner(&self) -> Reasoner<'a> {
        Reasoner { facts: self.facts, work: self.work }
    }

    /// A walk from the same board that logs its arguments, and may turn out to be wrong.
    pub(super) fn trial(&self) -> Self {
        Self {
            board: self.board.clone(),
            goal: Goal::Nothing,
            log: Some(Vec::new()),
            unseen: self.unseen.clone(),
            ..*self
        }
    }

    /// Goes on until no technique up to `last` finds anything. Contradictions are not looked for.
    pub(in crate::variant) fn run(&mut self, last: Technique) -> Result<(), End> {
        let techniques = &Technique::ALL[..=last.min(Technique::HiddenQuad).index()];
        self.unseen.cells[0] = self.unseen.cells[0] | take(&mut self.board.changed);
        'easiest: loop {
            for &technique in techniques {
                if self.try_technique(technique)? {
                    continue 'easiest;
                }
            }
            return Ok(());
        }
    }

    /// Returns the cells that the technique has not seen, which it leaves to the next.
    pub(super) fn pass_on(&mut self, technique: Technique) -> CellSet {
        let index = technique.index();
        let cells = take(&mut self.unseen.cells[index]);
        self.unseen.cells[index + 1] = self.unseen.cells[index + 1] | cells;
        cells
    }

    /// Returns whether it has found anything.
    pub(super) fn try_technique(&mut self, technique: Technique) -> Result<bool, End> {
        let cells = self.pass_on(technique);
        let before = take(&mut self.unseen.cells[0]);
        let outcome = if cells.is_empty() { Ok(()) } else { self.search(technique, cells) };
        let has_found = !self.unseen.cells[0].is_empty();
        // A search that has reached the goal is not finished.
        self.unseen.cells[0] = self.unseen.cells[0]
            | before
            | if outcome.is_ok() { CellSet::default() } else { cells };
        outcome.map(|()| has_found)
    }

    pub(super) fn offer(&mut self, argument: Argument) -> Result<(), End> {
        let empty = self.board.empty;
        let outcome = self.reasoner().apply(&argument, &mut self.board);
        self.work.check()?;
        if outcome.is_ok() && self.board.changed.is_empty() {
            return Ok(());
        }
        self.unseen.cells[0] = self.unseen.cells[0] | take(&mut self.board.changed);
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
            LeastAndGreatest => clues.try_for_each(|clue| self.bounds(clue, technique)),
            SimpleRule | Combinations | InniesAndOuties | Leftovers => clues.try_for_each(|clue| {
                self.offer(Argument::Clues(Clues::from_iter([clue]), technique))
            }),
            LongInniesAndOuties => clues.try_for_each(|clue| {
                if !self.reasoner().is_in_mind(clue, &self.board) {
                    return self.bounds(clue, technique);
                }
                self.offer(Argument::Clues(Clues::from_iter([clue]), technique))?;
                self.pointing(&[clue], technique)
            }),
            LinkedClues => self.linked(changed, technique),
            DigitClasses if facts.classes.is_empty() => Ok(()),
            DigitClasses => {
                self.linked(changed, technique).and_then(|()| self.sharing(changed, technique))
            }
            RuleClaiming | CompetingClues => self.sharing(changed, technique),
            EqualCells => self.equal_cells(changed),
            FinnedFish => self.finned_fish(),
            LockedCandidates => houses.try_for_each(|house| {
                let digits = self.board.union(facts.houses[house].set & self.board.empty);
                each_digit(digits).try_for_each(|digit| {
                    let cells = facts.houses[house].set;
                    // A single that has come up during this pass is left to the next.
                    let pays = !facts.seeing(&self.board, digit, cells).is_empty()
                        && (self.board.places(digit) & cells).lone().is_none();
                    if pays { self.offer(Argument::Locked { house, digit }) } else { Ok(()) }
                })
            }),
            RulePointing => clues.try_for_each(|clue| self.pointing(&[clue], technique)),
            NakedPair => self.naked_sets(2, changed),
            NakedTriple => self.naked_sets(3, changed),
            NakedQuad => self.naked_sets(4, changed),
            HiddenPair => houses.try_for_each(|house| self.hidden_sets(2, house)),
            HiddenTriple => houses.try_for_each(|house| self.hidden_sets(3, house)),
            HiddenQuad => houses.try_for_each(|house| self.hidden_sets(4, house)),
            XWing => self.new_digits(0).try_for_each(|digit| self.fish(2, digit)),
            Swordfish => self.new_digits(1).try_for_each(|digit| self.fish(3, digit)),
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
}
