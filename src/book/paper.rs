//! The size of the pages.

use std::str::FromStr;

use crate::board::ValueError;

/// In points.
pub(super) const INCH: f32 = 72.0;

/// The size of the pages. It parses from `a4`, `a5`, `letter`, and a width and a height: `6x9` in
/// inches, or `148x210mm`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paper {
    /// Width and height, in points.
    pub(super) size: [f32; 2],
}

impl Paper {
    /// 210 by 297 mm.
    pub const A4: Self = Self { size: [595.276, 841.89] };
    /// 148 by 210 mm.
    pub const A5: Self = Self { size: [419.528, 595.276] };
    /// 8.5 by 11 inches.
    pub const LETTER: Self = Self { size: [612.0, 792.0] };

    /// So wide and so high, if both are from 1 to 200 inches, which is the most that PDF allows.
    pub fn inches(width: f32, height: f32) -> Option<Self> {
        let size = [width, height];
        size.iter()
            .all(|side| (1.0..=200.0).contains(side))
            .then(|| Self { size: size.map(|side| side * INCH) })
    }
}

impl FromStr for Paper {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let name = text.to_lowercase().replace('×', "x").replace(' ', "");
        let paper = match &*name {
            "a4" => Some(Self::A4),
            "a5" => Some(Self::A5),
            "letter" => Some(Self::LETTER),
            _ => name.split_once('x').and_then(|(width, height)| {
                Self::inches(inches(width, &name)?, inches(height, &name)?)
            }),
        };
        let expected =
            "a4, a5, letter, or a size such as 6x9 or 148x210mm with sides of 1 to 200 inches";
        paper.ok_or_else(|| ValueError::new(expected, text))
    }
}

/// In points. It parses from inches, such as `0.75` or `0.75in`, or from millimetres, such as `19mm`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Length(pub(super) f32);

impl FromStr for Length {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let name = text.to_lowercase().replace(' ', "");
        // A larger number was most likely meant as millimetres.
        let inches = inches(&name, &name).filter(|inches| (0.0..=4.0).contains(inches));
        let expected = "a length of up to 4 inches, such as 0.75in or 19mm";
        inches.map(|inches| Self(inches * INCH)).ok_or_else(|| ValueError::new(expected, text))
    }
}

/// A number in the unit with which the `whole` text ends.
fn inches(number: &str, whole: &str) -> Option<f32> {
    let (unit, to_the_inch) = if whole.ends_with("mm") { ("mm", 25.4) } else { ("in", 1.0) };
    Some(number.strip_suffix(unit).unwrap_or(number).parse::<f32>().ok()? / to_the_inch)
}
