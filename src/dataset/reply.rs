//! The answer in a model's reply, which is free text.

use crate::board::Grid;

/// A reply's answer to a puzzle: its last complete grid, whatever tags, emphasis, row labels or LaTeX
/// stand around that. Without one, it is the puzzle with the reply's placements, such as `r1c1: 5`.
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
    Grid::try_from(<[u8; 81]>::try_from(answer_digits(reply, puzzle.digits())?).ok()?).ok()
}

/// The same for a board of any size, by its digits. Above 9×9, only placements are found.
pub(crate) fn answer_digits(reply: &str, givens: &[u8]) -> Option<Vec<u8>> {
    let mut grids = Grids { size: givens.len().isqrt(), rows: Vec::new(), last: None };
    let text = without_markup(reply);
    text.lines().for_each(|line| grids.take_line(line));
    grids.end_rows();
    grids.last.or_else(|| placed(&text, givens))
}

/// Without tags and LaTeX commands. Those that end a row become line ends.
fn without_markup(reply: &str) -> String {
    let text =
        [r"\\", r"\n", "</tr>"].iter().fold(reply.to_owned(), |text, end| text.replace(end, "\n"));
    let mut parts = text.split_inclusive(['<', '\\']);
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let tag =
            || part.split_once('>').filter(|(name, _)| !name.contains('\n')).map(|(_, rest)| rest);
        let rest = match plain.pop() {
            Some('<') => tag().unwrap_or(part),
            _ => part.trim_start_matches(char::is_alphabetic),
        };
        plain.extend([" ", rest]);
    }
    plain
}

struct Grids {
    size: usize,
    /// The complete rows since the last line with other words or digits.
    rows: Vec<Vec<u8>>,
    last: Option<Vec<u8>>,
}

impl Grids {
    fn take_line(&mut self, line: &str) {
        let words = Vec::from_iter(
            line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()),
        );
        let is_short_number = |word: &str| {
            word.len() < self.size.pow(2) && word.bytes().all(|byte| byte.is_ascii_digit())
        };
        let runs = Vec::from_iter(words.chunk_by(|a, b| is_short_number(a) && is_short_number(b)));
        let mut has_row = words.is_empty();
        for run in runs {
            has_row |= self.take_run(run);
        }
        if !has_row {
            self.end_rows();
        }
    }

    /// Returns whether the words are whole rows, perhaps after the number of the first.
    fn take_run(&mut self, words: &[&str]) -> bool {
        let (size, number) = (self.size, self.rows.len() % self.size + 1);
        let digits = Vec::from_iter(words.concat().bytes().map(|byte| byte.wrapping_sub(b'0')));
        // One row of labels may have come before the first.
        let has_label = digits.len() == size + 1
            && words[0].len() == 1
            && [number, number - 1].contains(&digits[0].into());
        let digits = &digits[usize::from(has_label)..];
        let are_rows = digits.len() % size == 0
            && digits.iter().all(|&digit| (1..=size.min(9)).contains(&digit.into()));
        if are_rows && digits.len() >= size * size {
            self.end_rows();
        }
        self.rows.extend(digits.chunks(size).filter(|_| are_rows).map(<[u8]>::to_vec));
        are_rows
    }

    /// One row too many is the labels of the columns.
    fn end_rows(&mut self) {
        let rows = std::mem::take(&mut self.rows);
        let has_labels = rows.len() % self.size == 1
            && rows[0].iter().zip(1..).all(|(&digit, place)| digit == place);
        let last = rows[usize::from(has_labels)..].chunks_exact(self.size).next_back();
        self.last = last.map(<[_]>::concat).or(self.last.take());
    }
}

/// A later placement in a cell replaces an earlier one.
fn placed(text: &str, givens: &[u8]) -> Option<Vec<u8>> {
    let (size, mut digits) = (givens.len().isqrt(), None);
    let number = |text: &'_ str| text.parse().ok().filter(|number| (1..=size).contains(number));
    for part in text.split(['r', 'R']).skip(1) {
        let placement = || {
            let (row, rest) = part.split_once(['c', 'C'])?;
            let (column, rest) = rest.split_once([':', '='])?;
            let digit =
                rest.trim_start_matches([' ', '*']).split(|c: char| !c.is_ascii_digit()).next()?;
            Some((number(row)?, number(column.trim_end_matches([' ', '*']))?, number(digit)?))
        };
        if let Some((row, column, digit)) = placement() {
            digits.get_or_insert_with(|| givens.to_vec())[(row - 1) * size + column - 1] =
                digit as u8;
        }
    }
    digits
}
