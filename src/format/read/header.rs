//! Recognises a table, and finds its header.

use std::sync::Arc;

use super::Columns;
use super::cells::Size;
use super::columns::{cell_spans, names_a_puzzle};
use super::layout::{Kind, Options, Verdict};
use super::line::is_comment;
use super::packed::{self, SURELY_A_BOARD};
use super::source::Source;
use super::splitter::{Splitter, has_numbers, names};
use crate::format::encoding::{decode, plain};
use crate::format::field::Field;

/// The lines of a first row: a puzzle and its solution, a cell on each, and some words.
const MOST_ROW_LINES: usize = 200;
/// A tab is seldom text, and a comma often.
const SEPARATORS: [u8; 3] = [b'\t', b';', b','];

/// A table that shows no board, under a header that names their column.
pub(super) fn named_table(
    source: &mut Source<'_>,
    above: usize,
    options: &Options,
) -> Option<Verdict> {
    source.peek(above + 1)?;
    let line = source.peek_whole(above)?;
    let separator = SEPARATORS.into_iter().find(|separator| line.contains(separator))?;
    let names = names(&Splitter::new(separator).split(line));
    let columns = Columns::choose(names, &[], options.column.as_deref()).ok()?;
    Some((above, Kind::Table { separator, has_header: true, columns: Arc::new(columns) }))
}

/// The table whose first row with a board starts at this line, if one does.
pub(super) fn table_at(
    source: &mut Source<'_>,
    index: usize,
    options: &Options,
) -> Option<Verdict> {
    let line = source.peek_whole(index)?.to_vec();
    (line.len() > SURELY_A_BOARD || line.contains(&b'"') || line.contains(&b'+')).then_some(())?;
    let mut separators = SEPARATORS.into_iter().filter(|s| line.contains(s)).chain([b',']);
    let (separator, row) = separators.find_map(|separator| {
        let mut splitter = Splitter::new(separator);
        let is_closed = splitter.start(&line);
        let ends = |more| source.peek_whole(index + more).is_none_or(|line| splitter.extend(line));
        let (_, row) = (is_closed || (1..MOST_ROW_LINES).any(ends), splitter.fields());
        let has_cells = has_numbers(&names(&row)) && cell_spans(&[], &row).is_some();
        let is_board = |field: &Field| field.is_like_a_board() && !has_note(field, row.len());
        (has_cells || row.iter().any(is_board)).then_some((separator, row))
    })?;
    let (chosen, width) = (options.column.as_deref(), names(&row).len());
    let (above, names) = header(source, index, separator, &row, chosen)?;
    let is_insisted = options.format.is_some() || chosen.is_some();
    let is_one_board = row.iter().filter(|field| !field.is_empty()).count() < 2
        || (width <= 81 && cell_spans(&[], &row).is_some_and(|(span, ..)| span.start == 0));
    (names.is_some() || is_insisted || !is_one_board).then_some(())?;
    let has_header = names.is_some();
    let table = |columns| Kind::Table { separator, has_header, columns: Arc::new(columns) };
    let columns = Columns::choose(names.unwrap_or_default(), &row, chosen);
    Some((above, columns.map_or_else(Kind::Refused, table)))
}

/// Where the table starts, and its header if it has one. That is the line that names the board's
/// column, or else the one most like names that starts a run of rows as wide as the first with a
/// board. Without a header, that run is rows that lack their boards.
fn header(
    source: &mut Source<'_>,
    index: usize,
    separator: u8,
    row: &[Field],
    chosen: Option<&str>,
) -> Option<(usize, Option<Vec<String>>)> {
    let (width, mut splitter) = (names(row).len(), Splitter::new(separator));
    let has_board: Vec<bool> = row.iter().map(Field::is_like_a_board).collect();
    let (mut found, mut start, mut is_unbroken, mut is_next) = (vec![], index, true, true);
    for above in (0..index).rev() {
        let line = source.peek_whole(above)?;
        let fields = splitter.split(line);
        let (names, is_as_wide) = (names(&fields), fields.len() == row.len() && row.len() > 1);
        let named: Vec<usize> =
            (0..names.len()).filter(|&i| names_a_puzzle(&names[i], chosen)).collect();
        let is_nearly =
            is_as_wide || (names.len().abs_diff(width) <= 1 && !is_comment(&decode(line)));
        let is_named = !named.is_empty() && (names.len() > 1 || row.len() <= 2);
        if !has_numbers(&names) && (is_named || (is_next && is_nearly && names.len() > 1)) {
            let names_the_board =
                named.iter().any(|&i| has_board.get(i) == Some(&true) || chosen.is_some());
            let filled = names.iter().skip(1).filter(|name| !name.is_empty()).count();
            let score =
                (names_the_board, is_unbroken && is_as_wide, is_nearly, filled, is_unbroken);
            found.push((score, above, names.clone()));
        }
        is_next &= is_as_wide || names.is_empty();
        is_unbroken &= is_as_wide;
        start = if is_unbroken { above } else { start };
    }
    let best = found.into_iter().max_by_key(|(score, ..)| *score);
    Some(best.map_or((start, None), |(_, above, names)| (above, Some(names))))
}

/// Whether the field is a board with other words beside it, so that its separator is only
/// punctuation in a comment.
fn has_note(field: &Field, width: usize) -> bool {
    let text = plain(&field.text()).into_owned();
    let text = text.trim().trim_matches(['"', '\'', '=']);
    let may_be_note = width == 1 || text.contains(' ') || !text.contains("://");
    match packed::locate(Size::CLASSIC, text).first() {
        Some(span) => span.len() < text.len() && may_be_note,
        None => field.board().is_err() && !text.contains(['\n', '[', '+']),
    }
}
