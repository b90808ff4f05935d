//! The calls of a setter, on one draft. Their results go to Python as JSON.

use ninefold::picture::Picture;
use ninefold::variant::{Completer, RecipeError};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use serde_json::json;

use crate::jobs::{Run, bad};
use crate::rows::Boards;
use crate::steps::{line, svg};

#[pyfunction]
pub fn inspect(py: Python<'_>, board: Boards<'_>, run: Run) -> PyResult<String> {
    let rows = board.rows();
    run.once(py, |clock| {
        let puzzle = rows.puzzle(0)?;
        let found = clock.finish("board", |budget| run.solver().inspect(&puzzle, budget))?;
        Ok(json!([found, svg(Picture::of_inspection(&puzzle, &found))]).to_string())
    })
}

/// The puzzle, its grade and the cells that became givens.
#[pyfunction]
pub fn complete(
    py: Python<'_>,
    board: Boards<'_>,
    which: (u64, u64),
    grade: Option<&str>,
    run: Run,
) -> PyResult<(String, &'static str, Vec<String>)> {
    let (rows, grade) = (board.rows(), grade.map(str::parse).transpose().map_err(bad("grade"))?);
    let (seed, number) = which;
    run.once(py, |clock| {
        let draft = rows.puzzle(0)?;
        let done = clock.finish("board", |budget| {
            match Completer::new(&draft, seed, grade, budget)
                .and_then(|own| own.puzzle(number, budget))
            {
                Err(RecipeError::Undecided(end)) => Err(end),
                done => Ok(done),
            }
        })?;
        match done {
            Ok(done) => Ok((line(&done.puzzle), done.grade.name(), done.added)),
            Err(RecipeError::GaveUp) => {
                Err(PyRuntimeError::new_err("no values with that grade were found"))
            }
            Err(cause) => Err(rows.fault(0, cause)),
        }
    })
}
