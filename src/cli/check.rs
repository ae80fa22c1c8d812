//! `treeshape check`.

use std::path::PathBuf;
use std::process::ExitCode;

use crate::analysis::check::check;
use crate::api::check::report::check_report;
use crate::cli::choice::{choice, default_name};
use crate::report::Format;
use crate::text::counted;
use anyhow::Result;

use super::input::{self, ReadArgs};
use super::output::Output;
use super::selection::CategoryArgs;
use super::{console, is_closed_pipe};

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
    let treebank = args.read.open(&args.paths)?;
    let say = |line: String| {
        if args.format == Format::Table {
            return console::print(line + "\n");
        }
        console::note(line);
        Ok(())
    };
    let mut faulty = false;
    let mut report = || {
        let checked = check(&treebank, &args.categories.get(), |fault| {
            faulty = true;
            say(format!("{fault}\n"))
        })?;
        let (name, mut reading) = (input::name_of(&args.paths), checked.reading.clone());
        say(format!("{name}: {}", counted(checked.faults, "fault", "faults")))?;
        if reading.files == 0 {
            return Ok(());
        }
        let skipped = std::mem::take(&mut reading.skipped_files)
            .into_iter()
            .map(|(file, why)| format!("{name}: skipped {file}: {why}"));
        input::describe(&name, &reading).into_iter().chain(skipped).chain([String::new()]).try_for_each(say)?;
        Output::printed(args.format).emit(&check_report(&checked, treebank.options.cleaning))
    };
    // `check | head` must not pass a faulty treebank.
    report().or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) })?;
    Ok(ExitCode::from(u8::from(faulty)))
}
