//! `treeshape eval`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;

use super::analyze::UnitArgs;
use super::input::{self, ReadArgs};
use super::output::OutputArgs;
use super::selection::MeasureArgs;
use super::{console, destination};
use crate::api::eval::{PairRequest, Request, expand_patterns};

/// Score parsers against gold, in accuracy and in shape
#[derive(clap::Args)]
#[command(after_help = "Examples:
  treeshape eval gold.mrg parser1.mrg parser2.mrg
  treeshape eval gold/ mine=output/ --keep-punct --worst 10 --out scores
  treeshape eval gold.mrg 'DIORA=diora/*/test.txt' 'PCFG=pcfg/*/test.txt' --format latex
  treeshape eval gold.mrg answers.jsonl --field response --repair --align --errors
  treeshape eval gold.conllu parsed.conllu")]
pub struct Args {
    /// The gold trees: a file, a folder or `-`
    gold: PathBuf,
    /// Each parser's output; NAME=PATH names it. Files under one name, as in 'NAME=seed*/test.txt', are runs of one system
    #[arg(required = true, value_name = "TEST")]
    tests: Vec<PathBuf>,
    #[command(flatten)]
    pair: PairArgs,
    /// List the parses with the most wrong or missing brackets
    #[arg(long, value_name = "N", default_value_t = 0)]
    worst: usize,
    /// Also show tag accuracy, crossing brackets, and scores by length, center embedding, label, relation and distance
    #[arg(long)]
    details: bool,
    /// Count the errors by kind, such as the attachment of a PP
    #[arg(long)]
    errors: bool,
    #[command(flatten)]
    unit: UnitArgs,
    #[command(flatten)]
    measures: MeasureArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    read: ReadArgs,
}

/// The flags of pairing, which `draw --against` shares.
#[derive(clap::Args)]
pub struct PairArgs {
    /// Count a parse over other words as failed, instead of stopping
    #[arg(long)]
    skip_mismatched: bool,
    /// Pair a parse with gold through dropped, added and changed words
    #[arg(long)]
    align: bool,
    /// Add or drop closing brackets at the end of a parse until they balance
    #[arg(long)]
    repair: bool,
}

impl PairArgs {
    pub fn request(&self) -> PairRequest {
        PairRequest { skip_mismatched: self.skip_mismatched, align: self.align, repair: self.repair }
    }
}

pub fn run(args: Args, seed: u64) -> Result<()> {
    let request = Request {
        pair: args.pair.request(),
        worst: args.worst,
        details: args.details,
        errors: args.errors,
        unit: args.unit.unit,
        measures: args.measures.measures,
        seed,
        read: args.read.request(),
    };
    let (gold, tests) = (input::one(&[args.gold]), expand_patterns(&input::each(&args.tests))?);
    destination::will_read(tests.iter().flat_map(|test| &test.paths));
    let mut output = args.output.prepare()?;
    let mut file = output.scratch_file("sentences.csv")?;
    let sentences = file.as_mut().map(|file| file as &mut (dyn Write + Send));
    let scored = request.run_with_sentences(&gold, &tests, sentences)?;
    console::clear_progress();
    output.show(&scored)
}
