//! The options that most commands share: where boards come from, and where and how results go.

use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum, ValueHint, value_parser};
use ninefold::format::{BoxShape, Format, InputFormat};
use ninefold::threads::Threads;
use ninefold::variant::{Additions, Solver, Variety};

use super::failure::Failure;
use super::names::{Choice, ending_of, formats, input_formats};
use super::order::seconds;

// Those of a command that takes any puzzle, and so may take long. `D` is `Drawing` if it can draw.
#[derive(Args)]
pub(super) struct Timed<D: Args = ()> {
    #[command(flatten)]
    pub(super) rules: Rules,

    #[command(flatten)]
    pub(super) drawing: D,

    /// Give up on a board after this long, and print "undecided" for it
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub(super) time_limit: Option<Duration>,

    #[command(flatten)]
    pub(super) streams: Streams,
}

impl<D: Args> Timed<D> {
    pub(super) fn solver(&self) -> Solver {
        Solver::new().threads(self.streams.target.threads())
    }
}

#[derive(Args)]
pub(super) struct Rules {
    #[arg(long, value_name = "LIST")]
    #[arg(help = format!("Add rules to every board: {}", Variety::names(Variety::can_be_added)))]
    pub(super) variant: Option<Additions>,
}

#[derive(Args, Clone)]
pub(super) struct Streams {
    #[command(flatten)]
    pub(super) source: Source,
    #[command(flatten)]
    pub(super) target: Target,
}

#[derive(Args, Clone, Default)]
pub(super) struct Source {
    /// Files of boards; standard input if there are none, or for -
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub(super) files: Vec<PathBuf>,

    /// How to read the input [default: worked out from it]
    #[arg(long, value_name = "FORMAT", value_parser = input_formats())]
    pub(super) input_format: Option<InputFormat>,

    /// The column or JSON key that holds the puzzles: a name, or a number from 1
    #[arg(long, value_name = "NAME")]
    pub(super) column: Option<String>,

    /// The height and the width of the boxes of plain boards, such as 3x2 [default: no higher than wide]
    #[arg(long, value_name = "HxW")]
    pub(super) boxes: Option<BoxShape>,

    /// Read each puzzle's givens alone, without the rules that its record, document or link states
    #[arg(long)]
    pub(super) ignore_rules: bool,

    /// Say how each file is laid out, and which of its lines are set aside
    #[arg(short, long)]
    pub(super) verbose: bool,
}

#[derive(Args, Clone)]
pub(super) struct Target {
    /// How to write the results [default: by the output's name, or else like the input, or else grid]
    #[arg(short = 'f', long = "format", id = "format", value_name = "FORMAT", value_parser = formats(&[]))]
    pub(super) choice: Option<Choice>,

    /// Write to this file, which is replaced only at the end of the run
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub(super) output: Option<PathBuf>,

    /// Threads to work with [default: all cores]
    #[arg(short = 'j', long, value_name = "N")]
    pub(super) threads: Option<NonZero<usize>>,
}

impl Target {
    pub(super) fn format(&self) -> Option<Format> {
        self.chosen().map(Choice::format)
    }

    /// That of `--format`, or else the one that the output's name promises.
    pub(super) fn chosen(&self) -> Option<Choice> {
        let tables = [Format::Csv, Format::Json].map(Choice::Plain);
        self.choice.or_else(|| self.promised(&tables))
    }

    fn promised(&self, choices: &[Choice]) -> Option<Choice> {
        let ending = ending_of(self.output.as_deref()?);
        choices.iter().copied().find(|choice| ending == choice.name())
    }

    /// Without `--format`, the output's name may choose one of these too.
    pub(super) fn infer(&mut self, choices: &[Choice]) {
        self.choice = self.choice.or_else(|| self.promised(choices));
    }

    /// For a command that writes sentences, unless it is asked for JSON.
    pub(super) fn for_prose(&mut self, command: &str) -> Result<(), Failure> {
        self.choice = Some(Choice::Plain(match self.format() {
            Some(Format::Json) => Format::Json,
            Some(Format::Csv) => {
                return Err(Failure::Usage(format!("{command} writes text, or --format json")));
            }
            _ => Format::Pretty,
        }));
        Ok(())
    }

    pub(super) fn threads(&self) -> Threads {
        self.threads.map_or(Threads::ALL, Threads::new)
    }
}

#[derive(Args, Clone)]
pub(super) struct Drawing {
    /// The width of a picture, which for a PDF is in points [default: 600]
    #[arg(long, value_name = "PIXELS", value_parser = value_parser!(u32).range(64..=8000))]
    pub(super) size: Option<u32>,

    /// Text to put under a picture. It may hold {number}, {grade}, {rating}, and {NAME} for a column
    #[arg(long, value_name = "TEXT")]
    pub(super) caption: Option<String>,

    /// The inks of a picture [default: colour]
    #[arg(long)]
    pub(super) ink: Option<Ink>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum Ink {
    #[value(alias = "color")]
    Colour,
    /// Black and grey alone, for a newspaper
    Black,
}
