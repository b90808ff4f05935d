//! The generator's public face.

use super::dig::{self, Dig};
use super::symmetry::Orbit;
use super::{Recipe, RecipeError, Symmetry, fill};
use crate::board::Grid;
use crate::logic::Improper;
use crate::random::{Purpose, Random};
use crate::solve::Solver;

/// Attempts that are made together, to fill the solver's lanes.
const WIDTH: usize = 64;
/// After so many attempts at each puzzle, they are pursued one at a time, so that a hopeless
/// order costs the effort of one.
const SHARED_ATTEMPTS: u64 = 256;

/// An endless, numbered supply of random puzzles, each with exactly one solution.
///
/// A puzzle depends only on the seed, the recipe and its number: not on the machine, the back end,
/// the other puzzles asked for, or the version of this library.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Generator {
    seed: u64,
}

impl Generator {
    /// The supply of a seed. [`fresh_seed`](crate::fresh_seed) gives a new one.
    pub fn new(seed: u64) -> Self {
        Self { seed }
    }

    /// The minimal puzzle with this number.
    pub fn puzzle(&self, number: u64) -> Grid {
        self.puzzles([number])[0]
    }

    /// The minimal puzzles with these numbers, in order. Asking for many at once is several times
    /// faster.
    pub fn puzzles(&self, numbers: impl IntoIterator<Item = u64>) -> Vec<Grid> {
        self.attempts(&Recipe::default(), numbers.into_iter().map(|number| (number, 0)))
    }

    /// The puzzles with these numbers that follow a recipe, in order. Each is the first of its
    /// own series of attempts that does.
    ///
    /// # Errors
    ///
    /// If the recipe is impossible, or its attempts run out.
    pub fn made_to(
        &self,
        recipe: &Recipe,
        numbers: impl IntoIterator<Item = u64>,
    ) -> Result<Vec<Grid>, RecipeError> {
        recipe.check()?;
        let will_do = recipe.test();
        let numbers: Vec<u64> = numbers.into_iter().collect();
        let mut found = vec![Grid::EMPTY; numbers.len()];
        // The places that are still open, each with the attempts that it has had.
        let mut open: Vec<(usize, u64)> = (0..numbers.len()).map(|place| (place, 0)).collect();
        while let Some(&(first, spent)) = open.first() {
            if spent >= recipe.attempts {
                found.truncate(first);
                return Err(RecipeError::GaveUp(found));
            }
            let active = if spent < SHARED_ATTEMPTS { open.len() } else { 1 };
            let each =
                (WIDTH.div_ceil(active) as u64).min(spent.max(1)).min(recipe.attempts - spent);
            let series = |&(place, spent): &(usize, u64)| {
                (spent..spent + each).map(move |attempt| (place, attempt))
            };
            let tries = open[..active]
                .iter()
                .flat_map(series)
                .map(|(place, attempt)| (numbers[place], attempt));
            let made = self.attempts(recipe, tries);
            let mut made = made.chunks(each as usize);
            open.retain_mut(|(place, spent)| {
                let Some(tries) = made.next() else { return true };
                *spent += each;
                tries
                    .iter()
                    .find(|puzzle| will_do(puzzle))
                    .map(|puzzle| found[*place] = *puzzle)
                    .is_none()
            });
        }
        Ok(found)
    }

    fn attempts(&self, recipe: &Recipe, tries: impl Iterator<Item = (u64, u64)>) -> Vec<Grid> {
        let (orbits, clues) = (recipe.symmetry.orbits(), recipe.clue_range());
        dig::finish_all(tries.map(|(number, attempt)| {
            let mut random = Random::new(Purpose::Puzzle { attempt }, self.seed, number);
            let solution = fill::full_grid(&mut random);
            let mut order = orbits.clone();
            random.shuffle(&mut order);
            // Digging aims at one number of the range, so that the whole range is used.
            let aim = clues.clone().map_or(0..=0, |clues| {
                *clues.start()..=clues.start() + random.below(clues.end() - clues.start() + 1)
            });
            Dig::new(solution, order, aim)
        }))
    }
}

/// For each puzzle, removes clues until none can go; or whole orbits of a symmetry, until none
/// can go. Only orbits that are clues throughout are tried, from the top left on.
///
/// # Errors
///
/// For each board that does not have exactly one solution.
pub fn minimize(puzzles: &[Grid], symmetry: Symmetry) -> Vec<Result<Grid, Improper>> {
    let verdicts = Solver::new().solve_all(puzzles);
    let orbits = symmetry.orbits();
    let proper = puzzles.iter().zip(&verdicts).filter(|(_, verdict)| verdict.unique().is_some());
    let digs = proper.map(|(puzzle, _)| {
        let is_given = |orbit: &&Orbit| orbit.iter().all(|&cell| puzzle.get(cell).is_some());
        Dig::new(*puzzle, orbits.iter().rev().filter(is_given).cloned().collect(), 0..=0)
    });
    let mut minimal = dig::finish_all(digs).into_iter();
    verdicts
        .into_iter()
        .map(|verdict| Improper::check(verdict).map(|()| minimal.next().unwrap_or_default()))
        .collect()
}
