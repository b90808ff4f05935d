//! Other sizes and variants: solving each puzzle from its text to its verdict, and making them.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use ninefold::variant::{Generator, Kinds, Recipe, Solver};
use ninefold::{Budget, Grade};

use crate::contest::{self, Answers, figure, heading, row, versus};
use crate::process::{command, median, ninefold, with};
use crate::{Result, scratch};

/// The kinds that are solved if there are no files.
pub const KINDS: [&str; 4] = ["killer", "thermo", "anti-knight", "12x12"];
const PUZZLES: u64 = 20;

/// Our kinds, each with those of Simon Tatham's solo that are most like it when it is medium.
const SOLO: [(&str, &str); 7] = [
    ("killer", "3x3k"),
    ("killer", "3x3kdi"),
    ("jigsaw", "9jdi"),
    ("diagonal", "3x3xdi"),
    ("6x6", "2x3db"),
    ("16x16", "4x4db"),
    ("16x16", "4x4di"),
];

pub fn run(files: &[PathBuf], peer: Option<&str>, runs: usize) -> Result<()> {
    let files = if files.is_empty() { own_files()? } else { files.to_vec() };
    let mut columns = vec!["set", "puzzles", "median", "worst"];
    columns.extend(
        peer.iter().flat_map(|_| {
            ["peer's median", "peer's worst", "times as fast, geometric mean", "least"]
        }),
    );
    heading("Variants: ms for each puzzle, from text to verdict", &columns);
    let spread = |times: &[f64]| {
        [median(times.to_vec()), times.iter().copied().fold(0.0, f64::max)].map(figure)
    };
    for file in files {
        let text = fs::read_to_string(&file)?;
        let own: Vec<(f64, u8)> =
            text.lines().map(|line| measure(line, runs)).collect::<Result<_>>()?;
        let mut cells =
            vec![file.file_stem().unwrap_or_default().display().to_string(), own.len().to_string()];
        cells.extend(spread(&Vec::from_iter(own.iter().map(|own| own.0))));
        if let Some(peer) = peer {
            let statuses = Vec::from_iter(own.iter().map(|own| own.1.to_string()));
            let times = peer_times(peer, "solve", &file, &statuses)?;
            let ratios = Vec::from_iter(times.iter().zip(&own).map(|(time, own)| time / own.0));
            let mean =
                (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
            cells.extend(spread(&times));
            cells.extend([mean, ratios.into_iter().fold(f64::MAX, f64::min)].map(figure));
        }
        row(&cells);
    }
    Ok(())
}

fn measure(line: &str, runs: usize) -> Result<(f64, u8)> {
    let all = (0..runs).map(|_| time(line, f64::INFINITY)).collect::<Result<Vec<_>>>()?;
    Ok((median(all.iter().map(|own| own.0).collect()), all[0].1.ok_or("no verdict")?))
}

/// The ms from a puzzle's text to its verdict, and its status unless it was given up after `most`.
pub fn time(line: &str, most: f64) -> Result<(f64, Option<u8>)> {
    let started = Instant::now();
    let passed = || started.elapsed().as_secs_f64() * 1e3;
    let is_late = |_| passed() > most;
    let verdict = Solver::new().solve(&line.parse()?, Budget::UNLIMITED.stop_when(&is_late));
    Ok((passed(), verdict.ok().map(|verdict| verdict.status())))
}

/// The peer's ms for each puzzle of the file. Unless it gives up, it must have these answers.
pub fn peer_times(peer: &str, task: &str, file: &Path, answers: &[String]) -> Result<Vec<f64>> {
    let (program, words) = peer.split_once(' ').unwrap_or((peer, ""));
    let output = with(command(program, &format!("{words} {task}")), file).output()?;
    let printed = String::from_utf8(output.stdout)?;
    if printed.lines().count() != answers.len() {
        return Err(format!("{peer} did not print a line for each puzzle").into());
    }
    let time = |(line, answer): (&str, &String)| match line.split_once(' ') {
        Some((_, other)) if other != answer => Err(format!("{peer} disagrees: {line}").into()),
        other => Ok(other.map_or(line, |(time, _)| time).parse()?),
    };
    printed.lines().zip(answers).map(time).collect()
}

fn own_files() -> Result<Vec<PathBuf>> {
    let file = |kinds: &str| {
        let path = scratch(&format!("{kinds}.jsonl"));
        fs::write(&path, experts(kinds)?.join("\n"))?;
        Ok(path)
    };
    KINDS.into_iter().map(file).collect()
}

/// Generated puzzles, as f-puzzles' JSON.
pub fn experts(kinds: &str) -> Result<Vec<String>> {
    let mut recipe = Recipe::from(kinds.parse::<Kinds>()?);
    recipe.grade = Some(Grade::Expert);
    let generator = Generator::new(9, &recipe, Budget::UNLIMITED)?;
    let line = |number| Ok(generator.puzzle(number, Budget::UNLIMITED)?.puzzle.to_fpuzzles());
    (0..PUZZLES).map(line).collect()
}

/// Medium puzzles, beside solo if it is installed under its name in Debian.
pub fn generate(runs: usize) -> Result<()> {
    const COUNT: usize = 100;
    let solo = ["sgt-solo", "/usr/games/sgt-solo"]
        .into_iter()
        .find(|solo| command(solo, "--version").output().is_ok());
    heading(
        "Medium variants: ms of CPU time for each, and times as fast as solo",
        &["kind", "solo's kind", "solo", "ninefold"],
    );
    for (kinds, own) in SOLO {
        let ours = ninefold(&format!(
            "generate --threads 1 --grade medium --count {COUNT} --variant {kinds}"
        ));
        let theirs = solo.map(|solo| command(solo, &format!("--generate {COUNT} {own}")));
        let times = contest::run(
            &mut Vec::from_iter([ours].into_iter().chain(theirs)),
            runs,
            Answers::Differ,
        )?;
        let each = |time: f64| figure(time / 1000.0 / COUNT as f64);
        row(&match times[..] {
            [ours, theirs] => {
                [kinds.to_owned(), own.to_owned(), each(theirs), versus(ours, theirs, 1000 * COUNT)]
            }
            _ => [kinds.to_owned(), own.to_owned(), "not installed".to_owned(), each(times[0])],
        });
    }
    Ok(())
}

/// The hardest grades, beside an earlier release if there is one.
pub fn generate_hard(baseline: Option<&Path>, runs: usize) -> Result<()> {
    const COUNT: usize = 40;
    let title = "Hard variants: ms of CPU time for each, and times as fast as the baseline";
    heading(title, &["kind", "expert", "extreme"]);
    for kind in ["killer", "jigsaw", "thermo"] {
        let mut cells = vec![kind.to_owned()];
        for grade in ["expert", "extreme"] {
            let order = format!("--count {COUNT} --seed 1 --variant {kind} --grade {grade}");
            let words = format!("generate --threads 1 {order}");
            let old = baseline.map(|old| command(old, &words));
            let mut programs = Vec::from_iter([ninefold(&words)].into_iter().chain(old));
            cells.push(match contest::run(&mut programs, runs, Answers::Differ)?[..] {
                [ours, old] => versus(ours, old, 1000 * COUNT),
                ref times => figure(times[0] / 1000.0 / COUNT as f64),
            });
        }
        row(&cells);
    }
    Ok(())
}
