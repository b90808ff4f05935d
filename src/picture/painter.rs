//! Draws one board with all that is on it.
//!
//! Roles are blue against orange, which the colour-blind can tell apart, and differ in grey too.

use super::arrows::{self, Obstacle};
use super::backdrop::{Area, Backdrop, Press};
use super::marking::{Mark, Marking, Role};
use super::scene::{Colour, Ink, Point, Scene, Type, Typeface};

const BLUE: Colour = Colour::hex(0x005a9c);
const ORANGE: Colour = Colour::hex(0xf5b53d);
const VERMILION: Colour = Colour::hex(0xc43e00);
const GREEN: Colour = Colour::hex(0x007656);
const SOLVED: Colour = Colour::hex(0x4aa58a);
const MARK: Colour = Colour::grey(90);
/// For other cells, the houses that a step rests on, those that it acts in, and where they cross.
const TINTS: [Colour; 4] =
    [Colour::WHITE, Colour::hex(0xfff6c8), Colour::hex(0xd3e6f5), Colour::hex(0xc4dcc8)];

/// One board of a picture. It has a digit or a 0 for each cell in `givens`, `entries` and `solved`.
pub(crate) struct Panel {
    pub(crate) givens: Vec<u8>,
    pub(crate) entries: Vec<u8>,
    pub(crate) solved: Vec<u8>,
    /// Digit d in bit d - 1. Cells with every mark are shown without, unless the marking says otherwise.
    pub(crate) marks: Vec<u16>,
    pub(crate) marking: Marking,
    /// Without one, the backdrop's rules.
    pub(crate) caption: Option<String>,
    /// What follows that.
    pub(crate) note: String,
    pub(crate) backdrop: Box<dyn Backdrop>,
}

impl Panel {
    /// With the solution's digits in its empty cells, and in place of wrong entries.
    pub(crate) fn solved(mut self, solution: &[u8]) -> Self {
        for ((entry, solved), &digit) in self.entries.iter_mut().zip(&mut self.solved).zip(solution)
        {
            (*entry, *solved) = (if *entry == digit { digit } else { 0 }, digit);
        }
        self
    }

    /// Whether it is a solution in print.
    pub(super) fn is_answer(&self, press: Press) -> bool {
        press.is_print && self.solved.iter().any(|&digit| digit != 0)
    }

    /// How many digits it has.
    fn size(&self) -> usize {
        self.backdrop.symbols().len()
    }

    fn symbol(&self, digit: usize) -> &str {
        &self.backdrop.symbols()[digit - 1..digit]
    }

    fn centre(&self, area: Area, cell: usize) -> Point {
        area.at(self.backdrop.centre(cell))
    }

    /// Marks lie as on a telephone. Returns a mark's centre, and the side of a cell in which a classic
    /// board's marks would be as large.
    fn place_of(&self, area: Area, (cell, digit): Mark) -> (Point, f32) {
        let columns = (self.size() - 1).isqrt() + 1;
        let (counts, [x, y]) = ([columns, self.size().div_ceil(columns)], self.centre(area, cell));
        let [from, to] = self.backdrop.room_for_marks();
        let pitch = [0, 1].map(|axis| (to[axis] - from[axis]) / counts[axis] as f32);
        let offset = |axis: usize, index: usize| {
            (from[axis] + (index as f32 + 0.5) * pitch[axis]) * area.step
        };
        let centre = [x + offset(0, (digit - 1) % columns), y + offset(1, (digit - 1) / columns)];
        (centre, area.step * (pitch[0].min(pitch[1]) / 0.3).min(1.0))
    }

    pub(super) fn paint(
        &self,
        scene: &mut Scene,
        backdrop: &dyn Backdrop,
        area: Area,
        press: Press,
    ) {
        let (marking, step, centre) = (&self.marking, area.step, |cell| self.centre(area, cell));
        backdrop.paint(scene, area, press, &|cell| {
            let [first, second] = marking.areas.each_ref().map(|own| own.contains(&cell));
            TINTS[usize::from(first) + 2 * usize::from(second)]
        });
        for &cell in &marking.cells {
            scene.square(centre(cell), 0.475 * step, Ink::Solid(BLUE, step / 26.0));
        }
        let marks = self.shown_marks();
        self.links(scene, area, &marks);
        // In black, a light digit would be hard to read.
        let solved = match press {
            Press { is_print: true, .. } => Colour::BLACK,
            Press { is_black: true, .. } => Colour::grey(80),
            _ => SOLVED,
        };
        for cell in 0..self.givens.len() {
            let (digit, face, colour) =
                match [&self.givens, &self.entries, &self.solved].map(|own| own[cell]) {
                    [0, 0, 0] => continue,
                    [0, 0, digit] => (digit, Typeface::Regular, solved),
                    [0, digit, _] => (digit, Typeface::Regular, BLUE),
                    [digit, ..] => (digit, Typeface::Bold, Colour::BLACK),
                };
            let style = Type { colour, ..Type::centred(face, 0.6 * step) };
            scene.figure(self.symbol(digit.into()), centre(cell), style);
        }
        marks.into_iter().for_each(|mark| self.mark(scene, area, mark));
        for &cell in &marking.wrong {
            scene.circle(centre(cell), 0.4 * step, Ink::Solid(VERMILION, step / 24.0));
            slash(scene, centre(cell), 0.28 * step, step / 24.0);
        }
        for &(cell, digit) in &marking.placed {
            let (mark, small) = self.place_of(area, (cell, digit));
            if marking.links.is_empty() {
                let radius = self.backdrop.ring() * step;
                let style = Type::centred(Typeface::Bold, radius / 0.42 * 0.55);
                scene.circle(centre(cell), radius, Ink::Fill(GREEN));
                scene.figure(
                    self.symbol(digit),
                    centre(cell),
                    Type { colour: Colour::WHITE, ..style },
                );
            } else {
                scene.circle(mark, 0.175 * small, Ink::Solid(GREEN, small / 22.0));
            }
        }
    }

    fn is_filled(&self, cell: usize) -> bool {
        self.givens[cell] | self.entries[cell] != 0
    }

    fn links(&self, scene: &mut Scene, area: Area, marks: &[Mark]) {
        let obstacle = |mark: &Mark| {
            let (centre, step) = self.place_of(area, *mark);
            (centre, if self.marking.roles.contains_key(mark) { 0.135 } else { 0.115 } * step)
        };
        let digits = (0..self.givens.len()).filter(|&cell| self.is_filled(cell));
        let digits = digits.map(|cell| (self.centre(area, cell), 0.3 * area.step));
        let obstacles: Vec<Obstacle> = marks.iter().map(obstacle).chain(digits).collect();
        let bounds = [[0.0; 2], self.backdrop.extent()].map(|corner| area.at(corner));
        for &(ends, is_strong) in &self.marking.links {
            let [(from, step), (to, _)] = ends.map(|end| self.place_of(area, end));
            let colour = if is_strong { BLUE } else { Colour::grey(40) };
            arrows::draw(scene, [from, to], is_strong, colour, 0.14 * step, &obstacles, bounds);
        }
    }

    /// The game's, and any that have a role.
    fn shown_marks(&self) -> Vec<Mark> {
        let (marking, size) = (&self.marking, self.size());
        let is_covered =
            |cell| marking.links.is_empty() && marking.placed.iter().any(|placed| placed.0 == cell);
        let open = (0..self.givens.len())
            .filter(|&cell| !self.is_filled(cell) && self.solved[cell] == 0 && !is_covered(cell));
        let is_shown = |mark @ &(cell, digit): &Mark| {
            let has_all = self.marks[cell].count_ones() as usize == size;
            marking.roles.contains_key(mark)
                || (self.marks[cell] >> (digit - 1) & 1 == 1 && (!has_all || marking.has_all_marks))
        };
        open.flat_map(|cell| (1..=size).map(move |digit| (cell, digit))).filter(is_shown).collect()
    }

    /// The main role is a dark disc, the other a light square, and both a disc on a square.
    fn mark(&self, scene: &mut Scene, area: Area, mark: Mark) {
        let ((centre, step), is_struck) =
            (self.place_of(area, mark), self.marking.struck.contains(&mark));
        let has = |role| {
            !is_struck && self.marking.roles.get(&mark).is_some_and(|roles| roles.contains(&role))
        };
        let mut style = Type::centred(Typeface::Bold, 0.225 * step);
        if has(Role::Other) {
            let radius = if has(Role::Main) { 0.16 } else { 0.13 };
            scene.square(centre, radius * step, Ink::Fill(ORANGE));
        }
        if has(Role::Main) {
            scene.circle(centre, 0.135 * step, Ink::Fill(BLUE));
            style.colour = Colour::WHITE;
        } else if is_struck {
            scene.circle(centre, 0.135 * step, Ink::Fill(Colour::WHITE));
            scene.circle(centre, 0.135 * step, Ink::Solid(VERMILION, step / 42.0));
            slash(scene, centre, 0.13 * step, step / 42.0);
        } else if !has(Role::Other) {
            style = Type { face: Typeface::Regular, colour: MARK, ..style };
        }
        scene.figure(self.symbol(mark.1), centre, style);
    }
}

fn slash(scene: &mut Scene, [x, y]: Point, reach: f32, width: f32) {
    scene.line(&[[x - reach, y + reach], [x + reach, y - reach]], Ink::Solid(VERMILION, width));
}
