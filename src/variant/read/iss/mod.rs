//! The text of the Interactive Sudoku Solver, ISS: items such as `.Cage~7~R1C1~R1C2`.

mod board;
mod clues;
mod general;
mod items;
mod packed;

use super::translation::Translation;
use crate::quote::quoted;
use crate::variant::error::refuse;
use crate::variant::link::LONGEST;
use crate::variant::{Definition, Error, Grid};

/// The items that hold others, up to an `.End`.
const GROUPS: [&str; 3] = ["Or", "And", "Replicate"];
/// As deep as our own either/or may lie.
const DEEPEST: usize = 8;

struct Item<'a> {
    text: &'a str,
    name: &'a str,
    arguments: Vec<&'a str>,
    inner: Vec<Item<'a>>,
}

/// Whether a line starts with an item. Boards start with dots too, but have no tilde, and no words.
pub(crate) fn is_meant(line: &str) -> bool {
    let line = line.trim().as_bytes();
    let names =
        line.iter().take_while(|own| b". ".contains(own) || own.is_ascii_alphabetic()).count();
    match line.split_at(names) {
        ([b'.', ..], [b'~', next, ..]) => next.is_ascii_alphanumeric() || b"-_".contains(next),
        ([b'.', b'A'..=b'Z', b'a'..=b'z', ..], []) => {
            line.array_windows().all(|&[own, next]| own != b' ' || next == b'.')
        }
        _ => false,
    }
}

/// The text that starts at the first line, and how many lines it takes. As in ISS, it goes on past
/// empty lines and comments.
#[cfg(feature = "format")]
pub(super) fn in_lines(lines: super::Lines<'_>) -> (usize, Result<Definition, Error>) {
    let (mut text, mut count, mut seen, mut long, mut short) = (String::new(), 0, 0, 0, 0);
    for index in 0.. {
        let Some(line) = (seen <= LONGEST).then(|| lines(index, true)).flatten() else { break };
        seen += line.len() + 1;
        if line.trim().is_empty() || line.starts_with('#') {
            continue;
        } else if !is_meant(&line) && (!line.contains('~') || line.contains(['/', '{'])) {
            break;
        }
        let is_long = line.matches('.').count() > 2 && !line.trim_end().ends_with(".End");
        *(if is_long { &mut long } else { &mut short }) += 1;
        (text, count) = (text + &line, index + 1);
    }
    let puzzle = match long > short.max(1) {
        _ if seen > LONGEST => Err(too_long()),
        true => Err(Error::new(
            "these lines of ISS's text may be one puzzle or several: join them, or give --input-format line",
        )),
        false => puzzle(&text),
    };
    (count, puzzle)
}

fn too_long() -> Error {
    Error::new(format!("ISS's text may have {LONGEST} characters, and this has more"))
}

/// Between empty lines, one part may be a board, a jigsaw or a killer, to which the items add.
pub(super) fn puzzle(text: &str) -> Result<Definition, Error> {
    if text.len() > LONGEST {
        return Err(too_long());
    }
    let lines = Vec::from_iter(text.lines().map(|own| if own.starts_with('#') { "" } else { own }));
    let parts = lines.split(|line| line.trim().is_empty()).filter(|part| !part.is_empty());
    let parts = parts.map(|part| String::from_iter(part.concat().split_whitespace()));
    let (parts, boards): (Vec<_>, Vec<_>) = parts.partition(|part| is_meant(part));
    let text = parts.concat();
    let items = group(&mut text.split('.'), 0)?;
    let mut shapes = items
        .iter()
        .filter(|item| item.name == "Shape")
        .map(|own| shape(own).map_err(|error| error.at(quoted(own.text))));
    let puzzle = match (&boards[..], shapes.next().transpose()?, shapes.next()) {
        ([], Some(shaped), None) => shaped,
        ([], None, _) if items.is_empty() => refuse!("ISS's text holds no puzzle"),
        ([], None, _) => Translation::new([9, 9], [1, 9])?,
        ([text], shaped, None) => match board(text)? {
            own if shaped.is_none_or(|shaped| shaped.layout.geometry == own.layout.geometry) => own,
            _ => refuse!("`Shape` is not that of the board beside it"),
        },
        _ => refuse!("ISS's text may have one `Shape`, and one board beside its items"),
    };
    items::translate(&items, puzzle)
}

/// The items up to the `.End` of a group at this depth, or else all.
fn group<'a>(
    texts: &mut impl Iterator<Item = &'a str>,
    depth: usize,
) -> Result<Vec<Item<'a>>, Error> {
    let mut items = Vec::new();
    while let Some(text) = texts.find(|text| !text.is_empty()) {
        let mut words = text.split('~');
        let name = words.next().filter(|name| !name.is_empty()).unwrap_or("Given");
        let inner = match (text, GROUPS.contains(&name)) {
            ("End", _) if depth == 0 => refuse!("an `.End` has no group to end"),
            ("End", _) => return Ok(items),
            (_, true) if depth == DEEPEST => {
                refuse!("groups may lie {DEEPEST} deep, and no deeper")
            }
            (_, true) => group(texts, depth + 1)?,
            (_, false) => Vec::new(),
        };
        items.push(Item { text, name, arguments: words.collect(), inner });
    }
    if depth > 0 {
        refuse!("a group lacks its `.End`");
    }
    Ok(items)
}

/// Such as `6x6`, `9x9~0-8` or `9x9~~Raw`.
fn shape(item: &Item<'_>) -> Result<Translation, Error> {
    let two = |text: &str, gap| {
        let (first, second) = text.split_once(gap)?;
        Some([first.parse::<usize>().ok()?, second.parse().ok()?])
    };
    let word = |index| item.arguments.get(index).copied().unwrap_or_default();
    let sides = two(word(0), 'x').filter(|_| item.arguments.len() <= 3);
    let digits = match word(1) {
        "" => sides.map(|[rows, columns]| [1, rows.max(columns)]),
        range => two(range, '-').or_else(|| Some([1, range.parse().ok()?])),
    };
    match (sides.zip(digits), word(2)) {
        (Some((sides, digits)), "" | "Sudoku") => Translation::new(sides, digits),
        (Some(_), _) => {
            refuse!("digits may repeat in the rows of this grid, and not in ninefold's")
        }
        (None, _) => refuse!("expected a size such as 6x6, and perhaps digits such as 1-6"),
    }
}

fn board(text: &str) -> Result<Translation, Error> {
    let plain = || text.parse::<Grid>().map(|grid| Definition::from(&grid));
    let Definition { layout, start, document, .. } =
        super::in_string(text).unwrap_or_else(plain)?;
    // ISS has other letters than we do, and takes what looks like a full grid for regions.
    let is_even = text.chars().all(|own| text.matches(own).count() == layout.size);
    if layout.geometry.rows() > 9 || is_even {
        refuse!("write {} as an item, with `.Jigsaw~` or as givens", quoted(text));
    }
    Ok(Translation { layout, start, document, length: 0 })
}
