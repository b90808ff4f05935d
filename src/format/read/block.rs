//! Puts a board together from its rows.
//!
//! That is more than counting to 81. An empty line may lie inside a board or end a short one, and
//! nine dashes may be a row or a border. So the lines are read in each way that they allow. Rows
//! that are out of place nearly always clash within a box, and that tells the right reading.

use std::rc::Rc;

use super::Rule;
use super::cells::{self, Cells, soundness};
use super::line::Line;
use super::lookahead::Lookahead;
use super::row::Row;
use super::source::Source;
use crate::board::DigitSet;
use crate::format::record::Cause;
use crate::quote::quoted;
use crate::variant::Classic;

/// What the next lines are.
pub(super) enum Outcome {
    Aside(usize, Rule),
    /// So many lines make this board. An error has the index of its line.
    Board(usize, Result<Classic, (usize, Cause)>),
}

#[derive(Clone)]
struct Placed {
    index: usize,
    /// Empty lines above it.
    gap: usize,
    row: Rc<Row>,
}

pub(super) struct Block<'a, 'b> {
    pub(super) lookahead: &'a mut Lookahead,
    pub(super) source: &'a mut Source<'b>,
    /// How many lines ago the last record ended, if there was one.
    pub(super) since_record: Option<u64>,
    /// That record was a bad one, and may have taken a row of the next.
    pub(super) follows_damage: bool,
}

impl Block<'_, '_> {
    /// The first row from `start` on, unless other text or a whole board comes first.
    fn row_from(&mut self, start: usize, waits: bool) -> Option<Placed> {
        let mut gap = 0;
        for index in start.. {
            let look = if waits { Lookahead::get } else { Lookahead::at_hand };
            match &look(self.lookahead, self.source, index)?.line {
                Line::Aside(Rule::Border) => {}
                Line::Aside(Rule::Empty | Rule::Comment) => gap += 1,
                Line::Row(row) if row.weight() < 81 => {
                    return Some(Placed { index, gap, row: row.clone() });
                }
                _ => break,
            }
        }
        None
    }

    fn rows_from(&mut self, start: usize) -> Vec<Placed> {
        self.gather(start, true, |_| true)
    }

    /// The fewest rows from `at` on that pass the test and reach 81 cells.
    fn gather(&mut self, mut at: usize, waits: bool, test: impl Fn(&Row) -> bool) -> Vec<Placed> {
        let (mut rows, mut cells) = (Vec::new(), 0);
        while let Some(next) = (cells < 81).then(|| self.row_from(at, waits)).flatten() {
            at = next.index + 1;
            if test(&next.row) {
                cells += next.row.weight();
                rows.push(next);
            }
        }
        rows
    }

    /// The row that goes on directly after these, if that can be seen at once.
    fn sequel(&mut self, rows: &[Placed]) -> Option<Placed> {
        self.row_from(end(rows), false).filter(|next| next.gap == 0 && !next.row.is_doubtful())
    }

    /// The next line is a row.
    pub(super) fn read(&mut self) -> Outcome {
        if let Some(count) = self.numbers() {
            return Outcome::Aside(count, Rule::Number);
        }
        let rows = self.choose();
        if let Some(first) = rows.first().filter(|first| first.index > 0) {
            let is_spacer = self.row_from(0, true).is_some_and(|top| top.row.is_doubtful());
            let rule = if is_spacer { Rule::Border } else { Rule::Labels };
            return Outcome::Aside(first.index, rule);
        } else if rows.iter().all(|placed| placed.row.is_doubtful()) && weight(&rows) < 81 {
            return Outcome::Aside(end(&rows).max(1), Rule::Border);
        }
        let mut rows = self.cut(rows);
        // Ten rows that stand apart are one board with a row too many.
        if let Some(tenth) = self.sequel(&rows).filter(|_| rows.len() == 9)
            && tenth.row.weight() == 9
            && self.since_record != Some(1)
            && !tenth.row.cells.are_numbering()
            && self.sequel(std::slice::from_ref(&tenth)).is_none()
            && self.source.has_at_hand(tenth.index + 1)
            && !fits(&self.gather(tenth.index, false, |_| true))
        {
            rows.push(tenth);
        }
        let (mut count, mut board) = (end(&rows), build(&rows, self.source.line));
        if let Err((_, cause)) = &mut board
            && weight(&rows) < 81
            && let Some(words) = self.lookahead.get(self.source, count)
            && matches!(words.line, Line::Aside(Rule::Title))
        {
            let (words, line) = (quoted(words.text.trim()), self.source.line + count as u64);
            *cause += &format!(", before {words} on line {line}");
            // Words that stand in for one of nine rows are part of this board.
            let below = self.rows_from(count + 1);
            let below = paragraphs(&below).first().copied().unwrap_or_default();
            count = if rows.len() + below.len() == 8 { end(below).max(count) } else { count };
        }
        Outcome::Board(count, board)
    }

    /// How many short lines of numbers stand above whole rows: a size, a count, or the statuses
    /// that `solve` printed.
    fn numbers(&mut self) -> Option<usize> {
        let statuses =
            [DigitSet::ALL, DigitSet::from_bits(1), DigitSet::from_bits(2)].map(|set| [set]);
        let (mut count, mut cells, mut are_statuses) = (0, 0, true);
        while let Some(next) =
            (cells < 81 || are_statuses).then(|| self.row_from(count, true)).flatten()
        {
            if next.row.weight() > 3 {
                (count > 0).then_some(())?;
                let below = self.rows_from(count);
                let are_whole = below.iter().map(|placed| placed.row.weight()).eq([9; 9]);
                return are_whole.then_some(count);
            }
            are_statuses &= statuses.iter().any(|status| next.row.cells.sets == status);
            (count, cells) = (next.index + 1, cells + next.row.weight());
        }
        (count == 1 || (are_statuses && (cells != 81 || self.since_record.is_some())))
            .then_some(count)
    }

    /// Of the readings of doubtful lines, the first that is sound and ends where the rows do.
    fn choose(&mut self) -> Vec<Placed> {
        let all = self.rows_from(0);
        let is_odd = |row: &Row| row.is_doubtful() || row.cells.are_numbering();
        let leading = all.iter().take_while(|placed| is_odd(&placed.row)).count();
        if leading == 0 && !all.iter().any(|placed| placed.row.is_doubtful()) {
            return all;
        }
        // A line of blanks can be a row only if the other rows write their blanks that way.
        let sure = all.iter().filter(|placed| !is_odd(&placed.row));
        let blanks: Vec<char> = sure.filter_map(|placed| placed.row.cells.blank).collect();
        let has_such = |row: &Row| row.cells.blank.is_some_and(|blank| blanks.contains(&blank));
        let could_be_row = |row: &Row| !row.is_doubtful() || blanks.is_empty() || has_such(row);
        let standing = self.gather(0, true, could_be_row);
        let may_part_boards = all[0].row.is_doubtful() && self.since_record == Some(1);
        let waits = !self.lookahead.is_alone
            && (may_part_boards || !fits(&standing) || lie_like_borders(&standing));
        let below = |above: &Placed| self.gather(above.index + 1, waits, could_be_row);
        let mut readings = Vec::from_iter(all[..leading].iter().map(below));
        readings.insert(usize::from(may_part_boards), standing.clone());
        let place = if lie_like_borders(&standing) { 0 } else { readings.len() };
        let must_wait = waits || self.lookahead.is_alone && !fits(&standing);
        readings.insert(place, self.gather(0, must_wait, |row| !row.is_doubtful()));
        readings.retain(|rows| fits(rows));
        let ended = readings.iter().position(|rows| self.sequel(rows).is_none());
        readings.into_iter().nth(ended.unwrap_or(0)).unwrap_or_else(|| {
            // Nothing is sound. Spacers and labels are still no part of a board that is whole without them.
            let rest = self.gather(0, waits, |row| !is_odd(row));
            let is_whole = weight(&rest) == 81
                && paragraphs(&rest).len() == 1
                && self.sequel(&rest).is_none_or(|next| next.row.cells.are_numbering());
            if is_whole { rest } else { standing }
        })
    }

    /// Drops the rows that belong to the next board.
    fn cut(&mut self, mut rows: Vec<Placed>) -> Vec<Placed> {
        let (is_regular, is_sound, cells) = (is_regular(&rows), fits(&rows), weight(&rows));
        let widest = (1..rows.len()).filter(|&i| rows[i].gap > 0).max_by_key(|&i| rows[i].gap);
        let is_proper = || soundness(&build(&rows, 0).map_err(|(_, cause)| cause)) == 2;
        if self.lookahead.is_alone || (is_sound && (is_regular || widest.is_none() || is_proper()))
        {
            return rows;
        }
        // A row may have a cell more or less, or have run into the next, if a sound board follows.
        let counts = &[9, 8][..1 + usize::from(self.follows_damage || build(&rows, 0).is_err())];
        let is_near = |own: &&[Placed]| widest.is_none() && matches!(weight(own), 72 | 80..=82);
        let mut own = counts.iter().filter_map(|&count| rows.get(..count)).filter(is_near);
        if let Some(own) = own.find(|own| fits(&self.rows_from(end(own)))) {
            return own.to_vec();
        }
        // A sound board may start after a gap, or after a line that is no row.
        let next_board = (1..rows.len()).find(|&index| {
            let start = &rows[index];
            let is_after_damage = rows[index - 1].row.weight() != 9 && !is_sound;
            (start.gap > 0 || is_after_damage) && {
                let other = self.rows_from(start.index);
                fits(&other) && other.iter().all(|placed| placed.gap <= start.gap)
            }
        });
        let overflows = cells > 81 && (rows.len() > 9 || rows[rows.len() - 1].row.weight() > 27);
        let is_first = cells == 81 && self.since_record.is_none();
        let end = match (next_board, widest) {
            (Some(index), _) => index,
            // After rows that fell short, the line that overflows starts the next board.
            (None, None) => rows.len() - usize::from(overflows),
            _ if cells < 81 || is_sound || is_regular => rows.len(),
            _ if is_first && self.row_from(end(&rows), true).is_none() => rows.len(),
            (None, Some(widest)) => widest,
        };
        // Short boards that each have more than a band are a record each.
        let first = paragraphs(&rows[..end])[0];
        let is_short = weight(&rows[..end]) != 81 && weight(first) > 27;
        rows.truncate(if is_short { first.len() } else { end });
        rows
    }
}

fn end(rows: &[Placed]) -> usize {
    rows.last().map_or(0, |last| last.index + 1)
}

fn weight(rows: &[Placed]) -> usize {
    rows.iter().map(|placed| placed.row.weight()).sum()
}

fn paragraphs(rows: &[Placed]) -> Vec<&[Placed]> {
    rows.chunk_by(|_, next| next.gap == 0).collect()
}

/// Whether they make a board in which nothing clashes.
fn fits(rows: &[Placed]) -> bool {
    weight(rows) == 81 && build(rows, 0).is_ok_and(|board| board.givens().clash().is_none())
}

/// Whether like gaps cut them into three or more equal parts: bands, or rows.
fn is_regular(rows: &[Placed]) -> bool {
    let parts = paragraphs(rows);
    let is_like = |part: &&[Placed]| part.len() == parts[0].len() && part[0].gap == parts[1][0].gap;
    parts.len() >= 3 && parts[1..].iter().all(is_like)
}

/// Whether the doubtful ones of nine lines are where the borders between bands would be.
fn lie_like_borders(rows: &[Placed]) -> bool {
    let is_doubtful = |index| rows.get(index).is_some_and(|p: &Placed| p.row.is_doubtful());
    [3, 7].into_iter().all(is_doubtful) || [0, 4, 8].into_iter().all(is_doubtful)
}

fn build(rows: &[Placed], first_line: u64) -> Result<Classic, (usize, Cause)> {
    let has_blanks = rows.iter().any(|placed| placed.row.cells.blank.is_some());
    for Placed { index, row, .. } in rows {
        let Row { cells, is_loose, was_longer } = &**row;
        // Where blanks are empty, one row with a separator more than the others may have shifted.
        let is_wider = *was_longer && rows.iter().filter(|other| other.row.was_longer).count() == 1;
        let count = cells.sets.len() + usize::from(is_wider);
        let uneven = (!is_loose && count != 9)
            .then(|| format!("expected 9 cells in this row, found {count}"));
        if let Some(cause) = Cells::fault(cells, has_blanks).or(uneven) {
            return Err((*index, cause));
        }
    }
    let sets = Vec::from_iter(rows.iter().flat_map(|placed| &placed.row.cells.sets).copied());
    let places = || sets.chunks(3).map(|triple| triple.get(..2));
    let are_apart = || places().all(|own| places().filter(|&other| other == own).count() == 1);
    if rows.len() == 27 && !has_blanks && are_apart() && soundness(&cells::board(&sets)) == 0 {
        return Err((0, cells::TRIPLES.to_owned()));
    }
    let uneven: Vec<&Placed> = rows.iter().filter(|placed| placed.row.weight() != 9).collect();
    cells::board(&sets).map_err(|cause| match uneven[..] {
        _ if rows.len() == 1 => (0, cause),
        [odd] => (odd.index, format!("{cause}: this row has {}", odd.row.weight())),
        _ => (0, format!("{cause} (lines {first_line} to {})", first_line + end(rows) as u64 - 1)),
    })
}
