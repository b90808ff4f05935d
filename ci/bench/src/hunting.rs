//! Deep ratings, and searches from nothing.

use std::fs;
use std::path::{Path, PathBuf};

use ninefold::Rating;

use crate::contest::{self, Answers, figure, heading, row};
use crate::process::{cpu_time, median, ninefold, peer, with};
use crate::sets::{self, Set};
use crate::{Result, root, scratch};

/// ER, EP and ED in tenths, from a line's second word.
fn tenths(line: &str) -> Result<[u8; 3]> {
    let word = line.split_whitespace().nth(1).unwrap_or_default().trim_start_matches("ED=");
    let numbers = word.split('/').map(|number| number.parse::<Rating>().ok()?.tenths());
    let numbers = numbers.collect::<Option<Vec<u8>>>().and_then(|numbers| numbers.try_into().ok());
    Ok(numbers.ok_or(format!("no ER/EP/ED in: {line}"))?)
}

fn ratings(path: &Path) -> Result<Vec<[u8; 3]>> {
    let text = fs::read_to_string(path)?;
    text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).map(tenths).collect()
}

pub fn deep(references: &[PathBuf]) -> Result<()> {
    /// So often the crate solves each, or its start-up would be measured.
    const REPEATS: usize = 50;
    let columns = [
        "set",
        "puzzles",
        "all three equal",
        "ER equal",
        "within 0.1",
        "ms",
        "solves by the crate",
    ];
    heading("Deep ratings beside the reference, and their CPU time for each puzzle", &columns);
    for path in [root("tests/data/deep.txt")].iter().chain(references) {
        let (boards, output) = (sets::read(path)?, scratch("deep.txt"));
        let ours = cpu_time(
            &mut with(ninefold("rate --deep --format serate --threads 1"), path),
            &output,
        )?;
        let pairs = Vec::from_iter(ratings(path)?.into_iter().zip(ratings(&output)?));
        let share = |test: fn([u8; 3], [u8; 3]) -> bool| {
            format!(
                "{:.1}%",
                100.0 * pairs.iter().filter(|(a, b)| test(*a, *b)).count() as f64
                    / pairs.len() as f64
            )
        };
        let repeated = Set::new("repeated", boards.repeat(REPEATS))?;
        let solving = contest::run(&mut [with(peer("solve"), &repeated.path)], 3, Answers::Agree)?
            [0]
            / REPEATS as f64;
        row(&[
            path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            pairs.len().to_string(),
            share(|a, b| a == b),
            share(|a, b| a[0] == b[0]),
            share(|a, b| a[0].abs_diff(b[0]) <= 1),
            figure(ours / 1000.0 / pairs.len() as f64),
            figure(ours / solving),
        ]);
    }
    Ok(())
}

pub fn search(seconds: u64, runs: usize) -> Result<()> {
    heading(
        &format!("Searching from nothing, on one thread, with the seeds 1 to {runs}"),
        &["goal", "least", "median", "greatest"],
    );
    let (mut times, mut heights, output) = (Vec::new(), Vec::new(), scratch("found.txt"));
    for seed in 1..=runs {
        let search = |goal: &str| ninefold(&format!("search --threads 1 --seed {seed} {goal}"));
        times.push(cpu_time(&mut search("--clues 17"), &output)? / 1e6);
        // It fails if it finds nothing in time.
        let climb =
            format!("--rating 9- --format serate --count 1000000000 --time-limit {seconds}");
        fs::write(&output, search(&climb).output()?.stdout)?;
        heights.push(
            f64::from(ratings(&output)?.iter().map(|found| found[0]).max().unwrap_or(0)) / 10.0,
        );
    }
    for (goal, values) in [
        ("17 clues: seconds".to_owned(), times),
        (format!("the highest rating in {seconds} s"), heights),
    ] {
        let ends =
            [f64::min, f64::max].map(|pick| values.iter().copied().reduce(pick).unwrap_or(0.0));
        row(&[
            goal,
            format!("{:.1}", ends[0]),
            format!("{:.1}", median(values)),
            format!("{:.1}", ends[1]),
        ]);
    }
    Ok(())
}
