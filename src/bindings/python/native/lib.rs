//! The native half of the Python package. `ninefold/_native.pyi` has its signatures.

mod arrays;
mod batches;
mod datasets;
mod drafts;
mod files;
mod generate;
mod jobs;
mod objects;
mod output;
mod rows;
mod solve_string;
mod steps;

#[pyo3::pymodule]
mod _native {
    use ninefold::Solver;
    use ninefold::threads::Threads;
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        batches::{candidates, canon, copy, count, minimize, rate, solve_all, state, validate},
        datasets::{Samples, Seen, augment, check},
        drafts::{complete, inspect},
        files::read,
        generate::Order,
        rows::Reading,
        solve_string::{equip_solve, solve},
        steps::{describe, draw, explain, hint, text},
    };

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        // What is found out once is found out now, so that no fork can come in the middle of it.
        Threads::ALL.count();
        module.add("BACKEND", Solver::new().backend())?;
        module.add("VERSION", env!("CARGO_PKG_VERSION"))
    }
}
