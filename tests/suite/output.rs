//! Output loses nothing, and leaves nothing behind.

use std::fs::{self, File};
use std::io::Write;
use std::os::unix::fs::{MetadataExt, chown, symlink};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::Command;

use crate::common::command::{Run, command, feed, lines, run, scratch};
use crate::common::{puzzle, solution_of};

fn within(directory: &Path, arguments: &str) -> Run {
    feed(command(arguments).current_dir(directory), "")
}

#[test]
fn an_input_is_not_replaced_by_less_than_it_held() {
    let board = puzzle(0);
    for (text, arguments, lack) in [
        (
            format!("{{\"author\": \"x\", \"puzzles\": [\"{board}\"]}}"),
            "",
            "data outside the records, on line 1",
        ),
        (format!("{board}\n# by x\n"), "", "a comment, on line 2"),
        (format!("{board}\n{board} 7.2\n"), "", "a note beside a board, on line 2"),
        (format!("id,puzzle\n1,{board}\n"), "-f line", "other columns"),
        (format!("{board:#}\nE00002\n"), "", "progress"),
    ] {
        let directory = scratch("in-place");
        fs::write(directory.join("x"), &text).unwrap();
        within(&directory, &format!("convert x -o x {arguments}"))
            .failed(1, &[lack, "unchanged", ".partial"]);
        assert_eq!(fs::read_to_string(directory.join("x")).unwrap(), text);
    }
    let directory = scratch("in-place");
    fs::write(directory.join("x"), format!("{board} 7.2\n\n{board} 7.2\n")).unwrap();
    within(&directory, "dedupe x -o x").ok();
    assert_eq!(fs::read_to_string(directory.join("x")).unwrap(), format!("{board} 7.2\n"));
}

#[test]
fn links_and_owners_stay() {
    let directory = scratch("links");
    let (link, file, log) = (directory.join("link"), directory.join("file"), directory.join("log"));
    symlink("file", &link).unwrap();
    within(&directory, "generate --seed 1 -f line -o link").ok();
    assert!(link.is_symlink() && fs::read_to_string(&file).unwrap() == lines(&[puzzle(0)]));

    // Only root can give a file away. For others the owner is simply theirs.
    let _ = chown(&file, Some(1), Some(1));
    let owner = || fs::metadata(&file).map(|metadata| (metadata.uid(), metadata.gid())).unwrap();
    let before = owner();
    within(&directory, "generate -o link").ok();
    assert_eq!(owner(), before);

    symlink("/dev/stdout", directory.join("out")).unwrap();
    fs::write(&log, "before\n").unwrap();
    let appended = File::options().append(true).open(&log).unwrap();
    feed(command("generate --seed 1 -f line -o out").current_dir(&directory).stdout(appended), "")
        .ok();
    assert_eq!(fs::read_to_string(&log).unwrap(), format!("before\n{}\n", puzzle(0)));
}

#[test]
fn an_input_that_is_appended_to_is_refused() {
    let path = scratch("appended").join("x");
    fs::write(&path, lines(&[puzzle(0)])).unwrap();
    let appended = File::options().append(true).open(&path).unwrap();
    feed(command("convert").arg(&path).stdout(appended), "").failed(2, &["is also an input"]);
    assert_eq!(fs::read_to_string(&path).unwrap(), lines(&[puzzle(0)]));
}

fn shell(script: &str) -> std::process::ExitStatus {
    Command::new("sh").args(["-c", script]).status().unwrap()
}

fn is_fatal(signal: i32) -> bool {
    (signal != 1 || cfg!(target_os = "linux")) && !shell(&format!("kill -{signal} $$")).success()
}

#[test]
#[cfg(target_os = "linux")]
fn a_signal_that_the_parent_ignores_stays_ignored() {
    let (directory, boards) = (scratch("ignored"), lines(&[puzzle(0); 9000]));
    let script = ["-c", "trap '' HUP INT; exec $0 convert -o x", env!("CARGO_BIN_EXE_ninefold")];
    let mut command = Command::new("sh");
    command.args(script).current_dir(&directory).stdin(std::process::Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(boards.as_bytes()).unwrap();
    shell(&format!("kill -1 {0}; kill -2 {0}", child.id()));
    child.stdin.take().unwrap().write_all(boards.as_bytes()).unwrap();
    assert!(child.wait().unwrap().success());
    assert_eq!(fs::read_to_string(directory.join("x")).unwrap(), boards.repeat(2));
}

#[test]
fn usage_errors_escape_control_characters() {
    for arguments in ["solve --\u{7}x", "solve -f \u{1b}[2J\u{7}", "\u{7}", "count --limit \u{7}"] {
        let said = run(arguments, "").err;
        assert!(said.contains("\\u{7}") && !said.contains(['\u{7}', '\u{1b}']), "{said:?}");
    }
}

#[test]
fn a_signal_leaves_no_partial_file() {
    // A signal that this process ignores, as under nohup, would be ignored by the command too.
    for signal in [1, 2, 15].into_iter().filter(|&signal| is_fatal(signal)) {
        let directory = scratch("signal");
        let mut child = command("solve -o x").current_dir(&directory).spawn().unwrap();
        let mut pipe = child.stdin.take().unwrap();
        // More than a pipe holds, so the output is open once this returns.
        pipe.write_all(lines(&[puzzle(0); 9000]).as_bytes()).unwrap();
        assert_eq!(fs::read_dir(&directory).unwrap().count(), 1);
        shell(&format!("kill -{signal} {}", child.id()));
        assert_eq!(child.wait().unwrap().signal(), Some(signal));
        assert_eq!(fs::read_dir(&directory).unwrap().count(), 0);
    }
}

#[test]
fn a_known_ending_picks_the_format() {
    let directory = scratch("endings");
    within(&directory, "generate -o p.txt").ok();
    for (name, start) in [
        ("a.csv", "puzzle"),
        ("a.json", "{\"puzzle"),
        ("a.JSONL", "{\"puzzle"),
        ("a.svg", "<svg"),
        ("a.pdf", "%PDF"),
    ] {
        for words in ["generate", "solve p.txt", "convert p.txt"] {
            assert_eq!(within(&directory, &format!("{words} -o {name}")).err, "");
            assert!(fs::read(directory.join(name)).unwrap().starts_with(start.as_bytes()));
        }
    }
}

#[test]
fn a_misleading_name_gets_a_warning() {
    let directory = scratch("names");
    within(&directory, "generate -o x.json -f grid").failed(0, &["x.json gets the format grid"]);
    within(&directory, "convert x.json -o y.CSV -f json")
        .failed(0, &["warning: y.CSV gets the format json"]);
    for arguments in
        ["generate -o x.txt", "generate -f json -o x.jsonl", "convert x.jsonl -o y.json"]
    {
        assert_eq!(within(&directory, arguments).err, "");
    }
}

#[test]
fn text_from_json_stays_text_in_a_spreadsheet() {
    let board = puzzle(0);
    let object = format!(r#"{{"=a": "=1+1", "n": -1, "puzzle": "{board}"}}"#);
    assert_eq!(run("convert -f csv", object).ok(), format!("'=a,n,puzzle\n'=1+1,-1,{board}\n"));
    let table = format!("=a,puzzle\n=1+1,{board}\n");
    assert_eq!(run("convert", &table).ok(), table);
}

#[test]
fn columns_of_cells_are_transformed_in_place() {
    let row = |board: ninefold::Grid| {
        let cells =
            [board, solution_of(&board)].map(|b| b.digits().map(|d| d.to_string()).join(","));
        format!("x,{}", cells.join(","))
    };
    let moved = run("transform --apply 8", row(puzzle(0))).ok();
    assert_eq!(moved.lines().nth(1), Some(&*row(ninefold::Transform::TRANSPOSE.apply(&puzzle(0)))));
}

#[test]
fn verbose_names_the_layout_and_what_is_set_aside() {
    let input = format!("Mine\nof 2026\nid;quiz\n1;{}\n# {}\n", puzzle(0), puzzle(1));
    let warning = "<stdin>:5: warning: a board's worth of cells is set aside as a comment\n";
    assert_eq!(run("convert", &input).err, warning);
    let said = [
        "layout: a table parted by ';', with a header, and puzzles in `quiz`",
        ":1: set aside as a title or a remark, to line 2",
        warning,
    ];
    run("convert --verbose", &input).failed(0, &said);
}

#[test]
fn explain_starts_from_the_progress_of_a_game() {
    let first =
        ninefold::Explanation::new(&puzzle(0)).unwrap().next().unwrap().placement().unwrap();
    let game = format!("{:#}\nI{:02}{}\n", puzzle(0), first.cell.index(), first.digit);
    let placing = format!("Place {} in {}", first.digit, first.cell);
    assert!(run("explain", puzzle(0).to_string()).ok().contains(&placing));
    assert!(!run("explain", &game).ok().contains(&placing));
    assert_eq!(run("convert -f line", &game).ok(), lines(&[puzzle(0)]));
}

#[test]
fn trouble_has_its_own_status() {
    run(&format!("equivalent {0} {0} -o nowhere/x", puzzle(0)), "").failed(2, &["cannot write"]);
    run("book -o - --count 100000000000", "").failed(2, &["--count"]);
}
