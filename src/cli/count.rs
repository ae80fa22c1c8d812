//! `treeshape count`.

use std::path::PathBuf;

use anyhow::Result;

use super::analyze::UnitArgs;
use super::choice::choice;
use super::destination;
use super::input::{self, ReadArgs};
use super::output::OutputArgs;
use super::search::ViewArgs;
use crate::api::count::{Kind, Request};

/// Count labels, rules or words, or the matches of patterns, as rates with intervals
#[derive(clap::Args)]
#[command(after_help = "Examples:
  treeshape count corpus/ --what rules
  treeshape count essays/ --patterns l2sca --by file --format csv
  treeshape count icepahc/ --names '{year}.{text}.{genre}.psd' --by year:100 \\
      --pattern 'OV=/^NP-OB1/ $++ VBN|VB' --pattern 'VO=/^NP-OB1/ $-- VBN|VB' --pattern 'share=OV / (OV + VO)'")]
pub struct Args {
    /// Files, folders, or `-` for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The frequency table to make [default: labels, unless there are patterns]
    #[arg(long, value_name = "KIND", value_parser = choice::<Kind>())]
    what: Option<Kind>,
    /// Count the nodes that match a pattern of `search`, or work out a formula over earlier names; repeatable
    #[arg(long, value_name = "NAME=PATTERN")]
    pattern: Vec<String>,
    /// A file of such definitions, or l2sca for Lu's 14 indices of syntactic complexity
    #[arg(long, value_name = "FILE|l2sca")]
    patterns: Option<String>,
    /// Count each group of documents apart: file, folder, document, or a key such as genre or year:100
    #[arg(long, value_name = "KEY")]
    by: Option<String>,
    /// Give the slope of each rate and ratio against a key that is a number, such as year
    #[arg(long, value_name = "KEY")]
    trend: Option<String>,
    /// Keep only the N most frequent items of a frequency table
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    #[command(flatten)]
    view: ViewArgs,
    #[command(flatten)]
    unit: UnitArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    read: ReadArgs,
}

pub fn run(args: Args) -> Result<()> {
    let input = input::one(&args.paths);
    destination::will_read(&args.patterns);
    let request = Request {
        what: args.what,
        pattern: args.pattern,
        patterns: args.patterns,
        by: args.by,
        trend: args.trend,
        top: args.top,
        keep_nulls: args.view.keep_nulls,
        base_labels: args.view.base_labels,
        unit: args.unit.unit,
        read: args.read.request(),
    };
    args.output.prepare()?.show(&request.run(&input)?)
}
