//! Turns an argument into a step, with its words.

use super::argument::{Argument, Reasoner};
use super::clue::Source;
use super::names::Teller;
use super::position::Broken;
use super::reasons::Basis;
use super::{Candidate, Position, Step, proof};
use crate::logic::words::{all, any, capitalised, grouped, removal, title};
use crate::variant::cells::{Cell, CellSet, Digits, MOST_CELLS, each_digit, only};

impl Teller<'_> {
    /// Applies the argument, and tells what it has done.
    pub(super) fn step(&self, argument: &Argument, board: &mut Position) -> Step {
        self.link(argument, board, &[Digits::MAX; MOST_CELLS])
    }

    /// The same, which tells only of the eliminations that are `needed`.
    fn link(&self, argument: &Argument, board: &mut Position, needed: &[Digits]) -> Step {
        let (before, reasoner) = (board.clone(), Reasoner { facts: self.facts, work: self.work });
        let broken = reasoner.apply(argument, board).err();
        let placed = (before.empty - board.empty).lone();
        let cells = std::mem::take(&mut board.changed).iter().filter(|_| placed.is_none());
        let losses =
            cells.map(|cell| (cell, before.at(cell) & !board.at(cell) & needed[usize::from(cell)]));
        let losses = Vec::from_iter(losses.filter(|&(_, digits)| digits != 0));
        let Basis { reason, place, areas, pattern } =
            self.basis(argument, &before, broken.is_some(), &losses);
        let placement = placed.and_then(|cell| self.candidates([(cell, board.at(cell))]).pop());
        let mut conclusion = match (placement, argument) {
            (_, Argument::Assumption { .. }) => String::new(),
            (Some(digit), _) => format!("Place {} in {}.", digit.symbol(), digit.cell()),
            _ if broken == Some(Broken::Argument) => "That is impossible.".to_owned(),
            _ => self.conclusion(&losses, board),
        };
        if let Some(Broken::Cell(cell)) = broken {
            conclusion += &format!(" But then {} has no candidate.", self.name(cell));
        }
        let (technique, chain) = match argument {
            Argument::Contradiction(chain) => {
                let chain = reasoner.pruned(chain.clone(), &before, None);
                let links = self.chain(&chain, before.clone(), reasoner);
                (Argument::Contradiction(chain).technique(), links)
            }
            _ => (argument.technique(), Vec::new()),
        };
        let title = if let Argument::Clue(clue, _) = *argument
            && let Source::Rule(rule) = self.facts.clues[clue].source
        {
            let rule = &self.puzzle.rules[rule];
            let own = rule.custom.as_ref().and_then(|custom| custom.name.clone());
            own.unwrap_or_else(|| capitalised(rule.kind.name))
        } else {
            title(technique.name())
        };
        let grounds = pattern.0.iter().map(|cell| (cell, before.at(cell) & pattern.1));
        Step {
            classic: None,
            technique,
            title,
            place,
            reason,
            conclusion,
            areas,
            cells: self.names(pattern.0).collect(),
            grounds: self.candidates(grounds),
            placement,
            eliminations: self.candidates(losses),
            chain,
            parents: Vec::new(),
            broken: match broken {
                Some(Broken::Cell(cell)) => CellSet::of(&[cell]),
                Some(Broken::Argument) => areas[0],
                None => CellSet::default(),
            },
        }
    }

    fn chain(&self, chain: &[Argument], mut board: Position, reasoner: Reasoner<'_>) -> Vec<Step> {
        let (effects, broken) = reasoner.effects(chain, &board);
        let premises = |links: &[Argument], is_last: bool| {
            let mut premises = [0; MOST_CELLS];
            links.iter().for_each(|link| link.add_premises(self.facts, &mut premises));
            if let (Some(Broken::Cell(cell)), true) = (broken, is_last) {
                premises[usize::from(cell)] = Digits::MAX;
            }
            premises
        };
        let link = |index: usize| {
            let own = premises(&chain[index..=index], index + 1 == chain.len());
            let parents =
                (0..index).filter(|&other| proof::touches(&effects[other], &own)).collect();
            let needed = premises(&chain[index + 1..], true);
            Step { parents, ..self.link(&chain[index], &mut board, &needed) }
        };
        (0..effects.len()).take_while(|_| self.work.check().is_ok()).map(link).collect()
    }

    fn candidates(&self, cells: impl IntoIterator<Item = (Cell, Digits)>) -> Vec<Candidate> {
        let all = cells.into_iter().flat_map(|(cell, own)| each_digit(own).map(move |d| (cell, d)));
        all.map(|(cell, digit)| Candidate::new(&self.puzzle.layout, cell, digit)).collect()
    }

    /// What goes, or what is left if that is shorter to say.
    fn conclusion(&self, losses: &[(Cell, Digits)], after: &Position) -> String {
        let named = |(cell, digits): (Cell, Digits)| {
            (self.name(cell), Vec::from_iter(self.symbols(digits)))
        };
        let left = grouped(losses.iter().map(|&(cell, _)| named((cell, after.at(cell)))));
        let is_told = left.iter().all(|(digits, _)| !digits.is_empty());
        let left = left.iter().map(|(digits, cells)| format!("{} for {}", any(digits), all(cells)));
        let left = format!("That leaves {}", Vec::from_iter(left).join("; "));
        let gone = removal(losses.iter().copied().map(named));
        (if is_told && left.len() < gone.len() { left } else { gone }) + "."
    }

    fn basis(
        &self,
        argument: &Argument,
        board: &Position,
        is_broken: bool,
        losses: &[(Cell, Digits)],
    ) -> Basis {
        let (facts, none) = (self.facts, CellSet::default());
        let cells = |house: usize| facts.houses[house].set;
        let places = |house, digits| {
            CellSet::union(each_digit(digits).map(|digit| board.places(digit))) & cells(house)
        };
        let in_house = |house, digits, words: String| {
            let (place, pattern) = (self.house(house), (places(house, digits), digits));
            let reason = format!("in {place}, {words}");
            Basis { reason, place, areas: [cells(house), none], pattern }
        };
        let confined = |house, digit, more: &str| {
            let fits = match places(house, only(digit)) {
                places if places.is_empty() => "nowhere".to_owned(),
                places => format!("only in {}{more}", any(self.names(places))),
            };
            in_house(house, only(digit), format!("the digit {} fits {fits}", self.symbol(digit)))
        };
        let among = |cells: &[Cell], digits, reason| {
            let set = CellSet::of(cells);
            Basis {
                reason,
                place: all(self.names(set)),
                areas: [set, none],
                pattern: (set, digits),
            }
        };
        let of_clue =
            |clue: usize, held| self.of_clue(&facts.clues[clue], board, held, is_broken, losses);
        match *argument {
            Argument::HiddenSingle { house, digit, .. } => confined(house, digit, ""),
            Argument::NakedSingle(cell) => {
                let (digit, name) = (all(self.symbols(board.at(cell))), self.name(cell));
                let reason = format!("{digit} is the only candidate left in {name}");
                let row = format!("row {}", self.puzzle.layout.place(cell)[0] + 1);
                Basis { place: row, ..among(&[cell], board.at(cell), reason) }
            }
            Argument::Clue(clue, _) => of_clue(clue, 0),
            Argument::Locked { house, digit } => {
                confined(house, digit, ", so it is in no cell that sees them all")
            }
            Argument::Pointing { clue, digit } => {
                let (clue, shown) = (&facts.clues[clue], self.symbol(digit));
                let claim = self.claim(clue, clue.gather(&board.marks, &mut [0; MOST_CELLS]), 0);
                let pattern = (board.places(digit) & clue.set, only(digit));
                let names = any(self.names(pattern.0));
                let reason =
                    format!("{claim}. So {shown} is in {names}, and in no cell that sees them all");
                Basis { reason, pattern, ..self.of_clue(clue, board, 0, false, &[]) }
            }
            Argument::Claiming { clue, house, digit } => {
                let (first, then) = (confined(house, digit, ""), of_clue(clue, only(digit)));
                let reason = format!("{}. So {}", first.reason, then.reason);
                Basis { reason, areas: [first.areas[0], then.areas[0]], ..first }
            }
            Argument::NakedSet(set) => {
                let (names, digits) = (all(self.names(set)), all(self.symbols(board.union(set))));
                let reason = format!(
                    "{names} see each other, and can hold only {digits}, so they use those up"
                );
                among(&set.to_vec(), board.union(set), reason)
            }
            Argument::HiddenSet { house, digits } => {
                let (shown, names) =
                    (all(self.symbols(digits)), all(self.names(places(house, digits))));
                let words = format!(
                    "the digits {shown} fit only in {names}, which therefore hold nothing else"
                );
                in_house(house, digits, words)
            }
            Argument::Fish { digit, ref bases, ref covers } => {
                let [place, others] = [bases, covers]
                    .map(|houses| all(houses.iter().map(|&house| self.house(house))));
                let areas = [bases, covers]
                    .map(|houses| CellSet::union(houses.iter().map(|&house| cells(house))));
                let (pattern, digit) =
                    ((areas[0] & board.places(digit), only(digit)), self.symbol(digit));
                let reason = format!(
                    "in {place}, the digit {digit} fits only in {others}, so it is nowhere else in those"
                );
                Basis { reason, place, areas, pattern }
            }
            Argument::Wing { cells, digit, .. } => {
                let [pivot, a, b] = cells.map(|cell| {
                    format!("{} ({})", self.name(cell), any(self.symbols(board.at(cell))))
                });
                let digit = self.symbol(digit);
                let reason =
                    format!("{pivot} sees {a} and {b}. Whichever it is, one of them is {digit}");
                among(&cells, Digits::MAX, reason)
            }
            Argument::Assumption { cell, digit } => {
                let reason = format!("suppose that {} is {}", self.name(cell), self.symbol(digit));
                among(&[cell], only(digit), reason)
            }
            Argument::Contradiction(ref chain) => {
                let start = self.basis(&chain[0], board, false, &[]);
                let assumed = start.reason.trim_start_matches("suppose that ");
                Basis { reason: format!("if {assumed}, the board has no solution"), ..start }
            }
        }
    }
}
