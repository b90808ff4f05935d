//! What a player has to reason with: houses, peers and clues, each with the rule that it comes from.

use std::ops::Range;

use super::clue::{Clue, Demand, Source};
use super::equation::Equation;
use super::{Position, Technique};
use crate::Grade;
use crate::budget::Undecided;
use crate::variant::automaton::Automaton;
use crate::variant::cells::{Cell, CellSet, Digits, combinations, only, up_to};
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
    /// The sums of the rules, each with its rule.
    sums: (Vec<Sum>, Vec<usize>),
    /// For each clue of a rule.
    are_drawn: Vec<bool>,
    /// The classes of digits that take turns along some clues, and those clues.
    pub(super) classes: Vec<Digits>,
    pub(super) with_classes: Vec<usize>,
    /// The sets of cells that the rules make equal.
    pub(super) equals: Vec<CellSet>,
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
        let (mut houses, mut demands) = (Vec::new(), Vec::new());
        let (mut sums, mut summed) = (Vec::new(), Vec::new());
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
            summed.resize(sums.len(), index.unwrap_or_default());
            let taken = take_demands(&mut model, layout, index.map(|index| &rules[index]));
            demands.extend(taken.into_iter().map(|demand| (index.unwrap_or_default(), demand)));
        }
        let is_drawn = |rule: &Rule| !matches!(rule.kind.shape, Shape::Switch | Shape::Negative);
        let are_drawn = demands.iter().map(|own| is_drawn(&rules[own.0])).collect();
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
                    clues.push(clue(Source::Area(area), of_sums(&[sum], &peers, layout)));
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
        let (mut classes, mut with_classes) = (Vec::new(), Vec::new());
        for (index, clue) in clues.iter().enumerate().filter(|_| grade > Grade::Easy) {
            let own = clue.classes(all);
            with_classes.extend((!own.is_empty()).then_some(index));
            classes.extend(own);
        }
        classes.sort_unstable();
        classes.dedup();
        let equals = equal_cells(&clues, size);
        Ok(Self {
            size,
            peers,
            houses,
            clues,
            starts,
            sums: (sums, summed),
            are_drawn,
            classes,
            with_classes,
            equals,
        })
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
            Technique::LinkedClues | Technique::CompetingClues => 0..self.starts[1],
            _ => 0..self.starts[0],
        }
    }

    /// The rules without whose sums an area does not leave a sum for these cells.
    pub(super) fn subtracted(
        &self,
        layout: &Layout,
        area: CellSet,
        cells: CellSet,
        work: &Work<'_>,
    ) -> Vec<usize> {
        let (mut sums, mut rules) = self.sums.clone();
        let houses = Vec::from_iter(self.houses.iter().map(|house| house.set));
        for index in (0..sums.len()).rev() {
            let sum = sums.remove(index);
            let remains = || {
                let found = derive::remainders(layout, &sums, &houses, work).unwrap_or_default();
                found.iter().any(|own| own.0 == area && own.1.cells() == cells)
            };
            if !sum.cells().meets(area) || remains() {
                rules.remove(index);
            } else {
                sums.insert(index, sum);
            }
        }
        rules.dedup();
        rules
    }

    /// Whether a clue stands on the board: it is no remainder, nor one of the many that a rule for the
    /// whole board makes.
    pub(super) fn is_drawn(&self, clue: usize) -> bool {
        self.are_drawn.get(clue).copied().unwrap_or(false)
    }

    pub(super) fn cells_of(&self, clues: &[usize]) -> CellSet {
        CellSet::union(clues.iter().map(|&clue| self.clues[clue].set))
    }

    /// The cell, and those that are equal to it.
    pub(super) fn equal_to(&self, cell: Cell) -> CellSet {
        let known = self.equals.iter().find(|set| set.contains(cell));
        known.copied().unwrap_or_else(|| CellSet::of(&[cell]))
    }

    /// The cells that see any of these.
    pub(super) fn near(&self, cells: CellSet) -> CellSet {
        CellSet::union(cells.iter().map(|cell| self.peers[usize::from(cell)]))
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
fn take_demands(
    model: &mut Model,
    layout: &Layout,
    rule: Option<&Rule>,
) -> Vec<(Vec<Cell>, Demand)> {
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
    let mut sums = std::mem::take(&mut model.sums);
    sums.retain(|sum| !sum.terms.is_empty());
    for sum in &sums {
        let is_plain = sum.condition.is_empty() && sum.terms.iter().all(|term| term.1 == 1);
        let sets = (is_plain && model.are_distinct(sum.cells()))
            .then(|| combinations(all, sum.terms.len(), sum.total));
        demands.push(match sets.filter(|sets| sets.len() <= MOST_SETS) {
            Some(sets) => (sum.cells().to_vec(), of_sets(sum.terms.len(), &sets)),
            None => of_sums(std::slice::from_ref(sum), &model.peers, layout),
        });
    }
    // The equal sums of a line are also one clue.
    if sums.len() > 1 && rule.is_some_and(|rule| rule.kind.shape == Shape::Line) {
        demands.push(of_sums(&sums, &model.peers, layout));
    }
    demands.extend(model.cases.drain(..).map(|Cases { cells, rows }| (cells, Demand::Cases(rows))));
    demands.extend(model.skylines.drain(..).map(|(cells, count)| of_skyline(cells, count, size)));
    demands.extend(model.patterns.drain(..).map(|(cells, own)| (cells, Demand::Pattern(own))));
    demands.extend(model.spreads.drain(..).map(|own| (own.cells.clone(), Demand::Spread(own))));
    for choices in std::mem::take(&mut model.eithers) {
        let mut choices = Vec::from_iter(
            choices.into_iter().filter_map(|own| of_choice(own, &model.peers, layout)),
        );
        let cells = CellSet::union(choices.iter().flatten().map(|clue| clue.set)).to_vec();
        for cell in choices.iter_mut().flatten().flat_map(|clue| &mut clue.cells) {
            *cell = cells.partition_point(|own| own < cell) as Cell;
        }
        demands.extend((!cells.is_empty()).then_some((cells, Demand::Either(choices))));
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
fn of_choice(mut choice: Model, peers: &[CellSet], layout: &Layout) -> Option<Vec<Clue>> {
    (!choice.start.contains(&0)).then_some(())?;
    let (all, mut demands) = (choice.digits(), take_demands(&mut choice, layout, None));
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

fn of_sums(sums: &[Sum], peers: &[CellSet], layout: &Layout) -> (Vec<Cell>, Demand) {
    let conditions = sums.iter().flat_map(|sum| &sum.condition).map(|own| own.0).collect();
    let cells = (CellSet::union(sums.iter().map(Sum::cells)) | conditions).to_vec();
    let equations = sums.iter().map(|sum| Equation::new(sum, &cells, peers, layout)).collect();
    (cells, Demand::Sums(equations))
}

/// So many digits exceed all before them. A state has how many have, and the highest so far.
fn of_skyline(cells: Vec<Cell>, count: usize, size: usize) -> (Vec<Cell>, Demand) {
    let moves = |index: usize, (seen, highest): (usize, usize)| {
        let hidden = (highest > index).then(|| (up_to(highest - 1), (seen, highest)));
        let higher = (highest + 1..=size).filter(move |_| seen < count);
        higher.map(move |digit| (only(digit), (seen + 1, digit))).chain(hidden)
    };
    let automaton = Automaton::unroll(cells.len(), [(0, 0)], moves, |end| end.0 == count);
    (cells, Demand::Pattern(automaton.into()))
}

fn equal_cells(clues: &[Clue], size: usize) -> Vec<CellSet> {
    let (same, mut sets) = (Relation::new(size, |a, b| a == b), Vec::<CellSet>::new());
    for clue in clues {
        let Demand::Links(links) = &clue.demand else { continue };
        for &(a, b, _) in links.iter().filter(|link| link.2 == same) {
            let pair = CellSet::of(&[clue.cells[a], clue.cells[b]]);
            let joined = CellSet::union(sets.extract_if(.., |set| set.meets(pair)));
            sets.push(joined | pair);
        }
    }
    sets
}

fn of_pairs(model: &Model, pairs: &[([Cell; 2], usize)]) -> (Vec<Cell>, Demand) {
    let (mut cells, mut links) = (Vec::new(), Vec::new());
    let mut pairs = Vec::from_iter(
        pairs.iter().map(|&(pair, own)| (pair, model.relations[own], model.relations[own ^ 1])),
    );
    // On a slow thermometer, the digits of peers rise.
    for ([a, b], there, back) in pairs.iter_mut() {
        if model.peers[usize::from(*a)].contains(*b) {
            (1..).zip(there.0.iter_mut().zip(&mut back.0)).for_each(|(digit, own)| {
                (*own.0, *own.1) = (*own.0 & !only(digit), *own.1 & !only(digit));
            });
        }
    }
    for (pair, there, back) in pairs {
        let [a, b] = pair.map(|cell| {
            cells.extend((!cells.contains(&cell)).then_some(cell));
            cells.iter().position(|&known| known == cell).unwrap_or_default()
        });
        links.extend([(a, b, there), (b, a, back)]);
    }
    (cells, Demand::Links(links))
}
