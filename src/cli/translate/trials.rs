//! `treeshape translate trials`.

use std::num::NonZeroU16;

use crate::cli::choice::{choice, default_name};
use crate::report::{Report, Signature};
use crate::translate::{EXPERIMENTS, Model, trials_table};
use anyhow::Result;
use clap::builder::PossibleValuesParser;

use crate::cli::console;
use crate::cli::output::OutputArgs;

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
    #[arg(value_parser = PossibleValuesParser::new(EXPERIMENTS.map(|experiment| experiment.name)))]
    experiment: Vec<String>,
    /// How many nets to train for each [default: as in the paper, 20 or 10]
    #[arg(long, value_name = "N")]
    trials: Option<NonZeroU16>,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: Args, seed: u64) -> Result<()> {
    let output = args.output.prepare()?;
    let mut outcomes = Vec::new();
    for experiment in EXPERIMENTS {
        if args.experiment.is_empty() || args.experiment.iter().any(|name| name == experiment.name) {
            console::progress(format!("experiment {}", experiment.name));
            let count = args.trials.map_or(experiment.trials, |count| count.get().into());
            outcomes.push(experiment.run(args.model, count, seed)?);
        }
    }
    let signature = Signature::default().with("model", args.model).with("seed", seed);
    output.emit(&Report::of_table(trials_table(&outcomes), signature))
}
