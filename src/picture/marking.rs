//! What stands out in the picture of a step or of mistakes.

use std::collections::{BTreeMap, BTreeSet};

use crate::board::{Candidate, Cell, Digit, DigitSet, Game, Unit};
use crate::logic::{Escape, Extras, Link, Mistake, MistakeKind, Pattern, Set, Step};

/// What a candidate is to a step.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    /// Of the pattern, or true in a chain.
    Main,
    /// Of the pattern's other part, or false in a chain.
    Other,
}

#[derive(Default)]
pub(super) struct Marking {
    /// The units that the step rests on, and those that it acts in.
    pub(super) units: [Vec<Unit>; 2],
    /// Cells that matter as a whole.
    pub(super) cells: Vec<Cell>,
    /// A candidate of a chain may have both.
    pub(super) roles: BTreeMap<Candidate, BTreeSet<Role>>,
    pub(super) links: Vec<Link>,
    pub(super) struck: Vec<Candidate>,
    pub(super) placed: Vec<Candidate>,
    /// Entries that are wrong, or may be.
    pub(super) wrong: Vec<Cell>,
    /// Whether cells that have all nine marks show them.
    pub(super) has_all_marks: bool,
}

impl Marking {
    pub(super) fn of_mistakes(mistakes: &[Mistake]) -> Self {
        let (struck, wrong): (Vec<&Mistake>, _) =
            mistakes.iter().partition(|mistake| mistake.kind == MistakeKind::StruckOut);
        let mut marking =
            Self { wrong: wrong.iter().map(|mistake| mistake.cell).collect(), ..Self::default() };
        for &Mistake { cell, digit, .. } in struck {
            marking.cells.push(cell);
            marking.give(Role::Other, Candidate { cell, digit });
        }
        marking
    }

    pub(super) fn of_step(step: &Step, game: &Game) -> Self {
        let (struck, placed) = (step.eliminations().to_vec(), Vec::from_iter(step.placement()));
        let mut marking =
            Self { struck, placed, links: step.links(), has_all_marks: true, ..Self::default() };
        marking.pattern(step.pattern(), game);
        for node in step.proof().iter().flat_map(|chain| &chain.nodes) {
            marking.give(if node.holds { Role::Main } else { Role::Other }, node.candidate);
        }
        marking
    }

    fn give(&mut self, role: Role, candidate: Candidate) {
        self.roles.entry(candidate).or_default().insert(role);
    }

    /// Gives the role to those of the digits that the cells have.
    fn cast(
        &mut self,
        role: Role,
        cells: &[Cell],
        digits: impl Into<DigitSet> + Copy,
        game: &Game,
    ) {
        for &cell in cells {
            (game.marks[cell] & digits.into())
                .into_iter()
                .for_each(|digit: Digit| self.give(role, Candidate { cell, digit }));
        }
    }

    fn set(&mut self, role: Role, Set { unit, cells, digits }: &Set, game: &Game) {
        self.units[0].push(*unit);
        self.cast(role, cells, *digits, game);
    }

    fn extras(&mut self, Extras { cells, digits, escape }: &Extras, game: &Game) {
        self.cast(Role::Other, cells, *digits, game);
        match escape {
            Escape::OneCell | Escape::OneDigit => {}
            Escape::NakedSet(set) | Escape::HiddenSet(set) => self.set(Role::Other, set, game),
            Escape::LockedDigit(_, unit) => self.units[0].push(*unit),
        }
    }

    fn pattern(&mut self, pattern: &Pattern, game: &Game) {
        match pattern {
            Pattern::LastCell { unit }
            | Pattern::HiddenSingle { unit }
            | Pattern::EveryPlace { unit, .. } => self.units[0].push(*unit),
            Pattern::NakedSingle => {
                self.units[0].extend(self.placed.iter().flat_map(|placed| placed.cell.units()))
            }
            Pattern::Locked { digit, cells, base, cover, single_in } => {
                self.units = [[*base].into_iter().chain(*single_in).collect(), vec![*cover]];
                self.cast(Role::Main, cells, *digit, game);
            }
            Pattern::NakedSet(set) | Pattern::HiddenSet(set) => self.set(Role::Main, set, game),
            Pattern::Fish { digit, cells, bases, covers } => {
                self.units = [bases.clone(), covers.clone()];
                self.cast(Role::Main, cells, *digit, game);
            }
            Pattern::Wing { pivot, pincers, digit } => {
                let cells = [pivot.0, pincers[0].0, pincers[1].0];
                self.cells.push(pivot.0);
                self.cast(Role::Main, &cells, DigitSet::ALL - (*digit).into(), game);
                self.cast(Role::Other, &cells, *digit, game);
            }
            Pattern::UniqueLoop { cells, digits, extras } => {
                self.cells.extend(cells);
                self.cast(Role::Main, cells, *digits, game);
                self.extras(extras, game);
            }
            Pattern::Grave { extras } => {
                self.cells.extend(&extras.cells);
                self.extras(extras, game);
            }
            Pattern::Exclusion { cells, digits, witnesses } => {
                self.cells.extend(cells);
                self.cast(Role::Main, cells, *digits, game);
                self.cast(Role::Other, witnesses, *digits, game);
            }
            Pattern::EveryCandidate { cell, .. } => self.cells.push(*cell),
            Pattern::Cycle { .. }
            | Pattern::Refutation
            | Pattern::Contradiction
            | Pattern::EitherWay => {}
        }
    }
}
