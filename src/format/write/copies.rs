//! Copies of a record's boards in its other fields, such as a prompt. A transform moves them in place.

use serde_json::Value;

use crate::format::Record;
use crate::format::field::Field;
use crate::variant::read::Stated;
use crate::variant::{Grid, Image};
use crate::{Budget, Puzzle};

/// What may stand for a blank in a copy. Each copy keeps to one.
const BLANKS: &[u8] = b"0._xX*-?";
/// The cells between two rows: a label such as `2.` has two.
const LONGEST_LABEL: usize = 2;

impl Record {
    /// The fields that are long enough to hold a copy, and are not boards and nothing else.
    fn long_fields(&self) -> impl Iterator<Item = (usize, &Field)> {
        let puzzle = self.puzzle().ok();
        let count = puzzle.map_or(usize::MAX, |own| own.geometry().cell_count());
        let is_only_cells = puzzle.is_some_and(Puzzle::is_only_cells);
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
            text.len() >= count
                && (!is_own(index) || (text.len() > count && is_only_cells && is_prose()))
        })
    }

    /// Its puzzle and its solutions, stated or not.
    fn boards(&self) -> Vec<Grid> {
        let Ok(puzzle) = self.puzzle() else { return Vec::new() };
        let stated = self.solution().and_then(|solution| Some(solution.ok()?.givens()));
        let found = puzzle.solve(Budget::UNLIMITED).ok().and_then(|own| own.value.proper().ok());
        let mut boards =
            Vec::from_iter([Some(puzzle.givens()), stated, found].into_iter().flatten());
        boards.dedup();
        boards
    }

    /// Those of its fields that hold copies, with the copies moved. One that states rules which the
    /// image lacks is emptied, since the image is written with all of its own.
    pub(super) fn moved_copies(&self, image: &Image) -> Vec<(usize, Field)> {
        let mut boards = None;
        let cells = |board: &Grid| Some(image.board(&board.into()).ok()?.givens().to_string());
        let moved = |(index, field): (usize, &Field)| {
            let boards = boards.get_or_insert_with(|| self.boards());
            Some((index, move_in(field, boards, cells)?))
        };
        let emptied = self.rule_fields().into_iter().filter_map(|(index, stated)| {
            let both = stated.add_to(image.puzzle().clone().into_definition());
            let holds = both.is_ok_and(|both| Puzzle::from(both) == *image.puzzle());
            (!holds).then_some((index, Field::Json(Value::Null)))
        });
        emptied.chain(self.long_fields().filter_map(moved)).collect()
    }

    /// The other fields that state some of its puzzle's rules.
    fn rule_fields(&self) -> Vec<(usize, Stated)> {
        let has_rules = self.puzzle().is_ok_and(|own| !own.is_plain());
        let Some(columns) = self.columns().filter(|_| has_rules) else { return Vec::new() };
        let stated = |(index, (name, field)): (usize, (&String, &Field))| {
            let mut stated = Stated::default();
            stated.add(name, &*field.value(columns.rules.contains(&index))?);
            (stated.key().is_some() && !columns.puzzle.contains(&index)).then_some((index, stated))
        };
        columns.names().iter().zip(self.fields()).enumerate().filter_map(stated).collect()
    }

    /// The name of a field with a copy of one of its boards, or of its clues, that a transform could not move.
    pub fn fixed_copy(&self) -> Option<&str> {
        let (columns, puzzle, mut boards) = (self.columns()?, self.puzzle().ok()?, None);
        let symbols = puzzle.geometry().symbols();
        let has_copy = |(_, field): &(usize, &Field)| {
            let boards = boards.get_or_insert_with(|| self.boards());
            let ones = |board: &Grid| Some("1".repeat(board.digits().len()));
            let clues = |text: &str| String::from_iter(text.matches(|c| symbols.contains(c)));
            let left = clues(&move_in(field, boards, ones).as_ref().unwrap_or(field).text());
            // Fewer digits could be there by chance.
            boards
                .iter()
                .any(|board| board.clue_count() >= 17 && left.contains(&clues(&board.to_string())))
        };
        let rules = self.rule_fields();
        let tells_clues = |(index, field): &(usize, &Field)| {
            let is_moved =
                columns.puzzle.contains(index) || rules.iter().any(|own| own.0 == *index);
            !puzzle.is_plain() && !is_moved && names_a_cell(&field.text())
        };
        let told = || self.fields().iter().enumerate().find(tells_clues);
        let (index, _) = self.long_fields().find(has_copy).or_else(told)?;
        columns.names().get(index).map(String::as_str)
    }
}

/// Whether it has a word such as r1c1.
fn names_a_cell(text: &str) -> bool {
    text.split(|c: char| !c.is_alphanumeric()).any(|word| {
        let numbers = word.strip_prefix(['r', 'R']).and_then(|rest| rest.split_once(['c', 'C']));
        numbers.is_some_and(|(row, column)| [row, column].iter().all(|n| n.parse::<u8>().is_ok()))
    })
}

/// The field with the cells of each copy of a board replaced, unless it has none.
fn move_in(
    field: &Field,
    boards: &[Grid],
    moved: impl Fn(&Grid) -> Option<String>,
) -> Option<Field> {
    let text = match field {
        Field::Text(bytes) => bytes.clone(),
        Field::Json(value) => value.to_string().into_bytes(),
        Field::Nested(json) => json.clone().into_bytes(),
    };
    let mut changed = None;
    for board in boards.iter().filter(|board| board.clue_count() > 0) {
        // In a full grid, a dot or a dash is layout.
        for &blank in if board.digits().contains(&0) { BLANKS } else { &BLANKS[..1] } {
            for places in copies(&text, board, blank) {
                let changed = changed.get_or_insert_with(|| text.clone());
                let cells = spelt(&moved(board)?, blank);
                places.into_iter().zip(cells).for_each(|(place, cell)| changed[place] = cell);
            }
        }
    }
    match field {
        Field::Text(_) => changed.map(Field::Text),
        Field::Json(_) => serde_json::from_slice(&changed?).ok().map(Field::Json),
        Field::Nested(_) => String::from_utf8(changed?).ok().map(Field::Nested),
    }
}

fn spelt(cells: &str, blank: u8) -> Vec<u8> {
    cells.bytes().map(|cell| if cell == b'.' { blank } else { cell }).collect()
}

/// The places of each copy's cells, whatever stands between them.
fn copies(text: &[u8], board: &Grid, blank: u8) -> Vec<Vec<usize>> {
    let (symbols, wide) = (board.geometry().symbols().as_bytes(), board.geometry().columns());
    let is_cell = |&place: &usize| symbols.contains(&text[place]) || text[place] == blank;
    let places = Vec::from_iter((0..text.len()).filter(is_cell));
    let cells = Vec::from_iter(places.iter().map(|&place| text[place]));
    let (board, mut found, mut start) = (spelt(&board.to_string(), blank), Vec::new(), 0);
    while start + board.len() <= cells.len() {
        let at =
            |label: usize| (0..board.len()).map(move |cell| start + cell + cell / wide * label);
        let fits =
            |&label: &usize| at(label).zip(&board).all(|(at, own)| cells.get(at) == Some(own));
        let Some(label) = (0..=LONGEST_LABEL).find(fits) else {
            start += 1;
            continue;
        };
        found.push(at(label).map(|at| places[at]).collect());
        start += board.len() + (board.len() - 1) / wide * label;
    }
    found
}
