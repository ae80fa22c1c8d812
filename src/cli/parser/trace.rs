//! `treeshape parser trace`.

use std::path::PathBuf;

use crate::parser::Model;
use crate::parser::stream::words_of;
use crate::report::Signature;
use crate::write::with_escaped_brackets;
use anyhow::Result;

use crate::cli::input;
use crate::cli::output::OutputArgs;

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
    let (model, sentence) = (input::load_saved(&args.model, Model::from_bytes)?, args.words.join(" "));
    let trace = model.trace(&words_of(&with_escaped_brackets(&sentence)))?;
    args.output.prepare()?.emit(&trace.report(Signature::default().with("model", model.name())))
}
