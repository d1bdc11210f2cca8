//! The Python package `move_recorder`: a thin layer over the recorder's session.

mod boards;
mod game;
mod recorder;

use pyo3::PyErr;
use pyo3::exceptions::PyValueError;

fn refusal(cause: impl std::fmt::Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// Writes a chess game's record from snapshots of its board, and says which moves it is unsure of.
#[pyo3::pymodule(name = "move_recorder")]
mod module {
    #[pymodule_export]
    use crate::game::{Game, Move, Note, Update, review};
    #[pymodule_export]
    use crate::recorder::{Recorder, read, record};
}
