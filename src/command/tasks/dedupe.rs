//! `ninefold dedupe`.

use std::path::PathBuf;
use std::sync::Mutex;

use clap::{Args, ValueEnum, ValueHint};
use ninefold::dataset::{Form, Forms};
use ninefold::format::Row;
use ninefold::variant::Solver;
use ninefold::{Budget, Puzzle};

use crate::command::streams::{Rules, Source};
use crate::command::tally::Tally;
use crate::command::{Batch, Failure, JobOutput, Keeps, Needs, Output, Streams, feed, lock, say};

#[derive(Args)]
pub(super) struct Options {
    /// What must be equivalent for a board to be a repeat
    #[arg(long, value_name = "WHAT", default_value = "puzzle")]
    by: Likeness,

    /// Also drop what is equivalent to a board of this file; may be repeated
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    against: Vec<PathBuf>,

    /// Like --column, for the files of --against
    #[arg(long, value_name = "NAME", requires = "against")]
    against_column: Option<String>,

    /// Print the boards that are dropped, instead of those that are kept
    #[arg(long)]
    dropped: bool,

    #[command(flatten)]
    rules: Rules,

    #[command(flatten)]
    streams: Streams,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Likeness {
    /// The boards themselves
    Puzzle,
    /// Their solutions; or the boards, without exactly one
    Solution,
}

#[derive(Default)]
struct Seen {
    forms: Forms,
    /// How many of the forms came from `--against`.
    excluded: usize,
    leaks: u64,
}

impl Likeness {
    /// One for each good record.
    fn forms(self, batch: &Batch) -> Vec<Form> {
        match self {
            Self::Puzzle => batch.puzzles().map(Puzzle::form).collect(),
            Self::Solution => {
                Solver::new().solution_forms(batch.puzzles(), Budget::UNLIMITED).unwrap_or_default()
            }
        }
    }
}

pub(super) fn run(options: Options) -> Result<(), Failure> {
    let Options { by, against, against_column: column, dropped, rules, streams } = options;
    let (source, target) = (&streams.source, &streams.target);
    let mut output = Output::open(target.output.as_deref())?;
    let seen = Mutex::new(Seen::default());

    let mut exclusions = Tally::default();
    if !against.is_empty() {
        let source = Source { files: against.clone(), input_format: None, column, ..*source };
        let exclude = |batch: Batch, job: &mut JobOutput<'_>| {
            let forms = by.forms(&batch);
            let seen = &mut *lock(&seen);
            forms.into_iter().for_each(|form| _ = seen.forms.insert(form));
            seen.excluded = seen.forms.len();
            batch.report_only(job);
        };
        let needs = Needs { variants: Some(&rules), is_silent: true, ..Needs::ANY };
        exclusions = feed::pump(&source, needs, target, &mut output, &exclude)?;
        if !exclusions.is_usable() {
            return exclusions.status();
        }
    }

    let filter = |batch: Batch, job: &mut JobOutput<'_>| {
        let forms = by.forms(&batch);
        let Ok(()) = job.wait_for_turn() else { return };
        let seen = &mut *lock(&seen);
        batch.answer_with(forms, job, &[], |item, form, job| {
            let twin = seen.forms.insert(form);
            seen.leaks += u64::from(twin.is_some_and(|number| number < seen.excluded));
            if twin.is_some() == dropped {
                item.write(job.text(), Row::default().note(target.format().is_none()));
            }
            Ok(())
        });
    };
    let keeps = if dropped { Keeps::Never } else { Keeps::InText };
    let needs = Needs { notes: target.format().is_none(), ..Needs::copying(&rules, keeps) };
    let tally = feed::pump(source, needs, target, &mut output, &filter)?;
    let status = tally.status().and(exclusions.status());
    tally.finish(output)?;

    let seen = lock(&seen);
    let kept = (seen.forms.len() - seen.excluded) as u64;
    let repeats = tally.records - tally.bad - kept - seen.leaks;
    let leaks =
        if against.is_empty() { String::new() } else { format!(", in --against: {}", seen.leaks) };
    say(format_args!(
        "records: {}, kept: {kept}, repeats: {repeats}{leaks}, bad: {}",
        tally.records, tally.bad
    ));
    status
}
