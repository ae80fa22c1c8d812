//! `treeshape draw`.

use std::io::IsTerminal;
use std::path::PathBuf;

use anyhow::Result;
use strum::{EnumMessage, EnumString, IntoStaticStr, VariantArray};

use super::choice::choice;
use super::destination::FileKind;
use super::eval::PairArgs;
use super::input::{self, ReadArgs};
use super::output::{StreamArgs, warn_of_missing_glyphs};
use super::{console, usage};
use crate::api::draw::{Numbers, Request};

#[derive(Clone, Copy, Default, PartialEq, Eq, EnumString, VariantArray, IntoStaticStr, EnumMessage)]
#[strum(serialize_all = "kebab-case")]
enum Format {
    /// Box-drawing characters
    #[default]
    #[strum(to_string = "text", serialize = "txt")]
    Text,
    /// One SVG picture
    Svg,
    /// One PNG picture
    Png,
    /// Environments for LaTeX's forest, TikZ or tikz-dependency
    #[strum(to_string = "latex", serialize = "tex")]
    Latex,
}

/// Draw trees as text, SVG, PNG or LaTeX
#[derive(clap::Args)]
#[command(after_help = "Examples:
  treeshape draw corpus.mrg --number 12 --measure rogers_j --mark-embedding
  treeshape draw gold.mrg --against parsed.mrg --number 3 --output diff.png
  treeshape search '@SBAR' corpus.mrg --top 2 --by node_level --format trees | treeshape draw -")]
pub struct Args {
    /// Files, folders, or `-` for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Draw the trees with these numbers, counted from 1 through all the input, as in 3,7-9 [default: the first 20]
    #[arg(long, short, value_name = "N,..", value_delimiter = ',')]
    number: Vec<Numbers>,
    /// Draw the tree with this id; repeatable
    #[arg(long)]
    id: Vec<String>,
    /// Write this measure's value at each phrase or word
    #[arg(long, value_name = "MEASURE")]
    measure: Option<String>,
    /// Mark the most center-embedded path
    #[arg(long, conflicts_with = "against")]
    mark_embedding: bool,
    /// Draw a dependency tree as the phrases whose shape is measured, instead of as arcs
    #[arg(long)]
    phrases: bool,
    /// Draw this parser's tree below each gold one, on the tokens of `eval`, and mark the brackets or arcs that differ
    #[arg(long, value_name = "FILE")]
    against: Option<PathBuf>,
    #[command(flatten)]
    pair: PairArgs,
    /// The format [default: by the extension of --output, else text]
    #[arg(long, value_parser = choice::<Format>(), help_heading = "Output")]
    format: Option<Format>,
    #[command(flatten)]
    stream: StreamArgs,
    #[command(flatten)]
    read: ReadArgs,
}

pub fn run(args: Args) -> Result<()> {
    let format = args.stream.format(args.format);
    if format == Format::Png && args.stream.output.is_none() && std::io::stdout().is_terminal() {
        return Err(usage("a PNG is not text; write it to a file with --output"));
    }
    let (trees, parses) = (input::one(&args.paths), args.against.map(|path| input::one(&[path])));
    let request = Request {
        number: args.number,
        id: args.id,
        measure: args.measure,
        mark_embedding: args.mark_embedding,
        phrases: args.phrases,
        pair: args.pair.request(),
        read: args.read.request(),
    };
    let kind = match format {
        Format::Text => FileKind::Text,
        Format::Svg => FileKind::Svg,
        Format::Png => FileKind::Png,
        Format::Latex => FileKind::Latex,
    };
    args.stream.write_as(kind, |out| {
        let drawn = request.run_against(&trees, parses.as_ref())?;
        console::tell(drawn.notes());
        let bytes = match format {
            Format::Text => drawn.text().into_bytes(),
            Format::Svg => drawn.svg().into_bytes(),
            Format::Latex => drawn.latex().into_bytes(),
            Format::Png => {
                let png = drawn.png()?;
                warn_of_missing_glyphs(&png.missing);
                png.bytes
            }
        };
        out.write_all(&bytes)?;
        Ok(out.flush()?)
    })
}
