//! A board's size and regions, and the ways across it.

use super::cells::{Cell, CellSet, Digits, up_to};

/// Rows down, and columns to the right.
pub(super) type Step = [isize; 2];

/// With their opposites, these lead to the side neighbours.
pub(super) const SIDES: [Step; 2] = [[0, 1], [1, 0]];

/// The ways along a diagonal, by their names in f-puzzles' JSON.
pub(super) const DIRECTIONS: [(&str, Step); 4] =
    [("UL", [-1, -1]), ("UR", [-1, 1]), ("DL", [1, -1]), ("DR", [1, 1])];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Layout {
    pub(super) size: usize,
    /// Of each cell.
    pub(super) regions: Vec<Option<u8>>,
}

impl Layout {
    /// Boxes are as square as can be, and no higher than wide.
    pub(super) fn box_height(size: usize) -> usize {
        (1..=size.isqrt()).rfind(|&height| size.is_multiple_of(height)).unwrap_or(1)
    }

    /// Whether its regions are the usual boxes, under any numbers.
    pub(super) fn is_boxed(&self) -> bool {
        let boxed = Self::boxed(self.size);
        *self == boxed || {
            let own = self.areas();
            boxed.areas().iter().all(|area| own.contains(area))
        }
    }

    pub(super) fn boxed(size: usize) -> Self {
        let height = Self::box_height(size);
        let region = |cell| cell / size / height * height + cell % size / (size / height);
        Self { size, regions: (0..size * size).map(|cell| Some(region(cell) as u8)).collect() }
    }

    pub(super) fn digits(&self) -> Digits {
        up_to(self.size)
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        (0..self.regions.len()).map(|cell| cell as Cell)
    }

    /// The row and the column, from 0.
    pub(super) fn place(&self, cell: Cell) -> [isize; 2] {
        [cell / self.size as u8, cell % self.size as u8].map(isize::from)
    }

    pub(super) fn cell(&self, [row, column]: [isize; 2]) -> Option<Cell> {
        let side = 0..self.size as isize;
        (side.contains(&row) && side.contains(&column)).then(|| (row * side.end + column) as Cell)
    }

    pub(super) fn name(&self, cell: Cell) -> String {
        name_of(self.place(cell))
    }

    pub(super) fn moved(&self, cell: Cell, [down, right]: Step) -> Option<Cell> {
        let [row, column] = self.place(cell);
        self.cell([row + down, column + right])
    }

    /// The cells after a place, up to the edge.
    pub(super) fn ray(&self, [row, column]: [isize; 2], [down, right]: Step) -> Vec<Cell> {
        (1..).map_while(|steps| self.cell([row + steps * down, column + steps * right])).collect()
    }

    /// The place one step before some cells in a line. One cell alone is taken for a corner's diagonal.
    pub(super) fn before(&self, cells: &[Cell]) -> [isize; 2] {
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

    pub(super) fn row(&self, index: isize) -> Vec<Cell> {
        self.ray([index, -1], [0, 1])
    }

    pub(super) fn column(&self, index: isize) -> Vec<Cell> {
        self.ray([-1, index], [1, 0])
    }

    /// The cells of each region, by its number. One that is not used has none.
    pub(super) fn areas(&self) -> Vec<CellSet> {
        let mut areas = vec![CellSet::default(); self.size];
        for (cell, region) in self.cells().zip(&self.regions) {
            region.iter().for_each(|&region| areas[usize::from(region)].insert(cell));
        }
        areas
    }

    /// The rows, the columns, and the regions that are used.
    pub(super) fn houses(&self) -> impl Iterator<Item = Vec<Cell>> {
        let side = 0..self.size as isize;
        let regions = self.areas().into_iter().filter(|area| !area.is_empty());
        (side.clone().map(|index| self.row(index)))
            .chain(side.map(|index| self.column(index)))
            .chain(regions.map(CellSet::to_vec))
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
pub(super) fn name_of([row, column]: [isize; 2]) -> String {
    format!("R{}C{}", row + 1, column + 1)
}
