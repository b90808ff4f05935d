//! Chains with several branches: Nishio, cell and region forcing chains, and dynamic chains.

use super::trace::{Claims, Rules, Trace};
use crate::board::cover::{Claim, PLACEMENTS, member, unit_of};
use crate::board::{Candidate, ones};
use crate::logic::position::Position;
use crate::logic::{Pattern, Step, Technique};

/// What the chains prove together, in the order that breaks ties.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Variant {
    EitherWay,
    EveryCandidate,
    EveryPlace,
    Contradiction,
}

pub(in crate::logic) fn nishio(position: &Position) -> Option<Step> {
    let mut search = Search::new(position, Rules { across_digits: false, dynamic: true });
    for placement in position.placements() {
        search.assume(Claim::new(placement, true));
        search.assume(Claim::new(placement, false));
    }
    search.finish(|_| Technique::Nishio)
}

pub(in crate::logic) fn multiple(position: &Position) -> Option<Step> {
    let mut search = Search::new(position, Rules { across_digits: true, dynamic: false });
    let consequences: Vec<Claims> =
        position.placements().map(|p| search.assume(Claim::new(p, true))).collect();
    search.try_groups(&consequences);
    search.finish(|variant| match variant {
        Variant::EveryCandidate => Technique::CellForcingChains,
        _ => Technique::RegionForcingChains,
    })
}

pub(in crate::logic) fn dynamic(position: &Position) -> Option<Step> {
    let mut search = Search::new(position, Rules { across_digits: true, dynamic: true });
    let mut consequences = Vec::new();
    for placement in position.placements() {
        let either = [true, false].map(|holds| Claim::new(placement, holds));
        let [if_true, if_false] = either.map(|claim| search.assume(claim));
        // In a cell of two candidates, these are the cell's own chains.
        if position.groups()[placement / 9].count_ones() > 2 {
            search.try_cases(Variant::EitherWay, &either, if_true & if_false, None);
        }
        consequences.push(if_true);
    }
    search.try_groups(&consequences);
    search.finish(|_| Technique::DynamicForcingChains)
}

/// Enough to write a step out.
struct Finding {
    /// Lower is better.
    rank: (usize, Variant),
    /// An assumption, and what it leads to, for each branch.
    branches: Vec<(Claim, Claim)>,
    conclusion: Claim,
    /// The group whose members are assumed in turn.
    group: Option<usize>,
}

struct Search<'a> {
    position: &'a Position,
    trace: Trace<'a>,
    best: Option<Finding>,
}

impl<'a> Search<'a> {
    fn new(position: &'a Position, rules: Rules) -> Self {
        Self { position, trace: Trace::new(position, rules), best: None }
    }

    fn improves(&self, rank: (usize, Variant)) -> bool {
        self.best.as_ref().is_none_or(|best| rank < best.rank)
    }

    /// Notes a contradiction if there is one, and returns the consequences up to it.
    fn assume(&mut self, assumption: Claim) -> Claims {
        if let Some(claim) = self.trace.follow(assumption) {
            let ends = [!claim, claim];
            let rank =
                (ends.iter().map(|&end| self.trace.support(end).1).sum(), Variant::Contradiction);
            if self.improves(rank) {
                let branches = ends.map(|end| (assumption, end)).to_vec();
                self.best = Some(Finding { rank, branches, conclusion: !assumption, group: None });
            }
        }
        self.trace.reached
    }

    /// `consequences` has those of each candidate's being true, in order.
    fn try_groups(&mut self, consequences: &[Claims]) {
        let mut numbers = [0; PLACEMENTS];
        self.position
            .placements()
            .enumerate()
            .for_each(|(number, placement)| numbers[placement] = number);
        for (group, &places) in self.position.groups().iter().enumerate() {
            let members = ones(places.into()).map(|place| member(group, place));
            let common =
                members.clone().map(|member| consequences[numbers[member]]).reduce(|a, b| a & b);
            if let Some(common) = common.filter(|common| common.iter().next().is_some()) {
                let variant =
                    if group < 81 { Variant::EveryCandidate } else { Variant::EveryPlace };
                let cases: Vec<Claim> = members.map(|member| Claim::new(member, true)).collect();
                self.try_cases(variant, &cases, common, Some(group));
            }
        }
    }

    /// One of `cases` is true, and each leads to all of `common`.
    fn try_cases(
        &mut self,
        variant: Variant,
        cases: &[Claim],
        common: Claims,
        group: Option<usize>,
    ) {
        let mut targets: Vec<(Claim, usize)> = common.iter().map(|claim| (claim, 0)).collect();
        for &case in cases {
            if targets.is_empty() {
                return;
            }
            self.trace.follow(case);
            targets.iter_mut().for_each(|(claim, nodes)| *nodes += self.trace.support(*claim).1);
            targets.retain(|&(_, nodes)| self.improves((nodes, variant)));
        }
        if let Some((conclusion, nodes)) =
            targets.into_iter().min_by_key(|&(claim, nodes)| (nodes, !claim.holds()))
        {
            let branches = cases.iter().map(|&case| (case, conclusion)).collect();
            self.best = Some(Finding { rank: (nodes, variant), branches, conclusion, group });
        }
    }

    fn finish(mut self, technique: fn(Variant) -> Technique) -> Option<Step> {
        let Finding { rank: (_, variant), branches, conclusion, group } = self.best?;
        let cases = branches.iter().map(|(case, _)| Candidate::from_placement(case.placement()));
        let Candidate { cell, digit } = cases.clone().next()?;
        let pattern = match variant {
            Variant::EitherWay => Pattern::EitherWay,
            Variant::Contradiction => Pattern::Contradiction,
            Variant::EveryCandidate => {
                Pattern::EveryCandidate { cell, digits: self.position.digits(cell) }
            }
            Variant::EveryPlace => {
                let cells = cases.map(|case| case.cell).collect();
                Pattern::EveryPlace { unit: unit_of(group?)?, digit, cells }
            }
        };
        let mut step = Step::new(technique(variant), pattern);
        for (assumption, end) in branches {
            self.trace.follow(assumption);
            step.proof.push(self.trace.chain(end));
        }
        let candidate = Candidate::from_placement(conclusion.placement());
        if conclusion.holds() {
            Some(step.placing(candidate.cell, candidate.digit))
        } else {
            step.eliminating(vec![candidate])
        }
    }
}
