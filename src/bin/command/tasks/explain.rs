//! `ninefold explain`.

use std::fmt::Write;

use ninefold::format::{Format, Puzzle, Row, Value};
use ninefold::{Candidates, Diagnosis, Explanation, Rating};

use super::rate;
use crate::command::args::Explain;
use crate::command::batch::Item;
use crate::command::failure::Failure;
use crate::command::feed::{self, Needs};

/// From this rating on, a step cannot be checked without pencilmarks.
const NEEDS_MARKS: Rating = Rating::from_tenths(30);
const WIDTH: usize = 100;

pub(super) fn run(arguments: &Explain) -> Result<(), Failure> {
    let mut streams = arguments.streams.clone();
    streams.target.format = Some(match streams.target.format {
        Some(Format::Json) => Format::Json,
        Some(Format::Csv) => {
            return Err(Failure::Usage("explain writes text, or --format json".to_owned()));
        }
        _ => Format::Pretty,
    });
    let most = if arguments.next { 1 } else { usize::MAX };
    let tally = feed::run(&streams, Needs::default(), |batch, part| {
        batch.answer(
            part,
            &["status", "rating", "grade", "technique", "steps", "problem"],
            |item, part| {
                let write =
                    if item.writer.format() == Format::Json { for_apps } else { for_people };
                write(&item, most, part.text());
                part.spill()
            },
        );
    });
    tally?.status()
}

/// Where the explanation starts: in a saved game, from the player's progress.
fn start(item: &Item<'_>) -> (Puzzle, Result<Explanation, Option<Diagnosis>>) {
    let board =
        item.record.game().map_or_else(|| item.puzzle.clone(), |game| game.candidates().into());
    let explanation = Explanation::new(&board).map_err(|_| Diagnosis::of(&board));
    (board, explanation)
}

fn pencilmarks(item: &Item<'_>, marks: Candidates) -> String {
    let mut out = Vec::new();
    item.writer.board(&mut out, &Puzzle::Marks(marks.into()), item.puzzle);
    String::from_utf8_lossy(&out).into_owned()
}

fn for_people(item: &Item<'_>, most: usize, out: &mut Vec<u8>) {
    let (mut text, (board, explanation)) = (String::new(), start(item));
    item.write_board(
        out,
        &item.record.game().map_or(board.clone(), |game| Puzzle::Givens(game.filled())),
    );
    let mut explanation = match explanation {
        Ok(explanation) => explanation,
        Err(diagnosis) => {
            return out
                .extend(diagnosis.iter().flat_map(|d| wrapped("", &d.to_string()).into_bytes()));
        }
    };
    let mut shown = item.puzzle.candidates();
    let mut number = 0;
    while number < most {
        let marks = explanation.candidates();
        let Some(step) = explanation.next() else { break };
        number += 1;
        if step.rating() >= NEEDS_MARKS && marks != shown {
            let _ = write!(text, "\n{}", pencilmarks(item, marks));
            shown = marks;
        }
        text += &wrapped(
            &if most == 1 { String::new() } else { format!("{number:>3}. ") },
            &step.to_string(),
        );
    }
    let assessment = explanation.assessment();
    let (rating, grade) = (assessment.rating, assessment.rating.grade());
    let _ = match assessment.hardest {
        Some(_) if most == 1 => Ok(()),
        Some(hardest) => writeln!(
            text,
            "\nSolved. Rating {rating}, {grade}; the hardest technique is {hardest}."
        ),
        None if rating == Rating::BEYOND => writeln!(
            text,
            "\n{}None of the techniques gets further. Rating {rating}, {grade}.",
            pencilmarks(item, explanation.candidates())
        ),
        None => writeln!(text, "The board is solved already."),
    };
    out.extend(text.bytes());
}

/// Breaks lines at spaces, or in a chain at its arrows, and indents all but the first.
fn wrapped(label: &str, text: &str) -> String {
    let indent = " ".repeat(label.len());
    let mut lines = Vec::new();
    for (index, paragraph) in text.lines().enumerate() {
        let is_chain = index > 0;
        let mut line = if is_chain { format!("{indent}  ") } else { label.to_owned() };
        for piece in paragraph.split_inclusive(if is_chain { "→ " } else { " " }) {
            if line.chars().count() + piece.chars().count() > WIDTH {
                lines.push(std::mem::replace(
                    &mut line,
                    indent.clone() + if is_chain { "    " } else { "" },
                ));
            }
            line += piece;
        }
        lines.push(line);
    }
    lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

fn for_apps(item: &Item<'_>, most: usize, out: &mut Vec<u8>) {
    let (mut values, mut steps, (_, mut outcome)) = ([Value::None; 6], Vec::new(), start(item));
    match &mut outcome {
        Ok(explanation) => {
            steps.extend(explanation.by_ref().take(most));
            let known = if most > 1 || steps.is_empty() { 4 } else { 1 };
            values[..known].copy_from_slice(&rate::values(explanation.assessment())[..known]);
        }
        Err(Some(diagnosis)) => {
            values[0] = Value::Number(diagnosis.improper().status().into());
            values[5] = Value::Diagnosis(diagnosis);
        }
        Err(None) => {}
    }
    values[4] = Value::Steps(&steps);
    item.write(out, Row::default().values(&values));
}
