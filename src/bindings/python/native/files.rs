//! The boards of a file.

use std::fs::File;
use std::path::PathBuf;

use ninefold::format::{Event, Reader};
use ninefold::variant::Game;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::jobs::Run;
use crate::objects::in_python_terms;
use crate::steps::{Saved, line};

/// Entries that are handed over at once, so that the GIL is seldom taken.
const HANDFUL: usize = 4096;

/// A line's number, a kind and a text: `board` and its own, `bad` and the cause, `aside` and the rule,
/// or a notice of the last board.
#[derive(IntoPyObject)]
struct Entry(u64, &'static str, String, Saved);

/// Calls `take` with lists of entries.
#[pyfunction]
pub fn read(
    py: Python<'_>,
    path: PathBuf,
    column: Option<String>,
    boxes: Option<String>,
    ignores_rules: bool,
    take: Py<PyAny>,
) -> PyResult<()> {
    let boxes = boxes.as_deref().map(str::parse).transpose().map_err(PyValueError::new_err)?;
    Run::default().watched(py, |watch| {
        let hand_over = |entries: Vec<Entry>| {
            Python::try_attach(|py| take.call1(py, (entries,)).map(drop)).unwrap_or(Ok(()))
        };
        let reader = Reader::new(File::open(&path)?).column(column.as_deref()).boxes(boxes);
        let mut entries = Vec::new();
        for event in reader.ignore_rules(ignores_rules).take_while(|_| !watch.is_stopped()) {
            enter(event?, &mut entries);
            if entries.len() >= HANDFUL {
                hand_over(std::mem::take(&mut entries))?;
            }
        }
        hand_over(entries)
    })?
}

fn enter(event: Event, entries: &mut Vec<Entry>) {
    match event {
        Event::Record(record) => {
            let entry = |kind, text| Entry(record.line(), kind, text, None);
            let (own, whole) = match (record.puzzle(), record.puzzle_with_solution()) {
                (Ok(own), Ok(whole)) => (own, whole),
                (Err(cause), _) | (_, Err(cause)) => {
                    return entries.push(entry("bad", in_python_terms(&cause)));
                }
            };
            let game = record.game().and_then(|_| record.to_game().ok());
            let own = game.as_ref().map_or(own, Game::puzzle);
            // A wrong solution in another column makes no link of a classic board.
            let text = line(if own.is_plain() { own } else { &whole });
            let saved =
                record.game().map(|game| (game.entries.to_string(), game.marks.to_string()));
            entries.push(Entry(record.line(), "board", text, saved));
            entries.extend(whole.notices().iter().map(|own| entry(own.kind(), own.to_string())));
        }
        Event::Aside(aside) if aside.holds_board => {
            entries.push(Entry(*aside.lines.end(), "aside", aside.rule.to_string(), None));
        }
        _ => {}
    }
}
