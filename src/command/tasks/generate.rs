//! `ninefold generate`.

use std::io::Write;

use crate::command::args::Generate;
use crate::command::failure::{Failure, say};
use crate::command::job_output::JobOutput;
use crate::command::names::{Choice, format_name};
use crate::command::output::Output;
use crate::command::pictures::PictureWriter;
use ninefold::any::Made;
use ninefold::format::{Format, Puzzle, Record, Row, Value, Writer};
use ninefold::picture::Picture;
use ninefold::{Game, Grade, Grid, Rater, Rating, Solver, variant};

/// How each puzzle is written.
struct Printer<'a> {
    writer: Writer,
    pictures: Option<PictureWriter<'a>>,
    is_rated: bool,
    has_solution: bool,
}

/// What `--rated` adds. Only a classic puzzle has a rating.
#[derive(Clone, Copy)]
struct Rated {
    rating: Option<Rating>,
    grade: Grade,
    clues: usize,
}

pub(super) fn run(
    Generate { order, grade, variant, rated, solution, drawing, mut target }: Generate,
) -> Result<(), Failure> {
    let pictures = drawing.writer(&mut target)?;
    let plan = order.plan(variant, &grade, 1)?;
    let mut output = Output::of(&target)?;
    let has_rules = variant.is_some_and(|kinds| !kinds.is_plain());
    let format = target.format().unwrap_or(if has_rules { Format::Link } else { Format::Grid });
    if has_rules && pictures.is_none() && matches!(format, Format::Grid | Format::Pretty) {
        say(
            "ninefold: warning: only the givens are written; --format fpuzzles or link keeps the rules",
        );
    }
    output.check_extension()(target.choice.map_or(format_name(format), Choice::name));
    let columns = [("solution", solution), ("rating", rated), ("grade", rated), ("clues", rated)];
    let columns =
        Vec::from_iter(columns.into_iter().filter(|column| column.1).map(|column| column.0));
    let writer = Writer::new(format, None, &columns).colour(output.has_colour());
    let mut header = Vec::new();
    writer.header(&mut header);
    output.write(&header)?;
    let printer = Printer { writer, pictures, is_rated: rated, has_solution: solution };
    let outcome = plan.run(&mut output, target.threads, |first, made, job| match made {
        Made::Classic(puzzles) => printer.classic(first, &puzzles, job),
        Made::Variant(all) => {
            all.into_iter().zip(0..).for_each(|(made, at)| printer.variant(first + at, made, job))
        }
    });
    // The puzzles that were found before giving up are kept.
    if matches!(outcome, Ok(()))
        || (matches!(outcome, Err(Failure::GaveUp(_))) && output.has_more_than(header.len()))
    {
        output.commit()?;
    }
    outcome
}

impl Printer<'_> {
    fn classic(&self, first: u64, puzzles: &[Grid], job: &mut JobOutput<'_>) {
        let verdicts = Solver::new().solve_all(if self.has_solution { puzzles } else { &[] });
        let ratings = Rater::new().rate_all(if self.is_rated { puzzles } else { &[] });
        for (index, puzzle) in puzzles.iter().enumerate() {
            let solution = verdicts.get(index).and_then(|verdict| verdict.unique());
            let rating = ratings.get(index).and_then(|found| Some(found.ok()?.rating));
            let rated =
                rating.map(|own| Rated { rating, grade: own.grade(), clues: puzzle.clue_count() });
            if let Some(pictures) = &self.pictures {
                let game = Game::new(*puzzle);
                let solved = solution.map(|solution| Picture::of_solution(&game, &solution));
                pictures.draw_numbered(
                    first + index as u64,
                    None,
                    || Some((*puzzle).into()),
                    stacked(Picture::of_game(&game), solved, rated),
                    job,
                );
            } else if self.writes_documents() {
                self.document((*puzzle).into(), solution.map(Into::into), rated, job.text());
            } else {
                let givens = Puzzle::Givens(*puzzle);
                let board = |out: &mut _| {
                    solution
                        .into_iter()
                        .for_each(|own| self.writer.board(out, &Puzzle::Givens(own), &givens))
                };
                let solution =
                    solution.as_ref().map(|solution| (Value::Grid(solution), &board as _));
                self.write(
                    &Record::from(givens.clone()),
                    Row::default(),
                    solution,
                    rated,
                    job.text(),
                );
            }
        }
    }

    fn variant(&self, number: u64, made: variant::Generated, job: &mut JobOutput<'_>) {
        let variant::Generated { puzzle, solution, assessment, .. } = made;
        let clues = puzzle.givens().digits().iter().filter(|&&digit| digit != 0).count();
        let rated = self.is_rated.then_some(Rated { rating: None, grade: assessment.grade, clues });
        if let Some(pictures) = &self.pictures {
            let game = variant::Game::new(puzzle);
            let solved = self.has_solution.then(|| Picture::of_variant_solution(&game, &solution));
            let puzzle = || Some(game.puzzle().clone().into());
            pictures.draw_numbered(
                number,
                None,
                puzzle,
                stacked(Picture::of_variant(&game), solved, rated),
                job,
            );
        } else if self.writes_documents() {
            self.document(puzzle, self.has_solution.then_some(solution), rated, job.text());
        } else {
            let (text, board) = (solution.to_string(), |out: &mut _| {
                self.writer.variant_grid(out, &solution, &puzzle)
            });
            let solution = self.has_solution.then_some((Value::Text(&text), &board as _));
            self.write(
                &Record::from(Puzzle::Givens(Grid::EMPTY)),
                Row::default().variant(&puzzle),
                solution,
                rated,
                job.text(),
            );
        }
    }

    fn writes_documents(&self) -> bool {
        matches!(self.writer.format(), Format::Fpuzzles | Format::Link)
    }

    /// The solution goes into the puzzle, and the grade is its title.
    fn document(
        &self,
        puzzle: variant::Puzzle,
        solution: Option<variant::Grid>,
        rated: Option<Rated>,
        out: &mut Vec<u8>,
    ) {
        let puzzle = solution.iter().fold(puzzle, variant::Puzzle::with_solution);
        let puzzle =
            rated.map(in_words).as_deref().into_iter().fold(puzzle, variant::Puzzle::with_title);
        self.writer.record(
            out,
            &Record::from(Puzzle::Givens(Grid::EMPTY)),
            Row::default().variant(&puzzle),
        );
    }

    /// A solution is a table's value, or else is written by its function.
    fn write(
        &self,
        record: &Record,
        row: Row<'_>,
        solution: Option<Solution<'_>>,
        rated: Option<Rated>,
        out: &mut Vec<u8>,
    ) {
        let (writer, format) = (&self.writer, self.writer.format());
        let columns = rated.map(|Rated { rating, grade, clues }| {
            [
                rating.map_or(Value::None, Value::Rating),
                Value::Text(grade.name()),
                Value::Number(clues as u64),
            ]
        });
        let values = Vec::from_iter(
            solution.map(|own| own.0).into_iter().chain(columns.into_iter().flatten()),
        );
        writer.gap(out);
        writer.record(out, record, row.values(&values));
        if format.is_tabular() {
            return;
        }
        let join = |out: &mut Vec<u8>| {
            out.pop();
            out.push(b' ');
        };
        if let Some(rated) = rated.filter(|_| format != Format::Line) {
            let _ = writeln!(out, "{}", in_words(rated));
        }
        if let Some((_, board)) = solution {
            if format == Format::Line {
                join(out)
            } else {
                writer.gap(out)
            }
            board(out);
        }
        if let Some(Rated { rating, grade, clues }) = rated.filter(|_| format == Format::Line) {
            join(out);
            let _ = writeln!(
                out,
                "{} {grade} {clues}",
                rating.map_or("-".to_owned(), |own| own.to_string())
            );
        }
    }
}

type Solution<'a> = (Value<'a>, &'a dyn Fn(&mut Vec<u8>));

/// A puzzle with its solution below it, and then its rules and its grade.
fn stacked(puzzle: Picture, solved: Option<Picture>, rated: Option<Rated>) -> Picture {
    let picture = solved.into_iter().fold(puzzle, |above, below| above.caption("").above(below));
    rated.map(in_words).as_deref().into_iter().fold(picture, Picture::note)
}

fn in_words(Rated { rating, grade, clues }: Rated) -> String {
    match rating {
        Some(rating) => format!("Rating {rating}, {grade}, {clues} clues"),
        None => format!("Grade: {grade}"),
    }
}
