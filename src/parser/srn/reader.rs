//! What every kind of SRN does: after each word it puts out that word, or the code of a tree that ends with it.

use std::sync::Arc;

use super::annealing::Checkpoint;
use super::bptt::Unrolled;
use super::design::{Design, Srn};
use super::elman::Elman;
use super::sample::{Alphabet, Sample, Sentence};
use super::teacher::{Part, Teacher, decodes_to};
use crate::net::{Builder, Matrix, Weights};
use crate::parser::Mark;
use crate::seed::Random;

/// For each word: the output, with `None` for NIL, and the hidden units.
pub type Reading = (Vec<Option<Part>>, Matrix);

/// The layers of an SRN.
pub trait Reader: Send + Sync {
    /// `codes` are the teacher's, for each of the sample's phrases.
    fn train(
        &self,
        weights: &mut Weights,
        sample: &Sample,
        codes: &Matrix,
        random: &mut Random,
        checkpoint: Checkpoint,
    );
    fn read(&self, weights: &Weights, words: &[usize]) -> Reading;
}

pub fn reader(builder: &mut Builder, alphabet: &Alphabet, design: &Design) -> Arc<dyn Reader> {
    match design.srn {
        Srn::Elman => Arc::new(Elman::new(builder, alphabet, design)),
        Srn::Bptt | Srn::Gated => Arc::new(Unrolled::new(builder, alphabet, design)),
    }
}

/// How well an SRN parses each sentence. Its steps are the words.
pub fn marks(reader: &dyn Reader, weights: &Weights, teacher: &Teacher, sample: &Sample) -> Vec<Mark> {
    let mut decoder = teacher.coder.decoder(&teacher.weights);
    let mark = |sentence: &Sentence| {
        let steps = reader.read(weights, &sentence.words).0.into_iter().zip(&sentence.targets);
        Mark::of(steps.map(|(part, &target)| part.is_some_and(|part| decodes_to(&mut decoder, part, target, sample))))
    };
    sample.sentences.iter().map(mark).collect()
}
