//! `ninefold hint`.

use std::path::Path;

use ninefold::format::{Format, Record, Row, Value};
use ninefold::picture::Picture;
use ninefold::variant::{Advice, Error, Game};
use ninefold::{Level, Puzzle};
use serde_json::json;

use crate::command::args::{self, Rules};
use crate::command::batch::Item;
use crate::command::failure::Failure;
use crate::command::feed::{self, Keeps, Needs};
use crate::command::job_output::JobOutput;
use crate::command::pictures::PictureWriter;
use crate::command::watch::Watch;
use crate::command::{operand, prose};

const COLUMNS: [&str; 6] = ["status", "mistakes", "steps", "text", "problem", "pointers"];

/// What the whole run shares.
struct Hinting<'a> {
    level: Level,
    watch: Watch,
    pictures: Option<PictureWriter<'a>>,
}

pub(super) fn run(
    args::Hint {
        givens,
        marks,
        level,
        rules,
        drawing,
        timed: args::Timed { time_limit, mut streams },
    }: args::Hint,
) -> Result<(), Failure> {
    let pictures = drawing.writer(&mut streams.target, time_limit)?;
    if pictures.is_none() {
        streams.target.for_prose("hint")?;
    }
    let givens = givens.map(|givens| puzzle(&givens, &rules)).transpose()?;
    let run = Hinting { level, watch: Watch::new(time_limit), pictures };
    let game = |record: &Record| {
        let game = record.to_game()?.as_played();
        let mut game = givens.iter().cloned().try_fold(game, |game, own| game.on_puzzle(own))?;
        game.mark_style = marks.or(game.mark_style);
        Ok::<_, Error>(game)
    };
    let needs = Needs::variants(&rules).keeping(Keeps::InTables);
    let tally = feed::run(&streams, needs, |mut batch, job| {
        let games = Vec::from_iter(batch.records.iter().map(game));
        for (index, game) in games.iter().enumerate() {
            if let Err(error) = game {
                batch.reject(index, &error.to_string());
            }
        }
        batch.answer(job, &COLUMNS, |item, job| {
            games[item.index].iter().for_each(|game| run.answer(game, item, job));
            job.spill()
        });
    });
    tally?.status().and(run.watch.status())
}

/// That of `--givens`.
fn puzzle(operand: &Path, rules: &Rules) -> Result<Puzzle, Failure> {
    let puzzle =
        rules.variant.into_iter().try_fold(operand::puzzle(operand, "givens")?, Puzzle::with);
    let puzzle = puzzle.map_err(|error| Failure::Usage(format!("--givens: {error}")))?;
    let game = Game::new(puzzle.clone()).on_puzzle(puzzle.clone());
    game.map(|_| puzzle).map_err(|error| Failure::Usage(format!("--{error}")))
}

impl Hinting<'_> {
    fn answer(&self, game: &Game, item: &Item<'_>, job: &mut JobOutput<'_>) {
        let (clock, level) = (self.watch.start(item), self.level);
        let Ok(hint) =
            clock.run(|_| "searching among chains".to_owned(), |budget| game.hint(budget))
        else {
            let known = "no way to a digit has been found";
            if self.pictures.is_some() {
                return drop(self.watch.report(item, job, known));
            }
            item.writer.gap(job.text());
            return self.watch.undecided(item, job, known);
        };
        // The puzzle of `--givens` may have notices of its own.
        let notices = game.puzzle().notices();
        notices
            .iter()
            .filter(|own| !item.notices.contains(own))
            .for_each(|own| item.report(job, own));
        let (steps, states, Advice { text, mistakes, pointers }) = match &hint {
            Ok(hint) => (hint.steps_at(level), &hint.states[..], hint.at(level)),
            Err(problem) => {
                (&[][..], &[][..], Advice { text: problem.to_string(), ..Advice::default() })
            }
        };
        if let Some(pictures) = &self.pictures {
            let picture = match &hint {
                Ok(hint) => Picture::of_variant_hint(game, hint, level),
                Err(_) => Picture::of_variant(game).caption(&text),
            };
            return pictures.draw(item, picture, job);
        } else if item.writer.format() == Format::Json {
            let problem = hint.as_ref().err();
            let status = problem.map_or(mistakes.is_empty().into(), |own| own.improper.status());
            let data = [json!(mistakes), json!(steps), json!(problem), json!(pointers)]
                .map(|own| own.to_string());
            let [mistakes, steps, problem, pointers] = data.each_ref().map(|own| Value::Json(own));
            let values = [
                Value::Number(status.into()),
                mistakes,
                steps,
                Value::Text(&text),
                problem,
                pointers,
            ];
            return Item { notices: &notices, ..*item }
                .write(job.text(), Row::default().values(&values));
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
}
