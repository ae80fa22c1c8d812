//! The result of an analysis.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use pyo3::types::{PyCapsule, PyDict};
use treeshape::api::{self, Notes, eval::Scored};
use treeshape::report::{Folder, Format, Report, Signature};

use crate::errors::{bad_input, exception, texts, usage, warn, warn_of};
use crate::frame::Frame;
use crate::work::Work;

pub type Reporter = Arc<dyn api::Outcome + Send + Sync>;

/// Runs a request again with all that only a folder needs, such as example sentences. Most results are never saved.
pub type Rerun = Arc<dyn Fn(&mut Folder) -> api::Result<Reporter> + Send + Sync>;

/// What an analysis found: rows for pandas or Arrow and, for most, tables and figures.
#[pyclass(name = "Result", module = "treeshape", frozen)]
pub struct Outcome {
    command: &'static str,
    frame: Frame,
    signature: Signature,
    notes: Notes,
    /// `None` for bare rows.
    reporter: Option<Reporter>,
    pub scored: Option<Arc<Scored>>,
    pub rerun: Option<Rerun>,
}

impl Outcome {
    /// A result with a report, whose rows are those of `--format csv`.
    pub fn of_report(command: &'static str, reporter: Reporter) -> api::Result<Self> {
        let report = reporter.report();
        let rows = Self::of_rows(command, Frame::of_table(&report.data)?, report.signature, reporter.notes().clone());
        Ok(Self { reporter: Some(reporter), ..rows })
    }

    pub fn of_rows(command: &'static str, frame: Frame, signature: Signature, notes: Notes) -> Self {
        Self { command, frame, signature, notes, reporter: None, scored: None, rerun: None }
    }

    /// Raises its warnings, and saves it if a folder was named.
    pub fn deliver(self, py: Python, out: Option<PathBuf>) -> PyResult<Self> {
        warn_of(py, &self.notes)?;
        if let Some(folder) = out {
            self.save(py, folder)?;
        }
        Ok(self)
    }

    fn reporter(&self, py: Python) -> PyResult<Reporter> {
        let lacking = || usage(py, format!("{} gives rows and no report; use to_pandas()", self.command));
        self.reporter.clone().ok_or_else(lacking)
    }

    fn illustrated(&self, py: Python) -> PyResult<Report> {
        let reporter = self.reporter(py)?;
        Work::default().run(py, move || Ok(reporter.illustrated_report()))
    }
}

#[pymethods]
impl Outcome {
    /// The one line that records how the result was made. Quote it with the numbers.
    #[getter]
    fn signature(&self) -> &str {
        self.signature.as_str()
    }

    /// What was read and removed, and what else the command would say on standard error.
    #[getter]
    fn notes(&self) -> Vec<String> {
        let mut notes = texts(&self.notes);
        notes.extend(self.reporter.iter().flat_map(|reporter| reporter.report().data.notes));
        notes
    }

    /// The names of the columns.
    #[getter]
    fn columns(&self) -> Vec<String> {
        self.frame.names()
    }

    /// The rows of `--format csv`, as a data frame.
    fn to_pandas<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.frame.to_pandas(py)
    }

    /// The same rows as a list for each column, which needs no other library.
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let columns = PyDict::new(py);
        for (index, name) in self.frame.names().into_iter().enumerate() {
            columns.set_item(name, self.frame.list(py, index)?)?;
        }
        Ok(columns)
    }

    /// What the command prints with this `--format`: table, csv, json, markdown or latex.
    #[pyo3(signature = (format = None))]
    fn to_text(&self, py: Python, format: Option<&str>) -> PyResult<String> {
        let unknown = |_| usage(py, format!("`{}` is not a format", format.unwrap_or_default()));
        let format: Format = format.map(str::parse).transpose().map_err(unknown)?.unwrap_or_default();
        let reporter = self.reporter(py)?;
        Work::default().run(py, move || Ok(reporter.report().render(format)))
    }

    /// Writes the tables, the figures and report.html into a folder, as `--out` does.
    fn save(&self, py: Python, folder: PathBuf) -> PyResult<()> {
        let (mut reporter, rerun) = (self.reporter(py)?, self.rerun.clone());
        let mut folder = Folder::prepare(&folder, self.command).map_err(|error| exception(py, error))?;
        let missing = Work::default().run(py, move || {
            if let Some(rerun) = rerun {
                let again = rerun(&mut folder)?;
                if again.report().data.rows != reporter.report().data.rows {
                    return Err(api::Error::Failed("the input has changed since this result was made".into()));
                }
                reporter = again;
            }
            Ok(folder.write(&reporter.illustrated_report())?)
        })?;
        api::missing_glyphs(&missing).map_or(Ok(()), |text| warn(py, &text))
    }

    /// After `eval`, a metric's value: one number for one system, or else a number for each.
    /// `result[system, metric]` is always one number.
    fn __getitem__(&self, py: Python, key: &Bound<PyAny>) -> PyResult<Py<PyAny>> {
        let Some(scored) = &self.scored else {
            return Err(bad_input(py, "only the result of eval has metrics by name; use to_pandas()".to_owned()));
        };
        let score = |system: &str, metric: &str| scored.score(system, metric).map(|estimate| estimate.value);
        let lacking = || PyKeyError::new_err(key.clone().unbind());
        if let Ok((system, metric)) = key.extract::<(String, String)>() {
            return score(&system, &metric).ok_or_else(lacking)?.into_py_any(py);
        }
        let metric: String = key.extract().map_err(|_| lacking())?;
        if let [system] = scored.systems()[..] {
            return score(system, &metric).ok_or_else(lacking)?.into_py_any(py);
        }
        let scores = PyDict::new(py);
        for system in scored.systems() {
            if let Some(value) = score(system, &metric) {
                scores.set_item(system, value)?;
            }
        }
        if scores.is_empty() { Err(lacking()) } else { scores.into_py_any(py) }
    }

    fn __len__(&self) -> usize {
        self.frame.rows()
    }

    #[pyo3(signature = (requested_schema = None))]
    fn __arrow_c_stream__<'py>(
        &self,
        py: Python<'py>,
        requested_schema: Option<&Bound<PyAny>>,
    ) -> PyResult<Bound<'py, PyCapsule>> {
        // The interface lets a producer keep to its own schema.
        let _ = requested_schema;
        self.frame.stream(py)
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        if self.reporter.is_some() && self.command != "search" {
            return self.to_text(py, None);
        }
        Ok(format!(
            "<treeshape.Result of {}: {} rows of {}>",
            self.command,
            self.frame.rows(),
            self.columns().join(", ")
        ))
    }

    fn _repr_html_(&self, py: Python) -> PyResult<Option<String>> {
        if self.reporter.is_none() || self.command == "search" {
            return Ok(None);
        }
        Ok(Some(self.illustrated(py)?.notebook_html()))
    }
}
