//! `ninefold explain`.

use ninefold::Undecided;
use ninefold::format::{Format, Row, Value};
use ninefold::picture::Picture;
use ninefold::variant::{Assessment, Diagnosis, Explanation, Game, Step};
use serde_json::json;

use super::rate;
use crate::command::args::Explain;
use crate::command::batch::Item;
use crate::command::depth::{Depth, Walk};
use crate::command::failure::Failure;
use crate::command::feed::{self, Keeps, Needs};
use crate::command::job_output::JobOutput;
use crate::command::names::Choice;
use crate::command::prose::{self, pencilmarks, wrapped};
use crate::command::watch::Watch;

const LATE: &str = "The rest is undecided: the time is up.";

/// The steps of a board.
struct Story {
    steps: Vec<Step>,
    /// The game before each, and after the last.
    states: Vec<Game>,
    /// The grade, if the techniques have got as far as they can; or why that is undecided.
    end: Result<Option<Assessment>, Undecided>,
}

impl Story {
    fn new(mut walk: Walk<'_>, is_one_step: bool) -> Self {
        let (mut steps, mut states) = (Vec::new(), Vec::new());
        let end = loop {
            states.push(walk.explanation.state());
            if is_one_step && !steps.is_empty() {
                break Ok(None);
            }
            match walk.step() {
                Ok(Some(step)) => steps.push(step),
                end => break end.map(|_| Some(walk.explanation.assessment())),
            }
        };
        Self { steps, states, end }
    }

    fn numbered(&self) -> impl Iterator<Item = (usize, (&Step, &Game))> {
        (1..).zip(self.steps.iter().zip(&self.states))
    }

    fn last_words(&self) -> Option<String> {
        self.end.map_or(Some(LATE.to_owned()), |found| found.map(graded))
    }
}

/// What the whole run shares.
struct Explaining<'a> {
    arguments: &'a Explain,
    watch: Watch,
    depth: Depth,
    is_html: bool,
}

pub(super) fn run(mut arguments: Explain) -> Result<(), Failure> {
    let target = &mut arguments.timed.streams.target;
    target.infer(&[Choice::Html]);
    let (is_html, depth) =
        (target.choice == Some(Choice::Html), Depth::new(arguments.deep, target.threads()));
    if !is_html {
        target.for_prose("explain")?;
    }
    let watch = Watch::new(arguments.timed.time_limit);
    let run = Explaining { arguments: &arguments, watch, depth, is_html };
    let columns = [rate::columns(arguments.deep), vec!["steps", "problem"]].concat();
    let needs = Needs::variants(&arguments.rules).keeping(Keeps::InTables);
    let tally = feed::run(&arguments.timed.streams, needs, |batch, job| {
        if is_html && batch.first == 0 && !batch.records.is_empty() {
            job.text().extend(prose::page_head(&format!("{}, step by step", batch.file)).bytes());
        }
        batch.answer(job, &columns, |item, job| {
            run.answer(item, job);
            if arguments.deep { job.offer() } else { job.spill() }
        });
    });
    tally?.status().and(run.watch.status())
}

impl Explaining<'_> {
    /// A saved game starts from the player's progress.
    fn answer(&self, item: &Item<'_>, job: &mut JobOutput<'_>) {
        let (clock, game) = (self.watch.start(item), item.game());
        let story = match clock.search(|budget| Explanation::new(&game, budget)) {
            Ok(Ok(steps)) => Story::new(self.depth.walk(&clock, steps), self.arguments.next),
            Ok(Err(diagnosis)) => return self.refuse(item, &diagnosis, job.text()),
            Err(_) => return self.watch.undecided(item, job, "its solutions are not counted yet"),
        };
        story.end.iter().flatten().for_each(|&found| self.depth.mention(found, job));
        let known = format!("steps so far: {}", story.steps.len());
        let error = story.end.is_err().then(|| self.watch.report(item, job, &known));
        if self.is_html {
            job.text().extend(page(item, &story).bytes());
        } else if item.writer.format() == Format::Json {
            let steps = story.numbered().map(|(_, (step, state))| match self.arguments.states {
                true => json!(step.on(state)),
                false => json!(step),
            });
            let (found, steps) = (story.end.ok().flatten(), serde_json::Value::from_iter(steps));
            let values =
                found.map_or(vec![Value::Number(1)], |own| rate::values(own, self.depth.is_deep));
            self.row(
                item,
                values,
                [Value::Json(&steps.to_string()), Value::None],
                error,
                job.text(),
            );
        } else {
            self.tell(item, &story, job.text());
        }
    }

    /// For a board that does not have exactly one solution.
    fn refuse(&self, item: &Item<'_>, diagnosis: &Diagnosis, out: &mut Vec<u8>) {
        if self.is_html {
            out.extend(opening(item, &diagnosis.to_string()).bytes());
        } else if item.writer.format() == Format::Json {
            let (status, problem) =
                (diagnosis.improper.status().into(), json!(diagnosis).to_string());
            self.row(
                item,
                vec![Value::Number(status)],
                ["[]", &problem].map(Value::Json),
                None,
                out,
            );
        } else {
            write_board(item, &item.game(), out);
            out.extend(wrapped("", &diagnosis.to_string()).bytes());
        }
    }

    fn tell(&self, item: &Item<'_>, story: &Story, out: &mut Vec<u8>) {
        let Story { steps, states, end } = story;
        let shown = write_board(item, &states[0], out);
        let mut text = String::new();
        for (number, (step, state)) in story.numbered() {
            if step.needs_marks() || self.arguments.states {
                // Pencilmarks that have just been printed are not printed again.
                let marks = Some(pencilmarks(state)).filter(|own| number > 1 || *own != shown);
                text.extend(marks.map(|marks| format!("\n{marks}")));
            }
            let label = if self.arguments.next { String::new() } else { format!("{number:>3}. ") };
            text += &wrapped(&label, &step.to_string());
        }
        if let Some(words) = story.last_words() {
            let is_stuck = matches!(end, Ok(Some(found)) if !found.is_solved);
            let marks = if is_stuck { pencilmarks(&states[steps.len()]) } else { String::new() };
            let gap = if steps.is_empty() && !is_stuck && end.is_ok() { "" } else { "\n" };
            text += &format!("{gap}{marks}{words}\n");
        }
        out.extend(text.bytes());
    }

    fn row<'v>(
        &self,
        item: &Item<'_>,
        mut values: Vec<Value<'v>>,
        last: [Value<'v>; 2],
        error: Option<String>,
        out: &mut Vec<u8>,
    ) {
        values.resize(rate::columns(self.depth.is_deep).len(), Value::None);
        values.extend(last);
        item.write(out, Row::default().values(&values).error(error.as_deref()));
    }
}

/// Writes the digits of a game, or else the puzzle's own pencilmarks, and returns those.
fn write_board(item: &Item<'_>, game: &Game, out: &mut Vec<u8>) -> String {
    if !item.puzzle.has_given_marks() {
        item.write_grid(out, &game.filled());
        return String::new();
    }
    let marks = pencilmarks(&item.game());
    out.extend(format!("\n{marks}").bytes());
    marks
}

fn page(item: &Item<'_>, story: &Story) -> String {
    let mut html = opening(item, &format!("Steps: {}.", story.steps.len()));
    html.extend(story.numbered().map(|(number, (step, state))| {
        prose::section(
            &format!("Step {number}"),
            Picture::of_variant_step(state, step),
            &step.to_string(),
        )
    }));
    let last = Picture::of_variant(&story.states[story.steps.len()]);
    html.extend(story.last_words().map(|words| prose::section("The end", last, &words)));
    html
}

/// The first section of a board's page, with its rules and its notices.
fn opening(item: &Item<'_>, words: &str) -> String {
    let picture = Picture::of_variant(&item.game());
    let notices = String::from_iter(item.notices.iter().map(|own| format!("Note: {own}.\n")));
    let text = format!("{words}\n{notices}{}\n{}", picture.rules(), picture.remarks());
    let heading = format!("{}, line {}", item.batch.file, item.record.line());
    prose::section(&heading, picture, text.trim_end())
}

fn graded(found: Assessment) -> String {
    let (grade, rating) = (found.grade, found.rating());
    let level =
        rating.map_or(format!("The grade is {grade}"), |own| format!("Rating {own}, {grade}"));
    match found.hardest {
        _ if !found.is_solved => format!("None of the techniques gets further. {level}."),
        Some(hardest) => format!("Solved. {level}; the hardest technique is {hardest}."),
        None => "The board is solved already.".to_owned(),
    }
}
