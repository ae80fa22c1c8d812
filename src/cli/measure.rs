//! `treeshape measure`.

use std::io::IsTerminal;
use std::path::PathBuf;

use anyhow::Result;

use super::choice::{choice, default_name};
use super::destination::FileKind;
use super::input::{self, ReadArgs};
use super::output::StreamArgs;
use super::selection::SelectionArgs;
use super::{console, usage};
use crate::api::measure::{Per, Request, RowFile};

/// A row of measures for each tree, phrase, word or document, for pandas or R
#[derive(clap::Args)]
#[command(after_help = "Examples:
  treeshape measure corpus/ --per phrase > phrases.csv
  treeshape measure corpus/ --per word > words.csv
  treeshape measure corpus/ --words --output trees.parquet")]
pub struct Args {
    /// Files, folders, or `-` for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// What gets a row
    #[arg(long, value_parser = choice::<Per>(), default_value = default_name::<Per>())]
    per: Per,
    /// Give each tree or phrase its words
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
    let request =
        Request { per: args.per, words: args.words, selection: args.selection.request(), read: args.read.request() };
    let input = input::one(&args.paths);
    let kind = match format {
        RowFile::Csv => FileKind::Csv,
        RowFile::Jsonl => FileKind::Json,
        RowFile::Parquet => FileKind::Parquet,
    };
    let account = args.stream.write_as(kind, |out| Ok(request.write(&input, format, out)?))?;
    console::tell(&account.notes);
    console::note(account.signature.as_str());
    Ok(())
}
