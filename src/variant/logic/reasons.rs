//! The reasoning of a clue, in a setter's words.

use super::clue::{Clue, Demand, Source};
use super::names::Teller;
use super::{Position, Technique};
use crate::logic::words::{all, any, grouped};
use crate::variant::cells::{Cell, CellSet, Digits, MOST_CELLS, each_digit, only};

/// More sets of digits than this are counted, and not listed.
const MOST_LISTED: usize = 6;

/// What an argument rests on.
pub(super) struct Basis {
    pub(super) reason: String,
    /// Where to look.
    pub(super) place: String,
    pub(super) areas: [CellSet; 2],
    /// The cells and the digits of its pattern.
    pub(super) pattern: (CellSet, Digits),
}

impl Teller<'_> {
    /// Names only the cells whose candidates matter: for the others, any digit would do as well.
    pub(super) fn of_clue(
        &self,
        clue: &Clue,
        board: &Position,
        held: Digits,
        is_broken: bool,
        losses: &[(Cell, Digits)],
    ) -> Basis {
        let (every, mut marks) =
            (self.puzzle.layout.digits(), clue.gather(&board.marks, &mut [0; MOST_CELLS]).to_vec());
        let follows = |mut marks: Vec<Digits>| {
            let holds =
                clue.narrow(&mut marks, &board.marks, Technique::Combinations, held, self.work);
            let is_kept = |(cell, digits): (&Cell, &Digits)| {
                losses.iter().any(|lost| lost.0 == *cell && lost.1 & digits != 0)
            };
            !holds || !(is_broken || clue.cells.iter().zip(&marks).any(is_kept))
        };
        for index in 0..marks.len() {
            // A filled cell is named with its digit, or not at all.
            let parts = each_digit(every & !marks[index])
                .map(only)
                .filter(|_| board.empty.contains(clue.cells[index]));
            for part in [every].into_iter().chain(parts) {
                let own = marks[index];
                marks[index] |= part;
                if marks[index] != own && !follows(marks.clone()) {
                    marks[index] = own;
                }
            }
        }
        let known = clue.cells.iter().zip(&marks).filter(|(_, digits)| **digits != every);
        let known = grouped(known.map(|(&cell, &digits)| (self.name(cell), digits)))
            .into_iter()
            .map(|(digits, cells)| {
                let (verb, absent) = (if cells.len() == 1 { "is" } else { "are" }, every & !digits);
                match absent.count_ones() < digits.count_ones() {
                    true => format!("{} {verb} not {}", all(cells), any(self.symbols(absent))),
                    false => format!("{} {verb} {}", all(cells), any(self.symbols(digits))),
                }
            });
        let claim = match clue.source {
            Source::Rule(rule) if self.puzzle.rules[rule].custom.is_some() => {
                format!("{} {}", self.words(rule, &clue.cells), self.allowance(board, losses))
            }
            _ => self.claim(clue, &marks, held),
        };
        let known = Vec::from_iter(known).join("; ");
        let reason = if known.is_empty() { claim } else { format!("{claim} ({known})") };
        let (place, areas) = match clue.source {
            Source::Rule(_) => (all(self.names(clue.set)), [clue.set, CellSet::default()]),
            Source::Area(area) => (self.area(area), [area, clue.set]),
        };
        Basis { reason, place, areas, pattern: (clue.set, 0) }
    }

    /// What a general rule leaves to the cells that lose candidates.
    fn allowance(&self, board: &Position, losses: &[(Cell, Digits)]) -> String {
        let left = losses.iter().map(|&(cell, lost)| (self.name(cell), board.at(cell) & !lost));
        let left = grouped(left);
        if left.is_empty() || left.iter().any(|own| own.0 == 0) {
            return "must hold".to_owned();
        }
        let parts = left
            .into_iter()
            .map(|(digits, cells)| format!("{} in {}", any(self.symbols(digits)), all(cells)));
        format!("allows only {}", Vec::from_iter(parts).join("; "))
    }

    /// What a clue says, with the sets of digits that fit into its cells' marks.
    pub(super) fn claim(&self, clue: &Clue, marks: &[Digits], held: Digits) -> String {
        let rule = match clue.source {
            Source::Rule(rule) => rule,
            Source::Area(area) => return self.remainder(clue, area),
        };
        let (words, mut sets) = (self.words(rule, &clue.cells), Vec::new());
        let rule = &self.puzzle.rules[rule];
        let is_cage = rule.kind.key == "killercage";
        if rule.custom.is_some() {
            return words + " must hold";
        } else if let Demand::Links(links) = &clue.demand {
            let lonely = |&digit: &usize| links.iter().all(|link| link.2.0[digit - 1] == 0);
            let never = any((1..=self.facts.size).filter(lonely).map(|own| self.symbol(own)));
            let so = if never.is_empty() { "" } else { ", so they cannot be " };
            return words + so + &never;
        } else if !is_cage && !clue.has_sets {
            return words;
        }
        clue.each_case(marks, held, |set, _| sets.push(set));
        let (verb, has) = if is_cage { (" is", " has") } else { (": they are", ", and they have") };
        let joined = |&set: &Digits| Vec::from_iter(self.symbols(set).map(String::from)).join("+");
        match sets[..] {
            [] => format!("{words}{has} to be filled"),
            [set] => format!("{words}{verb} {}", all(self.symbols(set))),
            _ if sets.len() <= MOST_LISTED => {
                format!("{words}{verb} {}", any(sets.iter().map(joined)))
            }
            _ => format!("{words}{verb} one of {} sets of digits", sets.len()),
        }
    }

    /// What follows from an area's holding each digit equally often.
    fn remainder(&self, clue: &Clue, area: CellSet) -> String {
        let (name, set) = (self.area(area), |cells: &[Cell]| all(self.names(CellSet::of(cells))));
        let Demand::Sum(factors, total, _) = &clue.demand else {
            let (inside, outside) = clue.cells.split_at(clue.cells.len() / 2);
            return match clue.demand {
                Demand::Twins => format!(
                    "the regions that lie mostly in {name} leave out {}, and stick out at {}, so those have the same digits",
                    set(inside),
                    set(outside)
                ),
                _ => format!(
                    "the regions within {name} leave {}, which therefore hold every digit once",
                    set(&clue.cells)
                ),
            };
        };
        let sign = if factors.contains(&1) { 1 } else { -1 };
        let side = |factor: i32| {
            let cells = clue.cells.iter().zip(factors).filter(|term| *term.1 == factor);
            Vec::from_iter(cells.map(|(&cell, _)| self.name(cell)))
        };
        let terms = [side(sign).join(" + ")].into_iter().chain(side(-sign));
        let is_killer = self.puzzle.rules.iter().any(|rule| rule.kind.key == "killercage");
        let (sums, numerals) =
            (if is_killer { "cages" } else { "clues" }, self.puzzle.layout.numerals());
        let whole = area.len() * (numerals.value(1) + numerals.value(numerals.size)) / 2;
        let terms = Vec::from_iter(terms).join(" − ");
        format!(
            "the digits of {name} add up to {whole}, so the {sums} there leave {} for {terms}",
            sign * numerals.value_of(factors.iter().sum(), *total)
        )
    }
}
