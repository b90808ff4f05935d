//! Help for a game in progress.

use super::{Candidate, Explanation, Facts, Step};
use crate::budget::{Budget, Undecided};
use crate::logic::suspects::suspects;
use crate::logic::words::{Advice, NamedMistake, Pointer};
use crate::variant::cells::{Cell, Digits};
use crate::variant::work::Work;
use crate::variant::{Game, Solver, Verdict};
use crate::{Grade, Improper, Level, MarkStyle, MistakeKind};

/// Boards that are tried in the search for the fewest suspects. A killer may take a millisecond.
const MOST_TRIALS: u64 = 4_000;

/// A digit that is in a cell and should not be, or should be and is not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Mistake {
    /// The digit that was entered, or struck out.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub candidate: Candidate,
    /// Which of those.
    pub kind: MistakeKind,
}

/// What a player needs next: to be told of mistakes, or else the way to the next digit. It has neither
/// if the game is won.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Hint {
    /// In the order of their cells.
    pub mistakes: Vec<Mistake>,
    /// Up to and including the next placement, without those that it does not need.
    pub steps: Vec<Step>,
    /// The game before each step, with all its marks. If the techniques find no digit, there is this
    /// one and no step.
    pub states: Vec<Game>,
}

impl Hint {
    /// The digit that its last step places.
    pub fn placement(&self) -> Option<Candidate> {
        self.steps.last()?.placement
    }

    /// The steps that this level gives away.
    pub fn steps_at(&self, level: Level) -> &[Step] {
        if level == Level::Full { &self.steps } else { &[] }
    }

    /// The hint in sentences, with a line for each mistake, step and link.
    pub fn advice(&self, level: Level) -> String {
        self.at(level).text
    }

    /// The same, with its parts as data.
    #[doc(hidden)]
    pub fn at(&self, level: Level) -> Advice {
        let mistake = |&Mistake { candidate, kind }: &Mistake| NamedMistake {
            cell: candidate.cell(),
            digit: candidate.digit,
            kind,
        };
        let pointer = |step: &Step| Pointer {
            units: vec![step.place.clone()],
            technique: Some(step.technique.name()),
            nickname: None,
            title: step.title.clone(),
            text: step.to_string(),
        };
        let (mistakes, steps) =
            (self.mistakes.iter().map(mistake).collect(), self.steps.iter().map(pointer).collect());
        Advice::new(mistakes, steps, !self.states.is_empty(), level)
    }
}

impl Game {
    /// The game with only such marks as may be reasoned from.
    pub(super) fn without_notes(&self, budget: Budget<'_>) -> Result<Self, Undecided> {
        let bare = Self { marks: self.puzzle.start.clone(), ..self.clone() };
        // Where the digits leave several solutions, the marks are part of the puzzle.
        let are_notes = self.mark_style.unwrap_or_else(|| self.suggested_style())
            == MarkStyle::Notes
            && (self.mark_style.is_some()
                || !matches!(Solver::new().solve(&bare.as_puzzle(), budget)?, Verdict::Multiple));
        Ok(if are_notes { bare } else { self.clone() })
    }

    /// The hint for where the player stands.
    ///
    /// # Errors
    ///
    /// The outer one if the budget ends one of the searches that it takes. The inner one if the puzzle
    /// has no solution, or the game as it stands has several.
    pub fn hint(&self, budget: Budget<'_>) -> Result<Result<Hint, Improper>, Undecided> {
        self.without_notes(budget)?.hint_from_candidates(budget)
    }

    fn hint_from_candidates(
        &self,
        budget: Budget<'_>,
    ) -> Result<Result<Hint, Improper>, Undecided> {
        let (solver, layout) = (Solver::new(), &self.puzzle.layout);
        let mistake = |cell: Cell, digits: Digits, kind| Mistake {
            candidate: Candidate::new(layout, cell, digits.ilog2() as usize + 1),
            kind,
        };
        let told = |mistakes| Ok(Ok(Hint { mistakes, ..Hint::default() }));
        // The solution is that of the givens if they are known, or else of what the player has added.
        let verdict = match solver.solve(&self.puzzle, budget)? {
            Verdict::Multiple => match solver.solve(&self.as_puzzle(), budget)? {
                Verdict::NoSolution => {
                    let suspects = self.suspects(budget)?.into_iter();
                    let suspects = Vec::from_iter(
                        suspects.map(|(cell, digit)| mistake(cell, digit, MistakeKind::Suspect)),
                    );
                    return if suspects.is_empty() {
                        Ok(Err(Improper::NoSolution))
                    } else {
                        told(suspects)
                    };
                }
                verdict => verdict,
            },
            verdict => verdict,
        };
        let solution = match verdict.proper() {
            Ok(solution) => solution.cells(),
            Err(improper) => return Ok(Err(improper)),
        };
        let facts = Facts::new(layout, &self.puzzle.rules, Grade::Easy, &Work::new(budget))?;
        // A wrong entry rubs its digit out of the marks around it, and that is no second mistake.
        let is_rubbed_out = |cell: Cell, right: Digits| {
            let has = |peer: Cell| self.entries[usize::from(peer)] == right;
            facts.peers[usize::from(cell)].iter().any(has)
        };
        let in_cell = |(cell, right): (Cell, Digits)| match self.entries[usize::from(cell)] {
            0 => (self.marks[usize::from(cell)] & right == 0 && !is_rubbed_out(cell, right))
                .then(|| mistake(cell, right, MistakeKind::StruckOut)),
            entry => (entry != right).then(|| mistake(cell, entry, MistakeKind::WrongEntry)),
        };
        let mistakes = Vec::from_iter(layout.cells().zip(solution).filter_map(in_cell));
        if !mistakes.is_empty() {
            return told(mistakes);
        }
        let (mut explanation, mut hint) = (Explanation::of_proper(self, budget)?, Hint::default());
        while hint.placement().is_none() && !explanation.assessment().is_solved {
            hint.states.push(explanation.state());
            let Some(step) = explanation.next_within(budget)? else { break };
            hint.steps.push(step);
        }
        Ok(Ok(hint))
    }

    /// There are none if the entries fit together, and the marks are at fault.
    fn suspects(&self, budget: Budget<'_>) -> Result<Vec<(Cell, Digits)>, Undecided> {
        let entries = self.puzzle.layout.cells().zip(self.entries.iter().copied());
        let entries = Vec::from_iter(entries.filter(|&(_, digit)| digit != 0));
        Solver::new().on(&self.puzzle, budget, |engine, start| {
            let mut fits = |kept: &[usize]| {
                let mut board = start.to_vec();
                kept.iter().for_each(|&at| board[usize::from(entries[at].0)] &= entries[at].1);
                engine.count(&board, 1).map(|count| count == 1)
            };
            if fits(&Vec::from_iter(0..entries.len()))? {
                return Ok(Vec::new());
            }
            let found = suspects(entries.len(), Vec::new(), MOST_TRIALS, fits)?;
            Ok(found.into_iter().map(|at| entries[at]).collect())
        })
    }
}
