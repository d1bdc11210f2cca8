//! The Python package `move_recorder`: a thin layer over the recorder's session.

mod boards;
mod detections;
mod game;
mod pickle;
mod pictures;
mod recorder;

use std::ffi::CString;

use pyo3::exceptions::{PyUserWarning, PyValueError};
use pyo3::{PyErr, PyResult, Python};

fn refusal(cause: impl std::fmt::Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

fn warn(py: Python<'_>, text: String) -> PyResult<()> {
    PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(text)?, 1)
}

/// Writes a chess game's record from snapshots of its board, and says which moves it is unsure of.
#[pyo3::pymodule(name = "move_recorder")]
mod module {
    #[pymodule_export]
    use crate::game::{Game, Move, Note, Update, review};
    #[pymodule_export]
    use crate::pictures::position;
    #[pymodule_export]
    use crate::recorder::{Recorder, read, record};
}
