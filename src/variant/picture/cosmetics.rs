//! Draws what a setter has added by hand: lines, circles, rectangles, texts and cages. Lines and texts
//! have the sizes that SudokuPad gives them.

use serde_json::Value;

use super::looks::{Pen, centre_of, middle_of, moved, with_strength};
use crate::picture::metrics;
use crate::picture::scene::{Colour, Ink, Point, Scene, Type, turned};
use crate::variant::Error;
use crate::variant::drawings::items;
use crate::variant::error::refuse;
use crate::variant::layout::Layout;
use crate::variant::read::clues::place;
use crate::variant::read::fpuzzles::{field, is_empty, shown};
use crate::variant::read::json::texts;

/// So many cells beyond the edge may be drawn on. More would leave little room for the board.
const MOST_OUTSIDE: isize = 4;
/// No length is greater than the largest board with those cells.
const LONGEST: f32 = 24.0;
/// The type of a dot's number. Smaller type could not be read.
const SMALLEST: f32 = 0.2;

/// Its red, green, blue and opacity.
fn rgba(value: &Value) -> Option<[u8; 4]> {
    let hex = match value.as_str()? {
        "none" | "transparent" => "0000",
        "black" => "000",
        "white" => "fff",
        other => other.strip_prefix('#')?,
    };
    let digits: Vec<u32> = hex.chars().map(|own| own.to_digit(16)).collect::<Option<_>>()?;
    let each = [1, 2].into_iter().find(|each| [3 * each, 4 * each].contains(&digits.len()))?;
    let mut parts = digits.chunks(each).map(|own| (16 * own[0] + own[each - 1]) as u8);
    Some([(); 4].map(|()| parts.next().unwrap_or(u8::MAX)))
}

/// As it looks on white paper. A transparent one is none.
fn colour(value: &Value) -> Result<Option<Colour>, Error> {
    let Some([red, green, blue, opacity]) = rgba(value) else {
        refuse!("expected a colour such as #FF8800, found {}", shown(value))
    };
    Ok((opacity > 0).then(|| with_strength(Colour([red, green, blue]), f32::from(opacity) / 255.0)))
}

/// Those of a cell of `grid`. A dark one is made lighter, so that a digit shows on it.
pub(super) fn cell_colours(cell: &Value) -> Result<Vec<Colour>, Error> {
    let all = ["cArray", "c"].map(|key| field(cell, key)).into_iter().find(|own| !is_empty(own));
    let light = |own: Colour| if own.level() < 128 { with_strength(own, 0.5) } else { own };
    let colours = all.map_or(&[][..], items).iter().map(colour);
    colours.map(|own| Ok(own?.map_or(Colour::WHITE, light))).collect()
}

/// The centres of some cells, which may lie around the board.
fn points(names: &Value, layout: &Layout) -> Result<Vec<Point>, Error> {
    let [rows, columns] =
        [layout.geometry.rows(), layout.geometry.columns()].map(usize::cast_signed);
    let point = |name| match place(name)? {
        [row, column] if (row - rows).max(column - columns) < MOST_OUTSIDE => {
            Ok(centre_of([row, column]))
        }
        _ => refuse!("{} is too far from the board", shown(name)),
    };
    items(names).iter().map(point).collect()
}

/// A drawing of f-puzzles' JSON, with the key of its list.
pub(super) struct Cosmetic<'v> {
    pub(super) key: &'v str,
    pub(super) value: &'v Value,
}

impl<'v> Cosmetic<'v> {
    fn get(&self, key: &str) -> Option<&'v Value> {
        Some(field(self.value, key)).filter(|value| !is_empty(value))
    }

    fn ink(&self, key: &str) -> Result<Option<Colour>, Error> {
        self.get(key).map_or(Ok((key != "baseC").then_some(Colour::BLACK)), colour)
    }

    fn number(&self, key: &str, usual: f32) -> Result<f32, Error> {
        let Some(value) = self.get(key) else { return Ok(usual) };
        let [least, most] = if key == "angle" { [-360.0, 360.0] } else { [0.0, LONGEST] };
        match texts(value).join(" ").parse() {
            Ok(number) if (least..=most).contains(&number) => Ok(number),
            _ => refuse!("expected a `{key}` from {least} to {most}, found {}", shown(value)),
        }
    }

    /// Lines lie under the lines of the board, and so do shapes that those would show through.
    pub(super) fn is_underlay(&self) -> bool {
        let opacity = self.get("baseC").and_then(rgba).map_or(0, |own| own[3]);
        self.key == "line" || (1..u8::MAX).contains(&opacity)
    }

    /// The name and the text of a cage that only holds something like `rules: …` for SudokuPad.
    pub(super) fn setting(&self) -> Option<(&'v str, &'v str)> {
        let (name, text) = self.get("value")?.as_str()?.split_once(": ")?;
        (self.key == "cage" && name.bytes().all(|own| own.is_ascii_lowercase()))
            .then_some((name, text))
    }

    pub(super) fn draw(&self, pen: &mut Pen<'_>) -> Result<(), Error> {
        let drawn = match self.key {
            "line" => self.lines(pen),
            "cage" => self.cage(pen),
            _ => self.shape(pen),
        };
        drawn.map_err(|error| error.at(format_args!("`{}`", self.key)))
    }

    /// Its text and the colour of that, unless it has none or that is transparent.
    fn label(&self) -> Result<Option<(String, Colour)>, Error> {
        Ok(self.get("value").map(|own| texts(own).join(" ")).zip(self.ink("fontC")?))
    }

    fn lines(&self, pen: &mut Pen<'_>) -> Result<(), Error> {
        let (width, colour) = (self.number("width", 0.25)? / 2.0, self.ink("outlineC")?);
        for line in items(field(self.value, "lines")) {
            let points = points(line, pen.layout)?;
            if let Some(colour) = colour.filter(|_| points.len() > 1) {
                points.iter().for_each(|&point| pen.make_room(point, [width; 2], 0.0));
                pen.stroke(&points, colour, width);
            }
        }
        Ok(())
    }

    fn cage(&self, pen: &mut Pen<'_>) -> Result<(), Error> {
        let outside = || Error::new("a cage must lie on the board");
        let cell = |name| pen.layout.cell(place(name)?).ok_or_else(outside);
        let cells = items(field(self.value, "cells")).iter().map(cell).collect::<Result<_, _>>()?;
        pen.cage(cells, self.ink("outlineC")?, self.label()?);
        Ok(())
    }

    /// A circle or a rectangle with its text, or a text alone. It lies amid its cells.
    fn shape(&self, pen: &mut Pen<'_>) -> Result<(), Error> {
        let Some(cells) = self.get("cell").or(self.get("cells")) else {
            refuse!("it has no cells")
        };
        let (centre, angle) = (middle_of(&points(cells, pen.layout)?), self.number("angle", 0.0)?);
        let mut size = self.number("size", 1.0)? / 2.0;
        if self.key != "text" {
            let (width, height) = (self.number("width", 0.5)?, self.number("height", 0.5)?);
            let outline = self.ink("outlineC")?.map(|own| Ink::Solid(own, pen.wide(0.02)));
            let draw = if self.key == "circle" { Scene::circle } else { Scene::square };
            let (inks, mut unit) = ([self.ink("baseC")?.map(Ink::Fill), outline], Scene::default());
            inks.into_iter().flatten().for_each(|ink| draw(&mut unit, [0.0; 2], 0.5, ink));
            pen.scene.place(unit, 1.0, |[x, y]| {
                moved(centre, turned([x * width, y * height], angle), 1.0)
            });
            pen.make_room(centre, [width, height], angle);
            size = 0.55 * width.min(height).min(0.8);
        }
        if let Some((text, colour)) = self.label()? {
            let style = Type { angle, ..pen.style(size.max(SMALLEST), colour) };
            pen.make_room(centre, [style.size * metrics::width(&text), style.size], angle);
            pen.scene.figure(text, centre, style);
        }
        Ok(())
    }
}
