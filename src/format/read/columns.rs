//! Which columns of a table, or keys of an object, hold the puzzle and which its solution.

use super::cells::{Cells, Size, soundness};
use crate::format::columns::{Columns, Span, chosen_among, is_named};
use crate::format::encoding::plain;
use crate::format::field::Field;
use crate::format::record::{Cause, Reading};
use crate::quote::quoted;
use crate::variant::read::{may_state_a_rule, names_a_rule};

/// Most telling first.
const PUZZLE_NAMES: &str = "puzzle puzzles quiz quizzes question questions problem givens initial_board mission board grid sudoku rows cells";
const SOLUTION_NAMES: &str = "solution solutions answer answers solved";

/// Whether `name` is the column that the user chose, or without a choice, one that puzzles go by.
pub(super) fn names_a_puzzle(name: &str, chosen: Option<&str>) -> bool {
    chosen.map_or_else(|| is_among(name, PUZZLE_NAMES), |chosen| is_named(name, chosen))
}

pub(super) fn names_a_solution(name: &str) -> bool {
    is_among(name, SOLUTION_NAMES)
}

fn is_among(name: &str, known: &str) -> bool {
    let name = plain(name);
    known.split(' ').any(|known| name.trim().trim_matches('"').eq_ignore_ascii_case(known))
}

fn board_in(fields: &[Field]) -> Reading {
    match fields {
        [field] => field.board(),
        _ if !fields.iter().any(|field| field.text().contains(char::is_numeric)) => {
            Field::Text(Vec::new()).board()
        }
        _ => Cells::new(Size::CLASSIC, fields.iter().map(|field| field.text().trim().to_owned()))
            .board(),
    }
}

fn stem(name: &str) -> String {
    name.replace(char::is_numeric, "")
}

/// The puzzle and the solution of a row that has a column for each cell. An index or a label beside
/// them may look like a cell, so the names tell where they start, or else a proper puzzle does. The last
/// value says whether that is only a guess.
pub(super) fn cell_spans(names: &[String], row: &[Field]) -> Option<(Span, Option<Span>, bool)> {
    // Beside two boards, a table has room for a band's worth of other columns.
    let starts = 0..row.len().checked_sub(80)?.min(81 + 27);
    let is_cell: Vec<bool> =
        row.iter().map(|field| Size::CLASSIC.is_single(field.text().trim())).collect();
    let stem = |index: usize| names.get(index).map(|name| (stem(name), name.is_empty()));
    let has_cells =
        |start: &usize| is_cell[*start..][..81].iter().filter(|&&is| is).count() >= 81 - 9;
    let ranked = |start: usize| {
        let (span, board) = (start..start + 81, board_in(&row[start..][..81]));
        let are_alike = span.clone().all(|index| stem(index) == stem(start));
        // A separator at the end of the row is not its one blank.
        let is_whole =
            !row[start + 80].is_empty() || row[start..start + 80].iter().any(Field::is_empty);
        ((are_alike, soundness(&board), is_whole), board.is_ok_and(|board| board.is_full()), span)
    };
    let spans: Vec<_> = starts.filter(has_cells).map(ranked).collect();
    let best = |test: &dyn Fn(bool, &Span) -> bool| {
        let allowed = spans.iter().filter(|(_, is_full, span)| test(*is_full, span));
        allowed.max_by_key(|(rank, ..)| *rank).map(|(.., span)| span.clone())
    };
    let solution = best(&|is_full, _| is_full).filter(|_| row.len() >= 2 * 81);
    let is_apart =
        |span: &Span| solution.as_ref().is_none_or(|other| other.start.abs_diff(span.start) >= 81);
    let Some(puzzle) = best(&|_, span| is_apart(span)) else {
        return Some((solution?, None, false));
    };
    let (named, sound, whole) = spans.iter().find(|own| own.2 == puzzle)?.0;
    let rivals =
        spans.iter().filter(|(rank, _, span)| (rank.0, rank.2) == (named, whole) && is_apart(span));
    let is_guess = sound < 2 && rivals.count() > 1;
    Some((puzzle, solution, is_guess))
}

/// Refuses columns of cells whose names show that one is missing, or that they are out of order.
fn check_order(names: &[String]) -> Result<(), Cause> {
    let number = |name: &str| String::from_iter(name.matches(char::is_numeric)).parse::<u64>().ok();
    let Some(middle) = names.get(81 / 2).filter(|name| number(name).is_some()) else {
        return Ok(());
    };
    let are_numbered = names.iter().filter(|name| stem(name) == stem(middle)).count() > 81 / 2;
    let is_amiss = |[a, b]: &&[String; 2]| number(a).is_none() || number(a) >= number(b);
    let amiss = names.array_windows().find(is_amiss).filter(|_| are_numbered);
    let Some([a, b]) = amiss.map(|pair| pair.each_ref().map(|name| quoted(name))) else {
        return Ok(());
    };
    Err(format!("the columns of cells are not all in order: {b} follows {a}"))
}

impl Columns {
    /// Chooses by the user's word, then by name, then by what the first row holds.
    pub(super) fn choose(
        mut names: Vec<String>,
        row: &[Field],
        chosen: Option<&str>,
    ) -> Result<Self, Cause> {
        let named = |wanted: &str| names.iter().position(|name| is_named(name, wanted));
        let known = || PUZZLE_NAMES.split(' ').filter_map(named);
        // A jigsaw's regions look like a board.
        let is_rule = |i: usize| {
            names.get(i).is_some_and(|name| names_a_rule(name))
                && (known().next().is_some() || row[i].is_full_grid())
        };
        let boards =
            Vec::from_iter((0..row.len()).filter(|&i| row[i].is_like_a_board() && !is_rule(i)));
        let is_solution =
            |index: usize| names.get(index).is_some_and(|name| names_a_solution(name));
        let others: Vec<usize> = boards.iter().copied().filter(|&i| !is_solution(i)).collect();
        let open: Vec<usize> = others.iter().copied().filter(|&i| !row[i].is_full_grid()).collect();
        let width = row.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1);
        let cells = cell_spans(&names, row).filter(|_| boards.is_empty());
        let first_cell = cells.as_ref().map(|(span, ..)| span.start);
        // Where nothing names the columns, the next row may have run into this one.
        let may_be_whole = |&at: &usize| {
            row[at].board().is_ok() || (names.is_empty() && row[at].text().len() > 82)
        };
        let listed = || match Vec::from_iter(names.iter().take(12).map(|name| quoted(name))) {
            shown if shown.is_empty() => format!("{} unnamed columns", row.len()),
            shown => shown.join(", "),
        };

        let first = if let Some(chosen) = chosen {
            let missing = || format!("there is no column {} among {}", quoted(chosen), listed());
            chosen_among(&names, row.len(), chosen).ok_or_else(missing)?
        } else if matches!(cells, Some((_, _, true))) {
            let (count, advice) = (row.len(), "name the first with --column");
            return Err(format!("any 81 of these {count} columns could be the cells: {advice}"));
        } else if let Some(index) = known().find(|index| boards.contains(index)).or(first_cell) {
            index
        } else if let Some(index) = known().next().filter(|_| width > names.len()) {
            // The row has a separator too many, so it says nothing about the others.
            index
        } else if open.len() > 1 && open.iter().all(may_be_whole) {
            let (a, b) = (open[0] + 1, open[1] + 1);
            return Err(format!("columns {a} and {b} both hold puzzles: choose with --column"));
        } else {
            // A column that is named for puzzles but holds a number is their id, if others have them.
            let found = open.first().copied().or(known().next()).or(boards.first().copied());
            found.ok_or_else(|| format!("no board among {}", listed()))?
        };
        let is_open = !row.get(first).is_some_and(Field::is_full_grid);
        let solution = (0..names.len()).find(|&index| index != first && is_solution(index));
        let solution = solution
            .or(others.iter().copied().find(|&i| i != first && is_open && row[i].is_full_grid()));
        let (puzzle, solution) = match cells {
            Some((_, solution, _)) => {
                (first..first + 81, solution.filter(|span| span.start.abs_diff(first) >= 81))
            }
            None => (first..first + 1, solution.map(|index| index..index + 1)),
        };
        check_order(names.get(puzzle.clone()).unwrap_or_default())?;
        let is_known = chosen.is_some() || known().any(|index| index == first);
        let is_guess = !is_known && open.is_empty() && puzzle.len() == 1;

        let width = if names.is_empty() { width.max(puzzle.end) } else { puzzle.end };
        names.extend((names.len()..width).map(|index| match Some(index..index + 1) {
            span if span == Some(puzzle.clone()) => "puzzle".to_owned(),
            span if span == solution => "solution".to_owned(),
            _ => format!("column{}", index + 1),
        }));
        let rules = (0..names.len()).filter(|&index| may_state_a_rule(&names[index])).collect();
        let are_keys = matches!(row, [Field::Json(_) | Field::Nested(_), ..]);
        Ok(Self { rules, names, puzzle, solution, are_keys, is_guess })
    }

    pub(super) fn puzzle_in(&self, row: &[Field]) -> Reading {
        let is_puzzle = |field: &Field| field.is_like_a_board() && !field.is_full_grid();
        let rival = self.is_guess.then(|| row.iter().position(is_puzzle)).flatten();
        if let Some(number) = rival.filter(|&rival| rival != self.puzzle.start).map(|at| at + 1) {
            let advice = "which it did not in the first row: choose with --column";
            return Err(format!("column {number} holds a puzzle, {advice}"));
        }
        // With a field lost or gained, the solution or another cell could be in the puzzle's place,
        // or the next row has run into this one.
        let (width, has_cells) = (self.names.len(), self.puzzle.len() > 1);
        let is_misplaced = |field: &Field| match self.solution {
            _ if has_cells => !field.is_empty(),
            Some(_) => field.is_like_a_board(),
            None => is_puzzle(field),
        };
        let is_early =
            || has_cells || row.iter().take(self.puzzle.start).any(Field::is_like_a_board);
        let has_shifted =
            (row.len() < width && is_early()) || row.iter().skip(width).any(is_misplaced);
        let uneven = || Err(format!("expected {width} fields in this row, found {}", row.len()));
        row.get(self.puzzle.clone()).filter(|_| !has_shifted).map_or_else(uneven, board_in)
    }

    /// The board that starts in this column and is as wide as the puzzle, unless it is missing.
    pub(in crate::format) fn board_at(&self, row: &[Field], start: usize) -> Option<Reading> {
        let fields = row.get(start..start.checked_add(self.puzzle.len())?)?;
        (!fields.iter().all(Field::is_empty)).then(|| board_in(fields))
    }
}
