//! `ninefold inspect`.

use std::io::Write;

use ninefold::format::{Format, Row, Value};
use ninefold::hunt::Inspection;

use crate::command::batch::Item;
use crate::command::failure::Failure;
use crate::command::feed::{self, Keeps, Needs};
use crate::command::streams::Streams;

const COLUMNS: [&str; 7] =
    ["clues", "minimal", "spare", "symmetry", "automorphisms", "backdoor", "backdoor_cells"];

pub(super) fn run(streams: &Streams) -> Result<(), Failure> {
    let tally = feed::run(streams, Needs::GIVENS.keeping(Keeps::InText), |mut batch, job| {
        let mut all = Vec::new();
        for (index, puzzle) in batch.givens().iter().enumerate() {
            all.push(
                Inspection::of(puzzle)
                    .map_err(|improper| batch.reject(index, &improper.to_string()))
                    .ok(),
            );
        }
        batch.answer(job, &COLUMNS, |item, job| {
            all[item.index].iter().for_each(|facts| write(item, facts, job.text()));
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
    if item.is_tabular() {
        let [clues, automorphisms, size] =
            [clues, *automorphisms, keys.len()].map(|count| Value::Number(count as u64));
        let [spare, symmetries, keys] =
            [&spare, &symmetries, &keys].map(|words| Value::Words(words));
        let values =
            [clues, Value::Truth(is_minimal), spare, symmetries, automorphisms, size, keys];
        return item.write(out, Row::default().values(&values));
    }
    item.write(out, Row::default());
    let is_line = item.writer.format() == Format::Line;
    let listed = |words: &[String]| {
        if words.is_empty() {
            "none".to_owned()
        } else {
            words.join(if is_line { "," } else { ", " })
        }
    };
    let minimal = if is_minimal { "yes" } else { "no" }.to_owned();
    let values = [
        clues.to_string(),
        minimal,
        listed(&spare),
        listed(&symmetries),
        automorphisms.to_string(),
        keys.len().to_string(),
        listed(&keys),
    ];
    if is_line {
        out.pop();
    }
    for (name, value) in COLUMNS.into_iter().zip(values) {
        let _ = if is_line {
            write!(out, " {name}={value}")
        } else {
            writeln!(out, "{:15}{value}", name.replace('_', " "))
        };
    }
    out.extend(is_line.then_some(b'\n'));
}
