//! From the pieces that a pass left to the units, and what the output says of them.

use std::collections::{BTreeMap, BTreeSet};

use super::pieces::{Documents, Grain, MOST_DOCUMENTS, Piece};
use super::{ByUnit, FRAGMENTS, Place};
use crate::stats::{Additive, Neighbours};
use crate::text::counted;

/// One or two documents are cut into this many stretches in all.
const STRETCHES: usize = 16;

/// Beside real documents, it takes this many files of a sentence or two to make another unit.
const FRAGMENTS_IN_UNIT: f64 = 16.0;

/// A note names the units of this many treebanks at most, and counts those of more.
const MOST_NAMED: usize = 6;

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

    /// What the units of several treebanks are, as a sentence for under a table. `None` if none are known.
    pub fn note_on_several<'a>(named: impl IntoIterator<Item = (&'a str, &'a Self)>) -> Option<String> {
        let named: Vec<(&str, &Self)> = named.into_iter().filter(|(_, units)| units.count > 0).collect();
        let (_, first) = named.first()?;
        let caveat = named.iter().map(|(_, units)| units.caveat()).max()?;
        let kinds = if named.iter().all(|(_, units)| units.describe() == first.describe()) {
            first.describe() + if named.len() > 1 { " in each" } else { "" }
        } else if named.len() <= MOST_NAMED {
            let each: Vec<String> =
                named.iter().map(|(name, units)| format!("{} in {name}", units.describe())).collect();
            each.join("; ")
        } else {
            let in_each = |(signature, kind): (&str, &str)| {
                let count = named.iter().filter(|(_, units)| units.signature() == signature).count();
                (count > 0).then(|| format!("{kind} in {count} of the {}", named.len()))
            };
            let kinds =
                [("document", "documents"), ("stretch", "stretches of consecutive trees"), ("tree", "single trees")];
            kinds.into_iter().filter_map(in_each).collect::<Vec<_>>().join("; ")
        };
        Some(format!("The units of resampling are {kinds}.{caveat}"))
    }

    /// The kinds among the units of several treebanks, for a signature.
    pub fn signature_of_several<'a>(all: impl IntoIterator<Item = &'a Self>) -> String {
        let kinds: BTreeSet<&str> = all.into_iter().filter(|units| units.count > 0).map(Self::signature).collect();
        if kinds.is_empty() { "none".to_owned() } else { Vec::from_iter(kinds).join(",") }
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

    /// Whether those that follow each other may be alike.
    pub fn neighbours(&self) -> Neighbours {
        if self.are_stretches() { Neighbours::MayBeAlike } else { Neighbours::Unrelated }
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
