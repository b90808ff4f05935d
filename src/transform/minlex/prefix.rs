//! A way of reaching the form's first rows.

use std::array::from_fn;

use crate::board::{Grid, ones};
use crate::transform::Transform;

/// The label of a digit that has not been met. It sorts after all others, as its real label will.
pub(super) const NEW: u8 = 15;

/// Nine values, or the source of each of nine columns.
pub(super) type Nine = [u8; 9];

/// A row of the form, four bits for each cell, so that rows compare as numbers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Row(pub(super) u64);

impl Row {
    pub(super) const GREATEST: Self = Self(u64::MAX);

    pub(super) fn digits(self) -> Nine {
        from_fn(|column| (self.0 >> (32 - 4 * column) & 15) as u8)
    }
}

/// The board's rows (0 to 8) and columns (9 to 17): whatever can become a row of the form.
pub(super) struct Lines {
    lines: [Nine; 18],
    /// For each line, the earlier ones that it need not be tried beside: its equals in its band,
    /// and at the start of a band, those of an equal band.
    twins: [u32; 18],
    /// The lines that can be the first row: those with the most blanks in front, once sorted.
    openers: u32,
    /// For each line, bit d if it has the digit d.
    digits: [u16; 18],
    repeat_digits: bool,
    is_solved: bool,
}

impl Lines {
    pub(super) fn new(grid: &Grid) -> Self {
        let cells = grid.digits();
        let mut lines = [[0; 9]; 18];
        for row in 0..9 {
            for column in 0..9 {
                (lines[row][column], lines[9 + column][row]) =
                    (cells[row * 9 + column], cells[row * 9 + column]);
            }
        }
        // A sum of bits differs from their union only if one repeats.
        let tally = |line: &Nine| {
            line.iter()
                .map(|&digit| 1 << digit & !1)
                .fold((0_u16, 0), |(union, sum), bit| (union | bit, sum + bit))
        };
        let tallies = lines.each_ref().map(tally);
        let repeat_digits =
            tallies.iter().fold(false, |found, (union, sum)| found | (union != sum));
        let fills_box = |b: usize| {
            (0..9).map(|i| 1 << lines[b / 3 * 3 + i / 3][b % 3 * 3 + i % 3]).sum::<u16>() == 0x3fe
        };
        let is_solved = tallies == [(0x3fe, 0x3fe); 18] && (0..9).all(fills_box);
        let twins = if repeat_digits { twins(&lines) } else { [0; 18] };
        let blanks = lines.each_ref().map(leading_blanks);
        let most = blanks.into_iter().fold(0, u8::max);
        let openers = (0..18).map(|line| u32::from(blanks[line] == most) << line).sum();
        Self {
            lines,
            twins,
            openers,
            digits: tallies.map(|(union, _)| union),
            repeat_digits,
            is_solved,
        }
    }

    pub(super) fn get(&self, line: usize) -> &Nine {
        &self.lines[line]
    }

    /// Whether some row or column holds a digit twice.
    pub(super) fn repeat_digits(&self) -> bool {
        self.repeat_digits
    }

    /// Whether the board is full, and nothing clashes.
    pub(super) fn is_solved(&self) -> bool {
        self.is_solved
    }
}

/// The most blanks that a line can start with: its empty triads, and those of the emptiest other.
fn leading_blanks(line: &Nine) -> u8 {
    let blanks = [0, 3, 6]
        .map(|first| line[first..first + 3].iter().map(|&digit| u8::from(digit == 0)).sum::<u8>());
    let (empty, most) = blanks
        .into_iter()
        .fold((0, 0), |(empty, most), count| (empty + count / 3, u8::max(most, count % 3)));
    3 * empty + most
}

fn twins(lines: &[Nine; 18]) -> [u32; 18] {
    let bands: [[Nine; 3]; 6] = from_fn(|band| {
        let mut sorted = from_fn(|index| lines[band * 3 + index]);
        sorted.sort_unstable();
        sorted
    });
    from_fn(|line| {
        let is_twin =
            |&other: &usize| lines[other] == lines[line] && bands[other / 3] == bands[line / 3];
        (line / 9 * 9..line).filter(is_twin).map(|other| 1 << other).sum()
    })
}

#[derive(Clone, Copy)]
pub(super) struct Prefix {
    /// The lines that are not in the form yet: rows, or else columns.
    unused: u32,
    lines: Nine,
    pub(super) columns: Nine,
    /// Indexed by digit, and longer than that needs so that no index is checked.
    labels: [u8; 16],
    labelled: u8,
}

impl Prefix {
    /// The board as it is, and transposed.
    pub(super) fn starts() -> [Self; 2] {
        let labels = from_fn(|digit| if digit == 0 { 0 } else { NEW });
        let columns = from_fn(|column| column as u8);
        [0x1ff, 0x1ff << 9].map(|unused| Self {
            unused,
            lines: [0; 9],
            columns,
            labels,
            labelled: 0,
        })
    }

    #[inline]
    pub(super) fn label(&self, digit: u8) -> u8 {
        self.labels[usize::from(digit % 16)]
    }

    /// The lines that can be row `depth`: a band, once begun, is finished first.
    #[inline]
    pub(super) fn next_lines(&self, lines: &Lines, depth: usize) -> impl Iterator<Item = usize> {
        let band =
            if depth.is_multiple_of(3) { u32::MAX } else { 7 << (self.lines[depth - 1] / 3 * 3) };
        let allowed = self.unused & if depth == 0 { lines.openers } else { band };
        ones(allowed).filter(move |&line| lines.twins[line] & allowed == 0)
    }

    /// No row with this sketch is less: in it, all new digits are the same.
    pub(super) fn at_least(&self, sketch: Row) -> Row {
        let labels = sketch.digits().map(|label| label.min(self.labelled + 1));
        Row(labels.into_iter().fold(0, |row, label| row << 4 | u64::from(label)))
    }

    pub(super) fn repeats_a_new_digit(&self, line: &Nine) -> bool {
        let new = line.iter().map(|&digit| u16::from(self.label(digit) == NEW) << digit);
        new.clone().sum::<u16>() != new.fold(0, |union, bit| union | bit)
    }

    /// All that the rows to come depend on: the lines left, the columns, and the labels of the
    /// digits in those lines. Four bits hold a column or a label.
    pub(super) fn future(&self, lines: &Lines) -> u128 {
        let digits = ones(self.unused).fold(0, |digits, line| digits | lines.digits[line]);
        let labels = (1..=9).map(|digit| self.label(digit) * u8::from(digits >> digit & 1 != 0));
        labels
            .chain(self.columns)
            .fold(self.unused.into(), |key, nibble| key << 4 | u128::from(nibble))
    }

    /// With `line` as row `depth` and the columns in this order; and that row.
    #[inline(always)]
    pub(super) fn extended(
        mut self,
        lines: &Lines,
        depth: usize,
        line: usize,
        columns: Nine,
    ) -> (Row, Self) {
        self.unused &= !(1 << line);
        (self.lines[depth], self.columns) = (line as u8, columns);
        let mut row = 0;
        for column in columns {
            let label = &mut self.labels[usize::from(lines.get(line)[usize::from(column)] % 16)];
            self.labelled += u8::from(*label == NEW);
            *label = self.labelled.min(*label);
            row = row << 4 | u64::from(*label);
        }
        (Row(row), self)
    }

    /// Digits that the board lacks take the labels that are left.
    pub(super) fn transform(&self) -> Transform {
        let mut labelled = self.labelled;
        let digits = from_fn(|digit| {
            labelled += u8::from(self.labels[digit] == NEW);
            self.labels[digit].min(labelled)
        });
        Transform::from_lines(
            self.lines[0] >= 9,
            self.lines.map(|line| line % 9),
            self.columns,
            digits,
        )
    }
}
