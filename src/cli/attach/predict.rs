//! `treeshape attach predict`.

use std::path::PathBuf;

use anyhow::Result;

use crate::api::attach;
use crate::attach::Attacher;
use crate::cli::input;
use crate::cli::output::OutputArgs;
use crate::read::name_of;

/// Give V or N with a probability for quadruples, or list a word's nearest neighbours
#[derive(clap::Args)]
#[command(after_help = "Examples:
  echo 'eat pasta with fork' | treeshape attach predict attacher.model
  treeshape attach predict attacher.model --neighbours rose --top 5")]
pub struct Args {
    /// A file saved by `attach train`
    #[arg(value_name = "MODEL")]
    model: PathBuf,
    /// Files with four words on each line, perhaps with an id before and V or N after; `-` for standard input
    #[arg(value_name = "FILE", default_value = "-")]
    paths: Vec<PathBuf>,
    /// List the words whose vectors are nearest to this word's
    #[arg(long, alias = "neighbors", value_name = "WORD", conflicts_with = "paths")]
    neighbours: Option<String>,
    /// How many neighbours to list for each part of speech
    #[arg(long, value_name = "N", default_value_t = 10, requires = "neighbours")]
    top: usize,
    #[command(flatten)]
    text: input::TextArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: Args) -> Result<()> {
    let attacher = input::load_saved(&args.model, Attacher::load)?;
    let name = name_of(&args.model);
    let output = args.output.prepare()?;
    output.show(&match &args.neighbours {
        Some(word) => attach::neighbours(&attacher, &name, word, args.top)?,
        None => attach::predict(&attacher, &name, &args.text.read_each(&args.paths)?)?,
    })
}
