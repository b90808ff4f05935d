//! Whether a player's move is a use of a technique.

use super::Technique::{self, *};
use super::chaining::{chains, forcing};
use super::position::Position;
use super::words::title;
use super::{Step, StepName, ladder};
use crate::board::{Candidate, CellSet, DigitSet, Game, Unit};
use crate::solve::Solver;

/// What a player does with a candidate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Move {
    /// Puts its digit into its cell.
    Enter(Candidate),
    /// Takes it out of its cell's marks.
    Strike(Candidate),
}

impl Game {
    /// Why the move is no use of this technique, in sentences; or none if it is one. The marks count
    /// as candidates. A long chain is known by its kinds of link alone, so a cycle's strike passes for
    /// that of a chain.
    pub fn objection(&self, technique: StepName, chosen: Move) -> Option<String> {
        let (Move::Enter(own) | Move::Strike(own)) = chosen;
        let (Candidate { cell, digit }, mut left) = (own, self.candidates());
        let (kept, truth, falsehood) = match chosen {
            Move::Enter(_) => (digit.into(), "is", "cannot be"),
            Move::Strike(_) => (DigitSet::ALL - digit.into(), "cannot be", "is"),
        };
        left.set(cell, left[cell] & kept);
        let position = Position::from_game(self);
        let proves = |name: StepName| {
            position.digits(cell).contains(digit) && follows(&position, name, chosen)
        };
        if Solver::new().count(&self.candidates(), 2) != 1 {
            return Some("The game does not have exactly one solution.".to_owned());
        } else if Solver::new().count(&left, 1) == 0 {
            return Some(format!(
                "No: {cell} {falsehood} {digit}, since otherwise the puzzle has no solution."
            ));
        } else if proves(technique) {
            return None;
        }
        // The last two pass any true move.
        let mut others = Technique::ALL.iter().take_while(|&&other| other <= DynamicForcingChains);
        let other = others.find(|&&other| proves(other.into()));
        let other = other.map(|other| format!(" Another does: {}.", title(other.name())));
        let other = other.unwrap_or_default();
        Some(format!("True, {cell} {truth} {digit}, but this technique does not show that.{other}"))
    }
}

/// For a move that is true.
fn follows(position: &Position, name: StepName, chosen: Move) -> bool {
    let (Move::Enter(own) | Move::Strike(own)) = chosen;
    let (Candidate { cell, digit }, is_entry) = (own, chosen == Move::Enter(own));
    let (units, others) = (cell.units(), position.digits(cell) - digit.into());
    let is_last = |&unit: &Unit| !(position.empty_cells() & CellSet::of(unit)).has_several();
    let is_hidden = |&unit: &Unit| position.places(unit, digit).is_power_of_two();
    // A chain enters a digit by refuting the others of its cell.
    let lost = if is_entry { position.candidates(cell.into(), others) } else { vec![own] };
    let all_in = |refuted: Vec<usize>| lost.iter().all(|lost| refuted.contains(&lost.placement()));
    // Skyscrapers and kites are turbot fish too.
    let has_name =
        |step: &Step| name.names(step) || (name.name == "turbot-fish" && step.digits().len() == 1);
    let has_shape = |links| {
        let is_named = |&lost: &_| chains::against(position, lost, links).iter().any(has_name);
        lost.iter().all(is_named)
    };
    let makes_it = |step: &Step| {
        if is_entry { step.placement == Some(own) } else { step.eliminations.contains(&own) }
    };
    match (name.name, name.easiest) {
        ("skyscraper" | "two-string-kite" | "turbot-fish", _) => has_shape(2),
        ("w-wing", _) => has_shape(3),
        ("xy-chain" | "remote-pair", _) => all_in(chains::refuted(position, YCycle)),
        (_, LastCell) => is_entry && units.iter().any(is_last),
        (_, HiddenSingleInBox) => is_entry && is_hidden(&units[2]),
        (_, HiddenSingleInLine) => is_entry && units[..2].iter().any(is_hidden),
        (_, NakedSingle) => is_entry && others.is_empty(),
        (_, chain @ (XCycle | YCycle | XChain | Cycle | ForcingChain | Nishio)) => {
            all_in(chains::refuted(position, chain))
        }
        (_, CellForcingChains | RegionForcingChains) => {
            all_in(forcing::eliminated(position, false))
        }
        (_, DynamicForcingChains) => all_in(forcing::eliminated(position, true)),
        // Nested deeply enough, they prove whatever is true.
        (_, DynamicForcingChainsPlus | NestedForcingChains) => true,
        (_, pattern) => {
            ladder::find(position, pattern, |step| Some(step).filter(makes_it)).is_some()
        }
    }
}
