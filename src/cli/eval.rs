//! `treeshape eval`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;

use super::console;
use super::input::{self, ReadArgs};
use super::output::OutputArgs;
use super::selection::MeasureArgs;
use crate::analysis::eval::Pairing;
use crate::api::eval::{PairRequest, Request};
use crate::write::PendingFile;

/// Score parsers against gold, in accuracy and in shape
#[derive(clap::Args)]
#[command(after_help = "Examples:
  treeshape eval gold.mrg parser1.mrg parser2.mrg
  treeshape eval gold/ mine=output/ --keep-punct --worst 10 --out scores")]
pub struct Args {
    /// The gold trees: a file, a folder or `-`
    gold: PathBuf,
    /// Each parser's output; NAME=PATH names it
    #[arg(required = true, value_name = "TEST")]
    tests: Vec<PathBuf>,
    #[command(flatten)]
    pair: PairArgs,
    /// List the parses with the most wrong or missing brackets
    #[arg(long, value_name = "N", default_value_t = 0)]
    worst: usize,
    /// Also show tag accuracy, crossing brackets, recall by label, and F1 by length and center embedding
    #[arg(long)]
    details: bool,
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
}

impl PairArgs {
    pub fn request(&self) -> PairRequest {
        PairRequest { skip_mismatched: self.skip_mismatched }
    }

    pub fn open(&self, read: &ReadArgs, gold: &[PathBuf], tests: &[(String, PathBuf)]) -> Result<Pairing> {
        let tests: Vec<_> = tests.iter().map(|(name, path)| input::one(&[path]).named(name)).collect();
        Ok(self.request().open(&read.request(), &input::one(gold), &tests)?)
    }
}

pub fn run(args: Args, seed: u64) -> Result<()> {
    let request = Request {
        pair: args.pair.request(),
        worst: args.worst,
        details: args.details,
        measures: args.measures.measures,
        seed,
        read: args.read.request(),
    };
    let (gold, tests) = (input::one(&[args.gold]), input::each(&args.tests));
    let output = args.output.prepare()?;
    let mut file = output.folder().map(|folder| PendingFile::create(&folder.join("sentences.csv"))).transpose()?;
    let scored =
        request.run_with_sentences(&gold, &tests, file.as_mut().map(|file| file as &mut (dyn Write + Send)))?;
    if let Some(file) = file {
        file.commit()?;
    }
    console::clear_progress();
    output.show(&scored)
}
