//! Boards that do not have exactly one solution, and why.

use std::error::Error;
use std::fmt;

use super::{Board, Solver, Start, Verdict};
use crate::board::{Candidate, Candidates, Cell, Grid};
use crate::budget::{Budget, Undecided, unlimited};

/// The clashes that a sentence can list and still be read.
const MOST_NAMED: usize = 10;

/// Why a board cannot be rated, explained or minimized. A [`Diagnosis`] tells more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Improper {
    /// It has no solution.
    NoSolution,
    /// It has several.
    Multiple,
}

impl fmt::Display for Improper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoSolution => "the board has no solution",
            Self::Multiple => "the board has several solutions",
        })
    }
}

impl Error for Improper {}

impl Improper {
    /// 0 or 2, as in [`Verdict::status`].
    pub const fn status(self) -> u8 {
        match self {
            Self::NoSolution => 0,
            Self::Multiple => 2,
        }
    }
}

impl Verdict {
    /// The only solution, or else why there is no such thing.
    pub const fn proper(self) -> Result<Grid, Improper> {
        match self {
            Self::Unique(solution) => Ok(solution),
            Self::NoSolution => Err(Improper::NoSolution),
            Self::Multiple => Err(Improper::Multiple),
        }
    }
}

/// What is wrong with an improper board, and where. It prints as a sentence.
///
/// ```
/// use ninefold::{Diagnosis, Generator, Grid};
///
/// let board: Grid = format!("5.......5{}", ".".repeat(72)).parse()?;
/// let diagnosis = Diagnosis::of(&board).unwrap();
/// assert_eq!(diagnosis.to_string(), "The board has no solution, since r1c1 and r1c9 are both 5.");
/// assert_eq!(diagnosis.cells().len(), 2);
///
/// assert_eq!(Diagnosis::of(&Generator::new(7).puzzle(0)), None);
/// # Ok::<(), ninefold::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Diagnosis {
    /// Every two givens that share a unit and a digit, in order.
    Clashes(Vec<[Candidate; 2]>),
    /// The filled cells alone have a solution, but the pencilmarks allow none.
    ErasedMark,
    /// There is no solution, though no two givens clash.
    Unsolvable,
    /// The two least solutions.
    Ambiguous(Box<[Grid; 2]>),
}

impl Diagnosis {
    /// What is wrong with the board, unless it has exactly one solution.
    pub fn of(board: &impl Board) -> Option<Self> {
        unlimited(|budget| Self::within(board, budget))
    }

    /// The same within a budget, which holds for each of the searches that it takes.
    pub fn within(board: &impl Board, budget: Budget<'_>) -> Result<Option<Self>, Undecided> {
        let marks = board.start().candidates();
        let givens = marks.singles();
        let clashes = givens.clashes().filter_map(|cells| {
            givens.get(cells[0]).map(|digit| cells.map(|cell| Candidate { cell, digit }))
        });
        let clashes: Vec<[Candidate; 2]> = clashes.collect();
        let has_marks = matches!(board.start(), Start::Candidates(_));
        Ok(Some(match Solver::new().solve_within(board, budget)? {
            Verdict::Unique(_) => return Ok(None),
            Verdict::Multiple => Self::Ambiguous(two_least(marks, budget)?.into()),
            Verdict::NoSolution if !clashes.is_empty() => Self::Clashes(clashes),
            Verdict::NoSolution if has_marks && is_solvable(&givens, budget)? => Self::ErasedMark,
            Verdict::NoSolution => Self::Unsolvable,
        }))
    }

    /// Whether there is no solution, or several.
    pub fn improper(&self) -> Improper {
        if matches!(self, Self::Ambiguous(_)) { Improper::Multiple } else { Improper::NoSolution }
    }

    /// The cells that the sentence names, in its order: those of the first ten clashes, or those
    /// in which the two solutions differ.
    pub fn cells(&self) -> Vec<Cell> {
        match self {
            Self::Clashes(pairs) => {
                pairs.iter().take(MOST_NAMED).flatten().map(|c| c.cell).collect()
            }
            Self::Ambiguous(two) => Cell::all().filter(|&c| two[0][c] != two[1][c]).collect(),
            Self::ErasedMark | Self::Unsolvable => Vec::new(),
        }
    }
}

fn is_solvable(board: &impl Board, budget: Budget<'_>) -> Result<bool, Undecided> {
    Ok(Solver::new().count_within(board, 1, budget)? == 1)
}

/// Unlike the first two that a search finds, these are the same on every back end.
fn two_least(marks: Candidates, budget: Budget<'_>) -> Result<[Grid; 2], Undecided> {
    let Some(any) = any_solution(&marks, budget)? else { return Ok([Grid::EMPTY; 2]) };
    let least = least_solution(marks, any, budget)?;
    // The next agrees with the least for as long as it can, and then has a greater digit.
    let mut fork = Candidates::from(least);
    for cell in (0..81).rev().map(Cell::at) {
        let all = marks.get(cell);
        fork.set(cell, all.into_iter().filter(|&digit| Some(digit) > least.get(cell)).collect());
        if let Some(any) = any_solution(&fork, budget)? {
            return Ok([least, least_solution(fork, any, budget)?]);
        }
        fork.set(cell, all);
    }
    Ok([least; 2])
}

/// Lowers a solution cell by cell.
fn least_solution(
    mut marks: Candidates,
    mut solution: Grid,
    budget: Budget<'_>,
) -> Result<Grid, Undecided> {
    for cell in Cell::all() {
        for digit in marks.get(cell) {
            marks.set(cell, digit.into());
            if solution.get(cell) == Some(digit) {
                break;
            } else if let Some(lower) = any_solution(&marks, budget)? {
                solution = lower;
                break;
            }
        }
    }
    Ok(solution)
}

fn any_solution(marks: &Candidates, budget: Budget<'_>) -> Result<Option<Grid>, Undecided> {
    let mut found = Ok(None);
    Solver::new().count_each(&[*marks], 1, budget, |_, count, first| {
        found = count.map(|count| (count > 0).then_some(*first));
    });
    found
}

impl fmt::Display for Diagnosis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cause = match self {
            Self::Clashes(pairs) => {
                let phrase =
                    |[a, b]: &[Candidate; 2]| format!("{} and {} are both {}", a.cell, b.cell, a.digit);
                format!("since {}", Vec::from_iter(pairs.iter().take(MOST_NAMED).map(phrase)).join("; "))
            }
            Self::ErasedMark => {
                "though its filled cells alone have one: a pencilmark that is needed has been erased"
                    .to_owned()
            }
            Self::Unsolvable => "though no two givens clash".to_owned(),
            Self::Ambiguous(solutions) => {
                let [one, other] = solutions.map(|grid| {
                    let filling = |cell: Cell| format!("{cell}={}", grid.digits()[cell.index()]);
                    Vec::from_iter(self.cells().into_iter().map(filling)).join(" ")
                });
                return write!(
                    f,
                    "The board has several solutions. One has {one}, where another has {other}."
                );
            }
        };
        write!(f, "The board has no solution, {cause}.")
    }
}
