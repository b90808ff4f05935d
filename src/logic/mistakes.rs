//! Where a player has gone wrong.

use crate::board::{Candidate, Cell, Digit, Game, Grid};
use crate::budget::{Budget, Undecided};
use crate::solve::Solver;

/// Every set of up to so many entries is tried. Of 60 there are 36,000, which take 20 ms.
const MOST_AT_ONCE: usize = 3;

/// A digit that is in a cell and should not be, or should be and is not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Mistake {
    /// The cell.
    pub cell: Cell,
    /// The digit that was entered, or struck out.
    pub digit: Digit,
    /// Which of those.
    pub kind: MistakeKind,
}

/// What is wrong in a [`Mistake`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum MistakeKind {
    /// The entry is not the solution's digit.
    WrongEntry,
    /// The cell has marks, and the solution's digit is not among them.
    StruckOut,
    /// The givens are not known and the board has no solution, but it has one without this entry;
    /// or, if no one entry will do, without it and a few of the other suspects.
    Suspect,
}

pub(super) fn against(game: &Game, solution: &Grid) -> Vec<Mistake> {
    let in_cell = |cell: Cell| {
        let (right, kind) =
            (solution[cell].filter(|_| game.givens[cell].is_none())?, MistakeKind::StruckOut);
        match game.entries[cell] {
            Some(digit) => {
                (digit != right).then_some(Mistake { cell, digit, kind: MistakeKind::WrongEntry })
            }
            None => (!game.marks_in(cell).contains(right)).then_some(Mistake {
                cell,
                digit: right,
                kind,
            }),
        }
    };
    Cell::all().filter_map(in_cell).collect()
}

/// For a game whose givens have a solution, and whose filled cells have none.
pub(super) fn suspects(game: &Game, budget: Budget<'_>) -> Result<Vec<Mistake>, Undecided> {
    let entry = |cell: Cell| {
        Some(Candidate { cell, digit: game.entries[cell].filter(|_| game.givens[cell].is_none())? })
    };
    let (entries, filled) = (Vec::from_iter(Cell::all().filter_map(entry)), game.filled());
    let suspects = |is_suspect: &dyn Fn(Cell) -> bool| {
        let suspects = entries.iter().filter(|entry| is_suspect(entry.cell));
        Vec::from_iter(suspects.map(|&Candidate { cell, digit }| Mistake {
            cell,
            digit,
            kind: MistakeKind::Suspect,
        }))
    };
    // Boards less some entries, each with the first entry that it may yet lose.
    let (mut boards, mut nexts) = (vec![filled], vec![0]);
    for _ in 0..MOST_AT_ONCE {
        let less_one = |(board, next): (Grid, usize)| {
            entries.iter().zip(1..).skip(next).map(move |(entry, next)| {
                let mut board = board;
                board.set(entry.cell, None);
                (board, next)
            })
        };
        (boards, nexts) = boards.into_iter().zip(nexts).flat_map(less_one).unzip();
        let counts = Solver::new()
            .count_all_within(&boards, 1, budget)
            .into_iter()
            .collect::<Result<Vec<_>, _>>()?;
        let restored = Vec::from_iter(boards.iter().zip(counts).filter(|&(_, count)| count > 0));
        if !restored.is_empty() {
            return Ok(suspects(&|cell| restored.iter().any(|(board, _)| board[cell].is_none())));
        }
    }
    // With more mistakes than that, the entries are put back one by one, and those that do not fit are named.
    let mut board = game.givens;
    for &Candidate { cell, digit } in &entries {
        board.set(cell, Some(digit));
        if Solver::new().count_within(&board, 1, budget)? == 0 {
            board.set(cell, None);
        }
    }
    Ok(suspects(&|cell| board[cell].is_none()))
}
