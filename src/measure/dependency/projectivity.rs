//! Arcs that cross, and arcs that pass over a stranger.

use std::cmp::Reverse;

use super::Arc;

/// The pairs of arcs (a, b) and (c, d) with a < c < b < d.
pub fn crossings(arcs: &[Arc]) -> u64 {
    let mut arcs = arcs.to_vec();
    arcs.sort_unstable_by_key(|arc| (arc.left(), Reverse(arc.right())));
    // The right ends of the arcs that have begun and not ended, the farthest first.
    let mut open: Vec<usize> = Vec::new();
    let mut count = 0;
    for arc in arcs {
        while open.last().is_some_and(|&end| end <= arc.left()) {
            open.pop();
        }
        let around = open.partition_point(|&end| end >= arc.right());
        count += (open.len() - around) as u64;
        open.insert(around, arc.right());
    }
    count
}

/// The arcs over a word that their head does not dominate. The arcs must be in order from the bottom up.
pub fn non_projective(arcs: &[Arc], words: usize) -> usize {
    let dominance = Dominance::new(arcs, words);
    // For each word, the first and last of an unbroken run around it of words that it dominates. Those of its
    // descendants are known by the time it needs them, and let it skip ahead.
    let mut runs: Vec<(usize, usize)> = (0..words).map(|place| (place, place)).collect();
    let mut count = 0;
    for &Arc { dependent, head } in arcs {
        let (mut first, mut last) = runs[head];
        while dependent < first && dominance.holds(head, first - 1) {
            (first, _) = runs[first - 1];
        }
        while dependent > last && dominance.holds(head, last + 1) {
            (_, last) = runs[last + 1];
        }
        runs[head] = (first, last);
        count += usize::from(dependent < first || dependent > last);
    }
    count
}

/// Numbers the words so that those under each one follow it.
struct Dominance {
    numbers: Vec<usize>,
    sizes: Vec<usize>,
}

impl Dominance {
    fn new(arcs: &[Arc], words: usize) -> Self {
        let (mut sizes, mut numbers, mut is_root) = (vec![1; words], vec![0; words], vec![true; words]);
        // At first each number is relative to the head's.
        for arc in arcs {
            numbers[arc.dependent] = sizes[arc.head];
            sizes[arc.head] += sizes[arc.dependent];
            is_root[arc.dependent] = false;
        }
        let mut next = 0;
        for root in (0..words).filter(|&word| is_root[word]) {
            numbers[root] = next;
            next += sizes[root];
        }
        for arc in arcs.iter().rev() {
            numbers[arc.dependent] += numbers[arc.head];
        }
        Self { numbers, sizes }
    }

    fn holds(&self, head: usize, word: usize) -> bool {
        (self.numbers[head]..self.numbers[head] + self.sizes[head]).contains(&self.numbers[word])
    }
}
