//! Pictures, and those of the manual. `NINEFOLD_REDRAW=1 cargo test pictures::` redraws these.

use std::collections::BTreeMap;
use std::path::Path;
use std::{env, fs};

use ninefold::picture::Picture;
use ninefold::*;

use crate::common::{deep, grid, puzzle, solution_of};

/// For each technique and nickname, the step with the fewest links among some puzzles, and its number.
fn specimens() -> BTreeMap<String, (Game, Step, usize)> {
    let examples =
        include_str!("../data/techniques.txt").lines().filter(|line| !line.starts_with('#'));
    let puzzles =
        examples.map(|line| grid(&line[..81])).chain((0..400).map(puzzle)).chain([deep()[3].0]);
    let mut specimens = BTreeMap::<String, (Game, Step, usize)>::new();
    for puzzle in puzzles {
        let mut steps = Explanation::new(&puzzle).unwrap().deep(true);
        for number in 0.. {
            let (state, Some(step)) = (steps.state(), steps.next()) else { break };
            let name =
                step.nickname().unwrap_or(step.technique().name()).to_lowercase().replace(' ', "-");
            if specimens
                .get(&name)
                .is_none_or(|(_, other, _)| step.links().len() < other.links().len())
            {
                specimens.insert(name, (state, step, number));
            }
        }
    }
    specimens
}

/// The page of the manual shows the picture, which lies in the folder of the same name.
pub fn assert_is_in_the_manual(picture: &Picture, page: &str, name: &str) {
    let (docs, file) =
        (Path::new(env!("CARGO_MANIFEST_DIR")).join("docs"), format!("{page}/{name}.svg"));
    if env::var_os("NINEFOLD_REDRAW").is_some() {
        fs::write(docs.join(&file), picture.svg()).unwrap();
        let png = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{page}-{name}.png"));
        fs::write(png, picture.png().unwrap()).unwrap();
    }
    assert!(
        fs::read_to_string(docs.join(format!("{page}.md"))).unwrap().contains(&file),
        "{name} is not in the manual"
    );
    assert!(
        fs::read_to_string(docs.join(file)).unwrap() == picture.svg(),
        "{name} needs redrawing"
    );
}

/// The page draws its lessons from such lists. A line has a name, a puzzle and the index of a step.
pub fn assert_lists_the_lessons(list: &str, page: &str) {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("docs/{page}/puzzles.txt"));
    env::var_os("NINEFOLD_REDRAW").into_iter().for_each(|_| fs::write(&file, list).unwrap());
    assert_eq!(fs::read_to_string(file).unwrap(), list);
}

#[test]
fn the_manual_has_todays_picture_of_each_technique() {
    let specimens = specimens();
    // Direct claiming is never reached, and there are six nicknames.
    assert_eq!(specimens.len(), Technique::ALL.len() - 1 + 6, "{:?}", specimens.keys());
    let line = |(name, (state, _, number)): (_, &(Game, _, _))| {
        format!("{name} {} {number}\n", state.givens)
    };
    assert_lists_the_lessons(&String::from_iter(specimens.iter().map(line)), "techniques");
    for (name, (state, step, _)) in specimens {
        assert!(name.parse::<StepName>().unwrap().names(&step));
        let picture = Picture::of_step(&state, &step);
        assert_is_in_the_manual(&picture, "techniques", &name);
        assert_eq!(
            picture.svg().contains("dasharray"),
            step.links().iter().any(|link| !link.is_strong),
            "{name}"
        );
    }
}

/// The sizes, colours and weights of a picture's digits, each with how often it comes.
fn styles(picture: &Picture) -> Vec<usize> {
    let mut counts = BTreeMap::new();
    for line in picture.svg().lines().filter(|line| line.starts_with("<text")) {
        *counts
            .entry(line[line.find("font-size").unwrap()..line.find('>').unwrap()].to_owned())
            .or_insert(0) += 1;
    }
    let mut counts = Vec::from_iter(counts.into_values());
    counts.sort_unstable();
    counts
}

#[test]
fn givens_entries_solved_digits_and_a_lone_mark_all_differ() {
    let (mut game, solution) = (Game::new(puzzle(0)), solution_of(&puzzle(0)));
    let (blanks, clues) = (
        Vec::from_iter(Cell::all().filter(|&cell| puzzle(0)[cell].is_none())),
        puzzle(0).clue_count(),
    );
    blanks[..2].iter().for_each(|&cell| game.entries.set(cell, solution[cell]));
    game.marks.set(blanks[2], solution[blanks[2]].unwrap().into());
    assert_eq!(styles(&Picture::of_game(&game)), [1, 2, clues]);
    assert_eq!(styles(&Picture::of_solution(&game, &solution)), [2, clues, 79 - clues]);
}

#[test]
fn a_caption_stays_text_and_a_size_is_kept() {
    let picture = Picture::of_game(&Game::new(puzzle(0))).caption("<b> & \u{1}</svg>").size(300);
    assert!(
        picture.svg().contains(">&lt;b&gt; &amp;  &lt;/svg&gt;<")
            && picture.svg().contains(r#"width="300""#)
    );
    assert_eq!(picture.png().unwrap()[16..20], 300_u32.to_be_bytes());
    assert_eq!(picture.size(0).png(), None);
}

#[cfg(feature = "cli")]
mod commands {
    use super::*;
    use crate::common::command::{command, feed, lines, run, scratch};

    #[test]
    fn a_name_chooses_the_format_and_several_boards_get_numbers() {
        let directory = scratch("pictures");
        let draw = |arguments: &str, input: String| {
            feed(command(arguments).current_dir(&directory), input)
        };
        draw("solve -o one.PNG --size 200", lines(&[puzzle(0)])).ok();
        draw(
            "convert -o some.svg",
            format!("{}\n{}\n{}\n", puzzle(0), &puzzle(1).to_string()[1..], puzzle(2)),
        )
        .failed(2, &[":2:"]);
        draw("generate -n 2 --solution -o new.svg --caption Hello", String::new()).ok();
        draw("hint -o hint.svg", lines(&[puzzle(0)])).ok();
        draw("convert -f line -o text.svg", lines(&[puzzle(0)])).failed(0, &["warning"]);
        draw("convert text.svg -o text.svg", String::new()).failed(2, &["also an input"]);
        let mut names =
            Vec::from_iter(directory.read_dir().unwrap().map(|entry| entry.unwrap().file_name()));
        names.sort();
        assert_eq!(
            names,
            [
                "hint.svg",
                "new-1.svg",
                "new-2.svg",
                "one.PNG",
                "some-1.svg",
                "some-3.svg",
                "text.svg"
            ]
        );
        assert_eq!(
            fs::read_to_string(directory.join("some-3.svg")).unwrap(),
            Picture::of_game(&Game::new(puzzle(2))).svg()
        );
        assert!(fs::read(directory.join("one.PNG")).unwrap().starts_with(b"\x89PNG"));
        run("solve --caption Hello", lines(&[puzzle(0)])).failed(2, &["for pictures"]);
    }

    #[test]
    fn the_page_has_every_step_and_keeps_a_name_as_text() {
        let file = scratch("page").join("<i>.txt");
        fs::write(&file, lines(&[puzzle(0)])).unwrap();
        let page = run(&format!("explain -f html {file:?}"), "").ok();
        assert!(
            page.starts_with("<!DOCTYPE html>")
                && page.contains("&lt;i&gt;.txt")
                && !page.contains("<i>")
        );
        assert_eq!(
            page.matches("<svg ").count(),
            Explanation::new(&puzzle(0)).unwrap().count() + 2
        );
    }
}
