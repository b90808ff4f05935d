//! `ninefold equivalent`.

use std::path::Path;

use ninefold::Transform;

use crate::command::operand::puzzle;
use crate::command::{Failure, Output, say};

/// Standard output gets the instructions alone, so that it can be fed to `transform`. As with
/// `cmp`, all trouble is status 2, since 1 is an answer.
pub(super) fn run(first: &Path, second: &Path, output: Option<&Path>) -> Result<(), Failure> {
    let as_trouble = |failure| match failure {
        Failure::Unmet(message) => Failure::Usage(message),
        failure => failure,
    };
    let (first, second) = (puzzle(first, "A")?, puzzle(second, "B")?);
    let mut output = Output::open(output).map_err(as_trouble)?;
    if first.form() != second.form() {
        say("not equivalent");
        return Err(Failure::Negative);
    }
    let givens = first.classic_givens().ok().zip(second.classic_givens().ok());
    let Some(transform) = givens.and_then(|(a, b)| Transform::between(&a, &b)) else {
        say("equivalent; there are instructions only for classic boards");
        return Ok(());
    };
    output.check_extension()("instructions");
    say("equivalent; these instructions turn the first into the second:");
    output
        .write(format!("{transform}\n").as_bytes())
        .and_then(|()| output.commit())
        .map_err(as_trouble)
}
