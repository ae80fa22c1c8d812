//! `treeshape translate trials`.

use std::num::NonZeroU16;

use anyhow::Result;
use clap::builder::PossibleValuesParser;

use crate::api::translate::TrialsRequest;
use crate::cli::choice::{choice, default_name};
use crate::cli::console;
use crate::cli::output::OutputArgs;
use crate::translate::Model;

/// Repeat the seven experiments of Sumii and Oka
#[derive(clap::Args)]
#[command(after_help = "Examples:
  treeshape translate trials --model paper
  treeshape translate trials --experiment 1.4,2 --trials 5")]
pub struct Args {
    /// The network
    #[arg(long, value_parser = choice::<Model>(), default_value = default_name::<Model>())]
    model: Model,
    /// The experiments, with commas between [default: all]
    #[arg(long, value_delimiter = ',', value_name = "NUMBER,..")]
    #[arg(value_parser = PossibleValuesParser::new(TrialsRequest::experiments()))]
    experiment: Vec<String>,
    /// How many nets to train for each [default: as in the paper, 20 or 10]
    #[arg(long, value_name = "N")]
    trials: Option<NonZeroU16>,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: Args, seed: u64) -> Result<()> {
    let output = args.output.prepare()?;
    let request = TrialsRequest { model: args.model, experiment: args.experiment, trials: args.trials, seed };
    output.show(&request.run(console::progress)?)
}
