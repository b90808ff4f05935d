//! `ninefold explain`.

use std::fmt::Write;

use ninefold::format::{Format, Puzzle, Row, Value};
use ninefold::{Candidates, Diagnosis, Explanation, Rating};

use super::rate;
use crate::command::args::Explain;
use crate::command::batch::Item;
use crate::command::depth::{Depth, Walk};
use crate::command::failure::Failure;
use crate::command::feed::{self, Needs};
use crate::command::names::Choice;

/// From this rating on, a step cannot be checked without pencilmarks.
const NEEDS_MARKS: Rating = Rating::from_tenths(30);
const WIDTH: usize = 100;

pub(super) fn run(arguments: &Explain) -> Result<(), Failure> {
    let mut streams = arguments.streams.clone();
    streams.target.choice = Some(Choice::Plain(match streams.target.format() {
        Some(Format::Json) => Format::Json,
        Some(Format::Csv) => {
            return Err(Failure::Usage("explain writes text, or --format json".to_owned()));
        }
        _ => Format::Pretty,
    }));
    let most = if arguments.next { 1 } else { usize::MAX };
    let depth = Depth::new(arguments.deep, streams.target.threads());
    let columns = [rate::columns(arguments.deep), vec!["steps", "problem"]].concat();
    let tally = feed::run(&streams, Needs::default(), |batch, part| {
        batch.answer(part, &columns, |item, part| {
            let (board, explanation) = start(&item);
            let mut walk =
                explanation.map(|explanation| depth.walk(&batch, item.record, explanation));
            if item.writer.format() == Format::Json {
                for_apps(&item, &mut walk, most, arguments.deep, part.text());
            } else {
                for_people(&item, &board, &mut walk, most, part.text());
            }
            walk.iter().for_each(|walk| depth.mention(walk.explanation.assessment().rating, part));
            if arguments.deep {
                part.offer()?
            }
            part.spill()
        });
    });
    tally?.status()
}

type Outcome<'a> = Result<Walk<'a>, Option<Diagnosis>>;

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

fn for_people(
    item: &Item<'_>,
    board: &Puzzle,
    outcome: &mut Outcome<'_>,
    most: usize,
    out: &mut Vec<u8>,
) {
    let mut text = String::new();
    item.write_board(
        out,
        &item.record.game().map_or(board.clone(), |game| Puzzle::Givens(game.filled())),
    );
    let walk = match outcome {
        Ok(walk) => walk,
        Err(diagnosis) => {
            return out
                .extend(diagnosis.iter().flat_map(|d| wrapped("", &d.to_string()).into_bytes()));
        }
    };
    let mut shown = item.puzzle.candidates();
    let mut number = 0;
    while number < most {
        let marks = walk.explanation.candidates();
        let Some(step) = walk.next() else { break };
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
    let assessment = walk.explanation.assessment();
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
            pencilmarks(item, walk.explanation.candidates())
        ),
        None => writeln!(text, "The board is solved already."),
    };
    out.extend(text.bytes());
}

/// Breaks lines at spaces, or in a chain at its arrows, and indents all but the first.
fn wrapped(label: &str, text: &str) -> String {
    let mut lines = Vec::new();
    for (index, paragraph) in text.lines().enumerate() {
        let words = paragraph.trim_start();
        let depth = if index == 0 { 0 } else { 2 + paragraph.len() - words.len() };
        let indent = " ".repeat(label.len() + depth);
        let mut line = if index == 0 { label.to_owned() } else { indent.clone() };
        for piece in words.split_inclusive(if words.starts_with("If ") { "→ " } else { " " }) {
            if line.chars().count() + piece.chars().count() > WIDTH {
                lines.push(std::mem::replace(
                    &mut line,
                    indent.clone() + if index == 0 { "" } else { "  " },
                ));
            }
            line += piece;
        }
        lines.push(line);
    }
    lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

fn for_apps(
    item: &Item<'_>,
    outcome: &mut Outcome<'_>,
    most: usize,
    is_deep: bool,
    out: &mut Vec<u8>,
) {
    let (mut steps, mut problem) = (Vec::new(), Value::None);
    let mut values = match outcome {
        Ok(walk) => {
            steps.extend(walk.by_ref().take(most));
            let is_rated = most > 1 || steps.is_empty();
            if is_rated {
                rate::values(walk.explanation.assessment(), is_deep)
            } else {
                vec![Value::Number(1)]
            }
        }
        Err(Some(diagnosis)) => {
            problem = Value::Diagnosis(diagnosis);
            vec![Value::Number(diagnosis.improper().status().into())]
        }
        Err(None) => Vec::new(),
    };
    values.resize(rate::columns(is_deep).len(), Value::None);
    values.extend([Value::Steps(&steps), problem]);
    item.write(out, Row::default().values(&values));
}
