//! What stands out in the picture of a step or of mistakes.

use std::collections::{BTreeMap, BTreeSet};

use crate::board::{Candidate, Cell, Digit, DigitSet, Game, Unit};
use crate::logic::{Escape, Extras, Level, MistakeKind, Pattern, Set, Step};

/// A cell's place in reading order, and a digit from 1.
pub(crate) type Mark = (usize, usize);

fn mark(Candidate { cell, digit }: Candidate) -> Mark {
    (cell.index(), digit.index() + 1)
}

/// What a candidate is to a step.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    /// Of the pattern, or true in a chain.
    Main,
    /// Of the pattern's other part, or false in a chain.
    Other,
}

/// Cells are known by their places in reading order.
#[derive(Default)]
pub(crate) struct Marking {
    /// The cells of the houses that the step rests on, and of those that it acts in.
    pub(crate) areas: [Vec<usize>; 2],
    /// Cells that matter as a whole.
    pub(crate) cells: Vec<usize>,
    /// A candidate of a chain may have both.
    pub(crate) roles: BTreeMap<Mark, BTreeSet<Role>>,
    /// Each from one mark to another, and whether it is strong.
    pub(crate) links: Vec<([Mark; 2], bool)>,
    pub(crate) struck: Vec<Mark>,
    pub(crate) placed: Vec<Mark>,
    /// Entries that are wrong, or may be.
    pub(crate) wrong: Vec<usize>,
    /// Whether cells that have every mark show them.
    pub(crate) has_all_marks: bool,
}

impl Marking {
    pub(crate) fn of_mistakes(
        mistakes: impl Iterator<Item = (Mark, MistakeKind)>,
        level: Level,
    ) -> Self {
        let mut marking = Self::default();
        for (mark, kind) in mistakes {
            if kind == MistakeKind::StruckOut {
                marking.cells.push(mark.0);
                (level == Level::Full).then(|| marking.give(Role::Other, mark));
            } else {
                marking.wrong.push(mark.0);
            }
        }
        marking
    }

    pub(crate) fn of_step(step: &Step, game: &Game) -> Self {
        let mut marking = Self {
            struck: step.eliminations().iter().copied().map(mark).collect(),
            placed: step.placement().into_iter().map(mark).collect(),
            links: step
                .links()
                .iter()
                .map(|link| ([link.from, link.to].map(mark), link.is_strong))
                .collect(),
            has_all_marks: true,
            ..Self::default()
        };
        marking.pattern(step.pattern(), game);
        for node in step.proof().iter().flat_map(|chain| &chain.nodes) {
            marking.give(if node.holds { Role::Main } else { Role::Other }, mark(node.candidate));
        }
        marking
    }

    pub(crate) fn give(&mut self, role: Role, mark: Mark) {
        self.roles.entry(mark).or_default().insert(role);
    }

    /// Adds units to the first area, or to the second.
    fn tint(&mut self, area: usize, units: &[Unit]) {
        self.areas[area].extend(units.iter().flat_map(|unit| unit.cells()).map(Cell::index));
    }

    fn frame(&mut self, cells: &[Cell]) {
        self.cells.extend(cells.iter().map(|cell| cell.index()));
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
                .for_each(|digit: Digit| self.give(role, mark(Candidate { cell, digit })));
        }
    }

    fn set(&mut self, role: Role, Set { unit, cells, digits }: &Set, game: &Game) {
        self.tint(0, &[*unit]);
        self.cast(role, cells, *digits, game);
    }

    fn extras(&mut self, Extras { cells, digits, escape }: &Extras, game: &Game) {
        self.cast(Role::Other, cells, *digits, game);
        match escape {
            Escape::OneCell | Escape::OneDigit => {}
            Escape::NakedSet(set) | Escape::HiddenSet(set) => self.set(Role::Other, set, game),
            Escape::LockedDigit(_, unit) => self.tint(0, &[*unit]),
        }
    }

    fn pattern(&mut self, pattern: &Pattern, game: &Game) {
        match pattern {
            Pattern::LastCell { unit }
            | Pattern::HiddenSingle { unit }
            | Pattern::EveryPlace { unit, .. } => self.tint(0, &[*unit]),
            Pattern::NakedSingle => self.tint(
                0,
                &Vec::from_iter(self.placed.iter().flat_map(|placed| Cell::at(placed.0).units())),
            ),
            Pattern::Locked { digit, cells, base, cover, single_in } => {
                self.tint(0, &[*base, single_in.unwrap_or(*base)]);
                self.tint(1, &[*cover]);
                self.cast(Role::Main, cells, *digit, game);
            }
            Pattern::NakedSet(set) | Pattern::HiddenSet(set) => self.set(Role::Main, set, game),
            Pattern::Fish { digit, cells, bases, covers } => {
                self.tint(0, bases);
                self.tint(1, covers);
                self.cast(Role::Main, cells, *digit, game);
            }
            Pattern::Wing { pivot, pincers, digit } => {
                let cells = [pivot.0, pincers[0].0, pincers[1].0];
                self.frame(&[pivot.0]);
                self.cast(Role::Main, &cells, DigitSet::ALL - (*digit).into(), game);
                self.cast(Role::Other, &cells, *digit, game);
            }
            Pattern::UniqueLoop { cells, digits, extras } => {
                self.frame(cells);
                self.cast(Role::Main, cells, *digits, game);
                self.extras(extras, game);
            }
            Pattern::Grave { extras } => {
                self.frame(&extras.cells);
                self.extras(extras, game);
            }
            Pattern::Exclusion { cells, digits, witnesses } => {
                self.frame(cells);
                self.cast(Role::Main, cells, *digits, game);
                self.cast(Role::Other, witnesses, *digits, game);
            }
            Pattern::EveryCandidate { cell, .. } => self.frame(&[*cell]),
            Pattern::Cycle { .. }
            | Pattern::Refutation
            | Pattern::Contradiction
            | Pattern::EitherWay => {}
        }
    }
}
