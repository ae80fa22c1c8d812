//! How many trees of each length there are. Listing and sampling both walk down these numbers.

use super::{Grammar, GrammarError, LONGEST, Symbol};
use crate::TreeBuilder;

/// Counting gives up after this many multiplications or table cells, which is about two seconds' work.
const MOST_WORK: usize = 100_000_000;

/// What a table cell costs beside a multiplication, so that the limit also bounds memory.
const CELL_WORK: usize = 2;

/// A number of trees.
pub trait Amount: Copy + PartialEq + Send + Sync {
    const ZERO: Self;
    const ONE: Self;
    fn plus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
}

/// Exact, until it sticks at the largest.
impl Amount for u64 {
    const ZERO: Self = 0;
    const ONE: Self = 1;

    fn plus(self, other: Self) -> Self {
        self.saturating_add(other)
    }

    fn times(self, other: Self) -> Self {
        self.saturating_mul(other)
    }
}

/// The natural logarithm of an amount, since long trees are more than a float can hold.
#[derive(Clone, Copy, PartialEq)]
pub struct Logarithm(pub f64);

impl Amount for Logarithm {
    const ZERO: Self = Self(f64::NEG_INFINITY);
    const ONE: Self = Self(0.0);

    fn plus(self, other: Self) -> Self {
        let (low, high) = (self.0.min(other.0), self.0.max(other.0));
        Self(if low == Self::ZERO.0 { high } else { high + (low - high).exp().ln_1p() })
    }

    fn times(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

/// The amounts of one symbol or run of symbols, by length.
#[derive(Clone)]
struct ByLength<A> {
    amounts: Vec<A>,
    /// The lengths whose amount is not zero.
    possible: Vec<usize>,
}

impl<A: Amount> ByLength<A> {
    const NONE: Self = Self { amounts: Vec::new(), possible: Vec::new() };

    fn only(length: usize) -> Self {
        let mut row = Self::NONE;
        row.set(length, A::ONE);
        row
    }

    fn at(&self, length: usize) -> A {
        self.amounts.get(length).copied().unwrap_or(A::ZERO)
    }

    /// Sets the amount of the greatest length so far.
    fn set(&mut self, length: usize, amount: A) {
        if amount != A::ZERO {
            self.possible.extend((self.amounts.len() <= length).then_some(length));
            self.amounts.resize(length + 1, A::ZERO);
            self.amounts[length] = amount;
        }
    }
}

/// One way to go on: its number, and the amounts of its two parts.
pub type Way<A> = (usize, A, A);

/// The amounts of a grammar.
pub struct Counts<'a, A> {
    grammar: &'a Grammar,
    rules: Vec<Vec<usize>>,
    labels: Vec<ByLength<A>>,
    /// For each rule, the amounts of its children from each one on.
    tails: Vec<Vec<ByLength<A>>>,
    /// Those of a thing of length 0 and of length 1.
    single: [ByLength<A>; 2],
}

impl<'a, A: Amount> Counts<'a, A> {
    /// Counts up to `longest` words. `watch` is told each length and its trees, and may give up.
    pub fn new(
        grammar: &'a Grammar,
        longest: usize,
        mut watch: impl FnMut(usize, A) -> Result<(), GrammarError>,
    ) -> Result<Self, GrammarError> {
        let mut counts = Self {
            grammar,
            rules: grammar.rules_by_label(),
            labels: vec![ByLength::NONE; grammar.labels.len()],
            tails: grammar.rules.iter().map(|rule| vec![ByLength::NONE; rule.children.len()]).collect(),
            single: [0, 1].map(ByLength::only),
        };
        let (mut work, mut last_possible) = (0, 0);
        for length in 0..=longest {
            // Anything longer would be made of two shorter parts, so a finite language has ended.
            if length > 2 * last_possible + 1 {
                break;
            }
            if length > LONGEST || work > MOST_WORK {
                return Err(GrammarError::TooLong(length - 1));
            }
            for &label in &grammar.order {
                let mut sum = A::ZERO;
                for index in 0..counts.rules[label].len() {
                    let rule = counts.rules[label][index];
                    work += counts.count_tails(rule, length);
                    sum = sum.plus(counts.tails[rule][0].at(length));
                }
                counts.labels[label].set(length, sum);
            }
            // A tail can be as long as its last child, which the order need not have put first.
            (0..grammar.rules.len()).for_each(|rule| work += counts.count_tails(rule, length));
            if counts.tails.iter().flatten().any(|tail| tail.amounts.len() > length) {
                last_possible = length;
            }
            watch(length, counts.labels[grammar.start].at(length))?;
        }
        Ok(counts)
    }

    /// Counts one rule at one length, and returns the work done.
    fn count_tails(&mut self, rule: usize, length: usize) -> usize {
        let mut work = 0;
        for child in (0..self.tails[rule].len()).rev() {
            let products =
                self.splits(rule, child, length).inspect(|_| work += 1).map(|(_, head, tail)| head.times(tail));
            let amount = products.fold(A::ZERO, A::plus);
            self.tails[rule][child].set(length, amount);
            work += CELL_WORK;
        }
        work
    }

    /// The lengths that a child can have, if it and those after it have `length` together.
    fn splits(&self, rule: usize, child: usize, length: usize) -> impl Iterator<Item = Way<A>> {
        let head = match self.grammar.rules[rule].children[child] {
            Symbol::Word(word) => &self.single[self.grammar.word_length(word)],
            Symbol::Phrase(label) => &self.labels[label],
        };
        let tail = self.tails[rule].get(child + 1).unwrap_or(&self.single[0]);
        let by_head = head.possible.len() <= tail.possible.len();
        let parts = if by_head { head } else { tail }.possible.iter().take_while(move |&&part| part <= length);
        parts
            .map(move |&part| if by_head { part } else { length - part })
            .map(move |part| (part, head.at(part), tail.at(length - part)))
    }

    /// Builds one tree of a possible length.
    ///
    /// `choose` gets a key, the sum of some ways, and those ways. It returns a way's number and a key for each part.
    pub fn build<Key>(
        &self,
        length: usize,
        key: Key,
        mut choose: impl FnMut(Key, A, &mut dyn Iterator<Item = Way<A>>) -> (usize, Key, Key),
        builder: &mut TreeBuilder,
    ) {
        enum Task {
            Symbol(Symbol),
            Tail { rule: usize, child: usize },
        }
        let mut tasks = vec![(Task::Symbol(Symbol::Phrase(self.grammar.start)), length, key)];
        while let Some((task, length, key)) = tasks.pop() {
            match task {
                Task::Symbol(Symbol::Word(word)) => builder.leaf(&self.grammar.words[word], &self.grammar.words[word]),
                Task::Symbol(Symbol::Phrase(label)) => {
                    let mut ways = self.rules[label].iter().map(|&rule| (rule, self.tails[rule][0].at(length), A::ONE));
                    let (rule, key, _) = choose(key, self.labels[label].at(length), &mut ways);
                    builder.open(&self.grammar.labels[label]);
                    tasks.push((Task::Tail { rule, child: 0 }, length, key));
                }
                Task::Tail { rule, child } if child == self.tails[rule].len() => {
                    builder.close();
                }
                Task::Tail { rule, child } => {
                    let total = self.tails[rule][child].at(length);
                    let (part, head, tail) = choose(key, total, &mut self.splits(rule, child, length));
                    tasks.push((Task::Tail { rule, child: child + 1 }, length - part, tail));
                    tasks.push((Task::Symbol(self.grammar.rules[rule].children[child]), part, head));
                }
            }
        }
    }
}
