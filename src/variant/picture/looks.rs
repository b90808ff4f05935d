//! Draws each kind of rule as players know it. Points and lengths are in cells.

use crate::picture::backdrop::Press;
use crate::picture::metrics;
use crate::picture::scene::{Colour, Ink, Point, Scene, Type, Typeface, distance, turned};
use crate::variant::cells::{Cell, CellSet};
use crate::variant::geometry::symbol;
use crate::variant::layout::{Layout, Step};
use crate::variant::rules::{Figure, Look, Pattern, Rule};

/// For arrows and other thin marks, which must not be taken for digits.
const GREY: Colour = Colour::grey(120);
/// For shapes under digits.
const PALE: Colour = Colour::grey(200);
/// The radius of a circle around a digit.
const RING: f32 = 0.39;
/// The height of the type of a cage's sum.
const SUM: f32 = 0.235;
/// Clockwise.
const SIDES: [Step; 4] = [[0, 1], [1, 0], [0, -1], [-1, 0]];

/// With this much of its ink: 1 is all, and more makes it darker.
pub(super) fn with_strength(full: Colour, strength: f32) -> Colour {
    let part =
        |part: u8| (255.0 - (255.0 - f32::from(part)) * strength.min(1.0)) / strength.max(1.0);
    Colour(full.0.map(|own| part(own) as u8))
}

/// The same for a rule's colour, such as `#67F067`.
pub(super) fn colour(hex: &str, strength: f32) -> Colour {
    with_strength(Colour::hex(u32::from_str_radix(&hex[1..], 16).unwrap_or_default()), strength)
}

/// A board's columns and rows.
pub(super) fn extent_of(layout: &Layout) -> Point {
    [layout.geometry.columns() as f32, layout.geometry.rows() as f32]
}

pub(super) fn centre_of([row, column]: [isize; 2]) -> Point {
    [column as f32 + 0.5, row as f32 + 0.5]
}

pub(super) fn moved([x, y]: Point, [across, down]: Point, length: f32) -> Point {
    [x + across * length, y + down * length]
}

pub(super) fn middle_of(points: &[Point]) -> Point {
    [0, 1].map(|axis| points.iter().map(|point| point[axis]).sum::<f32>() / points.len() as f32)
}

/// Of length one.
fn direction(from: Point, to: Point) -> Point {
    [0, 1].map(|axis| (to[axis] - from[axis]) / distance(from, to).max(f32::EPSILON))
}

pub(super) struct Pen<'a> {
    pub(super) scene: Scene,
    pub(super) layout: &'a Layout,
    /// The room that it needs before the first row and column, and after the last.
    pub(super) margins: [f32; 2],
    press: Press,
    /// Those that it has drawn, each with its depth.
    cages: Vec<(CellSet, usize)>,
}

impl<'a> Pen<'a> {
    pub(super) fn new(layout: &'a Layout, press: Press) -> Self {
        Self { scene: Scene::default(), layout, margins: [0.0; 2], press, cages: Vec::new() }
    }

    /// Widens the margins for a rectangle that is turned by this angle.
    pub(super) fn make_room(&mut self, centre: Point, [width, height]: Point, angle: f32) {
        let corners = [[width, height], [width, -height]].map(|own| turned(own, angle));
        let ends =
            corners.into_iter().flat_map(|own| [-0.5, 0.5].map(|half| moved(centre, own, half)));
        for (at, side) in ends.flat_map(|end| end.into_iter().zip(extent_of(self.layout))) {
            self.margins = [self.margins[0].max(-at), self.margins[1].max(at - side)];
        }
    }

    fn centre(&self, cell: Cell) -> Point {
        centre_of(self.layout.place(cell))
    }

    fn centres(&self, cells: &[Cell]) -> Vec<Point> {
        cells.iter().map(|&cell| self.centre(cell)).collect()
    }

    /// A line's width that is not below the limit.
    pub(super) fn wide(&self, width: f32) -> f32 {
        width.max(self.press.thinnest_line)
    }

    /// Of type that is not below the limit.
    pub(super) fn style(&self, size: f32, colour: Colour) -> Type {
        Type { colour, ..Type::centred(Typeface::Regular, size.max(self.press.smallest_type)) }
    }

    pub(super) fn stroke(&mut self, points: &[Point], colour: Colour, width: f32) {
        self.scene.line(points, Ink::Round(colour, self.wide(width)));
    }

    fn dashes(&mut self, points: &[Point], colour: Colour, width: f32) {
        self.scene.line(points, Ink::Dashed(colour, self.wide(width)));
    }

    fn disc(&mut self, centre: Point, radius: f32, colour: Colour) {
        self.scene.circle(centre, radius, Ink::Fill(colour));
    }

    fn ring(&mut self, centre: Point, radius: f32, colour: Colour, width: f32) {
        let width = self.wide(width);
        self.disc(centre, radius + width / 2.0, colour);
        self.disc(centre, radius - width / 2.0, Colour::WHITE);
    }

    fn text(&mut self, text: impl ToString, centre: Point, size: f32, colour: Colour) {
        self.scene.figure(text, centre, self.style(size, colour));
    }

    /// The two strokes of an arrow's head.
    fn head(&mut self, tip: Point, [across, down]: Point, length: f32, colour: Colour, width: f32) {
        let barb = |side: f32| moved(tip, [-across - side * down, -down + side * across], length);
        self.stroke(&[barb(1.0), tip, barb(-1.0)], colour, width);
    }

    fn patterned(&mut self, points: &[Point], hex: &str, pattern: Pattern) {
        let (pale, dark) = (colour(hex, 0.5), colour(hex, 1.3));
        match pattern {
            Pattern::Plain | Pattern::Cored | Pattern::Striped => self.stroke(points, pale, 0.27),
            Pattern::Wide => self.stroke(points, colour(hex, 0.4), 0.5),
            Pattern::Hollow => self.stroke(points, dark, 0.25),
            Pattern::Thin | Pattern::Dashed | Pattern::Dotted => {}
        }
        match pattern {
            Pattern::Plain | Pattern::Wide => {}
            Pattern::Hollow => self.stroke(points, colour(hex, 0.15), 0.25 - 2.0 * self.wide(0.03)),
            Pattern::Cored => self.stroke(points, dark, 0.035),
            Pattern::Striped => self.dashes(points, dark, 0.035),
            Pattern::Thin => self.stroke(points, colour(hex, 1.0), 0.08),
            Pattern::Dashed => self.dashes(points, colour(hex, 1.0), 0.096),
            Pattern::Dotted => {
                let beads = points.array_windows().flat_map(|&[[ax, ay], [bx, by]]| {
                    (0..=4_u8).map(move |index| {
                        moved([ax, ay], [bx - ax, by - ay], f32::from(index) / 4.0)
                    })
                });
                beads.for_each(|bead| self.disc(bead, 0.075, colour(hex, 0.7)));
            }
        }
    }

    /// What lies lowest.
    pub(super) fn line_of(&mut self, rule: &Rule) {
        let (mut points, side) = (self.centres(&rule.cells), extent_of(self.layout)[0]);
        match rule.look() {
            Look::Diagonal { rises } => {
                let top = if rises { side } else { 0.0 };
                self.stroke(&[[top, 0.0], [side - top, side]], Colour::hex(0x5cb8e0), 0.035);
            }
            Look::Line(hex, pattern) | Look::Bulb(hex, pattern) | Look::Ends(hex, pattern) => {
                self.patterned(&points, hex, pattern);
            }
            Look::Arrow => {
                let (first, last) = (points[0], points.len());
                let nearness =
                    |a: &Point, b: &Point| distance(*a, first).total_cmp(&distance(*b, first));
                points.splice(..0, self.centres(&rule.others).into_iter().min_by(nearness));
                let heading = direction(points[last - 1], points[last]);
                points[last] = moved(points[last], heading, 0.2);
                self.stroke(&points, GREY, 0.04);
                self.head(points[last], heading, 0.15, GREY, 0.04);
            }
            Look::Disc => self.disc(points[0], 0.38, PALE),
            Look::Square => self.scene.square(points[0], 0.35, Ink::Fill(PALE)),
            _ => {}
        }
    }

    /// Bulbs and circles, which cover the ends of all lines.
    pub(super) fn ends_of(&mut self, rule: &Rule) {
        let points = self.centres(&rule.cells);
        match (rule.look(), &points[..]) {
            (Look::Bulb(hex, Pattern::Plain), &[bulb, ..]) => {
                self.disc(bulb, RING, colour(hex, 0.5))
            }
            (Look::Bulb(hex, _), &[bulb, ..]) => {
                self.disc(bulb, RING, colour(hex, 1.3));
                self.disc(bulb, RING - self.wide(0.03), colour(hex, 0.15));
            }
            (Look::Ends(hex, _), &[first, .., last]) => {
                self.ring(first, RING, colour(hex, 1.0), 0.045);
                self.ring(last, RING, colour(hex, 1.0), 0.045);
            }
            (Look::Arrow, _) => match self.centres(&rule.others)[..] {
                [circle] => self.ring(circle, RING, GREY, 0.04),
                ref pill => {
                    self.stroke(pill, GREY, 2.0 * RING + self.wide(0.04));
                    self.stroke(pill, Colour::WHITE, 2.0 * RING - self.wide(0.04));
                }
            },
            _ => {}
        }
    }

    /// What lies over the lines of the board.
    pub(super) fn signs_of(&mut self, rule: &Rule) {
        let (points, value) =
            (self.centres(&rule.cells), rule.value.map(|value| value.to_string()));
        let middle = middle_of(&points);
        match (rule.look(), value) {
            (Look::Dot { is_black }, value) => {
                let [inside, ink] = if is_black { [0, 255] } else { [255, 0] }.map(Colour::grey);
                let radius = if value.is_some() { 0.15 } else { 0.115 };
                self.disc(middle, radius, Colour::BLACK);
                self.disc(middle, radius - self.wide(0.022), inside);
                value.into_iter().for_each(|value| self.text(value, middle, 0.2, ink));
            }
            (Look::Numeral, Some(value)) => {
                self.disc(middle, 0.15, Colour::WHITE);
                self.text(if value == "5" { 'V' } else { 'X' }, middle, 0.3, Colour::BLACK);
            }
            (Look::Figure(Figure::Sign, ..), _) => {
                let heading = direction(points[0], points[1]);
                self.disc(middle, 0.16, Colour::WHITE);
                self.head(moved(middle, heading, 0.06), heading, 0.12, Colour::BLACK, 0.04);
            }
            (Look::Corner, _) => {
                self.ring(middle, 0.25, Colour::BLACK, 0.022);
                let rows = rule.others.chunks(2);
                for (index, row) in rows.clone().enumerate() {
                    let down = 0.19 * (index as f32 - (rows.len() - 1) as f32 / 2.0);
                    let digits = String::from_iter(row.iter().map(|&digit| symbol(digit.into())));
                    self.text(digits, moved(middle, [0.0, 1.0], down), 0.2, Colour::BLACK);
                }
            }
            (Look::Chevrons { outwards }, _) => {
                let has_neighbour = |side: &Step| self.layout.moved(rule.cells[0], *side).is_some();
                for side in SIDES.into_iter().filter(has_neighbour) {
                    let (out, sign) =
                        ([side[1] as f32, side[0] as f32], if outwards { 1.0 } else { -1.0 });
                    let tip = moved(middle, out, 0.395 + 0.04 * sign);
                    self.head(tip, out.map(|part| part * sign), 0.08, Colour::grey(60), 0.025);
                }
            }
            (look @ (Look::Outside(_) | Look::Slanted), Some(value)) => {
                let outside = centre_of(self.layout.before(&rule.cells));
                let heading = direction(outside, points[0]);
                let place = moved(outside, heading, 0.07);
                match look {
                    Look::Outside(Some("circle")) => self.ring(place, 0.34, Colour::BLACK, 0.02),
                    Look::Outside(Some(_)) => {
                        self.scene.square(place, 0.3, Ink::Solid(Colour::BLACK, self.wide(0.02)))
                    }
                    Look::Outside(None) => {}
                    _ => {
                        let tip = moved(place, heading, 0.55);
                        self.stroke(&[moved(place, heading, 0.32), tip], Colour::BLACK, 0.025);
                        self.head(tip, heading, 0.08, Colour::BLACK, 0.025);
                    }
                }
                self.text(&value, place, if value.len() > 2 { 0.3 } else { 0.38 }, Colour::BLACK);
            }
            _ => {}
        }
    }

    /// Its letter stands in its last cell.
    pub(super) fn clone_area(&mut self, cells: CellSet, letter: char) {
        self.outlines(cells, 0.05).iter().for_each(|points| self.stroke(points, GREY, 0.02));
        if let Some(last) = cells.iter().last() {
            self.text(letter, moved(self.centre(last), [1.0, 1.0], 0.32), 0.2, Colour::BLACK);
        }
    }

    /// Cages that overlap have different depths. The dashes leave room for the label.
    pub(super) fn cage(
        &mut self,
        cells: CellSet,
        line: Option<Colour>,
        label: Option<(String, Colour)>,
    ) {
        let is_free =
            |depth: &usize| !self.cages.iter().any(|own| own.1 == *depth && own.0.meets(cells));
        let depth = (0..3).find(is_free).unwrap_or(3);
        self.cages.push((cells, depth));
        let mut outlines = self.outlines(cells, 0.09 + 0.05 * depth as f32);
        if let Some((points, (label, font))) = outlines.first_mut().zip(label) {
            let size = self.style(SUM, font).size;
            let (corner, last, width) =
                (points[0], points.len() - 1, size * metrics::width(&label));
            points[0] = moved(corner, [1.0, 0.0], width.min(points[1][0] - corner[0]));
            points[last] = moved(corner, [0.0, 1.0], 0.8 * size);
            let offset = [width / 2.0 - 0.035, 0.055 + (size - SUM) / 3.0];
            self.text(label, moved(corner, offset, 1.0), size, font);
        }
        let Some(line) = line else { return };
        outlines.iter().for_each(|points| self.dashes(points, line, 0.019));
    }

    /// The closed lines around some cells, this far within them. The first starts at the top left.
    pub(super) fn outlines(&self, cells: CellSet, inset: f32) -> Vec<Vec<Point>> {
        let step = |cell, side: usize| {
            self.layout.moved(cell, SIDES[side % 4]).filter(|&next| cells.contains(next))
        };
        // An edge is a cell and a heading, with nothing to the left.
        let edges = cells.iter().flat_map(|cell| (0..4).map(move |heading| (cell, heading)));
        let mut edges =
            Vec::from_iter(edges.filter(|&(cell, heading)| step(cell, heading + 3).is_none()));
        let mut outlines = Vec::new();
        while let Some(&(mut cell, mut heading)) = edges.first() {
            let mut points = Vec::new();
            while let Some(index) = edges.iter().position(|&edge| edge == (cell, heading)) {
                edges.remove(index);
                let [ahead, left] = [heading, (heading + 3) % 4]
                    .map(|side| [SIDES[side][1] as f32, SIDES[side][0] as f32]);
                let corner = |beyond: f32| {
                    moved(moved(self.centre(cell), left, 0.5 - inset), ahead, 0.5 + beyond)
                };
                (cell, heading) =
                    match step(cell, heading).map(|next| (next, step(next, heading + 3))) {
                        None => {
                            points.push(corner(-inset));
                            (cell, (heading + 1) % 4)
                        }
                        Some((_, Some(round))) => {
                            points.push(corner(inset));
                            (round, (heading + 3) % 4)
                        }
                        Some((next, None)) => (next, heading),
                    };
            }
            points.insert(0, points[points.len() - 1]);
            outlines.push(points);
        }
        outlines
    }
}
