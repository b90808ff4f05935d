//! `ninefold search`.

use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use ninefold::format::{Format, Record, Row, Writer};
use ninefold::hunt::{Find, Hunt, Quarry, Survey};
use ninefold::{Budget, Puzzle, Rater};

use super::rate;
use crate::command::args::Search;
use crate::command::failure::{Failure, say};
use crate::command::feed::{self, Needs};
use crate::command::job_output::lock;
use crate::command::names::{Choice, format_name};
use crate::command::output::Output;
use crate::command::progress::{self, Status};
use crate::command::{operand, order};

pub(super) fn run(arguments: &Search) -> Result<(), Failure> {
    let (started, target) = (Instant::now(), &arguments.streams.target);
    let mut output = Output::open(target.output.as_deref())?;
    let mut hunt = prepare(arguments, &mut output)?;
    let format = target.format().unwrap_or(Format::Line);
    output.check_extension()(format_name(format));
    let is_serate = target.choice == Some(Choice::Serate);
    let columns = if arguments.rating.is_some() { rate::columns(true) } else { Vec::new() };
    let (writer, mut text) =
        (Writer::new(format, None, &columns).colour(output.has_colour()), Vec::new());
    writer.header(&mut text);

    let (status, mut found) = (Status::new(), 0);
    while found < arguments.count.get() {
        let survey = hunt.survey();
        let is_late = |_| {
            status.show(|| format!("{found} found; {}", describe(survey)));
            arguments.time_limit.is_some_and(|limit| started.elapsed() > limit)
        };
        let Ok(finds) = hunt.advance(Budget::UNLIMITED.stop_when(&is_late)) else { break };
        for find in
            finds.into_iter().take((arguments.count.get() - found).try_into().unwrap_or(usize::MAX))
        {
            write(&writer, find, is_serate, &mut text);
            progress::suspend(|| output.write(&std::mem::take(&mut text)))?;
            output.keep_when_interrupted();
            found += 1;
        }
    }
    drop(status);
    if found < arguments.count.get() {
        say(format_args!(
            "ninefold: {found} found within --time-limit; {}",
            describe(hunt.survey())
        ));
    }
    if found == 0 { Err(Failure::Negative) } else { output.commit() }
}

/// The hunt, with the puzzles that it starts from.
fn prepare(
    Search { clues, pattern, rating, seed, streams, .. }: &Search,
    output: &mut Output,
) -> Result<Hunt, Failure> {
    let mut quarry = Quarry::default();
    (quarry.clues, quarry.ratings) = (clues.clone(), rating.clone());
    quarry.pattern = pattern.as_deref().map(operand::pattern).transpose()?;
    let pattern = quarry.pattern;
    let mut hunt = Hunt::new(quarry, order::seed(*seed)?)
        .map_err(|error| Failure::Usage(error.to_string()))?;
    // A pattern that is a puzzle is also a start.
    pattern.iter().for_each(|pattern| _ = hunt.start_from(pattern));
    let hunt = Mutex::new(hunt.threads(streams.target.threads()));
    if !streams.source.files.is_empty() {
        // In order, since the pool is bounded and would otherwise depend on the threads.
        let tally = feed::pump(
            &streams.source,
            Needs::SILENT,
            &streams.target,
            output,
            &|mut batch, job| {
                if job.wait_for_turn().is_ok() {
                    for (index, puzzle) in batch.givens().iter().enumerate() {
                        lock(&hunt)
                            .start_from(puzzle)
                            .unwrap_or_else(|error| batch.reject(index, &error.to_string()));
                    }
                    batch.report_only(job);
                }
            },
        );
        tally?.status()?;
    }
    Ok(hunt.into_inner().unwrap_or_else(PoisonError::into_inner))
}

fn describe(Survey { puzzles, fewest_clues, highest_rating, .. }: Survey) -> String {
    let clues = fewest_clues.map(|clues| format!(", down to {clues} clues")).unwrap_or_default();
    let rating = highest_rating.map(|rating| format!(" and up to {rating}")).unwrap_or_default();
    format!("{puzzles} puzzles met{clues}{rating}")
}

fn write(writer: &Writer, find: Find, is_serate: bool, out: &mut Vec<u8>) {
    let values = find.assessment.map(|found| rate::values(found.into(), true)).unwrap_or_default();
    writer.gap(out);
    writer.record(out, &Record::from(Puzzle::from(find.puzzle)), Row::default().values(&values));
    if is_serate
        && let Some(found) =
            find.assessment.or_else(|| Rater::new().deep(true).rate(&find.puzzle).ok())
    {
        out.pop();
        out.extend(format!(" {}\n", rate::serate(found)).bytes());
    }
}
