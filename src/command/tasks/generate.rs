//! `ninefold generate`.

use std::io::Write;

use crate::command::args::Generate;
use crate::command::failure::Failure;
use crate::command::job_output::JobOutput;
use crate::command::names::{Choice, format_name};
use crate::command::output::Output;
use crate::command::pictures::PictureWriter;
use ninefold::format::{Format, Record, Row, Value, Writer};
use ninefold::picture::Picture;
use ninefold::variant::{Assessment, Game, Grid, Solver};
use ninefold::{Budget, Puzzle};

/// How each puzzle is written.
struct Printer<'a> {
    writer: Writer,
    pictures: Option<PictureWriter<'a>>,
    is_rated: bool,
    has_solution: bool,
}

/// A new puzzle, with what has been asked for besides.
struct Made {
    puzzle: Puzzle,
    solution: Option<Grid>,
    found: Option<Assessment>,
}

pub(super) fn run(
    Generate { order, grade, variant, rated, solution, drawing, mut target }: Generate,
) -> Result<(), Failure> {
    let pictures = drawing.writer(&mut target, None)?;
    let has_rules = variant.is_some_and(|kinds| !kinds.is_plain());
    let format = target.format().unwrap_or(if has_rules { Format::Link } else { Format::Grid });
    if has_rules && pictures.is_none() && !format.holds_rules() {
        let name = format_name(format);
        return Err(Failure::Usage(format!(
            "--format {name} cannot hold the rules: give fpuzzles or link"
        )));
    }
    let plan = order.plan(variant, &grade, 1)?;
    let mut output = Output::of(&target)?;
    output.check_extension()(target.chosen().map_or(format_name(format), Choice::name));
    let columns = [("solution", solution), ("rating", rated), ("grade", rated), ("clues", rated)];
    let columns =
        Vec::from_iter(columns.into_iter().filter(|column| column.1).map(|column| column.0));
    let writer = Writer::new(format, None, &columns).colour(output.has_colour());
    let mut header = Vec::new();
    writer.header(&mut header);
    output.write(&header)?;
    let printer = Printer { writer, pictures, is_rated: rated, has_solution: solution };
    let outcome =
        plan.run(&mut output, target.threads, |first, all, job| printer.print(first, &all, job));
    // The puzzles that were found before giving up are kept.
    if matches!(outcome, Ok(()))
        || (matches!(outcome, Err(Failure::GaveUp(_))) && output.has_more_than(header.len()))
    {
        output.commit()?;
    }
    outcome
}

impl Printer<'_> {
    fn print(&self, first: u64, puzzles: &[Puzzle], job: &mut JobOutput<'_>) {
        // To make a puzzle has taken longer than either of these.
        let (solver, budget) = (Solver::new(), Budget::UNLIMITED);
        let mut verdicts =
            solver.try_solve_all(puzzles.iter().filter(|_| self.has_solution), Budget::UNLIMITED);
        let mut grades =
            solver.try_rate_all(puzzles.iter().filter(|_| self.is_rated), Budget::UNLIMITED);
        for (index, puzzle) in (first..).zip(puzzles) {
            let verdict =
                verdicts.next().and_then(|own| own.or_else(|| solver.solve(puzzle, budget).ok()));
            let found = grades
                .next()
                .and_then(|own| own.or_else(|| solver.rate(puzzle, budget).ok()?.ok()));
            let made = Made {
                puzzle: puzzle.clone(),
                solution: verdict.and_then(|own| own.proper().ok()),
                found,
            };
            match (&self.pictures, self.writer.format()) {
                (Some(pictures), _) => {
                    pictures.draw_numbered(index, None, puzzle, made.picture(), job)
                }
                (_, Format::Fpuzzles | Format::Link) => {
                    self.writer.record(job.text(), &made.titled().into(), Row::default());
                }
                _ => made.write(&self.writer, job.text()),
            }
        }
    }
}

impl Made {
    fn grade_in_words(&self) -> Option<String> {
        let (found, clues) = (self.found?, || self.puzzle.givens().clue_count());
        Some(match found.rating() {
            Some(rating) => format!("Rating {rating}, {}, {} clues", found.grade, clues()),
            None => format!("Grade: {}", found.grade),
        })
    }

    /// The solution goes into the puzzle, and the grade is its title.
    fn titled(self) -> Puzzle {
        let title = self.grade_in_words();
        let puzzle = self.solution.iter().fold(self.puzzle, Puzzle::with_solution);
        title.as_deref().into_iter().fold(puzzle, Puzzle::with_title)
    }

    /// With its solution below it, and then its rules and its grade.
    fn picture(&self) -> Picture {
        let game = Game::new(self.puzzle.clone());
        let solved = self.solution.iter().map(|own| Picture::of_variant_solution(&game, own));
        let picture =
            solved.fold(Picture::of_variant(&game), |above, below| above.caption("").above(below));
        self.grade_in_words().as_deref().into_iter().fold(picture, Picture::note)
    }

    fn write(&self, writer: &Writer, out: &mut Vec<u8>) {
        let Self { puzzle, solution, found } = self;
        let rated = found.map(|own| (own.rating(), own.grade, puzzle.givens().clue_count() as u64));
        let columns = rated.map(|(rating, grade, clues)| {
            [
                rating.map_or(Value::None, Value::Rating),
                Value::Text(grade.name()),
                Value::Number(clues),
            ]
        });
        let values =
            Vec::from_iter(solution.iter().map(Value::Digits).chain(columns.into_iter().flatten()));
        writer.gap(out);
        writer.record(out, &Record::from(puzzle.clone()), Row::default().values(&values));
        let join = |out: &mut Vec<u8>| out.last_mut().into_iter().for_each(|end| *end = b' ');
        match writer.format() {
            Format::Csv | Format::Json => {}
            Format::Line => {
                if let Some(solution) = solution {
                    join(out);
                    writer.grid(out, solution, puzzle);
                }
                if let Some((rating, grade, clues)) = rated {
                    join(out);
                    let rating = rating.map_or("-".to_owned(), |own| own.to_string());
                    let _ = writeln!(out, "{rating} {grade} {clues}");
                }
            }
            _ => {
                out.extend(
                    self.grade_in_words().iter().flat_map(|words| words.bytes().chain([b'\n'])),
                );
                if let Some(solution) = solution {
                    writer.gap(out);
                    writer.grid(out, solution, puzzle);
                }
            }
        }
    }
}
