//! Puzzles of any size and kind, as text.

use std::ffi::{CStr, c_char, c_int};
use std::time::Instant;

use ninefold::variant::{Kinds, Maker, Puzzle, RecipeError, Solver};
use ninefold::{Budget, Grade, Recipe};

use super::{ANY_GRADE, Error, OK, guarded, option, require, write, write_text};

/// What a call returns, and its text. An error's text is its cause.
type Answer = Result<(c_int, String), (Error, String)>;

fn failed(error: Error) -> impl Fn(&dyn ToString) -> (Error, String) {
    move |cause| (error, cause.to_string())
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
            Err((error, cause)) => (Err(error), cause),
        };
        // SAFETY: the caller vouches for the room.
        unsafe { write_text(text, room, &words) };
        code
    })
}

fn puzzle(text: &str) -> Result<Puzzle, (Error, String)> {
    text.parse().map_err(|cause| failed(Error::Text)(&cause))
}

#[unsafe(no_mangle)]
pub(crate) unsafe extern "C" fn ninefold_solve_text(
    input: *const c_char,
    seconds: f64,
    text: *mut c_char,
    room: usize,
) -> c_int {
    let work = |input: &str, budget: Budget<'_>| {
        let verdict = Solver::new().solve(&puzzle(input)?, budget);
        let verdict = verdict.map_err(|end| failed(Error::Undecided)(&end))?;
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
        require(count, 1).map_err(|error| (error, String::new()))?;
        let found = Solver::new().count(&puzzle(input)?, limit, budget);
        // SAFETY: the caller vouches for room for one number.
        unsafe { write(count, 0, found.unwrap_or_else(|end| end.solutions)) };
        found.map(|_| (OK, String::new())).map_err(|end| failed(Error::Undecided)(&end))
    };
    // SAFETY: the caller's promise is passed on.
    unsafe { call(input, seconds, (text, room), work) }
}

fn generate(kinds: &str, seed: u64, number: u64, grade: c_int, budget: Budget<'_>) -> Answer {
    let kinds = kinds.parse::<Kinds>().map_err(|cause| failed(Error::Text)(&cause))?;
    let grade = (grade != ANY_GRADE).then(|| option(Grade::ALL, grade)).transpose();
    let grade = grade.map_err(|error| failed(error)(&"the grade is unknown"))?;
    let mut recipe = Recipe::default();
    recipe.grade = grade;
    let made = Maker::new(seed, Some(kinds), recipe, budget).and_then(|maker| {
        let (mut made, end) = maker.make([number], budget);
        end.map(|()| made.remove(0))
    });
    match made {
        Ok(puzzle) => Ok((OK, puzzle.to_string())),
        Err(RecipeError::Undecided(end)) => Err(failed(Error::Undecided)(&end)),
        Err(error) => Err(failed(Error::GaveUp)(&error)),
    }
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
    let work = |kinds: &str, budget: Budget<'_>| generate(kinds, seed, number, grade, budget);
    // SAFETY: the caller's promise is passed on.
    unsafe { call(kinds, seconds, (text, room), work) }
}
