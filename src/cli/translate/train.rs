//! `treeshape translate train`.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::api::translate::TrainRequest;
use crate::cli::choice::{choice, default_name};
use crate::cli::destination::{FileKind, saved_file};
use crate::cli::output::OutputArgs;
use crate::cli::{console, input};
use crate::translate::{Model, parse_pairs};

/// Train a translator on sentence pairs
#[derive(clap::Args)]
#[command(after_help = "Example:
  treeshape translate train pairs.tsv --test held-out.tsv --save translator.model")]
pub struct Args {
    /// On each line a sentence, a tab and its translation, with spaces between words; `-` for standard input
    #[arg(value_name = "FILE")]
    pairs: PathBuf,
    /// Pairs to score once training is over
    #[arg(long, value_name = "FILE")]
    test: Option<PathBuf>,
    /// The network
    #[arg(long, value_parser = choice::<Model>(), default_value = default_name::<Model>())]
    model: Model,
    /// How many pairs to draw and learn from [default: 20000, or 50 for each pair if that is more]
    #[arg(long, value_name = "N")]
    steps: Option<NonZeroUsize>,
    /// Where to save the translator
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    text: input::TextArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: Args, seed: u64) -> Result<()> {
    let read = |path: &Path| args.text.read(path, parse_pairs);
    let pairs = read(&args.pairs)?;
    let test = args.test.as_deref().map(read).transpose()?;
    let file = args.save.as_deref().map(|path| saved_file(path, FileKind::Model)).transpose()?;
    let output = args.output.prepare()?;
    let request = TrainRequest { model: args.model, steps: args.steps, seed };
    let (translator, scores) = request.run(&pairs, test.as_deref(), console::progress)?;
    if let Some(file) = file {
        file.commit_with(&translator.save())?;
    }
    output.show(&scores)
}
