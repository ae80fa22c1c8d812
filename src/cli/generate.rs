//! `treeshape generate`.

use std::path::PathBuf;

use crate::random::Model;
use crate::write::write_trees;
use anyhow::{Context, Result};

use super::output::StreamArgs;
use super::{grammar, input};

/// Write random trees from a saved model, or the trees of a grammar
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("source").required(true), after_help = "Examples:
  treeshape generate --from split.json --count 100000 | treeshape analyze -
  treeshape generate --grammar english --max-length 7")]
pub struct Args {
    /// A model saved by `fit`
    #[arg(long, value_name = "FILE", group = "source", requires = "count", conflicts_with = "LengthArgs")]
    from: Option<PathBuf>,
    /// A grammar file, or anbn, english or japanese
    #[arg(long, value_name = "NAME|FILE", group = "source")]
    grammar: Option<String>,
    /// How many trees to draw; without it, all trees of the grammar are listed
    #[arg(long, value_name = "N")]
    count: Option<u64>,
    /// Make a Yule model stop at exactly the length that was drawn
    #[arg(long, conflicts_with = "grammar")]
    exact_length: bool,
    #[command(flatten)]
    lengths: grammar::LengthArgs,
    #[command(flatten)]
    stream: StreamArgs,
}

pub fn run(args: Args, seed: u64) -> Result<()> {
    let source = args.from.clone().unwrap_or_else(|| args.grammar.clone().unwrap_or_default().into());
    input::protect([&source], args.stream.output.as_deref())?;
    args.stream.write(|out| {
        let Some(count) = args.count.filter(|_| args.from.is_some()) else {
            return grammar::generate(&source.to_string_lossy(), &args.lengths, args.count, seed, out);
        };
        let mut model = input::load_saved(&source, Model::load)?;
        if args.exact_length {
            model.set_exact_length();
        }
        write_trees(&model.sample(count, seed).with_context(|| format!("cannot use {}", source.display()))?, out)?;
        Ok(())
    })
}
