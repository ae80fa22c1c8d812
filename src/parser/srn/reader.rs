//! What every kind of SRN does: after each word it puts out that word, or the code of a tree that ends with it.

use super::annealing::Checkpoint;
use super::sample::{Sample, Sentence};
use super::teacher::{Part, Teacher, decodes_to};
use crate::net::{Matrix, Weights};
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

/// How well an SRN parses each sentence. Its steps are the words.
pub fn marks(reader: &dyn Reader, weights: &Weights, teacher: &Teacher, sample: &Sample) -> Vec<Mark> {
    let mut decoder = teacher.coder.decoder(&teacher.weights);
    let mark = |sentence: &Sentence| {
        let steps = reader.read(weights, &sentence.words).0.into_iter().zip(&sentence.targets);
        Mark::of(steps.map(|(part, &target)| part.is_some_and(|part| decodes_to(&mut decoder, part, target, sample))))
    };
    sample.sentences.iter().map(mark).collect()
}
