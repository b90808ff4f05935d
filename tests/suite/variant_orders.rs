//! Variants to order, held to the plain definitions of their rules.

use std::collections::BTreeSet;

use ninefold::variant::{
    Additions, Generator, Kinds, Puzzle, Recipe, RecipeError, Solver, Variety, Verdict,
};
use ninefold::{Budget, Grade, Symmetry};
use serde_json::{Value, json};

use crate::common::definitions::{Board, Filled, Place, places};
use crate::common::generated;

const ALL: Budget<'static> = Budget::UNLIMITED;

/// Each line has kinds, a grade, a number, and the hash of that puzzle of the seed 1.
fn orders() -> impl Iterator<Item = (&'static str, Grade, u64, &'static str)> {
    include_str!("../data/variant-orders.txt").lines().filter(|line| !line.starts_with('#')).map(
        |line| {
            let words = Vec::from_iter(line.split(' '));
            (words[0], words[1].parse().unwrap(), words[2].parse().unwrap(), words[3])
        },
    )
}

/// FNV-1a, which no version of Rust changes.
fn hash(text: &str) -> String {
    let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", text.bytes().fold(0xcbf2_9ce4_8422_2325, step))
}

fn document(puzzle: &Puzzle) -> Value {
    serde_json::from_str(&puzzle.to_fpuzzles()).unwrap()
}

fn regions(document: &Value) -> Vec<Option<i32>> {
    let size = document["size"].as_u64().unwrap() as usize;
    let high = (1..=size.isqrt()).rfind(|&high| size.is_multiple_of(high)).unwrap();
    let region = |cell: usize| {
        let own = document["grid"][cell / size][cell % size]["region"].as_i64();
        Some(own.unwrap_or((cell / size / high * high + cell % size / (size / high)) as i64) as i32)
    };
    (0..size * size).map(region).collect()
}

/// The pairs of side neighbours among the cells, if they are connected.
fn inner_edges(cells: &[Place]) -> usize {
    let touch = |a: Place, b: Place| a.0.abs_diff(b.0) + a.1.abs_diff(b.1) == 1;
    let mut reached = vec![cells[0]];
    while let Some(&next) = cells
        .iter()
        .find(|&&cell| !reached.contains(&cell) && reached.iter().any(|&own| touch(own, cell)))
    {
        reached.push(next);
    }
    assert_eq!(reached.len(), cells.len(), "{cells:?} are not connected");
    cells.iter().map(|&a| cells.iter().filter(|&&b| touch(a, b)).count()).sum::<usize>() / 2
}

#[test]
fn each_order_is_filled_and_is_what_its_seed_always_gave() {
    let mut changed = Vec::new();
    for (kinds, grade, number, pin) in orders() {
        let made = generated(kinds, grade, number);
        let (puzzle, mut document) =
            (made.puzzle.to_link().parse::<Puzzle>().unwrap(), document(&made.puzzle));
        assert_eq!(
            Solver::new().solve(&puzzle, ALL),
            Ok(Verdict::Unique(made.solution.clone())),
            "{kinds}"
        );
        assert_eq!(Solver::new().rate(&puzzle, ALL), Ok(Ok(made.assessment)), "{kinds}");
        assert!(made.assessment.grade == grade && made.assessment.is_solved, "{kinds}");
        let (board, regions) = (Board::square(puzzle.size()), &regions(&document));
        assert!(
            Filled { puzzle: &document, board, regions, digits: made.solution.digits() }
                .broken()
                .is_empty()
        );
        if !kinds.parse::<Kinds>().unwrap().is_plain() {
            let cells = document["grid"]
                .as_array_mut()
                .unwrap()
                .iter_mut()
                .flat_map(|row| row.as_array_mut().unwrap());
            cells
                .filter(|_| kinds.contains("jigsaw"))
                .for_each(|cell| cell["region"] = Value::Null);
            let bare = json!({ "size": board.size, "grid": document["grid"] })
                .to_string()
                .parse()
                .unwrap();
            assert_eq!(
                Solver::new().solve(&bare, ALL),
                Ok(Verdict::Multiple),
                "{kinds} needs no rules"
            );
        }
        let own = hash(&made.puzzle.to_fpuzzles());
        changed.extend((own != pin).then(|| format!("{kinds} {grade} {number} {own}\n")));
    }
    assert!(changed.is_empty(), "\n{}", changed.concat());
}

#[test]
fn one_seed_gives_each_kind_and_each_grade_its_own_grids() {
    let orders = [("killer", Grade::Easy), ("thermo", Grade::Easy), ("thermo", Grade::Medium)];
    let solutions = orders.map(|(kinds, grade)| generated(kinds, grade, 0).solution.to_string());
    assert_eq!(BTreeSet::from_iter(solutions).len(), orders.len());
}

#[test]
fn a_killer_looks_like_a_published_one() {
    for (grade, number) in [Grade::Medium, Grade::Hard]
        .into_iter()
        .flat_map(|grade| (0..8).map(move |number| (grade, number)))
    {
        let puzzle = generated("killer", grade, number).puzzle;
        let cages = Vec::from_iter(
            document(&puzzle)["killercage"]
                .as_array()
                .unwrap()
                .iter()
                .map(|cage| places(&cage["cells"])),
        );
        assert!(puzzle.givens().digits().iter().all(|&digit| digit == 0));
        assert!(cages.iter().all(|cage| inner_edges(cage) + 1 >= cage.len() && cage.len() <= 8));
        assert!(grade > Grade::Medium || cages.iter().all(|cage| cage.len() <= 5));
        assert!(cages.iter().filter(|cage| cage.len() == 1).count() <= 2);
        assert_eq!((cages.concat().len(), BTreeSet::from_iter(cages.concat()).len()), (81, 81));
    }
}

#[test]
fn a_jigsaw_s_regions_are_compact_and_its_solution_is_not_classic() {
    for number in 0..8 {
        let made = generated("jigsaw", Grade::Medium, number);
        let regions = regions(&document(&made.puzzle));
        for region in 0..9 {
            let cells = (0..81).filter(|&cell| regions[cell as usize] == Some(region));
            assert!(inner_edges(&Vec::from_iter(cells.map(|cell| (cell / 9, cell % 9)))) >= 10);
        }
        assert!(Puzzle::from(ninefold::Grid::EMPTY).violation(&made.solution).is_some());
    }
}

#[test]
fn lines_neither_share_cells_nor_cross() {
    for number in 0..8 {
        let document =
            document(&generated("thermo,arrow,whispers,renban", Grade::Medium, number).puzzle);
        let clues = ["thermometer", "arrow", "whispers", "renban"]
            .map(|key| document[key].as_array().unwrap().clone());
        let lines = Vec::from_iter(clues.concat().iter().map(|clue| places(&clue["lines"][0])));
        // Two steps that cross have the same middle.
        let middles = lines
            .iter()
            .flat_map(|line| line.windows(2).map(|two| (two[0].0 + two[1].0, two[0].1 + two[1].1)));
        assert_eq!(BTreeSet::from_iter(middles).len(), lines.concat().len() - lines.len());
        assert_eq!(BTreeSet::from_iter(lines.concat()).len(), lines.concat().len());
        assert!(lines.iter().all(|line| line.len() >= 3));
    }
}

#[test]
fn givens_keep_a_symmetry() {
    let mut recipe = Recipe::from("8x8,diagonal".parse::<Kinds>().unwrap());
    recipe.symmetry = Symmetry::HalfTurn;
    let givens = Generator::new(1, &recipe, ALL).unwrap().puzzle(0, ALL).unwrap().puzzle.givens();
    let pattern = Vec::from_iter(givens.digits().iter().map(|&digit| digit != 0));
    assert!(pattern.iter().eq(pattern.iter().rev()) && pattern.contains(&true));
}

#[test]
fn what_cannot_be_made_is_refused_with_the_reason() {
    for (kinds, grade, reason) in [
        ("4x4,diagonal,anti-king", Grade::Easy, "a diagonal and anti-king has no solution"),
        ("4x4", Grade::Hard, "a 4×4 board is too small"),
        ("6x6,windoku", Grade::Easy, "windoku needs square boxes"),
        ("samurai,sandwich", Grade::Easy, "sandwich: this rule needs a board of one grid"),
        ("6x6,samurai", Grade::Easy, "a samurai has 9×9 grids"),
        ("full-kropki,xv", Grade::Easy, "would both need the sides"),
        ("jigsaw,disjoint", Grade::Easy, "disjoint groups need boxes"),
    ] {
        let mut recipe = Recipe::from(kinds.parse::<Kinds>().unwrap());
        recipe.grade = Some(grade);
        let error = Generator::new(1, &recipe, ALL).unwrap_err();
        assert!(
            matches!(error, RecipeError::Refused(_)) && error.to_string().contains(reason),
            "{error}"
        );
    }
    assert!("6x6,8x8".parse::<Kinds>().is_err() && "kiler".parse::<Kinds>().is_err());
    let recipe = Recipe::from("16x16,killer".parse::<Kinds>().unwrap());
    let cut_short = Generator::new(1, &recipe, ALL).unwrap().puzzle(0, ALL.effort(20));
    assert!(matches!(cut_short, Err(RecipeError::Undecided(_))));
}

#[test]
fn each_variety_is_what_its_entry_says() {
    for variety in Variety::all() {
        let name = variety.name();
        assert_eq!(name.parse::<Additions>().is_ok(), variety.can_be_added(), "{name}");
        assert!(include_str!("../../docs/variant-puzzles.md").contains(name));
        for size in [4, 6] {
            let kinds: Kinds = format!("{size}x{size},{name}").parse().unwrap();
            assert_eq!(kinds.has_clues(), !variety.can_be_added() && name != "samurai", "{name}");
            let suits = Generator::new(1, &kinds.into(), ALL).is_ok();
            assert_eq!(suits, variety.sizes().contains(&size), "{name} on {size}×{size}");
        }
    }
    assert_eq!("6x6, classic".parse(), Ok(Additions::default()));
    assert_eq!("DisjointGroups".parse::<Additions>(), "9×9,disjoint".parse());
}
