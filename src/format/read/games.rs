//! The saved games of HoDoKu, Simple Sudoku, SudoCue and OpenSudoku.

use super::packed;
use crate::board::{Cell, Digit, DigitSet, Game, Grid, MarkStyle};
use crate::format::record::{Beside, Cause, Format, Record};
use crate::quote::quoted;
use crate::variant::Classic;

/// A game's record. One without progress is an ordinary puzzle.
pub(super) fn record(format: Format, game: Result<Game, Cause>) -> Record {
    let record = Record::new(format, game.clone().map(|game| game.givens.into()));
    let begun = game.ok().filter(|game| *game != Game::new(game.givens));
    Record { beside: begun.map(|game| Beside::Game(game.into()).into()), ..record }
}

fn classic(board: &str) -> Result<Grid, Cause> {
    packed::parse(board)?.givens().classic().ok_or_else(|| "a game must be 9×9".to_owned())
}

fn strike(game: &mut Game, cell: Cell, digit: Digit) {
    game.marks.set(cell, game.marks[cell] - digit.into());
    game.mark_style = Some(MarkStyle::Candidates);
}

/// HoDoKu's `:code:digits:BOARD:deleted:…`, or the board alone. A `+` stands before each entry,
/// and a deleted candidate is its digit, row and column.
pub(super) fn hodoku(line: &str, board: &str, after: &str) -> Option<Result<Game, Cause>> {
    let is_library = line.trim_start().starts_with(':') && after.starts_with(':');
    let parts: Vec<&str> = board.split('+').collect();
    let marks_entries = parts.len() > 1
        && parts[1..].iter().all(|part| part.starts_with(|c| matches!(c, '1'..='9')))
        && parts.iter().any(|part| part.len() != 9);
    let read = || {
        let (mut game, mut index) = (Game::new(classic(board)?), 0);
        for part in &parts[..parts.len() - 1] {
            index += part.chars().count();
            let cell = Cell::try_from(index).map_err(|_| "a `+` marks no entry")?;
            game.entries.set(cell, game.givens[cell]);
            game.givens.set(cell, None);
        }
        let deleted = after.split(':').nth(1).filter(|_| is_library).unwrap_or_default();
        for word in deleted.split_whitespace() {
            let [digit @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'] = *word.as_bytes()
            else {
                return Err(format!("{} is no deleted candidate", quoted(word)));
            };
            let [digit, row, column] = [digit, row, column].map(|byte| usize::from(byte - b'1'));
            strike(&mut game, Cell::at(row * 9 + column), Digit::at(digit));
        }
        Ok(game)
    };
    (is_library || marks_entries).then(read)
}

/// Plays a line of Simple Sudoku's: `I` enters and `E` excludes; then two digits for the cell, and
/// the digit. Returns `None` if the line is no move.
pub(super) fn play(game: &mut Game, line: &str) -> Option<()> {
    let (kind, rest) = line.trim().split_at_checked(1)?;
    let (cell, digit) =
        rest.split_at_checked(2).filter(|_| rest.bytes().all(|b| b.is_ascii_digit()))?;
    let cell = Cell::try_from(cell.parse::<usize>().ok()?).ok()?;
    match (kind, digit.len(), Digit::new(digit.parse().ok()?)) {
        ("I", 1, digit) => game.entries.set(cell, digit),
        ("E", 3, Some(digit)) => strike(game, cell, digit),
        _ => return None,
    }
    Some(())
}

/// The record of these rows of pencilmarks. In SudoCue's games, a `u` stands before each entry.
pub(super) fn sudocue(board: Classic, rows: &str) -> Record {
    let words = Vec::from_iter(rows.split_whitespace());
    let (mut marks, mut entries) = (board.candidates(), Grid::EMPTY);
    for (cell, _) in Cell::all().zip(&words).filter(|(_, word)| word.starts_with(['u', 'U'])) {
        entries.set(cell, marks[cell].iter().next());
        marks.set(cell, DigitSet::EMPTY);
    }
    let is_game = words.len() == 81 && entries != Grid::EMPTY;
    let beside = is_game.then(|| Beside::Game(Game { entries, ..marks.into() }.into()).into());
    Record { beside, ..Record::new(Format::Grid, Ok(board.into())) }
}

/// OpenSudoku's `data`: 81 digits, or a version and then for each cell its value, its notes, and
/// whether it may be edited. Notes are a list of digits at first, and later one or two masks.
/// From version 5 on, a colour follows them.
pub(super) fn open_sudoku(data: &str) -> Result<Game, Cause> {
    let Some(rest) = data.trim_start().strip_prefix("version:") else {
        return classic(data).map(Game::new);
    };
    let (version, cells) = rest.trim().split_once(char::is_whitespace).unwrap_or_default();
    let mut fields: Vec<&str> = cells.split_terminator('|').map(str::trim).collect();
    // Version 2 writes a second bar after notes.
    if !fields.len().is_multiple_of(81) {
        fields.retain(|field| !field.is_empty());
    }
    if fields.len() < 3 * 81 || !fields.len().is_multiple_of(81) {
        let count = fields.len();
        return Err(format!("expected 3 to 5 fields for each of 81 cells, found {count} in all"));
    }
    let notes = |text: &&str| match *text {
        "" | "-" => Some(DigitSet::EMPTY),
        _ if version == "1" => {
            text.split_terminator(',').map(|d| Digit::new(d.parse().ok()?)).collect()
        }
        _ => text.parse().ok().filter(|&bits| bits <= 0x1ff).map(DigitSet::from_bits),
    };
    let mut game = Game::new(Grid::EMPTY);
    for (cell, fields) in Cell::all().zip(fields.chunks(fields.len() / 81)) {
        let [value, marks @ .., editable] = fields else { continue };
        let value = value.parse().ok().filter(|&value| value <= 9);
        let marks = marks.iter().take(2).map(notes).try_fold(DigitSet::EMPTY, |a, b| Some(a | b?));
        let (Some(value), Some(marks), "0" | "1") = (value, marks, *editable) else {
            return Err(format!("{cell} of this game is {}", quoted(&fields.join("|"))));
        };
        if *editable == "1" { &mut game.entries } else { &mut game.givens }
            .set(cell, Digit::new(value));
        game.marks.set(cell, if marks.is_empty() { DigitSet::ALL } else { marks });
    }
    Ok(game)
}
