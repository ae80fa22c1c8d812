//! From the pieces that a pass left to the units, and what the output says of them.

use std::collections::BTreeMap;

use super::pieces::{Documents, Grain, MOST_DOCUMENTS, Piece};
use super::{ByUnit, FRAGMENTS, Place};
use crate::stats::Additive;
use crate::text::counted;

/// One or two documents are cut into this many stretches in all.
const STRETCHES: usize = 16;

/// Beside real documents, it takes this many files of a sentence or two to make another unit.
const FRAGMENTS_IN_UNIT: f64 = 16.0;

/// The units of one treebank, numbered from 0.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Units {
    grain: Grain,
    numbers: BTreeMap<Piece, usize>,
    count: usize,
    /// How many of them are made of files of a sentence or two.
    joined: usize,
}

impl Units {
    pub(super) fn new(grain: Grain, pieces: impl Iterator<Item = Piece>) -> Self {
        let pieces: Vec<Piece> = pieces.collect();
        let texts: Vec<&[Piece]> = pieces.chunk_by(|one, other| one.0 == other.0).collect();
        let length = |text: &[Piece]| text.len() as f64 * f64::from(grain.doublings(text[0].0)).exp2();
        let total_length: f64 = texts.iter().map(|text| length(text)).sum();
        let mut units = Self { grain: grain.clone(), ..Self::default() };
        for text in texts {
            let wanted = match grain.documents {
                Documents::Cut => STRETCHES as f64 * length(text) / total_length,
                Documents::Whole | Documents::Dealt => length(text) / FRAGMENTS_IN_UNIT,
            };
            let stretches = (wanted.round() as usize).clamp(1, STRETCHES.min(text.len()));
            for (index, &piece) in text.iter().enumerate() {
                units.numbers.insert(piece, units.count + index * stretches / text.len());
            }
            units.count += stretches;
            if text[0].0 == FRAGMENTS {
                units.joined = stretches;
            }
        }
        units
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The unit of the tree in this place, if the pass saw that tree or a neighbour.
    pub fn of(&self, place: Place) -> Option<usize> {
        self.of_piece((place.text, place.position))
    }

    fn of_piece(&self, piece: Piece) -> Option<usize> {
        self.numbers.get(&self.grain.piece(piece)).copied()
    }

    /// One sum for each unit, from sums over the trees of these units or over some of those.
    pub fn sums<T: Additive>(&self, by_unit: ByUnit<T>) -> Vec<T> {
        let mut sums: Vec<T> = std::iter::repeat_with(T::default).take(self.count).collect();
        for (piece, sum) in by_unit.pieces {
            if let Some(unit) = self.of_piece(piece) {
                sums[unit].absorb(sum);
            }
        }
        sums
    }

    /// Whether they are stretches, so that a result is about these texts and not about others of their kind.
    pub fn are_stretches(&self) -> bool {
        !self.grain.by_tree && self.grain.documents == Documents::Cut
    }

    /// One word for a signature: `document`, `stretch` or `tree`.
    pub fn signature(&self) -> &'static str {
        if self.grain.by_tree {
            "tree"
        } else if self.are_stretches() {
            "stretch"
        } else {
            "document"
        }
    }

    /// What they are, as in "97 documents".
    pub fn describe(&self) -> String {
        let stretches = |count: usize| counted(count as u64, "stretch", "stretches");
        if self.grain.by_tree {
            return "single trees".to_owned();
        }
        let own = self.count - self.joined;
        let documents = match self.grain.documents {
            Documents::Cut => return format!("{} of consecutive trees", stretches(self.count)),
            Documents::Whole => format!("{own} documents"),
            Documents::Dealt => format!("over {MOST_DOCUMENTS} documents, dealt into {own} lots"),
        };
        match self.joined {
            0 => documents,
            joined => format!("{documents} and {} of very short files", stretches(joined)),
        }
    }

    /// The sentence that goes under a table with error bars.
    pub fn note(&self) -> String {
        format!("The units of resampling are {}.{}", self.describe(), self.caveat())
    }

    /// What a reader must know of such units, after a space; or nothing.
    pub fn caveat(&self) -> &'static str {
        if self.are_stretches() {
            " With fewer than three documents, a result is about these texts, and not about others of their kind."
        } else {
            ""
        }
    }
}
