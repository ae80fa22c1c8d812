//! Profiles, which travel between machines and add up.

use std::path::PathBuf;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyType};
use treeshape::api::{self, FileKind, Input, analyze};
use treeshape::read::InputFile;

use crate::commands::Call;
use crate::errors::{exception, warn_of};
use crate::work::Work;

/// A treebank's distributions, without its words. Profiles pickle, and `+` merges them exactly.
#[pyclass(module = "treeshape", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Profile {
    /// As `analyze --save` writes it.
    bytes: Vec<u8>,
}

/// The profile of a treebank, as `analyze --save` makes it. `analyze` and `compare` take it in place of the trees.
#[pyfunction]
#[pyo3(signature = (source, /, **keywords))]
pub fn profile(py: Python, source: &Bound<PyAny>, keywords: Option<&Bound<PyDict>>) -> PyResult<Profile> {
    let call = Call::new(py, "profile", keywords)?;
    let mut request: analyze::Request = call.keywords.request()?;
    call.watch(&mut request.read);
    Profile::of(py, &call.keywords.work, request, call.sources.one(source, "trees")?)
}

impl Profile {
    fn of(py: Python, work: &Work, mut request: analyze::Request, input: Input) -> PyResult<Self> {
        request.save = true;
        let (bytes, notes) = work.run(py, move || {
            let (analysis, mut bytes) = (request.run(&input)?, Vec::new());
            analysis.save(&mut bytes)?;
            Ok((bytes, api::Outcome::notes(&analysis).clone()))
        })?;
        warn_of(py, &notes)?;
        Ok(Self { bytes })
    }

    pub fn file(&self, name: &str) -> InputFile {
        InputFile::in_memory(name, &self.bytes)
    }
}

#[pymethods]
impl Profile {
    /// The profile that a saved file's bytes hold.
    #[new]
    fn new(py: Python, saved: &[u8]) -> PyResult<Self> {
        let checked = py.detach(|| treeshape::analysis::Profile::load(saved));
        checked.map_err(|error| exception(py, api::Error::Failed(error.into())))?;
        Ok(Self { bytes: saved.to_vec() })
    }

    /// Writes the file that `analyze --save` would.
    fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        api::save_file(&path, FileKind::Profile, &[], &self.bytes).map_err(|error| exception(py, error))
    }

    fn __add__(&self, py: Python, other: &Self) -> PyResult<Self> {
        let both = Input::in_memory("profiles", vec![self.file("the first profile"), other.file("the second")]);
        Self::of(py, &Work::default(), analyze::Request::default(), both)
    }

    /// `sum` starts from 0.
    fn __radd__(this: Bound<Self>, start: &Bound<PyAny>) -> PyResult<Py<PyAny>> {
        let py = this.py();
        if start.extract::<i64>().is_ok_and(|start| start == 0) {
            this.into_py_any(py)
        } else {
            Ok(py.NotImplemented())
        }
    }

    fn __bytes__<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, &self.bytes)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (Bound<'py, PyBytes>,)) {
        (py.get_type::<Self>(), (self.__bytes__(py),))
    }

    fn __repr__(&self) -> String {
        format!("<treeshape.Profile of {} bytes>", self.bytes.len())
    }
}
