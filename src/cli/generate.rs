//! `treeshape generate`.

use anyhow::Result;

use super::grammar;

/// Write the trees of a grammar
#[derive(clap::Args)]
pub struct Args {
    /// A grammar file, or anbn, english or japanese
    #[arg(long, value_name = "NAME|FILE")]
    grammar: String,
    /// How many trees to draw
    #[arg(long, value_name = "N")]
    count: Option<u64>,
    #[command(flatten)]
    lengths: grammar::LengthArgs,
}

pub fn run(args: Args, seed: u64) -> Result<()> {
    grammar::generate(&args.grammar, &args.lengths, args.count, seed)
}
