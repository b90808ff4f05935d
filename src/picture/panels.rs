//! A picture: boards, one below the other, each with its caption.

use std::fmt;

use super::board::Area;
use super::marking::{Marking, mark};
use super::painter::Panel;
use super::scene::{Colour, Scene, Type, Typeface};
use super::{metrics, svg};
use crate::board::{Candidate, Game, Grid};
use crate::logic::{Hint, Level, Mistake, Step};

/// A picture is laid out at this width, and then scaled.
const WIDTH: f32 = 600.0;
/// Around a board: for its outer line, or for the numbers of its rows and columns.
const MARGINS: [f32; 2] = [6.0, 21.0];
const CAPTION: Type = Type { align: 0.0, ..Type::centred(Typeface::Regular, 15.0) };
const LEADING: f32 = 21.0;

/// A picture of a board, a step or a hint.
pub struct Picture {
    panels: Vec<Panel>,
    /// Whether rows and columns have their numbers, for a caption that names cells.
    is_labelled: bool,
    size: u32,
    is_black: bool,
}

impl Picture {
    pub(crate) fn new(panels: Vec<Panel>, is_labelled: bool) -> Self {
        Self { panels, is_labelled, size: WIDTH as u32, is_black: false }
    }

    /// The givens, the entries, and the marks of the cells that have any.
    pub fn of_game(game: &Game) -> Self {
        Self::new(vec![Panel::new(&game.as_drawn())], false)
    }

    /// The game, with the solution's digits in its empty cells and in place of wrong entries.
    pub fn of_solution(game: &Game, solution: &Grid) -> Self {
        Self::new(vec![Panel::new(game).solved(solution.digits())], false)
    }

    /// A step on the game as it is before, with the step's sentence for a caption. Of a nested chain,
    /// only what it eliminates is shown.
    pub fn of_step(state: &Game, step: &Step) -> Self {
        let mut panel = Panel { marking: Marking::of_step(step, state), ..Panel::new(state) };
        if !step.needs_marks() {
            panel.marks.fill(0);
        }
        Self::new(vec![panel], true).caption(step.to_string().lines().next().unwrap_or_default())
    }

    /// A game's hint: its mistakes, or where to look, or each of its steps.
    pub fn of_hint(game: &Game, hint: &Hint, level: Level) -> Self {
        let game = &game.as_drawn();
        let on_state = |(state, step): (&Game, _)| {
            Self::of_step(&Game { givens: game.givens, ..state.clone() }, step)
        };
        let steps = hint.states.iter().zip(&hint.steps).map(on_state);
        (level == Level::Full).then(|| steps.reduce(Self::above)).flatten().unwrap_or_else(|| {
            let mistake = |&Mistake { cell, digit, kind }| (mark(Candidate { cell, digit }), kind);
            let mut marking = Marking::of_mistakes(hint.mistakes.iter().map(mistake), level);
            marking.tint(0, &hint.steps.first().map(Step::region).unwrap_or_default());
            Self::new(vec![Panel { marking, ..Panel::new(game) }], true)
                .caption(&hint.advice(level))
        })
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
    /// is then a square, with a margin of a hundredth of its side.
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

    /// The title and the rules of its first board, a line for each. A classic board has none.
    pub fn rules(&self) -> String {
        let backdrop = self.panels.first().and_then(|panel| panel.backdrop.as_ref());
        backdrop.map(|backdrop| backdrop.rules(self.is_black)).unwrap_or_default()
    }

    /// The room for clues before its first board's rows and columns, and after them, in cells.
    pub fn margins(&self) -> [f32; 2] {
        self.panels.first().map_or([0.0; 2], Panel::margins)
    }

    /// With this under the digits of each board.
    #[cfg(feature = "variant")]
    pub(crate) fn on(
        mut self,
        backdrop: impl Fn() -> Option<Box<dyn super::painter::Backdrop>>,
    ) -> Self {
        self.panels.iter_mut().for_each(|panel| panel.backdrop = backdrop());
        self
    }

    /// An SVG file, whose digits and captions are text.
    pub fn svg(&self) -> String {
        let (scene, height) = self.scene();
        svg::write(&scene, [WIDTH, height], self.pixels(height))
    }

    /// A PNG file, unless it would have no pixels or more than a hundred million.
    #[cfg(feature = "picture")]
    pub fn png(&self) -> Option<Vec<u8>> {
        let (scene, height) = self.scene();
        super::png::write(&scene, self.size as f32 / WIDTH, self.pixels(height))
    }

    /// Its scene with the width and the height, and the factor that gives those its size.
    #[cfg(feature = "book")]
    pub(crate) fn scaled(&self) -> (Scene, [f32; 2], f32) {
        let (scene, height) = self.scene();
        (scene, [WIDTH, height], self.size as f32 / WIDTH)
    }

    fn pixels(&self, height: f32) -> [u32; 2] {
        [self.size, (height * self.size as f32 / WIDTH).round() as u32]
    }

    /// And its height.
    fn scene(&self) -> (Scene, f32) {
        let (mut scene, margin, mut top) =
            (Scene::default(), MARGINS[usize::from(self.is_labelled)], 0.0);
        let room = WIDTH - margin - MARGINS[0];
        for panel in &self.panels {
            let [before, after] = panel.margins();
            let step = room / (before + panel.size() as f32 + after);
            let area = Area { corner: [margin, top + margin].map(|at| at + before * step), step };
            panel.paint(&mut scene, area, self.is_black);
            let style = Type { colour: Colour::grey(90), ..Type::centred(Typeface::Regular, 11.0) };
            for number in (1..=panel.size()).filter(|_| self.is_labelled) {
                let [x, y] = area.at(number as f32 - 0.5, number as f32 - 0.5);
                scene.figure(format!("c{number}"), [x, top + 10.2], style);
                scene.figure(format!("r{number}"), [9.5, y], style);
            }
            top += WIDTH;
            let rules = || Some(panel.backdrop.as_ref()?.rules(self.is_black));
            let mut caption = panel.caption.clone().or_else(rules).unwrap_or_default();
            if !panel.note.is_empty() {
                caption = format!("{caption}\n{}", panel.note).trim_start().to_owned();
            }
            let lines = metrics::wrapped(&caption, room / CAPTION.size, |line| {
                line.chars().map(metrics::advance).sum()
            });
            for line in &lines {
                top += LEADING;
                scene.text(line, [margin, top], CAPTION);
            }
            top += if lines.is_empty() { 0.0 } else { 0.6 * LEADING };
        }
        if self.is_black {
            scene.turn_grey();
        }
        (scene, top)
    }
}

impl Game {
    /// Where all digits may be givens, none is drawn as an entry.
    fn as_drawn(&self) -> Self {
        let givens = if self.givens == Grid::EMPTY { self.entries } else { self.givens };
        Self { givens, ..self.clone() }
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Picture").field("size", &self.size).finish_non_exhaustive()
    }
}
