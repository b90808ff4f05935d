//! `ninefold explain`.

use std::fmt::Write;

use serde_json::{Value as Json, json};

use super::rate::{rating_value, technique_name};
use crate::cli::args::Explain;
use crate::cli::batch::Item;
use crate::cli::failure::Failure;
use crate::cli::feed::{self, Needs};
use crate::format::{self, Format, Puzzle, Row, Value};
use crate::{Candidate, Candidates, Cell, Explanation, Grid, Improper, Rating, Solver, Step};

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
                    if item.writer.style.format == Format::Json { for_apps } else { for_people };
                write(&item, most, part.text());
                part.spill()
            },
        );
    });
    tally?.status()
}

fn for_people(item: &Item<'_>, most: usize, out: &mut Vec<u8>) {
    let mut text = String::new();
    item.writer.solution(out, item.puzzle, item.puzzle);
    let mut explanation = match Explanation::new(item.record) {
        Ok(explanation) => explanation,
        Err(improper) => return out.extend(wrapped("", &problem(item, improper).0).bytes()),
    };
    let mut shown = item.puzzle.candidates();
    let mut number = 0;
    while number < most {
        let marks = explanation.candidates();
        let Some(step) = explanation.next() else { break };
        number += 1;
        if step.rating() >= NEEDS_MARKS && marks != shown {
            let _ = write!(text, "\n{}", format::pencilmarks(&marks));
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
            format::pencilmarks(&explanation.candidates())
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

/// What is wrong with a board, and the cells concerned.
fn problem(item: &Item<'_>, improper: Improper) -> (String, Vec<Cell>) {
    if improper == Improper::NoSolution {
        let givens = item.puzzle.givens();
        let clashes = Cell::all().flat_map(|a| a.peers().map(|b| (a, b))).filter_map(|(a, b)| {
            givens
                .get(a)
                .filter(|&digit| a < b && givens.get(b) == Some(digit))
                .map(|digit| (a, b, digit))
        });
        let clashes: Vec<_> = clashes.take(10).collect();
        let phrases: Vec<String> =
            clashes.iter().map(|(a, b, digit)| format!("{a} and {b} are both {digit}")).collect();
        let cause = if phrases.is_empty()
            && matches!(item.puzzle, Puzzle::Marks(_))
            && Solver::new().count(&givens, 1) == 1
        {
            "though its filled cells alone have one: a pencilmark that is needed has been erased"
                .to_owned()
        } else if phrases.is_empty() {
            "though no two givens clash".to_owned()
        } else {
            format!("since {}", phrases.join("; "))
        };
        return (
            format!("The board has no solution, {cause}."),
            clashes.iter().flat_map(|&(a, b, _)| [a, b]).collect(),
        );
    }
    let [first, second] = two_solutions(item.puzzle);
    let cells: Vec<Cell> =
        Cell::all().filter(|&cell| first.get(cell) != second.get(cell)).collect();
    let filling = |grid: &Grid| {
        Vec::from_iter(cells.iter().map(|cell| format!("{cell}={}", grid.digits()[cell.index()])))
            .join(" ")
    };
    (
        format!(
            "The board has several solutions. One has {}, where another has {}.",
            filling(&first),
            filling(&second)
        ),
        cells,
    )
}

/// The two least solutions, which do not depend on the order of the search.
fn two_solutions(puzzle: &Puzzle) -> [Grid; 2] {
    let solver = Solver::new();
    let mut marks = puzzle.candidates();
    let with = |mut marks: Candidates, cell, digit: crate::Digit| {
        marks.set(cell, digit.into());
        marks
    };
    let mut found = Vec::new();
    let mut forks = Vec::new();
    while found.len() < 2 {
        for cell in Cell::all() {
            let options = marks.get(cell).iter().map(|digit| with(marks, cell, digit));
            let mut solvable = options.filter(|option| solver.count(option, 1) == 1);
            let least = solvable.next().unwrap_or(marks);
            forks.extend(solvable.next());
            marks = least;
        }
        found.push(marks.singles());
        marks = forks.pop().unwrap_or(marks);
    }
    [found[0], found[1]]
}

fn for_apps(item: &Item<'_>, most: usize, out: &mut Vec<u8>) {
    let mut write =
        |values: &[Value<'_>]| item.writer.row(out, item.record, Row { values, ..Row::default() });
    match Explanation::new(item.record) {
        Ok(mut explanation) => {
            let steps =
                Json::from_iter(explanation.by_ref().take(most).map(|step| step_json(&step)));
            let assessment = explanation.assessment();
            let mut values =
                [Value::Number(&1), Value::None, Value::None, Value::None, Value::Number(&steps)];
            if most > 1 || steps == json!([]) {
                values[1] = rating_value(&assessment.rating);
                values[2] = Value::Text(assessment.rating.grade().name());
                values[3] = Value::Text(technique_name(assessment));
            }
            write(&values);
        }
        Err(improper) => {
            let (text, cells) = problem(item, improper);
            let problem = json!({ "text": text, "cells": names(&cells) });
            let status = if improper == Improper::NoSolution { 0 } else { 2 };
            write(&[
                Value::Number(&status),
                Value::None,
                Value::None,
                Value::None,
                Value::Number(&"[]"),
                Value::Number(&problem),
            ]);
        }
    }
}

fn names(cells: &[Cell]) -> Json {
    cells.iter().map(Cell::to_string).collect()
}

fn step_json(step: &Step) -> Json {
    let candidate = |c: &Candidate| json!({ "cell": c.cell.to_string(), "digit": c.digit.get() });
    let node = |(c, holds): &(Candidate, bool)| json!({ "cell": c.cell.to_string(), "digit": c.digit.get(), "holds": holds });
    json!({
        "technique": step.technique().name(),
        "rating": step.rating().tenths().map(|tenths| f64::from(tenths) / 10.0),
        "cells": names(&step.cells()),
        "digits": Json::from_iter(step.digits().iter().map(|digit| digit.get())),
        "chains": Json::from_iter(step.chains().iter().map(|chain| Json::from_iter(chain.iter().map(node)))),
        "placements": Json::from_iter(step.placement().iter().map(candidate)),
        "eliminations": Json::from_iter(step.eliminations().iter().map(candidate)),
        "text": step.to_string(),
    })
}
