//! `ninefold generate`.

use std::io::Write;

use clap::Args;
use ninefold::format::{Format, Record, Row, Value, Writer};
use ninefold::picture::Picture;
use ninefold::variant::{Assessment, Game, Grid, Kinds, Share, Solver, Variety};
use ninefold::{Budget, Puzzle};

use crate::command::names::{Choice, format_name};
use crate::command::order::Order;
use crate::command::streams::{Drawing, Target};
use crate::command::{Failure, Output};

#[derive(Args)]
pub(super) struct Options {
    #[command(flatten)]
    order: Order,

    /// easy, medium, hard, expert or extreme; or several whose puzzles share no solution, such as easy:40,hard:20
    #[arg(long, value_name = "GRADE[:COUNT]", value_delimiter = ',')]
    grade: Vec<Share>,

    #[arg(long, value_name = "LIST", help = KINDS, long_help = all_kinds())]
    variant: Option<Kinds>,

    /// Use letters in place of digits, such that this word stands in the solution
    #[arg(long, value_name = "WORD")]
    symbols: Option<String>,

    /// Add each puzzle's rating, grade and number of clues
    #[arg(long)]
    rated: bool,

    /// Print each puzzle's solution after it
    #[arg(long)]
    solution: bool,

    #[command(flatten)]
    drawing: Drawing,

    #[command(flatten)]
    target: Target,
}

const KINDS: &str = "A size and kinds of rule, such as killer or 6x6,thermo";

fn all_kinds() -> String {
    format!(
        "{KINDS}\n\nSizes: {}. Rules for the whole board: {}. Boards and clues: {}. With any rule, the default format is link.",
        Variety::SIZES.map(|size| format!("{size}x{size}")).join(", "),
        Variety::names(Variety::can_be_added),
        Variety::names(|variety| !variety.can_be_added()),
    )
}

/// A new puzzle, with what has been asked for besides.
struct Made {
    puzzle: Puzzle,
    solution: Option<Grid>,
    found: Option<Assessment>,
}

pub(super) fn run(options: Options) -> Result<(), Failure> {
    let Options { order, grade, variant, symbols, rated, solution, drawing, mut target } = options;
    let lettered = |word: &str| variant.unwrap_or_default().with_symbols(word);
    let lettered = symbols.as_deref().map(lettered).transpose();
    let variant =
        lettered.map_err(|cause| Failure::Usage(format!("--symbols: {cause}")))?.or(variant);
    let pictures = drawing.writer(&mut target)?;
    let has_rules = variant.is_some_and(|kinds| !kinds.is_plain());
    let format = target.format().unwrap_or(if has_rules { Format::Link } else { Format::Grid });
    if has_rules && pictures.is_none() && !format.holds_rules() {
        let name = format_name(format);
        let cause = format!("--format {name} cannot hold the rules: give fpuzzles or link");
        return Err(Failure::Usage(cause));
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
    let outcome = plan.run(&mut output, target.threads, |first, puzzles, job| {
        for (number, made) in (first..).zip(Made::all(&puzzles, solution, rated)) {
            match (&pictures, format) {
                (Some(own), _) => {
                    own.draw_numbered(number, None, &made.puzzle, made.picture(), job)
                }
                (_, Format::Fpuzzles | Format::Link) => writer.board(job.text(), &made.titled()),
                _ => made.write(&writer, job.text()),
            }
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

impl Made {
    fn all(puzzles: &[Puzzle], has_solution: bool, is_rated: bool) -> impl Iterator<Item = Self> {
        // To make a puzzle has taken longer than either of these.
        let (solver, budget) = (Solver::new(), Budget::UNLIMITED);
        let mut verdicts = solver.try_solve_all(if has_solution { puzzles } else { &[] }, budget);
        let mut grades = solver.try_rate_all(if is_rated { puzzles } else { &[] }, budget);
        puzzles.iter().map(move |puzzle| {
            let solve = || solver.solve(puzzle, budget).ok();
            let rate = || solver.rate(puzzle, budget).ok()?.ok();
            let solution = verdicts.next().and_then(|quick| quick.or_else(solve)?.proper().ok());
            let found = grades.next().and_then(|quick| quick.or_else(rate));
            Self { puzzle: puzzle.clone(), solution, found }
        })
    }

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
        let mut values = Vec::from_iter(solution.iter().map(Value::Digits));
        if let Some((rating, grade, clues)) = rated {
            let rating = rating.map_or(Value::None, Value::Rating);
            values.extend([rating, Value::Text(grade.name()), Value::Number(clues)]);
        }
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
                self.grade_in_words().iter().for_each(|words| _ = writeln!(out, "{words}"));
                if let Some(solution) = solution {
                    writer.gap(out);
                    writer.grid(out, solution, puzzle);
                }
            }
        }
    }
}
