//! `treeshape compare`.

use std::path::PathBuf;

use anyhow::Result;

use super::analyze::UnitArgs;
use super::input::{self, ReadArgs};
use super::output::OutputArgs;
use super::selection::SelectionArgs;
use crate::api::compare::Request;

/// Compare treebanks by histogram intersection (HI), measure by category
#[derive(clap::Args)]
#[command(after_help = "Examples:
  treeshape compare my.mrg @keyaki @craft --pairs
  treeshape compare news=wsj/ fiction=brown/ --match-length --out plots
  treeshape compare corpus/ --meta texts.csv --by genre
  treeshape compare my.conllu @pud --out atlas
  treeshape compare a.mrg b.mrg --joint rogers_j,node_level --format latex")]
pub struct Args {
    /// Each is one treebank: a file, a folder, a profile, or a built-in one such as @keyaki; NAME=PATH names it
    #[arg(required = true, value_name = "TREEBANK")]
    treebanks: Vec<PathBuf>,
    /// Make each value of a key, such as genre, or each bin of a number, such as year:100, a treebank
    #[arg(long, value_name = "KEY")]
    by: Option<String>,
    #[command(flatten)]
    unit: UnitArgs,
    /// Also show the table of each pair
    #[arg(long)]
    pairs: bool,
    /// Also show every HI's interval, ceiling, p and distances; with over a dozen treebanks, also resample each pair
    #[arg(long)]
    details: bool,
    /// Reweight trees so that all treebanks have the same sentence lengths
    #[arg(long)]
    match_length: bool,
    /// Also compare the joint distribution of two measures
    #[arg(long, value_name = "M1,M2", value_delimiter = ',')]
    joint: Vec<String>,
    #[command(flatten)]
    histograms: HistogramArgs,
    #[command(flatten)]
    selection: SelectionArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    read: ReadArgs,
}

/// The flags of an HI, which `baseline` shares.
#[derive(clap::Args)]
pub struct HistogramArgs {
    /// Use this many equal bins up to the largest value, as Ishii and Miyao do with 100 [default: fixed bins]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=10_000))]
    pub bins: Option<u32>,
    /// Leave a treebank out of a category in which it has fewer phrases
    #[arg(long, value_name = "N", default_value_t = Request::default().min_count)]
    pub min_count: u64,
}

pub fn run(args: Args, seed: u64) -> Result<()> {
    let (treebanks, read) = (input::each(&args.treebanks), args.read.request());
    let output = args.output.prepare()?;
    let request = Request {
        by: args.by,
        unit: args.unit.unit,
        pairs: args.pairs,
        details: args.details,
        match_length: args.match_length,
        joint: args.joint,
        bins: args.histograms.bins,
        min_count: args.histograms.min_count,
        pictures: output.wants_pictures(),
        seed,
        selection: args.selection.request(),
        read,
    };
    output.show(&request.run(&treebanks)?)
}
