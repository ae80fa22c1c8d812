//! `treeshape parser trials`.

use std::num::NonZeroU64;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::parser::TrainError;
use crate::parser::srn::Srn;
use crate::parser::stack::Settings;
use crate::parser::trials::{self, Experiment, Subject, TestSet, TrialError};
use crate::read::name_of;
use crate::report::Signature;
use anyhow::Result;
use rayon::prelude::*;

use super::networks::NetworkArgs;
use crate::cli::output::OutputArgs;
use crate::cli::{console, grammar, usage};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Kind {
    /// A RAAM alone
    Raam,
    /// The thesis's SRN, unless flags change it
    Srn,
    /// The same as srn with --bptt
    Bptt,
    /// The same as srn with --gated
    Gated,
    /// The stack parser
    Stack,
}

/// Train many seeded networks on a grammar, and print the thesis's tables
#[derive(clap::Args)]
#[command(after_help = "Examples:
  treeshape parser trials
  treeshape parser trials --grammar english --max-length 10 --model gated,stack --trials 10 --out trials")]
pub struct Args {
    /// Grammar files, or anbn, english or japanese; repeat the flag for more [default: nine rows of the thesis]
    #[arg(long, value_name = "NAME|FILE")]
    grammar: Vec<String>,
    /// Train on every tree up to this many words, not counting full stops [default: the thesis's rows for the grammar]
    #[arg(long, value_name = "N", requires = "grammar")]
    max_length: Option<usize>,
    /// The networks, one row each [default: srn]
    #[arg(long, value_enum, value_delimiter = ',', requires = "max_length")]
    model: Vec<Kind>,
    /// The trials in each row
    #[arg(long, value_name = "N", default_value_t = 50, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    trials: u32,
    /// The least length of the test sentences [default: one more than --max-length]
    #[arg(long, value_name = "N")]
    test_min_length: Option<usize>,
    /// Their greatest length [default: one more than the least; for a grammar like anbn, 4 times --max-length]
    #[arg(long, value_name = "N")]
    test_max_length: Option<usize>,
    /// Sample this many test sentences, instead of taking all
    #[arg(long, value_name = "N")]
    test_count: Option<NonZeroU64>,
    #[command(flatten)]
    networks: NetworkArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    fn experiments(&self) -> Result<Vec<Experiment>> {
        let Some(max_length) = self.max_length else {
            let mut rows = trials::thesis_rows();
            if self.networks.are_given() || self.grammar.iter().any(|name| rows.iter().all(|row| row.name != *name)) {
                return Err(usage("give --grammar and --max-length for anything but the thesis's own rows"));
            }
            rows.retain(|row| self.grammar.is_empty() || self.grammar.contains(&row.name));
            return Ok(rows);
        };
        let kinds = if self.model.is_empty() { &[Kind::Srn] } else { &self.model[..] };
        self.networks.check(kinds.iter().any(|&kind| kind != Kind::Stack), kinds.contains(&Kind::Stack))?;
        let subject = |kind| match kind {
            Kind::Raam => Subject::Raam(self.networks.srn(Srn::Elman)),
            Kind::Srn => Subject::Srn(self.networks.srn(Srn::Elman)),
            Kind::Bptt => Subject::Srn(self.networks.srn(Srn::Bptt)),
            Kind::Gated => Subject::Srn(self.networks.srn(Srn::Gated)),
            Kind::Stack => Subject::Stack(self.networks.stack(Settings::GRAMMAR)),
        };
        let mut experiments = Vec::new();
        for name in &self.grammar {
            let (grammar, name) = (grammar::load(name)?, name_of(Path::new(name)));
            experiments
                .extend(kinds.iter().map(|&kind| Experiment::new(&name, grammar.clone(), max_length, subject(kind))));
        }
        Ok(experiments)
    }
}

pub fn run(args: Args, seed: u64) -> Result<()> {
    if args.test_min_length.zip(args.test_max_length).is_some_and(|(least, most)| least > most) {
        return Err(usage("--test-min-length is larger than --test-max-length"));
    }
    let test = TestSet {
        min_length: args.test_min_length,
        max_length: args.test_max_length,
        count: args.test_count.map(NonZeroU64::get),
    };
    let (experiments, output) = (args.experiments()?, args.output.prepare()?);
    let (count, ended) = (args.trials as usize, AtomicUsize::new(0));
    let all = count * experiments.len();
    let progress = || console::progress(format!("{} of {all} trials done", ended.fetch_add(1, Ordering::Relaxed) + 1));
    let outcomes = experiments
        .into_par_iter()
        .with_max_len(1)
        .map(|experiment| Experiment { test, ..experiment }.run(count, seed, &progress));
    let outcomes =
        outcomes.collect::<Vec<_>>().into_iter().collect::<Result<Vec<_>, _>>().map_err(|error| match error {
            TrialError::Overlap | TrialError::Train(TrainError::Design(_)) => usage(error),
            other => other.into(),
        })?;
    output.emit(&trials::report(&outcomes, Signature::default().with("trials", count).with("seed", seed)))
}
