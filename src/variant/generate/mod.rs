//! Puzzles to order. A draft gets a grid from `fill`, then its `lines` and `regions`, and then other clues
//! from their kinds of rule. `thin` makes it easy or medium, or `tune` makes it harder.

mod complete;
mod draft;
mod fill;
mod lines;
mod order;
mod recipe;
mod regions;
mod thin;
mod tune;
mod word;

use std::ops::Range;

pub use complete::{Completed, Completer};
pub use order::{Maker, Share, Stage};
pub use recipe::{Kinds, Recipe, RecipeError};

use super::cells::Cell;
use super::logic::Assessment;
use super::rules::{Draft, Kind, Making};
use super::work::Work;
use super::{Definition, Error, Grid, Puzzle, Solver};
use crate::budget::{Budget, Undecided};
use crate::random::{Purpose, Random};
use crate::{Grade, Symmetry};

/// The share of the cells, in percent, that lines and marks take up together. More look crowded.
const COVERED: usize = 48;
/// The effort for a proof that there is no grid: a second or two.
const PROOF: u64 = 1 << 19;
/// With the usual number of attempts, a recipe has about a minute to show that it is possible.
const EFFORT_PER_ATTEMPT: u64 = 160;
/// For so many attempts a puzzle must need each of its rules. Later it need only need them together,
/// since one may follow from the others.
const STRICT_ATTEMPTS: u64 = 16;
/// On a board of up to 6×6, a grade that so many attempts do not reach is refused. They take about a second.
const PROBES: u64 = 1000;

/// Makes puzzles of any size and kind. Each has exactly one solution, which it would not have without
/// its rules. Puzzle i depends only on the seed, the recipe and i, in every version.
///
/// ```
/// use ninefold::variant::{Generator, Kinds, Recipe};
/// use ninefold::{Budget, Grade};
///
/// let mut recipe = Recipe::from("6x6,killer".parse::<Kinds>()?);
/// recipe.grade = Some(Grade::Medium);
/// let made = Generator::new(7, &recipe, Budget::UNLIMITED)?.puzzle(0, Budget::UNLIMITED)?;
/// assert_eq!(made.assessment.grade, Grade::Medium);
/// assert_eq!(made.puzzle.violation(&made.solution), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    seed: u64,
    recipe: Recipe,
    /// An empty board with boxes, and the rules for the whole board.
    base: Definition,
}

/// A new puzzle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Generated {
    /// The puzzle, which does not state its solution.
    pub puzzle: Puzzle,
    /// Its only solution.
    pub solution: Grid,
    /// What [`Solver::rate`] gives it.
    pub assessment: Assessment,
}

impl Generator {
    /// Checks a recipe, and keeps it.
    ///
    /// # Errors
    ///
    /// [`RecipeError::Refused`] if no grid obeys its rules, or its board is too small for its grade.
    pub fn new(seed: u64, recipe: &Recipe, budget: Budget<'_>) -> Result<Self, RecipeError> {
        let (size, base) = (recipe.kinds.size, recipe.kinds.empty_puzzle()?);
        let refused = |reason: String| Err(RecipeError::Refused(Error::new(reason)));
        let turns = matches!(recipe.shapes(), Symmetry::QuarterTurn | Symmetry::Diagonal);
        if recipe.kinds.is_jigsaw() && turns && size.isqrt().pow(2) != size {
            return refused(format!(
                "the regions of a {size}×{size} jigsaw cannot have the symmetry {}",
                recipe.shapes()
            ));
        } else if *recipe.givens().start() >= base.start.len() {
            return refused(format!("clues: the board has only {} cells", base.start.len()));
        }
        let brief = budget.effort(budget.most_effort().min(PROOF));
        match (!base.rules.is_empty()).then(|| Solver::new().count(&base.clone().into(), 1, brief))
        {
            Some(Ok(0)) => {
                return refused(base.description() + " has no solution, even on an empty board");
            }
            Some(Err(end)) if end.was_stopped => return Err(end.into()),
            _ => {}
        }
        // The answer must not depend on the seed.
        let probe = Self { seed: 0, recipe: Recipe { attempts: PROBES, ..recipe.clone() }, base };
        match (size <= 6).then(|| probe.puzzle(0, budget)) {
            Some(Err(RecipeError::GaveUp)) => {
                let grade = recipe.grade.map_or(String::new(), |grade| format!(" is {grade} and"));
                let grade =
                    grade + if recipe.clues.is_some() { " has so many givens and" } else { "" };
                refused(format!(
                    "a {size}×{size} board is too small: of {PROBES} such puzzles, none{grade} needs its rules"
                ))
            }
            Some(Err(error)) => Err(error),
            _ => Ok(Self { seed, recipe: recipe.clone(), ..probe }),
        }
    }

    /// The puzzle with this number.
    ///
    /// # Errors
    ///
    /// If the attempts run out, or the budget ends the work. Slow attempts run out early, after about
    /// a minute of work, unless they have made puzzle 0: then the recipe is known to be possible.
    pub fn puzzle(&self, number: u64, budget: Budget<'_>) -> Result<Generated, RecipeError> {
        let usual = crate::Recipe::default().attempts;
        let patience = self.recipe.attempts.max(usual).saturating_mul(EFFORT_PER_ATTEMPT);
        self.with_patience(number, patience, budget)
    }

    fn with_patience(
        &self,
        number: u64,
        patience: u64,
        budget: Budget<'_>,
    ) -> Result<Generated, RecipeError> {
        let (all, brief) = (0..self.recipe.attempts, budget.effort(patience));
        let mut attempts = all.clone();
        if patience < budget.most_effort() {
            let is_too_slow = |outcome: &Result<_, _>| matches!(outcome, Err(RecipeError::Undecided(end)) if !end.was_stopped);
            let outcome = self.search(number, &mut attempts, brief);
            if !is_too_slow(&outcome) {
                return outcome;
            }
            let first = if number == 0 { outcome } else { self.search(0, &mut all.clone(), brief) };
            if is_too_slow(&first) {
                return Err(RecipeError::GaveUp);
            }
            first?;
        }
        self.search(number, &mut attempts, budget)
    }

    /// Leaves in `attempts` those that it has not finished.
    fn search(
        &self,
        number: u64,
        attempts: &mut Range<u64>,
        budget: Budget<'_>,
    ) -> Result<Generated, RecipeError> {
        let work = &Work::new(budget);
        for attempt in attempts.clone() {
            attempts.start = attempt;
            let mut own = Attempt::new(self, number, attempt, work);
            let Some(draft) = own.draft()? else { continue };
            let solution = Grid::of(&draft.solution, &draft.layout.geometry);
            let word = self.recipe.kinds.word.map(|_| draft.taken);
            if let Some((puzzle, assessment)) = own.graded(draft)?
                && self.recipe.givens().contains(&puzzle.givens().clue_count())
                && self.needs_rules(&puzzle, attempt < STRICT_ATTEMPTS, work)?
            {
                let puzzle = match word {
                    Some(cells) => word::shaded(&puzzle, cells.iter())?,
                    None => puzzle,
                };
                return Ok(Generated { puzzle: puzzle.into(), solution, assessment });
            }
        }
        Err(RecipeError::GaveUp)
    }

    /// The keys of each kind of rule that was asked for. A jigsaw has none.
    fn rule_keys(&self) -> Vec<&'static [&'static str]> {
        let rules =
            self.recipe.kinds.choice.iter().filter(|own| !matches!(own.making, Making::Samurai));
        rules.map(|variety| variety.keys).collect()
    }

    /// Whether it has several solutions without all of its rules, or even without any one kind.
    fn needs_rules(
        &self,
        puzzle: &Definition,
        needs_each: bool,
        work: &Work<'_>,
    ) -> Result<bool, Undecided> {
        let kinds = self.rule_keys();
        for gone in kinds.chunks(if needs_each { 1 } else { kinds.len().max(1) }) {
            let mut bare = Definition::plain(puzzle.layout.clone(), puzzle.start.clone());
            let stays = |key| gone.iter().all(|keys| !keys.contains(&key));
            bare.rules.extend(puzzle.rules.iter().filter(|rule| stays(rule.kind.key)).cloned());
            if gone.iter().any(|keys| keys.is_empty()) {
                bare.layout.regions.fill(None);
            }
            if !bare.has_several(work)? {
                return Ok(false);
            }
        }
        Ok(kinds.iter().all(|keys| {
            keys.is_empty() || puzzle.rules.iter().any(|rule| keys.contains(&rule.kind.key))
        }))
    }
}

/// One try at a puzzle.
struct Attempt<'a> {
    generator: &'a Generator,
    /// How many have failed before it.
    number: u64,
    /// How many its draft had at first.
    clues: usize,
    cells_on_lines: usize,
    /// What has made it easier last. To remove that would only lead back.
    last_given: Option<Cell>,
    random: Random,
    work: &'a Work<'a>,
}

impl<'a> Attempt<'a> {
    fn new(generator: &'a Generator, puzzle: u64, number: u64, work: &'a Work<'a>) -> Self {
        let seed = generator.seed ^ generator.recipe.digest();
        let random = Random::new(Purpose::Variant { attempt: number }, seed, puzzle);
        Self { generator, number, clues: 0, cells_on_lines: 0, last_given: None, random, work }
    }

    /// The puzzle that a draft becomes, if it can be given the recipe's grade.
    fn graded(
        &mut self,
        mut draft: Draft,
    ) -> Result<Option<(Definition, Assessment)>, RecipeError> {
        let Generator { recipe, base, .. } = self.generator;
        if let Some(grade) = recipe.grade.filter(|&grade| grade > Grade::Medium) {
            return self.tune(draft, grade);
        } else if !self.thin(&mut draft)? || !draft.has_few_small_cages() {
            return Ok(None);
        }
        let puzzle = draft.puzzle(base)?;
        let found = puzzle.assessment(self.work)?;
        let fits = found.is_solved && recipe.grade.is_none_or(|grade| grade == found.grade);
        Ok(fits.then_some((puzzle, found)))
    }

    /// Its regions and clues, with every digit given, unless the regions have turned out badly.
    fn draft(&mut self) -> Result<Option<Draft>, Undecided> {
        let Generator { recipe, base, .. } = self.generator;
        let Some(solution) = self.first_grid()? else { return Ok(None) };
        let mut draft = Draft::new(base.layout.clone(), base.rules.clone(), solution);
        (draft.symmetry, draft.has_large_cages) =
            (recipe.shapes(), recipe.grade > Some(Grade::Medium));
        let varieties = || recipe.kinds.choice.iter();
        let sharers =
            varieties().filter(|own| matches!(own.making, Making::Lines(_) | Making::InCells(_)));
        let share = COVERED * base.start.len() / 100 / sharers.count().max(1);
        // Lines and regions change the solution, to which all else is fitted.
        for variety in varieties() {
            if let Making::Lines(longest) = variety.making
                && let Some(kind) = Kind::of(variety.keys[0], false)
            {
                self.add_lines(&mut draft, kind, longest(recipe.kinds.size), share)?;
            }
        }
        if recipe.kinds.is_jigsaw() && !self.jigsaw(&mut draft)? {
            return Ok(None);
        }
        recipe.kinds.word.into_iter().for_each(|word| self.spell(&mut draft, word));
        for variety in varieties().filter(|_| recipe.grade > Some(Grade::Medium)) {
            if let Making::AllMarks(add) = variety.making {
                self.lessen_marks(&mut draft, add)?;
            }
        }
        draft.start = draft.solution.clone();
        for variety in varieties() {
            match variety.making {
                Making::InCells(add) => add(&mut draft, share, &mut self.random),
                Making::Beside(add) | Making::Everywhere(add) => add(&mut draft, &mut self.random),
                Making::AllMarks(add) => add(&mut draft),
                Making::Added(_) | Making::Samurai | Making::Regions | Making::Lines(_) => {}
            }
        }
        self.clues = draft.rules.len() - base.rules.len();
        self.cells_on_lines = draft.cells_on_lines();
        Ok(Some(draft))
    }
}

#[cfg(test)]
#[test]
fn patience_ends_only_a_recipe_whose_first_puzzle_outlasts_it() {
    let (all, kinds) = (Budget::UNLIMITED, "6x6,killer".parse::<Kinds>().unwrap());
    let recipe = Recipe { grade: Some(Grade::Hard), ..kinds.into() };
    let generator = Generator::new(1, &recipe, all).unwrap();
    let made = |number, patience| {
        generator.with_patience(number, patience, all).map(|made| made.puzzle.to_string())
    };
    assert_eq!([made(0, 1), made(5, 1)], [const { Err(RecipeError::GaveUp) }; 2]);
    let patience = (0..).map(|power| 1 << power).find(|&own| made(0, own).is_ok()).unwrap();
    let slower = (1..).find(|&own| generator.puzzle(own, all.effort(patience)).is_err()).unwrap();
    assert_eq!(made(slower, patience), Ok(made(slower, u64::MAX).unwrap()));
}
