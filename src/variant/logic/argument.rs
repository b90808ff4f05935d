//! The deductions. Each checks its own premises, so it is sound on any position: it may be tried
//! where it does not hold, and then changes nothing.

use super::position::{Broken, Marks};
use super::{Facts, Position, Technique};
use crate::variant::cells::{Cell, CellSet, Digits, MOST_CELLS, each_digit, only};
use crate::variant::work::Work;

/// The most links that an expert follows without writing them down.
pub(super) const SHORT_CHAIN: usize = 4;
/// The ticks that an argument takes, besides those of its clue.
const APPLYING: usize = 16;

/// Houses and clues are indices into the [`Facts`].
#[derive(Clone, Debug)]
pub(super) enum Argument {
    HiddenSingle {
        house: usize,
        digit: usize,
        technique: Technique,
    },
    NakedSingle(Cell),
    Clue(usize, Technique),
    Locked {
        house: usize,
        digit: usize,
    },
    Pointing {
        clue: usize,
        digit: usize,
    },
    Claiming {
        clue: usize,
        house: usize,
        digit: usize,
    },
    /// The cells see each other.
    NakedSet(CellSet),
    HiddenSet {
        house: usize,
        digits: Digits,
    },
    Fish {
        digit: usize,
        bases: Vec<usize>,
        covers: Vec<usize>,
    },
    /// The first cell sees the others.
    Wing {
        cells: [Cell; 3],
        digit: usize,
        technique: Technique,
    },
    /// Not a deduction, but the start of a chain.
    Assumption {
        cell: Cell,
        digit: usize,
    },
    /// An assumption, and the links that lead from it to a contradiction.
    Contradiction(Vec<Self>),
}

impl Argument {
    pub(super) fn technique(&self) -> Technique {
        use Technique::*;
        match self {
            Self::NakedSingle(_) | Self::Assumption { .. } => NakedSingle,
            Self::HiddenSingle { technique, .. }
            | Self::Clue(_, technique)
            | Self::Wing { technique, .. } => *technique,
            Self::Locked { .. } => LockedCandidates,
            Self::Pointing { .. } => RulePointing,
            Self::Claiming { .. } => RuleClaiming,
            Self::NakedSet(cells) => [NakedPair, NakedTriple, NakedQuad][cells.len() - 2],
            Self::HiddenSet { digits, .. } => {
                [HiddenPair, HiddenTriple, HiddenQuad][digits.count_ones() as usize - 2]
            }
            Self::Fish { bases, .. } => [XWing, Swordfish][bases.len() - 2],
            Self::Contradiction(chain) if chain.len() <= SHORT_CHAIN + 1 => ShortContradiction,
            Self::Contradiction(_) => LongContradiction,
        }
    }

    /// Adds the candidates on whose absence it may rest.
    pub(super) fn add_premises(&self, facts: &Facts, premises: &mut Marks) {
        let mut add = |cells: CellSet, digits: Digits| {
            cells.iter().for_each(|cell| premises[usize::from(cell)] |= digits);
        };
        let cells = |house: usize| facts.houses[house].set;
        match *self {
            Self::HiddenSingle { house, digit, .. } | Self::Locked { house, digit } => {
                add(cells(house), only(digit))
            }
            Self::NakedSingle(cell) => add(CellSet::of(&[cell]), Digits::MAX),
            Self::Clue(clue, _) | Self::Pointing { clue, .. } => {
                add(facts.clues[clue].set, Digits::MAX)
            }
            Self::Claiming { clue, house, digit } => {
                add(facts.clues[clue].set, Digits::MAX);
                add(cells(house), only(digit));
            }
            Self::NakedSet(cells) => add(cells, Digits::MAX),
            Self::HiddenSet { house, digits } => add(cells(house), digits),
            Self::Fish { digit, ref bases, .. } => {
                bases.iter().for_each(|&base| add(cells(base), only(digit)))
            }
            Self::Wing { cells, .. } => add(CellSet::of(&cells), Digits::MAX),
            Self::Assumption { .. } => {}
            // Any cell may be the one that it empties.
            Self::Contradiction(_) => premises.fill(Digits::MAX),
        }
    }
}

/// Applies arguments to the positions of one puzzle.
#[derive(Clone, Copy)]
pub(super) struct Reasoner<'a> {
    pub(super) facts: &'a Facts,
    pub(super) work: &'a Work<'a>,
}

impl Reasoner<'_> {
    /// Once the work has ended, it may change less than it could.
    pub(super) fn apply(self, argument: &Argument, board: &mut Position) -> Result<(), Broken> {
        let Self { facts, work } = self;
        let places = |house: usize, digit| board.places(digit) & facts.houses[house].set;
        match *argument {
            _ if work.spend(APPLYING).is_err() => Ok(()),
            Argument::HiddenSingle { house, digit, .. } => match places(house, digit) {
                none if none.is_empty() => Err(Broken::Argument),
                places => match places.lone().filter(|&cell| board.empty.contains(cell)) {
                    Some(cell) => board.place(cell, digit, &facts.peers),
                    None => Ok(()),
                },
            },
            Argument::NakedSingle(cell)
                if board.empty.contains(cell) && board.at(cell).is_power_of_two() =>
            {
                board.place(cell, board.at(cell).ilog2() as usize + 1, &facts.peers)
            }
            Argument::NakedSingle(_) => Ok(()),
            Argument::Clue(clue, technique) => self.narrow(board, clue, technique, 0),
            Argument::Locked { house, digit } => {
                board.strike(digit, facts.seeing(board, digit, facts.houses[house].set))
            }
            Argument::Pointing { clue, digit } => {
                let (clue, room) = (&facts.clues[clue], &mut [0; MOST_CELLS]);
                let marks = clue.gather(&board.marks, room);
                marks.iter_mut().for_each(|digits| *digits &= !only(digit));
                if clue.narrow(marks, &board.marks, Technique::RulePointing, 0, work) {
                    return Ok(());
                }
                board.strike(digit, facts.seeing(board, digit, clue.set))
            }
            Argument::Claiming { clue, house, digit } => {
                if !(places(house, digit) - facts.clues[clue].set).is_empty() {
                    return Ok(());
                }
                self.narrow(board, clue, Technique::Combinations, only(digit))
            }
            Argument::NakedSet(cells) => {
                let digits =
                    Some(board.union(cells)).filter(|d| d.count_ones() as usize <= cells.len());
                each_digit(digits.unwrap_or(0))
                    .try_for_each(|digit| board.strike(digit, facts.seeing(board, digit, cells)))
            }
            Argument::HiddenSet { house, digits } => {
                let cells = CellSet::union(each_digit(digits).map(|digit| places(house, digit)));
                let holds = cells.len() <= digits.count_ones() as usize;
                cells.iter().filter(|_| holds).try_for_each(|cell| board.keep(cell, digits))
            }
            Argument::Fish { digit, ref bases, ref covers } => {
                let own = bases.iter().map(|&house| places(house, digit));
                let (count, own) =
                    (own.clone().map(CellSet::len).sum::<usize>(), CellSet::union(own));
                let covered = CellSet::union(covers.iter().map(|&house| places(house, digit)));
                let holds = count == own.len() && (own - covered).is_empty();
                if holds { board.strike(digit, covered - own) } else { Ok(()) }
            }
            Argument::Wing { cells, digit, .. } => {
                // Without the digit, the pincers would take all that the pivot has.
                let [pivot, a, b] = cells.map(|cell| board.at(cell) & !only(digit));
                let holds = a.count_ones() <= 1 && b.count_ones() <= 1 && pivot & !(a | b) == 0;
                let targets = facts.seeing(board, digit, CellSet::of(&cells));
                if holds { board.strike(digit, targets) } else { Ok(()) }
            }
            Argument::Assumption { cell, digit } => board.place(cell, digit, &facts.peers),
            Argument::Contradiction(ref chain) => match chain[0] {
                Argument::Assumption { cell, digit }
                    if board.at(cell) & only(digit) != 0
                        && self.follow(chain, &mut board.clone()).is_err() =>
                {
                    board.keep(cell, !only(digit))
                }
                _ => Ok(()),
            },
        }
    }

    /// Applies each in turn.
    pub(super) fn follow(self, arguments: &[Argument], board: &mut Position) -> Result<(), Broken> {
        arguments.iter().try_for_each(|argument| self.apply(argument, board))
    }

    fn narrow(
        self,
        board: &mut Position,
        clue: usize,
        technique: Technique,
        held: Digits,
    ) -> Result<(), Broken> {
        let (clue, room) = (&self.facts.clues[clue], &mut [0; MOST_CELLS]);
        let marks = clue.gather(&board.marks, room);
        if !clue.narrow(marks, &board.marks, technique, held, self.work) {
            return Err(Broken::Argument);
        }
        clue.cells.iter().zip(marks).try_for_each(|(&cell, digits)| board.keep(cell, *digits))
    }
}
