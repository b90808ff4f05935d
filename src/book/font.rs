//! The fonts of a book: what they can show, and how wide that is.

use std::ops::{Index, RangeInclusive};

use ttf_parser::{Face, GlyphId};

use super::{Book, BookError};
use crate::picture::png::advance;
use crate::picture::scene::{FIGURE_MIDDLE, Typeface, printable};

/// Hebrew to Sinhala with Arabic and the Indic scripts; Tibetan and Myanmar; Khmer and Mongolian; and the
/// presentation forms of the first.
const SHAPED: [RangeInclusive<char>; 5] = [
    '\u{590}'..='\u{dff}',
    '\u{f00}'..='\u{109f}',
    '\u{1780}'..='\u{18af}',
    '\u{fb1d}'..='\u{fdff}',
    '\u{fe70}'..='\u{fefc}',
];

/// A font for each typeface.
pub(super) struct Fonts<'a> {
    pub(super) all: [Font<'a>; 3],
    has_title_digits: bool,
}

impl<'a> Fonts<'a> {
    pub(super) fn new(book: &Book<'a>) -> Result<Self, BookError> {
        let (regular, bold) = (dejavu::sans::regular(), dejavu::sans::bold());
        let all = [Font::new(regular)?, Font::new(bold)?, Font::new(book.font.unwrap_or(bold))?];
        let fonts = Self { all, has_title_digits: book.has_font_digits };
        match fonts[Typeface::Title].lacks("123456789").filter(|_| book.has_font_digits) {
            Some(digit) => Err(BookError::Font(format!("the font lacks the digit {digit}"))),
            None => Ok(fonts),
        }
    }

    /// That face, unless only the title's can show the text; or the reverse for a board's letters.
    pub(super) fn face_for(&self, text: &str, face: Typeface) -> Typeface {
        let other = if face == Typeface::Title { Typeface::Regular } else { Typeface::Title };
        [face, other].into_iter().find(|&own| self[own].lacks(text).is_none()).unwrap_or(face)
    }

    /// Refuses a text that needs shaping, or has a line that neither the title's font nor each of
    /// these can show.
    pub(super) fn check(&self, text: &str, faces: &[Typeface]) -> Result<(), BookError> {
        if let Some(letter) = text.chars().find(|own| SHAPED.iter().any(|all| all.contains(own))) {
            return Err(BookError::Script(letter));
        }
        let mut lines =
            text.lines().filter(|line| faces.iter().any(|&face| self[face].lacks(line).is_some()));
        // The author's font has the last word, so it is its lack that is named.
        lines
            .find_map(|line| self[Typeface::Title].lacks(line))
            .map(BookError::Character)
            .map_or(Ok(()), Err)
    }

    /// If the boards' digits are in the title's font: how much lower than DejaVu's they must be set to
    /// be in the middle, at a size of one.
    pub(super) fn digit_drop(&self) -> Option<f32> {
        let font = self.has_title_digits.then(|| &self[Typeface::Title])?;
        let bounds = font.glyph('8').and_then(|eight| font.face.glyph_bounding_box(eight));
        Some(bounds.map_or(0.0, |b| {
            (font.thousandths(b.y_min) + font.thousandths(b.y_max)) / 2000.0 - FIGURE_MIDDLE
        }))
    }
}

impl<'a> Index<Typeface> for Fonts<'a> {
    type Output = Font<'a>;

    fn index(&self, face: Typeface) -> &Font<'a> {
        &self.all[face as usize]
    }
}

pub(super) struct Font<'a> {
    pub(super) data: &'a [u8],
    pub(super) face: Face<'a>,
}

impl<'a> Font<'a> {
    /// Reads a TrueType or OpenType font, or the first of a collection.
    fn new(data: &'a [u8]) -> Result<Self, BookError> {
        let face = Face::parse(data, 0).map_err(|error| {
            BookError::Font(format!("not a TrueType or OpenType font: {error}"))
        })?;
        if face.tables().glyf.is_none() && face.tables().cff.is_none() {
            return Err(BookError::Font("the font has no outlines that a PDF can hold".to_owned()));
        }
        Ok(Self { data, face })
    }

    pub(super) fn glyph(&self, character: char) -> Option<GlyphId> {
        self.face.glyph_index(character).filter(|glyph| glyph.0 != 0)
    }

    /// The first character that the font cannot show.
    pub(super) fn lacks(&self, text: &str) -> Option<char> {
        printable(text).chars().find(|&character| self.glyph(character).is_none())
    }

    pub(super) fn thousandths(&self, units: impl Into<f32>) -> f32 {
        units.into() * 1000.0 / f32::from(self.face.units_per_em())
    }

    /// At a size of one point.
    pub(super) fn width(&self, text: &str) -> f32 {
        text.chars().map(|character| advance(&self.face, character)).sum()
    }
}
