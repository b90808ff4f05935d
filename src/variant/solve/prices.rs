//! The costs of a relaxation, in the small numbers and the tables that a sweep needs.

use std::array::from_fn;

use super::program::{Tables, tables};
use super::relaxation::Costs;
use crate::simd::Table;
use crate::variant::cells::{Cell, Digits, each_digit, only};

/// Costs are scaled so that no solution's add up to this. Every cell of the largest board can cost as
/// much, and the sum still fits in a word.
pub(super) const TOO_DEAR: u16 = 240;

/// What the digits of a cell cost.
#[derive(Clone)]
pub(super) struct Price {
    pub(super) cell: Cell,
    /// The most by which one of some digits stays below [`TOO_DEAR`].
    pub(super) savings: Tables,
    /// The digits that are too dear once the other cells cost 16 times one less than the index.
    pub(super) excluded: Table,
}

/// Those of the cells in which some candidate has a cost. Each is rounded down, so no solution is lost.
pub(super) fn prices(costs: &Costs, board: &[Digits]) -> Vec<Price> {
    let scaled = |cost: i64| {
        (cost.clamp(0, costs.slack + 1) * i64::from(TOO_DEAR) / (costs.slack + 1)) as u16
    };
    let price = |(cell, (own, &digits)): (usize, (&[i64; 16], _))| {
        let own = own.map(scaled);
        let excluded = |index: usize| {
            let is_excluded = |&digit: &usize| own[digit - 1] + 16 * index as u16 >= TOO_DEAR + 16;
            each_digit(digits).filter(is_excluded).map(only).sum()
        };
        each_digit(digits).any(|digit| own[digit - 1] > 0).then(|| Price {
            cell: cell as Cell,
            savings: tables(|digit| TOO_DEAR - own[digit - 1], u16::max),
            excluded: Table::new(from_fn(excluded)),
        })
    };
    costs.cells.iter().zip(board).enumerate().filter_map(price).collect()
}
