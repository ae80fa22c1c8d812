//! `treeshape parser trace`.

use std::path::PathBuf;

use anyhow::Result;

use crate::api::parser::trace;
use crate::cli::input;
use crate::cli::output::OutputArgs;
use crate::parser::Model;

/// Show the tree after each word of a sentence, and with --out plot the hidden states
#[derive(clap::Args)]
#[command(after_help = "Example:\n  treeshape parser trace english.model \"N who Vt N Vi .\" --out trace")]
pub struct Args {
    /// A file that `parser train` saved
    model: PathBuf,
    /// The sentence, as one argument or several
    #[arg(required = true, value_name = "WORD")]
    words: Vec<String>,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: Args) -> Result<()> {
    let model = input::load_saved(&args.model, Model::from_bytes)?;
    let traced = trace(&model, &args.words.join(" "))?;
    args.output.prepare()?.show(&traced)
}
