//! Puts hints into words.

use super::sentence::{all, title};
use super::{Hint, Level, Mistake, MistakeKind, Pattern, Step};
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
}

impl Hint {
    /// The hint in sentences, with a line for each mistake, step and chain.
    pub fn advice(&self, level: Level) -> String {
        let named = |mistake: &Mistake| format!("the {} in {}", mistake.digit, mistake.cell);
        let placed = |mistake: &Mistake| format!("{}={}", mistake.cell, mistake.digit);
        let mistake = |mistake: &Mistake| match mistake.kind {
            MistakeKind::StruckOut => {
                format!("Mistake: {} is struck out, but it is right.", named(mistake))
            }
            _ => format!("Mistake: {} is wrong.", named(mistake)),
        };
        let lines: Vec<String> = match (&self.mistakes[..], &self.steps[..]) {
            ([], []) if !self.states.is_empty() => return "No technique finds a digit.".to_owned(),
            ([], []) => return "The puzzle is solved.".to_owned(),
            (suspects @ [Mistake { kind: MistakeKind::Suspect, .. }, ..], _) => {
                return format!(
                    "The board has no solution. It has one again without one or more of these: {}.",
                    all(suspects.iter().map(placed))
                );
            }
            ([], steps) if level == Level::Full => steps.iter().map(Step::to_string).collect(),
            ([], steps) => {
                let line = |(index, step): (usize, &Step)| {
                    let look = format!(
                        "{} at {}.",
                        if index == 0 { "Look" } else { "Then look" },
                        all(step.region())
                    );
                    let nickname =
                        step.nickname().map(|name| format!(", {name}")).unwrap_or_default();
                    if level == Level::Where {
                        look
                    } else {
                        format!("{look} {}{nickname}.", title(step.technique))
                    }
                };
                steps.iter().enumerate().map(line).collect()
            }
            (mistakes, _) => mistakes.iter().map(mistake).collect(),
        };
        lines.join("\n")
    }
}
