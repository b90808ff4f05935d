//! Puts hints into words.

use super::words::{Advice, NamedMistake, Pointer};
use super::{Hint, Level, Mistake, Pattern, Step};
use crate::board::{Cell, Unit};

impl Step {
    /// Where to look for it, without giving it away: its own units, or else the boxes of its cells.
    pub fn region(&self) -> Vec<Unit> {
        let boxes = |cells: Vec<Cell>| {
            let mut boxes = Vec::from_iter(cells.into_iter().map(|cell| cell.units()[2]));
            boxes.sort_unstable();
            boxes.dedup();
            boxes
        };
        match &self.pattern {
            Pattern::LastCell { unit }
            | Pattern::HiddenSingle { unit }
            | Pattern::EveryPlace { unit, .. } => vec![*unit],
            Pattern::Locked { base, .. } => vec![*base],
            Pattern::NakedSet(set) | Pattern::HiddenSet(set) => vec![set.unit],
            Pattern::Fish { bases, .. } => bases.clone(),
            // A chain may run all over the board, so it is its start.
            _ => boxes(
                self.proof
                    .first()
                    .map_or_else(|| self.cells(), |chain| vec![chain.nodes[0].candidate.cell]),
            ),
        }
    }

    /// What a hint says of it.
    pub(crate) fn pointer(&self) -> Pointer {
        Pointer {
            units: self.region().iter().map(Unit::to_string).collect(),
            technique: Some(self.technique().name()),
            nickname: self.nickname(),
            title: self.title(""),
            text: self.to_string(),
        }
    }
}

impl Hint {
    /// The hint in sentences, with a line for each mistake, step and chain.
    pub fn advice(&self, level: Level) -> String {
        let mistake = |&Mistake { cell, digit, kind }: &Mistake| NamedMistake {
            cell: cell.to_string(),
            digit: digit.get(),
            symbol: char::from(b'0' + digit.get()),
            kind,
        };
        let mistakes = self.mistakes.iter().map(mistake).collect();
        let steps = self.steps.iter().map(Step::pointer).collect();
        Advice::new(mistakes, steps, !self.states.is_empty(), level).text
    }
}
