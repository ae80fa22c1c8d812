//! `treeshape attach predict`.

use std::path::PathBuf;

use crate::attach::report::{neighbours_table, predictions_table};
use crate::attach::{Attacher, parse_rows};
use crate::read::name_of;
use crate::report::{Report, Signature};
use anyhow::Result;

use crate::cli::input;
use crate::cli::output::OutputArgs;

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
    let output = args.output.prepare()?;
    let table = if let Some(word) = &args.neighbours {
        neighbours_table(word, &attacher.neighbours(word, args.top)?)
    } else {
        let mut rows = Vec::new();
        for path in &args.paths {
            rows.extend(args.text.read(path, parse_rows)?);
        }
        predictions_table(&attacher, &rows)
    };
    output.emit(&Report::of_table(table, Signature::default().with("model", name_of(&args.model))))
}
