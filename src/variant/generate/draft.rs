//! A puzzle in the making, around its solution.

use serde_json::{Value, json};

use crate::Grade;
use crate::budget::{Meter, Undecided};
use crate::variant::cells::{Cell, CellSet, Digits};
use crate::variant::definition::Document;
use crate::variant::layout::{Layout, name_of};
use crate::variant::logic::{Facts, Goal, Walk};
use crate::variant::read::fpuzzles;
use crate::variant::rules::{Kind, Rule, Shape};
use crate::variant::{Definition, Error, Solver};

#[derive(Clone)]
pub(super) struct Draft {
    pub(super) layout: Layout,
    /// Those for the whole board, and then the clues.
    pub(super) rules: Vec<Rule>,
    pub(super) solution: Vec<Digits>,
    pub(super) start: Vec<Digits>,
    /// The cells with a line or a mark in them.
    pub(super) taken: CellSet,
}

/// How far the techniques get.
#[derive(Clone, Copy)]
pub(super) struct Outcome {
    /// The cells that they leave empty, and how many candidates those have.
    pub(super) empty: CellSet,
    pub(super) candidates: u32,
    /// That of the hardest that they took.
    pub(super) grade: Grade,
}

impl Draft {
    /// An arrow's first cell is its circle.
    pub(super) fn add(&mut self, key: &str, mut cells: Vec<Cell>, value: Option<usize>) {
        let kind = Kind::of(key, false).expect("the inventions name kinds that exist");
        let others = Vec::from_iter(cells.drain(..usize::from(kind.shape == Shape::Arrow)));
        self.rules.push(Rule { kind, cells, others, value });
    }

    pub(super) fn facts(&self, grade: Grade) -> Facts {
        Facts::new(&self.layout, &self.rules, grade)
    }

    /// With the techniques up to a grade. Once they reach the `goal`, all is taken to be solved.
    pub(super) fn solve(
        &self,
        facts: &Facts,
        grade: Grade,
        goal: Goal,
        meter: &Meter<'_>,
    ) -> Result<Outcome, Undecided> {
        let mut walk = Walk::new(facts, facts.position(&self.start), goal);
        let mut is_reached = walk.reaches_goal(facts.last_of(grade.min(Grade::Hard)), meter)?;
        // To search a board with several solutions for contradictions takes far longer than to count them.
        if !is_reached && grade > Grade::Hard {
            let start = walk.board.marks[..self.start.len()].to_vec();
            let rest = Definition {
                rules: self.rules.clone(),
                ..Definition::plain(self.layout.clone(), start)
            };
            is_reached = Solver::new().count(&rest, 2, meter.budget)? == 1
                && walk.reaches_goal(facts.last_of(grade), meter)?;
        }
        let empty = if is_reached { CellSet::default() } else { walk.board.empty };
        let candidates = empty.iter().map(|cell| walk.board.at(cell).count_ones()).sum();
        Ok(Outcome {
            empty,
            candidates,
            grade: walk.hardest.map_or(Grade::Easy, |hardest| facts.grade_of(hardest)),
        })
    }

    /// As it is read from its JSON, which is that of the `base` with the clues added.
    pub(super) fn puzzle(&self, base: &Definition) -> Result<Definition, Error> {
        let mut document: Document = base.document.clone();
        let mut clues = Vec::from_iter(&self.rules[base.rules.len()..]);
        clues.sort_by_key(|rule| (rule.kind.key, &rule.cells));
        for same in clues.chunk_by(|a, b| a.is(b.kind)) {
            document.insert(
                same[0].kind.key.to_owned(),
                same.iter().map(|rule| self.json(rule)).collect(),
            );
        }
        fpuzzles::with_rules(self.layout.clone(), self.start.clone(), document)
    }

    fn json(&self, rule: &Rule) -> Value {
        let names =
            |cells: &[Cell]| Vec::from_iter(cells.iter().map(|&cell| self.layout.name(cell)));
        let (cells, value) = (names(&rule.cells), rule.value.unwrap_or_default().to_string());
        match rule.kind.shape {
            Shape::Cell => json!({ "cell": cells[0] }),
            Shape::Dot => json!({ "cells": cells }),
            Shape::Numeral => {
                json!({ "cells": cells, "value": if value == "5" { "V" } else { "X" } })
            }
            Shape::Line => json!({ "lines": [cells] }),
            Shape::Arrow => {
                json!({ "lines": [([names(&rule.others), cells].concat())], "cells": names(&rule.others) })
            }
            Shape::Outside => {
                json!({ "cell": name_of(self.layout.before(&rule.cells)), "value": value })
            }
            _ => json!({ "cells": cells, "value": value }),
        }
    }
}
