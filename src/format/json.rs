//! Boards in JSON. Lists of them are streamed, so a document may be of any size.

use std::cell::RefCell;
use std::fmt;
use std::io::{self, Read};
use std::sync::Arc;

use serde_core::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

use super::columns::{Columns, names_a_puzzle, names_a_solution};
use super::input::{DEEPEST, Input, LONGEST, Stop};
use super::packed;
use super::record::{Beside, Cause, Field, Format, Puzzle, Record};
use crate::board::{Digit, DigitSet};
use crate::quote::quoted;

/// Whether a line starts a JSON value, as opposed to `[Puzzle]`, `[1] BOARD` or a printed matrix.
pub(super) fn starts_value(line: &[u8]) -> bool {
    let line = line.trim_ascii();
    let commas = line.iter().take(256).filter(|&&byte| byte == b',').count();
    let depth = line.iter().take_while(|&&byte| byte == b'[' || byte == b' ').count();
    match (line.first(), &line[depth..]) {
        (Some(b'{'), _) => {
            matches!(line[1..].trim_ascii_start().first(), None | Some(b'"' | b'}' | b'\''))
        }
        (Some(b'['), [] | [b'{' | b'"' | b']', ..] | [b'n', b'u', b'l', b'l', ..]) => true,
        (Some(b'['), [b'0'..=b'9' | b'-', ..]) => {
            commas > 9 || (commas > 0 && (depth > 1 || !line.contains(&b']')))
        }
        _ => false,
    }
}

/// Whether the value is meant as a board, whole or damaged.
pub(super) fn is_like_a_board(value: &Value) -> bool {
    let is_row = |item: &Value| match item {
        Value::Array(cells) => {
            cells.len() >= 4 && cells.iter().filter(|c| cell(c).is_ok()).count() * 2 > cells.len()
        }
        Value::String(text) => {
            text.len() >= 8 && text.chars().all(|c| packed::is_cell(c) || c == ' ')
        }
        _ => false,
    };
    match value {
        Value::String(text) => {
            packed::is_surely_board(&text.split_whitespace().collect::<String>())
        }
        Value::Number(number) => number.as_f64().is_some_and(|number| number > 1e40),
        Value::Array(items) if items.iter().any(is_row) => items.len() >= 4,
        Value::Array(items) => {
            items.len() > 64 && items.iter().filter(|c| cell(c).is_ok()).count() > 64
        }
        _ => false,
    }
}

/// Reads a string, 81 cells, or nine rows that are strings or lists of cells.
pub(super) fn board(value: &Value) -> Result<Puzzle, Cause> {
    let items = match value {
        Value::String(text) => return packed::parse(text),
        Value::Array(items) => items,
        Value::Number(_) if is_like_a_board(value) => {
            return Err(
                "a puzzle written as a number loses its digits: put it in quotes".to_owned()
            );
        }
        other => return Err(format!("{} is not a board", quoted(&other.to_string()))),
    };
    let rows: Vec<Vec<Value>> = items.iter().filter_map(row).collect();
    if matches!(rows.len(), 16 | 25) && rows[0].len() == rows.len() {
        return Err(packed::other_size(rows.len()));
    }
    let cells = if rows.len() == items.len() { &rows.concat() } else { items };
    let cells = cells.iter().map(cell).collect::<Result<Vec<_>, _>>()?;
    if cells.len() != 81 {
        return Err(packed::wrong_count(cells.len()));
    }
    match rows.iter().position(|row| row.len() != 9) {
        Some(index) => {
            Err(format!("expected 9 cells in row {}, found {}", index + 1, rows[index].len()))
        }
        None => Ok(Puzzle::from_cells(cells)),
    }
}

fn row(value: &Value) -> Option<Vec<Value>> {
    match value {
        Value::Array(cells) => Some(cells.clone()),
        Value::String(text) if text.len() > 3 => {
            let cells = text.chars().filter(|&character| text.len() == 9 || character != ' ');
            Some(cells.map(|character| character.to_string().into()).collect())
        }
        _ => None,
    }
}

fn cell(value: &Value) -> Result<DigitSet, Cause> {
    let digits = match value {
        Value::Null => Some(DigitSet::ALL),
        Value::Number(number) => (0..=9_u8)
            .find(|&digit| number.as_f64() == Some(digit.into()))
            .map(|digit| Digit::new(digit).map_or(DigitSet::ALL, DigitSet::from)),
        Value::String(text) if text.trim().is_empty() => Some(DigitSet::ALL),
        Value::String(text) => {
            text.trim().parse().ok().filter(|&c| packed::is_cell(c)).map(packed::cell_digits)
        }
        _ => None,
    };
    digits.ok_or_else(|| format!("expected one cell, found {}", quoted(&value.to_string())))
}

/// What is known from the values before this one.
#[derive(Default)]
pub(super) struct Documents {
    /// One of them lay on a single line, so these are JSON Lines.
    one_per_line: bool,
    columns: Option<Arc<Columns>>,
}

impl Documents {
    /// Reads the value that starts here. After a syntax error, skips to the next value.
    pub(super) fn read(&mut self, input: &mut Input<'_>, column: Option<&str>) -> Result<(), Stop> {
        let (line, records) = (input.line(), input.records());
        let walk = RefCell::new(Walk {
            input,
            documents: self,
            column,
            cursor: Cursor::default(),
            stop: None,
        });
        let mut parser = serde_json::Deserializer::from_reader(Bytes(&walk));
        let parsed = Node { walk: &walk, depth: 0, search: true }.deserialize(&mut parser);
        let mut walk = walk.into_inner();
        if let Some(stop) = walk.stop.take() {
            return Err(stop);
        }
        match parsed {
            Ok(Some(value))
                if walk.input.records() == records
                    && (records > 0 || value != Value::Array(Vec::new())) =>
            {
                walk.emit(line, value)?;
            }
            Ok(_) => {}
            Err(error) => return walk.recover(line, &error),
        }
        self.one_per_line |= input.line() == line;
        Ok(())
    }
}

/// Where the parser stands in the text.
#[derive(Default)]
struct Cursor {
    /// The bracket that opened the document.
    opening: Option<u8>,
    /// The last byte that was not white space.
    last: u8,
    at_line_start: bool,
    in_string: bool,
    escaped: bool,
    /// Bytes since the last record.
    held: usize,
}

struct Walk<'a, 'b> {
    input: &'a mut Input<'b>,
    documents: &'a mut Documents,
    column: Option<&'a str>,
    cursor: Cursor,
    stop: Option<Stop>,
}

impl Walk<'_, '_> {
    /// The next byte of this document. One that was cut off ends where the next begins.
    fn next(&mut self) -> Result<Option<u8>, Stop> {
        let Some(byte) = self.input.peek()? else { return Ok(None) };
        let cursor = &mut self.cursor;
        let may_go_on = match cursor.last {
            _ if self.documents.one_per_line => false,
            b'[' => true,
            b',' => self.input.records() > 0 || byte == b'[',
            _ => false,
        };
        if cursor.at_line_start && cursor.opening == Some(byte) && !may_go_on {
            return Ok(None);
        }
        self.input.advance();
        cursor.at_line_start = byte == b'\n';
        cursor.held += 1;
        cursor.in_string ^= byte == b'"' && !cursor.escaped;
        cursor.escaped = byte == b'\\' && !cursor.escaped;
        let byte = if cursor.in_string { byte } else { super::record::unbroken_space(byte) };
        if !byte.is_ascii_whitespace() {
            cursor.opening.get_or_insert(byte);
            cursor.last = byte;
        }
        Ok(Some(byte))
    }

    fn recover(&mut self, first_line: u64, error: &serde_json::Error) -> Result<(), Stop> {
        let line = self.input.line() - u64::from(self.cursor.at_line_start);
        let message = error.to_string();
        let message = message.rsplit_once(" at line ").map_or(&*message, |(message, _)| message);
        if error.is_io() || error.is_data() {
            // A limit was broken, and there may be no end to it.
            if !self.documents.one_per_line {
                return Err(self.input.give_up(Format::Json, line, message));
            }
        }
        let skipped = if line > first_line { "; the rest of this value is skipped" } else { "" };
        self.input.reject(Format::Json, line, format!("invalid JSON: {message}{skipped}"))?;
        if !self.cursor.at_line_start {
            self.input.skip_line()?;
        }
        while !self.documents.one_per_line
            && self.input.peek()?.is_some_and(|byte| Some(byte) != self.cursor.opening)
        {
            self.input.skip_line()?;
        }
        Ok(())
    }

    fn emit(&mut self, line: u64, value: Value) -> Result<(), Stop> {
        self.cursor.held = 0;
        let Value::Object(object) = value else {
            return self.input.emit(Format::Json, None, Record::new(line, board(&value)));
        };
        let (names, fields): (Vec<_>, Vec<_>) =
            object.into_iter().map(|(k, v)| (k, Field::Json(v))).unzip();
        if self.documents.columns.as_ref().is_none_or(|columns| columns.names != names) {
            match Columns::choose(names, &fields, self.column) {
                Ok(columns) => self.documents.columns = Some(Arc::new(columns)),
                Err(cause) => return self.input.reject(Format::Json, line, cause),
            }
        }
        let columns = self.documents.columns.as_ref();
        let puzzle =
            columns.map_or_else(|| board(&Value::Null), |columns| columns.puzzle_in(&fields));
        self.input.emit(
            Format::Json,
            columns,
            Record::new(line, puzzle).with(Beside::Fields(fields)),
        )
    }
}

/// Feeds the parser a byte at a time, so that the input's line is always the parser's.
struct Bytes<'w, 'a, 'b>(&'w RefCell<Walk<'a, 'b>>);

impl Read for Bytes<'_, '_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut walk = self.0.borrow_mut();
        if walk.cursor.held > LONGEST {
            return Err(io::Error::other("a JSON record is longer than 1 MiB"));
        }
        let byte = walk.next().unwrap_or_else(|stop| {
            walk.stop = Some(stop);
            None
        });
        byte.as_slice().read(buffer)
    }
}

/// Parses a value. If `search`, lists of boards inside it are emitted as they go by, and then
/// the result is `None`.
#[derive(Clone, Copy)]
struct Node<'w, 'a, 'b> {
    walk: &'w RefCell<Walk<'a, 'b>>,
    depth: usize,
    search: bool,
}

impl Node<'_, '_, '_> {
    fn inner<E: de::Error>(self) -> Result<Self, E> {
        if self.depth == DEEPEST {
            return Err(E::custom(format!("JSON is nested deeper than {DEEPEST} levels")));
        }
        Ok(Self { depth: self.depth + 1, ..self })
    }

    fn emit<E: de::Error>(self, line: u64, value: Value) -> Result<(), E> {
        let mut walk = self.walk.borrow_mut();
        walk.emit(line, value).map_err(|stop| {
            walk.stop = Some(stop);
            E::custom("stopped")
        })
    }

    fn is_puzzle_entry(self, key: &str, value: &Value) -> bool {
        let column = self.walk.borrow().column;
        (column.is_none() && is_like_a_board(value))
            || (names_a_puzzle(key, column) && !value.is_number() && !value.is_object())
    }

    fn is_record(self, value: &Value) -> bool {
        match value {
            Value::Object(object) => {
                object.iter().any(|(key, value)| self.is_puzzle_entry(key, value))
            }
            _ => is_like_a_board(value),
        }
    }
}

/// A value and the line on which it starts.
struct Located<'w, 'a, 'b>(Node<'w, 'a, 'b>);

impl<'de> DeserializeSeed<'de> for Located<'_, '_, '_> {
    type Value = (u64, Option<Value>);

    fn deserialize<D: de::Deserializer<'de>>(self, parser: D) -> Result<Self::Value, D::Error> {
        let line = self.0.walk.borrow().input.line();
        Ok((line, self.0.deserialize(parser)?))
    }
}

impl<'de> DeserializeSeed<'de> for Node<'_, '_, '_> {
    type Value = Option<Value>;

    fn deserialize<D: de::Deserializer<'de>>(self, parser: D) -> Result<Self::Value, D::Error> {
        parser.deserialize_any(self)
    }
}

macro_rules! scalars {
    ($($method:ident($type:ty)),*) => {$(
        fn $method<E: de::Error>(self, value: $type) -> Result<Self::Value, E> {
            Ok(Some(value.into()))
        }
    )*};
}

impl<'de> Visitor<'de> for Node<'_, '_, '_> {
    type Value = Option<Value>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    scalars!(visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_str(&str));

    fn visit_unit<E: de::Error>(self) -> Result<Self::Value, E> {
        Ok(Some(Value::Null))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        let inner = self.inner()?;
        let mut held = Vec::new();
        let mut is_list = false;
        while let Some((line, item)) = items.next_element_seed(Located(inner))? {
            is_list |= self.search && item.as_ref().is_none_or(|item| self.is_record(item));
            held.extend(item.map(|item| (line, item)));
            if is_list {
                // In a list of boards, whatever is no board is a bad record.
                held.drain(..).try_for_each(|(line, item)| self.emit(line, item))?;
            }
        }
        Ok((!is_list).then(|| held.into_iter().map(|(_, item)| item).collect()))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
        let mut inner = self.inner()?;
        let mut object = Map::new();
        let mut is_wrapper = false;
        while let Some(key) = entries.next_key::<String>()? {
            let is_list = self.search && key.eq_ignore_ascii_case("puzzles");
            let search = is_list || (inner.search && !names_a_solution(&key));
            match entries.next_value_seed(Located(Node { search, ..inner }))? {
                (line, Some(value)) if search && value.is_object() && self.is_record(&value) => {
                    self.emit(line, value)?;
                    is_wrapper = true;
                }
                (_, Some(value)) => {
                    // Once this object has a board, the rest of it is that board's data.
                    inner.search &= !is_like_a_board(&value) || names_a_solution(&key);
                    object.insert(key, value);
                }
                (_, None) => is_wrapper = true,
            }
        }
        let has_board =
            object.iter().any(|(key, value)| is_like_a_board(value) && !names_a_solution(key));
        Ok((!is_wrapper || has_board).then_some(Value::Object(object)))
    }
}
