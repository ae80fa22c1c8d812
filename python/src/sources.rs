//! From whatever Python names a treebank with, to an input.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyString};
use treeshape::api::Input;
use treeshape::read::{InputFile, TreeText};

use crate::errors::bad_input;
use crate::foreign::{self, Foreign};
use crate::profile::Profile;
use crate::tree::Tree;

const EXPECTED: &str = "a path, a profile, a bracket string, or a tree of treeshape, NLTK, Stanza or spaCy";

/// The items of one treebank, by the way in which each is handed on.
#[derive(Default)]
struct Items {
    paths: Vec<PathBuf>,
    profiles: Vec<InputFile>,
    /// Trees that are yet to be cleaned, and any others that can be written in brackets.
    text: TreeText,
    has_text: bool,
    /// Trees that are clean, and the failed parses between them, while there is no other kind.
    finished: Vec<Option<Tree>>,
}

/// Reads treebanks out of Python's objects.
#[derive(Clone, Copy)]
pub struct Sources {
    /// Whether a string whose brackets do not balance is left to the reader.
    pub allow_faults: bool,
}

impl Sources {
    /// One treebank. `name` is for trees in memory, since files have their own.
    pub fn one(self, source: &Bound<PyAny>, name: &str) -> PyResult<Input> {
        let py = source.py();
        let mut items = Items::default();
        if is_one_item(source)? {
            self.add(&mut items, source, name)?;
        } else {
            let wrong_type =
                |_| PyTypeError::new_err(format!("{name}: expected {EXPECTED}, or many, not {}", source.get_type()));
            for (index, item) in source.try_iter().map_err(wrong_type)?.enumerate() {
                py.check_signals()?;
                self.add(&mut items, &item?, &format!("{name}[{index}]"))?;
            }
        }

        let Items { paths, mut profiles, text, has_text, finished } = items;
        if !paths.is_empty() && (has_text || !finished.is_empty()) {
            return Err(PyTypeError::new_err(format!("{name} mixes trees with paths, such as {:?}", paths[0])));
        }
        if has_text {
            profiles.push(text.finish(name));
        } else if !finished.is_empty() {
            profiles.extend(finished_files(name, &finished));
        }
        match (paths.is_empty(), profiles.is_empty()) {
            (true, true) => Err(bad_input(py, format!("{name} holds no trees"))),
            (true, false) => Ok(Input::in_memory(name, profiles)),
            (false, _) => Ok(Input::paths(paths).with_files(profiles)),
        }
    }

    /// Several treebanks: a mapping from their names, or else each argument, or each item of a lone list of them.
    pub fn each(self, arguments: &[Bound<PyAny>], name: &str) -> PyResult<Vec<Input>> {
        let mut inputs = Vec::new();
        for (number, argument) in (1..).zip(arguments) {
            if let Ok(named) = argument.cast::<PyDict>() {
                for (name, source) in named.copy()?.iter() {
                    let name = name.str()?.to_string();
                    inputs.push(self.one(&source, &name)?.named(&name));
                }
            } else if arguments.len() == 1 {
                inputs.push(self.one(argument, name)?);
            } else {
                inputs.push(self.one(argument, &format!("{name} {number}"))?);
            }
        }
        Ok(inputs)
    }

    fn add(self, items: &mut Items, item: &Bound<PyAny>, place: &str) -> PyResult<()> {
        let py = item.py();
        let refuse = |why: &dyn std::fmt::Display| bad_input(py, format!("{place}: {why}"));
        if item.is_none() {
            items.finished.push(None);
        } else if let Ok(tree) = item.cast::<Tree>() {
            items.finished.push(Some(tree.get().clone()));
        } else if let Ok(profile) = item.cast::<Profile>() {
            items.profiles.push(profile.get().file(place));
        } else if let Some(path) = as_path(item, items.has_text || !items.finished.is_empty())? {
            items.paths.push(path);
        } else if let Ok(text) = item.cast::<PyString>() {
            items.start_text().map_err(|why| refuse(&why))?;
            let text = text.to_str().map_err(|why| refuse(&why))?;
            items.text.add_brackets(text, self.allow_faults).map_err(|why| refuse(&why))?;
        } else {
            match foreign::kind_of(item)? {
                Some(Foreign::Nested) => {
                    items.start_text().map_err(|why| refuse(&why))?;
                    foreign::write_nested(item, &mut items.text, place)?;
                }
                Some(Foreign::Parsed) => {
                    items.finished.extend(foreign::dependency_trees(item, place)?.into_iter().map(Some))
                }
                None => {
                    return Err(PyTypeError::new_err(format!("{place}: expected {EXPECTED}, not {}", item.get_type())));
                }
            }
        }
        if items.has_text { items.start_text().map_err(|why| refuse(&why)) } else { Ok(()) }
    }
}

impl Items {
    /// Writes out the finished trees so far, so that all stay in order.
    fn start_text(&mut self) -> Result<(), treeshape::read::TreeTextError> {
        self.has_text = true;
        self.finished.drain(..).try_for_each(|tree| self.text.add_tree(tree.as_ref().map(Tree::inner)))
    }
}

/// A file for each run of trees in one dialect.
fn finished_files(name: &str, trees: &[Option<Tree>]) -> Vec<InputFile> {
    let first = trees.iter().flatten().next().map(Tree::dialect);
    let (mut files, mut run) = (Vec::new(), Vec::new());
    let mut dialect = first.cloned().unwrap_or_else(treeshape::read::Dialect::penn);
    for tree in trees {
        if let Some(tree) = tree.as_ref().filter(|tree| tree.dialect().name() != dialect.name()) {
            let ended = std::mem::replace(&mut dialect, tree.dialect().clone());
            files.push(InputFile::of_trees(name, Arc::from(std::mem::take(&mut run)), ended));
        }
        run.push(tree.as_ref().map(|tree| tree.inner().clone()));
    }
    files.push(InputFile::of_trees(name, run.into(), dialect));
    files
}

fn is_one_item(source: &Bound<PyAny>) -> PyResult<bool> {
    Ok(source.is_instance_of::<PyString>()
        || source.is_instance_of::<PyBytes>()
        || source.is_instance_of::<PyDict>()
        || source.is_instance_of::<Tree>()
        || source.is_instance_of::<Profile>()
        || source.hasattr("__fspath__")?
        || foreign::kind_of(source)?.is_some())
}

/// A string is a path unless it stands among trees, is blank, or has a bracket and names no file.
fn as_path(item: &Bound<PyAny>, is_among_trees: bool) -> PyResult<Option<PathBuf>> {
    let Ok(text) = item.cast::<PyString>() else {
        return if item.hasattr("__fspath__")? { item.extract().map(Some) } else { Ok(None) };
    };
    if is_among_trees {
        return Ok(None);
    }
    let (path, text) = (item.extract::<PathBuf>()?, text.to_string_lossy());
    let looks_like_a_tree =
        text.trim().is_empty() || text.trim_start().starts_with(['(', '[', '`']) || text.contains('\n');
    Ok((!looks_like_a_tree || path.exists()).then_some(path))
}
