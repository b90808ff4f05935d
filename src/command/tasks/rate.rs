//! `ninefold rate`.

use ninefold::format::{Row, Value};
use ninefold::threads::Halted;
use ninefold::variant::{Assessment, Explanation, Game, Solver};
use ninefold::{Budget, Improper};

use crate::command::args::{Rate, Timed};
use crate::command::batch::Item;
use crate::command::depth::{Depth, level};
use crate::command::failure::Failure;
use crate::command::feed::{self, Keeps, Needs};
use crate::command::job_output::JobOutput;
use crate::command::names::Choice;
use crate::command::watch::Watch;

/// A puzzle's grade, or why it has none. The outer error is what was known when the time was up.
type Outcome = Result<Result<Assessment, Improper>, String>;

/// What the whole run shares.
struct Grading {
    solver: Solver,
    depth: Depth,
    watch: Watch,
    is_serate: bool,
}

pub(super) fn run(
    Rate { deep, rules, timed: Timed { time_limit, streams } }: &Rate,
) -> Result<(), Failure> {
    let (solver, is_serate) =
        (streams.target.solver(), streams.target.choice == Some(Choice::Serate));
    let (depth, watch) = (Depth::new(*deep, streams.target.threads()), Watch::new(*time_limit));
    let run = Grading { solver, depth, watch, is_serate };
    let needs =
        Needs { givens: true, notes: is_serate, keeps: Keeps::InText, ..Needs::variants(rules) };
    let tally = feed::run(streams, needs, |batch, job| {
        // The usual techniques take milliseconds, so they need a clock only if there is a limit.
        let mut quick = solver
            .try_rate_all(batch.puzzles().filter(|_| time_limit.is_none()), Budget::UNLIMITED);
        batch.answer(job, &columns(*deep), |item, job| {
            match quick.next().flatten() {
                Some(found) if !run.depth.goes_on(found) => run.write(item, Ok(Ok(found)), job),
                found => run.alone(item, found, job)?,
            }
            Ok(())
        });
    });
    tally?.status().and(run.watch.status())
}

impl Grading {
    /// For a puzzle that may take long. What the usual techniques make of it may be known.
    fn alone(
        &self,
        item: &Item<'_>,
        usual: Option<Assessment>,
        job: &mut JobOutput<'_>,
    ) -> Result<(), Halted> {
        job.offer()?;
        let clock = self.watch.start(item);
        let rate = || clock.search(|budget| self.solver.rate(item.puzzle, budget));
        let mut outcome = usual
            .map_or_else(rate, |found| Ok(Ok(found)))
            .map_err(|_| "it has no grade yet".to_owned());
        if let Ok(Ok(found)) = outcome
            && self.depth.goes_on(found)
            && let Ok(Ok(steps)) =
                Explanation::new(&Game::new(item.puzzle.clone()), Budget::UNLIMITED)
        {
            let mut walk = self.depth.walk(&clock, steps);
            let is_late = std::iter::from_fn(|| walk.step().transpose()).any(|step| step.is_err());
            let found = walk.explanation.assessment();
            outcome = if is_late {
                Err(format!("hardest step so far: {}", level(found)))
            } else {
                Ok(Ok(found))
            };
        }
        self.write(item, outcome, job);
        job.offer()
    }

    fn write(&self, item: &Item<'_>, outcome: Outcome, job: &mut JobOutput<'_>) {
        outcome.iter().flatten().for_each(|&found| self.depth.mention(found, job));
        let outcome = outcome.map_err(|known| self.watch.report(item, job, &known));
        if item.is_tabular() {
            let values = match outcome {
                Ok(Ok(found)) => values(found, self.depth.is_deep),
                Ok(Err(improper)) => vec![Value::Number(improper.status().into())],
                Err(_) => Vec::new(),
            };
            return item
                .write(job.text(), Row::default().values(&values).error(outcome.err().as_deref()));
        }
        let words = match outcome {
            Ok(Ok(Assessment { classic: Some(found), .. })) if self.is_serate => serate(found),
            Ok(Ok(found)) => {
                // The scale is for classic puzzles, so a variant gets a dash for its number.
                let rating = found.rating().map_or("-".to_owned(), |own| own.to_string());
                format!("{rating} {} {}", found.grade, found.technique_name())
            }
            Ok(Err(Improper::NoSolution)) => "- none".to_owned(),
            Ok(Err(Improper::Multiple)) => "- multiple".to_owned(),
            Err(_) => "- undecided".to_owned(),
        };
        let out = job.text();
        item.write_with(out, words);
        let comments = item.record.note().filter(|_| self.is_serate).into_iter().flatten();
        for comment in comments.map(|comment| comment.trim()).filter(|own| !own.is_empty()) {
            out.pop();
            out.extend([b" ", &*ninefold::format::original_bytes(comment), b"\n"].concat());
        }
    }
}

pub(super) fn columns(is_deep: bool) -> Vec<&'static str> {
    let early: &[&str] = if is_deep { &["pearl", "diamond"] } else { &[] };
    [&["status", "rating"], early, &["grade", "technique"]].concat()
}

/// The [`columns`] of a proper puzzle.
pub(super) fn values(found: Assessment, is_deep: bool) -> Vec<Value<'static>> {
    let ratings = found.classic.map(|own| [own.rating, own.pearl, own.diamond].map(Value::Rating));
    let ratings = &ratings.unwrap_or([Value::None; 3])[..if is_deep { 3 } else { 1 }];
    let names = [found.grade.name(), found.technique_name()].map(Value::Text);
    [&[Value::Number(1)], ratings, &names].concat()
}

/// As the forums quote it.
pub(super) fn serate(found: ninefold::Assessment) -> String {
    format!("ED={}/{}/{}", found.rating, found.pearl, found.diamond)
}
