//! Pairs each gold tree with its parses, and cuts both to the tokens that count.
//!
//! Most files pair tree by tree and token by token, which `matcher` does without a copy. A [`Plan`] lists the
//! passages in which a file breaks its sentences elsewhere, and `passage` pairs whatever differs by its characters.

mod error;
mod feed;
mod matcher;
mod pair;
mod passage;
mod plan;
mod prepare;

use std::borrow::Cow;
use std::sync::Arc;

pub use error::PairError;
use feed::{Job, Jobs};
use matcher::{Halt, Matcher};
pub(crate) use pair::{Failure, Fit, Pair, Remarks};
use plan::Plan;

use crate::parallel;
use crate::read::{Cleaning, Dialect, ReadError, Reading, Tally, Treebank};
use crate::stats::{Unit, Units};

/// How to pair.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct PairOptions {
    /// Punctuation counts too.
    pub keep_punct: bool,
    /// A parse over other words is a failed one, and not an error.
    pub skip_mismatched: bool,
    /// Pairs through dropped, added and changed words.
    pub align: bool,
    /// Mends the brackets at the end of a parse.
    pub repair: bool,
    /// What gold's sentences are resampled by.
    pub unit: Unit,
}

/// One output of a system.
pub(crate) struct Run {
    /// The system's name, which its runs share.
    pub name: String,
    /// Its file, or the folder of its files.
    pub source: String,
    trees: Treebank,
    entries: u64,
    /// Whether its first tree is dependencies; `None` if it has no tree.
    has_heads: Option<bool>,
    plan: Plan,
}

/// What a pass over all pairs met.
pub(crate) struct Scanned<State> {
    pub states: Vec<State>,
    pub gold: Reading,
    pub runs: Vec<Reading>,
    /// For each run, how many of its entries lie beyond gold's last.
    pub surplus: Vec<u64>,
}

/// Gold and the output of some parsers, known to be readable side by side.
pub struct Pairing {
    gold: Treebank,
    gold_entries: u64,
    /// The runs, with those of one system side by side.
    pub(crate) runs: Vec<Run>,
    pub(crate) options: PairOptions,
    /// Gold's optional cleaning, which applies once the tokens are settled.
    pub(crate) cleaning: Cleaning,
    pub(crate) units: Units,
    /// The dialect of gold's first tree.
    pub(crate) dialect: Arc<Dialect>,
    /// Whether gold is dependencies, and whether every run is too. Otherwise phrases are scored.
    pub(crate) gold_has_heads: bool,
    pub(crate) scores_arcs: bool,
    /// Among brackets punctuation counts only on request, and among arcs unless the cleaning removes it.
    pub(crate) scores_punctuation: bool,
}

/// The output of one job.
struct Done<Out> {
    first: u64,
    out: Out,
    tallies: Vec<Tally>,
    outcome: Result<(), Halt>,
}

/// Why a pass ends early.
enum Stop<Error> {
    Failed(Error),
    /// A run that was taken to be in step is not, in the job that starts at this gold entry.
    NeedsPlans(u64),
}

impl Pairing {
    /// Finds out how each output is to be read so that it pairs with gold. Outputs with one name are runs of one system.
    pub fn new(
        mut gold: Treebank,
        mut outputs: Vec<(String, Treebank)>,
        options: PairOptions,
    ) -> Result<Self, ReadError> {
        let cleaning = Cleaning { no_punct: false, keep_punct: false, ..gold.options.cleaning };
        let removes_punctuation = gold.options.cleaning.no_punct;
        let survey = prepare::gold(&mut gold, options.unit)?;
        let names: Vec<String> = outputs.iter().map(|(name, _)| name.clone()).collect();
        outputs.sort_by_cached_key(|(name, _)| names.iter().position(|earlier| earlier == name));
        let prepared: Vec<Result<Run, ReadError>> =
            parallel::map(outputs, |(name, trees)| prepare::run(name, trees, &gold, survey.entries, options));
        let mut runs = prepared.into_iter().collect::<Result<Vec<_>, _>>()?;
        let is_out_of_step = |run: &&mut Run| run.plan.test_number(survey.entries) != run.entries;
        let unsettled = runs.iter_mut().filter(is_out_of_step).map(|run| (&run.trees, run.entries, &mut run.plan));
        plan::settle(&gold, unsettled.collect(), options.align)?;
        let gold_has_heads = survey.has_heads == Some(true);
        let scores_arcs = gold_has_heads && runs.iter().all(|run| run.has_heads != Some(false));
        Ok(Self {
            scores_arcs,
            scores_punctuation: options.keep_punct || (scores_arcs && !removes_punctuation),
            gold_has_heads,
            gold_entries: survey.entries,
            units: survey.units,
            dialect: survey.dialect,
            gold,
            runs,
            options,
            cleaning,
        })
    }

    /// Visits every pair whose gold has a token left, as [`crate::read::scan`] visits entries.
    ///
    /// A run with as many trees as gold is taken to be in step with it. At the first sign that it is not, its plan is
    /// worked out and the pass starts again, with fresh states and without repeating any output.
    pub(crate) fn scan<State: Send, Out: Default + Send, Error: From<PairError> + Send>(
        &self,
        init: impl Fn() -> State + Sync,
        visit: impl Fn(&mut State, &mut Out, Pair) + Sync,
        mut sink: impl FnMut(Out) -> Result<(), Error> + Send,
    ) -> Result<Scanned<State>, Error> {
        let mut plans: Vec<Cow<Plan>> = self.runs.iter().map(|run| Cow::Borrowed(&run.plan)).collect();
        let mut first_output = 0;
        loop {
            match self.pass(&plans, first_output, &init, &visit, &mut sink) {
                Ok(scanned) => return Ok(scanned),
                Err(Stop::Failed(error)) => return Err(error),
                Err(Stop::NeedsPlans(first)) => first_output = first,
            }
            let unsettled = self.runs.iter().zip(&mut plans).filter(|(_, plan)| !plan.is_settled);
            let unsettled = unsettled.map(|(run, plan)| (&run.trees, run.entries, plan.to_mut())).collect();
            plan::settle(&self.gold, unsettled, self.options.align).map_err(PairError::from)?;
        }
    }

    /// One pass, whose output for the gold entries before `first_output` is thrown away.
    fn pass<State: Send, Out: Default + Send, Error: From<PairError> + Send>(
        &self,
        plans: &[Cow<Plan>],
        first_output: u64,
        init: &(impl Fn() -> State + Sync),
        visit: &(impl Fn(&mut State, &mut Out, Pair) + Sync),
        sink: &mut (impl FnMut(Out) -> Result<(), Error> + Send),
    ) -> Result<Scanned<State>, Stop<Error>> {
        let fail = |error: PairError| Stop::Failed(Error::from(error));
        let mut jobs = Jobs::new(self, plans);
        let mut totals = vec![Tally::default(); 1 + self.runs.len()];
        let work = |(state, matcher): &mut (State, Matcher), job: Job| {
            let (mut out, mut repeated) = (Out::default(), Out::default());
            let mut tallies = vec![Tally::default(); 1 + self.runs.len()];
            let outcome = matcher.pair_up(self, plans, &job, &mut tallies, &mut |pair| {
                let out = if pair.origin.number < first_output { &mut repeated } else { &mut out };
                visit(state, out, pair);
            });
            Done { first: job.gold.numbers.start, out, tallies, outcome }
        };
        let hand_on = |done: Done<Out>| {
            match done.outcome {
                Ok(()) => sink(done.out).map_err(Stop::Failed)?,
                Err(Halt::Failed(error)) => return Err(fail(error)),
                Err(Halt::NeedsPlan) => return Err(Stop::NeedsPlans(done.first)),
            }
            for (total, more) in totals.iter_mut().zip(&done.tallies) {
                total.merge(more);
            }
            Ok(())
        };
        let all_jobs = jobs.by_ref().map(|job| job.map_err(|error| fail(error.into())));
        let states = parallel::in_order(all_jobs, Job::weight, || (init(), Matcher::default()), work, hand_on)?;
        let surplus = self.runs.iter().zip(plans).map(|(run, plan)| self.surplus(run, plan));
        let surplus = surplus.collect::<Result<_, _>>().map_err(fail)?;

        // Leaves and phrases were counted before nulls and punctuation went, so those two counts would mislead.
        let reading = |(reading, tally)| Reading { tally: Tally { leaves: 0, phrases: 0, ..tally }, ..reading };
        let mut runs: Vec<Reading> = jobs.readings().zip(totals).map(reading).collect();
        let gold = runs.remove(0);
        Ok(Scanned { states: states.into_iter().map(|(state, _)| state).collect(), gold, runs, surplus })
    }

    fn surplus(&self, run: &Run, plan: &Plan) -> Result<u64, PairError> {
        match run.entries.saturating_sub(plan.test_number(self.gold_entries)) {
            1.. if !self.options.skip_mismatched => Err(self.unpaired(run, self.gold_entries, "gold")),
            surplus => Ok(surplus),
        }
    }

    fn unpaired(&self, run: &Run, number: u64, lacking: &'static str) -> PairError {
        let has_other_runs = self.runs.iter().filter(|other| other.name == run.name).count() > 1;
        let system = if has_other_runs { &run.source } else { &run.name }.clone();
        PairError::Unpaired { number: number + 1, lacking, system, gold: self.gold_entries, test: run.entries }
    }
}
