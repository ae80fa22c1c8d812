//! The command line: one file per command, each a thin layer over the library.

mod analyze;
#[cfg(feature = "models")]
mod attach;
mod baseline;
mod check;
mod choice;
mod compare;
mod console;
mod convert;
mod count;
mod destination;
mod draw;
mod eval;
mod evalb;
mod explain;
mod fit;
mod generate;
mod input;
mod manual;
mod measure;
mod output;
#[cfg(feature = "models")]
mod parser;
mod search;
mod selection;
#[cfg(feature = "models")]
mod translate;

use std::ffi::OsString;
use std::fmt::Display;
use std::io;
use std::num::NonZeroU16;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::api;

/// The shape of syntax trees: branching direction, center embedding and flatness.
#[derive(Parser)]
#[command(name = "treeshape", version, max_term_width = 110)]
#[command(after_help = "Examples:
  treeshape analyze corpus.mrg --out plots
  treeshape compare corpus.mrg @keyaki @craft
  treeshape eval gold.mrg parsed.mrg")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// How many threads to use; results do not depend on it [default: all cores]
    #[arg(long, global = true, value_name = "N", help_heading = "General")]
    threads: Option<NonZeroU16>,
    /// The seed of all random choices
    #[arg(long, global = true, value_name = "N", default_value_t = crate::seed::DEFAULT_SEED, help_heading = "General")]
    seed: u64,
}

#[derive(Subcommand)]
enum Command {
    Analyze(analyze::Args),
    Compare(compare::Args),
    Explain(explain::Args),
    Count(count::Args),
    Eval(eval::Args),
    Evalb(evalb::Args),
    Measure(measure::Args),
    Search(search::Args),
    Draw(draw::Args),
    Check(check::Args),
    Convert(convert::Args),
    Baseline(baseline::Args),
    Fit(fit::Args),
    Generate(generate::Args),
    #[cfg(feature = "models")]
    Parser(parser::Args),
    #[cfg(feature = "models")]
    Translate(translate::Args),
    #[cfg(feature = "models")]
    Attach(attach::Args),
    Dialect(manual::DialectArgs),
    Completions(manual::CompletionsArgs),
    Man(manual::ManArgs),
}

/// Wrong usage that clap cannot see. It ends the program with status 2.
fn usage(message: impl Display) -> anyhow::Error {
    api::Error::usage(message).into()
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .chain()
        .filter_map(|cause| cause.downcast_ref::<io::Error>())
        .any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

fn start_threads(count: Option<u16>) -> Result<()> {
    Ok(rayon::ThreadPoolBuilder::new().num_threads(count.map_or(0, usize::from)).build_global()?)
}

fn run(arguments: Vec<OsString>) -> Result<ExitCode> {
    if let Some(outcome) = evalb::run_if_named(&arguments, start_threads) {
        return outcome;
    }
    let matches = Cli::command().get_matches_from(arguments);
    let Cli { command, threads, seed } = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let levels = std::iter::successors(matches.subcommand(), |(_, inner)| inner.subcommand());
    output::COMMAND.get_or_init(|| levels.map(|(name, _)| name).collect::<Vec<_>>().join(" "));
    let threads = threads.map(NonZeroU16::get);
    if !matches!(command, Command::Evalb(_)) {
        start_threads(threads)?;
    }
    match command {
        Command::Analyze(args) => analyze::run(args, seed)?,
        Command::Compare(args) => compare::run(args, seed)?,
        Command::Evalb(args) => return evalb::run(args.arguments, |own| start_threads(own.or(threads))),
        Command::Eval(args) => eval::run(args, seed)?,
        Command::Explain(args) => explain::run(args)?,
        Command::Count(args) => count::run(args)?,
        Command::Search(args) => search::run(args)?,
        Command::Draw(args) => draw::run(args)?,
        Command::Measure(args) => measure::run(args)?,
        Command::Check(args) => return check::run(args),
        Command::Convert(args) => convert::run(args)?,
        Command::Baseline(args) => baseline::run(args, seed)?,
        Command::Fit(args) => fit::run(args, seed)?,
        Command::Generate(args) => generate::run(args, seed)?,
        #[cfg(feature = "models")]
        Command::Parser(args) => parser::run(args, seed)?,
        #[cfg(feature = "models")]
        Command::Translate(args) => translate::run(args, seed)?,
        #[cfg(feature = "models")]
        Command::Attach(args) => attach::run(args, seed)?,
        Command::Dialect(args) => manual::dialect(args)?,
        Command::Completions(args) => manual::completions(args)?,
        Command::Man(_) => manual::man()?,
    }
    Ok(ExitCode::SUCCESS)
}

/// Runs the command. Errors are printed here and nowhere else.
pub fn main(arguments: Vec<OsString>) -> ExitCode {
    let outcome = run(arguments);
    console::clear_progress();
    outcome.unwrap_or_else(|error| {
        if is_closed_pipe(&error) {
            return ExitCode::SUCCESS;
        }
        console::note(format_args!("error: {error:#}"));
        ExitCode::from(if matches!(error.downcast_ref(), Some(api::Error::Usage(_))) { 2 } else { 1 })
    })
}
