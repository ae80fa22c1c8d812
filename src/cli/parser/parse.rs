//! `treeshape parser parse`.

use std::path::PathBuf;

use crate::cli::choice::{choice, default_name};
use crate::parser::stream::{Style, Summary, UnknownWord};
use crate::parser::{Content, Input, Model};
use crate::text::{counted, grouped};
use crate::write::Layout;
use anyhow::{Result, bail};

use crate::cli::input::{self, ReadArgs};
use crate::cli::output::StreamArgs;
use crate::cli::{console, usage};

/// Parse lines of words, or the words of a treebank, and write one tree for each
#[derive(clap::Args)]
#[command(after_help = "Examples:
  treeshape parser parse parser.model text.txt | treeshape analyze -
  treeshape parser parse parser.model test.mrg | treeshape eval test.mrg -")]
pub struct Args {
    /// A file that `parser train` saved
    model: PathBuf,
    /// Files, folders, or `-` for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// What the files hold [default: told from their start]
    #[arg(long, value_parser = choice::<Content>(), value_name = "CONTENT")]
    input: Option<Content>,
    /// How to write the trees; `sequence` is the thesis's notation
    #[arg(long, value_parser = choice::<Layout>(), default_value = default_name::<Layout>(), value_name = "LAYOUT")]
    to: Layout,
    /// Write an SRN's tree even if it has other words than the sentence, instead of (()); `eval` refuses such trees
    #[arg(long)]
    keep_wrong_words: bool,
    #[command(flatten)]
    stream: StreamArgs,
    #[command(flatten)]
    read: ReadArgs,
}

pub fn run(args: Args) -> Result<()> {
    let mut options = args.read.options()?;
    let model = input::load_saved(&args.model, Model::from_bytes)?;
    if options.symbols.is_empty() {
        options.symbols = model.symbols();
    }
    let input = Input::open(&args.paths, options, args.input)?;
    if input.content == Content::Words && !input.treebank.options.cleaning.flags().is_empty() {
        return Err(usage("cleaning flags apply to trees, but the input is lines of words"));
    }
    let output = args.stream.output.as_deref();
    input::protect(input.treebank.files().iter().map(|file| &file.name), output)?;
    input::protect([&args.model], output)?;
    let style = Style { layout: args.to, keep_wrong_words: args.keep_wrong_words };
    args.stream.write(|out| {
        let summary =
            model.parse_all(&input, style, out, |done| console::progress(format!("{} sentences", grouped(done))))?;
        if summary.sentences == summary.wordless {
            bail!("{} holds no sentence to parse", input::name_of(&args.paths));
        }
        tell(&summary, &model, input.content, style);
        Ok(())
    })
}

fn tell(summary: &Summary, model: &Model, content: Content, style: Style) {
    let from = if content == Content::Words { "lines of words" } else { "the words of trees" };
    console::note(format_args!("parsed {} from {from}", counted(summary.sentences, "sentence", "sentences")));
    let fate = |has_tree| if has_tree { "got a tree all the same" } else { "are written as (())" };
    for (count, what, has_tree) in [
        (summary.wordless, "have no words, or are malformed or left out", false),
        (summary.undecodable, "could not be decoded", false),
        (summary.other_words, "decode to a tree with other words", style.keep_wrong_words),
        (summary.with_unknown_words, "have unknown words", matches!(model, Model::Stack(_))),
    ] {
        if count > 0 {
            console::note(format_args!("{} of them {what}, and {}", grouped(count), fate(has_tree)));
        }
    }
    for UnknownWord { word, file, line } in &summary.unknown_words {
        let word: String = word.chars().take(60).collect();
        console::warn(format_args!(
            "{file}:{line}: unknown word `{}`; the model was not trained on it",
            word.escape_debug()
        ));
    }
}
