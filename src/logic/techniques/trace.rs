//! All that follows from one assumption, breadth first, with the reason for each.

use std::ops::BitAnd;

use crate::board::cover::{GROUPS, PLACEMENTS, groups_of, member};
use crate::board::ones;
use crate::logic::Candidate;
use crate::logic::position::Position;
use crate::logic::step::{Basis, Node};

/// That a placement is true, or false.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Claim(u16);

impl Claim {
    pub(super) fn new(placement: usize, holds: bool) -> Self {
        Self(2 * placement as u16 + u16::from(holds))
    }

    pub(super) fn placement(self) -> usize {
        usize::from(self.0 / 2)
    }

    pub(super) fn holds(self) -> bool {
        self.0 & 1 == 1
    }

    pub(super) fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Claims([u32; (2 * PLACEMENTS).div_ceil(32)]);

impl Claims {
    pub(super) const NONE: Self = Self([0; _]);

    fn contains(&self, claim: Claim) -> bool {
        self.0[usize::from(claim.0 / 32)] >> (claim.0 % 32) & 1 != 0
    }

    /// Returns whether it is new.
    fn insert(&mut self, claim: Claim) -> bool {
        let is_new = !self.contains(claim);
        self.0[usize::from(claim.0 / 32)] |= 1 << (claim.0 % 32);
        is_new
    }

    pub(super) fn iter(self) -> impl Iterator<Item = Claim> {
        (0..).zip(self.0).flat_map(|(word, bits): (u16, _)| {
            ones(bits).map(move |bit| Claim(32 * word + bit as u16))
        })
    }
}

impl BitAnd for Claims {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Rules {
    /// Whether the other digits of a cell take part, or only the assumption's digit.
    pub(super) across_digits: bool,
    /// Whether eliminations on the way make new links.
    pub(super) dynamic: bool,
}

pub(super) struct Trace<'a> {
    position: &'a Position,
    rules: Rules,
    pub(super) reached: Claims,
    /// The claims in the order of their finding.
    order: [Claim; 2 * PLACEMENTS],
    count: usize,
    /// For a false claim the placement that caused it, and for a true one its group.
    causes: [u16; 2 * PLACEMENTS],
}

impl<'a> Trace<'a> {
    pub(super) fn new(position: &'a Position, rules: Rules) -> Self {
        Self {
            position,
            rules,
            reached: Claims::NONE,
            order: [Claim(0); _],
            count: 0,
            causes: [0; _],
        }
    }

    /// Starts afresh. Stops at the first claim whose opposite has been reached, and returns it.
    pub(super) fn follow(&mut self, assumption: Claim) -> Option<Claim> {
        self.reached = Claims::NONE;
        self.count = 0;
        self.reach(assumption, 0).ok()?;
        let mut groups = *self.position.groups();
        // True claims are followed as soon as they are found, and false ones wait their turn.
        let (mut next_true, mut next_false) = (0, 0);
        loop {
            while let Some(&claim) = self.order[..self.count].get(next_true) {
                next_true += 1;
                if claim.holds()
                    && let Err(contradiction) = self.follow_true(claim.placement(), &groups)
                {
                    return Some(contradiction);
                }
            }
            let claim = *self.order[..self.count].get(next_false)?;
            next_false += 1;
            if !claim.holds()
                && let Err(contradiction) = self.follow_false(claim.placement(), &mut groups)
            {
                return Some(contradiction);
            }
        }
    }

    /// Cell, box, row and column; or the last three.
    #[inline]
    fn groups_of(&self, placement: usize) -> impl Iterator<Item = (usize, u16)> + use<> {
        let [cell, row, column, block] = groups_of(placement);
        [cell, block, row, column].into_iter().skip(usize::from(!self.rules.across_digits))
    }

    #[inline]
    fn follow_true(&mut self, placement: usize, groups: &[u16; GROUPS]) -> Result<(), Claim> {
        for (group, bit) in self.groups_of(placement) {
            for place in ones((groups[group] & !bit).into()) {
                self.reach(Claim::new(member(group, place), false), placement)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn follow_false(&mut self, placement: usize, groups: &mut [u16; GROUPS]) -> Result<(), Claim> {
        for (group, bit) in self.groups_of(placement) {
            let others = groups[group] & !bit;
            if self.rules.dynamic {
                groups[group] = others;
            }
            if others.is_power_of_two() {
                self.reach(
                    Claim::new(member(group, others.trailing_zeros() as usize), true),
                    group,
                )?;
            }
        }
        Ok(())
    }

    #[inline]
    fn reach(&mut self, claim: Claim, cause: usize) -> Result<(), Claim> {
        // Without a branch on whether it is new, which would be mispredicted half the time.
        let is_new = self.reached.insert(claim);
        let recorded = &mut self.causes[usize::from(claim.0)];
        *recorded = std::hint::select_unpredictable(is_new, cause as u16, *recorded);
        self.order[self.count] = claim;
        self.count += usize::from(is_new);
        if self.reached.contains(claim.opposite()) { Err(claim) } else { Ok(()) }
    }

    /// The claim and all that it rests on, and their number.
    pub(super) fn support(&self, claim: Claim) -> (Claims, usize) {
        let (mut support, mut count) = (Claims::NONE, 0);
        self.gather(claim, &mut support, &mut count);
        (support, count)
    }

    fn gather(&self, claim: Claim, support: &mut Claims, count: &mut usize) {
        if !support.insert(claim) {
            return;
        }
        *count += 1;
        let cause = usize::from(self.causes[usize::from(claim.0)]);
        if claim == self.order[0] {
            return;
        }
        if claim.holds() {
            let members =
                ones(self.position.groups()[cause].into()).map(|place| member(cause, place));
            for other in members.filter(|&other| other != claim.placement()) {
                self.gather(Claim::new(other, false), support, count);
            }
        } else {
            self.gather(Claim::new(cause, true), support, count);
        }
    }

    /// The reasoning from the assumption to the claim.
    pub(super) fn branch(&self, claim: Claim) -> Vec<Node> {
        let (support, _) = self.support(claim);
        let node = |&claim: &Claim| {
            let cause = usize::from(self.causes[usize::from(claim.0)]);
            let basis = match claim.holds() {
                _ if claim == self.order[0] => Basis::Assumed,
                true => Basis::last_of(cause),
                false => Basis::Rival(Candidate::from_placement(cause)),
            };
            Node {
                candidate: Candidate::from_placement(claim.placement()),
                holds: claim.holds(),
                basis,
            }
        };
        self.order[..self.count]
            .iter()
            .filter(|&&claim| support.contains(claim))
            .map(node)
            .collect()
    }
}
