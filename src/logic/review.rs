//! What a hint makes of a player's work, on any board and under any rules: which marks may be reasoned
//! from, and where the player has gone wrong.

use super::suspects::suspects;
use crate::board::MarkStyle;
use crate::budget::Undecided;
use crate::solve::Improper;

/// What is wrong in a [`Mistake`](crate::Mistake).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum MistakeKind {
    /// The entry is not the solution's digit.
    WrongEntry,
    /// The cell's marks are candidates, and the solution's digit is not among them.
    StruckOut,
    /// The givens are not known and the board has no solution, but it has one without this entry;
    /// or, if no one entry will do, without all the suspects, who are as few as can be.
    Suspect,
}

/// For each cell a set of digits, with digit d in bit d - 1.
pub(crate) type Cells = Vec<u16>;

/// What a review needs of an engine.
pub(crate) trait Rules {
    /// Boards that are tried in the search for the fewest suspects: some tenths of a second.
    fn most_trials(&self) -> u64;

    /// The cells that must differ from this one.
    fn peers(&self, cell: usize) -> Vec<usize>;

    fn has_solution(&mut self, board: &[u16]) -> Result<bool, Undecided>;

    fn only_solution(&mut self, board: &[u16]) -> Result<Result<Cells, Improper>, Undecided>;
}

/// A game, whatever its engine.
pub(crate) struct Play<'a> {
    /// What the puzzle allows in each cell.
    pub(crate) start: &'a [u16],
    /// One digit, or none.
    pub(crate) entries: &'a [u16],
    /// A cell without marks has those of its start.
    pub(crate) marks: &'a [u16],
    pub(crate) style: Option<MarkStyle>,
}

pub(crate) enum Review {
    /// All is right, and steps may rest on these marks.
    Sound(Cells),
    /// Each with its cell and its digit, in the order of the cells.
    Mistakes(Vec<(usize, u8, MistakeKind)>),
    /// The givens have no solution.
    Unsolvable,
    /// The givens and the entries have several solutions, and these marks leave none or several.
    #[cfg_attr(not(feature = "variant"), allow(dead_code, reason = "a diagnosis tells more"))]
    Open(Cells, Improper),
}

impl Play<'_> {
    /// The marks that may be reasoned from. How they look says nothing: late in a game, notes too
    /// reach every cell.
    pub(crate) fn candidates(&self, rules: &mut dyn Rules) -> Result<Cells, Undecided> {
        let (marks, start) = (self.marks.to_vec(), self.start.to_vec());
        Ok(match self.style {
            _ if marks == start => start,
            Some(MarkStyle::Candidates) => marks,
            Some(MarkStyle::Notes) => start,
            Some(MarkStyle::Centre) => match rules.only_solution(&self.filled())? {
                Ok(solution) => {
                    let board = |cell: usize| {
                        if marks[cell] & solution[cell] == 0 { &start } else { &marks }
                    };
                    (0..start.len()).map(|cell| board(cell)[cell]).collect()
                }
                Err(_) => start,
            },
            // Where the digits leave several solutions, the marks are part of the puzzle.
            None if rules.only_solution(&self.filled())? == Err(Improper::Multiple) => marks,
            None => start,
        })
    }

    pub(crate) fn review(&self, rules: &mut dyn Rules) -> Result<Review, Undecided> {
        let marks = self.candidates(rules)?;
        // The solution is that of the givens if they are known, or else of what the player has added.
        let solution = match rules.only_solution(self.start)? {
            Ok(solution) => solution,
            Err(Improper::NoSolution) => return Ok(Review::Unsolvable),
            Err(Improper::Multiple) => match rules.only_solution(&self.filled())? {
                Ok(solution) => solution,
                Err(Improper::NoSolution) => return self.suspects(rules).map(Review::Mistakes),
                Err(Improper::Multiple) => match rules.only_solution(&self.entered_on(&marks))? {
                    Ok(solution) => solution,
                    Err(improper) => return Ok(Review::Open(marks, improper)),
                },
            },
        };
        let in_cell = |(cell, right): (usize, u16)| {
            // A wrong entry rubs its digit out of the marks around it, and that is no second mistake.
            let is_rubbed_out =
                || rules.peers(cell).iter().any(|&peer| self.entries[peer] == right);
            match self.entries[cell] {
                0 if marks[cell] & right == 0 && !is_rubbed_out() => {
                    Some((cell, digit(right), MistakeKind::StruckOut))
                }
                0 => None,
                entry => (entry != right).then(|| (cell, digit(entry), MistakeKind::WrongEntry)),
            }
        };
        let mistakes = Vec::from_iter(solution.into_iter().enumerate().filter_map(in_cell));
        Ok(if mistakes.is_empty() { Review::Sound(marks) } else { Review::Mistakes(mistakes) })
    }

    fn filled(&self) -> Cells {
        self.entered_on(self.start)
    }

    fn entered_on(&self, board: &[u16]) -> Cells {
        let cells = board.iter().zip(self.start).zip(self.entries);
        cells.map(|((&own, &start), &entry)| start & if entry == 0 { own } else { entry }).collect()
    }

    /// For givens that have a solution, and filled cells that have none.
    fn suspects(&self, rules: &mut dyn Rules) -> Result<Vec<(usize, u8, MistakeKind)>, Undecided> {
        let filled = self.filled();
        let cells = Vec::from_iter((0..filled.len()).filter(|&cell| self.entries[cell] != 0));
        let place = |cell: usize| cells.binary_search(&cell).ok();
        let mut clashes = Vec::new();
        for (cell, digit) in filled.iter().enumerate().filter(|own| own.1.is_power_of_two()) {
            let same =
                rules.peers(cell).into_iter().filter(|&peer| peer > cell && filled[peer] == *digit);
            clashes.extend(same.map(|peer| [cell, peer].into_iter().filter_map(place).collect()));
        }
        let found = suspects(cells.len(), clashes, rules.most_trials(), |kept| {
            let mut board = self.start.to_vec();
            kept.iter().for_each(|&at| board[cells[at]] &= self.entries[cells[at]]);
            rules.has_solution(&board)
        })?;
        let suspect = |at: usize| (cells[at], digit(self.entries[cells[at]]), MistakeKind::Suspect);
        Ok(found.into_iter().map(suspect).collect())
    }
}

fn digit(only: u16) -> u8 {
    only.ilog2() as u8 + 1
}
