//! One item of a batch.

use pyo3::PyTypeCheck;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;

/// A puzzle or a graph, or text that a worker thread will read as one.
pub enum Item<T> {
    Text(PyBackedStr),
    Object(Py<T>),
}

/// A derived one would build an exception for each item of the second sort.
impl<'py, T: PyTypeCheck> FromPyObject<'_, 'py> for Item<T> {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        match object.cast::<T>() {
            Ok(native) => Ok(Self::Object(native.to_owned().unbind())),
            Err(_) => object.extract().map(Self::Text),
        }
    }
}
