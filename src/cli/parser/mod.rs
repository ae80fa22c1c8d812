//! `treeshape parser`, with a file for each of its commands.

mod networks;
mod parse;
mod trace;
mod train;
mod trials;

use anyhow::Result;

/// Train and run the connectionist parsers
#[derive(clap::Args)]
#[command(after_help = "Example:
  treeshape parser train --model stack treebank/ --save parser.model
  treeshape parser parse parser.model text.txt | treeshape analyze -")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Train(train::Args),
    Parse(parse::Args),
    Trials(trials::Args),
    Trace(trace::Args),
}

pub fn run(args: Args, seed: u64) -> Result<()> {
    match args.command {
        Command::Train(args) => train::run(args, seed),
        Command::Parse(args) => parse::run(args),
        Command::Trials(args) => trials::run(args, seed),
        Command::Trace(args) => trace::run(args),
    }
}
