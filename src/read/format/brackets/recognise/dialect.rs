//! Tells a file's dialect from its first trees. The dialects that would accept nearly any text need evidence.

use std::collections::HashSet;

use super::super::can_have_lemma;
use super::sample::{Node, Sample};

/// Labels of clauses that only the CorpusSearch family has. They still mark trees that have lost their ids.
fn is_historical_clause(node: &Node) -> bool {
    // The Berkeley parser's output has `*` for `-`.
    match node.label {
        [b'I', b'P', b'-' | b'*', kind @ ..] => matches!(kind.first_chunk(), Some(b"MAT" | b"SUB" | b"INF")),
        [b'C', b'P', b'-' | b'*', kind @ ..] => matches!(kind.first_chunk(), Some(b"THT" | b"QUE" | b"REL")),
        _ => false,
    }
}

/// Labels that Penn's treebanks have, and the CorpusSearch family has not.
const PENN_LABELS: [&[u8]; 11] = [b"-NONE-", b"NN", b"NNS", b"NNP", b"DT", b"IN", b"JJ", b"CD", b"VBZ", b"UH", b"SBAR"];

/// The name of a dialect, or why none can be chosen.
type Verdict = Result<&'static str, &'static str>;

impl Sample<'_> {
    pub fn dialect(&self, is_psd: bool) -> Verdict {
        if self.is_greynir() {
            return if self.has_ids {
                Err("it has both Greynir's labels and CorpusSearch's (ID ..)")
            } else {
                Ok("greynir")
            };
        }
        if self.is_sejong() {
            return Ok("sejong");
        }
        if self.is_odd && self.has_words_in_brackets() {
            return Ok("bracketed-words");
        }
        if self.looks_unlabelled() {
            let phrases = self.count(|node| node.nodes > 0 && node.label.len() > 1 && node.has_phrase_label());
            if phrases > 1 && phrases * 10 > self.nodes.len() {
                return Err("it has labels of phrases, as in penn, and words under no label, as in unlabelled");
            }
            return Ok("unlabelled");
        }
        if self.is_odd
            && let Some(verdict) = self.judge_loose_words()
        {
            return verdict;
        }
        if self.has_phrases_for_tags() {
            return Ok("untagged");
        }
        self.penn_or_corpussearch(is_psd)
    }

    /// `(S (NP he) (VP ran))`: what stands over each word is the label of a phrase, and not always the same dummy.
    fn has_phrases_for_tags(&self) -> bool {
        let is_mark = |node: &Node| node.first_word.iter().all(u8::is_ascii_punctuation);
        let over_words = || self.nodes.iter().filter(|node| node.words > 0 && !is_mark(node));
        let first = over_words().next().map(|node| node.label);
        over_words().all(|node| node.has_phrase_label() && node.label != b"X")
            && over_words().any(|node| Some(node.label) != first)
    }

    pub fn is_greynir(&self) -> bool {
        let is_under = |node: &Node, label: &[u8]| self.parent(node).is_some_and(|parent| parent.label == label);
        self.has(|node| match node.label {
            b"grm" => true,
            b"ID-CORPUS" => is_under(node, b"META"),
            b"S-MAIN" | b"S-HEADING" => is_under(node, b"S0"),
            // Without function tags
            b"IP" => self.parent(node).is_some_and(|parent| parent.label == b"S" && is_under(parent, b"S0")),
            _ => false,
        })
    }

    /// Korean words with their tags, `새/NNG`, each alone under its label or joined to the next by `+`.
    fn is_sejong(&self) -> bool {
        let has_morphemes = |node: &Node| match node.first_word.rsplit(|&byte| byte == b'/').next() {
            Some(tag) => tag.len() < node.first_word.len() && tag.len() > 1 && tag.iter().all(u8::is_ascii_uppercase),
            None => false,
        };
        let is_korean = |node: &Node| node.first_word.first().is_some_and(|byte| (0xEA..=0xED).contains(byte));
        self.has(is_korean)
            && self.count(has_morphemes) * 2 > self.count(|node| node.words > 0)
            && self.count(Node::is_mixed) * 20 < self.nodes.len()
    }

    /// `(NN (word))`: nearly every innermost bracket is the only child of a tag, and holds no tag itself.
    fn has_words_in_brackets(&self) -> bool {
        let is_innermost = |node: &Node| node.nodes == 0 && !node.label.is_empty();
        let is_under_tag =
            |node: &Node| self.parent(node).is_some_and(|tag| tag.children() == 1 && tag.has_label_in_capitals());
        let innermost = self.count(is_innermost);
        let single_words = self.count(|node| is_innermost(node) && node.words == 0 && !node.has_label_in_capitals());
        let tagged_words = self.count(|node| node.is_tagged_word() && node.has_label_in_capitals());
        let under_tags = self.count(|node| is_innermost(node) && is_under_tag(node));
        under_tags * 3 > innermost * 2 && single_words * 3 > innermost && tagged_words * 4 <= innermost
    }

    /// Whether what comes first in the brackets is mostly written as labels are.
    fn has_labels_in_capitals(&self) -> bool {
        self.count(Node::has_label_in_capitals) * 2 >= self.count(|node| !node.label.is_empty())
    }

    /// Whether what comes first in the brackets is labels: by its looks or those of the roots, or since it is few words that come again.
    fn has_labels(&self) -> bool {
        let labels: Vec<&[u8]> = self.nodes.iter().map(|node| node.label).filter(|label| !label.is_empty()).collect();
        let is_label = |node: &Node| node.label.first().is_some_and(u8::is_ascii_digit) || node.has_phrase_label();
        let is_labelled_root = |node: &Node| {
            let is_root = self.parent(node).is_none_or(|parent| parent.depth == 0 && parent.label.is_empty());
            is_root
                && node.nodes > 0
                && (node.has_phrase_label() || (node.label.len() > 1 && node.has_label_in_capitals()))
        };
        self.has_labels_in_capitals()
            || self.trees_with(is_labelled_root) * 2 > self.trees
            || self.count(is_label) * 2 >= labels.len()
            || labels.iter().collect::<HashSet<_>>().len() * 5 <= labels.len()
    }

    fn looks_unlabelled(&self) -> bool {
        let has_bare_word = |node: &Node| node.label.is_empty() && node.words > 0;
        if self.is_odd {
            // A wrapper may hold a word beside a labelled phrase: `( (S ..) .)`.
            let wrapped = self.trees_with(|node| !node.label.is_empty() && node.nodes > 0);
            let inside = self.trees_with(|node| has_bare_word(node) && node.parent.is_some());
            let bare = self.trees_with(has_bare_word);
            if inside.max(bare.saturating_sub(wrapped)) * 4 > self.trees {
                return true;
            }
        }
        if self.has_labels_in_capitals() {
            return false;
        }
        // `(a (b (c d)))` and `((a b) (c d))` could be labelled, but no treebank has words for labels, and none that branch.
        let branches = |node: &Node| node.children() > 1;
        let is_deep = |node: &Node| node.depth > 1 + usize::from(self.nodes[0].label.is_empty());
        let only_chains = !self.has(|node| !node.label.is_empty() && branches(node))
            && self.has(|node| is_deep(node) || branches(node));
        let inner_branches = self.trees_with(|node| node.label.is_empty() && node.parent.is_some() && branches(node));
        only_chains
            || self.trees_with(has_bare_word) * 10 > self.trees
            || (inner_branches * 10 > self.trees && !self.has_labels())
    }

    /// Words that are not alone under their label are the rule in `untagged`, and slips elsewhere.
    fn judge_loose_words(&self) -> Option<Verdict> {
        const PARTLY_TAGGED: &str =
            "many of its words have tags, as in penn, but many stand bare beside phrases, as in untagged";
        const NO_LABELS: &str = "its brackets could start with labels, as in untagged, or with words, as in unlabelled";
        let is_loose = |node: &Node| node.children() > 1;
        let (words, loose) = (self.words_under(|_| true), self.words_under(is_loose));
        let mixed_trees = self.trees_with(Node::is_mixed);
        if loose > 1 && loose * 6 > words {
            let are_mixed = mixed_trees * 4 > self.trees;
            if (are_mixed || loose * 2 > words) && !self.has_labels() {
                return Some(Err(NO_LABELS));
            }
            let over_nodes: HashSet<&[u8]> =
                self.nodes.iter().filter(|node| node.nodes > 0).map(|node| node.label).collect();
            let is_tag =
                |node: &Node| node.is_tagged_word() && !node.has_phrase_label() && !over_nodes.contains(node.label);
            let tagged = self.words_under(is_tag);
            let loose_in_phrases = self.words_under(|node| is_loose(node) && node.has_phrase_label());
            if (are_mixed || loose_in_phrases * 2 > words) && tagged * 3 <= words {
                return Some(Ok("untagged"));
            }
            if are_mixed && tagged * 2 <= words && !self.has(is_historical_clause) {
                return Some(Err(PARTLY_TAGGED));
            }
        }
        (mixed_trees >= 5 && mixed_trees * 10 > self.trees && !self.has_ids).then_some(Err(PARTLY_TAGGED))
    }

    fn penn_or_corpussearch(&self, is_psd: bool) -> Verdict {
        let is_marked = self.has_ids || is_psd;
        let is_historical = self.has(is_historical_clause)
            || (is_marked && self.has(|node| node.label == b"C" && node.first_word == b"0"));
        let has_none_tag = self.has(|node| node.label == b"-NONE-");
        if is_historical && has_none_tag && is_marked {
            return Err("it has -NONE- tags, as in penn, and the labels and the ids or extension of corpussearch");
        }
        let is_penn =
            || self.has(|node| PENN_LABELS.contains(&node.label) || (matches!(node.label, b"S" | b"SYM") && !is_psd));
        Ok(if (is_historical && !has_none_tag) || (is_marked && !is_penn()) { "corpussearch" } else { "penn" })
    }

    /// Whether nearly every word that starts with a letter has this mark inside it.
    pub fn has_lemmas_after(&self, mark: u8) -> bool {
        let is_word = |node: &Node| {
            let first = node.first_word.first();
            first.is_some_and(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii()) && can_have_lemma(node.label)
        };
        let marked = self.count(|node| is_word(node) && node.first_word[1..].contains(&mark));
        marked > 1 && marked * 5 >= self.count(is_word) * 4
    }

    /// Whether labels are CCG's categories, such as `S\NP`.
    pub fn has_slash_categories(&self) -> bool {
        let is_category =
            |node: &Node| node.label.windows(2).any(|pair| pair[0] == b'\\' && pair[1].is_ascii_uppercase());
        self.trees_with(|node| node.label.len() > 3 && node.children() > 0 && is_category(node)) * 4 > self.trees
    }
}
