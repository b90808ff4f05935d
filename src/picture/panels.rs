//! A picture: boards, one below the other, each with its caption.

use std::fmt;

use super::backdrop::{Area, Press};
use super::painter::Panel;
use super::scene::{Colour, Point, Scene, Type, Typeface};
use super::{metrics, svg};

/// A picture is laid out at this width, and then scaled.
const WIDTH: f32 = 600.0;
/// Around a board: for its outer line, or for the numbers of its rows and columns.
const MARGINS: [f32; 2] = [6.0, 21.0];
const CAPTION: Type = Type::flush_left(Typeface::Regular, 15.0);
const LEADING: f32 = 21.0;

/// A picture of a board, a step or a hint.
pub struct Picture {
    /// At least one.
    panels: Vec<Panel>,
    /// Whether rows and columns have their numbers, for a caption that names cells.
    is_labelled: bool,
    size: u32,
    is_black: bool,
}

impl Picture {
    pub(crate) fn new(panel: Panel, is_labelled: bool) -> Self {
        Self { panels: vec![panel], is_labelled, size: WIDTH as u32, is_black: false }
    }

    /// With another picture below it.
    #[must_use]
    pub fn above(mut self, below: Self) -> Self {
        self.panels.extend(below.panels);
        self
    }

    /// Puts this text under its last board, in place of all other captions.
    #[must_use]
    pub fn caption(mut self, text: &str) -> Self {
        self.panels
            .iter_mut()
            .for_each(|panel| (panel.caption, panel.note) = (Some(String::new()), String::new()));
        self.panels.last_mut().into_iter().for_each(|panel| panel.caption = Some(text.to_owned()));
        self
    }

    /// Adds a line below its last board, after the caption or the rules.
    #[must_use]
    pub fn note(mut self, text: &str) -> Self {
        self.panels.last_mut().into_iter().for_each(|panel| panel.note = text.to_owned());
        self
    }

    /// Without captions and the numbers of rows and columns, for an app that has its own. Each board
    /// then has a margin of a hundredth of its width.
    #[must_use]
    pub fn bare(self) -> Self {
        Self { is_labelled: false, ..self.caption("") }
    }

    /// Its width in pixels, which is 600 unless it is set.
    #[must_use]
    pub fn size(self, size: u32) -> Self {
        Self { size, ..self }
    }

    /// In black and grey alone, for a newspaper.
    #[must_use]
    pub fn black_ink(self) -> Self {
        Self { is_black: true, ..self }
    }

    /// The title and the rules of its first board, a line for each. A classic board has no rules.
    pub fn rules(&self) -> String {
        self.panels[0].backdrop.rules(self.is_black)
    }

    /// What follows those: the setter's own words, and a note on any [`omission`](Self::omission).
    pub fn remarks(&self) -> String {
        self.panels[0].backdrop.remarks()
    }

    /// Why one of the setter's drawings is left out, if any is.
    pub fn omission(&self) -> Option<&str> {
        self.panels.iter().find_map(|panel| panel.backdrop.omission())
    }

    /// The room for clues before its first board's rows and columns, and after them, in cells.
    pub fn margins(&self) -> [f32; 2] {
        self.panels[0].backdrop.margins()
    }

    /// An SVG file, whose digits and captions are text.
    pub fn svg(&self) -> String {
        let (scene, extent, scale) = self.scene(Press::default());
        svg::write(&scene, extent, pixels(extent, scale))
    }

    /// A PNG file, unless it would have no pixels or more than a hundred million.
    #[cfg(feature = "picture")]
    pub fn png(&self) -> Option<Vec<u8>> {
        let (scene, extent, scale) = self.scene(Press::default());
        super::png::write(&scene, scale, pixels(extent, scale))
    }

    /// The size of the smallest type on its boards, as a share of its width.
    #[cfg(feature = "book")]
    pub(crate) fn smallest_figure(&self, press: Press) -> f32 {
        let (scene, ..) = self.scene(press);
        let figures = scene.texts().filter(|own| own.1 != CAPTION);
        figures.map(|own| own.1.size / WIDTH).fold(1.0, f32::min)
    }

    /// With its width and its height, and the factor that gives those its size. The limits of the
    /// `press` hold at that size.
    pub(crate) fn scene(&self, mut press: Press) -> (Scene, Point, f32) {
        let (mut scene, margin, mut top) =
            (Scene::default(), MARGINS[usize::from(self.is_labelled)], 0.0);
        let (room, scale) = (WIDTH - margin - MARGINS[0], self.size as f32 / WIDTH);
        // A little more, so that rounding leaves nothing below the limits.
        press.thinnest_line *= 1.000_001 / scale;
        press.smallest_type *= 1.000_001 / scale;
        press.is_black = self.is_black;
        let words_style = Type { size: CAPTION.size.max(press.smallest_type), ..CAPTION };
        let leading = LEADING * words_style.size / CAPTION.size;
        for panel in &self.panels {
            let answer = panel.is_answer(press).then(|| panel.backdrop.of_answer());
            let backdrop = answer.as_deref().unwrap_or(&*panel.backdrop);
            let ([columns, rows], margins) = (backdrop.extent(), backdrop.margins());
            let area = Area::within([margin, top + margin], room, columns, margins);
            panel.paint(&mut scene, backdrop, area, press);
            let style = Type { colour: Colour::grey(90), ..Type::centred(Typeface::Regular, 11.0) };
            for number in (1..=columns.max(rows) as u8).map(f32::from).filter(|_| self.is_labelled)
            {
                let [x, y] = area.at([number - 0.5; 2]);
                (number <= columns)
                    .then(|| scene.figure(format!("c{number}"), [x, top + 10.2], style));
                (number <= rows).then(|| scene.figure(format!("r{number}"), [9.5, y], style));
            }
            top += WIDTH + (rows - columns) * area.step;
            let words =
                || [panel.backdrop.rules(self.is_black), panel.backdrop.remarks()].join("\n");
            // An answer needs no rules, unless its puzzle is above it.
            let words = || if self.panels[0].is_answer(press) { String::new() } else { words() };
            let mut caption = panel.caption.clone().unwrap_or_else(|| words().trim().to_owned());
            if !panel.note.is_empty() {
                caption = format!("{caption}\n{}", panel.note).trim_start().to_owned();
            }
            let lines = metrics::wrapped(&caption, room / words_style.size, metrics::width);
            for line in &lines {
                top += leading;
                scene.text(line, [margin, top], words_style);
            }
            top += if lines.is_empty() { 0.0 } else { 0.6 * leading };
        }
        if self.is_black {
            scene.turn_grey();
        }
        scene.enlarge_to(press.thinnest_line, press.smallest_type);
        (scene, [WIDTH, top], scale)
    }
}

fn pixels(extent: Point, scale: f32) -> [u32; 2] {
    extent.map(|side| (side * scale).round() as u32)
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Picture").field("size", &self.size).finish_non_exhaustive()
    }
}
