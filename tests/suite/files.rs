//! No command costs a file.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use crate::common::command::{Run, command, feed, lines, scratch};
use crate::common::{puzzle, solution_of};
use clap::{Arg, ArgAction};
use ninefold::format::Reader;
use ninefold::{Grid, minlex};

fn within(directory: &Path, arguments: &str) -> Run {
    feed(command(arguments).current_dir(directory), "")
}

/// The argument with its value, as it is typed.
fn typed(argument: &Arg, value: &str) -> String {
    argument.get_long().map_or(value.to_owned(), |long| format!("--{long} {value}"))
}

/// Each flag and each choice of a command, and none.
fn variations(command: &clap::Command) -> Vec<String> {
    let of_argument = |argument: &Arg| match (argument.get_action(), argument.get_id().as_str()) {
        (ArgAction::SetTrue, _) => vec![typed(argument, "")],
        (_, "format") => Vec::from_iter(
            argument.get_possible_values().iter().map(|v| typed(argument, v.get_name())),
        ),
        _ => Vec::new(),
    };
    command.get_arguments().flat_map(of_argument).chain([String::new()]).collect()
}

/// What stays of a file's puzzles when they are transformed or minimized.
fn classes(file: &[u8]) -> Vec<Option<Grid>> {
    let class = |puzzle: Grid| Some(minlex(&ninefold::Solver::new().solve(&puzzle).unique()?).0);
    let records = Reader::new(file).records();
    records.map(|record| class(record.ok()?.puzzle().ok()?.classic_givens().ok()?)).collect()
}

/// Each path that a command reads, and its standard input, is made each path that it writes.
#[test]
fn no_path_of_any_command_loses_what_it_held() {
    let (directory, board) = (scratch("every-path"), puzzle(0));
    let table = format!("puzzle,prediction\n{board},{}\n", solution_of(&board));
    let plan = "bound = true\n[[section]]\ncount = 1";
    let contents =
        [lines(&[board]).into_bytes(), table.into(), plan.into(), dejavu::sans::regular().to_vec()];
    let is_path = |argument: &&Arg| {
        argument.get_value_parser().type_id() == std::any::TypeId::of::<PathBuf>()
    };
    let (mut pairs, mut replaced) = (0, 0);
    for definition in ninefold::command::definition().get_subcommands() {
        let paths = definition.get_arguments().filter(is_path);
        let (outputs, inputs): (Vec<&Arg>, Vec<&Arg>) =
            paths.partition(|argument| argument.get_id().as_str().ends_with("output"));
        for (input, output) in inputs.iter().flat_map(|i| outputs.iter().map(move |o| (i, o))) {
            let rivals = definition.get_arg_conflicts_with(input);
            let others = inputs.iter().filter(|other| other.is_positional() && *other != input);
            let others = others.filter(|other| !rivals.contains(other)).map(|_| "other ");
            let main = match output.get_id().as_str() {
                "puzzles_output" => Some("-o main.pdf"),
                "cover_output" if input.get_id() == "plan" => Some("-o main.pdf"),
                "cover_output" => Some("-o main.pdf --bound"),
                _ => None,
            };
            let others = String::from_iter(others.chain(main));
            let run = |variation: &str, content: &[u8], from: &str, to: &str| {
                fs::write(directory.join("x"), content).unwrap();
                // A book needs a puzzle that `--against` does not exclude.
                let other = if definition.get_name() == "book" { puzzle(1) } else { board };
                fs::write(directory.join("other"), lines(&[other])).unwrap();
                let (name, from, to) =
                    (definition.get_name(), typed(input, from), typed(output, to));
                let arguments = format!("{name} {others} {from} {to} {variation}");
                let mut command = command(&arguments);
                command.current_dir(&directory).stdin(File::open(directory.join("x")).unwrap());
                (command.output().unwrap().status.success(), arguments)
            };
            let readable =
                Vec::from_iter(contents.iter().filter(|content| run("", content, "x", "y").0));
            assert!(
                !readable.is_empty(),
                "{} reads none of these for {input:?}",
                definition.get_name()
            );
            for (variation, content) in
                variations(definition).iter().flat_map(|v| readable.iter().map(move |c| (v, c)))
            {
                for from in ["x", "-"] {
                    let (is_success, arguments) = run(variation, content, from, "./x");
                    let left = fs::read(directory.join("x")).unwrap();
                    if left != **content {
                        assert!(is_success && input.get_id() == "files", "{arguments}");
                        assert_eq!(classes(&left), classes(content), "{arguments}");
                        replaced += 1;
                    }
                }
            }
            pairs += 1;
        }
    }
    assert!(pairs > 20 && replaced > 100, "{pairs} {replaced}");
}

#[test]
fn runs_in_place_that_lose_nothing_work() {
    let directory = scratch("harmless");
    for arguments in
        ["convert -f csv", "dedupe", "rate", "minimize", "transform --random", "solve -f json"]
    {
        fs::write(directory.join("x"), lines(&[puzzle(0), puzzle(1)])).unwrap();
        within(&directory, &format!("{arguments} x -o x")).ok();
        assert_eq!(classes(&fs::read(directory.join("x")).unwrap()).len(), 2, "{arguments}");
    }
    // The instructions follow the board, as `transform` reads them.
    fs::write(directory.join("x"), lines(&[puzzle(0)])).unwrap();
    let appended = File::options().append(true).open(directory.join("x")).unwrap();
    feed(command("equivalent x x").current_dir(&directory).stdout(appended), "").ok();
    assert_eq!(within(&directory, "transform x").ok(), lines(&[puzzle(0)]));
}

#[test]
fn two_outputs_do_not_share_a_file() {
    let directory = scratch("two-outputs");
    fs::write(directory.join("x"), lines(&[puzzle(0), puzzle(1)])).unwrap();
    within(&directory, "split x -o y --test-output ./y").failed(2, &["two outputs"]);
    within(&directory, "split x --test-output -").failed(2, &["different files"]);
    let redirected = File::create(directory.join("y")).unwrap();
    feed(command("split x --test-output y").current_dir(&directory).stdout(redirected), "")
        .failed(2, &["two outputs"]);
    assert_eq!(fs::read_dir(&directory).unwrap().count(), 2);
}

#[test]
fn a_numbered_picture_does_not_land_on_an_input() {
    let (directory, boards) = (scratch("numbered"), lines(&[puzzle(0), puzzle(1)]));
    fs::write(directory.join("x"), &boards).unwrap();
    fs::write(directory.join("p-2.svg"), &boards).unwrap();
    within(&directory, "convert x p-2.svg -o p.svg").failed(2, &["p-2.svg is also an input"]);
    assert_eq!(fs::read_to_string(directory.join("p-2.svg")).unwrap(), boards);
}

#[test]
fn a_name_that_promises_another_format_gets_a_warning() {
    let directory = scratch("promises");
    fs::write(directory.join("x"), lines(&[puzzle(0)])).unwrap();
    for arguments in [
        "solve x -o y.jpg",
        "generate -o y.EPS",
        "split x --test-output y.csv",
        "equivalent x x -o y.jsonl",
    ] {
        within(&directory, arguments).failed(0, &["warning: y.", "whatever its name says"]);
    }
}
