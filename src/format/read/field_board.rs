//! The board in a field of a table, or in a JSON value.

use std::slice;

use serde_json::Value;

use super::cells::{Cells, Size, is_cell};
use super::packed::{self, SURELY_A_BOARD};
use super::text::only_board;
use crate::format::encoding::plain;
use crate::format::field::Field;
use crate::format::record::Reading;
use crate::quote::quoted;
use crate::variant;

impl Field {
    pub(in crate::format) fn board(&self) -> Reading {
        match self {
            _ if self.is_empty() => Err("the puzzle is missing".to_owned()),
            Self::Text(_) => in_text(&self.text()),
            Self::Json(value) => in_json(value),
            Self::Nested(text) => Err(format!("{} is not a board", quoted(text))),
        }
    }

    /// Whether this is meant as a board, whole or damaged.
    pub(super) fn is_like_a_board(&self) -> bool {
        match self {
            Self::Text(_) => {
                let text = self.text();
                text_is_like_a_board(&text) || is_fragment(&plain(&text)) || is_variant(&text)
            }
            Self::Json(value) => is_like_a_board(value),
            Self::Nested(_) => false,
        }
    }

    pub(super) fn is_full_grid(&self) -> bool {
        self.board().is_ok_and(|board| board.is_full())
    }
}

/// Whatever a file can hold, a field can: nine lines, a list, a link, or a board among words.
fn in_text(text: &str) -> Reading {
    let has_more = text.trim().contains(|c: char| !Size::LARGEST.is_cell(c) && !"\"'=".contains(c));
    let whole = || packed::parse(text);
    // Numbers of two digits could add up to the length of a larger board.
    let is_misleading = || text.contains([':', '+']) || packed::run(text).len() != 81;
    match (has_more && is_misleading()).then(|| only_board(text)).flatten() {
        Some(Ok(game)) => Ok(game),
        _ => whole()
            .or_else(|cause| has_more.then(|| only_board(text)).flatten().unwrap_or(Err(cause))),
    }
}

fn text_is_like_a_board(text: &str) -> bool {
    let run: String = plain(text).split(|c: char| c.is_whitespace() || "\"'".contains(c)).collect();
    let has_rows = text.len() > 81 || text.contains(['\n', '[']);
    packed::is_surely_board(&run)
        || (run.matches(is_cell).count() >= 16 && has_rows && in_text(text).is_ok())
}

/// A shorter text could as well be an id, and a short link the source of a board.
fn is_variant(text: &str) -> bool {
    text.len() >= SURELY_A_BOARD && matches!(variant::read::in_text(text), Some(Ok(_)))
}

/// Whether this is what is left of a puzzle: two rows or more. Without a puzzle's share of blanks,
/// it is more likely an id or a date.
fn is_fragment(text: &str) -> bool {
    let text = text.trim_matches([' ', '"', '\'']);
    let blanks = text.matches(['.', '0']).count();
    let are_cells = text.chars().all(is_cell) && !text.contains('-');
    text.len() >= 2 * 9 && are_cells && blanks * 5 > text.len() * 2
}

pub(super) fn word(value: &Value) -> String {
    Field::Json(value.clone()).text().trim().to_owned()
}

pub(super) fn is_like_a_board(value: &Value) -> bool {
    let is_single = |item: &&Value| match item {
        Value::Number(number) if number.as_u64().is_some_and(|number| number <= 9) => true,
        _ => !item.is_array() && !item.is_object() && Size::LARGEST.is_single(&word(item)),
    };
    let cells = |items: &[Value]| items.iter().filter(is_single).count();
    let is_row = |item: &&Value| match item {
        Value::Array(row) => (4..SURELY_A_BOARD).contains(&row.len()) && cells(row) * 2 > row.len(),
        Value::String(text) => {
            (8..=18).contains(&text.len()) && text.chars().all(|c| is_cell(c) || c == ' ')
        }
        _ => false,
    };
    match value {
        Value::String(text) => {
            text.len() >= SURELY_A_BOARD && (text_is_like_a_board(text) || is_variant(text))
        }
        // Half a board's digits are more than any count or id has.
        Value::Number(number) => number.as_f64().is_some_and(|number| number > 1e40),
        Value::Array(rows) if rows.iter().filter(is_row).count() * 2 > rows.len() => {
            rows.len() >= 4
        }
        Value::Array(items) => cells(items) >= SURELY_A_BOARD,
        _ => false,
    }
}

/// Reads a string, a list of cells, or rows that are strings or lists of cells.
pub(super) fn in_json(value: &Value) -> Reading {
    let items = match value {
        Value::String(text) => return in_text(text),
        Value::Array(items) => items,
        _ if is_like_a_board(value) => Err("a puzzle as a number loses digits: put it in quotes")?,
        other => return Err(format!("{} is not a board", quoted(&other.to_string()))),
    };
    let cells =
        || items.iter().flat_map(|row| row.as_array().map_or(slice::from_ref(row), |row| row));
    let has = |cell: Value| cells().any(|other| *other == cell);
    if has(Value::Null) && has(0.into()) && !has(9.into()) && cells().count() == 81 {
        Err("with null for a blank, the digits must be 1 to 9, and these are 0 to 8")?;
    }
    let row = |item: &Value| match item {
        Value::Array(cells) => Some(cells.iter().map(word).collect()),
        Value::String(text) if text.len() >= 4 && !Size::LARGEST.is_single(text) => {
            let words = Vec::from_iter(text.split_whitespace().map(str::to_owned));
            let cells = text
                .split_inclusive(|_| true)
                .filter(|&cell| text.len() == items.len() || cell != " ");
            Some(if words.len() == items.len() {
                words
            } else {
                cells.map(|cell| cell.trim().to_owned()).collect()
            })
        }
        _ => None,
    };
    let Some(rows) = items.iter().map(row).collect::<Option<Vec<Vec<String>>>>() else {
        return Cells::new(Size::of_cells(items.len()).unwrap_or_default(), items.iter().map(word))
            .board();
    };
    let is_width =
        |size: &Size| rows.iter().filter(|row| row.len() == size.side).count() * 2 > rows.len();
    let size @ Size { side, .. } = Size::all().find(is_width).unwrap_or_default();
    let board = Cells::new(size, rows.iter().flatten()).board()?;
    match (1..).zip(&rows).find(|(_, row)| row.len() != side) {
        Some((number, row)) => {
            Err(format!("expected {side} cells in row {number}, found {}", row.len()))
        }
        None => Ok(board),
    }
}
