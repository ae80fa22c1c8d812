//! Greedy parsing of many sentences at once.

use super::actions::Action;
use super::machine::Machine;
use super::network::Network;
use super::{Description, Noise};
use crate::Tree;
use crate::net::{Matrix, Tape, Weights, argmax};

/// About how many words are parsed together: enough for quick products, and few enough to stay in the cache.
const BATCH_WORDS: usize = 600;

/// The word encoder reads a longer sentence in pieces of this length, which bounds its memory.
const ENCODER_WINDOW: usize = 2000;

/// A parser's parts, borrowed, so that training can parse with weights that are still changing.
#[derive(Clone, Copy)]
pub struct Parsing<'a> {
    pub model: &'a Description,
    pub network: &'a Network,
    pub weights: &'a Weights,
}

/// Cuts a list of sentences, sorted by length, into runs of about `budget` words.
pub fn batches(sorted: &[usize], length: impl Fn(usize) -> usize, budget: usize) -> Vec<&[usize]> {
    let mut words = 0;
    let is_last = |&sentence: &usize| {
        words += length(sentence);
        let is_full = words >= budget.max(1);
        if is_full {
            words = 0;
        }
        is_full
    };
    sorted.split_inclusive(is_last).collect()
}

impl Parsing<'_> {
    /// The tree of each sentence; `None` only for one with no word.
    pub fn trees(self, sentences: &[Vec<&str>]) -> Vec<Option<Tree>> {
        let mut sorted: Vec<usize> = (0..sentences.len()).filter(|&number| !sentences[number].is_empty()).collect();
        sorted.sort_by_key(|&number| sentences[number].len());
        let mut trees = vec![None; sentences.len()];
        for batch in batches(&sorted, |number| sentences[number].len(), BATCH_WORDS) {
            let mut places = batch.iter();
            let batch: Vec<_> = batch.iter().map(|&number| &sentences[number][..]).collect();
            self.run(&batch, |tree, _| trees[*places.next().expect("a tree for each")] = Some(tree));
        }
        trees
    }

    fn word_vectors(self, tape: &mut Tape, words: &[&str], lengths: &[usize]) -> Matrix {
        let mut encode = |words, lengths: &[usize]| {
            tape.aside(|tape| self.network.encode(tape, self.model, words, lengths, &mut Noise::default()))
        };
        if lengths.iter().all(|&length| length <= ENCODER_WINDOW) {
            return encode(words, lengths);
        }
        let (mut vectors, mut rest) = (Matrix::zeros(0, self.model.sizes.code), words);
        for window in
            lengths.iter().filter_map(|&length| rest.split_off(..length)).flat_map(|words| words.chunks(ENCODER_WINDOW))
        {
            encode(window, &[window.len()]).rows().for_each(|row| vectors.push(row));
        }
        vectors
    }

    fn best_allowed(self, machine: &Machine, scores: &[f32]) -> Action {
        let allowed = self
            .model
            .actions
            .iter()
            .zip(scores)
            .filter(|(action, _)| machine.allows(**action, self.model.most_unaries));
        *allowed
            .reduce(|best, next| if next.1 > best.1 { next } else { best })
            .expect("some action is always allowed")
            .0
    }

    /// Parses sentences that are not empty. `take` gets each tree, and the codes of the nodes that end at its words.
    pub fn run(self, sentences: &[&[&str]], mut take: impl FnMut(Tree, &mut dyn Iterator<Item = &[f32]>)) {
        let Self { model, network, weights } = self;
        let (words, lengths) = (sentences.concat(), sentences.iter().map(|words| words.len()).collect::<Vec<_>>());
        let (mut tape, quiet) = (Tape::new(weights), &mut Noise::default());
        let vectors = self.word_vectors(&mut tape, &words, &lengths);
        let vectors = tape.constant(vectors);
        let scene = network.scene(&mut tape, model, &words, vectors);
        let mut machines = scene.machines(&lengths);
        loop {
            let (going, mut views) =
                (machines.iter_mut().filter(|machine| !machine.is_done()).collect::<Vec<_>>(), Vec::new());
            if going.is_empty() {
                break;
            }
            going.iter().for_each(|machine| network.look(&scene, machine, quiet, &mut views));
            let scores = tape.aside(|tape| network.scores(tape, views, quiet));
            let actions: Vec<_> =
                going.iter().zip(scores.rows()).map(|(machine, scores)| self.best_allowed(machine, scores)).collect();
            network.advance(&mut tape, &scene, going.into_iter().zip(actions).collect());
        }
        let tag_scores = network.tagger.map(|tagger| tagger.apply(&mut tape, vectors));
        let tag = |word: usize| tag_scores.map_or(words[word], |scores| &model.tags[argmax(tape[scores].row(word))]);
        for machine in machines {
            let tree = machine.tree(&model.labels, |word| (tag(word), words[word]));
            take(tree, &mut machine.codes.iter().map(|&code| tape.numbers(code)));
        }
    }
}
