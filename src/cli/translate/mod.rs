//! `treeshape translate`.

mod run;
mod train;
mod trials;

use std::path::PathBuf;

use super::input::TextArgs;

/// Translate short sentences with a simple recurrent network
#[derive(clap::Args)]
#[command(after_help = "Examples:
  treeshape translate train pairs.tsv --save translator.model
  treeshape translate run translator.model sentences.txt")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Train(train::Args),
    Run(run::Args),
    Trials(trials::Args),
}

pub fn run(args: Args, seed: u64) -> anyhow::Result<()> {
    match args.command {
        Command::Train(args) => train::run(args, seed),
        Command::Run(args) => run::run(args),
        Command::Trials(args) => trials::run(args, seed),
    }
}

/// The name and the text of each of these files.
pub(super) fn read_texts(text: &TextArgs, paths: &[PathBuf]) -> anyhow::Result<Vec<(String, String)>> {
    paths.iter().map(|path| text.read(path, |name, text| anyhow::Ok((name.to_owned(), text.to_owned())))).collect()
}
