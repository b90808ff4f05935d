//! Puzzles made to order, minimized, and printed.

mod common;

use common::c::reference;
use common::{puzzle, recipe, solution_of};
use ninefold::{
    Cell, Generator, Grade, Grid, Improper, Rating, RecipeError, Symmetry, minimize, rate,
};

type Image = fn(usize, usize) -> (usize, usize);

const SYMMETRIES: [(Symmetry, Image); 5] = [
    (Symmetry::None, |r, c| (r, c)),
    (Symmetry::HalfTurn, |r, c| (8 - r, 8 - c)),
    (Symmetry::QuarterTurn, |r, c| (c, 8 - r)),
    (Symmetry::Mirror, |r, c| (r, 8 - c)),
    (Symmetry::Diagonal, |r, c| (c, r)),
];

#[track_caller]
fn assert_symmetric_and_minimal(puzzle: &Grid, image: Image) {
    assert_eq!(reference(*puzzle, 2).0, 1);
    for cell in Cell::all().filter(|&cell| puzzle.get(cell).is_some()) {
        let (mut fewer, mut at) = (*puzzle, cell);
        for _ in 0..4 {
            assert!(puzzle.get(at).is_some(), "{puzzle} is not symmetric");
            fewer.set(at, None);
            let (row, column) = image(at.row(), at.column());
            at = Cell::new(row, column).unwrap();
        }
        assert_eq!(reference(fewer, 2).0, 2, "{puzzle} does not need {cell}");
    }
}

#[test]
fn no_orbit_can_go_from_what_is_generated_or_minimized() {
    let full = solution_of(&puzzle(0));
    for (symmetry, image) in SYMMETRIES {
        let made = Generator::new(1).made_to(&recipe(|r| r.symmetry = symmetry), 0..5).unwrap();
        made.iter().for_each(|puzzle| assert_symmetric_and_minimal(puzzle, image));
        let minimized = minimize(&[Grid::EMPTY, full, made[0]], symmetry);
        assert_eq!((minimized[0], minimized[2]), (Err(Improper::Multiple), Ok(made[0])));
        assert_symmetric_and_minimal(&minimized[1].unwrap(), image);
        assert_eq!(solution_of(&minimized[1].unwrap()), full);
    }
}

#[test]
fn puzzles_have_what_was_asked_whatever_is_asked_with_them() {
    let tenths = Rating::from_tenths;
    let grades = [Grade::Easy, Grade::Medium, Grade::Hard, Grade::Expert, Grade::Extreme];
    let graded = grades
        .into_iter()
        .zip(SYMMETRIES)
        .map(|(grade, (symmetry, _))| recipe(|r| (r.grade, r.symmetry) = (Some(grade), symmetry)));
    for recipe in graded.chain([
        recipe(|r| r.clues = Some(22..=22)),
        recipe(|r| (r.clues, r.symmetry) = (Some(41..=43), Symmetry::QuarterTurn)),
        recipe(|r| (r.clues, r.ratings) = (Some(28..=30), Some(tenths(42)..=tenths(44)))),
    ]) {
        let made = Generator::new(2).made_to(&recipe, 0..6).unwrap();
        assert_eq!(Generator::new(2).made_to(&recipe, [4]).unwrap(), [made[4]]);
        let easy = (recipe.grade == Some(Grade::Easy)).then_some(34..=40);
        for puzzle in made {
            let rating = rate(&puzzle).unwrap().rating;
            assert!(
                recipe.symmetry.holds_for(&puzzle)
                    && recipe.grade.is_none_or(|grade| grade == rating.grade())
            );
            assert!(
                recipe.clues.iter().chain(&easy).all(|clues| clues.contains(&puzzle.clue_count()))
            );
            assert!(recipe.ratings.iter().all(|ratings| ratings.contains(&rating)));
        }
    }
}

#[test]
fn impossible_orders_are_refused() {
    let rated = |low, high| {
        recipe(|r| r.ratings = Some(Rating::from_tenths(low)..=Rating::from_tenths(high)))
    };
    for (recipe, error) in [
        (recipe(|r| r.clues = Some(0..=16)), RecipeError::Clues),
        (recipe(|r| r.clues = Some(82..=90)), RecipeError::Clues),
        (
            recipe(|r| (r.clues, r.symmetry) = (Some(26..=27), Symmetry::QuarterTurn)),
            RecipeError::Clues,
        ),
        (recipe(|r| (r.clues, r.grade) = (Some(79..=81), Some(Grade::Hard))), RecipeError::Ratings),
        (rated(13, 14), RecipeError::Ratings),
        (rated(110, 255), RecipeError::Ratings),
        (
            recipe(|r| (r.ratings, r.grade) = (rated(42, 44).ratings, Some(Grade::Easy))),
            RecipeError::Ratings,
        ),
    ] {
        assert_eq!(Generator::new(1).made_to(&recipe, 0..1), Err(error));
    }
}

#[cfg(feature = "cli")]
mod commands {
    use std::fs;

    use super::*;
    use crate::common::command::{command, feed, lines, run, scratch};

    /// These values are promised. If this test fails, the change is wrong, not the test.
    #[test]
    fn seeds_give_what_they_always_gave_with_any_options() {
        for line in include_str!("data/orders.txt").lines().filter(|line| !line.starts_with('#')) {
            assert_eq!(
                run(&format!("generate -f line {}", &line[82..]), "").ok().trim_end(),
                &line[..81]
            );
        }
    }

    #[test]
    fn a_run_can_be_split_by_skipping() {
        let part = |more: &str| {
            run(&format!("generate --seed 3 --grade hard --symmetry mirror -f line {more}"), "")
                .ok()
        };
        assert_eq!(part("-n 50 -j 1"), part("-n 20 -j 3") + &part("-n 30 --skip 20 -j 3"));
        assert_eq!(part("--skip 1000000000000000").len(), 82);
    }

    #[test]
    fn the_solution_goes_beside_the_puzzle() {
        let (puzzle, solution) = (puzzle(0), solution_of(&puzzle(0)));
        let printed =
            |format: &str| run(&format!("generate --seed 1 --solution -f {format}"), "").ok();
        assert_eq!(printed("line"), format!("{puzzle} {solution}\n"));
        assert_eq!(printed("csv"), format!("puzzle,solution\n{puzzle},{solution}\n"));
        assert_eq!(printed("grid"), format!("{puzzle:#}\n\n{solution:#}\n"));
    }

    #[test]
    fn a_hopeless_order_keeps_what_it_found() {
        let directory = scratch("hopeless");
        let order = "generate --seed 1 -n 100 --clues 23 -f line";
        let mut limited = command(&format!("{order} --attempts 20 -o found.txt"));
        feed(limited.current_dir(&directory), "")
            .failed(1, &["after 20 attempts", "widen --clues"]);
        let found = fs::read_to_string(directory.join("found.txt")).unwrap();
        assert!((82..8200).contains(&found.len()) && run(order, "").ok().starts_with(&found));
        run("generate --clues 16", "").failed(2, &["17 to 81"]);
        run("generate --clues 30-25", "").failed(2, &["empty"]);
        run("generate --rating 9.0+", "").failed(2, &["--grade extreme"]);
    }

    #[test]
    fn minimize_names_what_it_cannot_do() {
        let input = lines(&[Grid::EMPTY, puzzle(0)]);
        assert_eq!(
            run("minimize", &input).failed(2, &["<stdin>:1: the board has several"]),
            format!("error\n{}\n", puzzle(0))
        );
        run("minimize --symmetry mirror", &input)
            .failed(2, &["<stdin>:2: the clues do not have the symmetry"]);
    }

    #[test]
    fn svg_draws_one_board() {
        let svg = run("convert -f svg", puzzle(0).to_string()).ok();
        assert!(
            svg.starts_with("<svg ") && svg.matches("<text ").count() == puzzle(0).clue_count()
        );
        run("convert -f svg", lines(&[puzzle(0), puzzle(1)])).failed(2, &["one board"]);
        run("count -f svg", puzzle(0).to_string()).failed(2, &["invalid value"]);
    }

    fn book(name: &str, arguments: &str, input: &str) -> std::path::PathBuf {
        let directory = scratch(name);
        feed(command(&format!("book -o book.pdf {arguments}")).current_dir(&directory), input).ok();
        directory.join("book.pdf")
    }

    #[test]
    fn a_seed_gives_the_same_book_and_a_title_needs_its_font() {
        let print = |arguments: &str| fs::read(book("same", arguments, "")).unwrap();
        assert_eq!(
            print("--seed 1 -n 40 --grade easy,hard -j 1"),
            print("--seed 1 -n 40 --grade easy,hard -j 3")
        );
        assert_ne!(print("--seed 1 -n 2"), print("--seed 2 -n 2"));
        run("book -n 1 -o - --title 数独", "").failed(2, &["`数` (U+6570)", "--font"]);
        run("book -n 1 -o - --font Cargo.toml", "").failed(2, &["not a TrueType or OpenType font"]);
    }

    #[test]
    #[ignore = "needs pdftotext; ci/test runs it"]
    fn a_book_reads_back_as_text() {
        let title = r"Zoë's (big) \ <Rätsel> & 100%";
        let input = lines(&[0, 1, 0, 2, 3, 4].map(puzzle));
        let path =
            book("text", &format!("--per-page 2 --paper letter --title \"{title}\""), &input);
        let text = std::process::Command::new("pdftotext")
            .args(["-raw".as_ref(), path.as_os_str(), "-".as_ref()])
            .output();
        let text = String::from_utf8(text.unwrap().stdout).unwrap();
        let pages: Vec<&str> = text.split_terminator('\x0c').collect();
        assert_eq!(pages.len(), 1 + 3 + 1);
        assert!(
            pages[1].contains(title) && pages[3].contains("Puzzle 5") && !text.contains("Puzzle 6"),
            "{text}"
        );
        let digits: String = pages[4].chars().filter(char::is_ascii_digit).collect();
        assert!(
            pages[4].contains("Answers") && digits.contains(&solution_of(&puzzle(4)).to_string())
        );
    }
}
