//! Gets each section its puzzles, and keeps out those that the book or its series has already.

use std::collections::HashSet;
use std::num::NonZero;
use std::sync::Mutex;
use std::time::Duration;

use ninefold::Budget;
use ninefold::book::{Book, Problem};
use ninefold::dataset::Form;
use ninefold::variant::Additions;

use super::plan::{SectionPlan, with_remedy};
use crate::command::batch::Batch;
use crate::command::failure::Failure;
use crate::command::feed::{self, Needs};
use crate::command::job_output::{JobOutput, lock};
use crate::command::output::Output;
use crate::command::plan::Plan;
use crate::command::streams::{Rules, Source, Target};
use crate::command::watch::{Clock, late};

/// Repeats in a row, beyond those of other volumes, after which there is taken to be no new puzzle.
const MOST_REPEATS: usize = 1000;
/// For a puzzle from a file. Nearly all take a moment, and one that takes longer than this may take hours.
const USUAL_TIME_LIMIT: Duration = Duration::from_secs(60);

/// Classic boards are the same if they are equivalent, and others if they are equal.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Key {
    Classic(Form),
    Other(String),
}

/// A puzzle with what tells it and its solution from others.
#[derive(Clone)]
pub(super) struct Keyed {
    problem: Problem,
    puzzle: Key,
    /// A 4×4 board has only 288 solutions, so those may repeat.
    solution: Option<Key>,
}

impl From<Problem> for Keyed {
    fn from(problem: Problem) -> Self {
        let (puzzle, solution) = (problem.puzzle(), problem.solution());
        let (puzzle, solution) = match (puzzle.classic(), solution.classic()) {
            (Some(marks), Some(grid)) => {
                (Key::Classic(Form::of(&marks.singles())), Some(Key::Classic(Form::of(&grid))))
            }
            // Rules that are only drawn or told show in the solution alone.
            _ => (
                Key::Other(format!("{}{solution}", puzzle.fingerprint())),
                (solution.size() > 4).then(|| Key::Other(solution.to_string())),
            ),
        };
        Self { problem, puzzle, solution }
    }
}

/// The puzzles that are taken.
pub(super) struct Selection {
    threads: Option<NonZero<usize>>,
    time_limit: Option<Duration>,
    puzzles: HashSet<Key>,
    /// Those of other volumes.
    excluded: HashSet<Key>,
    /// Those of this one.
    solutions: HashSet<Key>,
    /// How many of a file were left out.
    pub(super) repeats: usize,
    /// Why the run has failed, though the book can be printed.
    pub(super) outcome: Result<(), Failure>,
}

impl Selection {
    pub(super) fn new(threads: Option<NonZero<usize>>, time_limit: Option<Duration>) -> Self {
        let ([puzzles, excluded, solutions], outcome) = (Default::default(), Ok(()));
        Self { threads, time_limit, puzzles, excluded, solutions, repeats: 0, outcome }
    }

    /// The proper puzzles of some files, which the `book` can print if they are for one. It fails if a file
    /// cannot be read, or has none, and at the first puzzle that outlasts the time limit.
    pub(super) fn read(
        &mut self,
        source: &Source,
        variant: Option<Additions>,
        book: Option<&Book<'_>>,
        output: &mut Output,
    ) -> Result<Vec<Keyed>, Failure> {
        let (all, rules) = (Mutex::new(Vec::new()), Rules { variant });
        let limit = self.time_limit.or(Some(USUAL_TIME_LIMIT));
        let collect = |mut batch: Batch, job: &mut JobOutput<'_>| {
            let mut found = Vec::new();
            for index in 0..batch.records.len() {
                let record = &batch.records[index];
                let Ok(puzzle) = record.puzzle() else { continue };
                let clock = Clock::new(limit, &batch.file, record.line());
                match clock.search(|budget| Problem::of(puzzle.clone(), budget)) {
                    Ok(Ok(problem)) => {
                        if let Some(Err(error)) = book.map(|book| book.check_problem(&problem)) {
                            batch.reject(index, &with_remedy(&error));
                            continue;
                        } else if !problem.is_graded() {
                            batch.report(job, record, "it cannot be graded, and counts as extreme");
                        }
                        found.push(Keyed::from(problem));
                    }
                    Ok(Err(cause)) => batch.reject(index, &cause.to_string()),
                    Err(_) => {
                        let words = late(limit, "raise that, or leave the puzzle out");
                        batch.report(job, record, words);
                        return job.end_with(Failure::Negative);
                    }
                }
            }
            if job.wait_for_turn().is_ok() {
                lock(&all).extend(found);
            }
            batch.report_only(job);
        };
        let target = Target { choice: None, output: None, threads: self.threads };
        let needs = Needs { variants: Some(&rules), ..Needs::SILENT };
        let tally = feed::pump(source, needs, &target, output, &collect)?;
        if !tally.is_usable() {
            return tally.status().map(|()| Vec::new());
        }
        self.outcome = std::mem::replace(&mut self.outcome, Ok(())).and(tally.status());
        Ok(std::mem::take(&mut lock(&all)))
    }

    /// Neither these puzzles nor their solutions may come again.
    pub(super) fn exclude(&mut self, others: Vec<Keyed>) {
        self.excluded
            .extend(others.into_iter().flat_map(|own| [Some(own.puzzle), own.solution]).flatten());
    }

    fn take(&mut self, keyed: &Keyed, needs_own_solution: bool) -> bool {
        let Keyed { puzzle, solution, .. } = keyed;
        let is_new = !self.excluded.contains(puzzle)
            && !self.puzzles.contains(puzzle)
            && solution.as_ref().is_none_or(|own| {
                !(self.excluded.contains(own) || needs_own_solution && self.solutions.contains(own))
            });
        if is_new {
            self.puzzles.insert(puzzle.clone());
            self.solutions.extend(solution.clone());
        }
        is_new
    }

    /// Those that have the section's grade and rating. With a count it is the first so many, no two
    /// with one solution.
    pub(super) fn pick(
        &mut self,
        pool: &[Keyed],
        wanted: &SectionPlan<'_>,
    ) -> Result<Vec<Problem>, Failure> {
        let (recipe, mut picked) = (&wanted.recipe, Vec::new());
        let suits = |Keyed { problem, .. }: &&Keyed| {
            recipe.grade.is_none_or(|grade| grade == problem.grade())
                && recipe
                    .ratings
                    .as_ref()
                    .is_none_or(|range| problem.rating().is_some_and(|own| range.contains(&own)))
        };
        for keyed in pool.iter().filter(suits) {
            if wanted.count == Some(picked.len() as u64) {
                break;
            } else if self.take(keyed, wanted.count.is_some()) {
                picked.push(keyed.problem.clone());
            } else {
                self.repeats += usize::from(wanted.count.is_none());
            }
        }
        let found = picked.len() as u64;
        let Some(count) = wanted.count.filter(|&count| count > found) else { return Ok(picked) };
        let grade = recipe.grade.map_or(String::new(), |grade| format!(" {grade}"));
        Err(Failure::Unmet(format!(
            "the book needs {count}{grade} puzzles, and only {found} in the files have a solution of their own"
        )))
    }

    /// The puzzles of each stage. A repeat is replaced by one with a number after those of all stages.
    pub(super) fn make(
        &mut self,
        mut plan: Plan,
        output: &mut Output,
    ) -> Result<Vec<Vec<Problem>>, Failure> {
        let wanted = Vec::from_iter(plan.stages.iter().map(|own| own.0.end - own.0.start));
        let (threads, most) =
            (self.threads, MOST_REPEATS + self.excluded.len() + self.puzzles.len());
        let state = Mutex::new((self, vec![Vec::new(); wanted.len()], 0));
        while plan.count() > 0 {
            plan.run(output, threads, |first, made, job| {
                // To make a puzzle has taken longer than this.
                let problem = |puzzle| Problem::of(puzzle, Budget::UNLIMITED).ok()?.ok();
                let made = Vec::from_iter(made.into_iter().filter_map(problem).map(Keyed::from));
                let Ok(()) = job.wait_for_turn() else { return };
                let stage = plan.stages.partition_point(|own| own.0.end <= first);
                let (selection, all, repeats) = &mut *lock(&state);
                for keyed in made {
                    let is_new = selection.take(&keyed, plan.stages[stage].1.is_variant());
                    all[stage].extend(is_new.then_some(keyed.problem));
                    *repeats = if is_new { 0 } else { *repeats + 1 };
                    if *repeats > most {
                        let cause = "no more different puzzles were found: ask for fewer";
                        return job.end_with(Failure::GaveUp(cause.to_owned()));
                    }
                }
            })?;
            let mut next = plan.stages.last().map_or(0, |own| own.0.end);
            for (((numbers, _), count), made) in
                plan.stages.iter_mut().zip(&wanted).zip(&lock(&state).1)
            {
                *numbers = next..next.saturating_add(count - made.len() as u64);
                next = numbers.end;
            }
        }
        Ok(std::mem::take(&mut lock(&state).1))
    }
}
