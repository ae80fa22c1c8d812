//! `treeshape explain`.

use std::path::PathBuf;

use anyhow::Result;

use super::analyze::UnitArgs;
use super::choice::choice;
use super::input::{self, ReadArgs};
use super::output::OutputArgs;
use crate::api::explain::{Per, Request};

/// Which constructions give a treebank its shape, or make two differ
#[derive(clap::Args)]
#[command(after_help = "Examples:
  treeshape explain corpus/
  treeshape explain news/ fiction/ --measure max_center_embedding --per label --out plots
  treeshape explain corpus.conllu --per relation")]
pub struct Args {
    /// One treebank or two, each a file or a folder; NAME=PATH names it
    #[arg(required = true, value_name = "TREEBANK")]
    treebanks: Vec<PathBuf>,
    /// rogers_j, corrected_colless, equal_weights_colless, aspect_ratio or max_center_embedding; per relation,
    /// mean_dependency_distance, head_initial_share, dependency_distance or head_initial [default: the first]
    #[arg(long, value_name = "NAME")]
    measure: Option<String>,
    /// What a construction is [default: rule; for a measure of arcs, relation]
    #[arg(long, value_parser = choice::<Per>())]
    per: Option<Per>,
    /// Explain each group of documents, as in genre or year:100; two groups get their differences
    #[arg(long, value_name = "KEY")]
    by: Option<String>,
    /// How many constructions the table shows; CSV and JSON have all
    #[arg(long, value_name = "N", default_value_t = Request::default().top)]
    top: usize,
    #[command(flatten)]
    unit: UnitArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    read: ReadArgs,
}

pub fn run(args: Args) -> Result<()> {
    let Args { measure, per, by, top, .. } = args;
    let request = Request { measure, per, by, top, unit: args.unit.unit, read: args.read.request() };
    let inputs = input::each(&args.treebanks);
    let output = args.output.prepare()?;
    output.show(&request.run(&inputs)?)
}
