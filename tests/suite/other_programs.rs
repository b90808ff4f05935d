//! Variants as other programs and sites write them.

use ninefold::{Budget, Puzzle};
use serde_json::{Value, json};

use crate::common::command::run;
use crate::common::{puzzle, solution_of};

fn made(kind: &str) -> Puzzle {
    run(&format!("generate --variant {kind} --grade medium --seed 3"), "").ok().parse().unwrap()
}

#[track_caller]
fn assert_is(text: &str, expected: &Puzzle) {
    let read: Puzzle = run("convert -f fpuzzles", text).ok().parse().unwrap();
    let solution = |own: &Puzzle| own.solve(Budget::UNLIMITED).unwrap().value;
    assert_eq!(
        (read.description(), solution(&read)),
        (expected.description(), solution(expected)),
        "{text}"
    );
    assert_eq!(Puzzle::read(text).unwrap(), read);
}

/// The sum of each, and the rows and the columns of its cells from 0.
fn cages(killer: &Puzzle) -> Vec<(usize, Vec<[usize; 2]>)> {
    let document: Value = serde_json::from_str(&killer.to_fpuzzles()).unwrap();
    let place =
        |name: &Value| [1, 3].map(|at| usize::from(name.as_str().unwrap().as_bytes()[at] - b'1'));
    let cage = |own: &Value| {
        let sum = own["value"].as_str().unwrap().parse().unwrap();
        (sum, own["cells"].as_array().unwrap().iter().map(place).collect())
    };
    document["killercage"].as_array().unwrap().iter().map(cage).collect()
}

#[test]
fn a_jigsaw_may_be_two_grids_in_either_order() {
    for kind in ["jigsaw", "6x6,jigsaw"] {
        let jigsaw = made(kind);
        let rows = |cells: Vec<u8>, gap: &str| {
            let cells = Vec::from_iter(cells.iter().map(|&own| char::from(own).to_string()));
            String::from_iter(cells.chunks(jigsaw.size()).map(|row| row.join(gap) + "\n"))
        };
        for (first, gap, between) in
            [(b'0', "", ""), (b'1', " ", "\n"), (b'a', ",", "\nRegions:\n")]
        {
            let regions =
                rows(jigsaw.regions().iter().map(|own| first + own.unwrap()).collect(), gap);
            let givens = rows(jigsaw.givens().to_string().into(), gap);
            assert_is(&format!("{regions}{between}{givens}"), &jigsaw);
            assert_is(&format!("{givens}{between}{regions}"), &jigsaw);
            run("solve", &regions).failed(2, &["a map of a jigsaw's regions"]);
        }
    }
}

#[test]
fn a_killer_may_be_a_list_of_cages() {
    type Name = fn([usize; 2]) -> String;
    let styles: [(&str, Name, &str); 3] = [
        ("% @\n", |[row, column]| format!("{},{}", row + 1, column + 1), " "),
        ("%: @\n", |[row, column]| format!("({row}, {column})"), ", "),
        ("@ = %\n", |[row, column]| format!("R{}C{}", row + 1, column + 1), ", "),
    ];
    for killer in ["killer", "6x6,killer"].map(made) {
        for (form, name, gap) in styles {
            let line = |(sum, cells): (usize, Vec<_>)| {
                form.replace('%', &sum.to_string())
                    .replace('@', &Vec::from_iter(cells.into_iter().map(name)).join(gap))
            };
            let lines = Vec::from_iter(cages(&killer).into_iter().map(line));
            assert_is(&lines.concat(), &killer);
            assert_is(&format!("{}\n{}", lines.len(), lines.concat()), &killer);
            run("solve", lines[1..].concat()).failed(2, &["is in no cage"]);
            run("solve", lines.concat() + &lines[0]).failed(2, &["is in cage 1 and in cage"]);
        }
    }
}

#[test]
fn the_page_of_sudokuwiki_is_the_rule() {
    let link = |page: &str, query: String| format!("https://www.sudokuwiki.org/{page}?{query}");
    let board = |own: &Puzzle| format!("bd={}", own.givens().to_string().replace('.', "0"));
    let [diagonal, jigsaw, killer] = ["diagonal", "jigsaw", "killer"].map(made);
    assert_is(&link("SudokuX.aspx", board(&diagonal)), &diagonal);
    let map = String::from_iter(jigsaw.regions().iter().map(|own| char::from(b'1' + own.unwrap())));
    assert_is(&link("Jigsaw.aspx", format!("shape=33&{}&jigmap={map}", board(&jigsaw))), &jigsaw);

    let (mut colours, mut sums) = ([0; 81], [0; 81]);
    for (sum, cells) in cages(&killer) {
        let is_near =
            |at: usize| cells.iter().any(|[r, c]| r.abs_diff(at / 9) + c.abs_diff(at % 9) == 1);
        let colour =
            (1..).find(|&own| (0..81).all(|at| colours[at] != own || !is_near(at))).unwrap();
        cells.iter().for_each(|[row, column]| colours[9 * row + column] = colour);
        sums[9 * cells[0][0] + cells[0][1]] = sum;
    }
    let (colours, sums) =
        (colours.map(|own: u8| own.to_string()), sums.map(|own| format!("{own:02}")));
    assert_is(
        &link("killersudoku.htm", format!("bd={},{}", colours.concat(), sums.concat())),
        &killer,
    );

    let classic = Puzzle::from(puzzle(0));
    let figures = |bits: u32| [bits / 32, bits % 32].map(|own| char::from_digit(own, 32).unwrap());
    let cells =
        puzzle(0).digits().map(|digit| figures(if digit == 0 { 1022 } else { 1 << digit | 1 }));
    assert_is(
        &link("sudoku.htm", format!("bd={}", String::from_iter(cells.as_flattened()))),
        &classic,
    );
    assert_is(&link("sudoku.htm", board(&classic)), &classic);
    for (text, cause) in [
        (link("jigsaw.aspx", format!("shape=4&{}", board(&jigsaw))), "`jigmap`"),
        (link("Windoku.aspx", board(&classic)), "the page `windoku` may have rules"),
        (link("sudoku.htm", "bd=S9B0a0b".to_owned()), "`S9B`"),
    ] {
        run("solve", text).failed(2, &[cause]);
    }
}

/// From `sgt-solo --generate`, with the only solution of each.
const SOLO: [(&str, &str, &str); 3] = [
    (
        "2x2k:p,aaa__baa__a__a__,6a8a4_3c9_7c3a",
        "a 4×4 puzzle with killer cages",
        "2431312412434312",
    ),
    (
        "5j:c5a3c4e5c2a4c,c_a_a_badb__a_ba__c_",
        "a 5×5 puzzle with jigsaw regions",
        "2345135214421355134214523",
    ),
    (
        "3x2x:6b3d1d5h6d2d5b2",
        "a 6×6 puzzle with 3×2 boxes and a diagonal",
        "612345431526254613523164346251165432",
    ),
];

#[test]
fn solo_s_game_ids_are_read() {
    for (id, kind, answer) in SOLO {
        for text in [id.to_owned(), format!("https://example.org/puzzles/js/solo.html#{id}")] {
            assert_eq!(run("solve -f line", &text).ok(), format!("1 {answer}\n"));
            assert_eq!(Puzzle::read(&text).unwrap().description(), kind);
        }
        run("solve", &id[..id.len() - 2]).failed(2, &["Solo's game id: expected"]);
    }
    run("solve", "3x3db#529619113385357").failed(2, &["a seed of Solo's"]);
    assert_eq!(
        run("convert -f line", format!("3x3:{}", puzzle(0))).ok(),
        format!("{}\n", puzzle(0))
    );
}

#[test]
fn packed_json_is_read_behind_any_host_or_none() {
    let killer = made("6x6,killer");
    // Sixteen ones in a row are two slashes, if they start at the right bit.
    let titled = |count| format!("{}\u{ffff} and more", &"qwzQWZ"[..count]);
    let mut links = (0..=6).map(|count| killer.clone().with_title(&titled(count)).to_link());
    let link = links.find(|own| own[8..].contains("//")).unwrap();
    let packed = link.strip_prefix("https://sudokupad.app/fpuzzles").unwrap();
    for before in
        ["", "fpuzzles", "https://example.org/sudocle/fpuzzles", "http://localhost:8000/?load="]
    {
        assert_is(&format!("{before}{packed}"), &killer);
    }
    assert_eq!(Puzzle::read(link.replace("//", "/")).unwrap().to_link(), link);
}

#[test]
fn keys_that_are_no_rule_are_kept_and_a_rule_in_metadata_counts() {
    let with = |keys: Value| {
        let mut document: Value =
            serde_json::from_str(&Puzzle::from(puzzle(0)).to_fpuzzles()).unwrap();
        document.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
        document
    };
    let keys = json!({ "fogofwar": ["R1C1"], "foglight": ["R2C2"], "successMessage": "Hi", "metadata": { "source": "x" } });
    let solved = format!("1 {}\n", solution_of(&puzzle(0)));
    assert_eq!(run("solve -f line", with(keys.clone()).to_string()).ok(), solved);
    assert_eq!(run("convert", with(keys.clone()).to_string()).ok(), format!("{}\n", with(keys)));
    let read = |document: Value| document.to_string().parse::<Puzzle>().unwrap();
    let lifted = read(with(
        json!({ "metadata": { "antiking": "true", "title": "T", "rules": "No 5 is red." } }),
    ));
    assert_eq!(lifted, read(with(json!({ "antiking": true, "ruleset": "No 5 is red." }))));
    assert_eq!(lifted.title(), Some("T"));

    let mut boxless = with(json!({}));
    let rows = boxless["grid"].as_array_mut().unwrap().iter_mut();
    rows.flat_map(|row| row.as_array_mut().unwrap()).for_each(|cell| cell["region"] = (-1).into());
    assert_eq!(read(boxless).description(), "a 9×9 puzzle with no boxes");
}
