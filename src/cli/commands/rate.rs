//! `ninefold rate`.

use std::io::Write;

use crate::cli::args::Streams;
use crate::cli::batch::Item;
use crate::cli::failure::Failure;
use crate::cli::feed::{self, Needs};
use crate::format::{Format, Row, Value};
use crate::logic::rate_up_to;
use crate::{Assessment, Rating, Solver, Verdict};

pub(super) fn run(streams: &Streams) -> Result<(), Failure> {
    let tally = feed::run(streams, Needs::GIVENS, |batch, part| {
        let verdicts = Solver::new().solve_all(&batch.records);
        batch.answer(part, &["status", "rating", "grade", "technique"], |item, part| {
            write(&item, &verdicts[item.index], part.text());
            Ok(())
        });
    });
    tally?.status()
}

pub(super) fn technique_name(assessment: Assessment) -> &'static str {
    let otherwise = if assessment.rating == Rating::BEYOND { "unknown" } else { "none" };
    assessment.hardest.map_or(otherwise, |technique| technique.name())
}

/// A number, or the text `9.0+`.
pub(super) fn rating_value(rating: &Rating) -> Value<'_> {
    if *rating == Rating::BEYOND { Value::Text("9.0+") } else { Value::Number(rating) }
}

fn write(item: &Item<'_>, verdict: &Verdict, out: &mut Vec<u8>) {
    let (writer, givens, status) = (item.writer, item.puzzle.givens(), verdict.status());
    let assessment = verdict.unique().map(|_| rate_up_to(&givens, Rating::BEYOND));
    if writer.style.is_tabular() {
        let mut values = vec![Value::Number(&status)];
        if let Some(assessment) = &assessment {
            let words = [assessment.rating.grade().name(), technique_name(*assessment)];
            values.extend(
                [rating_value(&assessment.rating)].into_iter().chain(words.map(Value::Text)),
            );
        }
        return writer.row(out, item.record, Row { values: &values, ..Row::default() });
    }
    if writer.style.format == Format::Line {
        out.extend(givens.to_packed().into_iter().chain([b' ']));
    } else {
        writer.solution(out, item.puzzle, item.puzzle);
    }
    let _ = match assessment {
        Some(found) => {
            writeln!(out, "{} {} {}", found.rating, found.rating.grade(), technique_name(found))
        }
        None => writeln!(out, "- {}", if status == 0 { "none" } else { "multiple" }),
    };
}
