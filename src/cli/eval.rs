//! `treeshape eval`.

use std::io::Write;
use std::path::{Path, PathBuf};

use crate::analysis::eval::{EvalOptions, Pair, PairOptions, Pairing, SentenceRows, evaluate};
use crate::api::eval::report::evaluation_report;
use crate::api::eval::sentences::{push_sentence, sentence_heading};
use crate::measure::Measure;
use crate::score::Sums;
use crate::write::PendingFile;
use anyhow::Result;

use super::input::{self, ReadArgs};
use super::output::OutputArgs;
use super::selection::MeasureArgs;
use super::{console, usage};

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
    /// Let punctuation count when pairing a parse with gold
    #[arg(long, conflicts_with = "no_punct")]
    keep_punct: bool,
    /// Count a parse over other words as failed, instead of stopping
    #[arg(long)]
    skip_mismatched: bool,
}

impl PairArgs {
    pub fn open(&self, read: &ReadArgs, gold: &[PathBuf], tests: &[(String, PathBuf)]) -> Result<Pairing> {
        if gold.iter().chain(tests.iter().map(|(_, path)| path)).filter(|path| *path == Path::new("-")).count() > 1 {
            return Err(usage(crate::read::ReadError::StdinTwice));
        }
        let systems =
            tests.iter().map(|(name, path)| Ok((name.clone(), read.open(&[path])?))).collect::<Result<_>>()?;
        Ok(Pairing::new(
            read.open(gold)?,
            systems,
            PairOptions { keep_punct: self.keep_punct, skip_mismatched: self.skip_mismatched },
        )?)
    }

    fn flags(&self) -> String {
        [(self.keep_punct, " --keep-punct"), (self.skip_mismatched, " --skip-mismatched")]
            .map(|(given, flag)| if given { flag } else { "" })
            .concat()
    }
}

/// A path as a shell must be given it.
fn quoted(path: &Path) -> String {
    let text = path.display().to_string();
    if text.chars().all(|c| c.is_alphanumeric() || "/._-".contains(c)) {
        text
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}

pub fn run(args: Args, seed: u64) -> Result<()> {
    let mut measures = args.measures.or(Measure::main())?;
    measures.retain(|measure| measure.inside);
    if measures.is_empty() {
        return Err(usage("shapes are compared on whole trees, and these measures look outside a phrase"));
    }
    let (options, gold, tests) =
        (EvalOptions { measures, worst: args.worst, seed }, [args.gold], input::named_paths(&args.tests)?);
    let output = args.output.prepare()?;
    let pairing = args.pair.open(&args.read, &gold, &tests)?;
    let mut file = output.folder().map(|folder| PendingFile::create(&folder.join("sentences.csv"))).transpose()?;
    file.iter_mut().try_for_each(|file| file.write_all(sentence_heading().as_bytes()))?;
    let render = |out: &mut Vec<u8>, pair: &Pair, sums: &Sums, embedding| {
        push_sentence(out, &tests[pair.system].0, pair, sums, embedding)
    };
    let evaluation = evaluate(&pairing, &options, file.as_mut().map(|out| SentenceRows { render: &render, out }))?;
    file.map(PendingFile::commit).transpose()?;

    let name = input::name_of(&gold);
    let mut report = evaluation_report(&name, &evaluation, &pairing, &options, args.details, output.wants_pictures());
    report.preamble = input::announce(&name, &evaluation.gold);
    report.preamble.extend(evaluation.systems.iter().flat_map(|system| input::announce(&system.name, &system.reading)));
    let last_tables = report.display.iter_mut().rev().zip(evaluation.systems.iter().zip(&tests).rev());
    for (table, (system, (_, path))) in last_tables.filter(|(_, (system, _))| !system.worst.is_empty()) {
        let numbers = system.worst.iter().map(|bad| bad.number.to_string()).collect::<Vec<_>>().join(",");
        let (gold, test, flags) = (quoted(&gold[0]), quoted(path), args.pair.flags());
        let advice = format!("To see them: treeshape draw {gold} --against {test}{flags} --number {numbers}");
        report.data.notes.insert(0, advice.clone());
        table.note(advice);
    }
    console::clear_progress();
    output.emit(&report)
}
