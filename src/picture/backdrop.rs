//! Where a board lies, and what lies under its digits.

use std::panic::{RefUnwindSafe, UnwindSafe};

use super::scene::{Colour, Point, Scene};

/// For cells that are set off from the others, in print.
pub(crate) const SHADE: Colour = Colour::grey(224);

/// The shades, the lines and the clues of a board.
pub(crate) trait Backdrop: Send + Sync + RefUnwindSafe + UnwindSafe {
    /// Its columns and its rows.
    fn extent(&self) -> Point;

    /// In cells, from its top left.
    fn centre(&self, cell: usize) -> Point;

    /// The characters of its digits.
    fn symbols(&self) -> &str;

    /// The room for clues before the first row and column, and after the last, in cells.
    fn margins(&self) -> [f32; 2];

    /// The top left and the bottom right of a cell's marks, which keep clear of its clues. In cells,
    /// from its centre.
    fn room_for_marks(&self) -> [Point; 2];

    /// The radius of a circle around a digit that leaves the clues in sight, in cells.
    fn ring(&self) -> f32;

    /// Each cell has its `tint` on top of its own colour.
    fn paint(&self, scene: &mut Scene, area: Area, press: Press, tint: &dyn Fn(usize) -> Colour);

    /// That of its solution in print.
    fn of_answer(&self) -> Box<dyn Backdrop>;

    /// The title and the rules, a line for each.
    fn rules(&self, is_black: bool) -> String;

    /// The setter's own words, and a note on any drawing that is left out.
    fn remarks(&self) -> String;

    /// Why one of the setter's drawings is left out, if any is.
    fn omission(&self) -> Option<&str>;
}

/// What a printer can do.
#[derive(Clone, Copy, Default)]
pub(crate) struct Press {
    pub(crate) is_black: bool,
    /// Whether it is for paper, where a solution is drawn as a book's answer.
    pub(crate) is_print: bool,
    pub(crate) thinnest_line: f32,
    pub(crate) smallest_type: f32,
}

/// Where the cells of a board lie.
#[derive(Clone, Copy)]
pub(crate) struct Area {
    corner: Point,
    /// The side of a cell.
    pub(crate) step: f32,
}

impl Area {
    /// For a board whose side of so many cells is this long with its margins.
    pub(crate) fn within(corner: Point, side: f32, cells: f32, [before, after]: [f32; 2]) -> Self {
        let step = side / (before + cells + after);
        Self { corner: corner.map(|at| at + before * step), step }
    }

    /// The point that is so many cells across and down.
    pub(crate) fn at(self, [across, down]: Point) -> Point {
        [self.corner[0] + self.step * across, self.corner[1] + self.step * down]
    }
}
