//! From what the user named to the runs of each system.

use std::path::{Path, PathBuf};

use crate::api::{Error, Input, Notes, Result};

/// The paths that a pattern such as `runs/*/test.txt` stands for, in sorted order; `None` if it is a plain path.
fn matches(path: &Path) -> Result<Option<Vec<PathBuf>>> {
    let Some(pattern) = path.to_str().filter(|text| text.contains(['*', '?', '[']) && !path.exists()) else {
        return Ok(None);
    };
    // As in a shell, `*` passes over hidden files.
    let options = glob::MatchOptions { require_literal_leading_dot: true, ..glob::MatchOptions::new() };
    let found = glob::glob_with(pattern, options).map_err(|error| Error::usage(format!("{pattern}: {error}")))?;
    let paths = found.collect::<std::result::Result<Vec<_>, _>>().map_err(Error::failed)?;
    if paths.is_empty() {
        return Err(Error::failed(format!("no file matches {pattern}")));
    }
    Ok(Some(paths))
}

/// The inputs with each pattern replaced by what it matches. The matches of a named input keep its name.
pub(crate) fn expand_patterns(inputs: &[Input]) -> Result<Vec<Input>> {
    let mut expanded = Vec::new();
    for input in inputs {
        let paths = match &input.paths[..] {
            [path] if input.in_memory.is_empty() => matches(path)?,
            _ => None,
        };
        let Some(paths) = paths else {
            expanded.push(input.clone());
            continue;
        };
        for path in paths {
            let found = Input::paths([path]);
            expanded.push(if input.is_named { found.named(&input.name) } else { found });
        }
    }
    Ok(expanded)
}

/// The runs, under the names of their systems. Only inputs to which the user gave one name share it.
pub(super) fn name_runs(inputs: &[Input], notes: &mut Notes) -> Result<Vec<Input>> {
    let mut runs = expand_patterns(inputs)?;
    let (mut systems, mut system_of_run): (Vec<Input>, Vec<usize>) = (Vec::new(), Vec::new());
    for run in &runs {
        let known = systems.iter().position(|first| first.is_named && run.is_named && first.name == run.name);
        system_of_run.push(known.unwrap_or(systems.len()));
        if known.is_none() {
            systems.push(run.clone());
        }
    }
    let systems = Input::distinct(&systems, notes)?;
    for (run, system) in runs.iter_mut().zip(system_of_run) {
        run.name.clone_from(&systems[system].name);
    }
    Ok(runs)
}
