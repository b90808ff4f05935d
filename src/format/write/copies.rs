//! Copies of a record's boards in its other fields, such as a prompt. A transform moves them in place.

use crate::format::Record;
use crate::format::field::Field;
use crate::{Grid, Solver, Transform};

/// What may stand for a blank in a copy. Each copy keeps to one.
const BLANKS: &[u8] = b"0._xX*-?";
/// The cells between two rows: a label such as `2.` has two.
const LONGEST_LABEL: usize = 2;

impl Record {
    /// The fields that are long enough to hold a copy, and are not boards and nothing else.
    fn long_fields(&self) -> impl Iterator<Item = (usize, &Field)> {
        let own = self
            .columns()
            .into_iter()
            .flat_map(|columns| [Some(&columns.puzzle), columns.solution.as_ref()]);
        let is_own = move |index| own.clone().flatten().any(|span| span.contains(&index));
        self.fields().iter().enumerate().filter(move |&(index, field)| {
            let text = field.text();
            // A saved game or a link has letters too, but no spaces between words.
            let is_prose = || {
                text.split(' ')
                    .filter(|word| word.len() > 1 && word.chars().all(char::is_alphabetic))
                    .count()
                    > 1
            };
            text.len() >= 81 && (!is_own(index) || (text.len() > 81 && is_prose()))
        })
    }

    /// Its puzzle and its solutions, stated or not.
    fn boards(&self) -> Vec<Grid> {
        let Some(puzzle) = self.classic() else { return Vec::new() };
        let stated = self.solution().and_then(|solution| solution.ok()?.givens().classic());
        let mut boards = Vec::from_iter(
            [Some(puzzle.givens()), stated, Solver::new().solve(&puzzle).unique()]
                .into_iter()
                .flatten(),
        );
        boards.dedup();
        boards
    }

    /// Those of its fields that hold copies, with the copies moved.
    pub(super) fn moved_copies(&self, transform: &Transform) -> Vec<(usize, Field)> {
        let mut boards = None;
        let moved = |(index, field): (usize, &Field)| {
            let boards = boards.get_or_insert_with(|| self.boards());
            Some((index, move_in(field, boards, |board| transform.apply(board))?))
        };
        self.long_fields().filter_map(moved).collect()
    }

    /// The name of a field with a copy of one of its boards that a transform could not move.
    pub fn fixed_copy(&self) -> Option<&str> {
        let mut boards = None;
        let has_copy = |(_, field): &(usize, &Field)| {
            let boards = boards.get_or_insert_with(|| self.boards());
            let ones = Grid::try_from([1; 81]).unwrap_or_default();
            let clues = |text: &str| String::from_iter(text.matches(|c| matches!(c, '1'..='9')));
            let left = clues(&move_in(field, boards, |_| ones).as_ref().unwrap_or(field).text());
            // Fewer digits could be there by chance.
            boards
                .iter()
                .any(|board| board.clue_count() >= 17 && left.contains(&clues(&board.to_string())))
        };
        let (index, _) = self.long_fields().find(has_copy)?;
        self.columns()?.names().get(index).map(String::as_str)
    }
}

/// The field with each copy of a board replaced, unless it has none.
fn move_in(field: &Field, boards: &[Grid], moved: impl Fn(&Grid) -> Grid) -> Option<Field> {
    let text = match field {
        Field::Text(bytes) => bytes.clone(),
        Field::Json(value) => value.to_string().into_bytes(),
        Field::Nested(json) => json.clone().into_bytes(),
    };
    let mut changed = None;
    for board in boards.iter().filter(|board| **board != Grid::EMPTY) {
        // In a full grid, a dot or a dash is layout.
        for &blank in if board.clue_count() == 81 { &BLANKS[..1] } else { BLANKS } {
            let spelt = |board: &Grid| {
                board.digits().map(|digit| if digit == 0 { blank } else { b'0' + digit })
            };
            for places in copies(&text, &spelt(board), blank) {
                let changed = changed.get_or_insert_with(|| text.clone());
                places
                    .into_iter()
                    .zip(spelt(&moved(board)))
                    .for_each(|(place, cell)| changed[place] = cell);
            }
        }
    }
    match field {
        Field::Text(_) => changed.map(Field::Text),
        Field::Json(_) => serde_json::from_slice(&changed?).ok().map(Field::Json),
        Field::Nested(_) => String::from_utf8(changed?).ok().map(Field::Nested),
    }
}

/// The places of each copy's cells, whatever stands between them.
fn copies(text: &[u8], board: &[u8; 81], blank: u8) -> Vec<Vec<usize>> {
    let places = Vec::from_iter(
        (0..text.len()).filter(|&place| matches!(text[place], b'1'..=b'9') || text[place] == blank),
    );
    let cells = Vec::from_iter(places.iter().map(|&place| text[place]));
    let (mut found, mut start) = (Vec::new(), 0);
    while start + 81 <= cells.len() {
        let rows = |label: usize| (0..9).map(move |row| start + row * (9 + label));
        let fits = |&label: &usize| {
            rows(label).zip(board.chunks(9)).all(|(at, row)| cells.get(at..at + 9) == Some(row))
        };
        let Some(label) = (0..=LONGEST_LABEL).find(fits) else {
            start += 1;
            continue;
        };
        found.push(rows(label).flat_map(|at| &places[at..at + 9]).copied().collect());
        start += 81 + 8 * label;
    }
    found
}
