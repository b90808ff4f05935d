//! The general rules, which a setter states as data.

use std::sync::Arc;

use super::{Drawing, Figure, Kind, Look, Rule, Setting, Shape};
use crate::budget::Undecided;
use crate::variant::automaton::Automaton;
use crate::variant::cells::{Cell, Digits, each_digit, only};
use crate::variant::model::{Count, Group, MOST_SETS, Model, Relation, Sum, times};
use crate::variant::work::Work;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::variant) enum General {
    Relation,
    Pattern,
    Sum,
    Count,
    Any,
    All,
}

pub(super) static RELATION: Kind =
    kind(General::Relation, "relation", "relations", "the relation at {first}");
pub(super) static PATTERN: Kind =
    kind(General::Pattern, "linepattern", "patterns", "the pattern from {first}");
pub(super) static SUM: Kind =
    kind(General::Sum, "weightedsum", "sums with factors", "the sum at {first}");
pub(super) static COUNT: Kind =
    kind(General::Count, "digitcount", "counts", "the count at {first}");
pub(super) static ANY: Kind = kind(General::Any, "anyof", "choices", "the choice at {first}");
pub(super) static ALL: Kind = kind(General::All, "allof", "joined rules", "the clue at {first}");

const fn kind(own: General, key: &'static str, name: &'static str, reason: &'static str) -> Kind {
    let drawing = Drawing::Added(Look::None);
    Kind { key, shape: Shape::General(own), name, reason, drawing, ..Kind::PLAIN }
}

/// What a general rule has for itself, where a named one has its kind.
pub(in crate::variant) struct Custom {
    pub(in crate::variant) statement: Statement,
    /// It is equal for clues that demand the same in the same way.
    pub(in crate::variant) digest: u64,
    pub(in crate::variant) name: Option<String>,
    pub(in crate::variant) sentence: String,
    pub(in crate::variant) figure: Figure,
    pub(in crate::variant) colour: String,
    pub(in crate::variant) label: String,
}

/// What a general rule demands of its cells.
pub(in crate::variant) enum Statement {
    /// Of each and the next.
    Neighbours(Relation),
    /// Of each and every later one.
    AllPairs(Relation),
    Pattern(Arc<Automaton>),
    Sum(Sum),
    /// So many hold one of these digits, or else they hold so many different ones.
    Count(Option<Digits>, Count),
    /// All rules of one group hold.
    Any(Vec<Vec<Rule>>),
    /// All rules hold. Those of one group may depend on each other, as in a puzzle.
    All(Vec<Vec<Rule>>),
}

impl Statement {
    pub(super) fn compile(
        &self,
        rule: &Rule,
        setting: &Setting<'_>,
        model: &mut Model,
        work: &Work<'_>,
    ) -> Result<(), Undecided> {
        let add_all = |rules: &[Rule], model: &mut Model| {
            let setting = Setting { layout: setting.layout, rules };
            rules.iter().try_for_each(|rule| setting.compile(rule, model, work))
        };
        let cells = &rule.cells;
        match self {
            Self::Neighbours(Relation(rows)) => {
                model.pairs(rule.links(), |a, b| rows[a - 1] & only(b) != 0);
            }
            Self::AllPairs(relation) => {
                let pairs =
                    (1..cells.len()).flat_map(|b| (0..b).map(move |a| [cells[a], cells[b]]));
                model.pairs(pairs, |a, b| relation.0[a - 1] & only(b) != 0);
                if relation.repeats() == 0 {
                    let sets = sets_under(relation, cells.len(), model.digits());
                    model.group(Group { cells: cells.clone(), sets });
                }
            }
            Self::Pattern(automaton) => model.patterns.push((cells.clone(), Arc::clone(automaton))),
            Self::Sum(sum) => model.equate(sum.clone()),
            Self::Count(Some(digits), count) => model.count(times(1, cells), *digits, count),
            Self::Count(None, count) => model.spread(cells, count),
            Self::All(groups) => groups.iter().try_for_each(|rules| add_all(rules, model))?,
            Self::Any(groups) => {
                let choice = |rules: &Vec<Rule>| {
                    let mut choice = model.choice();
                    work.spend(choice.start.len())?;
                    add_all(rules, &mut choice).map(|()| choice)
                };
                let choices = groups.iter().map(choice).collect::<Result<_, _>>()?;
                model.eithers.push(choices);
            }
        }
        Ok(())
    }

    /// The rules within it, in their groups.
    pub(in crate::variant) fn groups(&self) -> &[Vec<Rule>] {
        if let Self::Any(groups) | Self::All(groups) = self { groups } else { &[] }
    }

    pub(super) fn counter(&self) -> Option<Cell> {
        if let Self::Count(_, Count::In(cell)) = self { Some(*cell) } else { None }
    }
}

/// The sets of so many digits in which every two are related in some order, if they are few. They tell
/// which digits are needed, and the pairs do not.
fn sets_under(relation: &Relation, count: usize, all: Digits) -> Option<Vec<Digits>> {
    let reversed = relation.reversed();
    let suits = |set: Digits, digit: usize| {
        set & !(relation.0[digit - 1] | reversed.0[digit - 1]) == only(digit)
    };
    let sets = (1..=all).filter(|set| set.count_ones() as usize == count);
    let sets = Vec::from_iter(sets.filter(|&set| each_digit(set).all(|digit| suits(set, digit))));
    Some(sets).filter(|sets| count > 2 && sets.len() <= MOST_SETS)
}
