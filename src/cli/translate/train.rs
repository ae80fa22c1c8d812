//! `treeshape translate train`.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use crate::cli::choice::{choice, default_name};
use crate::report::{Report, Signature};
use crate::translate::{Model, Translator, default_steps, parse_pairs, scores_table};
use crate::write::PendingFile;
use anyhow::Result;

use crate::cli::output::OutputArgs;
use crate::cli::{console, input};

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
    let (pairs, test) = (read(&args.pairs)?, args.test.as_deref().map(read).transpose()?);
    input::protect(args.test.iter().chain([&args.pairs]), args.save.as_deref())?;
    let (file, output) = (args.save.as_deref().map(PendingFile::create).transpose()?, args.output.prepare()?);
    let steps = args.steps.map_or(default_steps(pairs.len()), NonZeroUsize::get);
    let progress = |done| console::progress(format!("{done} of {steps} pairs"));
    let translator = Translator::train(&pairs, args.model, steps, seed, progress)?;
    file.map(|file| file.commit_with(&translator.save())).transpose()?;
    let mut splits = vec![("train", &pairs[..])];
    splits.extend(test.as_deref().map(|test| ("test", test)));
    let signature = Signature::default().with("model", args.model).with("steps", steps).with("seed", seed);
    output.emit(&Report::of_table(scores_table(&translator, &splits), signature))
}
