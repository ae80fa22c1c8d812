//! `treeshape convert`.

use std::path::PathBuf;

use crate::cli::choice::{choice, default_name};
use crate::tree::transform::Side;
use crate::write::{Conversion, Layout};
use anyhow::Result;

use super::input::{self, ReadArgs};
use super::output::StreamArgs;

/// Write the cleaned trees, or their sentences
#[derive(clap::Args)]
#[command(after_help = "Examples:
  treeshape convert corpus/ --no-function-tags > clean.mrg
  treeshape convert corpus/ --to sentences > words.txt")]
pub struct Args {
    /// Files, folders, or `-` for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// What to write
    #[arg(long, value_parser = choice::<Layout>(), default_value = default_name::<Layout>(), value_name = "LAYOUT")]
    to: Layout,
    /// Cut the labels of phrases to their base: NP for NP-SBJ-1
    #[arg(long)]
    no_function_tags: bool,
    /// Split phrases of three or more children; the new phrases in an NP are labelled @NP
    #[arg(long, alias = "binarise", value_enum, value_name = "SIDE")]
    binarize: Option<Side>,
    /// Reverse the children of every phrase, before binarising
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
    let treebank = args.read.open(&args.paths)?;
    input::protect(treebank.files().iter().map(|file| &file.name), args.stream.output.as_deref())?;
    let Args { no_function_tags: strip_function_tags, mirror, binarize, ids, to: layout, .. } = args;
    args.stream.write(|out| {
        let reading = Conversion { strip_function_tags, mirror, binarize, ids, layout }.write(&treebank, out)?;
        reading.require_trees()?;
        input::announce(&input::name_of(&args.paths), &reading);
        Ok(())
    })
}
