//! The library's errors and warnings as Python's.

use std::ffi::CString;

use pyo3::create_exception;
use pyo3::exceptions::{PyException, PyUserWarning};
use pyo3::prelude::*;
use treeshape::api::{self, NoteKind, Notes};
use treeshape::read::ReadError;

create_exception!(treeshape, Error, PyException, "Bad input. `file`, `line` and `column` are its place, or None.");
create_exception!(treeshape, UsageError, Error, "A keyword or its value is wrong, whatever the input.");
create_exception!(treeshape, Warning, PyUserWarning, "A result may not be what was meant.");

/// An exception with the text that the command line would print.
pub fn exception(py: Python, error: impl Into<api::Error>) -> PyErr {
    let error = error.into();
    let causes = std::iter::successors(Some(&error as &dyn std::error::Error), |cause| cause.source());
    let text = causes.map(ToString::to_string).collect::<Vec<_>>().join(": ");
    let (exception, place) = match &error {
        api::Error::Usage(_) => (UsageError::new_err(text), None),
        api::Error::Read(ReadError::Malformed(fault)) => (Error::new_err(text), Some(&fault.place)),
        api::Error::Read(ReadError::Text(place)) => (Error::new_err(text), Some(&**place)),
        _ => (Error::new_err(text), None),
    };
    let value = exception.value(py);
    let located = value
        .setattr("file", place.map(|place| &place.file))
        .and_then(|()| value.setattr("line", place.map(|place| place.line)))
        .and_then(|()| value.setattr("column", place.map(|place| place.column)));
    located.err().unwrap_or(exception)
}

/// An error about bad input that the binding found itself.
pub fn bad_input(py: Python, message: String) -> PyErr {
    exception(py, api::Error::Failed(message.into()))
}

/// An error about a wrong keyword.
pub fn usage(py: Python, message: String) -> PyErr {
    exception(py, api::Error::Usage(message))
}

/// Raises a warning for each note that is one.
pub fn warn_of(py: Python, notes: &Notes) -> PyResult<()> {
    notes.iter().filter(|note| note.kind == NoteKind::Warning).try_for_each(|note| warn(py, &note.text))
}

pub fn warn(py: Python, text: &str) -> PyResult<()> {
    PyErr::warn(py, &py.get_type::<Warning>(), &CString::new(text.replace('\0', " "))?, 1)
}

pub fn texts(notes: &Notes) -> Vec<String> {
    notes.iter().map(|note| note.text.clone()).collect()
}
