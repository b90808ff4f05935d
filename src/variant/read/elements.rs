//! Sudoku-Bench's list of what is drawn. Only killer cages with sums, regions and global rules have a
//! meaning that does not depend on the prose. Any other element joins the prose.

use serde_json::{Value, json};

use super::clues::place;
use super::fpuzzles::{check_regions, field, is_empty};
use super::json::texts;
use crate::variant::definition::Document;
use crate::variant::drawings::items;
use crate::variant::layout::Layout;
use crate::variant::{Definition, Error};

/// An element's keys that say nothing which its others do not.
const DETAILS: [&str; 5] = ["color_hex", "border_color_hex", "thickness", "width", "height"];

pub(super) fn with_elements(
    mut puzzle: Definition,
    elements: &[Value],
) -> Result<Definition, Error> {
    let (mut cages, mut regions, mut drawn) = (Vec::new(), Vec::new(), Vec::new());
    for element in elements {
        let [kind, style, text, value, cells] = ["type", "style", "text", "value", "cells"]
            .map(|key| texts(field(element, key)).concat());
        match (kind.as_str(), style.as_str()) {
            ("cage", "killer") if value.trim().parse::<u16>().is_ok() => {
                cages.push(json!({ "cells": element["cells"], "value": value }));
            }
            ("cage", "box") if value.is_empty() => regions.push(element),
            // A board of an unusual size lists its rows and columns, each as `r1c1-r1c5`.
            ("cage", "") if cells.contains('-') => {}
            ("global", _) => match text.parse() {
                Ok(rule) => puzzle = puzzle.with(rule)?,
                Err(_) => drawn.push(element),
            },
            _ => drawn.push(element),
        }
    }
    match with_regions(&puzzle.layout, &regions) {
        Some(layout) => puzzle = puzzle.with_layout(layout)?,
        None => drawn.append(&mut regions),
    }
    let prose = Vec::from_iter(drawn.into_iter().map(in_words)).join("\n");
    puzzle
        .with_prose(&prose)
        .with_keys(Document::from_iter([("killercage".to_owned(), cages.into())]))
}

/// A region that is a usual box is not listed. There is no layout unless they all fit together.
fn with_regions(own: &Layout, regions: &[&Value]) -> Option<Layout> {
    let mut labels = Vec::from_iter(own.regions.iter().map(|region| region.map(usize::from)));
    for (label, region) in (own.regions.len()..).zip(regions) {
        for name in items(field(region, "cells")) {
            labels[usize::from(own.cell(place(name).ok()?)?)] = Some(label);
        }
    }
    let layout = own.with_labels(&labels);
    check_regions(&layout).ok().map(|()| layout)
}

fn in_words(element: &Value) -> String {
    let Value::Object(keys) = element else { return format!("Drawn: {element}") };
    let keys =
        keys.iter().filter(|(key, value)| !DETAILS.contains(&key.as_str()) && !is_empty(value));
    let keys =
        keys.map(|(key, value)| format!("{} {}", key.replace('_', " "), texts(value).join(" ")));
    format!("Drawn: {}", Vec::from_iter(keys).join(", "))
}
