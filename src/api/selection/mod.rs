//! The part of a request that chooses measures and categories.

use serde::Deserialize;

use super::{Error, Result};
use crate::analysis::{Categories, Selection, SelectionError};
use crate::measure::Measure;

/// The flags `--measures`, `--categories` and `--select`, which mean the same in every command.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct SelectionRequest {
    /// Names of measures, or `all`, or `paper` for Ishii and Miyao's thirteen. None means the default set.
    pub measures: Vec<String>,
    /// A list such as `NP,SBAR,WH=WHNP+WHPP`, or `labels` for every base label, or `relations`
    /// for every dependency relation. None means the dialect's.
    pub categories: Option<String>,
    /// Further categories, each as `NAME=PATTERN`.
    pub select: Vec<String>,
}

impl SelectionRequest {
    /// Looks up the names, and parses the patterns.
    pub fn resolve(&self) -> Result<Selection> {
        let mut selection = Selection {
            measures: measures_or(&self.measures, Measure::usual())?,
            categories: categories(self.categories.as_deref())?,
            patterns: Vec::new(),
        };
        for entry in &self.select {
            let Some((name, pattern)) = entry.split_once('=').filter(|(name, _)| !name.trim().is_empty()) else {
                return Err(Error::usage(format!("--select takes NAME=PATTERN, not `{entry}`")));
            };
            let name = name.trim();
            if Selection::is_reserved(name) || selection.patterns.iter().any(|(taken, _)| taken == name) {
                return Err(Error::usage(SelectionError::Repeated(name.to_owned())));
            }
            selection.patterns.push((name.to_owned(), pattern.parse().map_err(Error::usage)?));
        }
        Ok(selection)
    }
}

/// The measures with these names, each once; `default` if there are no names.
pub(crate) fn measures_or(names: &[String], default: Vec<&'static Measure>) -> Result<Vec<&'static Measure>> {
    let mut measures = Vec::new();
    for name in names.iter().flat_map(|list| list.split(',')) {
        let named = match name.trim() {
            "all" => Measure::all(),
            "paper" => Measure::paper(),
            name => vec![Measure::named(name).map_err(Error::usage)?],
        };
        for measure in named {
            if !measures.contains(&measure) {
                measures.push(measure);
            }
        }
    }
    Ok(if measures.is_empty() { default } else { measures })
}

/// The categories that `--categories` names.
pub(crate) fn categories(list: Option<&str>) -> Result<Categories> {
    match list {
        Some(list) => list.parse().map_err(Error::usage),
        None => Ok(Categories::default()),
    }
}
