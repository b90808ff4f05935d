//! Decides how a file is laid out, once, from its lines up to its first board.

use std::fmt;
use std::sync::Arc;

use super::cells::{is_cell, plain};
use super::columns::{Columns, cell_spans, names_a_puzzle};
use super::line::{Classifier, Line, is_comment};
use super::packed::{self, SURELY_A_BOARD};
use super::sheet::Spacing;
use super::source::{LONGEST, Source};
use super::splitter::{Splitter, has_numbers, names};
use super::{InputFormat, Rule, json, xml};
use crate::format::record::{Field, decode};
use crate::quote::quoted;

/// How far the first board is looked for. All of that is held in memory.
const MOST_EVIDENCE: usize = 16 * LONGEST;
/// The lines of a first row: a puzzle and its solution, a cell on each, and some words.
const MOST_ROW_LINES: usize = 200;
/// A tab is seldom text, and a comma often.
const SEPARATORS: [u8; 3] = [b'\t', b';', b','];
/// How the files start that we do not read.
const FOREIGN: [(&[u8], &str); 13] = [
    (b"PAR1", "a Parquet file"),
    (b"\x93NUMPY", "a NumPy array (npy)"),
    (b"PK\x03\x04", "a zip archive, such as an xlsx workbook or NumPy's npz"),
    (b"\xd0\xcf\x11\xe0", "an xls workbook"),
    (b"ARROW1", "an Arrow or Feather file"),
    (b"SQLite format", "an SQLite database"),
    (b"\x28\xb5\x2f\xfd", "packed with zstd"),
    (b"\xfd7zXZ", "packed with xz"),
    (b"BZh9", "packed with bzip2"),
    (b"%PDF-", "a PDF file"),
    (b"\x89PNG", "a PNG picture"),
    (b"\xff\xd8\xff", "a JPEG picture"),
    (b"p cnf ", "a formula in DIMACS format"),
];

/// How a file is laid out. It prints as a phrase.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout(pub(super) Kind);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Text(Spacing),
    /// `above` lines come before its header, or if it has none, before its first row.
    Table {
        separator: u8,
        above: usize,
        has_header: bool,
        columns: Arc<Columns>,
    },
    Json,
    /// So many lines come before it.
    Xml(usize),
    /// The line with this index shows that the file cannot be read, and why.
    Refused(usize, String),
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Kind::Text(Spacing::Evident) => f.write_str("boards in plain text"),
            Kind::Text(Spacing::Spaces { .. }) => f.write_str("rows with spaces for blanks"),
            Kind::Text(Spacing::Sheet { separator, margin, .. }) => {
                write!(f, "sheets parted by {separator:?}, from column {}", margin + 1)
            }
            Kind::Table { separator, has_header, columns, .. } => {
                let (header, puzzle) = (if *has_header { "a" } else { "no" }, &columns.puzzle);
                let place = if puzzle.len() == 1 { "in" } else { "in 81 columns from" };
                let name = quoted(&columns.names()[puzzle.start]);
                write!(
                    f,
                    "a table parted by {:?}, with {header} header, and puzzles {place} {name}",
                    char::from(*separator)
                )
            }
            Kind::Json => f.write_str("JSON"),
            Kind::Xml(_) => f.write_str("OpenSudoku XML"),
            Kind::Refused(..) => f.write_str("none that can be read"),
        }
    }
}

/// What the user has said of a file.
#[derive(Clone, Default)]
pub(super) struct Hints {
    pub(super) format: Option<InputFormat>,
    pub(super) column: Option<String>,
}

pub(super) fn decide(source: &mut Source<'_>, hints: &Hints) -> Kind {
    let may_be = |format| hints.format.is_none_or(|forced| forced == format);
    let (mut classifier, mut rows, mut weight, mut index) =
        (Classifier::default(), Vec::new(), 0, 0);
    // The last line of names, and how many separators it has.
    let mut heading: Option<(usize, usize)> = None;
    while let Some(bytes) =
        source.peek(index).map(<[u8]>::to_vec).filter(|_| source.offset(index) < MOST_EVIDENCE)
    {
        let foreign = FOREIGN.iter().find(|(start, _)| bytes.starts_with(start));
        if let Some(name) =
            foreign.map(|(_, name)| *name).or(bytes.contains(&0).then_some("binary data, not text"))
        {
            return Kind::Refused(index, format!("this is {name}, which ninefold does not read"));
        }
        let text = plain(&decode(&bytes)).into_owned();
        let is_at_start = rows.is_empty() && !classifier.is_in_list;
        match hints.format {
            Some(InputFormat::Json) => return Kind::Json,
            Some(InputFormat::Xml) => return Kind::Xml(0),
            None if is_at_start && xml::starts_document(&text) => return Kind::Xml(index),
            None if is_at_start && json::starts_value(&text) => return Kind::Json,
            _ if bytes.len() > LONGEST => break,
            _ => {}
        }
        let is_code = classifier.is_in_list
            || text
                .split([',', ';', '\t', '"'])
                .next()
                .is_some_and(|start| start.contains(['[', '{']));
        if let Some(table) = (may_be(InputFormat::Csv) && !is_code && !is_comment(&text))
            .then(|| table_at(source, index, hints))
            .flatten()
        {
            return table;
        }
        let separators = bytes.iter().filter(|byte| SEPARATORS.contains(byte)).count();
        // A table's rows may lack their boards for a long time, and must not pass for a sheet's.
        let is_boardless = heading.is_some_and(|(_, count)| count == separators)
            || (separators < 8 && text.ends_with([',', ';']) && !is_code);
        let cells = text
            .split_once([',', ';', '\t'])
            .filter(|_| separators >= 9)
            .map_or(&*text, |(_label, rest)| rest);
        let is_bare =
            text.contains(is_cell) && cells.chars().all(|c| is_cell(c) || " \t,;".contains(c));
        let numbers_the_cells = separators >= 80 && text.contains("79");
        match classifier.classify(&text) {
            Line::Packed(_) => return Kind::Text(Spacing::Evident),
            Line::Aside(Rule::Empty | Rule::Border | Rule::Comment) => {}
            _ if numbers_the_cells => {}
            Line::Aside(_) if !is_bare => {
                let is_named = text
                    .split([',', ';', '\t'])
                    .any(|name| names_a_puzzle(name, hints.column.as_deref()));
                heading = heading
                    .filter(|&(_, count)| count == separators)
                    .or((separators > 0 && (is_named || separators < 8))
                        .then_some((index, separators)));
            }
            line => {
                weight += if let Line::Row(row) = line {
                    row.weight() * usize::from(!is_boardless)
                } else {
                    0
                };
                rows.extend((!is_boardless).then_some(text));
            }
        }
        if rows.len() == 9 || weight >= 81 {
            return Kind::Text(Spacing::of(&rows));
        }
        index += 1;
    }
    let boardless = heading
        .filter(|_| may_be(InputFormat::Csv) && rows.is_empty())
        .and_then(|(index, _)| named_table(source, index, hints));
    boardless.unwrap_or_else(|| Kind::Text(Spacing::of(&rows)))
}

/// A table that shows no board, under a header that names their column.
fn named_table(source: &mut Source<'_>, above: usize, hints: &Hints) -> Option<Kind> {
    source.peek(above + 1)?;
    let line = source.peek(above)?;
    let separator = SEPARATORS.into_iter().find(|separator| line.contains(separator))?;
    let columns =
        Columns::choose(names(&Splitter::new(separator).split(line)), &[], hints.column.as_deref())
            .ok()?;
    Some(Kind::Table { separator, above, has_header: true, columns: Arc::new(columns) })
}

/// The table whose first row with a board starts at this line, if one does.
fn table_at(source: &mut Source<'_>, index: usize, hints: &Hints) -> Option<Kind> {
    let line = source.peek(index)?.to_vec();
    (line.len() >= SURELY_A_BOARD || line.contains(&b'"') || line.contains(&b'+')).then_some(())?;
    let (separator, row) = SEPARATORS
        .into_iter()
        .filter(|s| line.contains(s))
        .chain([b','])
        .find_map(|separator| {
            let mut splitter = Splitter::new(separator);
            let _ = splitter.start(&line)
                || (1..MOST_ROW_LINES)
                    .any(|more| source.peek(index + more).is_none_or(|line| splitter.extend(line)));
            let row = splitter.fields();
            let has_cells = has_numbers(&names(&row)) && cell_spans(&[], &row).is_some();
            (has_cells
                || row.iter().any(|field| field.is_like_a_board() && !has_note(field, row.len())))
            .then_some((separator, row))
        })?;
    let (chosen, width, mut splitter) =
        (hints.column.as_deref(), names(&row).len(), Splitter::new(separator));
    let has_board: Vec<bool> = row.iter().map(Field::is_like_a_board).collect();
    // The header is the line that names the board's column, or else the one most like names that
    // starts a run of rows as wide as this one. Without one, that run is rows that lack their boards.
    let (mut best, mut start, mut is_unbroken) = (None, index, true);
    for above in (0..index).rev() {
        let line = source.peek(above)?;
        let fields = splitter.split(line);
        let (names, is_as_wide) = (names(&fields), fields.len() == row.len() && row.len() > 1);
        let named: Vec<usize> =
            (0..names.len()).filter(|&i| names_a_puzzle(&names[i], chosen)).collect();
        let is_nearly =
            names.len() > 1 && names.len().abs_diff(width) <= 1 && !is_comment(&decode(line));
        let is_named = !named.is_empty() && (names.len() > 1 || row.len() == 1 || row.len() == 2);
        let is_next = is_unbroken || start == index;
        if !has_numbers(&names)
            && (is_named || (is_next && names.len() > 1 && (is_as_wide || is_nearly)))
        {
            let names_the_board =
                named.iter().any(|&i| has_board.get(i) == Some(&true) || chosen.is_some());
            let filled = names.iter().skip(1).filter(|name| !name.is_empty()).count();
            let score = (
                names_the_board,
                is_unbroken && is_as_wide,
                is_as_wide || is_nearly,
                filled,
                is_unbroken,
            );
            best = best
                .take()
                .into_iter()
                .chain([(score, above, names.clone())])
                .max_by_key(|(score, ..)| *score);
        }
        start =
            if is_unbroken && is_as_wide || !names.is_empty() && start == index && best.is_some() {
                above
            } else {
                start
            };
        is_unbroken &= is_as_wide;
    }
    let is_insisted = hints.format.is_some() || chosen.is_some();
    let is_one_board = row.iter().filter(|field| !field.is_empty()).count() < 2
        || (width <= 81 && cell_spans(&[], &row).is_some_and(|(span, _)| span.start == 0));
    let (above, names) = best.map_or((start, None), |(_, above, names)| (above, Some(names)));
    (names.is_some() || is_insisted || !is_one_board).then_some(())?;
    let has_header = names.is_some();
    Some(match Columns::choose(names.unwrap_or_default(), &row, chosen) {
        Ok(columns) => Kind::Table { separator, above, has_header, columns: Arc::new(columns) },
        Err(cause) => Kind::Refused(above, cause),
    })
}

/// Whether the field is a board with other words beside it, so that its separator is only
/// punctuation in a comment.
fn has_note(field: &Field, width: usize) -> bool {
    let text = plain(&field.text()).into_owned();
    let text = text.trim().trim_matches(['"', '\'', '=']);
    match packed::locate(text).first() {
        Some(span) => {
            span.len() < text.len() && (width == 1 || text.contains(' ') || !text.contains("://"))
        }
        None => field.board().is_err() && !text.contains(['\n', '[', '+']),
    }
}
