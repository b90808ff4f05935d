//! All that follows from one assumption by singles, breadth first, with the reason for each.

use std::hint::select_unpredictable;
use std::ops::{BitAnd, Range};

use crate::board::cover::{Claim, GROUPS, PLACEMENTS, groups_of, member};
use crate::board::ones;
use crate::logic::position::Position;

/// Which links a chain may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Rules {
    /// Whether the other digits of a cell take part, or only the assumption's digit.
    pub(super) across_digits: bool,
    /// Whether a digit's last place in a unit is true, and not only a cell's last candidate.
    pub(super) by_places: bool,
    /// Whether eliminations on the way make new links.
    pub(super) is_dynamic: bool,
}

impl Rules {
    pub(super) const STATIC: Self =
        Self { across_digits: true, by_places: true, is_dynamic: false };
    pub(super) const DYNAMIC: Self = Self { is_dynamic: true, ..Self::STATIC };
    pub(super) const NISHIO: Self = Self { across_digits: false, ..Self::DYNAMIC };

    /// Those of [`groups_in_order`] whose last member is true.
    pub(super) fn strong(self) -> Range<usize> {
        usize::from(!self.across_digits)..if self.by_places { 4 } else { 1 }
    }
}

/// A placement's groups, in the order in which chains try them: cell, box, row and column.
#[inline]
pub(super) fn groups_in_order(placement: usize) -> [(usize, u16); 4] {
    let [cell, row, column, block] = groups_of(placement);
    [cell, block, row, column]
}

/// The same, each with the bits of the rivals that no group before it has.
#[inline]
pub(super) fn rivals_in_order(placement: usize) -> [(usize, u16); 4] {
    let [cell, block, row, column] = groups_in_order(placement);
    let outside_box = |(line, bit): (usize, u16)| (line, !(7 << (bit.trailing_zeros() / 3 * 3)));
    [(cell.0, !cell.1), (block.0, !block.1), outside_box(row), outside_box(column)]
}

#[derive(Clone, Copy)]
pub(super) struct Claims([u64; Claim::COUNT.div_ceil(64)]);

impl Claims {
    pub(super) const NONE: Self = Self([0; _]);

    pub(super) fn of(links: &[Link]) -> Self {
        let mut claims = Self::NONE;
        links.iter().for_each(|link| _ = claims.insert(link.claim));
        claims
    }

    pub(super) fn contains(&self, claim: Claim) -> bool {
        self.0[claim.index() / 64] >> (claim.index() % 64) & 1 != 0
    }

    /// Returns whether it is new.
    pub(super) fn insert(&mut self, claim: Claim) -> bool {
        let is_new = !self.contains(claim);
        self.0[claim.index() / 64] |= 1 << (claim.index() % 64);
        is_new
    }

    #[inline]
    pub(super) fn for_each(&self, mut visit: impl FnMut(Claim)) {
        let is_filled = |index: usize| u32::from(self.0[index] != 0) << index;
        for index in ones((0..self.0.len()).map(is_filled).sum()) {
            let mut word = self.0[index];
            while word != 0 {
                visit(Claim::at(64 * index + word.trailing_zeros() as usize));
                word &= word - 1;
            }
        }
    }
}

impl BitAnd<&Self> for Claims {
    type Output = Self;

    #[inline]
    fn bitand(mut self, other: &Self) -> Self {
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word &= other);
        self
    }
}

/// A consequence, and where it comes from.
#[derive(Clone, Copy, Default)]
pub(super) struct Link {
    pub(super) claim: Claim,
    /// A [`Cause`], packed.
    pub(super) cause: u16,
}

#[derive(Clone, Copy)]
pub(super) enum Cause {
    Assumed,
    /// It is false, since this placement is made.
    Rival(usize),
    /// It is true, as the last of this group.
    Last(usize),
    /// It is false, by the nested step with this number.
    Nested(usize),
}

impl Link {
    const ASSUMED: usize = PLACEMENTS;

    #[inline]
    pub(super) fn cause(self) -> Cause {
        match usize::from(self.cause) {
            Self::ASSUMED => Cause::Assumed,
            group if self.claim.holds() => Cause::Last(group),
            rival @ ..Self::ASSUMED => Cause::Rival(rival),
            nested => Cause::Nested(nested - Self::ASSUMED - 1),
        }
    }
}

/// What a member adds to its group's tally: one to the count in the low four bits, and itself to
/// the sum above them. So a tally of one names the group's last member.
#[inline]
fn tally(placement: usize) -> u16 {
    (placement << 4 | 1) as u16
}

/// Tables of these sizes need no bounds checks.
pub(super) const ALL_PLACEMENTS: usize = PLACEMENTS.next_power_of_two();
const ALL_GROUPS: usize = GROUPS.next_power_of_two();

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Open,
    False,
    True,
}

impl State {
    fn of(claim: Claim) -> Self {
        if claim.holds() { Self::True } else { Self::False }
    }
}

/// Follows one assumption after another on a position.
pub(super) struct Tracer<'a> {
    pub(super) position: &'a Position,
    rules: Rules,
    /// Each placement's rivals, listed when they are first needed.
    rivals: Vec<u16>,
    spans: [[u16; 2]; ALL_PLACEMENTS],
    first_tallies: [u16; GROUPS],
    tallies: [u16; ALL_GROUPS],
    states: [State; ALL_PLACEMENTS],
    /// In the order of their finding. Each is written before it is known to be new.
    links: [Link; ALL_PLACEMENTS],
    count: usize,
    /// The first false claim that has not been followed.
    next: usize,
}

impl<'a> Tracer<'a> {
    pub(super) fn new(position: &'a Position, rules: Rules) -> Self {
        let mut tracer = Self {
            position,
            rules,
            rivals: Vec::with_capacity(2048),
            spans: [[0; 2]; _],
            first_tallies: [0; _],
            tallies: [0; _],
            states: [State::Open; _],
            links: [Link::default(); _],
            count: 0,
            next: 0,
        };
        for placement in position.placements().iter().map(|&placement| usize::from(placement)) {
            for (group, _) in groups_of(placement) {
                let sum = &mut tracer.first_tallies[group];
                *sum = sum.wrapping_add(tally(placement));
            }
        }
        tracer
    }

    pub(super) fn links(&self) -> &[Link] {
        &self.links[..self.count]
    }

    /// Starts afresh. Stops at the first claim whose opposite has been reached, and returns it.
    pub(super) fn assume(&mut self, assumption: Claim) -> Option<Claim> {
        self.clear();
        self.links[0] = Link { claim: assumption, cause: Link::ASSUMED as u16 };
        (self.count, self.next) = (1, 0);
        let placement = assumption.placement();
        self.states[placement] = State::of(assumption);
        assumption.holds().then(|| self.strike(placement)).flatten().or_else(|| self.go_on())
    }

    /// Goes back to the end of a dynamic trace that met no contradiction.
    pub(super) fn resume(&mut self, links: &[Link]) {
        self.clear();
        self.links[..links.len()].copy_from_slice(links);
        (self.count, self.next) = (links.len(), links.len());
        for Link { claim, .. } in links {
            self.states[claim.placement()] = State::of(*claim);
            for (group, _) in groups_of(claim.placement()) {
                let lost = if claim.holds() { 0 } else { tally(claim.placement()) };
                self.tallies[group] = self.tallies[group].wrapping_sub(lost);
            }
        }
    }

    fn clear(&mut self) {
        self.states[..PLACEMENTS].fill(State::Open);
        self.tallies[..GROUPS].copy_from_slice(&self.first_tallies);
    }

    /// Adds that a nested step eliminates a candidate which is still open.
    pub(super) fn eliminate(&mut self, placement: usize, nested: usize) {
        let cause = (Link::ASSUMED + 1 + nested) as u16;
        if std::mem::replace(&mut self.states[placement], State::False) == State::Open {
            self.links[self.count] = Link { claim: Claim::new(placement, false), cause };
            self.count += 1;
        }
    }

    /// True claims are followed as soon as they are found, and false ones wait their turn.
    pub(super) fn go_on(&mut self) -> Option<Claim> {
        let (mut next, skipped) = (self.next, usize::from(!self.rules.across_digits));
        while next < self.count {
            let claim = self.links[next % ALL_PLACEMENTS].claim;
            next += 1;
            if claim.holds() {
                continue;
            }
            let (own, first) = (tally(claim.placement()), self.count);
            for (index, (group, _)) in groups_in_order(claim.placement()).into_iter().enumerate() {
                let all = &mut self.tallies[group % ALL_GROUPS];
                let others = all.wrapping_sub(own);
                *all = select_unpredictable(self.rules.is_dynamic, others, *all);
                let last = usize::from(others >> 4) % ALL_PLACEMENTS;
                if (others % 16 == 1) & (self.states[last] != State::True) && index >= skipped {
                    let claim = Claim::placed(last);
                    self.links[self.count % ALL_PLACEMENTS] = Link { claim, cause: group as u16 };
                    self.count += 1;
                    if std::mem::replace(&mut self.states[last], State::True) == State::False {
                        return Some(claim);
                    }
                }
            }
            for index in first..self.count {
                if let Some(clash) =
                    self.strike(self.links[index % ALL_PLACEMENTS].claim.placement())
                {
                    return Some(clash);
                }
            }
        }
        self.next = next;
        None
    }

    #[inline]
    fn strike(&mut self, placement: usize) -> Option<Claim> {
        if self.spans[placement % ALL_PLACEMENTS][1] == 0 {
            self.list_rivals(placement);
        }
        let [start, end] = self.spans[placement % ALL_PLACEMENTS].map(usize::from);
        let mut count = self.count;
        for &rival in &self.rivals[start..end] {
            // Without a branch on whether it is new, which would be mispredicted half the time.
            let claim = Claim::new(rival.into(), false);
            self.links[count % ALL_PLACEMENTS] = Link { claim, cause: placement as u16 };
            let was = std::mem::replace(
                &mut self.states[usize::from(rival) % ALL_PLACEMENTS],
                State::False,
            );
            if was == State::True {
                self.count = count + 1;
                return Some(claim);
            }
            count += usize::from(was == State::Open);
        }
        self.count = count;
        None
    }

    #[cold]
    fn list_rivals(&mut self, placement: usize) {
        let (start, skipped) = (self.rivals.len(), usize::from(!self.rules.across_digits));
        for &(group, rivals) in &rivals_in_order(placement)[skipped..] {
            let places = ones((self.position.groups()[group] & rivals).into());
            self.rivals.extend(places.map(|place| member(group, place) as u16));
        }
        self.spans[placement] = [start as u16, self.rivals.len() as u16];
    }
}
