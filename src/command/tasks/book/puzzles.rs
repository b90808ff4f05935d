//! Gets each section its puzzles, and keeps out those that the book or its series has already.

use std::collections::HashSet;
use std::num::NonZero;
use std::sync::Mutex;
use std::time::Duration;

use ninefold::Budget;
use ninefold::book::Entry;
use ninefold::dataset::Form;
use ninefold::variant::{self, Maker};

use super::plan::Wanted;
use crate::command::args::Rules;
use crate::command::batch::Batch;
use crate::command::failure::Failure;
use crate::command::feed::{self, Needs};
use crate::command::job_output::{JobOutput, lock};
use crate::command::output::Output;
use crate::command::plan::Plan;
use crate::command::streams::{Source, Target};
use crate::command::watch::{Clock, late};

/// Repeats in a row, beyond those of other volumes, after which there is taken to be no new puzzle.
const MOST_REPEATS: usize = 1000;

/// Classic boards are the same if they are equivalent, and others if they are equal.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Key {
    Classic(Form),
    Other(String),
}

/// A puzzle with what tells it and its solution from others.
#[derive(Clone)]
pub(super) struct Known {
    entry: Entry,
    puzzle: Key,
    /// A 4×4 board has only 288 solutions, so those may repeat.
    solution: Option<Key>,
}

impl From<Entry> for Known {
    fn from(entry: Entry) -> Self {
        let (puzzle, solution) = (entry.puzzle(), entry.solution());
        let (puzzle, solution) = match (puzzle.classic(), solution.classic()) {
            (Some(marks), Some(grid)) => {
                (Key::Classic(Form::of(&marks.singles())), Some(Key::Classic(Form::of(&grid))))
            }
            _ => (
                Key::Other(puzzle.fingerprint()),
                (solution.size() > 4).then(|| Key::Other(solution.to_string())),
            ),
        };
        Self { entry, puzzle, solution }
    }
}

/// The puzzles that are taken.
pub(super) struct Shelf {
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

impl Shelf {
    pub(super) fn new(threads: Option<NonZero<usize>>, time_limit: Option<Duration>) -> Self {
        let [puzzles, excluded, solutions] = Default::default();
        Self { threads, time_limit, puzzles, excluded, solutions, repeats: 0, outcome: Ok(()) }
    }

    /// The proper puzzles of some files. It fails if one cannot be read, or has none, and at the first
    /// puzzle that outlasts the time limit.
    pub(super) fn read(
        &mut self,
        source: &Source,
        variant: Option<variant::Additions>,
        output: &mut Output,
    ) -> Result<Vec<Known>, Failure> {
        let (all, rules) = (Mutex::new(Vec::new()), Rules { variant });
        let collect = |mut batch: Batch, job: &mut JobOutput<'_>| {
            let mut found = Vec::new();
            for index in 0..batch.records.len() {
                let record = &batch.records[index];
                let Ok(puzzle) = record.puzzle() else { continue };
                let clock = Clock::new(self.time_limit, &batch.file, record.line());
                match clock.search(|budget| Entry::new(puzzle.clone(), budget)) {
                    Ok(Ok(entry)) => {
                        if !entry.is_graded() {
                            batch.report(job, record, "it cannot be graded, and counts as extreme");
                        }
                        found.push(Known::from(entry));
                    }
                    Ok(Err(cause)) => batch.reject(index, &cause.to_string()),
                    Err(_) => {
                        let words = late(self.time_limit, "raise that, or leave the puzzle out");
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
    pub(super) fn exclude(&mut self, others: Vec<Known>) {
        self.excluded
            .extend(others.into_iter().flat_map(|own| [Some(own.puzzle), own.solution]).flatten());
    }

    fn take(&mut self, known: &Known, needs_own_solution: bool) -> bool {
        let Known { puzzle, solution, .. } = known;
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
        pool: &[Known],
        wanted: &Wanted<'_>,
    ) -> Result<Vec<Entry>, Failure> {
        let (recipe, mut picked) = (&wanted.recipe, Vec::new());
        let suits = |Known { entry, .. }: &&Known| {
            recipe.grade.is_none_or(|grade| grade == entry.grade())
                && recipe
                    .ratings
                    .as_ref()
                    .is_none_or(|range| entry.rating().is_some_and(|own| range.contains(&own)))
        };
        for known in pool.iter().filter(suits) {
            if wanted.count == Some(picked.len() as u64) {
                break;
            } else if self.take(known, wanted.count.is_some()) {
                picked.push(known.entry.clone());
            } else {
                self.repeats += usize::from(wanted.count.is_none());
            }
        }
        match wanted.count.filter(|&count| count > picked.len() as u64) {
            Some(count) => {
                let grade = recipe.grade.map_or(String::new(), |grade| format!(" {grade}"));
                Err(Failure::Unmet(format!(
                    "the book needs {count}{grade} puzzles, and only {} in the files have a solution of their own",
                    picked.len()
                )))
            }
            None => Ok(picked),
        }
    }

    /// The puzzles of each stage. A repeat is replaced by one with a number after those of all stages.
    pub(super) fn make(
        &mut self,
        mut plan: Plan,
        output: &mut Output,
    ) -> Result<Vec<Vec<Entry>>, Failure> {
        let wanted =
            Vec::from_iter(plan.stages.iter().map(|own| (own.0.end - own.0.start) as usize));
        let (mut all, mut in_vain) = (vec![Vec::new(); wanted.len()], 0);
        while plan.count() > 0 {
            let found = Mutex::new(Vec::new());
            plan.run(output, self.threads, |first, made, job| {
                // To make a puzzle has taken longer than this.
                let entry = |puzzle| Entry::new(puzzle, Budget::UNLIMITED).ok()?.ok();
                let entries = made.into_iter().filter_map(entry);
                let known = Vec::from_iter(
                    entries.zip(0..).map(|(own, at)| (first + at, Known::from(own))),
                );
                if job.wait_for_turn().is_ok() {
                    lock(&found).extend(known);
                }
            })?;
            for (number, known) in std::mem::take(&mut *lock(&found)) {
                let stage = plan.stages.partition_point(|own| own.0.end <= number);
                let is_new = self.take(&known, plan.stages[stage].1.is_variant());
                all[stage].extend(is_new.then_some(known.entry));
                in_vain = if is_new { 0 } else { in_vain + 1 };
            }
            if in_vain > MOST_REPEATS + self.excluded.len() {
                let cause = "no more different puzzles were found: ask for fewer";
                return Err(Failure::GaveUp(cause.to_owned()));
            }
            let mut next = plan.stages.last().map_or(0, |own: &(_, Maker)| own.0.end);
            for ((numbers, _), (count, entries)) in
                plan.stages.iter_mut().zip(wanted.iter().zip(&all))
            {
                *numbers = next..next.saturating_add((count - entries.len()) as u64);
                next = numbers.end;
            }
        }
        Ok(all)
    }
}
