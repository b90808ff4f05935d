//! Finds the records in a JSON document, whatever its shape. Lists of them are streamed.

use std::collections::VecDeque;
use std::sync::Arc;

use serde_json::{Map, Value};

use super::columns::{names_a_puzzle, names_a_solution};
use super::field_board::{self, is_like_a_board};
use super::ledger::Ledger;
use super::raw_json::{self, RawJson};
use super::source::LONGEST;
use super::variants::GIVENS_ALONE;
use super::{Columns, Options, Rule, variants};
use crate::format::field::Field;
use crate::format::record::{Cause, Format, Record};
use crate::quote::quoted;
use crate::variant::read::{Stated, has_clues, is_document, names_a_rule};

/// The most text that waits for its record to end: a data frame of a million rows, by columns.
const MOST_HELD: usize = 256 << 20;
/// As many as a spreadsheet has columns.
const MOST_KEYS: usize = 1 << 14;
/// In a longer record, only the boards and the single values are parsed.
const LONG_RECORD: usize = 1 << 14;
/// So much of an open value tells what it is, and its tree takes half a megabyte.
const SKETCH: usize = 1 << 14;
const LONG_PUZZLE: &str = "this puzzle is longer than 1 MiB";

/// A list or an object that is open.
#[derive(Default)]
pub(super) struct Container {
    pub(super) is_object: bool,
    /// Where its text starts, and how far that has come.
    lines: [u64; 2],
    pub(super) key: Option<String>,
    text: Vec<u8>,
    /// What pandas lists under `columns`.
    names: Option<Vec<String>>,
    /// It is inside a record or a solution, so that boards in it are data.
    is_data: bool,
    /// Whether it has a board of its own with blanks, and a full one.
    boards: [bool; 2],
    /// Records have come out of it.
    has_records: bool,
}

impl Container {
    fn go_to(&mut self, line: u64) {
        self.text.extend((self.lines[1]..line).map(|_| b'\n'));
        self.lines[1] = line;
    }

    /// Enough of what it holds so far to tell what it is, with the value that is still open.
    fn outline(&self, open: Option<Value>) -> Value {
        let end: &[u8] = if self.is_object { b"}" } else { b"]" };
        let mut value = RawJson::new([&self.text, end].concat(), self.lines).within(SKETCH);
        match (&mut value, &self.key) {
            (Value::Object(keys), Some(key)) => keys.extend(open.map(|open| (key.clone(), open))),
            (Value::Array(items), _) => items.extend(open),
            _ => {}
        }
        value
    }

    /// What it holds so far, which it gives up.
    fn take(&mut self) -> RawJson {
        self.text.push(if self.is_object { b'}' } else { b']' });
        let lines = self.lines;
        self.lines[0] = lines[1];
        RawJson::new(std::mem::replace(&mut self.text, vec![b'[']), lines)
    }
}

/// Where a value stood.
#[derive(Clone)]
enum Role {
    /// In a list of records, so that it is one, good or bad.
    Listed,
    /// Where a record or several named boards may stand.
    Whole,
    /// In an object that only wraps records.
    Wrapped,
    /// Among named boards, which pass this test.
    Named(fn(&Value) -> bool),
    /// In a table, as a row with these names.
    Row(Vec<String>),
}

type Items = Box<dyn Iterator<Item = (String, RawJson)>>;

#[derive(Default)]
pub(super) struct RecordFinder {
    pub(super) options: Options,
    pub(super) containers: Vec<Container>,
    /// What has ended, and is made into records one at a time.
    pending: VecDeque<(Role, Items)>,
    columns: Option<Arc<Columns>>,
    has_puzzles: bool,
    /// Why the document's records are bad, if it states a rule outside them.
    outer_rule: Option<Cause>,
    /// How much was held when the containers were last searched for a puzzle.
    searched: usize,
}

fn bad(cause: &str) -> Record {
    Record::new(Format::Json, Err(cause.to_owned()))
}

fn is_full(value: &Value) -> bool {
    field_board::in_json(value).is_ok_and(|board| board.is_full())
}

fn is_open_board(value: &Value) -> bool {
    is_like_a_board(value) && !is_full(value)
}

fn is_message(value: &Value) -> bool {
    value.get("role").is_some() && value.get("content").is_some()
}

/// Whether a table with a column for each cell can be so wide: one board or two, and a few more.
fn is_width_of_cells(count: usize) -> bool {
    matches!(count, 81..=84 | 162..=165)
}

/// The first board anywhere in a value, as text.
fn board_in(value: &Value) -> Option<String> {
    match value {
        _ if is_like_a_board(value) => Some(value.to_string()),
        Value::Object(object) => object.values().find_map(board_in),
        _ => value.as_array()?.iter().find_map(board_in),
    }
}

impl RecordFinder {
    pub(super) fn is_open(&self) -> bool {
        !self.containers.is_empty() || !self.pending.is_empty()
    }

    pub(super) fn open(&mut self, bracket: u8, line: u64) {
        if self.containers.is_empty() {
            (self.outer_rule, self.searched) = (None, 0);
        }
        let is_data = self.containers.last().is_some_and(|outer| {
            let key = outer.key.as_deref().unwrap_or_default();
            let is_beside = outer.boards.contains(&true) && !key.eq_ignore_ascii_case("puzzles");
            outer.is_data || is_beside || names_a_solution(key) || names_a_rule(key)
        });
        let (is_object, lines, text) = (bracket == b'{', [line; 2], vec![bracket]);
        self.containers.push(Container { is_object, lines, text, is_data, ..Default::default() });
    }

    /// Says which limit the open values have passed, if any. A puzzle's is far below a data frame's.
    pub(super) fn excess(&mut self) -> Option<&'static str> {
        let held: usize = self.containers.iter().map(|open| open.text.len()).sum();
        if held > MOST_HELD {
            return Some("a value is larger than 256 MiB: write a record on each line");
        } else if held <= LONGEST.max(2 * self.searched) {
            return None;
        }
        let (mut inner, mut length) = (None, 0);
        self.searched = held;
        let is_too_long = self.containers.iter().rev().any(|open| {
            (inner, length) = (Some(open.outline(inner.take())), length + open.text.len());
            length > LONGEST && inner.iter().any(|value| is_document(value) || has_clues(value))
        });
        is_too_long.then_some(LONG_PUZZLE)
    }

    /// Notes a rule that an object states beside the records in it. It could not be written with them.
    fn look_for_outer_rule(&mut self, wrapper: &Value) {
        let mut stated = Stated::default();
        let keys = wrapper.as_object().into_iter().flatten();
        keys.filter(|(key, value)| {
            !self.options.ignores_rules && !self.is_inner_record(key, value)
        })
        .for_each(|(key, value)| stated.add(key, value));
        if let Some(key) = stated.key().map(quoted) {
            let advice = "states a rule outside the records: put it into each of them";
            self.outer_rule.get_or_insert(format!("{key} {advice}; {GIVENS_ALONE}"));
        }
    }

    pub(super) fn scalar(&mut self, line: u64, value: Value) {
        let text = serde_json::to_vec(&value).unwrap_or_default();
        match self.containers.last_mut().filter(|open| open.is_object && open.key.is_none()) {
            Some(object) => object.key = Some(Field::Json(value).text().into_owned()),
            None => self.add(RawJson::new(text, [line; 2]), &value),
        }
    }

    /// The value under the key that names a puzzle.
    fn named<'v>(&self, value: &'v Value) -> Option<&'v Value> {
        let is_puzzle = |(key, value): &(&String, &Value)| {
            // The `cells` of a clue are named, as R1C1.
            let is_clue = value[0].as_str().is_some_and(|cell| cell.starts_with('R'));
            let may_be = !value.is_number() && (!value.is_object() || is_document(value));
            may_be && !is_clue && names_a_puzzle(key, self.options.column.as_deref())
        };
        value.as_object()?.iter().find(is_puzzle).map(|(_, value)| value)
    }

    fn is_record(&self, value: &Value) -> bool {
        let has_board = |keys: &Map<_, _>| keys.len() >= 81 || keys.values().any(is_like_a_board);
        let may_be_unnamed = self.options.column.is_none() && !is_message(value);
        self.named(value).is_some() || (may_be_unnamed && value.as_object().is_some_and(has_board))
    }

    fn is_inner_record(&self, key: &str, value: &Value) -> bool {
        let is_own = is_document(value) && names_a_puzzle(key, self.options.column.as_deref());
        self.is_record(value) && !is_own && !names_a_solution(key)
    }

    fn defer(&mut self, role: Role, raw: RawJson) {
        self.pending.push_back((role, Box::new(std::iter::once((String::new(), raw)))));
    }

    /// Puts a finished value into its container. A list is streamed once it is plainly one of records.
    fn add(&mut self, raw: RawJson, value: &Value) {
        // After a list of puzzles, a list of full grids beside it is their solutions.
        let outer = self.containers.iter().rev().nth(1).filter(|_| self.has_puzzles);
        let is_beside = outer.is_some_and(|outer| outer.is_object && outer.has_records);
        let Some(mut open) = self.containers.pop() else { return self.defer(Role::Whole, raw) };
        let key = open.key.take();
        let is_known = open.is_data || (open.has_records && !open.is_object);
        let is_board = !is_known && is_like_a_board(value);
        let kind =
            (is_board && !key.as_deref().is_some_and(names_a_solution)).then(|| is_full(value));
        open.is_data |= is_beside && open.text == b"[" && kind == Some(true);
        let has_twin =
            kind.is_some_and(|is| std::mem::replace(&mut open.boards[usize::from(is)], true));
        if let (Some("columns"), Value::Array(names)) = (key.as_deref(), value) {
            open.names = Some(names.iter().map(field_board::word).collect());
        }
        open.text.extend((open.text.len() > 1).then_some(b','));
        open.go_to(raw.lines[0]);
        raw_json::append(&mut open.text, key.as_deref(), raw.text());
        open.lines[1] = raw.lines[1];
        let is_list = !open.is_object && !open.is_data;
        let is_streamed = is_list && (open.has_records || has_twin || self.is_record(value));
        self.containers.push(open);
        is_streamed.then(|| self.flush());
    }

    /// Records come out of the innermost container. If it is a list, whatever it holds is one.
    fn flush(&mut self) {
        let fresh = self.containers.iter().rev().take_while(|open| !open.has_records);
        let wrappers =
            Vec::from_iter(fresh.filter(|open| open.is_object).map(|open| open.outline(None)));
        wrappers.iter().for_each(|wrapper| self.look_for_outer_rule(wrapper));
        let Some(open) = self.containers.last_mut() else { return };
        (open.has_records, open.key) = (true, None);
        if !open.is_object {
            self.pending.push_front((Role::Listed, Box::new(open.take().items())));
        }
    }

    pub(super) fn close(&mut self, ledger: &mut Ledger<'_>, line: u64) {
        let Some(mut closed) = self.containers.pop() else { return };
        // A list of nothing is no bad record, unless it stands among others.
        let is_first = ledger.accounted < line - 1 + u64::from(self.columns.is_none());
        let is_nothing = closed.text == b"[" && self.containers.is_empty() && is_first;
        closed.go_to(line);
        let (raw, has_board) = (closed.take(), closed.boards.contains(&true));
        if closed.is_data {
            return self.add(raw.clone(), &raw.outline());
        } else if closed.is_object {
            return self.close_object(ledger, raw, has_board, closed.has_records);
        } else if !(has_board || closed.has_records || is_nothing) {
            return self.add(raw.clone(), &raw.outline());
        }
        // A list with one puzzle is a table's row, if it has a solution too or stands among such rows.
        let is_inner = self.containers.last().is_some_and(|outer| !outer.is_object);
        if !closed.has_records && (is_inner || closed.boards == [true; 2]) {
            let header = self.containers.iter().rev().nth(1).and_then(|table| table.names.clone());
            let known = self.columns.as_ref().map(|columns| columns.names().to_vec());
            let known = known.filter(|names| names.len() == raw.items().count());
            self.defer(Role::Row(header.or(known).unwrap_or_default()), raw);
        } else {
            self.pending.push_back((Role::Listed, Box::new(raw.items())));
        }
        self.flush();
    }

    /// The object is a value, unless it only wraps records.
    fn close_object(
        &mut self,
        ledger: &mut Ledger<'_>,
        raw: RawJson,
        has_board: bool,
        wraps: bool,
    ) {
        let (value, lines) = (raw.outline(), raw.lines);
        let Value::Object(object) = &value else { return };
        // By columns, pandas writes an object for each column, with the rows' labels for keys.
        let columns: Option<Vec<_>> = object.values().map(Value::as_object).collect();
        let has_cells = columns.is_some() && is_width_of_cells(object.len());
        let has_inner = || object.iter().any(|(key, value)| self.is_inner_record(key, value));
        if has_board || !(wraps || has_cells || has_inner()) {
            return self.add(self.with_nested_puzzle(raw, object), &value);
        }
        let is_number = |key: &String| key.parse::<u64>().is_ok();
        let puzzles = |column: &Map<_, _>| column.values().filter(|v| is_open_board(v)).count();
        let are_labels = |column: &&Map<String, Value>| {
            // Rows of cells have such keys too, and are known by their number.
            let are_cells = is_width_of_cells(column.len()) && object.keys().take(1).all(is_number);
            ((has_cells || !are_cells) && column.keys().all(is_number)) || puzzles(column) > 1
        };
        let labels = |column: &RawJson| column.items().map(|(label, _)| label);
        let most = 1 + usize::from(self.options.column.is_some());
        let columns = columns.filter(|all| {
            all.iter().any(are_labels)
                && all.iter().filter(|column| puzzles(column) > 0).count() <= most
                && raw.items().zip(raw.items().skip(1)).all(|(a, b)| labels(&a.1).eq(labels(&b.1)))
        });
        match columns {
            Some(all)
                if has_cells && is_width_of_cells(all[0].len()) && object.contains_key("0") =>
            {
                let cause =
                    "the boards could be this table's rows or its columns: write it as records";
                ledger.reject(lines, Format::Json, cause)
            }
            Some(_) => {
                let columns =
                    raw.items().take(MOST_KEYS + 1).map(|(name, all)| (name, all.items()));
                let mut columns = Vec::from_iter(columns);
                let rows = std::iter::from_fn(move || {
                    let row =
                        columns.iter_mut().map(|(name, rest)| Some((name.clone(), rest.next()?.1)));
                    Some((String::new(), RawJson::object(row.collect::<Option<Vec<_>>>()?, lines)))
                });
                self.pending.push_back((Role::Listed, Box::new(rows)));
            }
            None => {
                let is_late = wraps && self.outer_rule.is_none();
                self.look_for_outer_rule(&value);
                // The records have gone by, but the run must not pass for a good one.
                let cause = self.outer_rule.as_ref().filter(|_| is_late);
                cause.inspect(|cause| ledger.reject([lines[1]; 2], Format::Json, cause));
                self.pending.push_back((Role::Wrapped, Box::new(raw.items())));
            }
        }
        self.flush();
    }

    /// Beside prose that shows the board, the puzzle's own key is the surer source.
    fn with_nested_puzzle(&self, raw: RawJson, object: &Map<String, Value>) -> RawJson {
        let (name, lines) = (self.options.column.as_deref().unwrap_or("puzzle"), raw.lines);
        let nested =
            object.values().find_map(|item| self.named(item).filter(|v| is_like_a_board(v)));
        let is_prose =
            |text: &str| text.contains(' ') && text.matches(char::is_alphabetic).count() > 9;
        let is_rival = |(key, value): (&String, &Value)| {
            is_like_a_board(value)
                && !names_a_solution(key)
                && !value.as_str().is_some_and(is_prose)
        };
        let Some(puzzle) =
            nested.filter(|_| !object.contains_key(name) && !object.iter().any(is_rival))
        else {
            return raw;
        };
        let puzzle = (name.to_owned(), RawJson::new(puzzle.to_string().into(), lines));
        RawJson::object(raw.items().chain([puzzle]), lines)
    }

    /// Enters one of the values that have ended. Returns false if there is none.
    pub(super) fn enter_next(&mut self, ledger: &mut Ledger<'_>) -> bool {
        let Some((role, items)) = self.pending.front_mut() else { return false };
        match items.next().map(|item| (role.clone(), item)) {
            Some((role, (key, raw))) => self.enter(ledger, role, key, raw),
            None => _ = self.pending.pop_front(),
        }
        true
    }

    fn enter(&mut self, ledger: &mut Ledger<'_>, role: Role, key: String, raw: RawJson) {
        let ((value, repeat), lines) = (raw.strict_outline(), raw.lines);
        let unnamed = value
            .as_object()
            .filter(|_| self.options.column.is_none() && self.named(&value).is_none());
        // Full grids are solutions if there is a puzzle beside them, or one is called so.
        let is_paired = |(key, value): (&String, _)| names_a_solution(key) || is_open_board(value);
        let has_pairs = unnamed.is_some_and(|object| object.iter().any(is_paired));
        let is_puzzle = if has_pairs { is_open_board } else { is_like_a_board };
        let values = || unnamed.into_iter().flat_map(Map::values);
        let is_aside = match role {
            Role::Wrapped => !self.is_inner_record(&key, &value),
            Role::Named(is_puzzle) => !value.is_null() && !is_puzzle(&value),
            _ => false,
        };
        let mut record = match role {
            _ if is_aside => {
                return ledger.ignore(lines, Rule::Wrapper, &board_in(&value).unwrap_or_default());
            }
            Role::Named(_) => {
                let names = ["name", "puzzle"].map(str::to_owned);
                self.row(names.into(), vec![Field::Json(key.into()), Field::Json(value)])
            }
            Role::Row(names) => self.row(names, fields(&raw, value).1),
            _ if is_document(&value) && !raw.is_whole() => bad(LONG_PUZZLE),
            _ if is_document(&value) => variants::of_document(value, &self.options),
            _ if values().any(|value| is_message(&value[0])) => {
                bad("a board in chat messages is not read: give it a key such as `puzzle`")
            }
            Role::Whole | Role::Wrapped
                if values().filter(|value| is_puzzle(value)).count() > 1 =>
            {
                self.look_for_outer_rule(&value);
                return self.pending.push_front((Role::Named(is_puzzle), Box::new(raw.items())));
            }
            _ if value.is_object() => {
                let (names, fields) = fields(&raw, value);
                self.row(names, fields)
            }
            _ if !raw.is_whole() => bad("this list is no board"),
            _ => Field::Json(value.clone())
                .or_variant(Record::new(Format::Json, field_board::in_json(&value)), &self.options),
        };
        let boards =
            || raw.items().filter(|own| names_a_puzzle(&own.0, self.options.column.as_deref()));
        let repeat = repeat.and_then(|cause| match boards().count() {
            0 | 1 => (!self.options.ignores_rules).then(|| format!("{cause}; {GIVENS_ALONE}")),
            _ => Some(cause),
        });
        repeat.iter().chain(&self.outer_rule).for_each(|cause| record.reject(cause));
        self.has_puzzles |= record.puzzle().is_ok_and(|board| !board.is_full());
        ledger.enter(lines, record);
    }

    fn row(&mut self, names: Vec<String>, fields: Vec<Field>) -> Record {
        let chosen = match self.columns.clone().filter(|columns| columns.names() == names) {
            _ if fields.len() > MOST_KEYS => Err(format!("a record has over {MOST_KEYS} fields")),
            Some(known) => Ok(known),
            None => Columns::choose(names, &fields, self.options.column.as_deref()).map(Arc::new),
        };
        match chosen {
            Ok(columns) => variants::of_row(
                Format::Json,
                self.columns.insert(columns).clone(),
                fields,
                &self.options,
            ),
            Err(cause) => bad(&cause),
        }
    }
}

/// The keys and the values of a record, with one too many if it has more than are allowed.
fn fields(raw: &RawJson, outline: Value) -> (Vec<String>, Vec<Field>) {
    let field = |item: RawJson| match item.outline() {
        value if item.is_whole() && (is_like_a_board(&value) || is_document(&value)) => {
            Field::Json(value)
        }
        Value::Array(_) | Value::Object(_) => {
            Field::Nested(String::from_utf8_lossy(item.text()).replace('\n', ""))
        }
        value => Field::Json(value),
    };
    match outline {
        Value::Object(object) if raw.text().len() <= LONG_RECORD => {
            object.into_iter().map(|(key, value)| (key, Field::Json(value))).unzip()
        }
        _ => raw.items().take(MOST_KEYS + 1).map(|(key, item)| (key, field(item))).unzip(),
    }
}
