//! Matches two lists of brackets and finds those that cross, in time linear in their number.

use std::cmp::Reverse;
use std::collections::VecDeque;

use foldhash::HashMap;

/// Up to this many pairs of brackets on one span are simply tried one by one.
const FEW_PAIRS: usize = 256;

/// A labelled span of tokens. EVALB leaves the end of an unclosed one at -1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bracket {
    pub start: i32,
    pub end: i32,
    /// A number from [`Labels`].
    pub label: u32,
    pub matched: bool,
}

impl Bracket {
    #[inline]
    pub fn new(start: i32, end: i32, label: u32) -> Self {
        Self { start, end, label, matched: false }
    }

    /// The order in which the brackets of a tree open.
    #[inline]
    pub fn order(&self) -> (i32, Reverse<i32>) {
        (self.start, Reverse(self.end))
    }
}

/// Numbers labels in the order in which they are met.
#[derive(Clone, Debug, Default)]
pub struct Labels {
    numbers: HashMap<Box<[u8]>, u32>,
    pub names: Vec<Box<[u8]>>,
}

impl Labels {
    pub fn number(&mut self, label: &[u8]) -> u32 {
        if let Some(&number) = self.numbers.get(label) {
            return number;
        }
        self.names.push(label.into());
        *self.numbers.entry(label.into()).or_insert(self.names.len() as u32 - 1)
    }
}

/// The length of the run of brackets with the first one's span.
#[inline]
fn run_length(brackets: &[Bracket]) -> usize {
    brackets.iter().take_while(|bracket| bracket.order() == brackets[0].order()).count()
}

/// Calls `visit` with the gold and the test brackets on each span that both have. Both lists are in opening order.
#[inline]
pub fn shared_spans(
    mut gold: &mut [Bracket],
    mut test: &mut [Bracket],
    mut visit: impl FnMut(&mut [Bracket], &mut [Bracket]),
) {
    while let (Some(first_gold), Some(first_test)) = (gold.first(), test.first()) {
        let order = first_gold.order().cmp(&first_test.order());
        let gold_run = if order.is_le() { run_length(gold) } else { 0 };
        let test_run = if order.is_ge() { run_length(test) } else { 0 };
        let ((golds, later_gold), (tests, later_test)) = (gold.split_at_mut(gold_run), test.split_at_mut(test_run));
        if order.is_eq() {
            visit(golds, tests);
        }
        (gold, test) = (later_gold, later_test);
    }
}

/// On one span, each gold bracket in turn claims the first unclaimed test bracket whose label is the same or
/// `alike`. Returns how many did.
#[inline]
pub fn claim(golds: &mut [Bracket], tests: &mut [Bracket], alike: &[(u32, u32)]) -> usize {
    if golds.len() * tests.len() > FEW_PAIRS {
        return claim_among_many(golds, tests, alike);
    }
    let mut claims = 0;
    for gold in golds {
        if let Some(test) = tests.iter_mut().find(|test| !test.matched && are_alike(gold.label, test.label, alike)) {
            (gold.matched, test.matched) = (true, true);
            claims += 1;
        }
    }
    claims
}

/// `alike` lists each pair in both orders.
#[inline]
pub fn are_alike(one: u32, other: u32, alike: &[(u32, u32)]) -> bool {
    one == other || alike.contains(&(one, other))
}

fn claim_among_many(golds: &mut [Bracket], tests: &mut [Bracket], alike: &[(u32, u32)]) -> usize {
    let mut unclaimed: HashMap<u32, VecDeque<usize>> = HashMap::default();
    tests.iter().enumerate().for_each(|(place, test)| unclaimed.entry(test.label).or_default().push_back(place));
    for gold in golds.iter_mut() {
        let labels = alike.iter().filter(|(one, _)| *one == gold.label).map(|&(_, other)| other).chain([gold.label]);
        if let Some(first) = labels.filter_map(|label| unclaimed.get(&label)?.front().copied()).min() {
            unclaimed.entry(tests[first].label).or_default().pop_front();
            (gold.matched, tests[first].matched) = (true, true);
        }
    }
    golds.iter().filter(|gold| gold.matched).count()
}

/// Room for counting crossing brackets.
#[derive(Debug, Default)]
pub struct Crossings {
    /// For each boundary between tokens, the innermost gold bracket that has it strictly inside.
    around: Vec<(i32, i32)>,
    open: Vec<(i32, i32)>,
}

impl Crossings {
    /// The number of test brackets that overlap a gold one with neither holding the other.
    pub fn count(&mut self, gold: &[Bracket], test: &[Bracket], tokens: usize) -> usize {
        let is_closed = |bracket: &&Bracket| bracket.start < bracket.end && bracket.end as usize <= tokens;
        let mut suspects = test.iter().filter(|bracket| !bracket.matched).filter(is_closed).peekable();
        if suspects.peek().is_none() {
            return 0;
        }
        self.around.clear();
        self.open.clear();
        let mut waiting = gold.iter().filter(is_closed).peekable();
        for boundary in 0..=tokens as i32 {
            while self.open.pop_if(|(_, end)| *end <= boundary).is_some() {}
            self.around.push(self.open.last().copied().unwrap_or((0, i32::MAX)));
            while let Some(bracket) = waiting.next_if(|bracket| bracket.start == boundary) {
                self.open.push((bracket.start, bracket.end));
            }
        }
        suspects
            .filter(|test| {
                self.around[test.start as usize].1 < test.end || self.around[test.end as usize].0 > test.start
            })
            .count()
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    #[test]
    fn long_chains_are_claimed_as_short_ones_are() {
        let mut random = crate::seed::stream(1, 0);
        let alike = [(0, 1), (1, 0), (1, 2), (2, 1)];
        for _ in 0..500 {
            let [golds, tests] = [(); 2].map(|()| {
                (0..random.random_range(1..9))
                    .map(|_| Bracket::new(0, 1, random.random_range(0..4)))
                    .collect::<Vec<_>>()
            });
            let (mut plain, mut indexed) = ((golds.clone(), tests.clone()), (golds, tests));
            assert_eq!(
                claim(&mut plain.0, &mut plain.1, &alike),
                claim_among_many(&mut indexed.0, &mut indexed.1, &alike)
            );
            assert_eq!(plain, indexed);
        }
    }
}
