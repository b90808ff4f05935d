//! `ninefold.solve` itself. One string takes the solver under a microsecond, so that even a Python
//! function around it would show.

use std::num::NonZero;

use ninefold::Budget;
use ninefold::variant::Solver;
use pyo3::exceptions::PyImportError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyString, PyTuple};

use crate::jobs::Run;
use crate::objects::Item;
use crate::output::{NINE, characters};

struct Parts {
    /// A class, after the `__new__` of its base, which skips the class's own.
    solved: [Py<PyAny>; 2],
    board: [Py<PyAny>; 2],
    general: Py<PyAny>,
}

fn make<'py>(
    py: Python<'py>,
    [new, class]: &[Py<PyAny>; 2],
    value: impl IntoPyObject<'py>,
) -> PyResult<Bound<'py, PyAny>> {
    new.bind(py).call1((class, value))
}

static PARTS: PyOnceLock<Parts> = PyOnceLock::new();

/// Gives `solve` the classes of its result, and the function that takes every other form.
#[pyfunction]
pub fn equip_solve(
    py: Python<'_>,
    solved: Py<PyAny>,
    board: Py<PyAny>,
    general: Py<PyAny>,
) -> PyResult<()> {
    let solved = [py.get_type::<PyTuple>().getattr("__new__")?.unbind(), solved];
    let board = [py.get_type::<PyString>().getattr("__new__")?.unbind(), board];
    PARTS.get_or_init(py, || Parts { solved, board, general });
    Ok(())
}

/// Solves boards of digits or pencilmarks, and gives their `status` and `solution`.
///
/// The status is 0 for no solution, 1 for one and 2 for several. Many boards in one call are
/// several times faster than a call for each. Among many, one that outlasts `time_limit` seconds
/// has the status -1; a single board raises `Undecided`. With `errors="coerce"`, a malformed row has
/// the status -2, and the result has its cause in `error`. `variant` adds rules for the whole board,
/// such as "diagonal".
#[pyfunction]
#[pyo3(signature = (boards, **options))]
#[pyo3(
    text_signature = "(boards, *, variant=None, ignore_rules=False, threads=None, progress=False, time_limit=None, errors='raise')"
)]
pub fn solve<'py>(
    boards: &Bound<'py, PyAny>,
    options: Option<&Bound<'py, PyDict>>,
) -> PyResult<Bound<'py, PyAny>> {
    let py = boards.py();
    let parts = PARTS.get(py).ok_or_else(|| PyImportError::new_err("import ninefold first"))?;
    let is_moot = |(key, value): (Bound<'py, PyAny>, Bound<'py, PyAny>)| {
        key.eq("threads").is_ok_and(|is| is) && value.extract::<NonZero<u16>>().is_ok()
    };
    let is_plain =
        boards.is_instance_of::<PyString>() && options.into_iter().flatten().all(is_moot);
    let Some(Item::Grid(grid)) = is_plain.then(|| Item::new(boards)) else {
        return parts.general.bind(py).call((boards,), options);
    };
    let solve = |budget: Budget<'_>| Solver::new().solve(&grid.into(), budget);
    let verdict = Run::default().once(py, |clock| clock.finish("boards", solve))?;
    let solution = verdict.unique().map(|grid| {
        let text = Vec::from_iter(characters(grid.digits(), NINE, b'.'));
        make(py, &parts.board, PyString::from_bytes(py, &text)?)
    });
    make(py, &parts.solved, (verdict.status(), solution.transpose()?))
}
