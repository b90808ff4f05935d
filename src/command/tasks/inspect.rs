//! `ninefold inspect`.

use ninefold::format::{Format, Row, Value};
use ninefold::hunt;
use ninefold::picture::Picture;
use ninefold::variant::{Inspection, Part};
use serde_json::json;

use crate::command::streams::Drawing;
use crate::command::{Failure, Item, Keeps, Needs, Timed, feed, prose};

/// The last is for all but a proper classic puzzle.
const COLUMNS: [&str; 8] = [
    "clues",
    "minimal",
    "spare",
    "symmetry",
    "automorphisms",
    "backdoor",
    "backdoor_cells",
    "inspection",
];

pub(super) fn run(mut timed: Timed<Drawing>) -> Result<(), Failure> {
    let (pictures, solver) = (timed.drawing.writer(&mut timed.streams.target)?, timed.solver());
    let needs = Needs { givens: true, has_words: true, ..Needs::of(&timed, Keeps::InText) };
    let tally = feed::run(&timed.streams, needs, |batch, job| {
        batch.answer(job, &COLUMNS, |item, job| {
            let givens = item.puzzle.classic_givens().ok().filter(|_| pictures.is_none());
            if let Some(facts) = givens.and_then(|own| hunt::Inspection::of(&own).ok()) {
                write_facts(item, &facts, job.text());
                return Ok(());
            }
            match (item.search(|budget| solver.inspect(item.puzzle, budget)), &pictures) {
                (Ok(found), None) => write(item, &found, job.text()),
                (Ok(found), Some(own)) => {
                    own.draw(item, Picture::of_inspection(item.puzzle, &found), job)
                }
                (Err(known), None) => item.undecided(job, &known),
                (Err(known), Some(_)) => _ = item.report_late(job, &known),
            }
            job.offer()
        });
    });
    tally?.status()
}

fn write(item: &Item<'_>, found: &Inspection, out: &mut Vec<u8>) {
    if item.is_tabular() {
        // A clue is named by its key and its number there.
        let word = |part: &Part| match part.key {
            "grid" => part.cells.concat(),
            key => format!("{key}#{}", part.index + 1),
        };
        let (spare, whole) =
            (Vec::from_iter(found.spare.iter().map(word)), json!(found).to_string());
        let mut values = [Value::None; COLUMNS.len()];
        (values[0], values[7]) =
            (Value::Number(item.puzzle.givens().clue_count() as u64), Value::Json(&whole));
        if found.status == 1 {
            (values[1], values[2]) = (Value::Truth(spare.is_empty()), Value::Words(&spare));
        }
        item.write_row(out, &values);
    } else if item.writer.format() == Format::Line {
        item.write_with(
            out,
            found.to_string().replace(":\n- ", ": ").replace("\n- ", "; ").replace('\n', " "),
        );
    } else {
        match item.puzzle.is_only_cells() {
            true => item.write(out, Row::default()),
            false => item.writer.gap(out),
        }
        out.extend(
            found.to_string().lines().flat_map(|line| prose::wrapped("", line).into_bytes()),
        );
    }
}

fn write_facts(item: &Item<'_>, facts: &hunt::Inspection, out: &mut Vec<u8>) {
    let hunt::Inspection { spare, symmetries, automorphisms, backdoor, .. } = facts;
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
