//! Books, measured as a printer would.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;

use flate2::read::ZlibDecoder;
use ninefold::book::{Book, BookError, Paper, Problem, Section};
use ninefold::{Generator, Grade, rate};

use crate::common::command::{command, feed, lines, run, scratch};
use crate::common::{grid, puzzle, recipe, solution_of};

fn book(name: &str, arguments: &str, input: &str) -> PathBuf {
    let directory = scratch(name);
    feed(command(&format!("book -o book.pdf {arguments}")).current_dir(&directory), input).ok();
    directory.join("book.pdf")
}

fn tool(program: &str, options: &str, path: &Path, last: &str) -> String {
    let mut command = Command::new(program);
    let output = command
        .args(options.split_whitespace())
        .arg(path)
        .args(last.split_whitespace())
        .output()
        .unwrap();
    assert!(output.status.success(), "{command:?}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}

pub fn texts(path: &Path) -> Vec<String> {
    tool("pdftotext", "-raw", path, "-").split_terminator('\x0c').map(str::to_owned).collect()
}

/// The operators of each page, whose streams come first in the file.
pub fn pages(pdf: &[u8]) -> Vec<String> {
    let after = |word: &'static [u8]| (0..pdf.len()).filter(move |&at| pdf[..at].ends_with(word));
    let inflated = |start: usize| {
        let mut text = String::new();
        ZlibDecoder::new(&pdf[start..]).read_to_string(&mut text).unwrap();
        text
    };
    after(b"\nstream\n").take(after(b"/Type /Page\n").count()).map(inflated).collect()
}

/// The number that stands so far before the operator, wherever that is used.
pub fn operands(page: &str, operator: &str, back: usize) -> Vec<f32> {
    let lines = page.lines().filter_map(|line| line.strip_suffix(operator)?.strip_suffix(' '));
    lines.map(|line| line.rsplit(' ').nth(back).unwrap().parse().unwrap()).collect()
}

fn problems(count: u64) -> Vec<Problem> {
    Generator::new(1).puzzles(0..count).iter().map(|puzzle| Problem::new(puzzle).unwrap()).collect()
}

#[test]
fn every_layout_keeps_to_the_limits_or_is_refused() {
    let (problems, mut refused) = (problems(13), 0);
    for paper in ["a4", "a5", "letter", "6x9", "5x8", "4x6", "11x8.5", "2.5x3", "90x300mm"] {
        for (is_bound, is_large_print) in
            [(false, false), (true, false), (false, true), (true, true)]
        {
            for per_page in [1, 2, 4, 6] {
                let mut book =
                    Book::new("A title that is far too long for the running head of most pages");
                (book.paper, book.per_page) = (paper.parse().unwrap(), per_page);
                (book.is_bound, book.is_large_print) = (is_bound, is_large_print);
                let Ok(pdf) = book.print(&problems) else {
                    assert!(matches!(book.check(), Err(BookError::Fit(_))), "{book:?}");
                    assert!(
                        per_page != book.suitable_per_page()
                            || !["a4", "a5", "letter", "6x9"].contains(&paper)
                    );
                    refused += 1;
                    continue;
                };
                let pages = pages(&pdf);
                let least = |operator| {
                    operands(&pages.join("\n"), operator, 0).into_iter().reduce(f32::min).unwrap()
                };
                assert!(
                    least("w") >= 0.75 && least("Tf") >= if is_large_print { 16.0 } else { 7.0 },
                    "{book:?}"
                );
                assert!(!is_bound || pages.len().is_multiple_of(2));
            }
        }
    }
    assert!((10..72).contains(&refused), "{refused}");
}

#[test]
fn the_gutter_grows_with_the_book() {
    let problems = problems(800);
    let mut book = Book::new("Thick");
    (book.paper, book.is_bound, book.per_page) = (Paper::inches(5.0, 8.0).unwrap(), true, 1);
    for (count, range, gutter) in [
        (50, 1..=150, 27.0),
        (200, 151..=300, 36.0),
        (350, 301..=500, 45.0),
        (520, 501..=700, 54.0),
    ] {
        let pages = pages(&book.print(&problems[..count]).unwrap());
        assert!(range.contains(&pages.len()));
        for (page, content) in (1..).zip(pages) {
            let [left, right] = if page % 2 == 1 { [gutter, 18.0] } else { [18.0, gutter] };
            let places = ["m", "l", "Td"].map(|operator| operands(&content, operator, 1)).concat();
            assert!(
                places.iter().all(|x| (left + 2.0..=358.0 - right).contains(x)),
                "{count} {page}"
            );
        }
    }
    assert!(book.print(&problems).unwrap_err().to_string().contains("no more than 828"));
}

#[test]
fn large_print_never_has_smaller_digits() {
    let problems = problems(1);
    for paper in ["a4", "a5", "letter", "6x9", "8x10"] {
        for (is_bound, per_page) in
            [true, false].into_iter().flat_map(|own| [1, 2, 4].map(|n| (own, n)))
        {
            let digits = |is_large_print| {
                let mut book = Book::new("Sudoku");
                (book.paper, book.per_page) = (paper.parse().unwrap(), per_page);
                (book.is_bound, book.is_large_print) = (is_bound, is_large_print);
                let pages = pages(&book.print(&problems).ok()?);
                let sizes = operands(&pages[pages.len() - if is_bound { 4 } else { 2 }], "Tf", 0);
                Some(sizes[sizes.len() - 2])
            };
            assert!(
                digits(true).is_none_or(|large| large >= digits(false).unwrap()),
                "{paper} {per_page}"
            );
        }
    }
}

#[test]
fn a_printer_s_rules_are_kept() {
    let print = |arguments: &str| run(&format!("book --seed 1 -o - {arguments}"), "");
    let has = |pdf: &str| ["/Outlines", "/Producer", "/Length1"].map(|key| pdf.contains(key));
    assert_eq!(has(&print("-n 1").ok()), [true; 3]);
    let thin = print("-n 1 --bound").failed(0, &["8 pages", "0.018 in", "no fewer than 24"]);
    assert_eq!(has(&thin), [false, false, true]);
    print("-n 560 --bound --per-page 1 --paper 8.5x11")
        .failed(0, &["no more than 590 pages of letter"]);
    assert!(!print("-n 560 --bound --per-page 1").err.contains("warning"));
    print("-n 200 --bound --per-page 1 --inner-margin 0.4").failed(2, &["inner margin of 0.5 in"]);
    print("-n 520 --bound --cream --per-page 1 --paper letter").failed(0, &["550 pages", "cream"]);
    print("--bound --paper 8.6x11").failed(2, &["4 to 8.5 in wide", "8.60 by 11.00"]);
    print("--bound --paper 5x5.9").failed(2, &["6 to 11.69 in high"]);
    print("--bound --margin 3mm").failed(2, &["0.25 in or more"]);
    let path = book(
        "margins",
        "--seed 1 -n 1 --per-page 1 --paper 6x9 --margin 1in --bound --inner-margin 38.1mm",
        "",
    );
    let places = operands(&pages(&fs::read(path).unwrap())[4], "l", 1);
    assert!(
        places.iter().all(|x| (108.0..=360.0).contains(x)) && places.iter().any(|&x| x < 110.0)
    );
}

#[test]
fn a_newspaper_gets_one_board_with_its_caption() {
    let table = format!("day,puzzle\nMonday,{}\n", puzzle(0));
    let grade = rate(&puzzle(0)).unwrap().rating.grade();
    let svg = run("convert -f svg --caption \"{day} {number} {grade} {x} {\"", &table).ok();
    assert!(svg.contains(&format!(">Monday 1 {grade} {{x}} {{<")), "{svg}");
    let pdf = run("convert -f pdf --size 300", &table).ok();
    assert!(pdf.starts_with("%PDF") && pdf.contains("/MediaBox [0 0 300 300]"));
    run("convert -f pdf --caption 数", &table).failed(1, &["U+6570"]);
}

#[test]
fn a_cover_fits_its_book_and_leaves_room_for_the_barcode() {
    let (problems, mut book) = (problems(120), Book::new("Sudoku"));
    (book.paper, book.is_bound, book.has_cover) = ("6x9".parse().unwrap(), true, true);
    for (count, is_cream, thickness) in [(9, false, 0.002252), (120, true, 0.0025)] {
        book.is_cream = is_cream;
        let problems = problems[..count].to_vec();
        let sections = [Section { problems, per_page: Some(1), ..Section::default() }];
        let printed = book.print_sections(&sections).unwrap();
        let cover = printed.cover.unwrap();
        let text = String::from_utf8_lossy(&cover);
        let size = text.split_once("/MediaBox [0 0 ").unwrap().1.split_once(" 666]").unwrap().0;
        let inches = 12.25 + pages(&printed.pdf).len() as f32 * thickness;
        assert!((size.parse::<f32>().unwrap() - 72.0 * inches).abs() < 0.01, "{size}");
        let page = pages(&cover).concat();
        let mut places = operands(&page, "Td", 1).into_iter().zip(operands(&page, "Td", 0));
        assert!(places.all(|(x, y)| x > 441.0 || y > 72.0 * (0.125 + 0.25 + 1.2)));
        assert_eq!(page.contains(" Tm"), count > 100, "the spine's text");
    }
    run("book -o - --cover c.pdf -n 1", "").failed(2, &["--bound"]);
    run("book -o - --cover - --bound -n 1", "").failed(2, &["different files"]);
    run("book -o - --bound -n 1 --cover-colour red", "").failed(2, &["--cover-colour: expected"]);
}

#[test]
fn a_picture_for_print_keeps_to_the_limits_or_names_its_size() {
    let killer = run("generate --seed 1 --variant killer --grade easy", "").ok();
    run("convert -f pdf --size 170", &killer).failed(1, &["a size of 214 or more"]);
    run("convert -f pdf --size 213", &killer).failed(1, &["a size of 214 or more"]);
    let directory = scratch("print");
    for (task, size) in [("convert", 214), ("solve", 90), ("hint", 600)] {
        let mut command = command(&format!("{task} --size {size} -o board.pdf"));
        feed(command.current_dir(&directory), &killer).ok();
        let page = pages(&fs::read(directory.join("board.pdf")).unwrap()).concat();
        let least = |operator| operands(&page, operator, 0).into_iter().reduce(f32::min).unwrap();
        assert!(least("w") >= 0.75 && least("Tf") >= 7.0, "{task}");
        assert_eq!(operands(&page, "Tf", 0).len() == 81, task == "solve");
    }
}

#[test]
fn papers_are_named_or_measured() {
    assert_eq!("A5".parse(), Ok(Paper::A5));
    for letter in ["8.5x11", "8.5 × 11 in", "215.9x279.4mm"] {
        let size = |paper: Paper| format!("{paper:.1?}");
        assert_eq!(size(letter.parse().unwrap()), size(Paper::LETTER));
    }
    for bad in ["6x", "6x9x2", "0x9", "-6x9", "nanx9", "infx9", "210x297", "15x21cm"] {
        assert!(bad.parse::<Paper>().is_err(), "{bad}");
    }
}

#[test]
fn a_seed_gives_the_same_book_and_a_title_needs_its_font() {
    let print = |arguments: &str| fs::read(book("same", arguments, "")).unwrap();
    assert_eq!(
        print("--seed 1 -n 40 --grade easy,hard -j 1"),
        print("--seed 1 --grade easy:20,hard:20 -j 3")
    );
    assert_ne!(print("--seed 1 -n 2"), print("--seed 2 -n 2"));
    run("book -n 1 -o - --title 数独", "").failed(2, &["`数` (U+6570)", "--font"]);
    run("book -n 1 -o - --bound --copyright 数", "").failed(2, &["`数` (U+6570)"]);
    run("book -n 1 -o - --font Cargo.toml", "").failed(2, &["not a TrueType or OpenType font"]);
    run("book -n 1 -o - --paper 6x9 --large-print --per-page 4", "")
        .failed(2, &["16 pt", "2 on a page"]);
}

#[test]
fn digits_take_the_font_only_when_asked() {
    let mut book = Book::new("Sudoku");
    book.font = Some(dejavu::serif::regular());
    let uses =
        |book: &Book<'_>| pages(&book.print(&problems(1)).unwrap())[2].matches("/Title ").count();
    assert_eq!(uses(&book), 1);
    book.has_font_digits = true;
    assert_eq!(uses(&book), 1 + 81);
}

#[test]
fn counts_pick_from_a_file_what_shares_no_solution() {
    let made =
        |grade| Generator::new(7).made_to(&recipe(|r| r.grade = Some(grade)), 0..20).unwrap();
    let input = lines(&[made(Grade::Easy), made(Grade::Medium)].concat());
    assert_eq!(
        pages(&fs::read(book("picked", "- --per-page 1 --grade easy:5,medium:6", &input)).unwrap())
            .len(),
        13
    );
    run("book - -o - --grade easy:20,medium:20", &input)
        .failed(1, &["20 medium puzzles, and only"]);
}

#[test]
#[ignore = "needs pdftotext and qpdf; ci/test runs it"]
fn a_book_reads_back_as_text() {
    let title = r"Zoë's (big) \ <Rätsel> & 100%";
    let input = lines(&[0, 1, 0, 2, 3, 4].map(puzzle));
    let pages =
        texts(&book("text", &format!("--per-page 2 --paper letter --title \"{title}\""), &input));
    assert_eq!(pages.len(), 1 + 3 + 1);
    assert!(
        pages[1].contains(title) && pages[3].contains("Puzzle 5") && !pages[3].contains("Puzzle 6")
    );
    assert!(pages[3].contains("Answer on page 5"));
    let path = book("marked", "--seed 1 --grade easy:5,hard:4", "");
    let outline: serde_json::Value =
        serde_json::from_str(&tool("qpdf", "--json --json-key=outlines", &path, "")).unwrap();
    let marks = outline["outlines"].as_array().unwrap().iter();
    let marks =
        Vec::from_iter(marks.map(|own| format!("{} {}", own["title"], own["destpageposfrom1"])));
    assert_eq!(marks, ["\"Title\" 1", "\"Easy\" 2", "\"Hard\" 3", "\"Answers\" 5"]);
    let digits: String = pages[4].chars().filter(char::is_ascii_digit).collect();
    assert!(pages[4].contains("Answers") && digits.contains(&solution_of(&puzzle(4)).to_string()));
}

#[test]
#[ignore = "needs pdftotext and qpdf; ci/test runs it"]
fn a_bound_book_leads_to_the_right_pages() {
    let puzzles = Generator::new(1).puzzles(0..60);
    let path = book(
        "bound",
        "--bound --paper 6x9 --per-page 1 --author \"The Desk\" --subtitle Sixty",
        &lines(&puzzles),
    );
    tool("qpdf", "--check", &path, "");
    let pages = texts(&path);
    assert!(
        pages[0].contains("Sixty")
            && pages[1].contains("© The Desk")
            && pages[3].contains("circle")
    );

    for name in ["Easy", "Medium", "Hard", "Expert", "Extreme", "Answers"] {
        let listed = pages[2].lines().find(|line| line.starts_with(name)).unwrap();
        let page: usize = listed.rsplit(' ').next().unwrap().parse().unwrap();
        assert!(page % 2 == 1 && pages[page - 1].lines().any(|line| line == name), "{name}");
    }

    let digits = |text: &str| {
        String::from_iter(
            text.lines()
                .filter(|line| !line.contains(char::is_alphabetic))
                .flat_map(|line| line.split(' ')),
        )
    };
    let mut ratings = Vec::new();
    for (number, page) in (1..).zip(pages.iter().filter(|page| page.contains("Answer on page"))) {
        let after =
            |text: &str| text.split_once(&format!("Puzzle {number} ")).unwrap().1.to_owned();
        let answers: usize = page.rsplit(' ').next().unwrap().trim().parse().unwrap();
        let answer = grid(&digits(&after(&pages[answers - 1]))[..81]);
        let puzzle = puzzles.iter().find(|puzzle| answer.solves(**puzzle).is_ok()).unwrap();
        assert_eq!(digits(&after(page)), puzzle.to_string().replace('.', ""));
        ratings.push(rate(puzzle).unwrap().rating);
    }
    assert!(ratings.len() == 60 && ratings.is_sorted());

    // Each word's box, and then the page number's side.
    let boxes = tool("pdftotext", "-bbox", &path, "-");
    for (page, words) in (1..).zip(boxes.split("<page ").skip(1)) {
        let edge = |word: &str, name: &str| {
            word.split(name).nth(1).unwrap().split('"').nth(1).unwrap().parse::<f32>().unwrap()
        };
        let words = Vec::from_iter(
            words
                .split("<word ")
                .skip(1)
                .map(|word| ["xMin", "xMax", "yMin", "yMax"].map(|name| edge(word, name))),
        );
        assert!(words.iter().all(|&[left, right, top, bottom]| left >= 18.0
            && right <= 414.0
            && top >= 18.0
            && bottom <= 630.0));
        if let Some([left, ..]) =
            words.into_iter().max_by_key(|word| word[3] as u32).filter(|_| page > 2)
        {
            assert!(if page % 2 == 1 { left > 380.0 } else { left < 40.0 }, "{page}");
        }
    }
}
