//! Counts the brackets of a parse, or of a trivial baseline, against a gold tree.

use super::baseline::Baseline;
use super::brackets::{Bracket, Crossings, Labels, claim, shared_spans};
use super::errors::{Mistake, classify};
use super::metric::fixed_f1;
use super::overlay::Overlay;
use super::spans::{self, has_gap, is_inner};
use super::{Sum, Sums};
use crate::read::Dialect;
use crate::tree::{LabelCache, LabelSeparators, NodeId, Tree};

/// Which labels are one.
#[derive(Clone, Copy, Debug, Default)]
struct Labelling {
    keeps_particles_apart: bool,
}

impl Labelling {
    /// Every published score on the Penn Treebank takes PRT to be ADVP. Dialect files start from Penn's conventions.
    fn of(dialect: &Dialect) -> Self {
        let is_built_in = Dialect::built_in_names().any(|name| name == dialect.name());
        Self { keeps_particles_apart: is_built_in && !matches!(dialect.name(), "penn" | "untagged") }
    }

    fn counted(self, base_label: &str) -> &str {
        if base_label == "PRT" && !self.keeps_particles_apart { "ADVP" } else { base_label }
    }
}

/// Numbers the labels as they count.
#[derive(Debug, Default)]
struct Numbering {
    labels: Labels,
    labelling: Labelling,
}

impl Numbering {
    fn number(&mut self, base_label: &str) -> u32 {
        self.labels.number(self.labelling.counted(base_label).as_bytes())
    }
}

/// One side's brackets in opening order, with the phrase of each.
#[derive(Debug, Default)]
struct Side {
    brackets: Vec<Bracket>,
    phrases: Vec<NodeId>,
    separators: LabelSeparators,
    numbers: LabelCache<u32>,
}

impl Side {
    fn fill(&mut self, tree: &Tree, numbering: &mut Numbering) {
        if self.separators != *tree.separators() {
            self.separators = *tree.separators();
            self.numbers = LabelCache::default();
        }
        spans::list_brackets(tree, &mut self.phrases);
        self.brackets.clear();
        self.brackets.extend(self.phrases.iter().map(|&phrase| {
            let label = self.numbers.get(tree.label_code(phrase), || numbering.number(tree.base_label(phrase)));
            Bracket::new(tree.span(phrase).start as i32, tree.span(phrase).end as i32, label)
        }));
        if tree.has_gaps() {
            self.follow_word_order(tree);
        }
    }

    /// Gives each bracket the true places of its words.
    fn follow_word_order(&mut self, tree: &Tree) {
        let sets = spans::word_sets(tree, |place| spans::fingerprint(place as i32..place as i32 + 1));
        let mut placed = Vec::new();
        for (bracket, &phrase) in self.brackets.iter().zip(&self.phrases) {
            let set = sets[phrase.index()];
            let end = if set.has_gap { spans::gapped_end(set.fingerprint) } else { set.last as i32 + 1 };
            placed.push((Bracket::new(set.first as i32, end, bracket.label), phrase));
        }
        placed.sort_by_key(|(bracket, _)| bracket.order());
        (self.brackets, self.phrases) = placed.into_iter().unzip();
    }
}

/// The spans among one side's brackets.
#[derive(Clone, Copy, Debug, Default)]
struct Spans {
    /// The distinct ones of two or more words, the whole sentence aside.
    inner: u64,
    /// The brackets on the whole sentence.
    on_whole: u64,
}

impl Spans {
    fn of(brackets: &[Bracket], words: usize) -> Self {
        let (mut spans, mut last) = (Self::default(), None);
        for bracket in brackets {
            let is_new = last != Some(bracket.order());
            last = Some(bracket.order());
            spans.inner += u64::from(is_new & is_inner(bracket, words));
            spans.on_whole += u64::from((bracket.start == 0) & (bracket.end == words as i32));
        }
        spans
    }

    /// Kim's script drops only one of the brackets on the whole sentence, so a second one makes that a span.
    fn whole_for_kim(self) -> u64 {
        u64::from(self.on_whole > 1)
    }
}

/// How one of gold's brackets fared.
pub(crate) struct Finding {
    pub label: usize,
    pub is_matched: bool,
    pub is_inner: bool,
    /// Whether the parse has its span, under any label.
    pub span_is_found: bool,
}

/// Scores sentence after sentence, reusing its memory.
#[derive(Debug, Default)]
pub struct Scorer {
    numbering: Numbering,
    gold: Side,
    test: Side,
    words: usize,
    gold_spans: Spans,
    crossings: Crossings,
    made_up: Vec<Bracket>,
}

impl Scorer {
    /// A scorer for gold in this dialect. The default one is for the Penn Treebank.
    pub(crate) fn for_dialect(dialect: &Dialect) -> Self {
        let numbering = Numbering { labels: Labels::default(), labelling: Labelling::of(dialect) };
        Self { numbering, ..Self::default() }
    }

    /// Scores a parse that has gold's tokens, or with `None` a failed one. A wrapper is never a bracket.
    pub fn score(&mut self, gold: &Tree, test: Option<&Tree>) -> Sums {
        let Some(test) = test else {
            self.test.brackets.clear();
            let mut sums = self.count(gold);
            sums[Sum::Failed] = 1;
            // Having no span agrees with a gold that has none, but it is no parse.
            for sum in [Sum::Exact, Sum::SentenceF1, Sum::KimF1] {
                sums[sum] = 0;
            }
            return sums;
        };
        self.test.fill(test, &mut self.numbering);
        let mut sums = self.count(gold);
        let has_right_tag = |&(one, other): &(NodeId, NodeId)| gold.label(one) == test.label(other);
        let right_tags = if gold.has_gaps() || test.has_gaps() {
            gold.leaves_in_order().zip(test.leaves_in_order()).filter(has_right_tag).count()
        } else {
            gold.leaves().zip(test.leaves()).filter(has_right_tag).count()
        };
        sums[Sum::RightTags] = right_tags as u64;
        sums
    }

    /// Scores what a parse with other tokens or sentences has on gold's words.
    pub(crate) fn score_overlay(&mut self, gold: &Tree, overlay: &Overlay) -> Sums {
        self.test.phrases.clear();
        self.test.brackets.clear();
        for bracket in &overlay.brackets {
            self.test.brackets.push(Bracket::new(bracket.start, bracket.end, self.numbering.number(&bracket.label)));
        }
        self.test.brackets.sort_by_key(Bracket::order);
        let mut sums = self.count(gold);
        sums[Sum::RightTags] = overlay.right_tags;
        sums
    }

    /// Matches the test brackets that are at hand with those of gold.
    fn count(&mut self, gold: &Tree) -> Sums {
        self.gold.fill(gold, &mut self.numbering);
        self.words = gold.leaf_count();
        self.gold_spans = Spans::of(&self.gold.brackets, self.words);
        let (golds, tests) = (&mut self.gold.brackets, &mut self.test.brackets);
        let mut sums = match_brackets(golds, tests, self.words, self.gold_spans);
        sums[Sum::Crossing] = self.crossings.count(golds, tests, self.words) as u64;
        sums[Sum::Exact] = u64::from(sums.errors(true) == 0);
        for bracket in golds.iter().filter(|bracket| has_gap(bracket)) {
            sums[Sum::GoldGapped] += 1;
            sums[Sum::LabelledGapped] += u64::from(bracket.matched);
        }
        sums[Sum::TestGapped] = tests.iter().filter(|bracket| has_gap(bracket)).count() as u64;
        sums
    }

    /// Scores a baseline, without labels, against the last gold tree. `chance` decides a random one.
    pub(crate) fn score_baseline(&mut self, baseline: Baseline, chance: u64) -> Sums {
        if baseline == Baseline::Best {
            return self.score_best_binary_tree();
        }
        baseline.brackets(self.words as i32, chance, &mut self.made_up);
        match_brackets(&mut self.gold.brackets, &mut self.made_up, self.words, self.gold_spans)
    }

    fn score_best_binary_tree(&self) -> Sums {
        let (gold, brackets) = (self.gold_spans, self.words as u64 - 1);
        let test = Spans { inner: brackets.saturating_sub(1), on_whole: brackets.min(1) };
        let mut sums = span_sums(self.words, gold, test, gold.inner);
        sums[Sum::Gold] = self.gold.brackets.len() as u64;
        sums[Sum::Test] = brackets;
        sums[Sum::Unlabelled] = gold.inner + gold.on_whole.min(test.on_whole);
        sums
    }

    /// The errors of a parse that has gold's tokens and no gap.
    pub(crate) fn mistakes(&self, gold: &Tree, test: &Tree, with_labels: bool) -> Vec<Mistake> {
        // Not the empty text, which points nowhere and is many times slower to compare for that.
        const ANY_LABEL: &str = "X";
        let labelling = self.numbering.labelling;
        classify(gold, test, |tree, phrase| {
            let is_wrapper = phrase == tree.root() && spans::root_only_wraps(tree);
            let label = if with_labels { labelling.counted(tree.base_label(phrase)) } else { ANY_LABEL };
            (!is_wrapper).then_some(label)
        })
    }

    /// The last gold tree's brackets, or the last parse's: the phrase, its label's number, and whether it matched.
    pub(crate) fn brackets(&self, of_gold: bool) -> impl Iterator<Item = (NodeId, usize, bool)> {
        let side = if of_gold { &self.gold } else { &self.test };
        let brackets = side.phrases.iter().zip(&side.brackets);
        brackets.map(|(&phrase, bracket)| (phrase, bracket.label as usize, bracket.matched))
    }

    /// How each bracket of the last gold tree fared.
    pub(crate) fn findings(&self) -> impl Iterator<Item = Finding> {
        let mut tests = self.test.brackets.iter().peekable();
        self.gold.brackets.iter().map(move |gold| {
            while tests.next_if(|test| test.order() < gold.order()).is_some() {}
            Finding {
                label: gold.label as usize,
                is_matched: gold.matched,
                is_inner: is_inner(gold, self.words),
                span_is_found: tests.peek().is_some_and(|test| test.order() == gold.order()),
            }
        })
    }

    /// The numbers of the last parse's labels.
    pub(crate) fn test_labels(&self) -> impl Iterator<Item = usize> {
        self.test.brackets.iter().map(|bracket| bracket.label as usize)
    }

    /// The start and end of each of the last parse's brackets.
    pub(crate) fn test_spans(&self) -> impl Iterator<Item = (i32, i32)> {
        self.test.brackets.iter().map(|bracket| (bracket.start, bracket.end))
    }

    /// The base label with this number.
    pub(crate) fn label(&self, number: usize) -> String {
        String::from_utf8_lossy(&self.numbering.labels.names[number]).into_owned()
    }
}

/// The sums that follow from a sentence's spans alone, of which the two sides share `shared` inner ones.
fn span_sums(words: usize, gold: Spans, test: Spans, shared: u64) -> Sums {
    let mut sums = Sums::default();
    sums[Sum::Sentences] = 1;
    sums[Sum::Tokens] = words as u64;
    sums[Sum::GoldSpans] = gold.inner;
    sums[Sum::TestSpans] = test.inner;
    sums[Sum::SharedSpans] = shared;
    if words > 1 {
        let sizes = gold.inner + test.inner;
        let (gold_whole, test_whole) = (gold.whole_for_kim(), test.whole_for_kim());
        sums[Sum::LongSentences] = 1;
        sums[Sum::SentenceF1] = fixed_f1(sizes, shared);
        sums[Sum::KimF1] = fixed_f1(sizes + gold_whole + test_whole, shared + gold_whole.min(test_whole));
    }
    sums
}

fn match_brackets(gold: &mut [Bracket], test: &mut [Bracket], words: usize, gold_spans: Spans) -> Sums {
    let (mut labelled, mut unlabelled, mut shared) = (0, 0, 0);
    shared_spans(gold, test, |golds, tests| {
        labelled += claim(golds, tests, &[]);
        unlabelled += golds.len().min(tests.len());
        shared += u64::from(is_inner(&golds[0], words));
    });
    let mut sums = span_sums(words, gold_spans, Spans::of(test, words), shared);
    sums[Sum::Gold] = gold.len() as u64;
    sums[Sum::Test] = test.len() as u64;
    sums[Sum::Labelled] = labelled as u64;
    sums[Sum::Unlabelled] = unlabelled as u64;
    sums
}
