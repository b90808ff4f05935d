//! Books from plans, with variants, and in a series.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use ninefold::Puzzle;
use ninefold::picture::Picture;
use ninefold::variant::Game;
use serde_json::{Value, json};

use crate::books::{operands, pages, texts};
use crate::common::command::{Run, command, feed, lines, scratch};
use crate::common::puzzle;

fn within(directory: &Path, arguments: &str) -> Run {
    feed(command(&format!("book {arguments}")).current_dir(directory), "")
}

fn rows(path: &Path) -> Vec<Value> {
    fs::read_to_string(path)
        .unwrap()
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn the_plan_of_a_command_line_gives_the_same_book() {
    let directory = scratch("same-plan");
    fs::write(directory.join("own.txt"), lines(&[0, 1, 2, 3, 4, 5].map(puzzle))).unwrap();
    for flags in [
        "--seed 18446744073709551615 -n 5 --skip 3 --symmetry mirror --clues 30- --rating 1-4.2",
        "--seed 7 --grade hard:2,easy:3 --bound --paper 6x9 --margin 15mm --copyright A\\B --copyright C",
        "--seed 7 --variant 6x6,killer --grade easy,medium -n 4 --title \"Zoë's 1\" --large-print",
        "--seed 7 --variant 4x4 --variant 6x6,diagonal --grade easy:2 --language fr --bound --cream",
        "own.txt --grade easy,medium,hard,expert,extreme --per-page 2 --input-format line",
    ] {
        within(&directory, &format!("{flags} -o flags.pdf")).ok();
        let plan = within(&directory, &format!("{flags} --print-plan")).ok();
        fs::write(directory.join("plan.toml"), &plan).unwrap();
        assert_eq!(within(&directory, "--plan plan.toml --print-plan").ok(), plan);
        within(&directory, "--plan plan.toml -o plan.pdf").ok();
        let [by_flags, by_plan] =
            ["flags.pdf", "plan.pdf"].map(|name| fs::read(directory.join(name)).unwrap());
        assert!(by_flags == by_plan, "{flags}");
    }
}

#[test]
fn a_mistake_in_a_plan_gets_its_line() {
    let directory = scratch("bad-plan");
    for (text, place, cause) in [
        ("title = Winter", "1", "not TOML"),
        ("\ntitel = 'A'", "2: titel", "the keys here are"),
        ("version = 3", "1: version", "version 1 or 2"),
        ("paper = 'b9'", "1: paper", "a4, a5"),
        ("language = 'xx'", "1: language", "de, fr"),
        ("\n[[section]]\ngrade = 'easy:1,hard'", "2", "every grade a count"),
        ("bound = 'yes'", "1: bound", "true or false"),
        ("[[section]]\ncount = -1", "2: count", "whole number"),
        ("[[section]]\n\ngrade = 'evil'", "3: grade", "evil"),
        ("\n[[section]]\nclues = 16", "2", "17 to 81"),
        ("[[section]]\nfiles = 'a'\nsymmetry = 'mirror'", "3: symmetry", "the keys here are"),
        ("\n\n[[section]]\nvariant = 'killer'\nper_page = 6", "3", "clues of 7 pt"),
        ("[[sections]]", "1: sections", "[[section]]"),
        ("[words]\npuzzel = 'A'", "2: puzzel", "no word has this key"),
        ("[words]\npuzzle = 'Nr. {nummer}'", "2: puzzle", "has {number}"),
        ("[words]\neasy = '易'", "2: easy", "`易` (U+6613)"),
        ("[words]\neasy = 'سهل'", "2: easy", "shaping"),
        ("[[page]]\nplace = 'middle'", "2: place", "front or back"),
    ] {
        fs::write(directory.join("p"), format!("{text}\n[[section]]\ncount = 900000")).unwrap();
        within(&directory, "--plan p -o book.pdf").failed(2, &[&format!("p:{place}: "), cause]);
        assert!(!directory.join("book.pdf").exists());
    }
}

#[test]
fn a_second_volume_shares_nothing_with_the_first() {
    let directory = scratch("series");
    for variant in ["9x9", "6x6,thermo", "4x4"] {
        let [one, two] = match variant {
            "4x4" => ["easy:20"; 2],
            _ => ["easy:15,medium:5", "easy:5,medium:15"],
        };
        let volume = |grades: &str, name: &str, more: &str| {
            let flags =
                format!("--seed 7 --variant {variant} --grade {grades} --puzzles-output {name}");
            within(&directory, &format!("{flags} -o book.pdf {more}")).ok();
            let key = if variant == "4x4" { "puzzle" } else { "solution" };
            HashSet::<String>::from_iter(
                rows(&directory.join(name)).iter().map(|row| row[key].to_string()),
            )
        };
        let first = volume(one, "1.json", "");
        assert!(!first.is_disjoint(&volume(two, "2.json", "")));
        let second = volume(two, "2.json", "--against 1.json");
        assert!(first.len() == 20 && second.len() == 20 && first.is_disjoint(&second), "{variant}");
    }
    let said = within(&directory, "-n 2 -o drawn.pdf").err;
    let seed = said.trim().strip_prefix("ninefold: the seed is ").unwrap();
    within(&directory, &format!("-n 2 -o again.pdf --seed {seed}")).ok();
    assert!(
        fs::read(directory.join("drawn.pdf")).unwrap()
            == fs::read(directory.join("again.pdf")).unwrap()
    );
}

#[test]
fn clues_keep_to_the_limits_or_are_refused() {
    let (directory, mut refused) = (scratch("clue-limits"), 0);
    for variant in ["killer", "sandwich,arrow", "6x6,kropki,xv", "6x6,jigsaw,whispers", "16x16"] {
        for layout in ["", "--paper 6x9 --bound", "--paper letter --large-print", "--per-page 6"] {
            let run =
                within(&directory, &format!("--seed 1 -n 1 --variant {variant} {layout} -o b.pdf"));
            if run.status != 0 {
                refused += 1;
                assert!(!layout.is_empty());
                run.failed(2, &["pt need"]);
                continue;
            }
            let all = pages(&fs::read(directory.join("b.pdf")).unwrap()).join("\n");
            let least =
                |operator| operands(&all, operator, 0).into_iter().reduce(f32::min).unwrap();
            let least_type = if layout.contains("large") { 16.0 } else { 7.0 };
            assert!(least("w") >= 0.75 && least("Tf") >= least_type, "{variant} {layout}");
            assert!(operands(&all, "rg", 0).is_empty() && operands(&all, "RG", 0).is_empty());
        }
    }
    assert!((1..6).contains(&refused), "{refused}");
}

#[test]
fn an_earlier_plan_is_told_that_its_variants_differ() {
    let directory = scratch("earlier-plan");
    for (version, kind, differs) in [(1, "4x4", true), (1, "9x9", false), (2, "4x4", false)] {
        let plan =
            format!("version = {version}\nseed = 7\n[[section]]\ncount = 1\nvariant = '{kind}'");
        fs::write(directory.join("plan.toml"), plan).unwrap();
        let run = within(&directory, "--plan plan.toml -o book.pdf");
        assert_eq!(
            run.err.contains("differ from those that the earlier release"),
            differs,
            "{run:?}"
        );
        run.ok();
    }
}

/// The file is a plan of version 1, which must keep its meaning.
#[test]
#[ignore = "needs pdftotext; ci/test runs it"]
fn a_german_book_has_no_english_word_and_its_list_leads_to_its_pages() {
    let directory = scratch("german");
    fs::copy("tests/data/plan-version-1.toml", directory.join("plan.toml")).unwrap();
    within(&directory, "--plan plan.toml -o book.pdf --puzzles-output list.json").ok();
    let (pages, rows) = (texts(&directory.join("book.pdf")), rows(&directory.join("list.json")));
    let all = pages.concat().to_lowercase();
    for word in ["puzzle", "easy", "hard", "answer", "page", "the ", "each", " to ", "rights"] {
        assert!(!all.contains(word), "{word}");
    }
    assert!(pages[3].contains("Vorwort") && all.contains("käfig") && rows.len() == 18);
    for row in rows {
        let page = |key: &str| &pages[row[key].as_u64().unwrap() as usize - 1];
        let label = format!("Rätsel {}", row["number"]);
        assert!(
            page("page").contains(&label)
                && page("page").contains(row["section"].as_str().unwrap())
        );
        assert!(page("page").contains(&format!("Lösung auf Seite {}", row["answer_page"])));
        let answers = page("answer_page").replace([' ', '\n'], "");
        assert!(answers.contains(row["solution"].as_str().unwrap()), "{label}");
    }
}

#[test]
#[ignore = "needs pdftotext; ci/test runs it"]
fn a_language_names_the_variants_and_a_plan_overrules_it() {
    let directory = scratch("language");
    let plan = "language = 'de'\nbound = true\npaper = '5x8'\nseed = 1\n\
        [[section]]\nvariant = 'diagonal'\ngrade = 'easy:2,medium:1'\n\
        [[section]]\nvariant = '6x6,killer,thermo'\ncount = 1\n[words]\npuzzle = 'Nr. {number}'";
    fs::write(directory.join("plan.toml"), plan).unwrap();
    within(&directory, "--plan plan.toml -o book.pdf --puzzles-output list.json").ok();
    let rows = rows(&directory.join("list.json"));
    let column = |key: &str| Vec::from_iter(rows.iter().map(|row| row[key].as_str().unwrap()));
    assert_eq!(column("grade")[..3], ["easy", "easy", "medium"]);
    assert_eq!(column("section")[2..], ["Diagonalen", "6×6, Killer, Thermometer"]);
    let pages = texts(&directory.join("book.pdf"));
    for row in [&rows[0], &rows[3]] {
        let page = row["page"].as_u64().unwrap() as usize;
        let rules = &pages[page - 2];
        assert!(rules.contains("So geht’s") && rules.contains("Ein Beispiel"), "{rules}");
        assert!(pages[page - 1].contains(&format!("Nr. {}", row["number"])));
    }
}

#[test]
fn a_board_with_letters_lists_them_and_its_word_is_no_drawing() {
    let row = |cell: Value| vec![cell; 4];
    let grid = [row(json!({})), row(json!({ "c": "#D0D0FF" })), row(json!({})), row(json!({}))];
    let mut own = json!({ "size": 4, "shape": { "symbols": "WORD" }, "grid": grid });
    let rules = |own: &Value| {
        let puzzle: Puzzle = own.to_string().parse().unwrap();
        assert!(puzzle.notices().is_empty());
        Picture::of_variant(&Game::new(puzzle)).rules()
    };
    assert_eq!(
        rules(&own),
        "The letters are D, O, R and W, and none repeats in a row, a column or a box.\n\
         The shaded cells spell a word."
    );
    own["odd"] = json!([{ "cell": "R1C1" }]);
    assert!(rules(&own).replace('\u{a0}', "").contains("D=4, O=2, R=3 and W=1"));
}

#[test]
fn a_book_that_its_limit_stops_leaves_the_file_alone() {
    let directory = scratch("stopped-book");
    fs::write(directory.join("slow.json"), crate::variant_budgets::SLOW_TO_GRADE).unwrap();
    fs::write(directory.join("book.pdf"), "finished").unwrap();
    for (flags, cause) in [
        ("slow.json --time-limit 0.000001", "slow.json:1: undecided at --time-limit"),
        ("--seed 1 --grade easy:1,extreme:9 --attempts 20", "gave up on puzzle"),
        (
            "--seed 1 --variant 4x4,diagonal --symmetry half-turn -n 900000",
            "no more different puzzles",
        ),
    ] {
        within(&directory, &format!("{flags} -o book.pdf --puzzles-output list.csv"))
            .failed(1, &[cause, "nothing was written to book.pdf"]);
        assert_eq!(fs::read(directory.join("book.pdf")).unwrap(), b"finished", "{flags}");
        assert_eq!(fs::read_dir(&directory).unwrap().count(), 2, "{flags}");
    }
}

#[test]
fn a_setter_s_puzzle_keeps_its_drawings_and_its_stated_solution() {
    let directory = scratch("setter-book");
    let own: Value = serde_json::from_str(include_str!("../data/rule-only-drawn.json")).unwrap();
    let print = |key: &str, value: Value| {
        let mut changed = own.clone();
        changed[key] = value;
        fs::write(directory.join("own.json"), changed.to_string()).unwrap();
        within(&directory, "own.json -o book.pdf --puzzles-output list.json")
    };
    print("author", "A".into()).failed(0, &["own.json:1: ", "was not enforced"]);
    let stated = own["solution"].to_string().replace(['[', ',', ']'], "");
    assert_eq!(rows(&directory.join("list.json"))[0]["solution"], stated);
    let pages = pages(&fs::read(directory.join("book.pdf")).unwrap());
    assert_eq!(operands(&pages[2], "G", 0).iter().filter(|&&grey| grey == 0.8).count(), 5);
    print("solution", Value::Null).failed(2, &["needs a `solution`"]);
    print("ruleset", "数".into()).failed(2, &["own.json:1: ", "U+6570", "--font"]);
    print("text", json!([{ "value": "A" }])).failed(2, &["`text`: it has no cells"]);
}

#[test]
#[ignore = "needs pdftotext; ci/test runs it"]
fn a_setter_s_words_are_printed_once() {
    let directory = scratch("setter-words");
    fs::copy("tests/data/rule-only-drawn.json", directory.join("own.json")).unwrap();
    within(&directory, "own.json -o book.pdf").ok();
    let pages = texts(&directory.join("book.pdf"));
    for (page, words) in [(1, "Digits rise along each grey line"), (2, "Grey lines")] {
        assert!(pages[page].contains(words) && pages.concat().matches(words).count() == 1);
    }
}

#[test]
fn a_plan_goes_to_the_output_unless_that_is_a_pdf() {
    let directory = scratch("plan-output");
    let plan = within(&directory, "--seed 1 --print-plan").ok();
    assert_eq!(within(&directory, "--seed 1 --print-plan -o plan.toml").ok(), "");
    assert_eq!(fs::read_to_string(directory.join("plan.toml")).unwrap(), plan);
    within(&directory, "--seed 1 --print-plan -o book.pdf").failed(2, &["writes TOML"]);
    assert!(!directory.join("book.pdf").exists());
}
