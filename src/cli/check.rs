//! `treeshape check`.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use super::choice::{choice, default_name};
use super::input::{self, ReadArgs};
use super::output::Output;
use super::selection::CategoryArgs;
use super::{console, is_closed_pipe};
use crate::api::Outcome;
use crate::api::check::Request;
use crate::report::Format;
use crate::text::harmless;

/// List every fault with its place, then the dialect, what cleaning removes, and the labels
#[derive(clap::Args)]
#[command(after_help = "Example:\n  treeshape check corpus/\n\nThe exit status is 1 if there is a fault.")]
pub struct Args {
    /// Files, folders, or `-` for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The format of the table of labels; with any but `table`, the rest goes to standard error
    #[arg(long, value_parser = choice::<Format>(), default_value = default_name::<Format>())]
    format: Format,
    #[command(flatten)]
    categories: CategoryArgs,
    #[command(flatten)]
    read: ReadArgs,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let mut is_faulty = false;
    match print_check(args, &mut is_faulty) {
        Err(error) if !is_closed_pipe(&error) => Err(error),
        // `check | head` must not pass a faulty treebank.
        _ => Ok(ExitCode::from(u8::from(is_faulty))),
    }
}

fn print_check(args: Args, is_faulty: &mut bool) -> Result<()> {
    let request = Request { categories: args.categories.categories, read: args.read.request() };
    let checked = request.run_reporting(&input::one(&args.paths), |fault| {
        *is_faulty = true;
        Ok(say(args.format, format_args!("{fault}\n"))?)
    })?;
    for note in checked.notes().iter() {
        say(args.format, note)?;
    }
    if checked.reading.files > 0 {
        say(args.format, "")?;
        Output::printed(args.format).emit(&checked.report())?;
    }
    Ok(())
}

/// Writes a line where it will not spoil the table of labels.
fn say(format: Format, line: impl Display) -> io::Result<()> {
    if format == Format::Table {
        return console::Stdout.write_all(harmless(&format!("{line}\n")).as_bytes());
    }
    console::note(line);
    Ok(())
}
