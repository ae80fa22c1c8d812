//! `treeshape parser train`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Result;

use super::networks::NetworkArgs;
use crate::api::parser::{Event, ParserKind, TrainRequest};
use crate::cli::choice::choice;
use crate::cli::console;
use crate::cli::destination::{FileKind, saved_file};
use crate::cli::input::{self, ReadArgs};
use crate::write::PendingFile;

/// Train a parser on a treebank, or on every tree of a grammar up to a length
#[derive(clap::Args)]
#[command(after_help = "Examples:
  treeshape parser train --model srn --grammar english --max-length 7 --save english.model
  treeshape parser train --model stack train/ --dev dev/ --save parser.model")]
pub struct Args {
    /// Files or folders of trees, or `-` for standard input; without them, give --grammar and --max-length
    #[arg(value_name = "PATH", required_unless_present = "max_length")]
    paths: Vec<PathBuf>,
    /// The kind of parser
    #[arg(long, value_parser = choice::<ParserKind>())]
    model: ParserKind,
    /// Where to save it
    #[arg(long, value_name = "FILE")]
    save: PathBuf,
    /// Train on the trees of --grammar up to this many words, not counting full stops
    #[arg(long, value_name = "N", requires = "grammar", conflicts_with = "paths")]
    max_length: Option<usize>,
    /// stack: the trees that choose the best epoch; repeat the flag for more [default: a tenth of the training trees]
    #[arg(long, value_name = "PATH")]
    dev: Vec<PathBuf>,
    /// stack: learn labels with their function tags, such as NP-SBJ
    #[arg(long)]
    function_tags: bool,
    /// stack: treat the trees as a grammar's, with no word encoder, dropout or dev split
    #[arg(long)]
    no_word_encoder: bool,
    /// stack: the units of the word encoder's LSTM in each direction [default: 128]
    #[arg(long, value_name = "N", conflicts_with_all = ["no_word_encoder", "max_length"])]
    lstm: Option<usize>,
    /// srn: the most trials before the best is taken [default: 20]
    #[arg(long, value_name = "N")]
    restarts: Option<NonZeroUsize>,
    #[command(flatten)]
    networks: NetworkArgs,
    #[command(flatten)]
    read: ReadArgs,
}

pub fn run(args: Args, seed: u64) -> Result<()> {
    let request = TrainRequest {
        model: args.model,
        max_length: args.max_length,
        function_tags: args.function_tags,
        no_word_encoder: args.no_word_encoder,
        lstm: args.lstm,
        restarts: args.restarts,
        seed,
        networks: args.networks.request(),
        read: args.read.request(),
    };
    let training = (!args.paths.is_empty()).then(|| input::one(&args.paths));
    let dev = (!args.dev.is_empty()).then(|| input::one(&args.dev));
    let file = saved_file(&args.save, FileKind::Model)?;
    let model = request.run(training.as_ref(), dev.as_ref(), &|event| {
        match event {
            Event::Progress(line) => console::progress(line),
            Event::Notes(notes) => console::tell(notes),
            Event::Best(parser) => PendingFile::create(&args.save)?.commit_with(&parser.to_bytes())?,
        }
        Ok(())
    })?;
    file.commit_with(&model.to_bytes())?;
    console::note(format_args!("saved {}", args.save.display()));
    Ok(())
}
