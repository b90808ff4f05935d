//! Puts hints into words.

use super::sentence::{all, any, title};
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
        let mistake = |mistake: &Mistake| match mistake.kind {
            MistakeKind::StruckOut => {
                format!("Mistake: {} is struck out, but it is right.", named(mistake))
            }
            _ => format!("Mistake: {} is wrong.", named(mistake)),
        };
        let lines: Vec<String> = match (&self.mistakes[..], &self.steps[..]) {
            ([], []) => return "The puzzle is solved.".to_owned(),
            (suspects @ [Mistake { kind: MistakeKind::Suspect, .. }, ..], _) => {
                return format!(
                    "The board has no solution. To restore one, take out {}.",
                    any(suspects.iter().map(named))
                );
            }
            ([], steps) if level == Level::Full => steps.iter().map(Step::to_string).collect(),
            ([], steps) => {
                let look = |step: &Step| format!("Look at {}", all(step.region()));
                let what = |step: &Step| {
                    let nickname =
                        step.nickname().map(|name| format!(" ({name})")).unwrap_or_default();
                    format!("{}. Technique: {}{nickname}.", look(step), title(step.technique))
                };
                let count = (steps.len() > 1)
                    .then(|| format!("The next digit takes {} steps.", steps.len()));
                let lines = steps
                    .iter()
                    .map(|step| if level == Level::Where { look(step) + "." } else { what(step) });
                count.into_iter().chain(lines).collect()
            }
            (mistakes, _) => mistakes.iter().map(mistake).collect(),
        };
        lines.join("\n")
    }
}
