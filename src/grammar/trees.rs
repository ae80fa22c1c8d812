//! Lists and samples a grammar's trees. Each is built from its number alone, so all threads can help.

use std::ops::RangeInclusive;

use rand::RngExt;

use super::counts::{Amount, Counts, Logarithm, Way};
use super::{Grammar, GrammarError};
use crate::read::{Generated, TreeSource};
use crate::{TreeBuilder, seed};

/// The most trees in a listing.
pub const MOST_TREES: u64 = 10_000_000;

/// The most words in a listing.
pub const MOST_WORDS: u64 = 500_000_000;

/// The greatest length of a tree.
pub const LONGEST: usize = 200_000;

const NAME: &str = "<grammar>";

fn none_within(lengths: &RangeInclusive<usize>) -> GrammarError {
    GrammarError::NoTrees { least: *lengths.start(), most: *lengths.end() }
}

/// The way that holds the tree of this rank, and the rank within each of its parts.
fn by_rank(mut rank: u64, _total: u64, ways: &mut dyn Iterator<Item = Way<u64>>) -> (usize, u64, u64) {
    for (way, head, tail) in ways {
        match rank.checked_sub(head.times(tail)) {
            Some(later) => rank = later,
            None => return (way, rank / tail, rank % tail),
        }
    }
    unreachable!("a rank is less than the sum of its ways")
}

impl Grammar {
    /// How many trees have one of these lengths; `u64::MAX` if there are more.
    pub fn count(&self, lengths: RangeInclusive<usize>) -> Result<u64, GrammarError> {
        let mut trees = 0;
        Counts::new(self, *lengths.end(), |length, amount: u64| {
            trees = trees.plus(if lengths.contains(&length) { amount } else { 0 });
            Ok(())
        })?;
        Ok(trees)
    }

    /// Every tree with one of these lengths, shortest first.
    pub fn list(&self, lengths: RangeInclusive<usize>) -> Result<impl TreeSource, GrammarError> {
        // Each length that has trees, after the number of its first.
        let (mut firsts, mut trees, mut words) = (Vec::new(), 0, 0);
        let counts = Counts::new(self, *lengths.end(), |length, amount: u64| {
            if amount > 0 && lengths.contains(&length) {
                firsts.push((trees, length));
                (trees, words) = (trees.plus(amount), words.plus(amount.times(length as u64)));
            }
            if trees > MOST_TREES || words > MOST_WORDS { Err(GrammarError::TooMany { length }) } else { Ok(()) }
        })?;
        let &(_, longest) = firsts.last().ok_or_else(|| none_within(&lengths))?;
        Ok(Generated::new(NAME, trees, longest, move |number, builder: &mut TreeBuilder| {
            let (first, length) = firsts[firsts.partition_point(|&(first, _)| first <= number) - 1];
            counts.build(length, number - first, by_rank, builder);
        }))
    }

    /// Random trees, with replacement. Each possible length has the same chance, and so has each tree of a length.
    pub fn sample(
        &self,
        lengths: RangeInclusive<usize>,
        count: u64,
        seed: u64,
    ) -> Result<impl TreeSource, GrammarError> {
        let mut possible = Vec::new();
        let counts = Counts::new(self, *lengths.end(), |length, amount: Logarithm| {
            possible.extend((amount != Logarithm::ZERO && lengths.contains(&length)).then_some(length));
            Ok(())
        })?;
        let &longest = possible.last().ok_or_else(|| none_within(&lengths))?;
        Ok(Generated::new(NAME, count, longest, move |number, builder: &mut TreeBuilder| {
            let mut random = seed::stream(seed, number);
            let length = possible[random.random_range(0..possible.len())];
            let by_chance = |(), total: Logarithm, ways: &mut dyn Iterator<Item = Way<Logarithm>>| {
                // If rounding leaves a little over, the last possible way takes it.
                let (mut left, mut chosen) = (random.random::<f64>(), 0);
                for (way, head, tail) in ways.filter(|&(_, head, tail)| head.times(tail) != Logarithm::ZERO) {
                    (left, chosen) = (left - (head.times(tail).0 - total.0).exp(), way);
                    if left < 0.0 {
                        break;
                    }
                }
                (chosen, (), ())
            };
            counts.build(length, (), by_chance, builder);
        }))
    }
}
