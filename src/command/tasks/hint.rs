//! `ninefold hint`.

use std::path::Path;

use ninefold::any::{Game, Position, Problem, Puzzle, Step};
use ninefold::format::{Format, Record, Row, Value};
use ninefold::{Advice, Level};
use serde_json::json;

use crate::command::args::{self, Rules};
use crate::command::batch::{Batch, Item};
use crate::command::failure::Failure;
use crate::command::feed::{self, Keeps, Needs};
use crate::command::job_output::JobOutput;
use crate::command::pictures::PictureWriter;
use crate::command::told::Told;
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
    let pictures = drawing.writer(&mut streams.target)?;
    if pictures.is_none() {
        streams.target.for_prose("hint")?;
    }
    let givens = givens.map(|givens| puzzle(&givens, &rules)).transpose()?;
    let run = Hinting { level, watch: Watch::new(time_limit), pictures };
    let game = |record: &Record| {
        let position = Position::of_record(record)?;
        let mut game = match &givens {
            Some(givens) => position.played_on(givens)?,
            None => position.as_played(),
        };
        game.say_marks_are(marks);
        Ok::<_, String>(game)
    };
    let needs = Needs::variants(&rules).keeping(Keeps::InTables);
    let tally = feed::run(&streams, needs, |mut batch, job| {
        let games = Vec::from_iter(batch.records.iter().map(game));
        for (index, game) in games.iter().enumerate() {
            if let Err(error) = game {
                batch.reject(index, error);
            }
        }
        batch.answer_any(job, &COLUMNS, |item, job| {
            games[item.index].iter().for_each(|game| run.answer(game, &batch, &item, job));
            job.spill()
        });
    });
    tally?.status().and(run.watch.status())
}

/// That of `--givens`.
fn puzzle(operand: &Path, rules: &Rules) -> Result<Puzzle, Failure> {
    let puzzle = Puzzle::from(operand::puzzle(operand, "givens")?).with(rules.variant);
    let puzzle = puzzle.map_err(|error| Failure::Usage(format!("--givens: {error}")))?;
    puzzle.check_as_givens().map_err(|error| Failure::Usage(format!("--{error}")))?;
    Ok(puzzle)
}

impl Hinting<'_> {
    fn answer<P>(&self, game: &Game, batch: &Batch, item: &Item<'_, P>, job: &mut JobOutput<'_>) {
        let (clock, level) = (self.watch.start(batch, item.record), self.level);
        let Ok(hint) =
            clock.run(|_| "searching among chains".to_owned(), |budget| game.hint(budget))
        else {
            let known = "no way to a digit has been found";
            if self.pictures.is_some() {
                return drop(self.watch.report(batch, job, item.record, known));
            }
            item.writer.gap(job.text());
            return self.watch.undecided(batch, job, item, known);
        };
        let (steps, Advice { text, mistakes, pointers }) = match &hint {
            Ok(hint) => (hint.steps_at(level), hint.at(level)),
            Err(problem) => {
                let (text, mistakes, pointers) = (problem.to_string(), Vec::new(), Vec::new());
                (Vec::new(), Advice { text, mistakes, pointers })
            }
        };
        let (status, problem) = match &hint {
            Ok(_) => (mistakes.is_empty().into(), None),
            Err(Problem::Classic(own)) => (own.improper().status(), Some(json!(own).to_string())),
            Err(Problem::Variant(own)) => {
                (own.status(), Some(batch.problem(job, item.record, *own)))
            }
        };
        if let Some(pictures) = &self.pictures {
            let picture =
                hint.map_or_else(|_| game.picture().caption(&text), |own| own.picture(game, level));
            return pictures.draw(batch, item, picture, job);
        } else if item.writer.format() == Format::Json {
            let lists = [json!(mistakes), json!(steps), json!(pointers)].map(|own| own.to_string());
            let [mistakes, steps, pointers] = lists.each_ref().map(|list| Value::Json(list));
            let (status, problem) =
                (Value::Number(status.into()), problem.as_deref().map_or(Value::None, Value::Json));
            let values = [status, mistakes, steps, Value::Text(&text), problem, pointers];
            return item.write(job.text(), Row::default().values(&values));
        }
        item.writer.gap(job.text());
        for (number, step) in (1..).zip(&steps) {
            let label = if steps.len() == 1 { String::new() } else { format!("{number}. ") };
            let marks = match step {
                Step::Classic(own) => needed_marks(&own.0, &own.1),
                Step::Variant(own) => needed_marks(&own.0, &own.1),
            };
            job.text().extend((marks + &prose::wrapped(&label, &step.to_string())).bytes());
        }
        for line in text.lines().filter(|_| steps.is_empty()) {
            job.text().extend(prose::wrapped("", line).bytes());
        }
    }
}

fn needed_marks<S: Told>(step: &S, state: &S::Game) -> String {
    if step.needs_marks() { S::pencilmarks(state) } else { String::new() }
}
