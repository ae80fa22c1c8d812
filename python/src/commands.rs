//! One function for each command. Each makes the request and the inputs, and runs what the command line runs.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyTuple};
use treeshape::api::{self, FileKind, Input, ReadRequest};
use treeshape::report::Folder;

use crate::drawing::Drawing;
use crate::errors::{exception, warn_of};
use crate::frame::Frame;
use crate::keywords::Keywords;
use crate::result::{Outcome, Reporter};
use crate::sources::Sources;

#[derive(Clone, Copy, PartialEq)]
enum Pictures {
    Wanted,
    Unwanted,
}

/// What every call starts with.
pub struct Call<'py> {
    py: Python<'py>,
    command: &'static str,
    pub keywords: Keywords<'py>,
    pub sources: Sources,
}

impl<'py> Call<'py> {
    pub fn new(py: Python<'py>, command: &'static str, keywords: Option<&Bound<'py, PyDict>>) -> PyResult<Self> {
        let keywords = Keywords::new(py, command, keywords)?;
        Ok(Self { py, command, sources: Sources { allow_faults: keywords.allow_faults()? }, keywords })
    }

    /// Lets Ctrl-C stop the reading.
    pub fn watch(&self, read: &mut ReadRequest) {
        read.cancelled = Some(self.keywords.work.cancelled.clone());
    }

    /// The folder of `out=`, once it is known to be writable.
    fn out(&self) -> PyResult<Option<PathBuf>> {
        let out: Option<PathBuf> = self.keywords.take("out")?;
        if let Some(folder) = &out {
            Folder::prepare(folder, self.command).map_err(|error| exception(self.py, error))?;
        }
        Ok(out)
    }

    fn report<T: api::Outcome + Send + Sync + 'static>(
        &self,
        out: Option<PathBuf>,
        job: impl FnOnce() -> api::Result<T> + Send + 'static,
    ) -> PyResult<Outcome> {
        let command = self.command;
        self.keywords.work.run(self.py, move || Outcome::of_report(command, Arc::new(job()?)))?.deliver(self.py, out)
    }

    /// The same for a job that takes longer when it is told to gather what a folder's pictures need.
    fn illustrated<T: api::Outcome + Send + Sync + 'static>(
        &self,
        out: Option<PathBuf>,
        job: impl Fn(Pictures) -> api::Result<T> + Send + Sync + 'static,
    ) -> PyResult<Outcome> {
        if out.is_some() {
            return self.report(out, move || job(Pictures::Wanted));
        }
        let job = Arc::new(job);
        let first = job.clone();
        let mut outcome = self.report(None, move || first(Pictures::Unwanted))?;
        outcome.rerun = Some(Arc::new(move |_| Ok(Arc::new(job(Pictures::Wanted)?) as Reporter)));
        Ok(outcome)
    }

    /// The treebanks of a command that takes several: its arguments, or the items of its one list.
    fn treebanks(&self, arguments: &Bound<'py, PyTuple>) -> PyResult<Vec<Input>> {
        let mut each: Vec<_> = arguments.iter().collect();
        if let [only] = &each[..]
            && (only.is_exact_instance_of::<PyList>() || only.is_instance_of::<PyTuple>())
            && self.keywords.is_absent("by")?
        {
            each = only.try_iter()?.collect::<PyResult<_>>()?;
        }
        self.sources.each(&each, "trees")
    }
}

/// Shape statistics of one treebank: branching, center embedding and flatness, by category.
#[pyfunction]
#[pyo3(signature = (source, /, **keywords))]
pub fn analyze<'py>(
    py: Python<'py>,
    source: &Bound<PyAny>,
    keywords: Option<&Bound<'py, PyDict>>,
) -> PyResult<Outcome> {
    let call = Call::new(py, "analyze", keywords)?;
    let (out, save) = (call.out()?, call.keywords.take::<PathBuf>("save")?);
    let mut request: api::analyze::Request = call.keywords.request()?;
    request.save = save.is_some();
    call.watch(&mut request.read);
    let input = call.sources.one(source, "trees")?;
    call.illustrated(out, move |pictures| {
        let mut request = request.clone();
        request.pictures = pictures == Pictures::Wanted;
        let analysis = request.run(&input)?;
        if let Some(path) = &save {
            let mut bytes = Vec::new();
            analysis.save(&mut bytes)?;
            api::save_file(path, FileKind::Profile, std::slice::from_ref(&input), &bytes)?;
        }
        Ok(analysis)
    })
}

/// Compares treebanks by histogram intersection. Give each as an argument, or all in a mapping from their names.
#[pyfunction]
#[pyo3(signature = (*sources, **keywords))]
pub fn compare<'py>(
    py: Python<'py>,
    sources: &Bound<'py, PyTuple>,
    keywords: Option<&Bound<'py, PyDict>>,
) -> PyResult<Outcome> {
    let call = Call::new(py, "compare", keywords)?;
    let out = call.out()?;
    let mut request: api::compare::Request = call.keywords.request()?;
    call.watch(&mut request.read);
    let inputs = call.treebanks(sources)?;
    call.illustrated(out, move |pictures| {
        let mut request = request.clone();
        request.pictures = pictures == Pictures::Wanted;
        request.run(&inputs)
    })
}

/// Scores parsers against gold, in accuracy and in shape. Give each system as an argument, or all in a mapping.
#[pyfunction]
#[pyo3(signature = (gold, /, *systems, **keywords))]
pub fn eval<'py>(
    py: Python<'py>,
    gold: &Bound<PyAny>,
    systems: &Bound<'py, PyTuple>,
    keywords: Option<&Bound<'py, PyDict>>,
) -> PyResult<Outcome> {
    let call = Call::new(py, "eval", keywords)?;
    let out = call.out()?;
    let mut request: api::eval::Request = call.keywords.request()?;
    call.watch(&mut request.read);
    let gold = call.sources.one(gold, "gold")?;
    let tests = call.sources.each(&systems.iter().collect::<Vec<_>>(), "test")?;
    let job = move || {
        let scored = Arc::new(request.run(&gold, &tests)?);
        let mut outcome = Outcome::of_report("eval", scored.clone())?;
        outcome.scored = Some(scored);
        outcome.rerun = Some(Arc::new(move |folder| {
            let mut sentences = folder.stream("sentences.csv")?;
            Ok(Arc::new(request.run_with_sentences(&gold, &tests, Some(&mut sentences))?))
        }));
        Ok(outcome)
    };
    call.keywords.work.run(py, job)?.deliver(py, out)
}

/// A row of measures for each tree, phrase, word or document.
#[pyfunction]
#[pyo3(signature = (source, /, **keywords))]
pub fn measure<'py>(
    py: Python<'py>,
    source: &Bound<PyAny>,
    keywords: Option<&Bound<'py, PyDict>>,
) -> PyResult<Outcome> {
    let call = Call::new(py, "measure", keywords)?;
    let mut request: api::measure::Request = call.keywords.request()?;
    call.watch(&mut request.read);
    let input = call.sources.one(source, "trees")?;
    let job = move || {
        let found = request.run(&input)?;
        let frame = Frame::of_batches(&found.columns, found.batches);
        Ok(Outcome::of_rows("measure", frame, found.account.signature, found.account.notes))
    };
    call.keywords.work.run(py, job)?.deliver(py, None)
}

/// Finds phrases by a Tregex pattern, or trees by their measures. With `count=True` it gives only their number.
#[pyfunction]
#[pyo3(signature = (pattern, source = None, /, **keywords))]
pub fn search<'py>(
    py: Python<'py>,
    pattern: &Bound<PyAny>,
    source: Option<&Bound<PyAny>>,
    keywords: Option<&Bound<'py, PyDict>>,
) -> PyResult<Py<PyAny>> {
    let call = Call::new(py, "search", keywords)?;
    let only_count = call.keywords.take("count")? == Some(true);
    let mut request: api::search::Request = call.keywords.request()?;
    call.watch(&mut request.read);
    // As on the command line, the pattern may be left out.
    if source.is_some() {
        request.pattern = pattern.extract()?;
    }
    let input = call.sources.one(source.unwrap_or(pattern), "trees")?;
    if only_count {
        let summary = call.keywords.work.run(py, move || request.count(&input))?;
        warn_of(py, &summary.notes)?;
        return summary.count.into_py_any(py);
    }
    call.report(None, move || request.run(&input))?.into_py_any(py)
}

/// Frequencies of labels, rules or words, or the rates of patterns.
#[pyfunction]
#[pyo3(signature = (source, /, **keywords))]
pub fn count<'py>(py: Python<'py>, source: &Bound<PyAny>, keywords: Option<&Bound<'py, PyDict>>) -> PyResult<Outcome> {
    let call = Call::new(py, "count", keywords)?;
    let out = call.out()?;
    let mut request: api::count::Request = call.keywords.request()?;
    call.watch(&mut request.read);
    let input = call.sources.one(source, "trees")?;
    call.report(out, move || request.run(&input))
}

/// The constructions that make up a measure's mean in one treebank, or its difference between two.
#[pyfunction]
#[pyo3(signature = (*sources, **keywords))]
pub fn explain<'py>(
    py: Python<'py>,
    sources: &Bound<'py, PyTuple>,
    keywords: Option<&Bound<'py, PyDict>>,
) -> PyResult<Outcome> {
    let call = Call::new(py, "explain", keywords)?;
    let out = call.out()?;
    let mut request: api::explain::Request = call.keywords.request()?;
    call.watch(&mut request.read);
    let inputs = call.sources.each(&sources.iter().collect::<Vec<_>>(), "trees")?;
    call.report(out, move || request.run(&inputs))
}

/// Compares a treebank with random trees fitted to it, or with other orders of its words.
#[pyfunction]
#[pyo3(signature = (source, /, **keywords))]
pub fn baseline<'py>(
    py: Python<'py>,
    source: &Bound<PyAny>,
    keywords: Option<&Bound<'py, PyDict>>,
) -> PyResult<Outcome> {
    let call = Call::new(py, "baseline", keywords)?;
    let out = call.out()?;
    let mut request: api::baseline::Request = call.keywords.request()?;
    call.watch(&mut request.read);
    let input = call.sources.one(source, "trees")?;
    call.illustrated(out, move |pictures| {
        let mut request = request.clone();
        request.pictures = pictures == Pictures::Wanted;
        request.run(&input)
    })
}

/// Draws trees, and with `against=` a parser's tree below each.
#[pyfunction]
#[pyo3(signature = (source, /, **keywords))]
pub fn draw<'py>(py: Python<'py>, source: &Bound<PyAny>, keywords: Option<&Bound<'py, PyDict>>) -> PyResult<Drawing> {
    let call = Call::new(py, "draw", keywords)?;
    let against = call.keywords.take::<Bound<PyAny>>("against")?;
    let mut request: api::draw::Request = call.keywords.request()?;
    call.watch(&mut request.read);
    let input = call.sources.one(source, "trees")?;
    let against = against.map(|parses| call.sources.one(&parses, "parse")).transpose()?;
    let drawn = call.keywords.work.run(py, move || request.run_against(&input, against.as_ref()))?;
    warn_of(py, drawn.notes())?;
    Ok(Drawing(drawn))
}

/// Runs the command line with these arguments, the program's name first, and gives its exit status.
#[pyfunction]
pub fn run_command(py: Python, arguments: Vec<OsString>) -> u8 {
    let status = py.detach(|| treeshape::cli::main(arguments));
    // An `ExitCode` can be compared, but does not tell its number.
    (0..=u8::MAX).find(|&number| ExitCode::from(number) == status).unwrap_or(1)
}
