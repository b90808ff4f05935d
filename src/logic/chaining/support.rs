//! What a claim of a trace rests on: as a count, and as a chain.

use std::hint::select_unpredictable;

use super::trace::{ALL_PLACEMENTS, Cause, Claims, Link};
use crate::board::cover::{Claim, PLACEMENTS};
use crate::logic::position::Position;
use crate::logic::{Chain, Node, Reason, Step};

/// The claims that the other members of a group are false.
#[inline]
pub(super) fn others_fail(
    position: &Position,
    group: usize,
    last: Claim,
) -> impl Iterator<Item = Claim> + use<> {
    let others = position.members(group).filter(move |&other| other != last.placement());
    others.map(|other| Claim::new(other, false))
}

/// The links of a trace, to be found by their claims.
pub(super) struct Links {
    all: Vec<Link>,
    indices: [u16; Claim::COUNT],
}

impl Default for Links {
    fn default() -> Self {
        Self { all: Vec::new(), indices: [0; _] }
    }
}

/// A nested step, and the claims of the trace that it rests on.
pub(super) struct Inset {
    pub(super) step: Step,
    pub(super) parents: Vec<Claim>,
}

impl Links {
    pub(super) fn set(&mut self, links: &[Link]) {
        (0..).zip(links).for_each(|(index, link)| self.indices[link.claim.index()] = index);
        links.clone_into(&mut self.all);
    }

    pub(super) fn all(&self) -> &[Link] {
        &self.all
    }

    pub(super) fn index(&self, claim: Claim) -> usize {
        self.indices[claim.index()].into()
    }

    pub(super) fn for_each_parent<'n>(
        position: &Position,
        link: Link,
        inset: impl Fn(usize) -> &'n Inset,
        mut visit: impl FnMut(Claim),
    ) {
        match link.cause() {
            Cause::Assumed => {}
            Cause::Rival(rival) => visit(Claim::placed(rival)),
            Cause::Last(group) => others_fail(position, group, link.claim).for_each(visit),
            Cause::Nested(number) => inset(number).parents.iter().copied().for_each(visit),
        }
    }

    /// The indices of a claim and of all that it rests on, in no order.
    pub(super) fn support<'n>(
        &self,
        position: &Position,
        end: Claim,
        inset: impl Fn(usize) -> &'n Inset,
    ) -> Vec<usize> {
        let (mut support, mut seen, mut next) = (Vec::with_capacity(64), Claims::NONE, 0);
        support.push(self.index(end));
        while let Some(&index) = support.get(next) {
            Self::for_each_parent(position, self.all[index], &inset, |parent| {
                if seen.insert(parent) {
                    support.push(self.index(parent));
                }
            });
            next += 1;
        }
        support
    }

    /// The reasoning from the assumption to a claim.
    pub(super) fn chain<'n>(
        &self,
        position: &Position,
        end: Claim,
        inset: impl Fn(usize) -> &'n Inset,
    ) -> Chain {
        let mut support = self.support(position, end, &inset);
        support.sort_unstable();
        let node = |&index: &usize| {
            let (link, mut parents) = (self.all[index], Vec::new());
            Self::for_each_parent(position, link, &inset, |parent| {
                parents.extend(support.binary_search(&self.index(parent)));
            });
            let reason = match link.cause() {
                Cause::Assumed => Reason::Assumed,
                Cause::Rival(_) => Reason::Rival,
                Cause::Last(group) => Reason::last_of(group),
                Cause::Nested(number) => Reason::Step(Box::new(inset(number).step.clone())),
            };
            Node::new(link.claim, reason, parents)
        };
        Chain { nodes: support.iter().map(node).collect() }
    }
}

/// Counts the nodes that each claim of a trace without nested steps rests on.
pub(super) struct Scale {
    indices: [u16; PLACEMENTS],
    /// For each true claim, the links that it rests on, among 128 of them. One more is for none.
    supports: [u128; PLACEMENTS + 1],
    sizes: [u16; PLACEMENTS + 1],
    true_ones: [u16; ALL_PLACEMENTS],
}

impl Scale {
    pub(super) fn new() -> Self {
        Self { indices: [0; _], supports: [0; _], sizes: [0; _], true_ones: [0; _] }
    }

    /// Hands `visit` each claim with its number of nodes, itself included.
    #[inline]
    pub(super) fn weigh(
        &mut self,
        position: &Position,
        links: &[Link],
        mut visit: impl FnMut(Claim, u16),
    ) {
        let mut count = 0;
        for (index, link) in (0..).zip(links) {
            let own = &mut self.indices[link.claim.placement()];
            *own = select_unpredictable(link.claim.holds(), *own, index);
            self.true_ones[count % ALL_PLACEMENTS] = index;
            count += usize::from(link.claim.holds());
        }
        for window in (0..links.len()).step_by(128) {
            let bit = |index: usize| u128::from(index / 128 == window / 128) << (index % 128);
            for index in self.true_ones[..count].iter().map(|&index| usize::from(index)) {
                let (link, mut support) = (links[index], bit(index));
                if let Cause::Last(group) = link.cause() {
                    for parent in others_fail(position, group, link.claim) {
                        let index = usize::from(self.indices[parent.placement()]);
                        support |= bit(index) | self.supports[usize::from(links[index].cause)];
                    }
                }
                let placement = link.claim.placement();
                let earlier = if window == 0 { 0 } else { self.sizes[placement] };
                (self.supports[placement], self.sizes[placement]) =
                    (support, earlier + support.count_ones() as u16);
            }
        }
        for link in links {
            let holds = link.claim.holds();
            let last_true = select_unpredictable(holds, link.claim.placement(), link.cause.into());
            visit(link.claim, self.sizes[last_true] + u16::from(!holds));
        }
    }
}
