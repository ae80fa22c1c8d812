//! From Python's keywords to a request, whose fields have the same names.

use std::path::PathBuf;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyString};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::errors::usage;
use crate::work::Work;

/// The keywords of one call.
pub struct Keywords<'py> {
    py: Python<'py>,
    function: &'static str,
    given: Bound<'py, PyDict>,
    pub work: Work,
}

impl<'py> Keywords<'py> {
    pub fn new(py: Python<'py>, function: &'static str, given: Option<&Bound<'py, PyDict>>) -> PyResult<Self> {
        let given = given.map_or_else(|| Ok(PyDict::new(py)), |given| given.copy())?;
        let mut keywords = Self { py, function, given, work: Work::default() };
        keywords.work.threads = keywords.take::<u16>("threads")?.unwrap_or(0).into();
        Ok(keywords)
    }

    /// Removes a keyword that the front handles itself, as the command line does.
    pub fn take<T: FromPyObjectOwned<'py>>(&self, name: &str) -> PyResult<Option<T>> {
        let Some(value) = self.given.get_item(name)? else { return Ok(None) };
        self.given.del_item(name)?;
        value.extract().map_err(|_| self.wrong_type(name, &value))
    }

    pub fn is_absent(&self, name: &str) -> PyResult<bool> {
        Ok(self.given.get_item(name)?.is_none_or(|value| value.is_none()))
    }

    /// Whether broken trees are to be skipped or mended, and so may be passed on.
    pub fn allow_faults(&self) -> PyResult<bool> {
        let is_set = |name| self.given.get_item(name)?.map_or(Ok(false), |value| value.is_truthy());
        Ok(is_set("skip_malformed")? || is_set("repair")?)
    }

    /// The request. `None` stands for a flag that is not given.
    pub fn request<Request: DeserializeOwned>(&self) -> PyResult<Request> {
        let mut fields = Map::new();
        for (name, value) in self.given.iter().filter(|(_, value)| !value.is_none()) {
            let name: String = name.extract()?;
            let plain = plain_value(&value).map_err(|_| self.wrong_type(&name, &value))?;
            let fitting = self.fitting::<Request>(&name, plain)?;
            fields.insert(name, fitting);
        }
        serde_json::from_value(fields.into()).map_err(|error| usage(self.py, format!("{}(): {error}", self.function)))
    }

    /// A value in the form that its field takes: one thing serves for a list, and a list for a text with commas.
    fn fitting<Request: DeserializeOwned>(&self, name: &str, value: Value) -> PyResult<Value> {
        let fits = |value: &Value| serde_json::from_value::<Request>(serde_json::json!({ name: value }));
        let Err(error) = fits(&value) else { return Ok(value) };
        let other_form = match &value {
            Value::Array(items) => {
                items.iter().map(Value::as_str).collect::<Option<Vec<_>>>().map(|all| all.join(",").into())
            }
            _ => Some(Value::Array(vec![value])),
        };
        match other_form.filter(|form| fits(form).is_ok()) {
            Some(form) => Ok(form),
            None if error.to_string().starts_with("unknown field") => {
                Err(PyTypeError::new_err(format!("{}() got an unexpected keyword argument '{name}'", self.function)))
            }
            None if error.to_string().starts_with("invalid type") => {
                Err(PyTypeError::new_err(format!("{}(): {name}: {error}", self.function)))
            }
            None => Err(usage(self.py, format!("{}(): {name}: {error}", self.function))),
        }
    }

    fn wrong_type(&self, name: &str, value: &Bound<PyAny>) -> PyErr {
        PyTypeError::new_err(format!("{}(): {name} cannot be {value:?}", self.function))
    }
}

/// A mapping stands for a repeated `NAME=VALUE`.
fn plain_value(value: &Bound<PyAny>) -> PyResult<Value> {
    if let Ok(pairs) = value.cast::<PyDict>() {
        return Ok(pairs.iter().map(|(name, value)| format!("{name}={value}")).collect());
    }
    scalar(value).or_else(|_| value.try_iter()?.map(|item| scalar(&item?)).collect())
}

fn scalar(value: &Bound<PyAny>) -> PyResult<Value> {
    if value.is_instance_of::<PyBool>() {
        Ok(value.is_truthy()?.into())
    } else if value.is_instance_of::<PyString>() {
        Ok(value.extract::<String>()?.into())
    } else if let Ok(whole) = value.extract::<i64>() {
        Ok(whole.into())
    } else if let Ok(whole) = value.extract::<u64>() {
        Ok(whole.into())
    } else if value.is_instance_of::<PyFloat>() {
        Ok(value.extract::<f64>()?.into())
    } else {
        Ok(value.extract::<PathBuf>()?.to_string_lossy().into())
    }
}
