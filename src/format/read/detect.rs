//! Decides how a file is laid out, once, from its lines up to its first board.

use super::cells::{Size, is_cell};
use super::columns::names_a_puzzle;
use super::header::{named_table, table_at};
use super::layout::{Kind, Options, Verdict};
use super::line::{Classifier, Line, is_comment};
use super::quoting::text_of;
use super::sheet::Spacing;
use super::size::Lines;
use super::source::{LONGEST, Source};
use super::{InputFormat, Rule, json, packed, xml};
use crate::variant;

/// How far the first board is looked for. All of that is held in memory.
const MOST_EVIDENCE: usize = 16 * LONGEST;
/// Within so many lines, a sheet of another size may have labels or a margin. Each costs many trials.
const SHEET_TITLES: usize = 16;
const BINARY: &str = "binary data, or UTF-16 without a byte-order mark";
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

/// What the lines so far have shown.
#[derive(Default)]
struct Evidence {
    classifier: Classifier,
    /// The lines that may be a board's rows.
    rows: Vec<String>,
    cells: usize,
    /// The last line that may be a header, and how many separators it has.
    heading: Option<(usize, usize)>,
}

pub(super) fn decide(source: &mut Source<'_>, options: &Options) -> Verdict {
    let (mut evidence, may_be_table) =
        (Evidence::default(), matches!(options.format, None | Some(InputFormat::Csv)));
    for index in 0.. {
        let Some(bytes) = source.peek(index) else { break };
        let foreign =
            FOREIGN.iter().find(|(start, _)| bytes.starts_with(start)).map(|(_, name)| *name);
        if let Some(name) = foreign.or(bytes.contains(&0).then_some(BINARY)) {
            return (index, Kind::Refused(format!("this is {name}, which ninefold does not read")));
        }
        let (text, is_long) = (text_of(bytes), bytes.len() > LONGEST);
        // A bracket before any separator starts a list, unless that is the first field of a row.
        let first_field = text.split([',', ';', '\t', '"']).next().unwrap_or_default();
        let is_row = text.contains("]\t") || text.contains("];[");
        let is_code =
            evidence.classifier.is_in_list || (first_field.contains(['[', '{']) && !is_row);
        let is_at_start = evidence.cells == 0 && !evidence.classifier.is_in_list && !is_row;
        // C has braces for its lists.
        let has_rows = text.trim() == "{"
            && source.peek(index + 1).is_some_and(|next| {
                matches!(next.trim_ascii(), [b'{', b' ' | b'0'..=b'9', ..] | [b'0'..=b'9', ..])
            });
        match options.format {
            Some(InputFormat::Json) => return (0, Kind::Json),
            Some(InputFormat::Xml) => return (0, Kind::Xml),
            None if is_at_start && xml::starts_document(&text) => return (index, Kind::Xml),
            None if is_at_start && json::starts_value(&text) && !has_rows => {
                return (0, Kind::Json);
            }
            _ if is_long || source.whole_lines(index).len() > MOST_EVIDENCE => break,
            _ => {}
        }
        let is_variant = |field| {
            packed::parse(field).is_ok_and(|own| own.size() != 9)
                || matches!(variant::read::in_text(field), Some(Ok(_)))
        };
        let has_variant = || text.split([',', ';', '\t']).any(is_variant);
        let table = (may_be_table && !is_code).then(|| {
            let classic = (!is_comment(&text)).then(|| table_at(source, index, options)).flatten();
            classic.or_else(|| {
                named_table(source, evidence.heading.filter(|_| has_variant())?.0, options)
            })
        });
        let mut lines = Lines { source, start: index, usual: evidence.classifier };
        let is_above = evidence
            .rows
            .iter()
            .all(|row| row.len() <= "16 16".len() && !row.contains([',', ';', '\t']));
        if let Some(table) = table.flatten() {
            return table;
        } else if let Some(own) = is_above.then(|| lines.other_size(index < SHEET_TITLES)).flatten()
        {
            return (0, Kind::Text(own.spacing, own.size));
        } else if evidence.shows_a_board(index, text, is_code, options) {
            return (0, evidence.text());
        }
    }
    let heading = evidence.heading.filter(|_| may_be_table && evidence.cells == 0);
    let table = heading.and_then(|(index, _)| named_table(source, index, options));
    table.unwrap_or_else(|| (0, evidence.text()))
}

impl Evidence {
    fn text(&self) -> Kind {
        Kind::Text(Spacing::of(&self.rows, Size::CLASSIC), Size::CLASSIC)
    }

    /// Takes in a line that is no table's row with a board.
    fn shows_a_board(
        &mut self,
        index: usize,
        text: String,
        is_code: bool,
        options: &Options,
    ) -> bool {
        let fields: Vec<&str> = text.split([',', ';', '\t']).collect();
        let is_as_wide = self.heading.is_some_and(|(_, width)| width == fields.len());
        // A table's rows may lack their boards for a long time, and must not pass for a sheet's.
        let is_boardless =
            is_as_wide || (fields.len() < 9 && text.ends_with([',', ';']) && !is_code);
        let cells = fields[usize::from(fields.len() > 9)..].concat();
        let is_bare = text.contains(is_cell) && cells.chars().all(|c| is_cell(c) || c == ' ');
        let weight = match self.classifier.classify(&text) {
            Line::Packed(_) => return true,
            Line::Aside(Rule::Empty | Rule::Border | Rule::Comment) => return false,
            Line::Aside(_) if !is_bare => {
                let is_named =
                    fields.iter().any(|name| names_a_puzzle(name, options.column.as_deref()));
                if !is_as_wide || is_named {
                    self.heading = (fields.len() > 1 && (is_named || fields.len() < 9))
                        .then_some((index, fields.len()));
                }
                return false;
            }
            // The second is a header that numbers 81 columns.
            _ if is_boardless || fields.len() >= 81 && fields.contains(&"79") => return false,
            Line::Row(row) if row.is_doubtful() && self.cells == 0 => 0,
            Line::Row(row) => row.weight(),
            // Its blanks are spaces, or it has a label.
            Line::Aside(_) => 9,
        };
        self.cells += weight;
        self.rows.push(text);
        let filled = self.rows.iter().filter(|row| row.contains(is_cell)).count();
        self.cells >= 81 || filled == 9 || self.rows.len() > 2 * 9
    }
}
