//! What SVG, PNG and PDF all draw. Lengths run from the top left.

pub(crate) type Point = [f32; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Colour(pub(crate) [u8; 3]);

impl Colour {
    pub(crate) const BLACK: Self = Self::grey(0);
    pub(crate) const WHITE: Self = Self::grey(255);

    pub(crate) const fn grey(level: u8) -> Self {
        Self([level; 3])
    }

    pub(crate) const fn hex(value: u32) -> Self {
        let [_, red, green, blue] = value.to_be_bytes();
        Self([red, green, blue])
    }

    /// The grey that is as bright, by the weights of ITU-R BT.601.
    pub(crate) fn level(self) -> u8 {
        let [red, green, blue] = self.0.map(u32::from);
        ((299 * red + 587 * green + 114 * blue) / 1000) as u8
    }

    /// As if both were printed on the same paper.
    pub(crate) fn under(self, other: Self) -> Self {
        Self([0, 1, 2].map(|part| (u16::from(self.0[part]) * u16::from(other.0[part]) / 255) as u8))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Typeface {
    Regular,
    Bold,
    /// A book may have a font of its own for this. Elsewhere it is bold.
    #[cfg(feature = "book")]
    Title,
}

/// How a text is set. `align` is the share of its width that lies left of its anchor: 0, ½ or 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Type {
    pub(crate) face: Typeface,
    pub(crate) size: f32,
    pub(crate) colour: Colour,
    pub(crate) align: f32,
    /// Clockwise about the anchor, in degrees.
    pub(crate) angle: f32,
}

impl Type {
    pub(crate) const fn centred(face: Typeface, size: f32) -> Self {
        Self { face, size, colour: Colour::BLACK, align: 0.5, angle: 0.0 }
    }

    pub(crate) const fn flush_left(face: Typeface, size: f32) -> Self {
        Self { align: 0.0, ..Self::centred(face, size) }
    }

    #[cfg(feature = "book")]
    pub(crate) const fn flush_right(face: Typeface, size: f32) -> Self {
        Self { align: 1.0, ..Self::centred(face, size) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Ink {
    Fill(Colour),
    /// A line of this width, with square ends.
    Solid(Colour, f32),
    /// Its dashes and gaps are [`DASH`] times its width.
    Dashed(Colour, f32),
    /// With round ends and corners.
    Round(Colour, f32),
}

impl Ink {
    pub(crate) fn colour(&mut self) -> &mut Colour {
        let (Self::Fill(colour)
        | Self::Solid(colour, _)
        | Self::Dashed(colour, _)
        | Self::Round(colour, _)) = self;
        colour
    }

    /// That of a line.
    pub(crate) fn width(&mut self) -> Option<&mut f32> {
        match self {
            Self::Fill(_) => None,
            Self::Solid(_, width) | Self::Dashed(_, width) | Self::Round(_, width) => Some(width),
        }
    }
}

/// Half the height of DejaVu's figures.
pub(crate) const FIGURE_MIDDLE: f32 = 0.365;

pub(crate) const DASH: [f32; 2] = [3.0, 2.2];

/// A stretch of an outline.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Segment {
    Move(Point),
    Line(Point),
    Curve([Point; 3]),
    Close,
}

impl Segment {
    pub(crate) fn points(&mut self) -> &mut [Point] {
        match self {
            Self::Move(point) | Self::Line(point) => std::slice::from_mut(point),
            Self::Curve(points) => points,
            Self::Close => &mut [],
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Shape {
    Path(Vec<Segment>, Ink),
    /// Anchored on its baseline.
    Text(String, Point, Type),
}

/// Shapes, each over those before it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Scene(pub(crate) Vec<Shape>);

impl Scene {
    /// Adds the shapes of another, with their points `moved`, and their lines and type scaled.
    pub(crate) fn place(&mut self, other: Self, scale: f32, moved: impl Fn(Point) -> Point) {
        for mut shape in other.0 {
            match &mut shape {
                Shape::Path(segments, ink) => {
                    let points = segments.iter_mut().flat_map(Segment::points);
                    points.for_each(|point| *point = moved(*point));
                    ink.width().into_iter().for_each(|width| *width *= scale);
                }
                Shape::Text(_, at, style) => (*at, style.size) = (moved(*at), style.size * scale),
            }
            self.0.push(shape);
        }
    }

    #[cfg(feature = "book")]
    pub(crate) fn texts(&self) -> impl Iterator<Item = (&str, Type)> {
        self.0.iter().filter_map(|shape| match shape {
            Shape::Text(text, _, style) => Some((&**text, *style)),
            Shape::Path(..) => None,
        })
    }

    /// Makes thinner lines so wide, and smaller figures so large about their middles.
    pub(crate) fn enlarge_to(&mut self, width: f32, size: f32) {
        for shape in &mut self.0 {
            match shape {
                Shape::Path(_, ink) => {
                    ink.width().into_iter().for_each(|own| *own = own.max(width))
                }
                Shape::Text(_, [_, y], style) => {
                    *y += FIGURE_MIDDLE * (size - style.size).max(0.0);
                    style.size = style.size.max(size);
                }
            }
        }
    }

    pub(crate) fn turn_grey(&mut self) {
        for shape in &mut self.0 {
            let colour = match shape {
                Shape::Path(_, ink) => ink.colour(),
                Shape::Text(_, _, style) => &mut style.colour,
            };
            *colour = Colour::grey(colour.level());
        }
    }

    pub(crate) fn line(&mut self, points: &[Point], ink: Ink) {
        let mut segments = Vec::from_iter(points.iter().copied().map(Segment::Line));
        segments[0] = Segment::Move(points[0]);
        if points.len() > 2 && points.first() == points.last() {
            segments[points.len() - 1] = Segment::Close;
        }
        self.0.push(Shape::Path(segments, ink));
    }

    pub(crate) fn rectangle(&mut self, [left, top]: Point, [right, bottom]: Point, ink: Ink) {
        self.line(&[[left, top], [right, top], [right, bottom], [left, bottom], [left, top]], ink);
    }

    pub(crate) fn square(&mut self, [x, y]: Point, radius: f32, ink: Ink) {
        self.rectangle([x - radius, y - radius], [x + radius, y + radius], ink);
    }

    pub(crate) fn circle(&mut self, [x, y]: Point, radius: f32, ink: Ink) {
        /// Where a quarter circle's control points lie.
        const PULL: f32 = 0.552_285;
        let at = |across: f32, down: f32| [x + radius * across, y + radius * down];
        let quarter = |[a, b]: Point| {
            Segment::Curve([
                at(a - PULL * b, b + PULL * a),
                at(PULL * a - b, PULL * b + a),
                at(-b, a),
            ])
        };
        let quarters = [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]].map(quarter);
        self.0.push(Shape::Path(
            [&[Segment::Move(at(1.0, 0.0))][..], &quarters, &[Segment::Close]].concat(),
            ink,
        ));
    }

    pub(crate) fn text(&mut self, text: impl ToString, anchor: Point, style: Type) {
        self.0.push(Shape::Text(printable(&text.to_string()), anchor, style));
    }

    /// With the middle of its figures at this point.
    pub(crate) fn figure(&mut self, figure: impl ToString, [x, y]: Point, style: Type) {
        let [across, down] = turned([0.0, FIGURE_MIDDLE * style.size], style.angle);
        self.text(figure, [x + across, y + down], style);
    }
}

pub(crate) fn distance([ax, ay]: Point, [bx, by]: Point) -> f32 {
    ((ax - bx) * (ax - bx) + (ay - by) * (ay - by)).sqrt()
}

/// Clockwise about the origin, by so many degrees.
pub(crate) fn turned([x, y]: Point, angle: f32) -> Point {
    let (sine, cosine) = angle.to_radians().sin_cos();
    [x * cosine - y * sine, x * sine + y * cosine]
}

/// With spaces for the characters that neither XML nor a font has a place for.
pub(crate) fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ")
}
