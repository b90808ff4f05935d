//! Help for a game in progress.

use std::cell::LazyCell;

use super::solver::Engine;
use super::{Diagnosis, Explanation, Game, Notice, Solver};
use crate::budget::{Budget, Undecided};
use crate::logic::review::{Cells, Play, Review, Rules};
use crate::logic::words::{Advice, NamedMistake};
use crate::variant::cells::Cell;
use crate::variant::{Candidate, Step};
use crate::{Improper, Level, MistakeKind};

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
    /// What the digit prints as.
    #[cfg_attr(feature = "serde", serde(skip))]
    symbol: char,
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
    /// Those of its puzzle.
    pub notices: Vec<Notice>,
}

impl Hint {
    /// The digit that its last step places.
    pub fn placement(&self) -> Option<Candidate> {
        self.steps.last()?.placement()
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
    pub fn at(&self, level: Level) -> Advice {
        let mistake = |&Mistake { candidate, kind, symbol }: &Mistake| NamedMistake {
            cell: candidate.cell(),
            digit: candidate.digit,
            symbol,
            kind,
        };
        let mistakes = self.mistakes.iter().map(mistake).collect();
        let steps = self.steps.iter().map(Step::pointer).collect();
        Advice::new(mistakes, steps, !self.states.is_empty(), level)
    }
}

impl Game {
    /// The hint for where the player stands.
    ///
    /// # Errors
    ///
    /// The outer one if the budget ends one of the searches that it takes. The inner one if the puzzle
    /// has no solution, or the game as it stands has several.
    pub fn hint(&self, budget: Budget<'_>) -> Result<Result<Hint, Diagnosis>, Undecided> {
        let found = match self.on_board() {
            Some(game) => {
                game.hint_within(budget)?.map(|own| self.of_classic(own)).map_err(Into::into)
            }
            None => self.hint_by_rules(budget)?.map_err(Into::into),
        };
        Ok(found.map(|hint| Hint { notices: self.puzzle().notices(), ..hint }))
    }

    pub(super) fn of_classic(&self, hint: crate::Hint) -> Hint {
        let mistake = |crate::Mistake { cell, digit, kind }| Mistake {
            candidate: crate::Candidate { cell, digit }.into(),
            symbol: char::from(b'0' + digit.get()),
            kind,
        };
        Hint {
            mistakes: hint.mistakes.into_iter().map(mistake).collect(),
            steps: hint.steps.into_iter().map(Step::from).collect(),
            states: hint.states.iter().map(|state| self.with_classic_work(state)).collect(),
            ..Hint::default()
        }
    }

    fn hint_by_rules(&self, budget: Budget<'_>) -> Result<Result<Hint, Improper>, Undecided> {
        let (mut hint, layout) = (Hint::default(), &self.definition.layout);
        let mistake = |(cell, digit, kind): (usize, u8, _)| Mistake {
            candidate: Candidate::new(layout, cell as Cell, digit.into()),
            symbol: layout.numerals().symbol(digit.into()),
            kind,
        };
        match self.as_play(budget, |play, rules| play.review(rules))? {
            Review::Unsolvable => return Ok(Err(Improper::NoSolution)),
            Review::Open(_, improper) => return Ok(Err(improper)),
            Review::Mistakes(all) => hint.mistakes.extend(all.into_iter().map(mistake)),
            Review::Sound(marks) => {
                let mut explanation = Explanation::by_rules(self, &marks, budget)?;
                explanation.start_with_last_cell(budget);
                while hint.placement().is_none() && !explanation.assessment().is_solved {
                    hint.states.push(explanation.state());
                    let Some(step) = explanation.next_within(budget)? else { break };
                    hint.steps.push(step);
                }
            }
        }
        Ok(Ok(hint))
    }

    pub(super) fn as_play<T>(
        &self,
        budget: Budget<'_>,
        take: impl FnOnce(Play<'_>, &mut dyn Rules) -> Result<T, Undecided>,
    ) -> Result<T, Undecided> {
        let &Self { ref entries, ref marks, mark_style: style, .. } = self;
        let play = Play { start: &self.definition.start, entries, marks, style };
        let peers = LazyCell::new(|| self.puzzle().peers());
        Solver::new().on(self.puzzle(), budget, |engine, start| {
            take(play, &mut Searcher { engine, start, peers: &|cell| peers[cell].clone() })
        })
    }
}

struct Searcher<'a, 'b> {
    engine: &'a mut Engine<'b>,
    /// With what the rules leave of each cell, which the engine does not check again.
    start: &'a [u16],
    peers: &'a dyn Fn(usize) -> Vec<usize>,
}

impl Searcher<'_, '_> {
    fn within_start(&self, board: &[u16]) -> Cells {
        board.iter().zip(self.start).map(|(own, start)| own & start).collect()
    }
}

impl Rules for Searcher<'_, '_> {
    /// A killer may take a millisecond.
    fn most_trials(&self) -> u64 {
        4_000
    }

    fn peers(&self, cell: usize) -> Vec<usize> {
        (self.peers)(cell)
    }

    fn has_solution(&mut self, board: &[u16]) -> Result<bool, Undecided> {
        Ok(self.engine.count(&self.within_start(board), 1)? == 1)
    }

    fn only_solution(&mut self, board: &[u16]) -> Result<Result<Cells, Improper>, Undecided> {
        self.engine.only_solution(&self.within_start(board))
    }
}
