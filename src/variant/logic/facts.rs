//! What a player has to reason with: houses, peers and clues, each with the rule that it comes from.

use std::ops::Range;

use super::clue::{Clue, Demand, Source};
use super::{Position, Technique};
use crate::Grade;
use crate::budget::Undecided;
use crate::variant::cells::{Cell, CellSet, Digits, combinations};
use crate::variant::derive::{self, Leftover};
use crate::variant::layout::Layout;
use crate::variant::model::{Cases, MOST_SETS, Model, Relation, Sum};
use crate::variant::rules::{General, Rule, Setting, Shape};
use crate::variant::work::Work;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Unit {
    Row,
    Column,
    /// A region, or a rule's house.
    Other,
}

/// Cells that hold every digit.
pub(super) struct House {
    pub(super) cells: Vec<Cell>,
    pub(super) set: CellSet,
    pub(super) unit: Unit,
    /// None for a row, a column or a region.
    pub(super) rule: Option<usize>,
}

pub(in crate::variant) struct Facts {
    pub(in crate::variant) size: usize,
    pub(in crate::variant) peers: Vec<CellSet>,
    /// The rows, the columns, the regions, and those of the rules.
    pub(super) houses: Vec<House>,
    /// Those of the rules, the sums that remain of houses, and the leftovers.
    pub(super) clues: Vec<Clue>,
    /// Where the second and the third of those begin.
    starts: [usize; 2],
}

impl Facts {
    /// With all that the techniques up to a grade need.
    pub(in crate::variant) fn new(
        layout: &Layout,
        rules: &[Rule],
        grade: Grade,
        work: &Work<'_>,
    ) -> Result<Self, Undecided> {
        let (size, all) = (layout.size, layout.digits());
        let mut model = Model::new(layout, vec![all; layout.regions.len()]);
        let (mut houses, mut demands, mut sums) = (Vec::new(), Vec::new(), Vec::new());
        for index in [None].into_iter().chain((0..rules.len()).map(Some)) {
            if let Some(rule) = index.map(|index| &rules[index]) {
                Setting { layout, rules }.compile(rule, &mut model, work)?;
            }
            for group in &model.groups {
                let set = CellSet::of(&group.cells);
                let is_new = || houses.iter().all(|house: &House| house.set != set);
                if set.len() == size && houses.len() < derive::MOST_HOUSES && is_new() {
                    let unit = match layout.step_into(&group.cells) {
                        _ if houses.len() >= layout.full_lines() => Unit::Other,
                        [0, _] => Unit::Row,
                        _ => Unit::Column,
                    };
                    houses.push(House { cells: group.cells.clone(), set, unit, rule: index });
                }
            }
            work.spend(128 * (1 + model.groups.len() + model.sums.len()))?;
            sums.extend(model.sums.iter().cloned());
            let taken = take_demands(&mut model, index.map(|index| &rules[index]));
            demands.extend(taken.into_iter().map(|demand| (index.unwrap_or_default(), demand)));
        }
        let peers = model.peers;
        let clue = |source, (cells, demand)| Clue::new(source, cells, demand, &peers);
        let mut clues =
            Vec::from_iter(demands.into_iter().map(|(rule, own)| clue(Source::Rule(rule), own)));
        let mut starts = [clues.len(); 2];
        if grade > Grade::Easy {
            let sets = Vec::from_iter(houses.iter().map(|house| house.set));
            for (area, sum) in derive::remainders(layout, &sums, &sets, work)? {
                work.spend(64 + clues.len() / 4)?;
                let cells = sum.cells();
                if !cells.is_empty() && clues.iter().all(|clue| clue.set != cells) {
                    clues.push(clue(Source::Area(area), of_sum(sum)));
                }
            }
            starts[1] = clues.len();
            let leftovers = derive::leftovers(layout, &sets, work)?.into_iter();
            for Leftover { band, inside, outside } in
                leftovers.filter(|own| own.outside.len() <= size / 2)
            {
                let cells = Vec::from_iter(inside.iter().chain(outside.iter()));
                let demand = if outside.is_empty() { of_sets(size, &[all]) } else { Demand::Twins };
                clues.push(clue(Source::Area(band), (cells, demand)));
            }
        }
        Ok(Self { size, peers, houses, clues, starts })
    }

    pub(in crate::variant) fn position(&self, start: &[Digits]) -> Position {
        Position::new(start, &self.peers)
    }

    /// The clues that a technique works with.
    pub(super) fn clues_of(&self, technique: Technique) -> Range<usize> {
        match technique {
            Technique::InniesAndOuties | Technique::LongInniesAndOuties => {
                self.starts[0]..self.starts[1]
            }
            Technique::Leftovers => self.starts[1]..self.clues.len(),
            _ => 0..self.starts[0],
        }
    }

    /// The places of a digit that see all of its places among some cells.
    pub(super) fn seeing(&self, board: &Position, digit: usize, cells: CellSet) -> CellSet {
        let (own, others) = (board.places(digit) & cells, board.places(digit) - cells);
        let narrowed = |left: CellSet, cell| {
            Some(left & self.peers[usize::from(cell)]).filter(|left| !left.is_empty())
        };
        own.iter().try_fold(others, narrowed).filter(|_| !own.is_empty()).unwrap_or_default()
    }

    /// As on the classic scale, naked singles are medium. Up to 6×6 so are singles in a line, since next
    /// to no puzzle would be otherwise. But whoever works with clues takes notes, and sees all singles.
    pub(in crate::variant) fn grade_of(&self, technique: Technique) -> Grade {
        match technique {
            _ if self.starts[0] > 0 => technique.grade(),
            Technique::HiddenSingleInLine if self.size <= 6 => Grade::Medium,
            Technique::NakedSingle | Technique::SimpleRule => Grade::Medium,
            _ => technique.grade(),
        }
    }

    /// The last technique that a puzzle of this grade may need.
    pub(in crate::variant) fn last_of(&self, grade: Grade) -> Technique {
        Technique::ALL
            [Technique::ALL.partition_point(|&technique| self.grade_of(technique) <= grade) - 1]
    }
}

impl crate::variant::Definition {
    pub(in crate::variant) fn easy_facts(&self) -> Facts {
        crate::budget::unlimited(|budget| {
            Facts::new(&self.layout, &self.rules, Grade::Easy, &Work::new(budget))
        })
    }
}

/// Takes from the model what one rule has put there, but for the peers.
fn take_demands(model: &mut Model, rule: Option<&Rule>) -> Vec<(Vec<Cell>, Demand)> {
    let (size, all, mut demands) = (model.size, model.digits(), Vec::new());
    let cells = rule.map_or(&[][..], |rule| &rule.cells);
    for &cell in cells {
        let allowed = std::mem::replace(&mut model.start[usize::from(cell)], all);
        demands.extend((allowed != all).then(|| (vec![cell], Demand::Cases(vec![0, allowed]))));
    }
    for group in model.groups.drain(..) {
        let count = group.cells.len();
        demands.extend(group.sets.map(|sets| (group.cells, of_sets(count, &sets))));
    }
    for sum in std::mem::take(&mut model.sums).into_iter().filter(|sum| !sum.terms.is_empty()) {
        let is_plain = sum.condition.is_empty() && sum.terms.iter().all(|term| term.1 == 1);
        let sets = (is_plain && model.are_distinct(sum.cells()))
            .then(|| combinations(all, sum.terms.len(), sum.total));
        demands.push(match sets.filter(|sets| sets.len() <= MOST_SETS) {
            Some(sets) => (sum.cells().to_vec(), of_sets(sum.terms.len(), &sets)),
            None => of_sum(sum),
        });
    }
    demands.extend(model.cases.drain(..).map(|Cases { cells, rows }| (cells, Demand::Cases(rows))));
    demands.extend(model.skylines.drain(..).map(|(cells, count)| (cells, Demand::Skyline(count))));
    demands.extend(model.patterns.drain(..).map(|(cells, own)| (cells, Demand::Pattern(own))));
    demands.extend(model.spreads.drain(..).map(|own| (own.cells.clone(), Demand::Spread(own))));
    for choices in std::mem::take(&mut model.eithers) {
        let choices =
            Vec::from_iter(choices.into_iter().filter_map(|own| of_choice(own, &model.peers)));
        let cells = CellSet::union(choices.iter().flatten().map(Clue::reach));
        demands.extend((!cells.is_empty()).then(|| (cells.to_vec(), Demand::Either(choices))));
    }
    if !model.pairs.is_empty() {
        let differ = Relation::new(size, |a, b| a != b);
        let pairs =
            Vec::from_iter(model.pairs.drain(..).filter(|pair| model.relations[pair.1] != differ));
        // A line is one clue, and so are the pairs of a marked cell.
        let together =
            |a: &([Cell; 2], _), b: &([Cell; 2], _)| match rule.map(|rule| rule.kind.shape) {
                Some(Shape::Line | Shape::General(General::Relation)) => true,
                Some(Shape::Cell | Shape::Area) => a.0[0] == b.0[0],
                _ => false,
            };
        demands.extend(pairs.chunk_by(together).map(|pairs| of_pairs(model, pairs)));
    }
    demands
}

/// The clues of a choice, unless it is impossible. Cells that differ only under it are clues too.
fn of_choice(mut choice: Model, peers: &[CellSet]) -> Option<Vec<Clue>> {
    (!choice.start.contains(&0)).then_some(())?;
    let (all, mut demands) = (choice.digits(), take_demands(&mut choice, None));
    for (index, (&allowed, &own)) in choice.start.iter().zip(&choice.peers).enumerate() {
        let cell = index as Cell;
        demands.extend((allowed != all).then(|| (vec![cell], Demand::Cases(vec![0, allowed]))));
        let later = (own - peers[index] - CellSet::first(index)).iter();
        demands.extend(later.map(|other| (vec![cell, other], Demand::Cases(vec![0, all, all]))));
    }
    let clue =
        |(cells, demand)| Clue::new(Source::Area(CellSet::default()), cells, demand, &choice.peers);
    Some(demands.into_iter().map(clue).collect())
}

fn of_sets(count: usize, sets: &[Digits]) -> Demand {
    Demand::Cases(sets.iter().flat_map(|&set| std::iter::repeat_n(set, count + 1)).collect())
}

fn of_sum(Sum { terms, total, condition }: Sum) -> (Vec<Cell>, Demand) {
    let (cells, factors) = terms.into_iter().unzip();
    (cells, Demand::Sum(factors, total, condition))
}

fn of_pairs(model: &Model, pairs: &[([Cell; 2], usize)]) -> (Vec<Cell>, Demand) {
    let (mut cells, mut links) = (Vec::new(), Vec::new());
    for &(pair, relation) in pairs {
        let [a, b] = pair.map(|cell| {
            cells.extend((!cells.contains(&cell)).then_some(cell));
            cells.iter().position(|&known| known == cell).unwrap_or_default()
        });
        links.extend([(a, b, model.relations[relation]), (b, a, model.relations[relation ^ 1])]);
    }
    (cells, Demand::Links(links))
}
