//! `treeshape translate run`.

use std::path::PathBuf;

use crate::read::InputFile;
use crate::translate::{Translator, parse_sentences};
use anyhow::Result;

use crate::cli::output::StreamArgs;
use crate::cli::{console, input};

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
    input::protect(args.paths.iter().chain([&args.model]), args.stream.output.as_deref())?;
    args.stream.write(|out| {
        let (mut given, mut right) = (0, 0);
        for path in &args.paths {
            let parse = |name: &str, text: &str| parse_sentences(name, text, |word| translator.knows(word));
            let name = InputFile::named(path).name;
            for sentence in args.text.read(path, parse)? {
                if sentence.words.is_empty() {
                    writeln!(out)?;
                    continue;
                }
                let said = translator.translate(&sentence.words)?;
                if !said.is_finished {
                    console::warn(format_args!("{name}:{}: no end mark came, so this is cut off", sentence.line));
                }
                given += usize::from(sentence.expected.is_some());
                right += usize::from(sentence.expected.is_some_and(|expected| said.matches(&expected)));
                writeln!(out, "{}", said.words.join(" "))?;
            }
        }
        if given > 0 {
            console::note(format_args!("{right} of {given} match the translations given"));
        }
        Ok(())
    })
}
