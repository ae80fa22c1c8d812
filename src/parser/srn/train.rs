//! Training with restarts, and with no sight of any test sentence.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::design::Options;
use super::model::SrnParser;
use super::task::{Choice, Task, Trial};
use crate::net::trials;
use crate::parser::{Mark, TrainError};
use crate::{Tree, seed};

/// A parser, and how its training ended.
#[non_exhaustive]
pub struct Trained {
    /// The first that learned every sentence, or else the best.
    pub parser: SrnParser,
    /// How many trials were needed, or made in vain.
    pub trials: usize,
    /// In how many of them the RAAM was fit to teach.
    pub teachers: usize,
    /// How many training sentences it gets right at every word.
    pub learned: usize,
}

fn is_flawless(trial: &Trial<SrnParser>) -> bool {
    trial.sample.iter().all(|mark| mark.is_flawless())
}

/// Trains a new RAAM and SRN until they parse all of `trees`, at most `most_trials` times and at least once.
/// `progress` is told how many trials have ended.
pub fn train(
    trees: &[Tree],
    options: Options,
    most_trials: usize,
    seed: u64,
    progress: &(dyn Fn(usize) + Sync),
) -> Result<Trained, TrainError> {
    let (task, ended) = (Task::new(trees, &[], options)?, AtomicUsize::new(0));
    let trial = |_, random: &mut seed::Random| {
        let raam = task.raam_trial(random).blind;
        let srn = task.can_teach(&raam).then(|| task.srn_trial(&raam.net, random).blind);
        progress(ended.fetch_add(1, Ordering::Relaxed) + 1);
        (raam, srn)
    };
    let outcomes = trials::until(most_trials.max(1), seed, trial, |(_, srn)| srn.as_ref().is_some_and(is_flawless));
    let (raams, srns): (Vec<_>, Vec<_>) = outcomes.into_iter().unzip();
    let (trials, teachers) = (raams.len(), srns.iter().flatten().count());
    let best = srns.into_iter().flatten().max_by_key(|srn| srn.rank(Choice::Blind)).unwrap_or_else(|| {
        let raam = raams.iter().max_by_key(|raam| raam.rank(Choice::Blind)).expect("there was a trial");
        task.srn_trial(&raam.net, &mut seed::stream(seed, trials as u64)).blind
    });
    Ok(Trained { parser: best.net, trials, teachers, learned: Mark::total(&best.sample).sentences })
}
