//! `treeshape convert`.

use std::path::PathBuf;

use anyhow::Result;

use super::choice::choice;
use super::console;
use super::destination::kind_of;
use super::input::{self, ReadArgs};
use super::output::StreamArgs;
use crate::api::convert::Request;
use crate::tree::transform::Side;
use crate::write::Layout;

/// Write the cleaned trees, or their sentences
#[derive(clap::Args)]
#[command(after_help = "Examples:
  treeshape convert corpus/ --no-function-tags > clean.mrg
  treeshape convert corpus/ --to sentences > words.txt
  treeshape convert tiger.xml --output tiger.discbracket")]
pub struct Args {
    /// Files, folders, or `-` for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// What to write [default: by the extension of --output, else lines]
    #[arg(long, value_parser = choice::<Layout>(), value_name = "LAYOUT")]
    to: Option<Layout>,
    /// Cut the labels of phrases to their base: NP for NP-SBJ-1
    #[arg(long)]
    no_function_tags: bool,
    /// Split phrases of three or more children; the new phrases in an NP are labelled @NP
    #[arg(long, alias = "binarise", value_parser = choice::<Side>(), value_name = "SIDE")]
    binarize: Option<Side>,
    /// Reverse the order of the words, before binarising
    #[arg(long)]
    mirror: bool,
    /// Write each tree's id and a tab before it
    #[arg(long)]
    ids: bool,
    #[command(flatten)]
    stream: StreamArgs,
    #[command(flatten)]
    read: ReadArgs,
}

pub fn run(args: Args) -> Result<()> {
    let to = args.stream.format(args.to);
    let Args { no_function_tags, binarize, mirror, ids, .. } = args;
    let trees = input::one(&args.paths);
    let request = Request { to, no_function_tags, binarize, mirror, ids, read: args.read.request() };
    console::tell(&args.stream.write_as(kind_of(to), |out| Ok(request.run(&trees, out)?))?);
    Ok(())
}
