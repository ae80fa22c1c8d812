//! `treeshape fit`.

use std::path::PathBuf;

use crate::random::{Kind, fit};
use crate::report::Signature;
use crate::write::{PendingFile, WriteError};
use anyhow::Result;

use super::console;
use super::input::{self, ReadArgs};

/// Fit a random-tree model to a treebank and save it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  treeshape fit corpus.mrg --model split --save split.json")]
pub struct Args {
    /// Files, folders, or `-` for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The model
    #[arg(long, value_enum, default_value = "yule")]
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
    let (name, treebank) = (input::name_of(&args.paths), args.read.open(&args.paths)?);
    input::protect(treebank.files().iter().map(|file| &file.name), Some(&args.save))?;
    let mut file = PendingFile::create(&args.save)?;
    let mut fitted = fit(&treebank, &[args.model], seed)?;
    input::announce(&name, &fitted.reading);
    let mut model = fitted.models.remove(0);
    if args.exact_length {
        model.set_exact_length();
    }
    let signature = Signature::default().with_reading(&fitted.reading, treebank.options.cleaning).with("seed", seed);
    model.fitted_on = format!("{name}: {}; {}", model.fitted_on, signature.as_str());
    model.save(&mut file).map_err(WriteError::at(&args.save))?;
    file.commit()?;
    console::note(format_args!(
        "saved the {} model to {}\n{}",
        args.model.name(),
        args.save.display(),
        signature.as_str()
    ));
    Ok(())
}
