//! `ninefold rate`.

use crate::command::args::{Rate, Timed};
use crate::command::batch::{Batch, Either, Item};
use crate::command::depth::{Depth, rating_so_far};
use crate::command::failure::Failure;
use crate::command::feed::{self, Keeps, Needs};
use crate::command::job_output::JobOutput;
use crate::command::names::Choice;
use crate::command::watch::Watch;
use ninefold::format::{Row, Value};
use ninefold::{Assessment, Budget, Explanation, Rater, Rating, Unrated, variant};

pub(super) fn run(
    Rate { deep, rules, timed: Timed { time_limit, streams } }: &Rate,
) -> Result<(), Failure> {
    let is_serate = streams.target.choice == Some(Choice::Serate);
    let (depth, watch) = (Depth::new(*deep, streams.target.threads()), Watch::new(*time_limit));
    let needs =
        Needs { givens: true, notes: is_serate, keeps: Keeps::InText, ..Needs::variants(rules) };
    let tally = feed::run(streams, needs, |batch, job| {
        // The usual techniques take milliseconds, so they need a clock only if there is a limit.
        let outcomes = time_limit.is_none().then(|| Rater::new().rate_all(&batch.givens()));
        batch.answer_either(job, &columns(*deep), |either, job| {
            let item = match either {
                Either::Classic(item) => item,
                Either::Variant(item) => {
                    grade(&batch, &item, (streams.target.solver(), &watch), *deep, job);
                    return job.offer();
                }
            };
            let clock = watch.start(&batch, item.record);
            let rate = |budget: Budget<'_>| Rater::new().budget(budget).rate(&item.puzzle.givens());
            let mut outcome =
                outcomes.as_ref().map_or_else(|| clock.search(rate), |all| all[item.index]);
            let goes_on = *deep && outcome.is_ok_and(|found| found.rating == Rating::BEYOND);
            let mut known = "it has no rating yet".to_owned();
            if goes_on && let Ok(explanation) = Explanation::new(item.puzzle) {
                job.offer()?;
                let mut walk = depth.walk(&clock, explanation);
                let end = std::iter::from_fn(|| walk.step().transpose()).find_map(Result::err);
                let found = walk.explanation.assessment();
                outcome = end.map_or(Ok(found), |end| Err(Unrated::Undecided(end)));
                known = rating_so_far(found.rating);
            }
            outcome.iter().for_each(|found| depth.mention(found.rating, job));
            let error = matches!(outcome, Err(Unrated::Undecided(_)))
                .then(|| watch.report(&batch, job, item.record, &known));
            match error {
                Some(_) if item.is_tabular() => {
                    item.write(job.text(), Row::default().error(error.as_deref()))
                }
                _ => write(&item, outcome, *deep, is_serate, job.text()),
            }
            if goes_on { job.offer() } else { Ok(()) }
        });
    });
    tally?.status().and(watch.status())
}

/// The scale is for classic puzzles, so a variant gets a dash for its number.
fn grade(
    batch: &Batch,
    item: &Item<'_, variant::Puzzle>,
    (solver, watch): (variant::Solver, &Watch),
    is_deep: bool,
    job: &mut JobOutput<'_>,
) {
    let outcome = watch.start(batch, item.record).search(|budget| solver.rate(item.puzzle, budget));
    let error =
        outcome.is_err().then(|| watch.report(batch, job, item.record, "it has no grade yet"));
    let (values, words) = match outcome {
        Ok(Ok(found)) => {
            (variant_values(found, is_deep), format!("{} {}", found.grade, found.technique_name()))
        }
        Ok(Err(improper)) => {
            batch.problem(job, item.record, improper);
            (vec![Value::Number(improper.status().into())], solutions(improper.status()).to_owned())
        }
        Err(_) => (Vec::new(), "undecided".to_owned()),
    };
    if item.is_tabular() {
        item.write(job.text(), Row::default().values(&values).error(error.as_deref()));
    } else {
        item.write_with(job.text(), format_args!("- {words}"));
    }
}

fn solutions(status: u8) -> &'static str {
    if status == 0 { "none" } else { "multiple" }
}

pub(super) fn columns(is_deep: bool) -> Vec<&'static str> {
    let early: &[&str] = if is_deep { &["pearl", "diamond"] } else { &[] };
    [&["status", "rating"], early, &["grade", "technique"]].concat()
}

/// The [`columns`] of a proper puzzle.
pub(super) fn values(found: Assessment, is_deep: bool) -> Vec<Value<'static>> {
    let early = [found.pearl, found.diamond].map(Value::Rating);
    let names = [found.rating.grade().name(), found.technique_name()].map(Value::Text);
    [
        &[Value::Number(1), Value::Rating(found.rating)][..],
        if is_deep { &early[..] } else { &[] },
        &names,
    ]
    .concat()
}

pub(super) fn variant_values(found: variant::Assessment, is_deep: bool) -> Vec<Value<'static>> {
    let mut values = vec![Value::Number(1)];
    values.resize(columns(is_deep).len() - 2, Value::None);
    values.extend([found.grade.name(), found.technique_name()].map(Value::Text));
    values
}

/// As the forums quote it.
pub(super) fn serate(found: Assessment) -> String {
    format!("ED={}/{}/{}", found.rating, found.pearl, found.diamond)
}

fn write(
    item: &Item<'_>,
    outcome: Result<Assessment, Unrated>,
    is_deep: bool,
    is_serate: bool,
    out: &mut Vec<u8>,
) {
    let status = if let Err(Unrated::Improper(improper)) = outcome { improper.status() } else { 1 };
    if item.is_tabular() {
        let values =
            outcome.map_or(vec![Value::Number(status.into())], |found| values(found, is_deep));
        return item.write(out, Row::default().values(&values));
    }
    let comments = item.record.note().filter(|_| is_serate).into_iter().flatten();
    let comments = comments.map(|comment| comment.trim()).filter(|comment| !comment.is_empty());
    let words = match outcome {
        Ok(found) if is_serate => serate(found),
        Ok(found) => {
            format!("{} {} {}", found.rating, found.rating.grade(), found.technique_name())
        }
        Err(Unrated::Undecided(_)) => "- undecided".to_owned(),
        Err(_) => format!("- {}", solutions(status)),
    };
    item.write_with(out, words);
    for comment in comments {
        out.pop();
        out.extend([b" ", &*ninefold::format::original_bytes(comment), b"\n"].concat());
    }
}
