//! Seeded trials: how often a network learns a grammar's short sentences, and how it does on longer ones.
//!
//! ```
//! use treeshape::grammar::Grammar;
//! use treeshape::parser::trials::{Experiment, Subject};
//!
//! let anbn = Grammar::built_in("anbn").unwrap();
//! let experiment = Experiment::new("anbn", anbn, 6, Subject::Raam(Default::default()));
//! let outcome = experiment.run(4, 1, &|| ())?;
//! assert!(outcome.trials.iter().any(|trial| trial.learned));
//! # Ok::<(), treeshape::parser::trials::TrialError>(())
//! ```

mod sentences;
mod teacher;
#[cfg(test)]
mod tests;
mod thesis;

pub(crate) use sentences::{Size, TestSet, training_trees};
pub(crate) use thesis::thesis_rows;

use super::srn::{Choice, Options, Raam, Task, Trial};
use super::stack::{self, Settings, StackParser};
use super::trace::{largest_subtrees, subtree};
use super::{Mark, TrainError};
use crate::Tree;
use crate::grammar::{Grammar, GrammarError};
use crate::net::trials;
use crate::seed::Random;

/// Why trials cannot be run.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TrialError {
    /// The grammar does not give the trees.
    #[error(transparent)]
    Grammar(#[from] GrammarError),
    /// The network cannot be trained on them.
    #[error(transparent)]
    Train(#[from] TrainError),
    /// The trees would not fit in memory.
    #[error("there are more than {0} words in the {1} trees; ask for shorter or fewer ones")]
    TooManyWords(String, &'static str),
    /// Test sentences would be among the training sentences.
    #[error("the test sentences must be longer than the training sentences")]
    Overlap,
}

/// The network on trial.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    /// A RAAM alone.
    Raam(Options),
    /// An SRN, with a RAAM to teach it.
    Srn(Options),
    /// A stack parser.
    Stack(Settings),
}

/// One row of a table.
#[derive(Clone, Debug)]
pub struct Experiment {
    /// The grammar's name.
    pub(crate) name: String,
    /// The grammar.
    pub(crate) grammar: Grammar,
    /// The network is trained on every tree up to this length.
    pub(crate) max_length: usize,
    /// The network.
    pub(crate) subject: Subject,
    /// The longer sentences.
    pub(crate) test: TestSet,
    /// The thesis's table with this row, and its percentage of trials that learned the sample.
    pub(crate) published: Option<(&'static str, f64)>,
}

/// One trial's result.
#[derive(Clone, Debug, PartialEq)]
pub struct Score {
    /// Whether it got every step of every training sentence right.
    pub learned: bool,
    /// How it did on each test sentence.
    pub(crate) test: Vec<Mark>,
}

/// An experiment's results.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// The experiment.
    pub experiment: Experiment,
    /// The network's short name.
    pub network: String,
    /// How its teacher was chosen, or the empty string.
    pub(crate) teacher: String,
    /// The training sentences.
    pub(crate) sample: Vec<Size>,
    /// The test sentences.
    pub(crate) test: Vec<Size>,
    /// The trials, in order. Nothing in them was chosen by the test sentences.
    pub trials: Vec<Score>,
    /// For the thesis's networks, the trials as it ran them: with checkpoints and teacher chosen by the test sentences.
    pub(crate) chosen_by_test: Option<Vec<Score>>,
}

fn score<Net>(trial: &Trial<Net>) -> Score {
    Score { learned: trial.learned, test: trial.test.clone() }
}

/// The stack parser's step at a word is right if its largest subtree that ends there is.
fn stack_marks(parser: &StackParser, gold: &[Tree]) -> Vec<Mark> {
    let mark = |(gold, found): (&Tree, Option<Tree>)| match found.filter(|found| found != gold) {
        None => Mark::of(gold.leaves().map(|_| true)),
        Some(found) => {
            let steps = largest_subtrees(gold).into_iter().zip(largest_subtrees(&found));
            Mark::of(steps.map(|(one, other)| {
                gold.span(one) == found.span(other) && subtree(gold, one) == subtree(&found, other)
            }))
        }
    };
    let marks = |gold: &'_ [Tree]| {
        let found = parser.parse(&gold.iter().map(|tree| tree.words().collect()).collect::<Vec<_>>());
        gold.iter().zip(found).map(mark).collect::<Vec<_>>()
    };
    gold.chunks(256).flat_map(marks).collect()
}

impl Experiment {
    /// An experiment with the usual test sentences.
    pub fn new(name: &str, grammar: Grammar, max_length: usize, subject: Subject) -> Self {
        Self { name: name.to_owned(), grammar, max_length, subject, test: TestSet::default(), published: None }
    }

    /// Runs the trials on all threads. `progress` is called as each ends.
    pub fn run(&self, count: usize, seed: u64, progress: &(dyn Fn() + Sync)) -> Result<Outcome, TrialError> {
        let sample = training_trees(&self.grammar, self.max_length)?;
        let test = self.test.trees(&self.grammar, self.max_length, seed)?;
        let runner = Runner { count, seed, progress };
        let mut outcome = Outcome {
            experiment: self.clone(),
            network: String::new(),
            teacher: String::new(),
            sample: Size::of_all(&sample, &self.grammar),
            test: Size::of_all(&test, &self.grammar),
            trials: Vec::new(),
            chosen_by_test: None,
        };
        match self.subject {
            Subject::Stack(settings) => runner.try_stack_parsers(&sample, &test, &settings, &mut outcome)?,
            Subject::Raam(options) => runner.try_raams(&Task::new(&sample, &test, options)?, &mut outcome),
            Subject::Srn(options) => runner.try_srns(&Task::new(&sample, &test, options)?, &mut outcome),
        }
        Ok(outcome)
    }
}

/// Runs the trials of one experiment, and fills in its outcome.
struct Runner<'a> {
    count: usize,
    seed: u64,
    progress: &'a (dyn Fn() + Sync),
}

impl Runner<'_> {
    fn run<T: Send>(&self, trial: impl Fn(&mut Random) -> T + Sync) -> Vec<T> {
        trials::run(self.count, self.seed, |_, random| {
            let result = trial(random);
            (self.progress)();
            result
        })
    }

    fn try_stack_parsers(
        &self,
        sample: &[Tree],
        test: &[Tree],
        settings: &Settings,
        outcome: &mut Outcome,
    ) -> Result<(), TrainError> {
        let results = self.run(|random| {
            let parser = stack::train(sample, &[], settings, random, |_| Ok::<(), TrainError>(()))?;
            let learned = stack_marks(&parser, sample).iter().all(|mark| mark.is_flawless());
            Ok(Score { learned, test: stack_marks(&parser, test) })
        });
        outcome.network = "stack parser".to_owned();
        outcome.trials = results.into_iter().collect::<Result<_, TrainError>>()?;
        Ok(())
    }

    fn try_raams(&self, task: &Task, outcome: &mut Outcome) {
        let runs = self.run(|random| task.raam_trial(random));
        outcome.network = task.design.raam_name(&task.alphabet);
        outcome.trials = runs.iter().map(|run| score(&run.blind)).collect();
        if task.design.raam == Raam::Sigmoid {
            outcome.chosen_by_test = Some(runs.iter().map(|run| score(&run.by_test)).collect());
        }
    }

    fn try_srns(&self, task: &Task, outcome: &mut Outcome) {
        let found = if task.design.raam == Raam::Sigmoid {
            let candidates = teacher::candidates(task, outcome.sample.len(), self.seed);
            let (blind, blind_found) = teacher::pick(task, &candidates, Choice::Blind, self.seed);
            let (by_test, by_test_found) = teacher::pick(task, &candidates, Choice::ByTest, self.seed);
            outcome.trials =
                trials::run(self.count, self.seed, |_, random| score(&task.srn_trial(blind, random).blind));
            outcome.chosen_by_test = Some(self.run(|random| score(&task.srn_trial(by_test, random).by_test)));
            format!("{by_test_found}; without the test sentences, {blind_found}")
        } else {
            outcome.trials =
                self.run(|random| score(&task.srn_trial(&task.raam_trial(random).blind.net, random).blind));
            "a new one for each trial".to_owned()
        };
        let look_ahead = if task.design.look_ahead { "with" } else { "without" };
        outcome.network = task.design.srn_name();
        outcome.teacher =
            format!("{look_ahead} look-ahead, taught by {}, {found}", task.design.raam_name(&task.alphabet));
    }
}

impl Outcome {
    /// The trials that can be set beside the thesis's.
    pub(crate) fn as_in_thesis(&self) -> &[Score] {
        self.chosen_by_test.as_deref().unwrap_or(&self.trials)
    }
}
