//! `ninefold hint`.

use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};
use ninefold::format::{Record, Value};
use ninefold::picture::Picture;
use ninefold::variant::{Advice, Game};
use ninefold::{Level, MarkStyle, Puzzle};
use serde_json::json;

use crate::command::names::{levels, mark_styles};
use crate::command::pictures::PictureWriter;
use crate::command::streams::{Drawing, Rules};
use crate::command::{Failure, Item, JobOutput, Keeps, Needs, Timed, feed, operand, prose};

const COLUMNS: [&str; 6] = ["status", "mistakes", "steps", "text", "problem", "pointers"];

#[derive(Args)]
pub(super) struct Options {
    /// The puzzle as it was set, to tell its givens from entries: a file, its cells, or a link
    #[arg(long, value_name = "BOARD", allow_hyphen_values = true, value_hint = ValueHint::FilePath)]
    givens: Option<PathBuf>,

    /// What pencilmarks mean [default: notes, unless the file says otherwise or the puzzle needs them]
    #[arg(long, value_parser = mark_styles())]
    marks: Option<MarkStyle>,

    /// How much to give away
    #[arg(long, value_parser = levels(), default_value = "full")]
    level: Level,

    #[command(flatten)]
    timed: Timed<Drawing>,
}

pub(super) fn run(Options { givens, marks, level, mut timed }: Options) -> Result<(), Failure> {
    let pictures = timed.drawing.writer(&mut timed.streams.target)?;
    if pictures.is_none() {
        timed.streams.target.for_prose("hint")?;
    }
    let givens = givens.map(|givens| puzzle(&givens, &timed.rules)).transpose()?;
    let game = |record: &Record| {
        let mut game = record.to_game()?;
        game.mark_style = marks.or(game.mark_style);
        givens.iter().cloned().try_fold(game.as_played(), |game, own| game.on_puzzle(own))
    };
    let tally = feed::run(&timed.streams, Needs::of(&timed, Keeps::InTables), |mut batch, job| {
        let games = batch.sift(batch.good_records().map(game).collect());
        batch.answer_with(games, job, &COLUMNS, |item, game, job| {
            answer(&game, level, pictures.as_ref(), item, job);
            job.spill()
        });
    });
    tally?.status()
}

/// That of `--givens`.
fn puzzle(operand: &Path, rules: &Rules) -> Result<Puzzle, Failure> {
    let puzzle =
        rules.variant.into_iter().try_fold(operand::puzzle(operand, "givens")?, Puzzle::with);
    let puzzle = puzzle.map_err(|error| Failure::Usage(format!("--givens: {error}")))?;
    let game = Game::new(puzzle.clone()).on_puzzle(puzzle.clone());
    game.map(|_| puzzle).map_err(|error| Failure::Usage(format!("--{error}")))
}

fn answer(
    game: &Game,
    level: Level,
    pictures: Option<&PictureWriter<'_>>,
    item: &Item<'_>,
    job: &mut JobOutput<'_>,
) {
    let describe = |_| "searching among chains".to_owned();
    let Ok(hint) = item.clock().run(describe, |budget| game.hint(budget)) else {
        let known = "no way to a digit has been found";
        if pictures.is_some() {
            return drop(item.report_late(job, known));
        }
        item.writer.gap(job.text());
        return item.undecided(job, known);
    };
    // The puzzle of `--givens` may have notices of its own.
    let notices = game.puzzle().notices();
    notices.iter().filter(|own| !item.notices.contains(own)).for_each(|own| item.report(job, own));
    let (steps, states, Advice { text, mistakes, pointers }) = match &hint {
        Ok(hint) => (hint.steps_at(level), &hint.states[..], hint.at(level)),
        Err(problem) => {
            let text = item.with_advice(problem);
            (&[][..], &[][..], Advice { text, ..Advice::default() })
        }
    };
    if let Some(pictures) = pictures {
        let picture = match &hint {
            Ok(hint) => Picture::of_variant_hint(game, hint, level),
            Err(_) => Picture::of_variant(game).caption(&text),
        };
        return pictures.draw(item, picture, job);
    } else if item.is_tabular() {
        let problem = hint.as_ref().err();
        let status = problem.map_or(mistakes.is_empty().into(), |own| own.improper.status());
        let data = [json!(mistakes), json!(steps), json!(problem), json!(pointers)]
            .map(|own| own.to_string());
        let [mistakes, steps, problem, pointers] = data.each_ref().map(|own| Value::Json(own));
        let (status, text) = (Value::Number(status.into()), Value::Text(&text));
        let values = [status, mistakes, steps, text, problem, pointers];
        return Item { notices: &notices, ..*item }.write_row(job.text(), &values);
    }
    item.writer.gap(job.text());
    for (number, (step, state)) in (1..).zip(steps.iter().zip(states)) {
        let label = if steps.len() == 1 { String::new() } else { format!("{number}. ") };
        let marks = if step.needs_marks() { prose::pencilmarks(state) } else { String::new() };
        job.text().extend((marks + &prose::wrapped(&label, &step.to_string())).bytes());
    }
    for line in text.lines().filter(|_| steps.is_empty()) {
        job.text().extend(prose::wrapped("", line).bytes());
    }
}
