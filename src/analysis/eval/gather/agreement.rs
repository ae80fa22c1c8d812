//! How far the runs of one system agree with each other: the mean sentence span F1 over all pairs of them.

use foldhash::HashMap;

use super::ledger::Mean;
use crate::analysis::eval::Pair;
use crate::score::Scorer;
use crate::score::spans::is_place;

/// One run's brackets on one sentence.
struct Parse {
    /// `None` if it failed.
    spans: Option<Vec<(i32, i32)>>,
    /// The places of the symbols that it lacks, among all the tokens that count.
    dropped: Vec<usize>,
}

/// The parses of one sentence by the runs of one system, as they come in.
#[derive(Default)]
pub struct Agreement {
    /// The sentence's number and unit.
    sentence: (u64, usize),
    tokens: usize,
    parses: Vec<Parse>,
    pub mean: Mean,
}

impl Agreement {
    /// Adds the parse that was scored last.
    pub fn add(&mut self, pair: &Pair, unit: usize, scorer: &Scorer) {
        if self.sentence != (pair.origin.number, unit) {
            self.finish_sentence();
            self.sentence = (pair.origin.number, unit);
        }
        self.tokens = pair.gold.leaf_count() + pair.remarks.dropped.len();
        let spans = pair.remarks.failure.is_none().then(|| scorer.test_spans().collect());
        self.parses.push(Parse { spans, dropped: pair.remarks.dropped.clone() });
    }

    /// Compares the parses at hand, on the tokens that they all have.
    pub fn finish_sentence(&mut self) {
        let parses = std::mem::take(&mut self.parses);
        let mut is_shared = vec![true; self.tokens];
        for &place in parses.iter().flat_map(|parse| &parse.dropped) {
            is_shared[place] = false;
        }
        if parses.len() < 2 || is_shared.iter().filter(|&&is| is).count() < 2 {
            return;
        }
        let mut numbers = HashMap::default();
        let sets: Vec<Option<Vec<u64>>> =
            parses.iter().map(|parse| span_set(parse, &is_shared, &mut numbers)).collect();
        let mut sum = 0.0;
        for (place, one) in sets.iter().enumerate() {
            sum += sets[..place].iter().map(|other| f1(one.as_deref(), other.as_deref())).sum::<f64>();
        }
        let pairs = sets.len() * (sets.len() - 1) / 2;
        let (_, unit) = self.sentence;
        self.mean.add(unit, 100.0 * sum / pairs as f64);
    }
}

/// A parse's spans of two or more of the shared tokens, but not all, as bits at the numbers that they get.
fn span_set(parse: &Parse, is_shared: &[bool], numbers: &mut HashMap<(i32, i32), usize>) -> Option<Vec<u64>> {
    // For each boundary between the parse's tokens, how many shared ones lie before it.
    let (mut before, mut shared) = (vec![0], 0);
    for (place, &is) in is_shared.iter().enumerate() {
        shared += i32::from(is);
        if parse.dropped.binary_search(&place).is_err() {
            before.push(shared);
        }
    }
    let mut bits = Vec::new();
    for &(start, end) in parse.spans.as_ref()? {
        let span = (before[start as usize], if is_place(end) { before[end as usize] } else { end });
        let (start, end) = span;
        if is_place(end) && !(2..shared).contains(&(end - start)) {
            continue;
        }
        let next = numbers.len();
        let number = *numbers.entry(span).or_insert(next);
        bits.resize(bits.len().max(number / 64 + 1), 0);
        bits[number / 64] |= 1 << (number % 64);
    }
    Some(bits)
}

/// A failed parse agrees with none.
fn f1(one: Option<&[u64]>, other: Option<&[u64]>) -> f64 {
    let (Some(one), Some(other)) = (one, other) else { return 0.0 };
    let sizes: u32 = one.iter().chain(other).map(|bits| bits.count_ones()).sum();
    let shared: u32 = one.iter().zip(other).map(|(one, other)| (one & other).count_ones()).sum();
    if sizes == 0 { 1.0 } else { 2.0 * f64::from(shared) / f64::from(sizes) }
}
