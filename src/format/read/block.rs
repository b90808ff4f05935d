//! Puts a board together from its rows.
//!
//! That is more than counting cells. An empty line may lie inside a board or end a short one, and
//! nine dashes may be a row or a border. So the lines are read in each way that they allow. Rows
//! that are out of place nearly always clash within a box, and that tells the right reading.

use std::rc::Rc;

use super::Rule;
use super::cells::{self, Cells, Size, Word, soundness};
use super::line::Line;
use super::lookahead::Lookahead;
use super::row::Row;
use super::size::Lines;
use super::source::Source;
use crate::format::record::Cause;
use crate::quote::quoted;
use crate::variant::{Layout, Puzzle};

/// What the next lines are.
pub(super) enum Outcome {
    Aside(usize, Rule),
    /// So many lines make this board. An error has the index of its line.
    Board(usize, Result<Puzzle, (usize, Cause)>),
}

#[derive(Clone)]
struct Placed {
    index: usize,
    /// Empty lines above it.
    gap: usize,
    row: Rc<Row>,
}

pub(super) struct Block<'a, 'b> {
    pub(super) size: Size,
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
                Line::Row(row) if row.weight() < self.size.cells => {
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

    /// The fewest rows from `at` on that pass the test and reach a board's cells.
    fn gather(&mut self, mut at: usize, waits: bool, test: impl Fn(&Row) -> bool) -> Vec<Placed> {
        let (mut rows, mut cells) = (Vec::new(), 0);
        while let Some(next) = (cells < self.size.cells).then(|| self.row_from(at, waits)).flatten()
        {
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
        let (rows, Size { side, cells }) = (self.choose(), self.size);
        if let Some(first) = rows.first().filter(|first| first.index > 0) {
            let is_spacer = self.row_from(0, true).is_some_and(|top| top.row.is_doubtful());
            let rule = if is_spacer { Rule::Border } else { Rule::Labels };
            return Outcome::Aside(first.index, rule);
        } else if rows.iter().all(|placed| placed.row.is_doubtful()) && weight(&rows) < cells {
            return Outcome::Aside(end(&rows).max(1), Rule::Border);
        }
        let mut rows = self.cut(rows);
        // With one more row that stands apart, it is a board with a row too many.
        if let Some(extra) = self.sequel(&rows).filter(|_| rows.len() == side)
            && extra.row.weight() == side
            && self.since_record != Some(1)
            && !extra.row.cells.are_numbering()
            && self.sequel(std::slice::from_ref(&extra)).is_none()
            && self.source.has_at_hand(extra.index + 1)
            && !fits(&self.gather(extra.index, false, |_| true))
        {
            rows.push(extra);
        }
        let (mut count, mut board) = (end(&rows), build(&rows, self.source.line));
        if let Err((_, cause)) = &mut board
            && weight(&rows) < cells
            && let Some(words) = self.lookahead.get(self.source, count)
            && matches!(words.line, Line::Aside(Rule::Title))
        {
            let (words, line) = (quoted(words.text.trim()), self.source.line + count as u64);
            *cause += &format!(", before {words} on line {line}");
            // Words that stand in for one of its rows are part of this board.
            let below = self.rows_from(count + 1);
            let below = paragraphs(&below).first().copied().unwrap_or_default();
            count =
                if rows.len() + below.len() == side - 1 { end(below).max(count) } else { count };
        }
        Outcome::Board(count, board)
    }

    /// How many short lines of numbers stand above whole rows: a size, a count, or the statuses
    /// that `solve` printed.
    fn numbers(&mut self) -> Option<usize> {
        let (statuses, size) =
            ([[Word::Blank('0')], [Word::Number(1)], [Word::Number(2)]], self.size);
        let (mut count, mut cells, mut are_statuses) = (0, 0, true);
        while let Some(next) =
            (cells < size.cells || are_statuses).then(|| self.row_from(count, true)).flatten()
        {
            if next.row.weight() > 3 {
                (count > 0).then_some(())?;
                let usual = self.lookahead.classifier_before(self.source);
                let mut lines = Lines { source: self.source, start: next.index, usual };
                if let Some(other) = lines.other_size(false) {
                    // They may as well start a classic board whose lines break anywhere.
                    let (all, most) = (self.rows_from(0), Some(other.size.side));
                    let is_small =
                        |own: &Placed| own.row.cells.words.iter().all(|word| word.value() <= most);
                    let is_other = weight(&all) != size.cells
                        || (!fits(&all) && all[1..].iter().all(is_small));
                    return is_other.then_some(count);
                }
                let below = self.rows_from(count);
                let are_whole = below.len() == size.side
                    && below.iter().all(|own| own.row.weight() == size.side);
                return are_whole.then_some(count);
            }
            are_statuses &= statuses.iter().any(|status| next.row.cells.words == status);
            (count, cells) = (next.index + 1, cells + next.row.weight());
        }
        (count == 1 || (are_statuses && (cells != size.cells || self.since_record.is_some())))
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
            let is_whole = weight(&rest) == self.size.cells
                && paragraphs(&rest).len() == 1
                && self.sequel(&rest).is_none_or(|next| next.row.cells.are_numbering());
            if is_whole { rest } else { standing }
        })
    }

    /// Drops the rows that belong to the next board.
    fn cut(&mut self, mut rows: Vec<Placed>) -> Vec<Placed> {
        let (is_regular, is_sound, cells) = (is_regular(&rows), fits(&rows), weight(&rows));
        let Size { side, cells: all } = self.size;
        let widest = (1..rows.len()).filter(|&i| rows[i].gap > 0).max_by_key(|&i| rows[i].gap);
        let is_proper = || soundness(&build(&rows, 0).map_err(|(_, cause)| cause)) == 2;
        if self.lookahead.is_alone || (is_sound && (is_regular || widest.is_none() || is_proper()))
        {
            return rows;
        }
        // A row may have a cell more or less, or have run into the next, if a sound board follows.
        let counts =
            &[side, side - 1][..1 + usize::from(self.follows_damage || build(&rows, 0).is_err())];
        let is_near = |own: &&[Placed]| {
            widest.is_none() && (weight(own) == all - side || weight(own).abs_diff(all) <= 1)
        };
        let mut own = counts.iter().filter_map(|&count| rows.get(..count)).filter(is_near);
        if let Some(own) = own.find(|own| fits(&self.rows_from(end(own)))) {
            return own.to_vec();
        }
        // A sound board may start after a gap, or after a line that is no row.
        let next_board = (1..rows.len()).find(|&index| {
            let start = &rows[index];
            let is_after_damage = rows[index - 1].row.weight() != side && !is_sound;
            (start.gap > 0 || is_after_damage) && {
                let other = self.rows_from(start.index);
                fits(&other) && other.iter().all(|placed| placed.gap <= start.gap)
            }
        });
        let overflows =
            cells > all && (rows.len() > side || rows[rows.len() - 1].row.weight() > all / 3);
        let is_first = cells == all && self.since_record.is_none();
        let end = match (next_board, widest) {
            (Some(index), _) => index,
            // After rows that fell short, the line that overflows starts the next board.
            (None, None) => rows.len() - usize::from(overflows),
            _ if cells < all || is_sound || is_regular => rows.len(),
            _ if is_first && self.row_from(end(&rows), true).is_none() => rows.len(),
            (None, Some(widest)) => widest,
        };
        // Short boards that each have more than a third are a record each.
        let first = paragraphs(&rows[..end])[0];
        let is_short = weight(&rows[..end]) != all && weight(first) > all / 3;
        rows.truncate(if is_short { first.len() } else { end });
        rows
    }
}

fn end(rows: &[Placed]) -> usize {
    rows.last().map_or(0, |last| last.index + 1)
}

fn size_of(rows: &[Placed]) -> Size {
    rows.first().map_or(Size::CLASSIC, |first| first.row.cells.size)
}

fn weight(rows: &[Placed]) -> usize {
    rows.iter().map(|placed| placed.row.weight()).sum()
}

fn paragraphs(rows: &[Placed]) -> Vec<&[Placed]> {
    rows.chunk_by(|_, next| next.gap == 0).collect()
}

/// Whether they make a board in which nothing clashes.
fn fits(rows: &[Placed]) -> bool {
    weight(rows) == size_of(rows).cells && build(rows, 0).is_ok_and(|board| !board.has_clash())
}

/// Whether like gaps cut them into three or more equal parts: bands, or rows.
fn is_regular(rows: &[Placed]) -> bool {
    let parts = paragraphs(rows);
    let is_like = |part: &&[Placed]| part.len() == parts[0].len() && part[0].gap == parts[1][0].gap;
    parts.len() >= 3 && parts[1..].iter().all(is_like)
}

/// Whether the doubtful ones of a board's worth of lines are where the borders between bands would be.
fn lie_like_borders(rows: &[Placed]) -> bool {
    let side = size_of(rows).side;
    let band = Layout::box_height(side);
    let is_doubtful = |index| rows.get(index).is_some_and(|p: &Placed| p.row.is_doubtful());
    [band, 0].into_iter().any(|first| (first..side).step_by(band + 1).all(is_doubtful))
}

fn build(rows: &[Placed], first_line: u64) -> Result<Puzzle, (usize, Cause)> {
    let size @ Size { side, .. } = size_of(rows);
    let has_blanks = rows.iter().any(|placed| placed.row.cells.blank.is_some());
    for Placed { index, row, .. } in rows {
        let Row { cells, is_loose, was_longer, .. } = &**row;
        // Where blanks are empty, one row with a separator more than the others may have shifted.
        let is_wider = *was_longer && rows.iter().filter(|other| other.row.was_longer).count() == 1;
        let count = cells.words.len() + usize::from(is_wider);
        let uneven = (!is_loose && count != side)
            .then(|| format!("expected {side} cells in this row, found {count}"));
        if let Some(cause) = Cells::fault(cells, has_blanks).or(uneven) {
            return Err((*index, cause));
        }
    }
    let words = Vec::from_iter(rows.iter().flat_map(|placed| &placed.row.cells.words).copied());
    let places = || words.chunks(3).map(|triple| triple.get(..2));
    let are_apart = || places().all(|own| places().filter(|&other| other == own).count() == 1);
    if rows.len() == 27 && !has_blanks && are_apart() && soundness(&size.board(&words)) == 0 {
        return Err((0, cells::TRIPLES.to_owned()));
    }
    let uneven: Vec<&Placed> = rows.iter().filter(|placed| placed.row.weight() != side).collect();
    let framed = |board: Puzzle| {
        // Bars show whether oblong boxes lie or stand.
        let ([high, wide], parts) = (board.frame(), rows[0].row.parts);
        let are_tall = parts == wide && high != wide && high > 1;
        are_tall.then(|| board.with_boxes([wide, high])).flatten().unwrap_or(board)
    };
    size.board(&words).map(framed).map_err(|cause| match uneven[..] {
        _ if rows.len() == 1 || words.len() == size.cells => (0, cause),
        [odd] => (odd.index, format!("{cause}: this row has {}", odd.row.weight())),
        _ => (0, format!("{cause} (lines {first_line} to {})", first_line + end(rows) as u64 - 1)),
    })
}
