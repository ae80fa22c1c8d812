//! `treeshape generate`.

use std::path::PathBuf;

use anyhow::Result;

use super::destination::{self, FileKind};
use super::output::StreamArgs;
use super::{console, input};
use crate::api::generate::Request;
use crate::random::Model;

/// Write random trees from a saved model, or the trees of a grammar
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("source").required(true), after_help = "Examples:
  treeshape generate --from split.json --count 100000 | treeshape analyze -
  treeshape generate --grammar english --max-length 7")]
pub struct Args {
    /// A model saved by `fit`
    #[arg(long, value_name = "FILE", group = "source", requires = "count", conflicts_with_all = ["min_length", "max_length"])]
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
    /// With --grammar: the least number of words, not counting full stops
    #[arg(long, value_name = "N", requires = "grammar")]
    min_length: Option<usize>,
    /// With --grammar: the greatest number of words, not counting full stops [default with --count: 30]
    #[arg(long, value_name = "N", requires = "grammar")]
    max_length: Option<usize>,
    #[command(flatten)]
    stream: StreamArgs,
}

pub fn run(args: Args, seed: u64) -> Result<()> {
    let Args { count, exact_length, min_length, max_length, .. } = args;
    let request = Request { count, exact_length, min_length, max_length, seed };
    if let Some(path) = &args.from {
        let model = input::load_saved(path, Model::load)?;
        return args.stream.write_as(FileKind::Brackets, |out| Ok(request.write_model(model, out)?));
    }
    let grammar = args.grammar.unwrap_or_default();
    destination::will_read([&grammar]);
    console::tell(&args.stream.write_as(FileKind::Brackets, |out| Ok(request.write_grammar(&grammar, out)?))?);
    Ok(())
}
