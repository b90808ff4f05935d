//! `ninefold book`.

use std::fs;
use std::io::{self, IsTerminal};
use std::sync::Mutex;

use crate::command::args::{self};
use crate::command::batch::Batch;
use crate::command::failure::{Failure, name_of, say};
use crate::command::feed::{self, Needs};
use crate::command::output::{Output, check_extension};
use crate::command::part::{Part, lock};
use crate::command::streams::Target;
use ninefold::book::{Book, BookError, Problem};
use ninefold::dataset::{Form, Forms};
use ninefold::{Grid, Improper};

const DEFAULT_COUNT: u64 = 24;
/// The book is put together in memory, and so many make a third of a million pages.
const MOST_PUZZLES: u64 = 1_000_000;

/// The puzzles so far, no two of them equivalent.
#[derive(Default)]
struct Contents {
    problems: Vec<Problem>,
    forms: Forms,
    repeats: usize,
}

/// Adds the proper puzzles, after those of all earlier jobs. Returns what is wrong with each.
fn add(contents: &Mutex<Contents>, puzzles: &[Grid], part: &Part<'_>) -> Vec<Result<(), Improper>> {
    let problem = |puzzle: &Grid| Problem::new(puzzle).map(|problem| (Form::of(puzzle), problem));
    let outcomes = Vec::from_iter(puzzles.iter().map(problem));
    if part.wait_for_turn().is_ok() {
        let contents = &mut *lock(contents);
        for (form, problem) in outcomes.iter().flatten().cloned() {
            match contents.forms.insert(form) {
                None => contents.problems.push(problem),
                Some(_) => contents.repeats += 1,
            }
        }
    }
    outcomes.into_iter().map(|outcome| outcome.map(drop)).collect()
}

pub(super) fn run(arguments: &args::Book) -> Result<(), Failure> {
    let args::Book { source, order, grade: grades, threads, .. } = arguments;
    let title = arguments.title.split(['\n', '\r', '\t']).collect::<Vec<_>>().join(" ");
    let font_file = arguments.font.as_ref().map(|path| {
        fs::read(path)
            .map_err(|error| Failure::Unmet(format!("cannot read {}: {error}", name_of(path))))
    });
    let font_file = font_file.transpose()?;
    let mut book = Book::new(&title);
    (book.font, book.paper, book.per_page) =
        (font_file.as_deref(), arguments.paper, arguments.per_page);
    book.check().map_err(|error| match error {
        BookError::Character(_) => {
            Failure::Usage(format!("{error}: name one that can with --font"))
        }
        _ => Failure::Usage(format!("--font: {error}")),
    })?;

    let generates = source.files.is_empty()
        && (order.is_given() || !grades.is_empty() || io::stdin().is_terminal());
    let plan = generates.then(|| order.plan(grades, DEFAULT_COUNT)).transpose()?;
    if plan.as_ref().is_some_and(|plan| !(1..=MOST_PUZZLES).contains(&plan.count())) {
        return Err(Failure::Usage(format!(
            "--count: a book holds from 1 to {MOST_PUZZLES} puzzles"
        )));
    }
    check_extension(Some(&arguments.output), "pdf");
    let mut output = Output::open(Some(&arguments.output))?;
    let contents = Mutex::new(Contents::default());
    let outcome = if let Some(plan) = plan {
        plan.run(&mut output, *threads, |_, puzzles, part| drop(add(&contents, puzzles, part)))
    } else {
        if output.replaces(&source.paths()) {
            return Err(Failure::Usage(
                "the book would replace the file of its puzzles".to_owned(),
            ));
        }
        let collect = |mut batch: Batch, part: &mut Part<'_>| {
            for (index, _) in
                batch.givens().iter().enumerate().filter(|(_, grid)| grid.clue_count() == 81)
            {
                batch.reject(index, "a full grid is no puzzle");
            }
            for (index, outcome) in add(&contents, &batch.givens(), part).into_iter().enumerate() {
                outcome.unwrap_or_else(|improper| batch.reject(index, &improper.to_string()));
            }
            batch.report_only(part);
        };
        let target = Target { choice: None, output: None, threads: *threads };
        let tally = feed::pump(source, Needs::GIVENS, &target, &mut output, &collect)?;
        if !tally.is_usable() {
            output.discard();
            return tally.status();
        }
        tally.status()
    };

    let Contents { problems, repeats, .. } = &mut *lock(&contents);
    if *repeats > 0 {
        say(format_args!("ninefold: left out as equivalent to earlier puzzles: {repeats}"));
    }
    if !generates && !grades.is_empty() {
        problems.retain(|problem| grades.contains(&problem.grade()));
        problems.sort_by_key(|problem| grades.iter().position(|&grade| grade == problem.grade()));
    }
    if problems.is_empty() {
        return outcome
            .and(Err(Failure::Unmet("there is no puzzle to put in the book".to_owned())));
    }
    output.write(&book.print(problems).map_err(|error| Failure::Unmet(error.to_string()))?)?;
    output.commit().and(outcome)
}
