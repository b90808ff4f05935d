//! Chains, as graphs that can be checked link by link.

use super::Step;
use crate::board::cover::{Claim, unit_of};
use crate::board::{Candidate, Unit};

/// The way from an assumption to one of its consequences.
///
/// ```
/// use ninefold::{Explanation, Generator, Reason};
///
/// let puzzles = Generator::new(7).puzzles(0..20);
/// let mut steps = puzzles.iter().flat_map(|puzzle| Explanation::new(puzzle).unwrap());
/// let step = steps.find(|step| !step.proof().is_empty()).unwrap();
/// let nodes = &step.proof()[0].nodes;
/// assert_eq!(nodes[0].reason, Reason::Assumed);
/// assert_eq!(nodes[1].parents, [0]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Chain {
    /// The assumption first and the consequence last, and each after its parents.
    pub nodes: Vec<Node>,
}

/// That a candidate is true, or false, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Node {
    /// The candidate.
    pub candidate: Candidate,
    /// Whether it is true.
    pub holds: bool,
    /// How that follows from the parents.
    pub reason: Reason,
    /// The nodes that it rests on, as indices into those of its chain.
    pub parents: Vec<usize>,
}

/// How a [`Node`] follows from its parents.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// It is the assumption, and has no parents.
    Assumed,
    /// It is false, since its parent is true, and is in the same cell or is the same digit in a peer.
    Rival,
    /// It is true, since its parents are false, and are the cell's other candidates.
    LastInCell,
    /// It is true, since its parents are false, and are the digit's other places in this unit.
    LastInUnit(Unit),
    /// It is false by this step, which can be taken once its parents' candidates are gone. Only
    /// steps above 9.0 have such nodes. If the step places a digit, that is in the same cell.
    Step(Box<Step>),
}

/// An arrow in the picture of a chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Link {
    /// A node's candidate.
    pub from: Candidate,
    /// That of a node which rests on it.
    pub to: Candidate,
    /// Whether it leads from false to true. A weak link leads from true to false.
    #[cfg_attr(feature = "serde", serde(rename = "strong"))]
    pub is_strong: bool,
}

impl Reason {
    pub(super) fn last_of(group: usize) -> Self {
        unit_of(group).map_or(Self::LastInCell, Self::LastInUnit)
    }
}

impl Chain {
    /// Each claim after the first rests on the one before.
    pub(super) fn straight(claims: impl IntoIterator<Item = (Claim, Reason)>) -> Self {
        let node = |(index, (claim, reason)): (usize, _)| {
            Node::new(claim, reason, Vec::from_iter(index.checked_sub(1)))
        };
        Self { nodes: claims.into_iter().enumerate().map(node).collect() }
    }
}

impl Node {
    pub(super) fn new(claim: Claim, reason: Reason, parents: Vec<usize>) -> Self {
        let candidate = Candidate::from_placement(claim.placement());
        Self { candidate, holds: claim.holds(), reason, parents }
    }
}
