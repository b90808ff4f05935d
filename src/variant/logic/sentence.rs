//! Turns an argument into a step, with its words.

use super::argument::Argument;
use super::clue::Source;
use super::names::{Teller, symbols};
use super::position::Broken;
use super::reasons::Basis;
use super::{Candidate, Position, Step, proof};
use crate::board::symbol;
use crate::logic::words::{all, any, capitalised, grouped, removal, title};
use crate::variant::cells::{Cell, CellSet, Digits, each_digit, only};

impl Teller<'_> {
    /// Applies the argument, and tells what it has done.
    pub(super) fn step(&self, argument: &Argument, board: &mut Position) -> Step {
        self.link(argument, board, &[Digits::MAX; 256])
    }

    /// The same, which tells only of the eliminations that are `needed`.
    fn link(&self, argument: &Argument, board: &mut Position, needed: &[Digits]) -> Step {
        let before = board.clone();
        let broken = argument.apply(self.facts, board, self.work).err();
        let placed = (before.empty - board.empty).lone();
        let cells = std::mem::take(&mut board.changed).iter().filter(|_| placed.is_none());
        let losses =
            cells.map(|cell| (cell, before.at(cell) & !board.at(cell) & needed[usize::from(cell)]));
        let losses = Vec::from_iter(losses.filter(|&(_, digits)| digits != 0));
        let Basis { reason, place, areas, pattern } =
            self.basis(argument, &before, broken.is_some(), &losses);
        let placement = placed.and_then(|cell| self.candidates(cell, board.at(cell)).next());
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
                let chain = proof::pruned(chain.clone(), self.facts, &before, None, self.work);
                (
                    Argument::Contradiction(chain.clone()).technique(),
                    self.chain(&chain, before.clone()),
                )
            }
            _ => (argument.technique(), Vec::new()),
        };
        let source = if let Argument::Clue(clue, _) = *argument {
            Some(self.facts.clues[clue].source)
        } else {
            None
        };
        let title = match source {
            Some(Source::Rule(rule)) => capitalised(self.puzzle.rules[rule].kind.name),
            _ => title(technique.name()),
        };
        Step {
            classic: None,
            technique,
            title,
            place,
            reason,
            conclusion,
            areas,
            cells: self.names(pattern.0).collect(),
            grounds: pattern
                .0
                .iter()
                .flat_map(|cell| self.candidates(cell, before.at(cell) & pattern.1))
                .collect(),
            placement,
            eliminations: losses
                .iter()
                .flat_map(|&(cell, digits)| self.candidates(cell, digits))
                .collect(),
            chain,
            parents: Vec::new(),
            broken: match broken {
                Some(Broken::Cell(cell)) => CellSet::of(&[cell]),
                Some(Broken::Argument) => areas[0],
                None => CellSet::default(),
            },
        }
    }

    fn chain(&self, chain: &[Argument], mut board: Position) -> Vec<Step> {
        let (effects, broken) = proof::effects(chain, self.facts, &board, self.work);
        let premises = |links: &[Argument], is_last: bool| {
            let mut premises = [0; 256];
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
            Step {
                parents,
                ..self.link(&chain[index], &mut board, &premises(&chain[index + 1..], true))
            }
        };
        (0..effects.len()).take_while(|_| self.work.check().is_ok()).map(link).collect()
    }

    fn candidates(&self, cell: Cell, digits: Digits) -> impl Iterator<Item = Candidate> {
        each_digit(digits).map(move |digit| Candidate::new(&self.puzzle.layout, cell, digit))
    }

    /// What goes, or what is left if that is shorter to say.
    fn conclusion(&self, losses: &[(Cell, Digits)], after: &Position) -> String {
        let named =
            |(cell, digits): (Cell, Digits)| (self.name(cell), Vec::from_iter(symbols(digits)));
        let left = grouped(losses.iter().map(|&(cell, _)| named((cell, after.at(cell)))));
        let is_told = left.iter().all(|(digits, _)| !digits.is_empty());
        let left = Vec::from_iter(
            left.iter().map(|(digits, cells)| format!("{} for {}", any(digits), all(cells))),
        );
        let (left, gone) = (
            format!("That leaves {}", left.join("; ")),
            removal(losses.iter().copied().map(named)),
        );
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
        let in_house = |house, digits: Digits, words: &dyn Fn(CellSet) -> String| {
            let places =
                CellSet::union(each_digit(digits).map(|digit| board.places(digit))) & cells(house);
            let (place, pattern) = (self.house(house), (places, digits));
            Basis {
                reason: format!("in {place}, {}", words(places)),
                place,
                areas: [cells(house), none],
                pattern,
            }
        };
        let confined = |house, digit, more: &str| {
            in_house(house, only(digit), &|places| match places.is_empty() {
                true => format!("the digit {} fits nowhere", symbol(digit)),
                false => format!(
                    "the digit {} fits only in {}{more}",
                    symbol(digit),
                    any(self.names(places))
                ),
            })
        };
        let among = |cells: &[Cell], digits, reason| {
            let place = all(self.names(CellSet::of(cells)));
            Basis {
                reason,
                place,
                areas: [CellSet::of(cells), none],
                pattern: (CellSet::of(cells), digits),
            }
        };
        match *argument {
            Argument::HiddenSingle { house, digit, .. } => confined(house, digit, ""),
            Argument::NakedSingle(cell) => {
                let (digit, name) = (all(symbols(board.at(cell))), self.name(cell));
                let row = self.house(usize::from(cell) / facts.size);
                Basis {
                    place: row,
                    ..among(
                        &[cell],
                        board.at(cell),
                        format!("{digit} is the only candidate left in {name}"),
                    )
                }
            }
            Argument::Clue(clue, _) => {
                self.of_clue(&facts.clues[clue], board, 0, is_broken, losses)
            }
            Argument::Locked { house, digit } => {
                confined(house, digit, ", so it is in no cell that sees them all")
            }
            Argument::Pointing { clue, digit } => {
                let clue = &facts.clues[clue];
                let (places, marks) = (
                    board.places(digit) & clue.set,
                    clue.gather(&board.marks, &mut [0; 256]).to_vec(),
                );
                let (claim, shown) = (self.claim(clue, &marks, 0), symbol(digit));
                let reason = format!(
                    "{claim}. So {shown} is in {}, and in no cell that sees them all",
                    any(self.names(places))
                );
                Basis {
                    reason,
                    pattern: (places, only(digit)),
                    ..self.of_clue(clue, board, 0, false, &[])
                }
            }
            Argument::Claiming { clue, house, digit } => {
                let (first, then) = (
                    confined(house, digit, ""),
                    self.of_clue(&facts.clues[clue], board, only(digit), is_broken, losses),
                );
                Basis {
                    reason: format!("{}. So {}", first.reason, then.reason),
                    areas: [first.areas[0], then.areas[0]],
                    ..first
                }
            }
            Argument::NakedSet(set) => {
                let (names, digits) = (all(self.names(set)), board.union(set));
                among(
                    &set.to_vec(),
                    digits,
                    format!(
                        "{names} see each other, and can hold only {}, so they use those up",
                        all(symbols(digits))
                    ),
                )
            }
            Argument::HiddenSet { house, digits } => in_house(house, digits, &|places| {
                format!(
                    "the digits {} fit only in {}, which therefore hold nothing else",
                    all(symbols(digits)),
                    all(self.names(places))
                )
            }),
            Argument::Fish { digit, ref bases, ref covers } => {
                let [place, others] = [bases, covers]
                    .map(|houses| all(houses.iter().map(|&house| self.house(house))));
                let areas = [bases, covers]
                    .map(|houses| CellSet::union(houses.iter().map(|&house| cells(house))));
                let reason = format!(
                    "in {place}, the digit {} fits only in {others}, so it is nowhere else in those",
                    symbol(digit)
                );
                Basis {
                    reason,
                    place,
                    areas,
                    pattern: (areas[0] & board.places(digit), only(digit)),
                }
            }
            Argument::Wing { cells, digit, .. } => {
                let [pivot, a, b] = cells
                    .map(|cell| format!("{} ({})", self.name(cell), any(symbols(board.at(cell)))));
                among(
                    &cells,
                    Digits::MAX,
                    format!(
                        "{pivot} sees {a} and {b}. Whichever it is, one of them is {}",
                        symbol(digit)
                    ),
                )
            }
            Argument::Assumption { cell, digit } => among(
                &[cell],
                only(digit),
                format!("suppose that {} is {}", self.name(cell), symbol(digit)),
            ),
            Argument::Contradiction(ref chain) => {
                let start = self.basis(&chain[0], board, false, &[]);
                let reason = format!(
                    "if {}, the board has no solution",
                    start.reason.trim_start_matches("suppose that ")
                );
                Basis { reason, ..start }
            }
        }
    }
}
