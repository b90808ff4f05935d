//! A step as data.

use std::fmt;

use super::Technique;
use crate::logic::words::{Pointer, capitalised};
use crate::variant::cells::{Cell, CellSet};
use crate::variant::layout::Layout;

/// A digit in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Candidate {
    /// From 0.
    pub row: usize,
    /// From 0.
    pub column: usize,
    /// As it prints, with 10 for A.
    pub digit: u8,
}

impl Candidate {
    pub(in crate::variant) fn new(layout: &Layout, cell: Cell, digit: usize) -> Self {
        let [row, column] = layout.place(cell).map(isize::cast_unsigned);
        Self { row, column, digit: layout.numerals().value(digit) as u8 }
    }

    pub(in crate::variant) fn cell(self) -> String {
        format!("r{}c{}", self.row + 1, self.column + 1)
    }
}

impl From<crate::Candidate> for Candidate {
    fn from(crate::Candidate { cell, digit }: crate::Candidate) -> Self {
        Self { row: cell.index() / 9, column: cell.index() % 9, digit: digit.get() }
    }
}

/// One deduction. It prints as sentences that a player can check, with a line more for each link of
/// a chain.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// If there is this, the words and the grounds are its own.
    pub(super) classic: Option<Box<crate::Step>>,
    pub(super) technique: Technique,
    /// The technique in words, or the kind of rule.
    pub(super) title: String,
    /// Where to look, in words.
    pub(super) place: String,
    pub(super) reason: String,
    pub(super) conclusion: String,
    /// The cells that it rests on, and those that it acts in.
    pub(in crate::variant) areas: [CellSet; 2],
    /// The names of the cells that justify it, and those of their candidates that do.
    pub(super) cells: Vec<String>,
    pub(in crate::variant) grounds: Vec<Candidate>,
    pub(super) placement: Option<Candidate>,
    pub(super) eliminations: Vec<Candidate>,
    pub(super) chain: Vec<Self>,
    /// In a chain, the earlier links that it rests on.
    pub(super) parents: Vec<usize>,
    /// At the end of a chain, the cells in which the board has no solution.
    pub(in crate::variant) broken: CellSet,
}

impl From<crate::Step> for Step {
    fn from(step: crate::Step) -> Self {
        let region = step.region().into_iter().flat_map(|unit| unit.cells());
        let (title, place, reason, conclusion) = Default::default();
        let (cells, grounds, chain, parents, broken) = Default::default();
        Self {
            technique: Technique::Classic(step.technique()),
            areas: [region.map(|cell| cell.index() as Cell).collect(), CellSet::default()],
            placement: step.placement().map(Candidate::from),
            eliminations: step.eliminations().iter().copied().map(Candidate::from).collect(),
            classic: Some(step.into()),
            title,
            place,
            reason,
            conclusion,
            cells,
            grounds,
            chain,
            parents,
            broken,
        }
    }
}

impl Step {
    /// The step of a classic puzzle, with its rating, its pattern and its proof.
    pub fn classic(&self) -> Option<&crate::Step> {
        self.classic.as_deref()
    }

    /// The technique that found it.
    pub fn technique(&self) -> Technique {
        self.technique
    }

    /// The digit that it places. That digit then leaves the cell's peers.
    pub fn placement(&self) -> Option<Candidate> {
        self.placement
    }

    /// The candidates that it eliminates, in order.
    pub fn eliminations(&self) -> &[Candidate] {
        &self.eliminations
    }

    /// For a contradiction: an assumption, and the steps that would follow from it. Those eliminate
    /// only what the later ones need.
    pub fn chain(&self) -> &[Self] {
        &self.chain
    }

    /// The cells that it rests on or acts in, by their places in reading order.
    #[cfg(feature = "book")]
    pub(crate) fn cells_in_play(&self) -> impl Iterator<Item = usize> + use<> {
        (self.areas[0] | self.areas[1]).iter().map(usize::from)
    }

    /// Whether it takes pencilmarks to check it. The step of a clue says which candidates it rests on.
    pub fn needs_marks(&self) -> bool {
        self.classic()
            .map_or(self.technique >= Technique::LockedCandidates, crate::Step::needs_marks)
    }

    /// What a hint says of it.
    pub(in crate::variant) fn pointer(&self) -> Pointer {
        let own = || Pointer {
            units: vec![self.place.clone()],
            technique: Some(self.technique.name()),
            nickname: None,
            title: self.title.clone(),
            text: self.to_string(),
        };
        self.classic().map_or_else(own, crate::Step::pointer)
    }

    /// For each link of its chain: its digit, or else a candidate that it removes, and whether that is
    /// true. A link that only fails makes the assumption false.
    #[cfg(any(feature = "serde", feature = "svg"))]
    fn nodes(&self) -> Vec<(Candidate, bool)> {
        let node = |link: &Self| {
            let lost = link.eliminations.first().copied().or(self.chain[0].placement);
            link.placement.map(|placed| (placed, true)).or(lost.map(|lost| (lost, false)))
        };
        self.chain.iter().filter_map(node).collect()
    }

    /// The arrows of its chain, each with whether it leads to a digit.
    #[cfg(any(feature = "serde", feature = "svg"))]
    pub(in crate::variant) fn arrows(&self) -> Vec<([Candidate; 2], bool)> {
        let (nodes, mut arrows) = (self.nodes(), Vec::new());
        for (link, &(to, holds)) in
            self.chain.iter().zip(&nodes).filter(|(_, node)| node.0 != nodes[0].0)
        {
            arrows.extend(link.parents.iter().map(|&parent| ([nodes[parent].0, to], holds)));
        }
        arrows
    }

    /// As a link of a chain.
    fn sentence(&self) -> String {
        format!("{}. {}", capitalised(&self.reason), self.conclusion).trim_end().to_owned()
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(step) = self.classic() {
            return step.fmt(f);
        }
        write!(f, "{}: {}. {}", self.title, self.reason, self.conclusion)?;
        self.chain.iter().try_for_each(|link| write!(f, "\n{}", link.sentence()))
    }
}

#[cfg(feature = "serde")]
mod serial {
    use std::collections::BTreeSet;

    use serde::{Serialize, Serializer};
    use serde_json::json;

    use super::{Candidate, Step};
    use crate::serial::{NodeKeys, StepKeys};

    /// Its `cell`, such as `r1c12`, and its `digit`.
    impl Serialize for Candidate {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            json!({ "cell": self.cell(), "digit": self.digit }).serialize(serializer)
        }
    }

    /// As `ninefold explain --format json` writes it. It may gain keys.
    impl Serialize for Step {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            if let Some(step) = self.classic() {
                return step.serialize(serializer);
            }
            let node = |(index, (own, holds)): (usize, (Candidate, bool))| {
                let (link, cell, digit) = (&self.chain[index], own.cell(), own.digit);
                let (reason, step) =
                    if index == 0 { ("assumed", None) } else { ("step", Some(link)) };
                NodeKeys { cell, digit, holds, reason, unit: None, step, parents: &link.parents }
            };
            let chain = Vec::from_iter(self.nodes().into_iter().enumerate().map(node));
            let arrow = |([from, to], strong): ([Candidate; 2], bool)| json!({ "from": from, "to": to, "strong": strong });
            let keys = StepKeys {
                technique: self.technique.name(),
                rating: None,
                cells: &self.cells,
                digits: BTreeSet::from_iter(self.grounds.iter().map(|ground| ground.digit)),
                chains: Vec::from_iter((!chain.is_empty()).then_some(chain)),
                placements: self.placement.as_slice(),
                eliminations: &self.eliminations,
                text: self.to_string(),
                nickname: None,
                pattern: None,
                links: Vec::from_iter(self.arrows().into_iter().map(arrow)),
            };
            keys.serialize(serializer)
        }
    }
}
