//! Motoki and others' two experiments: the three starts, and more hidden units in place of learned vectors.

use super::lexicon::Lexicon;
use super::{Accuracy, AttachError, Attacher, Example, PaperSettings, Start, WordNet};
use crate::net::trials;
use crate::seed::Random;

/// One row of an experiment.
#[derive(Clone, Copy, Debug)]
pub struct Condition<'a> {
    /// The experiment's number in the paper.
    pub experiment: u8,
    /// The net.
    pub settings: PaperSettings<'a>,
}

/// What the trials of one condition gave.
#[derive(Clone, Debug)]
pub struct Outcome<'a> {
    /// The condition.
    pub condition: Condition<'a>,
    /// Each trial's accuracy on the development set and on the test set.
    pub trials: Vec<[Accuracy; 2]>,
}

impl<'a> Condition<'a> {
    /// The conditions of both experiments. Without WordNet, its start is left out.
    pub fn all(wordnet: Option<&'a WordNet>, epochs: usize) -> Vec<Self> {
        let usual = PaperSettings { start: Start::Random, epochs, ..PaperSettings::default() };
        let starts = wordnet.map(Start::WordNet).into_iter().chain([Start::Random, Start::Small]);
        let first = starts
            .flat_map(|start| [false, true].map(|learns_vectors| PaperSettings { learns_vectors, start, ..usual }))
            .map(|settings| Self { experiment: 1, settings });
        let wider = [50, 100, 150, 200].map(|hidden| PaperSettings { learns_vectors: false, hidden, ..usual });
        first.chain(wider.into_iter().chain([usual]).map(|settings| Self { experiment: 2, settings })).collect()
    }

    /// Trains and scores `count` nets. Those of one number start alike whether or not their vectors are learned.
    pub fn run(
        self,
        [training, dev, test]: [&[Example]; 3],
        count: usize,
        seed: u64,
    ) -> Result<Outcome<'a>, AttachError> {
        let lexicon = Lexicon::of(training);
        let trial = |_, random: &mut Random| {
            let attacher = Attacher::train_paper([training, dev], lexicon.clone(), &self.settings, random)?;
            Ok([dev, test].map(|examples| attacher.accuracy(examples)))
        };
        let trials = trials::run(count, seed, trial).into_iter().collect::<Result<_, AttachError>>()?;
        Ok(Outcome { condition: self, trials })
    }
}
