//! `ninefold equivalent`.

use std::path::Path;

use ninefold::Transform;

use crate::command::operand::board;
use crate::command::{Failure, Output, say};

/// Standard output gets the instructions alone, so that it can be fed to `transform`. As with
/// `cmp`, all trouble is status 2, since 1 is an answer.
pub(super) fn run(first: &Path, second: &Path, output: Option<&Path>) -> Result<(), Failure> {
    let as_trouble = |failure| match failure {
        Failure::Unmet(message) => Failure::Usage(message),
        failure => failure,
    };
    let (first, second) = (board(first, "A")?, board(second, "B")?);
    let mut output = Output::open(output).map_err(as_trouble)?;
    let Some(transform) = Transform::between(&first, &second) else {
        say("not equivalent");
        return Err(Failure::Negative);
    };
    output.check_extension()("instructions");
    say("equivalent; these instructions turn the first into the second:");
    output
        .write(format!("{transform}\n").as_bytes())
        .and_then(|()| output.commit())
        .map_err(as_trouble)
}
