//! ISS's tables of pairs, regular expressions and automata, as our general rules.

use std::collections::BTreeMap;

use percent_encoding::percent_decode_str;
use serde_json::json;

use super::items::Reader;
use super::packed::{self, Automaton};
use crate::variant::Error;
use crate::variant::error::refuse;
use crate::variant::geometry::Numerals;
use crate::variant::read::translation::Done;

/// The lines of an item, which are parted by an empty argument or by a name, each with its name.
fn named_lines<'a, 'b>(words: &'b [&'a str]) -> Vec<(Option<String>, &'b [&'a str])> {
    let (mut name, is_gap) = (None, |word: &str| word.is_empty() || word.starts_with('_'));
    let lines = words.chunk_by(|_, next| !is_gap(next)).map(|line| {
        if let Some(text) = line[0].strip_prefix('_') {
            let text = percent_decode_str(text).decode_utf8_lossy();
            name = Some(String::from_iter(text.chars().take(80))).filter(|own| !own.is_empty());
        }
        (name.clone(), &line[usize::from(is_gap(line[0]))..])
    });
    lines.filter(|(_, line)| !line.is_empty()).collect()
}

impl Reader<'_> {
    pub(super) fn add_relation(&mut self, kind: &str, packed: &str, lines: &[&str]) -> Done {
        // The older names have the last two characters of base64 the other way round.
        let swapped = || packed.replace('-', "~").replace('_', "-").replace('~', "_");
        let packed = if kind.starts_with("Binary") { swapped() } else { packed.to_owned() };
        let Numerals { size, least, .. } = self.puzzle.layout.numerals();
        let pairs = packed::members(&packed, size * size)?;
        let table =
            Vec::from_iter(pairs.iter().map(|bit| [bit / size + least, bit % size + least]));
        for lines in named_lines(lines).chunk_by(|a, b| a.0 == b.0 && !kind.ends_with('X')) {
            let names = |own: &(_, &[&str])| Ok(self.puzzle.names(&self.line(own.1, true)?));
            let (name, all) =
                (&lines[0].0, lines.iter().map(names).collect::<Result<Vec<_>, Error>>()?);
            let clue = match kind.ends_with('X') {
                true => json!({ "name": name, "cells": all[0], "table": table }),
                false => json!({ "name": name, "lines": all, "table": table }),
            };
            self.puzzle.add("relation", clue)?;
        }
        Ok(())
    }

    pub(super) fn add_regex(&mut self, packed: &str, lines: &[&str]) -> Done {
        let pattern = match packed.contains('%') {
            true => percent_decode_str(packed).decode_utf8_lossy().into_owned(),
            false => packed::text(packed)?,
        };
        let pattern = String::from_iter(pattern.split_whitespace());
        // To ISS such a mark makes the repetition optional, and to others it only makes it lazy.
        if pattern.contains("+?") || pattern.contains("}?") {
            refuse!("a repetition before `?` needs brackets");
        }
        let lines = lines.split(|word| word.is_empty()).filter(|line| !line.is_empty());
        let lines = lines.map(|line| self.names(line)).collect::<Result<Vec<_>, _>>()?;
        self.puzzle.add("linepattern", json!({ "lines": lines, "regex": pattern }))
    }

    /// A `-` in a line is a gap, which the automaton reads as a symbol of its own.
    pub(super) fn add_automaton(&mut self, packed: &str, lines: &[&str]) -> Done {
        let automaton = Automaton::unpack(packed, self.puzzle.layout.digits())?;
        let mut alike = BTreeMap::<_, Vec<_>>::new();
        for (name, line) in named_lines(lines) {
            let gaps =
                line.contains(&"-").then(|| Vec::from_iter(line.iter().map(|&own| own == "-")));
            let cells = Vec::from_iter(line.iter().copied().filter(|&word| word != "-"));
            alike.entry((name, gaps)).or_default().push(self.names(&cells)?);
        }
        for ((name, gaps), lines) in alike {
            let mut clue = json!({ "name": name, "lines": lines });
            clue["automaton"] = match gaps {
                Some(gaps) => {
                    automaton.without_gaps(&gaps, |work| self.spend(work))?.json(&self.puzzle)
                }
                None => automaton.json(&self.puzzle),
            };
            self.puzzle.add("linepattern", clue)?;
        }
        Ok(())
    }
}
