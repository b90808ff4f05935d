//! Random puzzles with any rules, and their check against a naive search over the plain definitions.

use std::ops::ControlFlow;

use ninefold::Budget;
use ninefold::variant::{Puzzle, Solver};
use quickcheck::Gen;
use serde_json::{Value, json};

use crate::common::arbitrary::below;
use crate::common::definitions::{Board, Filled, Place, fillings, name};
use crate::common::general::{self, FORMULAS, some_digits};
use crate::variant_steps::sound_steps;

const ALL: Budget<'static> = Budget::UNLIMITED;
pub const SWITCHES: &str = "diagonal+ diagonal- antiknight antiking disjointgroups nonconsecutive negative \
    antitaxicab globalentropy globalmod dutchflatmates";
pub const CLUES: &str = "extraregion killercage littlekillersum odd even maximum minimum difference ratio xv \
    quadruple clone arrow sandwichsum xsum skyscraper columnindexer rowindexer boxindexer thermometer \
    slowthermometer palindrome whispers renban nabner betweenline doublearrow regionsumline zipperline \
    entropicline modularline greaterthan lockout sumline sequenceline slingshot lunchbox rellikcage \
    equalitycage countingcircles samedigits numberedroom hiddenskyscraper relation linepattern weightedsum \
    digitcount anyof allof";

/// A puzzle in the making, around a grid that most of its clues agree with.
pub struct Draft {
    puzzle: Value,
    pub size: usize,
    board: Board,
    regions: Vec<Option<i32>>,
    pub grid: Vec<u8>,
}

fn shuffled(g: &mut Gen, count: usize) -> Vec<usize> {
    let mut order = Vec::from_iter(0..count);
    (1..count).for_each(|index| order.swap(index, below(g, index + 1)));
    order
}

impl Draft {
    /// With boxes, with regions that have traded cells of one digit, or with some regions missing.
    /// A board that is smaller than a square of its digits is a corner of one.
    pub fn new(g: &mut Gen, board: Board) -> Self {
        let size = board.size as usize;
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
        let mut grid = Vec::from_iter((0..size * size).map(digit));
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
        for cell in (0..board.size.pow(2)).rev() {
            if cell / board.size >= board.rows || cell % board.size >= board.columns {
                grid.remove(cell as usize);
                regions.remove(cell as usize);
            }
        }
        let mut puzzle = json!({ "size": size });
        if grid.len() < size * size || board.least == 0 {
            puzzle["shape"] =
                json!({ "rows": board.rows, "columns": board.columns, "least": board.least });
        }
        Self { puzzle, size, board, regions, grid }
    }

    fn filled<'a>(&'a self, digits: &'a [u8]) -> Filled<'a> {
        Filled { puzzle: &self.puzzle, board: self.board, regions: &self.regions, digits }
    }

    pub fn with_givens(&self, givens: &[u8]) -> Puzzle {
        let cell = |(&digit, region): (&u8, _)| match digit {
            0 => json!({ "region": region }),
            _ => {
                json!({ "region": region, "value": i32::from(digit) - 1 + self.board.least, "given": true })
            }
        };
        let mut puzzle = self.puzzle.clone();
        puzzle["grid"] = Vec::from_iter(givens.iter().zip(&self.regions).map(cell))
            .chunks(self.board.columns as usize)
            .collect();
        puzzle.to_string().parse().unwrap()
    }

    /// By a king's moves, and never back to a cell.
    fn walk(&self, g: &mut Gen, length: usize) -> Vec<Place> {
        let mut walk = vec![*g.choose(&self.filled(&[]).all()).unwrap()];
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
                let start = 1 + below(g, self.board.rows.min(self.board.columns) as usize) as i32;
                json!({ "cells": Vec::from_iter((1..=start).map(|row| name((row, start + 1 - row)))) })
            }
            "littlekillersum" => json!({ "cells": cells(g, 1, size + 2) }),
            "difference" | "ratio" => json!({ "cells": cells(g, 2, 2), "value": small(g) }),
            "xv" => json!({ "cells": cells(g, 2, 2), "value": g.choose(&["X", "V"]) }),
            "quadruple" => {
                json!({ "cells": cells(g, 4, 4), "values": Vec::from_iter((0..=below(g, 3)).map(|_| self.board.values()[below(g, size)])) })
            }
            "clone" => {
                let count = 1 + below(g, 2);
                json!({ "cells": cells(g, count, count), "cloneCells": cells(g, count, count) })
            }
            "arrow" => {
                let (line, circle) = (cells(g, 3, 7), 1 + below(g, 2));
                json!({ "cells": line[..circle], "lines": [line[circle - 1..]] })
            }
            "greaterthan" => json!({ "cells": cells(g, 2, 2) }),
            "lunchbox" | "equalitycage" | "countingcircles" => {
                json!({ "cells": cells(g, 1, size.min(7)) })
            }
            "rellikcage" => {
                json!({ "cells": cells(g, 1, 5), "value": (1 + below(g, 3 * size)).to_string() })
            }
            "samedigits" => {
                let count = 1 + below(g, 3);
                json!({ "cells": cells(g, count, count), "cloneCells": cells(g, count, count) })
            }
            "sumline" => {
                json!({ "lines": [line(g, 7)], "value": (3 + below(g, 2 * size)).to_string() })
            }
            "relation" | "linepattern" | "weightedsum" | "digitcount" => {
                let places = [line(g, 5), cells(g, 1, 3), cells(g, 2, 3)];
                let mut clue = self.general(g, key, places);
                clue["look"] = json!(
                    g.choose(&["", "line", "bulb", "ends", "dot", "cage", "circles", "none"])
                );
                clue["label"] = json!(g.choose(&["", "7"]));
                clue
            }
            "anyof" | "allof" => {
                let other = Self::new(g, self.board);
                let part = |g: &mut Gen| [self, &other][below(g, 4) / 3].part(g, key == "anyof");
                json!({ "rules": Vec::from_iter((0..=below(g, 3)).map(|_| part(g))) })
            }
            "sandwichsum" | "xsum" | "skyscraper" | "numberedroom" | "hiddenskyscraper" => {
                let ((row, column), Board { rows, columns, .. }) = (self.walk(g, 1)[0], self.board);
                let ends = [(row, 0), (row, columns + 1), (0, column), (rows + 1, column)];
                json!({ "cell": name(*g.choose(&ends).unwrap()) })
            }
            "columnindexer" | "rowindexer" | "boxindexer" => json!({ "cells": cells(g, 1, 2) }),
            "whispers" | "lockout" => json!({ "lines": [line(g, 5)], "value": small(g) }),
            _ => json!({ "lines": [line(g, 7)] }),
        }
    }

    /// On a line that may be a loop, and on two other lists of cells.
    fn general(&self, g: &mut Gen, key: &str, [line, few, set]: [Vec<String>; 3]) -> Value {
        let values = &self.board.values();
        let (mut clue, more) = match key {
            "relation" => {
                let row = |a| Vec::from_iter(some_digits(g, values, 3).into_iter().map(|b| [a, b]));
                let table = json!(Vec::from_iter(values.iter().copied().flat_map(row)));
                let formula = json!(g.choose(&FORMULAS).unwrap().0);
                let places = [json!({ "lines": [line, few] }), json!({ "cells": set })];
                (g.choose(&places).unwrap().clone(), [("table", table), ("formula", formula)])
            }
            "linepattern" => {
                let regex = general::regex(g, values, 3).into();
                let lines = &[line, few][..=below(g, 2)];
                (
                    json!({ "lines": lines }),
                    [("regex", regex), ("automaton", general::automaton(g, values))],
                )
            }
            "weightedsum" => {
                let factor = |_| *g.choose(&[1, 1, 1, -1, 2, -3, 0, 10, 400]).unwrap();
                let mut clue =
                    json!({ "cells": line, "factors": Vec::from_iter(line.iter().map(factor)) });
                clue["equals"] =
                    if below(g, 2) == 0 { json!({ "cells": few }) } else { Value::Null };
                let filled = self.filled(&self.grid);
                clue["value"] = (filled.weighted(&clue) - filled.weighted(&clue["equals"])).into();
                return clue;
            }
            _ => {
                let cells = [line, set].concat();
                let counts = [
                    json!({ "cells": cells, "digits": some_digits(g, values, 1) }),
                    json!({ "cells": cells, "different": true }),
                ];
                let values = json!([below(g, 7), below(g, 7)]);
                (
                    g.choose(&counts).unwrap().clone(),
                    [("value", values), ("counter", json!(few[0]))],
                )
            }
        };
        let (key, value) = g.choose(&more).unwrap();
        clue[key] = value.clone();
        clue
    }

    /// An object with one or two rules of any kind. Only a choice gets a switch, which seldom holds.
    fn part(&self, g: &mut Gen, may_switch: bool) -> Value {
        let mut part = json!({});
        for _ in 0..=below(g, 2) {
            let any = |g: &mut Gen, keys: &'static str| {
                *g.choose(&Vec::from_iter(keys.split(' '))).unwrap()
            };
            match below(g, 16) {
                0 if may_switch && self.board.rows == self.board.columns => {
                    part[any(g, "diagonal+ antiking nonconsecutive globalmod")] = true.into()
                }
                1 => part["anyof"] = json!([self.clue(g, "anyof")]),
                _ => {
                    let key = any(g, CLUES);
                    let is_nested = key.ends_with("of");
                    part[key] =
                        json!([if is_nested { self.clue(g, key) } else { self.fitting(g, key) }]);
                }
            }
        }
        part
    }

    fn fitting(&self, g: &mut Gen, key: &str) -> Value {
        let sums = "killercage littlekillersum sandwichsum xsum skyscraper lunchbox numberedroom hiddenskyscraper";
        let is_sum = sums.split(' ').any(|own| own == key);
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
        clue
    }

    pub fn add_clue(&mut self, g: &mut Gen, key: &str) {
        let clue = self.fitting(g, key);
        self.puzzle[key] =
            self.puzzle[key].as_array().into_iter().flatten().cloned().chain([clue]).collect();
    }

    /// Takes a grid that obeys the rule, if one is soon found; or else marks where this one does not.
    pub fn add_switch(&mut self, g: &mut Gen, key: &str) {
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
    pub fn check(&self, g: &mut Gen) -> (Vec<String>, Option<Vec<u8>>) {
        let (mut givens, mut grids) = (self.grid.clone(), vec![self.grid.clone()]);
        let most = if self.size > 9 { 60 } else { 300 };
        // Whole digits go, so that every rule has blanks.
        for digit in shuffled(g, self.size).into_iter().take(5) {
            let fewer = Vec::from_iter(
                givens.iter().map(|&given| if given == digit as u8 + 1 { 0 } else { given }),
            );
            let Some(more) = fillings(&self.filled(&fewer), most) else { break };
            (givens, grids) = (fewer, more);
        }
        let (mut expected, mut telling) = (Vec::new(), Vec::new());
        let puzzle = self.with_givens(&givens);
        for (index, grid) in grids.iter().enumerate() {
            let filled = self.filled(grid);
            let broken = filled.broken();
            if index < 3 {
                let text = Vec::from_iter(filled.along(&filled.all()).iter().map(i32::to_string))
                    .join(" ");
                assert_eq!(
                    puzzle.violation(&puzzle.geometry().read(&text).unwrap()).is_some(),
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
        assert_eq!(linked.notices(), [], "{}", linked.to_fpuzzles());
        assert_eq!(
            Solver::new().solve(&puzzle, ALL).unwrap().status(),
            expected.len().min(2) as u8
        );
        (telling, expected.pop())
    }

    /// Takes givens away for as long as the grid stays the only solution, and holds each step to it.
    pub fn check_steps(&self, g: &mut Gen, grid: &[u8]) {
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
