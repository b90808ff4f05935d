//! The ways from one board to the next. Each gives boards with their numbers of solutions.

use super::stems::{self, Stem, additions, clues, with, without};
use crate::board::{Candidate, Grid};
use crate::budget::{Budget, Undecided};
use crate::generate::{Symmetry, minimize_within};
use crate::random::Random;
use crate::solve::Solver;

/// Solutions are counted up to here, which takes some hundredths of a second. Most boards of 21
/// random clues have fewer.
pub(super) const MOST_SOLUTIONS: u64 = 100_000;

pub(super) type Boards = Result<Vec<(Grid, u64)>, Undecided>;

fn minimal(stems: Vec<Stem>, budget: Budget<'_>) -> Boards {
    let puzzles = minimize_within(&stems::complete(stems, budget)?, Symmetry::None, budget)?;
    Ok(puzzles.into_iter().flatten().map(|puzzle| (puzzle, 1)).collect())
}

/// One clue for another anywhere, and then as many less as can go.
pub(super) fn exchange(puzzle: &Grid, budget: Budget<'_>) -> Boards {
    minimal(
        clues(puzzle).map(|old| Stem::new(without(*puzzle, old), |&new| new != old)).collect(),
        budget,
    )
}

/// The same with two for one, of which the first is random.
pub(super) fn enlarge(puzzle: &Grid, random: &mut Random, budget: Budget<'_>) -> Boards {
    let stem = |old: Candidate| {
        let board = without(*puzzle, old);
        let options = Vec::from_iter(additions(&board));
        Stem::new(with(board, options[random.below(options.len())]), |&new| new != old)
    };
    let mut boards = minimal(clues(puzzle).map(stem).collect(), budget)?;
    boards.extend(exchange(puzzle, budget)?);
    Ok(boards)
}

/// The board with each other digit that fits in the clue's place.
fn replaced(board: Grid, old: Candidate) -> impl Iterator<Item = Grid> {
    let board = without(board, old);
    additions(&board)
        .filter(move |&new| new.cell == old.cell && new != old)
        .map(move |new| with(board, new))
}

/// Other digits for one or two clues, in their cells.
pub(super) fn rewrite(puzzle: &Grid, budget: Budget<'_>) -> Boards {
    let (all, mut boards) = (Vec::from_iter(clues(puzzle)), Vec::new());
    for (index, &first) in all.iter().enumerate() {
        boards.extend(replaced(*puzzle, first));
        for &second in &all[..index] {
            let halves = replaced(without(*puzzle, second), first);
            boards.extend(halves.flat_map(|half| replaced(half, second)));
        }
    }
    let mut counted = count(boards, 2, budget)?;
    counted.retain(|&(_, solutions)| solutions == 1);
    Ok(counted)
}

/// For a board with several solutions: another digit for one clue, where that does not leave many
/// more. The more it has, the fewer clues are tried.
pub(super) fn narrow(
    board: &Grid,
    solutions: u64,
    random: &mut Random,
    budget: Budget<'_>,
) -> Boards {
    // Room to get out of a hollow.
    let limit = (2 * solutions + 10).min(MOST_SOLUTIONS);
    let mut tried = Vec::from_iter(clues(board));
    random.shuffle(&mut tried);
    tried.truncate((MOST_SOLUTIONS / limit) as usize);
    let mut counted =
        count(tried.into_iter().flat_map(|old| replaced(*board, old)).collect(), limit, budget)?;
    counted.retain(|&(_, count)| count < limit);
    Ok(counted)
}

/// Those that have a solution.
pub(super) fn count(boards: Vec<Grid>, limit: u64, budget: Budget<'_>) -> Boards {
    let counts = Solver::new().count_all_within(&boards, limit, budget);
    let counted = boards.into_iter().zip(counts).filter(|(_, count)| *count != Ok(0));
    counted.map(|(board, count)| Ok((board, count?))).collect()
}
