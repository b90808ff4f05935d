//! What has been learnt: clauses, each a list of facts of which one must hold.

use arrayvec::ArrayVec;

use super::fact::Fact;
use crate::board::cover::PLACEMENTS;

const MOST_CLAUSES: usize = 1024;
const MOST_FACTS: usize = 24 * 1024;

struct Clause {
    start: u16,
    end: u16,
    /// For each of its first two facts, the next clause that watches that fact.
    next: [Link; 2],
}

/// The number of a clause, or none.
#[derive(Clone, Copy)]
struct Link(u16);

impl Link {
    const NONE: Self = Self(u16::MAX);
}

/// A clause needs no attention while its first two facts are both possible. So it is listed under
/// those two alone.
pub(super) struct Clauses {
    clauses: ArrayVec<Clause, MOST_CLAUSES>,
    facts: ArrayVec<Fact, MOST_FACTS>,
    watchers: [Link; 2 * PLACEMENTS],
}

impl Clauses {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self {
            clauses: ArrayVec::new(),
            facts: ArrayVec::new(),
            watchers: [Link::NONE; 2 * PLACEMENTS],
        }
    }

    pub(super) fn get(&self, number: u16) -> &[Fact] {
        let clause = &self.clauses[usize::from(number)];
        &self.facts[clause.start.into()..clause.end.into()]
    }

    /// Stores a clause of two or more facts, if there is room, and returns its number.
    pub(super) fn add(&mut self, facts: &[Fact]) -> Option<u16> {
        let (number, start) = (self.clauses.len() as u16, self.facts.len() as u16);
        self.facts.try_extend_from_slice(facts).ok()?;
        let next =
            [0, 1].map(|i| std::mem::replace(&mut self.watchers[facts[i].index()], Link(number)));
        self.clauses.try_push(Clause { start, end: self.facts.len() as u16, next }).ok()?;
        Some(number)
    }

    pub(super) fn is_watched(&self, fact: Fact) -> bool {
        self.watchers[fact.index()].0 != Link::NONE.0
    }

    /// `refuted` can no longer hold. Moves its watchers on to other facts, and hands each clause
    /// that has only its first fact left to `forced`.
    pub(super) fn revisit(
        &mut self,
        refuted: Fact,
        holds: &[bool; 2 * PLACEMENTS],
        mut forced: impl FnMut(u16, Fact),
    ) {
        let mut link = std::mem::replace(&mut self.watchers[refuted.index()], Link::NONE);
        while let Some(clause) = self.clauses.get_mut(usize::from(link.0)) {
            let facts = &mut self.facts[clause.start.into()..clause.end.into()];
            if facts[0] == refuted {
                facts.swap(0, 1);
                clause.next.swap(0, 1);
            }
            if !holds[facts[0].index()] {
                match facts[2..].iter().position(|&fact| !holds[(!fact).index()]) {
                    Some(possible) => facts.swap(1, possible + 2),
                    None => forced(link.0, facts[0]),
                }
            }
            let head = std::mem::replace(&mut self.watchers[facts[1].index()], link);
            link = std::mem::replace(&mut clause.next[1], head);
        }
    }
}
