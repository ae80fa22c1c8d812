//! Scores of parts of the test set: by length, by embedding, by label, by relation and by distance.

use std::collections::BTreeMap;
use std::fmt;

use foldhash::HashMap;

use super::ledger::Ledger;
use crate::score::attachment::{Arc, Arcs, Verdict};
use crate::score::metric::{HEAD_RECALL, LABELLED_F1, LABELLED_RECALL, LAS, SENTENCE_SPAN_F1, SPAN_RECALL, UAS};
use crate::score::{Metric, Scorer, Sum, Sums};

const LENGTH_STEP: usize = 5;

/// Where the last group starts, which has no end.
const LONGEST: usize = 51;
const MOST_EMBEDDED: usize = 5;
const FARTHEST: usize = 10;

const SENTENCE_COLUMNS: &[Sum] = &[
    Sum::Sentences,
    Sum::Tokens,
    Sum::Gold,
    Sum::Test,
    Sum::Labelled,
    Sum::Unlabelled,
    Sum::LongSentences,
    Sum::SentenceF1,
];
const LABEL_COLUMNS: &[Sum] = &[Sum::Gold, Sum::Labelled, Sum::GoldSpans, Sum::SharedSpans, Sum::Test];
const ARC_COLUMNS: &[Sum] = &[Sum::Gold, Sum::Labelled, Sum::Unlabelled, Sum::Test];

/// A part of the test set.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Part {
    /// The sentences with this many words or up to four more. From 51 on they are one part.
    Length(usize),
    /// The sentences whose gold has this center embedding. From 5 on they are one part.
    Embedding(usize),
    /// The brackets with this base label.
    Label(String),
    /// The words with this relation.
    Relation(String),
    /// The words that are this far from their head. From 10 on they are one part.
    Distance(usize),
}

/// As in the names of metrics: `length=1-5`, `label=NP`.
impl fmt::Display for Part {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Length(LONGEST) => write!(out, "length={LONGEST}+"),
            Self::Length(least) => write!(out, "length={least}-{}", least + LENGTH_STEP - 1),
            Self::Embedding(MOST_EMBEDDED) => write!(out, "center_embedding={MOST_EMBEDDED}+"),
            Self::Embedding(depth) => write!(out, "center_embedding={depth}"),
            Self::Label(label) => write!(out, "label={label}"),
            Self::Relation(relation) => write!(out, "relation={relation}"),
            Self::Distance(FARTHEST) => write!(out, "distance={FARTHEST}+"),
            Self::Distance(distance) => write!(out, "distance={distance}"),
        }
    }
}

impl Part {
    /// Whether it is made of whole sentences.
    pub(crate) fn has_sentences(&self) -> bool {
        matches!(self, Self::Length(_) | Self::Embedding(_))
    }

    /// Its label or relation, if it is one.
    pub(crate) fn name(&self) -> Option<&str> {
        match self {
            Self::Label(name) | Self::Relation(name) => Some(name),
            _ => None,
        }
    }

    /// The scores that are taken of it.
    pub(crate) fn metrics(&self, of_arcs: bool) -> &'static [&'static Metric] {
        match self {
            Self::Label(_) => &[LABELLED_RECALL, SPAN_RECALL],
            Self::Relation(_) => &[LAS, HEAD_RECALL],
            _ if of_arcs => &[LAS, UAS],
            _ => &[LABELLED_F1, SENTENCE_SPAN_F1],
        }
    }
}

/// One run's sums for each part.
#[derive(Default)]
pub struct Parts {
    by_length: Vec<Ledger>,
    by_embedding: Vec<Ledger>,
    /// By the scorer's numbers.
    by_label: Vec<Ledger>,
    by_distance: Vec<Ledger>,
    by_relation: HashMap<String, Ledger>,
}

#[inline]
fn slot<'a>(ledgers: &'a mut Vec<Ledger>, place: usize, columns: &'static [Sum]) -> &'a mut Ledger {
    if ledgers.len() <= place {
        ledgers.resize(place + 1, Ledger::new(columns));
    }
    &mut ledgers[place]
}

#[inline]
fn add_flags<const WIDTH: usize>(row: &mut [u64], flags: [bool; WIDTH]) {
    for (cell, flag) in row.iter_mut().zip(flags) {
        *cell += u64::from(flag);
    }
}

impl Parts {
    pub fn add_sentence(&mut self, unit: usize, sums: &Sums, embedding: usize) {
        let length = (sums[Sum::Tokens] as usize).min(LONGEST);
        slot(&mut self.by_length, (length - 1) / LENGTH_STEP, SENTENCE_COLUMNS).add(unit, sums);
        slot(&mut self.by_embedding, embedding.min(MOST_EMBEDDED), SENTENCE_COLUMNS).add(unit, sums);
    }

    /// Adds the brackets that were scored last.
    pub fn add_brackets(&mut self, unit: usize, scorer: &Scorer) {
        for found in scorer.findings() {
            let row = slot(&mut self.by_label, found.label, LABEL_COLUMNS).row(unit);
            add_flags(row, [true, found.is_matched, found.is_inner, found.is_inner & found.span_is_found]);
        }
        // Only the total of these is used, and dummy labels can be many.
        for label in scorer.test_labels() {
            add_flags(slot(&mut self.by_label, label, LABEL_COLUMNS).row(0), [false, false, false, false, true]);
        }
    }

    pub fn add_arcs(&mut self, unit: usize, arcs: &Arcs) {
        for arc in &arcs.gold {
            self.add_arc(unit, arc, [true, arc.verdict == Verdict::Right, arc.verdict > Verdict::WrongHead, false]);
        }
        for arc in &arcs.test {
            self.add_arc(unit, arc, [false, false, false, true]);
        }
    }

    fn add_arc(&mut self, unit: usize, arc: &Arc, flags: [bool; 4]) {
        if let Some(distance) = arc.distance {
            add_flags(slot(&mut self.by_distance, distance.min(FARTHEST), ARC_COLUMNS).row(unit), flags);
        }
        match self.by_relation.get_mut(&arc.relation) {
            Some(ledger) => add_flags(ledger.row(unit), flags),
            None => add_flags(
                self.by_relation.entry(arc.relation.clone()).or_insert(Ledger::new(ARC_COLUMNS)).row(unit),
                flags,
            ),
        }
    }

    pub fn finish(self, scorer: &Scorer) -> BTreeMap<Part, Ledger> {
        let mut parts = BTreeMap::new();
        let mut add = |ledgers: Vec<Ledger>, part: &dyn Fn(usize) -> Part| {
            parts.extend(ledgers.into_iter().enumerate().map(|(place, ledger)| (part(place), ledger)));
        };
        add(self.by_length, &|place| Part::Length(1 + place * LENGTH_STEP));
        add(self.by_embedding, &Part::Embedding);
        add(self.by_label, &|number| Part::Label(scorer.label(number)));
        add(self.by_distance, &Part::Distance);
        parts.extend(self.by_relation.into_iter().map(|(relation, ledger)| (Part::Relation(relation), ledger)));
        parts
    }
}
