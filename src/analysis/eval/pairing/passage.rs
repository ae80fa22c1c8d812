//! Pairs the sentences of a passage by their characters, whatever the tokens and sentence breaks of the two sides.

use std::ops::Range;

use super::error::Spot;
use super::matcher::{Answer, Cutter, Halt, Source, is_of_wanted_length};
use super::plan::Passage;
use super::{Failure, Fit, Pair, PairError, Pairing, Remarks};
use crate::read::{Entry, Origin, Scratch, Tally};
use crate::score::attachment::{self, Text};
use crate::score::overlay::{self, Laid};
use crate::score::ruler::{Role, Ruler, Stretch, Token};
use crate::score::spelling::is_symbol;
use crate::tree::{NodeId, Tree};

/// A gold sentence and what a run has for it.
pub struct Paired {
    /// The number of gold's entry.
    pub number: u64,
    gold: Tree,
    /// The parses that start in it.
    parses: Vec<Tree>,
    fit: Fit,
    remarks: Remarks,
}

impl Paired {
    pub fn as_pair<'a>(&'a self, run: usize, origin: Origin<'a>) -> Pair<'a> {
        let further = self.parses.get(1..).unwrap_or_default();
        Pair {
            run,
            origin,
            gold: &self.gold,
            test: self.parses.first(),
            further,
            fit: &self.fit,
            remarks: &self.remarks,
        }
    }
}

/// A tree as it was read.
struct Sentence<'a> {
    tree: Tree,
    origin: Origin<'a>,
}

impl Sentence<'_> {
    fn spoken_leaves(&self) -> impl Iterator<Item = NodeId> {
        self.tree.leaves_in_order().filter(|&leaf| !self.tree.is_silent(leaf))
    }
}

/// One side of a passage.
struct Tokens<'a> {
    sentences: &'a [Sentence<'a>],
    text: Text<'a>,
    /// The places of each sentence's tokens.
    ranges: Vec<Range<usize>>,
}

impl<'a> Tokens<'a> {
    fn new(sentences: &'a [Sentence<'a>], pairing: &Pairing) -> Self {
        let (mut text, mut ranges) = (Text::default(), Vec::new());
        for sentence in sentences {
            let (tree, first) = (&sentence.tree, text.tokens.len());
            if pairing.scores_arcs {
                let is_punctuation = sentence.origin.file.dialect.punctuation_in(tree);
                text.push(tree, |leaf| pairing.scores_punctuation || !is_punctuation(leaf));
            } else {
                let is_punctuation = sentence.origin.file.dialect.unscored_punctuation_in(tree);
                let role = |leaf| match is_punctuation(leaf) {
                    true if !pairing.options.keep_punct => Role::Punctuation,
                    true => Role::Symbol,
                    false if is_symbol(tree, leaf) => Role::Symbol,
                    false => Role::Word,
                };
                text.tokens
                    .extend(sentence.spoken_leaves().map(|leaf| Token { text: tree.word(leaf), role: role(leaf) }));
            }
            ranges.push(first..text.tokens.len());
        }
        Self { sentences, text, ranges }
    }

    /// The sentence of a token; the last one for the end.
    fn sentence_of(&self, token: usize) -> usize {
        self.ranges.partition_point(|range| range.end <= token).min(self.ranges.len() - 1)
    }

    fn spot(&self, token: usize) -> Spot<'_> {
        let sentence = self.sentence_of(token);
        let range = self.ranges[sentence].clone();
        Spot { origin: self.sentences[sentence].origin, at: token - range.start, tokens: &self.text.tokens[range] }
    }
}

/// One thread's room for passages.
#[derive(Default)]
pub struct Reader {
    room: Scratch,
    cutter: Cutter,
}

impl Reader {
    /// The gold sentences of a passage that are to be scored, in order. `tally` is the run's.
    pub fn pair_up(&mut self, source: &Source, passage: &Passage, tally: &mut Tally) -> Result<Vec<Paired>, Halt> {
        let (pairing, mut shared) = (source.pairing, Remarks::default());
        let (mut golds, mut parses) = (Vec::new(), Vec::new());
        for number in passage.gold.clone() {
            if let Entry::Tree(tree) = source.job.gold.entry(number, &mut self.room, &mut Tally::default())? {
                golds.push(Sentence { tree: tree.clone(), origin: source.job.gold.origin(number) });
            }
        }
        for number in passage.test.clone() {
            match source.answer(passage.gold.start, number, &mut self.room, tally)? {
                Answer::Parse { tree, is_repaired } => {
                    shared.is_repaired |= is_repaired;
                    parses.push(Sentence { tree: tree.clone(), origin: source.job.runs[source.run].origin(number) });
                }
                Answer::None(failure) => shared.failure = Some(failure),
            }
        }
        if golds.is_empty() {
            return Ok(Vec::new());
        }
        let (gold, mut test) = (Tokens::new(&golds, pairing), Tokens::new(&parses, pairing));
        let mut ruler = None;
        if !parses.is_empty() {
            ruler = lay_out(source, &gold, &test)?;
            shared.failure = ruler.is_none().then_some(Failure::Mismatched);
        }
        let ruler = match ruler {
            Some(ruler) => {
                shared.has_other_breaks = golds.len() > 1 || parses.len() > 1;
                ruler
            }
            None => {
                test = Tokens::new(&[], pairing);
                Ruler::of_gold(&gold.text.tokens)
            }
        };
        let remarks = remarks(&gold, &ruler, &shared);
        if pairing.scores_arcs {
            return Ok(self.pair_dependencies(pairing, [gold, test], &ruler, remarks));
        }
        let [gold_ranges, test_ranges] = [gold, test].map(|side| side.ranges);
        let sides = [golds.into_iter().zip(gold_ranges), parses.into_iter().zip(test_ranges)];
        Ok(self.pair_phrases(pairing, sides, &ruler, remarks))
    }

    /// Each sentence comes with the places of its tokens, and is freed once it is laid out, since a passage can be long.
    fn pair_phrases<'a>(
        &mut self,
        pairing: &Pairing,
        sides: [impl Iterator<Item = (Sentence<'a>, Range<usize>)>; 2],
        ruler: &Ruler,
        remarks: Vec<Remarks>,
    ) -> Vec<Paired> {
        let [gold, test] = sides;
        let (mut golds, mut wanted) = (Vec::new(), Vec::new());
        for ((sentence, range), remarks) in gold.zip(remarks) {
            // A sentence of an unwanted length is laid out too, so that its neighbours do not get its brackets.
            if let Some(laid) = self.lay(pairing, &sentence, &ruler.gold[range]) {
                let is_wanted = is_of_wanted_length(&laid.tree, pairing);
                wanted.push(is_wanted.then_some((sentence.origin.number, remarks)));
                golds.push(laid);
            }
        }
        if golds.is_empty() {
            return Vec::new();
        }
        let parses: Vec<Laid> =
            test.filter_map(|(sentence, range)| self.lay(pairing, &sentence, &ruler.test[range])).collect();
        let fits: Vec<Fit> = match (&golds[..], &parses[..]) {
            ([gold], [parse]) if gold.stretches == parse.stretches => vec![Fit::SameTokens],
            _ => overlay::overlay(&golds, &parses).into_iter().map(Fit::Overlaid).collect(),
        };
        let mut by_sentence = vec![Vec::new(); golds.len()];
        for parse in parses {
            by_sentence[overlay::sentence_at(&golds, parse.stretches[0].start)].push(parse.tree);
        }
        let mut paired = Vec::new();
        for (((gold, fit), parses), wanted) in golds.into_iter().zip(fits).zip(by_sentence).zip(wanted) {
            let Some((number, remarks)) = wanted else { continue };
            let fit = if remarks.failure.is_some() { Fit::SameTokens } else { fit };
            paired.push(Paired { number, gold: gold.tree, parses, fit, remarks });
        }
        paired
    }

    /// A tree on those of its tokens that have a stretch; `None` if none has.
    fn lay(&mut self, pairing: &Pairing, sentence: &Sentence, stretches: &[Option<Stretch>]) -> Option<Laid> {
        self.cutter.keep_none(&sentence.tree);
        for (leaf, stretch) in sentence.spoken_leaves().zip(stretches) {
            self.cutter.kept[leaf.index()] = stretch.is_some();
        }
        let tree = self.cutter.cut(&sentence.tree, pairing)?.clone();
        Some(Laid { tree, stretches: stretches.iter().flatten().cloned().collect() })
    }

    fn pair_dependencies(
        &mut self,
        pairing: &Pairing,
        sides: [Tokens; 2],
        ruler: &Ruler,
        remarks: Vec<Remarks>,
    ) -> Vec<Paired> {
        let [mut gold, mut test] = sides;
        gold.text.lay(&ruler.gold);
        test.text.lay(&ruler.test);
        let start_of = |stretches: &[Option<Stretch>]| stretches.iter().flatten().next().map_or(0, |first| first.start);
        let starts: Vec<i32> = gold.ranges.iter().map(|range| start_of(&ruler.gold[range.clone()])).collect();
        let mut by_sentence = vec![Vec::new(); starts.len()];
        for (parse, range) in test.sentences.iter().zip(&test.ranges) {
            let start = start_of(&ruler.test[range.clone()]);
            let sentence = starts.partition_point(|&gold_start| gold_start <= start).saturating_sub(1);
            by_sentence[sentence].push(self.for_shape(pairing, parse));
        }
        let mut paired = Vec::new();
        let judged = attachment::judge(&gold.text, &test.text);
        for (((sentence, arcs), parses), remarks) in gold.sentences.iter().zip(judged).zip(by_sentence).zip(remarks) {
            let gold = self.for_shape(pairing, sentence);
            if !arcs.gold.is_empty() && is_of_wanted_length(&gold, pairing) {
                paired.push(Paired { number: sentence.origin.number, gold, parses, fit: Fit::Arcs(arcs), remarks });
            }
        }
        paired
    }

    /// A dependency tree as it is measured: without its punctuation, unless that counts or is all that it has.
    fn for_shape(&mut self, pairing: &Pairing, sentence: &Sentence) -> Tree {
        let tree = &sentence.tree;
        let is_punctuation = sentence.origin.file.dialect.punctuation_in(tree);
        self.cutter.keep_none(tree);
        for leaf in tree.leaves() {
            self.cutter.kept[leaf.index()] = pairing.options.keep_punct || !is_punctuation(leaf);
        }
        self.cutter.cut(tree, pairing).unwrap_or(tree).clone()
    }
}

/// The ruler of a passage, or `None` if its sides differ and that counts as a failed parse.
fn lay_out(source: &Source, gold: &Tokens, test: &Tokens) -> Result<Option<Ruler>, Halt> {
    let options = source.pairing.options;
    match Ruler::new(&gold.text.tokens, &test.text.tokens, options.align && source.is_settled) {
        Ok(ruler) => Ok(Some(ruler)),
        Err(_) if !source.is_settled => Err(Halt::NeedsPlan),
        Err(_) if options.skip_mismatched => Ok(None),
        Err(parting) => {
            Err(PairError::mismatch(&gold.spot(parting.gold), &test.spot(parting.test), options.align).into())
        }
    }
}

/// The remarks on each gold sentence, given those on the whole passage.
fn remarks(gold: &Tokens, ruler: &Ruler, shared: &Remarks) -> Vec<Remarks> {
    let mut all = vec![shared.clone(); gold.ranges.len()];
    for change in &ruler.changes {
        all[gold.sentence_of(change.gold)].has_changed_words = true;
    }
    let mut test_stretches = ruler.test.iter().flatten().peekable();
    for (remarks, range) in all.iter_mut().zip(&gold.ranges) {
        let counted = range.clone().filter(|&token| gold.text.tokens[token].role != Role::Punctuation);
        for (place, token) in counted.enumerate() {
            let Some(stretch) = &ruler.gold[token] else {
                remarks.dropped.push(place);
                continue;
            };
            while test_stretches.next_if(|other| other.end <= stretch.start).is_some() {}
            let is_cut_otherwise = |other: &&Stretch| other.start < stretch.end && *other != stretch;
            // A changed word may stand for several, which is counted as a change.
            let is_retokenised = !remarks.has_changed_words && test_stretches.peek().is_some_and(is_cut_otherwise);
            remarks.retokenised += usize::from(is_retokenised);
        }
    }
    all
}
