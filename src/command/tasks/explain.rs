//! `ninefold explain`.

use clap::Args;
use ninefold::Undecided;
use ninefold::format::{Row, Value};
use ninefold::picture::Picture;
use ninefold::variant::{Assessment, Diagnosis, Explanation, Game, Step};
use serde_json::json;

use super::rate;
use crate::command::depth::{Depth, Walk};
use crate::command::names::Choice;
use crate::command::prose::{self, pencilmarks, wrapped};
use crate::command::{Failure, Item, JobOutput, Keeps, Needs, Timed, feed};

const LATE: &str = "The rest is undecided: the time is up.";

#[derive(Args)]
pub(super) struct Options {
    /// Go on above 9.0, with chains inside chains
    #[arg(long)]
    deep: bool,

    /// Take a draft with several solutions too, and give the steps that follow so far
    #[arg(long)]
    draft: bool,

    /// Give only the next step
    #[arg(long)]
    next: bool,

    /// Give the board before each step
    #[arg(long)]
    states: bool,

    #[command(flatten)]
    timed: Timed,
}

/// The steps of a board.
struct Story {
    steps: Vec<Step>,
    /// The game before each, and after the last.
    states: Vec<Game>,
    /// The grade, if the techniques have got as far as they can; or why that is undecided.
    end: Result<Option<Assessment>, Undecided>,
    has_several: bool,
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
        Self { steps, states, end, has_several: walk.explanation.has_several() }
    }

    fn numbered(&self) -> impl Iterator<Item = (usize, (&Step, &Game))> {
        (1..).zip(self.steps.iter().zip(&self.states))
    }

    fn last_words(&self) -> Option<String> {
        let stop = |_| {
            let last = self.states[self.steps.len()].filled();
            let empty = last.digits().len() - last.clue_count();
            format!(
                "The steps stop here, with {empty} empty cells. The draft has several solutions."
            )
        };
        let words = |found| if self.has_several { stop(found) } else { graded(found) };
        self.end.map_or(Some(LATE.to_owned()), |found| found.map(words))
    }
}

pub(super) fn run(mut options: Options) -> Result<(), Failure> {
    options.timed.streams.target.infer(&[Choice::Html]);
    if !options.is_html() {
        options.timed.streams.target.for_prose("explain")?;
    }
    let depth = Depth::new(options.deep, options.timed.streams.target.threads());
    let columns = [rate::columns(options.deep), vec!["steps", "problem"]].concat();
    let needs = Needs::of(&options.timed, Keeps::InTables);
    let tally = feed::run(&options.timed.streams, needs, |batch, job| {
        if options.is_html() && batch.first == 0 && !batch.records.is_empty() {
            let title = format!("{}, step by step", batch.file);
            job.text().extend(prose::page_head(&title).bytes());
        }
        batch.answer(job, &columns, |item, job| {
            options.answer(&depth, item, job);
            if options.deep { job.offer() } else { job.spill() }
        });
    });
    tally?.status()
}

impl Options {
    fn is_html(&self) -> bool {
        self.timed.streams.target.choice == Some(Choice::Html)
    }

    /// A saved game starts from the player's progress.
    fn answer(&self, depth: &Depth, item: &Item<'_>, job: &mut JobOutput<'_>) {
        let (clock, game) = (item.clock(), item.game());
        let begin = if self.draft { Explanation::of_draft } else { Explanation::new };
        let story = match clock.search(|budget| begin(&game, budget)) {
            Ok(Ok(steps)) => Story::new(depth.walk(&clock, steps), self.next),
            Ok(Err(diagnosis)) => return self.refuse(item, &diagnosis, job.text()),
            Err(_) => return item.undecided(job, "its solutions are not counted yet"),
        };
        let found = story.end.ok().flatten().filter(|_| !story.has_several);
        found.into_iter().for_each(|found| depth.mention(found, job));
        let known = format!("steps so far: {}", story.steps.len());
        let error = story.end.is_err().then(|| item.report_late(job, &known));
        if self.is_html() {
            job.text().extend(page(item, &story).bytes());
        } else if item.is_tabular() {
            let steps = story.numbered().map(|(_, (step, state))| match self.states {
                true => json!(step.on(state)),
                false => json!(step),
            });
            let steps = serde_json::Value::from_iter(steps).to_string();
            let mut values = rate::values(1 + u8::from(story.has_several), found, self.deep);
            values.push(Value::Json(&steps));
            item.write(job.text(), Row::default().values(&values).error(error.as_deref()));
        } else {
            self.tell(item, &story, job.text());
        }
    }

    /// For a board that does not have exactly one solution.
    fn refuse(&self, item: &Item<'_>, diagnosis: &Diagnosis, out: &mut Vec<u8>) {
        if self.is_html() {
            out.extend(opening(item, &diagnosis.to_string()).bytes());
        } else if item.is_tabular() {
            let problem = json!(diagnosis).to_string();
            let mut values = rate::values(diagnosis.improper.status(), None, self.deep);
            values.extend(["[]", &problem].map(Value::Json));
            item.write_row(out, &values);
        } else {
            write_board(item, &item.game(), out);
            out.extend(
                item.with_advice(diagnosis).lines().flat_map(|own| wrapped("", own).into_bytes()),
            );
        }
    }

    fn tell(&self, item: &Item<'_>, story: &Story, out: &mut Vec<u8>) {
        let Story { steps, states, end, .. } = story;
        let shown = write_board(item, &states[0], out);
        let mut text = String::new();
        for (number, (step, state)) in story.numbered() {
            if step.needs_marks() || self.states {
                // Pencilmarks that have just been printed are not printed again.
                let marks = Some(pencilmarks(state)).filter(|own| number > 1 || *own != shown);
                text.extend(marks.map(|marks| format!("\n{marks}")));
            }
            let label = if self.next { String::new() } else { format!("{number:>3}. ") };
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
    for (number, (step, state)) in story.numbered() {
        let picture = Picture::of_variant_step(state, step);
        html += &prose::section(&format!("Step {number}"), picture, &step.to_string());
    }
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
