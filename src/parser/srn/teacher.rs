//! What every kind of RAAM does: it makes a code of each tree, and opens a code into a label and children.

use std::sync::Arc;

use super::annealing::Checkpoint;
use super::sample::{Node, Sample};
use crate::net::{Matrix, Weights};
use crate::parser::Mark;
use crate::seed::Random;

/// What a network has put out: a word, or the code of a tree.
#[derive(Clone, Debug)]
pub enum Part {
    Word(usize),
    Code(Vec<f32>),
}

/// Opens a code into its label and children, unless it stands for no phrase.
pub type Decoder<'a> = Box<dyn FnMut(&[f32]) -> Option<(usize, Vec<Part>)> + 'a>;

/// The layers of a RAAM.
pub trait Coder: Send + Sync {
    fn train(&self, weights: &mut Weights, sample: &Sample, random: &mut Random, checkpoint: Checkpoint);
    /// The code of each of the sample's phrases.
    fn codes(&self, weights: &Weights, sample: &Sample) -> Matrix;
    fn decoder<'a>(&'a self, weights: &'a Weights) -> Decoder<'a>;
}

/// A RAAM with its weights.
#[derive(Clone)]
pub struct Teacher {
    pub coder: Arc<dyn Coder>,
    pub weights: Weights,
}

/// Whether a part decodes to exactly this node of the sample.
pub fn decodes_to(decoder: &mut Decoder, part: Part, node: Node, sample: &Sample) -> bool {
    let mut pairs = vec![(part, node)];
    while let Some(pair) = pairs.pop() {
        match pair {
            (Part::Word(found), Node::Word(wanted)) if found == wanted => {}
            (Part::Code(code), Node::Phrase(phrase)) => {
                let wanted = &sample.phrases[phrase];
                match decoder(&code) {
                    Some((label, parts)) if label == wanted.label && parts.len() == wanted.children.len() => {
                        pairs.extend(parts.into_iter().zip(wanted.children.iter().copied()));
                    }
                    _ => return false,
                }
            }
            _ => return false,
        }
    }
    true
}

/// One bracket or word of a decoded tree.
#[derive(Clone, Copy, Debug)]
pub enum Token {
    Open(usize),
    Word(usize),
    Close,
}

/// The tree that a part stands for, unless a code is unclear or it goes on past `most` tokens.
pub fn unfold(decoder: &mut Decoder, part: Part, most: usize) -> Option<Vec<Token>> {
    let (mut tokens, mut waiting) = (Vec::new(), vec![Some(part)]);
    while let Some(next) = waiting.pop() {
        tokens.push(match next {
            _ if tokens.len() >= most => return None,
            None => Token::Close,
            Some(Part::Word(class)) => Token::Word(class),
            Some(Part::Code(code)) => {
                let (label, children) = decoder(&code)?;
                waiting.push(None);
                waiting.extend(children.into_iter().rev().map(Some));
                Token::Open(label)
            }
        });
    }
    Some(tokens)
}

/// How well a RAAM restores each sentence. Its steps are the phrases.
pub fn marks(coder: &dyn Coder, weights: &Weights, sample: &Sample) -> Vec<Mark> {
    let (codes, mut decoder) = (coder.codes(weights, sample), coder.decoder(weights));
    let restores = |(phrase, code): (usize, &[f32])| {
        decodes_to(&mut decoder, Part::Code(code.to_vec()), Node::Phrase(phrase), sample)
    };
    let right: Vec<bool> = codes.rows().enumerate().map(restores).collect();
    sample.sentences.iter().map(|sentence| Mark::of(sentence.phrases.iter().map(|&phrase| right[phrase]))).collect()
}
