//! The C interface. `ninefold.h` documents it.
//!
//! Each function trusts its caller for one thing only: that a pointer which is not null leads to
//! as many values as the header says. Values are copied in and out, never borrowed, so that the
//! caller's buffers may overlap, be unaligned, or be uninitialised where they are only written.
#![allow(unsafe_code)]

mod logic;
pub(crate) mod text;

use std::ffi::{CStr, c_char, c_int};
use std::panic::{AssertUnwindSafe, catch_unwind};

use ninefold::{Generator, Grade, Grid, Recipe, Solver, Symmetry, Transform, Verdict};
use static_assertions::{assert_eq_align, assert_eq_size};

/// `ninefold_board`.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct RawBoard(pub(crate) [u8; 81]);

impl From<Verdict> for RawBoard {
    fn from(verdict: Verdict) -> Self {
        Self(verdict.unique().unwrap_or_default().into())
    }
}

assert_eq_size!(RawBoard, [u8; 81]);
assert_eq_align!(RawBoard, u8);

/// Boards that are copied to the stack at once: enough that the lanes are seldom idle, and few
/// enough to leave the search its room.
const CHUNK: usize = 256;
const OK: c_int = 0;
const ANY_GRADE: c_int = -1;
const NO_SYMMETRY: c_int = 0;

#[derive(Clone, Copy)]
enum Error {
    Null = -1,
    Cell = -2,
    Instruction = -3,
    Range = -4,
    Internal = -5,
    Option = -6,
    GaveUp = -7,
    Text = -8,
    Undecided = -9,
    Room = -10,
}

/// Turns errors into their codes, and keeps a panic from unwinding into C.
fn guarded(body: impl FnOnce() -> Result<c_int, Error>) -> c_int {
    let outcome = catch_unwind(AssertUnwindSafe(body)).unwrap_or(Err(Error::Internal));
    outcome.unwrap_or_else(|error| error as c_int)
}

/// The value that a constant of the header stands for.
fn option<T: Copy>(values: &[T], code: c_int) -> Result<T, Error> {
    usize::try_from(code).ok().and_then(|index| values.get(index)).copied().ok_or(Error::Option)
}

/// Checks what can be checked of an array of `count` values.
fn require<T>(pointer: *const T, count: usize) -> Result<(), Error> {
    if count > isize::MAX as usize / size_of::<T>() {
        return Err(Error::Range);
    }
    if pointer.is_null() && count > 0 { Err(Error::Null) } else { Ok(()) }
}

/// # Safety
///
/// `boards` is null, or leads to more than `index` boards.
unsafe fn read(boards: *const RawBoard, index: usize) -> Result<Grid, Error> {
    require(boards, 1)?;
    // SAFETY: not null, so the caller vouches for it.
    Grid::from_digits(unsafe { boards.add(index).read() }.0).ok_or(Error::Cell)
}

/// # Safety
///
/// `values` is null, or has room for more than `index` values.
unsafe fn write<T>(values: *mut T, index: usize, value: T) {
    if !values.is_null() {
        // SAFETY: not null, so the caller vouches for it.
        unsafe { values.add(index).write_unaligned(value) }
    }
}

/// Writes as much of the words as fits, and a final zero.
///
/// # Safety
///
/// `text` is null, or has room for `room` characters.
unsafe fn write_text(text: *mut c_char, room: usize, words: &str) {
    let kept = &words[..words.floor_char_boundary(room.saturating_sub(1))];
    for (index, byte) in kept.bytes().chain([0]).take(room).enumerate() {
        // SAFETY: the index is below `room`.
        unsafe { write(text, index, byte as c_char) }
    }
}

#[unsafe(no_mangle)]
pub(crate) unsafe extern "C" fn ninefold_solve(
    board: *const RawBoard,
    solution: *mut RawBoard,
) -> c_int {
    guarded(|| {
        // SAFETY: the caller vouches for one board.
        let verdict = Solver::new().solve(&unsafe { read(board, 0) }?);
        // SAFETY: the caller vouches for room for one board.
        unsafe { write(solution, 0, verdict.into()) };
        Ok(verdict.status().into())
    })
}

#[unsafe(no_mangle)]
pub(crate) unsafe extern "C" fn ninefold_solve_batch(
    boards: *const RawBoard,
    count: usize,
    verdicts: *mut u8,
    solutions: *mut RawBoard,
) -> c_int {
    guarded(|| {
        require(boards, count)?;
        require(verdicts, count)?;
        // SAFETY: the caller vouches for `count` boards, and every index is below that.
        let board = |index: usize| unsafe { read(boards, index) };
        (0..count).try_for_each(|index| board(index).map(drop))?;
        let mut grids = [Grid::EMPTY; CHUNK];
        for first in (0..count).step_by(CHUNK) {
            let grids = &mut grids[..CHUNK.min(count - first)];
            for (grid, index) in grids.iter_mut().zip(first..) {
                *grid = board(index)?;
            }
            Solver::new().solve_each(grids, |index, verdict| {
                // SAFETY: the caller vouches for room for `count` of each.
                unsafe {
                    write(verdicts, first + index, verdict.status());
                    write(solutions, first + index, verdict.into());
                }
            });
        }
        Ok(OK)
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn ninefold_count(board: *const RawBoard, limit: u64, count: *mut u64) -> c_int {
    guarded(|| {
        require(count, 1)?;
        // SAFETY: the caller vouches for one board and room for one number.
        unsafe { write(count, 0, Solver::new().count(&read(board, 0)?, limit)) };
        Ok(OK)
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn ninefold_transform(
    board: *const RawBoard,
    instructions: *const c_char,
    result: *mut RawBoard,
) -> c_int {
    guarded(|| {
        require(instructions, 1)?;
        require(result, 1)?;
        // SAFETY: the caller vouches for one board and a string that ends with a zero.
        let (grid, text) = unsafe { (read(board, 0)?, CStr::from_ptr(instructions)) };
        let transform: Transform =
            text.to_string_lossy().parse().map_err(|_| Error::Instruction)?;
        // SAFETY: the caller vouches for room for one board.
        unsafe { write(result, 0, RawBoard(*transform.apply(&grid).digits())) };
        Ok(OK)
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn ninefold_generate(
    seed: u64,
    first: u64,
    count: usize,
    puzzles: *mut RawBoard,
) -> c_int {
    // SAFETY: the caller's promise is passed on.
    unsafe { ninefold_generate_graded(seed, first, count, ANY_GRADE, NO_SYMMETRY, puzzles) }
}

fn recipe(grade: c_int, symmetry: c_int) -> Result<Recipe, Error> {
    let grade = (grade != ANY_GRADE).then(|| option(Grade::ALL, grade)).transpose()?;
    let mut recipe = Recipe::default();
    (recipe.grade, recipe.symmetry) = (grade, option(Symmetry::ALL, symmetry)?);
    Ok(recipe)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn ninefold_generate_graded(
    seed: u64,
    first: u64,
    count: usize,
    grade: c_int,
    symmetry: c_int,
    puzzles: *mut RawBoard,
) -> c_int {
    guarded(|| {
        let recipe = recipe(grade, symmetry)?;
        require(puzzles, count)?;
        first.checked_add((count as u64).saturating_sub(1)).ok_or(Error::Range)?;
        for start in (0..count).step_by(CHUNK) {
            let indices = start..count.min(start + CHUNK);
            let numbers = indices.clone().map(|index| first + index as u64);
            let made = Generator::new(seed).made_to(&recipe, numbers).map_err(|_| Error::GaveUp)?;
            for (index, puzzle) in indices.zip(made) {
                // SAFETY: the caller vouches for room for `count` boards.
                unsafe { write(puzzles, index, RawBoard(*puzzle.digits())) };
            }
        }
        Ok(OK)
    })
}

#[unsafe(no_mangle)]
extern "C" fn ninefold_error_message(code: c_int) -> *const c_char {
    let messages = [
        (Error::Null, c"a pointer is null"),
        (Error::Cell, c"a cell is not a number from 0 to 9, or its marks are not digits"),
        (Error::Instruction, c"the instructions cannot be read"),
        (Error::Range, c"a count is too large"),
        (Error::Internal, c"internal error"),
        (Error::Option, c"a grade, a symmetry or a level is unknown"),
        (Error::GaveUp, c"no such puzzle was found"),
        (Error::Text, c"the text cannot be read"),
        (Error::Undecided, c"the time is up"),
        (Error::Room, c"the text does not fit into its room"),
    ];
    let known = messages.into_iter().find(|&(error, _)| error as c_int == code);
    known.map_or(if code < 0 { c"unknown error" } else { c"no error" }, |(_, text)| text).as_ptr()
}
