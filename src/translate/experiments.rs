//! The paper's seven experiments. Their training sets are its tables.

use super::translator::{Learner, ROUNDS, STEPS_PER_ROUND};
use super::{Model, Pair, TranslateError, parse_pairs};
use crate::net::trials;
use crate::seed::Random;

/// A training set, the new sentences to translate, and what Sumii and Oka found.
#[derive(Clone, Copy, Debug)]
pub struct Experiment {
    /// Its number in the paper.
    pub name: &'static str,
    training: &'static str,
    tests: &'static str,
    /// How many nets the paper trained.
    pub trials: usize,
    /// The paper's successes.
    pub published: usize,
    /// The paper's checks at which both sentences were right, where there are two.
    pub published_both: Option<usize>,
}

macro_rules! experiments {
    ($($name:literal: $tests:expr, $trials:literal, $published:literal, $both:expr;)*) => {
        [$(Experiment {
            name: $name,
            training: include_str!(concat!("../../treebanks/tasks/sumii-oka/", $name, ".tsv")),
            tests: $tests,
            trials: $trials,
            published: $published,
            published_both: $both,
        }),*]
    };
}

/// The paper's text expects 甘い (sweet) here, a slip that its Table 2 does not repeat.
const BITTER_APPLE: &str = "apple is bitter\tりんご は 苦い";

/// The experiments, in the paper's order.
pub const EXPERIMENTS: [Experiment; 7] = experiments! {
    "1.1": BITTER_APPLE, 20, 22, None;
    "1.2": BITTER_APPLE, 20, 27, None;
    "1.3": BITTER_APPLE, 20, 38, None;
    "1.4": BITTER_APPLE, 20, 48, None;
    "2": "I go to home\t私 は 家 へ 行く", 20, 26, None;
    "3.1": "he is teacher\t彼 は 教師 です\nis he teacher\t彼 は 教師 です か", 10, 34, Some(8);
    "3.2": "he is teacher\t彼 は 教師 です\nis he teacher ?\t彼 は 教師 です か", 10, 97, Some(34);
};

/// What the trials of one experiment gave.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// The experiment.
    pub experiment: Experiment,
    /// For each trial and each of its checks, how many test sentences were right.
    pub right: Vec<Vec<usize>>,
}

impl Outcome {
    /// How many checks were made.
    pub fn checks(&self) -> usize {
        self.right.iter().map(Vec::len).sum()
    }

    /// The checks at which at least this many sentences were right. With 1, these are the paper's successes.
    pub fn checks_with(&self, least: usize) -> usize {
        self.right.iter().flatten().filter(|&&right| right >= least).count()
    }

    /// The trials that had a success at some check.
    pub fn successful_trials(&self) -> usize {
        self.right.iter().filter(|checks| checks.iter().any(|&right| right > 0)).count()
    }
}

impl Experiment {
    /// Its training pairs and its test pairs.
    pub fn pairs(&self) -> [Vec<Pair>; 2] {
        [self.training, self.tests].map(|text| parse_pairs(self.name, text).expect("the built-in pairs are sound"))
    }

    /// How many checks the paper made.
    pub fn published_checks(&self) -> usize {
        self.trials * ROUNDS
    }

    /// Trains `count` nets on 20,000 pairs each, and checks the test sentences after every 1,000.
    pub fn run(&self, model: Model, count: usize, seed: u64) -> Result<Outcome, TranslateError> {
        let [training, tests] = self.pairs();
        let trial = |_, random: &mut Random| {
            let mut learner = Learner::new(&training, model, ROUNDS * STEPS_PER_ROUND, random)?;
            let round = |_| learner.learn_round(random).map(|()| learner.translator.count_right(&tests));
            (0..ROUNDS).map(round).collect()
        };
        Ok(Outcome { experiment: *self, right: trials::run(count, seed, trial).into_iter().collect::<Result<_, _>>()? })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_experiments_test_new_sentences_of_known_words() {
        for (experiment, size) in EXPERIMENTS.iter().zip([2, 10, 4, 12, 11, 18, 18]) {
            let [training, tests] = experiment.pairs();
            assert_eq!(training.len(), size);
            for test in tests {
                assert!(training.iter().all(|pair| pair.source != test.source));
                assert!(test.source.iter().all(|word| training.iter().any(|pair| pair.source.contains(word))));
                assert!(test.target.iter().all(|word| training.iter().any(|pair| pair.target.contains(word))));
            }
        }
    }

    #[test]
    #[ignore = "trains six nets in full"]
    fn trials_ignore_the_threads() {
        let [one, three] = [1, 3].map(|count| {
            rayon::ThreadPoolBuilder::new()
                .num_threads(count)
                .build()
                .unwrap()
                .install(|| EXPERIMENTS[3].run(Model::Improved, 3, 1).unwrap())
        });
        assert!(one.right == three.right && one.checks() == 60 && one.checks_with(1) > 20, "{:?}", one.right);
    }
}
