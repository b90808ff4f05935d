//! What a player can see on the board without solving it.

use super::Technique;
use super::argument::Reasoner;
use crate::Budget;
use crate::variant::Definition;
use crate::variant::cells::{Cell, CellSet, Digits, MOST_CELLS, each_digit};
use crate::variant::rules::Rule;
use crate::variant::work::Work;

/// What a player can see on the board without solving it. Cells have names such as `r1c12`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Survey {
    /// The peers that hold the same digit.
    pub clashes: Vec<[String; 2]>,
    /// The filled cells of clues that can no longer hold.
    pub broken: Vec<String>,
    /// Those that have a sum.
    pub cages: Vec<Cage>,
}

/// A killer cage in a [`Survey`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Cage {
    /// Its cells.
    pub cells: Vec<String>,
    /// What they add up to.
    pub sum: usize,
    /// The sets of digits that make the sum, and have those that are filled in.
    pub sets: Vec<Vec<usize>>,
}

impl Definition {
    /// For each cell, `filled` has its digit or none, and `digits` has that or else its start.
    pub(in crate::variant) fn survey(&self, filled: &[Digits], digits: &[Digits]) -> Survey {
        let (layout, facts) = (&self.layout, self.easy_facts());
        let digit = |cell: Cell| filled[usize::from(cell)];
        let name = |cell: Cell| layout.small_name(cell);
        let mut clashes = Vec::new();
        for (cell, peers) in layout.cells().zip(&facts.peers) {
            let same = peers.iter().filter(|&peer| peer > cell && digit(peer) & digit(cell) != 0);
            clashes.extend(same.map(|peer| [name(cell), name(peer)]));
        }
        let is_ruled_out = |&cell: &Cell| digit(cell) & !self.start[usize::from(cell)] != 0;
        let mut broken = CellSet::from_iter(layout.cells().filter(is_ruled_out));
        let mut board = [0; MOST_CELLS];
        board[..filled.len()].copy_from_slice(digits);
        let work = &Work::new(Budget::UNLIMITED);
        for (index, clue) in facts.clues.iter().enumerate() {
            if (Reasoner { facts: &facts, work })
                .losses(&[index], Technique::SimpleRule, &board)
                .is_none()
            {
                broken =
                    broken | clue.cells.iter().copied().filter(|&cell| digit(cell) != 0).collect();
            }
        }
        let numerals = layout.numerals();
        let cage = |rule: &Rule| {
            let (sum, cells) = (rule.cage_sum()?, &rule.cells);
            let held = cells.iter().fold(0, |held, &cell| held | digit(cell));
            let sets = numerals.sets(layout.digits(), cells.len(), sum).into_iter();
            let values = |set| each_digit(set).map(|digit| numerals.value(digit)).collect();
            let sets = sets.filter(|set| held & !set == 0).map(values);
            Some(Cage {
                cells: cells.iter().copied().map(name).collect(),
                sum,
                sets: sets.collect(),
            })
        };
        let cages = self.rules.iter().filter_map(cage).collect();
        Survey { clashes, broken: broken.iter().map(name).collect(), cages }
    }
}
