//! `ninefold solve`.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::command::args::{Solve, Timed};
use crate::command::batch::{Batch, Either, Item};
use crate::command::failure::{Failure, say};
use crate::command::feed::{self, Keeps, Needs};
use crate::command::job_output::JobOutput;
use crate::command::pictures::PictureWriter;
use crate::command::tally::Tally;
use crate::command::watch::{Watch, solutions_so_far};
use ninefold::format::{Format, Puzzle, Record, Row, Value};
use ninefold::picture::Picture;
use ninefold::{Solver, Undecided, Verdict, variant};

#[derive(Default)]
struct Totals {
    by_status: [AtomicU64; 3],
    has_solutions: AtomicBool,
    wrong_solutions: AtomicU64,
}

/// What the whole run shares.
struct Solving<'a> {
    totals: Totals,
    watch: Watch,
    variants: variant::Solver,
    pictures: Option<PictureWriter<'a>>,
}

pub(super) fn run(
    Solve { rules, drawing, timed: Timed { time_limit, mut streams } }: Solve,
) -> Result<(), Failure> {
    let pictures = drawing.writer(&mut streams.target)?;
    let is_puzzle = matches!(streams.target.format(), Some(Format::Fpuzzles | Format::Link));
    let keeps = if is_puzzle { Keeps::InText } else { Keeps::InTables };
    let needs = Needs::variants(&rules).keeping(keeps);
    let variants = streams.target.solver();
    let solving =
        Solving { totals: Totals::default(), watch: Watch::new(time_limit), variants, pictures };
    let tally = feed::run(&streams, needs, |batch, job| solving.batch(&batch, job))?;
    let Solving { totals, watch, .. } = solving;
    if tally.has_table || totals.has_solutions.load(Relaxed) {
        say(summary(&tally, &totals));
    }
    tally.status().and(watch.status())
}

impl Solving<'_> {
    fn batch(&self, batch: &Batch, job: &mut JobOutput<'_>) {
        let Self { totals, watch, .. } = self;
        let verdicts =
            watch.all(batch, |records, budget| Solver::new().solve_all_within(records, budget));
        let is_checked = batch.columns.as_deref().is_some_and(|columns| columns.has_solutions());
        totals.has_solutions.fetch_or(is_checked, Relaxed);
        let mut by_status = [0; 3];
        batch.answer_either(job, &["status", "solution"], |either, job| match either {
            Either::Classic(item) => {
                match &verdicts[item.index] {
                    Ok(verdict) => {
                        by_status[usize::from(verdict.status())] += 1;
                        self.classic(batch, &item, verdict, is_checked, job);
                    }
                    Err(end) => self.undecided(batch, &item, *end, job),
                }
                job.spill()
            }
            Either::Variant(item) => {
                match watch
                    .start(batch, item.record)
                    .search(|budget| self.variants.solve(item.puzzle, budget))
                {
                    Ok(verdict) => {
                        by_status[usize::from(verdict.status())] += 1;
                        self.variant(batch, &item, &verdict, job);
                    }
                    Err(end) => self.undecided(batch, &item, end, job),
                }
                job.spill()
            }
        });
        for (total, count) in totals.by_status.iter().zip(by_status) {
            total.fetch_add(count, Relaxed);
        }
    }

    fn undecided<P>(
        &self,
        batch: &Batch,
        item: &Item<'_, P>,
        end: Undecided,
        job: &mut JobOutput<'_>,
    ) {
        match self.pictures {
            Some(_) => drop(self.watch.report(batch, job, item.record, &solutions_so_far(end))),
            None => self.watch.undecided(batch, job, item, &solutions_so_far(end)),
        }
    }

    /// Reports the flaw of a record's stated solution. Returns the words, for its row.
    fn complain(
        &self,
        batch: &Batch,
        record: &Record,
        flaw: &str,
        job: &mut JobOutput<'_>,
    ) -> String {
        let complaint = format!("wrong solution: {flaw}");
        self.totals.wrong_solutions.fetch_add(1, Relaxed);
        batch.report(job, record, &complaint);
        complaint
    }

    #[inline]
    fn classic(
        &self,
        batch: &Batch,
        item: &Item<'_>,
        verdict: &Verdict,
        is_checked: bool,
        job: &mut JobOutput<'_>,
    ) {
        let stated = is_checked.then(|| item.record.solution()).flatten();
        let flaw = stated.and_then(|stated| flaw(item.puzzle, stated));
        let complaint = flaw.map(|flaw| self.complain(batch, item.record, &flaw, job));
        if matches!(verdict, Verdict::Multiple) {
            batch.mention_other_rules(job, item.record);
        }
        if let Some(pictures) = &self.pictures {
            let picture = match verdict.proper() {
                Ok(solution) => Picture::of_solution(&item.game(), &solution),
                Err(improper) => {
                    batch.report(job, item.record, &improper.to_string());
                    Picture::of_game(&item.game()).caption(&improper.to_string())
                }
            };
            pictures.draw(batch, item, picture, job);
        } else if matches!(item.writer.format(), Format::Fpuzzles | Format::Link) {
            write_solved(
                batch,
                item,
                verdict.status(),
                verdict.unique().map(Into::into).as_ref(),
                job,
            );
        } else {
            write(item, verdict, complaint.as_deref(), job.text());
        }
    }

    fn variant(
        &self,
        batch: &Batch,
        item: &Item<'_, variant::Puzzle>,
        verdict: &variant::Verdict,
        job: &mut JobOutput<'_>,
    ) {
        let flaw = item
            .record
            .grid(None)
            .and_then(|stated| stated.map_or_else(Some, |grid| item.puzzle.violation(&grid)));
        let complaint = flaw.map(|flaw| self.complain(batch, item.record, &flaw, job));
        if *verdict == variant::Verdict::Multiple {
            batch.mention_other_rules(job, item.record);
        }
        if let Some(pictures) = &self.pictures {
            let game = item.record.variant_game(item.puzzle);
            let picture = match verdict.clone().proper() {
                Ok(solution) => Picture::of_variant_solution(&game, &solution),
                Err(improper) => {
                    batch.report(job, item.record, &improper.to_string());
                    Picture::of_variant(&game).caption(&improper.to_string())
                }
            };
            return pictures.draw(batch, item, picture, job);
        }
        let (status, format) = (verdict.status(), item.writer.format());
        match verdict.unique() {
            solution if matches!(format, Format::Fpuzzles | Format::Link) => {
                write_solved(batch, item, status, solution, job)
            }
            solution if item.is_tabular() => {
                let solution = solution.map(ToString::to_string);
                let values = &[
                    Value::Number(status.into()),
                    solution.as_deref().map_or(Value::None, Value::Text),
                ];
                item.write(job.text(), Row::default().values(values).error(complaint.as_deref()));
            }
            Some(solution) => {
                job.text().extend_from_slice(if format == Format::Line { b"1 " } else { b"1\n" });
                item.writer.variant_grid(job.text(), solution, item.puzzle);
            }
            None => job.text().extend_from_slice(&[b'0' + status, b'\n']),
        }
    }
}

/// The puzzle, with its solution if it has just one.
fn write_solved<P>(
    batch: &Batch,
    item: &Item<'_, P>,
    status: u8,
    solution: Option<&variant::Grid>,
    job: &mut JobOutput<'_>,
) {
    match item.record.to_variant().zip(solution) {
        Some((puzzle, solution)) => item.write(
            job.text(),
            Row::default().variant(&puzzle.into_owned().with_solution(solution)),
        ),
        None => {
            let count = if status == 0 { "no solution" } else { "several solutions" };
            batch.report(
                job,
                item.record,
                &format!("the puzzle has {count}, and is written as it came"),
            );
            item.write(job.text(), Row::default());
        }
    }
}

#[inline]
fn write(item: &Item<'_>, verdict: &Verdict, error: Option<&str>, out: &mut Vec<u8>) {
    let (writer, status) = (item.writer, verdict.status());
    match verdict {
        _ if item.is_tabular() => {
            let solution = verdict.unique();
            let values =
                &[Value::Number(status.into()), solution.as_ref().map_or(Value::None, Value::Grid)];
            item.write(out, Row::default().values(values).error(error));
        }
        Verdict::Unique(solution) => {
            out.extend_from_slice(if writer.format() == Format::Line { b"1 " } else { b"1\n" });
            writer.board(out, &Puzzle::Givens(*solution), item.puzzle);
        }
        Verdict::NoSolution | Verdict::Multiple => out.extend_from_slice(&[b'0' + status, b'\n']),
    }
}

/// Why a stated solution does not solve the puzzle. One of several solutions is right too.
fn flaw(puzzle: &Puzzle, stated: Result<Puzzle, String>) -> Option<String> {
    stated
        .and_then(|stated| {
            stated.givens().solves(puzzle.candidates()).map_err(|violation| violation.to_string())
        })
        .err()
}

fn summary(tally: &Tally, totals: &Totals) -> String {
    let [none, unique, multiple] = totals.by_status.each_ref().map(|count| count.load(Relaxed));
    let mut summary = format!(
        "records: {}, solved: {unique}, no solution: {none}, several solutions: {multiple}, bad: {}",
        tally.records, tally.bad
    );
    if totals.has_solutions.load(Relaxed) {
        summary += &format!(", wrong solutions: {}", totals.wrong_solutions.load(Relaxed));
    }
    summary
}
