//! Grammars on the command line.

use anyhow::Result;

/// The flags of `generate --grammar`.
#[derive(clap::Args)]
pub struct LengthArgs {}

/// A grammar's symbols, for reading the sequence dialect without spaces.
pub fn symbols(_grammar: &str) -> Result<Vec<String>> {
    anyhow::bail!("grammars are not available yet")
}

/// Lists a grammar's trees or, given a count, samples them.
pub fn generate(_grammar: &str, _: &LengthArgs, _count: Option<u64>, _seed: u64) -> Result<()> {
    anyhow::bail!("grammars are not available yet")
}
