//! `treeshape translate run`.

use std::path::PathBuf;

use anyhow::Result;

use crate::api::translate;
use crate::cli::destination::FileKind;
use crate::cli::output::StreamArgs;
use crate::cli::{console, input};
use crate::translate::Translator;

/// Translate sentences with a saved translator
#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo 'apple is bitter' | treeshape translate run translator.model")]
pub struct Args {
    /// A file saved by `translate train`
    #[arg(value_name = "MODEL")]
    model: PathBuf,
    /// Files with a sentence on each line, and perhaps a tab and the right translation; `-` for standard input
    #[arg(value_name = "FILE", default_value = "-")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    text: input::TextArgs,
    #[command(flatten)]
    stream: StreamArgs,
}

pub fn run(args: Args) -> Result<()> {
    let translator = input::load_saved(&args.model, Translator::load)?;
    let texts = args.text.read_each(&args.paths)?;
    console::tell(&args.stream.write_as(FileKind::Text, |out| Ok(translate::run(&translator, &texts, out)?))?);
    Ok(())
}
