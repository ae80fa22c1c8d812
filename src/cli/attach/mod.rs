//! `treeshape attach`.

mod extract;
mod predict;
mod train;
mod trials;

/// Decide whether prepositional phrases belong to the verb or to its object
#[derive(clap::Args)]
#[command(after_help = "Examples:
  treeshape attach extract corpus/ --output quadruples.txt
  treeshape attach train quadruples.txt --save attacher.model
  echo 'eat pasta with fork' | treeshape attach predict attacher.model")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Extract(extract::Args),
    Train(train::Args),
    Predict(predict::Args),
    Trials(trials::Args),
}

pub fn run(args: Args, seed: u64) -> anyhow::Result<()> {
    match args.command {
        Command::Extract(args) => extract::run(args),
        Command::Train(args) => train::run(args, seed),
        Command::Predict(args) => predict::run(args),
        Command::Trials(args) => trials::run(args, seed),
    }
}
