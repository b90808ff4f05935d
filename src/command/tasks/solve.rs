//! `ninefold solve`.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use ninefold::Budget;
use ninefold::format::{Format, Row, Value};
use ninefold::picture::Picture;
use ninefold::variant::Verdict;

use crate::command::streams::Drawing;
use crate::command::tally::Tally;
use crate::command::{Failure, Item, JobOutput, Keeps, Needs, Timed, feed, prose, say};

#[derive(Default)]
struct Totals {
    by_status: [AtomicU64; 3],
    has_solutions: AtomicBool,
    wrong_solutions: AtomicU64,
}

pub(super) fn run(mut timed: Timed<Drawing>) -> Result<(), Failure> {
    let pictures = timed.drawing.writer(&mut timed.streams.target)?;
    let is_puzzle = matches!(timed.streams.target.format(), Some(Format::Fpuzzles | Format::Link));
    let needs = Needs::of(&timed, if is_puzzle { Keeps::InText } else { Keeps::InTables });
    let needs = Needs { has_words: true, ..needs };
    let (solver, totals) = (timed.solver(), Totals::default());
    let tally = feed::run(&timed.streams, needs, |batch, job| {
        let is_checked = batch.columns.as_deref().is_some_and(|columns| columns.has_solutions());
        totals.has_solutions.fetch_or(is_checked, Relaxed);
        let quick = Vec::from_iter(solver.try_solve_all(batch.puzzles(), Budget::UNLIMITED));
        let mut by_status = [0; 3];
        batch.answer_with(&quick, job, &["status", "solution"], |item, quick, job| {
            let alone;
            let found = if let Some(verdict) = quick {
                Ok(verdict)
            } else {
                alone = item.search(|budget| solver.solve(item.puzzle, budget));
                alone.as_ref()
            };
            match found {
                Ok(verdict) => {
                    by_status[usize::from(verdict.status())] += 1;
                    let complaint = is_checked.then(|| totals.complaint(item, job)).flatten();
                    match &pictures {
                        Some(pictures) => pictures.draw(item, picture(item, verdict, job), job),
                        None => write(item, verdict, complaint.as_deref(), job),
                    }
                }
                Err(known) if pictures.is_some() => _ = item.report_late(job, known),
                Err(known) => item.undecided(job, known),
            }
            job.spill()
        });
        for (total, count) in totals.by_status.iter().zip(by_status) {
            total.fetch_add(count, Relaxed);
        }
    })?;
    if tally.has_table || totals.has_solutions.load(Relaxed) {
        say(summary(&tally, &totals));
    }
    tally.status()
}

impl Totals {
    /// Reports the flaw of the solution in a row, and returns the words. One of several is right too.
    fn complaint(&self, item: &Item<'_>, job: &mut JobOutput<'_>) -> Option<String> {
        let flaw = match item.record.solution()? {
            Ok(stated) => item.puzzle.violation(&stated.givens())?,
            Err(error) => error.to_string(),
        };
        let complaint = format!("wrong solution: {flaw}");
        self.wrong_solutions.fetch_add(1, Relaxed);
        item.report(job, &complaint);
        Some(complaint)
    }
}

#[inline]
fn write(item: &Item<'_>, verdict: &Verdict, error: Option<&str>, job: &mut JobOutput<'_>) {
    let (status, is_told) =
        (verdict.status(), item.batch.run.is_terminal && !item.puzzle.is_plain());
    // Among many puzzles it would only be in the way.
    if status == 0 && !is_told && item.number == 0 && item.batch.records.len() == 1 {
        item.advice(status)
            .into_iter()
            .for_each(|own| item.report(job, format_args!("no solution: {own}")));
    }
    let out = job.text();
    match (item.writer.format(), verdict.unique()) {
        (Format::Csv | Format::Json, solution) => {
            let values =
                &[Value::Number(status.into()), solution.map_or(Value::None, Value::Digits)];
            item.write(out, Row::default().values(values).error(error));
        }
        (Format::Fpuzzles | Format::Link, Some(solution)) => {
            item.write(out, Row::default().puzzle(&item.puzzle.clone().with_solution(solution)));
        }
        (Format::Fpuzzles | Format::Link, None) => {
            item.write(out, Row::default());
            let count = if status == 0 { "no solution" } else { "several solutions" };
            item.report(job, format_args!("the puzzle has {count}, and is written as it came"));
        }
        (Format::Pretty, solution) if is_told => {
            let advice = item.advice(status).unwrap_or_default();
            item.writer.gap(out);
            out.extend(
                prose::wrapped("", &format!("{} {advice}", Verdict::in_words(status))).bytes(),
            );
            solution.into_iter().for_each(|own| item.writer.grid(out, own, item.puzzle));
        }
        (format, Some(solution)) => {
            out.extend_from_slice(if format == Format::Line { b"1 " } else { b"1\n" });
            item.writer.grid(out, solution, item.puzzle);
        }
        (_, None) => out.extend_from_slice(&[b'0' + status, b'\n']),
    }
}

fn picture(item: &Item<'_>, verdict: &Verdict, job: &mut JobOutput<'_>) -> Picture {
    match verdict.clone().proper() {
        Ok(solution) => Picture::of_variant_solution(&item.game(), &solution),
        Err(improper) => {
            item.report(job, improper);
            Picture::of_variant(&item.game()).caption(&improper.to_string())
        }
    }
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
