//! What lies under the digits of a board, and the words below it.

use std::sync::Arc;

use super::cosmetics::{Cosmetic, cell_colours};
use super::looks::{Pen, centre_of, colour, extent_of};
use crate::picture::backdrop::{Area, Backdrop, Press, SHADE};
use crate::picture::scene::{Colour, Ink, Point, Scene};
use crate::variant::cells::{Cell, CellSet};
use crate::variant::rules::{Drawing, Figure, Look, Rule};
use crate::variant::sentences::Sentence;
use crate::variant::{Definition, Error};

/// The side of a clue outside the board, in cells.
const OUTSIDE: f32 = 0.7;
/// Of the lines between the cells of a box.
const THIN: Colour = Colour::grey(115);

/// The backdrop of a puzzle.
pub(crate) struct Board {
    puzzle: Arc<Definition>,
    /// The setter's, for each cell.
    colours: Vec<Vec<Colour>>,
    margins: [f32; 2],
    omission: Option<String>,
}

impl Definition {
    /// The setter's drawings are tried once, for their faults and for the room that they take.
    pub(crate) fn backdrop(self: &Arc<Self>) -> Board {
        let (layout, mut pen) = (&self.layout, Pen::new(&self.layout, Press::default()));
        let mut faults = Vec::from_iter(
            [true, false].into_iter().flat_map(|layer| self.cosmetics(&mut pen, layer)),
        );
        let mut colours = Vec::new();
        for cell in layout.cells() {
            let own = cell_colours(self.written_cell(cell));
            colours.push(
                own.map_err(|error| faults.push(error.at(layout.name(cell)))).unwrap_or_default(),
            );
        }
        for rule in self.with_look(|look| matches!(look, Look::Outside(_) | Look::Slanted)) {
            pen.make_room(centre_of(layout.before(&rule.cells)), [OUTSIDE; 2], 0.0);
        }
        let omission = faults.first().map(|fault| format!("a drawing cannot be shown: {fault}"));
        Board { puzzle: Arc::clone(self), colours, margins: pen.margins, omission }
    }

    /// Without the clues, whose type would be too small. Its word is shaded, or else its givens.
    pub(crate) fn answer_backdrop(&self) -> Board {
        let word = self.word();
        let is_shaded = |cell: Cell| match word {
            Some(word) => word.contains(cell),
            None => self.start[usize::from(cell)].is_power_of_two(),
        };
        let colours =
            self.layout.cells().map(|cell| Vec::from_iter(is_shaded(cell).then_some(SHADE)));
        let puzzle = Arc::new(self.without_rules());
        Board { puzzle, colours: colours.collect(), margins: [0.0; 2], omission: None }
    }

    fn with_look(&self, test: fn(Look) -> bool) -> impl Iterator<Item = &Rule> {
        self.rules.iter().filter(move |rule| test(rule.look()))
    }

    /// Draws the underlays of the figures and of the setter, or the rest.
    /// Returns the faults of those that it leaves out.
    fn cosmetics(&self, pen: &mut Pen<'_>, are_underlays: bool) -> Vec<Error> {
        // A sign is neater in strokes than in type.
        let is_cosmetic = |rule: &&Rule| rule.figure().is_some_and(|own| own != Figure::Sign);
        let with_figure = self.rules.iter().filter(is_cosmetic);
        let figures = Vec::from_iter(with_figure.flat_map(|rule| rule.drawings(&self.layout)));
        let figures = figures.iter().map(|(key, value)| Cosmetic { key, value });
        let drawings = self.own_drawings().map(|(key, value)| Cosmetic { key, value });
        let all = figures.chain(drawings.filter(|own| own.setting().is_none()));
        let due = all.filter(|own| own.is_underlay() == are_underlays);
        due.filter_map(|own| own.draw(pen).err()).collect()
    }

    /// Its setter's prose, with the rules that are written in a cage.
    pub(crate) fn own_words(&self) -> String {
        let settings =
            self.own_drawings().filter_map(|(key, value)| Cosmetic { key, value }.setting());
        let rules = settings.filter(|own| own.0 == "rules").map(|own| own.1);
        rules.fold(self.prose(), |words, more| words + "\n" + more).trim().to_owned()
    }

    /// Its title and its author, as far as it has them.
    pub(crate) fn credit(&self, between: &str) -> String {
        let parts = [self.title(), self.author()].into_iter().flatten();
        Vec::from_iter(parts.filter(|part| !part.is_empty())).join(between)
    }
}

impl Rule {
    pub(super) fn look(&self) -> Look {
        let (Drawing::Known(look) | Drawing::Added(look)) = self.kind.drawing;
        look
    }
}

impl Board {
    /// With cells whose side is one.
    #[cfg(feature = "book")]
    pub(crate) fn unit_scene(&self) -> Scene {
        let (mut scene, area) = (Scene::default(), Area::within([0.0; 2], 1.0, 1.0, [0.0; 2]));
        self.paint(&mut scene, area, Press::default(), &|_| Colour::WHITE);
        scene
    }

    /// What the rules make of a cell's colour.
    fn shade(&self, cell: Cell, is_black: bool) -> Colour {
        let has = |cells: &[Cell]| cells.contains(&cell);
        let shade = |rule: &Rule| match rule.look() {
            Look::Shade(_, level) if has(&rule.cells) && is_black => Some(Colour::grey(level)),
            Look::Shade(hex, _) if has(&rule.cells) => Some(colour(hex, 0.5)),
            Look::Copies if has(&rule.cells) || has(&rule.others) => Some(Colour::grey(228)),
            Look::Chevrons { .. } if has(&rule.cells) => Some(Colour::grey(228)),
            _ => None,
        };
        let mut shades = Vec::from_iter(self.puzzle.rules.iter().filter_map(shade));
        shades.dedup();
        shades.into_iter().fold(Colour::WHITE, Colour::under)
    }

    /// A cell of several colours has a stripe of each.
    fn fill_cells(&self, scene: &mut Scene, is_black: bool, tint: &dyn Fn(usize) -> Colour) {
        for (cell, own) in self.puzzle.layout.cells().zip(&self.colours) {
            let shade = tint(cell.into()).under(self.shade(cell, is_black));
            let [top, left] = self.puzzle.layout.place(cell).map(|index| index as f32);
            let stripes = if own.is_empty() { &[Colour::WHITE][..] } else { own };
            for (index, stripe) in stripes.iter().map(|own| own.under(shade)).enumerate() {
                let [from, to] =
                    [index, index + 1].map(|at| left + at as f32 / stripes.len() as f32);
                if stripe != Colour::WHITE {
                    scene.rectangle([from, top], [to, top + 1.0], Ink::Fill(stripe));
                }
            }
        }
    }

    /// Editors list a pair of clones both ways, and an area may have several.
    fn letter_clones(&self, pen: &mut Pen<'_>) {
        let mut lettered: Vec<(CellSet, char)> = Vec::new();
        let mut letters = ('a'..='z').cycle();
        for rule in self.puzzle.with_look(|look| matches!(look, Look::Copies)) {
            let areas = [&rule.cells, &rule.others].map(|cells| CellSet::of(cells));
            let known = lettered.iter().find(|own| areas.contains(&own.0)).map(|own| own.1);
            let letter = known.or_else(|| letters.next()).unwrap_or_default();
            lettered.extend(areas.map(|area| (area, letter)));
        }
        lettered.sort_unstable();
        lettered.dedup_by_key(|own| own.0);
        lettered.into_iter().for_each(|(area, letter)| pen.clone_area(area, letter));
    }
}

impl Backdrop for Board {
    fn extent(&self) -> Point {
        extent_of(&self.puzzle.layout)
    }

    fn centre(&self, cell: usize) -> Point {
        centre_of(self.puzzle.layout.place(cell as Cell))
    }

    fn symbols(&self) -> &str {
        self.puzzle.geometry().symbols()
    }

    fn margins(&self) -> [f32; 2] {
        self.margins
    }

    fn room_for_marks(&self) -> [Point; 2] {
        let has = |test| self.puzzle.with_look(test).next().is_some();
        let is_on_edge = |look| {
            matches!(look, Look::Dot { .. } | Look::Numeral | Look::Corner | Look::Chevrons { .. })
        };
        let has_figures = self.puzzle.rules.iter().any(|rule| rule.figure().is_some());
        if has(|look| matches!(look, Look::Cage))
            || has_figures
            || self.puzzle.document.contains_key("cage")
        {
            [[-0.37, -0.24], [0.37, 0.4]]
        } else {
            [-1.0, 1.0].map(|sign| [sign * if has(is_on_edge) { 0.37 } else { 0.45 }; 2])
        }
    }

    fn ring(&self) -> f32 {
        if self.puzzle.rules.is_empty() { 0.42 } else { 0.3 }
    }

    fn paint(
        &self,
        scene: &mut Scene,
        area: Area,
        mut press: Press,
        tint: &dyn Fn(usize) -> Colour,
    ) {
        let Definition { layout, rules, .. } = &*self.puzzle;
        // A little more, so that rounding leaves nothing below the limits.
        press.thinnest_line *= 1.000_001 / area.step;
        press.smallest_type *= 1.000_001 / area.step;
        let mut pen = Pen::new(layout, press);
        self.fill_cells(&mut pen.scene, press.is_black, tint);
        self.puzzle.cosmetics(&mut pen, true);
        rules.iter().for_each(|rule| pen.line_of(rule));
        rules.iter().for_each(|rule| pen.ends_of(rule));
        let thin = Ink::Solid(THIN, pen.wide(1.0 / 64.0));
        let [high, wide] = layout.geometry.grid_sides();
        for &corner in layout.geometry.corners() {
            let at = |down: usize, across: usize| {
                [corner[1] as f32 + across as f32, corner[0] as f32 + down as f32]
            };
            for line in 1..high.max(wide) {
                (line < wide).then(|| pen.scene.line(&[at(0, line), at(high, line)], thin));
                (line < high).then(|| pen.scene.line(&[at(line, 0), at(line, wide)], thin));
            }
        }
        // Irregular regions need heavier borders than boxes, whose places everyone knows.
        let heavier = pen.wide(1.0 / if layout.box_shape().is_some() { 22.0 } else { 15.0 });
        let heavy = Ink::Solid(Colour::BLACK, press.thinnest_line + heavier);
        let grids = layout.line_families().take(layout.geometry.corners().len());
        for region in layout.areas().into_iter().chain(grids.map(|own| CellSet::of(&own.concat())))
        {
            pen.outlines(region, 0.0).iter().for_each(|points| pen.scene.line(points, heavy));
        }
        self.puzzle.cosmetics(&mut pen, false);
        for rule in self.puzzle.with_look(|look| matches!(look, Look::Cage)) {
            let sum = rule.value.filter(|&sum| sum > 0).map(|sum| (sum.to_string(), Colour::BLACK));
            pen.cage(CellSet::of(&rule.cells), Some(Colour::grey(40)), sum);
        }
        rules.iter().for_each(|rule| pen.signs_of(rule));
        self.letter_clones(&mut pen);
        scene.place(pen.scene, area.step, |point| area.at(point));
    }

    fn of_answer(&self) -> Box<dyn Backdrop> {
        Box::new(self.puzzle.answer_backdrop())
    }

    fn rules(&self, is_black: bool) -> String {
        let mut lines = vec![self.puzzle.credit(", by ")];
        lines.extend(self.puzzle.sentences(is_black).iter().map(Sentence::text));
        lines.join("\n").trim().to_owned()
    }

    fn remarks(&self) -> String {
        let note = self.omission.as_ref().map(|cause| format!("Note: {cause}."));
        format!("{}\n{}", self.puzzle.own_words(), note.unwrap_or_default()).trim().to_owned()
    }

    fn omission(&self) -> Option<&str> {
        self.omission.as_deref()
    }
}
