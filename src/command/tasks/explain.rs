//! `ninefold explain`.

use ninefold::format::{Format, Puzzle, Row, Value};
use ninefold::{Assessment, Explanation, Rating, Undecided, variant};
use serde_json::json;

use super::rate;
use crate::command::args::Explain;
use crate::command::batch::{Batch, Either, Item};
use crate::command::depth::Depth;
use crate::command::failure::Failure;
use crate::command::feed::{self, Keeps, Needs};
use crate::command::job_output::JobOutput;
use crate::command::names::Choice;
use crate::command::prose::{self, wrapped};
use crate::command::told::Told;
use crate::command::watch::Watch;

const LATE: &str = "The rest is undecided: the time is up.";

/// The steps of a board.
struct Story<S: Told> {
    steps: Vec<S>,
    /// The game before each, and after the last.
    states: Vec<S::Game>,
    /// Whether the techniques have got as far as they can, or why that is undecided.
    is_whole: Result<bool, Undecided>,
}

impl<S: Told> Story<S> {
    /// `next` gives the game as it stands, and takes the next step unless told not to.
    fn new(
        is_one_step: bool,
        mut next: impl FnMut(bool) -> (S::Game, Result<Option<S>, Undecided>),
    ) -> Self {
        let (mut steps, mut states) = (Vec::new(), Vec::new());
        loop {
            let goes_on = !is_one_step || steps.is_empty();
            let (state, step) = next(goes_on);
            states.push(state);
            match step {
                Ok(Some(step)) => steps.push(step),
                end => return Self { steps, states, is_whole: end.map(|_| goes_on) },
            }
        }
    }
}

/// How a whole story ends.
struct Ending {
    words: String,
    is_stuck: bool,
    values: Vec<Value<'static>>,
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
    let run = Explaining {
        arguments: &arguments,
        watch: Watch::new(arguments.timed.time_limit),
        depth,
        is_html,
    };
    let columns = [rate::columns(arguments.deep), vec!["steps", "problem"]].concat();
    let needs = Needs::variants(&arguments.rules).keeping(Keeps::InTables);
    let tally = feed::run(&arguments.timed.streams, needs, |batch, job| {
        if is_html && batch.first == 0 && !batch.records.is_empty() {
            job.text().extend(prose::page_head(&format!("{}, step by step", batch.file)).bytes());
        }
        batch.answer_either(job, &columns, |either, job| {
            match either {
                Either::Classic(item) => run.classic(&batch, &item, job),
                Either::Variant(item) => run.variant(&batch, &item, job),
            }
            if arguments.deep {
                job.offer()?
            }
            job.spill()
        });
    });
    tally?.status().and(run.watch.status())
}

impl Explaining<'_> {
    /// A saved game starts from the player's progress.
    fn classic(&self, batch: &Batch, item: &Item<'_>, job: &mut JobOutput<'_>) {
        let (clock, game) = (self.watch.start(batch, item.record), item.record.saved_game());
        let start = clock.search(|budget| match &game {
            Some(game) => Explanation::of_game(game, budget),
            None => Explanation::of_board(item.puzzle, budget),
        });
        let Ok(start) = start else { return self.uncounted(batch, item, job) };
        if self.is_prose(item) {
            item.write_board(
                job.text(),
                &game.map_or(item.puzzle.clone(), |game| Puzzle::Givens(game.filled())),
            );
        }
        let mut walk = match start {
            Ok(explanation) => self.depth.walk(&clock, explanation),
            Err(diagnosis) => {
                let (status, value) = (diagnosis.improper().status(), Value::Diagnosis(&diagnosis));
                return self.refuse::<ninefold::Step, _>(
                    (batch, item, &item.game()),
                    (status, &diagnosis.to_string(), value),
                    job,
                );
            }
        };
        let story = Story::new(self.arguments.next, |goes_on| {
            (walk.explanation.state(), if goes_on { walk.step() } else { Ok(None) })
        });
        let found = walk.explanation.assessment();
        let ending = (story.is_whole == Ok(true)).then(|| {
            self.depth.mention(found.rating, job);
            Ending {
                words: rated(found),
                is_stuck: found.rating == Rating::BEYOND,
                values: rate::values(found, self.arguments.deep),
            }
        });
        let Story { steps, states, .. } = &story;
        let steps =
            if self.arguments.states { Value::StepsOn(steps, states) } else { Value::Steps(steps) };
        // Pencilmarks that have just been printed are not printed again.
        let is_shown = states[0].marks == item.puzzle.candidates();
        self.tell((batch, item, &item.game()), &story, (ending, steps, is_shown), job);
    }

    fn variant(&self, batch: &Batch, item: &Item<'_, variant::Puzzle>, job: &mut JobOutput<'_>) {
        let clock = self.watch.start(batch, item.record);
        let game = item.record.variant_game(item.puzzle).to_be_explained();
        let Ok(start) = clock.search(|budget| variant::Explanation::new(&game, budget)) else {
            return self.uncounted(batch, item, job);
        };
        if self.is_prose(item) {
            item.writer.gap(job.text());
            item.writer.variant_grid(job.text(), &game.filled(), item.puzzle);
        }
        let mut explanation = match start {
            Ok(explanation) => explanation,
            Err(improper) => {
                let problem = batch.problem(job, item.record, improper);
                let (status, value) = (improper.status(), Value::Json(&problem));
                return self.refuse::<variant::Step, _>(
                    (batch, item, &game),
                    (status, &improper.to_string(), value),
                    job,
                );
            }
        };
        let story = Story::new(self.arguments.next, |goes_on| {
            let (state, searching) =
                (explanation.state(), |_| "searching for a contradiction".to_owned());
            (
                state,
                if goes_on {
                    clock.run(searching, |budget| explanation.next_within(budget))
                } else {
                    Ok(None)
                },
            )
        });
        let found = explanation.assessment();
        let ending = (story.is_whole == Ok(true)).then(|| Ending {
            words: graded(found),
            is_stuck: !found.is_solved,
            values: rate::variant_values(found, self.arguments.deep),
        });
        let stated = story.steps.iter().zip(&story.states).filter(|_| item.is_tabular()).map(
            |(step, state)| {
                let mut step = json!(step);
                if self.arguments.states {
                    step["board"] = state.filled().to_string().into();
                    step["candidates"] = state.candidates().to_string().into();
                }
                step
            },
        );
        let steps = serde_json::Value::from_iter(stated).to_string();
        self.tell((batch, item, &game), &story, (ending, Value::Json(&steps), false), job);
    }

    fn is_prose<P>(&self, item: &Item<'_, P>) -> bool {
        !self.is_html && item.writer.format() != Format::Json
    }

    fn uncounted<P>(&self, batch: &Batch, item: &Item<'_, P>, job: &mut JobOutput<'_>) {
        self.watch.undecided(batch, job, item, "its solutions are not counted yet");
    }

    /// For a board that does not have exactly one solution.
    fn refuse<S: Told, P>(
        &self,
        (batch, item, game): (&Batch, &Item<'_, P>, &S::Game),
        (status, words, problem): (u8, &str, Value<'_>),
        job: &mut JobOutput<'_>,
    ) {
        if self.is_html {
            job.text().extend(opening::<S, P>(batch, item, game, words).bytes());
        } else if self.is_prose(item) {
            job.text().extend(wrapped("", words).bytes());
        } else {
            self.row(
                item,
                vec![Value::Number(status.into())],
                [Value::Steps(&[]), problem],
                None,
                job,
            );
        }
    }

    fn tell<S: Told, P>(
        &self,
        (batch, item, game): (&Batch, &Item<'_, P>, &S::Game),
        Story { steps, states, is_whole }: &Story<S>,
        (ending, data, is_first_shown): (Option<Ending>, Value<'_>, bool),
        job: &mut JobOutput<'_>,
    ) {
        let known = format!("steps so far: {}", steps.len());
        let error = is_whole.is_err().then(|| self.watch.report(batch, job, item.record, &known));
        if item.writer.format() == Format::Json {
            let values = ending.map_or(vec![Value::Number(1)], |ending| ending.values);
            return self.row(item, values, [data, Value::None], error.as_deref(), job);
        }
        let is_stuck = ending.as_ref().is_some_and(|ending| ending.is_stuck);
        let (last, words) =
            (&states[steps.len()], ending.map(|own| own.words).or(error.map(|_| LATE.to_owned())));
        let (mut text, numbered) = (String::new(), (1..).zip(steps.iter().zip(states)));
        if self.is_html {
            text += &opening::<S, P>(batch, item, game, &format!("Steps: {}.", steps.len()));
            text.extend(numbered.map(|(number, (step, state))| {
                prose::section(&format!("Step {number}"), step.picture(state), &step.to_string())
            }));
            text.extend(words.map(|words| prose::section("The end", S::picture_of(last), &words)));
            return job.text().extend(text.bytes());
        }
        for (number, (step, state)) in numbered {
            if (step.needs_marks() || self.arguments.states) && !(number == 1 && is_first_shown) {
                text += &format!("\n{}", S::pencilmarks(state));
            }
            let label = if self.arguments.next { String::new() } else { format!("{number:>3}. ") };
            text += &wrapped(&label, &step.to_string());
        }
        if let Some(words) = words {
            let marks = if is_stuck { S::pencilmarks(last) } else { String::new() };
            let gap = if steps.is_empty() && !is_stuck && is_whole.is_ok() { "" } else { "\n" };
            text += &format!("{gap}{marks}{words}\n");
        }
        job.text().extend(text.bytes());
    }

    fn row<'v, P>(
        &self,
        item: &Item<'_, P>,
        mut values: Vec<Value<'v>>,
        last: [Value<'v>; 2],
        error: Option<&str>,
        job: &mut JobOutput<'_>,
    ) {
        values.resize(rate::columns(self.arguments.deep).len(), Value::None);
        values.extend(last);
        item.write(job.text(), Row::default().values(&values).error(error));
    }
}

/// The first section of a board's page, with its rules.
fn opening<S: Told, P>(batch: &Batch, item: &Item<'_, P>, game: &S::Game, words: &str) -> String {
    let picture = S::picture_of(game);
    let text = format!("{words}\n{}", picture.rules());
    prose::section(&format!("{}, line {}", batch.file, item.record.line()), picture, &text)
}

fn rated(Assessment { rating, hardest, .. }: Assessment) -> String {
    let grade = rating.grade();
    match hardest {
        Some(hardest) => {
            format!("Solved. Rating {rating}, {grade}; the hardest technique is {hardest}.")
        }
        None if rating == Rating::BEYOND => {
            format!("None of the techniques gets further. Rating {rating}, {grade}.")
        }
        None => "The board is solved already.".to_owned(),
    }
}

fn graded(variant::Assessment { grade, hardest, is_solved, .. }: variant::Assessment) -> String {
    match hardest {
        _ if !is_solved => {
            format!("None of the techniques finds another digit. The grade is {grade}.")
        }
        Some(hardest) => {
            format!("Solved. The grade is {grade}; the hardest technique is {hardest}.")
        }
        None => "The board is solved already.".to_owned(),
    }
}
