//! `treeshape search`.

use std::path::{Path, PathBuf};

use crate::analysis::find::{Query, Ranking};
use crate::api::search::hits::{HitFormat, write_hits};
use crate::cli::choice::choice;
use crate::measure::Measure;
use crate::search::Pattern;
use crate::text::counted;
use anyhow::{Context, Result};

use super::input::{self, ReadArgs};
use super::output::StreamArgs;
use super::selection::MeasureArgs;
use super::{console, usage};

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
    /// Keep the matches whose measures meet a condition; join comparisons with and, or, not
    #[arg(long = "where", value_name = "CONDITION", allow_hyphen_values = true)]
    condition: Option<String>,
    /// Keep the N matches with the highest value of --by
    #[arg(long, value_name = "N", requires = "by")]
    top: Option<usize>,
    /// The measure by which --top ranks
    #[arg(long, value_name = "MEASURE", requires = "top", value_parser = Measure::named)]
    by: Option<&'static Measure>,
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

/// Splits off the pattern. Where it may be left out, a first argument that names a file is not one.
fn pattern_and_paths(args: &Args) -> Result<(Option<Pattern>, &[PathBuf])> {
    let [first, paths @ ..] = &args.arguments[..] else { return Err(usage("name a pattern and a path")) };
    let is_path = first == Path::new("-") || first.exists();
    if (args.condition.is_some() || args.top.is_some()) && (paths.is_empty() || is_path) {
        return Ok((None, &args.arguments));
    }
    if paths.is_empty() {
        return Err(usage("name a pattern and then a path, or use --where or --top to search whole trees"));
    }
    Ok((Some(first.to_string_lossy().parse().map_err(usage)?), paths))
}

pub fn run(args: Args) -> Result<()> {
    let (pattern, paths) = pattern_and_paths(&args)?;
    let query = Query {
        pattern,
        condition: args.condition.as_deref().map(str::parse).transpose().map_err(usage)?,
        ranking: args.top.zip(args.by).map(|(count, by)| Ranking { by, count, lowest: args.lowest }),
        measured: false,
    };
    let (treebank, measures) = (args.read.open(paths)?, args.measures.or(args.by.into_iter().collect())?);
    input::protect(treebank.files().iter().map(|file| &file.name), args.stream.output.as_deref())?;
    let (count, reading) = args.stream.write(|out| {
        if !args.count {
            return Ok(write_hits(&treebank, &query, &measures, args.stream.format(args.format), out)?);
        }
        let (count, reading) = query.run(&treebank, |_, _| (), &mut std::io::sink())?;
        writeln!(out, "{count}").context("cannot write the output")?;
        Ok((count, reading))
    })?;
    input::announce(&input::name_of(paths), &reading);
    if !args.count {
        console::note(counted(count, "match", "matches"));
    }
    Ok(())
}
