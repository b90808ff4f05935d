//! Every kind of rule, alone and mixed, against a naive search over its plain definition.

use std::ops::ControlFlow;

use ninefold::threads::Threads;
use ninefold::variant::{Puzzle, Solver, Verdict};
use ninefold::{Budget, Generator};
use quickcheck::Gen;
use serde_json::{Value, json};

use crate::common::arbitrary::below;
use crate::common::definitions::{Filled, Place, fillings, name};
use crate::variant_steps::sound_steps;

const ALL: Budget<'static> = Budget::UNLIMITED;
const SWITCHES: &str =
    "diagonal+ diagonal- antiknight antiking disjointgroups nonconsecutive negative";
const CLUES: &str = "extraregion killercage littlekillersum odd even maximum minimum difference ratio xv \
    quadruple clone arrow sandwichsum xsum skyscraper columnindexer rowindexer boxindexer thermometer \
    slowthermometer palindrome whispers renban nabner betweenline doublearrow regionsumline zipperline \
    entropicline modularline";

/// A puzzle in the making, around a grid that most of its clues agree with.
struct Draft {
    puzzle: Value,
    size: usize,
    regions: Vec<Option<i32>>,
    grid: Vec<u8>,
}

fn shuffled(g: &mut Gen, count: usize) -> Vec<usize> {
    let mut order = Vec::from_iter(0..count);
    (1..count).for_each(|index| order.swap(index, below(g, index + 1)));
    order
}

impl Draft {
    /// With boxes, with regions that have traded cells of one digit, or with some regions missing.
    fn new(g: &mut Gen, size: usize) -> Self {
        let high = (1..=size.isqrt()).rfind(|&high| size.is_multiple_of(high)).unwrap();
        let (wide, names) = (size / high, shuffled(g, size));
        let within = |g: &mut Gen, count, each| {
            Vec::from_iter(shuffled(g, count).into_iter().flat_map(|block| {
                Vec::from_iter(shuffled(g, each).into_iter().map(|line| block * each + line))
            }))
        };
        let (rows, columns) = (within(g, wide, high), within(g, high, wide));
        let digit = |cell: usize| {
            names[(rows[cell / size] % high * wide
                + rows[cell / size] / high
                + columns[cell % size])
                % size] as u8
                + 1
        };
        let grid = Vec::from_iter((0..size * size).map(digit));
        let mut regions = Vec::from_iter(
            (0..size * size)
                .map(|cell| Some((cell / size / high * high + cell % size / wide) as i32)),
        );
        let layout = below(g, 5);
        for _ in 0..if layout == 0 { size * size } else { 0 } {
            let (a, b) = (below(g, size * size), below(g, size * size));
            regions.swap(a, if grid[a] == grid[b] { b } else { a });
        }
        regions
            .iter_mut()
            .filter(|region| layout == 1 && **region < Some(2))
            .for_each(|region| *region = None);
        Self { puzzle: json!({ "size": size }), size, regions, grid }
    }

    fn filled<'a>(&'a self, digits: &'a [u8]) -> Filled<'a> {
        Filled { puzzle: &self.puzzle, size: self.size as i32, regions: &self.regions, digits }
    }

    fn with_givens(&self, givens: &[u8]) -> Puzzle {
        let cell = |(&digit, region): (&u8, _)| match digit {
            0 => json!({ "region": region }),
            _ => json!({ "region": region, "value": digit, "given": true }),
        };
        let mut puzzle = self.puzzle.clone();
        puzzle["grid"] =
            Vec::from_iter(givens.iter().zip(&self.regions).map(cell)).chunks(self.size).collect();
        puzzle.to_string().parse().unwrap()
    }

    /// By a king's moves, and never back to a cell.
    fn walk(&self, g: &mut Gen, length: usize) -> Vec<Place> {
        let mut walk = vec![(1 + below(g, self.size) as i32, 1 + below(g, self.size) as i32)];
        for _ in 0..100 {
            let last = walk[walk.len() - 1];
            let next = (last.0 + below(g, 3) as i32 - 1, last.1 + below(g, 3) as i32 - 1);
            walk.extend(
                (walk.len() < length && self.filled(&[]).has(next) && !walk.contains(&next))
                    .then_some(next),
            );
        }
        walk
    }

    fn clue(&self, g: &mut Gen, key: &str) -> Value {
        let size = self.size;
        let cells = |g: &mut Gen, least, most| {
            let length = least + below(g, most - least + 1);
            Vec::from_iter(self.walk(g, length).into_iter().map(name))
        };
        // One in four is a loop.
        let line = |g: &mut Gen, most| {
            let line = cells(g, 2, most);
            [&line[..], &line[..below(g, 4) / 3]].concat()
        };
        let small =
            |g: &mut Gen| [json!(""), json!((1 + below(g, 4)).to_string())][below(g, 2)].clone();
        match key {
            "odd" | "even" | "maximum" | "minimum" => json!({ "cell": cells(g, 1, 1)[0] }),
            "extraregion" | "killercage" => json!({ "cells": cells(g, 2, size) }),
            "littlekillersum" if below(g, 2) == 0 => {
                let start = 1 + below(g, size) as i32;
                json!({ "cells": Vec::from_iter((1..=start).map(|row| name((row, start + 1 - row)))) })
            }
            "littlekillersum" => json!({ "cells": cells(g, 1, size + 2) }),
            "difference" | "ratio" => json!({ "cells": cells(g, 2, 2), "value": small(g) }),
            "xv" => json!({ "cells": cells(g, 2, 2), "value": g.choose(&["X", "V"]) }),
            "quadruple" => {
                json!({ "cells": cells(g, 4, 4), "values": Vec::from_iter((0..=below(g, 3)).map(|_| 1 + below(g, size))) })
            }
            "clone" => {
                let count = 1 + below(g, 2);
                json!({ "cells": cells(g, count, count), "cloneCells": cells(g, count, count) })
            }
            "arrow" => {
                let (line, circle) = (cells(g, 3, 7), 1 + below(g, 2));
                json!({ "cells": line[..circle], "lines": [line[circle - 1..]] })
            }
            "sandwichsum" | "xsum" | "skyscraper" => {
                let (line, end) = (1 + below(g, size) as i32, (below(g, 2) * (size + 1)) as i32);
                json!({ "cell": name(*g.choose(&[(line, end), (end, line)]).unwrap()) })
            }
            "columnindexer" | "rowindexer" | "boxindexer" => json!({ "cells": cells(g, 1, 2) }),
            "whispers" => json!({ "lines": [line(g, 5)], "value": small(g) }),
            _ => json!({ "lines": [line(g, 7)] }),
        }
    }

    fn add_clue(&mut self, g: &mut Gen, key: &str) {
        let is_sum =
            ["killercage", "littlekillersum", "sandwichsum", "xsum", "skyscraper"].contains(&key);
        let mut clue = Value::Null;
        // One clue in twenty is left to chance.
        for _ in 0..if below(g, 20) == 0 { 1 } else { 200 } {
            clue = self.clue(g, key);
            let fits = |value: usize| {
                clue["value"] =
                    if is_sum { value.to_string().into() } else { clue["value"].take() };
                self.filled(&self.grid).obeys_clue(key, &clue)
            };
            if (usize::from(key.contains("killer"))..if is_sum { 300 } else { 1 }).any(fits) {
                break;
            }
        }
        self.puzzle[key] =
            self.puzzle[key].as_array().into_iter().flatten().cloned().chain([clue]).collect();
    }

    /// Takes a grid that obeys the rule, if one is soon found; or else marks where this one does not.
    fn add_switch(&mut self, g: &mut Gen, key: &str) {
        self.puzzle[key] =
            if key == "negative" { json!([g.choose(&["ratio", "xv"])]) } else { true.into() };
        if !["negative", "nonconsecutive"].contains(&key) {
            let _ = Solver::new().for_each_solution(
                &self.with_givens(&vec![0; self.grid.len()]),
                ALL.effort(3000),
                |grid| {
                    self.grid = grid.digits().to_vec();
                    ControlFlow::Break(())
                },
            );
            return;
        }
        let filled = self.filled(&self.grid);
        let marks = |test: fn(i32, i32) -> bool, value: &str| {
            let pairs = filled
                .pairs(&[(0, 1), (1, 0)])
                .into_iter()
                .filter(|&[a, b]| test(filled.at(a), filled.at(b)));
            Vec::from_iter(pairs.map(|pair| json!({ "cells": pair.map(name), "value": value })))
        };
        let (key, marks) = match self.puzzle[key][0].as_str() {
            None => ("difference", marks(|a, b| (a - b).abs() == 1, "")),
            Some("ratio") => ("ratio", marks(|a, b| a == 2 * b || b == 2 * a, "")),
            _ => ("xv", [marks(|a, b| a + b == 10, "X"), marks(|a, b| a + b == 5, "V")].concat()),
        };
        // Without some of its marks, the rule has more to say.
        self.puzzle[key] = marks.into_iter().skip(below(g, 4) / 3).collect();
    }

    /// Checks all that the solver says of it. Returns the keys that alone ruled some grid out, and a
    /// solution if there is one.
    fn check(&self, g: &mut Gen) -> (Vec<String>, Option<Vec<u8>>) {
        let (mut givens, mut grids) = (self.grid.clone(), vec![self.grid.clone()]);
        let most = if self.size > 9 { 60 } else { 300 };
        // Whole digits go, so that every rule has blanks.
        for digit in shuffled(g, self.size).into_iter().take(5) {
            let fewer = Vec::from_iter(
                givens.iter().map(|&given| if given == digit as u8 + 1 { 0 } else { given }),
            );
            let Some(more) = fillings(&self.regions, &fewer, most) else { break };
            (givens, grids) = (fewer, more);
        }
        let (mut expected, mut telling) = (Vec::new(), Vec::new());
        let puzzle = self.with_givens(&givens);
        for (index, grid) in grids.iter().enumerate() {
            let filled = self.filled(grid);
            let broken = filled.broken();
            if index < 3 {
                let text = Vec::from_iter(grid.iter().map(u8::to_string)).join(" ");
                assert_eq!(
                    puzzle.violation(&text.parse().unwrap()).is_some(),
                    !broken.is_empty(),
                    "{text} in {}",
                    self.puzzle
                );
            }
            match broken[..] {
                [] => expected.push(grid.clone()),
                [key] => telling.push(key.to_owned()),
                _ => {}
            }
        }
        expected.sort_unstable();
        for solver in ninefold::Solver::available().map(Solver::from) {
            let mut found = Vec::new();
            let _ = solver.for_each_solution(&puzzle, ALL, |grid| {
                found.push(grid.digits().to_vec());
                ControlFlow::<()>::Continue(())
            });
            found.sort_unstable();
            assert!(
                found == expected,
                "{} of {} in {}",
                found.len(),
                expected.len(),
                puzzle.to_fpuzzles()
            );
        }
        let linked: Puzzle = puzzle.to_link().parse().unwrap();
        assert_eq!(Solver::new().count(&linked, u64::MAX, ALL), Ok(expected.len() as u64));
        assert_eq!(linked.to_link(), puzzle.to_link());
        assert_eq!(
            Solver::new().solve(&puzzle, ALL).unwrap().status(),
            expected.len().min(2) as u8
        );
        (telling, expected.pop())
    }

    /// Takes givens away for as long as the grid stays the only solution, and holds each step to it.
    fn check_steps(&self, g: &mut Gen, grid: &[u8]) {
        let mut givens = grid.to_vec();
        for cells in shuffled(g, grid.len())
            .chunks(self.size / 3)
            .take(if self.size > 9 { 36 } else { 0 } + 24)
        {
            cells.iter().for_each(|&cell| givens[cell] = 0);
            if Solver::new().count(&self.with_givens(&givens), 2, ALL.effort(300)) != Ok(1) {
                cells.iter().for_each(|&cell| givens[cell] = grid[cell]);
            }
        }
        sound_steps(&self.with_givens(&givens), grid);
    }
}

fn with_one_rule(g: &mut Gen, size: usize, key: &str) -> Draft {
    let mut draft = Draft::new(g, size);
    match SWITCHES.contains(key) {
        true => draft.add_switch(g, key),
        false => (0..=below(g, 3)).for_each(|_| draft.add_clue(g, key)),
    }
    draft
}

#[test]
fn every_rule_alone_is_its_definition() {
    let g = &mut Gen::from_size_and_seed(64, 9);
    for key in SWITCHES.split(' ').chain(CLUES.split(' ')) {
        let mut tells =
            |size| with_one_rule(g, size, key).check(g).0.iter().any(|other| other == key);
        let sizes = [4, 4, 4, 4, 5, 5, 6, 6, 6, 6, 7, 8, 9, 9, 10, 12, 15, 16];
        let mut telling = sizes.into_iter().filter(|&size| tells(size)).count();
        // A rule that seldom has anything to say gets more small puzzles.
        telling += (0..100).filter(|_| tells(6)).take(3_usize.saturating_sub(telling)).count();
        assert!(telling >= 3, "{key} ruled out a grid in only {telling} puzzles");
    }
}

#[test]
fn steps_are_sound_under_each_rule() {
    let g = &mut Gen::from_size_and_seed(64, 9);
    for key in SWITCHES.split(' ').chain(CLUES.split(' ')) {
        for size in [4, 4, 5, 6, 6, 6, 8, 9, 12] {
            let draft = with_one_rule(g, size, key);
            draft.check(g).1.inspect(|grid| draft.check_steps(g, grid));
        }
    }
}

#[test]
fn mixed_rules_are_their_definitions() {
    let g = &mut Gen::from_size_and_seed(64, 9);
    let (switches, clues) = (Vec::from_iter(SWITCHES.split(' ')), Vec::from_iter(CLUES.split(' ')));
    for round in 0..400 {
        let mut draft = Draft::new(g, [4, 6, 4, 6, 5, 8, 9, 12][round % 8]);
        if below(g, 3) == 0 {
            let key = *g.choose(&switches).unwrap();
            draft.add_switch(g, key);
        }
        // Many sums together are what further sums are derived from.
        let keys = if round % 3 == 0 {
            &["killercage", "killercage", "littlekillersum", "arrow"][..]
        } else {
            &clues
        };
        for _ in 0..2 + below(g, 8) {
            let key = *g.choose(keys).unwrap();
            draft.add_clue(g, key);
        }
        draft.check(g).1.inspect(|grid| draft.check_steps(g, grid));
    }
}

fn empty(size: usize, rules: &str) -> Puzzle {
    let puzzle: Puzzle = ".".repeat(size * size).parse().unwrap();
    rules.parse().map_or(puzzle.clone(), |rules| puzzle.with(rules).unwrap())
}

/// These are long enough for restarts and threads. The counts are in the literature.
#[test]
fn empty_boards_have_their_known_counts_on_any_threads() {
    for threads in [1, 2, 5].map(|count| Threads::new(count.try_into().unwrap())) {
        let count = |puzzle| Solver::new().threads(threads).count(&puzzle, u64::MAX, ALL).unwrap();
        assert_eq!([4, 5, 6].map(|size| count(empty(size, ""))), [288, 161_280, 28_200_960]);
        assert_eq!(count(empty(6, "diagonal")), 8640);
        assert_eq!(count(empty(9, "anti-knight,anti-king,non-consecutive")), 72);
    }
}

#[test]
fn a_budget_ends_a_search_with_what_is_known() {
    let end = Solver::new().count(&empty(9, "diagonal"), u64::MAX, ALL.effort(1000)).unwrap_err();
    assert!(end.solutions > 0 && !end.was_stopped);
    let endless = Solver::new()
        .for_each_solution(&empty(16, ""), ALL.effort(5000), |_| ControlFlow::<()>::Continue(()));
    assert!(endless.is_err());
    assert_eq!(Solver::new().solve(&empty(16, "windoku"), ALL), Ok(Verdict::Multiple));
}

/// Checks them against a list of the solutions, unless that takes too long. Returns how many solutions
/// and suggestions there are.
fn check_candidates(puzzle: &Puzzle) -> Option<(u32, usize)> {
    let (size, solver) = (puzzle.size(), Solver::new());
    let (mut counts, mut solutions) = (vec![0; size.pow(3)], 0);
    let listed = solver.for_each_solution(puzzle, ALL.effort(100_000), |grid| {
        for (counts, &digit) in counts.chunks_mut(size).zip(grid.digits()) {
            counts[usize::from(digit) - 1] += 1;
        }
        solutions += 1;
        ControlFlow::<()>::Continue(())
    });
    listed.is_ok().then_some(())?;
    let those = |test: &dyn Fn(u32) -> bool| {
        let places = (0..counts.len()).filter(|&place| test(counts[place]));
        Vec::from_iter(places.map(|at| (at / size / size, at / size % size, (at % size) as u8 + 1)))
    };
    let candidates = solver.candidates(puzzle, ALL).unwrap();
    assert!(candidates.iter().eq(those(&|count| count > 0)), "{puzzle}");
    let (givens, status) = solver.suggestions(puzzle, ALL).unwrap();
    assert_eq!(
        (Vec::from_iter(givens.iter()), status),
        (those(&|count| count == 1 && solutions > 1), solutions.min(2) as u8),
        "{puzzle}"
    );
    Some((solutions, givens.iter().count()))
}

#[test]
fn candidates_and_suggestions_are_those_of_the_solutions() {
    let mut suggested = 0;
    let variants = [(0, 4, "diagonal-"), (1, 9, "anti-king"), (2, 0, "windoku")];
    for (number, missing, rules) in (0..40).map(|number| (number, number % 4, "")).chain(variants) {
        let mut givens = Generator::new(1).puzzle(number).to_string();
        (0..missing).for_each(|_| givens = givens.replacen(|c: char| c != '.', ".", 1));
        let puzzle: Puzzle = givens.parse().unwrap();
        let puzzle = rules.parse().map_or(puzzle.clone(), |rules| puzzle.with(rules).unwrap());
        // Above 512 solutions, each candidate has a search of its own.
        suggested += usize::from(matches!(check_candidates(&puzzle), Some((513.., 1..))));
    }
    assert!(suggested > 0);
}

/// With few givens, many digits are alike, and under some rules in several groups.
#[test]
fn candidates_of_sparse_drafts_are_those_of_their_solutions() {
    let (g, mut sifted) = (&mut Gen::from_size_and_seed(64, 9), 0);
    let keys = ["entropicline", "modularline", "odd", "quadruple", "palindrome", "killercage"];
    for round in 0..120 {
        let mut draft = Draft::new(g, [4, 5, 4, 5, 6][round % 5]);
        (0..draft.size - 2).for_each(|_| draft.add_clue(g, keys[round % keys.len()]));
        let checked = check_candidates(&draft.with_givens(&vec![0; draft.grid.len()]));
        sifted += usize::from(matches!(checked, Some((513.., _))));
    }
    assert!(sifted > 10, "{sifted}");
}

#[test]
fn candidates_of_large_open_boards_take_little_effort() {
    let candidates = |puzzle: &Puzzle, effort| {
        Solver::new().candidates(puzzle, ALL.effort(effort)).map(|found| found.iter().count())
    };
    assert_eq!(candidates(&empty(16, ""), 50_000), Ok(4096));
    assert_eq!(candidates(&format!("{:.<256}", "123").parse().unwrap(), 100_000), Ok(3940));
}

/// Each takes several times as much without the weighing, or without the digits that are alike.
#[test]
fn impossible_drafts_take_little_effort() {
    let drafts = include_str!("../data/slow-drafts.jsonl").lines();
    for draft in drafts {
        for solver in ninefold::Solver::available().map(Solver::from) {
            let verdict = solver.solve(&draft.parse().unwrap(), ALL.effort(100_000));
            assert_eq!(verdict, Ok(Verdict::NoSolution), "{draft}");
        }
    }
}
