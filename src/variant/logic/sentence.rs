//! Turns an argument into a step, with its words.

use super::argument::{Argument, Base, Effect};
use super::clue::Source;
use super::names::Teller;
use super::position::Broken;
use super::reasons::{Basis, in_turn};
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
        let (before, reasoner) = (board.clone(), self.reasoner());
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
            (Some(own), _) => {
                let digit = self.puzzle.layout.numerals().digit(own.digit.into());
                format!("Place {} in {}.", self.symbol(digit), own.cell())
            }
            _ if broken == Some(Broken::Argument) => "That is impossible.".to_owned(),
            _ => self.conclusion(&losses, board),
        };
        if let Some(Broken::Cell(cell)) = broken {
            conclusion += &format!(" But then {} has no candidate.", self.name(cell));
        }
        let (technique, chain) = match argument {
            Argument::Contradiction(chain) => {
                (argument.technique(), self.chain(chain, before.clone()))
            }
            _ => (argument.technique(), Vec::new()),
        };
        let title = if let Argument::Clues(clues, _) = argument
            && let [clue] = clues[..]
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

    fn chain(&self, chain: &[Argument], mut board: Position) -> Vec<Step> {
        let (effects, broken) = self.reasoner().effects(chain, &board);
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

    /// What goes, or what is left if that is shorter to say, or is one digit in each cell.
    fn conclusion(&self, losses: &[(Cell, Digits)], after: &Position) -> String {
        let named = |(cell, digits): (Cell, Digits)| {
            (self.name(cell), Vec::from_iter(self.symbols(digits)))
        };
        let left = grouped(losses.iter().map(|&(cell, _)| named((cell, after.at(cell)))));
        let is_told = left.iter().all(|(digits, _)| !digits.is_empty());
        let left = left.iter().map(|(digits, cells)| format!("{} for {}", any(digits), all(cells)));
        let left = format!("That leaves {}", Vec::from_iter(left).join("; "));
        let gone = removal(losses.iter().copied().map(named));
        let decides = losses.iter().all(|own| after.at(own.0).is_power_of_two());
        (if is_told && (decides || left.len() < gone.len()) { left } else { gone }) + "."
    }

    fn basis(
        &self,
        argument: &Argument,
        board: &Position,
        is_broken: bool,
        losses: &Effect,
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
        match *argument {
            Argument::HiddenSingle { house, digit, .. } => confined(house, digit, ""),
            Argument::NakedSingle(cell) => {
                let (digit, name) = (all(self.symbols(board.at(cell))), self.name(cell));
                let reason = format!("{digit} is the only candidate left in {name}");
                let row = format!("row {}", self.puzzle.layout.place(cell)[0] + 1);
                Basis { place: row, ..among(&[cell], board.at(cell), reason) }
            }
            Argument::Clues(ref clues, technique) => self.among_clues(
                clues,
                self.narrowing(clues, technique, board, (!is_broken).then_some(losses)),
            ),
            Argument::Bound { clue, sign, .. } => {
                let bounds = self.bounds(&facts.clues[clue], sign, &board.marks);
                self.among_clues(
                    &[clue],
                    in_turn([self.claim(clue, &board.marks)].into_iter().chain(bounds)),
                )
            }
            Argument::Locked { house, digit } => {
                confined(house, digit, ", so it is in no cell that sees them all")
            }
            Argument::Pointing { ref clues, digit, target, .. } => {
                let places =
                    board.places(digit) & facts.cells_of(clues) & facts.peers[usize::from(target)];
                let (shown, names) = (self.symbol(digit), any(self.names(places)));
                let end = format!("so {shown} is in {names}, and in no cell that sees them all");
                let reason = in_turn([
                    self.claims(clues, &board.marks),
                    self.need(clues, digit, places, board),
                    end,
                ]);
                Basis { pattern: (places, only(digit)), ..self.among_clues(clues, reason) }
            }
            // It fails only once the work has ended.
            Argument::Share(ref share) => self.of_share(share, board).unwrap_or_default(),
            Argument::Equal { cell, house } => {
                let (equal, homes) =
                    (facts.equal_to(cell), self.reasoner().homes(cell, house, board));
                let (names, place) = (all(self.names(equal)), self.house(house));
                let start = match equal.lone() {
                    Some(_) => format!("in {place}, the digit of {names}"),
                    None => format!("{names} hold the same digit. In {place}, that digit"),
                };
                let reason = match homes.len() {
                    0 => format!("{start} fits nowhere"),
                    1 => format!(
                        "{start} fits only in {}, so that cell has it too",
                        all(self.names(homes))
                    ),
                    _ => format!(
                        "{start} fits only in {}, so it is one of their candidates",
                        any(self.names(homes))
                    ),
                };
                Basis {
                    reason,
                    place,
                    areas: [cells(house), equal],
                    pattern: (equal | homes, Digits::MAX),
                }
            }
            Argument::Finned { digit, bases, target } => {
                let (seen, shown) = (facts.peers[usize::from(target)], self.symbol(digit));
                let areas = bases.map(|base| match base {
                    Base::House(house) => cells(house),
                    Base::Clue(clue) => facts.clues[clue].set,
                });
                let places = areas.map(|area| area & board.places(digit));
                let needs = bases.iter().zip(places).map(|(&base, places)| match base {
                    Base::House(house) => confined(house, digit, "").reason,
                    Base::Clue(clue) => format!(
                        "{}, so {shown} is in {}",
                        self.claim(clue, &board.marks),
                        any(self.names(places))
                    ),
                });
                let [a, b] = places.map(|own| any(self.names(own - seen)));
                let fins = any(self.names((places[0] | places[1]) & seen));
                let end = format!(
                    "it cannot be both in {a} and in {b}, since those see each other. So it is in {fins}, and in no cell that sees them all"
                );
                let pattern = (places[0] | places[1], only(digit));
                Basis {
                    reason: in_turn(needs.chain([end])),
                    place: all(self.names(pattern.0)),
                    areas,
                    pattern,
                }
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
                let start = self.basis(&chain[0], board, false, losses);
                let assumed = start.reason.trim_start_matches("suppose that ");
                Basis { reason: format!("if {assumed}, the board has no solution"), ..start }
            }
        }
    }
}
