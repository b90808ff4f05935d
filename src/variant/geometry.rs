//! Where a board's cells lie, and which digits they take.

use std::fmt;
use std::sync::Arc;

use super::Error;
use super::cells::{Cell, Digits, MOST_CELLS, SIZES, combinations, only, up_to};
use super::error::refuse;
use crate::quote::quoted;

/// The row and the column, from 0.
pub(super) type Place = [isize; 2];

/// Those of a samurai's five grids.
const SAMURAI: [Place; 5] = [[0, 0], [0, 12], [6, 6], [12, 0], [12, 12]];
/// Enough for the usual arrangements, whose houses then stay below `derive::MOST_HOUSES`.
const MOST_GRIDS: usize = 6;
/// The rows or columns that overlapping grids may span. A picture of more could not be read.
const WIDEST: usize = 33;
/// How the values from 0 print.
const FIGURES: &[u8; 17] = b"0123456789ABCDEFG";

/// Where a board's cells lie, and which digits they take.
///
/// The usual board is a square with the digits from 1 to its side. Others have fewer rows or columns
/// than digits, or digits from 0, or letters for them, or are several square grids that overlap, as a samurai is.
/// Whatever has an item for each cell has them in reading order, and none for the gaps between grids.
///
/// It prints as "6×8" or as "samurai", with its digits if they are not the usual ones.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Geometry {
    sides: [u8; 2],
    size: u8,
    least: u8,
    /// What its digits print as, if that is not their values.
    letters: Option<[u8; 16]>,
    overlap: Option<Arc<Overlap>>,
}

#[derive(Debug, PartialEq, Eq, Hash)]
struct Overlap {
    /// The top left of each grid, in reading order.
    corners: Vec<Place>,
    /// Of each cell.
    places: Vec<Place>,
    /// At each place of the rectangle around them.
    cells: Vec<Option<Cell>>,
}

impl Geometry {
    /// How many rows it spans.
    pub fn rows(&self) -> usize {
        self.sides[0].into()
    }

    /// How many columns it spans.
    pub fn columns(&self) -> usize {
        self.sides[1].into()
    }

    /// How many digits it has, from 4 to 16.
    pub fn size(&self) -> usize {
        self.size.into()
    }

    /// The characters of its digits in rising order, such as `012345678`, `123456789ABC` or `ABCD`.
    pub fn symbols(&self) -> &str {
        let all = self.letters.as_ref().map_or(&FIGURES[self.least()..], |own| own);
        str::from_utf8(&all[..self.size()]).unwrap_or_default()
    }

    /// How many cells it has.
    pub fn cell_count(&self) -> usize {
        self.overlap.as_ref().map_or(self.rows() * self.columns(), |own| own.places.len())
    }

    /// The row and the column of each cell, from 0.
    pub fn places(&self) -> impl Iterator<Item = [usize; 2]> {
        (0..self.cell_count()).map(|cell| self.place(cell as Cell).map(isize::cast_unsigned))
    }

    /// The index of the cell at a row and a column from 0, if there is one.
    pub fn index(&self, row: usize, column: usize) -> Option<usize> {
        self.cell([row, column].map(usize::cast_signed)).map(usize::from)
    }

    /// Whether it is a square with the digits from 1 to its side.
    #[inline]
    pub fn is_usual(&self) -> bool {
        self.sides == [self.size; 2] && self.least == 1 && !self.has_letters()
    }
}

impl Geometry {
    #[inline]
    pub(super) const fn square(size: usize) -> Self {
        Self { sides: [size as u8; 2], size: size as u8, least: 1, letters: None, overlap: None }
    }

    pub(super) fn samurai() -> Self {
        Self::square(9).spread(SAMURAI.to_vec())
    }

    /// The board that a text of so many cells stands for, if nothing else is known of it.
    pub(super) fn of_count(count: usize) -> Option<Self> {
        match count.isqrt() {
            side if side * side == count && SIZES.contains(&side) => Some(Self::square(side)),
            _ => (count > 256).then(Self::samurai).filter(|own| own.has_room_for(count)),
        }
    }

    /// Whether a text may have so many cells: with the gaps between its grids, or without.
    pub(super) fn has_room_for(&self, count: usize) -> bool {
        [self.cell_count(), self.rows() * self.columns()].contains(&count)
    }

    /// With these rows and columns, and its least and greatest digit.
    pub(super) fn new(sides: [usize; 2], [least, greatest]: [usize; 2]) -> Result<Self, Error> {
        let (size, [rows, columns]) = (greatest.saturating_add(1).saturating_sub(least), sides);
        if least > 1 || !SIZES.contains(&size) {
            refuse!(
                "the digits run from {least} to {greatest}, and ninefold needs 4 to 16 of them, from 0 or 1"
            );
        } else if sides.iter().any(|side| !(2..=size).contains(side)) {
            refuse!(
                "the board is {rows}×{columns}, and with {size} digits each side must be from 2 to {size}"
            );
        }
        Ok(Self { sides: sides.map(|side| side as u8), least: least as u8, ..Self::square(size) })
    }

    /// With a letter in place of each of its digits.
    pub(super) fn with_symbols(self, symbols: &str) -> Result<Self, Error> {
        let is_new =
            |(at, own): (usize, char)| own.is_ascii_uppercase() && !symbols[..at].contains(own);
        if symbols.len() != self.size() || !symbols.char_indices().all(is_new) || self.least != 1 {
            refuse!(
                "expected {} different letters from A to Z, for the digits from 1, found {}",
                self.size,
                quoted(symbols)
            );
        }
        let letter = |at| symbols.as_bytes().get(at).copied().unwrap_or_default();
        Ok(Self { letters: Some(std::array::from_fn(letter)), ..self })
    }

    #[inline]
    pub(super) fn has_letters(&self) -> bool {
        self.letters.is_some()
    }

    /// Several square grids with its digits, which start at these places.
    pub(super) fn overlapping(self, mut corners: Vec<Place>) -> Result<Self, Error> {
        corners.sort_unstable();
        corners.dedup();
        let last = (WIDEST - self.size()) as isize;
        if !(2..=MOST_GRIDS).contains(&corners.len()) {
            refuse!("expected 2 to {MOST_GRIDS} different grids, found {}", corners.len());
        } else if corners.as_flattened().iter().any(|at| !(0..=last).contains(at)) {
            refuse!("the grids must lie within {WIDEST} rows and columns");
        } else if [0, 1].iter().any(|&axis| corners.iter().all(|own| own[axis] > 0)) {
            refuse!("one grid must start in row 1, and one in column 1");
        }
        match self.spread(corners) {
            own if own.cell_count() <= MOST_CELLS => Ok(own),
            own => {
                refuse!("a board may have {MOST_CELLS} cells, and this has {}", own.cell_count())
            }
        }
    }

    fn spread(self, corners: Vec<Place>) -> Self {
        let side = isize::from(self.size);
        let [rows, columns] =
            [0, 1].map(|axis| corners.iter().fold(0, |end, own| end.max(own[axis] + side)));
        let (mut places, mut cells) = (Vec::new(), Vec::new());
        for place in (0..rows).flat_map(|row| (0..columns).map(move |column| [row, column])) {
            let has_it = |own: &Place| (0..2).all(|at| (0..side).contains(&(place[at] - own[at])));
            let is_cell = corners.iter().any(has_it);
            cells.push(is_cell.then_some(places.len() as Cell));
            places.extend(is_cell.then_some(place));
        }
        let overlap = Some(Arc::new(Overlap { corners, places, cells }));
        Self { sides: [rows as u8, columns as u8], overlap, ..self }
    }

    pub(super) fn overlaps(&self) -> bool {
        self.overlap.is_some()
    }

    /// Whether its number of cells tells it from all others.
    pub(super) fn is_told_by_count(&self) -> bool {
        let has_usual_digits = self.size == 9 && self.least == 1 && !self.has_letters();
        self.is_usual() || (has_usual_digits && self.corners() == SAMURAI)
    }

    /// The top left of each grid.
    pub(super) fn corners(&self) -> &[Place] {
        self.overlap.as_ref().map_or(&[[0, 0]], |own| &own.corners)
    }

    /// The rows and the columns of each grid.
    pub(super) fn grid_sides(&self) -> [usize; 2] {
        if self.overlaps() { [self.size(); 2] } else { self.sides.map(usize::from) }
    }

    pub(super) fn place(&self, cell: Cell) -> Place {
        let columns = Cell::from(self.sides[1]);
        match &self.overlap {
            None => [cell / columns, cell % columns].map(|at| at as isize),
            Some(own) => own.places[usize::from(cell)],
        }
    }

    pub(super) fn cell(&self, [row, column]: Place) -> Option<Cell> {
        let [rows, columns] = self.sides.map(isize::from);
        ((0..rows).contains(&row) && (0..columns).contains(&column)).then_some(())?;
        let index = (row * columns + column) as usize;
        self.overlap.as_ref().map_or(Some(index as Cell), |own| own.cells[index])
    }

    /// For each place of the rectangle around it, its cell's item. A gap has none.
    pub(crate) fn with_gaps<T: Clone>(&self, items: &[T]) -> Vec<Option<T>> {
        let places = (0..self.rows()).flat_map(|row| (0..self.columns()).map(move |at| (row, at)));
        places.map(|(row, column)| Some(items[self.index(row, column)?].clone())).collect()
    }

    /// Such as "6×8", without its digits.
    pub(super) fn name(&self) -> String {
        match self.corners() == SAMURAI && self.size == 9 {
            true => "samurai".to_owned(),
            false => format!("{}×{}", self.rows(), self.columns()),
        }
    }

    /// Such as "the digits 0 to 8", unless they are those that its sides lead one to expect.
    pub(super) fn unusual_digits(&self) -> Option<String> {
        let is_usual = self.least == 1 && self.grid_sides().contains(&self.size());
        let letters = self.has_letters().then(|| format!("the letters {}", self.symbols()));
        letters.or((!is_usual).then(|| format!("the digits {} to {}", self.least, self.greatest())))
    }

    pub(crate) fn numerals(&self) -> Numerals {
        Numerals { size: self.size(), least: self.least(), letters: self.letters }
    }

    pub(super) fn least(&self) -> usize {
        self.least.into()
    }

    pub(super) fn greatest(&self) -> usize {
        self.numerals().value(self.size())
    }
}

impl fmt::Display for Geometry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name())?;
        self.unusual_digits().map_or(Ok(()), |digits| write!(f, " with {digits}"))
    }
}

/// What a board's digits stand for. The engine knows a digit by its rank, from 1 to `size`. That is
/// its value too, unless the digits start at 0.
#[derive(Clone, Copy, Default)]
pub(crate) struct Numerals {
    pub(super) size: usize,
    pub(super) least: usize,
    letters: Option<[u8; 16]>,
}

impl Numerals {
    pub(super) fn value(self, digit: usize) -> usize {
        digit + self.least - 1
    }

    /// Those of a full board, which has a set of one digit for each cell.
    pub(super) fn values(self, cells: &[Digits]) -> Vec<usize> {
        cells.iter().map(|digit| self.value(digit.ilog2() as usize + 1)).collect()
    }

    /// The digit with this value, which may be beyond the board's.
    pub(crate) fn digit(self, value: usize) -> usize {
        value + 1 - self.least
    }

    /// The same as a set, which is empty if there is none.
    pub(super) fn only(self, value: usize) -> Digits {
        let digit = self.digit(value);
        if (1..=self.size).contains(&digit) { only(digit) } else { 0 }
    }

    /// The digits whose values pass a test.
    pub(super) fn with(self, test: impl Fn(usize) -> bool) -> Digits {
        (1..=self.size).filter(|&digit| test(self.value(digit))).map(only).sum()
    }

    pub(super) fn all(self) -> Digits {
        up_to(self.size)
    }

    /// What so many digits add up to, if their values add up to `total`.
    pub(super) fn total_of(self, count: i32, total: i32) -> i32 {
        total + count * (1 - self.least as i32)
    }

    /// Every set of `count` digits from `among` whose values add up to `total`.
    pub(super) fn sets(self, among: Digits, count: usize, total: usize) -> Vec<Digits> {
        combinations(among, count, self.total_of(count as i32, total as i32))
    }

    /// What the values of so many digits add up to, if the digits add up to `total`.
    pub(super) fn value_of(self, count: i32, total: i32) -> i32 {
        total - self.total_of(count, 0)
    }

    /// How a digit prints, or a blank for 0.
    pub(super) fn symbol(self, digit: usize) -> char {
        match (digit, self.letters) {
            (0, _) => '.',
            (_, Some(letters)) => letters[digit - 1].into(),
            (_, None) => symbol(self.value(digit)),
        }
    }
}

/// How a digit with this value prints, on a board without letters.
pub(super) fn symbol(value: usize) -> char {
    FIGURES[value].into()
}
