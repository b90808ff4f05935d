//! `ninefold rate`.

use clap::Args;
use ninefold::format::{Row, Value};
use ninefold::variant::{Assessment, Explanation, Game};
use ninefold::{Budget, Improper};

use crate::command::depth::{Depth, level};
use crate::command::names::Choice;
use crate::command::{Failure, Item, JobOutput, Keeps, Needs, Timed, feed};

#[derive(Args)]
pub(super) struct Options {
    /// Go to the top of the scale, which can take a second for a puzzle
    #[arg(long)]
    deep: bool,

    #[command(flatten)]
    timed: Timed,
}

/// A puzzle's grade, or why it has none. The outer error is what was known when the time was up.
type Outcome = Result<Result<Assessment, Improper>, String>;

pub(super) fn run(options: Options) -> Result<(), Failure> {
    let (timed, notes) = (&options.timed, options.is_serate());
    let depth = Depth::new(options.deep, timed.streams.target.threads());
    let needs = Needs { givens: true, notes, ..Needs::of(timed, Keeps::InText) };
    let tally = feed::run(&timed.streams, needs, |batch, job| {
        // The usual techniques take milliseconds, so they need a clock only if there is a limit.
        let untimed = batch.puzzles().filter(|_| timed.time_limit.is_none());
        let mut quick = timed.solver().try_rate_all(untimed, Budget::UNLIMITED);
        batch.answer(job, &columns(options.deep), |item, job| {
            let usual = quick.next().flatten();
            if let Some(found) = usual.filter(|&found| !depth.goes_on(found)) {
                options.write(&depth, item, Ok(Ok(found)), job);
                return Ok(());
            }
            job.offer()?;
            options.write(&depth, item, options.alone(&depth, item, usual), job);
            job.offer()
        });
    });
    tally?.status()
}

impl Options {
    fn is_serate(&self) -> bool {
        self.timed.streams.target.choice == Some(Choice::Serate)
    }

    /// For a puzzle that may take long. What the usual techniques make of it may be known.
    fn alone(&self, depth: &Depth, item: &Item<'_>, usual: Option<Assessment>) -> Outcome {
        let (clock, solver) = (item.clock(), self.timed.solver());
        let rate = || clock.search(|budget| solver.rate(item.puzzle, budget));
        let usual = usual.map(Ok).map_or_else(rate, Ok).map_err(|_| "it has no grade yet")?;
        if usual.is_ok_and(|found| depth.goes_on(found))
            && let Ok(Ok(steps)) =
                Explanation::new(&Game::new(item.puzzle.clone()), Budget::UNLIMITED)
        {
            let mut walk = depth.walk(&clock, steps);
            let is_late = std::iter::from_fn(|| walk.step().transpose()).any(|step| step.is_err());
            let found = walk.explanation.assessment();
            return match is_late {
                true => Err(format!("hardest step so far: {}", level(found))),
                false => Ok(Ok(found)),
            };
        }
        Ok(usual)
    }

    fn write(&self, depth: &Depth, item: &Item<'_>, outcome: Outcome, job: &mut JobOutput<'_>) {
        outcome.iter().flatten().for_each(|&found| depth.mention(found, job));
        let outcome = outcome.map_err(|known| item.report_late(job, &known));
        if item.is_tabular() {
            let values = match outcome {
                Ok(Ok(found)) => values(1, Some(found), self.deep),
                Ok(Err(improper)) => values(improper.status(), None, self.deep),
                Err(_) => Vec::new(),
            };
            return item
                .write(job.text(), Row::default().values(&values).error(outcome.err().as_deref()));
        }
        let words = match outcome {
            Ok(Ok(Assessment { classic: Some(found), .. })) if self.is_serate() => serate(found),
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
        let comments = item.record.note().filter(|_| self.is_serate()).into_iter().flatten();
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

/// One for each of the [`columns`].
pub(super) fn values<'a>(status: u8, found: Option<Assessment>, is_deep: bool) -> Vec<Value<'a>> {
    let classic = found.and_then(|found| found.classic);
    let ratings = classic.map(|own| [own.rating, own.pearl, own.diamond].map(Value::Rating));
    let ratings = &ratings.unwrap_or([Value::None; 3])[..if is_deep { 3 } else { 1 }];
    let names = found.map(|own| [own.grade.name(), own.technique_name()].map(Value::Text));
    [&[Value::Number(status.into())], ratings, &names.unwrap_or([Value::None; 2])].concat()
}

/// As the forums quote it.
pub(super) fn serate(found: ninefold::Assessment) -> String {
    format!("ED={}/{}/{}", found.rating, found.pearl, found.diamond)
}
