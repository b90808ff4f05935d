//! Puzzles to order. A draft gets a grid and regions from `fill`, and its clues from their kinds of
//! rule. Then `thin` makes it as hard as it is to be.

mod draft;
mod fill;
mod recipe;
mod thin;

pub use recipe::{Kinds, Recipe, RecipeError};

use super::cells::CellSet;
use super::layout::Layout;
use super::logic::{Assessment, Facts};
use super::rules::{Draft, Making};
use super::work::Work;
use super::{Definition, Error, Grid, Solver};
use crate::Grade;
use crate::budget::{Budget, Undecided};
use crate::random::{Purpose, Random};

/// The share of the cells, in percent, that lines and marks take up together. More look crowded.
const COVERED: usize = 48;
/// Guesses that may fail in the search for one grid: some seconds.
const MOST_FAILURES: u64 = 200_000;
/// The effort for a proof that there is no grid: a second or two.
const PROOF: u64 = 1 << 19;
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
    pub puzzle: Definition,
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
        let (size, layout) = (recipe.kinds.size, Layout::boxed(recipe.kinds.size));
        let base = Definition::plain(layout.clone(), vec![layout.digits(); size * size])
            .with(recipe.kinds.additions())?;
        let refused = |reason: String| Err(RecipeError::Refused(Error::new(reason)));
        if recipe.kinds.is_jigsaw() && base.document.contains_key("disjointgroups") {
            return refused("disjoint groups need boxes, which a jigsaw has not".to_owned());
        }
        let brief = budget.effort(budget.most_effort().min(PROOF));
        match (!base.rules.is_empty()).then(|| Solver::new().count(&base, 1, brief)) {
            Some(Ok(0)) => {
                return refused(format!(
                    "{} has no solution, even on an empty board",
                    base.description()
                ));
            }
            Some(Err(end)) if end.was_stopped => return Err(end.into()),
            _ => {}
        }
        // The answer must not depend on the seed.
        let probe = Self { seed: 0, recipe: Recipe { attempts: PROBES, ..recipe.clone() }, base };
        match (size <= 6).then(|| probe.puzzle(0, budget)) {
            Some(Err(RecipeError::GaveUp)) => {
                let grade = recipe.grade.map_or(String::new(), |grade| format!(" is {grade} and"));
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
    /// If the attempts run out, the budget ends the work, or no grid is found that obeys the rules.
    pub fn puzzle(&self, number: u64, budget: Budget<'_>) -> Result<Generated, RecipeError> {
        let work = &Work::new(budget);
        for attempt in 0..self.recipe.attempts {
            let random = &mut Random::new(Purpose::Variant { attempt }, self.seed, number);
            let Some(mut draft) = self.draft(random, work)? else { continue };
            if !self.thin(&mut draft, attempt, random, work)? {
                continue;
            }
            let puzzle = draft.puzzle(&self.base)?;
            let assessment = puzzle.assessment(work)?;
            if assessment.is_solved
                && self.recipe.grade.is_none_or(|grade| grade == assessment.grade)
                && self.needs_rules(&puzzle, attempt < STRICT_ATTEMPTS, work)?
            {
                return Ok(Generated { puzzle, solution: Grid::of(&draft.solution), assessment });
            }
        }
        Err(RecipeError::GaveUp)
    }

    /// A full board with its regions and its clues, unless they have turned out badly.
    fn draft(&self, random: &mut Random, work: &Work<'_>) -> Result<Option<Draft>, RecipeError> {
        let Definition { layout, rules, start, .. } = &self.base;
        let facts = Facts::new(
            layout,
            rules,
            if rules.is_empty() { Grade::Easy } else { Grade::Medium },
            work,
        )?;
        let Some(mut solution) = fill::grid(&facts, start, MOST_FAILURES, random, work)? else {
            let base = self.base.description();
            return Err(Error::new(format!(
                "no solution was found for {base}, even on an empty board"
            ))
            .into());
        };
        let mut layout = layout.clone();
        if self.recipe.kinds.is_jigsaw()
            && !fill::jigsaw(&mut layout, rules, &mut solution, random, work)?
        {
            return Ok(None);
        }
        let (start, taken) = (solution.clone(), CellSet::default());
        let mut draft = Draft { layout, rules: rules.clone(), solution, start, taken };
        let makings = || self.recipe.kinds.choice.iter().map(|variety| variety.making);
        let sharers = makings().filter(|making| matches!(making, Making::InCells(_))).count();
        for making in makings() {
            match making {
                Making::InCells(add) => {
                    add(&mut draft, COVERED * self.base.start.len() / 100 / sharers, random)
                }
                Making::Beside(add) => add(&mut draft, random),
                Making::Added(_) | Making::Regions => {}
            }
        }
        Ok(draft.has_few_small_cages().then_some(draft))
    }

    /// The keys of each kind of rule that was asked for. A jigsaw has none.
    fn rule_keys(&self) -> Vec<&'static [&'static str]> {
        self.recipe.kinds.choice.iter().map(|variety| variety.keys).collect()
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
            if !Solver::new().has_several(&bare, work)? {
                return Ok(false);
            }
        }
        Ok(kinds.iter().all(|keys| {
            keys.is_empty() || puzzle.rules.iter().any(|rule| keys.contains(&rule.kind.key))
        }))
    }
}
