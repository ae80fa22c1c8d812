//! `treeshape baseline`.

use std::path::PathBuf;

use super::choice::possible_values;
use crate::analysis::baseline::{BaselineOptions, baseline};
use crate::analysis::compare::CompareOptions;
use crate::api::baseline::report::baseline_report;
use crate::random::Kind;
use crate::report::Report;
use anyhow::Result;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use strum::VariantArray;

use super::compare::HistogramArgs;
use super::input::{self, ReadArgs};
use super::output::OutputArgs;
use super::selection::SelectionArgs;

/// Compare a treebank with random trees fitted to it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  treeshape baseline corpus.mrg
  treeshape baseline corpus/ --model yule,pcfg,split --holdout 0.5 --out plots")]
pub struct Args {
    /// Files, folders, or `-` for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The models, with commas between
    #[arg(long, value_delimiter = ',', value_name = "MODEL,..", default_value = "yule", value_parser = models())]
    model: Vec<Vec<Kind>>,
    /// How many trees each model draws [default: 100000, or fewer if they are huge]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    count: Option<u64>,
    /// Keep this share of the trees from the models, and compare with those
    #[arg(long, value_name = "SHARE", value_parser = parse_share)]
    holdout: Option<f64>,
    /// Make the Yule models stop at exactly the length that was drawn
    #[arg(long)]
    exact_length: bool,
    #[command(flatten)]
    histograms: HistogramArgs,
    #[command(flatten)]
    selection: SelectionArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    read: ReadArgs,
}

fn models() -> impl TypedValueParser<Value = Vec<Kind>> {
    let names = possible_values::<Kind>().chain([PossibleValue::new("all").help("All of these")]);
    PossibleValuesParser::new(names)
        .map(|name| name.parse().map_or_else(|_| Kind::VARIANTS.to_vec(), |kind| vec![kind]))
}

fn parse_share(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|share| 0.0 < *share && *share < 1.0)
        .ok_or("expected a share between 0 and 1, such as 0.5")
}

pub fn run(args: Args, seed: u64) -> Result<()> {
    let named = args.model.concat();
    let models = named
        .iter()
        .enumerate()
        .filter(|&(place, kind)| !named[..place].contains(kind))
        .map(|(_, kind)| *kind)
        .collect();
    let HistogramArgs { bins, min_count } = args.histograms;
    let comparing =
        CompareOptions { selection: args.selection.get()?, bins, min_count, seed, ..CompareOptions::default() };
    let options = BaselineOptions {
        models,
        count: args.count,
        holdout: args.holdout,
        exact_length: args.exact_length,
        comparing,
    };
    let (name, mut treebank) = (input::name_of(&args.paths), args.read.open(&args.paths)?);
    let output = args.output.prepare()?;
    treebank.spool()?;
    let result = baseline(&name, &treebank, &options)?;
    let preamble = input::announce(&name, &result.reading);
    output.emit(&Report { preamble, ..baseline_report(&result, &options, output.wants_pictures()) })
}
