//! `ninefold transform`, under the assignment's name.

fn main() -> std::process::ExitCode {
    ninefold::cli::main(Some("transform"))
}
