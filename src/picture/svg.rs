//! A scene as SVG.

use std::fmt::{self, Display};

use super::scene::{Colour, DASH, Ink, Point, Scene, Segment, Shape, Type, Typeface};

/// To a tenth of a unit, which no eye can tell.
struct Short(f32);

impl Display for Short {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", (f64::from(self.0) * 10.0).round() / 10.0)
    }
}

impl Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.0[0], self.0[1], self.0[2])
    }
}

fn outline(segments: &[Segment]) -> String {
    let point = |[x, y]: Point| format!("{} {}", Short(x), Short(y));
    let segment = |segment: &Segment| match *segment {
        Segment::Move(to) => format!("M{}", point(to)),
        Segment::Line(to) => format!("L{}", point(to)),
        Segment::Curve(points) => format!("C{}", points.map(point).join(" ")),
        Segment::Close => "Z".to_owned(),
    };
    segments.iter().map(segment).collect()
}

fn paint(ink: Ink) -> String {
    let (colour, width, more) = match ink {
        Ink::Fill(colour) => return format!(r#"fill="{colour}""#),
        Ink::Solid(colour, width) => (colour, width, r#"linecap="square""#.to_owned()),
        Ink::Round(colour, width) => {
            (colour, width, r#"linecap="round" stroke-linejoin="round""#.to_owned())
        }
        Ink::Dashed(colour, width) => {
            let [dash, gap] = DASH.map(|length| Short(length * width));
            (colour, width, format!(r#"dasharray="{dash} {gap}""#))
        }
    };
    format!(r#"fill="none" stroke="{colour}" stroke-width="{}" stroke-{more}"#, Short(width))
}

fn text(words: &str, [x, y]: Point, Type { face, size, colour, align, angle }: Type) -> String {
    let words = words.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    let [x, y, size] = [x, y, size].map(Short);
    let mut keys = format!(r#"x="{x}" y="{y}" font-size="{size}" fill="{colour}""#);
    keys += if face == Typeface::Regular { "" } else { r#" font-weight="bold""# };
    keys += [r#" text-anchor="start""#, "", r#" text-anchor="end""#][(2.0 * align) as usize];
    keys.extend((angle != 0.0).then(|| format!(r#" transform="rotate({angle} {x} {y})""#)));
    format!("<text {keys}>{words}</text>\n")
}

pub(super) fn write(scene: &Scene, extent: Point, [width, height]: [u32; 2]) -> String {
    let [across, down] = extent.map(Short);
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {across} {down}\" \
         font-family=\"DejaVu Sans, Verdana, sans-serif\" text-anchor=\"middle\">\n\
         <rect width=\"{across}\" height=\"{down}\" fill=\"white\"/>\n"
    );
    for shape in &scene.0 {
        svg += &match shape {
            Shape::Path(segments, ink) => {
                format!("<path d=\"{}\" {}/>\n", outline(segments), paint(*ink))
            }
            Shape::Text(words, anchor, style) => text(words, *anchor, *style),
        };
    }
    svg + "</svg>\n"
}
