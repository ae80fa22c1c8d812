//! Finds which of a run's trees go with which of gold's, where the two break their sentences differently.
//!
//! Each sentence is reduced to the length and a hash of its characters. Walking both lists, whichever side has less
//! text so far takes its next sentence, until the two have the same text again.

use std::ops::Range;

use crate::read::{self, DocumentRules, Entry, Origin, ReadError, Treebank};
use crate::score::attachment::Text;
use crate::score::spelling::push_characters;
use crate::tree::Tree;

/// The most sentences in a passage, unless the two files have the same text as a whole.
const LONGEST_GUESS: usize = 64;

/// With `--align`, how many sentences ahead the two sides are searched for one that they share.
const LOOK_AHEAD: usize = 8;

/// Trees of gold and of a run that go together, and are not one of each. A run may have none for a wordless tree.
#[derive(Clone, Debug)]
pub struct Passage {
    pub gold: Range<u64>,
    pub test: Range<u64>,
}

/// How a run's entries line up with gold's. Outside its passages they pair one by one.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    passages: Vec<Passage>,
    /// Whether it rests on the characters, and not only on the number of trees.
    pub is_settled: bool,
}

impl Plan {
    /// The plan of a run that lacks the gold entries with these numbers, which ascend.
    pub fn without(absent: &[u64]) -> Self {
        let passage = |(earlier, &number): (u64, &u64)| Passage {
            gold: number..number + 1,
            test: number - earlier..number - earlier,
        };
        Self { passages: (0..).zip(absent).map(passage).collect(), is_settled: false }
    }

    fn passed(&self, gold_number: u64) -> usize {
        self.passages.partition_point(|passage| passage.gold.end <= gold_number)
    }

    /// The passage that holds a gold entry.
    pub fn passage(&self, gold_number: u64) -> Option<&Passage> {
        self.passages.get(self.passed(gold_number)).filter(|passage| passage.gold.start <= gold_number)
    }

    /// The first gold entry, from this one on, before which both sides have a sentence break.
    pub fn next_break(&self, gold_number: u64) -> u64 {
        match self.passage(gold_number) {
            Some(passage) if passage.gold.start < gold_number => passage.gold.end,
            _ => gold_number,
        }
    }

    /// The number of the run's entry that starts where this one of gold does.
    pub fn test_number(&self, gold_number: u64) -> u64 {
        match self.passages[..self.passed(gold_number)].last() {
            Some(last) => last.test.end + (gold_number - last.gold.end),
            None => gold_number,
        }
    }
}

/// The length and hash of a text. That of two texts in a row follows from theirs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Digest {
    length: u64,
    hash: u64,
}

impl Digest {
    const BASE: u64 = 0x9E37_79B9_7F4A_7C15;

    fn push(&mut self, character: char) {
        self.length += 1;
        self.hash = self.hash.wrapping_mul(Self::BASE).wrapping_add(character.into());
    }

    fn then(self, sentence: Self) -> Self {
        let shifted = self.hash.wrapping_mul(Self::BASE.wrapping_pow(sentence.length as u32));
        Self { length: self.length + sentence.length, hash: shifted.wrapping_add(sentence.hash) }
    }
}

/// Which characters are compared. Output without punctuation has only gold's letters and digits.
#[derive(Clone, Copy)]
enum Characters {
    All,
    Letters,
}

/// A sentence's digest for each choice of [`Characters`]; `None` if its text is unknown, as that of a failed parse is.
type Sentence = Option<[Digest; 2]>;

fn digests(tree: &Tree, text: &mut String) -> [Digest; 2] {
    text.clear();
    if tree.has_heads() {
        let mut words = Text::default();
        words.push(tree, |_| true);
        for token in &words.tokens {
            push_characters(token.text, text);
        }
    } else {
        for leaf in tree.leaves_in_order().filter(|&leaf| !tree.is_silent(leaf)) {
            push_characters(tree.word(leaf), text);
        }
    }
    let (mut all, mut letters) = (Digest::default(), Digest::default());
    for character in text.chars() {
        all.push(character);
        if character.is_alphanumeric() {
            letters.push(character);
        }
    }
    [all, letters]
}

fn sentences(treebank: &Treebank) -> Result<Vec<Sentence>, ReadError> {
    let mut all = Vec::new();
    let digest = |text: &mut String, out: &mut Vec<Sentence>, entry: Entry, _: Origin| {
        out.push(match entry {
            Entry::Tree(tree) => Some(digests(tree, text)),
            Entry::Empty => Some(Default::default()),
            _ => None,
        });
    };
    read::scan(treebank, String::new, digest, |batch, _| {
        all.extend(batch);
        Ok::<(), ReadError>(())
    })?;
    Ok(all)
}

/// Works out the plans of some runs, each given with its number of entries.
pub fn settle(gold: &Treebank, runs: Vec<(&Treebank, u64, &mut Plan)>, align: bool) -> Result<(), ReadError> {
    if runs.is_empty() {
        return Ok(());
    }
    // The documents that `--only` leaves out are still in the runs.
    let mut whole_gold = gold.clone();
    whole_gold.options.documents = DocumentRules::default();
    let golds = sentences(&whole_gold)?;
    for (trees, entries, plan) in runs {
        let mut tests = sentences(trees)?;
        tests.truncate(entries as usize);
        let found = Plan { passages: passages(&golds, &tests, align), is_settled: true };
        let uses_all = |plan: &Plan| plan.test_number(golds.len() as u64) == entries;
        if uses_all(&found) || !uses_all(plan) {
            *plan = found;
        }
        plan.is_settled = true;
    }
    Ok(())
}

fn joined(sentences: &[Sentence], characters: Characters) -> Option<Digest> {
    sentences.iter().try_fold(Digest::default(), |text, sentence| Some(text.then((*sentence)?[characters as usize])))
}

fn passages(golds: &[Sentence], tests: &[Sentence], align: bool) -> Vec<Passage> {
    let longest = |characters| match (joined(golds, characters), joined(tests, characters)) {
        (Some(gold), Some(test)) if gold == test => usize::MAX,
        _ => LONGEST_GUESS,
    };
    let (longest_by_all, longest_by_letters) = (longest(Characters::All), longest(Characters::Letters));
    let (mut passages, mut g, mut t) = (Vec::new(), 0, 0);
    while g < golds.len() {
        let (golds_left, tests_left) = (&golds[g..], &tests[t.min(tests.len())..]);
        let mut counts = same_text(golds_left, tests_left, Characters::All, longest_by_all)
            .or_else(|| same_text(golds_left, tests_left, Characters::Letters, longest_by_letters));
        if counts.is_none() && align {
            counts = similar_text(golds_left, tests_left);
        }
        // Whether the words of a pair allow it is judged later.
        let (gold_count, test_count) = counts.unwrap_or((1, 1));
        if (gold_count, test_count) != (1, 1) {
            passages.push(Passage { gold: g as u64..(g + gold_count) as u64, test: t as u64..(t + test_count) as u64 });
        }
        g += gold_count;
        t += test_count;
    }
    passages
}

/// The fewest sentences from the start of each side that have the same text.
fn same_text(golds: &[Sentence], tests: &[Sentence], characters: Characters, most: usize) -> Option<(usize, usize)> {
    let digest = |sentences: &[Sentence], place: usize| Some((*sentences.get(place)?)?[characters as usize]);
    let mut gold = digest(golds, 0)?;
    if gold.length == 0 {
        let test_has_it_too = !tests.is_empty() && digest(tests, 0).is_none_or(|test| test.length == 0);
        return Some((1, usize::from(test_has_it_too)));
    }
    let (mut test, mut gold_count, mut test_count) = (Digest::default(), 1, 0);
    while gold.length != test.length && gold_count + test_count < most {
        if test.length < gold.length {
            test = test.then(digest(tests, test_count)?);
            test_count += 1;
        } else {
            gold = gold.then(digest(golds, gold_count)?);
            gold_count += 1;
        }
    }
    (gold == test).then_some((gold_count, test_count))
}

/// The sentences before the next that both sides share, if their numbers differ but their lengths hardly do.
fn similar_text(golds: &[Sentence], tests: &[Sentence]) -> Option<(usize, usize)> {
    let letters = |sentences: &[Sentence]| joined(sentences, Characters::Letters);
    let meet_again = |&(g, t): &(usize, usize)| match (golds.get(g..=g), tests.get(t..=t)) {
        (Some(gold), Some(test)) => letters(gold).is_some_and(|gold| gold.length > 0 && Some(gold) == letters(test)),
        _ => g == golds.len() && t == tests.len(),
    };
    let ahead = (1..=LOOK_AHEAD).flat_map(|g| (1..=LOOK_AHEAD).map(move |t| (g, t)));
    let (g, t) = ahead.filter(meet_again).min_by_key(|&(g, t)| (g + t, g.abs_diff(t)))?;
    let (gold, test) = (letters(&golds[..g])?.length, letters(&tests[..t])?.length);
    (g != t && 5 * gold.abs_diff(test) <= gold.max(test)).then_some((g, t))
}
