//! A design with its sentences, and single trials on them.

use super::design::{Design, Options, Raam, Srn};
use super::localist::Localist;
use super::model::SrnParser;
use super::sample::{Alphabet, Sample};
use super::teacher::{self, Teacher};
use super::undecided::Undecided;
use super::{reader, variants};
use crate::Tree;
use crate::net::{Best, Builder, Weights};
use crate::parser::{Mark, TrainError};
use crate::seed::Random;

const MOST_SYMBOLS: usize = 60;
const MOST_CHILDREN: usize = 8;
const LONGEST_SENTENCE: usize = 200;

/// Annealing goes through the sample thousands of times, where BPTT takes a fixed number of steps.
const MOST_WORDS_TO_ANNEAL: usize = 2000;

/// The checkpoint that a trial kept.
pub struct Trial<Net> {
    pub net: Net,
    /// Whether it had settled, with every step of every training sentence right.
    pub learned: bool,
    pub sample: Vec<Mark>,
    pub test: Vec<Mark>,
}

impl<Net> Trial<Net> {
    /// Greater for the better of two trials.
    pub fn rank(&self, choice: Choice) -> impl Ord + use<Net> {
        let on_test = (choice == Choice::ByTest).then(|| Mark::total(&self.test));
        (self.learned, Mark::total(&self.sample), on_test)
    }

    fn map<Other>(self, wrap: impl Fn(Net) -> Other) -> Trial<Other> {
        Trial { net: wrap(self.net), learned: self.learned, sample: self.sample, test: self.test }
    }
}

/// How checkpoints and teachers are chosen, among those that do equally well on the training sentences.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// With no look at the test sentences: the latest checkpoint, and the first teacher.
    Blind,
    /// As in the thesis: the one that does best on the test sentences.
    ByTest,
}

/// The checkpoints of one training run that the two ways of choosing keep.
pub struct Run<Net> {
    pub blind: Trial<Net>,
    pub by_test: Trial<Net>,
}

impl<Net> Run<Net> {
    pub fn kept(&self, choice: Choice) -> &Trial<Net> {
        match choice {
            Choice::Blind => &self.blind,
            Choice::ByTest => &self.by_test,
        }
    }

    fn map<Other>(self, wrap: impl Fn(Net) -> Other) -> Run<Other> {
        Run { blind: self.blind.map(&wrap), by_test: self.by_test.map(&wrap) }
    }
}

pub struct Task {
    pub alphabet: Alphabet,
    pub design: Design,
    sample: Sample,
    test: Sample,
}

impl Task {
    pub fn new(trees: &[Tree], test: &[Tree], options: Options) -> Result<Self, TrainError> {
        if trees.iter().any(Tree::has_gaps) {
            return Err(TrainError::Gaps);
        }
        let within = |what, found, most| {
            if found > most { Err(TrainError::TooLargeForSrn { what, found, most }) } else { Ok(()) }
        };
        within("words in a sentence", trees.iter().map(Tree::leaf_count).max().unwrap_or(0), LONGEST_SENTENCE)?;
        let mut alphabet = Alphabet::new(trees.iter().chain(test));
        let [mut sample, mut test] = [trees, test].map(|trees| Sample::new(trees, &mut alphabet));
        if sample.phrases.is_empty() {
            return Err(TrainError::NoPhrases);
        }
        within("labels and tags", alphabet.labels.len() + alphabet.classes.len(), MOST_SYMBOLS)?;
        within("children in a phrase", alphabet.most_children(), MOST_CHILDREN)?;
        let undecided = Undecided::new(&sample);
        let design = Design::new(options, &alphabet, sample.word_count(), !undecided.is_empty());
        if design.raam == Raam::Sigmoid {
            within("words", sample.word_count(), MOST_WORDS_TO_ANNEAL)?;
            within("phrases", trees.iter().map(Tree::phrase_count).sum(), MOST_WORDS_TO_ANNEAL)?;
        }
        within("phrases in a sentence", trees.iter().map(Tree::phrase_count).max().unwrap_or(0), LONGEST_SENTENCE)?;
        if let Some(fault) = design.fault(&alphabet) {
            return Err(TrainError::Design(fault));
        }
        if !design.look_ahead {
            undecided.hold_back(&mut sample);
            undecided.hold_back(&mut test);
        }
        Ok(Self { alphabet, design, sample, test })
    }

    /// Runs `train`, and keeps the best of its checkpoints by their `marks`.
    fn best_checkpoint(
        &self,
        marks: impl Fn(&Weights, &Sample) -> Vec<Mark>,
        train: impl FnOnce(super::annealing::Checkpoint),
    ) -> Run<Weights> {
        let (mut blind, mut by_test, mut count) = (Best::default(), Best::default(), 0);
        train(&mut |weights, is_settled| {
            let sample = marks(weights, &self.sample);
            let learned = is_settled && sample.iter().all(|mark| mark.is_flawless());
            let test = if learned { marks(weights, &self.test) } else { Vec::new() };
            count += 1;
            blind.offer((learned, Mark::total(&sample), None, count), weights);
            by_test.offer((learned, Mark::total(&sample), Some(Mark::total(&test)), count), weights);
        });
        let [blind, by_test] = [blind, by_test].map(|best| {
            let ((learned, ..), net) = best.into_inner().expect("training ends with a checkpoint");
            Trial { learned, sample: marks(&net, &self.sample), test: marks(&net, &self.test), net }
        });
        Run { blind, by_test }
    }

    pub fn raam_trial(&self, random: &mut Random) -> Run<Teacher> {
        let mut builder = Builder::fresh(random);
        let coder = variants::coder(&mut builder, &self.alphabet, &self.design);
        let mut weights = builder.part();
        let run = self.best_checkpoint(
            |weights, sample| teacher::marks(&*coder, weights, sample),
            |checkpoint| coder.train(&mut weights, &self.sample, random, checkpoint),
        );
        run.map(|weights| Teacher { coder: coder.clone(), weights })
    }

    /// Whether a RAAM can teach: an Elman net's output is decoded only if it looks like the code of a tree.
    pub fn can_teach(&self, Trial { net, learned, .. }: &Trial<Teacher>) -> bool {
        let localist = Localist::new(&self.alphabet, &self.design);
        let look_like_trees = || net.coder.codes(&net.weights, &self.sample).rows().all(|code| localist.is_tree(code));
        *learned && (self.design.srn != Srn::Elman || look_like_trees())
    }

    pub fn srn_trial(&self, teacher: &Teacher, random: &mut Random) -> Run<SrnParser> {
        let mut builder = Builder::fresh(random);
        let reader = variants::reader(&mut builder, &self.alphabet, &self.design);
        let (mut weights, codes) = (builder.part(), teacher.coder.codes(&teacher.weights, &self.sample));
        let run = self.best_checkpoint(
            |weights, sample| reader::marks(&*reader, weights, teacher, sample),
            |checkpoint| reader.train(&mut weights, &self.sample, &codes, random, checkpoint),
        );
        run.map(|weights| SrnParser {
            alphabet: self.alphabet.clone(),
            design: self.design,
            teacher: teacher.clone(),
            reader: reader.clone(),
            weights,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grammar::Grammar;
    use crate::net::check::{TOLERANCE, tape_error};
    use crate::parser::srn::bptt::Unrolled;
    use crate::parser::srn::linear::LinearRaam;
    use crate::parser::srn::teacher::Coder;

    #[test]
    fn the_gradients_of_the_variants_agree_with_finite_differences() {
        let trees = crate::read::collect(&Grammar::built_in("english").unwrap().list(5..=5).unwrap()).unwrap().0;
        for (raam, srn) in [(Raam::Linear, Srn::Bptt), (Raam::PerRule, Srn::Gated)] {
            let options = Options { raam: Some(raam), srn, code_width: Some(4), hidden: Some(5), ..Options::default() };
            let Task { alphabet, design, sample, .. } = Task::new(&trees, &[], options).unwrap();
            let mut random = crate::seed::stream(1, 0);
            let mut builder = Builder::fresh(&mut random);
            let (raam, weights) = (LinearRaam::new(&mut builder, &alphabet, &design), builder.part());
            assert!(tape_error(&weights, |tape| raam.add_loss(tape, &sample, &sample.sentences[0])) < TOLERANCE);
            let (codes, sentences) = (raam.codes(&weights, &sample), [&sample.sentences[0], &sample.sentences[1]]);
            let (srn, weights) = (Unrolled::new(&mut builder, &alphabet, &design), builder.part());
            assert!(tape_error(&weights, |tape| srn.add_loss(tape, &sentences, &codes)) < TOLERANCE);
        }
    }
}
