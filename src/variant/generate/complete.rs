//! Finishes a setter's draft. A random solution gives its open clues their values, and is changed
//! until those leave no other.

use serde_json::Value;

use super::fill::random_grid;
use super::{Draft, RecipeError};
use crate::Grade;
use crate::budget::{Budget, Undecided};
use crate::random::{Purpose, Random};
use crate::variant::cells::{Cell, CellSet, Digits, only};
use crate::variant::logic::Facts;
use crate::variant::read::fpuzzles;
use crate::variant::rules::{Rule, Shape};
use crate::variant::work::Work;
use crate::variant::{Definition, Error, Grid, Puzzle, Solver};

/// The solutions to start from, before it gives up on a grade.
const ATTEMPTS: u64 = 300;
/// So many of them must fail, in a second or two, before any may add givens.
const WITHOUT_GIVENS: u64 = 24;
/// Of so many results with added givens, the one with the fewest is taken.
const COMPARED: usize = 6;
/// The changes that are tried on one solution, and the digits that each places anew.
const CHANGES: usize = 100;
const REDONE: usize = 3;
/// Guesses that may fail in the search for a first solution: about a second.
const MOST_FAILURES: u64 = 20_000;

/// A draft that has been finished.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Completed {
    /// It has one solution, which it does not state.
    pub puzzle: Puzzle,
    /// What [`Solver::rate`] gives it.
    pub grade: Grade,
    /// The cells that had to become givens, such as `r1c12`.
    pub added: Vec<String>,
}

/// Fills in the values of a draft's clues, so that it has one solution.
///
/// Those are the clues whose value is `?`. If there are none, they are all that lack a value, such as
/// cages without sums. It adds givens only if it finds no way without. Result i depends only on the
/// draft, the seed, the grade and i.
///
/// ```
/// use ninefold::variant::Completer;
/// use ninefold::{Budget, Grade};
///
/// let draft = ".Shape~4x4.Cage~0~R1C1~R1C2.Cage~0~R2C1~R3C1.Cage~0~R3C3~R3C4".parse()?;
/// let done = Completer::new(&draft, 7, Some(Grade::Easy), Budget::UNLIMITED)?.puzzle(0, Budget::UNLIMITED)?;
/// assert_eq!(done.puzzle.solve(Budget::UNLIMITED)?.value.status(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Completer {
    /// Just the clues that are to be filled in are open.
    draft: Definition,
    seed: u64,
    grade: Option<Grade>,
}

impl Completer {
    /// Checks a draft, and keeps it.
    ///
    /// # Errors
    ///
    /// [`RecipeError::Refused`] if no values could give it a solution, or if it has nothing to fill in and
    /// is too easy.
    pub fn new(
        draft: &Puzzle,
        seed: u64,
        grade: Option<Grade>,
        budget: Budget<'_>,
    ) -> Result<Self, RecipeError> {
        let mut draft = draft.clone().into_definition();
        if !draft.rules.iter().any(|rule| rule.is_open) {
            draft.rules.iter_mut().for_each(|rule| rule.is_open = rule.lacks_value());
        }
        let (puzzle, solver) = (Puzzle::from(draft.clone()), Solver::new());
        let is_fixed = grade.is_some() && !draft.rules.iter().any(|rule| rule.is_open);
        let found = match solver.count(&puzzle, 2, budget)? {
            0 => Err(Error::new("the draft has no solution, whatever its open values are"))?,
            1 if is_fixed => solver.grade(&puzzle, budget)?,
            _ => None,
        };
        match found.filter(|found| Some(found.grade) < grade) {
            Some(found) => {
                Err(Error::new(format!("the draft is finished, and is {}", found.grade)))?
            }
            None => Ok(Self { draft, seed, grade }),
        }
    }

    /// The result with this number.
    ///
    /// # Errors
    ///
    /// If it finds no values with the grade, or the budget ends the work.
    pub fn puzzle(&self, number: u64, budget: Budget<'_>) -> Result<Completed, RecipeError> {
        let (Definition { layout, rules, .. }, work) = (&self.draft, &Work::new(budget));
        let facts = &Facts::new(layout, rules, Grade::Medium, work)?;
        let (has_open, mut results) = (rules.iter().any(|rule| rule.is_open), Vec::new());
        for attempt in 0..ATTEMPTS {
            let random = Random::new(Purpose::Variant { attempt }, self.seed, number);
            let mut own = Attempt { completer: self, facts, random, work };
            let Some(mut draft) = own.draft(&self.draft.start, MOST_FAILURES)? else { continue };
            if !own.climb(&mut draft, if has_open { CHANGES } else { 0 })? {
                if has_open && attempt < WITHOUT_GIVENS {
                    continue;
                }
                own.add_givens(&mut draft)?;
            }
            let puzzle = self.written(&draft)?.into();
            let grade =
                Solver::new().grade(&puzzle, budget)?.map_or(Grade::Extreme, |own| own.grade);
            if self.grade.is_none_or(|wanted| wanted == grade) {
                let added = self.added(&draft).map(|cell| layout.small_name(cell));
                results.push(Completed { puzzle, grade, added: added.collect() });
            }
            if results.len() == COMPARED || results.iter().any(|own| own.added.is_empty()) {
                break;
            }
        }
        results.into_iter().min_by_key(|own| own.added.len()).ok_or(RecipeError::GaveUp)
    }

    fn added(&self, draft: &Draft) -> impl Iterator<Item = Cell> {
        let is_new =
            |&cell: &Cell| draft.start[usize::from(cell)] != self.draft.start[usize::from(cell)];
        draft.layout.cells().filter(is_new)
    }

    /// The setter's own document, with the values and the givens in it.
    fn written(&self, draft: &Draft) -> Result<Definition, Error> {
        let mut document = self.draft.bare_document();
        document.shift_remove("solution");
        let filled = self.draft.rules.iter().zip(&draft.rules).filter(|(own, _)| own.is_open);
        for (&Rule { origin: (key, index), .. }, rule) in filled {
            let name = if rule.kind.shape == Shape::Corner { "values" } else { "value" };
            document[key][index][name] = rule.json(&draft.layout)[name].take();
        }
        let givens = Grid::of(&draft.start, self.draft.geometry());
        for cell in self.added(draft) {
            let [row, column] = draft.layout.place(cell).map(isize::cast_unsigned);
            let keys = self.draft.cell_in(&mut document, cell.into());
            (keys["value"], keys["given"]) = (givens.get(row, column).into(), Value::Bool(true));
        }
        fpuzzles::puzzle(document)
    }
}

/// One try at a result.
struct Attempt<'a> {
    completer: &'a Completer,
    /// Those of the draft with its clues open.
    facts: &'a Facts,
    random: Random,
    work: &'a Work<'a>,
}

impl Attempt<'_> {
    /// The draft with the values of a random solution from this start, unless a clue can have none there.
    fn draft(&mut self, start: &[Digits], failures: u64) -> Result<Option<Draft>, Undecided> {
        let Definition { layout, rules, start: givens, .. } = &self.completer.draft;
        let found = random_grid(self.facts, start, failures, &mut self.random, self.work)?;
        Ok(found.and_then(|solution| {
            let values = layout.numerals().values(&solution);
            let rules =
                rules.iter().map(|rule| rule.filled(&values, layout)).collect::<Option<_>>()?;
            Some(Draft { start: givens.clone(), ..Draft::new(layout.clone(), rules, solution) })
        }))
    }

    /// The cells that are still open, and their candidates, unless the draft has help enough. Up to hard,
    /// the techniques of the grade must finish it. For any other, one solution is enough.
    fn lack(&self, draft: &Draft) -> Result<Option<(CellSet, u32)>, Undecided> {
        let wanted = self.completer.grade.filter(|&grade| grade <= Grade::Hard);
        let outcome = draft.outcome(wanted.unwrap_or(Grade::Medium), self.work)?;
        let is_enough =
            outcome.empty.is_empty() || (wanted.is_none() && !draft.has_several(self.work)?);
        Ok((!is_enough).then_some((outcome.empty, outcome.candidates)))
    }

    /// Places a few digits anew, and keeps each change with which the techniques get as far or further.
    /// Returns whether the draft then has help enough.
    fn climb(&mut self, draft: &mut Draft, changes: usize) -> Result<bool, Undecided> {
        let mut lack = self.lack(draft)?;
        for _ in 0..changes {
            let Some((open, candidates)) = lack else { break };
            let stuck =
                self.random.pick(open.iter()).map_or(0, |own| draft.solution[usize::from(own)]);
            let others = (1..REDONE).map(|_| only(1 + self.random.below(draft.layout.size)));
            let redone = others.fold(stuck, |all, digit| all | digit);
            let opened = |(&digit, given)| if digit & redone == 0 { digit } else { redone & given };
            let start = Vec::from_iter(draft.solution.iter().zip(&draft.start).map(opened));
            if let Some(next) = self.draft(&start, 1)?.filter(|own| own.solution != draft.solution)
            {
                let left = self.lack(&next)?;
                if left.is_none_or(|left| left.1 <= candidates) {
                    (*draft, lack) = (next, left);
                }
            }
        }
        Ok(lack.is_none())
    }

    /// Gives cells until the draft has help enough, and then takes back those that it can do without.
    fn add_givens(&mut self, draft: &mut Draft) -> Result<(), Undecided> {
        let mut added = Vec::new();
        while let Some(cell) = self.lack(draft)?.and_then(|(open, _)| self.random.pick(open.iter()))
        {
            let cell = usize::from(cell);
            added.push((cell, std::mem::replace(&mut draft.start[cell], draft.solution[cell])));
        }
        for (cell, before) in added {
            draft.start[cell] = before;
            if self.lack(draft)?.is_some() {
                draft.start[cell] = draft.solution[cell];
            }
        }
        Ok(())
    }
}
