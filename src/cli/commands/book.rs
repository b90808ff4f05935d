//! `ninefold book`.

use std::fs;
use std::io::{self, IsTerminal};
use std::sync::Mutex;

use crate::book::{Book, Font, Problem};
use crate::cli::args;
use crate::cli::batch::Batch;
use crate::cli::failure::{Failure, say};
use crate::cli::feed::{self, Needs};
use crate::cli::forms::{Form, Forms};
use crate::cli::output::{Output, name_of};
use crate::cli::pipeline::{Part, lock};
use crate::logic::rate_up_to;
use crate::quote::quoted;
use crate::{Grid, Improper, Rating, Solver};

const DEFAULT_COUNT: u64 = 24;

/// The puzzles so far, no two of them equivalent.
#[derive(Default)]
struct Contents {
    problems: Vec<Problem>,
    forms: Forms,
    repeats: usize,
}

/// Adds the proper puzzles, after those of all earlier jobs. Returns what is wrong with each.
fn add(
    contents: &Mutex<Contents>,
    puzzles: &[Grid],
    part: &Part<'_, '_>,
) -> Vec<Result<(), Improper>> {
    let verdicts = Solver::new().solve_all(puzzles);
    let problem = |(&puzzle, solution)| {
        // All that is above 7.5 is extreme, so the slowest techniques need not be tried.
        let grade = rate_up_to(&puzzle, Rating::from_tenths(75)).rating.grade();
        (Form::of(&puzzle), Problem { puzzle, solution, grade })
    };
    let proper = puzzles
        .iter()
        .zip(&verdicts)
        .filter_map(|(puzzle, verdict)| Some((puzzle, verdict.unique()?)));
    let problems: Vec<(Form, Problem)> = proper.map(problem).collect();
    if part.wait_for_turn().is_ok() {
        let contents = &mut *lock(contents);
        for (form, problem) in problems {
            match contents.forms.insert(form) {
                None => contents.problems.push(problem),
                Some(_) => contents.repeats += 1,
            }
        }
    }
    verdicts.into_iter().map(Improper::check).collect()
}

pub(super) fn run(arguments: &args::Book) -> Result<(), Failure> {
    let args::Book { source, order, grade: grades, threads, .. } = arguments;
    let title = arguments.title.split(['\n', '\r', '\t']).collect::<Vec<_>>().join(" ");
    let font_file = arguments.font.as_ref().map(|path| {
        fs::read(path)
            .map_err(|error| Failure::Unmet(format!("cannot read {}: {error}", name_of(path))))
    });
    let font_file = font_file.transpose()?;
    let font = font_file.as_deref().map_or_else(Font::bold, Font::new);
    let font = font.map_err(|cause| Failure::Usage(format!("--font: {cause}")))?;
    if let Some(character) = font.lacks(&title) {
        return Err(Failure::Usage(format!(
            "the font cannot show {} (U+{:04X}) of the title: name one that can with --font",
            quoted(&character.to_string()),
            u32::from(character)
        )));
    }

    let generates = source.files.is_empty()
        && (order.is_given() || !grades.is_empty() || io::stdin().is_terminal());
    let plan = generates.then(|| order.plan(grades, DEFAULT_COUNT)).transpose()?;
    let mut output = Output::open(Some(&arguments.output))?;
    let contents = Mutex::new(Contents::default());
    let outcome = if let Some(plan) = plan {
        plan.run(&mut output, *threads, |puzzles, part| drop(add(&contents, puzzles, part)))
    } else {
        if output.replaces(&source.paths()) {
            return Err(Failure::Usage(
                "the book would replace the file of its puzzles".to_owned(),
            ));
        }
        let collect = |mut batch: Batch, part: &mut Part<'_, '_>| {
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
        let tally = feed::pump(source, Needs::GIVENS, None, *threads, &mut output, &collect)?;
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
        problems.retain(|problem| grades.contains(&problem.grade));
        problems.sort_by_key(|problem| grades.iter().position(|&grade| grade == problem.grade));
    }
    if problems.is_empty() {
        return outcome
            .and(Err(Failure::Unmet("there is no puzzle to put in the book".to_owned())));
    }
    let book =
        Book { title: &title, paper: arguments.paper, per_page: arguments.per_page, problems };
    output.write(&book.print(font).map_err(Failure::Unmet)?)?;
    output.commit().and(outcome)
}
