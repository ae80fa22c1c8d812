//! `treeshape measure`.

use std::io::IsTerminal;
use std::path::PathBuf;

use crate::analysis::rows::{Rows, Unit};
use crate::api::measure::{RowFile, write_rows};
use crate::cli::choice::{choice, default_name};
use anyhow::Result;

use super::input::{self, ReadArgs};
use super::output::StreamArgs;
use super::selection::SelectionArgs;
use super::usage;

/// A row of measures for each tree or phrase, for pandas or R
#[derive(clap::Args)]
#[command(after_help = "Examples:
  treeshape measure corpus/ --per phrase > phrases.csv
  treeshape measure corpus/ --words --output trees.parquet")]
pub struct Args {
    /// Files, folders, or `-` for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// What gets a row
    #[arg(long, value_parser = choice::<Unit>(), default_value = default_name::<Unit>())]
    per: Unit,
    /// End each row with its words
    #[arg(long)]
    words: bool,
    /// The format of the rows [default: by the extension of --output, else csv]
    #[arg(long, value_parser = choice::<RowFile>(), help_heading = "Output")]
    format: Option<RowFile>,
    #[command(flatten)]
    stream: StreamArgs,
    #[command(flatten)]
    selection: SelectionArgs,
    #[command(flatten)]
    read: ReadArgs,
}

pub fn run(args: Args) -> Result<()> {
    let format = args.stream.format(args.format);
    if format == RowFile::Parquet && args.stream.output.is_none() && std::io::stdout().is_terminal() {
        return Err(usage("Parquet is not text; write it to a file with --output"));
    }
    let rows = Rows { selection: args.selection.get()?, unit: args.per, words: args.words };
    if rows.measures().is_empty() {
        return Err(usage("these measures look outside a phrase, so they need --per phrase"));
    }
    let treebank = args.read.open(&args.paths)?;
    input::protect(treebank.files().iter().map(|file| &file.name), args.stream.output.as_deref())?;
    let reading = args.stream.write(|out| Ok(write_rows(&treebank, &rows, format, out)?))?;
    input::announce(&input::name_of(&args.paths), &reading);
    super::console::note(
        crate::report::Signature::default().with_reading(&reading, treebank.options.cleaning).as_str(),
    );
    Ok(())
}
