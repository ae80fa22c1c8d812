//! `parser trials`.

use std::num::NonZeroU64;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use strum::{EnumMessage, EnumString, IntoStaticStr, VariantArray};

use super::{NetworkRequest, load_grammar, trial_tables};
use crate::api::{Error, Notes, Outcome, Result};
use crate::parallel;
use crate::parser::srn::Srn;
use crate::parser::stack::Settings;
use crate::parser::trials::{self, Experiment, Subject, TestSet};
use crate::read::name_of;
use crate::report::{Report, Signature};
use crate::seed::DEFAULT_SEED;

/// The networks that can be tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantArray, IntoStaticStr, EnumMessage)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum TrialKind {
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

/// `parser trials`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TrialsRequest {
    /// Grammar files or built-in names; by default those of nine rows of the thesis.
    pub grammar: Vec<String>,
    /// Trains on every tree up to this many words; by default as in the thesis's rows.
    pub max_length: Option<usize>,
    /// The networks, one row each; by default the thesis's SRN.
    pub model: Vec<TrialKind>,
    /// The trials in each row.
    pub trials: u32,
    /// The least length of the test sentences.
    pub test_min_length: Option<usize>,
    /// Their greatest length.
    pub test_max_length: Option<usize>,
    /// Samples this many test sentences, instead of taking all.
    pub test_count: Option<NonZeroU64>,
    /// The seed of all trials.
    pub seed: u64,
    /// The networks' sizes and variants.
    pub networks: NetworkRequest,
}

impl Default for TrialsRequest {
    fn default() -> Self {
        Self {
            grammar: Vec::new(),
            max_length: None,
            model: Vec::new(),
            trials: 50,
            test_min_length: None,
            test_max_length: None,
            test_count: None,
            seed: DEFAULT_SEED,
            networks: NetworkRequest::default(),
        }
    }
}

/// What the trials gave.
#[derive(Clone, Debug)]
pub struct Trials {
    /// A row for each grammar and network.
    pub rows: Vec<trials::Outcome>,
    signature: Signature,
    notes: Notes,
}

impl Outcome for Trials {
    fn notes(&self) -> &Notes {
        &self.notes
    }

    fn report(&self) -> Report {
        trial_tables::report(&self.rows, self.signature.clone())
    }
}

impl TrialsRequest {
    /// Trains all networks, on all threads.
    pub fn run(&self, progress: impl Fn(String) + Sync) -> Result<Trials> {
        if self.test_min_length.zip(self.test_max_length).is_some_and(|(least, most)| least > most) {
            return Err(Error::usage("--test-min-length is larger than --test-max-length"));
        }
        let test = TestSet {
            min_length: self.test_min_length,
            max_length: self.test_max_length,
            count: self.test_count.map(NonZeroU64::get),
        };
        let mut notes = Notes::default();
        let experiments = match self.max_length {
            Some(max_length) => self.own_experiments(max_length, &mut notes)?,
            None => self.thesis_experiments()?,
        };
        let count = self.trials as usize;
        let (all, ended) = (count * experiments.len(), AtomicUsize::new(0));
        let progress = || progress(format!("{} of {all} trials done", ended.fetch_add(1, Ordering::Relaxed) + 1));
        let run = |experiment| Experiment { test, ..experiment }.run(count, self.seed, &progress);
        let rows = parallel::map(experiments, run).into_iter().collect::<std::result::Result<_, _>>()?;
        Ok(Trials { rows, signature: Signature::default().with("trials", count).with("seed", self.seed), notes })
    }

    fn thesis_experiments(&self) -> Result<Vec<Experiment>> {
        let mut rows = trials::thesis_rows();
        let is_in_thesis = |name: &String| rows.iter().any(|row| row.name == *name);
        if self.networks != NetworkRequest::default() || !self.grammar.iter().all(is_in_thesis) {
            return Err(Error::usage("give --grammar and --max-length for anything but the thesis's own rows"));
        }
        rows.retain(|row| self.grammar.is_empty() || self.grammar.contains(&row.name));
        Ok(rows)
    }

    fn own_experiments(&self, max_length: usize, notes: &mut Notes) -> Result<Vec<Experiment>> {
        let kinds = if self.model.is_empty() { &[TrialKind::Srn] } else { &self.model[..] };
        if kinds.iter().all(|&kind| kind == TrialKind::Stack) {
            self.networks.refuse_srn_flags()?;
        }
        if !kinds.contains(&TrialKind::Stack) {
            self.networks.refuse_stack_flags()?;
        }
        let mut experiments = Vec::new();
        for name in &self.grammar {
            let grammar = load_grammar(name, notes)?;
            for &kind in kinds {
                experiments.push(Experiment::new(
                    &name_of(Path::new(name)),
                    grammar.clone(),
                    max_length,
                    self.subject(kind),
                ));
            }
        }
        Ok(experiments)
    }

    fn subject(&self, kind: TrialKind) -> Subject {
        match kind {
            TrialKind::Raam => Subject::Raam(self.networks.srn(Srn::Elman)),
            TrialKind::Srn => Subject::Srn(self.networks.srn(Srn::Elman)),
            TrialKind::Bptt => Subject::Srn(self.networks.srn(Srn::Bptt)),
            TrialKind::Gated => Subject::Srn(self.networks.srn(Srn::Gated)),
            TrialKind::Stack => Subject::Stack(self.networks.stack(Settings::GRAMMAR)),
        }
    }
}
