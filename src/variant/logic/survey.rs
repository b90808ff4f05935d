//! What a player can see on the board without solving it.

use serde_json::{Value, json};

use super::Technique;
use crate::Budget;
use crate::variant::Game;
use crate::variant::cells::{Cell, CellSet, Digits, MOST_CELLS, combinations, each_digit};
use crate::variant::rules::Rule;
use crate::variant::work::Work;

impl Game {
    /// With only the marks that no filled cell rules out.
    pub(crate) fn without_stale_marks(mut self) -> Self {
        let (filled, peers) = (self.filled().cells(), self.puzzle.easy_facts().peers);
        for ((marks, peers), &digit) in self.marks.iter_mut().zip(peers).zip(&filled) {
            let seen = peers.iter().fold(0, |seen, peer| seen | filled[usize::from(peer)]);
            *marks &= if digit == 0 { !seen } else { Digits::MAX };
        }
        self
    }

    /// The peers that hold the same digit, the cells of clues that can no longer hold, the candidates,
    /// each cage with the sets of digits that could make its sum, and whether the game is won.
    pub(crate) fn survey(&self) -> Value {
        let (puzzle, facts, filled) =
            (&self.puzzle, self.puzzle.easy_facts(), self.filled().cells());
        let (layout, digit) = (&puzzle.layout, |cell: Cell| filled[usize::from(cell)]);
        let name = |cell: Cell| layout.name(cell).to_lowercase();
        let mut clashes = Vec::new();
        for (cell, peers) in layout.cells().zip(&facts.peers) {
            let same = peers.iter().filter(|&peer| peer > cell && digit(peer) & digit(cell) != 0);
            clashes.extend(same.map(|peer| [name(cell), name(peer)]));
        }
        let is_ruled_out = |&cell: &Cell| digit(cell) & !puzzle.start[usize::from(cell)] != 0;
        let mut broken = CellSet::from_iter(layout.cells().filter(is_ruled_out));
        let [mut board, mut room] = [[0; MOST_CELLS]; 2];
        board[..filled.len()].copy_from_slice(&self.digits());
        let work = &Work::new(Budget::UNLIMITED);
        for clue in &facts.clues {
            if !clue.narrow(clue.gather(&board, &mut room), &board, Technique::SimpleRule, 0, work)
            {
                broken =
                    broken | clue.cells.iter().copied().filter(|&cell| digit(cell) != 0).collect();
            }
        }
        let cage = |rule: &Rule| {
            let (sum, cells) = (rule.cage_sum()?, &rule.cells);
            let held = cells.iter().fold(0, |held, &cell| held | digit(cell));
            let sets = combinations(layout.digits(), cells.len(), sum as i32).into_iter();
            let sets =
                sets.filter(|set| held & !set == 0).map(|set| Value::from_iter(each_digit(set)));
            let cells = Value::from_iter(cells.iter().copied().map(name));
            Some(json!({ "cells": cells, "sum": sum, "sets": Value::from_iter(sets) }))
        };
        json!({
            "clashes": clashes,
            "candidates": self.clone().without_stale_marks().candidates().to_string(),
            "solved": puzzle.violation(&self.filled()).is_none(),
            "broken": Value::from_iter(broken.iter().map(name)),
            "cages": Value::from_iter(puzzle.rules.iter().filter_map(cage)),
        })
    }
}
