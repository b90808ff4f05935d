//! The answer in a model's reply, which is free text.

mod grids;
mod markup;
mod moves;

use crate::board::{Cell, Grid};

/// A reply's answer to a puzzle. Its thinking does not count, and if it has tags such as `<answer>`,
/// nothing else does. The answer is the last complete grid, whatever emphasis, labels or LaTeX stand
/// around that. Without one, it is the puzzle with the reply's placements, such as `r1c1: 5`.
///
/// ```
/// use ninefold::Generator;
/// use ninefold::dataset::answer;
///
/// let (puzzle, solution) = (Generator::new(7).puzzle(0), Generator::new(7).full_grid(0));
/// assert_eq!(answer(&format!("{puzzle} gives **{solution}**."), &puzzle), Some(solution));
/// assert_eq!(answer("I give up.", &puzzle), None);
/// ```
pub fn answer(reply: &str, puzzle: &Grid) -> Option<Grid> {
    let places = Cell::all().map(|cell| [cell.index() / 9, cell.index() % 9]).collect();
    match (Question { places, symbols: "123456789", givens: puzzle.digits() }).answer(reply) {
        Answer::Grid(digits) | Answer::Moves(digits, _) => Grid::from_digits(*digits.as_array()?),
        Answer::Other(_) => None,
    }
}

/// What must be known of a puzzle of any size to read a reply. A digit is the rank of its symbol from 1.
pub(crate) struct Question<'a> {
    /// The row and the column of each cell, from 0.
    pub(crate) places: Vec<[usize; 2]>,
    pub(crate) symbols: &'a str,
    pub(crate) givens: &'a [u8],
}

#[cfg_attr(not(feature = "format"), allow(dead_code, reason = "`answer` needs only the digits"))]
pub(crate) enum Answer {
    Grid(Vec<u8>),
    /// The board after all of them; and each as a cell and a digit, up to one that cannot be made.
    Moves(Vec<u8>, Vec<(usize, u8)>),
    /// The text that should have held it, unless that is the whole reply.
    Other(Option<String>),
}

impl Question<'_> {
    pub(crate) fn answer(&self, reply: &str) -> Answer {
        let said = markup::without_thinking(reply.to_ascii_lowercase());
        let tagged = markup::tagged(&said);
        let last = tagged.last().copied().unwrap_or(&said);
        let grid = |text| self.last_grid(&markup::plain(text));
        // A box may also hold one step's result, so it counts only with a grid.
        if let Some(digits) = markup::last_box(last).and_then(grid).or_else(|| grid(last)) {
            return Answer::Grid(digits);
        }
        // Each turn of a dialogue has its own tags.
        let turns = if tagged.is_empty() { last } else { &tagged.join("\n") };
        self.play(&markup::plain(turns), !tagged.is_empty())
            .unwrap_or_else(|| Answer::Other((last.len() < reply.len()).then(|| last.to_owned())))
    }

    /// A later placement in a cell replaces an earlier one. In tags each is a move, and one in a filled
    /// cell cannot be made. Prose may also recall a digit, or give a cell some other number.
    fn play(&self, text: &str, is_tagged: bool) -> Option<Answer> {
        let (mut digits, mut moves) = (self.givens.to_vec(), Vec::new());
        for (place, value) in moves::placements(text) {
            let cell = self.places.iter().position(|own| own.map(|at| at + 1) == place);
            match cell.zip(self.digit(&value)) {
                Some((cell, digit)) if is_tagged || digits[cell] != digit => {
                    moves.push((digits[cell] == 0).then_some((cell, digit)));
                    digits[cell] = digit;
                }
                None if is_tagged => moves.push(None),
                _ => {}
            }
        }
        let made = moves.iter().copied().map_while(|own| own).collect();
        (!moves.is_empty()).then_some(Answer::Moves(digits, made))
    }

    /// From its symbol, or from its value where that is a letter.
    fn digit(&self, word: &str) -> Option<u8> {
        let rank = match word.as_bytes() {
            [symbol] => self.symbols.bytes().position(|own| own.eq_ignore_ascii_case(symbol)),
            _ => None,
        };
        let by_value =
            || word.parse::<u8>().ok()?.checked_add(self.symbols.starts_with('0').into());
        let digit = rank.map(|rank| rank as u8 + 1).or_else(by_value)?;
        (1..=self.symbols.len()).contains(&digit.into()).then_some(digit)
    }
}
