//! `ninefold generate`.

use crate::command::args::Generate;
use crate::command::failure::Failure;
use crate::command::names::{Choice, format_name};
use crate::command::output::{Output, check_extension};
use ninefold::format::{Format, Puzzle, Record, Row, Value, Writer};
use ninefold::picture::Picture;
use ninefold::{Game, Grid, Solver};

pub(super) fn run(
    Generate { order, grade, solution, drawing, mut target }: Generate,
) -> Result<(), Failure> {
    let easel = drawing.easel(&mut target)?;
    let plan = order.plan(grade.as_slice(), 1)?;
    let mut output = Output::of(&target, &[])?;
    let format = target.format().unwrap_or(Format::Grid);
    check_extension(
        target.output.as_deref(),
        target.choice.map_or(format_name(format), Choice::name),
    );
    let writer = Writer::new(format, None, if solution { &["solution"] } else { &[] })
        .colour(output.has_colour());
    let mut header = Vec::new();
    writer.header(&mut header);
    output.write(&header)?;
    let outcome = plan.run(&mut output, target.threads, |first, puzzles, part| {
        let verdicts = Solver::new().solve_all(if solution { puzzles } else { &[] });
        for (index, puzzle) in puzzles.iter().enumerate() {
            let solution = verdicts.get(index).and_then(|verdict| verdict.unique());
            let Some(easel) = &easel else {
                write(&writer, part.text(), puzzle, solution);
                continue;
            };
            let game = Game::new(*puzzle);
            let solved = solution.iter().map(|solution| Picture::of_solution(&game, solution));
            easel.draw(
                first + index as u64,
                solved.fold(Picture::of_game(&game), Picture::above),
                part,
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

fn write(writer: &Writer, out: &mut Vec<u8>, puzzle: &Grid, solution: Option<Grid>) {
    let givens = Puzzle::Givens(*puzzle);
    let value = solution.as_ref().map(Value::Grid);
    writer.gap(out);
    writer.record(out, &Record::from(givens.clone()), Row::default().values(value.as_slice()));
    if let Some(solution) = solution.filter(|_| !writer.format().is_tabular()) {
        if writer.format() == Format::Line {
            out.pop();
            out.push(b' ');
        }
        writer.gap(out);
        writer.board(out, &Puzzle::Givens(solution), &givens);
    }
}
