//! The rules of a moved puzzle, as f-puzzles' JSON.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::variant::definition::Document;
use crate::variant::layout::name_of;
use crate::variant::read::clues::place;
use crate::variant::rules::{Motion, Rule, Shape};

/// The keys of a general clue that name cells.
const PLACES: [&str; 4] = ["cells", "lines", "counter", "equals"];
/// Its setter's words for it, which may name places too. Without them it is told in ours.
const WORDS: [&str; 3] = ["name", "sentence", "label"];

/// Those that were read from `source`, unless one of them does not allow the motion. Their order
/// there makes no difference.
pub(super) fn moved(rules: &[Rule], source: &Document, motion: &Motion<'_>) -> Option<Document> {
    let mut lists = BTreeMap::<_, BTreeMap<_, _>>::new();
    // One general clue has a rule for each of its lines.
    for own in rules.chunk_by(|a, b| a.custom.is_some() && a.origin == b.origin) {
        let rule = own[0].moved(motion)?;
        let (key, clue) = match rule.kind.shape {
            Shape::Switch => (rule.kind.key, true.into()),
            Shape::Negative => ("negative", rule.kind.key.into()),
            Shape::General(_) => (rule.kind.key, general(&rule, source, motion)?),
            _ => (rule.kind.key, rule.json(motion.layout)),
        };
        lists.entry(key).or_default().insert(clue.to_string(), clue);
    }
    let entry = |(key, clues): (&str, BTreeMap<String, Value>)| {
        let is_switch = clues.values().any(Value::is_boolean);
        (key.to_owned(), if is_switch { true.into() } else { clues.into_values().collect() })
    };
    Some(lists.into_iter().map(entry).collect())
}

fn general(rule: &Rule, source: &Document, motion: &Motion<'_>) -> Option<Value> {
    let mut clue = source.get(rule.origin.0)?[rule.origin.1].as_object()?.clone();
    clue.retain(|key, _| !WORDS.contains(&key.as_str()));
    clue.sort_keys();
    for (key, value) in &mut clue {
        if PLACES.contains(&key.as_str()) {
            move_names(value, motion);
        } else if let ("rules", Value::Array(parts)) = (key.as_str(), value) {
            for (part, rules) in parts.iter_mut().zip(rule.custom.as_ref()?.statement.groups()) {
                *part = moved(rules, part.as_object()?, motion)?.into();
            }
        }
    }
    Some(clue.into())
}

fn move_names(value: &mut Value, motion: &Motion<'_>) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|own| move_names(own, motion)),
        Value::Object(keys) => keys.values_mut().for_each(|own| move_names(own, motion)),
        _ => {
            if let Ok(place) = place(value) {
                *value = name_of(motion.place(place)).into();
            }
        }
    }
}
