//! All that follows from one assumption, breadth first, with the reason for each.

use std::ops::BitAnd;

use crate::board::cover::{Claim, GROUPS, groups_of, member};
use crate::board::ones;
use crate::logic::position::Position;
use crate::logic::{Chain, Node, Reason};

#[derive(Clone, Copy)]
pub(super) struct Claims([u32; Claim::COUNT.div_ceil(32)]);

impl Claims {
    pub(super) const NONE: Self = Self([0; _]);

    fn contains(&self, claim: Claim) -> bool {
        self.0[claim.index() / 32] >> (claim.index() % 32) & 1 != 0
    }

    /// Returns whether it is new.
    fn insert(&mut self, claim: Claim) -> bool {
        let is_new = !self.contains(claim);
        self.0[claim.index() / 32] |= 1 << (claim.index() % 32);
        is_new
    }

    pub(super) fn iter(self) -> impl Iterator<Item = Claim> {
        let words = self.0.into_iter().enumerate();
        words.flat_map(|(word, bits)| ones(bits).map(move |bit| Claim::at(32 * word + bit)))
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
    order: [Claim; Claim::COUNT],
    count: usize,
    /// For a false claim the placement that caused it, and for a true one its group.
    causes: [u16; Claim::COUNT],
}

impl<'a> Trace<'a> {
    pub(super) fn new(position: &'a Position, rules: Rules) -> Self {
        Self {
            position,
            rules,
            reached: Claims::NONE,
            order: [Claim::default(); _],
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
        let recorded = &mut self.causes[claim.index()];
        *recorded = std::hint::select_unpredictable(is_new, cause as u16, *recorded);
        self.order[self.count] = claim;
        self.count += usize::from(is_new);
        if self.reached.contains(!claim) { Err(claim) } else { Ok(()) }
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
        self.for_each_parent(claim, |parent| self.gather(parent, support, count));
    }

    #[inline]
    fn for_each_parent(&self, claim: Claim, mut visit: impl FnMut(Claim)) {
        let cause = usize::from(self.causes[claim.index()]);
        if claim == self.order[0] {
            return;
        }
        if claim.holds() {
            let members =
                ones(self.position.groups()[cause].into()).map(|place| member(cause, place));
            let others = members.filter(|&other| other != claim.placement());
            others.for_each(|other| visit(Claim::new(other, false)));
        } else {
            visit(Claim::placed(cause));
        }
    }

    /// The reasoning from the assumption to the claim.
    pub(super) fn chain(&self, claim: Claim) -> Chain {
        let (support, _) = self.support(claim);
        let mut claims = self.order[..self.count].to_vec();
        claims.retain(|&claim| support.contains(claim));
        let node = |&claim: &Claim| {
            let mut parents = Vec::new();
            self.for_each_parent(claim, |parent| {
                parents.extend(claims.iter().position(|&other| other == parent));
            });
            let reason = match claim.holds() {
                _ if claim == self.order[0] => Reason::Assumed,
                true => Reason::last_of(self.causes[claim.index()].into()),
                false => Reason::Rival,
            };
            Node::new(claim, reason, parents)
        };
        Chain { nodes: claims.iter().map(node).collect() }
    }
}
