//! Sums for the pieces of a source, in flat memory.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{FRAGMENTS, Place, Units};
use crate::stats::Additive;

/// From this many on, documents are the units.
const FEWEST_DOCUMENTS: usize = 3;

/// Beyond this many, documents are dealt in turn into lots, as cards are to players.
pub(super) const MOST_DOCUMENTS: usize = 256;

/// The numbers of lots are prime, so that a corpus which repeats a pattern is still dealt evenly.
const DOCUMENT_LOTS: u64 = 101;
const TREE_LOTS: u64 = 251;

/// The most pieces of one document, and of the fragments. More are joined in pairs.
const MOST_PIECES: usize = 32;
const MOST_FRAGMENT_PIECES: usize = 256;

/// A text, and the position in it at which the piece starts.
pub(super) type Piece = (u64, u64);

/// How far documents have been joined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Documents {
    /// Each is in several pieces.
    #[default]
    Cut,
    /// Each is one piece.
    Whole,
    /// Each piece is a lot of several.
    Dealt,
}

/// How coarse the pieces are. It only ever grows coarser.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Grain {
    pub by_tree: bool,
    pub documents: Documents,
    /// For each text, how often its pieces have been joined in pairs.
    doublings: BTreeMap<u64, u8>,
}

impl Grain {
    /// How many low bits of a position in this text make no difference to its piece.
    pub fn doublings(&self, text: u64) -> u32 {
        if text != FRAGMENTS && self.documents != Documents::Cut {
            return u64::BITS - 1;
        }
        self.doublings.get(&text).map_or(0, |&count| u32::from(count).min(u64::BITS - 1))
    }

    /// The piece that holds a position, or a finer piece.
    pub fn piece(&self, (text, position): Piece) -> Piece {
        if text != FRAGMENTS && self.documents == Documents::Dealt {
            return (text % if self.by_tree { TREE_LOTS } else { DOCUMENT_LOTS }, 0);
        }
        let doublings = self.doublings(text);
        (text, position >> doublings << doublings)
    }

    fn join(&mut self, other: &Self) {
        self.by_tree |= other.by_tree;
        self.documents = self.documents.max(other.documents);
        for (&text, &count) in &other.doublings {
            let own = self.doublings.entry(text).or_default();
            *own = count.max(*own);
        }
    }
}

/// How many documents and fragments a source has numbered, and so where those of the next one start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Numbered {
    pub(super) documents: u64,
    pub(super) fragments: u64,
}

impl Numbered {
    /// Takes note of an entry.
    #[inline]
    pub fn meet(&mut self, place: Place) {
        if place.text == FRAGMENTS {
            self.fragments = self.fragments.max(place.position + 1);
        } else {
            self.documents = self.documents.max(place.text + 1);
        }
    }

    /// With what another thread met in the same source.
    #[must_use]
    pub fn or(self, other: Self) -> Self {
        Self { documents: self.documents.max(other.documents), fragments: self.fragments.max(other.fragments) }
    }

    /// With a source that follows.
    #[must_use]
    pub fn then(self, next: Self) -> Self {
        Self {
            documents: self.documents.saturating_add(next.documents),
            fragments: self.fragments.saturating_add(next.fragments),
        }
    }
}

/// A sum for each piece of a source. It holds about 500 at most, however large the source.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(bound(serialize = "T: Serialize", deserialize = "T: Deserialize<'de>"))]
pub struct ByUnit<T> {
    grain: Grain,
    #[serde(with = "as_list")]
    pub(super) pieces: BTreeMap<Piece, T>,
}

impl<T: Additive> ByUnit<T> {
    /// The sum to which the tree in this place adds.
    pub fn at(&mut self, place: Place) -> &mut T {
        self.grain.by_tree |= place.is_independent;
        let mut piece = self.grain.piece((place.text, place.position));
        if let std::collections::btree_map::Entry::Vacant(vacant) = self.pieces.entry(piece) {
            vacant.insert(T::default());
            self.settle();
            piece = self.grain.piece(piece);
        }
        self.pieces.entry(piece).or_default()
    }

    /// How many of these places, from the first on, add to the same sum as the first.
    pub fn run_length(&self, mut places: impl Iterator<Item = Place>) -> usize {
        let Some(first) = places.next() else { return 0 };
        let doublings = self.grain.doublings(first.text);
        let is_alike = |place: &Place| place.text == first.text && (place.position ^ first.position) >> doublings == 0;
        1 + places.take_while(is_alike).count()
    }

    /// The units of the trees that were seen.
    pub fn units(&self) -> Units {
        Units::new(self.grain.clone(), self.pieces.keys().copied())
    }

    /// The sums of the pieces.
    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.pieces.values()
    }

    /// The same pieces with other sums.
    pub fn map<Other>(&self, change: impl Fn(&T) -> Other) -> ByUnit<Other> {
        let pieces = self.pieces.iter().map(|(&piece, sum)| (piece, change(sum))).collect();
        ByUnit { grain: self.grain.clone(), pieces }
    }

    /// The same sums, had their source been read after another.
    #[must_use]
    pub fn after(self, earlier: Numbered) -> Self {
        let moved = |(text, position): Piece| match text {
            FRAGMENTS => (text, position.wrapping_add(earlier.fragments)),
            _ => (text.wrapping_add(earlier.documents), position),
        };
        let doublings = self.grain.doublings.iter().map(|(&text, &count)| (moved((text, 0)).0, count)).collect();
        let mut later = Self { grain: Grain { doublings, ..self.grain }, pieces: BTreeMap::new() };
        later.add_pieces(self.pieces.into_iter().map(|(piece, sum)| (moved(piece), sum)));
        later
    }

    /// Gives it the very pieces of a whole of which its trees are a part, and so the same units.
    pub fn align_with<Other>(&mut self, whole: &ByUnit<Other>) {
        self.grain.join(&whole.grain);
        self.rejoin();
        self.add_pieces(whole.pieces.keys().map(|&piece| (piece, T::default())));
    }

    /// The same pieces with these sums, one for each; `None` if their number is another.
    pub fn with_values<Other: Additive>(&self, sums: Vec<Other>) -> Option<ByUnit<Other>> {
        if sums.len() != self.pieces.len() {
            return None;
        }
        let mut filled = ByUnit { grain: self.grain.clone(), pieces: BTreeMap::new() };
        filled.add_pieces(self.pieces.keys().copied().zip(sums));
        filled.settle();
        Some(filled)
    }

    /// Whether no tree was seen.
    pub fn is_empty(&self) -> bool {
        self.pieces.is_empty()
    }

    /// Whether each tree is a unit.
    pub fn is_by_tree(&self) -> bool {
        self.grain.by_tree
    }

    fn add_pieces(&mut self, pieces: impl IntoIterator<Item = (Piece, T)>) {
        for (piece, sum) in pieces {
            self.pieces.entry(self.grain.piece(piece)).or_default().absorb(sum);
        }
    }

    /// Brings the pieces into line with the grain.
    fn rejoin(&mut self) {
        if self.grain.documents != Documents::Cut {
            self.grain.doublings.retain(|&text, _| text == FRAGMENTS);
        }
        let pieces = std::mem::take(&mut self.pieces);
        self.add_pieces(pieces);
    }

    /// Makes the grain as much coarser as it must be.
    fn settle(&mut self) {
        loop {
            let texts: Vec<u64> = self.pieces.keys().map(|&(text, _)| text).collect();
            let runs: Vec<&[u64]> = texts.chunk_by(u64::eq).collect();
            let documents = runs.iter().filter(|run| run[0] != FRAGMENTS).count();
            let most_pieces = |text| if text == FRAGMENTS { MOST_FRAGMENT_PIECES } else { MOST_PIECES };
            let crowded = runs.iter().find(|run| run.len() > most_pieces(run[0]));
            if self.grain.documents == Documents::Cut && documents >= FEWEST_DOCUMENTS {
                self.grain.documents = Documents::Whole;
            } else if self.grain.documents == Documents::Whole && documents > MOST_DOCUMENTS {
                self.grain.documents = Documents::Dealt;
            } else if let Some(run) = crowded {
                *self.grain.doublings.entry(run[0]).or_default() += 1;
            } else {
                return;
            }
            self.rejoin();
        }
    }
}

impl<T: Additive> Additive for ByUnit<T> {
    fn absorb(&mut self, other: Self) {
        if self.grain != other.grain {
            self.grain.join(&other.grain);
            self.rejoin();
        }
        self.add_pieces(other.pieces);
        self.settle();
    }
}

/// JSON has only text for keys, so the pieces are saved as a list of pairs.
mod as_list {
    use serde::{Deserializer, Serializer};

    use super::{BTreeMap, Deserialize, Piece, Serialize};

    pub fn serialize<T: Serialize, Out: Serializer>(
        pieces: &BTreeMap<Piece, T>,
        out: Out,
    ) -> Result<Out::Ok, Out::Error> {
        out.collect_seq(pieces)
    }

    pub fn deserialize<'de, T, In>(input: In) -> Result<BTreeMap<Piece, T>, In::Error>
    where
        T: Deserialize<'de>,
        In: Deserializer<'de>,
    {
        Ok(Vec::<(Piece, T)>::deserialize(input)?.into_iter().collect())
    }
}
