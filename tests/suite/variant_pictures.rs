//! Pictures of variants, and the gallery of the manual. `NINEFOLD_REDRAW=1 cargo test pictures::` redraws that.

use std::collections::BTreeSet;

use ninefold::picture::Picture;
use ninefold::variant::{Explanation, Game, Technique};
use ninefold::{Budget, Generator, Grade, Puzzle};
use serde_json::{Value, json};

use crate::common::generated;
use crate::pictures::{assert_is_in_the_manual, assert_lists_the_lessons};

fn game(size: usize, rules: Value) -> Game {
    let mut document = json!({ "size": size, "grid": vec![vec![json!({}); size]; size] });
    rules.as_object().unwrap().iter().for_each(|(key, value)| document[key] = value.clone());
    Game::new(document.to_string().parse().unwrap())
}

/// The rules that the generator does not invent.
fn others() -> [Game; 2] {
    let line = |cells: &str| json!([{ "lines": [Vec::from_iter(cells.split(' '))] }]);
    let lines = json!({
        "palindrome": line("R1C1 R1C2 R2C3 R2C4"),
        "whispers": line("R1C6 R1C7 R2C8 R2C9"),
        "renban": line("R3C1 R3C2 R4C3 R4C4"),
        "nabner": line("R3C6 R3C7 R4C8"),
        "entropicline": line("R5C1 R5C2 R6C3 R6C4"),
        "modularline": line("R5C6 R5C7 R6C8 R6C9"),
        "regionsumline": line("R7C1 R7C2 R7C3 R7C4"),
        "zipperline": line("R7C5 R7C6 R7C7 R7C8 R7C9"),
        "slowthermometer": line("R8C1 R9C2 R9C3"),
        "betweenline": line("R8C4 R9C5 R8C6"),
        "doublearrow": line("R9C7 R8C8 R9C9"),
    });
    let signs = json!({
        "littlekillersum": [{ "cell": "R0C2", "direction": "DR", "value": "17" }],
        "xsum": [{ "cell": "R2C0", "value": "12" }],
        "skyscraper": [{ "cell": "R7C5", "value": "3" }],
        "quadruple": [{ "cells": ["R2C1", "R2C2", "R3C1", "R3C2"], "values": [1, 4, 5] }],
        "maximum": [{ "cell": "R5C2" }],
        "minimum": [{ "cell": "R3C4" }],
        "clone": [{ "cells": ["R1C5", "R1C6"], "cloneCells": ["R6C3", "R6C4"] }],
        "columnindexer": [{ "cells": ["R6C1"] }],
        "rowindexer": [{ "cells": ["R1C1"] }],
        "boxindexer": [{ "cells": ["R6C6"] }],
        "arrow": [{ "cells": ["R4C5", "R4C6"], "lines": [["R4C5", "R5C4", "R4C3", "R4C2"]] }],
    });
    [game(9, lines), game(6, signs)]
}

/// One of each thing that a setter can draw.
fn with_drawings() -> Game {
    let mut grid = vec![vec![json!({}); 6]; 6];
    grid[0][4] = json!({ "c": "#FFE060" });
    grid[0][5] = json!({ "cArray": ["#FFA0A0", "#B0FFB0"] });
    grid[1][5] = json!({ "c": "#000000", "value": 4, "given": true });
    game(
        6,
        json!({
            "grid": grid,
            "title": "Drawn by hand",
            "author": "A setter",
            "ruleset": "The setter's own words follow the rules that are enforced.",
            "line": [{ "lines": [["R1C1", "R2C2", "R2C3"]], "outlineC": "#60C060", "width": 0.5 }],
            "circle": [{ "cells": ["R3C1", "R3C2", "R4C1", "R4C2"], "baseC": "#FFF", "value": "7" }],
            "rectangle": [
                { "cells": ["R3C4"], "baseC": "#D0D0FF", "outlineC": "#0000FF", "angle": 45 },
                { "cells": ["R5C5", "R5C6"], "baseC": "#FF800060", "outlineC": "#0000", "width": 1.8 },
            ],
            "text": [
                { "cells": ["R0C3"], "value": "12", "fontC": "#C00000" },
                { "cells": ["R4C7"], "value": "odd", "size": 0.75, "angle": 90 },
            ],
            "cage": [{ "cells": ["R5C1", "R6C1", "R6C2"], "value": "<9", "outlineC": "#0000FF" }],
        }),
    )
}

#[test]
fn the_manual_has_todays_gallery() {
    let kinds = [
        "killer",
        "jigsaw",
        "thermo",
        "arrow",
        "kropki,xv",
        "odd-even,windoku",
        "sandwich,diagonal",
        "whispers,renban",
        "6x6,killer",
    ];
    let mut gallery = Vec::from_iter(kinds.map(|kinds| {
        (
            kinds.replace(',', "-"),
            Picture::of_variant(&Game::new(generated(kinds, Grade::Medium, 0).puzzle)),
        )
    }));
    let [lines, signs] = others().map(|game| Picture::of_variant(&game));
    gallery.extend([("lines".to_owned(), lines.black_ink()), ("signs".to_owned(), signs)]);
    gallery.push(("drawings".to_owned(), Picture::of_variant(&with_drawings())));
    let start = Game::new(generated("6x6,killer", Grade::Extreme, 1).puzzle);
    let mut explanation = Explanation::new(&start, Budget::UNLIMITED).unwrap().unwrap();
    let mut steps = std::iter::from_fn(|| Some((explanation.state(), explanation.next()?)));
    let (state, step) = steps.find(|(_, step)| !step.chain().is_empty()).unwrap();
    gallery.push(("step".to_owned(), Picture::of_variant_step(&state, &step)));
    for (name, picture) in gallery {
        assert_is_in_the_manual(&picture, "variants", &name);
    }
}

#[test]
fn the_manual_has_todays_lesson_on_each_technique_of_the_rules() {
    let mut list = String::new();
    for (technique, kinds, grade) in [
        (Technique::Combinations, "6x6,sandwich", Grade::Medium),
        (Technique::LeastAndGreatest, "arrow", Grade::Medium),
        (Technique::RulePointing, "6x6,killer", Grade::Medium),
        (Technique::RuleClaiming, "6x6,renban", Grade::Medium),
        (Technique::DigitClasses, "whispers", Grade::Medium),
        (Technique::CompetingClues, "6x6,killer", Grade::Hard),
        (Technique::InniesAndOuties, "6x6,killer", Grade::Medium),
        (Technique::Leftovers, "6x6,jigsaw", Grade::Medium),
        (Technique::LinkedClues, "6x6,kropki", Grade::Hard),
        (Technique::EqualCells, "anti-knight", Grade::Hard),
        (Technique::FinnedFish, "6x6,diagonal", Grade::Hard),
    ] {
        let example = |number| {
            let puzzle = generated(kinds, grade, number).puzzle;
            let steps = Explanation::new(&Game::new(puzzle.clone()), Budget::UNLIMITED);
            let mut steps = steps.unwrap().unwrap();
            let steps = std::iter::from_fn(|| Some((steps.state(), steps.next()?)));
            let found = steps.enumerate().find(|(_, (_, step))| step.technique() == technique)?;
            Some((puzzle, found))
        };
        let (puzzle, (index, (state, step))) =
            (0..100).find_map(example).unwrap_or_else(|| panic!("no {technique}"));
        let picture = Picture::of_variant_step(&state, &step);
        assert_is_in_the_manual(&picture, "variant-techniques", technique.name());
        list += &format!("{technique} {} {index}\n", puzzle.to_link());
    }
    assert_lists_the_lessons(&list, "variant-techniques");
}

#[test]
fn black_ink_leaves_only_greys_and_no_word_of_colour() {
    let classic = ninefold::Game::new(Generator::new(1).puzzle(0));
    let hint = Picture::of_hint(&classic, &classic.hint().unwrap(), ninefold::Level::Full);
    for picture in others().map(|game| Picture::of_variant(&game)).into_iter().chain([hint]) {
        let is_grey = |svg: String| {
            svg.split("=\"#").skip(1).all(|hex| hex[..2] == hex[2..4] && hex[..2] == hex[4..6])
        };
        assert!(!is_grey(picture.svg()));
        let black = picture.black_ink();
        assert!(is_grey(black.svg()));
        assert!(
            ["red ", "green", "blue", "purple", "yellow", "orange", "teal", "lavender"]
                .iter()
                .all(|word| !black.rules().contains(word))
        );
    }
}

#[test]
fn kinds_of_line_differ_in_more_than_colour() {
    let keys = [
        "palindrome",
        "whispers",
        "renban",
        "nabner",
        "entropicline",
        "modularline",
        "regionsumline",
        "zipperline",
        "thermometer",
        "slowthermometer",
        "betweenline",
        "doublearrow",
    ];
    let shapes = BTreeSet::from(keys.map(|key| {
        let svg = Picture::of_variant(&game(
            6,
            json!({ key: [{ "lines": [["R1C1", "R1C2", "R1C3"]] }] }),
        ))
        .bare()
        .svg();
        String::from_iter(svg.split("=\"#").map(|part| &part[6..]))
    }));
    assert_eq!(shapes.len(), keys.len());
}

#[test]
fn a_cage_s_sum_keeps_clear_of_the_marks() {
    for size in [4, 9, 16] {
        let mut grid = vec![vec![json!({}); size]; size];
        grid[0][0] = json!({ "centerPencilMarks": [1, 2] });
        let rules =
            json!({ "grid": grid, "killercage": [{ "cells": ["R1C1", "R1C2"], "value": "16" }] });
        let svg = Picture::of_variant(&game(size, rules)).svg();
        let [sum, mark] = [">16<", ">1<"].map(|text| {
            let line = svg.lines().find(|line| line.contains(text)).unwrap();
            [" y=\"", "size=\""].map(|key| {
                line.split(key).nth(1).unwrap().split('"').next().unwrap().parse::<f32>().unwrap()
            })
        });
        // Figures are 0.73 of their type's size high.
        assert!(sum[0] < mark[0] - 0.73 * mark[1], "{size}: {sum:?} and {mark:?}");
    }
}

#[test]
fn a_title_stays_text() {
    let svg = Picture::of_variant(&game(4, json!({ "title": "<b>&\u{1}", "author": "A" }))).svg();
    assert!(svg.contains(">&lt;b&gt;&amp; , by A<"), "{svg}");
}

#[test]
fn a_setter_s_drawings_and_words_are_shown_once_even_after_a_link() {
    let own: Puzzle = include_str!("../data/rule-only-drawn.json").parse().unwrap();
    let svg = Picture::of_variant(&Game::new(own.clone())).svg();
    assert_eq!(svg.matches("stroke=\"#cccccc\"").count(), 5);
    assert_eq!(svg.matches("Digits rise along each grey line").count(), 1);
    // A link has drawings and sentences for the rules that SudokuPad does not know.
    for game in others().into_iter().chain([Game::new(own), with_drawings()]) {
        let linked = Game::new(game.puzzle().to_link().parse().unwrap());
        assert_eq!(Picture::of_variant(&linked).svg(), Picture::of_variant(&game).svg());
    }
}

#[test]
fn a_drawing_is_data_and_is_never_left_out_in_silence() {
    let drawn = |key: &str, own: Value| Picture::of_variant(&game(4, json!({ key: [own] })));
    let text = drawn("text", json!({ "cells": ["R1C1"], "value": "</text>&\u{1}" }));
    assert!(text.omission().is_none() && text.svg().contains(">&lt;/text&gt;&amp; <"));
    assert_eq!(drawn("cage", json!({ "value": "rules: Odd." })).remarks(), "Odd.");
    for (key, drawing, cause) in [
        ("line", json!({ "lines": [["R1C1", "R1C2"]], "outlineC": "\"/><a" }), "a colour"),
        ("line", json!({ "lines": [["R1C1", "R1C99"]] }), "too far"),
        ("line", json!(7), "a cell"),
        ("circle", json!({ "cells": ["R1C1"], "width": 1e30 }), "`width`"),
        ("rectangle", json!({ "cells": [] }), "no cells"),
        ("cage", json!({ "cells": ["R0C1"] }), "on the board"),
    ] {
        let picture = drawn(key, drawing);
        let omission = picture.omission().unwrap();
        assert!(omission.contains(cause) && omission.contains(key), "{omission}");
        assert!(picture.remarks().contains(omission) && !picture.svg().contains("<a"));
    }
}
