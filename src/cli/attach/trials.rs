//! `treeshape attach trials`.

use std::num::NonZeroU16;

use crate::attach::Condition;
use crate::attach::report::trials_table;
use crate::report::{Report, Signature};
use anyhow::Result;

use super::train::DataArgs;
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
    /// How many nets to train for each row
    #[arg(long, value_name = "N", default_value = "5")]
    trials: NonZeroU16,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: Args, seed: u64) -> Result<()> {
    let (sets, wordnet, output) = (args.data.sets()?, args.data.wordnet()?, args.output.prepare()?);
    let mut conditions = Condition::all(wordnet.as_ref(), args.data.epochs());
    conditions.retain(|condition| args.experiment.is_none_or(|number| number == condition.experiment));
    let mut outcomes = Vec::new();
    for condition in &conditions {
        console::progress(format!("row {} of {}", outcomes.len() + 1, conditions.len()));
        outcomes.push(condition.run(sets.each_ref().map(Vec::as_slice), args.trials.get().into(), seed)?);
    }
    let signature = Signature::default().with("epochs", args.data.epochs()).with("seed", seed);
    output.emit(&Report::of_table(trials_table(&outcomes), signature))
}
