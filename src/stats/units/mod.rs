//! The one rule for what is resampled.
//!
//! Sentences of one text resemble each other, so an error bar must treat them as a whole. The *units* are:
//!
//! - the documents, if there are three or more;
//! - otherwise 16 stretches of consecutive trees;
//! - single trees, if the user says that they are independent, or if they are random.
//!
//! Which case holds is known only after a pass. So [`ByUnit`] keeps sums for small pieces of the source, and joins
//! pieces whenever there are too many. How they end up joined depends only on which trees were seen, and not on
//! their order, so threads and shards can be added up exactly. [`Units`] then assigns each piece to its unit.

mod partition;
mod pieces;

use serde::{Deserialize, Serialize};

pub use partition::Units;
pub use pieces::{ByUnit, Numbered};

use crate::read::Origin;

/// What is taken to be independent.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::EnumString,
    strum::VariantArray,
    strum::IntoStaticStr,
    strum::EnumMessage,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Unit {
    /// Documents, or stretches of consecutive trees if there are fewer than three
    #[default]
    Document,
    /// Single trees, for sentences that were sampled or shuffled
    Tree,
}

/// The text that all files of a sentence or two form together.
const FRAGMENTS: u64 = u64::MAX;

/// Where a tree stands, as far as its unit goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// The number of its document, or [`FRAGMENTS`]. An independent tree is a document of its own.
    text: u64,
    /// How far into that text it is.
    position: u64,
    is_independent: bool,
}

impl Place {
    /// The place of an independent tree with this number.
    pub fn independent(number: u64) -> Self {
        Self { text: number, position: 0, is_independent: true }
    }

    /// The place of the entry with this origin.
    #[inline]
    pub fn of(origin: Origin, unit: Unit) -> Self {
        let document = origin.document;
        if unit == Unit::Tree || document.independent {
            Self::independent(origin.number)
        } else if document.is_fragment {
            Self { text: FRAGMENTS, position: document.number, is_independent: false }
        } else {
            Self { text: document.number, position: origin.number - document.first_entry, is_independent: false }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::Additive;

    fn places(lengths: &[u64]) -> Vec<Place> {
        let document =
            |(text, &length)| (0..length).map(move |position| Place { text, position, is_independent: false });
        (0..).zip(lengths).flat_map(document).collect()
    }

    fn fragments(count: u64) -> Vec<Place> {
        (0..count).map(|position| Place { text: FRAGMENTS, position, is_independent: false }).collect()
    }

    fn counted<'a>(places: impl IntoIterator<Item = &'a Place>) -> ByUnit<u64> {
        let mut by_unit = ByUnit::default();
        for &place in places {
            *by_unit.at(place) += 1;
        }
        by_unit
    }

    fn sizes(places: &[Place]) -> (String, Vec<u64>) {
        let by_unit = counted(places);
        let units = by_unit.units();
        (units.describe(), units.sums(by_unit))
    }

    #[test]
    fn three_documents_are_the_units_and_fewer_are_cut_into_stretches() {
        assert_eq!(sizes(&places(&[500, 3, 70])), ("3 documents".to_owned(), vec![500, 3, 70]));
        assert_eq!(sizes(&places(&[1024])), ("16 stretches of consecutive trees".to_owned(), vec![64; 16]));
        assert_eq!(sizes(&places(&[768, 256])).1, vec![64; 16]);
        assert_eq!(sizes(&places(&[5])).1, vec![1; 5]);
    }

    #[test]
    fn tiny_files_are_joined() {
        assert_eq!(sizes(&fragments(1024)).1, vec![64; 16]);
        assert_eq!(sizes(&[places(&[50, 50, 50]), fragments(4)].concat()).1, [50, 50, 50, 4]);
    }

    #[test]
    fn many_documents_are_dealt_into_a_fixed_number_of_units() {
        assert_eq!(sizes(&places(&[2; 256])).1.len(), 256);
        assert_eq!(sizes(&places(&[2; 1010])).1, vec![20; 101]);
    }

    #[test]
    fn neither_threads_nor_shards_change_the_sums() {
        for lengths in [&[900, 40][..], &[100, 7, 300, 9], &[3; 700]] {
            let all = places(lengths);
            let mut threads = counted(all.iter().rev().step_by(2));
            threads.absorb(counted(all.iter().rev().skip(1).step_by(2)));
            assert_eq!(threads, counted(&all));

            let (first, second) = lengths.split_at(lengths.len() / 2);
            let mut shards = counted(&places(first));
            shards.absorb(counted(&places(second)).after(Numbered { documents: first.len() as u64, fragments: 0 }));
            assert_eq!(shards, counted(&all));
        }
    }
}
