//! In a game that is played rightly, no style of notes brings a mistake or a false step.

use ninefold::variant::{Candidate, Explanation, Game, Solver, Step};
use ninefold::{Budget, Grade, MarkStyle, Puzzle};

use crate::common::{generated, grid, puzzle};

const ALL: Budget<'static> = Budget::UNLIMITED;

/// For each cell, its digits.
type Marks = Vec<Vec<u8>>;

fn full(game: &Game) -> Marks {
    let (size, filled) = (game.puzzle().size(), game.filled());
    let mut marks = vec![Vec::new(); size * size];
    for (row, column, digit) in game.clone().without_stale_marks().candidates().iter() {
        marks[row * size + column]
            .extend((filled.digits()[row * size + column] == 0).then_some(digit));
    }
    marks
}

fn kept(marks: &Marks, test: impl Fn(usize, u8) -> bool) -> Marks {
    let own =
        |cell: usize| marks[cell].iter().copied().filter(|&digit| test(cell, digit)).collect();
    (0..marks.len()).map(own).collect()
}

/// A digit is noted where it has two places in a box.
fn snyder(full: &Marks) -> Marks {
    let size = full.len().isqrt();
    let box_of = |cell: usize| (cell / size / (size / 3), cell % size / 3);
    kept(full, |cell, digit| {
        (0..full.len())
            .filter(|&own| box_of(own) == box_of(cell) && full[own].contains(&digit))
            .count()
            == 2
    })
}

/// Full, Snyder's, partial, stale and mixed notes.
fn styles(game: &Game, earlier: &Game) -> [Marks; 6] {
    let (now, stale) = (full(game), full(earlier));
    let partial = kept(&now, |cell, digit| (cell * cell + usize::from(digit)) % 3 > 0);
    let mixed =
        (0..now.len()).map(|cell| [&now, &snyder(&stale), &partial][cell % 3][cell].clone());
    [mixed.collect(), snyder(&now), snyder(&stale), partial, stale, now]
}

fn text(marks: &Marks) -> String {
    let digits = 1..=marks.len().isqrt() as u8;
    let symbol =
        |own: &Vec<u8>, digit| if own.contains(&digit) { char::from(b'0' + digit) } else { '.' };
    marks.iter().flat_map(|own| digits.clone().map(move |digit| symbol(own, digit))).collect()
}

fn assert_helps(game: &Game, solution: &[u8]) {
    let is_right =
        |own: &Candidate| solution[own.row * game.puzzle().size() + own.column] == own.digit;
    let is_sound = |step: &Step| {
        step.placement().iter().all(is_right) && !step.eliminations().iter().any(is_right)
    };
    let hint = game.hint(ALL).unwrap().unwrap();
    assert!(hint.mistakes.is_empty() && hint.placement().is_some(), "{game:?}");
    assert!(hint.steps.iter().all(is_sound), "{game:?}");
}

fn play(puzzle: &Puzzle, mut game: Game) {
    let solution = Solver::new().solve(puzzle, ALL).unwrap().proper().unwrap();
    let (solution, mut earlier) = (solution.digits(), game.clone());
    while let Some(Candidate { row, column, digit }) = game.hint(ALL).unwrap().unwrap().placement()
    {
        let filled = game.filled();
        let open = filled.digits().iter().filter(|&&digit| digit == 0).count();
        for marks in styles(&game, &earlier) {
            let noted =
                Game::with_work(puzzle.clone(), Some(&filled.to_string()), Some(&text(&marks)));
            let mut noted = noted.unwrap();
            assert_helps(&noted, solution);
            noted.mark_style = Some(MarkStyle::Centre);
            assert_helps(&noted, solution);
            if open % 10 == 1 {
                let steps = Explanation::new(&noted, ALL).unwrap().unwrap();
                assert_eq!(steps.filter_map(|step| step.placement()).count(), open);
            }
        }
        // In a grid of pencilmarks, a lone note looks like an entry.
        for mut marks in [full(&game), snyder(&full(&game)), full(&earlier)]
            .into_iter()
            .filter(|_| puzzle.classic_givens().is_ok())
        {
            (0..81)
                .filter(|&cell| filled.digits()[cell] > 0)
                .for_each(|cell| marks[cell] = vec![filled.digits()[cell]]);
            // With one digit in every cell, it is a full grid and has no marks.
            if marks.iter().all(|own| own.len() == 1) {
                continue;
            }
            let typed =
                Game::new(text(&marks).parse::<ninefold::Candidates>().unwrap().into()).as_played();
            for typed in [typed.on_puzzle(puzzle.clone()).unwrap(), typed] {
                let hint = typed.hint(ALL).unwrap().unwrap();
                let is_right = |own: Candidate| solution[9 * own.row + own.column] == own.digit;
                assert!(
                    hint.mistakes.is_empty() && hint.placement().is_none_or(is_right),
                    "{typed:?}"
                );
            }
        }
        if open % 7 == 0 {
            earlier = game.clone();
        }
        game.enter(row, column, digit).unwrap();
    }
}

#[test]
fn a_right_player_of_a_classic_puzzle_is_never_accused() {
    for own in (0..6).map(|number| Puzzle::from(puzzle(number))) {
        play(&own, Game::new(own.clone()));
    }
    let own = Puzzle::from(grid(
        "600140080010000900900028007035090000800030006000070390500260001002000070080017002",
    ));
    let late = "607149083018750904900028007735090008891030706006871395579264831162080479080917002";
    play(&own, Game::with_work(own.clone(), Some(late), None).unwrap());
}

#[test]
fn a_right_player_of_a_variant_is_never_accused() {
    for (kinds, grade) in
        [("6x6,killer", Grade::Medium), ("6x6", Grade::Easy), ("diagonal", Grade::Medium)]
    {
        let own = generated(kinds, grade, 0).puzzle;
        play(&own, Game::new(own.clone()));
    }
}
