//! A board with its regions, and the ways across it.

use std::collections::BTreeSet;

use super::Geometry;
use super::cells::{Cell, CellSet, Digits, up_to};
use super::geometry::{Numerals, Place};

/// Rows down, and columns to the right.
pub(super) type Step = [isize; 2];

/// With their opposites, these lead to the side neighbours.
pub(super) const SIDES: [Step; 2] = [[0, 1], [1, 0]];

/// The ways along a diagonal, by their names in f-puzzles' JSON.
pub(super) const DIRECTIONS: [(&str, Step); 4] =
    [("UL", [-1, -1]), ("UR", [-1, 1]), ("DL", [1, -1]), ("DR", [1, 1])];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    pub(super) geometry: Geometry,
    /// How many digits it has.
    pub(super) size: usize,
    /// Of each cell.
    pub(super) regions: Vec<Option<u8>>,
}

impl Layout {
    /// On a square board, boxes are as square as can be, and no higher than wide.
    pub(crate) fn box_height(size: usize) -> usize {
        (1..=size.isqrt()).rfind(|&height| size.is_multiple_of(height)).unwrap_or(1)
    }

    /// The usual square board.
    pub(super) fn boxed(size: usize) -> Self {
        Self::new(Geometry::square(size))
    }

    /// With the usual boxes, which hold every digit, if any fit. A square of a prime size has its rows
    /// in their place.
    pub(super) fn new(geometry: Geometry) -> Self {
        let size = geometry.size();
        let rows = ([geometry.rows(), geometry.columns()] == [size; 2])
            .then_some([1, size])
            .filter(|_| geometry.least() == 1 || size > 9);
        let boxes = Self::boxes_for(&geometry, size).or(rows);
        Self::with_boxes(geometry, boxes)
    }

    /// The height and the width of the squarest boxes of so many cells that fill the board.
    pub(super) fn boxes_for(geometry: &Geometry, cells: usize) -> Option<[usize; 2]> {
        let shorter = (2..=cells.isqrt()).rev().filter(|&side| cells.is_multiple_of(side));
        let mut all = shorter.flat_map(|side| [[side, cells / side], [cells / side, side]]);
        all.find(|&boxes| Self::is_filled_by(geometry, boxes))
    }

    pub(super) fn is_filled_by(geometry: &Geometry, boxes: [usize; 2]) -> bool {
        let corners = geometry.corners().iter().map(|own| own.map(isize::cast_unsigned));
        let mut all = corners.chain([geometry.grid_sides()]);
        all.all(|own| (0..2).all(|axis| own[axis].is_multiple_of(boxes[axis])))
    }

    /// They are numbered in reading order.
    pub(super) fn with_boxes(geometry: Geometry, boxes: Option<[usize; 2]>) -> Self {
        let mut regions = vec![None; geometry.cell_count()];
        if let Some([high, wide]) = boxes {
            let mut count = 0;
            for (cell, [row, column]) in geometry.places().enumerate() {
                let first = geometry.index(row - row % high, column - column % wide);
                count += u8::from(first == Some(cell));
                regions[cell] = first.and_then(|first| regions[first]).or(Some(count - 1));
            }
        }
        Self { size: geometry.size(), geometry, regions }
    }

    /// Its board with a region for each label that a cell has.
    #[cfg(feature = "format")]
    pub(super) fn with_labels<T: Ord>(&self, labels: &[Option<T>]) -> Self {
        let known = Vec::from_iter(BTreeSet::from_iter(labels.iter().flatten()));
        let number =
            |label: &Option<T>| known.binary_search(&label.as_ref()?).ok()?.try_into().ok();
        Self { regions: labels.iter().map(number).collect(), ..self.clone() }
    }

    /// Whether its regions are the usual boxes, under any numbers.
    pub(super) fn is_boxed(&self) -> bool {
        self.has_regions_of(&Self::new(self.geometry.clone()))
    }

    pub(super) fn has_regions_of(&self, other: &Self) -> bool {
        let sorted = |layout: &Self| BTreeSet::from_iter(layout.used_areas());
        self.regions == other.regions || sorted(self) == sorted(other)
    }

    /// The height and the width of its regions, if they are boxes, usual or not.
    pub(super) fn box_shape(&self) -> Option<[usize; 2]> {
        let first = self.areas()[usize::from(self.regions[0]?)];
        let [top, left] = self.place(0);
        let [bottom, right] = self.place(first.iter().last()?);
        let boxes = [bottom - top + 1, (right - left + 1).max(1)].map(isize::cast_unsigned);
        let are_boxes = boxes[0] * boxes[1] == first.len()
            && first.len() > 1
            && Self::is_filled_by(&self.geometry, boxes)
            && self.has_regions_of(&Self::with_boxes(self.geometry.clone(), Some(boxes)));
        are_boxes.then_some(boxes)
    }

    pub(super) fn numerals(&self) -> Numerals {
        self.geometry.numerals()
    }

    pub(super) fn digits(&self) -> Digits {
        up_to(self.size)
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        (0..self.regions.len()).map(|cell| cell as Cell)
    }

    pub(super) fn place(&self, cell: Cell) -> Place {
        self.geometry.place(cell)
    }

    pub(super) fn cell(&self, place: Place) -> Option<Cell> {
        self.geometry.cell(place)
    }

    pub(super) fn name(&self, cell: Cell) -> String {
        name_of(self.place(cell))
    }

    /// As results have it, where a document has capitals.
    pub(super) fn small_name(&self, cell: Cell) -> String {
        self.name(cell).to_lowercase()
    }

    pub(super) fn small_names(&self, cells: impl Iterator<Item = Cell>) -> String {
        Vec::from_iter(cells.map(|cell| self.small_name(cell))).join(" ")
    }

    pub(super) fn moved(&self, cell: Cell, [down, right]: Step) -> Option<Cell> {
        let [row, column] = self.place(cell);
        self.cell([row + down, column + right])
    }

    /// The cells after a place, up to the edge.
    pub(super) fn ray(&self, [row, column]: Place, [down, right]: Step) -> Vec<Cell> {
        (1..).map_while(|steps| self.cell([row + steps * down, column + steps * right])).collect()
    }

    /// The place one step before some cells in a line. One cell alone is taken for a corner's diagonal.
    pub(super) fn before(&self, cells: &[Cell]) -> Place {
        let [row, column] = self.place(cells[0]);
        match cells.get(1).map(|&second| self.place(second)) {
            Some([down, right]) => [2 * row - down, 2 * column - right],
            None => [if row == 0 { -1 } else { row + 1 }, if column == 0 { 1 } else { column - 1 }],
        }
    }

    /// From that place to the first cell.
    pub(super) fn step_into(&self, cells: &[Cell]) -> Step {
        let ([top, left], [row, column]) = (self.before(cells), self.place(cells[0]));
        [row - top, column - left]
    }

    /// Whether the cells run diagonally from edge to edge, in this order.
    pub(super) fn is_diagonal(&self, cells: &[Cell]) -> bool {
        let (place, step) = (self.before(cells), self.step_into(cells));
        step.map(isize::abs) == [1, 1]
            && self.cell(place).is_none()
            && self.ray(place, step) == cells
    }

    /// On a board that is one grid.
    pub(super) fn row(&self, index: isize) -> Vec<Cell> {
        self.ray([index, -1], [0, 1])
    }

    pub(super) fn column(&self, index: isize) -> Vec<Cell> {
        self.ray([-1, index], [1, 0])
    }

    /// The rows of each grid, and then the columns of each.
    pub(super) fn line_families(&self) -> impl Iterator<Item = Vec<Vec<Cell>>> {
        let sides = self.geometry.grid_sides().map(usize::cast_signed);
        let family = move |axis: usize, [top, left]: Place| {
            let cell = |line, at| match axis {
                0 => self.cell([top + line, left + at]),
                _ => self.cell([top + at, left + line]),
            };
            let line = |line| (0..sides[1 - axis]).filter_map(|at| cell(line, at)).collect();
            (0..sides[axis]).map(line).collect()
        };
        let corners = self.geometry.corners();
        (0..2).flat_map(move |axis| corners.iter().map(move |&corner| family(axis, corner)))
    }

    /// How many rows and columns hold every digit. They come first among the houses.
    pub(super) fn full_lines(&self) -> usize {
        let [rows, columns] = self.geometry.grid_sides();
        let full = |count, length| if length == self.size { count } else { 0 };
        self.geometry.corners().len() * (full(rows, columns) + full(columns, rows))
    }

    /// The cells of each region, by its number. One that is not used has none.
    pub(super) fn areas(&self) -> Vec<CellSet> {
        let count = self.regions.iter().flatten().max().map_or(0, |&last| usize::from(last) + 1);
        let mut areas = vec![CellSet::default(); count];
        for (cell, region) in self.cells().zip(&self.regions) {
            region.iter().for_each(|&region| areas[usize::from(region)].insert(cell));
        }
        areas
    }

    fn used_areas(&self) -> impl Iterator<Item = CellSet> + use<> {
        self.areas().into_iter().filter(|area| !area.is_empty())
    }

    /// The rows, the columns, and the regions that are used. No digit repeats in one, and one that has
    /// as many cells as there are digits is a house.
    pub(super) fn units(&self) -> impl Iterator<Item = Vec<Cell>> {
        self.line_families().flatten().chain(self.used_areas().map(CellSet::to_vec))
    }

    /// Every two cells that are one of these steps apart.
    pub(super) fn pairs(&self, steps: &[Step]) -> impl Iterator<Item = [Cell; 2]> {
        self.cells().flat_map(move |cell| {
            steps.iter().filter_map(move |&step| Some([cell, self.moved(cell, step)?]))
        })
    }

    pub(super) fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let steps = SIDES.into_iter().flat_map(|[down, right]| [[down, right], [-down, -right]]);
        steps.filter_map(move |step| self.moved(cell, step))
    }
}

/// Of a place on the board or around it.
pub(super) fn name_of([row, column]: Place) -> String {
    format!("R{}C{}", row + 1, column + 1)
}
