//! `treeshape search`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::choice::choice;
use super::destination::{FileKind, kind_of};
use super::input::{self, ReadArgs};
use super::output::StreamArgs;
use super::selection::MeasureArgs;
use super::{console, usage};
use crate::api::search::{HitFormat, Request};

/// Find phrases by a Tregex pattern, or trees and phrases by their measures
#[derive(clap::Args)]
#[command(
    override_usage = "treeshape search [OPTIONS] [PATTERN] <PATH>...",
    after_help = "Examples:
  treeshape search '@NP < @PP' corpus/ --count
  treeshape search corpus/ --where 'max_center_embedding >= 3 and leaves_inside < 20'
  treeshape search '@SBAR' corpus/ --top 3 --by node_level --format trees | treeshape draw -

With --where or --top the pattern may be left out, and whole trees are searched.
Put `--` before a pattern that starts with a hyphen, such as -LRB-."
)]
pub struct Args {
    /// The pattern, then files, folders, or `-` for standard input
    #[arg(required = true, value_name = "PATTERN PATH")]
    arguments: Vec<PathBuf>,
    #[command(flatten)]
    view: ViewArgs,
    /// Give each way in which the pattern matches, and not only each node
    #[arg(long)]
    all_matches: bool,
    /// Keep the matches whose measures meet a condition; join comparisons with and, or, not
    #[arg(long = "where", value_name = "CONDITION", allow_hyphen_values = true)]
    condition: Option<String>,
    /// Keep the N matches with the highest value of --by
    #[arg(long, value_name = "N", requires = "by")]
    top: Option<usize>,
    /// The measure by which --top ranks
    #[arg(long, value_name = "MEASURE", requires = "top")]
    by: Option<String>,
    /// Rank the lowest values first
    #[arg(long, requires = "top")]
    lowest: bool,
    /// Print only the number of matches
    #[arg(long, conflicts_with = "format")]
    count: bool,
    /// How matches are shown [default: by the extension of --output, else lines]
    #[arg(long, value_parser = choice::<HitFormat>(), help_heading = "Output")]
    format: Option<HitFormat>,
    #[command(flatten)]
    stream: StreamArgs,
    #[command(flatten)]
    measures: MeasureArgs,
    #[command(flatten)]
    read: ReadArgs,
}

/// The flags that say what patterns see.
#[derive(clap::Args)]
pub struct ViewArgs {
    /// Keep null elements, such as traces, in the trees; a pattern that names one sees them anyway
    #[arg(long)]
    pub keep_nulls: bool,
    /// Match labels and tags without their function tags, so that NP finds NP-SBJ
    #[arg(long)]
    pub base_labels: bool,
}

impl Args {
    /// Splits off the pattern. Where it may be left out, a first argument that names a file is not one.
    fn pattern_and_paths(&self) -> (Option<String>, &[PathBuf]) {
        let may_be_left_out = self.condition.is_some() || self.top.is_some();
        let is_path = |argument: &Path| argument == Path::new("-") || argument.exists();
        match &self.arguments[..] {
            [] | [_] => (None, &self.arguments),
            [first, ..] if may_be_left_out && is_path(first) => (None, &self.arguments),
            [first, paths @ ..] => (Some(first.to_string_lossy().into_owned()), paths),
        }
    }
}

fn file_kind(format: HitFormat, path: Option<&Path>) -> FileKind {
    let is_named_as = |kind: &FileKind| path.is_some_and(|path| kind.suits(path));
    let kinds_of_trees = [FileKind::Brackets, FileKind::Discbracket, FileKind::Conllu];
    match format {
        HitFormat::Lines | HitFormat::Table => FileKind::Text,
        HitFormat::Trees | HitFormat::WholeTrees => {
            kinds_of_trees.into_iter().find(is_named_as).unwrap_or(FileKind::Brackets)
        }
        HitFormat::Csv => FileKind::Csv,
        HitFormat::Json => FileKind::Json,
        HitFormat::Markdown => FileKind::Markdown,
        HitFormat::Latex => FileKind::Latex,
    }
}

/// The notation of trees follows the treebank's, so only once they are written is it known whether the name suits.
fn check_extension(path: &Path, kind: FileKind) -> Result<()> {
    if kind.suits(path) {
        return Ok(());
    }
    let (name, extension) = (path.display(), kind.extensions()[0]);
    Err(usage(format!("the name {name} promises another notation than these trees have; end it in .{extension}")))
}

pub fn run(args: Args) -> Result<()> {
    let (pattern, paths) = args.pattern_and_paths();
    let input = input::one(paths);
    let request = Request {
        pattern,
        keep_nulls: args.view.keep_nulls,
        all_matches: args.all_matches,
        base_labels: args.view.base_labels,
        condition: args.condition,
        top: args.top,
        by: args.by,
        lowest: args.lowest,
        measures: args.measures.measures,
        read: args.read.request(),
    };
    let summary = if args.count {
        args.stream.write_as(FileKind::Text, |out| {
            let summary = request.count(&input)?;
            writeln!(out, "{}", summary.count).context("cannot write the output")?;
            Ok(summary)
        })?
    } else {
        let format = args.stream.format(args.format);
        let path = args.stream.output.as_deref();
        args.stream.write_as(file_kind(format, path), |out| {
            let summary = request.write(&input, format, out)?;
            if let Some((path, layout)) = path.zip(summary.layout) {
                check_extension(path, kind_of(layout))?;
            }
            Ok(summary)
        })?
    };
    console::tell(&summary.notes);
    Ok(())
}
