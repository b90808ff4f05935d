//! The numbered instructions of the `transform` command.

use std::error::Error;
use std::fmt;
use std::str::FromStr;

use super::Transform;
use crate::board::Digit;
use crate::quote::quoted;

/// Why a text is not a list of instructions. Each variant holds the instruction as far as it
/// was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InstructionError {
    /// No instruction has this number.
    Unknown(String),
    /// An argument is no number, or is out of range.
    Argument(String),
    /// The text ends before the last instruction has its arguments.
    Incomplete(String),
}

impl fmt::Display for InstructionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (problem, text) = match self {
            Self::Unknown(text) => {
                return write!(f, "unknown instruction {}: they run from 0 to 8", quoted(text));
            }
            Self::Argument(text) => ("bad argument in", text),
            Self::Incomplete(text) => ("missing argument in", text),
        };
        let usage = text.split(' ').next().and_then(Operation::named).map_or("", |op| op.usage);
        write!(f, "{problem} instruction {}: {usage}", quoted(text))
    }
}

impl Error for InstructionError {}

struct Operation {
    arguments: usize,
    usage: &'static str,
    build: fn(&[&str]) -> Option<Transform>,
}

/// Instructions 1 to 8.
static OPERATIONS: [Operation; 8] = [
    Operation {
        arguments: 2,
        usage: "`1 x y` swaps two digits from 1 to 9",
        build: |xy| {
            let digit = |text: &str| Digit::new(text.parse().ok()?);
            Some(Transform::swap_digits(digit(xy[0])?, digit(xy[1])?))
        },
    },
    Operation {
        arguments: 2,
        usage: "`2 x y` swaps two bands from 0 to 2",
        build: |xy| Transform::swap_bands(xy[0].parse().ok()?, xy[1].parse().ok()?),
    },
    Operation {
        arguments: 2,
        usage: "`3 x y` swaps two stacks from 0 to 2",
        build: |xy| Transform::swap_stacks(xy[0].parse().ok()?, xy[1].parse().ok()?),
    },
    Operation {
        arguments: 1,
        usage: "`4 x` turns clockwise by a whole number of quarter turns",
        build: |x| Some(Transform::rotate(quarter_turns(x[0])?)),
    },
    Operation {
        arguments: 1,
        usage: "`5 x` flips up-down for 0, and left-right for 1 or 2",
        build: |x| match x[0].parse().ok()? {
            0 => Some(Transform::FLIP_UP_DOWN),
            1 | 2 => Some(Transform::FLIP_LEFT_RIGHT),
            _ => None,
        },
    },
    Operation {
        arguments: 2,
        usage: "`6 x y` swaps two rows from 0 to 8 that lie in one band",
        build: |xy| Transform::swap_rows(xy[0].parse().ok()?, xy[1].parse().ok()?),
    },
    Operation {
        arguments: 2,
        usage: "`7 x y` swaps two columns from 0 to 8 that lie in one stack",
        build: |xy| Transform::swap_columns(xy[0].parse().ok()?, xy[1].parse().ok()?),
    },
    Operation { arguments: 0, usage: "`8` transposes", build: |_| Some(Transform::TRANSPOSE) },
];

impl Operation {
    fn named(word: &str) -> Option<&'static Self> {
        OPERATIONS.get(word.parse::<usize>().ok()?.checked_sub(1)?)
    }
}

/// A whole number of any length, reduced: only its last two digits matter modulo 4.
fn quarter_turns(text: &str) -> Option<i64> {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let turns: i64 = digits[digits.len().saturating_sub(2)..].parse().ok()?;
    Some(if text.starts_with('-') { -turns } else { turns })
}

/// Reads instructions up to the first `0` or the end, and composes them in order.
impl FromStr for Transform {
    type Err = InstructionError;

    fn from_str(text: &str) -> Result<Self, InstructionError> {
        let (mut words, mut composed) = (text.split_whitespace(), Self::IDENTITY);
        while let Some(name) = words.next().filter(|name| name.parse() != Ok(0)) {
            let operation =
                Operation::named(name).ok_or_else(|| InstructionError::Unknown(name.to_owned()))?;
            let arguments: Vec<&str> = words.by_ref().take(operation.arguments).collect();
            let whole = || [&[name], &arguments[..]].concat().join(" ");
            if arguments.len() < operation.arguments {
                return Err(InstructionError::Incomplete(whole()));
            }
            let next = (operation.build)(&arguments);
            composed = composed.then(&next.ok_or_else(|| InstructionError::Argument(whole()))?);
        }
        Ok(composed)
    }
}
