//! New puzzles.

use std::ops::Range;

use ninefold::variant::{Kinds, Maker, RecipeError, Share, Stage};
use ninefold::{Budget, Rating, Recipe};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

use crate::jobs::{Clock, Pace, Run, bad};
use crate::output::{Cells, Output};

/// The symmetry, the range of clues and of ratings in tenths, the attempts and the technique.
#[derive(FromPyObject)]
pub struct RecipeArgument(Option<String>, Option<[usize; 2]>, Option<[u8; 2]>, u64, Option<String>);

/// The arguments of `generate`, once they are understood.
#[pyclass]
pub struct Order {
    kinds: Option<Kinds>,
    recipe: Recipe,
    stages: Vec<Stage>,
    first: u64,
    #[pyo3(get)]
    count: u64,
    /// The length of a side, if the puzzles' digits say all.
    #[pyo3(get)]
    size: Option<usize>,
}

#[pymethods]
impl Order {
    #[new]
    fn new(
        first: u64,
        count: Option<u64>,
        grades: Option<&str>,
        variant: Option<&str>,
        wanted: RecipeArgument,
    ) -> PyResult<Self> {
        let RecipeArgument(symmetry, clues, ratings, attempts, technique) = wanted;
        let mut recipe = Recipe::default();
        recipe.shape_symmetry =
            symmetry.map(|own| own.parse()).transpose().map_err(bad("symmetry"))?;
        recipe.symmetry = recipe.shape_symmetry.unwrap_or_default();
        recipe.clues = clues.map(|[least, most]| least..=most);
        recipe.ratings =
            ratings.map(|range| range.map(Rating::from_tenths)).map(|[least, most]| least..=most);
        recipe.attempts = attempts;
        recipe.technique =
            technique.map(|name| name.parse()).transpose().map_err(bad("technique"))?;
        let kinds = variant.map(str::parse::<Kinds>).transpose().map_err(bad("variant"))?;
        let stages = Share::list(grades).and_then(|all| Share::stages(&all, first, count, 1));
        let stages = stages.map_err(|cause| PyValueError::new_err(cause.to_string()))?;
        let count = stages.last().map_or(0, |(numbers, _)| numbers.end - first);
        let size = kinds.map_or(Some(9), |kinds| kinds.is_square().then(|| kinds.size()));
        Ok(Self { kinds, recipe, stages, first, count, size })
    }

    /// Fills the output if it has a size, and else gives links. The number says how many it has made:
    /// all, or those before the first that outlasts the time limit.
    fn make(
        &self,
        py: Python<'_>,
        seed: u64,
        output: Output<'_>,
        run: Run,
    ) -> PyResult<(usize, Vec<String>)> {
        let mut makers = Vec::new();
        for (numbers, grade) in &self.stages {
            let mut recipe = self.recipe.clone();
            recipe.grade = *grade;
            let new = |budget: Budget<'_>| Maker::new(seed, self.kinds, recipe.clone(), budget);
            let maker = run.once(py, |clock| self.unless_late(clock, 0, clock.time(new)))?;
            let Some(maker) = maker else { return Ok((0, Vec::new())) };
            makers.push((numbers, maker));
        }
        let work = |stretch: Range<usize>, clock: Clock<'_>| {
            let (mut all, mut most) = (Vec::new(), stretch.len());
            for (numbers, maker) in &makers {
                let end = numbers.end.min(self.first + stretch.end as u64);
                while let start = self.first + (stretch.start + all.len()) as u64
                    && start < end
                {
                    let (made, outcome) =
                        clock.time(|budget| maker.make((start..end).take(most), budget));
                    all.extend(made.iter().map(|puzzle| match self.size {
                        Some(_) => puzzle.givens().digits().to_vec(),
                        None => puzzle.to_link().into_bytes(),
                    }));
                    // Together they are faster. If that is too slow, each gets a clock of its own.
                    match self.unless_late(clock, stretch.start + all.len(), outcome)? {
                        None if most == 1 => return Ok(all),
                        None => most = 1,
                        Some(()) => {}
                    }
                }
            }
            Ok(all)
        };
        let (mut made, mut links) = (0, Vec::new());
        output.fill(|write| {
            run.each(py, self.count as usize, Pace::Slow, work, |bytes| {
                made += 1;
                match self.size {
                    Some(_) => write(Cells::Digits(&bytes, "123456789ABCDEFG")),
                    None => links.push(String::from_utf8_lossy(&bytes).into_owned()),
                }
            })
        })?;
        Ok((made, links))
    }
}

impl Order {
    fn unless_late<T>(
        &self,
        clock: Clock<'_>,
        row: usize,
        outcome: Result<T, RecipeError>,
    ) -> PyResult<Option<T>> {
        match outcome {
            Ok(value) => Ok(Some(value)),
            Err(RecipeError::Undecided(end)) => clock.unless_late(Err(end)),
            Err(RecipeError::GaveUp) => Err(PyRuntimeError::new_err(format!(
                "gave up on row {row} after {} attempts: ask for less, or raise attempts",
                self.recipe.attempts
            ))),
            Err(refusal) => Err(PyValueError::new_err(refusal.to_string())),
        }
    }
}
