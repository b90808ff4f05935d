//! Games that are played by hints alone, with mistakes on the way.

use ninefold::*;

use crate::common::proof::is_proven;
use crate::common::{deep, puzzle, recipe, solution_of};

/// Its next step is one of several pointings.
const POINTING: &str =
    "791000000605030017034710000100480009000003501900001608516007083300100700079300152";

fn blanks(game: &Game) -> Vec<Cell> {
    Cell::all().filter(|&cell| game.filled()[cell].is_none()).collect()
}

fn named(game: &Game) -> Vec<(Cell, Digit, MistakeKind)> {
    game.hint()
        .unwrap()
        .mistakes
        .iter()
        .map(|mistake| (mistake.cell, mistake.digit, mistake.kind))
        .collect()
}

/// A wrong digit that does not clash, if there is one.
fn wrong_digit(game: &Game, cell: Cell, right: Digit) -> Digit {
    let plausible = (game.candidates()[cell] - right.into()).into_iter();
    plausible.chain(DigitSet::ALL - right.into()).next().unwrap()
}

fn every_planted_mistake_is_named(game: &Game, solution: &Grid, turn: usize) {
    let open = blanks(game);
    let cell = open[turn * 7 % open.len()];
    let (right, mut entered, mut struck) = (solution[cell].unwrap(), game.clone(), game.clone());
    let wrong = wrong_digit(game, cell, right);
    entered.entries.set(cell, Some(wrong));
    assert_eq!(named(&entered), [(cell, wrong, MistakeKind::WrongEntry)]);
    assert!(named(&Game::with_digits(Grid::EMPTY, &entered.filled())).contains(&(
        cell,
        wrong,
        MistakeKind::Suspect
    )));
    struck.marks.set(cell, DigitSet::ALL - right.into());
    assert_eq!(named(&struck), [(cell, right, MistakeKind::StruckOut)]);
}

/// A player with marks keeps only the eliminations, so they grow stale; and some cells have none.
fn play(puzzle: Grid, keeps_marks: bool) {
    let (mut game, solution) = (Game::new(puzzle), solution_of(&puzzle));
    game.mark_style = Some(MarkStyle::Candidates);
    blanks(&game).into_iter().step_by(5).for_each(|cell| game.marks.set(cell, DigitSet::EMPTY));
    for turn in 0..81 - puzzle.clue_count() {
        if turn % 8 == 0 {
            every_planted_mistake_is_named(&game, &solution, turn);
        }
        let hint = game.hint().unwrap();
        assert_eq!(hint.states[0].marks, game.candidates());
        for (index, (state, step)) in hint.states.iter().zip(&hint.steps).enumerate() {
            assert!(is_proven(&state.marks, step), "{step} of {game:?}");
            // Without it, some later step would not hold.
            let is_needed =
                hint.states.iter().zip(&hint.steps).skip(index + 1).any(|(later, next)| {
                    let mut marks = later.marks;
                    step.eliminations().iter().for_each(|lost| {
                        marks.set(lost.cell, marks[lost.cell] | lost.digit.into())
                    });
                    // These name all the candidates of their cells.
                    let is_whole = matches!(
                        next.pattern(),
                        Pattern::Exclusion { .. }
                            | Pattern::UniqueLoop { .. }
                            | Pattern::Grave { .. }
                    );
                    !is_proven(&marks, next)
                        || (is_whole
                            && step
                                .eliminations()
                                .iter()
                                .any(|lost| next.cells().contains(&lost.cell)))
                });
            assert!(
                is_needed != step.placement().is_some(),
                "{step} in {}",
                hint.advice(Level::Full)
            );
            for lost in step.eliminations().iter().filter(|_| keeps_marks) {
                game.marks.set(lost.cell, game.candidates()[lost.cell] - lost.digit.into());
            }
        }
        let Candidate { cell, digit } = hint.placement().unwrap();
        assert!(game.filled()[cell].is_none() && solution[cell] == Some(digit));
        game.entries.set(cell, Some(digit));
    }
    assert_eq!((game.filled(), game.hint()), (solution, Ok(Hint::default())));
}

#[test]
fn games_of_every_grade_are_won_by_hints() {
    for &grade in Grade::ALL {
        let puzzles =
            Generator::new(14).made_to(&recipe(|r| r.grade = Some(grade)), 0..200).unwrap();
        puzzles.into_iter().enumerate().for_each(|(index, puzzle)| play(puzzle, index % 2 == 0));
    }
    play(deep()[0].0, false);
}

#[test]
fn without_givens_the_suspects_restore_a_solution() {
    let solution = solution_of(&puzzle(0));
    for count in [1, 2, 3, 6] {
        let mut game = Game::with_digits(Grid::EMPTY, &solution);
        let cells = (0..count).map(|index| Cell::new(index, index * 4 % 9).unwrap());
        cells.clone().for_each(|cell| {
            game.entries.set(cell, Digit::new(solution[cell].unwrap().get() % 9 + 1))
        });
        let suspects = Vec::from_iter(named(&game).into_iter().map(|(cell, ..)| cell));
        assert!(cells.eq(suspects.clone()));
        suspects.into_iter().for_each(|cell| game.entries.set(cell, None));
        assert_eq!(Solver::new().count(&game.filled(), 1), 1);
    }
    assert_eq!(Game::new(Grid::EMPTY).hint().unwrap_err().improper(), Improper::Multiple);
}

/// A digit is noted where it has two places in a box.
fn noted(puzzle: Grid) -> Game {
    let mut game = Game::new(puzzle);
    let (candidates, open) = (game.candidates(), blanks(&game));
    for &cell in &open {
        let places = |digit| {
            cell.units()[2]
                .cells()
                .into_iter()
                .filter(|&own| candidates[own].contains(digit))
                .count()
        };
        game.marks.set(cell, candidates[cell].iter().filter(|&digit| places(digit) == 2).collect());
    }
    game
}

#[test]
fn notes_are_no_mistakes_and_no_premises() {
    for puzzle in (0..50).map(puzzle) {
        let (mut game, plain) = (noted(puzzle), Game::new(puzzle).hint().unwrap());
        assert_eq!(game.hint().unwrap(), plain);
        let steps = |game: &Game| Explanation::of_game(game, Budget::UNLIMITED).unwrap().unwrap();
        assert!(steps(&game).eq(steps(&Game::new(puzzle))));
        game.mark_style = Some(MarkStyle::Candidates);
        assert!(named(&game).iter().any(|(.., kind)| *kind == MistakeKind::StruckOut));
    }
}

#[test]
fn even_full_marks_are_notes_unless_they_are_called_candidates() {
    let (mut game, solution) = (Game::new(puzzle(0)), solution_of(&puzzle(0)));
    game.marks = game.candidates();
    let cell = blanks(&game).into_iter().find(|&cell| game.marks[cell].len() > 1).unwrap();
    let right = solution[cell].unwrap();
    game.marks.set(cell, game.marks[cell] - right.into());
    assert_eq!(named(&game), []);
    game.mark_style = Some(MarkStyle::Candidates);
    assert_eq!(named(&game), [(cell, right, MistakeKind::StruckOut)]);
    let hint = game.hint().unwrap();
    assert_eq!(
        hint.advice(Level::Technique),
        format!("Mistake: the marks in {cell} lack the right digit.")
    );
    assert!(hint.advice(Level::Full).contains(&format!("the {right} in {cell}")));
}

#[test]
fn a_hint_does_not_repeat_the_strikes_in_centre_marks() {
    let mut game = Game::new(crate::common::grid(POINTING));
    let hint = game.hint().unwrap();
    game.marks = hint.states[hint.steps.len() - 1].marks;
    assert!(hint.steps.len() > 1 && game.hint().unwrap() == hint);
    game.mark_style = Some(MarkStyle::Centre);
    assert_eq!(game.hint().unwrap().steps.len(), 1);
}

#[test]
fn the_steps_from_any_stage_place_every_digit() {
    let givens =
        "000073008070908001080520090562000407830706012907000635020015070700802050100490000";
    let mut game = Game::new(crate::common::grid(givens));
    while let Some(Candidate { cell, digit }) = game.hint().unwrap().placement() {
        let steps = Explanation::of_game(&game, Budget::UNLIMITED).unwrap().unwrap();
        assert_eq!(steps.filter_map(|step| step.placement()).count(), blanks(&game).len());
        game.entries.set(cell, Some(digit));
    }
}

#[test]
fn practice_takes_every_pointing_and_no_other_strike() {
    let game = Game::new(crate::common::grid(POINTING));
    let (marks, solution) = (game.candidates(), solution_of(&game.givens));
    let mut uses = 0;
    for (cell, digit) in
        blanks(&game).into_iter().flat_map(|at| marks[at].iter().map(move |own| (at, own)))
    {
        let points_at_it = |other: Cell| {
            let places =
                other.units()[2].cells().into_iter().filter(|&own| marks[own].contains(digit));
            other.units()[2] != cell.units()[2]
                && cell.units()[..2]
                    .iter()
                    .any(|line| places.clone().all(|own| line.cells().contains(&own)))
        };
        let strike = Move::Strike(Candidate { cell, digit });
        let objection = game.objection(Technique::Pointing.into(), strike);
        assert_eq!(objection.is_none(), Cell::all().any(points_at_it), "{strike:?}");
        let is_false = objection.as_ref().is_some_and(|text| text.contains("no solution"));
        assert_eq!(is_false, solution[cell] == Some(digit));
        uses += usize::from(objection.is_none());
    }
    assert!(uses > game.hint().unwrap().steps[0].eliminations().len());
}

#[test]
fn practice_names_the_technique_that_a_true_move_takes() {
    let (game, solution) = (Game::new(puzzle(0)), solution_of(&puzzle(0)));
    let objection = |cell: Cell| {
        let entry = Move::Enter(Candidate { cell, digit: solution[cell].unwrap() });
        game.objection(Technique::Jellyfish.into(), entry).unwrap()
    };
    assert!(blanks(&game).into_iter().all(|cell| objection(cell).starts_with("True")));
    let strike = Move::Strike(game.hint().unwrap().placement().unwrap());
    let open = Game::new(Grid::EMPTY).objection(Technique::XCycle.into(), strike);
    assert!(open.unwrap().contains("exactly one solution"));
    let single = game.hint().unwrap().placement().unwrap().cell;
    assert!(objection(single).ends_with("Another does: Hidden single."));
}

#[test]
fn practice_takes_what_each_step_does_under_each_of_its_names() {
    let examples = include_str!("../../docs/techniques/puzzles.txt").lines();
    let examples = examples.filter(|line| !line.contains("nested") && !line.contains("plus"));
    for line in examples {
        let mut steps =
            Explanation::new(&crate::common::grid(line.split(' ').nth(1).unwrap())).unwrap();
        while let (game, Some(step)) = (steps.state(), steps.next()) {
            let strikes = step.eliminations().iter().map(|&own| Move::Strike(own));
            for chosen in strikes.chain(step.placement().map(Move::Enter)) {
                for name in step.nickname().into_iter().chain([step.technique().name()]) {
                    assert_eq!(game.objection(name.parse().unwrap(), chosen), None, "{step}");
                }
            }
        }
    }
}

#[test]
fn a_mark_that_a_wrong_entry_rubbed_out_is_no_second_mistake() {
    let (mut game, solution) = (Game::new(puzzle(0)), solution_of(&puzzle(0)));
    let cell = blanks(&game)[0];
    let wrong = wrong_digit(&game, cell, solution[cell].unwrap());
    game.entries.set(cell, Some(wrong));
    (game.marks, game.mark_style) = (game.candidates(), Some(MarkStyle::Candidates));
    assert_eq!(named(&game), [(cell, wrong, MistakeKind::WrongEntry)]);
}

#[test]
fn suspects_are_as_few_as_can_be() {
    let suspects = |board: &Grid| {
        let (found, mut rest) = (named(&Game::with_digits(Grid::EMPTY, board)), *board);
        found.iter().for_each(|&(cell, ..)| rest.set(cell, None));
        assert_eq!(Solver::new().count(&rest, 1), 1);
        found.len()
    };
    let four = "92364751.874215963615983274.49732651137569.485864.139775289413639.17648546135.729";
    assert_eq!(suspects(&crate::common::grid(four)), 4);
    // However many are wrong, there is an answer.
    let digits = String::from_iter((0..81_usize).map(|at| (at.pow(3) / 7 % 9 + 1).to_string()));
    assert!(suspects(&crate::common::grid(&digits)) > 9);
}

#[test]
fn puzzles_are_made_for_a_technique() {
    for (name, grade) in [
        ("Hidden pair", Grade::Hard),
        ("x-wing", Grade::Hard),
        ("nishio", Grade::Extreme),
        ("skyscraper", Grade::Expert),
    ] {
        let name: StepName = name.parse().unwrap();
        for puzzle in
            Generator::new(3).made_to(&recipe(|r| r.technique = Some(name)), 0..2).unwrap()
        {
            assert!(Explanation::new(&puzzle).unwrap().any(|step| name.names(&step)));
            assert_eq!(rate(&puzzle).unwrap().rating.grade(), grade);
        }
    }
    let too_hard =
        recipe(|r| (r.technique, r.grade) = (Some(Technique::XWing.into()), Some(Grade::Easy)));
    assert_eq!(too_hard.check(), Err(RecipeError::Technique));
}

#[test]
fn nicknames_are_given_to_their_shapes() {
    for puzzle in (0..400).map(puzzle) {
        let mut steps = Explanation::new(&puzzle).unwrap();
        while let (marks, Some(step)) = (steps.candidates(), steps.next()) {
            let Some(name) = step.nickname() else { continue };
            let strong = Vec::from_iter(
                step.links()
                    .into_iter()
                    .filter(|link| link.is_strong)
                    .map(|link| [link.from.cell, link.to.cell]),
            );
            let count =
                |test: fn(Cell, Cell) -> bool| strong.iter().filter(|[a, b]| test(*a, *b)).count();
            let (in_cells, in_rows, in_columns) = (
                count(|a, b| a == b),
                count(|a, b| a.row() == b.row()),
                count(|a, b| a.column() == b.column()),
            );
            let is_right = match name {
                "skyscraper" => strong.len() == 2 && in_rows.max(in_columns) == 2,
                "two-string kite" => strong.len() == 2 && (in_rows, in_columns) == (1, 1),
                "turbot fish" => strong.len() == 2 && step.digits().len() == 1,
                "W-wing" => {
                    (strong.len(), in_cells) == (3, 2) && marks[strong[0][0]] == marks[strong[2][0]]
                }
                "XY-chain" => in_cells == strong.len(),
                _ => strong.as_flattened().iter().all(|&cell| marks[cell] == marks[strong[0][0]]),
            };
            assert!(is_right && step.to_string().contains(name), "{step}");
        }
    }
}

#[cfg(feature = "cli")]
mod commands {
    use super::*;
    use crate::common::command::run;

    #[test]
    fn each_level_tells_more() {
        let step = &Game::new(puzzle(0)).hint().unwrap().steps[0];
        let (unit, cell) =
            (step.region()[0].to_string(), step.placement().unwrap().cell.to_string());
        let told = ["where", "technique", "full"].map(|level| {
            let outputs = ["pretty", "json"].map(|format| {
                run(&format!("hint --level {level} -f {format}"), puzzle(0).to_string()).ok()
            });
            outputs.map(|text| [&unit, "idden single", &cell].map(|word| text.contains(word)))
        });
        assert_eq!(told, [[[true, false, false]; 2], [[true, true, false]; 2], [[true; 3]; 2]]);
    }

    #[test]
    fn mistakes_come_first_in_typed_boards_and_saved_games() {
        let (game, solution) = (Game::new(puzzle(0)), solution_of(&puzzle(0)));
        let (cell, mut typed) = (blanks(&game)[0], puzzle(0));
        let wrong = wrong_digit(&game, cell, solution[cell].unwrap());
        typed.set(cell, Some(wrong));
        let expected = format!(
            r#""mistakes":[{{"cell":"{cell}","digit":{wrong},"kind":"wrong-entry"}}],"steps":[]"#
        );
        assert!(
            run(&format!("hint -f json --givens {}", puzzle(0)), typed.to_string())
                .ok()
                .contains(&expected)
        );
        let mut saved = typed.to_string();
        saved.insert(cell.index(), '+');
        assert!(run("hint -f json", saved).ok().contains(&expected));
        assert!(run("hint", typed.to_string()).ok().contains(&format!("{cell}={wrong}")));
        run(&format!("hint --givens {}", puzzle(1)), solution.to_string())
            .failed(2, &["another digit"]);
        run(&format!("hint --givens {}", Grid::EMPTY), typed.to_string())
            .failed(2, &["several solutions"]);
    }

    #[test]
    fn the_first_levels_give_their_unit_and_technique_as_data() {
        let step = &Game::new(puzzle(0)).hint().unwrap().steps[0];
        for (level, technique) in [("where", None), ("technique", Some(step.technique().name()))] {
            let json = run(&format!("hint --level {level} -f json"), puzzle(0).to_string()).ok();
            let pointer = &serde_json::from_str::<serde_json::Value>(&json).unwrap()["pointers"][0];
            assert_eq!(pointer["units"][0], step.region()[0].to_string());
            assert_eq!(pointer["technique"].as_str(), technique);
        }
    }

    #[test]
    fn notes_in_a_file_are_known_for_notes() {
        let (mut game, hint) = (noted(puzzle(0)), format!("hint --givens {}", puzzle(0)));
        let plain = run(&hint, puzzle(0).to_string()).ok();
        assert_eq!(run(&hint, game.marks.to_string()).ok(), plain);
        let cell = blanks(&game)[0];
        game.marks = game.candidates();
        game.marks.set(cell, DigitSet::ALL - solution_of(&puzzle(0))[cell].unwrap().into());
        let strict = run(
            &format!("{hint} --marks candidates --level where -f json"),
            game.marks.to_string(),
        );
        assert!(strict.ok().contains(r#""digit":0,"kind":"struck-out""#));
    }

    #[test]
    fn colours_are_no_marks_and_sudocue_tells_its_entries() {
        let (mut game, solution) = (Game::new(puzzle(0)), solution_of(&puzzle(0)));
        let fields =
            puzzle(0).digits().map(|digit| format!("{digit}|0|0|3|{}|", u8::from(digit == 0)));
        let xml = format!(
            "<opensudoku2><game cells_data='version: 5&#10;{}'/></opensudoku2>",
            fields.concat()
        );
        assert_eq!(run("hint", xml).ok(), run("hint", puzzle(0).to_string()).ok());
        let cell = blanks(&game)[0];
        let wrong = wrong_digit(&game, cell, solution[cell].unwrap());
        game.entries.set(cell, Some(wrong));
        let word = |own: Cell| {
            let digits =
                String::from_iter(game.candidates()[own].iter().map(|digit| digit.to_string()));
            format!(
                "{}{digits}{}",
                if own == cell { "u" } else { "" },
                if own.index() % 9 == 8 { "\n" } else { " " }
            )
        };
        let hint = run("hint", String::from_iter(Cell::all().map(word))).ok();
        assert_eq!(hint, format!("Mistake: the {wrong} in {cell} is wrong.\n"));
    }

    #[test]
    fn stale_and_missing_marks_do_no_harm() {
        // Every blank has all nine marks, stale ones too, or none.
        let mut marks = Candidates::from(puzzle(0));
        marks.set(blanks(&Game::new(puzzle(0)))[0], DigitSet::EMPTY);
        assert_eq!(run("hint", marks.to_string()).ok(), run("hint", puzzle(0).to_string()).ok());
    }

    #[test]
    fn steps_in_json_have_parts_links_and_states() {
        let json: serde_json::Value =
            serde_json::from_str(&run("explain --states -f json", deep()[0].0.to_string()).ok())
                .unwrap();
        let steps = json["steps"].as_array().unwrap();
        assert_eq!(
            (&steps[0]["board"], &steps[0]["pattern"]["kind"]),
            (&json["puzzle"], &"hidden-single".into())
        );
        assert!(
            steps[0]["pattern"]["unit"].is_string()
                && steps[0]["candidates"].as_str().unwrap().len() == 729
        );
        assert!(steps.iter().any(|step| step["links"][0]["strong"].is_boolean()));
    }
}
