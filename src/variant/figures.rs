//! A rule's drawings in f-puzzles' JSON. Links have them for the rules that SudokuPad does not know, and
//! pictures for those whose look is a [`Figure`].

use serde_json::{Value, json};

use super::cells::{Cell, CellSet};
use super::layout::{Layout, name_of};
use super::rules::{Drawing, Figure, Look, Rule, Shape};

const CLEAR: &str = "#FFFFFF00";

/// With its key. Sizes are in cells.
type Drawn = (&'static str, Value);

impl Rule {
    pub(super) fn is_drawn_as_line(&self) -> bool {
        self.kind.shape == Shape::Line
            || matches!(self.figure(), Some(Figure::Line | Figure::Bulb | Figure::Ends))
    }

    pub(super) fn drawings(&self, layout: &Layout) -> Vec<Drawn> {
        let Drawing::Added(look) = self.kind.drawing else { return Vec::new() };
        let figure =
            |figure: Figure, colour, label| figure.drawings(self.shown(), colour, label, layout);
        if let Some(custom) = &self.custom {
            return figure(custom.figure, &custom.colour, &custom.label);
        }
        let value = self.value_on(layout).to_string();
        match look {
            _ if self.says_nothing() => Vec::new(),
            Look::Line(colour, _) => figure(Figure::Line, colour, ""),
            Look::Bulb(colour, _) => figure(Figure::Bulb, colour, ""),
            Look::Ends(colour, _) => figure(Figure::Ends, colour, ""),
            Look::Figure(own, colour, label) => {
                let label = label
                    .replace("{value}", &value)
                    .replace("{first}", &layout.name(self.cells[0]));
                let areas = [&self.cells, &self.others].into_iter().filter(|own| !own.is_empty());
                areas.flat_map(|cells| own.drawings(cells, colour, &label, layout)).collect()
            }
            // Digits must show through.
            Look::Shade(colour, _) => {
                let colour = format!("{colour}80");
                let shade = |&cell| shape("rectangle", &[layout.name(cell)], [&colour; 2], 1.0, "");
                self.cells.iter().map(shade).collect()
            }
            Look::Outside(Some(key)) => {
                let place = name_of(layout.before(&self.cells));
                vec![shape(key, &[place], ["#FFFFFF", "#000000"], 0.8, &value)]
            }
            _ => Vec::new(),
        }
    }
}

impl Figure {
    fn drawings(self, cells: &[Cell], colour: &str, label: &str, layout: &Layout) -> Vec<Drawn> {
        let names = Vec::from_iter(cells.iter().map(|&cell| layout.name(cell)));
        let (first, last) = (&names[..1], &names[names.len() - 1..]);
        let line =
            |width: f64| ("line", json!({ "lines": [names], "outlineC": colour, "width": width }));
        let ring = |name, inside| shape("circle", name, [inside, colour], 0.85, "");
        let text = |names: &[String], size: f64, angle: f64| {
            let text = json!({ "cells": names, "value": label, "fontC": colour, "size": size, "angle": angle });
            ("text", text)
        };
        let cage = |cells: &[Cell], outline| {
            let names = Vec::from_iter(CellSet::of(cells).iter().map(|cell| layout.name(cell)));
            (
                "cage",
                json!({ "cells": names, "outlineC": outline, "fontC": "#000000", "value": label }),
            )
        };
        let mut drawings = match self {
            Self::None => return Vec::new(),
            Self::Cage => return vec![cage(cells, colour)],
            Self::Dot => return vec![shape("circle", &names, ["#FFFFFF", colour], 0.35, label)],
            Self::Outside => return vec![text(&[name_of(layout.before(cells))], 0.7, 0.0)],
            Self::Sign => {
                let ([top, left], [row, column]) = (layout.place(cells[0]), layout.place(cells[1]));
                let angle = ((row - top) as f64).atan2((column - left) as f64).to_degrees().round();
                return vec![text(&names, 0.9, angle)];
            }
            // A line needs two cells.
            Self::Line | Self::Bulb | Self::Ends if names.len() == 1 => vec![ring(first, CLEAR)],
            Self::Line => vec![line(0.25)],
            Self::Bulb => vec![line(0.25), shape("circle", first, [colour; 2], 0.75, "")],
            Self::Ends => vec![line(0.1), ring(first, "#FFFFFF"), ring(last, "#FFFFFF")],
            Self::Circles => names.chunks(1).map(|name| ring(name, CLEAR)).collect(),
        };
        // A cage without an outline keeps the label clear of the digit.
        drawings.extend((!label.is_empty()).then(|| cage(&cells[..1], CLEAR)));
        drawings
    }
}

fn shape(
    key: &'static str,
    names: &[String],
    [inside, outline]: [&str; 2],
    size: f64,
    label: &str,
) -> Drawn {
    let mut shape = json!({ "cells": names, "baseC": inside, "outlineC": outline, "fontC": "#000000", "width": size, "height": size });
    if !label.is_empty() {
        shape["value"] = label.into();
    }
    (key, shape)
}
