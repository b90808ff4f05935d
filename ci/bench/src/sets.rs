//! The boards to measure on.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use ninefold::{Cell, Digit, Generator, Grid, Transform};

use crate::{Result, scratch};

pub struct Set {
    pub name: String,
    pub boards: Vec<Grid>,
    pub path: PathBuf,
}

impl Set {
    /// Puts each board through a random symmetry, since sorted lists flatter some solvers.
    pub fn new(name: &str, boards: impl IntoIterator<Item = Grid>) -> Result<Self> {
        let moved = |(index, board)| Transform::random(9, index).apply(&board);
        let boards: Vec<Grid> = (0..).zip(boards).map(moved).collect();
        let mut text = String::new();
        boards.iter().try_for_each(|board| writeln!(text, "{board}"))?;
        let path = scratch(&format!("{name}.txt"));
        fs::write(&path, text)?;
        Ok(Self { name: name.to_owned(), boards, path })
    }
}

pub fn read(path: &Path) -> Result<Vec<Grid>> {
    let text = fs::read_to_string(path).map_err(|error| format!("{}: {error}", path.display()))?;
    let lines =
        (1..).zip(text.lines()).filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    let board = |(number, line): (u64, &str)| {
        let parsed = line.get(..81).unwrap_or(line).parse();
        parsed.map_err(|error| format!("{}:{number}: {error}", path.display()))
    };
    let boards: Vec<Grid> = lines.map(board).collect::<std::result::Result<_, _>>()?;
    if boards.is_empty() { Err(format!("{}: no board", path.display()).into()) } else { Ok(boards) }
}

/// A smaller file is repeated, under other symmetries, or a program's start-up would be measured.
const FEWEST: usize = 5000;

/// The files, or else sets of our own.
pub fn prepare(files: &[PathBuf]) -> Result<Vec<Set>> {
    if !files.is_empty() {
        let name =
            |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let padded = |boards: Vec<Grid>| boards.repeat(FEWEST.div_ceil(boards.len()));
        return files.iter().map(|path| Set::new(&name(path), padded(read(path)?))).collect();
    }
    let mut puzzles = Generator::new(9).puzzles(0..20_000);
    let minimal = Set::new("minimal", puzzles.iter().copied())?;
    let multiple = Set::new("multiple", puzzles[..10_000].iter().map(|&p| without_clues(p, 1)))?;
    puzzles.sort_by_cached_key(|puzzle| std::cmp::Reverse(nodes(*puzzle)));
    Ok(vec![minimal, Set::new("hard", puzzles[..200].repeat(10))?, multiple])
}

pub fn without_clues(mut grid: Grid, count: usize) -> Grid {
    let clues: Vec<Cell> = Cell::all().filter(|&cell| grid.get(cell).is_some()).collect();
    clues.into_iter().take(count).for_each(|cell| grid.set(cell, None));
    grid
}

/// The size of a naive backtracker's tree: a measure of hardness that favours no contestant.
fn nodes(mut grid: Grid) -> u64 {
    let units =
        |cell: Cell| [cell.row(), 9 + cell.column(), 18 + cell.row() / 3 * 3 + cell.column() / 3];
    let mut taken = [0_u16; 27];
    for cell in Cell::all() {
        units(cell).into_iter().for_each(|unit| taken[unit] |= 1 << grid.digits()[cell.index()]);
    }
    let free = |cell: Cell| units(cell).into_iter().fold(0x3fe, |free, unit| free & !taken[unit]);
    let blanks = Cell::all().filter(|&cell| grid.get(cell).is_none());
    let Some(cell) = blanks.min_by_key(|&cell| u16::count_ones(free(cell))) else { return 1 };
    let digits = (1..=9).filter(|digit| free(cell) & 1 << digit != 0);
    1 + digits
        .map(|digit| {
            grid.set(cell, Digit::new(digit));
            nodes(grid)
        })
        .sum::<u64>()
}
