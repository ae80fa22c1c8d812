//! `treeshape fit`.

use std::path::PathBuf;

use anyhow::Result;

use super::choice::{choice, default_name};
use super::console;
use super::destination::{self, FileKind};
use super::input::{self, ReadArgs};
use crate::api::fit::Request;
use crate::random::Kind;
use crate::write::WriteError;

/// Fit a random-tree model to a treebank and save it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  treeshape fit corpus.mrg --model split --save split.json")]
pub struct Args {
    /// Files, folders, or `-` for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The model
    #[arg(long, value_parser = choice::<Kind>(), default_value = default_name::<Kind>())]
    model: Kind,
    /// Where to save it, as JSON
    #[arg(long, value_name = "FILE")]
    save: PathBuf,
    /// Make a Yule model stop at exactly the length that was drawn
    #[arg(long)]
    exact_length: bool,
    #[command(flatten)]
    read: ReadArgs,
}

pub fn run(args: Args, seed: u64) -> Result<()> {
    let request = Request { model: args.model, exact_length: args.exact_length, seed, read: args.read.request() };
    let input = input::one(&args.paths);
    let mut file = destination::saved_file(&args.save, FileKind::Model)?;
    let fit = request.run(&input)?;
    console::tell(&fit.notes);
    fit.model.save(&mut file).map_err(WriteError::at(&args.save))?;
    file.commit()?;
    console::note(format_args!("saved the {} model to {}", args.model.name(), args.save.display()));
    console::note(fit.signature.as_str());
    Ok(())
}
