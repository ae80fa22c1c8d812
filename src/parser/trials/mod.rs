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

use super::srn::{Options, Raam, Task, Trial};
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
    /// Whether trials kept the checkpoint that did best on the test sentences.
    pub(crate) sees_test: bool,
    /// The training sentences.
    pub(crate) sample: Vec<Size>,
    /// The test sentences.
    pub(crate) test: Vec<Size>,
    /// The trials, in order.
    pub trials: Vec<Score>,
}

fn score<Net>(trial: Trial<Net>) -> Score {
    Score { learned: trial.learned, test: trial.test }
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
        let run = |trial: &(dyn Fn(&mut Random) -> Result<Score, TrainError> + Sync)| {
            trials::run(count, seed, |_, random| trial(random).inspect(|_| progress()))
                .into_iter()
                .collect::<Result<_, _>>()
        };
        let (mut teacher, mut sees_test) = (String::new(), false);
        let (network, trials) = match self.subject {
            Subject::Stack(settings) => {
                let trial = |random: &mut Random| {
                    let parser = stack::train(&sample, &[], &settings, random, |_| Ok::<(), TrainError>(()))?;
                    let learned = stack_marks(&parser, &sample).iter().all(|mark| mark.is_flawless());
                    Ok(Score { learned, test: stack_marks(&parser, &test) })
                };
                ("stack parser".to_owned(), run(&trial)?)
            }
            Subject::Raam(options) => {
                let task = Task::new(&sample, &test, options)?;
                sees_test = task.design.raam == Raam::Sigmoid;
                (task.design.raam_name(&task.alphabet), run(&|random| Ok(score(task.raam_trial(random))))?)
            }
            Subject::Srn(options) => {
                let task = Task::new(&sample, &test, options)?;
                let raam = task.design.raam_name(&task.alphabet);
                sees_test = task.design.raam == Raam::Sigmoid;
                let trials = if sees_test {
                    let (best, found) = teacher::pick(&task, sample.len(), seed);
                    teacher = format!("{raam}, {found}");
                    run(&|random| Ok(score(task.srn_trial(&best, random))))?
                } else {
                    teacher = format!("{raam}, a new one for each trial");
                    run(&|random| Ok(score(task.srn_trial(&task.raam_trial(random).net, random))))?
                };
                let look_ahead = if task.design.look_ahead { "with" } else { "without" };
                teacher = format!("{look_ahead} look-ahead, taught by {teacher}");
                (task.design.srn_name(), trials)
            }
        };
        let [sample, test] = [&sample, &test].map(|trees| Size::of_all(trees, &self.grammar));
        Ok(Outcome { experiment: self.clone(), network, teacher, sees_test, sample, test, trials })
    }
}
