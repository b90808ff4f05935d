//! How the library's values are spelt on the command line.

use std::path::Path;

use clap::Arg;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use ninefold::format::{Format, InputFormat};
use ninefold::{Grade, Level, MarkStyle, Symmetry};

/// What `--format` can name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Choice {
    Plain(Format),
    Serate,
    Svg,
    Png,
    Pdf,
    Html,
}

impl Choice {
    /// How its boards are written.
    pub(super) fn format(self) -> Format {
        match self {
            Self::Plain(format) => format,
            Self::Serate => Format::Line,
            Self::Svg | Self::Png | Self::Pdf | Self::Html => Format::Pretty,
        }
    }

    pub(super) fn is_picture(self) -> bool {
        matches!(self, Self::Svg | Self::Png | Self::Pdf)
    }

    pub(super) fn name(self) -> &'static str {
        FORMATS.iter().find(|known| known.1 == self).map_or("", |known| known.0)
    }
}

/// Those that every command has come first.
const FORMATS: [(&str, Choice, &str); 13] = [
    ("grid", Choice::Plain(Format::Grid), "Nine lines of nine digits, 0 for a blank"),
    ("line", Choice::Plain(Format::Line), "81 characters on one line, . for a blank"),
    ("pretty", Choice::Plain(Format::Pretty), "With box lines, for people"),
    ("csv", Choice::Plain(Format::Csv), "A table with a header"),
    ("json", Choice::Plain(Format::Json), "One object on each line"),
    ("fpuzzles", Choice::Plain(Format::Fpuzzles), "f-puzzles' JSON, with the rules of a variant"),
    ("link", Choice::Plain(Format::Link), "A link that opens in SudokuPad"),
    ("text", Choice::Plain(Format::Text), "The rules, the clues and the givens in words"),
    ("svg", Choice::Svg, "A picture; several boards go to numbered files"),
    ("png", Choice::Png, "The same, in pixels"),
    ("pdf", Choice::Pdf, "The same, for print"),
    ("html", Choice::Html, "A page with a picture of each step"),
    ("serate", Choice::Serate, "BOARD ED=ER/EP/ED, as on the forums"),
];
const COMMON: usize = 5;

/// Each has a name, a value, and perhaps some help.
fn one_of<T: Copy + Send + Sync + 'static>(
    values: impl IntoIterator<Item = (&'static str, T, &'static str)>,
) -> impl TypedValueParser<Value = T> {
    let values = Vec::from_iter(values);
    let possible = |&(name, _, help): &(&'static str, T, &'static str)| {
        if help.is_empty() { PossibleValue::new(name) } else { PossibleValue::new(name).help(help) }
    };
    PossibleValuesParser::new(Vec::from_iter(values.iter().map(possible))).try_map(move |name| {
        values
            .iter()
            .find(|value| value.0.eq_ignore_ascii_case(&name))
            .map(|value| value.1)
            .ok_or("unknown")
    })
}

/// The common formats, and those with these names.
pub(super) fn formats(more: &[&str]) -> impl TypedValueParser<Value = Choice> + use<> {
    let (common, special) = FORMATS.split_at(COMMON);
    one_of(Vec::from_iter(
        common.iter().chain(special.iter().filter(|known| more.contains(&known.0))).copied(),
    ))
}

/// Gives a command's `--format` more to choose from.
pub(super) fn also(more: &'static [&str]) -> impl FnOnce(Arg) -> Arg {
    |format| format.value_parser(formats(more))
}

/// The ending of a file's name, spelt as the format that it stands for.
pub(super) fn ending_of(path: &Path) -> String {
    let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    match ending.as_str() {
        "jsonl" | "ndjson" => "json".to_owned(),
        "htm" => "html".to_owned(),
        _ => ending,
    }
}

pub(super) fn format_name(format: Format) -> &'static str {
    Choice::Plain(format).name()
}

const INPUT_FORMATS: [(&str, InputFormat, &str); 5] = [
    ("grid", InputFormat::Grid, "Boards over several lines, as digits or pencilmarks"),
    ("line", InputFormat::Line, "A board on every line, with anything beside it"),
    ("csv", InputFormat::Csv, "A table with a column of boards, or a 9×9 sheet"),
    ("json", InputFormat::Json, "JSON or JSON Lines"),
    ("xml", InputFormat::Xml, "OpenSudoku XML"),
];

pub(super) fn input_formats() -> impl TypedValueParser<Value = InputFormat> {
    one_of(INPUT_FORMATS)
}

pub(super) fn input_format(name: &str) -> Result<InputFormat, String> {
    let found = INPUT_FORMATS.iter().find(|own| own.0 == name).map(|own| own.1);
    found.ok_or_else(|| format!("expected one of {}", INPUT_FORMATS.map(|own| own.0).join(", ")))
}

pub(super) fn input_format_name(format: InputFormat) -> &'static str {
    INPUT_FORMATS.iter().find(|own| own.1 == format).map_or("", |own| own.0)
}

pub(super) fn symmetries() -> impl TypedValueParser<Value = Symmetry> {
    one_of(Symmetry::ALL.iter().map(|&symmetry| (symmetry.name(), symmetry, "")))
}

pub(super) fn grades() -> impl TypedValueParser<Value = Grade> {
    one_of(Grade::ALL.iter().map(|&grade| (grade.name(), grade, "")))
}

pub(super) fn mark_styles() -> impl TypedValueParser<Value = MarkStyle> {
    one_of([
        ("candidates", MarkStyle::Candidates, "All the digits that a cell may still have"),
        ("notes", MarkStyle::Notes, "Reminders, from which nothing follows"),
        ("centre", MarkStyle::Centre, "Used where they hold the right digit, and never a mistake"),
    ])
}

pub(super) fn levels() -> impl TypedValueParser<Value = Level> {
    one_of([
        ("where", Level::Where, "Only where to look"),
        ("technique", Level::Technique, "Also what to look for"),
        ("full", Level::Full, "All"),
    ])
}
