//! Scores dependencies by the rules of the CoNLL 2018 shared task (Zeman and others, 2018).
//!
//! Words are the same if they have the same characters of the text. The words of a multiword token, such as `du` for
//! `de le`, have no characters of their own, so around such tokens words are paired by their forms.

use std::ops::Range;

use super::ruler::{Role, Stretch, Token};
use super::{Sum, Sums};
use crate::tree::{NodeId, Tree};

/// The relations of content words, over which CLAS is taken.
const CONTENT_RELATIONS: [&str; 29] = [
    "acl",
    "advcl",
    "advmod",
    "amod",
    "appos",
    "ccomp",
    "compound",
    "conj",
    "csubj",
    "dep",
    "discourse",
    "dislocated",
    "expl",
    "fixed",
    "flat",
    "goeswith",
    "iobj",
    "list",
    "nmod",
    "nsubj",
    "nummod",
    "obj",
    "obl",
    "orphan",
    "parataxis",
    "reparandum",
    "root",
    "vocative",
    "xcomp",
];

/// The most words of a side that are paired by their forms at once. Real multiword tokens have a handful.
const MOST_PAIRED_BY_FORM: usize = 1000;

struct Word<'a> {
    form: &'a str,
    relation: &'a str,
    /// The place of its head among all the words.
    head: Option<usize>,
    /// The place of its token among all the tokens.
    token: usize,
    is_in_multiword: bool,
    is_scored: bool,
    sentence: usize,
    stretch: Stretch,
}

/// The tokens and words of one side's consecutive sentences.
#[derive(Default)]
pub struct Text<'a> {
    pub tokens: Vec<Token<'a>>,
    words: Vec<Word<'a>>,
    sentences: usize,
}

impl<'a> Text<'a> {
    /// Adds a sentence, of which only some words may be scored.
    pub fn push(&mut self, tree: &'a Tree, is_scored: impl Fn(NodeId) -> bool) {
        let first = self.words.len();
        let mut multiwords = tree.multiword_tokens().peekable();
        let mut multiword_end = 0;
        for (place, (leaf, head)) in tree.leaves_in_order().zip(tree.head_places()).enumerate() {
            let form = tree.word(leaf);
            if let Some((places, text)) = multiwords.next_if(|(places, _)| places.start <= place) {
                multiword_end = places.end;
                self.tokens.push(Token { text, role: Role::Word });
            } else if place >= multiword_end {
                self.tokens.push(Token { text: form, role: Role::Word });
            }
            self.words.push(Word {
                form,
                relation: tree.base_relation(leaf),
                head: head.map(|head| first + head),
                token: self.tokens.len() - 1,
                is_in_multiword: place < multiword_end,
                is_scored: is_scored(leaf),
                sentence: self.sentences,
                stretch: 0..0,
            });
        }
        self.sentences += 1;
    }

    /// Gives each word the stretch of its token.
    pub fn lay(&mut self, stretches: &[Option<Stretch>]) {
        for word in &mut self.words {
            word.stretch = stretches[word.token].clone().unwrap_or_default();
        }
    }

    fn arc(&self, place: usize) -> Arc {
        let word = &self.words[place];
        Arc {
            relation: word.relation.to_owned(),
            distance: word.head.map(|head| head.abs_diff(place)),
            verdict: Verdict::Unpaired,
        }
    }
}

/// How much of an arc the other side has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// Not even its word.
    Unpaired,
    WrongHead,
    WrongRelation,
    Right,
}

/// A word's link to its head.
#[derive(Debug)]
pub struct Arc {
    pub relation: String,
    /// `None` for a root.
    pub distance: Option<usize>,
    pub verdict: Verdict,
}

impl Arc {
    fn is_of_content_word(&self) -> bool {
        CONTENT_RELATIONS.contains(&self.relation.as_str())
    }
}

/// The arcs of one gold sentence, and those of the test words that start in it. Only gold's have a verdict.
#[derive(Debug, Default)]
pub struct Arcs {
    pub gold: Vec<Arc>,
    pub test: Vec<Arc>,
}

impl Arcs {
    pub fn have_same_words(&self) -> bool {
        self.gold.len() == self.test.len() && self.gold.iter().all(|arc| arc.verdict > Verdict::Unpaired)
    }

    pub fn sums(&self) -> Sums {
        let mut sums = Sums::default();
        sums[Sum::Sentences] = 1;
        sums[Sum::Tokens] = self.gold.len() as u64;
        sums[Sum::Gold] = self.gold.len() as u64;
        sums[Sum::Test] = self.test.len() as u64;
        for arc in &self.gold {
            let (is_right, is_content) = (arc.verdict == Verdict::Right, arc.is_of_content_word());
            sums[Sum::SharedWords] += u64::from(arc.verdict > Verdict::Unpaired);
            sums[Sum::Unlabelled] += u64::from(arc.verdict > Verdict::WrongHead);
            sums[Sum::Labelled] += u64::from(is_right);
            sums[Sum::GoldContent] += u64::from(is_content);
            sums[Sum::LabelledContent] += u64::from(is_right && is_content);
        }
        sums[Sum::TestContent] = self.test.iter().filter(|arc| arc.is_of_content_word()).count() as u64;
        sums[Sum::Exact] = u64::from(sums[Sum::Labelled] == sums[Sum::Gold] && sums[Sum::Test] == sums[Sum::Gold]);
        sums
    }
}

/// The arcs of each gold sentence. Both sides must have been laid along one ruler.
/// Gold decides whether a word that both have is scored.
pub fn judge(gold: &Text, test: &Text) -> Vec<Arcs> {
    let gold_of = pair_words(&gold.words, &test.words);
    let mut verdicts = vec![Verdict::Unpaired; gold.words.len()];
    let mut sentences: Vec<Arcs> = (0..gold.sentences).map(|_| Arcs::default()).collect();
    for (place, word) in test.words.iter().enumerate() {
        let at_or_before =
            gold.words.partition_point(|gold| gold.stretch.start <= word.stretch.start).saturating_sub(1);
        let nearest = &gold.words[gold_of[place].unwrap_or(at_or_before)];
        let is_scored = if gold_of[place].is_some() { nearest.is_scored } else { word.is_scored };
        if is_scored {
            sentences[nearest.sentence].test.push(test.arc(place));
        }
        let Some(gold_place) = gold_of[place] else { continue };
        let has_right_head = match word.head {
            Some(head) => gold_of[head].is_some() && gold_of[head] == nearest.head,
            None => nearest.head.is_none(),
        };
        verdicts[gold_place] = match (has_right_head, word.relation == nearest.relation) {
            (false, _) => Verdict::WrongHead,
            (true, false) => Verdict::WrongRelation,
            (true, true) => Verdict::Right,
        };
    }
    for (place, (word, verdict)) in gold.words.iter().zip(verdicts).enumerate() {
        if word.is_scored {
            sentences[word.sentence].gold.push(Arc { verdict, ..gold.arc(place) });
        }
    }
    sentences
}

/// For each test word, the place of the gold word that it is.
fn pair_words(golds: &[Word], tests: &[Word]) -> Vec<Option<usize>> {
    let mut gold_of = vec![None; tests.len()];
    let (mut g, mut t) = (0, 0);
    while let (Some(gold), Some(test)) = (golds.get(g), tests.get(t)) {
        if gold.is_in_multiword || test.is_in_multiword {
            let [gold_places, test_places] = around_multiword(golds, tests, g, t);
            for (gold, test) in pair_by_form(&golds[gold_places.clone()], &tests[test_places.clone()]) {
                gold_of[test_places.start + test] = Some(gold_places.start + gold);
            }
            (g, t) = (gold_places.end, test_places.end);
        } else if gold.stretch == test.stretch {
            gold_of[t] = Some(g);
            g += 1;
            t += 1;
        } else if gold.stretch.start <= test.stretch.start {
            g += 1;
        } else {
            t += 1;
        }
    }
    gold_of
}

/// The words of both sides that lie within the multiword token at `g` or `t`, and within any that overlap it.
fn around_multiword(golds: &[Word], tests: &[Word], g: usize, t: usize) -> [Range<usize>; 2] {
    let (gold, test) = (&golds[g], &tests[t]);
    let is_left_behind = |word: &Word, other: &Word| !word.is_in_multiword && word.stretch.start < other.stretch.start;
    let first_gold = g + usize::from(is_left_behind(gold, test));
    let first_test = t + usize::from(is_left_behind(test, gold));
    let mut end = if gold.is_in_multiword { gold.stretch.end } else { test.stretch.end };
    let (mut g, mut t) = (first_gold, first_test);
    loop {
        let is_within =
            |word: &Word| if word.is_in_multiword { word.stretch.start < end } else { word.stretch.end <= end };
        if !golds.get(g).is_some_and(is_within) && !tests.get(t).is_some_and(is_within) {
            return [first_gold..g, first_test..t];
        }
        let start_of = |word: Option<&Word>| word.map_or(i32::MAX, |word| word.stretch.start);
        let next = if start_of(golds.get(g)) <= start_of(tests.get(t)) {
            g += 1;
            &golds[g - 1]
        } else {
            t += 1;
            &tests[t - 1]
        };
        if next.is_in_multiword {
            end = end.max(next.stretch.end);
        }
    }
}

/// A longest common subsequence of the lowercased forms. Ties go as in the official scorer, which no diff promises.
fn pair_by_form(golds: &[Word], tests: &[Word]) -> Vec<(usize, usize)> {
    let forms = |words: &[Word]| -> Vec<String> {
        words.iter().take(MOST_PAIRED_BY_FORM).map(|word| word.form.to_lowercase()).collect()
    };
    let (golds, tests) = (forms(golds), forms(tests));
    let mut longest_from = vec![vec![0_u16; tests.len() + 1]; golds.len() + 1];
    for g in (0..golds.len()).rev() {
        for t in (0..tests.len()).rev() {
            longest_from[g][t] = if golds[g] == tests[t] {
                1 + longest_from[g + 1][t + 1]
            } else {
                longest_from[g + 1][t].max(longest_from[g][t + 1])
            };
        }
    }
    let (mut pairs, mut g, mut t) = (Vec::new(), 0, 0);
    while g < golds.len() && t < tests.len() {
        if golds[g] == tests[t] {
            pairs.push((g, t));
            g += 1;
            t += 1;
        } else if longest_from[g][t] == longest_from[g + 1][t] {
            g += 1;
        } else {
            t += 1;
        }
    }
    pairs
}
