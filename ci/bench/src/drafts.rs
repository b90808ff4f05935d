//! What a setter waits for: the verdict on a draft, the number of its solutions, and its candidates.

use std::fs;
use std::path::Path;

use ninefold::Budget;
use ninefold::variant::{Puzzle, Solver};
use serde_json::{Value, json};

use crate::contest::{self, Answers, figure, heading, row};
use crate::pigeonholes::Dice;
use crate::process::{command, ninefold, with};
use crate::variants::{self, KINDS};
use crate::{Result, scratch};

/// A draft loses clues until it has so many solutions, and so many are counted.
const SOLUTIONS: u64 = 20_000;
const LITTLE_KILLERS: usize = 100;
/// A little killer counts as slow after so many ms, and is given up after four times as many.
const SLOW: f64 = 250.0;

/// `old` is another build of ninefold.
pub fn run(peer: Option<&str>, old: Option<&Path>, runs: usize) -> Result<()> {
    let mut columns = vec!["drafts", "task", "ninefold"];
    columns.extend(old.map(|_| "the other build").into_iter().chain(peer.map(|_| "peer")));
    heading("Drafts: ms for each, and how many times as long as ninefold that is", &columns);
    let measure = |name: &str, task: &str, drafts: &[String]| -> Result<()> {
        let (file, words) = (scratch("drafts.jsonl"), format!("{task} --threads 1 --format line"));
        fs::write(&file, drafts.join("\n"))?;
        let programs = [ninefold(&words)].into_iter().chain(old.map(|old| command(old, &words)));
        let mut programs = Vec::from_iter(programs.map(|program| with(program, &file)));
        let mut times = contest::run(&mut programs, runs, Answers::Agree)?;
        if let Some(peer) = peer {
            let answers = Vec::from_iter(contest::last_output()?.lines().map(str::to_owned));
            times.push(
                1000.0 * variants::peer_times(peer, task, &file, &answers)?.iter().sum::<f64>(),
            );
        }
        let each = |time: f64| figure(time / 1000.0 / drafts.len() as f64);
        let beside = |&time: &f64| format!("{} ({:.1}×)", each(time), time / times[0]);
        let own = [name.to_owned(), task.to_owned(), each(times[0])];
        row(&Vec::from_iter(own.into_iter().chain(times[1..].iter().map(beside))));
        Ok(())
    };
    let dice = &mut Dice::new();
    for kinds in KINDS {
        let drafts = variants::experts(kinds)?.into_iter().map(|puzzle| loosened(&puzzle, dice));
        let drafts = drafts.collect::<Result<Vec<_>>>()?;
        measure(kinds, &format!("count --limit {SOLUTIONS}"), &drafts)?;
        measure(kinds, "candidates", &drafts)?;
    }
    measure("empty 16x16", "candidates", &[".".repeat(256)])?;
    little_killers()
}

/// Without random givens, cages and thermometers.
fn loosened(puzzle: &str, dice: &mut Dice) -> Result<String> {
    let mut draft: Value = serde_json::from_str(puzzle)?;
    let size = puzzle.parse::<Puzzle>()?.size();
    while Solver::new().count(&draft.to_string().parse()?, SOLUTIONS, Budget::UNLIMITED)?
        < SOLUTIONS
    {
        draft["grid"][dice.below(size)][dice.below(size)] = json!({});
        let key = ["killercage", "thermometer"][dice.below(2)];
        if let Some(Value::Array(clues)) = draft.get_mut(key)
            && !clues.is_empty()
        {
            clues.remove(dice.below(clues.len()));
        }
    }
    Ok(draft.to_string())
}

fn little_killers() -> Result<()> {
    let dice = &mut Dice::new();
    let time = |_| variants::time(&little_killer(dice), 4.0 * SLOW).map(|(time, _)| time);
    let mut times = (0..LITTLE_KILLERS).map(time).collect::<Result<Vec<_>>>()?;
    times.sort_by(f64::total_cmp);
    let slow = times.iter().filter(|&&time| time > SLOW).count();
    heading(
        "Little killers whose sums are all low or all high: ms for a verdict",
        &["drafts", "median", "nine in ten", &format!("drafts over {SLOW} ms")],
    );
    let [median, most] = [5, 9].map(|tenths| figure(times[LITTLE_KILLERS * tenths / 10]));
    row(&[LITTLE_KILLERS.to_string(), median, most, slow.to_string()]);
    Ok(())
}

/// Six to ten long diagonals, whose digits average 3 to 4, or 6 to 7. Many are impossible.
fn little_killer(dice: &mut Dice) -> String {
    let (count, tenths, is_high) = (6 + dice.below(5), 26 + dice.below(10), dice.below(2) == 0);
    let clues = dice.some(count, 0..18).into_iter().map(|diagonal| {
        let cells = Vec::from_iter((1..=9).filter_map(|row: usize| {
            let column = (row + diagonal / 2).checked_sub(4).filter(|own| (1..=9).contains(own))?;
            Some(format!("R{row}C{}", if diagonal % 2 == 0 { column } else { 10 - column }))
        }));
        let low = (cells.len() * (tenths + dice.below(9)) + 5) / 10;
        json!({ "value": if is_high { 10 * cells.len() - low } else { low }, "cells": cells })
    });
    let (grid, clues) = (vec![vec![json!({}); 9]; 9], Vec::from_iter(clues));
    json!({ "size": 9, "grid": grid, "littlekillersum": clues }).to_string()
}
