//! A line that holds part of a board, and the ways of finding its cells.

use super::cells::{Cells, Size, Word};

#[derive(Clone, Debug)]
pub(super) struct Row {
    pub(super) cells: Cells,
    /// Whether its line break means nothing. If it does, it stands for a row however many cells it
    /// has, so that damage does not shift the rows after it.
    pub(super) is_loose: bool,
    /// Whether empty fields after its cells were dropped.
    pub(super) was_longer: bool,
    /// How many parts its bars make of it, if it has any.
    pub(super) parts: usize,
}

impl Row {
    pub(super) fn new<S: AsRef<str>>(
        size: Size,
        is_loose: bool,
        words: impl IntoIterator<Item = S>,
    ) -> Self {
        let cells = Cells::new(size, words);
        // Three rows on a line are no damaged one.
        let is_loose = is_loose || cells.words.len() >= 3 * size.side;
        Self { is_loose, cells, was_longer: false, parts: 0 }
    }

    /// With a character for each cell.
    pub(super) fn packed(size: Size, run: &str) -> Self {
        Self::new(size, false, run.split_inclusive(|_| true))
    }

    pub(super) fn weight(&self) -> usize {
        if self.is_loose { self.cells.words.len() } else { self.cells.size.side }
    }

    /// Whether it could as well be a border or a spacer.
    pub(super) fn is_doubtful(&self) -> bool {
        let Cells { size, words, blank, .. } = &self.cells;
        let may_draw = matches!(blank, Some('-' | '*' | '_' | ' '));
        may_draw
            && words.len() == size.side
            && words.iter().all(|word| matches!(word, Word::Blank(_)))
    }
}

/// The words of a row of pencilmarks, without the marks that forums put on them: `*35`, `12-3`.
pub(super) fn unmarked(size: Size, words: &[&str]) -> Option<Row> {
    let digits: Vec<String> =
        words.iter().map(|word| word.matches(char::is_numeric).collect()).collect();
    let are_marks =
        digits.iter().all(|word| matches!(size.word(word), Some(Word::Number(_) | Word::Marks(_))));
    // At most a letter or two, as in `b35a`: more would be a word.
    let are_brief = words.iter().all(|word| word.matches(char::is_alphabetic).count() <= 2);
    let are_open = digits.iter().any(|word| word.len() > 1) || !words.contains(&"-1");
    let is_number = |word: &&str| word.contains('.') || (word.len() > 1 && word.ends_with(','));
    (words.len() == size.side
        && size.side <= 9
        && are_marks
        && are_brief
        && are_open
        && !words.iter().any(is_number))
    .then(|| Row::new(size, false, digits))
}

/// A row between bars. It may have a label outside them, and spaces for blanks.
pub(super) fn framed(size: Size, line: &str) -> Option<Row> {
    let parts: Vec<&str> = line.split('|').collect();
    let is_label = |part: &str| part.trim().len() <= "r1".len();
    let is_parted = |parts: &[&str]| parts.len() > 1 && size.side.is_multiple_of(parts.len());
    let has_frame = |label: &str, last: &str| {
        is_label(label) && is_label(last) && (!is_parted(&parts) || last.trim().is_empty())
    };
    let inside = match &parts[..] {
        [label, inside @ .., last] if is_parted(inside) && has_frame(label, last) => inside,
        all => Some(all).filter(|all| is_parted(all))?,
    };
    let words: Vec<&str> = inside.iter().flat_map(|part| part.split_whitespace()).collect();
    let (run, are_cells) = (words.concat(), words.iter().all(|word| size.word(word).is_some()));
    let row = match words.len() {
        _ if are_cells && inside.len() == size.side => {
            Row::new(size, false, inside.iter().map(|p| p.trim()))
        }
        count if count == size.side && are_cells => Row::new(size, false, words),
        count if count == inside.len() && run.len() == size.side && size.are_cells(&run) => {
            Row::packed(size, &run)
        }
        _ => by_position(size, inside, parts.len() > inside.len())
            .or_else(|| unmarked(size, &words))?,
    };
    Some(Row { parts: inside.len(), ..row })
}

/// The digits of some boxes, each known by where it ends.
fn by_position(size: Size, boxes: &[&str], has_outer_bars: bool) -> Option<Row> {
    let count = size.side / boxes.len();
    // Without an outer bar, the first box may have lost its margin and the last its end.
    let width = boxes[usize::from(boxes.len() > 2)].len();
    let is_digit = |c: char| {
        c == ' '
            || (c.is_alphanumeric()
                && size.is_cell(c)
                && !"xX".contains(c)
                && (c != '0' || size.side > 9))
    };
    let are_even = !has_outer_bars || boxes.iter().all(|part| part.len() == width);
    (width >= count && are_even && boxes.concat().chars().all(is_digit)).then_some(())?;
    let (mut cells, has_numbers) = (vec![""; size.side], size.side > 9 && width > 2 * count + 1);
    for (index, part) in boxes.iter().enumerate() {
        let mut end = if index == 0 {
            width.checked_sub(part.trim_start().len())?
        } else {
            part.len() - part.trim_start().len()
        };
        for word in part.trim().split_inclusive(|c| c == ' ' || !has_numbers) {
            let (digit, last) = (word.trim(), (end + word.trim().len()).saturating_sub(1));
            end += word.len();
            if !digit.is_empty() {
                let cell = cells[index * count..][..count].get_mut(last * count / width)?;
                std::mem::replace(cell, digit).is_empty().then_some(())?;
            }
        }
    }
    Some(Row::new(size, false, cells))
}

/// The cells that a line has within brackets, in any language. `is_open` says whether a list
/// goes on from the line before, and learns whether it goes on to the next.
pub(super) fn listed(size: Size, line: &str, is_open: &mut bool) -> Option<Row> {
    let was_open = *is_open;
    (was_open || line.contains(['[', '{', '(', ']', '}', ')'])).then_some(())?;
    let (mut cells, mut uneven, mut opener, mut is_index) = (Vec::new(), None, None, false);
    for segment in line.split_inclusive(['[', '{', '(', ']', '}', ')']) {
        let closes = segment.ends_with([']', '}', ')']);
        let words = segment.split(|c: char| c.is_whitespace() || ",;|[]{}()\"'".contains(c));
        let words =
            words.filter(|word| !word.is_empty()).map(|word| word.trim_start_matches("np."));
        let mut words: Vec<&str> = words.collect();
        if words.iter().all(|word| word.len() == size.side && size.are_cells(word)) {
            words = words.iter().flat_map(|row| row.split_inclusive(|_| true)).collect();
        }
        let is_within =
            opener.unwrap_or(was_open || closes) && (closes || !segment.ends_with(['[', '{', '(']));
        let are_cells = words.iter().filter(|word| size.is_single(word)).count() * 2 > words.len();
        // `[9]` and `(9, 9)` are sizes. A triad is the least that a list of cells has.
        let is_whole = closes && opener == Some(true);
        let is_size = is_whole && (words.len() < 3 || (is_index && words.len() == 3));
        if is_within && are_cells && !is_size {
            uneven = uneven
                .or((is_whole && !size.cells.is_multiple_of(words.len())).then_some(words.len()));
            cells.extend(words);
        }
        is_index = segment.trim_end_matches(['[', '(']).ends_with(char::is_alphanumeric);
        if closes || segment.ends_with(['[', '{', '(']) {
            opener = Some(!closes);
        }
    }
    // Words after a bracket open no list.
    let tail = line.rsplit(['[', '{', '(']).next().unwrap_or_default();
    *is_open =
        opener.unwrap_or(was_open) && (!cells.is_empty() || !tail.contains(char::is_alphabetic));
    let mut row = Row::new(size, uneven.is_none(), &cells);
    if let Some(count) = uneven.filter(|_| row.is_loose && cells.len() == size.cells) {
        row.cells.stray = Some((0, format!("a row of {count}")));
    }
    (!cells.is_empty()).then_some(row)
}
