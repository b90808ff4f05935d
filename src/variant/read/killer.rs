//! Killers as strings, and as lists of cages.

use serde_json::{Value, json};

use super::{Found, InLines, Lines};
use crate::quote::quoted;
use crate::variant::cells::{Cell, SIZES};
use crate::variant::definition::Document;
use crate::variant::error::refuse;
use crate::variant::layout::{Layout, Step};
use crate::variant::{Definition, Error};

const CELLS: usize = 81;
const POINTERS: [(char, Step); 8] = [
    ('<', [0, -1]),
    ('>', [0, 1]),
    ('^', [-1, 0]),
    ('v', [1, 0]),
    ('`', [-1, -1]),
    ('\'', [-1, 1]),
    (',', [1, -1]),
    ('.', [1, 1]),
];
/// From 0 to 45.
const SUMS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghij";
/// More of the pointers that no other board has than damage would bring.
const FEWEST_POINTERS: usize = 9;

/// A cell's cage, by any number that tells it from the others, and that cage's sum.
type Membership = Option<(usize, usize)>;

/// Each cell holds its cage's sum, or points to another cell of the cage.
pub(super) fn short(line: &str) -> Found {
    let is_known = |c: char| SUMS.contains(c) || POINTERS.iter().any(|&(pointer, _)| pointer == c);
    let pointers = line.matches(['<', '>', '^', '`']).count();
    let is_meant = pointers >= FEWEST_POINTERS && line.contains(char::is_alphanumeric);
    (is_meant && line.matches(is_known).count() * 10 > line.len() * 9 && !line.contains("</"))
        .then(|| with_cages(blank(9), &followed(&Vec::from_iter(line.chars()))?))
}

fn followed(marks: &[char]) -> Result<Vec<Membership>, Error> {
    let layout = Layout::boxed(9);
    if marks.len() != CELLS {
        refuse!("expected {CELLS} characters in a killer, found {}", marks.len());
    }
    let follow = |start: Cell| {
        let mut cell = start;
        for _ in 0..CELLS {
            let (mark, name) = (marks[usize::from(cell)], || layout.name(cell));
            let step = POINTERS.iter().find(|(pointer, _)| *pointer == mark);
            match (SUMS.find(mark), step.map(|&(_, step)| layout.moved(cell, step))) {
                (Some(sum), _) => return Ok(Some((usize::from(cell), sum))),
                (_, Some(Some(next))) => cell = next,
                (_, Some(None)) => refuse!("{}: `{mark}` points off the board", name()),
                _ => refuse!(
                    "{}: {} is neither a sum nor a pointer",
                    name(),
                    quoted(&mark.to_string())
                ),
            }
        }
        refuse!("{}: the pointers from here run in a loop, and reach no sum", layout.name(start))
    };
    layout.cells().map(follow).collect()
}

/// `3x3:`, `d` for diagonals, `:k:`, and for each cell 256 × its cage's sum + the cage's number.
pub(super) fn sumocue(line: &str) -> Found {
    let (flags, numbers) = line.strip_prefix("3x3:")?.split_once(":k:")?;
    Some(numbered(flags, numbers))
}

fn numbered(flags: &str, numbers: &str) -> Result<Definition, Error> {
    let puzzle = match flags {
        "" => blank(9),
        "d" => blank(9).with_keys(diagonals())?,
        _ => refuse!("expected `d` or nothing after `3x3:`, found {}", quoted(flags)),
    };
    // Without its last colon, the last number may be cut off.
    let count = numbers.matches(':').count();
    if count != CELLS || !numbers.ends_with(':') {
        refuse!("expected {CELLS} numbers in a killer, each ended by `:`, found {count}");
    }
    let layout = Layout::boxed(9);
    let member = |(cell, word): (Cell, &str)| match word.parse::<u16>().map(usize::from) {
        Ok(number) => Ok((number >= 256).then_some((number % 256, number / 256))),
        Err(_) => refuse!("{}: expected a number, found {}", layout.name(cell), quoted(word)),
    };
    let members = layout.cells().zip(numbers.split(':')).map(member);
    with_cages(puzzle, &members.collect::<Result<Vec<_>, _>>()?)
}

/// A cage on each line: its sum, and its cells as `1,2`, `(1, 2)` or `r1c2`, with the row first. They must
/// cover the board, which shows its size and whether they count from 0. A line above may count them.
pub(super) fn listed(lines: Lines<'_>) -> InLines {
    let first = lines(0, true)?;
    let top = usize::from(first.trim().parse::<u8>().is_ok());
    let cages = (top..=top + 256).map_while(|index| cage(&lines(index, true)?));
    let cages = Vec::from_iter(cages);
    let is_meant = cages.len() >= *SIZES.start() && cages.iter().any(|(_, cells)| cells.len() > 1);
    is_meant.then(|| (top + cages.len(), covered(&cages)))
}

fn cage(line: &str) -> Option<(usize, Vec<[usize; 2]>)> {
    line.contains([',', 'c', 'C']).then_some(())?;
    let text = line.to_lowercase().replace(", ", ",").replace('c', ",");
    let words = text.split(|mark: char| mark.is_whitespace() || "r()[]{}:;=".contains(mark));
    let (mut sums, mut cells) = (Vec::new(), Vec::new());
    for word in words.map(|word| word.trim_matches(',')).filter(|word| !word.is_empty()) {
        let number = |text: &str| text.parse::<u8>().ok().map(usize::from);
        match word.split_once(',') {
            Some((row, column)) => cells.push([number(row)?, number(column)?]),
            None => sums.push(number(word)?),
        }
    }
    (sums.len() == 1 && !cells.is_empty()).then(|| (sums[0], cells))
}

fn covered(cages: &[(usize, Vec<[usize; 2]>)]) -> Result<Definition, Error> {
    let numbers = || cages.iter().flat_map(|(_, cells)| cells.as_flattened()).copied();
    let first = numbers().min().unwrap_or(0).min(1);
    let size = numbers().max().unwrap_or(0) + 1 - first;
    if !SIZES.contains(&size) {
        refuse!("these cages span {size} rows or columns, and a board has 4 to 16");
    }
    let (puzzle, mut members) = (blank(size), vec![None; size * size]);
    let name = |index: usize| puzzle.layout.name(index as Cell);
    for (cage, (sum, cells)) in cages.iter().enumerate() {
        for index in cells.iter().map(|[row, column]| (row - first) * size + column - first) {
            if let Some((other, _)) = members[index].replace((cage, *sum)) {
                refuse!("{} is in cage {} and in cage {}", name(index), other + 1, cage + 1);
            }
        }
    }
    match members.iter().position(Option::is_none) {
        Some(index) => {
            refuse!("{} is in no cage, and a list of cages must cover the board", name(index))
        }
        None => with_cages(puzzle, &members),
    }
}

/// For each cell, the first cell of those that these pairs join it to.
pub(super) fn groups(layout: &Layout, joined: impl Iterator<Item = [Cell; 2]>) -> Vec<usize> {
    let mut groups = Vec::from_iter(layout.cells().map(usize::from));
    for [a, b] in joined.map(|pair| pair.map(usize::from)) {
        let (kept, gone) = (groups[a].min(groups[b]), groups[a].max(groups[b]));
        groups.iter_mut().filter(|group| **group == gone).for_each(|group| *group = kept);
    }
    groups
}

/// Each group is a cage. One of its cells has the sum, and the others have 0.
pub(super) fn with_sums(
    puzzle: Definition,
    groups: &[usize],
    sums: &[usize],
) -> Result<Definition, Error> {
    let member = |&cage: &usize| {
        let own = groups.iter().zip(sums).filter(|&(&group, &sum)| group == cage && sum > 0);
        match Vec::from_iter(own)[..] {
            [(_, &sum)] => Ok(Some((cage, sum))),
            ref all => {
                refuse!("the cage at {} has {} sums", puzzle.layout.name(cage as Cell), all.len())
            }
        }
    };
    let members = groups.iter().map(member).collect::<Result<Vec<_>, _>>()?;
    with_cages(puzzle, &members)
}

pub(super) fn blank(size: usize) -> Definition {
    Definition::empty(Layout::boxed(size))
}

pub(super) fn diagonals() -> Document {
    Document::from_iter(["diagonal+", "diagonal-"].map(|key| (key.to_owned(), true.into())))
}

fn with_cages(puzzle: Definition, members: &[Membership]) -> Result<Definition, Error> {
    let (layout, mut cages) = (&puzzle.layout, Vec::<(usize, usize, Vec<String>)>::new());
    for (cell, (cage, sum)) in
        layout.cells().zip(members).filter_map(|(cell, member)| Some((cell, (*member)?)))
    {
        let name = layout.name(cell);
        match cages.iter_mut().find(|known| known.0 == cage) {
            Some((_, known, names)) if *known == sum => names.push(name),
            Some((_, known, names)) => {
                refuse!("{name} gives its cage the sum {sum}, and {} gives it {known}", names[0])
            }
            None => cages.push((cage, sum, vec![name])),
        }
    }
    let cages = cages.into_iter().filter_map(|(_, sum, cells)| match sum {
        0 => (cells.len() > 1).then(|| json!({ "cells": cells })),
        _ => Some(json!({ "cells": cells, "value": sum.to_string() })),
    });
    puzzle.with_keys(Document::from_iter([("killercage".to_owned(), Value::from_iter(cages))]))
}
