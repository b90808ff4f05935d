//! The libraries of `make lib`, used from C.

use std::env::consts::DLL_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use ninefold::Generator;
use serde_json::Value;

use crate::common::c::compile;
use crate::common::{grid, solution_of};

/// A directory in which `target/lib` is what `make lib` leaves. It has a build of its own, since
/// cargo may hold the lock on the main one.
static ROOT: LazyLock<PathBuf> = LazyLock::new(|| {
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("c-interface");
    let mut make = Command::new("make");
    output(
        make.arg("lib").env("CARGO", env!("CARGO")).env("CARGO_TARGET_DIR", root.join("target")),
    );
    root
});

fn output(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn program(source: &Path, name: &str, library: &str) -> PathBuf {
    let directory = ROOT.join("target/lib").display().to_string();
    let (library, search) = (format!("{directory}/{library}"), format!("-Wl,-rpath,{directory}"));
    compile(source, name, &["-I", &directory, &library, &search, "-lpthread", "-ldl", "-lm"])
}

fn run_c(source: &Path, name: &str, library: &str) -> String {
    output(&mut Command::new(program(source, name, library)))
}

fn no_rule_is_dropped() {
    let table: Value = serde_json::from_str(include_str!("../data/rules.json")).unwrap();
    let program = program(Path::new("tests/c/rules.c"), "c-rules", "libninefold.a");
    for row in table["rows"].as_array().unwrap() {
        let [name, text, outcome, word] =
            ["name", "text", "outcome", "word"].map(|key| row[key].as_str().unwrap_or_default());
        let is_record = text.starts_with("{\"puzzle\"") || text.starts_with("puzzle,");
        let (codes, words) = match (outcome, word) {
            _ if is_record => ("-8 -8 -8", ""),
            ("refused", _) => ("-8 -8 -8", word),
            ("enforced", _) => ("0 0 0", ""),
            ("noticed", "unenforced") => ("1 1 1", "not enforced"),
            ("noticed", _) => ("1 1 2", "the stated solution is wrong"),
            _ => ("1 1 0", ""),
        };
        let printed = output(Command::new(&program).arg(text));
        assert!(printed.starts_with(codes) && printed.contains(words), "{name}: {printed}");
    }
}

/// The manual's example in this language, saved to a file.
fn example(language: &str) -> PathBuf {
    let manual = fs::read_to_string("docs/library.md").unwrap();
    let code =
        manual.split(&format!("```{language}\n")).nth(1).unwrap().split("```").next().unwrap();
    let path = ROOT.join(format!("example.{language}"));
    fs::write(&path, code).unwrap();
    path
}

/// One test, since a second would hold a thread idle while the libraries are built.
#[test]
fn the_c_test_passes_with_both_libraries_and_the_example_prints_a_solution() {
    let puzzle = Generator::new(7).puzzle(0);
    for (name, suffix) in [("interface-static", ".a"), ("interface-shared", DLL_SUFFIX)] {
        let printed =
            run_c(Path::new("tests/c/interface.c"), name, &format!("libninefold{suffix}"));
        assert_eq!(grid(&printed), puzzle);
    }
    no_rule_is_dropped();
    let printed = run_c(&example("c"), "example", "libninefold.a");
    assert_eq!(grid(&printed), solution_of(&puzzle));
}
