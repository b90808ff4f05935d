//! What a search has proven, in just enough detail to rank it and to write it out later.

use arrayvec::ArrayVec;

use crate::board::cover::{Claim, PLACEMENTS, unit_of};
use crate::board::{Candidate, DigitSet};
use crate::logic::position::Position;
use crate::logic::{Chain, Pattern, Step, Technique};

/// The assumptions of a step with several branches.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cases {
    /// A placement is made, or it is not.
    EitherWay(u16),
    /// One of a group's members is.
    Every(u16),
    /// One assumption, which leads to two opposites.
    Contradiction(Claim),
}

impl Cases {
    pub(super) fn assumptions(self, position: &Position) -> ArrayVec<Claim, 9> {
        match self {
            Self::EitherWay(placement) => {
                [true, false].map(|holds| Claim::new(placement.into(), holds)).into_iter().collect()
            }
            Self::Every(group) => position.members(group.into()).map(Claim::placed).collect(),
            Self::Contradiction(assumption) => [assumption; 2].into_iter().collect(),
        }
    }
}

/// A step with several branches.
#[derive(Clone, Copy)]
pub(super) struct Finding {
    pub(super) cases: Cases,
    /// What each leads to; or the second of two opposites.
    pub(super) end: Claim,
    pub(super) nodes: u32,
}

impl Finding {
    pub(super) fn conclusion(&self) -> Claim {
        if let Cases::Contradiction(assumption) = self.cases { !assumption } else { self.end }
    }

    /// Lower is better: the size, and then the kind.
    #[inline]
    pub(super) fn rank(&self) -> u32 {
        let kind = match self.cases {
            Cases::EitherWay(_) => 0,
            Cases::Every(..81) => 1,
            Cases::Every(_) => 2,
            Cases::Contradiction(_) => 3,
        };
        self.nodes << 2 | kind
    }

    /// Each branch's assumption and end.
    pub(super) fn branches(&self, position: &Position) -> ArrayVec<(Claim, Claim), 9> {
        let mut branches: ArrayVec<_, 9> =
            self.cases.assumptions(position).into_iter().map(|case| (case, self.end)).collect();
        if let Cases::Contradiction(_) = self.cases {
            branches[0].1 = !self.end;
        }
        branches
    }

    /// Writes it out. `chain` gives the way from an assumption to an end.
    pub(super) fn step(
        &self,
        position: &Position,
        technique: Technique,
        mut chain: impl FnMut(Claim, Claim) -> Chain,
    ) -> Step {
        let branches = self.branches(position);
        let cases = branches.iter().map(|(case, _)| Candidate::from_placement(case.placement()));
        let Candidate { cell, digit } = Candidate::from_placement(branches[0].0.placement());
        let pattern = match self.cases {
            Cases::EitherWay(_) => Pattern::EitherWay,
            Cases::Contradiction(_) => Pattern::Contradiction,
            Cases::Every(group) => match unit_of(group.into()) {
                None => Pattern::EveryCandidate { cell, digits: position.digits(cell) },
                Some(unit) => Pattern::EveryPlace {
                    unit,
                    digit,
                    cells: cases.map(|case| case.cell).collect(),
                },
            },
        };
        let proof = branches.into_iter().map(|(case, end)| chain(case, end)).collect();
        let step = Step { proof, ..Step::new(technique, pattern) };
        let candidate = Candidate::from_placement(self.conclusion().placement());
        if self.conclusion().holds() {
            step.placing(candidate.cell, candidate.digit)
        } else {
            Step { eliminations: vec![candidate], ..step }
        }
    }

    /// The candidates that it eliminates. To place a digit is to eliminate the others of its cell.
    #[inline]
    fn for_each_loss(&self, position: &Position, mut visit: impl FnMut(usize)) {
        let conclusion = self.conclusion();
        if conclusion.holds() {
            let Candidate { cell, digit } = Candidate::from_placement(conclusion.placement());
            let others = position.digits(cell) - DigitSet::from(digit);
            others.iter().for_each(|digit| visit(Candidate { cell, digit }.placement()));
        } else {
            visit(conclusion.placement());
        }
    }
}

/// Takes the findings of a search. Of two with the same rank, the first is kept.
pub(super) trait Findings {
    /// Whether it would be kept.
    fn wants(&self, finding: &Finding) -> bool;

    fn offer(&mut self, finding: Finding);
}

/// The best of all. Within one set of cases, a placement goes before an elimination.
impl Findings for Option<Finding> {
    #[inline]
    fn wants(&self, finding: &Finding) -> bool {
        self.is_none_or(|best| {
            let is_placing =
                finding.cases == best.cases && finding.end.holds() && !best.end.holds();
            finding.rank() < best.rank() + u32::from(is_placing)
        })
    }

    #[inline]
    fn offer(&mut self, finding: Finding) {
        if self.wants(&finding) {
            *self = Some(finding);
        }
    }
}

/// The best for each candidate that can be eliminated.
pub(super) struct Eliminations<'a> {
    position: &'a Position,
    findings: Vec<Finding>,
    /// For each placement, the rank of its finding above the finding's index.
    keys: [u64; PLACEMENTS],
}

impl<'a> Eliminations<'a> {
    pub(super) fn new(position: &'a Position) -> Self {
        Self { position, findings: Vec::new(), keys: [u64::MAX; _] }
    }

    fn key(&self, finding: &Finding) -> u64 {
        u64::from(finding.rank()) << 32 | self.findings.len() as u64
    }

    /// Each finding with the candidates that it is the best for, from the best on.
    pub(super) fn in_order(&self) -> Vec<(Finding, Vec<usize>)> {
        if self.findings.is_empty() {
            return Vec::new();
        }
        let keyed = self.keys.iter().copied().zip(0..).filter(|&(key, _)| key != u64::MAX);
        let mut keyed: Vec<(u64, usize)> = keyed.collect();
        keyed.sort_unstable();
        let gather = |same: &[(u64, usize)]| {
            (
                self.findings[same[0].0 as u32 as usize],
                same.iter().map(|&(_, placement)| placement).collect(),
            )
        };
        keyed.chunk_by(|a, b| a.0 == b.0).map(gather).collect()
    }
}

impl Findings for Eliminations<'_> {
    #[inline]
    fn wants(&self, finding: &Finding) -> bool {
        let (key, mut wants) = (self.key(finding), false);
        finding.for_each_loss(self.position, |lost| wants |= key < self.keys[lost]);
        wants
    }

    #[inline]
    fn offer(&mut self, finding: Finding) {
        if self.wants(&finding) {
            let key = self.key(&finding);
            finding.for_each_loss(self.position, |lost| self.keys[lost] = self.keys[lost].min(key));
            self.findings.push(finding);
        }
    }
}
