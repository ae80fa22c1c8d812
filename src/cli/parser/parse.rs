//! `treeshape parser parse`.

use std::path::PathBuf;

use anyhow::Result;

use crate::api::parser::{Content, ParseRequest};
use crate::cli::choice::{choice, default_name};
use crate::cli::console;
use crate::cli::destination::kind_of;
use crate::cli::input::{self, ReadArgs};
use crate::cli::output::StreamArgs;
use crate::parser::Model;
use crate::write::Layout;

/// Parse raw text, lines of tokens, or the words of a treebank, and write one tree for each sentence
#[derive(clap::Args)]
#[command(after_help = "Examples:
  treeshape parser parse parser.model essay.txt | treeshape analyze -
  treeshape parser parse parser.model test.mrg | treeshape eval test.mrg -")]
pub struct Args {
    /// A file that `parser train` saved
    model: PathBuf,
    /// Files, folders, or `-` for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// What the files hold [default: told from their start]
    #[arg(long, value_parser = choice::<Content>(), value_name = "CONTENT")]
    input: Option<Content>,
    /// How to write the trees; `sequence` is the thesis's notation
    #[arg(long, value_parser = choice::<Layout>(), default_value = default_name::<Layout>(), value_name = "LAYOUT")]
    to: Layout,
    /// Write an SRN's tree even if it has other words than the sentence, instead of (()); `eval` refuses such trees
    #[arg(long)]
    keep_wrong_words: bool,
    #[command(flatten)]
    stream: StreamArgs,
    #[command(flatten)]
    read: ReadArgs,
}

pub fn run(args: Args) -> Result<()> {
    let model = input::load_saved(&args.model, Model::from_bytes)?;
    let input = input::one(&args.paths);
    let request = ParseRequest {
        input: args.input,
        to: args.to,
        keep_wrong_words: args.keep_wrong_words,
        read: args.read.request(),
    };

    console::tell(
        &args.stream.write_as(kind_of(args.to), |out| Ok(request.run(&model, &input, out, console::progress)?))?,
    );
    Ok(())
}
