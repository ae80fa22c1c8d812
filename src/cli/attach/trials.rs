//! `treeshape attach trials`.

use std::num::NonZeroU16;

use anyhow::Result;

use super::train::DataArgs;
use crate::api::attach::TrialsRequest;
use crate::cli::console;
use crate::cli::output::OutputArgs;

/// Repeat the experiments of Motoki and others: three starts, and more hidden units
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  treeshape attach trials training --dev devset --test test --wordnet /usr/share/wordnet"
)]
#[command(mut_arg("dev", |dev| dev.required(true)), mut_arg("test", |test| test.required(true)))]
pub struct Args {
    #[command(flatten)]
    data: DataArgs,
    /// Only experiment 1 (the starts) or 2 (hidden units)
    #[arg(long, value_name = "NUMBER", value_parser = clap::value_parser!(u8).range(1..=2))]
    experiment: Option<u8>,
    /// How many nets to train for each row [default: 5]
    #[arg(long, value_name = "N")]
    trials: Option<NonZeroU16>,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: Args, seed: u64) -> Result<()> {
    let Args { data, experiment, trials, output } = args;
    let sets = data.sets()?;
    let output = output.prepare()?;
    let request = TrialsRequest { experiment, trials, epochs: data.epochs, wordnet: data.wordnet, seed };
    output.show(&request.run(&sets, console::progress)?)
}
