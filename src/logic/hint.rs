//! Help for a game in progress.

use std::str::FromStr;

use super::Step;
use super::position::Position;
use super::premises::premises;
use super::review::{Cells, MistakeKind, Play, Review, Rules};
use super::walk::{Reach, Walk};
use crate::board::{Candidate, Candidates, Cell, Digit, Game, ValueError};
use crate::budget::{Budget, Undecided, unlimited};
use crate::solve::{Diagnosis, Improper, Solver};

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

/// What a player needs next: to be told of mistakes, or else the way to the next digit. It has neither
/// if the game is won.
///
/// ```
/// use ninefold::{Game, Generator, Level};
///
/// let mut game = Game::new(Generator::new(7).puzzle(0));
/// while let Some(placed) = game.hint().unwrap().placement() {
///     game.entries.set(placed.cell, Some(placed.digit));
/// }
/// assert_eq!(game.filled(), Generator::new(7).full_grid(0));
/// assert_eq!(game.hint().unwrap().advice(Level::Full), "The puzzle is solved.");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Hint {
    /// In the order of their cells.
    pub mistakes: Vec<Mistake>,
    /// Up to and including the next placement, without those that it does not need.
    pub steps: Vec<Step>,
    /// The game before each step, with all its marks. If even the deepest chains find no digit, which
    /// only pencilmarks can bring about, there is this one and no step.
    pub states: Vec<Game>,
}

/// How much of a [`Hint`] is given away. Below the full level, a mistake names its cell and never
/// the right digit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    /// Only where to look.
    Where,
    /// Also what to look for.
    Technique,
    /// All.
    #[default]
    Full,
}

/// From `where`, `technique` or `full`.
impl FromStr for Level {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        match text {
            "where" => Ok(Self::Where),
            "technique" => Ok(Self::Technique),
            "full" => Ok(Self::Full),
            _ => Err(ValueError::new("where, technique or full", text)),
        }
    }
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
}

impl Game {
    /// The hint for where the player stands. It goes to the top of the scale if it must.
    ///
    /// # Errors
    ///
    /// If the givens have no solution, or the game as it stands has several.
    pub fn hint(&self) -> Result<Hint, Diagnosis> {
        unlimited(|budget| self.hint_within(budget))
    }

    /// The same within a budget, which holds for each of the searches that it takes.
    pub fn hint_within(&self, budget: Budget<'_>) -> Result<Result<Hint, Diagnosis>, Undecided> {
        let diagnosed = |found: Option<Diagnosis>| Err(found.unwrap_or(Diagnosis::Unsolvable));
        let mistake = |(cell, digit, kind): (usize, u8, _)| {
            Some(Mistake { cell: Cell::at(cell), digit: digit.try_into().ok()?, kind })
        };
        Ok(match self.as_play(|play| play.review(&mut ClassicRules(budget)))? {
            Review::Sound(marks) => Ok(self.with_marks(&marks).way_on(budget)?),
            Review::Mistakes(all) => Ok(Hint {
                mistakes: all.into_iter().filter_map(mistake).collect(),
                ..Hint::default()
            }),
            Review::Unsolvable => diagnosed(Diagnosis::within(&self.givens, budget)?),
            Review::Open(marks, _) => {
                diagnosed(Diagnosis::within(&self.with_marks(&marks).candidates(), budget)?)
            }
        })
    }

    /// The game with only such marks as may be reasoned from.
    pub(super) fn without_notes(&self, budget: Budget<'_>) -> Result<Self, Undecided> {
        Ok(self.with_marks(&self.as_play(|play| play.candidates(&mut ClassicRules(budget)))?))
    }

    fn with_marks(&self, marks: &[u16]) -> Self {
        Self { marks: Candidates::from_bits(marks), ..self.clone() }
    }

    fn as_play<T>(&self, take: impl FnOnce(Play<'_>) -> T) -> T {
        let (start, mut marks) = (Candidates::from(self.givens), self.marks);
        Cell::all().for_each(|cell| {
            marks.set(cell, self.givens[cell].map_or(self.marks_in(cell), Into::into))
        });
        let entries = Self::with_digits(self.givens, &self.entries).entries;
        let entries = entries.digits().map(|digit| 1 << digit >> 1);
        let (start, marks) = (start.bits(), marks.bits());
        take(Play { start, entries: &entries, marks, style: self.mark_style })
    }

    fn way_on(&self, budget: Budget<'_>) -> Result<Hint, Undecided> {
        let mut position = Position::from_game(self);
        let (mut walk, mut taken) = (Walk::new(position.clone()), Vec::<(Step, Vec<usize>)>::new());
        while taken.last().is_none_or(|(step, _)| step.placement.is_none()) {
            let before = walk.position.clone();
            let Some(step) = walk.advance(Reach { is_deep: true, ..Reach::USUAL }, budget)? else {
                let is_stuck = !before.empty_cells().is_empty();
                return Ok(Hint {
                    states: Vec::from_iter(is_stuck.then(|| self.clone())),
                    ..Hint::default()
                });
            };
            let premises = premises(&step, &position, &before);
            taken.push((step, premises));
        }
        // Backwards, a step stays if a later one that stays needs something that it eliminates.
        let (mut steps, mut needed) = (Vec::<Step>::new(), Vec::new());
        for (step, premises) in taken.into_iter().rev() {
            if steps.is_empty()
                || step.eliminations.iter().any(|lost| needed.contains(&lost.placement()))
            {
                needed.extend(premises);
                steps.insert(0, step);
            }
        }
        let mut states = Vec::new();
        for step in &mut steps {
            step.note_marks(&position);
            states.push(
                Game::with_digits(self.givens, position.grid()).with_candidates(position.marks()),
            );
            position.apply(step);
        }
        Ok(Hint { mistakes: Vec::new(), steps, states })
    }
}

struct ClassicRules<'a>(Budget<'a>);

impl Rules for ClassicRules<'_> {
    fn most_trials(&self) -> u64 {
        40_000
    }

    fn peers(&self, cell: usize) -> Vec<usize> {
        Cell::at(cell).peers().into_iter().map(Cell::index).collect()
    }

    fn has_solution(&mut self, board: &[u16]) -> Result<bool, Undecided> {
        Ok(Solver::new().count_within(&Candidates::from_bits(board), 1, self.0)? == 1)
    }

    fn only_solution(&mut self, board: &[u16]) -> Result<Result<Cells, Improper>, Undecided> {
        let verdict = Solver::new().solve_within(&Candidates::from_bits(board), self.0)?;
        Ok(verdict.proper().map(|solution| Candidates::from(solution).bits().to_vec()))
    }
}
