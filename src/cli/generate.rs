//! `treeshape generate`.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use treeshape::random::Model;
use treeshape::read::InputFile;
use treeshape::write::write_trees;

use super::{console, grammar};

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
}

fn load(path: &Path) -> Result<Model> {
    let mut bytes = Vec::new();
    InputFile::named(path).open_decoded()?.read_to_end(&mut bytes)?;
    Ok(Model::load(&bytes)?)
}

pub fn run(args: Args, seed: u64) -> Result<()> {
    let (Some(path), Some(count)) = (&args.from, args.count) else {
        return grammar::generate(&args.grammar.unwrap_or_default(), &args.lengths, args.count, seed);
    };
    let unusable = || format!("cannot use {}", path.display());
    let mut model = load(path).with_context(unusable)?;
    if args.exact_length {
        model.set_exact_length();
    }
    write_trees(&model.sample(count, seed).with_context(unusable)?, &mut console::Stdout)?;
    Ok(())
}
