//! One board of any kind, within the limits on lines and type.

use std::sync::Arc;

use super::Problem;
use super::measures::THIN;
use super::sheet::Sheet;
use crate::picture::backdrop::{Area, Backdrop, Press, SHADE};
use crate::picture::scene::{Colour, Point, Scene, Type, Typeface};
use crate::variant::Definition;

/// What stands in the cells, in reading order.
#[derive(Default)]
pub(super) struct Filling {
    pub(super) digits: Vec<u8>,
    /// The cells whose digits are bold.
    pub(super) bold: Vec<usize>,
    pub(super) shaded: Vec<usize>,
    pub(super) is_answer: bool,
}

impl Sheet<'_> {
    pub(super) fn puzzle(&mut self, problem: &Problem, corner: Point, side: f32) {
        let puzzle = problem.puzzle().definition();
        let digits = puzzle.givens().digits().to_vec();
        self.board(&puzzle, &Filling { digits, ..Filling::default() }, corner, side);
    }

    /// The givens are bold.
    pub(super) fn answer(&mut self, problem: &Problem, corner: Point, side: f32) {
        let puzzle = problem.puzzle().definition();
        let (givens, digits) = (puzzle.givens(), problem.solution().digits().to_vec());
        let bold = Vec::from_iter((0..digits.len()).filter(|&cell| givens.digits()[cell] != 0));
        let filling = Filling { digits, bold, shaded: Vec::new(), is_answer: true };
        self.board(&puzzle, &filling, corner, side);
    }

    /// A board that takes this square, with its outer line and its clues. Returns where its cells are.
    pub(super) fn board(
        &mut self,
        puzzle: &Arc<Definition>,
        filling: &Filling,
        corner: Point,
        side: f32,
    ) -> Area {
        let backdrop = if filling.is_answer { puzzle.answer_backdrop() } else { puzzle.backdrop() };
        let mut scene = Scene::default();
        let size = backdrop.extent().into_iter().fold(0.0, f32::max);
        let cell_side = Area::within(corner, side, size, backdrop.margins()).step;
        let outer = THIN + (cell_side / 15.0).max(THIN);
        let area =
            Area::within(corner.map(|at| at + outer / 2.0), side - outer, size, backdrop.margins());
        let smallest_type = self.block.sizes.least;
        let press = Press { is_black: true, is_print: true, thinnest_line: THIN, smallest_type };
        let tint = |cell| if filling.shaded.contains(&cell) { SHADE } else { Colour::WHITE };
        backdrop.paint(&mut scene, area, press, &tint);
        // A setter's words may name the colours.
        if !puzzle.has_own_drawings() {
            scene.turn_grey();
        }
        self.scene.0.append(&mut scene.0);
        let (height, drop) = (self.block.digit_size(cell_side), self.fonts.digit_drop());
        // In reading order, so that they can be copied as text.
        for (cell, &digit) in filling.digits.iter().enumerate().filter(|own| *own.1 != 0) {
            let face = match filling.bold.contains(&cell) {
                _ if drop.is_some() => Typeface::Title,
                true => Typeface::Bold,
                false => Typeface::Regular,
            };
            let ([x, y], style) = (area.at(backdrop.centre(cell)), Type::centred(face, height));
            let symbol = &backdrop.symbols()[usize::from(digit) - 1..][..1];
            self.scene.figure(symbol, [x, y + drop.unwrap_or(0.0) * height], style);
        }
        area
    }
}
