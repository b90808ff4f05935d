//! `ninefold search`.

use std::num::NonZero;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use clap::{Args, ValueHint};
use ninefold::format::{Format, Record, Row, Writer};
use ninefold::hunt::{Find, Hunt, Quarry, Survey};
use ninefold::{Budget, Puzzle, Rater, Rating};

use super::rate;
use crate::command::names::{Choice, format_name};
use crate::command::order::{self, seconds};
use crate::command::progress::{self, Status};
use crate::command::{Batch, Failure, JobOutput, Needs, Output, Streams, feed, lock, operand, say};

#[derive(Args)]
pub(super) struct Options {
    /// How many clues, such as 17 or 18-19
    #[arg(long, value_name = "A-B", value_parser = order::clues)]
    clues: Option<RangeInclusive<usize>>,

    /// Keep to the filled cells of this board: a file, or 81 characters
    #[arg(long, value_name = "BOARD", allow_hyphen_values = true, value_hint = ValueHint::FilePath)]
    pattern: Option<PathBuf>,

    /// The rating, such as 7.0-8.0, or 9.5- for that and above
    #[arg(long, value_name = "A-B", value_parser = order::ratings)]
    rating: Option<RangeInclusive<Rating>>,

    /// Stop after so many puzzles
    #[arg(short = 'n', long, value_name = "N", default_value = "1")]
    count: NonZero<u64>,

    /// Stop after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,

    /// Find the same puzzles as any other run with this seed [default: a fresh one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    streams: Streams,
}

pub(super) fn run(options: Options) -> Result<(), Failure> {
    let (started, target) = (Instant::now(), &options.streams.target);
    let mut output = Output::open(target.output.as_deref())?;
    let mut hunt = prepare(&options, &mut output)?;
    let format = target.format().unwrap_or(Format::Line);
    output.check_extension()(format_name(format));
    let is_serate = target.choice == Some(Choice::Serate);
    let columns = if options.rating.is_some() { rate::columns(true) } else { Vec::new() };
    let (writer, mut text) =
        (Writer::new(format, None, &columns).colour(output.has_colour()), Vec::new());
    writer.header(&mut text);

    let (status, count, mut found) = (Status::new(), options.count.get(), 0);
    while found < count {
        let survey = hunt.survey();
        let is_late = |_| {
            status.show(|| format!("{found} found; {}", describe(survey)));
            options.time_limit.is_some_and(|limit| started.elapsed() > limit)
        };
        let Ok(finds) = hunt.advance(Budget::UNLIMITED.stop_when(&is_late)) else { break };
        for find in finds.into_iter().take((count - found).try_into().unwrap_or(usize::MAX)) {
            write(&writer, find, is_serate, &mut text);
            progress::suspend(|| output.write(&std::mem::take(&mut text)))?;
            output.keep_when_interrupted();
            found += 1;
        }
    }
    drop(status);
    if found < count {
        let survey = describe(hunt.survey());
        say(format_args!("ninefold: {found} found within --time-limit; {survey}"));
    }
    if found == 0 { Err(Failure::Negative) } else { output.commit() }
}

/// The hunt, with the puzzles that it starts from.
fn prepare(options: &Options, output: &mut Output) -> Result<Hunt, Failure> {
    let Options { clues, pattern, rating, seed, streams, .. } = options;
    let mut quarry = Quarry::default();
    (quarry.clues, quarry.ratings) = (clues.clone(), rating.clone());
    quarry.pattern = pattern.as_deref().map(operand::pattern).transpose()?;
    let pattern = quarry.pattern;
    let mut hunt = Hunt::new(quarry, order::seed(*seed)?)
        .map_err(|error| Failure::Usage(error.to_string()))?;
    // A pattern that is a puzzle is also a start.
    pattern.iter().for_each(|pattern| _ = hunt.start_from(pattern));
    let hunt = Mutex::new(hunt.threads(streams.target.threads()));
    let start_from = |mut batch: Batch, job: &mut JobOutput<'_>| {
        // In order, since the pool is bounded and would otherwise depend on the threads.
        if job.wait_for_turn().is_ok() {
            batch.sift(batch.givens().iter().map(|own| lock(&hunt).start_from(own)).collect());
            batch.report_only(job);
        }
    };
    if !streams.source.files.is_empty() {
        feed::pump(&streams.source, Needs::SILENT, &streams.target, output, &start_from)?
            .status()?;
    }
    Ok(hunt.into_inner().unwrap_or_else(PoisonError::into_inner))
}

fn describe(Survey { puzzles, fewest_clues, highest_rating, .. }: Survey) -> String {
    let clues = fewest_clues.map(|clues| format!(", down to {clues} clues")).unwrap_or_default();
    let rating = highest_rating.map(|rating| format!(" and up to {rating}")).unwrap_or_default();
    format!("{puzzles} puzzles met{clues}{rating}")
}

fn write(writer: &Writer, find: Find, is_serate: bool, out: &mut Vec<u8>) {
    let values = rate::values(1, find.assessment.map(Into::into), true);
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
