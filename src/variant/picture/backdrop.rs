//! What lies under the digits of a variant, and the words below it.

use std::sync::Arc;

use super::looks::{Pen, colour};
use crate::picture::board::{Area, Least, THIN};
use crate::picture::painter::Backdrop;
use crate::picture::scene::{Colour, Ink, Point, Scene};
use crate::variant::Definition;
use crate::variant::cells::CellSet;
use crate::variant::rules::{Drawing, Look, Rule};

/// The room for a clue outside the board, in cells.
const OUTSIDE: f32 = 0.85;

struct Rules(Arc<Definition>);

impl Definition {
    pub(crate) fn backdrop(self: &Arc<Self>) -> Box<dyn Backdrop> {
        Box::new(Rules(Arc::clone(self)))
    }
}

impl Rule {
    pub(super) fn look(&self) -> Look {
        let (Drawing::Known(look) | Drawing::Added(look)) = self.kind.drawing;
        look
    }
}

impl Rules {
    fn has(&self, test: impl Fn(Look) -> bool) -> bool {
        self.0.rules.iter().any(|rule| test(rule.look()))
    }
}

impl Backdrop for Rules {
    fn margins(&self) -> [f32; 2] {
        let Definition { layout, rules, .. } = &*self.0;
        let clues =
            rules.iter().filter(|rule| matches!(rule.look(), Look::Outside(_) | Look::Slanted));
        let places = Vec::from_iter(clues.flat_map(|rule| layout.before(&rule.cells)));
        [-1, layout.size as isize].map(|edge| if places.contains(&edge) { OUTSIDE } else { 0.0 })
    }

    fn room_for_marks(&self) -> [Point; 2] {
        let has_edges = self.has(|look| {
            matches!(look, Look::Dot { .. } | Look::Numeral | Look::Corner | Look::Chevrons { .. })
        });
        match (self.has(|look| matches!(look, Look::Cage)), has_edges) {
            (true, _) => [[-0.37, -0.24], [0.37, 0.4]],
            (_, true) => [[-0.37; 2], [0.37; 2]],
            _ => [[-0.45; 2], [0.45; 2]],
        }
    }

    fn shade(&self, cell: usize, is_black: bool) -> Colour {
        let has = |cells: &[u8]| cells.contains(&(cell as u8));
        let shade = |rule: &Rule| match rule.look() {
            Look::Shade(_, level) if has(&rule.cells) && is_black => Colour::grey(level),
            Look::Shade(hex, _) if has(&rule.cells) => colour(hex, 0.5),
            Look::Copies if has(&rule.cells) || has(&rule.others) => Colour::grey(228),
            Look::Chevrons { .. } if has(&rule.cells) => Colour::grey(228),
            _ => Colour::WHITE,
        };
        let mut shades =
            Vec::from_iter(self.0.rules.iter().map(shade).filter(|&own| own != Colour::WHITE));
        shades.dedup();
        shades.into_iter().fold(Colour::WHITE, Colour::under)
    }

    fn paint(&self, scene: &mut Scene, area: Area, least: Least) {
        let Definition { layout, rules, .. } = &*self.0;
        let mut pen = Pen { scene, area, layout, least };
        rules.iter().for_each(|rule| pen.line_of(rule));
        rules.iter().for_each(|rule| pen.ends_of(rule));
        for line in 1..layout.size {
            area.cross(
                pen.scene,
                line as f32,
                layout.size as f32,
                Ink::Solid(THIN, (area.step / 64.0).max(least.line)),
            );
        }
        // Irregular regions need heavier borders than boxes, whose places everyone knows.
        let heavy = area.step / if layout.is_boxed() { 22.0 } else { 15.0 };
        let heavy = Ink::Solid(Colour::BLACK, heavy.max(2.0 * least.line));
        for region in layout.areas().into_iter().chain([CellSet::first(layout.regions.len())]) {
            pen.outlines(region, 0.0).iter().for_each(|points| pen.path(points, heavy));
        }
        let mut cages: Vec<(CellSet, usize)> = Vec::new();
        for rule in rules.iter().filter(|rule| matches!(rule.look(), Look::Cage)) {
            let cells = CellSet::of(&rule.cells);
            let is_free = |depth: &usize| {
                !cages.iter().any(|other| other.1 == *depth && other.0.meets(cells))
            };
            cages.push((cells, (0..3).find(is_free).unwrap_or(3)));
            pen.cage(rule, cages[cages.len() - 1].1);
        }
        rules.iter().for_each(|rule| pen.signs_of(rule));
        // Editors list a pair of clones both ways, and an area may have several.
        let mut lettered: Vec<(CellSet, char)> = Vec::new();
        let mut letters = ('a'..='z').cycle();
        for rule in rules.iter().filter(|rule| matches!(rule.look(), Look::Copies)) {
            let areas = [&rule.cells, &rule.others].map(|cells| CellSet::of(cells));
            let known = lettered.iter().find(|own| areas.contains(&own.0)).map(|own| own.1);
            let letter = known.or_else(|| letters.next()).unwrap_or_default();
            lettered.extend(areas.map(|area| (area, letter)));
        }
        lettered.sort_unstable();
        lettered.dedup_by_key(|own| own.0);
        lettered.into_iter().for_each(|(area, letter)| pen.clone_area(area, letter));
    }

    fn rules(&self, is_black: bool) -> String {
        let heading =
            [self.0.title(), self.0.author()].into_iter().flatten().filter(|text| !text.is_empty());
        let heading = Some(Vec::from_iter(heading).join(", by ")).filter(|text| !text.is_empty());
        let sentences = self.0.sentences(is_black).into_iter().map(|sentence| sentence.text());
        Vec::from_iter(heading.into_iter().chain(sentences)).join("\n")
    }
}
