//! What SudokuPad needs to show a rule that it does not know: a drawing, and a sentence.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::definition::Document;
use super::layout::{Layout, name_of};
use super::rules::{Drawing, Look, Rule};

/// The keys that hold drawings.
pub(super) const KEYS: [&str; 5] = ["line", "circle", "rectangle", "text", "cage"];
pub(super) const PROSE: &str = "ruleset";
/// Marks a drawing that only shows a rule.
const MARK: &str = "fromConstraint";

/// Adds what is missing. A setter's own prose gains only the sentences for new drawings.
pub(super) fn add(document: &mut Document, layout: &Layout, rules: &[Rule]) {
    let mut prose =
        document.get(PROSE).and_then(Value::as_str).unwrap_or_default().trim().to_owned();
    let (had_prose, before) =
        (!foreign_prose(document, layout, rules).is_empty(), document.clone());
    for rule in rules {
        let mut is_new = false;
        for (key, mut drawing) in drawn(rule, layout) {
            let is_there = |other: &Value| {
                ["lines", "cells"].iter().all(|place| other[place] == drawing[place])
            };
            if !before
                .get(key)
                .and_then(Value::as_array)
                .is_some_and(|others| others.iter().any(is_there))
            {
                (is_new, drawing[MARK]) = (true, rule.kind.key.into());
                match document.entry(key).or_insert(Value::Null) {
                    Value::Array(others) => others.push(drawing),
                    other => *other = json!([drawing]),
                }
            }
        }
        let sentence = rule.sentence(layout, false).text();
        if (is_new || !had_prose) && !prose.contains(&sentence) {
            prose = format!("{prose}\n{sentence}").trim_start().to_owned();
            document.insert(PROSE.to_owned(), prose.as_str().into());
        }
    }
}

/// Whether there is prose or a drawing that does not merely show one of the rules.
pub(super) fn has_foreign(document: &Document, layout: &Layout, rules: &[Rule]) -> bool {
    let mut drawings = KEYS.iter().filter_map(|&key| document.get(key)?.as_array()).flatten();
    drawings.any(|drawing| drawing[MARK].is_null())
        || !foreign_prose(document, layout, rules).is_empty()
}

/// The lines of its prose that are not the sentences of its rules.
pub(super) fn foreign_prose(document: &Document, layout: &Layout, rules: &[Rule]) -> String {
    let prose = document.get(PROSE).and_then(Value::as_str).unwrap_or_default();
    let ours = BTreeSet::from_iter(rules.iter().map(|rule| rule.sentence(layout, false).text()));
    let lines = prose.lines().map(str::trim);
    Vec::from_iter(lines.filter(|line| !line.is_empty() && !ours.contains(*line))).join("\n")
}

/// A rule's drawings, each with its key. Sizes are in cells.
fn drawn(rule: &Rule, layout: &Layout) -> Vec<(&'static str, Value)> {
    let names = Vec::from_iter(rule.cells.iter().map(|&cell| layout.name(cell)));
    let line = |colour, width: f64| {
        ("line", json!({ "lines": [names], "outlineC": colour, "width": width }))
    };
    let shape = |key, name: &String, [inside, outline]: [&str; 2], size: f64| {
        (
            key,
            json!({ "cells": [name], "baseC": inside, "outlineC": outline, "fontC": "#000000", "width": size, "height": size }),
        )
    };
    let Drawing::Added(look) = rule.kind.drawing else { return Vec::new() };
    match (look, &names[..]) {
        (Look::Line(colour, _), _) => vec![line(colour, 0.25)],
        (Look::Bulb(colour, _), [first, ..]) => {
            vec![line(colour, 0.25), shape("circle", first, [colour; 2], 0.75)]
        }
        (Look::Ends(colour, _), [first, .., last]) => {
            let ring = |name| shape("circle", name, ["#FFFFFF", colour], 0.85);
            vec![line(colour, 0.1), ring(first), ring(last)]
        }
        // Digits must show through.
        (Look::Shade(colour, _), _) => {
            let colour = format!("{colour}80");
            names.iter().map(|name| shape("rectangle", name, [&colour; 2], 1.0)).collect()
        }
        (Look::Outside(Some(key)), _) if rule.value.is_some() => {
            let name = name_of(layout.before(&rule.cells));
            let (key, mut clue) = shape(key, &name, ["#FFFFFF", "#000000"], 0.8);
            clue["value"] = rule.value.unwrap_or_default().to_string().into();
            vec![(key, clue)]
        }
        _ => Vec::new(),
    }
}
