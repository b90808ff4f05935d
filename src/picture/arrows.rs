//! Arrows that find their way between the digits.

use super::scene::{Colour, Ink, Point, Scene, distance};

/// How far an arrow may bow, in units of a mark's radius; the least first.
const BOWS: [f32; 10] = [1.0, -1.0, 2.3, -2.3, 3.4, -3.4, 4.8, -4.8, 7.0, -7.0];
/// Points along an arrow for each such radius of its length.
const FINENESS: f32 = 3.0;

/// What an arrow keeps out of: a centre and a radius.
pub(super) type Obstacle = (Point, f32);

/// The points of a parabola that lie outside its ends.
fn bowed(from: Point, to: Point, bow: f32, radius: f32) -> Vec<Point> {
    let (length, [across, down]) = (distance(from, to), [to[0] - from[0], to[1] - from[1]]);
    let count = (FINENESS * (length / radius + 2.0 * bow.abs())) as usize;
    let point = |index: usize| {
        let along = index as f32 / count as f32;
        let aside = 4.0 * along * (1.0 - along) * bow * radius / length;
        [from[0] + along * across - aside * down, from[1] + along * down + aside * across]
    };
    (0..count)
        .map(point)
        .filter(|&point| distance(point, from).min(distance(point, to)) > radius)
        .collect()
}

/// Draws the bow that meets the fewest digits, and leaves a gap at each that it does meet.
pub(super) fn draw(
    scene: &mut Scene,
    [from, to]: [Point; 2],
    is_solid: bool,
    colour: Colour,
    radius: f32,
    obstacles: &[Obstacle],
    bounds: [Point; 2],
) {
    let is_inside = |point: Point| {
        (0..2).all(|axis| (bounds[0][axis]..=bounds[1][axis]).contains(&point[axis]))
    };
    let is_free = |point: &Point| {
        is_inside(*point) && obstacles.iter().all(|&(centre, size)| distance(*point, centre) > size)
    };
    // Between neighbouring marks, only a bow leaves room for a shaft.
    let ways = BOWS
        .into_iter()
        .map(|bow| bowed(from, to, bow, radius))
        .filter(|way| way.len() > 2 * FINENESS as usize);
    let blocked = |way: &Vec<Point>| {
        way.iter()
            .rev()
            .zip(0..)
            .filter(|(point, _)| !is_free(point))
            .map(|(_, back)| if back < 4 { 8 } else { 1 })
            .sum::<usize>()
    };
    let Some(way) = ways.min_by_key(blocked) else { return };
    let (width, head) = (0.2 * radius, 0.8 * radius);
    let tip = way[way.len() - 1];
    let neck = way.iter().rposition(|&point| distance(point, tip) >= head).unwrap_or(0);
    let ink = if is_solid { Ink::Solid(colour, width) } else { Ink::Dashed(colour, 0.8 * width) };
    way[..=neck]
        .split(|point| !is_free(point))
        .filter(|part| part.len() > 1)
        .for_each(|part| scene.line(part, ink));
    let ([x, y], [across, down]) =
        (way[neck], [0, 1].map(|axis| 0.42 * (tip[axis] - way[neck][axis])));
    scene.line(&[tip, [x - down, y + across], [x + down, y - across], tip], Ink::Fill(colour));
}
