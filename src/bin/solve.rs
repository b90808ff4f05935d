//! `ninefold solve`, under the assignment's name.

mod command;

fn main() -> std::process::ExitCode {
    command::main(Some("solve"))
}
