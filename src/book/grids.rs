//! One board of any kind, within the limits on lines and type.

use std::sync::Arc;

use super::Entry;
use super::design::THIN;
use super::sheet::{SHADE, Sheet};
use crate::board::symbol;
use crate::picture::board::{Area, Least};
use crate::picture::scene::{Colour, Ink, Point, Scene, Type, Typeface};
use crate::variant::Definition;

/// What stands in the cells, in reading order.
#[derive(Default)]
pub(super) struct Filling {
    pub(super) digits: Vec<u8>,
    /// The cells whose digits are bold.
    pub(super) bold: Vec<usize>,
    pub(super) shaded: Vec<usize>,
}

fn thick(side: f32) -> f32 {
    (0.75 + side / 200.0).max(2.0 * THIN)
}

pub(super) fn centre(area: Area, size: usize, cell: usize) -> Point {
    area.at((cell % size) as f32 + 0.5, (cell / size) as f32 + 0.5)
}

impl Sheet<'_> {
    pub(super) fn puzzle(&mut self, entry: &Entry, corner: Point, side: f32) {
        let puzzle = entry.puzzle().definition();
        let digits = puzzle.givens().digits().to_vec();
        self.board(&puzzle, &Filling { digits, ..Filling::default() }, corner, side);
    }

    /// The givens are bold and shaded. Clues are left out, since their type would be too small.
    pub(super) fn answer(&mut self, entry: &Entry, corner: Point, side: f32) {
        let (puzzle, digits) =
            (entry.puzzle().definition().without_rules(), entry.solution().digits().to_vec());
        let givens = puzzle.givens();
        let bold = Vec::from_iter((0..digits.len()).filter(|&cell| givens.digits()[cell] != 0));
        self.board(
            &Arc::new(puzzle),
            &Filling { digits, shaded: bold.clone(), bold },
            corner,
            side,
        );
    }

    /// A board that takes this square, with its outer line and its clues. Returns where its cells are.
    pub(super) fn board(
        &mut self,
        puzzle: &Arc<Definition>,
        filling: &Filling,
        corner: Point,
        side: f32,
    ) -> Area {
        let (size, backdrop, is_classic) =
            (puzzle.size(), puzzle.backdrop(), puzzle.size() == 9 && puzzle.is_plain());
        let [before, after] = backdrop.margins();
        let cells = before + size as f32 + after;
        let outer = if is_classic { thick(side) } else { (side / cells / 15.0).max(2.0 * THIN) };
        let step = (side - outer) / cells;
        let area = Area { corner: corner.map(|at| at + outer / 2.0 + before * step), step };
        let mut scene = Scene::default();
        for cell in 0..size * size {
            let own = if filling.shaded.contains(&cell) { SHADE } else { Colour::WHITE };
            match own.under(backdrop.shade(cell, true)) {
                Colour::WHITE => {}
                colour => scene.square(centre(area, size, cell), step / 2.0, Ink::Fill(colour)),
            }
        }
        match is_classic {
            true => area.lines(&mut scene, THIN, outer),
            false => {
                backdrop.paint(&mut scene, area, Least { line: THIN, text: self.block.sizes.least })
            }
        }
        scene.turn_grey();
        let (height, drop) = (self.block.digit_size(side / cells), self.fonts.digit_drop());
        // In reading order, so that they can be copied as text.
        for (cell, &digit) in filling.digits.iter().enumerate().filter(|own| *own.1 != 0) {
            let face = match filling.bold.contains(&cell) {
                _ if drop.is_some() => Typeface::Title,
                true => Typeface::Bold,
                false => Typeface::Regular,
            };
            let [x, y] = centre(area, size, cell);
            scene.figure(
                symbol(digit.into()),
                [x, y + drop.unwrap_or(0.0) * height],
                Type::centred(face, height),
            );
        }
        self.scene.0.append(&mut scene.0);
        area
    }
}
