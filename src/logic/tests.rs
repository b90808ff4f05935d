//! Techniques that puzzles hardly ever need, on positions that are built for them.

use super::ladder::Ladder;
use super::position::Position;
use super::{Rating, Technique, ladder};
use crate::board::{Candidates, Cell, DigitSet, Grid};
use crate::budget::{Budget, Meter};

/// The empty board, less these digits wherever `is_struck(row, column)`.
fn position(digits: u16, is_struck: impl Fn(usize, usize) -> bool) -> Position {
    let mut marks = Candidates::from(Grid::EMPTY);
    for cell in Cell::all().filter(|cell| is_struck(cell.row(), cell.column())) {
        marks.set(cell, DigitSet::ALL - DigitSet::from_bits(digits));
    }
    Position::from_marks(&marks)
}

fn next(position: &Position) -> (Technique, String, usize) {
    let step = { Ladder::NEW }
        .next_step(position, Rating::BEYOND, &Meter::new(Budget::UNLIMITED))
        .unwrap()
        .unwrap();
    (step.technique, step.rating().to_string(), step.eliminations.len())
}

#[test]
fn a_jellyfish_clears_its_columns() {
    let position =
        position(1, |row, column| [0, 1, 3, 6].contains(&row) && ![0, 3, 6, 7].contains(&column));
    assert_eq!(next(&position), (Technique::Jellyfish, "5.2".to_owned(), 4 * 5));
}

#[test]
fn a_hidden_quad_clears_its_cells() {
    let position = position(0b1111, |row, column| row == 0 && ![0, 3, 6, 7].contains(&column));
    assert_eq!(next(&position), (Technique::HiddenQuad, "5.4".to_owned(), 4 * 5));
}

/// That is why the ladder has no rung for it.
#[test]
fn what_direct_claiming_would_place_direct_pointing_does() {
    let position = position(1, |row, column| (row == 0 && column > 2) || (row == 1 && column > 3));
    assert_eq!(next(&position).0, Technique::DirectPointing);
}

#[test]
fn chains_add_a_tenth_at_each_threshold() {
    let added = [6, 7, 8, 9, 10, 11, 14, 15, 18, 19, 26, 27]
        .map(|nodes| Rating::from_tenths(0).with_length(nodes));
    assert_eq!(added, [0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6].map(Rating::from_tenths));
}

#[test]
fn the_most_nodes_for_a_rating_are_the_last_that_have_it() {
    let base = Rating::from_tenths(65);
    for ceiling in (65..90).map(Rating::from_tenths) {
        let most = base.most_nodes(ceiling);
        assert_eq!(
            [most, most + 1].map(|nodes| base.with_length(nodes)),
            [ceiling, ceiling.plus(1)]
        );
    }
}

#[test]
fn the_ratings_that_can_be_ordered_follow_from_the_ladder() {
    let given = (0..u8::MAX).filter(|&tenths| ladder::can_be_given(Rating::from_tenths(tenths)));
    let fixed = [10, 12, 15, 17, 20, 23, 25, 26, 28, 30, 32, 34, 36, 38, 40, 42, 44];
    let expected = fixed.into_iter().chain(45..=54).chain(56..=62).chain(65..=99);
    assert_eq!(Vec::from_iter(given), Vec::from_iter(expected));
}
