//! SudokuWiki's links, in which the name of the page is the rule.

use percent_encoding::percent_decode_str;

use super::{Found, jigsaw, killer, plain};
use crate::quote::quoted;
use crate::variant::error::refuse;
use crate::variant::layout::SIDES;
use crate::variant::{Definition, Error};

const CELLS: usize = 81;
/// The site's own, and its former one.
const HOSTS: [&str; 2] = ["sudokuwiki.org", "scanraid.com"];
const RULE_PAGES: [&str; 3] = ["sudokux", "jigsaw", "killersudoku"];

/// Words may stand around the link, unless they are fields.
pub(super) fn read(line: &str) -> Found {
    line.contains("bd=").then_some(())?;
    let (address, query) =
        line.split_once('?').filter(|own| !own.0.contains([',', ';', '\t', '{']))?;
    let address = address.to_lowercase();
    let page = address.rsplit_once('/')?.1.split('.').next()?;
    (RULE_PAGES.contains(&page) || HOSTS.iter().any(|host| address.contains(host))).then_some(())?;
    let query = percent_decode_str(query.split([' ', '\t', '#', ')', '"', '>', ']']).next()?)
        .decode_utf8_lossy();
    let value =
        |key: &str| query.split('&').find_map(|pair| pair.strip_prefix(key)?.strip_prefix('='));
    let board = value("bd")?;
    let is_packed = board.get(1..3) == Some("9B") && board.starts_with(char::is_uppercase);
    // A classic board in a link is any site's.
    let is_classic = matches!(page, "sudoku" | "");
    (!is_classic || is_packed || board.len() == 2 * CELLS).then_some(())?;
    let read = || match page {
        _ if is_packed => {
            refuse!("its packed boards, which start as `{}`, are not read", &board[..3])
        }
        "killersudoku" => cages(board),
        _ if is_classic => givens(board),
        "sudokux" => givens(board)?.with_keys(killer::diagonals()),
        _ => {
            let mut puzzle = givens(board)?;
            let cause = match (page, value("jigmap").map(plain::cells)) {
                ("jigsaw", Some(map)) if map.len() == CELLS && value("shape").is_none_or(|own| own == "33") => {
                    return jigsaw::set_regions(&mut puzzle.layout, &map).map(|()| puzzle);
                }
                ("jigsaw", _) => "a jigsaw needs `shape=33` and its 81 regions in `jigmap`, since the other shapes are on the site".to_owned(),
                _ => format!("the page {} may have rules that are not known", quoted(page)),
            };
            Err(Error::new(cause).with_givens(puzzle.givens()))
        }
    };
    Some(read().map_err(|error| error.at("SudokuWiki's link")))
}

/// One for each cell, of so many figures in this base.
fn numbers(text: &str, figures: usize, base: u32) -> Result<Vec<usize>, Error> {
    let number =
        |cell: usize| usize::from_str_radix(text.get(cell * figures..)?.get(..figures)?, base).ok();
    match (0..CELLS).map(number).collect() {
        Some(numbers) if text.len() == CELLS * figures => Ok(numbers),
        _ => refuse!("expected {} figures in `bd`, found {}", CELLS * figures, quoted(text)),
    }
}

/// With progress, a cell has two figures: bit 0 marks a given, and the others are its candidates.
fn givens(board: &str) -> Result<Definition, Error> {
    let mut puzzle = killer::blank(9);
    if board.len() != 2 * CELLS {
        return Ok((&puzzle.geometry().read(board)?).into());
    }
    for (start, bits) in puzzle.start.iter_mut().zip(numbers(board, 2, 32)?) {
        *start = if bits & 1 == 1 { (bits >> 1) as u16 } else { *start };
    }
    Ok(puzzle)
}

/// The cells' colours, and their sums. With progress, one number has both, and candidates follow.
fn cages(board: &str) -> Result<Definition, Error> {
    let (first, second) = board.split_once(',').unwrap_or((board, ""));
    let (puzzle, (colours, sums)) = match first.len() == 2 * CELLS {
        true => {
            (givens(second)?, numbers(first, 2, 32)?.iter().map(|own| (own % 8, own / 8)).unzip())
        }
        false => (killer::blank(9), (numbers(first, 1, 10)?, numbers(second, 2, 10)?)),
    };
    let joined = puzzle
        .layout
        .pairs(&SIDES)
        .filter(|&[a, b]| colours[usize::from(a)] == colours[usize::from(b)]);
    let cages = killer::groups(&puzzle.layout, joined);
    killer::with_sums(puzzle, &cages, &sums)
}
