//! A scene as PNG.

use tiny_skia::{
    Color, FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Stroke, StrokeDash, Transform,
};
use ttf_parser::{Face, OutlineBuilder};

use super::scene::{Colour, DASH, Ink, Scene, Segment, Shape, Typeface};

impl Typeface {
    pub(super) fn font(self) -> Face<'static> {
        let data =
            if self == Self::Regular { dejavu::sans::regular() } else { dejavu::sans::bold() };
        Face::parse(data, 0).expect("the embedded fonts are sound")
    }
}

/// At a size of one.
pub(crate) fn advance(font: &Face<'_>, character: char) -> f32 {
    let units = font.glyph_hor_advance(font.glyph_index(character).unwrap_or_default());
    f32::from(units.unwrap_or(0)) / f32::from(font.units_per_em())
}

/// They take 400 MB.
const MOST_PIXELS: u64 = 100_000_000;

struct Glyph(PathBuilder);

impl OutlineBuilder for Glyph {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}

fn draw(pixmap: &mut Pixmap, outline: PathBuilder, mut ink: Ink, transform: Transform) {
    let Colour([red, green, blue]) = *ink.colour();
    let (Some(path), mut paint) = (outline.finish(), Paint::default()) else { return };
    paint.set_color_rgba8(red, green, blue, 255);
    let Some(&mut width) = ink.width() else {
        return pixmap.fill_path(&path, &paint, FillRule::Winding, transform, None);
    };
    let mut stroke = Stroke { width, ..Stroke::default() };
    match ink {
        Ink::Dashed(..) => stroke.dash = StrokeDash::new(DASH.map(|own| own * width).into(), 0.0),
        Ink::Round(..) => (stroke.line_cap, stroke.line_join) = (LineCap::Round, LineJoin::Round),
        _ => stroke.line_cap = LineCap::Square,
    }
    pixmap.stroke_path(&path, &paint, &stroke, transform, None);
}

pub(super) fn write(scene: &Scene, scale: f32, [width, height]: [u32; 2]) -> Option<Vec<u8>> {
    let mut pixmap = (u64::from(width) * u64::from(height) <= MOST_PIXELS)
        .then(|| Pixmap::new(width, height))??;
    pixmap.fill(Color::WHITE);
    let whole = Transform::from_scale(scale, scale);
    let fonts = [Typeface::Regular, Typeface::Bold].map(Typeface::font);
    for shape in &scene.0 {
        match shape {
            Shape::Path(segments, ink) => {
                let mut outline = PathBuilder::new();
                for segment in segments {
                    match *segment {
                        Segment::Move([x, y]) => outline.move_to(x, y),
                        Segment::Line([x, y]) => outline.line_to(x, y),
                        Segment::Curve([[a, b], [c, d], [x, y]]) => {
                            outline.cubic_to(a, b, c, d, x, y)
                        }
                        Segment::Close => outline.close(),
                    }
                }
                draw(&mut pixmap, outline, *ink, whole);
            }
            Shape::Text(text, [x, y], style) => {
                let font = &fonts[usize::from(style.face != Typeface::Regular)];
                let width = |character| style.size * advance(font, character);
                let mut left = -style.align * text.chars().map(width).sum::<f32>();
                let unit = style.size / f32::from(font.units_per_em());
                let baseline = whole.pre_translate(*x, *y).pre_rotate(style.angle);
                for character in text.chars() {
                    let mut glyph = Glyph(PathBuilder::new());
                    font.outline_glyph(font.glyph_index(character).unwrap_or_default(), &mut glyph);
                    let place = baseline.pre_translate(left, 0.0).pre_scale(unit, -unit);
                    draw(&mut pixmap, glyph.0, Ink::Fill(style.colour), place);
                    left += width(character);
                }
            }
        }
    }
    pixmap.encode_png().ok()
}
