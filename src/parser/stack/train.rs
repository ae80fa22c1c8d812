//! Training on gold actions, watched by a dev set if there is one.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::examples::{self, Example};
use super::network::Network;
use super::parse::{Parsing, batches};
use super::{Noise, Settings, StackParser};
use crate::Tree;
use crate::net::{Best, Builder, Optimizer, Schedule, Trainer};
use crate::parallel;
use crate::parser::TrainError;
use crate::score::{Scorer, Sums, metric};
use crate::seed::{self, Random};

/// A batch is cut into this many shares, which threads work on side by side. It is fixed so that the threads change
/// nothing, and small because each share has a gradient of its own to add up.
const SHARES: usize = 2;

/// Training stops when this share of its epochs, and at least [`LEAST_PATIENCE`], has brought no better dev score.
const PATIENCE: f64 = 0.4;
const LEAST_PATIENCE: usize = 4;

/// What training tells its caller.
pub enum Event<'a> {
    /// A batch is done, and with it this share of all training.
    Step(f64),
    /// A pass over the trees is done.
    Epoch {
        /// Its number, from 1.
        number: usize,
        /// How many there can be.
        of: usize,
        /// The loss per word.
        loss: f64,
        /// The labelled F1 on the dev set, with punctuation, if there is one.
        dev_f1: Option<f64>,
        /// The parser, if it is the best so far on the dev set. Saving it guards against an interruption.
        best: Option<&'a StackParser>,
    },
}

/// Takes a tenth of the trees, but at most 2,000, out for a dev set. With fewer than 20 it takes none.
pub fn split_off_dev(trees: &mut Vec<Tree>, seed: u64) -> Vec<Tree> {
    let count = if trees.len() < 20 { 0 } else { (trees.len() / 10).min(2000) };
    trees.shuffle(&mut seed::stream(seed, u64::MAX));
    trees.split_off(trees.len() - count)
}

/// Labelled F1 with punctuation.
fn f1(parsing: Parsing, gold: &[Tree]) -> f64 {
    let score = |gold: &[Tree]| {
        let sentences: Vec<Vec<&str>> = gold.iter().map(|tree| tree.words().collect()).collect();
        let (mut scorer, mut sums) = (Scorer::default(), Sums::default());
        for (gold, found) in gold.iter().zip(parsing.trees(&sentences)) {
            sums += &scorer.score(gold, found.as_ref());
        }
        sums
    };
    let mut sums = Sums::default();
    for part in parallel::map(gold.chunks(250), score) {
        sums += &part;
    }
    metric::LABELLED_F1.of(&sums).unwrap_or(0.0)
}

/// One epoch's batches. The recurrent layers are quickest on sentences of like length, so each share has such.
fn draw_batches<'a, 'b>(examples: &'a [Example<'b>], words: usize, random: &mut Random) -> Vec<Vec<&'a Example<'b>>> {
    let length = |number: usize| examples[number].words.len();
    let mut sorted: Vec<usize> = (0..examples.len()).collect();
    sorted.shuffle(random);
    sorted.sort_by_key(|&number| length(number));
    let as_examples = |share: &[usize]| share.iter().map(|&number| &examples[number]).collect();
    let mut shares: Vec<_> = batches(&sorted, length, words / SHARES).into_iter().map(as_examples).collect();
    shares.shuffle(random);
    shares
}

/// Trains a parser, and returns the epoch's that did best on `dev`, or the last if that is empty.
///
/// An error from `watch` ends the training.
pub fn train<Error: From<TrainError>>(
    trees: &[Tree],
    dev: &[Tree],
    settings: &Settings,
    random: &mut Random,
    mut watch: impl FnMut(Event) -> Result<(), Error>,
) -> Result<StackParser, Error> {
    if let Some(fault) = settings.sizes.fault() {
        return Err(TrainError::Design(fault).into());
    }
    if trees.iter().chain(dev).any(Tree::has_gaps) {
        return Err(TrainError::Gaps.into());
    }
    let (description, examples) = examples::prepare(trees, settings)?;
    let mut builder = Builder::fresh(random);
    let network = Network::new(&mut builder, &description);
    let mut parser = StackParser { description, network, weights: builder.part() };
    let words: usize = examples.iter().map(|example| example.words.len()).sum();
    let epochs = settings.epochs.unwrap_or(settings.words_to_see.div_ceil(words)).max(1);
    let schedule = Schedule { peak: settings.rate, rise_until: 0.03, fall_from: 0.03 };
    let mut trainer = Trainer::new(Optimizer::ADAM.with_decay(settings.decay), &parser.weights);
    let (mut best, mut best_epoch) = (Best::default(), 0);
    for epoch in 0..epochs {
        let shares: Vec<_> = draw_batches(&examples, settings.batch_words, random)
            .into_iter()
            .map(|share| (share, random.random()))
            .collect();
        let (steps, mut loss) = (shares.len().div_ceil(SHARES), 0.0);
        for (step, batch) in (epoch * steps..).zip(shares.chunks(SHARES)) {
            let (StackParser { description, network, weights }, all_steps) =
                (&mut parser, epochs.saturating_mul(steps));
            loss += trainer.shared_step(weights, schedule.rate(step, all_steps), batch, |tape, (share, seed)| {
                let noise = &mut Noise(Some((settings.dropout, seed::stream(*seed, 0))));
                examples::add_loss(tape, description, network, share, noise);
            });
            watch(Event::Step((step + 1) as f64 / all_steps as f64))?;
        }
        if !loss.is_finite() {
            return Err(TrainError::Diverged.into());
        }
        let dev_f1 = (!dev.is_empty()).then(|| f1(parser.parsing(), dev));
        // Of two with one score the later is kept, since it has learned more.
        let is_best = dev_f1.is_some_and(|f1| best.offer((f1, epoch), &parser.weights));
        if is_best || dev.is_empty() {
            best_epoch = epoch;
        }
        let (loss, best) = (loss / words as f64, is_best.then_some(&parser));
        watch(Event::Epoch { number: epoch + 1, of: epochs, loss, dev_f1, best })?;
        if epoch - best_epoch >= LEAST_PATIENCE.max((PATIENCE * epochs as f64) as usize) {
            break;
        }
    }
    Ok(StackParser { weights: best.into_inner().map_or(parser.weights, |(_, weights)| weights), ..parser })
}
