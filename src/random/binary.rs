//! Uniformly random binary trees.

use rand::seq::SliceRandom;

use super::choice::{Choice, Frequencies};
use super::{LABEL, MOST_LEAVES, Sampler, TAG, WORD};
use crate::seed::Random;
use crate::tree::TreeBuilder;

pub struct UniformBinary(Choice<u32>);

impl UniformBinary {
    pub fn new(lengths: &Frequencies<u32>) -> Option<Self> {
        lengths.numbers(1..=MOST_LEAVES).map(Self)
    }
}

impl Sampler for UniformBinary {
    /// By the cycle lemma, just one rotation of n leaves and n - 1 phrases in any order is the preorder of a tree:
    /// the one that starts after leaves first lead by most.
    fn grow(&self, random: &mut Random, builder: &mut TreeBuilder) {
        let leaves = *self.0.draw(random) as usize;
        let mut is_leaf: Vec<bool> = (0..2 * leaves - 1).map(|place| place < leaves).collect();
        is_leaf.shuffle(random);
        let (mut lead, mut greatest_lead, mut start) = (0, i64::MIN, 0);
        for (place, &is_leaf) in is_leaf.iter().enumerate() {
            lead += if is_leaf { 1 } else { -1 };
            if lead > greatest_lead {
                (greatest_lead, start) = (lead, place + 1);
            }
        }
        is_leaf.rotate_left(start);
        // For each open phrase, whether its first child is complete.
        let mut open: Vec<bool> = Vec::with_capacity(leaves);
        for is_leaf in is_leaf {
            if !is_leaf {
                builder.open(LABEL);
                open.push(false);
                continue;
            }
            builder.leaf(TAG, WORD);
            while open.last() == Some(&true) {
                open.pop();
                builder.close();
            }
            if let Some(has_first_child) = open.last_mut() {
                *has_first_child = true;
            }
        }
    }
}
