//! `ninefold rate`.

use std::io::Write;

use crate::command::args::Streams;
use crate::command::batch::Item;
use crate::command::failure::Failure;
use crate::command::feed::{self, Needs};
use ninefold::format::{Format, Row, Value};
use ninefold::{Assessment, Rater, Rating, Unrated};

pub(super) fn run(streams: &Streams) -> Result<(), Failure> {
    let tally = feed::run(streams, Needs::GIVENS, |batch, part| {
        let outcomes = Rater::new().rate_all(&batch.givens());
        batch.answer(part, &["status", "rating", "grade", "technique"], |item, part| {
            write(&item, outcomes[item.index], part.text());
            Ok(())
        });
    });
    tally?.status()
}

fn technique_name(assessment: Assessment) -> &'static str {
    let otherwise = if assessment.rating == Rating::BEYOND { "unknown" } else { "none" };
    assessment.hardest.map_or(otherwise, |technique| technique.name())
}

/// The columns `status`, `rating`, `grade` and `technique` of a proper puzzle.
pub(super) fn values(found: Assessment) -> [Value<'static>; 4] {
    let [grade, technique] = [found.rating.grade().name(), technique_name(found)].map(Value::Text);
    [Value::Number(1), Value::Rating(found.rating), grade, technique]
}

fn write(item: &Item<'_>, outcome: Result<Assessment, Unrated>, out: &mut Vec<u8>) {
    let status = if let Err(Unrated::Improper(improper)) = outcome { improper.status() } else { 1 };
    if item.is_tabular() {
        let values =
            outcome.map_or(vec![Value::Number(status.into())], |found| values(found).into());
        return item.write(out, Row::default().values(&values));
    }
    item.write(out, Row::default());
    if item.writer.format() == Format::Line {
        out.pop();
        out.push(b' ');
    }
    let _ = match outcome {
        Ok(found) => {
            writeln!(out, "{} {} {}", found.rating, found.rating.grade(), technique_name(found))
        }
        Err(_) => writeln!(out, "- {}", if status == 0 { "none" } else { "multiple" }),
    };
}
