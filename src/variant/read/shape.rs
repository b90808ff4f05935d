//! The key `shape`, which we add to f-puzzles' JSON for the boards that are not its squares.

use serde_json::{Map, Value};

use super::clues::place;
use super::fpuzzles::{at, check_keys, field, list, number, shown};
use crate::variant::cells::SIZES;
use crate::variant::error::refuse;
use crate::variant::layout::{Layout, name_of};
use crate::variant::{Error, Geometry};

/// The board with so many digits, and the regions of those cells that name none.
pub(super) fn layout(size: usize, shape: &Value) -> Result<Layout, Error> {
    if shape.is_null() {
        return Ok(Layout::boxed(size));
    }
    check_keys(shape, &["rows", "columns", "least", "boxes", "grids", "symbols"], &[])?;
    let or = |key, usual| match field(shape, key) {
        Value::Null => Ok(usual),
        _ => at(shape, key, |value| number(value, 0, *SIZES.end())),
    };
    let (sides, least) = ([or("rows", size)?, or("columns", size)?], or("least", 1)?);
    let mut geometry = Geometry::new(sides, [least, least + size - 1])?;
    if !field(shape, "grids").is_null() {
        geometry = at(shape, "grids", |corners| match sides == [size; 2] {
            true => {
                geometry.overlapping(list(corners)?.iter().map(place).collect::<Result<_, _>>()?)
            }
            false => refuse!("they are squares with every digit, and take no `rows` or `columns`"),
        })?;
    }
    if !field(shape, "symbols").is_null() {
        geometry =
            at(shape, "symbols", |own| geometry.with_symbols(own.as_str().unwrap_or_default()))?;
    }
    at(shape, "boxes", |boxes| with_boxes(geometry, boxes))
}

fn with_boxes(geometry: Geometry, boxes: &Value) -> Result<Layout, Error> {
    let side = |text: &str| text.parse().ok().filter(|side| (1..=geometry.size()).contains(side));
    let sides = boxes.as_str().and_then(|text| text.split_once(['x', '×']));
    match sides.and_then(|(high, wide)| Some([side(high)?, side(wide)?])) {
        None if boxes.is_null() => Ok(Layout::new(geometry)),
        None if boxes == "none" => Ok(Layout::with_boxes(geometry, None)),
        None => {
            refuse!("expected a height and a width such as 3x2, or none, found {}", shown(boxes))
        }
        Some(sides) if sides == [1, 1] || !Layout::is_filled_by(&geometry, sides) => {
            refuse!("boxes of {} do not fill a {} board", shown(boxes), geometry.name())
        }
        sides => Ok(Layout::with_boxes(geometry, sides)),
    }
}

/// What a document needs for this board. The usual one needs nothing.
pub(in crate::variant) fn json(geometry: &Geometry) -> Option<Value> {
    let mut keys = Map::new();
    if geometry.overlaps() {
        keys.insert("grids".into(), geometry.corners().iter().map(|&own| name_of(own)).collect());
    } else if geometry.grid_sides() != [geometry.size(); 2] {
        keys.insert("rows".into(), geometry.rows().into());
        keys.insert("columns".into(), geometry.columns().into());
    }
    keys.extend((geometry.least() == 0).then(|| ("least".into(), 0.into())));
    keys.extend(geometry.has_letters().then(|| ("symbols".into(), geometry.symbols().into())));
    (!keys.is_empty()).then_some(keys.into())
}
