//! `treeshape attach extract`.

use std::path::PathBuf;

use crate::attach::write_examples;
use crate::text::grouped;
use anyhow::Result;

use crate::cli::console;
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
    let (name, treebank) = (input::name_of(&args.paths), args.read.open(&args.paths)?);
    input::protect(treebank.files().iter().map(|file| &file.name), args.stream.output.as_deref())?;
    args.stream.write(|out| {
        let ([nouns, verbs], reading) = write_examples(&treebank, args.places, out)?;
        reading.require_trees()?;
        input::announce(&name, &reading);
        let all = nouns + verbs;
        console::note(format_args!(
            "{name}: quadruples: {} ({} V, {} N)",
            grouped(all),
            grouped(verbs),
            grouped(nouns)
        ));
        if all == 0 {
            console::warn("a quadruple needs the Penn labels VP, NP and PP, and tags such as VBD, NN and IN");
        }
        Ok(())
    })
}
