//! From words with heads to a tree: each word with dependents makes one flat phrase of itself and them.

use super::columns::{Labelling, Multiword, NONE, Source, WordNote, without_subtype};
use super::links::{Links, WRAPPER, find_cycle};
use super::{Kind, Span, Tree, TreeBuilder};

/// The part-of-speech tags of Universal Dependencies, with the `CONJ` of its first version.
const UNIVERSAL_TAGS: [&str; 18] = [
    "ADJ", "ADP", "ADV", "AUX", "CCONJ", "CONJ", "DET", "INTJ", "NOUN", "NUM", "PART", "PRON", "PROPN", "PUNCT",
    "SCONJ", "SYM", "VERB", "X",
];

/// Whether a tag is one of Universal Dependencies.
pub(crate) fn is_universal_tag(tag: &str) -> bool {
    UNIVERSAL_TAGS.contains(&tag)
}

/// One word. Its spans point into a builder's text.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Row {
    pub form: Span,
    pub tag: Span,
    /// The place of its head, from 0; `None` for a root.
    pub head: Option<u32>,
    pub relation: Span,
    /// Its line in a CoNLL file, if it comes from one.
    pub line: Span,
}

/// What a word's dependents say about its phrase.
#[derive(Clone, Copy, Debug, Default)]
struct Dependents {
    any: bool,
    make_a_clause: bool,
    mark_case: bool,
}

/// The words of one sentence, and room to turn them into a tree.
#[derive(Clone, Debug, Default)]
pub(crate) struct Dependencies {
    pub rows: Vec<Row>,
    pub multiwords: Vec<Multiword>,
    source: Option<Source>,
    dependents: Vec<Dependents>,
    /// One number for each word, whose meaning each step gives.
    numbers: Vec<u32>,
    links: Links,
}

impl Dependencies {
    pub fn clear(&mut self) {
        self.rows.clear();
        self.multiwords.clear();
        self.source = None;
    }

    /// Says that the rows are those of this record, in the ten columns of CoNLL-U.
    pub fn set_source(&mut self, record: Span) {
        self.source = Some(Source { record, is_unchanged: true });
    }

    /// Takes the words of a dependency tree, for a builder that shares its text.
    pub(super) fn copy_from(&mut self, tree: &Tree) {
        self.clear();
        for (&leaf, note) in tree.columns.leaves.iter().zip(&tree.columns.notes) {
            let (node, head) = (tree.node(leaf), (note.head != NONE).then_some(note.head));
            self.rows.push(Row { form: node.word, tag: node.label, head, relation: note.relation, line: note.line });
        }
        self.multiwords.extend_from_slice(&tree.columns.multiwords);
        self.source = tree.columns.source;
    }

    /// The place of a word that depends on itself, if there is one. Every head must be a word.
    pub fn find_cycle(&mut self) -> Option<usize> {
        let rows = &self.rows;
        find_cycle(rows.len(), |place| rows[place].head.map(|head| head as usize), &mut self.numbers)
    }

    /// Removes the words that `keep` refuses, given each place and row in turn. Their dependents pass to the nearest
    /// kept ancestor, and a multiword token goes when one of its words does. There must be no cycle.
    pub fn retain(&mut self, mut keep: impl FnMut(usize, &Row) -> bool) {
        let mut new_places = std::mem::take(&mut self.numbers);
        new_places.clear();
        let mut kept = 0;
        for (place, row) in self.rows.iter().enumerate() {
            let stays = keep(place, row);
            new_places.push(if stays { kept } else { NONE });
            kept += u32::from(stays);
        }
        for place in 0..self.rows.len() {
            self.skip_removed_heads(place, &new_places);
        }
        for (place, &new_place) in new_places.iter().enumerate() {
            if new_place != NONE {
                let row = self.rows[place];
                self.rows[new_place as usize] = Row { head: row.head.map(|head| new_places[head as usize]), ..row };
            }
        }
        if (kept as usize) < self.rows.len() {
            self.source = self.source.map(Source::changed);
        }
        self.rows.truncate(kept as usize);
        self.multiwords.retain_mut(|token| {
            let places = &new_places[token.places.range()];
            let is_whole = !places.contains(&NONE);
            if is_whole {
                token.places = Span { start: places[0], end: places[0] + places.len() as u32 };
            }
            is_whole
        });
        self.numbers = new_places;
    }

    /// Ties a word to its nearest kept ancestor, and the removed words on the way too, so no path is climbed twice.
    #[inline]
    fn skip_removed_heads(&mut self, place: usize, new_places: &[u32]) {
        let removed = |head: Option<u32>| head.map(|head| head as usize).filter(|&head| new_places[head] == NONE);
        let mut ancestor = self.rows[place].head;
        while let Some(gone) = removed(ancestor) {
            ancestor = self.rows[gone].head;
        }
        let mut passed = std::mem::replace(&mut self.rows[place].head, ancestor);
        while let Some(gone) = removed(passed) {
            passed = std::mem::replace(&mut self.rows[gone].head, ancestor);
        }
    }

    /// Writes the tree into a builder that has just been started. There must be no cycle.
    pub fn build(&mut self, labelling: Labelling, into: &mut TreeBuilder) {
        self.survey_dependents(into);
        let labels = UniversalLabels::store(into);
        self.links.start();
        // For each word, the phrase that it heads.
        let phrases = &mut self.numbers;
        phrases.clear();
        for (row, &dependents) in self.rows.iter().zip(&self.dependents) {
            phrases.push(match labelling {
                _ if !dependents.any => NONE,
                Labelling::Universal => self.links.phrase(labels.of(into.text(row.tag), dependents), WRAPPER),
                Labelling::HeadTag => self.links.phrase(row.tag, WRAPPER),
            });
        }
        for (row, &own_phrase) in self.rows.iter().zip(phrases.iter()) {
            let mut parent = row.head.map_or(WRAPPER, |head| phrases[head as usize]);
            if own_phrase != NONE {
                self.links.set_parent(own_phrase, parent);
                parent = own_phrase;
            }
            self.links.leaf(row.tag, row.form, Kind::Word, parent);
            self.links.annotate(WordNote { head: row.head.unwrap_or(NONE), relation: row.relation, line: row.line });
        }
        self.links.build(into);
        into.tree.columns.multiwords.extend_from_slice(&self.multiwords);
        into.tree.columns.labelling = Some(labelling);
        into.tree.columns.source = self.source;
    }

    fn survey_dependents(&mut self, builder: &TreeBuilder) {
        self.dependents.clear();
        self.dependents.resize(self.rows.len(), Dependents::default());
        for row in &self.rows {
            let Some(head) = row.head else { continue };
            let (dependents, relation) = (&mut self.dependents[head as usize], builder.text(row.relation));
            let relation = without_subtype(relation);
            dependents.any = true;
            dependents.make_a_clause |= matches!(relation, "nsubj" | "csubj" | "cop");
            dependents.mark_case |= relation == "case";
        }
    }
}

/// Where the labels of [`Labelling::Universal`] stand in a builder's text.
#[derive(Clone, Copy)]
struct UniversalLabels(usize);

impl UniversalLabels {
    /// Each label has four bytes. The spaces at the end let [`Tree::label_code`] read eight at once.
    const TEXT: &str = "S   PP  NP  ADJPADVPXP      ";

    fn store(into: &mut TreeBuilder) -> Self {
        Self(into.store(Self::TEXT).start as usize)
    }

    #[inline]
    fn of(self, head_tag: &str, dependents: Dependents) -> Span {
        let (slot, label) = match head_tag {
            "VERB" | "AUX" => (0, "S"),
            _ if dependents.make_a_clause => (0, "S"),
            _ if dependents.mark_case => (1, "PP"),
            "NOUN" | "PROPN" | "PRON" => (2, "NP"),
            "ADJ" => (3, "ADJP"),
            "ADV" => (4, "ADVP"),
            _ => (5, "XP"),
        };
        let start = self.0 + 4 * slot;
        Span::new(start, start + label.len())
    }
}
