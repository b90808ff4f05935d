//! `ninefold generate`.

use std::ops::Range;

use crate::cli::args::Generate;
use crate::cli::failure::Failure;
use crate::cli::output::Output;
use crate::cli::pipeline::{self, Part};
use crate::cli::progress::{Advance, Progress};
use crate::format::{Format, Puzzle, Record, Style, Writer};
use crate::{Generator, fresh_seed};

/// The user's seed, or else a fresh one.
pub(super) fn seed(chosen: Option<u64>) -> Result<u64, Failure> {
    chosen
        .map_or_else(fresh_seed, Ok)
        .map_err(|error| Failure::Unmet(format!("{error}; give --seed")))
}

pub(super) fn run(arguments: &Generate) -> Result<(), Failure> {
    let Generate { count, target, .. } = arguments;
    let generator = Generator::new(seed(arguments.seed)?);
    let mut output = Output::open(target.output.as_deref())?;
    let style =
        Style { format: target.format.unwrap_or(Format::Grid), colour: output.has_colour() };
    let writer = Writer::new(style, None, &[]);
    let work = |numbers: Range<u64>, part: &mut Part<'_, '_>| {
        if numbers.start == 0 {
            writer.header(part.text());
        }
        let boards = numbers.end - numbers.start;
        for puzzle in generator.puzzles(numbers) {
            writer.record(part.text(), &Record::new(0, Ok(Puzzle::Givens(puzzle))), None, None);
        }
        part.advance(Advance { boards, position: boards });
    };
    pipeline::run(&mut output, Progress::new(Some(*count)), target.threads, &work, |jobs| {
        let mut next = 0;
        while next < *count {
            let size = (count - next).min(jobs.job_size() as u64);
            if jobs.submit(next..next + size, size as usize).is_err() {
                break;
            }
            next += size;
        }
    })?;
    output.commit()
}
