//! `ninefold generate`.

use crate::cli::args::Generate;
use crate::cli::failure::Failure;
use crate::cli::output::Output;
use crate::format::{Format, Puzzle, Record, Row, Style, Value, Writer};
use crate::{Grid, Solver};

pub(super) fn run(Generate { order, grade, solution, target }: &Generate) -> Result<(), Failure> {
    let plan = order.plan(grade.as_slice(), 1)?;
    let mut output = Output::open(target.output.as_deref())?;
    let style =
        Style { format: target.format.unwrap_or(Format::Grid), colour: output.has_colour() };
    let writer = Writer::new(style, None, if *solution { &["solution"] } else { &[] });
    let mut header = Vec::new();
    writer.header(&mut header);
    output.write(&header)?;
    let outcome = plan.run(&mut output, target.threads, |puzzles, part| {
        let verdicts = Solver::new().solve_all(if *solution { puzzles } else { &[] });
        for (index, puzzle) in puzzles.iter().enumerate() {
            write(
                &writer,
                part.text(),
                puzzle,
                verdicts.get(index).and_then(|verdict| verdict.unique()),
            );
        }
    });
    // The puzzles that were found before giving up are kept.
    if matches!(outcome, Ok(()))
        || (matches!(outcome, Err(Failure::GaveUp(_))) && output.has_more_than(header.len()))
    {
        output.commit()?;
    }
    outcome
}

fn write(writer: &Writer<'_>, out: &mut Vec<u8>, puzzle: &Grid, solution: Option<Grid>) {
    let givens = Puzzle::Givens(*puzzle);
    let record = Record::new(0, Ok(givens.clone()));
    match solution {
        None => writer.record(out, &record, None, None),
        Some(solution) if writer.style.is_tabular() => {
            writer.row(out, &record, Row { values: &[Value::Grid(&solution)], ..Row::default() });
        }
        Some(solution) => {
            if writer.style.format == Format::Line {
                out.extend(puzzle.to_packed().into_iter().chain([b' ']));
            } else {
                writer.solution(out, &givens, &givens);
            }
            writer.solution(out, &Puzzle::Givens(solution), &givens);
        }
    }
}
