//! A step as data.

use super::{Rating, Technique};
use crate::board::cover::unit_of;
use crate::board::{Cell, CellSet, Digit, DigitSet, Unit};
use crate::symmetry::Transform;

/// A digit in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Candidate {
    /// The cell.
    pub cell: Cell,
    /// The digit.
    pub digit: Digit,
}

impl Candidate {
    /// Its number in the exact cover.
    pub(super) fn placement(self) -> usize {
        self.cell.index() * 9 + self.digit.index()
    }

    pub(super) fn from_placement(placement: usize) -> Self {
        Self { cell: Cell::at(placement / 9), digit: Digit::at(placement % 9) }
    }
}

/// Why a node of a chain follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Basis {
    Assumed,
    /// It is false because this one is true.
    Rival(Candidate),
    LastInCell,
    LastIn(Unit),
}

impl Basis {
    pub(super) fn last_of(group: usize) -> Self {
        unit_of(group).map_or(Self::LastInCell, Self::LastIn)
    }
}

/// That a candidate is true, or false.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Node {
    pub(super) candidate: Candidate,
    pub(super) holds: bool,
    pub(super) basis: Basis,
}

/// Which form of its technique a step is, where the reasoning differs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Variant {
    Plain,
    // Types 1 to 4 of unique loops and of the grave.
    OneExtraCell,
    OneExtraDigit,
    NakedSet,
    HiddenSet,
    LockedDigit,
    // Dynamic chains, in the order that breaks their ties.
    EitherWay,
    EveryCandidate,
    EveryPlace,
    Contradiction,
}

/// Cells, digits and units that play one part in a step.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Pattern {
    pub(super) cells: Vec<Cell>,
    pub(super) digits: DigitSet,
    pub(super) units: Vec<Unit>,
}

impl Pattern {
    pub(super) fn new(
        cells: impl IntoIterator<Item = Cell>,
        digits: impl Into<DigitSet>,
        units: impl IntoIterator<Item = Unit>,
    ) -> Self {
        Self { cells: Vec::from_iter(cells), digits: digits.into(), units: Vec::from_iter(units) }
    }
}

/// One deduction. It prints as sentences that a player can check, a line more for each chain.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub(super) technique: Technique,
    pub(super) variant: Variant,
    /// Tenths above the technique's least rating, besides those for the length of chains.
    pub(super) surcharge: u8,
    pub(super) rating: Rating,
    /// The main pattern first. What the others are, the technique's sentence shows.
    pub(super) patterns: Vec<Pattern>,
    /// Each in the order of its reasoning.
    pub(super) branches: Vec<Vec<Node>>,
    pub(super) placement: Option<Candidate>,
    pub(super) eliminations: Vec<Candidate>,
}

impl Step {
    /// The technique that found it.
    pub fn technique(&self) -> Technique {
        self.technique
    }

    /// How hard it is to find.
    pub fn rating(&self) -> Rating {
        self.rating
    }

    /// The cells that justify it, in order.
    pub fn cells(&self) -> Vec<Cell> {
        let in_patterns = self.patterns.iter().flat_map(|pattern| pattern.cells.iter().copied());
        let cells: CellSet =
            in_patterns.chain(self.branches.iter().flatten().map(|n| n.candidate.cell)).collect();
        cells.collect()
    }

    /// The digits that justify it.
    pub fn digits(&self) -> DigitSet {
        let in_chains = self.branches.iter().flatten().map(|node| node.candidate.digit).collect();
        self.patterns.iter().fold(in_chains, |digits, pattern| digits | pattern.digits)
    }

    /// Its chains, if it has any. Each starts with an assumption, and says of candidates in turn
    /// that they are true or false.
    pub fn chains(&self) -> Vec<Vec<(Candidate, bool)>> {
        let claims =
            |branch: &Vec<Node>| branch.iter().map(|node| (node.candidate, node.holds)).collect();
        self.branches.iter().map(claims).collect()
    }

    /// The digit that it places. That digit then leaves the cell's peers.
    pub fn placement(&self) -> Option<Candidate> {
        self.placement
    }

    /// The candidates that it eliminates, in order.
    pub fn eliminations(&self) -> &[Candidate] {
        &self.eliminations
    }

    pub(super) fn new(technique: Technique, patterns: impl Into<Vec<Pattern>>) -> Self {
        Self {
            technique,
            variant: Variant::Plain,
            surcharge: 0,
            rating: Rating::BEYOND,
            patterns: patterns.into(),
            branches: Vec::new(),
            placement: None,
            eliminations: Vec::new(),
        }
    }

    pub(super) fn placing(self, cell: Cell, digit: Digit) -> Self {
        Self { placement: Some(Candidate { cell, digit }), ..self }
    }

    /// The step, unless it would eliminate nothing.
    pub(super) fn eliminating(self, eliminations: Vec<Candidate>) -> Option<Self> {
        (!eliminations.is_empty()).then_some(Self { eliminations, ..self })
    }

    pub(super) fn of_variant(self, variant: Variant, surcharge: u8) -> Self {
        Self { variant, surcharge, ..self }
    }

    pub(super) fn nodes(&self) -> usize {
        self.branches.iter().map(Vec::len).sum()
    }

    /// Turns a step on a transformed board into the step on the board itself.
    pub(super) fn map_back(&mut self, transform: &Transform, inverse: &Transform) {
        let candidate = |c: &mut Candidate| {
            *c = Candidate { cell: transform.source(c.cell), digit: inverse.relabel(c.digit) };
        };
        let unit = |unit: &mut Unit| {
            // A unit's first and last cells share no other.
            let [first, .., last] = unit.cells().map(|cell| transform.source(cell));
            *unit = Unit::shared_by([first, last]).next().unwrap_or(*unit);
        };
        for pattern in &mut self.patterns {
            pattern.cells.iter_mut().for_each(|cell| *cell = transform.source(*cell));
            pattern.digits = pattern.digits.iter().map(|digit| inverse.relabel(digit)).collect();
            pattern.units.iter_mut().for_each(unit);
        }
        for node in self.branches.iter_mut().flatten() {
            candidate(&mut node.candidate);
            match &mut node.basis {
                Basis::Rival(rival) => candidate(rival),
                Basis::LastIn(within) => unit(within),
                Basis::Assumed | Basis::LastInCell => {}
            }
        }
        self.placement.iter_mut().chain(&mut self.eliminations).for_each(candidate);
        self.eliminations.sort_unstable();
    }
}
