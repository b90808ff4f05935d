//! The row-minlex form: the least of all equivalent boards, read as 81 digits.
//!
//! The form is built row by row, keeping every way of reaching the least rows so far. Columns
//! that have been equal so far stay *tied*: their order is settled only when a row tells them
//! apart. So a blank row costs one prefix, not 1,296.

mod prefix;
mod solved;
mod ties;

use std::collections::HashSet;

use super::Transform;
use crate::board::Grid;
use prefix::{Lines, Prefix, Row};
use ties::Ties;

mod tables {
    include!(concat!(env!("OUT_DIR"), "/minlex.rs"));
}

/// The row-minlex form of any board, and a transform that leads there.
///
/// The form is the least 81-digit string, blanks as 0, over all 3,359,232 cell permutations and
/// every relabelling of the digits. Two boards are equivalent exactly if their forms are equal.
///
/// ```
/// use ninefold::{Generator, Transform, minlex};
///
/// let puzzle = Generator::new(7).puzzle(0);
/// let (form, transform) = minlex(&puzzle);
/// assert_eq!(transform.apply(&puzzle), form);
/// assert_eq!(minlex(&Transform::random(1, 0).apply(&puzzle)).0, form);
/// ```
pub fn minlex(grid: &Grid) -> (Grid, Transform) {
    let (form, prefixes) = least(grid);
    (form, prefixes[0].transform())
}

/// The transforms that leave a solved grid as it is. It has no ties, so each way to its form is one.
pub(crate) fn automorphisms(solution: &Grid) -> impl Iterator<Item = Transform> + use<> {
    let prefixes = least(solution).1;
    let back = prefixes[0].transform().inverse();
    prefixes.into_iter().map(move |prefix| prefix.transform().then(&back))
}

/// The form, and the ways there that differ by more than ties.
#[inline]
fn least(grid: &Grid) -> (Grid, Vec<Prefix>) {
    let lines = Lines::new(grid);
    let mut level = Level::new();
    let mut form = [[0; 9]; 9];
    let (mut prefixes, mut ties, mut done) = (Vec::with_capacity(16), Ties::ALL, 0);
    prefixes.extend(Prefix::starts());
    if lines.is_solved() {
        solved::first_two_rows(&lines, &mut level);
        form[..2].copy_from_slice(&[[1, 2, 3, 4, 5, 6, 7, 8, 9], level.least.digits()]);
        (ties, done) = (Ties::NONE, 2);
        level.hand_over(&mut prefixes);
    }
    let mut choices = Vec::with_capacity(16);
    for (depth, row) in form.iter_mut().enumerate().skip(done) {
        // A sketch takes all new digits for different ones. Unless a line repeats a digit they
        // are, and only the lines with the least sketch need a closer look.
        let mut least = Row::GREATEST;
        for (index, prefix) in prefixes.iter().enumerate() {
            for line in prefix.next_lines(&lines, depth) {
                let (sketch, order) = ties.sort(prefix, lines.get(line));
                if sketch < least && !lines.repeat_digits() {
                    least = sketch;
                    choices.clear();
                }
                if sketch <= least {
                    choices.push((index, line, sketch, order));
                }
            }
        }
        let usual = ties.among_new_digits(least);
        for (index, line, sketch, order) in choices.drain(..) {
            let open = match lines.repeat_digits() {
                false => usual,
                true if prefixes[index].at_least(sketch) > level.least => continue,
                true if prefixes[index].repeats_a_new_digit(lines.get(line)) => ties,
                true => ties.among_new_digits(sketch),
            };
            open.for_each_order(order.columns(), lines.get(line), |columns| {
                level.offer(prefixes[index].extended(&lines, depth, line, columns));
            });
        }
        (*row, ties) = (level.least.digits(), ties.after(level.least));
        level.hand_over(&mut prefixes);
        // Only lines that repeat digits can be alike in so many orders.
        if lines.repeat_digits() && prefixes.len() > 1 {
            let mut futures = HashSet::with_capacity(prefixes.len());
            prefixes.retain(|prefix| futures.insert(prefix.future(&lines)));
        }
    }
    let digits = std::array::from_fn(|cell| form.as_flattened()[cell]);
    (Grid::from_valid(digits), prefixes)
}

impl Transform {
    /// A transform that turns `from` into `to`, if the two are equivalent.
    ///
    /// ```
    /// use ninefold::{Generator, Transform};
    ///
    /// let [first, second] = [0, 1].map(|number| Generator::new(7).puzzle(number));
    /// let disguised = Transform::random(1, 0).apply(&first);
    /// assert_eq!(Transform::between(&first, &disguised).unwrap().apply(&first), disguised);
    /// assert_eq!(Transform::between(&first, &second), None);
    /// ```
    pub fn between(from: &Grid, to: &Grid) -> Option<Self> {
        let ((form, there), (other_form, back)) = (minlex(from), minlex(to));
        (form == other_form)
            .then(|| if from == to { Self::IDENTITY } else { there.then(&back.inverse()) })
    }
}

/// The prefixes whose next row is the least so far.
struct Level {
    least: Row,
    prefixes: Vec<Prefix>,
}

impl Level {
    fn new() -> Self {
        Self { least: Row::GREATEST, prefixes: Vec::with_capacity(16) }
    }

    #[inline]
    fn offer(&mut self, (row, prefix): (Row, Prefix)) {
        if row < self.least {
            self.least = row;
            self.prefixes.clear();
        }
        if row == self.least {
            self.prefixes.push(prefix);
        }
    }

    /// Gives up its prefixes, and starts afresh.
    fn hand_over(&mut self, prefixes: &mut Vec<Prefix>) {
        std::mem::swap(&mut self.prefixes, prefixes);
        self.prefixes.clear();
        self.least = Row::GREATEST;
    }
}
