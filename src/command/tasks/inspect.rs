//! `ninefold inspect`.

use ninefold::format::{Format, Value};
use ninefold::hunt::Inspection;

use crate::command::{Failure, Item, Keeps, Needs, Streams, feed};

const COLUMNS: [&str; 7] =
    ["clues", "minimal", "spare", "symmetry", "automorphisms", "backdoor", "backdoor_cells"];

pub(super) fn run(streams: &Streams) -> Result<(), Failure> {
    let tally = feed::run(streams, Needs::GIVENS.keeping(Keeps::InText), |mut batch, job| {
        let all = batch.sift(batch.givens().iter().map(Inspection::of).collect());
        batch.answer_with(all, job, &COLUMNS, |item, facts, job| {
            write(item, &facts, job.text());
            Ok(())
        });
    });
    tally?.status()
}

fn write(item: &Item<'_>, facts: &Inspection, out: &mut Vec<u8>) {
    let Inspection { spare, symmetries, automorphisms, backdoor, .. } = facts;
    let spare = Vec::from_iter(spare.iter().map(ToString::to_string));
    let keys = Vec::from_iter(backdoor.iter().map(|key| key.cell.to_string()));
    let symmetries = Vec::from_iter(symmetries.iter().map(ToString::to_string));
    let (clues, is_minimal) = (item.puzzle.givens().clue_count(), spare.is_empty());
    let [clues, automorphisms, size] =
        [clues, *automorphisms, keys.len()].map(|count| Value::Number(count as u64));
    let [spare, symmetries, keys] = [&spare, &symmetries, &keys].map(|words| Value::Words(words));
    let values = [clues, Value::Truth(is_minimal), spare, symmetries, automorphisms, size, keys];
    let is_line = item.writer.format() == Format::Line;
    if item.is_tabular() {
        return item.write_row(out, &values);
    }
    let facts = COLUMNS.into_iter().zip(values).map(|(name, value)| {
        let value = match value {
            Value::Number(number) => number.to_string(),
            Value::Truth(truth) => if truth { "yes" } else { "no" }.to_owned(),
            Value::Words(words @ [_, ..]) => words.join(if is_line { "," } else { ", " }),
            _ => "none".to_owned(),
        };
        if is_line {
            format!("{name}={value}")
        } else {
            format!("{:15}{value}", name.replace('_', " "))
        }
    });
    item.write_with(out, Vec::from_iter(facts).join(if is_line { " " } else { "\n" }));
}
