//! The complete grids among the lines of a reply.

use super::Question;

/// The digits after one of these are a check of the answer, and not its rows.
const OTHER_UNITS: [&str; 5] = ["column", "col", "box", "block", "region"];

/// Its label, if that is a number, and its digits.
type Row = (Option<usize>, Vec<u8>);

impl Question<'_> {
    /// A grid is whole rows on consecutive lines, which may have words too; or else lines of nothing but
    /// cells, wherever they break.
    pub(super) fn last_grid(&self, text: &str) -> Option<Vec<u8>> {
        let (mut last, mut rows, mut cells) = (None, Vec::new(), Vec::new());
        // A last line of words ends what is still open.
        for line in text.lines().chain(["words"]) {
            let words = line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
            let words = Vec::from_iter(words);
            if words.iter().all(|word| self.has_only_cells(word)) {
                cells.extend(&words);
            } else {
                last = self.digits(&cells).filter(|own| own.len() == self.places.len()).or(last);
                cells.clear();
            }
            let found = self.rows_in(&words);
            if found.len() >= self.height() || (found.is_empty() && !words.is_empty()) {
                last = self.grid_in(std::mem::take(&mut rows)).or(last);
            }
            rows.extend(found);
        }
        last
    }

    /// A board with gaps counts as one long row.
    fn height(&self) -> usize {
        let [rows, columns] = self.places[self.places.len() - 1].map(|last| last + 1);
        if rows * columns == self.places.len() { rows } else { 1 }
    }

    fn has_only_cells(&self, word: &str) -> bool {
        word.chars().all(|c| c.is_ascii_digit() || self.symbols.contains(c.to_ascii_uppercase()))
    }

    /// Where 10 is a digit, short words are a cell each. Otherwise each character is.
    fn digits(&self, words: &[&str]) -> Option<Vec<u8>> {
        if self.digit("10").is_some() && words.iter().all(|word| word.len() <= 2) {
            return words.iter().map(|word| self.digit(word)).collect();
        }
        words
            .iter()
            .flat_map(|word| word.split_inclusive(|_| true))
            .map(|c| self.digit(c))
            .collect()
    }

    /// A whole board on the line replaces the rows before it.
    fn rows_in(&self, words: &[&str]) -> Vec<Row> {
        let (count, mut rows, mut before) = (self.places.len(), Vec::new(), "");
        let width = count / self.height();
        let is_part = |word: &str| word.len() < count && self.has_only_cells(word);
        for run in words.chunk_by(|a, b| is_part(a) && is_part(b)) {
            let is_check = OTHER_UNITS.contains(&std::mem::replace(&mut before, run[0]));
            match self.digits(run).filter(|digits| digits.len() % width == 0) {
                _ if is_check => {}
                Some(digits) => {
                    rows.retain(|_| digits.len() < count);
                    rows.extend(digits.chunks(width).map(|row| (None, row.to_vec())));
                }
                None => {
                    let row = self.digits(&run[1..]).filter(|digits| digits.len() == width);
                    rows.extend(
                        run[0].parse().ok().zip(row).map(|(label, row)| (Some(label), row)),
                    );
                }
            }
        }
        rows
    }

    /// The numbers of the columns are no row: they have no label among rows that do, or are one too many.
    fn grid_in(&self, mut rows: Vec<Row>) -> Option<Vec<u8>> {
        let counts_up =
            |row: &Row| row.1.iter().zip(1..).all(|(&digit, at)| u16::from(digit) == at);
        if rows.iter().any(|row| row.0.is_some()) {
            rows.retain(|row| row.0.is_some() || !counts_up(row));
        }
        let has_header = rows.len() % self.height() == 1 && counts_up(&rows[0]);
        let grid = rows[usize::from(has_header)..].chunks_exact(self.height()).next_back()?;
        // Otherwise what passed for a label is a digit too many.
        let label = |index| grid[0].0.filter(|&first| first <= 1).map(|first| first + index);
        let are_in_order = grid.iter().enumerate().all(|(index, row)| row.0 == label(index));
        are_in_order.then(|| grid.iter().flat_map(|row| &row.1).copied().collect())
    }
}
