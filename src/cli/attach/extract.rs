//! `treeshape attach extract`.

use std::path::PathBuf;

use anyhow::Result;

use crate::api::attach::ExtractRequest;
use crate::cli::console;
use crate::cli::destination::FileKind;
use crate::cli::input::{self, ReadArgs};
use crate::cli::output::StreamArgs;

/// Write the labelled quadruples of a treebank with Penn tags
#[derive(clap::Args)]
#[command(after_help = "Example:\n  treeshape attach extract corpus/ --output quadruples.txt")]
pub struct Args {
    /// Files, folders, or `-` for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Make each row's id the tree's file and line [default: the tree's number, from 0]
    #[arg(long)]
    places: bool,
    #[command(flatten)]
    stream: StreamArgs,
    #[command(flatten)]
    read: ReadArgs,
}

pub fn run(args: Args) -> Result<()> {
    let request = ExtractRequest { places: args.places, read: args.read.request() };
    let input = input::one(&args.paths);
    console::tell(&args.stream.write_as(FileKind::Text, |out| Ok(request.run(&input, out)?))?);
    Ok(())
}
