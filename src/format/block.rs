//! Puts boards together from their lines.
//!
//! Two things make that more than counting to 81. An empty line may lie inside a board or end a
//! short one, and nine dashes may be a row or a border. Where the lines so far allow both, the
//! block waits for the next ones.

use super::packed::{other_size, wrong_count};
use super::piece::{Piece, Shape};
use super::record::{Puzzle, Record};
use crate::board::DigitSet;
use crate::quote::quoted;

/// The most lines that wait: a board of one cell a line, and a few rows of the next.
const MOST_WAITING: usize = 128;

/// What is known about the text after the last line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sequel {
    /// Nothing, and more may be long in coming.
    Unknown,
    /// More is at hand, so waiting for it delays no answer.
    AtHand,
    EmptyLine,
    /// Nothing more belongs to these lines.
    None,
}

#[derive(Clone)]
struct Entry {
    piece: Piece,
    line: u64,
    /// Empty lines above it.
    gap: usize,
}

/// The first entries make a record, or none, and are done with.
struct Decision {
    entries: usize,
    record: Option<Record>,
}

#[derive(Default)]
pub(super) struct Block {
    entries: Vec<Entry>,
    gap: usize,
    /// The line on which the last record ended.
    previous_end: Option<u64>,
    /// How many lines it had.
    previous_rows: usize,
    /// The line of text that cut it short.
    interruption: Option<u64>,
}

impl Block {
    pub(super) fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Whether it holds more than what may be borders and numbering.
    pub(super) fn has_rows(&self) -> bool {
        self.entries.iter().any(|entry| !entry.piece.is_lone() && !entry.piece.is_doubtful())
    }

    /// How many more cells make a board, if the lines so far are loose numbers. `None` too if
    /// they are a status and all but the last row of a solution, as `solve` prints them.
    pub(super) fn loose_cells_missing(&self) -> Option<usize> {
        let pieces = || self.entries.iter().map(|entry| &entry.piece);
        let is_solution = pieces().take(1).any(Piece::is_status)
            && self.entries.len() == 9
            && pieces().skip(1).all(|piece| piece.weight == 9 && piece.blank.is_none());
        let is_loose = pieces().all(|piece| piece.shape == Shape::Loose);
        81_usize
            .checked_sub(pieces().map(|piece| piece.weight).sum())
            .filter(|_| is_loose && !is_solution)
    }

    /// The last record fell short at this line of text.
    pub(super) fn interrupt(&mut self, line: u64) {
        self.interruption = Some(line);
    }

    pub(super) fn push_empty_line(&mut self) {
        self.gap += 1;
    }

    pub(super) fn push(&mut self, line: u64, piece: Piece) {
        if let [Entry { piece: first, .. }] = &self.entries[..]
            && piece.shape == Shape::Framed
            && first.shape != Shape::Framed
            && first.numbers_the_columns()
        {
            self.entries.clear();
        }
        self.entries.push(Entry { piece, line, gap: std::mem::take(&mut self.gap) });
    }

    /// The next record that the lines so far settle.
    pub(super) fn pop(&mut self, sequel: Sequel) -> Option<Record> {
        while !self.entries.is_empty() {
            let sequel = if self.entries.len() > MOST_WAITING { Sequel::None } else { sequel };
            let Decision { entries, record } = self.decide(sequel)?;
            // Text that stands in for the ninth row has been reported with the rows above it.
            let is_remainder = self.interruption.take() == Some(self.entries[0].line - 1)
                && self.previous_rows + entries == 8
                && record.as_ref().is_some_and(|record| record.puzzle.is_err());
            let last = self.entries.drain(..entries).next_back();
            if record.is_some() && !is_remainder {
                (self.previous_end, self.previous_rows) = (last.map(|entry| entry.line), entries);
                return record;
            }
        }
        None
    }

    fn decide(&self, sequel: Sequel) -> Option<Decision> {
        let all: Vec<&Entry> = self.entries.iter().collect();
        let ended = sequel == Sequel::None;
        let wide = all.iter().take(16).take_while(|entry| entry.piece.cells.len() == 16).count();
        let is_odd = |entry: &&Entry| entry.piece.fault.is_some() || entry.piece.marks.is_some();
        if wide >= 6 || (wide >= 2 && all[..wide].iter().any(is_odd)) {
            let record = Record::new(all[0].line, Err(other_size(16)));
            return (ended || wide == 16 || wide < all.len())
                .then_some(Decision { entries: wide, record: Some(record) });
        }

        // Lone digits above whole rows are numbering, or what `solve` printed.
        let lone = all.iter().take_while(|entry| entry.piece.is_lone()).count();
        let statuses = all.iter().take_while(|entry| entry.piece.is_status()).count();
        let only_rows_follow = all[lone..].iter().all(|entry| entry.piece.weight == 9);
        if lone > 0 && only_rows_follow && (lone < all.len() || statuses == lone) {
            let is_board = weight(&all) == 81;
            if all.len() - lone >= 9 || lone > 81 || (ended && !is_board) {
                return Some(Decision { entries: lone, record: None });
            }
            return ended.then(|| self.take(&all));
        }

        let sure: Vec<&Entry> = all.iter().copied().filter(|e| !e.piece.is_doubtful()).collect();
        if sure.len() == all.len() {
            return self.decide_by_gaps(&all, sequel);
        }
        if sure.is_empty() {
            let is_board = all.len() == 9;
            return ended.then(|| {
                if is_board {
                    self.take(&all)
                } else {
                    Decision { entries: all.len(), record: None }
                }
            });
        }
        // A line of blanks can be a row if the other rows write their blanks that way.
        let blanks: Vec<char> = sure.iter().filter_map(|entry| entry.piece.blank).collect();
        let could_be_row = |Entry { piece, .. }: &&Entry| {
            !piece.is_doubtful()
                || blanks.is_empty()
                || piece.numbers_the_columns()
                || piece.blank.is_some_and(|blank| blanks.contains(&blank))
        };
        let possible: Vec<&Entry> = all.iter().copied().filter(could_be_row).collect();
        if ended && weight(&all) == 81 && !lies_like_borders(&all) {
            Some(self.take(&all))
        } else if possible.len() > sure.len() {
            self.decide_by_clashes(&possible, &sure, sequel)
        } else {
            self.decide_by_gaps(&sure, sequel)
        }
    }

    /// Some lines may be rows or not. Rows out of place nearly always clash within a box.
    fn decide_by_clashes(
        &self,
        all: &[&Entry],
        sure: &[&Entry],
        sequel: Sequel,
    ) -> Option<Decision> {
        let first = &all[0];
        let may_part_boards = first.piece.is_doubtful()
            && first.piece.blank.is_some()
            && self.previous_end == Some(first.line - 1);
        let nine = &all[..all.len().min(9)];
        if first.piece.is_doubtful() && fits(&all[1..]) {
            Some(self.take(&all[1..]))
        } else if fits(sure) {
            Some(self.take(sure))
        } else if (fits(nine) && !lies_like_borders(nine) && (!may_part_boards || all.len() > 9))
            || sequel == Sequel::None
            || all.len() > 13
            || all[1..].iter().any(|entry| entry.gap > 0)
        {
            self.decide_by_gaps(
                if weight(sure) == 81 && lies_like_borders(nine) { sure } else { all },
                sequel,
            )
        } else {
            None
        }
    }

    /// Every one of `rows` holds cells. Empty lines between them may end a short board.
    fn decide_by_gaps(&self, rows: &[&Entry], sequel: Sequel) -> Option<Decision> {
        let ended = sequel == Sequel::None;
        let Some(board) = first_board(rows) else {
            return ended.then(|| self.take(first_record(rows)));
        };
        let gaps: Vec<usize> = (1..board.len()).filter(|&index| board[index].gap > 0).collect();
        let Some(&widest) = gaps.iter().max_by_key(|&&index| board[index].gap) else {
            return self.decide_unbroken(rows, board.len(), sequel);
        };
        let next = rows.get(board.len());
        let is_set_off = next.map_or(ended || sequel == Sequel::EmptyLine, |next| next.gap > 0);
        let alike = gaps.iter().all(|&index| board[index].gap == board[widest].gap);
        if fits(board) && (is_regular(board) || (alike && is_set_off)) {
            return Some(self.take(board));
        }
        // Where a sound board starts after a gap, what lies before it is a record of its own.
        for start in (1..rows.len().min(board.len() + 1)).filter(|&index| rows[index].gap > 0) {
            match first_board(&rows[start..]) {
                Some(other) if fits(other) && other.iter().all(|e| e.gap <= other[0].gap) => {
                    return Some(self.take(first_record(&rows[..start])));
                }
                None if !ended => return None,
                _ => {}
            }
        }
        let is_alone = next.is_none() && self.previous_end.is_none();
        let is_whole =
            is_regular(board) || (is_alone && weight(board) == 81) || (fits(board) && is_set_off);
        (ended || next.is_some())
            .then(|| self.take(if is_whole { board } else { &board[..widest] }))
    }

    /// The first `count` of `rows` reach 81 cells with no empty line between them.
    fn decide_unbroken(&self, rows: &[&Entry], count: usize, sequel: Sequel) -> Option<Decision> {
        let goes_on = |entry: &&&Entry| {
            entry.gap == 0 && !entry.piece.is_doubtful() && !entry.piece.numbers_the_columns()
        };
        let length = count + rows[count..].iter().take_while(goes_on).count();
        let stands_apart = self.previous_end != Some(rows[0].line - 1);
        // Ten rows that stand apart are one board with a row too many.
        if stands_apart
            && length <= 10
            && rows[..length].iter().all(|entry| entry.piece.weight == 9)
        {
            if length == rows.len() && sequel == Sequel::AtHand {
                return None;
            }
            let heading = length == 10 && rows[0].piece.numbers_the_columns();
            if length < rows.len() || sequel != Sequel::Unknown {
                return Some(self.take(&rows[usize::from(heading)..length]));
            }
        }
        // After nine rows that fell short, the line that overflows starts the next board.
        let overflowed = weight(&rows[..count]) > 81 && count > 9;
        Some(self.take(&rows[..count - usize::from(overflowed)]))
    }

    /// Makes a record of `rows`, and drops every entry up to the last of them.
    fn take(&self, rows: &[&Entry]) -> Decision {
        let last = rows.last().map_or(0, |entry| entry.line);
        let entries = self.entries.iter().take_while(|entry| entry.line <= last).count();
        Decision { entries, record: Some(build(rows)) }
    }
}

fn weight(entries: &[&Entry]) -> usize {
    entries.iter().map(|entry| entry.piece.weight).sum()
}

/// The fewest entries that reach 81 cells.
fn first_board<'a, 'e>(rows: &'a [&'e Entry]) -> Option<&'a [&'e Entry]> {
    let mut cells = 0;
    let last = rows.iter().position(|entry| {
        cells += entry.piece.weight;
        cells >= 81
    });
    last.map(|last| &rows[..=last])
}

/// Whether they make a board in which nothing clashes. Rows that do not belong together seldom do.
fn fits(rows: &[&Entry]) -> bool {
    weight(rows) == 81 && build(rows).puzzle.is_ok_and(|board| board.givens().clash().is_none())
}

fn paragraphs<'a, 'e>(rows: &'a [&'e Entry]) -> Vec<&'a [&'e Entry]> {
    rows.chunk_by(|_, next| next.gap == 0).collect()
}

/// Whether like gaps cut them into three or more equal parts: bands, or rows.
fn is_regular(rows: &[&Entry]) -> bool {
    let parts = paragraphs(rows);
    parts.len() >= 3
        && parts[1..]
            .iter()
            .all(|part| part.len() == parts[0].len() && part[0].gap == parts[1][0].gap)
}

/// Of rows that no later ones belong to: all, unless they look like several short boards.
fn first_record<'a, 'e>(rows: &'a [&'e Entry]) -> &'a [&'e Entry] {
    let parts = paragraphs(rows);
    let long = parts.iter().filter(|part| weight(part) > 30).count();
    let are_several = !fits(rows) && long > 0 && (parts.len() == 2 || long == parts.len());
    if are_several { parts[0] } else { rows }
}

/// Whether the doubtful ones of nine lines are where the borders between bands would be.
fn lies_like_borders(entries: &[&Entry]) -> bool {
    let at = |places: &[usize]| {
        places.iter().all(|&i| entries.get(i).is_some_and(|e| e.piece.is_doubtful()))
    };
    at(&[3, 7]) || at(&[0, 4, 8])
}

fn build(rows: &[&Entry]) -> Record {
    if let Some(entry) = rows.iter().find(|entry| entry.piece.fault.is_some()) {
        return Record::new(entry.line, Err(entry.piece.fault.clone().unwrap_or_default()));
    }
    // Pencilmarks have no blanks, so beside blanks a long number is a slip.
    if let Some((line, marks)) = rows.iter().find_map(|e| Some((e.line, e.piece.marks.as_ref()?)))
        && rows.iter().any(|entry| entry.piece.blank.is_some())
    {
        return Record::new(line, Err(format!("expected one cell, found {}", quoted(marks))));
    }
    let cells: Vec<DigitSet> = rows.iter().flat_map(|entry| &entry.piece.cells).copied().collect();
    let (first, last) = (rows[0].line, rows[rows.len() - 1].line);
    if cells.len() == 81 {
        return Record::new(first, Ok(Puzzle::from_cells(cells)));
    }
    let mut count = wrong_count(cells.len());
    if matches!(rows.len(), 4 | 6) && rows.len().pow(2) == cells.len() {
        count = other_size(rows.len());
    }
    let uneven: Vec<&&Entry> = rows.iter().filter(|entry| entry.piece.weight != 9).collect();
    match uneven[..] {
        _ if rows.len() == 1 => Record::new(first, Err(count)),
        [odd] => Record::new(odd.line, Err(format!("{count}: this row has {}", odd.piece.weight))),
        _ => Record::new(first, Err(format!("{count} (lines {first} to {last})"))),
    }
}
