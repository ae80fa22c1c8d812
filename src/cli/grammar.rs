//! Grammars on the command line.

use std::io::Write;

use crate::grammar::{Grammar, GrammarError};
use crate::write::write_trees;
use anyhow::Result;

use super::{console, usage};

/// The greatest length of sampled trees, unless the least is greater.
const USUAL_LONGEST: usize = 30;

/// The flags of `generate --grammar`.
#[derive(clap::Args)]
pub struct LengthArgs {
    /// With --grammar: the least number of words, not counting full stops
    #[arg(long, value_name = "N", requires = "grammar")]
    min_length: Option<usize>,
    /// With --grammar: the greatest number of words, not counting full stops [default with --count: 30]
    #[arg(long, value_name = "N", requires = "grammar")]
    max_length: Option<usize>,
}

/// The grammar that `--grammar` names.
pub fn load(name: &str) -> Result<Grammar> {
    let grammar = Grammar::load(name)?;
    if let Some(warning) = grammar.misspelling(name) {
        console::warn(warning);
    }
    Ok(grammar)
}

/// Lists a grammar's trees or, given a count, samples them.
pub fn generate(
    grammar: &str,
    lengths: &LengthArgs,
    count: Option<u64>,
    seed: u64,
    out: &mut (dyn Write + Send),
) -> Result<()> {
    let least = lengths.min_length.unwrap_or(0);
    let most = match (lengths.max_length, count) {
        (Some(most), _) if most < least => return Err(usage("--min-length is larger than --max-length")),
        (Some(most), _) => most,
        (None, Some(_)) => USUAL_LONGEST.max(least),
        (None, None) => return Err(usage("give --max-length to list the trees, or --count to sample them")),
    };
    let grammar = load(grammar)?;
    let advise = |error| match error {
        GrammarError::TooMany { .. } => anyhow::anyhow!("{error}; lower --max-length, or sample with --count"),
        other => other.into(),
    };
    match count {
        Some(count) => write_trees(&grammar.sample(least..=most, count, seed)?, out)?,
        None => write_trees(&grammar.list(least..=most).map_err(advise)?, out)?,
    };
    Ok(())
}
