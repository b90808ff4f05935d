//! `ninefold man` and `ninefold completions`.

use std::io;

use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;

use crate::command::{Failure, Output};

pub(super) fn completions(mut program: Command, shell: Shell) -> Result<(), Failure> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut program, "ninefold", &mut script);
    Output::open(None)?.write(&script)
}

pub(super) fn man_page(program: Command) -> Result<(), Failure> {
    let page = render(program).map_err(|error| Failure::writing("the man page", &error))?;
    Output::open(None)?.write(page.as_bytes())
}

/// One page, with a section for each command.
fn render(program: Command) -> io::Result<String> {
    let mut program = program.disable_help_subcommand(true);
    program.build();
    let mut head = Vec::new();
    let man = Man::new(program.clone()).source(concat!("ninefold ", env!("CARGO_PKG_VERSION")));
    man.render_title(&mut head)?;
    man.render_name_section(&mut head)?;
    man.render_synopsis_section(&mut head)?;
    let mut page = String::from_utf8_lossy(&head).into_owned() + &verbatim(&program);
    for command in program.get_subcommands() {
        let mut body = Vec::new();
        let man = Man::new(command.clone());
        man.render_synopsis_section(&mut body)?;
        man.render_description_section(&mut body)?;
        man.render_options_section(&mut body)?;
        page += &format!(".SH {}\n", command.get_name().to_uppercase());
        page += &String::from_utf8_lossy(&body).replace(".SH ", ".SS ");
        page += &verbatim(command);
    }
    // Not every roff reads UTF-8.
    let ascii =
        |c: char| if c.is_ascii() { c.to_string() } else { format!("\\[u{:04X}]", u32::from(c)) };
    Ok(page.chars().map(ascii).collect())
}

/// The examples, with their lines as they are.
fn verbatim(command: &Command) -> String {
    let text = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    format!(".PP\n.nf\n{}\n.fi\n", text.replace('\\', "\\e").replace('-', "\\-"))
}
