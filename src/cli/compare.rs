//! `treeshape compare`.

use std::path::PathBuf;

use crate::analysis::Corpus;
use crate::analysis::compare::{CompareOptions, Sample, Subject, compare};
use crate::api::compare::report::comparison_report;
use crate::measure::Measure;
use crate::report::Report;
use anyhow::Result;

use super::input::{self, ReadArgs};
use super::output::OutputArgs;
use super::selection::SelectionArgs;
use super::{analyze, usage};

/// Compare treebanks by histogram intersection (HI), measure by category
#[derive(clap::Args)]
#[command(after_help = "Examples:
  treeshape compare my.mrg @keyaki @craft --pairs
  treeshape compare news=wsj/ fiction=brown/ --match-length --out plots
  treeshape compare a.mrg b.mrg --joint rogers_j,node_level --format latex")]
pub struct Args {
    /// Each is one treebank: a file, a folder, a profile, or a built-in one such as @keyaki; NAME=PATH names it
    #[arg(required = true, num_args = 2.., value_name = "TREEBANK")]
    treebanks: Vec<PathBuf>,
    /// Also show the table of each pair
    #[arg(long)]
    pairs: bool,
    /// Also show every HI's interval, ceiling, p and distances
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
    #[arg(long, value_name = "N", default_value_t = CompareOptions::default().min_count)]
    pub min_count: u64,
}

pub fn run(args: Args, seed: u64) -> Result<()> {
    let joint = match &args.joint[..] {
        [] => None,
        [x, y] => Some([Measure::named(x).map_err(usage)?, Measure::named(y).map_err(usage)?]),
        _ => return Err(usage("--joint takes two measures, as in --joint rogers_j,node_level")),
    };
    let (selection, read) = (args.selection.get()?, args.read.options()?);
    let mut corpora = Vec::new();
    for (name, path) in input::named_paths(&args.treebanks)? {
        corpora.push((name, Corpus::open([path], read.clone())?));
    }
    let output = args.output.prepare()?;
    let HistogramArgs { bins, min_count } = args.histograms;
    let (match_length, by_length) = (args.match_length, output.wants_pictures());
    let options =
        CompareOptions { selection, bins, min_count, match_length, joint, by_length, against_first: false, seed };
    if match_length || bins.is_some() {
        corpora.iter_mut().filter_map(|(_, corpus)| corpus.trees.as_mut()).try_for_each(|trees| trees.spool())?;
    }
    let mut profiles = Vec::new();
    for (_, corpus) in &corpora {
        profiles.push(corpus.has_profiles().then(|| corpus.profile(&options.selection, None, None)).transpose()?);
    }
    let subjects = corpora.iter().zip(&profiles).filter_map(|((name, corpus), profile)| {
        let trees = corpus.trees.as_ref().map(|trees| Subject::Trees(trees));
        Some((name.clone(), profile.as_ref().map(Subject::Profile).or(trees)?))
    });
    let comparison = compare(subjects.collect(), &options)?;
    let announce = |((name, corpus), sample): (&(String, Corpus), &Sample)| {
        analyze::announce(name, corpus, &sample.profile, &options.selection)
    };
    let preamble = corpora.iter().zip(&comparison.samples).flat_map(announce).collect();
    output.emit(&Report { preamble, ..comparison_report(&comparison, args.pairs, args.details, by_length) })
}
