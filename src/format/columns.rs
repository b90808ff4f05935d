//! Which column of a table, or key of an object, holds the puzzle and which its solution.

use super::record::{Cause, Field, Puzzle, Record, decode};
use super::{json, packed};
use crate::quote::quoted;

/// Most telling first.
const PUZZLE_NAMES: [&str; 14] = [
    "puzzle",
    "puzzles",
    "quiz",
    "quizzes",
    "question",
    "questions",
    "problem",
    "givens",
    "mission",
    "board",
    "grid",
    "sudoku",
    "rows",
    "cells",
];
const SOLUTION_NAMES: [&str; 5] = ["solution", "solutions", "answer", "answers", "solved"];

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Columns {
    pub(super) names: Vec<String>,
    pub(super) puzzle: usize,
    pub(super) solution: Option<usize>,
    /// The puzzle column was chosen for no better reason than that it held a full grid.
    is_guess: bool,
}

fn is_named(name: &str, wanted: &str) -> bool {
    packed::plain(name).trim().trim_matches('"').to_lowercase() == wanted.trim().to_lowercase()
}

/// Whether `name` is the column that the user chose, or without a choice, one that puzzles go by.
pub(super) fn names_a_puzzle(name: &str, chosen: Option<&str>) -> bool {
    chosen.map_or_else(
        || PUZZLE_NAMES.iter().any(|known| is_named(name, known)),
        |c| is_named(name, c),
    )
}

pub(super) fn names_a_solution(name: &str) -> bool {
    SOLUTION_NAMES.iter().any(|known| is_named(name, known))
}

impl Field {
    pub(super) fn board(&self) -> Result<Puzzle, Cause> {
        match self {
            _ if self.is_empty() => Err("the puzzle is missing".to_owned()),
            Self::Text(text) => packed::parse(&decode(text)),
            Self::Json(value) => json::board(value),
        }
    }

    /// Whether this is meant as a board, whole or damaged.
    pub(super) fn is_like_a_board(&self) -> bool {
        match self {
            Self::Text(text) => {
                let text = decode(text);
                let text: String = packed::plain(&text).split([' ', '"', '\'']).collect();
                packed::is_surely_board(&text) || packed::is_fragment(&text)
            }
            Self::Json(value) => json::is_like_a_board(value),
        }
    }

    fn is_full_grid(&self) -> bool {
        self.board().is_ok_and(|board| board.givens().clue_count() == 81)
    }
}

impl Columns {
    /// Chooses by the user's word, then by name, then by what the first row holds. Columns
    /// beyond `names` are given names.
    pub(super) fn choose(
        mut names: Vec<String>,
        row: &[Field],
        chosen: Option<&str>,
    ) -> Result<Self, Cause> {
        let boards: Vec<usize> = (0..row.len()).filter(|&i| row[i].is_like_a_board()).collect();
        let named = |wanted: &str| names.iter().position(|name| is_named(name, wanted));
        let is_solution =
            |index: usize| names.get(index).is_some_and(|name| names_a_solution(name));
        let others: Vec<usize> = boards.iter().copied().filter(|&i| !is_solution(i)).collect();
        let open: Vec<usize> = others.iter().copied().filter(|&i| !row[i].is_full_grid()).collect();
        let width = row.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1);
        let known = || PUZZLE_NAMES.iter().filter_map(|name| named(name));

        let puzzle = if let Some(chosen) = chosen {
            let number = chosen.parse::<usize>().ok().filter(|n| (1..=row.len()).contains(n));
            named(chosen).or(number.map(|number| number - 1)).ok_or_else(|| {
                format!("there is no column {} among {}", quoted(chosen), listed(&names, row.len()))
            })?
        } else if let Some(index) = known().find(|index| boards.contains(index)) {
            index
        } else if let Some(index) = known().next().filter(|_| width > names.len()) {
            // The row has a separator too many, so it says nothing about the others.
            index
        } else if open.len() > 1 && open.iter().all(|&index| row[index].board().is_ok()) {
            let (first, second) = (open[0] + 1, open[1] + 1);
            return Err(format!(
                "columns {first} and {second} both hold puzzles: choose with --column"
            ));
        } else {
            // A column that is named for puzzles but holds a number is their id, if others have them.
            let found = open.first().copied().or(known().next()).or(boards.first().copied());
            found.ok_or_else(|| format!("no board among {}", listed(&names, row.len())))?
        };
        let solution =
            (0..names.len()).find(|&index| index != puzzle && is_solution(index)).or_else(|| {
                others.iter().copied().find(|&i| {
                    i != puzzle
                        && row[i].is_full_grid()
                        && !row.get(puzzle).is_some_and(Field::is_full_grid)
                })
            });

        let is_guess = chosen.is_none() && !known().any(|index| index == puzzle) && open.is_empty();

        let width = if names.is_empty() { width.max(puzzle + 1) } else { puzzle + 1 };
        names.extend((names.len()..width).map(|index| match index {
            _ if index == puzzle => "puzzle".to_owned(),
            _ if Some(index) == solution => "solution".to_owned(),
            _ => format!("column{}", index + 1),
        }));
        Ok(Self { names, puzzle, solution, is_guess })
    }

    /// The puzzle of a row.
    pub(super) fn puzzle_in(&self, row: &[Field]) -> Result<Puzzle, Cause> {
        let is_puzzle = |field: &Field| field.is_like_a_board() && !field.is_full_grid();
        let rival = self.is_guess.then(|| row.iter().position(is_puzzle)).flatten();
        // With a field lost, the solution could have moved into the puzzle's place.
        let has_shifted = row.len() < self.names.len()
            && row.iter().take(self.puzzle).any(Field::is_like_a_board);
        match (row.get(self.puzzle), rival) {
            (_, Some(rival)) if rival != self.puzzle => Err(format!(
                "column {} holds a puzzle, which it did not in the first row: choose with --column",
                rival + 1
            )),
            (Some(field), _) if !has_shifted => field.board(),
            _ => Err(format!(
                "expected {} fields in this row, found {}",
                self.names.len(),
                row.len()
            )),
        }
    }

    /// What the record gives as the puzzle's solution, if anything.
    pub(crate) fn stated_solution(&self, record: &Record) -> Option<Result<Puzzle, Cause>> {
        record.fields().get(self.solution?).filter(|field| !field.is_empty()).map(Field::board)
    }

    /// Whether a column holds solutions: the table's own, or those that `solve` added.
    pub(super) fn holds_solutions(&self, index: usize) -> bool {
        Some(index) == self.solution
            || self.names.get(index).is_some_and(|name| name.ends_with("ninefold_solution"))
    }

    pub(crate) fn has_solutions(&self) -> bool {
        self.solution.is_some()
    }

    /// The name for a column of ours, which must differ from the input's.
    pub(super) fn free_name(&self, name: &str) -> String {
        let mut name = name.to_owned();
        while self.names.iter().any(|taken| is_named(taken, &name)) {
            name.insert_str(0, "ninefold_");
        }
        name
    }
}

fn listed(names: &[String], count: usize) -> String {
    let shown: Vec<String> = names.iter().take(12).map(|name| quoted(name)).collect();
    if shown.is_empty() { format!("{count} unnamed columns") } else { shown.join(", ") }
}
