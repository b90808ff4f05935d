//! A scene as the contents of a page.

use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Name, Str};

use super::font::Fonts;
use super::subset::Subset;
use crate::picture::scene::{Colour, DASH, Ink, Point, Scene, Segment, Shape, turned};

/// In the order of the typefaces.
pub(super) const FONT_NAMES: [Name<'static>; 3] = [Name(b"Regular"), Name(b"Bold"), Name(b"Title")];

/// A grey is set as that, so that it is printed in black ink alone.
fn set_colour(page: &mut Content, colour: Colour, is_for_lines: bool) -> &mut Content {
    let [red, green, blue] = colour.0.map(|part| f32::from(part) / 255.0);
    match (colour == Colour::grey(colour.0[0]), is_for_lines) {
        (true, true) => page.set_stroke_gray(red),
        (true, false) => page.set_fill_gray(red),
        (false, true) => page.set_stroke_rgb(red, green, blue),
        (false, false) => page.set_fill_rgb(red, green, blue),
    }
}

fn set_ink(page: &mut Content, mut ink: Ink) -> &mut Content {
    let Some(&mut width) = ink.width() else { return set_colour(page, *ink.colour(), false) };
    let (cap, join, dashes) = match ink {
        Ink::Dashed(..) => (LineCapStyle::ButtCap, LineJoinStyle::MiterJoin, &DASH[..]),
        Ink::Round(..) => (LineCapStyle::RoundCap, LineJoinStyle::RoundJoin, &[][..]),
        _ => (LineCapStyle::ProjectingSquareCap, LineJoinStyle::MiterJoin, &[][..]),
    };
    page.set_line_cap(cap).set_line_join(join).set_line_width(width);
    page.set_dash_pattern(dashes.iter().map(|length| length * width), 0.0);
    set_colour(page, *ink.colour(), true)
}

/// The scene's corner goes to this point of the page, whose lengths run from the bottom.
pub(super) fn contents(
    scene: &Scene,
    [left, top]: Point,
    fonts: &Fonts<'_>,
    subsets: &mut [Subset; 3],
) -> Vec<u8> {
    let mut page = Content::new();
    for shape in &scene.0 {
        match shape {
            Shape::Path(segments, ink) => {
                set_ink(&mut page, *ink);
                for segment in segments {
                    match *segment {
                        Segment::Move([x, y]) => page.move_to(left + x, top - y),
                        Segment::Line([x, y]) => page.line_to(left + x, top - y),
                        Segment::Curve([[a, b], [c, d], [x, y]]) => {
                            page.cubic_to(left + a, top - b, left + c, top - d, left + x, top - y)
                        }
                        Segment::Close => page.close_path(),
                    };
                }
                let finish =
                    if let Ink::Fill(_) = ink { Content::fill_nonzero } else { Content::stroke };
                finish(&mut page);
            }
            Shape::Text(text, [x, y], style) => {
                let face = fonts.face_for(text, style.face);
                let (font, [cosine, sine]) = (&fonts[face], turned([1.0, 0.0], style.angle));
                let back = style.align * style.size * font.width(text);
                let [x, y] = [left + x - back * cosine, top - y + back * sine];
                set_colour(&mut page, style.colour, false).begin_text();
                page.set_font(FONT_NAMES[face as usize], style.size);
                match style.angle {
                    0.0 => page.next_line(x, y),
                    _ => page.set_text_matrix([cosine, -sine, sine, cosine, x, y]),
                };
                page.show(Str(&subsets[face as usize].encode(font, text))).end_text();
            }
        }
    }
    page.finish().into_vec()
}
