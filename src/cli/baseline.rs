//! `treeshape baseline`.

use std::path::PathBuf;

use anyhow::Result;
use clap::builder::{PossibleValue, PossibleValuesParser};

use super::analyze::UnitArgs;
use super::choice::possible_values;
use super::compare::HistogramArgs;
use super::input::{self, ReadArgs};
use super::output::OutputArgs;
use super::selection::SelectionArgs;
use crate::api::baseline::Request;
use crate::random::{Kind, WordOrder};

/// Compare a treebank with random trees fitted to it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  treeshape baseline corpus.mrg
  treeshape baseline corpus.conllu --out plots
  treeshape baseline ud/ --names '{language}_*' --by language --measures mean_dependency_distance
  treeshape baseline corpus/ --model yule,pcfg,split --holdout 0.5 --out plots")]
pub struct Args {
    /// Files, folders, or `-` for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Give each value of a key, such as language, or each bin of a number, such as year:100, its own models
    #[arg(long, value_name = "KEY")]
    by: Option<String>,
    /// The models, with commas between [default: yule; for a dependency treebank, the three word orders]
    #[arg(long, value_delimiter = ',', value_name = "MODEL,..", value_parser = models())]
    model: Vec<String>,
    /// How many trees each model draws [default: 100000, or fewer if they are huge]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    count: Option<u64>,
    /// Keep this share of the trees from the models, and compare with those
    #[arg(long, value_name = "SHARE")]
    holdout: Option<f64>,
    /// Make the Yule models stop at exactly the length that was drawn
    #[arg(long)]
    exact_length: bool,
    #[command(flatten)]
    histograms: HistogramArgs,
    #[command(flatten)]
    unit: UnitArgs,
    #[command(flatten)]
    selection: SelectionArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    read: ReadArgs,
}

fn models() -> PossibleValuesParser {
    PossibleValuesParser::new(
        possible_values::<Kind>()
            .chain(possible_values::<WordOrder>())
            .chain([PossibleValue::new("all").help("All of these that suit the treebank")]),
    )
}

pub fn run(args: Args, seed: u64) -> Result<()> {
    let input = input::one(&args.paths);
    let read = args.read.request();
    let output = args.output.prepare()?;
    let request = Request {
        by: args.by,
        model: args.model,
        count: args.count,
        holdout: args.holdout,
        exact_length: args.exact_length,
        bins: args.histograms.bins,
        min_count: args.histograms.min_count,
        unit: args.unit.unit,
        seed,
        selection: args.selection.request(),
        pictures: output.wants_pictures(),
        read,
    };
    output.show(&request.run(&input)?)
}
