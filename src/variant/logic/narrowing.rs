//! What a clue, or two together, rule out in their own cells and nearby.

use super::argument::{Argument, Effect, Reasoner};
use super::clue::Demand;
use super::equation::FEW_CELLS;
use super::group::{FEW_OPEN, Group, MOST_GROUPED};
use super::position::Marks;
use super::walk::End;
use super::{Position, Technique, Walk};
use crate::variant::cells::{Cell, CellSet, Digits, each_digit, only};

/// A beginner keeps so many ways to fill a cage in mind. Two cells never have more.
const FEW_CASES: usize = 4;
/// The empty cells of a sum that a beginner can first work out, and then use.
const FEW_INNIES: usize = 2;
/// The empty cells of two clues that are taken together.
const LINKED_CELLS: usize = 9;
/// The same if one is a remainder. A killer has very many such pairs.
const LINKED_INNIES: usize = 4;

impl<'a> Reasoner<'a> {
    pub(super) fn group(self, clues: &[usize], marks: &Marks) -> Option<Group<'a>> {
        Group::new(self.facts, clues, marks, self.work)
    }

    /// What a technique finds that some clues rule out, unless they cannot hold.
    pub(super) fn losses(
        self,
        clues: &[usize],
        technique: Technique,
        board: &Marks,
    ) -> Option<Effect> {
        use Technique::*;
        let clue = &self.facts.clues[clues[0]];
        let open =
            clue.cells.iter().filter(|&&cell| !board[usize::from(cell)].is_power_of_two()).count();
        let is_searched = match (technique, &clue.demand) {
            _ if clues.len() > 1 => true,
            (SimpleRule, Demand::Cases(_)) => {
                return clue.on(board, |marks| match clue.narrow_cases(marks, self.work) {
                    0 => None,
                    count => Some(if count > FEW_CASES {
                        Vec::new()
                    } else {
                        lost(board, &clue.cells, marks)
                    }),
                });
            }
            (SimpleRule, Demand::Links(_)) | (Leftovers, _) => false,
            (SimpleRule | LongInniesAndOuties, _) if open > FEW_CELLS => return Some(Vec::new()),
            (InniesAndOuties, _) if open > FEW_INNIES => return Some(Vec::new()),
            (_, Demand::Cases(_)) => false,
            _ if clue.sum().is_some() => open > FEW_CELLS,
            _ => open > 1 && clue.cells.len() > 2,
        };
        if is_searched && let Some(group) = self.group(clues, board) {
            let mut useful = [0; MOST_GROUPED];
            group.add_useful(group.start, &mut useful);
            return group.losses(&useful);
        }
        clue.on(board, |marks| {
            clue.tighten(marks, self.work).then(|| lost(board, &clue.cells, marks))
        })
    }

    /// Whether a player would use a clue together with others. A long remainder is soon forgotten.
    pub(super) fn is_in_mind(self, clue: usize, board: &Position) -> bool {
        !self.facts.clues_of(Technique::InniesAndOuties).contains(&clue)
            || (self.facts.clues[clue].set & board.empty).len() <= FEW_CELLS
    }

    /// The digits that a clue's cases plainly put in some cells, since they fit in no others.
    pub(super) fn plain_needs(self, clue: usize, board: &Position, cells: CellSet) -> Digits {
        let clue = &self.facts.clues[clue];
        let has_cases = matches!(clue.demand, Demand::Cases(_));
        let mut needed = if has_cases { !board.union(clue.set - cells) } else { 0 };
        clue.on(&board.marks, |marks| clue.each_case(marks, |set, _| needed &= set));
        needed
    }

    /// The digits that some clues need in their empty cells.
    pub(super) fn needs(self, clues: &[usize], board: &Position) -> Digits {
        let open = self.facts.cells_of(clues) & board.empty;
        match *clues {
            _ if open.is_empty() => 0,
            [clue] if self.facts.clues[clue].has_sets => {
                self.plain_needs(clue, board, open) & board.union(open)
            }
            _ => self.group(clues, &board.marks).map_or(0, |group| group.needs(board.union(open))),
        }
    }

    /// Whether some clues cannot do without a digit in these cells.
    pub(super) fn is_needed(
        self,
        clues: &[usize],
        digit: usize,
        cells: CellSet,
        board: &Marks,
    ) -> bool {
        self.group(clues, board).is_some_and(|group| {
            !group.can_hold(group.limited(group.start, cells, !only(digit)), &mut [0; MOST_GROUPED])
        })
    }

    /// What the least or the greatest of a clue's sum rules out, unless it cannot hold.
    pub(super) fn bound(self, clue: usize, sign: i32, board: &Marks) -> Option<Effect> {
        let clue = &self.facts.clues[clue];
        clue.on(board, |marks| {
            let holds = self.work.spend(clue.cost()).is_err()
                || clue.sum().is_none_or(|sum| sum.tighten(sign, marks));
            holds.then(|| lost(board, &clue.cells, marks))
        })
    }
}

impl Walk<'_> {
    pub(super) fn bounds(&mut self, clue: usize, technique: Technique) -> Result<(), End> {
        if self.facts.clues[clue].sum().is_none() {
            return Ok(());
        }
        [1, -1]
            .into_iter()
            .try_for_each(|sign| self.offer(Argument::Bound { clue, sign, technique }))
    }

    pub(super) fn pointing(&mut self, clues: &[usize], technique: Technique) -> Result<(), End> {
        let (facts, cells) = (self.facts, self.facts.cells_of(clues));
        for digit in each_digit(self.reasoner().needs(clues, &self.board)) {
            let (places, mut tried) = (self.board.places(digit) & cells, Vec::new());
            let targets = match *clues {
                [clue] if facts.clues[clue].has_sets => facts.seeing(&self.board, digit, cells),
                _ => (facts.near(places & self.board.empty) & self.board.places(digit)) - cells,
            };
            for target in targets.iter() {
                let seen = places & facts.peers[usize::from(target)];
                if seen.lone().is_none() && tried.iter().all(|&own| !(seen - own).is_empty()) {
                    tried.push(seen);
                    let clues = clues.iter().copied().collect();
                    self.offer(Argument::Pointing { clues, digit, target, technique })?;
                }
            }
        }
        Ok(())
    }

    /// Takes two clues together that share an empty cell: short ones, or else lines with classes.
    pub(super) fn linked(&mut self, changed: CellSet, technique: Technique) -> Result<(), End> {
        let (facts, is_by_class) = (self.facts, technique == Technique::DigitClasses);
        let open = |clue: usize| (clue, facts.clues[clue].set & self.board.empty);
        let clues = self.in_play(technique).into_iter().map(open);
        let clues = Vec::from_iter(clues.filter(|own| own.1.len() > 1));
        self.work.spend(clues.len().pow(2) / 2)?;
        for (index, &(second, own)) in clues.iter().enumerate() {
            let is_innie = facts.clues_of(Technique::InniesAndOuties).contains(&second);
            let most = if is_innie { LINKED_INNIES } else { LINKED_CELLS };
            for &(first, other) in clues[..index].iter().filter(|other| other.1.meets(own)) {
                let is_short = (own | other).len() <= most
                    && (facts.is_drawn(first) || facts.is_drawn(second));
                if (is_by_class || is_short) && facts.cells_of(&[first, second]).meets(changed) {
                    self.offer(Argument::Clues([first, second].into_iter().collect(), technique))?;
                    if (own | other).len() < FEW_OPEN {
                        self.pointing(&[first, second], technique)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// The clues that a technique takes together with others.
    pub(super) fn in_play(&self, technique: Technique) -> Vec<usize> {
        let is_in_mind = |&clue: &usize| self.reasoner().is_in_mind(clue, &self.board);
        match technique {
            Technique::DigitClasses => self.facts.with_classes.clone(),
            _ => self.facts.clues_of(technique).filter(is_in_mind).collect(),
        }
    }
}

/// What the board has in some cells, besides the digits that are `left`.
fn lost(board: &Marks, cells: &[Cell], left: &[Digits]) -> Effect {
    let lost = cells.iter().zip(left).map(|(&cell, left)| (cell, board[usize::from(cell)] & !left));
    lost.filter(|own| own.1 != 0).collect()
}
