//! `treeshape attach train`.

use std::num::NonZeroU16;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::api::attach::{ModelName, Sets, StartName, TrainRequest};
use crate::attach::parse_examples;
use crate::cli::choice::{choice, default_name};
use crate::cli::destination::{FileKind, saved_file};
use crate::cli::input;
use crate::cli::output::OutputArgs;

/// Train a model on labelled quadruples, and report its accuracy
#[derive(clap::Args)]
#[command(after_help = "Examples:
  treeshape attach train training --dev devset --test test --save attacher.model
  treeshape attach train training --dev devset --model fixed --hidden 200")]
pub struct Args {
    #[command(flatten)]
    data: DataArgs,
    /// The model
    #[arg(long, value_parser = choice::<ModelName>(), default_value = default_name::<ModelName>())]
    model: ModelName,
    /// How the vectors of `paper` and `fixed` start [default: wordnet if it is given; else small, or random for fixed]
    #[arg(long, value_parser = choice::<StartName>())]
    start: Option<StartName>,
    /// The hidden units of `paper` and `fixed` [default: 50]
    #[arg(long, value_name = "N")]
    hidden: Option<NonZeroU16>,
    /// Where to save the model
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
}

/// The flags that `trials` has too.
#[derive(clap::Args)]
pub struct DataArgs {
    /// On each line an id, verb, noun, preposition, noun, and V or N; `-` for standard input
    #[arg(value_name = "FILE")]
    training: PathBuf,
    /// Quadruples to score, on which `paper` and `fixed` choose their epoch
    #[arg(long, value_name = "FILE")]
    dev: Option<PathBuf>,
    /// Quadruples to score once training is over
    #[arg(long, value_name = "FILE")]
    test: Option<PathBuf>,
    /// The folder of a WordNet database, such as /usr/share/wordnet
    #[arg(long, value_name = "DIR")]
    pub wordnet: Option<PathBuf>,
    /// How many passes `paper` and `fixed` make over the training file [default: 40]
    #[arg(long, value_name = "N")]
    pub epochs: Option<NonZeroU16>,
    #[command(flatten)]
    text: input::TextArgs,
}

impl DataArgs {
    pub fn sets(&self) -> Result<Sets> {
        let read = |path: Option<&Path>| path.map_or(Ok(Vec::new()), |path| self.text.read(path, parse_examples));
        Ok(Sets {
            training: read(Some(&self.training))?,
            dev: read(self.dev.as_deref())?,
            test: read(self.test.as_deref())?,
        })
    }
}

pub fn run(args: Args, seed: u64) -> Result<()> {
    let Args { data, model, start, hidden, save, output } = args;
    let sets = data.sets()?;
    let file = save.as_deref().map(|path| saved_file(path, FileKind::Model)).transpose()?;
    let output = output.prepare()?;
    let request = TrainRequest { model, start, hidden, epochs: data.epochs, wordnet: data.wordnet, seed };
    let (attacher, findings) = request.run(&sets)?;
    if let Some(file) = file {
        file.commit_with(&attacher.save())?;
    }
    output.show(&findings)
}
