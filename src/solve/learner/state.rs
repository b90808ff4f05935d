//! The facts established so far, in order, each with its reason.

use arrayvec::ArrayVec;

use super::clauses::Clauses;
use super::fact::Fact;
use super::matching::{Crowd, Matching};
use crate::board::cover::{GROUPS, PLACEMENTS, groups_of, member};
use crate::board::{Grid, ones};
use crate::solve::Frame;

#[derive(Clone, Copy)]
pub(super) enum Reason {
    /// Given or guessed.
    None,
    /// Eliminated by this placement.
    Rival(Fact),
    /// The last that is left of this group.
    Last(u16),
    /// The last that is left of this clause.
    Clause(u16),
}

#[derive(Clone, Copy)]
pub(super) enum Conflict {
    /// A fact follows for this reason, though its opposite holds.
    Opposite(Fact, Reason),
    Crowd(Crowd),
}

pub(super) struct State {
    /// What is left of each group. The first 81 are the board.
    groups: [u16; GROUPS],
    holds: [bool; 2 * PLACEMENTS],
    /// For each placement that is settled, how many guesses came before, and why it is.
    origins: [(u8, Reason); PLACEMENTS],
    trail: ArrayVec<Fact, PLACEMENTS>,
    /// How much of the trail has had its consequences drawn.
    propagated: usize,
    /// The places of the guesses in the trail. Each fills a cell.
    guesses: ArrayVec<usize, 81>,
    clauses: Clauses,
    matching: Matching,
}

impl State {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self {
            groups: [0x1ff; GROUPS],
            holds: [false; 2 * PLACEMENTS],
            origins: [(0, Reason::None); PLACEMENTS],
            trail: ArrayVec::new(),
            propagated: 0,
            guesses: ArrayVec::new(),
            clauses: Clauses::new(),
            matching: Matching::NEW,
        }
    }

    /// Eliminates what the board does not have.
    pub(super) fn restrict(&mut self, board: &Frame) {
        for placement in (0..PLACEMENTS).filter(|p| board[p / 9] & 1 << (p % 9) == 0) {
            self.establish(!Fact::placed(placement), Reason::None);
        }
    }

    pub(super) fn level(&self) -> usize {
        self.guesses.len()
    }

    pub(super) fn level_of(&self, fact: Fact) -> usize {
        self.origins[fact.placement()].0.into()
    }

    pub(super) fn reason_for(&self, fact: Fact) -> Reason {
        self.origins[fact.placement()].1
    }

    pub(super) fn board(&self) -> &[u16] {
        &self.groups[..81]
    }

    pub(super) fn solution(&self) -> Grid {
        Grid::from_valid(std::array::from_fn(|cell| self.groups[cell].trailing_zeros() as u8 + 1))
    }

    pub(super) fn trail(&self) -> &[Fact] {
        &self.trail
    }

    pub(super) fn guesses(&self) -> impl DoubleEndedIterator<Item = Fact> {
        self.guesses.iter().map(|&place| self.trail[place])
    }

    pub(super) fn guess(&mut self, fact: Fact) {
        self.guesses.push(self.trail.len());
        self.establish(fact, Reason::None);
    }

    /// Hands `visit` the facts from which `fact` follows for this reason.
    pub(super) fn premises(&self, fact: Fact, reason: Reason, mut visit: impl FnMut(Fact)) {
        match reason {
            Reason::None => {}
            Reason::Rival(rival) => visit(rival),
            Reason::Last(group) => {
                let members = (0..9).map(|position| Fact::placed(member(group.into(), position)));
                members.filter(|&other| other != fact).for_each(|other| visit(!other));
            }
            Reason::Clause(number) => {
                let others = self.clauses.get(number).iter().filter(|&&other| other != fact);
                others.for_each(|&other| visit(!other));
            }
        }
    }

    fn establish(&mut self, fact: Fact, reason: Reason) {
        self.holds[fact.index()] = true;
        self.origins[fact.placement()] = (self.level() as u8, reason);
        self.trail.push(fact);
    }

    fn infer(&mut self, fact: Fact, reason: Reason) -> Result<(), Conflict> {
        if self.holds[(!fact).index()] {
            return Err(Conflict::Opposite(fact, reason));
        }
        if !self.holds[fact.index()] {
            self.establish(fact, reason);
        }
        Ok(())
    }

    /// Draws every consequence of the trail.
    pub(super) fn propagate(&mut self) -> Result<(), Conflict> {
        let mut forced = ArrayVec::<_, 1024>::new();
        while let Some(&fact) = self.trail.get(self.propagated) {
            self.propagated += 1;
            for (group, bit) in groups_of(fact.placement()) {
                let others = self.groups[group] & !bit;
                if fact.is_placed() {
                    for position in ones(others.into()) {
                        self.infer(!Fact::placed(member(group, position)), Reason::Rival(fact))?;
                    }
                } else {
                    // No group becomes empty: its last member is inferred, or is a conflict.
                    self.groups[group] = others;
                    if others.is_power_of_two() {
                        let last = member(group, others.trailing_zeros() as usize);
                        self.infer(Fact::placed(last), Reason::Last(group as u16))?;
                    }
                }
            }
            if !self.clauses.is_watched(!fact) {
                continue;
            }
            self.clauses.revisit(!fact, &self.holds, |number, last| forced.push((number, last)));
            while let Some((number, last)) = forced.pop() {
                self.infer(last, Reason::Clause(number))?;
            }
        }
        self.matching.check(&self.groups).map_err(Conflict::Crowd)
    }

    /// Takes a clause whose facts are all refuted, latest first, and the first alone since the
    /// last guess. Jumps back to where the first is forced. Returns `None` if memory is full.
    pub(super) fn learn(&mut self, clause: &[Fact]) -> Option<()> {
        let level = clause.get(1).map_or(0, |&fact| self.level_of(fact));
        self.propagated = self.guesses[level];
        self.guesses.truncate(level);
        for fact in self.trail.drain(self.propagated..) {
            self.holds[fact.index()] = false;
            groups_of(fact.placement())
                .into_iter()
                .for_each(|(group, bit)| self.groups[group] |= bit);
        }
        let reason =
            if level == 0 { Reason::None } else { Reason::Clause(self.clauses.add(clause)?) };
        self.establish(clause[0], reason);
        Some(())
    }
}
