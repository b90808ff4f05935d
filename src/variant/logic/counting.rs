//! The words for a count of digits in a house.

use super::names::{Teller, number};
use super::reasons::{Basis, MOST_LISTED, in_turn};
use super::sharing::{Part, Share, Tally};
use super::{Position, Technique};
use crate::logic::words::all;
use crate::variant::cells::{CellSet, Digits};

impl Teller<'_> {
    /// It tells who takes the digits that it counts, or else who can take the others, if they are fewer.
    pub(super) fn of_share(&self, share: &Share, board: &Position) -> Option<Basis> {
        let Tally { digits, takers, singles, rest, left } = self.reasoner().tally(share, board)?;
        let (house, cells) = (self.house(share.house), self.facts.houses[share.house].set);
        let (open, names) = (cells & board.empty, |cells| all(self.names(cells)));
        let (lacking, left) = (board.union(open), left?);
        let is_class = |own| self.facts.classes.iter().any(|class| class & lacking == own);
        let others = lacking & !digits;
        let is_hidden = match share.technique {
            Technique::DigitClasses if is_class(digits) != is_class(others) => is_class(others),
            Technique::RuleClaiming => true,
            _ => others.count_ones() < digits.count_ones(),
        };
        let told = if is_hidden { others } else { digits };
        let taking = |part: &Part| {
            let taken = self.so_many(part.holds(told)[usize::from(is_hidden)], told, !is_hidden);
            let verb = if part.cells.len() == 1 { "takes" } else { "take" };
            let turns = self.turns(&self.facts.clues[part.clue]);
            let claim = match turns.filter(|_| share.technique == Technique::DigitClasses) {
                Some(turns) => format!("{} ({turns})", self.claim(part.clue, &board.marks)),
                None => self.with_sets(part, board, " (here ", ")"),
            };
            format!("{claim}, so {} {verb} {taken}", names(part.cells))
        };
        let in_takers = CellSet::union(takers.iter().map(|own| own.cells));
        let each = |cells: CellSet, verb: &str| match cells.len() {
            0 => String::new(),
            1 => format!("{} {verb} take one", names(cells)),
            _ => format!("{} {verb} take one each", names(cells)),
        };
        let ends = match (is_hidden, share.loser) {
            (true, Some(_)) => {
                let least = self.so_many(rest.len().saturating_sub(left), told, true);
                let end = format!(
                    "only {} can take {}, so they hold {least}",
                    names(rest),
                    if open - singles == rest {
                        ["them", "it"][usize::from(told.is_power_of_two())]
                    } else {
                        "the rest"
                    }
                );
                [each(open - in_takers - singles - rest, "can"), end]
            }
            (true, None) => [String::new(), format!("only {} can take the rest", names(rest))],
            (false, Some(_)) => {
                let most = self.so_many(left, told, false);
                [each(singles, "must"), format!("so {} can take {most}", names(rest))]
            }
            (false, None) => [each(singles, "must"), "so no other cell can".to_owned()],
        };
        let shown = all(self.symbols(told));
        let start = match is_hidden {
            true => format!("{house} needs {shown}"),
            false => format!("{house} has {shown} only once"),
        };
        let is_modest = |set: Digits| (set & digits).count_ones() as usize <= left;
        let loser =
            share.loser.and_then(|clue| self.reasoner().part(board, share.house, clue, is_modest));
        let loser = loser.map(|part| self.with_sets(&part, board, ", which leaves them ", ""));
        let reason =
            in_turn([start].into_iter().chain(takers.iter().map(taking)).chain(ends).chain(loser));
        let clues = Vec::from_iter(share.takers.iter().copied().chain(share.loser));
        let pattern = (if is_hidden { open - singles } else { singles | in_takers }, told);
        Some(Basis { reason, place: house, areas: [cells, self.facts.cells_of(&clues)], pattern })
    }

    /// At least so many of some digits, or else at most.
    fn so_many(&self, count: usize, digits: Digits, is_least: bool) -> String {
        match count {
            0 => "none of them".to_owned(),
            _ if count == digits.count_ones() as usize => all(self.symbols(digits)),
            _ => {
                format!("at {} {} of them", if is_least { "least" } else { "most" }, number(count))
            }
        }
    }

    /// What a clue says, and between two texts the sets of its part, if they are few and not yet told.
    fn with_sets(&self, part: &Part, board: &Position, before: &str, after: &str) -> String {
        let (claim, sets) = (self.claim(part.clue, &board.marks), self.sets(&part.sets));
        let is_told = claim.ends_with(&sets) || part.sets.len() > MOST_LISTED;
        if is_told { claim } else { format!("{claim}{before}{sets}{after}") }
    }
}
