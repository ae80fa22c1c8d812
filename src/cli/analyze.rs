//! `treeshape analyze`.

use std::path::PathBuf;

use crate::analysis::{Categories, Corpus, Extremes, Profile, Selection};
use crate::api::analyze::report::{ProfileReport, profile_report};
use crate::measure::Measure;
use crate::write::{PendingFile, WriteError};
use anyhow::Result;

use super::input::{self, ReadArgs};
use super::output::OutputArgs;
use super::selection::SelectionArgs;
use super::{console, usage};

/// Shape statistics of one treebank: branching, center embedding and flatness, by category
#[derive(clap::Args)]
#[command(
    visible_alias = "analyse",
    after_help = "Examples:
  treeshape analyze corpus.mrg --out plots
  treeshape analyze @keyaki --measures all --format csv
  treeshape analyze shard1.mrg --save shard1.profile"
)]
pub struct Args {
    /// Files, folders, saved profiles, `-` for standard input, or @keyaki, @craft, @icepahc, @greynir or @farpahc
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Give the statistics of each file
    #[arg(long)]
    by_file: bool,
    /// Save the distributions of all measures, without any words, for later use as a PATH
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Draw histograms with this many equal bins
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=10_000))]
    bins: Option<u32>,
    #[command(flatten)]
    selection: SelectionArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    read: ReadArgs,
}

pub fn run(args: Args, seed: u64) -> Result<()> {
    let (name, selection) = (input::name_of(&args.paths), args.selection.get()?);
    let corpus = Corpus::open(&args.paths, args.read.options()?)?;
    if args.save.is_some() && corpus.has_profiles() && !Corpus::beyond_profiles(&selection).is_empty() {
        return Err(usage("new categories need the trees, so they cannot be saved from a profile"));
    }
    input::protect(corpus.trees.iter().flat_map(|trees| trees.files()).map(|file| &file.name), args.save.as_deref())?;
    let (output, saved) = (args.output.prepare()?, args.save.as_deref().map(PendingFile::create).transpose()?);
    let (mut extremes, mut files) = (output.wants_pictures().then(Extremes::default), args.by_file.then(Vec::new));
    let taken = Selection {
        measures: if saved.is_some() { Measure::all() } else { selection.measures.clone() },
        ..selection.clone()
    };
    let mut profile = corpus.profile(&taken, extremes.as_mut(), files.as_mut())?;
    let preamble = announce(&name, &corpus, &profile, &selection);
    if let Some((mut file, path)) = saved.zip(args.save) {
        profile.save(&mut file).map_err(WriteError::at(&path))?;
        file.commit()?;
        console::note(format_args!("saved the profile to {}", path.display()));
    }
    profile.keep_measures(&selection.measures);
    files.iter_mut().flatten().for_each(|file| file.keep_measures(&selection.measures));
    let mut report = profile_report(&ProfileReport {
        name: &name,
        profile: &profile,
        measures: &selection.measures,
        by_file: files.as_deref(),
        bins: args.bins,
        extremes: extremes.as_ref(),
        pictures: output.wants_pictures(),
    });
    (report.preamble, report.signature) = (preamble, report.signature.with("seed", seed));
    output.emit(&report)
}

/// Says what was read, whom to credit, and why a category that users would expect is missing.
pub fn announce(name: &str, corpus: &Corpus, profile: &Profile, selection: &Selection) -> Vec<String> {
    let mut lines = input::describe(name, &profile.reading);
    lines.extend(corpus.credits.iter().map(|credit| format!("{name}: from {credit}")));
    if profile.cleaning.no_punct && profile.reading.tally.punctuation == 0 {
        lines.push(format!(
            "{name}: no leaf has one of its dialect's punctuation tags, so --no-punct removed nothing; see --dialect"
        ));
    }
    let named = match &selection.categories {
        Categories::Named(named) => named.iter().map(|(name, _)| name).collect(),
        Categories::OfDialect | Categories::Labels => Vec::new(),
    };
    let beyond = if corpus.has_profiles() { Corpus::beyond_profiles(selection) } else { Vec::new() };
    for missing in named
        .into_iter()
        .chain(selection.patterns.iter().map(|(name, _)| name))
        .filter(|name| profile.category(name).is_none())
    {
        let why = if beyond.contains(missing) {
            "it needs the trees, which a profile does not hold"
        } else {
            "no phrase falls in it"
        };
        lines.push(format!("{name}: the category {missing} is left out: {why}"));
    }
    if selection.categories == Categories::OfDialect && profile.has_only_whole_trees() {
        lines.push(format!(
            "{name}: no phrase label falls in any category, so there are only whole trees. `treeshape check` lists the labels; \
             use --categories labels, or --categories NAME=LABEL+LABEL, or a dialect file with a [categories] table"
        ));
    }
    lines.iter().for_each(console::note);
    lines
}
