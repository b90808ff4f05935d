//! The game ids of Simon Tatham's Solo, such as `3x3:a1_2e8…`.

use super::{Found, jigsaw, killer};
use crate::quote::quoted;
use crate::variant::cells::{Cell, SIZES, only};
use crate::variant::error::refuse;
use crate::variant::layout::Layout;
use crate::variant::{Definition, Error};

/// The id may follow the address of Solo's page.
pub(super) fn read(line: &str) -> Found {
    let id = line.split_once("solo.html#").map_or(line, |(_, id)| id);
    id.starts_with(|first: char| first.is_ascii_digit()).then_some(())?;
    let id = id.replace("%3A", ":").replace("%2C", ",").replace("%23", "#");
    let (kind, rest) = id.split_once([':', '#'])?;
    let (high, flags) = leading_number(kind)?;
    let (wide, flags) = match flags.strip_prefix('x').and_then(leading_number) {
        None if flags.starts_with('j') => (1, flags),
        sides => sides?,
    };
    let is_plain = |c: char| c.is_ascii_digit() || c.is_ascii_lowercase() || "_,".contains(c);
    (high * wide <= 31 && [flags, rest].concat().chars().all(is_plain)).then_some(())?;
    if id[kind.len()..].starts_with('#') {
        let cause =
            "this is a seed of Solo's, from which only Solo can make the puzzle: give its game id";
        return Some(Err(Error::new(cause)));
    }
    // Without a run of blanks, it is rather a board with its size before it.
    rest.contains(|c: char| c.is_ascii_lowercase() && c != 'x')
        .then(|| puzzle([high, wide], flags, rest).map_err(|error| error.at("Solo's game id")))
}

fn leading_number(text: &str) -> Option<(usize, &str)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    Some((text[..text.len() - rest.len()].parse::<u8>().ok()?.into(), rest))
}

/// The parts are the givens, a jigsaw's borders, and a killer's borders and sums.
fn puzzle(boxes: [usize; 2], flags: &str, parts: &str) -> Result<Definition, Error> {
    let (size, is_jigsaw, is_killer) =
        (boxes[0] * boxes[1], flags.contains('j'), flags.contains('k'));
    let (parts, count) =
        (Vec::from_iter(parts.split(',')), 1 + usize::from(is_jigsaw) + 2 * usize::from(is_killer));
    if !SIZES.contains(&size) {
        refuse!("the board is {size}×{size}, and ninefold takes 4×4 to 16×16");
    } else if parts.len() != count {
        refuse!("expected {count} parts between commas, found {}", parts.len());
    }
    let mut puzzle = killer::blank(size);
    puzzle.layout = Layout::with_boxes(puzzle.geometry().clone(), Some(boxes));
    for (cell, digit) in (0..).zip(numbers(parts[0], size)?).filter(|own| own.1 > 0) {
        if digit > size {
            refuse!("{} is {digit}, on a board with {size} digits", puzzle.layout.name(cell));
        }
        puzzle.start[usize::from(cell)] = only(digit);
    }
    if is_jigsaw {
        let regions = areas(parts[1], &puzzle.layout)?;
        jigsaw::set_regions(&mut puzzle.layout, &regions)?;
    }
    if is_killer {
        let cages = areas(parts[count - 2], &puzzle.layout)?;
        puzzle = killer::with_sums(puzzle, &cages, &numbers(parts[count - 1], size)?)?;
    }
    if flags.contains('x') { puzzle.with_keys(killer::diagonals()) } else { Ok(puzzle) }
}

/// One for each cell. The letters skip 1 to 26 cells, which get 0.
fn numbers(mut text: &str, size: usize) -> Result<Vec<usize>, Error> {
    let mut numbers = Vec::new();
    while let Some(first) = text.bytes().next().filter(|_| numbers.len() <= size * size) {
        match (first, leading_number(text)) {
            (_, Some((number, rest))) => {
                numbers.push(number);
                text = rest;
                continue;
            }
            (b'a'..=b'z', _) => numbers.extend((b'a'..=first).map(|_| 0)),
            (b'_', _) => {}
            _ => refuse!("{} starts with too large a number", quoted(text)),
        }
        text = &text[1..];
    }
    if numbers.len() != size * size {
        refuse!("expected {} cells, found {}", size * size, numbers.len());
    }
    Ok(numbers)
}

/// The edges come row by row, and then column by column. `_` and `a` to `y` are 0 to 25 open ones
/// and a border, and `z` is 25 open ones alone. One more border ends them.
fn areas(text: &str, layout: &Layout) -> Result<Vec<usize>, Error> {
    let lines = layout.line_families().flatten();
    let edges: Vec<[Cell; 2]> =
        lines.flat_map(|line| Vec::from_iter(line.array_windows().copied())).collect();
    let run = |mark: u8| {
        let open = if mark.is_ascii_lowercase() { (mark - b'a' + 1).min(25) } else { 0 };
        (0..open).map(|_| true).chain((mark != b'z').then_some(false))
    };
    let count = text.bytes().flat_map(run).count();
    if count != edges.len() + 1 || text.contains(|mark: char| mark.is_ascii_digit()) {
        refuse!("expected the letters for {} edges, found {}", edges.len(), quoted(text));
    }
    let open = edges.into_iter().zip(text.bytes().flat_map(run)).filter(|own| own.1);
    Ok(killer::groups(layout, open.map(|own| own.0)))
}
