//! Rows in which a cell is known by its place, so that a blank is nothing at all.

use super::cells::{Cells, Size, Word, soundness};
use super::row::Row;

/// How the rows of a file are spaced.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Spacing {
    /// Each line shows it for itself.
    #[default]
    Evident,
    /// A sheet whose cells start after `margin` fields. If it is trimmed, no row ends in a blank.
    Sheet { separator: char, margin: usize, is_trimmed: bool },
    /// A cell every so many characters, and a space for a blank.
    Spaces { pitch: usize },
}

fn fields(line: &str, separator: char) -> Vec<&str> {
    let fields = line.split(separator).map(|field| field.trim_matches([' ', '\t', '"', '\'']));
    fields.filter(|field| separator != ' ' || !field.is_empty()).collect()
}

/// Whether they count up, as `1 2 3`, `A B C` and `r1 r2 r3` do.
fn are_labels(size: Size, words: &[&str]) -> bool {
    let follows = |[a, b]: &[&str; 2]| {
        let pair = a.as_bytes().split_last().zip(b.as_bytes().split_last());
        let is_next = |last: u8, next: u8| last.wrapping_add(1) == next || [last, next] == *b"HJ";
        pair.is_some_and(|((&last, stem), (&next, same))| stem == same && is_next(last, next))
            || a.ends_with('9') && b.ends_with("10")
    };
    words.len() >= size.shortest_row() && words.array_windows().all(follows)
}

impl Spacing {
    /// From the first rows of a file.
    pub(super) fn of(lines: &[String], size: Size) -> Self {
        let sheet = ",;\t| ".chars().find_map(|separator| Self::sheet(lines, size, separator));
        let is_spaced = |pitch: &usize| {
            let spacing = Self::Spaces { pitch: *pitch };
            // Digits that are merely parted by spaces leave no gap of a cell, or keep to a few columns.
            // A puzzle has clues in two of each stack.
            let has_gap = |line: &String| line.trim_end().contains(&" ".repeat(2 * pitch - 1));
            let has_digit = |l: &String, at| l.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
            let is_used = |column: &usize| lines.iter().any(|line| has_digit(line, column * pitch));
            lines.iter().all(|line| spacing.row(size, line).is_some())
                && lines.iter().any(has_gap)
                && (0..size.side).filter(is_used).count() * 3 >= size.side * 2
        };
        let spaces = || [1, 2].into_iter().find(is_spaced).map(|pitch| Self::Spaces { pitch });
        sheet.or_else(spaces).unwrap_or_default()
    }

    fn sheet(lines: &[String], size: Size, separator: char) -> Option<Self> {
        let (side, widths) = (size.side, size.shortest_row()..3 * size.side);
        let rows: Vec<Vec<&str>> = lines.iter().map(|line| fields(line, separator)).collect();
        let widest = rows.iter().map(Vec::len).max().filter(|widest| widths.contains(widest))?;
        let is_empty =
            |at: &usize| rows.iter().all(|row| row.get(*at).is_none_or(|f| f.is_empty()));
        // The first row may be the columns' labels.
        let filled = || rows.iter().filter(|row| row.iter().any(|field| !field.is_empty())).skip(1);
        let labelled = (1..=widest.saturating_sub(side).min(2)).find(|margin| {
            let labels = filled().map(|row| row.get(margin - 1).unwrap_or(&""));
            are_labels(size, &Vec::from_iter(labels.map(|label| label.trim_end_matches(".0"))))
        });
        let has_gaps = rows.iter().any(|row| row.contains(&"")) && !matches!(separator, '|' | ' ');
        let is_trimmed = has_gaps
            && rows.iter().any(|row| row.len() < widest)
            && rows.iter().all(|row| row.last() != Some(&""))
            && !rows.iter().flatten().any(|field| matches!(*field, "0" | "."));
        let spacing = |margin| Self::Sheet { separator, margin, is_trimmed };
        // Where both the first column and the last are empty, only the boxes tell which is the margin.
        let rank = |margin: &usize| {
            let rows = lines.iter().filter_map(|line| spacing(*margin).row(size, line));
            let words =
                rows.flat_map(|row| row.cells.words).chain(std::iter::repeat(Word::Unknown));
            soundness(&size.board(&Vec::from_iter(words.take(size.cells))))
        };
        let most = (0..widest.saturating_sub(side)).take_while(is_empty).count()
            * usize::from(!matches!(separator, '|' | ' '));
        let least = (widest - (0..widest).rev().take_while(is_empty).count())
            .saturating_sub(side)
            .min(most);
        let margin = labelled.or_else(|| (least..=most).rev().max_by_key(rank)).unwrap_or(least);
        (margin > 0 || is_trimmed).then(|| spacing(margin))
    }

    /// The line's cells, if it is spaced in this way.
    pub(super) fn row(self, size: Size, line: &str) -> Option<Row> {
        let (side, shortest) = (size.side, size.shortest_row());
        let (separator, margin, is_trimmed) = match self {
            Self::Spaces { pitch } => {
                let line = format!("{:1$}", line.trim_end(), side * pitch);
                let fits = |(at, b)| b == b' ' || (at % pitch == 0 && matches!(b, b'1'..=b'9'));
                let is_row = line.len() == side * pitch && line.bytes().enumerate().all(fits);
                return is_row.then(|| {
                    Row::new(size, false, (0..side).map(|cell| line[cell * pitch..][..1].trim()))
                });
            }
            Self::Sheet { separator, margin, is_trimmed } => (separator, margin, is_trimmed),
            Self::Evident => {
                (",;\t".chars().find(|&c| line.matches(c).count() >= shortest)?, 0, false)
            }
        };
        let mut fields = fields(line, separator);
        // The columns' labels may have no corner.
        let has_no_corner = Cells::new(size, &fields).are_numbering() && !is_trimmed;
        fields.drain(..if has_no_corner { 0 } else { margin.min(fields.len()) });
        let whole = if fields.len() >= size.cells { size.cells } else { side };
        let was_longer = fields.len() > whole && fields[..whole].contains(&"");
        while fields.len() > whole && fields.pop_if(|last| last.is_empty()).is_some() {}
        let filled: Vec<&str> = fields.iter().copied().filter(|field| !field.is_empty()).collect();
        let cells = filled.iter().filter(|field| size.word(field).is_some()).count();
        // Tabs beside explicit blanks are only white space.
        let has_both = line.trim().contains(' ') || (filled.contains(&"0") && fields.contains(&""));
        let is_loose =
            self == Self::Evident && separator == '\t' && (fields.len() != whole || has_both);
        if is_trimmed {
            fields.resize(fields.len().max(side), "");
        }
        let is_filler = filled.is_empty() && fields.len() > side;
        let has_cells = cells * 3 >= filled.len() * 2 && fields.len() >= shortest;
        let is_row = has_cells && !is_filler && !is_loose;
        is_row.then(|| Row { was_longer, ..Row::new(size, false, fields) })
    }
}
