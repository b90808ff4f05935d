//! Puzzles of any size and kind, as text.

use std::ffi::{CStr, c_char, c_int};
use std::time::Instant;

use ninefold::variant::{self, Maker, Notice, RecipeError};
use ninefold::{Budget, Puzzle, Undecided};

use super::{Error, OK, guarded, recipe, require, write, write_text};

/// What a call returns, and its text.
type Answer = Result<(c_int, String), Failure>;

/// An error and its cause.
struct Failure(Error, String);

impl From<variant::Error> for Failure {
    fn from(cause: variant::Error) -> Self {
        Self(Error::Text, cause.to_string())
    }
}

impl From<Undecided> for Failure {
    fn from(end: Undecided) -> Self {
        Self(Error::Undecided, end.to_string())
    }
}

/// Runs the work on a string of the caller's, for so many seconds if they are above 0.
///
/// # Safety
///
/// `input` is null or ends with a zero, and `text` is null or has room for `room` characters.
unsafe fn call(
    input: *const c_char,
    seconds: f64,
    (text, room): (*mut c_char, usize),
    work: impl FnOnce(&str, Budget<'_>) -> Answer,
) -> c_int {
    guarded(|| {
        require(input, 1)?;
        require(text, room)?;
        // SAFETY: not null, so the caller vouches for it. It is copied, since `text` may be the same.
        let input = unsafe { CStr::from_ptr(input) }.to_string_lossy().into_owned();
        let started = Instant::now();
        let is_late = |_| seconds > 0.0 && started.elapsed().as_secs_f64() > seconds;
        let (code, words) = match work(&input, Budget::UNLIMITED.stop_when(&is_late)) {
            Ok((_, words)) if room > 0 && words.len() >= room => {
                (Err(Error::Room), format!("the text needs {} characters", words.len() + 1))
            }
            Ok((code, words)) => (Ok(code), words),
            Err(Failure(error, cause)) => (Err(error), cause),
        };
        // SAFETY: the caller vouches for the room.
        unsafe { write_text(text, room, &words) };
        code
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn ninefold_notices_text(
    input: *const c_char,
    text: *mut c_char,
    room: usize,
) -> c_int {
    let work = |input: &str, _: Budget<'_>| {
        let notices = input.parse::<Puzzle>()?.notices();
        let bits = notices.iter().map(|own| if *own == Notice::Unenforced { 1 } else { 2 });
        Ok((bits.sum(), notices.iter().map(|notice| format!("{notice}\n")).collect()))
    };
    // SAFETY: the caller's promise is passed on.
    unsafe { call(input, 0.0, (text, room), work) }
}

#[unsafe(no_mangle)]
pub(crate) unsafe extern "C" fn ninefold_solve_text(
    input: *const c_char,
    seconds: f64,
    text: *mut c_char,
    room: usize,
) -> c_int {
    let work = |input: &str, budget: Budget<'_>| {
        let verdict = input.parse::<Puzzle>()?.solve(budget)?.value;
        Ok((verdict.status().into(), verdict.unique().map(ToString::to_string).unwrap_or_default()))
    };
    // SAFETY: the caller's promise is passed on.
    unsafe { call(input, seconds, (text, room), work) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn ninefold_count_text(
    input: *const c_char,
    limit: u64,
    seconds: f64,
    count: *mut u64,
    text: *mut c_char,
    room: usize,
) -> c_int {
    let work = |input: &str, budget: Budget<'_>| {
        require(count, 1).map_err(|error| Failure(error, String::new()))?;
        let found = input.parse::<Puzzle>()?.count(limit, budget).map(|answer| answer.value);
        // SAFETY: the caller vouches for room for one number.
        unsafe { write(count, 0, found.unwrap_or_else(|end| end.solutions)) };
        Ok(found.map(|_| (OK, String::new()))?)
    };
    // SAFETY: the caller's promise is passed on.
    unsafe { call(input, seconds, (text, room), work) }
}

#[unsafe(no_mangle)]
pub(crate) unsafe extern "C" fn ninefold_generate_text(
    kinds: *const c_char,
    seed: u64,
    number: u64,
    grade: c_int,
    seconds: f64,
    text: *mut c_char,
    room: usize,
) -> c_int {
    let work = |kinds: &str, budget: Budget<'_>| {
        let recipe = recipe(grade, super::NO_SYMMETRY)
            .map_err(|own| Failure(own, "the grade is unknown".to_owned()))?;
        let maker = Maker::new(seed, Some(kinds.parse()?), recipe, budget);
        let made = maker.and_then(|maker| {
            let (made, end) = maker.make([number], budget);
            end.map(|()| (OK, made[0].to_string()))
        });
        made.map_err(|error| match error {
            RecipeError::Undecided(end) => end.into(),
            error => Failure(Error::GaveUp, error.to_string()),
        })
    };
    // SAFETY: the caller's promise is passed on.
    unsafe { call(kinds, seconds, (text, room), work) }
}
