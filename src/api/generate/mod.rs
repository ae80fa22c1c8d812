//! `generate`: random trees from a fitted model, or the trees of a grammar.

use std::io::Write;

use super::{Error, Notes, Result};
use crate::grammar::{Grammar, GrammarError};
use crate::random::Model;
use crate::read::TreeSource;
use crate::seed::DEFAULT_SEED;
use crate::write::Conversion;

/// The greatest length of a grammar's sampled trees, unless the least is greater.
const USUAL_LONGEST: usize = 30;

/// The flags of `generate`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// How many trees to draw. Without it, all trees of a grammar are listed.
    pub count: Option<u64>,
    /// Makes a Yule model stop at exactly the length that was drawn.
    pub exact_length: bool,
    /// The least number of words in a grammar's trees, not counting full stops.
    pub min_length: Option<usize>,
    /// The greatest such number.
    pub max_length: Option<usize>,
    /// The seed.
    pub seed: u64,
}

impl Default for Request {
    fn default() -> Self {
        Self { count: None, exact_length: false, min_length: None, max_length: None, seed: DEFAULT_SEED }
    }
}

impl Request {
    /// Writes trees that are drawn from a model, one on each line.
    pub fn write_model(&self, mut model: Model, out: &mut (dyn Write + Send)) -> Result<()> {
        let count = self.count.ok_or_else(|| Error::usage("give --count, the number of trees to draw"))?;
        if self.exact_length {
            model.set_exact_length();
        }
        write_trees(&model.sample(count, self.seed).map_err(Error::failed)?, out)
    }

    /// Lists the trees of a built-in grammar or a grammar file or, given a count, samples them.
    pub fn write_grammar(&self, name: &str, out: &mut (dyn Write + Send)) -> Result<Notes> {
        let least = self.min_length.unwrap_or(0);
        let most = match (self.max_length, self.count) {
            (Some(most), _) if most < least => return Err(Error::usage("--min-length is larger than --max-length")),
            (Some(most), _) => most,
            (None, Some(_)) => USUAL_LONGEST.max(least),
            (None, None) => return Err(Error::usage("give --max-length to list the trees, or --count to sample them")),
        };
        let mut notes = Notes::default();
        let grammar = load_grammar(name, &mut notes)?;
        let advise = |error| match error {
            GrammarError::TooMany { .. } => {
                Error::failed(format!("{error}; lower --max-length, or sample with --count"))
            }
            other => Error::failed(other),
        };
        match self.count {
            Some(count) => write_trees(&grammar.sample(least..=most, count, self.seed).map_err(Error::failed)?, out)?,
            None => write_trees(&grammar.list(least..=most).map_err(advise)?, out)?,
        }
        Ok(notes)
    }
}

/// A built-in grammar or a grammar file, with a warning if some of its rules can never be used.
pub(super) fn load_grammar(name: &str, notes: &mut Notes) -> Result<Grammar> {
    let grammar = Grammar::load(name).map_err(Error::failed)?;
    if let Some(warning) = grammar.misspelling(name) {
        notes.warn(warning);
    }
    Ok(grammar)
}

fn write_trees(source: &dyn TreeSource, out: &mut (dyn Write + Send)) -> Result<()> {
    Conversion::default().write(source, out)?;
    Ok(())
}
