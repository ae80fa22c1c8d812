//! Training trees as words, tags and actions, and the loss on them.

use foldhash::HashMap;

use super::actions::{self, Action, Order};
use super::lexicon::Lexicon;
use super::network::Network;
use super::{Description, Noise, Settings};
use crate::Tree;
use crate::net::{Tape, Vocabulary};
use crate::parser::TrainError;

/// Trees with more nodes are left out of training, since one of them would outweigh a whole batch.
pub const MOST_NODES: usize = 5000;

/// More actions or tags than this mean that words have been taken for labels.
const MOST_CLASSES: usize = 5000;

pub struct Example<'a> {
    pub words: Vec<&'a str>,
    tags: Vec<usize>,
    actions: Vec<usize>,
}

/// The model that these trees call for, and the trees as its examples.
pub fn prepare<'a>(trees: &'a [Tree], settings: &Settings) -> Result<(Description, Vec<Example<'a>>), TrainError> {
    let (order, lexicon) = match settings.sizes.lstm {
        Some(_) => (Order::InOrder, Lexicon::of_text(trees)),
        None => (Order::BottomUp, Lexicon::of_symbols(trees)),
    };
    let is_tagged = trees.iter().any(|tree| tree.leaves().any(|leaf| tree.label(leaf) != tree.word(leaf)));
    let (mut labels, mut tags, mut known) =
        (actions::first_labels(), Vocabulary::default(), Action::ALWAYS_KNOWN.to_vec());
    let mut numbers: HashMap<Action, usize> = known.iter().copied().zip(0..).collect();
    let (mut examples, mut most_unaries) = (Vec::new(), 0);
    for tree in trees.iter().filter(|tree| tree.node_bound() <= MOST_NODES) {
        let derivation = actions::derive(tree, order, settings.full_labels, &mut labels);
        most_unaries = most_unaries.max(actions::longest_unary_chain(&derivation));
        let number = |action| {
            *numbers.entry(action).or_insert_with(|| {
                known.push(action);
                known.len() - 1
            })
        };
        examples.push(Example {
            words: tree.words().collect(),
            tags: tree.leaves().filter(|_| is_tagged).map(|leaf| tags.add(tree.label(leaf))).collect(),
            actions: derivation.into_iter().map(number).collect(),
        });
    }
    if examples.is_empty() {
        return Err(TrainError::OnlyHugeTrees(MOST_NODES));
    }
    if labels.len() == 1 {
        return Err(TrainError::NoPhrases);
    }
    if known.len().max(tags.len()) > MOST_CLASSES {
        return Err(TrainError::TooManyLabels(MOST_CLASSES));
    }
    Ok((Description { sizes: settings.sizes, lexicon, labels, actions: known, tags, most_unaries }, examples))
}

/// Adds the cross-entropy of the right tags, and of the right actions given the right ones before them.
pub fn add_loss(tape: &mut Tape, model: &Description, network: &Network, batch: &[&Example], noise: &mut Noise) {
    let words: Vec<&str> = batch.iter().flat_map(|example| &example.words).copied().collect();
    let lengths: Vec<usize> = batch.iter().map(|example| example.words.len()).collect();
    let vectors = network.encode(tape, model, &words, &lengths, noise);
    if let Some(tagger) = network.tagger {
        let scores = tagger.apply(tape, vectors);
        tape.cross_entropy(scores, &batch.iter().flat_map(|example| &example.tags).copied().collect::<Vec<_>>(), 1.0);
    }
    let scene = network.scene(tape, model, &words, vectors);
    let (mut machines, mut views, mut right) = (scene.machines(&lengths), Vec::new(), Vec::new());
    for step in 0..batch.iter().map(|example| example.actions.len()).max().unwrap_or(0) {
        let mut moves = Vec::new();
        for (machine, example) in machines.iter_mut().zip(batch) {
            let Some(&action) = example.actions.get(step) else { continue };
            network.look(&scene, machine, noise, &mut views);
            right.push(action);
            moves.push((machine, model.actions[action]));
        }
        network.advance(tape, &scene, moves);
    }
    let scores = network.scores(tape, views, noise);
    tape.cross_entropy(scores, &right, 1.0);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::net::Builder;
    use crate::net::check::{TOLERANCE, tape_error};
    use crate::parser::stack::Sizes;
    use crate::seed::stream;

    #[test]
    fn the_gradient_agrees_with_finite_differences() {
        let trees = ["(S (NP (D a) (A big) (N cat)) (VP (V ran)))", "(S (NP (N cat)) (V ran))"]
            .map(|text| text.parse().unwrap());
        for lstm in [Some(2), None] {
            let settings = Settings { sizes: Sizes { code: 3, controller: 4, lstm }, ..Settings::GRAMMAR };
            let (model, examples) = prepare(&trees, &settings).unwrap();
            let mut random = stream(1, 0);
            let mut builder = Builder::fresh(&mut random);
            let network = Network::new(&mut builder, &model);
            let error = tape_error(&builder.part(), |tape| {
                add_loss(tape, &model, &network, &[&examples[0], &examples[1]], &mut Noise(Some((0.2, stream(2, 0)))));
            });
            assert!(error < TOLERANCE, "{lstm:?}: {error}");
        }
    }
}
