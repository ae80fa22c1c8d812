//! `treeshape parser trials`.

use std::num::NonZeroU64;

use anyhow::Result;

use super::networks::NetworkArgs;
use crate::api::parser::{TrialKind, TrialsRequest};
use crate::cli::choice::choice;
use crate::cli::console;
use crate::cli::destination::will_read;
use crate::cli::output::OutputArgs;

/// Train many seeded networks on a grammar, and print the thesis's tables
#[derive(clap::Args)]
#[command(after_help = "Examples:
  treeshape parser trials
  treeshape parser trials --grammar english --max-length 10 --model gated,stack --trials 10 --out trials")]
pub struct Args {
    /// Grammar files, or anbn, english or japanese; repeat the flag for more [default: nine rows of the thesis]
    #[arg(long, value_name = "NAME|FILE")]
    grammar: Vec<String>,
    /// Train on every tree up to this many words, not counting full stops [default: the thesis's rows for the grammar]
    #[arg(long, value_name = "N", requires = "grammar")]
    max_length: Option<usize>,
    /// The networks, one row each [default: srn]
    #[arg(long, value_parser = choice::<TrialKind>(), value_delimiter = ',', requires = "max_length")]
    model: Vec<TrialKind>,
    /// The trials in each row
    #[arg(long, value_name = "N", default_value_t = TrialsRequest::default().trials)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=100_000))]
    trials: u32,
    /// The least length of the test sentences [default: one more than --max-length]
    #[arg(long, value_name = "N")]
    test_min_length: Option<usize>,
    /// Their greatest length [default: one more than the least; for a grammar like anbn, 4 times --max-length]
    #[arg(long, value_name = "N")]
    test_max_length: Option<usize>,
    /// Sample this many test sentences, instead of taking all
    #[arg(long, value_name = "N")]
    test_count: Option<NonZeroU64>,
    #[command(flatten)]
    networks: NetworkArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: Args, seed: u64) -> Result<()> {
    will_read(&args.grammar);
    let output = args.output.prepare()?;
    let request = TrialsRequest {
        grammar: args.grammar,
        max_length: args.max_length,
        model: args.model,
        trials: args.trials,
        test_min_length: args.test_min_length,
        test_max_length: args.test_max_length,
        test_count: args.test_count,
        seed,
        networks: args.networks.request(),
    };
    output.show(&request.run(console::progress)?)
}
