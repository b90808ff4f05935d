//! The two strings in which killers are passed around.

use serde_json::{Value, json};

use super::{Found, fpuzzles};
use crate::quote::quoted;
use crate::variant::cells::Cell;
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
        .then(|| puzzle(&followed(&Vec::from_iter(line.chars()))?, Document::new()))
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
    let document = match flags {
        "" => Document::new(),
        "d" => ["diagonal+", "diagonal-"]
            .into_iter()
            .map(|key| (key.to_owned(), true.into()))
            .collect(),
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
    puzzle(
        &layout.cells().zip(numbers.split(':')).map(member).collect::<Result<Vec<_>, _>>()?,
        document,
    )
}

fn puzzle(members: &[Membership], mut document: Document) -> Result<Definition, Error> {
    let (layout, mut cages) = (Layout::boxed(9), Vec::<(usize, usize, Vec<String>)>::new());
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
    document.insert("killercage".to_owned(), Value::from_iter(cages));
    let start = vec![layout.digits(); CELLS];
    fpuzzles::with_rules(layout, start, document)
}
