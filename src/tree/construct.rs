//! Trees from what parsers give in memory: heads, spans, or places.

use std::cmp::Reverse;

use super::{Dependencies, Labelling, Row, Span, Tree, TreeBuilder, is_universal_tag, transform};

/// Why heads, spans or places make no tree.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// There is no word.
    #[error("a tree needs at least one word")]
    NoWords,
    /// The head of this word, counted from 1, is past the last word.
    #[error("the head of word {0} is not in the sentence; words are counted from 1, and a root has the head 0")]
    MissingHead(usize),
    /// This word, counted from 1, is its own ancestor.
    #[error("the heads form a cycle through word {0}; words are counted from 1, and a root has the head 0")]
    Cycle(usize),
    /// This span is empty or ends past the last word.
    #[error("the span {0:?} is empty or passes the last word; a span counts from 0 and leaves out its end")]
    BadSpan((usize, usize)),
    /// These spans overlap, and neither holds the other.
    #[error("the spans {0:?} and {1:?} cross")]
    CrossingSpans((usize, usize), (usize, usize)),
    /// The places are not the numbers from 0 to the last word, each once.
    #[error("each of the {0} words needs a place of its own, counted from 0")]
    BadPlaces(usize),
}

impl Tree {
    /// A dependency tree from rows of form, tag, head and relation. As in CoNLL-U, words are counted from 1 and a
    /// root has the head 0. Punctuation stays.
    ///
    /// Phrases are labelled S, NP, PP and so on if all tags are universal, and else with the tag of their head.
    ///
    /// ```
    /// let tree = treeshape::Tree::from_dependencies([("owls", "NOUN", 2, "nsubj"), ("hunt", "VERB", 0, "root")])?;
    /// assert_eq!(tree.to_string(), "(S (NOUN owls) (VERB hunt))");
    /// assert_eq!(tree.head_places().collect::<Vec<_>>(), [Some(1), None]);
    /// # Ok::<(), treeshape::tree::BuildError>(())
    /// ```
    pub fn from_dependencies<Text: AsRef<str>>(
        rows: impl IntoIterator<Item = (Text, Text, usize, Text)>,
    ) -> Result<Self, BuildError> {
        let rows: Vec<_> = rows.into_iter().collect();
        let (mut builder, mut words) = (TreeBuilder::new(), Dependencies::default());
        for (place, (form, tag, head, relation)) in rows.iter().enumerate() {
            if *head > rows.len() {
                return Err(BuildError::MissingHead(place + 1));
            }
            let [form, tag, relation] = [form, tag, relation].map(|text| builder.store(text.as_ref()));
            words.rows.push(Row { form, tag, head: (*head as u32).checked_sub(1), relation, line: Span::default() });
        }
        if let Some(place) = words.find_cycle() {
            return Err(BuildError::Cycle(place + 1));
        }
        let is_universal = rows.iter().all(|(_, tag, ..)| is_universal_tag(tag.as_ref()));
        words.build(if is_universal { Labelling::Universal } else { Labelling::HeadTag }, &mut builder);
        builder.finish().cloned().ok_or(BuildError::NoWords)
    }

    /// A tree without labels or tags, from spans in any order. A span `(1, 3)` holds the second and third word.
    /// The span of the whole sentence is implied; repeated spans and those of one word add nothing.
    ///
    /// ```
    /// let tree = treeshape::Tree::from_spans(&["owls", "hunt", "mice"], [(1, 3)])?;
    /// assert_eq!(tree.phrases().map(|phrase| tree.span(phrase)).collect::<Vec<_>>(), [0..3, 1..3]);
    /// # Ok::<(), treeshape::tree::BuildError>(())
    /// ```
    pub fn from_spans(
        words: &[impl AsRef<str>],
        spans: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<Self, BuildError> {
        let is_one_word = |&(start, end): &(usize, usize)| start < words.len() && end == start + 1;
        let mut spans: Vec<_> = spans.into_iter().filter(|span| !is_one_word(span)).collect();
        spans.sort_unstable();
        spans.dedup();
        let leaves: Vec<_> = words.iter().map(|word| ("", word.as_ref())).collect();
        Self::from_labelled_spans(&leaves, spans.into_iter().map(|(start, end)| (start, end, "")))
    }

    /// A tree from leaves, each a tag and a word, and from spans with their labels. Every span makes a phrase;
    /// of two over the same words, the one given first is the higher.
    pub fn from_labelled_spans<Text: AsRef<str>>(
        leaves: &[(Text, Text)],
        spans: impl IntoIterator<Item = (usize, usize, Text)>,
    ) -> Result<Self, BuildError> {
        let mut spans: Vec<_> = spans.into_iter().collect();
        if let Some(&(start, end, _)) = spans.iter().find(|(start, end, _)| start >= end || *end > leaves.len()) {
            return Err(BuildError::BadSpan((start, end)));
        }
        spans.sort_by_key(|&(start, end, _)| (start, Reverse(end)));
        let mut waiting = spans.into_iter().peekable();
        let (mut builder, mut open) = (TreeBuilder::new(), Vec::<(usize, usize)>::new());
        for (place, (tag, word)) in leaves.iter().enumerate() {
            while let Some((start, end, label)) = waiting.next_if(|(start, ..)| *start == place) {
                if let Some(&outer) = open.last().filter(|(_, outer_end)| *outer_end < end) {
                    return Err(BuildError::CrossingSpans(outer, (start, end)));
                }
                builder.open(label.as_ref());
                open.push((start, end));
            }
            builder.leaf(tag.as_ref(), word.as_ref());
            while open.pop_if(|(_, end)| *end == place + 1).is_some() {
                builder.close();
            }
        }
        builder.finish().cloned().ok_or(BuildError::NoWords)
    }

    /// The same phrases over words that stand elsewhere, which makes a tree with gaps. `places` has the place in the
    /// sentence of each of [`Tree::leaves`].
    ///
    /// ```
    /// let tree: treeshape::Tree = "(S (N she) (VP (V woke) (PRT up)) (N him))".parse()?;
    /// let tree = tree.with_places(&[0, 1, 3, 2])?;
    /// assert!(tree.has_gaps());
    /// assert_eq!(tree.words().collect::<Vec<_>>(), ["she", "woke", "him", "up"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_places(&self, places: &[usize]) -> Result<Self, BuildError> {
        let mut sorted = places.to_vec();
        sorted.sort_unstable();
        if !sorted.into_iter().eq(0..self.leaf_count()) {
            return Err(BuildError::BadPlaces(self.leaf_count()));
        }
        Ok(transform::reorder(self, |leaf| places[self.span(leaf).start], &mut TreeBuilder::new()).clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The last three words belong to the first, so its phrase has a gap.
    fn hearing() -> Tree {
        Tree::from_dependencies([
            ("hearings", "NOUN", 2, "nsubj:pass"),
            ("start", "VERB", 0, "root"),
            ("-", "PUNCT", 1, "punct"),
            ("on", "ADP", 5, "case"),
            ("owls", "NOUN", 3, "nmod"),
        ])
        .unwrap()
    }

    fn heads(tree: &Tree) -> Vec<usize> {
        tree.leaves_in_order().map(|leaf| tree.head(leaf).map_or(0, |head| tree.place(head) + 1)).collect()
    }

    #[test]
    fn children_stand_in_the_order_of_their_first_words() {
        let tree = hearing();
        let leaves: Vec<_> = tree.leaves().map(|leaf| tree.word(leaf)).collect();
        assert_eq!(leaves, ["hearings", "-", "on", "owls", "start"]);
        assert_eq!(tree.words().collect::<Vec<_>>(), ["hearings", "start", "-", "on", "owls"]);
        assert_eq!(heads(&tree), [2, 0, 1, 5, 3]);
        let phrases = tree.phrases().map(|phrase| (tree.label(phrase), tree.word(tree.head_child(phrase).unwrap())));
        assert_eq!(phrases.collect::<Vec<_>>(), [("S", "start"), ("NP", "hearings"), ("XP", "-"), ("PP", "owls")]);
    }

    #[test]
    fn transforms_keep_places_heads_and_relations() {
        let (tree, mut builder) = (hearing(), TreeBuilder::new());
        assert_eq!(transform::strip_function_tags(&tree, &mut builder), &tree);
        assert_eq!(transform::collapse_unary(&tree, &mut builder), &tree);
        let mirrored = transform::mirror(&tree, &mut builder).clone();
        assert_eq!(heads(&mirrored), [3, 1, 5, 0, 4]);
        assert_eq!(transform::mirror(&mirrored, &mut builder), &tree);
        let cut = transform::retain_leaves(&tree, |leaf| tree.label(leaf) != "PUNCT", &mut builder).unwrap();
        assert_eq!(heads(cut), [2, 0, 4, 1]);
        assert_eq!(cut.leaves().map(|leaf| cut.base_relation(leaf)).next(), Some("nsubj"));
    }

    #[test]
    fn removing_a_word_closes_its_gap_and_can_reorder_children() {
        let tree: Tree = "(S (VP (A a) (C c)) (B b))".parse().unwrap();
        let (tree, mut builder) = (tree.with_places(&[0, 2, 1]).unwrap(), TreeBuilder::new());
        let cut = transform::retain_leaves(&tree, |leaf| tree.word(leaf) != "a", &mut builder).unwrap();
        assert_eq!((cut.to_string().as_str(), cut.has_gaps()), ("(S (B b) (VP (C c)))", false));
    }

    #[test]
    fn what_makes_no_tree_is_refused() {
        let with_heads = |heads: [usize; 2]| Tree::from_dependencies(heads.map(|head| ("a", "X", head, "dep")));
        assert_eq!(with_heads([2, 1]), Err(BuildError::Cycle(1)));
        assert_eq!(with_heads([0, 3]), Err(BuildError::MissingHead(2)));
        assert!(with_heads([0, 0]).unwrap().root_is_wrapper());
        let words = ["a", "b", "c"];
        assert_eq!(Tree::from_spans(&words, [(1, 3), (0, 2)]), Err(BuildError::CrossingSpans((0, 2), (1, 3))));
        assert_eq!(Tree::from_spans(&words, [(3, 4)]), Err(BuildError::BadSpan((3, 4))));
        assert_eq!(hearing().with_places(&[0, 1, 2, 3, 3]), Err(BuildError::BadPlaces(5)));
    }
}
