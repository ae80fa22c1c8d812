//! `treeshape translate`.

mod run;
mod train;
mod trials;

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
