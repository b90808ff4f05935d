//! The deductions. Each checks its own premises, so it is sound on any position: it may be tried
//! where it does not hold, and then changes nothing.

use super::group::Clues;
use super::position::{Broken, Marks};
use super::sharing::Share;
use super::{Facts, Position, Technique};
use crate::variant::cells::{Cell, CellSet, Digits, each_digit, only};
use crate::variant::work::Work;

/// The most links that an expert follows without writing them down.
pub(super) const SHORT_CHAIN: usize = 4;
/// The ticks that an argument takes, besides those of its clue.
const APPLYING: usize = 16;

/// The candidates that an argument removes.
pub(super) type Effect = Vec<(Cell, Digits)>;

/// Something that holds a digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Base {
    House(usize),
    Clue(usize),
}

/// Houses and clues are indices into the [`Facts`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Argument {
    HiddenSingle {
        house: usize,
        digit: usize,
        technique: Technique,
    },
    NakedSingle(Cell),
    /// What one clue allows, or a few together.
    Clues(Clues, Technique),
    /// A clue's sum, at its least if the sign is 1, and at its greatest if it is -1.
    Bound {
        clue: usize,
        sign: i32,
        technique: Technique,
    },
    Locked {
        house: usize,
        digit: usize,
    },
    /// The clues need the digit in a cell that the `target` sees.
    Pointing {
        clues: Clues,
        digit: usize,
        target: Cell,
        technique: Technique,
    },
    Share(Share),
    /// The cell's digit is somewhere in the house.
    Equal {
        cell: Cell,
        house: usize,
    },
    /// The places of the digit that the `target` does not see, in each base, see each other.
    Finned {
        digit: usize,
        bases: [Base; 2],
        target: Cell,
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
            | Self::Clues(_, technique)
            | Self::Bound { technique, .. }
            | Self::Pointing { technique, .. }
            | Self::Share(Share { technique, .. })
            | Self::Wing { technique, .. } => *technique,
            Self::Locked { .. } => LockedCandidates,
            Self::Equal { .. } => EqualCells,
            Self::Finned { .. } => FinnedFish,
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
            Self::Clues(ref clues, _) | Self::Pointing { ref clues, .. } => {
                clues.iter().for_each(|&clue| add(facts.clues[clue].set, Digits::MAX))
            }
            Self::Bound { clue, .. } => add(facts.clues[clue].set, Digits::MAX),
            Self::Share(Share { house, ref takers, loser, .. }) => {
                add(cells(house), Digits::MAX);
                takers.iter().chain(&loser).for_each(|&own| add(facts.clues[own].set, Digits::MAX));
            }
            Self::Equal { cell, house } => add(cells(house) | facts.equal_to(cell), Digits::MAX),
            Self::Finned { digit, bases, .. } => bases.into_iter().for_each(|base| match base {
                Base::House(house) => add(cells(house), only(digit)),
                Base::Clue(clue) => add(facts.clues[clue].set, Digits::MAX),
            }),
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
            Argument::Clues(ref clues, technique) => {
                board.lose(self.losses(clues, technique, &board.marks))
            }
            Argument::Bound { clue, sign, .. } => board.lose(self.bound(clue, sign, &board.marks)),
            Argument::Locked { house, digit } => {
                board.strike(digit, facts.seeing(board, digit, facts.houses[house].set))
            }
            Argument::Pointing { ref clues, digit, target, .. } => {
                let cells = facts.cells_of(clues) & facts.peers[usize::from(target)];
                let holds = self.is_needed(clues, digit, cells, &board.marks);
                if holds { board.strike(digit, facts.seeing(board, digit, cells)) } else { Ok(()) }
            }
            Argument::Share(ref share) => self.share(share, board),
            Argument::Equal { cell, house } => {
                let (equal, homes) = (facts.equal_to(cell), self.homes(cell, house, board));
                let digits = board.at(cell) & board.union(homes);
                (equal.iter().chain(homes.lone())).try_for_each(|own| board.keep(own, digits))
            }
            Argument::Finned { digit, bases, target } => {
                let [a, b] = bases.map(|base| self.places_in(base, digit, board));
                let (Some(a), Some(b)) = (a, b) else { return Ok(()) };
                let seen = facts.peers[usize::from(target)];
                let sees_all = |own: Cell| (b - seen - facts.peers[usize::from(own)]).is_empty();
                // With fewer places, a simpler technique finds it.
                let is_whole =
                    [a, b].iter().all(|&own| own.meets(seen) && !(own - seen).is_empty());
                let holds = is_whole && (a - seen).iter().all(sees_all);
                let targets = facts.seeing(board, digit, (a | b) & seen);
                if holds { board.strike(digit, targets) } else { Ok(()) }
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
}
