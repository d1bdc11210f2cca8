//! What makes our objects ordinary values: their state as text, by which they are pickled and hashed.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use pyo3::PyTypeInfo;
use pyo3::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::refusal;

/// What `__reduce__` returns: a callable, and its one argument.
pub(crate) type Recipe<'py> = (Bound<'py, PyAny>, (String,));

fn state(value: &impl Serialize) -> PyResult<String> {
    serde_json::to_string(value).map_err(refusal)
}

/// The class must have a class method `_restore`.
pub(crate) fn reduce<'py, T: PyTypeInfo + Serialize>(
    py: Python<'py>,
    value: &T,
) -> PyResult<Recipe<'py>> {
    Ok((py.get_type::<T>().getattr("_restore")?, (state(value)?,)))
}

pub(crate) fn restore<T: DeserializeOwned>(state: &str) -> PyResult<T> {
    serde_json::from_str(state).map_err(refusal)
}

pub(crate) fn hash(value: &impl Serialize) -> PyResult<u64> {
    Ok(BuildHasherDefault::<DefaultHasher>::new().hash_one(state(value)?))
}
