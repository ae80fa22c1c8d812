//! The flags that choose measures and categories.

use std::fmt::Write;

use crate::analysis::{Categories, Selection, SelectionError, WHOLE_TREES};
use crate::measure::{MEASURES, Measure};
use anyhow::Result;

use super::usage;

const MEASURES_HELP: &str = "Measures, with commas between, or `all` (--help lists them)";

fn measures_long_help() -> String {
    let mut help = "Measures, with commas between; or `all`, or `paper` for the first thirteen\n".to_owned();
    MEASURES.iter().for_each(|measure| _ = write!(help, "\n{}: {}", measure.name, measure.description));
    help
}

#[derive(clap::Args)]
#[command(next_help_heading = "Measures and categories")]
pub struct MeasureArgs {
    #[arg(long, value_delimiter = ',', value_name = "NAME,..", help = MEASURES_HELP, long_help = measures_long_help())]
    measures: Vec<String>,
}

impl MeasureArgs {
    pub fn or(&self, default: Vec<&'static Measure>) -> Result<Vec<&'static Measure>> {
        let mut measures = Vec::new();
        for name in &self.measures {
            let named = match name.trim() {
                "all" => Measure::all(),
                "paper" => Measure::paper(),
                name => vec![Measure::named(name).map_err(usage)?],
            };
            let fresh: Vec<_> = named.into_iter().filter(|measure| !measures.contains(measure)).collect();
            measures.extend(fresh);
        }
        Ok(if measures.is_empty() { default } else { measures })
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Measures and categories")]
pub struct CategoryArgs {
    /// Categories, such as NP,SBAR,WH=WHNP+WHPP; or `labels` for every base label [default: the dialect's]
    #[arg(long, value_name = "NAME,..")]
    categories: Option<Categories>,
}

impl CategoryArgs {
    pub fn get(&self) -> Categories {
        self.categories.clone().unwrap_or_default()
    }
}

#[derive(clap::Args)]
pub struct SelectionArgs {
    #[command(flatten)]
    measures: MeasureArgs,
    #[command(flatten)]
    categories: CategoryArgs,
    /// Add a category: the phrases that match a pattern of `search`, as in 'subject=/^NP-SBJ/'; repeatable
    #[arg(long, value_name = "NAME=PATTERN", help_heading = "Measures and categories")]
    select: Vec<String>,
}

impl SelectionArgs {
    pub fn get(&self) -> Result<Selection> {
        let mut selection = Selection {
            measures: self.measures.or(Measure::paper())?,
            categories: self.categories.get(),
            patterns: Vec::new(),
        };
        for entry in &self.select {
            let named = entry
                .split_once('=')
                .map(|(name, pattern)| (name.trim(), pattern))
                .filter(|(name, _)| !name.is_empty());
            let (name, pattern) = named.ok_or_else(|| usage(format!("--select takes NAME=PATTERN, not `{entry}`")))?;
            if name == WHOLE_TREES || selection.patterns.iter().any(|(taken, _)| taken == name) {
                return Err(usage(SelectionError::Repeated(name.to_owned())));
            }
            selection.patterns.push((name.to_owned(), pattern.parse().map_err(usage)?));
        }
        Ok(selection)
    }
}
