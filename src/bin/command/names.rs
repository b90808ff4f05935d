//! How the library's values are spelt on the command line.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use ninefold::book::Paper;
use ninefold::format::{Format, InputFormat};
use ninefold::{Grade, Symmetry};

const FORMATS: [(&str, Format, &str); 6] = [
    ("grid", Format::Grid, "Nine lines of nine digits, 0 for a blank"),
    ("line", Format::Line, "81 characters on one line, . for a blank"),
    ("pretty", Format::Pretty, "With box lines, for people"),
    ("csv", Format::Csv, "A table with a header"),
    ("json", Format::Json, "One object on each line"),
    ("svg", Format::Svg, "A picture of one board, from convert"),
];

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

pub(super) fn formats() -> impl TypedValueParser<Value = Format> {
    one_of(FORMATS)
}

pub(super) fn format_name(format: Format) -> &'static str {
    FORMATS.iter().find(|known| known.1 == format).map_or("", |known| known.0)
}

pub(super) fn input_formats() -> impl TypedValueParser<Value = InputFormat> {
    one_of([
        ("grid", InputFormat::Grid, "Boards over several lines, as digits or pencilmarks"),
        ("line", InputFormat::Line, "A board on every line, with anything beside it"),
        ("csv", InputFormat::Csv, "A table with a column of boards, or a 9×9 sheet"),
        ("json", InputFormat::Json, "JSON or JSON Lines"),
        ("xml", InputFormat::Xml, "OpenSudoku XML"),
    ])
}

pub(super) fn symmetries() -> impl TypedValueParser<Value = Symmetry> {
    one_of(Symmetry::ALL.iter().map(|&symmetry| (symmetry.name(), symmetry, "")))
}

pub(super) fn grades() -> impl TypedValueParser<Value = Grade> {
    one_of(Grade::ALL.iter().map(|&grade| (grade.name(), grade, "")))
}

pub(super) fn papers() -> impl TypedValueParser<Value = Paper> {
    one_of([("a4", Paper::A4, ""), ("letter", Paper::LETTER, "")])
}
