//! Without look-ahead, a phrase is a target only once it is certain (the thesis's Table 3.2).
//!
//! `N` may be a whole NP or the start of `N who ..`, so the target at `N` is the word itself.

use foldhash::{HashMap, HashSet};

use super::sample::{Node, Sample, Sentence};

/// The symbols on top of an LR parser's stack; `None` is its bottom.
type Top = Vec<Option<Node>>;

/// One decision of an LR parser.
struct Decision<'a> {
    word: usize,
    stack: &'a [Option<Node>],
    /// The phrase that it makes; `None` if it shifts.
    made: Option<usize>,
}

fn replay(sample: &Sample, sentence: &Sentence, mut visit: impl FnMut(Decision)) {
    let (mut stack, mut phrases) = (vec![None], sentence.phrases.iter().copied());
    for (word, (&class, &target)) in sentence.words.iter().zip(&sentence.targets).enumerate() {
        let mut top = Node::Word(class);
        stack.push(Some(top));
        while top != target
            && let Some(phrase) = phrases.next()
        {
            visit(Decision { word, stack: &stack, made: Some(phrase) });
            stack.truncate(stack.len() - sample.phrases[phrase].children.len());
            top = Node::Phrase(phrase);
            stack.push(Some(sample.symbol(top)));
        }
        if word + 1 < sentence.words.len() {
            visit(Decision { word, stack: &stack, made: None });
        }
    }
}

/// A phrase's children and the one symbol before them.
fn context<'a>(sample: &Sample, stack: &'a [Option<Node>], phrase: usize) -> &'a [Option<Node>] {
    &stack[stack.len() - sample.phrases[phrase].children.len() - 1..]
}

/// The contexts in which the training sentences both make a phrase and do something else.
#[derive(Debug, Default)]
pub struct Undecided(HashSet<Top>);

impl Undecided {
    pub fn new(sample: &Sample) -> Self {
        let mut rules = HashMap::<Top, usize>::default();
        for sentence in &sample.sentences {
            replay(sample, sentence, |Decision { stack, made, .. }| {
                rules.extend(made.map(|phrase| (context(sample, stack, phrase).to_vec(), sample.phrases[phrase].rule)));
            });
        }
        let (longest, mut found) = (rules.keys().map(Vec::len).max().unwrap_or(0), HashSet::default());
        for sentence in &sample.sentences {
            replay(sample, sentence, |Decision { stack, made, .. }| {
                let tops = (stack.len().saturating_sub(longest)..stack.len()).map(|start| &stack[start..]);
                let done = made.map(|phrase| sample.phrases[phrase].rule);
                found.extend(
                    tops.filter(|&top| rules.get(top).is_some_and(|&rule| done != Some(rule))).map(<[_]>::to_vec),
                );
            });
        }
        Self(found)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Lowers each target to the largest subtree that is certain. The last stays the whole tree.
    pub fn hold_back(&self, sample: &mut Sample) {
        for index in 0..sample.sentences.len() {
            let sentence = &sample.sentences[index];
            let mut targets: Vec<_> = sentence.words.iter().copied().map(Node::Word).collect();
            let mut waiting_at = None;
            replay(sample, sentence, |Decision { word, stack, made }| {
                let Some(phrase) = made.filter(|_| waiting_at != Some(word)) else { return };
                if word + 1 < targets.len() && self.0.contains(context(sample, stack, phrase)) {
                    waiting_at = Some(word);
                } else {
                    targets[word] = Node::Phrase(phrase);
                }
            });
            sample.sentences[index].targets = targets;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grammar::Grammar;
    use crate::parser::srn::sample::Alphabet;

    #[test]
    fn targets_are_those_of_the_thesis_tables() {
        let trees = crate::read::collect(&Grammar::built_in("english").unwrap().list(0..=7).unwrap()).unwrap().0;
        let example = trees.iter().position(|tree| tree.words().eq("N who Vt N Vi .".split(' '))).unwrap();
        let mut alphabet = Alphabet::new(&trees);
        let mut sample = Sample::new(&trees, &mut alphabet);
        let targets = |sample: &Sample| {
            let name = |&node: &Node| match sample.symbol(node) {
                Node::Word(class) => &alphabet.classes[class],
                Node::Phrase(label) => &alphabet.labels[label],
            };
            sample.sentences[example].targets.iter().map(name).collect::<Vec<_>>().join(" ")
        };
        assert_eq!(targets(&sample), "N who Vt NP VP S");
        Undecided::new(&sample).hold_back(&mut sample);
        assert_eq!(targets(&sample), "N who Vt N VP S");
    }
}
